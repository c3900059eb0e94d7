use footlight::prelude::*;

#[derive(Clone, Debug)]
struct Speed(f32);

#[derive(Clone, Debug)]
struct Play;

impl Screen for Play {
    fn systems(&self, systems: &mut Systems) {
        systems.add(steer);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let ship = Sprite::new(cx.assets.load("ship.png"));
        let hero = cx.scene.spawn(Node::new("hero").at(160.0, 90.0), (ship, Speed(80.0)));
        cx.scene.spawn(Node::new("name").child_of(hero).at(0.0, -12.0), Text::new("P1"));
        Ok(())
    }
}

fn steer(cx: &mut Context) {
    for (transform, speed) in cx.scene.query::<(&mut Transform, &Speed)>() {
        transform.position += cx.input.arrows() * speed.0 * cx.time.dt;
    }
}

fn main() -> ExitCode {
    footlight::game!("Drift").run(Play)
}

//! A Tiled map with parallax and animated water. The arrows scroll it, and a click digs the earth or
//! takes a coin. Save `assets/maps/shore.tmx` in Tiled to see it change.

use footlight::prelude::*;

const MAP: &str = "maps/shore.tmx";

#[derive(Clone, Debug)]
struct Coin(u32);

#[derive(Clone, Debug, Default)]
pub struct Demo {
    camera: NodeId,
    label: NodeId,
    score: u32,
}

impl Screen for Demo {
    fn assets(&self, group: &mut Group) {
        group.add::<Map>(MAP);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let map = cx.assets.load::<Map>(MAP);
        cx.window.clear_color = map.get()?.background().unwrap_or(Color::BLACK);
        MapSpawner::new(map)
            .with("coin", |coin| coin.get("value").map(Coin))
            .spawn(cx, Node::new("map"))?;
        self.camera = cx.scene.spawn(Node::new("camera").at(160.0, 102.0), Camera::new());
        let label =
            Text::new("Click to dig, or to take a coin").size(9.0).color(Color::hex(0x24405a));
        self.label = cx.scene.spawn(Node::new("label").child_of(self.camera).at(0.0, -82.0), label);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if let Some(camera) = cx.scene.get_mut::<Transform>(self.camera) {
            let step = cx.input.arrows().x * 120.0 * cx.time.dt;
            camera.position.x = (camera.position.x + step).clamp(160.0, 320.0);
        }
        if !cx.input.pressed(MouseButton::Left) {
            return Ok(());
        }
        let point = cx.projection().to_world(cx.input.pointer());
        for (object, coin) in cx.scene.read::<(&MapObject, &Coin)>() {
            if object.rect().contains(point - object.position) {
                self.score += coin.0;
                cx.commands.despawn(object.node);
                let score = Text::new(format!("{} gold", self.score)).size(9.0);
                cx.commands.insert(self.label, score.color(Color::hex(0x24405a)));
            }
        }
        let ground = cx.scene.find("ground").unwrap_or_default();
        if let Some(ground) = cx.scene.get_mut::<TileMap>(ground)
            && ground.info(ground.tile_at(point)).is_some_and(|tile| tile.class == "earth")
        {
            ground.tiles.set(ground.cell_at(point), Tile::EMPTY);
        }
        Ok(())
    }
}

pub fn game() -> Game {
    footlight::game!("Map").resolution(320, 180, Fit::Letterbox)
}

fn main() -> ExitCode {
    game().run(Demo::default())
}

//! A character among slopes, planks, a lift, a crate and coins. Arrows walk, Space jumps, and Down
//! drops through a plank.

use footlight::Pixels;
use footlight::prelude::*;

/// A tile's id is its place in this.
const LEGEND: &str = " #-/\\";
const LEVEL: [&str; 11] = [
    "#                  #",
    "#                  #",
    "#        o         #",
    "#       ---  ###   #",
    "#   o              #",
    "#  ---             #",
    "#        o         #",
    "#       /##\\       #",
    "#   o  /####\\ o    #",
    "################   #",
    "####################",
];

#[derive(Clone, Debug)]
struct Coin;

#[derive(Clone, Debug, Default)]
pub struct Demo {
    lift: NodeId,
}

fn tiles() -> Handle<Image> {
    let pixels = Pixels::from_fn(64, 16, |x, y| match (x / 16, x % 16) {
        (1, _) if y < 4 => Color::hex(0xb9814f),
        (0, _) => Color::hex(0x3f7d5a),
        (2, x) if x + y >= 15 => Color::hex(0x3f7d5a),
        (3, x) if y >= x => Color::hex(0x3f7d5a),
        _ => Color::TRANSPARENT,
    });
    Handle::new("tiles", Image::new(pixels))
}

fn block(width: f32, height: f32, color: u32) -> (Rectangle, Collider) {
    (Rectangle::new(width, height, Color::hex(color)), Collider::rect(width, height))
}

impl Screen for Demo {
    fn systems(&self, systems: &mut Systems) {
        systems.add(steer).add(collect);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        cx.scene.spawn(
            Node::new("sky").at(160.0, 90.0),
            Rectangle::new(320.0, 180.0, Color::hex(0x1d2b45)),
        );
        let mut map = TileMap::new(tiles(), 16, 16);
        for (y, row) in LEVEL.iter().enumerate() {
            for (x, mark) in row.chars().enumerate() {
                let cell = ivec2(x as i32, y as i32);
                map.tiles.set(cell, Tile::new(LEGEND.find(mark).unwrap_or(0) as u32));
                if mark == 'o' {
                    let (look, shape) = block(5.0, 5.0, 0xf2c14e);
                    let node = Node::new("coin").position(cell.as_vec2() * 16.0 + vec2(8.0, 12.0));
                    cx.scene.spawn(node, (Coin, look, shape.sensor()));
                }
            }
        }
        let shapes = TileShapes::new().solid([1]).one_way([2]).slopes(3, 4);
        cx.scene.spawn(Node::new("level").at(0.0, 4.0), (map, Collider::tiles(shapes)));

        self.lift = cx.scene.spawn(Node::new("lift").at(280.0, 151.0), block(40.0, 6.0, 0x7f9ccf));
        cx.scene.insert(self.lift, Body::kinematic());
        let load = cx
            .scene
            .spawn(Node::new("crate").at(136.0, 60.0).rotation(0.5), block(14.0, 14.0, 0xb9814f));
        cx.scene.insert(load, Body::dynamic());
        let hero = cx.scene.spawn(Node::new("hero").at(72.0, 110.0), block(10.0, 14.0, 0xef6f6c));
        cx.scene.insert(hero, Character::new());
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if let Some(lift) = cx.scene.get_mut::<Transform>(self.lift) {
            lift.position.y = 103.0 + 48.0 * Vec2::from_angle(cx.time.elapsed()).x;
        }
        Ok(())
    }
}

fn steer(cx: &mut Context) {
    for hero in cx.scene.query::<&mut Character>() {
        hero.velocity.x = cx.input.arrows().x * 100.0;
        if cx.input.pressed(Key::Space) && hero.ground().is_some() {
            hero.velocity.y = -370.0;
        }
        if cx.input.pressed(Key::ArrowDown) {
            hero.drop_through();
        }
    }
}

fn collect(cx: &mut Context) {
    for contact in cx.events.read::<Contact>().filter(|contact| contact.began) {
        if let Some((_, coin)) = contact.between::<Character, Coin>(cx.scene) {
            cx.scene.despawn(coin);
        }
    }
}

pub fn game() -> Game {
    footlight::game!("Platforms").resolution(320, 180, Fit::Letterbox)
}

fn main() -> ExitCode {
    game().run(Demo::default())
}

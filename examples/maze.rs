//! Collision with no physics: the arrows slide a box along walls, and a hunter finds its way there.
//! The hunter turns red when it can see its prey.

use footlight::Pixels;
use footlight::prelude::*;

const MAZE: [&str; 9] = [
    "################",
    "#    #      #  #",
    "# ## # #### #  #",
    "#  #   #       #",
    "## ##### #######",
    "#  #     #     #",
    "# ## ##### ### #",
    "#          #   #",
    "################",
];
const SIZE: Vec2 = Vec2::splat(10.0);

#[derive(Clone, Debug, Default)]
pub struct Demo {
    map: NodeId,
    prey: NodeId,
    hunter: NodeId,
    route: Vec<Vec2>,
}

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        let brick = Pixels::from_fn(20, 20, |x, y| {
            Color::hex(if x.max(y) < 19 { 0x39425c } else { 0x262c40 })
        });
        let mut map = TileMap::new(Handle::new("brick", Image::new(brick)), 20, 20);
        for (y, row) in MAZE.iter().enumerate() {
            let tiles: Vec<_> = row.chars().map(|mark| Tile::new(u32::from(mark == '#'))).collect();
            map.tiles.set_row(ivec2(0, y as i32), &tiles);
        }
        self.map = cx.scene.spawn(Node::new("maze"), map);
        let look = |color| Rectangle::new(SIZE.x, SIZE.y, color);
        self.prey = cx.scene.spawn(Node::new("prey").at(250.0, 150.0), look(Color::hex(0x6fd6a0)));
        self.hunter = cx.scene.spawn(Node::new("hunter").at(280.0, 30.0), look(Color::WHITE));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        // A clone of a map shares its tiles, and frees the scene to be changed.
        let map = cx.scene.get::<TileMap>(self.map).cloned();
        let pair = cx
            .scene
            .query_pair::<&mut Transform, (&mut Transform, &mut Rectangle)>(self.prey, self.hunter);
        let (Some(map), Some((prey, (hunter, look)))) = (map, pair) else { return Ok(()) };
        let walls = map.obstacles();

        let step = cx.input.arrows() * 90.0 * cx.time.dt;
        prey.position += walls.slide(Rect::centered(prey.position, SIZE), step).step;

        let area = Rect::centered(hunter.position, SIZE);
        if Hitbox::rect(area).overlaps(&Hitbox::circle(prey.position, 5.0)) {
            cx.screens.restart();
        }
        self.route = walls.route(area, prey.position, Pathfinder::eight_ways()).unwrap_or_default();
        if let Some(&next) = self.route.first() {
            hunter.position = hunter.position.move_towards(next, 60.0 * cx.time.dt);
        }
        look.color =
            if walls.sees(hunter.position, prey.position) { Color::RED } else { Color::WHITE };
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        for &point in &self.route {
            canvas.paint(&Rectangle::new(3.0, 3.0, Color::hex(0xf2c14e)), Transform::new(point));
        }
    }
}

pub fn game() -> Game {
    footlight::game!("Maze").resolution(320, 180, Fit::Letterbox)
}

fn main() -> ExitCode {
    game().run(Demo::default())
}

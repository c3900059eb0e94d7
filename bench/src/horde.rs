//! `horde`: a whole game. Animated, y-sorted agents chase a hero across a tile map, keep apart, die and respawn.

#[path = "../peers/horde.rs"]
mod rules;

use crate::verify;
use footlight::Pixels;
use footlight::prelude::*;
use rules::*;
use std::cell::Cell;

#[derive(Clone, Debug)]
struct Health(u32);

#[derive(Clone, Debug)]
struct Age(u32);

#[derive(Clone, Debug)]
struct Hit {
    node: NodeId,
    at: Vec2,
    is_fatal: bool,
}

#[derive(Clone, Debug)]
struct Field {
    side: f32,
    hero: NodeId,
    crowd: NodeId,
    walk: Animation,
    grid: Grid,
    deaths: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Horde {
    pub count: usize,
    /// The quads of the last frame.
    pub drawn: Cell<usize>,
}

impl Screen for Horde {
    fn systems(&self, systems: &mut Systems) {
        systems.add(chase).add(take_hits).add(float_numbers);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let art = |width, height| {
            Handle::new("art", Image::new(Pixels::new(width, height, Color::WHITE)))
        };
        let (side, mut map) = (field(self.count), TileMap::new(art(4 * TILE, TILE), TILE, TILE));
        let tiles = side as i32 / TILE as i32;
        for cell in 0..tiles * tiles {
            map.tiles.set(ivec2(cell % tiles, cell / tiles), Tile::new(cx.rng.range(1..=4)));
        }
        cx.scene.spawn(Node::new("ground"), map);
        let crowd = cx.scene.spawn(Node::new("crowd"), YSort);
        let sheet = Sheet::grid(art(FRAMES * SIDE, SIDE), SIDE, SIDE).clip("walk", 0..FRAMES, 10.0);
        let walk = Animation::new(Handle::new("agent", sheet), "walk");
        let hero = cx
            .scene
            .spawn(Node::new("hero").child_of(crowd), (walk.clone(), Camera::new().zoom(ZOOM)));
        let field = Field { side, hero, crowd, walk, grid: Grid::default(), deaths: 0 };
        (0..self.count).for_each(|_| field.spawn_agent(cx.scene, cx.rng));
        cx.state.insert(field);
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.drawn.set(canvas.list.quads().len());
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        verify(
            cx.scene.read::<&Health>().count() == self.count,
            "agents were lost or left behind",
        )?;
        verify(self.drawn.get() > self.count * 3 / 4, "too few agents were drawn")?;
        let is_busy =
            cx.scene.read::<&Age>().count() == 500 && cx.state.need::<Field>()?.deaths > 0;
        verify(is_busy || self.count < 10_000 || cx.time.tick < 60, "there are too few hits")
    }
}

impl Field {
    fn spawn_agent(&self, scene: &mut Scene, rng: &mut Rng) {
        let node = Node::default()
            .child_of(self.crowd)
            .at(rng.range(0.0..self.side), rng.range(0.0..self.side));
        scene.spawn(node, (self.walk.clone().speed(rng.range(0.5..1.5)), Health(HEALTH)));
    }
}

fn chase(cx: &mut Context) -> Result {
    let Field { side, hero, grid, .. } = cx.state.need()?;
    let goal = rules::hero(*side, cx.time.tick);
    cx.scene.need::<Transform>(*hero)?.position = goal;
    cx.scene.read::<&Transform>().with::<Health>().for_each(|at| grid.unsorted.push(at.position));
    grid.rebuild(*side);
    let agents = cx.scene.query::<(NodeId, &mut Transform, &mut Animation, &mut Health)>();
    agents.par_for_each_with(cx.commands, cx.rng, |(node, at, animation, health), worker| {
        let step = grid.step(at.position, goal);
        at.position += step;
        animation.sprite.flip_x = step.x < 0.0;
        if worker.rng.chance(ARROWS) || at.position.distance_squared(goal) < REACH * REACH {
            health.0 -= 1;
            worker.send(Hit { node, at: at.position, is_fatal: health.0 == 0 });
        }
    });
    Ok(())
}

fn take_hits(cx: &mut Context) -> Result {
    let field = cx.state.need::<Field>()?;
    for (index, hit) in cx.events.read::<Hit>().enumerate() {
        if index < NUMBERS_A_TICK {
            let number = Text::new(cx.rng.range(10..1000_u32).to_string()).size(64.0);
            cx.scene.spawn(Node::default().position(hit.at).z(1.0), (number, Age(0)));
        }
        if hit.is_fatal {
            cx.scene.despawn(hit.node);
            field.spawn_agent(cx.scene, cx.rng);
            field.deaths += 1;
        }
    }
    Ok(())
}

fn float_numbers(cx: &mut Context) {
    for (node, at, text, age) in cx.scene.query::<(NodeId, &mut Transform, &mut Text, &mut Age)>() {
        age.0 += 1;
        at.position.y -= 2.0;
        text.color = Color::WHITE.with_alpha(1.0 - age.0 as f32 / (NUMBER_TICKS + 1) as f32);
        if age.0 > NUMBER_TICKS {
            cx.commands.despawn(node);
        }
    }
}

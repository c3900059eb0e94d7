//! Two levels of an LDtk project. The arrows walk between the walls of an IntGrid, and each portal
//! leads to the one that its field refers to.

use footlight::prelude::*;

const PROJECT: &str = "maps/keep.ldtk";

#[derive(Clone, Debug)]
struct Portal {
    to: NodeId,
}

#[derive(Clone, Debug, Default)]
pub struct Demo {
    hero: NodeId,
}

impl Screen for Demo {
    fn assets(&self, group: &mut Group) {
        group.add::<Map>(PROJECT);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let project = cx.assets.load::<Map>(PROJECT);
        MapSpawner::new(project.clone())
            .with("Portal", |portal| Ok(Portal { to: portal.link("to")? }))
            .spawn(cx, Node::new("keep"))?;

        let project = project.get()?;
        cx.window.clear_color = project.background().unwrap_or(Color::BLACK);
        for level in project.levels() {
            let below = vec2(level.bounds.center().x, level.bounds.max.y + 10.0);
            cx.scene.spawn(Node::default().position(below), Text::new(&level.name).size(9.0));
        }
        let start = Node::new("hero").position(project.level("Hall")?.position + vec2(24.0, 56.0));
        self.hero = cx.scene.spawn(start, Rectangle::new(10.0, 10.0, Color::hex(0xffd24a)));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let keys = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown];
        let Some(hero) = cx.scene.world(self.hero) else { return Ok(()) };
        if !keys.into_iter().any(|key| cx.input.pressed(key)) {
            return Ok(());
        }
        let mut goal = hero.position + cx.input.arrows().round() * 16.0;
        let is_wall = |walls| {
            let found = cx.scene.get::<TileMap>(walls).zip(cx.scene.world(walls));
            found.is_some_and(|(values, place)| values.tile_at(place.to_local(goal)).id() == 1)
        };
        if cx.scene.find_all("Walls").any(is_wall) {
            return Ok(());
        }
        let place = |node| cx.scene.world(node).map(|world| world.position);
        let portal =
            cx.scene.read::<(NodeId, &Portal)>().find(|(node, _)| place(*node) == Some(goal));
        goal = portal.and_then(|(_, portal)| place(portal.to)).unwrap_or(goal);
        cx.scene.teleport(self.hero, goal);
        Ok(())
    }
}

pub fn game() -> Game {
    footlight::game!("Levels").resolution(320, 180, Fit::Letterbox)
}

fn main() -> ExitCode {
    game().run(Demo::default())
}

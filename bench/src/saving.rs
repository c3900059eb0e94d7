//! `save`, `load`, their `-subtree` forms, `prefabs`, `prefabs-by-hand` and `hash`: what descriptions do.

use crate::bodies::Numbers;
use crate::timing::Timing;
use crate::verify;
use footlight::prelude::*;

pub const WORKLOADS: [&str; 7] =
    ["save", "load", "save-subtree", "load-subtree", "prefabs", "prefabs-by-hand", "hash"];
const FOE: &str = r##"(tag: "foe", Hearts: 3, Rectangle: (size: (4, 4), color: "#ff0000"), Hitbox: Circle((0, 0), 6),
    children: [(tag: "shadow", position: (0, 6), Rectangle: (size: (4, 4), color: "#ff0000"))])"##;

#[derive(Clone, Debug, Describe)]
struct Hearts(u32);

#[derive(Clone, Debug, Describe)]
struct Town(Subtree);

impl SaveData for Town {}

#[derive(Clone, Copy, Debug, PartialEq, Describe)]
enum Work {
    Save,
    Load,
    SaveSubtree,
    LoadSubtree,
    Prefabs,
    ByHand,
    Hash,
}

/// Foes of two nodes each, under one root. No two are in the same place or have the same hearts.
#[derive(Clone, Debug, Describe)]
struct Crowd {
    count: usize,
    work: Work,
    root: NodeId,
}

/// While the game has this, a tick does nothing.
#[derive(Clone, Debug, Describe)]
#[describe(unsaved)]
struct Resting;

pub fn run(game: Game, timing: Timing, workload: &str, count: usize) -> ExitCode {
    let work = match workload {
        "save" => Work::Save,
        "load" => Work::Load,
        "save-subtree" => Work::SaveSubtree,
        "load-subtree" => Work::LoadSubtree,
        "prefabs" => Work::Prefabs,
        "prefabs-by-hand" => Work::ByHand,
        _ => Work::Hash,
    };
    let timing = match work {
        // A headless game waits for its save on the next tick, which one in a window does not.
        Work::Save | Work::SaveSubtree => timing.after_each(|engine| {
            engine.services_mut().resources.insert(Resting);
            engine.step_tick();
            engine.services_mut().resources.remove::<Resting>();
        }),
        Work::Hash => timing.only(|engine| verify(engine.state_hash() != 0, "there is no hash")),
        _ => timing,
    };
    let game = game.assets(MemoryFiles::default().with("foe.prefab", FOE)).run_loop(timing);
    game.run(Crowd { count: count.div_ceil(2), work, root: NodeId::default() })
}

impl Crowd {
    fn fill(&mut self, cx: &mut Context) -> Result {
        cx.scene.despawn(self.root);
        self.root = cx.scene.spawn(Node::default(), ());
        let (mut numbers, dot) = (Numbers::START, Rectangle::new(4.0, 4.0, Color::hex(0xff0000)));
        for index in 0..self.count as u32 {
            let node = Node::new("foe").child_of(self.root).position(numbers.body().position);
            if self.work == Work::Prefabs {
                cx.spawn_prefab("foe.prefab", node)?;
            } else {
                let parts = (Hearts(index), dot.clone(), Hitbox::circle(Vec2::ZERO, 6.0));
                let foe = cx.scene.spawn(node, parts);
                cx.scene.spawn(Node::new("shadow").child_of(foe).at(0.0, 6.0), dot.clone());
            }
        }
        Ok(())
    }

    fn save(&self, cx: &mut Context) -> Result {
        let save = match self.work {
            Work::Save | Work::Load => Save::game(),
            _ => Save::new(&Town(cx.capture(self.root)?))?,
        };
        cx.saves().save("crowd", save.without_thumbnail()).map(drop)
    }

    fn load_subtree(&mut self, cx: &mut Context) -> Result {
        let town =
            cx.saves().load::<Town>("crowd")?.ok_or_else(|| Error::new("nothing was saved"))?;
        cx.scene.despawn(self.root);
        self.root = cx.spawn_subtree(&town.data.0, Node::default())?;
        Ok(())
    }
}

impl Screen for Crowd {
    fn assets(&self, group: &mut Group) {
        group.add::<Prefab>("foe.prefab");
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        self.fill(cx)?;
        match self.work {
            Work::Load | Work::LoadSubtree => self.save(cx),
            _ => Ok(()),
        }
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        match self.work {
            _ if cx.resources.get::<Resting>().is_some() => Ok(()),
            Work::Save | Work::SaveSubtree => self.save(cx),
            Work::Load => verify(cx.saves().load_game("crowd")?.is_some(), "nothing was saved"),
            Work::LoadSubtree => self.load_subtree(cx),
            Work::Prefabs | Work::ByHand => self.fill(cx),
            Work::Hash => {
                let foe = cx.scene.children(self.root).next().unwrap_or_default();
                cx.scene.teleport(foe, Vec2::splat(cx.time.tick as f32));
                Ok(())
            }
        }
    }

    fn cleanup(&mut self, cx: &mut Context) -> Result {
        let is_saved = match self.work {
            Work::SaveSubtree => self.load_subtree(cx).is_ok(),
            Work::Save => cx.saves().slot("crowd", Save::ANY_VERSION)?.is_some_and(|it| it.is_game),
            _ => true,
        };
        let counts = (cx.scene.len(), cx.scene.read::<(&Hearts, &Hitbox)>().count());
        verify(is_saved && counts == (2 * self.count + 1, self.count), "foes were lost")
    }
}

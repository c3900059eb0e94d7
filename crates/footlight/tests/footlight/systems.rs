//! What differs between the places where a game runs: its build, its fonts, and being put to sleep.

use crate::stage::{Stage, game, ink, stage};
use footlight::engine::{Engine, Headless, Launch, View2d};
use footlight::prelude::*;
use footlight::{Pixels, draw::CpuRenderer};

#[test]
#[cfg(all(feature = "physics2d", feature = "physics3d", feature = "prefabs"))]
fn the_hash_is_the_same_with_or_without_the_features_and_tools_that_a_game_does_not_use() {
    use footlight::engine::{ModelModule, Module3d, Physics3Module, PhysicsModule, PrefabModule};
    #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
    struct Gold(u64);
    let screen = stage(|cx| _ = cx.scene.spawn(Node::new("ok"), Button::new("OK")));
    let screen = screen.updating(|cx| cx.events.send(Gold(cx.time.tick)));
    let full = game(64, 64).tools(true).component::<Gold>("Gold");
    let lean = game(64, 64).tools(false).setup(|Services { modules, .. }| {
        modules.remove::<PrefabModule>();
        modules.remove::<ModelModule>();
        modules.remove::<Module3d>();
        modules.remove::<PhysicsModule>();
        modules.remove::<Physics3Module>();
        Ok(())
    });
    let hashes = [full, lean].map(|game| {
        let mut game = game.test(screen.clone());
        Vec::from_iter((0..6).map(|_| game.press(Key::Enter).state_hash()))
    });
    assert!(hashes[0] == hashes[1] && hashes[0][0] != hashes[0][1]);
}

#[test]
fn a_suspended_game_saves_first_and_its_replay_is_told_on_the_same_tick() {
    #[derive(Clone, Debug, Default)]
    struct Sleeper(Vec<u64>);

    impl Screen for Sleeper {
        fn suspend(&mut self, cx: &mut Context) -> Result {
            self.0.push(cx.time.tick);
            cx.data.write("kept", cx.time.tick.to_string())
        }
    }

    let files = MemoryFiles::default();
    let mut live = game(8, 8).data(files.clone()).test(Sleeper::default());
    live.step(7).engine_mut().set_suspended(true);
    assert_eq!(files.get("kept").unwrap(), b"7");
    live.engine_mut().set_suspended(false);
    live.step(3);

    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("replay");
    std::fs::write(&replay, live.into_recording().to_replay()).unwrap();
    let mut again =
        game(8, 8).args(["--replay".as_ref(), replay.as_os_str()]).test(Sleeper::default());
    assert_eq!(again.step(10).screen::<Sleeper>().0, [7]);
}

#[test]
fn the_systems_fonts_draw_what_the_games_lack_in_the_room_that_layout_gave_it() {
    /// A block from the baseline to an em above, which is two ems wide for each character.
    fn blocks(text: &str, size: f32) -> Option<Pixels> {
        let (em, count) = (size as u32, text.chars().count() as u32);
        let color = |_, y| {
            if (em / 2..3 * em / 2).contains(&y) { Color::WHITE } else { Color::TRANSPARENT }
        };
        Some(Pixels::from_fn(2 * em * count, 2 * em, color))
    }
    let drawn = |words: &'static str, view: View2d| {
        let mut engine = Engine::new(Launch::new("Test", "1"));
        engine.set_frame(Box::new(Headless::new(uvec2(100, 60))));
        engine.set_renderer(Box::new(CpuRenderer::new()));
        engine.add_view(view);
        let text = move || Text::new(words).size(20.0).anchor(0.0, 0.0);
        engine
            .services_mut()
            .screens
            .push(stage(move |cx| _ = cx.scene.spawn(Node::new("name").at(10.0, 10.0), text())));
        engine.step_tick();
        assert!(engine.services().screens.contains::<Stage>());
        (ink(&engine.picture().unwrap()), engine.state_hash(), text().measure().unwrap().x)
    };
    for (words, width) in [("你好", 40.0), ("ขอบ", 36.0)] {
        let (boxes, lettered) = (
            drawn(words, View2d::default()),
            drawn(words, View2d::default().with_lettering(blocks)),
        );
        assert_eq!((boxes.1, boxes.2.round()), (lettered.1, width));
        assert_eq!(
            (lettered.0.x, lettered.0.width, lettered.0.height),
            (10, width as u16, 20),
            "{words}"
        );
    }
}

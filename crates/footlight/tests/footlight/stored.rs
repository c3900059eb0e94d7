//! Files as players have them. Every release must open these, so they are never changed: a new version of
//! a format gets a new sample. Saves and prefabs have theirs beside their own tests.

use crate::stage::{game, stage};
use footlight::platform::Archive;
use footlight::prelude::*;
use footlight::{Binding, Recording, Source};
use std::path::{Path, PathBuf};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/footlight/stored").join(name)
}

#[test]
fn a_players_settings_are_read() {
    let bindings = Bindings::new().bind("jump", Key::Space).movement("run", "climb");
    let game = game(640, 360).bindings(bindings.player(1).bind("jump", Key::KeyW));
    let game = game.args([Path::new("--config"), &sample("settings.ini")]).test(stage(|_| {}));
    let settings = &game.services().settings;
    assert_eq!(settings.warnings(), [""; 0]);
    assert_eq!((settings.window().size, settings.window().vsync), (uvec2(800, 450), false));
    assert_eq!(settings.get("audio.music", 1.0), 0.25);
    assert_eq!(settings.get("game.name", String::new()), "Zoë; the \"bold\"");
    let jump: [Binding; 3] = [Key::KeyZ.into(), MouseButton::Left.into(), PadButton::South.into()];
    assert_eq!(settings.bindings(0, "jump"), jump);
    assert_eq!(
        settings.bindings(0, "run"),
        [(Key::KeyJ, Key::KeyL).into(), PadAxis::RightX.into()]
    );
    assert_eq!(settings.bindings(1, "jump"), [Key::Numpad0.into()]);
}

#[test]
fn a_script_and_a_replay_with_every_kind_of_line_are_read_alike() {
    let read = |name| Recording::parse(name, &std::fs::read(sample(name)).unwrap()).unwrap();
    let script = std::fs::read_to_string(sample("script.txt")).unwrap();
    assert_eq!(read("script.txt").to_script(), script);
    assert_eq!(read("format-1.replay").to_script(), script);
}

#[test]
fn packaged_assets_are_read_from_a_zip_and_from_the_end_of_a_program() {
    let single = Archive::embedded_in(&sample("single-file.bin")).unwrap().unwrap();
    for archive in [Archive::open(sample("assets.zip")).unwrap(), single] {
        assert_eq!(archive.read("art/héros.txt").unwrap(), b"art");
    }
}

#[test]
fn one_value_of_a_data_file_is_changed_and_the_rest_kept() {
    let files = MemoryFiles::default().with("a.ini", "; mine\n[best]\nname = Zoë\n");
    let mut game = game(64, 64).data(files.clone()).test(stage(|cx| {
        let score = cx.data.get("a.ini", "best.score", 3);
        cx.data.set("a.ini", "best.score", score + 4);
        assert_eq!(cx.data.get("a.ini", "best.score", 0), 7);
        assert_eq!(cx.data.get("../outside.ini", "best.score", 1), 1);
    }));
    game.step(1);
    assert_eq!(files.get("a.ini").unwrap(), "; mine\n[best]\nname = Zoë\nscore = 7\n".as_bytes());
}

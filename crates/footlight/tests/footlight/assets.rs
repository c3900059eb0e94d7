//! Assets and settings as a whole game has them: in a folder, in layers, and edited while it runs.

use crate::stage::*;
use footlight::formats::png;
use footlight::prelude::*;
use footlight::{MemoryFiles, Pixels};
use std::fs;

fn swatch(color: Color) -> Vec<u8> {
    png::encode("swatch", &Pixels::new(8, 8, color)).unwrap()
}

fn showing(path: &'static str) -> Stage {
    stage(move |cx| _ = cx.scene.spawn(Node::default(), Sprite::new(cx.assets.load(path))))
}

#[test]
fn a_file_that_is_deleted_half_written_and_renamed_into_place_shows_once_it_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (file, temporary) = (folder.path().join("héros.png"), folder.path().join("héros.png~"));
    fs::write(&file, swatch(Color::RED)).unwrap();
    let game = game(4, 4).args(["--assets".as_ref(), folder.path().as_os_str()]).hot_reload(true);
    let mut game = game.test(showing("héros.png"));
    let mut seen = || game.step(1).picture().get(1, 1).unwrap();
    fs::remove_file(&file).unwrap();
    assert_eq!(seen(), Color::RED);
    fs::write(&file, &swatch(Color::BLUE)[..40]).unwrap();
    assert_eq!(seen(), Color::RED);
    fs::write(&temporary, swatch(Color::BLUE)).unwrap();
    fs::rename(&temporary, &file).unwrap();
    assert_eq!(seen(), Color::BLUE);
}

#[test]
fn a_mod_replaces_a_file_for_as_long_as_it_has_it() {
    let base = MemoryFiles::default().with("a.png", swatch(Color::RED));
    let the_mod = MemoryFiles::default().with("a.png", swatch(Color::BLUE));
    let mut game = game(4, 4)
        .assets(base)
        .asset_layer(the_mod.clone())
        .hot_reload(true)
        .test(showing("a.png"));
    assert_eq!(game.picture().get(1, 1), Some(Color::BLUE));
    the_mod.remove("a.png");
    assert_eq!(game.step(1).picture().get(1, 1), Some(Color::RED));
}

#[test]
fn edits_to_the_shipped_settings_and_the_players_apply_while_the_game_runs() {
    let folder = tempfile::tempdir().unwrap();
    let own = folder.path().join("own.ini");
    fs::write(&own, "").unwrap();
    let files = MemoryFiles::default().with("settings.ini", "[game]\nlives = 3");
    let game = game(4, 4)
        .assets(files.clone())
        .args(["--config".as_ref(), own.as_os_str()])
        .hot_reload(true);
    let mut game = game.test(stage(|cx| cx.settings.set("game.speed", 1)));
    let mut values = || {
        ["game.lives", "game.speed"].map({
            let settings = game.step(20).services().settings.clone();
            move |name| settings.get(name, 0)
        })
    };
    assert_eq!(values(), [3, 1]);
    files.set("settings.ini", "[game]\nlives = 5\nspeed = 7");
    assert_eq!(values(), [5, 1]);
    fs::write(&own, "[game]\nspeed = 2").unwrap();
    assert_eq!(values(), [5, 2]);
}

#[test]
fn a_reset_goes_back_to_the_shipped_value_and_does_so_in_a_replay_too() {
    let screen = stage(|cx| cx.settings.reset("game.lives"));
    let files = MemoryFiles::default().with("settings.ini", "[game]\nlives = 5");
    let mut first = game(4, 4)
        .setting("game.lives", 3)
        .assets(files)
        .args(["--set", "game.lives=9"])
        .test(screen.clone());
    assert_eq!(first.step(1).services().settings.get("game.lives", 0), 5);
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("run.replay");
    fs::write(&replay, first.into_recording().to_replay()).unwrap();
    let again = game(4, 4)
        .setting("game.lives", 3)
        .args(["--replay".as_ref(), replay.as_os_str()])
        .test(screen);
    assert_eq!(again.services().settings.get("game.lives", 0), 5);
}

#[test]
fn a_games_own_text_reads_the_same_however_it_was_saved() {
    struct Rows(Vec<String>);
    impl Asset for Rows {
        fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
            Ok(Self(loader.text(&bytes)?.lines().map(str::to_owned).collect()))
        }
    }
    let text = "\u{feff}é#\r\n#.\r\n";
    for bytes in [text.into(), Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))] {
        let rows = Handle::<Rows>::load_from(MemoryFiles::default().with("a", bytes), "a").unwrap();
        assert_eq!(rows.get().unwrap().0, ["é#", "#."]);
    }
}

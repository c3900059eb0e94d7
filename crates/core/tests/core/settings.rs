//! Settings, and the player's files.

use crate::rig::*;
use footlight_core::*;
use footlight_formats::ini::Ini;

fn layered(shipped: &str, player: &str) -> Settings {
    let mut settings = Settings::new();
    settings.add_file(Layer::Player, &Ini::parse("player.ini", player.as_bytes()).unwrap());
    settings.add_file(Layer::Shipped, &Ini::parse("shipped.ini", shipped.as_bytes()).unwrap());
    settings
}

#[test]
fn later_layers_win_and_values_print_in_their_plain_form() {
    let mut settings = layered(
        "[window]\nwidth=1\nheight=2\ndepth=16",
        "[Window]\nWIDTH=3\nheight=4\nVSync=Off\n[my]\nName=Ada",
    );
    settings.insert(Layer::Override, "--set", "window.width", "5");
    let printed = settings.to_string();
    assert!(printed.lines().is_sorted());
    for line in [
        "my.name = Ada",
        "window.width = 5",
        "window.height = 4",
        "window.depth = 16",
        "window.vsync = false",
    ] {
        assert!(printed.lines().any(|printed| printed == line), "{line}");
    }
}

#[test]
fn a_wrong_value_warns_once_and_takes_the_default_and_a_slip_gets_a_suggestion() {
    let player = "[window]\nwidth = wide\nheight = 0\nfulscreen = 1\n[windwo]\nvsync = 0\n[mine]\nlives = x\n[player1]\nfire = Spcae";
    let mut settings = layered("[window]\nwidth = 800", player);
    Bindings::new().bind("fire", Key::Enter).declare(&mut settings);
    settings.check();
    assert_eq!((settings.window().size.to_array(), settings.get("mine.lives", 3)), ([800, 720], 3));
    let expected = [
        "player.ini:10: ignoring `player1.fire = Spcae`: `Spcae` is not a key; did you mean `Space`?",
        "player.ini:2: ignoring `window.width = wide`: expected a whole number from 1 to 16384",
        "player.ini:3: ignoring `window.height = 0`: expected a whole number from 1 to 16384",
        "player.ini:4: `window.fulscreen` is not a setting; did you mean `window.fullscreen`?",
        "player.ini:6: `windwo.vsync` is not a setting; did you mean `window.vsync`?",
        "player.ini:8: ignoring `mine.lives = x`: expected a whole number",
    ];
    assert_eq!(settings.warnings(), expected);
}

#[test]
fn a_change_takes_effect_and_is_saved_among_the_players_comments() {
    let files = MemoryFiles::default().with("s.ini", "; mine\n[window]\nWidth = 64 ; narrow\n");
    let mut launch = launch();
    launch.settings.insert(Layer::Override, "--set", "window.height", "48");
    launch.settings_file = Some((Box::new(files.clone()), "s.ini".into()));
    let mut rig = Rig::of(launch);
    rig.tell("A", |cx| cx.settings.set("window.width", 100)).tick([]);
    assert_eq!(files.get("s.ini").unwrap(), b"; mine\n[window]\nWidth = 100 ; narrow\n");
    assert_eq!(rig.ask("A", [], |cx| cx.window.metrics().size.to_array()), [100, 48]);
}

#[test]
fn data_files_read_back_at_once_and_cannot_leave_the_folder() {
    let (files, mut launch) = (MemoryFiles::default(), launch());
    launch.data = Box::new(files.clone());
    Rig::of(launch).ask("A", [], |cx| {
        cx.data.write("saves\\one", "x").unwrap();
        assert_eq!(cx.data.read("saves/one"), Ok(Some(b"x".to_vec())));
        for name in ["../a", "/a", "C:a", "a/../../b", ""] {
            assert!(cx.data.write(name, "x").is_err() && cx.data.read(name).is_err(), "{name}");
        }
    });
    assert_eq!(files.get("saves/one").unwrap(), b"x");
}

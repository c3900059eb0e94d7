//! Themes and languages, and their files.

use super::*;
use footlight::MemoryFiles;

fn with_files(files: &MemoryFiles, init: impl Fn(&mut Context) + 'static) -> Harness {
    game(640, 360).assets(files.clone()).hot_reload(true).test(stage(init))
}

fn color_in(game: &mut Harness, tag: &str) -> Color {
    let rect = game.rect_of(tag);
    game.picture().get(rect.min.x as u32 + 5, rect.center().y as u32).unwrap()
}

#[test]
fn themes_lie_over_each_other_and_are_hot_reloaded() {
    let files = MemoryFiles::default();
    files.set("game.ron", br##"(colors: (control: "#f00", panel: "#00f"))"##);
    files.set("part.json", br##"{"colors": {"control": "#0f0"}}"##);
    let mut game = with_files(&files, |cx| {
        cx.resources.insert(cx.assets.load::<Theme>("game.ron"));
        menu(cx);
        cx.scene.insert(cx.scene.find("Quit").unwrap(), cx.assets.load::<Theme>("part.json"));
    });
    assert_eq!(
        ["Options", "Quit", "menu"].map(|tag| color_in(&mut game, tag)),
        [Color::RED, Color::GREEN, Color::BLUE]
    );
    let height = game.rect_of("Quit").size().y;
    files.set("game.ron", br##"(size: 30, colors: (control: "#ff0"))"##);
    assert_eq!(color_in(game.step(100), "Options"), Color::YELLOW);
    assert!(game.rect_of("Quit").size().y > 1.5 * height);
}

#[test]
fn a_skin_is_drawn_and_states_ease_in_with_a_sound() {
    let files = MemoryFiles::default();
    files.set(
        "ui/skin.png",
        footlight::formats::png::encode("", &footlight::Pixels::new(6, 6, Color::GREEN)).unwrap(),
    );
    files.set("ui/tick.wav", b"RIFF\x26\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\xbb\0\0\0\x77\x01\0\x02\0\x10\0data\x02\0\0\0\0\0");
    let theme = br##"(transition: 0.2, sounds: (focus: "tick.wav"), styles: {
        "panel": (skin: (image: "skin.png", insets: (2, 2, 2, 2))),
        "button": (fill: "#000", focus: (fill: "#f00", lighten: 0, offset: (10, 0))),
    })"##;
    files.set("ui/theme.ron", theme);
    let mut game = with_files(&files, |cx| {
        cx.state.insert(cx.assets.load::<Theme>("ui/theme.ron"));
        menu(cx);
    });
    assert_eq!(["menu", "Play"].map(|tag| color_in(&mut game, tag)), [Color::GREEN, Color::RED]);
    let left = game.rect_of("Options").min.x;
    assert!((100..156).contains(&color_in(game.press(Key::ArrowDown).step(8), "Options").r));
    assert_eq!(color_in(game.step(11), "Options"), Color::RED);
    assert_eq!(
        (game.rect_of("Options").min.x, game.played()),
        (left + 10.0, vec!["ui/tick.wav".into()])
    );
}

#[test]
fn a_pixel_theme_is_made_of_whole_units() {
    let screen = stage(|cx| {
        cx.state.insert(Handle::new("pixel", Theme::parse("pixel.ron", b"(pixel: true)").unwrap()));
        let panel = root(cx, "panel", Panel);
        add(cx, panel, "toggle", Toggle::new("", true));
        add(cx, panel, "bar", Progress::new(0.37));
    });
    let picture = game(1280, 720).resolution(320, 180, Fit::Whole).test(screen).picture();
    assert!((0..720).all(|y| (0..1280).all(|x| picture.get(x, y) == picture.get(x & !3, y & !3))));
}

#[test]
fn words_follow_the_language_with_plurals_fallbacks_and_reloads() {
    let files = MemoryFiles::default();
    files.set("text/en.ftl", b"only = English\r\nui-yes = Aye\r\nembers = { $n ->\r\n [one] One ember\r\n *[other] { $n } embers\r\n}");
    files.set(
        "text/pl.ftl",
        "\u{feff}embers = { $n ->\n [few] { $n } węgle\n *[other] { $n } węgli\n}".as_bytes(),
    );
    let mut game = with_files(&files, |cx| {
        cx.resources.insert(cx.assets.load::<Strings>("text/en.ftl"));
        let panel = root(cx, "panel", Panel);
        for words in [
            tr("embers").arg("n", 1),
            tr("embers").arg("n", 3),
            tr("only"),
            tr("ui-yes"),
            tr("none"),
            "only".into(),
        ] {
            add(cx, panel, "", Label::new(words));
        }
    });
    assert_eq!(game.shown(), ["One ember", "3 embers", "English", "Aye", "none", "only"]);
    game.engine_mut().services_mut().settings.set("ui.language", "pl-PL");
    assert_eq!(game.step(1).shown()[1..4], ["3 węgle", "English", "Aye"]);
    files.set("text/pl.ftl", b"only = Polski");
    assert_eq!(game.step(100).shown()[1..3], ["3 embers", "Polski"]);
    game.engine_mut().services_mut().settings.set("ui.language", "de");
    assert_eq!(game.step(1).shown()[3], "Ja");
}

#[test]
fn bad_files_are_refused_with_their_place() {
    let theme = |text: &str| Theme::parse("a.ron", text.as_bytes()).unwrap_err().to_string();
    assert!(
        theme("(\nsize: -3)").starts_with("a.ron:2")
            && theme("(colors: (text: \"red\"))").contains("#rrggbb")
    );
    assert!(
        theme(&format!("(styles: {{\"a\": {}", "(hover: ".repeat(100_000))).starts_with("a.ron")
    );
    let strings = |text: &str| Strings::parse("en.ftl", text.as_bytes()).unwrap_err().to_string();
    assert!(strings("a = b\n= c").starts_with("en.ftl:2"));
    assert!(strings("a = { NUMBER(1, minimumFractionDigits: 99999999999) }").contains("digits"));
    assert!(strings(&format!("a = {}1{}", "{".repeat(200), "}".repeat(200))).contains("nested"));
    for nested in ["{", "F(\n ", "\"}\n {{"] {
        assert!(strings(&format!("a = {{ {}", nested.repeat(100_000))).starts_with("en.ftl:"));
    }
}

#[test]
fn damaged_files_never_panic() {
    let theme = br##"(size: 9, colors: (text: "#fff"), styles: {"a": (padding: (1, 2), hover: (scale: 1.1))})"##;
    let strings = include_bytes!("../../text/de.ftl");
    let (mut seed, mut read) = (7_usize, 0);
    let mut damage = |bytes: &[u8]| {
        let mut bytes = bytes.to_vec();
        seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345) & 0x7fff_ffff;
        let at = (seed >> 8) % bytes.len();
        bytes[at] = b"{}()[]*$-\"\\\n 9\xc3"[seed % 15];
        bytes
    };
    for _ in 0..300 {
        read += usize::from(Theme::parse("a.ron", &damage(theme)).is_ok());
        if let Ok(strings) = Strings::parse("de.ftl", &damage(strings)) {
            read += usize::from(
                !strings.translate("de", &tr("ui-loading-failed").arg("count", 2)).is_empty(),
            );
        }
    }
    assert!((50..550).contains(&read), "{read}");
}

#[test]
fn the_limits_of_a_fluent_file_hold_across_lines_and_spare_plain_text() {
    let parse = |text: &str| Strings::parse("en.ftl", text.as_bytes());
    assert!(parse("pin = Digits: 20").is_ok());
    assert!(parse("a = { NUMBER(1, minimumFractionDigits\n :\n 99999999999) }").is_err());
    let nested = format!("a = {}", "{ 1 ->\n *[x]\n = ".repeat(300));
    assert!(parse(&nested).unwrap_err().to_string().contains("brackets"));
}

#[test]
fn a_chain_of_deeply_nested_messages_does_not_overflow_the_stack() {
    for (open, close) in [("{", "}"), ("NUMBER(", ")")] {
        let chain = |depth: usize| {
            let (open, close) = (open.repeat(depth), close.repeat(depth));
            let message = |n: u32| format!("m{n} = {{{open}m{}{close}}}\n", n + 1);
            Strings::parse("en.ftl", String::from_iter((0..120).map(message)).as_bytes())
        };
        assert!(chain(3).unwrap().translate("en", &tr("m0")).len() < 10_000);
        assert!(chain(199).unwrap_err().to_string().contains("in `m0`: calls and braces"));
    }
}

#[test]
fn a_slip_in_a_field_is_named_with_its_line() {
    let error = Theme::parse("a.ron", b"(\ncolors: (acent: \"#fff\"))").unwrap_err().to_string();
    assert!(error.starts_with("a.ron:2") && error.contains("acent"), "{error}");
}

//! Text and fonts.

use crate::stage::*;
use footlight::platform::AssetFolder;
use footlight::prelude::*;
use footlight::raw::formats::{bmfont::BmFont, png};
use footlight::testing::Harness;
use footlight::{MemoryFiles, Pixels, TextSpan};
use std::path::PathBuf;

const PIXEL: &[u8] = include_bytes!("../../../../games/lantern/assets/pixel.ttf");
const EMOJI: &[u8] = include_bytes!("../../../../examples/assets/emoji.otf");

fn font(bytes: &[u8]) -> Handle<Font> {
    Handle::new("font", Font::new(bytes.to_vec()).unwrap())
}

fn page(color: Color) -> Vec<u8> {
    png::encode("page", &Pixels::new(8, 8, color)).unwrap()
}

/// A BMFont of size 10 in which each of `characters` is a square of 8 on `page`, and advances 10.
fn squares(characters: &str, page: &str) -> String {
    let line = |c| format!("char id={} x=0 y=0 width=8 height=8 xadvance=10\n", c as u32);
    let lines: String = characters.chars().map(line).collect();
    format!("info size=10\ncommon lineHeight=12 base=8\npage id=0 file={page}\n{lines}")
}

fn files() -> MemoryFiles {
    let kerned = squares("AB", "red.png")
        + "char id=32 x=0 y=0 width=0 height=0 xadvance=5\n\
           kerning first=65 second=66 amount=-2\nkerning first=32 second=65 amount=-1";
    MemoryFiles::default()
        .with("red.png", page(Color::RED))
        .with("blue.png", page(Color::BLUE))
        .with("red.fnt", kerned)
        .with("blue.fnt", squares("AC日本語。「」", "blue.png"))
}

/// A game that shows the text that `make` gives, from (4, 4).
fn showing(game: Game, make: impl Fn(&mut Context) -> Text + 'static) -> Harness {
    let mut game = game.test(stage(move |cx| {
        let text = make(cx).anchor(0.0, 0.0);
        cx.scene.spawn(Node::new("text").at(4.0, 4.0), text);
    }));
    game.step(1);
    game
}

fn show(make: impl Fn(&mut Context) -> Text + 'static) -> Harness {
    showing(game(160, 80).assets(files()), make)
}

fn picture(text: Text) -> Pixels {
    show(move |_| text.clone()).picture()
}

fn text(game: &Harness) -> &Text {
    game.scene::<Stage>().read::<&Text>().next().unwrap()
}

/// The smallest region that holds every pixel of `color`.
fn place(picture: &Pixels, color: Color) -> Region {
    let only = |x, y| picture.get(x, y).filter(|&found| found == color).unwrap_or(Color::BLACK);
    ink(&Pixels::from_fn(picture.size().x, picture.size().y, only))
}

pub fn specimen() -> Stage {
    let long = "The quick brown fox jumps over the lazy dog, and wraps.";
    stage(move |cx| {
        cx.window.clear_color = Color::hex(0x202838);
        for (x, align) in [(8.0, Align::Start), (168.0, Align::Center), (328.0, Align::End)] {
            cx.scene.spawn(
                Node::default().at(x, 8.0),
                Rectangle::new(144.0, 60.0, Color::BLACK).anchor(0.0, 0.0),
            );
            cx.scene.spawn(
                Node::default().at(x, 8.0),
                Text::new(long).size(14.0).wrap(144.0).align(align).anchor(0.0, 0.0),
            );
        }
        let scripts =
            Text::new("Grüße, Ελλάδα, Привет\nمرحبا بالعالم\nשלום עולם").align(Align::Center);
        cx.scene.spawn(Node::default().at(120.0, 115.0), scripts);
        cx.scene.spawn(
            Node::default().at(360.0, 115.0).rotation(-0.3),
            Text::new("Turned").size(32.0).color(Color::YELLOW),
        );
        cx.scene
            .spawn(Node::default().at(120.0, 180.0).scale(6.0, 6.0), Text::new("Sharp").size(8.0));
    })
    .drawing(|canvas| {
        canvas.paint(&Text::new("with no node").size(11.0), Transform::at(360.0, 185.0))
    })
}

#[test]
fn text_is_shaped_wrapped_aligned_and_sharp() {
    game(480, 220).test(specimen()).assert_picture("text");
}

#[test]
fn absurd_text_draws_nothing_worse_than_nothing() {
    for size in [0.0, -3.0, f32::NAN, f32::INFINITY, 1e-9, 1e5] {
        let screen = stage(move |cx| {
            cx.scene.spawn(
                Node::default().at(9e6, 0.0),
                Text::new("a\r\nb\u{2029}\0\u{202e}c").size(size).wrap(size),
            );
            cx.scene.spawn(
                Node::default().at(9e6, 0.0).scale(size, size),
                Text::new("\n\nשa\u{85}b").wrap(size),
            );
            cx.scene.spawn(Node::default(), Text::new("").line_height(size));
            cx.scene
                .spawn(Node::default(), Text::new(" ").outline(size, Color::RED).typewriter(size));
        });
        assert_eq!(ink(&game(16, 16).test(screen).picture()).size(), UVec2::ZERO);
    }
    assert!(Font::new(b"not a font".to_vec()).is_err());
}

#[test]
fn any_text_that_a_player_could_type_can_be_drawn() {
    let pieces = [
        "a", "😀", "\u{fe0f}", "fi", "A", " ", "\t", "\n", "\r", "ש", "م", "日", "🙂", "e\u{301}",
        "\u{200d}", "\u{202e}", "\u{2067}", "\u{1c}", "1", "(",
    ];
    for depth in 58..130 {
        let nested = "\u{202b}".repeat(depth) + "abc def";
        assert!(Text::new(nested).wrap(20.0).measure().unwrap().y >= 40.0, "{depth}");
    }
    let emoji = font(EMOJI);
    let screen = stage(|cx| _ = cx.scene.spawn(Node::default().at(8.0, 8.0), Text::new("x")))
        .drawing(move |canvas| {
            let mut rng = footlight::Rng::new(canvas.time.tick);
            let text: String = (0..12).filter_map(|_| rng.choose(&pieces).copied()).collect();
            let mut text = Text::new(text).wrap(rng.range(0.0..90.0)).fallback(emoji.clone());
            text.spans.push(TextSpan::new(rng.range(0..40)..rng.range(0..40), Color::RED));
            assert!(text.measure().unwrap().y >= 20.0, "{text:?}");
            canvas.paint(&text.outline(rng.range(-1.0..2.0), Color::BLUE), Transform::IDENTITY);
        });
    assert_ne!(ink(&game(16, 16).test(screen).step(500).picture()).size(), UVec2::ZERO);
}

#[test]
fn outlines_spans_emoji_and_pixel_fonts_look_right() {
    let screen = stage(|cx| {
        cx.window.clear_color = Color::hex(0x486078);
        let mut put = |node: Node, text| _ = cx.scene.spawn(node, text);
        let at = |x, y| Node::default().at(x, y);
        let words =
            Text::new("Wavy ").span("gold", Color::YELLOW).then(" 😀").fallback(font(EMOJI));
        put(at(156.0, 40.0), words.clone().size(44.0).outline(5.0, Color::BLACK));
        put(at(390.0, 24.0), words.clone().size(14.0).outline(1.0, Color::BLACK));
        put(at(390.0, 64.0).rotation(0.2), words.size(22.0).outline(2.0, Color::BLUE));
        let pixels = Text::new("Pixels, Ω").font(font(PIXEL)).size(8.0).outline(1.0, Color::BLACK);
        put(at(100.0, 110.0).scale(4.0, 4.0), pixels.clone());
        put(at(250.0, 110.0).scale(2.0, 2.0), pixels);
        let hollow = Text::new("Hollow").size(36.0).color(Color::TRANSPARENT);
        put(at(390.0, 116.0), hollow.outline(1.5, Color::WHITE));
    });
    game(480, 150).test(screen).assert_picture("text_styles");
}

#[test]
fn a_bitmap_font_is_kerned_and_keeps_its_line_height_and_colours() {
    let mut game = show(|cx| Text::new("AB A\nB").font(cx.assets.load("red.fnt")).size(10.0));
    assert_eq!(text(&game).measure().unwrap(), vec2(8.0 + 10.0 + 4.0 + 10.0, 24.0));
    let picture = game.picture();
    assert_eq!([ink(&picture), place(&picture, Color::RED)], [Region::new(4, 4, 30, 20); 2]);
}

#[test]
fn fallback_fonts_are_tried_in_order_and_then_the_default() {
    let chain = |names: [&'static str; 2]| {
        let mut game = show(move |cx| {
            let text = Text::new("ABC█").size(10.0).font(font(EMOJI));
            names.iter().fold(text, |text, name| text.fallback(cx.assets.load(name)))
        });
        let picture = game.picture();
        [Color::RED, Color::BLUE, Color::WHITE].map(|color| place(&picture, color))
    };
    let [red, blue, white] = chain(["red.fnt", "blue.fnt"]);
    assert_eq!((red.x, red.width, blue.x, blue.width, white.x), (4, 16, 22, 8, 32));
    let [red, blue, _] = chain(["blue.fnt", "red.fnt"]);
    assert_eq!((red.x, red.width, blue.x, blue.width), (14, 8, 4, 28));
}

#[test]
fn a_character_that_no_font_has_shows_as_a_box() {
    let mut game = show(|cx| Text::new("한").font(cx.assets.load("red.fnt")).size(20.0));
    assert_eq!(ink(&game.picture()).size(), ink(&picture(Text::new("한").size(20.0))).size());
    assert_eq!(text(&game).measure().unwrap().x, 20.0);
}

#[test]
fn emoji_keep_their_colours_although_the_default_font_has_plain_ones() {
    let emoji =
        |words: &str| picture(Text::new(words).size(40.0).color(Color::BLUE).fallback(font(EMOJI)));
    let is_plain = |picture: Pixels| picture.rgba().iter().all(|texel| texel[0] == 0);
    assert!(!is_plain(emoji("😀")) && !is_plain(emoji("❤\u{fe0f}")));
    assert!(is_plain(emoji("😀\u{fe0e}")) && is_plain(emoji("❤")));
}

#[test]
fn japanese_wraps_between_characters_but_keeps_its_punctuation_attached() {
    let lines = |words: &'static str| {
        let mut game =
            show(move |cx| Text::new(words).font(cx.assets.load("blue.fnt")).size(10.0).wrap(30.0));
        let picture = game.picture();
        let is_inked = |x: u32, y: u32| picture.get(8 + 10 * x, 8 + 12 * y) == Some(Color::BLUE);
        [0, 1].map(|y| (0..9).filter(|&x| is_inked(x, y)).count())
    };
    assert_eq!(lines("日本語日本"), [3, 2]);
    assert_eq!(lines("日本語。日"), [2, 3]);
    assert_eq!(lines("日本「語」"), [2, 3]);
}

#[test]
fn arabic_is_joined_and_mixed_directions_are_in_order() {
    let (plain, forms) = ("بيت", "\u{fe91}\u{fef4}\u{fe96}");
    assert!(picture(Text::new(plain)) == picture(Text::new(forms)));
    assert!(picture(Text::new(plain)) != picture(Text::new("ب\u{200c}ي\u{200c}ت")));

    let order = |words: [&str; 3]| {
        let colors = [Color::RED, Color::GREEN, Color::BLUE];
        let text = words
            .iter()
            .zip(colors)
            .fold(Text::new(""), |text, (word, color)| text.span(word, color));
        let picture = picture(text.size(32.0));
        let mut order = [0, 1, 2];
        order.sort_by_key(|&index| place(&picture, colors[index]).x);
        order
    };
    assert_eq!(order(["I ", "שם ", "הר"]), [0, 2, 1]);
    assert_eq!(order(["שם ", "I ", "H"]), [1, 2, 0]);
    assert!(ink(&picture(Text::new("שם").wrap(150.0))).x > 120);
}

#[test]
fn spans_are_data_and_markup_is_only_text() {
    let colored = picture(Text::new("f").span("i", Color::RED).then("\r\nl").size(30.0));
    let (red, white) = (place(&colored, Color::RED), place(&colored, Color::WHITE));
    assert!(!red.is_empty() && red.x > white.x && red.height < 30 && white.height > 40);
    let markup = picture(Text::new("[red]<b>{x}"));
    assert!(markup.rgba().iter().all(|&[r, g, b, _]| r == g && g == b) && ink(&markup).width > 90);
}

#[test]
fn what_is_measured_is_what_is_drawn_and_fits_on_its_lines() {
    let mut text = Text::new("Hello there, World");
    for size in [7.3, 11.0, 16.0] {
        text.size = size;
        let (measured, drawn) = (text.measure().unwrap(), ink(&picture(text.clone())));
        assert!(
            (0.0..4.0).contains(&(measured.x + 1.0 - f32::from(drawn.width))),
            "{measured} {drawn:?}"
        );
        assert_eq!(text.clone().wrap(measured.x).measure().unwrap(), measured);
        assert_eq!(
            text.clone().wrap(measured.x - 1.0).measure().unwrap().y.round(),
            (size * 2.5).round()
        );
    }
    assert_eq!(Text::new("").measure().unwrap(), vec2(0.0, 20.0));
    assert_eq!(Text::new("AB\n").font(font(PIXEL)).size(8.0).measure().unwrap(), vec2(12.0, 20.0));
}

#[test]
fn a_word_of_many_thousand_characters_keeps_its_fonts() {
    let width = |count| Text::new("éж".repeat(count)).font(font(PIXEL)).measure().unwrap().x;
    assert!((width(10_000) / width(1) - 10_000.0).abs() < 5.0);
}

#[test]
fn text_is_picked_over_its_box() {
    let screen = stage(|cx| {
        let text = Text::new("AB").font(font(PIXEL)).size(16.0).anchor(1.0, 0.0);
        let node = cx.scene.spawn(Node::default().at(50.0, 10.0), text);
        let points = [(26.5, 10.5), (49.5, 29.5), (25.5, 20.0), (40.0, 30.5)];
        let picked = points.map(|point| footlight::Pick::pick(cx, point.into()));
        assert_eq!(picked, [Some(node), Some(node), None, None]);
    });
    assert!(game(64, 64).test(screen).step(1).is_running());
}

#[test]
fn measuring_before_the_font_has_arrived_says_so() {
    let game = show(|cx| {
        let text = Text::new("A").font(cx.assets.load("red.fnt")).size(10.0);
        assert!(text.measure().unwrap_err().to_string().starts_with("red.fnt has not loaded yet"));
        text
    });
    assert_eq!(text(&game).measure().unwrap(), vec2(10.0, 12.0));
}

#[test]
fn a_typewriter_shows_whole_graphemes_at_its_speed() {
    let graphemes =
        ["a", "e\u{301}", "🇳🇿", "🇯🇵", "\r\n", "👩\u{200d}🚀", "\u{1112}\u{1161}\u{11ab}", "!"];
    let mut game = show(move |_| Text::new(graphemes.concat()).typewriter(10.0));
    for count in 0..graphemes.len() {
        assert_eq!(text(game.step(8)).shown(), graphemes[..count].concat());
        assert!(text(&game).is_typing());
        assert_eq!(text(game.step(1)).shown(), graphemes[..=count].concat());
        game.step(1);
    }
    assert!(!text(&game).is_typing());
}

#[test]
fn typed_text_never_moves() {
    let words = Text::new("Mind the fiery moths tonight").wrap(110.0).align(Align::Center);
    let mut game = show(move |_| words.clone().typewriter(50.0));
    let mut before = game.picture();
    assert!(ink(&before).is_empty());
    for _ in 0..28 {
        let after = game.step(2).picture();
        assert!(before.rgba().iter().zip(after.rgba()).all(|(old, new)| old[0] <= new[0]));
        before = after;
    }
    assert!(!text(&game).is_typing() && ink(&before).height > 40);
}

#[test]
fn a_typewriter_freezes_with_its_screen_and_can_be_skipped_or_restarted() {
    let screen =
        stage(|cx| _ = cx.scene.spawn(Node::default(), Text::new("abcdefgh").typewriter(100.0)));
    let mut game = game(16, 16).test(screen.updating(|cx| {
        if cx.time.tick == 2 {
            cx.screens.push(Cover);
        }
    }));
    let mut frozen = text(game.step(20)).clone();
    assert_eq!(frozen.shown(), "abc");
    frozen.skip();
    assert_eq!((frozen.shown(), frozen.is_typing()), ("abcdefgh", false));
    frozen.set("again");
    assert_eq!((frozen.shown(), frozen.is_typing()), ("", true));

    #[derive(Clone, Debug)]
    struct Cover;
    impl Screen for Cover {}
}

#[test]
fn pixel_fonts_have_hard_edges_at_any_place_and_scale() {
    assert_eq!(font(PIXEL).get().unwrap().pixel_size(), Some(8.0));
    assert_eq!(font(EMOJI).get().unwrap().pixel_size(), None);
    for scale in [1.0, 2.0, 2.6, 3.37, 70.0] {
        let screen = stage(move |cx| {
            let text =
                Text::new("Wax\nA wick").size(8.0).align(Align::Center).outline(1.0, Color::BLUE);
            cx.scene.spawn(
                Node::default().at(80.3, 40.6).scale(scale, scale),
                text.clone().font(font(PIXEL)),
            );
            let squares = Text::new("AB").size(10.0).font(cx.assets.load("red.fnt"));
            cx.scene
                .spawn(Node::default().at(20.7, 20.2).scale(scale, scale).rotation(0.3), squares);
        });
        let picture = game(160, 80).assets(files()).test(screen).step(1).picture();
        assert!(
            picture.rgba().as_flattened().iter().all(|value| [0, 255].contains(value)),
            "{scale}"
        );
        assert!(!ink(&picture).is_empty());
    }
}

#[test]
fn an_edge_is_at_most_two_pixels_wide_at_any_scale() {
    for scale in [3.0, 11.7, 40.0, 100.0] {
        let node = Node::default().at(100.0, 4.0).scale(scale, scale);
        let screen = stage(move |cx| _ = cx.scene.spawn(node.clone(), Text::new("I").size(10.0)));
        let picture = game(200, 8).test(screen).picture();
        let row = &picture.rgba()[..200];
        assert!(row.iter().any(|texel| texel[0] == 255), "{scale}");
        assert!(row.iter().filter(|texel| (1..255).contains(&texel[0])).count() <= 4, "{scale}");
    }
}

#[test]
fn text_follows_a_font_or_a_page_that_is_saved_and_outlasts_a_broken_one() {
    let files = files();
    let game = game(160, 80).assets(files.clone()).hot_reload(true);
    let mut game = showing(game, |cx| Text::new("AB").font(cx.assets.load("red.fnt")).size(10.0));
    assert_eq!(place(&game.picture(), Color::RED).width, 16);
    files.set("red.png", page(Color::GREEN));
    assert_eq!(place(&game.step(100).picture(), Color::GREEN).width, 16);
    files.set("red.fnt", squares("AB", "blue.png"));
    assert_eq!(place(&game.step(100).picture(), Color::BLUE).width, 18);
    files.set("red.fnt", "info");
    assert_eq!(place(&game.step(100).picture(), Color::BLUE).width, 18);
    assert_eq!(text(&game).measure().unwrap().x, 20.0);
}

#[test]
fn a_broken_font_is_an_error_that_names_it_and_the_default_is_drawn() {
    let cases: [(Vec<u8>, &str); 7] = [
        (vec![], "the file is empty"),
        (page(Color::RED), "not a TrueType, OpenType or BMFont font"),
        (PIXEL[..9].into(), "cut short"),
        (PIXEL[..PIXEL.len() / 2].into(), "cut short, in its"),
        (b"wOF2....".into(), "WOFF is not supported"),
        (squares("A", "gone.png").into(), "gone.png: no such file"),
        (squares("A", "red.png").replace("x=0", "x=8").into(), "'A' lies outside red.png"),
    ];
    for (bytes, cause) in cases {
        let game = game(160, 80).assets(files().with("bad.ttf", bytes));
        let mut game = showing(game, |cx| Text::new("A").font(cx.assets.load("bad.ttf")));
        let error = text(&game).font.as_ref().unwrap().get().unwrap_err().to_string();
        assert!(error.starts_with("bad.ttf") && error.contains(cause), "{error}");
        assert!(game.picture() == picture(Text::new("A")));
    }
}

#[test]
fn fonts_with_damaged_bytes_are_refused_or_drawn() {
    let drawn = std::rc::Rc::new(std::cell::Cell::new(0));
    let count = drawn.clone();
    let screen = stage(|_| {}).drawing(move |canvas| {
        let mut rng = footlight::Rng::new(canvas.time.tick);
        let mut bytes = [PIXEL, EMOJI][canvas.time.tick as usize % 2].to_vec();
        for _ in 0..6 {
            let at = rng.range(0..bytes.len().min(1500));
            bytes[at] = rng.range(0..256usize) as u8;
        }
        if let Ok(font) = Font::new(bytes) {
            let text = Text::new("!\"#$ é😀⭐").font(Handle::new("damaged", font));
            canvas.paint(&text.anchor(0.0, 0.0), Transform::IDENTITY);
            count.set(count.get() + 1);
        }
    });
    let mut game = game(99, 20).test(screen);
    (0..400).for_each(|_| _ = game.step(1).picture());
    assert!(game.is_running() && drawn.get() > 50);
}

#[test]
#[ignore = "needs the corpus"]
fn each_corpus_font_draws_the_rectangles_that_its_file_gives() {
    let default = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../../shared/corpus");
    let corpus = std::env::var_os("FOOTLIGHT_CORPUS").map_or_else(default, PathBuf::from);
    for (folder, name, words) in [
        ("pixijs", "font.fnt", "A ABCD\nDCA B"),
        ("pixijs", "font-text.fnt", "A ABCD\nDCA B"),
        ("pixijs", "split_font.fnt", "ABCD\nDCAB"),
        ("raylib", "dejavu.fnt", "Quick, jovial fig!\nÆøß Ωμέγα Жук"),
    ] {
        let folder = corpus.join("bmfont").join(folder);
        let read = |name: &str| std::fs::read(folder.join(name)).unwrap();
        let file = BmFont::parse(name, &read(name)).unwrap();
        let pages: Vec<_> =
            file.pages.iter().map(|page| png::decode(page, &read(page)).unwrap()).collect();
        let mut expected = Pixels::new(160, 80, Color::BLACK);
        for (line, row) in words.lines().zip(0..) {
            let (mut pen, mut last) = (ivec2(4, 4 + row * file.line_height as i32), ' ');
            for (index, character) in line.char_indices() {
                pen.x += file.kerning.get(&(last, character)).filter(|_| index > 0).unwrap_or(&0);
                let glyph = file.glyphs[&character];
                let (corner, size) = ((pen + glyph.offset).as_uvec2(), glyph.region.size());
                for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
                    let (u, v) = (u32::from(glyph.region.x) + x, u32::from(glyph.region.y) + y);
                    let ink = pages[glyph.page].get(u, v).unwrap();
                    let (x, y, alpha) = (corner.x + x, corner.y + y, f32::from(ink.a) / 255.0);
                    expected.set(
                        x,
                        y,
                        expected.get(x, y).unwrap().lerp(ink.with_alpha(1.0), alpha),
                    );
                }
                (pen.x, last) = (pen.x + glyph.advance, character);
            }
        }
        let (game, size) = (game(160, 80).assets(AssetFolder::new(&folder)), file.size as f32);
        let drawn = showing(game, move |cx| Text::new(words).font(cx.assets.load(name)).size(size))
            .picture();
        let pairs = drawn.rgba().as_flattened().iter().zip(expected.rgba().as_flattened());
        assert!(pairs.map(|(a, b)| a.abs_diff(*b)).max() <= Some(2), "{name}");
    }
}

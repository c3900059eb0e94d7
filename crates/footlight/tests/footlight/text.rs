//! Text, with the default font.

use crate::stage::*;
use footlight::prelude::*;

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
        canvas.paint(&Text::new("with no node").size(11.0), Transform::at(vec2(360.0, 185.0)))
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
        });
        assert_eq!(ink(&game(16, 16).test(screen).picture()).size(), UVec2::ZERO);
    }
    assert!(Font::new(b"not a font".to_vec()).is_err());
}

#[test]
fn any_text_that_a_player_could_type_can_be_drawn() {
    let pieces = [
        "a", " ", "\t", "\n", "\r", "ש", "م", "日", "🙂", "e\u{301}", "\u{200d}", "\u{202e}",
        "\u{2067}", "\u{1c}", "1", "(",
    ];
    let screen = stage(|cx| _ = cx.scene.spawn(Node::default().at(8.0, 8.0), Text::new("x")))
        .drawing(move |canvas| {
            let mut rng = footlight::Rng::new(canvas.time.tick);
            let text: String = (0..12).filter_map(|_| rng.choose(&pieces).copied()).collect();
            canvas.paint(&Text::new(text).wrap(rng.range(0.0..90.0)), Transform::IDENTITY);
        });
    assert_ne!(ink(&game(16, 16).test(screen).step(500).picture()).size(), UVec2::ZERO);
}

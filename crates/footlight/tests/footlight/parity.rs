//! The scenes that hold the CPU renderer against the GPU's. Every drawing feature has one here.
#![cfg(feature = "gpu")]

use crate::stage::*;
use footlight::draw::{Quad, Style, Vertex};
use footlight::prelude::*;

/// Levels of 255 by which a channel may differ.
const TOLERANCE: u8 = 4;
/// The share of pixels that may differ by more, where a slanted edge or a texel's border is so close
/// to a pixel's centre that the two fall on different sides.
const STRAYS: f64 = 0.001;
const SIZE: UVec2 = uvec2(480, 220);

fn disc() -> Handle<Image> {
    image(32, 32, |x, y| {
        let depth = 16.0 - (uvec2(x, y).as_vec2() - 15.5).length();
        Color::rgb(x as u8 * 8, y as u8 * 8, 200).with_alpha(depth / 4.0)
    })
}

/// 150 sprites at random places, each changed by `vary`.
fn scatter(vary: fn(&mut Context, Node, Sprite) -> (Node, Sprite)) -> Stage {
    stage(move |cx| {
        cx.window.clear_color = Color::hex(0x506070);
        let disc = disc();
        for _ in 0..150 {
            let node = Node::default().at(cx.rng.range(-10.0..490.0), cx.rng.range(-10.0..230.0));
            let (node, sprite) = vary(cx, node, Sprite::new(disc.clone()));
            cx.scene.spawn(node, sprite);
        }
    })
}

fn twisted(cx: &mut Context, node: Node) -> Node {
    node.rotation(cx.rng.range(0.0..7.0)).scale(cx.rng.range(-2.5..2.5), cx.rng.range(0.4..2.5))
}

fn any_color(cx: &mut Context) -> Color {
    cx.rng.next_u32().to_le_bytes().into()
}

fn triangles(canvas: &mut Canvas) {
    let (image, mut rng) = (canvas.list.image(&disc().get().unwrap()), footlight::Rng::new(1));
    for filter in [Filter::Nearest, Filter::Linear] {
        let mut vertex = || Vertex {
            position: vec2(rng.range(0.0..480.0), rng.range(0.0..220.0)),
            texel: vec2(rng.range(-4.0..36.0), rng.range(-4.0..36.0)),
            color: rng.next_u32().to_le_bytes().into(),
        };
        canvas.list.add_triangles(
            Style::default().filter(filter),
            image,
            (0..12).map(|_| [vertex(), vertex(), vertex()]),
        );
    }
}

fn target_and_clip(canvas: &mut Canvas) {
    let target = Image::target(uvec2(300, 200));
    canvas.list.push_target(&target, Some(Color::rgba(0, 80, 0, 90)));
    triangles(canvas);
    canvas.list.pop_target();
    let quad = Quad::new(
        Rect::new(20.0, 10.0, 450.0, 200.0),
        canvas.list.image(&target),
        Region::whole(target.size()),
    );
    canvas.list.add_quads(
        Style::default().filter(Filter::Linear).clip(Region::new(50, 33, 301, 999)),
        [quad],
    );
}

fn tiles(cx: &mut Context) {
    let mut map = TileMap::new(disc(), 8, 8);
    for cell in (-30..30).flat_map(|y| (-30..30).map(move |x| ivec2(x, y))) {
        map.tiles.set(cell, Tile::new(cx.rng.range(0..17_u32) | cx.rng.range(0..8_u32) << 29));
    }
    cx.scene.spawn(Node::default(), map);
    let camera = Camera::new().zoom(1.37).resolution(Resolution::new(200, 120, Fit::Letterbox));
    cx.scene.spawn(Node::default().at(3.3, 1.7), camera);
}

fn shapes(cx: &mut Context) {
    let group =
        cx.scene.spawn(Node::default(), (Opacity(0.8), Clip(Rect::new(10.0, 10.0, 450.0, 190.0))));
    for index in 0..30 {
        let node =
            Node::default().at(cx.rng.range(0.0..480.0), cx.rng.range(0.0..220.0)).child_of(group);
        let corners = [vec2(-20.0, -15.0), vec2(25.0, -10.0), vec2(0.0, 0.0), vec2(10.0, 20.0)];
        let shape = if index % 2 == 0 { Shape::circle(17.0) } else { Shape::polygon(corners) };
        let (node, shape) =
            (twisted(cx, node), shape.fill(any_color(cx)).round_stroke(2.0, any_color(cx)));
        cx.scene.spawn(node, shape);
    }
}

fn particles(cx: &mut Context) {
    let spray = Particles::stream(400.0)
        .speed(20.0..200.0)
        .spin(-3.0..3.0)
        .image(disc())
        .sizes([4.0, 24.0]);
    cx.scene.spawn(
        Node::default().at(240.0, 110.0),
        spray.colors([Color::WHITE, Color::TRANSPARENT]).warm(),
    );
}

fn large_pixels(cx: &mut Context) {
    particles(cx);
    let camera = Camera::new().resolution(Resolution::new(150, 70, Fit::Whole)).pixel_perfect(true);
    cx.scene
        .spawn(Node::default().at(240.0, 110.0), camera.viewport(Rect::new(0.1, 0.0, 0.8, 1.0)));
}

fn widgets(cx: &mut Context) {
    let panel = cx.scene.spawn(Node::default(), Panel);
    cx.scene.spawn(Node::default().child_of(panel), Button::new("Play"));
    cx.scene.spawn(Node::default().child_of(panel), Slider::new("Volume", 0.4));
}

fn scenes() -> Vec<(&'static str, Stage)> {
    let under = |backdrop| {
        scatter(|_, node, sprite| (node, sprite))
            .updating(move |cx| cx.screens.push(stage(|_| {}).over(backdrop)))
    };
    vec![
        ("plain", scatter(|_, node, sprite| (node, sprite))),
        (
            "magnified",
            scatter(|cx, node, sprite| {
                (node.scale(3.0, 2.0), sprite.flip(cx.rng.chance(0.5), cx.rng.chance(0.5)))
            }),
        ),
        ("twisted", scatter(|cx, node, sprite| (twisted(cx, node), sprite))),
        (
            "bilinear",
            scatter(|cx, node, sprite| {
                (twisted(cx, node), sprite.filter(Filter::Linear).region(Region::new(3, 5, 20, 27)))
            }),
        ),
        (
            "copies",
            stage(|cx| {
                for _ in 0..300 {
                    let node =
                        Node::default().at(cx.rng.range(0.0..480.0), cx.rng.range(0.0..220.0));
                    let circle = Shape::circle(cx.rng.range(2.0..20.0)).fill(any_color(cx));
                    cx.scene.spawn(node, circle);
                }
            }),
        ),
        ("tinted", scatter(|cx, node, sprite| (node, sprite.tint(any_color(cx))))),
        ("add", scatter(|cx, node, sprite| (node, sprite.tint(any_color(cx)).blend(Blend::Add)))),
        (
            "multiply",
            scatter(|cx, node, sprite| (node, sprite.tint(any_color(cx)).blend(Blend::Multiply))),
        ),
        (
            "screen",
            scatter(|cx, node, sprite| (node, sprite.tint(any_color(cx)).blend(Blend::Screen))),
        ),
        (
            "rectangles",
            stage(|cx| {
                for _ in 0..60 {
                    let node =
                        Node::default().at(cx.rng.range(0.0..480.0), cx.rng.range(0.0..220.0));
                    let (node, color) = (twisted(cx, node), any_color(cx));
                    cx.scene.spawn(node, Rectangle::new(40.0, 20.0, color));
                }
            }),
        ),
        (
            "transparent",
            scatter(|_, node, sprite| (node, sprite))
                .updating(|cx| cx.window.clear_color = Color::TRANSPARENT),
        ),
        ("triangles", stage(|_| {}).drawing(triangles)),
        ("target and clip", scatter(|_, node, sprite| (node, sprite)).drawing(target_and_clip)),
        ("dim", under(Backdrop::dim(0.6))),
        ("grey", under(Backdrop::grey(0.8) | Backdrop::dim(0.2))),
        ("shapes", stage(shapes)),
        ("particles", stage(particles)),
        ("large pixels", stage(large_pixels)),
        ("widgets", stage(widgets)),
        (
            "transition",
            stage(shapes).updating(|cx| {
                cx.screens.transition(CrossFade::new(1.0)).replace(stage(particles))
            }),
        ),
        ("tiles", stage(tiles)),
        ("text", crate::text::specimen()),
    ]
}

#[test]
#[ignore = "needs a GPU driver"]
fn the_two_renderers_draw_the_same_pictures() {
    for (name, scene) in scenes() {
        let [cpu, gpu] = ["cpu", "gpu"].map(|renderer| {
            let picture = game(SIZE.x, SIZE.y)
                .args(["--renderer", renderer])
                .test(scene.clone())
                .step(1)
                .picture();
            Vec::from_iter(picture.rgba().iter().map(|&pixel| Color::from(pixel).premultiplied()))
        });
        let differs = |(a, b): &(&[u8; 4], &[u8; 4])| {
            (0..4).any(|channel| a[channel].abs_diff(b[channel]) > TOLERANCE)
        };
        let strays = cpu.iter().zip(&gpu).filter(differs).count();
        assert!(BTreeSet::from_iter(&cpu).len() > 50, "{name} shows next to nothing");
        assert!(strays as f64 <= cpu.len() as f64 * STRAYS, "{name}: {strays} pixels differ");
    }
}

//! Shapes, transitions and materials.

use crate::stage::*;
use footlight::prelude::*;
use footlight::{Fallback, MemoryFiles, Path};
use std::f32::consts::PI;

#[test]
fn a_shape_covers_its_true_area_with_soft_edges_and_no_overlap() {
    let grey = Color::WHITE.with_alpha(0.5);
    let corner = [vec2(-20.0, -20.0), vec2(20.0, -20.0), vec2(20.0, 20.0)];
    let ell = [(0, 0), (30, 0), (30, 10), (10, 10), (10, 30), (0, 30)]
        .map(|(x, y)| ivec2(x, y).as_vec2());
    let ring = |path: Path| path.arc(Vec2::ZERO, 2.0 * PI).close();
    let cases = [
        (Shape::circle(20.0).fill(grey), PI * 400.0),
        (Shape::circle(20.0).stroke(4.0, grey), PI * 160.0),
        (Shape::polygon(ell).fill(grey), 500.0),
        (Shape::polygon(ell.into_iter().rev()).fill(grey), 500.0),
        (
            Shape::new(ring(ring(Path::new(vec2(20.0, 0.0))).jump(vec2(10.0, 0.0)))).fill(grey),
            PI * 300.0,
        ),
        (Shape::line(corner).stroke(6.0, grey), 480.0),
        (Shape::line(corner).round_stroke(6.0, grey), 471.0 + PI * 11.25),
        (Shape::line(corner).stroke(0.5, grey), 40.0),
        (
            Shape::new(Path::new(Vec2::ZERO).line(Vec2::X * 20.0).close().line(Vec2::X * -20.0))
                .stroke(4.0, grey),
            160.0,
        ),
    ];
    for (shape, area) in cases {
        let screen = stage({
            let shape = shape.clone();
            move |cx| {
                _ = cx.scene.spawn(Node::default().at(50.3, 50.1).rotation(0.4), shape.clone())
            }
        });
        let levels = Vec::from_iter(
            game(100, 100).test(screen).picture().rgba().iter().map(|pixel| pixel[0]),
        );
        let covered = levels.iter().map(|&level| f32::from(level) / 128.0).sum::<f32>();
        assert!((covered / area - 1.0).abs() < 0.02, "{covered} for {area}: {shape:?}");
        assert!(
            levels.iter().all(|&level| level <= 129) && BTreeSet::from_iter(levels).len() > 20,
            "{shape:?}"
        );
    }
}

#[test]
fn no_numbers_make_a_shape_or_an_emitter_panic_or_hang() {
    let screen = stage(|cx| {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut any = || {
            rng.choice([0.0, 0.0, 1.0, -3.0, 9.0, 20.0, 1e-9, 1e9, f32::NAN, f32::INFINITY])
                .unwrap()
        };
        for _ in 0..40 {
            let mut point = || vec2(any(), any());
            let path = Path::new(point())
                .line(point())
                .curve(point(), point())
                .arc(point(), point().x)
                .close()
                .line(point());
            for shape in [
                Shape::new(path),
                Shape::polygon([(); 5].map(|()| vec2(any(), any()))),
                Shape::circle(any()),
            ] {
                cx.scene.spawn(
                    Node::default().scale(any(), 1.0),
                    shape.fill(Color::RED).round_stroke(any(), Color::BLUE),
                );
            }
            let spray = Particles::burst(3)
                .life(any()..any())
                .speed(any()..any())
                .drag(any())
                .sizes([])
                .colors([]);
            cx.scene.spawn(
                Node::default(),
                (spray.warm(), Tween::move_to(Vec2::ONE, any()).yoyo().forever()),
            );
        }
    });
    let mut game = game(24, 24).test(screen.updating(|cx| _ = cx.pick(Vec2::ONE)));
    assert!(!ink(&game.step(2).picture()).is_empty());
}

#[test]
fn a_debug_shape_is_on_top_for_one_tick() {
    let screen = stage(|cx| {
        _ = cx.scene.spawn(Node::default().z(1e9), Rectangle::new(40.0, 40.0, Color::BLUE))
    });
    let mut game = game(16, 16).test(screen.updating(|cx| {
        if cx.time.tick == 1 {
            cx.debug_shape(Shape::circle(3.0), vec2(8.0, 8.0));
        }
    }));
    let seen = [(); 3].map(|()| game.step(1).picture().get(8, 8).unwrap());
    assert_eq!(seen, [Color::BLUE, Color::WHITE, Color::BLUE]);
}

fn sheet_of(color: Color) -> Stage {
    stage(move |cx| _ = cx.scene.spawn(Node::default(), Sprite::new(image(200, 200, |_, _| color))))
}

/// A red screen that gives way to a blue one over 20 ticks, from the first.
fn handing_over(start: fn(&mut footlight::Screens) -> &mut footlight::Screens) -> Stage {
    sheet_of(Color::RED).updating(move |cx| start(cx.screens).replace(sheet_of(Color::BLUE)))
}

#[test]
fn each_transition_goes_from_the_old_picture_to_the_new_while_the_game_goes_on() {
    const SECONDS: f32 = 0.2;
    let (red, blue, mixed) = (Color::RED, Color::BLUE, Color::rgb(127, 0, 128));
    for (screen, halfway) in [
        (
            handing_over(|screens| screens.transition(Fade::new(SECONDS).through(Color::WHITE))),
            [Color::WHITE; 2],
        ),
        (handing_over(|screens| screens.transition(CrossFade::new(SECONDS))), [mixed; 2]),
        (handing_over(|screens| screens.transition(Slide::left(SECONDS))), [red, blue]),
    ] {
        let mut game = game(20, 20).test(screen);
        let seen = [1, 10, 10, 5].map(|ticks| {
            let picture = game.step(ticks).picture();
            [9, 10].map(|x| picture.get(x, 5).unwrap())
        });
        assert_eq!((seen, game.screens().len()), ([[red; 2], halfway, [blue; 2], [blue; 2]], 1));
    }
}

fn shaded(files: &MemoryFiles, renderer: &str) -> footlight::testing::Harness {
    let screen =
        stage(|cx| {
            let material = Material::new(cx.assets.load("a.wgsl"))
                .color(1, Color::GREEN)
                .extra(image(1, 1, |_, _| Color::BLUE));
            for (x, fallback) in [(0.0, Fallback::Plain), (4.0, Fallback::Hidden)] {
                let parent =
                    cx.scene.spawn(Node::default().at(x, 0.0), material.clone().fallback(fallback));
                cx.scene.spawn(
                    Node::default().child_of(parent),
                    Rectangle::new(4.0, 4.0, Color::RED).anchor(0.0, 0.0),
                );
            }
        });
    game(8, 4).assets(files.clone()).hot_reload(true).args(["--renderer", renderer]).test(screen)
}

fn halves(game: &mut footlight::testing::Harness) -> [Color; 2] {
    let picture = game.step(1).picture();
    [1, 5].map(|x| picture.get(x, 1).unwrap())
}

fn returning(color: &str) -> String {
    format!("fn material(pixel: Pixel) -> vec4f {{ return {color}; }}")
}

#[test]
fn on_the_cpu_a_material_draws_its_fallback() {
    let files = MemoryFiles::default().with("a.wgsl", returning("inputs.values[1]"));
    assert_eq!(halves(&mut shaded(&files, "cpu")), [Color::RED, Color::BLACK]);
}

#[test]
#[ignore = "needs a GPU driver"]
fn an_edited_shader_takes_over_and_a_broken_one_leaves_the_last_good() {
    let files = MemoryFiles::default().with("a.wgsl", returning("oops"));
    let mut game = shaded(&files, "gpu");
    assert_eq!(halves(&mut game), [Color::RED, Color::BLACK]);
    for (color, expected) in [
        ("inputs.values[1]", Color::GREEN),
        ("oops", Color::GREEN),
        ("sample_extra(pixel.uv)", Color::BLUE),
    ] {
        files.set("a.wgsl", format!("\u{feff}{}\r\n", returning(color)));
        assert_eq!(halves(&mut game), [expected; 2]);
    }
}

//! Sprite sheets, animation and nine-slices.

use crate::stage::{Stage, game, image, ink, stage};
use footlight::formats::png;
use footlight::prelude::*;
use footlight::testing::Harness;
use footlight::{MemoryFiles, Pixels};
use std::cell::RefCell;
use std::rc::Rc;

const MAGENTA: Color = Color::hex(0xff00ff);

fn code(x: u32, y: u32) -> Color {
    Color::rgb(x as u8 * 16, y as u8 * 16, 255)
}

fn encoded(width: u32, height: u32, color: impl FnMut(u32, u32) -> Color) -> Vec<u8> {
    png::encode("", &Pixels::from_fn(width, height, color)).unwrap()
}

/// The part of a 9x7 frame that is kept: 5x3, at (1, 3). It is packed at (2, 2) among red, once as
/// it is and once turned.
fn packed() -> MemoryFiles {
    let page = encoded(16, 16, |x, y| match (x, y) {
        (2..=6, 2..=4) => code(x - 2, y - 2),
        (8..=10, 2..=6) => code(y - 2, 10 - x),
        _ => Color::RED,
    });
    let rest = r#""spriteSourceSize": {"x": 1, "y": 3}, "sourceSize": {"w": 9, "h": 7},
        "borders": {"left": 2, "top": 4, "right": 4, "bottom": 2}"#;
    let json = format!(
        r#"{{"frames": {{
        "flat": {{"frame": {{"x": 2, "y": 2, "w": 5, "h": 3}}, {rest}}},
        "turned": {{"frame": {{"x": 8, "y": 2, "w": 5, "h": 3}}, "rotated": true, {rest}}}}}}}"#
    );
    let whole = encoded(9, 7, |x, y| match (x, y) {
        (1..6, 3..6) => code(x - 1, y - 3),
        _ => Color::TRANSPARENT,
    });
    MemoryFiles::default().with("a.png", page).with("a.json", json).with("whole.png", whole)
}

fn show<B: footlight::Bundle>(
    files: MemoryFiles,
    node: Node,
    make: impl Fn(&mut Context) -> B + 'static,
) -> Pixels {
    let screen = stage(move |cx| {
        let bundle = make(cx);
        cx.scene.spawn(node.clone(), bundle);
    });
    game(64, 64).assets(files).test(screen).picture()
}

fn middle() -> Node {
    Node::default().at(32.0, 32.0)
}

#[test]
fn a_trimmed_or_turned_frame_looks_like_the_whole_picture_with_every_flip() {
    for flips in 0..4 {
        for node in [middle(), middle().scale(3.0, 2.0).rotation(std::f32::consts::FRAC_PI_2)] {
            let style = move |s: Sprite| s.flip(flips & 1 != 0, flips & 2 != 0).anchor(0.0, 1.0);
            let expected = show(packed(), node.clone(), move |cx| {
                style(Sprite::new(cx.assets.load("whole.png")))
            });
            assert!(!ink(&expected).is_empty());
            for (index, name) in [(0, "flat"), (1, "turned")] {
                let named =
                    move |cx: &mut Context| style(Sprite::named(cx.assets.load("a.json"), name));
                assert!(show(packed(), node.clone(), named) == expected, "{name} {flips}");
                let indexed = move |cx: &mut Context| {
                    style(Sprite::from_sheet(cx.assets.load("a.json"), index))
                };
                assert!(show(packed(), node.clone(), indexed) == expected, "{index} {flips}");
            }
        }
    }
}

#[test]
fn a_region_and_a_nine_slice_of_a_packed_frame_are_those_of_the_whole_picture() {
    let part = Region::new(2, 1, 3, 4);
    let region =
        show(packed(), middle(), move |cx| Sprite::new(cx.assets.load("whole.png")).region(part));
    let panel = show(packed(), middle(), |cx| {
        NineSlice::new(cx.assets.load("whole.png"), 20.0, 30.0).insets(2, 4, 4, 2).tiled()
    });
    assert_eq!((ink(&region).size(), ink(&panel).size()), (uvec2(3, 2), uvec2(16, 26)));
    for name in ["flat", "turned"] {
        let sprite =
            move |cx: &mut Context| Sprite::named(cx.assets.load("a.json"), name).region(part);
        assert!(show(packed(), middle(), sprite) == region, "{name}");
        let slice = move |cx: &mut Context| {
            NineSlice::named(cx.assets.load("a.json"), name, 20.0, 30.0).tiled()
        };
        assert!(show(packed(), middle(), slice) == panel, "{name}");
    }
}

#[test]
fn a_slice_is_held_by_its_pivot_flips_about_it_and_can_be_hidden() {
    let json = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 1}},
        {"frame": {"x": 0, "y": 0, "w": 8, "h": 1}}], "meta": {"slices": [{"name": "tip", "keys": [
        {"frame": 0, "bounds": {"x": 3, "y": 0, "w": 4, "h": 1}, "pivot": {"x": 1, "y": 1}},
        {"frame": 1, "bounds": {"x": 0, "y": 0, "w": 0, "h": 0}}]}]}}"#;
    let tip = |frame, flip| {
        show(strip().with("strip.json", json), middle(), move |cx| {
            let mut sprite = Sprite::named(cx.assets.load("strip.json"), "tip").flip(flip, false);
            sprite.frame = frame;
            sprite
        })
    };
    let (plain, flipped) = (tip(0, false), tip(0, true));
    assert_eq!([ink(&plain), ink(&flipped)], [31, 29].map(|x| Region::new(x, 31, 4, 1)));
    assert_eq!([plain.get(31, 31), flipped.get(32, 31)], [Some(code(3, 0)); 2]);
    assert!(ink(&tip(1, false)).is_empty());
}

#[test]
fn sprites_of_one_sheet_each_show_their_own_slice_and_frame_until_that_changes() {
    let key = |frame, x, w| {
        format!(r#"{{"frame": {frame}, "bounds": {{"x": {x}, "y": 0, "w": {w}, "h": {w}}}}}"#)
    };
    let frame = r#"{"frame": {"x": 0, "y": 0, "w": 8, "h": 1}}"#;
    let json = format!(
        r#"{{"frames": [{frame}, {frame}], "meta": {{"slices": [
        {{"name": "a", "keys": [{}, {}]}}, {{"name": "b", "keys": [{}, {}]}}]}}}}"#,
        key(0, 2, 1),
        key(1, 3, 1),
        key(0, 5, 1),
        key(1, 0, 0)
    );
    let screen = stage(|cx| {
        for (x, (name, frame)) in
            (0..32).zip([("a", 0), ("b", 0), ("a", 1), ("b", 1)].iter().cycle())
        {
            let mut sprite = Sprite::named(cx.assets.load("strip.json"), name).anchor(0.0, 0.0);
            sprite.frame = *frame;
            cx.scene.spawn(Node::default().at(x as f32, 0.0), sprite);
        }
    });
    let screen = screen.updating(|cx| {
        if cx.input.pressed(Key::Space) {
            cx.scene.query::<&mut Sprite>().for_each(|sprite| sprite.frame ^= 1);
        }
    });
    let mut game = game(32, 1).assets(strip().with("strip.json", json)).test(screen);
    let shown =
        |picture: Pixels| picture.rgba().iter().map(|pixel| pixel[0] / 16).collect::<Vec<_>>();
    // By the last of these frames they count as scenery, the hidden ones too.
    for _ in 0..20 {
        assert_eq!(shown(game.step(1).picture()), [2, 5, 3, 0].repeat(8));
    }
    assert_eq!(shown(game.press(Key::Space).step(1).picture()), [3, 0, 2, 5].repeat(8));
}

#[test]
fn neighbours_do_not_bleed_into_a_frame_at_any_zoom() {
    for (frame, filter) in
        [0, 1].into_iter().flat_map(|n| [(n, Filter::Nearest), (n, Filter::Linear)])
    {
        let node = Node::default().at(31.3, 30.6).scale(4.37, 5.21).rotation(0.4);
        let picture = show(packed(), node, move |cx| {
            Sprite::from_sheet(cx.assets.load("a.json"), frame).filter(filter)
        });
        assert!(!ink(&picture).is_empty());
        assert!(picture.rgba().iter().all(|&pixel| pixel[2] == 255 || pixel == [0, 0, 0, 255]));
    }
}

#[test]
fn a_grid_counts_its_cells_inside_the_margin_and_between_the_gaps() {
    let sheet = Sheet::grid(image(15, 12, code), 4, 3).margin(1).spacing(1);
    assert_eq!((sheet.frame_count(), sheet.frame(9)), (9, None));
    assert_eq!(sheet.frame(5).unwrap().region, Region::new(11, 5, 4, 3));
    for odd in [sheet.clone().margin(u32::MAX), Sheet::grid(image(4, 4, code), 0, 1)] {
        assert_eq!(odd.frame_count(), 0);
    }
    assert_eq!(sheet.spacing(u32::MAX).frame_count(), 1);
}

#[test]
fn what_is_missing_or_broken_is_drawn_as_the_placeholder() {
    type Make = fn(&mut Context) -> Sprite;
    let makers: [(Make, u32); 6] = [
        (|cx| Sprite::from_sheet(cx.assets.load("gone.json"), 0), 32),
        (|cx| Sprite::from_sheet(cx.assets.load("bad.json"), 0), 32),
        (|cx| Sprite::from_sheet(cx.assets.load("a.json"), 2), 32),
        (|cx| Sprite::named(cx.assets.load("a.json"), "flag"), 32),
        (|cx| Animation::new(cx.assets.load("gone.ase"), "walk").sprite, 32),
        (|cx| Sprite::from_sheet(Sheet::grid(cx.assets.load("gone.png"), 8, 8).into(), 3), 8),
    ];
    for (make, side) in makers {
        let picture = show(packed().with("bad.json", "{"), middle(), make);
        assert_eq!(picture.get(32, 32), Some(MAGENTA));
        assert_eq!(ink(&picture).size(), UVec2::splat(side));
    }
    let panel =
        show(packed(), middle(), |cx| NineSlice::named(cx.assets.load("gone"), "a", 40.0, 8.0));
    assert_eq!((panel.get(32, 32), ink(&panel).size()), (Some(MAGENTA), uvec2(40, 8)));
}

#[test]
fn a_sheet_that_does_not_fit_its_image_or_lacks_it_names_both() {
    let error = |files| Handle::<Sheet>::load_from(files, "a.json").unwrap_err().to_string();
    let small = error(packed().with("a.png", encoded(9, 9, code)));
    assert!(small.starts_with("a.json: frame `turned`") && small.contains("a.png"), "{small}");
    let files = packed();
    files.remove("a.png");
    assert!(error(files).starts_with("a.json: a.png: no such file"));
}

/// Eight frames of a pixel, each of which shows its number.
fn strip() -> MemoryFiles {
    MemoryFiles::default().with("strip.png", encoded(8, 1, code))
}

type Order = fn(&mut Animation);

/// An animation at the window's one pixel, whose events are written down.
struct Player {
    game: Harness,
    told: Rc<RefCell<Vec<String>>>,
    order: Rc<RefCell<Option<Order>>>,
}

impl Player {
    fn new(game: Game, make: impl Fn(&mut Context) -> Animation + 'static) -> Self {
        let (told, order) = (Rc::<RefCell<Vec<_>>>::default(), Rc::new(RefCell::new(None)));
        let (notes, orders) = (told.clone(), order.clone());
        let screen = stage(move |cx| {
            let animation = make(cx).anchor(0.0, 0.0);
            cx.scene.spawn(Node::new("a"), animation);
        });
        let game = game.test(screen.updating(move |cx| {
            let frames = cx.events.read::<FrameReached>();
            let frames =
                frames.map(|event| format!("{} {}:{}", event.clip(), event.index, event.frame));
            let ends =
                cx.events.read::<AnimationEnded>().map(|event| format!("{} end", event.clip()));
            notes.borrow_mut().extend(frames.chain(ends));
            let order: Option<Order> = orders.take();
            order.into_iter().for_each(|order| cx.scene.query::<&mut Animation>().for_each(order));
        }));
        Self { game, told, order }
    }

    /// Of the clip `a`, over frames 1 to 3 at a tick each, and of `b`, over 5 and 6 at two ticks.
    fn of(clip: fn(AnimationClip) -> AnimationClip, style: fn(Animation) -> Animation) -> Self {
        Self::new(game(1, 1).assets(strip()), move |cx| {
            let sheet = Sheet::grid(cx.assets.load("strip.png"), 1, 1).clip("b", [5, 6], 50.0);
            style(Animation::new(
                sheet.with_clip(clip(AnimationClip::new("a", 1..4, 100.0))).into(),
                "a",
            ))
        })
    }

    /// The frame that is drawn now, and after each of `ticks` ticks.
    fn watch(&mut self, ticks: u64) -> String {
        let steps = (0..=ticks).map(|tick| self.game.step(tick.min(1)).picture().rgba()[0][0] / 16);
        steps.map(|frame| frame.to_string()).collect()
    }

    /// Has `order` carried out on one tick.
    fn tell(&mut self, order: Order) -> &mut Self {
        self.order.replace(Some(order));
        self.game.step(1);
        self
    }

    fn animation(&self) -> &Animation {
        self.game.scene::<Stage>().read::<&Animation>().next().unwrap()
    }
}

#[test]
fn each_direction_and_count_plays_in_order_from_the_very_first_frame() {
    use PlayDirection::{PingPong, PingPongReverse, Reverse};
    let watch = |clip, style| Player::of(clip, style).watch(9);
    assert_eq!(watch(|c| c, |a| a), "1231231231");
    assert_eq!(watch(|c| c.direction(Reverse), |a| a), "3213213213");
    assert_eq!(watch(|c| c.direction(PingPong), |a| a), "1232123212");
    assert_eq!(watch(|c| c, |a| a.direction(PingPongReverse)), "3212321232");
    assert_eq!(watch(|c| c, |a| a.once()), "1233333333");
    assert_eq!(watch(|c| c.direction(PingPong), |a| a.once()), "1232111111");
    assert_eq!(watch(|c| c.repeat(2), |a| a), "1231233333");
    assert_eq!(watch(|c| c.direction(PingPong).repeat(1), |a| a), "1233333333");
    assert_eq!(watch(|c| c.direction(PingPong).repeat(3), |a| a), "1232123333");
    assert_eq!(
        watch(|_| AnimationClip::new("a", [4], 100.0).direction(PingPong), |a| a),
        "4".repeat(10)
    );
    assert_eq!(watch(|c| c, |a| a.speed(0.5)), "1122331122");
    assert_eq!(watch(|c| c, |a| a.speed(2.0)), "1321321321");
    assert_eq!(watch(|c| c, |a| a.speed(f32::NAN)), "1".repeat(10));
    assert_eq!(watch(|c| c, |a| a.speed(f32::INFINITY).once()), "1333333333");
}

#[test]
fn a_change_of_direction_goes_on_from_the_frame_that_shows_even_after_the_end() {
    let reverse: Order = |a| a.direction = Some(PlayDirection::Reverse);
    let mut door = Player::of(|c| c, |a| a.once());
    assert_eq!(door.watch(5), "123333");
    assert_eq!(door.tell(|a| a.direction = Some(PlayDirection::Forward)).watch(1), "33");
    assert!(door.animation().is_finished());
    assert_eq!(door.tell(reverse).watch(3), "2111");
    assert_eq!(door.tell(|a| a.direction = None).watch(3), "2333");
    assert_eq!(door.told.borrow().iter().filter(|line| *line == "a end").count(), 3);

    let mut wheel = Player::of(|c| c, |a| a);
    assert_eq!(wheel.watch(2), "123");
    assert_eq!(wheel.tell(reverse).watch(3), "2132");
    assert_eq!(wheel.tell(|a| a.direction = Some(PlayDirection::PingPong)).watch(3), "3212");
}

#[test]
fn playing_the_same_clip_goes_on_and_another_starts_with_its_full_first_frame() {
    let mut player = Player::of(|c| c, |a| a);
    assert_eq!(player.tell(|a| _ = a.play("a")).watch(2), "231");
    assert_eq!(player.tell(|a| _ = a.play("b")).watch(5), "556655");
    assert_eq!(player.tell(|a| _ = a.play_once("b")).watch(4), "66666");
    assert!(player.animation().is_finished());
    assert_eq!(player.tell(|a| _ = a.play_once("b")).watch(1), "66");
    assert_eq!(player.tell(|a| a.play_once("b").restart()).watch(4), "55666");
    assert_eq!(player.tell(|a| _ = a.play("")).watch(10), "00000000001");
}

#[test]
fn every_frame_is_told_once_even_if_it_is_skipped_and_then_the_end() {
    let mut player = Player::of(|c| c.direction(PlayDirection::PingPong), |a| a.once().speed(3.0));
    player.game.step(9);
    assert_eq!(*player.told.borrow(), ["a 0:1", "a 1:2", "a 2:3", "a 1:2", "a 0:1", "a end"]);
}

#[test]
fn time_does_not_drift_at_a_rate_that_ticks_do_not_divide() {
    for rate in [60, 100] {
        let mut player = Player::new(game(1, 1).setting("engine.tick_rate", rate), |_| {
            Animation::new(Sheet::grid(image(8, 1, code), 1, 1).clip("a", 0..7, 12.0).into(), "a")
        });
        player.game.step(rate * 60 - 1);
        assert_eq!(player.animation().frame(), 719 % 7);
        player.game.step(1);
        assert_eq!(player.animation().frame(), 720 % 7);
    }
}

#[test]
fn an_animation_freezes_with_its_screen() {
    let mut player = Player::of(|c| c, |a| a);
    player.game.step(1);
    player.game.engine_mut().services_mut().screens.push(stage(|_| {}).over(Backdrop::NONE));
    player.game.step(1);
    assert_eq!(player.watch(3), "2222");
}

#[test]
fn an_unknown_clip_holds_the_frame_and_ends_if_it_was_to_play_once() {
    let mut player = Player::of(|c| c, |a| a);
    player.game.step(1);
    assert_eq!(player.tell(|a| _ = a.play_once("c")).watch(2), "222");
    assert_eq!(player.told.borrow().last().unwrap(), "c end");
    assert_eq!(player.tell(|a| _ = a.play("a")).watch(2), "123");
}

#[test]
fn an_animation_follows_its_clip_through_a_reload_with_each_frames_own_duration() {
    let json = |from: u32, to: u32| {
        let frame = |x| {
            let milliseconds = if x == 2 { 20 } else { 10 };
            format!(
                r#"{{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}, "duration": {milliseconds}}}"#
            )
        };
        let frames = (0..=to).map(frame).collect::<Vec<_>>().join(",");
        let tag = format!(r#"{{"name": "a", "from": {from}, "to": {to}}}"#);
        format!(r#"{{"frames": [{frames}], "meta": {{"frameTags": [{tag}]}}}}"#)
    };
    let files = strip().with("strip.json", json(1, 7));
    let mut player = Player::new(game(1, 1).assets(files.clone()).hot_reload(true), |cx| {
        Animation::new(cx.assets.load("strip.json"), "a")
    });
    assert_eq!(player.watch(6), "1223456");
    files.set("strip.json", json(3, 4));
    player.game.step(1);
    assert_eq!(player.watch(3), "3434");
    files.set("strip.json", "{");
    player.game.step(1);
    assert_eq!(player.watch(3), "3434");
}

#[test]
fn a_grid_is_counted_when_its_image_arrives_and_again_when_it_is_reloaded() {
    let files = strip();
    let mut player = Player::new(game(1, 1).assets(files.clone()).hot_reload(true), |cx| {
        let sheet = Sheet::grid(cx.assets.load_in_background("strip.png"), 1, 1);
        assert_eq!(sheet.frame_count(), 0);
        Animation::new(sheet.into(), "").speed(10.0)
    });
    assert_eq!(player.watch(9), "0123456701");
    files.set("strip.png", encoded(3, 1, code));
    assert_eq!(player.watch(5), "120120");
}

#[test]
fn a_dump_shows_the_sheet_the_name_and_the_clip() {
    let sheet: Handle<Sheet> = Sheet::grid(image(1, 1, code), 1, 1).into();
    let (named, walk) =
        (Sprite::named(sheet.clone(), "key"), Animation::new(sheet, "walk").speed(2.0));
    assert_eq!(format!("{named:?}"), r#"Sprite("made", "key")"#);
    assert_eq!(
        format!("{walk:?}"),
        r#"Animation("walk", Sprite("made"), speed=2.0, phase=Starting)"#
    );
}

/// Which column of the picture each pixel of a panel's top row shows.
fn top_row(width: f32, style: fn(NineSlice) -> NineSlice) -> String {
    let picture = show(strip(), Node::default(), move |_| {
        style(NineSlice::new(image(6, 6, code), width, 9.0).insets(2, 1, 1, 1).anchor(0.0, 0.0))
    });
    let row = picture.rgba()[..64].iter().filter(|pixel| pixel[2] != 0);
    row.map(|pixel| (pixel[0] / 16).to_string()).collect()
}

#[test]
fn a_nine_slice_keeps_its_corners_and_stretches_or_repeats_between_them() {
    assert_eq!(top_row(9.0, |n| n), "012233445");
    assert_eq!(top_row(11.0, |n| n.tiled()), "01234234235");
    assert_eq!(top_row(11.0, |n| n.tiled().flip(true, false)), "53243243210");
    assert_eq!(top_row(3.0, |n| n.tiled()), "015");
    assert_eq!(top_row(2.0, |n| n), "05");
    assert_eq!(top_row(8.0, |n| n.insets(3, 3, 3, 3)), "01222345");
    assert_eq!(top_row(8.0, |n| n.insets(0, 0, 0, 0).tiled()), "01234501");
    assert_eq!(top_row(1e9, |n| n.tiled()), format!("01{}23", "234".repeat(20)));
    assert_eq!(top_row(-4.0, |n| n) + &top_row(f32::NAN, |n| n), "");
}

#[test]
fn a_nine_slice_has_no_seams_or_overlaps_however_it_is_placed() {
    let mut rng = fastrand::Rng::with_seed(5);
    for round in 0..40 {
        let node = Node::default()
            .at(30.0 + rng.f32(), 30.0 + rng.f32())
            .scale(0.8 + rng.f32(), 0.8 + rng.f32());
        let node = node.rotation(if round % 4 == 0 { 0.0 } else { rng.f32() * 6.0 });
        // It covers the window, with borders so wide that every join is in view.
        let size = 140.0 + rng.f32() * 9.0;
        let picture = show(strip(), node, move |_| {
            let veil = image(127, 127, |_, _| Color::WHITE.with_alpha(0.5));
            let mut panel = NineSlice::new(veil, size, size).insets(62, 62, 62, 62);
            (panel.tile_edges, panel.tile_middle) = (round % 2 == 0, round % 2 == 0);
            panel
        });
        let first = picture.rgba()[0];
        assert!(first[0] > 0 && picture.rgba().iter().all(|pixel| *pixel == first), "{round}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn each_corpus_sheet_loads_and_an_export_looks_like_its_source() {
    let default = || concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/corpus").to_owned();
    let root = std::env::var("FOOTLIGHT_CORPUS").unwrap_or_else(|_| default());
    let folder = move || footlight::platform::AssetFolder::new(format!("{root}/spritesheet"));
    for (path, frames, clips) in [
        ("excalibur/beetle.json", 3, 2),
        ("flame/chopper.json", 4, 0),
        ("ggez/boonga.json", 2, 0),
        ("pixijs/0123456789.json", 10, 0),
        ("pixijs/building1.json", 5, 1),
        ("pixijs/multi-pack-0.json", 5, 1),
        ("pixijs/multi-pack-1.json", 5, 1),
    ] {
        let sheet = Handle::<Sheet>::load_from(folder(), path).unwrap().get().unwrap();
        assert_eq!((sheet.frame_count(), sheet.clips().len()), (frames, clips), "{path}");
    }
    let draw = |path: &str, frame, scale| {
        let sprite = Sprite::from_sheet(Handle::load_from(folder(), path).unwrap(), frame);
        show(strip(), middle().scale(scale, scale), move |_| sprite.clone().filter(Filter::Linear))
    };
    for (json, source, frames) in [
        ("excalibur/beetle.json", "excalibur/beetle.aseprite", 3),
        ("ggez/boonga.json", "ggez/boonga.ase", 2),
    ] {
        (0..frames).for_each(|n| assert!(draw(json, n, 1.0) == draw(source, n, 1.0), "{json} {n}"));
    }
    // The same stars are packed whole at full size, and trimmed and turned at half.
    for star in 0..4 {
        let whole = draw("pixijs/multi-pack-0.json", star, 0.5);
        let packed = draw("pixijs/building1.json", star + 1, 1.0);
        let pairs = whole.rgba().as_flattened().iter().zip(packed.rgba().as_flattened());
        let worst = pairs.map(|(a, b)| a.abs_diff(*b)).max().unwrap();
        assert!(worst < 8, "star {star} is off by {worst}");
    }
}

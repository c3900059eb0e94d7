//! Tweens, timers, particles and rumble.

#[allow(dead_code, reason = "the tests of many crates share it")]
#[path = "../../../footlight/tests/footlight/stage.rs"]
mod stage;

use crate::stage::*;
use footlight::prelude::*;
use footlight::testing::Harness;

/// A game that ticks 60 times a second, which no `f32` holds exactly.
fn game(width: u32, height: u32) -> Game {
    crate::stage::game(width, height).setting("engine.tick_rate", 60)
}

fn tweening(tween: Tween) -> Harness {
    let screen = stage(move |cx| _ = cx.scene.spawn(Node::new("node"), tween.clone()));
    game(8, 8).test(screen.updating(|cx| {
        for ended in cx.events.read::<TweenEnded>() {
            cx.state.insert((ended.name, cx.time.tick));
        }
    }))
}

/// The node's x after each of `steps`.
fn xs<const N: usize>(game: &mut Harness, steps: [u64; N]) -> [f32; N] {
    steps.map(|ticks| {
        let scene = game.step(ticks).scene::<Stage>();
        (scene.world(scene.find("node").unwrap()).unwrap().position.x * 1000.0).round() / 1000.0
    })
}

#[test]
fn stages_follow_one_another_run_side_by_side_and_end_with_an_event() {
    let there = Tween::move_to(vec2(60.0, 0.0), 0.1);
    let back = Tween::move_to(vec2(30.0, 0.0), 0.1).ease(Ease::InQuad);
    let mut game = tweening(
        there
            .then(Tween::wait(0.1))
            .then(back)
            .with(Tween::fade_to(0.0, 0.2))
            .named("trip")
            .despawn(),
    );
    assert_eq!(xs(&mut game, [1, 5, 6, 3, 3]), [10.0, 60.0, 60.0, 52.5, 30.0]);
    assert!((game.scene::<Stage>().read::<&Opacity>().next().unwrap().0 - 0.5).abs() < 1e-4);
    assert_eq!([5, 1].map(|ticks| game.step(ticks).scene::<Stage>().len()), [1, 0]);
    assert_eq!(game.step(1).state::<Stage, (&str, u64)>(), Some(&("trip", 24)));
}

#[test]
fn a_repeat_starts_over_or_adds_up_and_a_yoyo_comes_back() {
    let (to, by) = (Tween::move_to(vec2(6.0, 0.0), 0.1), Tween::move_by(vec2(6.0, 0.0), 0.1));
    assert_eq!(xs(&mut tweening(to.clone().repeat(2)), [5, 2, 5, 9]), [5.0, 1.0, 6.0, 6.0]);
    assert_eq!(xs(&mut tweening(by.clone().repeat(3)), [5, 2, 99]), [5.0, 7.0, 18.0]);
    assert_eq!(
        xs(&mut tweening(to.then(by).yoyo().forever()), [12, 8, 4, 3]),
        [12.0, 4.0, 0.0, 3.0]
    );
    assert_eq!(xs(&mut tweening(Tween::move_by(Vec2::X, 0.0).forever()), [3]), [3.0]);
}

#[test]
fn timers_go_off_on_the_tick_that_was_meant_and_do_not_drift() {
    let screen = stage(|cx| {
        _ = cx.state.insert(
            [Timer::once(0.1), Timer::every(0.1), Timer::every(0.025)]
                .map(|timer| (timer, Vec::<u64>::new())),
        )
    });
    let mut game = game(8, 8).test(screen.updating(|cx| {
        for (timer, ticks) in cx.state.get_mut::<[(Timer, Vec<u64>); 3]>().unwrap() {
            ticks.extend(timer.tick(cx.time).then_some(cx.time.tick + 1));
        }
    }));
    let [once, tenth, quick] = game.step(600).state::<Stage, [(Timer, Vec<u64>); 3]>().unwrap();
    assert_eq!((&once.1, once.0.is_done(), quick.1.len()), (&vec![6], true, 400));
    assert_eq!(tenth.1, Vec::from_iter((6..=600).step_by(6)));
}

#[test]
fn a_burst_flies_as_thrown_and_takes_its_node_with_it() {
    let mut game = game(100, 100).test(stage(|cx| {
        let shot =
            Particles::burst(50).aim(0.0, 0.0).speed(60.0..60.0).gravity(0.0, 160.0).life(0.6..0.6);
        cx.scene.spawn(
            Node::new("shot").at(10.0, 10.0),
            shot.sizes([4.0]).colors([Color::RED, Color::BLUE]),
        );
    }));
    let picture = game.step(30).picture();
    let color = picture.get(40, 30).unwrap();
    assert!(ink(&picture) == Region::new(38, 28, 4, 4) && color.b > 200 && color.r > 30, "{color}");
    assert_eq!(game.step(10).scene::<Stage>().len(), 0);
}

#[test]
fn particles_and_tweens_are_the_same_on_every_run_and_freeze_with_their_screen() {
    let screen = stage(|cx| {
        let spray =
            Particles::stream(50_000.0).area(Area::Circle(9.0)).life(2.0..2.0).sizes([0.1]).warm();
        cx.scene.spawn(
            Node::new("spray").at(30.0, 30.0),
            (spray, Tween::move_by(Vec2::X, 0.1).forever()),
        );
    })
    .updating(|cx| {
        if cx.time.tick == 4 {
            cx.screens.push(stage(|_| {}).over(Backdrop::NONE));
        }
    });
    let [mut first, mut second] = [(); 2].map(|()| game(64, 64).test(screen.clone()));
    let early = first.step(1).picture();
    let count = first.scene::<Stage>().read::<&Particles>().next().unwrap().count();
    assert!((100_000..102_000).contains(&count), "{count}");
    let frozen = first.step(4).picture();
    assert!(frozen != early && frozen == second.step(30).picture());
}

#[test]
fn a_rumble_lasts_its_time_and_a_weaker_one_does_not_cut_it_short() {
    let mut game = game(8, 8).test(stage(|cx| {
        cx.rumble.play(1, 0.8, 0.5);
        cx.rumble.play(1, 0.2, 9.0);
    }));
    let strengths = [25, 10].map(|ticks| {
        [0, 1].map({
            let rumble = game.step(ticks).services().rumble.clone();
            move |player| rumble.strength(player)
        })
    });
    assert_eq!(strengths, [[0.0, 0.8], [0.0, 0.0]]);
}

#[test]
fn a_colour_gains_all_that_is_added_to_it_however_slowly() {
    let brighten =
        Tween::by(|square: &mut Rectangle| &mut square.color, Color::rgba(20, 40, 0, 0), 1.0);
    let screen = stage(move |cx| {
        _ = cx
            .scene
            .spawn(Node::default(), (Rectangle::new(9.0, 9.0, Color::BLACK), brighten.clone()))
    });
    assert_eq!(game(4, 4).test(screen).step(60).picture().get(0, 0), Some(Color::rgb(20, 40, 0)));
}

#[test]
fn a_warm_stream_is_in_the_first_frame_and_leaves_no_streak_when_it_is_teleported() {
    let screen = stage(|cx| {
        _ = cx.scene.spawn(
            Node::new("smoke").at(5.0, 5.0),
            Particles::stream(3000.0).speed(0.0..0.0).warm(),
        )
    });
    let mut game = game(60, 10).test(screen.updating(|cx| {
        if cx.time.tick == 2 {
            cx.scene.teleport(cx.scene.find("smoke").unwrap(), vec2(55.0, 5.0));
        }
    }));
    assert_eq!(ink(&game.picture()), Region::new(4, 4, 2, 2));
    let picture = game.step(3).picture();
    assert_eq!([30, 55].map(|x| picture.get(x, 5).unwrap()), [Color::BLACK, Color::WHITE]);
}

#[test]
fn named_tweens_stop_neither_each_other_nor_the_plain_one() {
    let mut game = tweening(Tween::wait(0.5).despawn());
    let mut change = |ticks, change: fn(&mut Scene, NodeId)| {
        game.in_screen(|_: &mut Stage, cx| change(cx.scene, cx.scene.find("node").unwrap()));
        (xs(&mut game, [ticks])[0], game.state::<Stage, (&str, u64)>().map(|ended| ended.0))
    };
    let knock = change(3, |scene, node| {
        scene.start_tween(node, "knock", Tween::move_by(Vec2::X * 12.0, 0.2))
    });
    assert_eq!(knock, (3.0, None));
    let flash = change(7, |scene, node| scene.start_tween(node, "flash", Tween::fade_to(0.0, 0.1)));
    assert_eq!(flash, (10.0, Some("flash")));
    let again = change(2, |scene, node| {
        assert!(scene.has_tween(node, "knock") && !scene.has_tween(node, "flash"));
        scene.start_tween(node, "knock", Tween::move_by(Vec2::X * -12.0, 0.2));
    });
    assert_eq!(again.0, 8.0);
    let stopped = change(5, |scene, node| {
        assert!(scene.stop_tween(node, "knock") && !scene.has::<Tweens>(node))
    });
    assert_eq!(stopped, (8.0, Some("flash")));
    assert_eq!([12, 1].map(|ticks| game.step(ticks).scene::<Stage>().len()), [1, 0]);
}

#[test]
fn a_plain_tween_replaces_only_the_plain_one_and_a_named_one_can_despawn() {
    let mut game = tweening(Tween::move_by(Vec2::X * 600.0, 1.0));
    game.in_screen(|_: &mut Stage, cx| {
        let node = cx.scene.find("node").unwrap();
        let drift = Tween::move_by(Vec2::X * 60.0, 1.0);
        cx.scene.insert(
            node,
            Tweens::new().with("die", Tween::wait(0.1).despawn()).with("drift", drift),
        );
        cx.scene.insert(node, Tween::wait(9.0).named("drift"));
    });
    assert_eq!(xs(&mut game, [5]), [5.0]);
    assert!(game.step(1).scene::<Stage>().is_empty());
}

#[test]
fn a_tween_mends_a_value_that_is_nan() {
    let mut game = tweening(Tween::move_to(vec2(6.0, 0.0), 0.1));
    game.in_screen(|_: &mut Stage, cx| move_by(cx, "node", Vec2::NAN));
    assert_eq!(xs(&mut game, [9]), [6.0]);
}

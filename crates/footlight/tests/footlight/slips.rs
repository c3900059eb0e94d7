//! Mistakes that a game can make, none of which goes by in silence.

use crate::data::child::{command, run};
use crate::stage::{Stage, game, stage};
use footlight::prelude::*;

#[derive(Clone, Debug)]
struct Enemy;

/// It runs as a program of its own, since the log is the whole process's.
pub fn screen() -> Stage {
    let screen = stage(|cx| {
        cx.scene.spawn(Node::new("hero"), (Enemy,));
        cx.scene.spawn(Node::new("robot"), Transform3::IDENTITY);
        cx.scene.spawn(Node::new("score"), Label::new("0"));
        cx.scene
            .spawn(Node::new("bare"), Tween::to(|it: &mut Sprite| &mut it.tint, Color::RED, 1.0));
        cx.scene.spawn(Node::new("crate"), (Transform3::IDENTITY, Tween::move_by(Vec2::X, 1.0)));
        cx.scene
            .spawn(Node::new("lost"), Tween::wait(0.0).then(Tween::turn_to(f32::NAN, 1.0).yoyo()));
        cx.scene.spawn(Node::new("arm"), (Animation3::new("wave"), Joint::fixed(None)));
    });
    screen.updating(|cx| {
        let [hero, robot] = ["hero", "robot"].map(|tag| cx.scene.find(tag).unwrap());
        cx.scene.get_mut::<Transform>(hero).unwrap().position += Vec2::ZERO.normalize();
        cx.scene.get_mut::<Transform3>(robot).unwrap().scale.y = f32::INFINITY;
        assert_eq!(cx.scene.read::<NodeId>().with::<&Enemy>().count(), 0);
        cx.ui().say("scroe", "1");
    })
}

#[test]
fn each_slip_is_named_once() {
    let (status, log) = run(&mut command("slips", None, &["--ticks", "20"]));
    let place = if cfg!(debug_assertions) { "screen Stage, in update" } else { "screen Stage" };
    let expected = [
        format!("{place}: the transform of node hero ("),
        format!("{place}: the transform of node robot ("),
        "Enemy`, which no node has: leave out the `&`".to_owned(),
        "no widget has the tag `scroe`; did you mean `score`?".to_owned(),
        "a tween of the node `bare` does nothing: the node has no `".to_owned(),
        "a tween of the node `crate` does nothing: it is for 2D".to_owned(),
        "a tween of the node `lost` does nothing: its target".to_owned(),
        "a part of a tween cannot repeat".to_owned(),
        "the `Animation3` of the node `arm` does nothing".to_owned(),
        "the joint of the node `arm` holds nothing".to_owned(),
    ];
    assert_eq!((status, log.lines().count()), (Some(0), expected.len()), "{log}");
    expected.iter().for_each(|words| assert!(log.contains(words), "{words} is not in {log}"));
}

#[test]
fn the_harness_plays_a_scripts_commands_before_their_ticks() {
    let screen = stage(|_| {}).updating(|cx| {
        let lives = cx.settings.get("game.lives", 0);
        cx.resources.get_or_default::<Vec<i32>>().push(lives);
    });
    let mut game = game(8, 8).test(screen);
    game.step(1).play("0 command set game.lives 1\n2 command set game.lives 2");
    assert_eq!(game.services().resources.get(), Some(&vec![0, 1, 1, 2]));
}

#[test]
#[should_panic(expected = "`0 seed 5` cannot be played in a game that has begun")]
fn the_harness_refuses_a_line_that_it_cannot_play() {
    game(8, 8).test(stage(|_| {})).play("0 seed 5");
}

#[test]
#[should_panic(expected = "--record is for `Game::run`, and not for a test")]
fn the_harness_refuses_a_flag_whose_file_it_would_not_write() {
    game(8, 8).args(["--record", "run.replay"]).test(stage(|_| {}));
}

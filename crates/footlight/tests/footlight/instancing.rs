//! Solids that are drawn in one batch look as they do apart.

use crate::stage::*;
use footlight::prelude::*;
use std::cell::Cell;
use std::rc::Rc;

/// The picture of robots at `places`, each in a pose of its own, and how many batches it took.
fn robots(renderer: &str, places: &'static [f32]) -> (footlight::Pixels, usize) {
    let batches = Rc::new(Cell::new(0));
    let counted = Rc::clone(&batches);
    let screen = stage(|cx| {
        let night = Environment::new().background(Color::BLACK);
        cx.scene.spawn(Node::default().at3(0.0, 1.0, 9.0), (Camera3::orthographic(4.0), night));
        cx.assets.load::<Model>("robot.glb");
    });
    let screen = screen.drawing(move |canvas| counted.set(canvas.list.passes3()[0].batches.len()));
    let files = MemoryFiles::default()
        .with("robot.glb", include_bytes!("../../../../games/marble/assets/robot.glb").to_vec());
    let mut game = game(240, 80).assets(files).args(["--renderer", renderer]).test(screen);
    game.step(1).in_screen(|_: &mut Stage, cx| {
        for &x in places {
            let mut dance = Animation3::new("dance");
            dance.seek(x / 10.0 + 0.5);
            ModelSpawner::new(cx.assets.load("robot.glb"))
                .spawn(cx, Node::default().at3(x, 0.0, 0.0), dance)
                .unwrap();
        }
    });
    (game.step(1).picture(), batches.get())
}

fn each_robot_keeps_its_own_pose(renderer: &str) {
    let (together, batches) = robots(renderer, &[-3.0, 0.0, 3.0]);
    for places in [&[-3.0], &[0.0], &[3.0]] {
        let (alone, own_batches) = robots(renderer, places);
        let Region { x, y, width, height } = ink(&alone);
        assert!(height > 10 && batches == own_batches);
        for (x, y) in
            (x..x + width).flat_map(|x| (y..y + height).map(move |y| (x.into(), y.into())))
        {
            assert_eq!(together.get(x, y), alone.get(x, y));
        }
    }
}

#[test]
fn skinned_copies_share_batches_on_the_cpu() {
    each_robot_keeps_its_own_pose("cpu");
}

#[test]
#[ignore = "needs a GPU driver"]
fn skinned_copies_share_batches_on_the_gpu() {
    each_robot_keeps_its_own_pose("gpu");
}

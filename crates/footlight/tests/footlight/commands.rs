//! What a system asks for from inside a query.

use crate::stage::{Stage, game, stage};
use footlight::prelude::*;

#[derive(Clone, Debug, PartialEq, Describe)]
struct Fuse(u32);

fn assets() -> MemoryFiles {
    let files = MemoryFiles::default().with("bang.wav", crate::stage::wav(&[900; 4800]));
    let files = files.with("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    files.with(
        "crater.prefab",
        "(tag: \"crater\", Transform3: (position: (9, 9, 9), scale: (2, 2, 2)))",
    )
}

#[test]
fn a_query_plays_sets_casts_and_spawns() {
    let screen = stage(|cx| {
        cx.assets.load::<Model>("a.obj");
        cx.scene.spawn(Node::new("news"), Label::new(""));
        cx.scene.spawn(Node::new("floor").at3(0.0, -1.0, 0.0), Collider3::cuboid(9.0, 2.0, 9.0));
        cx.scene.spawn(Node::new("bomb").at3(1.0, 4.0, 0.0), Fuse(2));
    });
    // The first has to wait for its prefab, and the second does not.
    let mut game = game(64, 64).assets(assets()).test(screen.updating(|cx| {
        let physics = Physics3::of(cx.state, cx.scene);
        for (fuse, at) in cx.scene.query::<(&mut Fuse, &Transform3)>().filter(|it| it.0.0 > 0) {
            fuse.0 -= 1;
            let ground = physics.cast_ray(at.position, at.position.with_y(-9.0), Targets::SOLIDS);
            let ground = Node::default().position3(ground.unwrap().point.round());
            cx.commands.spawn_prefab("crater.prefab", ground.clone());
            cx.commands.spawn_model(ModelSpawner::new(cx.assets.load("a.obj")), ground, ());
            cx.commands.play("bang.wav");
            cx.commands.say("news", format!("{} left", fuse.0));
        }
    }));
    assert_eq!((game.step(3).played().len(), game.shown()), (2, vec!["0 left".to_owned()]));
    let scene = game.scene::<Stage>();
    let craters = scene.find_all("crater").map(|node| scene.get::<Transform3>(node).copied());
    assert_eq!(
        Vec::from_iter(craters),
        [Some(Transform3::at(1.0, 0.0, 0.0).scale(2.0, 2.0, 2.0)); 2]
    );
    assert_eq!(scene.read::<&Solid>().count(), 2);
}

#[test]
fn commands_run_in_order_and_an_error_is_the_systems() {
    let mut game = game(64, 64).test(
        stage(|cx| {
            let node = cx.scene.spawn(Node::new("bomb"), ());
            cx.commands.insert(node, Fuse(1));
            cx.commands.remove::<Fuse>(node);
            cx.commands.later(move |cx| {
                cx.commands.run(move |scene| scene.need::<Fuse>(node).unwrap().0 += 1)
            });
            cx.commands.insert(node, Fuse(2));
            assert!(!cx.scene.has::<Fuse>(node));
        })
        .updating(|cx| cx.commands.later(|cx| cx.state.need::<Fuse>().map(drop))),
    );
    assert_eq!(game.scene::<Stage>().read::<&Fuse>().single(), Ok(&Fuse(3)));
    let error = game.try_step(1).unwrap_err().to_string();
    assert!(
        error.ends_with("screen Stage, in update: there is no `Fuse`: insert one first"),
        "{error}"
    );
}

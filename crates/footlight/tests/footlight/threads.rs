//! The number of threads changes no hash and no picture.

use crate::stage::*;
use footlight::Pixels;
use footlight::prelude::*;

#[derive(Clone, Debug, Describe)]
struct Hit(NodeId);

#[derive(Clone, Debug, Default, Describe)]
struct Victims(Vec<NodeId>);

/// The hash of each tick, and the last picture.
fn play(threads: usize, screen: fn() -> Stage) -> (Vec<u64>, Pixels) {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.install(|| {
        let mut game = game(320, 180).test(screen());
        (Vec::from_iter((0..4).map(|_| game.step(1).state_hash())), game.picture())
    })
}

fn assert_alike(screen: fn() -> Stage) {
    let (hashes, picture) = play(1, screen);
    assert!(hashes[0] != hashes[3] && ink(&picture).width > 100);
    for threads in [2, 8] {
        assert!(play(threads, screen) == (hashes.clone(), picture.clone()), "on {threads} threads");
    }
}

#[test]
fn a_crowd_with_commands_events_and_random_numbers_is_the_same_on_1_2_and_8_threads() {
    assert_alike(|| {
        let crowd = stage(|cx| {
            let art = image(16, 4, |x, y| Color::rgb(x as u8 * 16, y as u8 * 60, 200));
            let walk = Animation::new(
                Handle::new("walk", Sheet::grid(art, 4, 4).clip("walk", 0..4, 50.0)),
                "walk",
            );
            let crowd = cx.scene.spawn(Node::default(), YSort);
            for _ in 0..20_000 {
                let node = Node::default()
                    .child_of(crowd)
                    .at(cx.rng.range(-40.0..320.0), cx.rng.range(0.0..180.0));
                cx.scene.spawn(node, walk.clone().speed(cx.rng.range(0.2..2.0)));
            }
        });
        crowd.updating(|cx| {
            let victims = &mut cx.state.get_or_default::<Victims>().0;
            victims.extend(cx.events.read::<Hit>().map(|hit| hit.0));
            assert!(cx.time.tick < 2 || victims.len() > 100);
            let agents = cx.scene.query::<(NodeId, &mut Transform)>().with::<Animation>();
            agents.par_for_each_with(cx.commands, cx.rng, |(node, at), worker| {
                at.position.y += worker.rng.range(-2.0..2.0);
                if worker.rng.chance(0.01) {
                    worker.send(Hit(node));
                    worker.despawn(node);
                    worker.spawn(
                        Node::default().position(at.position),
                        Rectangle::new(2.0, 2.0, Color::RED),
                    );
                }
            });
        })
    });
}

#[cfg(feature = "3d")]
#[test]
fn a_field_of_solids_is_the_same_on_1_2_and_8_threads() {
    assert_alike(|| {
        let field =
            stage(|cx| {
                cx.scene.spawn(Node::default().at3(0.0, 0.0, 30.0), Camera3::new());
                let mut parent = NodeId::default();
                for index in 0..9000 {
                    let [x, y, z] = [(); 3].map(|()| cx.rng.range(-9.0..9.0));
                    let color = Color::hex(cx.rng.range(0..1 << 24))
                        .with_alpha(if index % 9 == 0 { 0.5 } else { 1.0 });
                    let (node, solid) =
                        (Node::default().at3(x, y, z), Solid::new(Mesh::quad(0.3, 0.3), color));
                    match index % 50 {
                        0 => parent = cx.scene.spawn(node, solid),
                        _ => _ = cx.scene.spawn(node.child_of(parent), solid),
                    }
                }
            });
        field.updating(|cx| {
            let solids = cx.scene.query::<&mut Transform3>().with::<Solid>();
            solids.par_for_each(|at| at.rotation *= Quat::from_rotation_z(0.1));
        })
    });
}

//! A snapshot that shares the still colliders comes back as the whole world was.

use super::*;
use footlight::BodyKind;

fn add(cx: &mut Context, space: Space, kind: Option<BodyKind>) {
    let (x, y) = (cx.rng.range(-200.0..200.0), cx.rng.range(-60.0..60.0));
    let node = cx.scene.spawn(Node::new("thing").at(x, y), ());
    let is_character = kind == Some(BodyKind::Kinematic);
    if space == Flat {
        cx.scene.insert(node, Collider::rect(12.0, 6.0));
        match kind {
            _ if is_character => cx.scene.insert(node, Character::new()),
            Some(BodyKind::Fixed) => cx.scene.insert(node, Body::fixed()),
            Some(_) => cx.scene.insert(node, Body::dynamic()),
            None => {}
        }
    } else {
        let at = Transform3::at(x / METRE, y / METRE, 0.0);
        cx.scene.insert_all(node, (at, Collider3::cuboid(0.4, 0.2, 0.4)));
        match kind {
            _ if is_character => cx.scene.insert(node, Character3::new()),
            Some(BodyKind::Fixed) => cx.scene.insert(node, Body3::fixed()),
            Some(_) => cx.scene.insert(node, Body3::dynamic()),
            None => {}
        }
    }
}

/// Many still colliders, among which things of each kind come, go and are moved.
fn busy(space: Space) -> Harness {
    let screen = stage(move |cx| (0..150).for_each(|_| add(cx, space, None))).updating(move |cx| {
        let nodes = Vec::from_iter(cx.scene.find_all("thing"));
        let any = nodes[cx.rng.range(0..nodes.len())];
        match cx.rng.range(0..12) {
            0 => add(cx, space, None),
            1 => add(cx, space, Some(BodyKind::Fixed)),
            2 => add(cx, space, Some(BodyKind::Kinematic)),
            3..6 => add(cx, space, Some(BodyKind::Dynamic)),
            6..9 => _ = cx.scene.despawn(any),
            9 if space == Flat => cx.scene.get_mut::<Transform>(any).unwrap().position.x += 3.0,
            9 => cx.scene.get_mut::<Transform3>(any).unwrap().position.x += 0.1,
            _ => {}
        }
    });
    game(64, 64).test(screen)
}

#[test]
fn going_back_to_any_snapshot_gives_the_ticks_of_a_run_that_took_none() {
    for space in [Flat, Deep] {
        let mut plain = busy(space);
        let hashes = Vec::from_iter((0..260).map(|_| plain.step(1).state_hash()));
        let (mut game, mut rng, mut kept) = (busy(space), fastrand::Rng::with_seed(1), Vec::new());
        for hash in &hashes[..240] {
            kept.push(game.snapshot());
            assert_eq!(game.step(1).state_hash(), *hash);
        }
        for _ in 0..25 {
            let tick = rng.usize(..kept.len());
            game.restore(&kept[tick]);
            for hash in &hashes[tick..tick + 20] {
                assert_eq!(game.step(1).state_hash(), *hash, "{space:?}, from {tick}");
            }
        }
    }
}

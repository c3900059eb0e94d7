//! Edits to a prefab that has been spawned.

use super::*;

const SLIME: &str = r##"(
    tag: "slime", position: (1, 1), z: 1, Opacity: 0.5,
    Health: (left: 3, most: 3),
    Sprite: (image: "a.png", tint: "#00ff00"),
    children: [(tag: "eye"), (tag: "tail"), (prefab: "hat.prefab")],
)"##;

fn start() -> (MemoryFiles, Harness, [NodeId; 2]) {
    let assets = art().with("slime.prefab", SLIME).with("hat.prefab", "(tag: \"hat\", z: 1)");
    let mut game = game(&assets).hot_reload(true).test(Level);
    let slimes = [(); 2].map(|()| spawn(&mut game, "slime.prefab", Node::default()).unwrap());
    (assets, game, slimes)
}

fn children(game: &Harness, node: NodeId) -> Vec<&str> {
    let scene = game.scene::<Level>();
    scene.children(node).map(|child| scene.tag(child).unwrap()).collect()
}

#[test]
fn an_edit_reaches_every_value_but_those_that_the_game_has_changed() {
    let (assets, mut game, [fresh, worn]) = start();
    let play = |cx: &mut Context| {
        cx.scene.teleport(worn, vec2(50.0, 50.0));
        cx.scene.get_mut::<Health>(worn).unwrap().left = 1;
        cx.scene.get_mut::<Sprite>(worn).unwrap().flip_x = true;
        cx.scene.despawn(cx.scene.find_child(worn, "eye").unwrap());
        Ok(cx.scene.spawn(Node::new("arrow").child_of(worn), ()))
    };
    with(&mut game, play).unwrap();
    let edited = r#"(
        tag: "slime", position: (2, 2), Layers: 4,
        Health: (left: 9, most: 9),
        Sprite: (image: "b.png"),
        children: [(tag: "horn"), (tag: "eye", z: 3), (prefab: "hat.prefab")],
    )"#;
    assets.set("slime.prefab", edited);
    assets.set("hat.prefab", "(tag: \"hat\", z: 7)");
    let scene = game.step(2).scene::<Level>();
    for (slime, position, left, flipped) in [(fresh, 2.0, 9, false), (worn, 50.0, 1, true)] {
        assert_eq!(scene.get(slime), Some(&Transform::new(Vec2::splat(position))));
        assert_eq!(scene.get(slime), Some(&Health { left, most: 9 }));
        let sprite = scene.get::<Sprite>(slime).unwrap();
        assert_eq!(
            (sprite.image.path(), sprite.tint, sprite.flip_x),
            ("b.png", Color::WHITE, flipped)
        );
        assert!(
            sprite.image.get().is_ok()
                && scene.has::<Layers>(slime)
                && !scene.has::<Opacity>(slime)
        );
        assert_eq!(scene.world(scene.find_child(slime, "hat").unwrap()).unwrap().z, 7.0);
    }
    assert_eq!(children(&game, fresh), ["horn", "eye", "hat"]);
    assert_eq!(children(&game, worn), ["arrow", "horn", "hat"]);
}

#[test]
fn a_slip_changes_nothing_and_ends_nothing_until_it_is_mended() {
    let (assets, mut game, [slime, _]) = start();
    let before = game.tree();
    for slip in [SLIME.replace("z: 1,", "z: 2"), SLIME.replace("z: 1, Opacity", "z: 2, Opacty")] {
        assets.set("slime.prefab", slip);
        assert_eq!(game.step(2).tree(), before);
    }
    let late = spawn(&mut game, "slime.prefab", Node::default()).unwrap();
    assets.set("slime.prefab", SLIME.replace("z: 1", "z: 2"));
    let scene = game.step(2).scene::<Level>();
    assert_eq!([slime, late].map(|node| scene.world(node).unwrap().z), [2.0, 2.0]);
}

#[test]
fn hot_reload_being_on_does_not_show_in_the_state() {
    let [on, off] = [true, false].map(|hot_reload| {
        let assets = art().with("hat.prefab", "(tag: \"hat\", z: 1)");
        let mut game = game(&assets).hot_reload(hot_reload).test(Level);
        spawn(&mut game, "hat.prefab", Node::default()).unwrap();
        game.step(2).state_hash()
    });
    assert_eq!(on, off);
}

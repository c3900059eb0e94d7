use super::*;

fn tags(game: &Harness) -> Vec<&str> {
    let scene = game.scene::<Stage>();
    scene.nodes().filter_map(|node| scene.tag(node)).collect()
}

#[test]
fn an_edited_map_is_refreshed_in_place_and_the_games_own_nodes_and_changes_stay() {
    let (ground, roof) = (r#"id="1" name="ground""#, layer(r#"id="2" name="roof""#, "0,0,3"));
    let things = r#"<objectgroup id="3" name="things"><object id="1" type="coin"/></objectgroup>"#;
    let files = files(&tmx(
        "",
        &(layer(ground, "1") + &roof + things + &layer(r#"id="4" name="old""#, "0,1")),
    ));
    let mut game = start(&files, |cx| {
        let spawner = spawner(cx).on("coin", |cx, coin| Ok(_ = cx.scene.despawn(coin.node)));
        let map = spawner.spawn(cx, Node::new("map")).unwrap();
        cx.scene.spawn(Node::new("hero").child_of(map), ());
        let ground = cx.scene.find("ground").unwrap();
        cx.scene.spawn(Node::new("pet").child_of(ground), ());
        cx.scene.get_mut::<Transform>(ground).unwrap().z = 5.0;
        tile_map(cx.scene, "roof").tiles.set(ivec2(3, 0), Tile::new(4));
    });
    let node = game.scene::<Stage>().find("ground").unwrap();

    let sky = r#"<imagelayer id="5" name="sky" offsety="8"><image source="../art/tiles.png"/></imagelayer>"#;
    let moved = layer(r#"id="1" name="floor" offsety="2""#, "2");
    files.set("maps/a", tmx("", &(sky.to_owned() + &roof + &moved + things)));
    game.step(1);
    assert_eq!(tags(&game), ["map", "sky", "roof", "floor", "pet", "things", "hero"]);
    assert_eq!(
        game.scene::<Stage>().get::<Transform>(node).map(|it| (it.position.y, it.z)),
        Some((2.0, 5.0))
    );
    let found = [(0, 0), (2, 0), (0, 2), (6, 0), (1, 8)].map(|(x, y)| pixel(&mut game, x, y));
    assert_eq!(found, [Color::BLACK, Color::BLACK, code(2, 0), code(6, 0), code(1, 0)]);

    let before = game.picture();
    files.set("maps/a", "<map");
    assert!(game.step(2).picture() == before);
}

#[test]
fn an_edited_tileset_or_image_shows_in_layers_and_tile_objects() {
    let object = r#"<objectgroup><object id="1" gid="1" x="4" y="2"/></objectgroup>"#;
    let files = files(&tmx("", &(layer("name=\"ground\"", "1") + object)));
    let mut game = show(&files);
    let mut after = |path, bytes: Vec<u8>| {
        files.set(path, bytes);
        let scene = game.step(1).scene::<Stage>();
        let fingerprint = scene.read::<&TileMap>().next().unwrap().fingerprint();
        ([pixel(&mut game, 0, 0), pixel(&mut game, 4, 0)], fingerprint)
    };
    let (colors, plain) = after("art/sets/a.tsx", tileset("margin=\"1\"", "").into());
    assert_eq!(colors, [code(1, 1); 2]);
    let red = png::encode("", &Pixels::new(4, 4, Color::RED)).unwrap();
    assert_eq!(after("art/tiles.png", red), ([Color::RED; 2], plain));

    let solid =
        r#"<tile id="0"><objectgroup><object id="1" width="2" height="1"/></objectgroup></tile>"#;
    let keyed = tileset("", solid).replace("<image", "<image trans=\"ff0000\"");
    let (colors, shaped) = after("art/sets/a.tsx", keyed.into());
    assert!(colors == [Color::BLACK; 2] && shaped != plain);
    let image = png::encode("", &Pixels::new(2, 2, Color::GREEN)).unwrap();
    assert_eq!(after("art/tiles.png", image).0, [Color::GREEN; 2]);
}

#[test]
fn a_map_that_is_saved_beside_a_world_joins_it_if_it_matches_a_pattern() {
    let world =
        r#"{"patterns": [{"regexp": "(\\d)-(\\d)\\.tmx", "multiplierX": 4, "multiplierY": 4}]}"#;
    let files = files(world).with("maps/0-0.tmx", tmx("", &layer("", "1")));
    let mut game = show(&files);
    files.set("maps/1-2.tmx", tmx("", &layer("", "2")));
    assert_eq!(pixel(game.step(1), 4, 8), code(2, 0));
}

#[test]
fn objects_with_no_ids_keep_their_own_pictures() {
    let objects = r#"<objectgroup><object gid="1" y="2"/><object gid="2" x="4" y="2"/><object y="3"/></objectgroup>"#;
    let files = files(&tmx("", objects));
    let mut game = show(&files);
    files.set("art/sets/a.tsx", tileset("margin=\"1\"", ""));
    game.step(1);
    assert_eq!([pixel(&mut game, 0, 0), pixel(&mut game, 4, 0)], [code(1, 1), code(3, 1)]);
}

/// Layers of any kind, whose ids are drawn from few so that they clash and change their kind.
fn random_layers(rng: &mut fastrand::Rng, depth: u32) -> String {
    let one = |_| {
        let id =
            format!(r#"id="{}" offsetx="{}" offsety="{}""#, rng.u8(1..6), rng.u8(..9), rng.u8(..9));
        match rng.u32(..4 - depth / 3) {
            0 => layer(&id, &format!("{},1", rng.u8(..12))),
            1 => format!(r#"<imagelayer {id}><image source="../art/tiles.png"/></imagelayer>"#),
            2 => format!(r#"<objectgroup {id}><object id="1" y="2"/></objectgroup>"#),
            _ => format!("<group {id}>{}</group>", random_layers(rng, depth + 1)),
        }
    };
    (0..3).map(one).collect()
}

#[test]
fn after_any_edits_a_map_looks_as_if_it_were_spawned_anew() {
    let mut rng = fastrand::Rng::with_seed(1);
    let live = files(&tmx("", ""));
    let mut game = show(&live);
    for _ in 0..60 {
        let map = tmx("", &random_layers(&mut rng, 0));
        live.set("maps/a", &*map);
        assert!(game.step(1).picture() == show(&files(&map)).picture(), "{map}");
    }
}

#[test]
fn edits_reach_a_map_whatever_the_game_has_done_to_its_nodes() {
    let mut rng = fastrand::Rng::with_seed(2);
    for seed in 0..40 {
        let files = files(&tmx("", &random_layers(&mut rng, 0)));
        let mut game = start(&files, move |cx| {
            let root = spawner(cx).spawn(cx, Node::new("map")).unwrap();
            let mut rng = fastrand::Rng::with_seed(seed);
            let nodes = Vec::from_iter(cx.scene.nodes().filter(|&node| node != root));
            let [gone, moved, home] = [(); 3].map(|()| nodes[rng.usize(..nodes.len())]);
            cx.scene.despawn(gone);
            _ = cx.scene.reparent(moved, Some(home), Keep::Local);
        });
        for _ in 0..3 {
            files.set("maps/a", tmx("", &random_layers(&mut rng, 0)));
            game.step(1).picture();
        }
        files.set("maps/a", tmx("", &layer(r#"id="9" name="last""#, "1")));
        assert!(tags(game.step(1)).contains(&"last"));
    }
}

#[test]
fn an_editors_objects_are_moved_added_changed_and_removed_with_the_games_own_spawning_code() {
    #[derive(Clone, Debug, PartialEq)]
    struct Worth(i32, Option<NodeId>);
    #[derive(Clone, Debug, Default)]
    struct Count(u32);

    let coin = |id: u32, x: u32, worth: &str| {
        let properties = format!(r#"<property name="worth" type="int" value="{worth}"/>"#);
        let properties = if worth.is_empty() { "" } else { &properties };
        format!(
            r#"<object id="{id}" name="c{id}" type="coin" x="{x}"><properties>{properties}</properties></object>"#
        )
    };
    let map = |coins: &[String]| tmx("", &format!("<objectgroup>{}</objectgroup>", coins.concat()));
    let files = files(&map(&[coin(1, 1, "1"), coin(2, 2, "2"), coin(3, 3, "3"), coin(4, 4, "4")]));
    let mut game = start(&files, |cx| {
        let first = footlight::maps::ObjectId("1".into());
        let spawner =
            spawner(cx).with("coin", |it| Ok(Worth(it.get("worth")?, it.node_of(&first))));
        let spawner = spawner.on("coin", |cx, coin| {
            cx.state.get_or_default::<Count>().0 += 1;
            Ok(_ = cx.scene.spawn(Node::new("glint").child_of(coin.node), ()))
        });
        spawner.spawn(cx, Node::new("map")).unwrap();
        cx.scene.teleport(cx.scene.find("c1").unwrap(), vec2(9.0, 9.0));
        cx.scene.despawn(cx.scene.find("c4").unwrap());
    });
    let first = game.scene::<Stage>().find("c1");

    // The last lacks its property, as when it has only just been placed.
    let mut edited =
        [coin(1, 1, "7"), coin(2, 6, "2"), coin(4, 5, "4"), coin(5, 8, "5"), coin(6, 0, "")];
    files.set("maps/a", map(&edited));
    game.step(2);
    assert_eq!(tags(&game), ["map", "", "c1", "glint", "c2", "glint", "c5", "glint", "c6"]);
    let scene = game.scene::<Stage>();
    let found = ["c1", "c2", "c5"].map(|tag| scene.find(tag).unwrap());
    assert_eq!(found.map(|it| scene.get::<Transform>(it).unwrap().position.x), [9.0, 6.0, 8.0]);
    assert_eq!(
        found.map(|it| scene.get::<Worth>(it).cloned()),
        [7, 2, 5].map(|it| Some(Worth(it, first)))
    );
    assert_eq!(game.services().screens.state::<Stage>().unwrap().get::<Count>().unwrap().0, 5);

    edited[4] = coin(6, 0, "6");
    files.set("maps/a", map(&edited));
    assert!(tags(game.step(2)).ends_with(&["c5", "glint", "c6", "glint"]));
}

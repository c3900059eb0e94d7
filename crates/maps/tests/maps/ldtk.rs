use super::*;

/// Two worlds. The first has a level with stacked tiles, and one with only an IntGrid.
fn project(fill: &str) -> MemoryFiles {
    let layer = |name: &str, kind: &str, uid: u32, rest: &str| {
        format!(
            r#"{{"__identifier": "{name}", "__type": "{kind}", "layerDefUid": {uid}, "__cWid": 3, "__cHei": 1, "__gridSize": 2, {rest}}}"#
        )
    };
    let level = |name: &str, x: i32, layers: &[String]| {
        format!(
            r#"{{"identifier": "{name}", "worldX": {x}, "worldY": 0, "pxWid": 6, "pxHei": 2, "layerInstances": [{}]}}"#,
            layers.join(",")
        )
    };
    let door = |id: &str, to: &str, rest: &str| {
        let entity = format!(
            r#""entityInstances": [{{"__identifier": "Door", "iid": "{id}", "defUid": 8, "px": [0, 4], "width": 8, "height": 6, {rest}
            "fieldInstances": [{{"__identifier": "to", "__type": "Array<EntityRef>", "__value": [{{"entityIid": "{to}"}}]}}]}}]"#
        );
        layer("Things", "Entities", 3, &entity)
    };
    let walls = r#""__tilesetDefUid": 9, "intGridCsv": [5, 0, 0], "autoLayerTiles": [{"px": [0, 0], "src": [0, 0]},
        {"px": [0, 0], "src": [2, 0], "f": 1}, {"px": [3, 0], "src": [4, 2]}, {"px": [4, 0], "src": [6, 0]}]"#;
    let tile = r#""__tile": {"tilesetUid": 9, "x": 0, "y": 0, "w": 4, "h": 4},"#;
    let cave = level("Cave", 0, &[door("d-1", "d-2", tile), layer("Walls", "IntGrid", 1, walls)]);
    let hall = level(
        "Hall",
        10,
        &[door("d-2", "d-1", ""), layer("Plain", "IntGrid", 2, r#""intGridCsv": [0, 5, 0]"#)],
    );
    let values = r##""intGridValues": [{"value": 5, "identifier": "rock", "color": "#00FF00"}]"##;
    files(&format!(
        r#"{{"defs": {{"layers": [{{"uid": 1, {values}}}, {{"uid": 2, {values}}}],
         "entities": [{{"uid": 8, "tileRenderMode": "{fill}", "nineSliceBorders": [1, 1, 1, 1]}}],
         "tilesets": [{{"uid": 9, "relPath": "../art/tiles.png", "pxWid": 8, "pxHei": 4, "tileGridSize": 2}}]}},
         "worlds": [{{"identifier": "Over", "levels": [{cave}, {hall}]}}, {{"identifier": "Under", "levels": [{}]}}]}}"#,
        level("Pit", -50, &[])
    ))
}

#[test]
fn stacked_and_shifted_tiles_are_drawn_in_order_until_their_cell_is_changed() {
    let row = |game: &mut Harness| [0, 2, 3, 4, 12].map(|x| pixel(game, x, 0));
    let mut game = show(&project("Stretch"));
    assert_eq!(row(&mut game), [code(3, 0), Color::BLACK, code(4, 2), code(6, 0), Color::GREEN]);
    let mut game = start(&project("Stretch"), |cx| {
        spawner(cx).spawn(cx, Node::default()).unwrap();
        let values = tile_map(cx.scene, "Walls");
        let rock = values.tile_at(Vec2::ONE);
        assert_eq!((rock.id(), &*values.info(rock).unwrap().class), (5, "rock"));
        tile_map(cx.scene, "tiles")
            .tiles
            .set_row(IVec2::ZERO, &[Tile::EMPTY, Tile::EMPTY, Tile::new(2)]);
    });
    assert_eq!(
        row(&mut game),
        [Color::BLACK, Color::BLACK, Color::BLACK, code(2, 0), Color::GREEN]
    );
}

#[test]
fn levels_are_spawned_by_name_index_or_world_at_their_places() {
    start(&project("Stretch"), |cx| {
        let mut levels = |choose: fn(MapSpawner) -> MapSpawner| {
            let root =
                choose(spawner(cx)).spawn(cx, Node::default()).map_err(|it| it.to_string())?;
            let place = |node| {
                format!(
                    "{} {}",
                    cx.scene.tag(node).unwrap(),
                    cx.scene.world(node).unwrap().position.x
                )
            };
            Ok::<_, String>(Vec::from_iter(cx.scene.children(root).map(place)).join(", "))
        };
        assert_eq!(levels(|all| all).unwrap(), "Cave 0, Hall 10");
        assert_eq!(levels(|it| it.level("Hall").level(2)).unwrap(), "Hall 10, Pit -50");
        assert_eq!(levels(|it| it.world("Under")).unwrap(), "Pit -50");
        assert_eq!(
            levels(|it| it.level("Hal")).unwrap_err(),
            "maps/a: there is no level `Hal`; did you mean `Hall`?"
        );
        assert_eq!(
            levels(|it| it.level(3)).unwrap_err(),
            "maps/a: there is no level 3; it has 3, from 0"
        );
        assert_eq!(levels(|it| it.world("Sky")).unwrap_err(), "maps/a: there is no world `Sky`");
    });
}

#[test]
fn a_reference_reaches_another_level_if_that_is_spawned_and_the_map_says_where_it_is() {
    start(&project("Stretch"), |cx| {
        spawner(cx).spawn(cx, Node::default()).unwrap();
        let doors = Vec::from_iter(cx.scene.read::<&MapObject>().cloned());
        assert_eq!(doors[0].links("to").unwrap(), [doors[1].node]);
        let alone =
            spawner(cx).level("Cave").with("Door", |it| it.links("to")).spawn(cx, Node::default());
        assert!(
            alone
                .unwrap_err()
                .to_string()
                .contains("`to` of the Door with id d-1 in `Cave` refers to")
        );
        let map = cx.assets.load::<Map>("maps/a").get().unwrap();
        assert_eq!(map.object(&doors[0].get::<Vec<_>>("to").unwrap()[0]).unwrap().0.name, "Hall");
    });
}

#[test]
fn an_entitys_tile_fills_its_box_as_its_definition_says() {
    // The box is 8 by 6 from (0, 4), and the tile is 4 by 4.
    for (fill, (x, y), texel) in [
        ("Stretch", (7, 9), (3, 3)),
        ("FitInside", (5, 9), (3, 3)),
        ("Cover", (7, 9), (3, 2)),
        ("Repeat", (7, 9), (3, 1)),
        ("FullSizeCropped", (3, 7), (3, 3)),
        ("NineSlice", (7, 9), (3, 3)),
    ] {
        let mut game = show(&project(fill));
        let found = [(x, y), (x + 1, y), (x, y + 1)].map(|(x, y)| pixel(&mut game, x, y));
        assert_eq!(found, [code(texel.0, texel.1), Color::BLACK, Color::BLACK], "{fill}");
    }
    assert_eq!(pixel(&mut show(&project("NineSlice")), 3, 8), code(1, 2));
}

/// A level of 6 by 4 pixels with one layer of 2-pixel cells, and tiles of `side` pixels.
fn level(side: u32, layer: &str) -> MemoryFiles {
    files(&format!(
        r#"{{"defs": {{"entities": [{{"uid": 8, "tileRenderMode": "FullSizeCropped"}}],
         "tilesets": [{{"uid": 9, "relPath": "../art/tiles.png", "pxWid": 8, "pxHei": 4, "tileGridSize": {side}}}]}},
         "levels": [{{"identifier": "A", "worldX": 2, "worldY": 2, "pxWid": 6, "pxHei": 4, "layerInstances": [
            {{"__identifier": "Art", "__cWid": 3, "__cHei": 2, "__gridSize": 2, "__tilesetDefUid": 9, {layer}}}]}}]}}"#
    ))
}

#[test]
fn a_cropped_tile_keeps_the_part_at_its_pivot() {
    let entity = r#""__type": "Entities", "entityInstances": [{"defUid": 8, "px": [2, 2], "__pivot": [1, 1],
        "width": 2, "height": 1, "__tile": {"tilesetUid": 9, "x": 0, "y": 0, "w": 4, "h": 4}}]"#;
    let mut game = show(&level(4, entity));
    assert_eq!(
        [(2, 3), (3, 3), (3, 2)].map(|(x, y)| pixel(&mut game, x, y)),
        [code(2, 3), code(3, 3), Color::BLACK]
    );
}

#[test]
fn a_large_tile_is_mirrored_about_its_cell_and_cut_at_its_levels_edges() {
    for (cell, flips) in (0..6).flat_map(|cell| (0..4).map(move |flips| (cell, flips))) {
        let (left, top) = (cell % 3 * 2, cell / 3 * 2);
        let tile = format!(
            r#""__type": "Tiles", "gridTiles": [{{"px": [{left}, {top}], "src": [4, 0], "f": {flips}}}]"#
        );
        let expected = Pixels::from_fn(16, 16, |x, y| {
            let (x, y) = (x as i32 - 2, y as i32 - 2);
            let u = if flips & 1 == 0 { x - left } else { left + 1 - x };
            let v = if flips & 2 == 0 { y - top } else { top + 1 - y };
            let shows = (0..6).contains(&x) && [y, u, v].iter().all(|it| (0..4).contains(it));
            if shows { code(4 + u as u32, v as u32) } else { Color::BLACK }
        });
        assert_eq!(show(&level(4, &tile)).picture(), expected, "{tile}");
    }
}

#[test]
fn what_rules_paint_past_a_level_is_cut_off_but_not_what_a_game_sets_there() {
    let tiles = r#""__type": "AutoLayer", "autoLayerTiles": [{"px": [6, 0], "src": [0, 0]}, {"px": [-1, 2], "src": [2, 0]}]"#;
    let mut game = start(&level(2, tiles), |cx| {
        spawner(cx).spawn(cx, Node::default()).unwrap();
        let art = tile_map(cx.scene, "Art");
        assert!(art.tile_at(vec2(5.0, 1.0)).is_empty());
        art.tiles.set(IVec2::new(4, 0), Tile::new(1));
    });
    let found = [(8, 2), (1, 4), (2, 4), (10, 2)].map(|(x, y)| pixel(&mut game, x, y));
    assert_eq!(found, [Color::BLACK, Color::BLACK, code(3, 0), code(0, 0)]);
}

use super::*;
use footlight::glam::uvec2;
use footlight::maps::Shape as ObjectShape;

#[test]
fn all_eight_flips_are_right_and_an_external_tilesets_image_is_relative_to_it() {
    let cells = Vec::from_iter((0..8_u32).map(|flips| (1 | flips << 29).to_string())).join(",");
    let object =
        |flips: u32| format!(r#"<object gid="{}" x="{}" y="4"/>"#, 1 | flips << 29, flips * 2);
    let objects = format!("<objectgroup>{}</objectgroup>", String::from_iter((0..8).map(object)));
    let picture = show(&files(&tmx("", &(layer("", &cells) + &objects)))).picture();
    for (flips, x, y) in (0..8).flat_map(|flips| [0, 1, 2, 3].map(|at| (flips, at % 2, at / 2))) {
        // The diagonal flip comes first, so it is undone last.
        let (u, v) = (x ^ (flips >> 2), y ^ (flips >> 1 & 1));
        let expected = if flips & 1 == 1 { code(v, u) } else { code(u, v) };
        let found = [y, y + 2].map(|y| picture.get(flips * 2 + x, y));
        assert_eq!(found, [Some(expected); 2], "flips {flips:03b}");
    }
}

#[test]
fn chunks_at_negative_positions_land_where_the_editor_shows_them() {
    let chunk = r#"<layer><data encoding="csv"><chunk x="-3" y="-2" width="2" height="1">0,2</chunk></data></layer>"#;
    let mut game = start(&files(&tmx("infinite=\"1\"", chunk)), |cx| {
        spawner(cx).spawn(cx, Node::default().at(8.0, 8.0)).unwrap();
    });
    assert_eq!(
        (ink(&game.picture()), pixel(&mut game, 4, 4)),
        (Region::new(4, 4, 2, 2), code(2, 0))
    );
}

#[test]
fn a_tile_object_keeps_its_tilesets_alignment_and_by_default_that_of_its_orientation() {
    let object =
        r#"<objectgroup><object id="1" gid="1" x="6" y="6" width="4" height="6"/></objectgroup>"#;
    for (orientation, alignment, x, y) in [
        ("orthogonal", "unspecified", 6, 0),
        ("orthogonal", "topright", 2, 6),
        ("orthogonal", "center", 4, 3),
        ("isometric", "unspecified", 6, 0),
        ("isometric", "topleft", 8, 6),
    ] {
        let files = files(&tmx(&format!("orientation=\"{orientation}\""), object));
        files.set("art/sets/a.tsx", tileset(&format!("objectalignment=\"{alignment}\""), ""));
        assert_eq!(
            ink(&show(&files).picture()),
            Region::new(x, y, 4, 6),
            "{orientation} {alignment}"
        );
    }
}

#[test]
fn each_orientation_puts_a_cell_in_its_place() {
    let cells = r#"<layer width="2" height="2"><data encoding="csv">0,0,0,1</data></layer>"#;
    for (attributes, x, y) in [
        (r#"orientation="isometric""#, 7, 2),
        (r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#, 3, 1),
        (r#"orientation="staggered" staggeraxis="x" staggerindex="even""#, 1, 2),
        (r#"orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="2""#, 2, 3),
        (r#"orientation="oblique" skewx="3" skewy="1""#, 8, 3),
    ] {
        let picture = show(&files(&tmx(attributes, cells))).picture();
        assert_eq!(ink(&picture), Region::new(x, y, 2, 2), "{attributes}");
    }
}

#[test]
fn a_view_of_a_part_of_a_map_shows_what_a_view_of_all_of_it_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    let cells =
        Vec::from_iter((0..1600).map(|_| (rng.u32(1..3) | rng.u32(..16) << 28).to_string()));
    let cells = format!(
        r#"<layer width="40" height="40"><data encoding="csv">{}</data></layer>"#,
        cells.join(",")
    );
    for orientation in ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"] {
        let attributes = format!(
            r#"orientation="{orientation}" staggeraxis="x" hexsidelength="2" skewx="-1" renderorder="left-up""#
        );
        let files = files(&tmx(&attributes, &cells));
        let large = tileset("", r#"<tileoffset x="-3" y="2"/>"#)
            .replace("width=\"2\" tileheight=\"2", "width=\"4\" tileheight=\"3");
        files.set("art/sets/a.tsx", large);
        let picture = |at: f32| {
            start(&files, move |cx| _ = spawner(cx).spawn(cx, Node::default().at(at, at - 20.0)))
                .picture()
        };
        // What is at the edge of one picture is in the middle of the other.
        let (a, b) = (picture(0.0), picture(-8.0));
        assert!(ink(&a).size().min_element() > 12, "{orientation}");
        assert!(
            (0..64).all(|at| a.get(at % 8 + 8, at / 8 + 8) == b.get(at % 8, at / 8)),
            "{orientation}"
        );
    }
}

#[test]
fn opacity_tint_and_offset_multiply_down_through_groups() {
    let inner = layer(r##"opacity="0.5" offsetx="2" tintcolor="#ff00ff""##, "8");
    let map = tmx(
        "",
        &format!(r##"<group opacity="0.5" offsety="4" tintcolor="#00ffff">{inner}</group>"##),
    );
    let picture = show(&files(&map)).picture();
    assert_eq!(
        (ink(&picture), picture.get(2, 4)),
        (Region::new(2, 4, 2, 2), Some(Color::rgb(0, 0, 64)))
    );
}

#[test]
fn parallax_multiplies_down_through_groups_from_the_maps_origin_unless_it_is_turned_off() {
    let group = format!(
        r#"<group parallaxx="0.5" offsetx="4">{}</group>"#,
        layer("parallaxx=\"0.5\"", "1")
    );
    for (parallax, x) in [(true, 7), (false, 4)] {
        let mut game = start(&files(&tmx("parallaxoriginx=\"4\"", &group)), move |cx| {
            spawner(cx).parallax(parallax).spawn(cx, Node::default()).unwrap();
        });
        assert_eq!(ink(&game.picture()), Region::new(x, 0, 2, 2));
    }
}

#[test]
fn an_image_layer_repeats_and_loses_its_transparent_colour() {
    let sky = r#"<imagelayer offsetx="3" offsety="2" repeatx="1"><image source="../art/tiles.png" trans="1e00ff"/></imagelayer>"#;
    let picture = show(&files(&tmx("", sky))).picture();
    assert_eq!(ink(&picture), Region::new(0, 2, 16, 4));
    assert_eq!(
        [0, 11, 12].map(|x| picture.get(x, 2).unwrap()),
        [code(5, 0), code(0, 0), Color::BLACK]
    );
}

#[test]
fn tiles_can_be_scaled_to_their_cells() {
    let files = files(
        &tmx("", &layer("", "1"))
            .replace("tilewidth=\"2\" tileheight=\"2\"", "tilewidth=\"8\" tileheight=\"4\""),
    );
    for (fill, area) in
        [("stretch", Region::new(0, 0, 8, 4)), ("preserve-aspect-fit", Region::new(2, 0, 4, 4))]
    {
        files.set(
            "art/sets/a.tsx",
            tileset(&format!(r#"tilerendersize="grid" fillmode="{fill}""#), ""),
        );
        assert_eq!(ink(&show(&files).picture()), area);
    }
}

#[test]
fn animated_tiles_and_tile_objects_run_on_their_screens_own_time() {
    let object = r#"<objectgroup><object id="1" gid="1" x="4" y="2"/></objectgroup>"#;
    let files = files(&tmx("", &(layer("", "1") + object)));
    let frames = r#"<frame tileid="1" duration="30"/><frame tileid="2" duration="20"/>"#;
    files.set(
        "art/sets/a.tsx",
        tileset("", &format!(r#"<tile id="0"><animation>{frames}</animation></tile>"#)),
    );
    let mut game = show(&files);
    let watch = |game: &mut Harness, frames: &[u32]| {
        for &frame in frames {
            assert_eq!([pixel(game, 0, 0), pixel(game, 4, 0)], [code(frame * 2, 0); 2]);
            game.step(1);
        }
    };
    watch(&mut game, &[1, 1, 1, 2, 2, 1, 1]);
    game.engine_mut().services_mut().screens.push(stage(|_| {}).over(Backdrop::NONE));
    let frozen = pixel(game.step(1), 0, 0).r / 60;
    watch(&mut game, &[frozen.into(); 6]);
}

#[test]
fn tiles_are_read_and_changed_with_their_properties_and_flipped_outlines() {
    let files = files(&tmx("", &layer("name=\"ground\"", "1,2")));
    let slope = r#"<tile id="0" type="slope"><properties><property name="grip" type="float" value="0.5"/></properties>
        <objectgroup><object id="1" x="0" y="1"><polygon points="0,0 2,1 0,1"/></object><object id="2"><point/></object>
        <object id="3" width="2" height="2"><ellipse/></object></objectgroup></tile>"#;
    files.set("art/sets/a.tsx", tileset("", slope));
    let mut game = start(&files, |cx| {
        spawner(cx).spawn(cx, Node::default()).unwrap();
        let ground = tile_map(cx.scene, "ground");
        let (tile, before) = (ground.tile_at(vec2(1.0, 1.0)), ground.fingerprint());
        let info = ground.info(tile).unwrap();
        assert_eq!((&*info.class, info.properties.get("grip")), ("slope", Ok(0.5)));
        let corners =
            |tile| Vec::from_iter(ground.outlines(tile)[0].points.iter().map(|it| (it.x, it.y)));
        assert_eq!(corners(tile), [(0.0, 1.0), (2.0, 2.0), (0.0, 2.0)]);
        assert_eq!(corners(tile.flipped(true, false, false)), [(2.0, 2.0), (0.0, 2.0), (2.0, 1.0)]);
        assert_eq!(corners(tile.flipped(true, false, true)), [(1.0, 0.0), (0.0, 2.0), (0.0, 0.0)]);
        assert_eq!(
            Vec::from_iter(ground.outlines(tile).iter().map(|it| (it.shape, it.points.len()))),
            [(0, 3), (2, 16)]
        );
        assert!(ground.outlines(Tile::new(2)).is_empty());
        ground.tiles.set(ivec2(0, 0), Tile::new(4));
        assert_ne!(ground.fingerprint(), before);
    });
    assert_eq!(pixel(&mut game, 0, 0), code(6, 0));
}

#[derive(Clone, Debug, PartialEq)]
struct Lever(NodeId, u32);

const THINGS: &str = r#"<objectgroup name="things" offsetx="1">
 <object id="1" type="lever" x="2" y="3"><properties><property name="door" type="object" value="2"/>
  <property name="uses" type="int" value="3"/><property name="lost" type="object" value="9"/></properties></object>
 <object id="2" name="gate" type="door" x="8" y="8" width="2" height="4"/></objectgroup>"#;

#[test]
fn a_game_says_what_each_class_becomes_and_references_become_nodes() {
    let game = start(&files(&tmx("", THINGS)), |cx| {
        let spawner = spawner(cx).with("lever", |it| Ok(Lever(it.link("door")?, it.get("uses")?)));
        let spawner = spawner.on("door", |cx, door| {
            cx.scene.insert(door.node, Rectangle::new(door.size.x, door.size.y, Color::RED));
            Ok(())
        });
        spawner.spawn(cx, Node::new("map").at(0.0, 10.0)).unwrap();
    });
    let scene = game.scene::<Stage>();
    let [lever, gate] =
        ["map/things/lever", "map/things/gate"].map(|path| scene.find_path(path).unwrap());
    assert_eq!(
        (scene.get(lever), scene.world(lever).unwrap().position),
        (Some(&Lever(gate, 3)), vec2(3.0, 13.0))
    );
    assert!(scene.has::<Rectangle>(gate) && !scene.has::<Rectangle>(lever));
}

#[test]
fn a_wrong_property_names_the_file_the_object_and_the_field_and_leaves_no_nodes() {
    let game = start(&files(&tmx("", THINGS)), |cx| {
        let mut error = |name| {
            spawner(cx)
                .with("lever", |it| it.link(name))
                .spawn(cx, Node::default())
                .unwrap_err()
                .to_string()
        };
        assert_eq!(
            error("dor"),
            "maps/a: `dor` of the lever with id 1 is missing; did you mean `door`?"
        );
        assert!(
            error("lost")
                .starts_with("maps/a: `lost` of the lever with id 1 refers to the object 9")
        );
    });
    assert!(game.scene::<Stage>().is_empty());
}

#[test]
fn an_isometric_maps_objects_are_given_in_pixels() {
    let map = Handle::<Map>::load_from(files(&tmx("orientation=\"isometric\"", THINGS)), "maps/a");
    let map = map.unwrap().get().unwrap();
    let gate = map.levels()[0].objects().last().unwrap();
    let diamond = [(0.0, 0.0), (1.0, 1.0), (-1.0, 3.0), (-2.0, 2.0)].map(Vec2::from);
    assert_eq!(
        (gate.position, &gate.shape),
        (vec2(8.0, 8.0), &ObjectShape::Polygon(diamond.into()))
    );
}

#[test]
fn references_stay_within_their_own_map_of_a_world() {
    let world = r#"{"maps": [{"fileName": "west.tmx"}, {"fileName": "east.tmx", "x": 16}]}"#;
    let files =
        files(world).with("maps/west.tmx", tmx("", THINGS)).with("maps/east.tmx", tmx("", THINGS));
    let game = start(&files, |cx| {
        spawner(cx)
            .with("lever", |it| Ok(Lever(it.link("door")?, 0)))
            .spawn(cx, Node::new("w"))
            .unwrap();
    });
    let scene = game.scene::<Stage>();
    let door_of = |level| {
        scene.get::<Lever>(scene.find_path(&format!("w/{level}/things/lever")).unwrap()).unwrap().0
    };
    assert_eq!(
        ["west", "east"].map(|level| scene.world(door_of(level)).unwrap().position.x),
        [9.0, 25.0]
    );
}

#[test]
fn a_missing_image_fails_the_load_and_names_both_files_and_a_lone_tileset_shows_its_image() {
    let files = files(&tmx("", ""));
    let set = Handle::<Map>::load_from(files.clone(), "art/sets/a.tsx").unwrap().get().unwrap();
    assert_eq!(set.bounds(), Rect::new(0.0, 0.0, 8.0, 4.0));
    files.remove("art/tiles.png");
    let error = Handle::<Map>::load_from(files, "maps/a").unwrap_err().to_string();
    assert!(error.starts_with("maps/a: needs an image: art/tiles.png: no such file"), "{error}");
}

#[test]
fn a_screen_layer_lightens_what_is_under_it() {
    let mut game = show(&files(&tmx("", &(layer("", "2") + &layer(r#"mode="screen""#, "3,3")))));
    // Red is 60 under and 120 over.
    assert_eq!([0, 2].map(|x| pixel(&mut game, x, 0)), [Color::rgb(152, 0, 255), code(4, 0)]);
}

#[test]
fn a_text_object_is_drawn_in_its_box_with_its_looks() {
    let inked = |looks: &str| {
        let text = format!(r##"<text color="#00ff00" pixelsize="8" {looks}>I</text>"##);
        let object =
            format!(r#"<objectgroup><object width="16" height="16">{text}</object></objectgroup>"#);
        let picture = show(&files(&tmx("", &object))).picture();
        assert!(picture.rgba().iter().all(|texel| texel[0] == 0));
        let levels = (0..)
            .zip(picture.rgba())
            .map(|(at, it)| (uvec2(at % 16, at / 16).as_vec2(), f32::from(it[1])));
        let (sum, ink) = levels
            .fold((Vec2::ZERO, 0.0), |(sum, ink), (at, level)| (sum + at * level, ink + level));
        (sum / ink, ink)
    };
    let (middle, ink) = inked("");
    assert!(middle.x < 3.0 && middle.y < 7.0, "{middle}");
    assert!(inked(r#"halign="right" valign="bottom""#).0.cmpgt(vec2(12.0, 9.0)).all());
    assert!(
        inked(r#"halign="center" valign="center" wrap="1""#).0.distance(Vec2::splat(7.5)) < 1.5
    );
    assert!(
        inked(r#"italic="1""#).0.x > middle.x + 0.2
            && inked(r#"underline="1""#).0.y > middle.y + 0.5
    );
    assert!(inked(r#"bold="1""#).1 > ink * 1.1 && inked(r#"strikeout="1""#).1 > ink);
}

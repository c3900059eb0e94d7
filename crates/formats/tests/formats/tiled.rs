use crate::{as_saved, damaged};
use base64::Engine;
use footlight_draw::{Color, Rect, Region};
use footlight_formats::FormatError;
use footlight_formats::tiled::*;
use glam::{IVec2, Vec2, ivec2, vec2};
use std::collections::BTreeMap;
use std::io::Write;

const TMX: &str = r##"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" infinite="1" novel="1">
 <tileset firstgid="5" source="..\sets\forêt.tsj"/>
 <group name="g" opacity="0.5" offsetx="3" parallaxx="2" mode="overlay">
  <layer name="sol" width="2" height="2">
   <data encoding="csv"><chunk x="-16" y="-1" width="2" height="2">5,0,
2684354566,7</chunk></data>
  </layer>
 </group>
 <objectgroup name="things">
  <object id="1" template="chest.tx" x="4" y="9">
   <properties><property name="gold" type="int" value="7"/><property name="key" type="object" value="2"/>
    <property name="glow" type="color" value="#80ff0000"/><property name="note">é "a"</property>
    <property name="lid" type="class"><properties><property name="weight" type="float" value="1.5"/></properties></property>
    <property name="loot" type="list"><item type="file" value="../gem.png"/></property></properties>
  </object>
  <object id="2" class="path" x="1" y="2"><polyline points="0,0 3,-4.5"/></object>
 </objectgroup>
 <imagelayer name="sky" repeatx="1" tintcolor="#00ff00"><image source="sky.png" trans="ff00ff"/></imagelayer>
</map>
"##;

/// The same map.
const JSON: &str = r##"{"width": 2, "height": 2, "tilewidth": 8, "tileheight": 8.0, "infinite": true,
 "novel": [[1], {"a": "]\"\\"}], "tilesets": [{"firstgid": 5, "source": "..\/sets\/for\u00eat.tsj"}],
 "layers": [
  {"type": "group", "name": "g", "opacity": 0.5, "offsetx": 3, "parallaxx": 2, "mode": "overlay", "layers": [
   {"type": "tilelayer", "name": "sol", "chunks": [
    {"x": -16, "y": -1, "width": 2, "height": 2, "data": [5, 0,
     2684354566, 7]}]}]},
  {"type": "objectgroup", "name": "things", "objects": [
   {"id": 1, "template": "chest.tx", "x": 4, "y": 9, "properties": [
    {"name": "gold", "type": "int", "value": 7}, {"name": "key", "type": "object", "value": 2},
    {"name": "glow", "type": "color", "value": "#80ff0000"}, {"name": "note", "value": "é \"a\""},
    {"name": "lid", "type": "class", "value": {"weight": 1.5}},
    {"name": "loot", "type": "list", "value": [{"type": "file", "value": "../gem.png"}]}]},
   {"id": 2, "type": "path", "x": 1, "y": 2, "ellipse": false, "polyline": [{"x": 0, "y": 0}, {"x": 3, "y": -4.5}]}]},
  {"type": "imagelayer", "name": "sky", "repeatx": true, "tintcolor": "#00ff00", "image": "sky.png",
   "transparentcolor": "#ff00ff"}]}
"##;

const TILESET: &str = r#"{"name": "wood", "tilewidth": 8, "tileheight": 8, "image": "t.png", "tiles": [
 {"id": 1, "type": "chest", "properties": [{"name": "solid", "type": "bool", "value": true}],
  "animation": [{"tileid": 1, "duration": 50}], "objectgroup": {"objects": [{"id": 1, "width": 8, "height": 4}]}}]}"#;

const TEMPLATE: &str = r#"<template><tileset firstgid="1" source="../sets/forêt.tsj"/>
 <object gid="2"><properties><property name="gold" type="int" value="1"/>
 <property name="locked" type="bool" value="true"/></properties></object></template>"#;

const WORLD: &str = r#"{"type": "world", "maps": [{"fileName": "b.tmj", "x": -5, "y": 6}],
 "patterns": [{"regexp": "^(?:ow|ug)_(-?\\d+)[_x](\\d{1,3}).*\\.tm[xj]$", "multiplierX": 10, "multiplierY": 100, "offsetX": 1}]}"#;

fn files() -> BTreeMap<String, Vec<u8>> {
    let files = [
        ("sets/forêt.tsj", TILESET),
        ("maps/chest.tx", TEMPLATE),
        ("maps/b.tmj", JSON),
        ("maps/ow_-2_3.tmx", TMX),
        ("maps/ug_4x05 old.tmj", JSON),
        ("maps/ow_1_1.tmx.bak", ""),
        (
            "maps/loop.tx",
            r#"<template><tileset firstgid="1" source="loop.tsx"/><object gid="1"/></template>"#,
        ),
        (
            "maps/loop.tsx",
            r#"<tileset tilewidth="1" tileheight="1"><tile id="0"><objectgroup><object template="loop.tx"/></objectgroup></tile></tileset>"#,
        ),
    ];
    files.map(|(path, text)| (path.to_owned(), text.into())).into()
}

fn parse(bytes: impl AsRef<[u8]>) -> Result<World, FormatError> {
    World::parse("maps/a", bytes.as_ref(), &mut files())
}

fn error(text: &str, from: &str, to: &str) -> String {
    assert!(text.contains(from), "{from}");
    parse(text.replace(from, to)).unwrap_err().to_string()
}

fn tiles(level: &Level, name: &str) -> TileGrid {
    let LayerKind::Tiles(layer) = &level.layer(name).unwrap().kind else { panic!() };
    layer.tiles.clone()
}

#[test]
fn a_map_is_read_with_its_tileset_and_templates() {
    let world = parse(TMX).unwrap();
    let level = &world.levels[0];
    assert_eq!(level.tilesets[0].image.as_ref().unwrap().path, "sets/t.png");
    assert_eq!(Vec::from_iter(&world.ignored), ["the blend mode `overlay`"]);
    assert_eq!(tiles(level, "sol").get(ivec2(-16, 0)), Tile::new(6).flipped(true, false, true));
    assert_eq!(level.bounds, Rect::new(-128.0, -128.0, 131.0, 256.0));
    let group = level.layer("g").unwrap();
    assert_eq!((group.opacity, group.offset.x, group.parallax), (0.5, 3.0, vec2(2.0, 1.0)));

    let [path, chest] = Vec::from_iter(level.objects())[..] else { panic!() };
    assert_eq!(path.shape, Shape::Polyline(vec![Vec2::ZERO, vec2(3.0, -4.5)]));
    assert_eq!((&*chest.class, &chest.shape), ("chest", &Shape::Tile(Tile::new(6))));
    assert_eq!(chest.rect(), Rect::new(0.0, -8.0, 8.0, 8.0));
}

#[test]
fn properties_are_typed_and_inherited_and_their_errors_name_the_file_object_and_field() {
    let world = parse(JSON).unwrap();
    let chest = &world.levels[0].objects().last().unwrap().properties;
    assert_eq!(
        (chest.get("gold"), chest.get("locked"), chest.get("solid")),
        (Ok(7_u8), Ok(true), Ok(true))
    );
    assert_eq!(chest.get("glow"), Ok(Color::rgba(255, 0, 0, 128)));
    assert_eq!(chest.get("key"), Ok(ObjectId("2".into())));
    assert_eq!(chest.get("loot"), Ok(vec!["gem.png".to_owned()]));
    assert_eq!((chest.get("gold"), chest.get_or("speed", 2.5)), (Ok(Some(7.0)), Ok(2.5)));
    let lid: Properties = chest.get("lid").unwrap();
    let errors = [chest.get::<bool>("gold"), chest.get("lockd"), lid.get("weight")];
    assert_eq!(
        errors.map(|error| error.unwrap_err().to_string()),
        [
            "maps/a: `gold` of the chest with id 1 is 7, but must be true or false",
            "maps/a: `lockd` of the chest with id 1 is missing; did you mean `locked`?",
            "maps/a: `weight` of `lid` of the chest with id 1 is 1.5, but must be true or false",
        ]
    );
}

#[test]
fn both_forms_and_every_way_of_saving_read_the_same() {
    let clean = parse(TMX).unwrap();
    // This sorts the keys and takes out the spaces.
    let minified = serde_json::from_str::<serde_json::Value>(JSON).unwrap().to_string();
    for bytes in [TMX, JSON, &minified].into_iter().flat_map(as_saved) {
        assert_eq!(parse(bytes).as_ref(), Ok(&clean));
    }
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let gids = [1_u32, 0, 0x8000_0002, 3, 0, 4];
    let raw = gids.map(u32::to_le_bytes).concat();
    let mut zlib = flate2::write::ZlibEncoder::new(vec![], Default::default());
    let mut gzip = flate2::write::GzEncoder::new(vec![], Default::default());
    zlib.write_all(&raw).and(gzip.write_all(&raw)).unwrap();
    let zstd =
        ruzstd::encoding::compress_to_vec(&raw[..], ruzstd::encoding::CompressionLevel::Fastest);
    let xml = |data: &str| {
        format!(
            r#"<map width="3" height="2" tilewidth="1" tileheight="1"><layer width="3" height="2">{data}</layer></map>"#
        )
    };
    let elements =
        gids.map(|gid| format!("<tile gid=\"{gid}\"/>\n")).concat().replace(" gid=\"0\"", "");
    let mut maps = vec![xml(&format!("<data>{elements}</data>"))];
    maps.push(xml(&format!("<data>{}</data>", elements.replace("\"3\"", "'3'"))));
    for (name, bytes) in [
        ("", raw),
        ("zlib", zlib.finish().unwrap()),
        ("gzip", gzip.finish().unwrap()),
        ("zstd", zstd),
    ] {
        let text = base64::engine::general_purpose::STANDARD.encode(bytes);
        let (start, end) = text.split_at(5);
        maps.push(xml(&format!(
            "<data encoding=\"base64\" compression=\"{name}\">\n {start}\n{end}\n</data>"
        )));
        maps.push(format!(
            r#"{{"width":3,"height":2,"tilewidth":1,"tileheight":1,"layers":[{{"type":"tilelayer","width":3,
            "height":2,"encoding":"base64","compression":"{name}","data":"{}"}}]}}"#,
            text.replace('/', "\\/")
        ));
    }
    for map in maps {
        let grid = tiles(&parse(&map).unwrap().levels[0], "");
        assert_eq!(
            [0, 1, 2, 3, 4, 5].map(|at| grid.get(ivec2(at % 3, at / 3))),
            gids.map(Tile::new),
            "{map}"
        );
        let short =
            parse(map.replace("height=\"2", "height=\"1").replace("height\":2", "height\":1"));
        assert!(short.unwrap_err().cause.contains("there are more"), "{map}");
    }
}

#[test]
fn json_from_before_version_1_2_is_read() {
    let old = r##"{"tilewidth": 8, "tileheight": 8, "image": "t.png", "tiles": {"3": {"type": "ice"}},
        "properties": {"sky": "#0000ff"}, "propertytypes": {"sky": "color"}, "tileproperties": {"3": {"grip": 0.25}}}"##;
    let set = parse(old).unwrap().levels[0].tilesets[0].clone();
    assert_eq!(Vec::from_iter(set.properties.iter()), [("sky", &Property::Color(Color::BLUE))]);
    assert_eq!((&*set.tiles[&3].class, set.tiles[&3].properties.get("grip")), ("ice", Ok(0.25)));
}

#[test]
fn a_list_in_the_legacy_json_format_has_bare_values() {
    for kind in ["list", "QVariantList"] {
        let map = format!(
            r#"{{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [], "propertytypes": {{"loot": "{kind}"}},
            "properties": {{"loot": [3, 1.5, "gem", true, [7], {{"type": "sword", "value": 9}}, {{"type": "int", "value": 4}}]}}}}"#
        );
        let world = parse(map).unwrap();
        let Some((_, Property::List(loot))) = world.levels[0].properties.iter().next() else {
            panic!()
        };
        use Property::{Bool, Class, Float, Int, List, Text};
        assert_eq!(
            loot[..5],
            [Int(3), Float(1.5), Text("gem".into()), Bool(true), List(vec![Int(7)])]
        );
        assert!(matches!(&loot[5..], [Class(sword), Int(4)] if sword.get("value") == Ok(9)));
    }
}

#[test]
fn the_tileset_that_is_built_into_the_editor_needs_no_file() {
    for source in [":/automap-tiles.tsx", "qrc:/automap-tiles.tsx"] {
        let map = format!(
            r#"<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="{source}"/></map>"#
        );
        assert_eq!(parse(map).unwrap().levels[0].tilesets[0].image, None);
    }
}

#[test]
fn a_tiles_part_of_its_image_reaches_the_edge_unless_it_has_a_size() {
    for (part, expected) in [
        ("", None),
        (r#"x="1" y="2" width="3" height="4""#, Some(Region::new(1, 2, 3, 4))),
        (r#"width="3""#, Some(Region::new(0, 0, 3, 6))),
        (r#"y="2""#, Some(Region::new(0, 2, 8, 4))),
    ] {
        let tile =
            format!(r#"<tile id="0" {part}><image source="t.png" width="8" height="6"/></tile>"#);
        let world = parse(format!(r#"<tileset tilewidth="8" tileheight="6">{tile}</tileset>"#));
        assert_eq!(world.unwrap().levels[0].tilesets[0].tiles[&0].region, expected, "{part}");
    }
}

#[test]
fn a_tileset_has_its_class_and_not_its_files_type() {
    for (text, class) in [
        (r#"<tileset class="props" tilewidth="8" tileheight="8"/>"#, "props"),
        (
            r#"{"type": "tileset", "class": "props", "tilewidth": 8, "tileheight": 8, "tiles": []}"#,
            "props",
        ),
        (r#"{"type": "tileset", "tilewidth": 8, "tileheight": 8, "tiles": []}"#, ""),
    ] {
        assert_eq!(parse(text).unwrap().levels[0].tilesets[0].class, class, "{text}");
    }
}

#[test]
fn a_colour_or_an_object_that_is_unset_in_a_json_class_is_none() {
    let world = parse(JSON.replace(r#"{"weight": 1.5}"#, r#"{"glow": "", "key": 0}"#)).unwrap();
    let lid: Properties = world.levels[0].objects().last().unwrap().properties.get("lid").unwrap();
    assert_eq!((lid.get("glow"), lid.get("key")), (Ok(None::<Color>), Ok(None::<ObjectId>)));
    assert_eq!((lid.get("glow"), lid.get("key")), (Ok(Some(String::new())), Ok(Some(0))));
    assert!(lid.get::<Option<bool>>("key").is_err());
}

#[test]
fn a_groups_blend_mode_is_said_to_be_left_out() {
    let world = parse(TMX.replace("overlay", "add")).unwrap();
    assert_eq!(Vec::from_iter(&world.ignored), ["the blend mode of a group"]);
}

#[test]
fn a_world_places_its_listed_maps_and_those_that_match_its_patterns() {
    let levels = parse(WORLD).unwrap().levels;
    assert_eq!(
        Vec::from_iter(levels.iter().map(|level| (&*level.name, level.position))),
        [
            ("b", vec2(-5.0, 6.0)),
            ("ow_-2_3", vec2(-19.0, 300.0)),
            ("ug_4x05 old", vec2(41.0, 500.0))
        ]
    );
    assert_eq!(levels[0].bounds.min, vec2(-133.0, -122.0));
    assert!(error(WORLD, "(?:ow", "(?=ow").contains("not supported"));
    assert!(error(WORLD, "(?:ow", "(ow").contains("must have two groups"));
    assert!(error(WORLD, "^", "(?=a)").contains("look-around"));
    assert!(error(WORLD, "b.tmj", "a").contains("the map maps/a refers to itself"));
}

#[test]
fn each_kind_of_file_is_told_from_the_others_and_loads_alone() {
    use FileKind::*;
    for (text, kind) in
        [(TMX, Map), (JSON, Map), (TILESET, Tileset), (TEMPLATE, Template), (WORLD, World)]
    {
        assert_eq!((FileKind::of(text.as_bytes()), parse(text).unwrap().kind), (Some(kind), kind));
    }
    for other in
        ["", "[1]", "<font/>", r#"{"frames": {}, "meta": {"layers": []}}"#, r#"{"type": "map"}"#]
    {
        assert_eq!(FileKind::of(other.as_bytes()), None, "{other}");
        assert!(parse(other).is_err());
    }
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    let cases = [
        (TMX, "forêt", "gone", "3: needs the tileset sets/gone.tsj: no such file"),
        (TMX, "x=\"4\"", "x=\"4,5\"", "11: `x` is \"4,5\", but must be a number"),
        (TMX, ",7<", "<", "6: 2x2 needs 4 cells, but there are 3"),
        (TMX, "</map>", "", "20: the file is cut short"),
        (TMX, "orthogonal", "round", "2: the orientation `round` is not supported"),
        (TMX, "chest.tx", "b.tmj", "11: needs the template maps/b.tmj:1: this is a map"),
        (JSON, "\"x\": 4", "\"x\": \"four\"", "9: `x` is \"four\", but must be a number"),
        (JSON, "566, 7", "566, -7", "6: `a cell` is \"-7\", but must be a whole number, 0 or more"),
        (JSON, "\"objects\": [", "\"objects\": [3, ", "8: `objects` must be a list of objects"),
        (JSON, "ff\"}]}\n", "", "16: the file is cut short"),
    ];
    for (text, from, to, expected) in cases {
        assert_eq!(error(text, from, to), format!("maps/a:{expected}"));
    }
    assert!(
        error(TMX, "chest.tx", "loop.tx").ends_with("the template maps/loop.tx refers to itself")
    );
}

#[test]
fn what_is_past_a_limit_is_refused() {
    assert!(
        error(TMX, r#"width="2" height="2">5"#, r#"width="99999" height="99999">5"#)
            .contains("limited to")
    );
    let nested = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    let deep = [
        error(TMX, "</map>", &(nested("<group>", "</group>") + "</map>")),
        error(
            JSON,
            "\"layers\": [\n  {",
            &format!("\"layers\": [{},{{", nested(r#"{"type":"group","layers":["#, "]}")),
        ),
        error(JSON, "1.5", &nested("{\"a\":", "}").replace(":}", ":1}")),
    ];
    assert!(deep.iter().all(|error| error.contains("nested over 64 deep")), "{deep:?}");
    let many = r#"<tileset firstgid="9" source="../sets/forêt.tsj"/>"#.repeat(2000);
    assert!(error(TMX, "</map>", &(many + "</map>")).contains("limited to 1024 tilesets"));

    let heavy = format!(r#"<template><object name="{}"/></template>"#, "a".repeat(1 << 20));
    let mut files = files();
    files.insert("maps/heavy.tx".into(), heavy.into());
    let copies = r#"<object template="heavy.tx"/>"#.repeat(1000) + "</objectgroup>";
    let error =
        World::parse("maps/a", TMX.replace("</objectgroup>", &copies).as_bytes(), &mut files);
    assert!(error.unwrap_err().cause.contains("limited to inheriting 128 MiB"));
}

#[test]
fn damage_never_panics() {
    let mut rng = fastrand::Rng::with_seed(1);
    let hexagonal = TMX.replace("\"orthogonal\"", "\"hexagonal\" hexsidelength=\"4\"");
    let elements = TMX
        .replace(" encoding=\"csv\"", "")
        .replace("5,0,\n2684354566,7", &"<tile gid=\"5\"/>".repeat(4));
    for text in [&hexagonal, &elements, JSON, TILESET, TEMPLATE, WORLD] {
        let results = (0..1000).map(|_| parse(damaged(text.as_bytes(), &mut rng)));
        let errors: Vec<_> = results.filter_map(Result::err).collect();
        assert!(errors.len() < 1000 && errors.iter().all(|error| error.file == "maps/a"));
    }
}

#[test]
fn every_point_is_in_the_cell_whose_middle_is_nearest_on_regular_grids() {
    let mut layouts = vec![(vec2(20.0, 20.0), Orientation::Isometric { origin: 30.0 })];
    for (columns, even) in [(false, false), (false, true), (true, false), (true, true)] {
        let size = if columns { vec2(224.0, 194.0) } else { vec2(194.0, 224.0) };
        layouts.push((size, Orientation::Hexagonal { columns, even, side: 112.0 }));
        layouts.push((vec2(20.0, 20.0), Orientation::Staggered { columns, even }));
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for (size, orientation) in layouts {
        let layout = TileLayout::new(size, orientation);
        for _ in 0..200 {
            let point = (vec2(rng.f32(), rng.f32()) - 0.5) * size * 6.0;
            let distance = |cell| layout.cell_center(cell).distance(point);
            let cells = (-12..12).flat_map(|y| (-12..12).map(move |x| ivec2(x, y)));
            let nearest = cells.map(distance).fold(f32::MAX, f32::min);
            assert!(distance(layout.cell_at(point)) < nearest + 0.05, "{orientation:?} {point}");
        }
    }
    let oblique = TileLayout::new(vec2(32.0, 32.0), Orientation::Oblique { skew: vec2(16.0, 8.0) });
    assert_eq!(oblique.cell_rect(ivec2(2, 1)), Rect::new(96.0, 48.0, 32.0, 32.0));
    assert_eq!(oblique.cell_at(oblique.cell_center(ivec2(-3, 5))), ivec2(-3, 5));
}

#[test]
fn bounds_hold_both_the_shifted_and_the_unshifted_cells() {
    // The sizes of Tiled's own pictures of these maps.
    for (attributes, width, height) in [
        (r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#, 180.0, 60.0),
        (r#"orientation="hexagonal" staggeraxis="x" staggerindex="even""#, 126.0, 110.0),
        (r#"orientation="hexagonal" staggeraxis="y" staggerindex="odd""#, 180.0, 80.0),
        (r#"orientation="isometric""#, 144.0, 120.0),
    ] {
        let size = r#"width="7" height="5" tilewidth="24" tileheight="20" hexsidelength="10""#;
        let world = parse(format!("<map {attributes} {size}/>")).unwrap();
        assert_eq!(world.levels[0].bounds, Rect::new(0.0, 0.0, width, height), "{attributes}");
    }
}

#[test]
fn a_fingerprint_follows_what_a_grid_holds_and_not_how_it_got_there() {
    let mut grid = TileGrid::default();
    let mut after = |cell, gid| {
        grid.set(cell, Tile::new(gid));
        grid.fingerprint()
    };
    let (a, b) = (IVec2::ZERO, IVec2::X);
    let seen = [after(a, 1), after(b, 2), after(a, 2), after(b, 1), after(b, 1 | 1 << 31)];
    assert_eq!(std::collections::BTreeSet::from(seen).len(), seen.len());
    assert_eq!((after(b, 0) == seen[0], after(a, 1)), (false, seen[0]));
}

#[test]
fn a_grid_visits_exactly_the_tiles_in_a_range_in_its_order() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut cell = || IVec2::new(rng.i32(-40..40), rng.i32(-40..40));
    let mut grid = TileGrid::default();
    (1..900).for_each(|id| grid.set(cell(), Tile::new(id % 7)));
    for round in 0..40 {
        let (min, max) = (cell(), cell());
        let order = RenderOrder { leftwards: round & 1 == 1, upwards: round & 2 == 2 };
        let mut seen = Vec::new();
        grid.for_each(min, max, order, |cell, tile| seen.push((cell, tile)));

        let cells = (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| IVec2::new(x, y)));
        let mut expected: Vec<_> =
            cells.map(|cell| (cell, grid.get(cell))).filter(|(_, t)| !t.is_empty()).collect();
        expected.sort_by_key(|(c, _)| {
            (if order.upwards { -c.y } else { c.y }, if order.leftwards { -c.x } else { c.x })
        });
        assert_eq!(seen, expected);
    }
}

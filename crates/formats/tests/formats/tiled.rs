use crate::{as_saved, damaged};
use footlight_formats::FormatError;
use footlight_formats::tiled::*;
use glam::{IVec2, Vec2};

const MAP: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8" infinite="1" novel="1">
 <tileset firstgid="5" source="..\sets\forêt.tsx"/>
 <group name="g" opacity="0.5" offsetx="3" parallaxx="2">
  <layer name="sol" width="2" height="2">
   <data encoding="csv"><chunk x="-16" y="-1" width="2" height="2">5,0,
2684354566,7</chunk></data>
  </layer>
 </group>
 <objectgroup name="things">
  <object id="1" template="chest.tx" x="4" y="9">
   <properties><property name="gold" type="int" value="7"/></properties>
  </object>
  <object id="2" class="path" x="1" y="2"><polyline points="0,0 3,-4.5"/></object>
 </objectgroup>
</map>
"#;

fn parse(bytes: &[u8]) -> Result<Map, FormatError> {
    Map::parse("maps/a.tmx", bytes, &mut |path| match path {
        "sets/forêt.tsx" => {
            Ok(r#"<tileset tilewidth="8" tileheight="8"><image source="t.png"/></tileset>"#.into())
        }
        "maps/chest.tx" => Ok(r#"<template><tileset firstgid="1" source="../sets/forêt.tsx"/>
            <object type="chest" gid="2"><properties><property name="gold" type="int" value="1"/>
            <property name="locked" type="bool" value="true"/></properties></object></template>"#
            .into()),
        _ => Err(format!("{path}: no such file")),
    })
}

fn error(from: &str, to: &str) -> String {
    parse(MAP.replace(from, to).as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_map_is_read_with_its_tileset_and_templates() {
    let map = parse(MAP.as_bytes()).unwrap();
    assert_eq!(map.tilesets[0].image.as_ref().unwrap().path, "sets/t.png");
    assert_eq!(Vec::from_iter(map.ignored), ["parallax"]);

    let [group, things] = &map.layers[..] else { panic!() };
    let (LayerKind::Group(inner), LayerKind::Objects(objects)) = (&group.kind, &things.kind) else {
        panic!()
    };
    let LayerKind::Tiles(grid) = &inner[0].kind else { panic!() };
    let tile = grid.get(IVec2::new(-16, 0));
    assert_eq!(
        (tile.id(), tile.flip_x(), tile.flip_y(), tile.flip_diagonal()),
        (6, true, false, true)
    );
    assert_eq!((group.tint.a, group.offset.x), (128, 3.0));

    let [path, chest] = &objects[..] else { panic!() };
    assert_eq!(path.shape, Shape::Polyline(vec![Vec2::ZERO, Vec2::new(3.0, -4.5)]));
    assert_eq!((&*chest.class, &chest.shape), ("chest", &Shape::Tile(Tile::new(6))));
    assert_eq!(
        Vec::from_iter(chest.properties.values()),
        [&Property::Int(7), &Property::Bool(true)]
    );
}

#[test]
fn every_way_of_saving_reads_the_same() {
    for bytes in as_saved(MAP) {
        assert_eq!(parse(&bytes), parse(MAP.as_bytes()));
    }
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    assert_eq!(
        error("forêt", "gone"),
        "maps/a.tmx:3: needs the tileset sets/gone.tsx: no such file"
    );
    assert_eq!(
        error("x=\"4\"", "x=\"4,5\""),
        "maps/a.tmx:11: `x` is \"4,5\", but must be a number"
    );
    assert_eq!(error(",7<", "<"), "maps/a.tmx:6: 2x2 needs 4 cells, but there are 3");
    assert_eq!(error("</map>", ""), "maps/a.tmx:16: the file is cut short");
    assert!(error("orthogonal", "hexagonal").contains("hexagonal maps are not supported"));
    assert!(
        error(r#"width="2" height="2">5"#, r#"width="99999" height="99999">5"#)
            .contains("limited to")
    );
    let deep = format!("{}{}</map>", "<group>".repeat(100_000), "</group>".repeat(100_000));
    assert!(error("</map>", &deep).contains("nested over 64 deep"));
}

#[test]
fn damage_never_panics() {
    let mut rng = fastrand::Rng::with_seed(1);
    let results = (0..4000).map(|_| parse(&damaged(MAP.as_bytes(), &mut rng)));
    let errors: Vec<_> = results.filter_map(Result::err).collect();
    assert!(errors.len() < 4000 && errors.iter().all(|error| error.file == "maps/a.tmx"));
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

use crate::{as_saved, corpus, damaged};
use footlight_draw::{Color, Rect, Region};
use footlight_formats::FormatError;
use footlight_formats::tiled::*;
use glam::{IVec2, Vec2, ivec2, vec2};
use serde_json::Value;
use std::collections::BTreeMap;

const PROJECT: &str = r##"{"jsonVersion": "1.5.3", "worldLayout": "LinearHorizontal", "worlds": [], "defs": {
 "layers": [{"uid": 1, "intGridValues": [{"value": 7, "identifier": "lava", "color": "#FF0000"}]},
  {"uid": 2, "parallaxFactorX": 0.25, "parallaxFactorY": 0, "parallaxScaling": false}],
 "entities": [{"uid": 3, "tileRenderMode": "NineSlice", "nineSliceBorders": [1, 2, 3, 4]}],
 "tilesets": [{"uid": 4, "identifier": "Cave", "relPath": "art/forêt.png", "pxWid": 32, "pxHei": 32, "tileGridSize": 8,
   "spacing": 2, "padding": 1, "enumTags": [{"enumValueId": "Wet", "tileIds": [4]}], "customData": [{"tileId": 4, "data": "x"}]},
  {"uid": 5, "identifier": "Icons", "relPath": null, "embedAtlas": "LdtkIcons", "tileGridSize": 16}]},
 "levels": [
  {"identifier": "Été", "iid": "a", "worldX": -1, "worldY": -1, "pxWid": 16, "pxHei": 8, "__bgColor": "#102030",
   "bgRelPath": "sky.png", "__bgPos": {"topLeftPx": [1, 0], "scale": [2, 2], "cropRect": [0, 0.5, 8, 4]},
   "layerInstances": [
    {"__identifier": "Things", "__type": "Entities", "__cWid": 2, "__cHei": 1, "__gridSize": 8, "layerDefUid": 2, "entityInstances": [
     {"__identifier": "Door", "iid": "e-1", "defUid": 3, "px": [4, 8], "__pivot": [0.5, 1], "width": 8, "height": 6, "__tags": ["solid"],
      "__tile": {"tilesetUid": 4, "x": 1, "y": 11, "w": 8, "h": 8}, "fieldInstances": [
       {"__identifier": "life", "__type": "Int", "__value": 3}, {"__identifier": "key", "__type": "LocalEnum.Item", "__value": null},
       {"__identifier": "path", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 0}]},
       {"__identifier": "odds", "__type": "Array<Float>", "__value": [0.5, null]},
       {"__identifier": "to", "__type": "EntityRef", "__value": {"entityIid": "e-2"}},
       {"__identifier": "song", "__type": "FilePath", "__value": "../a.ogg"},
       {"__identifier": "face", "__type": "Tile", "__value": {"tilesetUid": 4, "x": 1, "y": 1, "w": 8, "h": 8}},
       {"__identifier": "icon", "__type": "Tile", "__value": {"tilesetUid": 5, "x": 0, "y": 0, "w": 16, "h": 16}}]}]},
    {"__identifier": "Ground", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 8, "layerDefUid": 1, "__tilesetDefUid": 4,
     "intGridCsv": [0, 7], "autoLayerTiles": [{"px": [0, 0], "src": [1, 1], "f": 1},
      {"px": [8, 0], "src": [21, 1], "f": 0}, {"px": [8, 0], "src": [11, 11], "f": 2, "a": 0.5}]}]},
  {"identifier": "Next", "worldX": -1, "worldY": -1, "externalRelPath": "a/Next.ldtkl", "layerInstances": null}]}
"##;

/// In the form of version 0.7.
const LEVEL: &str = r#"{"identifier": "Next", "pxWid": 16, "pxHei": 16, "layerInstances": [
 {"__identifier": "Ground", "__type": "IntGrid", "__cWid": 2, "__cHei": 2, "__gridSize": 8, "layerDefUid": 1, "__tilesetDefUid": 4,
  "intGrid": [{"coordId": 2, "v": 6}]}]}"#;

fn parse(bytes: impl AsRef<[u8]>) -> Result<World, FormatError> {
    let mut files = BTreeMap::from([("maps/a/Next.ldtkl".to_owned(), LEVEL.into())]);
    World::parse("maps/a.ldtk", bytes.as_ref(), &mut files)
}

fn ground(level: &Level) -> (&TileLayer, &TileLayer) {
    let kind = &level.layer("Ground").unwrap().kind;
    let LayerKind::IntGrid { values, art: Some(art) } = kind else { panic!("{kind:?}") };
    (values, art)
}

#[test]
fn a_project_gives_its_levels_in_their_places_with_their_layers_from_the_bottom_up() {
    let world = parse(PROJECT).unwrap();
    let [first, next] = &world.levels[..] else { panic!() };
    assert_eq!((first.position, next.bounds), (Vec2::ZERO, Rect::new(16.0, 0.0, 16.0, 16.0)));
    assert_eq!(first.background, Some(Color::hex(0x102030)));
    assert_eq!(
        Vec::from_iter(first.layers.iter().map(|it| &it.name)),
        ["background", "Ground", "Things"]
    );
    assert_eq!(
        (first.layers[2].parallax, first.layers[2].parallax_origin),
        (vec2(0.75, 1.0), vec2(8.0, 4.0))
    );
    assert_eq!(
        Vec::from_iter(&world.ignored),
        ["the pictures of `Icons`, which has no image file"]
    );

    let (values, art) = ground(first);
    assert_eq!(
        (values.tiles.get(IVec2::X).id(), &*values.tilesets[0].tiles[&6].class),
        (7, "lava")
    );
    assert_eq!(ground(next).0.tiles.get(IVec2::Y).id(), 7);
    assert_eq!(art.tiles.get(IVec2::ZERO), Tile::new(1).flipped(true, false, false));
    let stack = art.loose.all().iter().map(|it| (it.tile.id(), it.opacity));
    assert_eq!(
        (Vec::from_iter(stack), art.tiles.get(IVec2::X).id()),
        (vec![(3, 1.0), (5, 0.5)], 5)
    );
    assert_eq!(art.tilesets[0].tiles[&4].properties.get("tags"), Ok(vec!["Wet".to_owned()]));
}

#[test]
fn an_entity_has_its_box_its_picture_and_its_typed_fields() {
    let world = parse(PROJECT).unwrap();
    let door = world.levels[0].objects().next().unwrap();
    assert_eq!((door.rect(), &*door.tags[0]), (Rect::new(-4.0, -6.0, 8.0, 6.0), "solid"));
    let picture = door.picture.as_ref().unwrap();
    assert_eq!(
        (&*picture.image.path, picture.fill),
        ("maps/art/forêt.png", Fill::NineSlice([1, 2, 3, 4]))
    );
    let fields = &door.properties;
    assert_eq!((fields.get("life"), fields.get("key")), (Ok(3), Ok(None::<String>)));
    assert_eq!(
        (fields.get("path"), fields.get("path")),
        (Ok(vec![ivec2(1, 0)]), Ok(vec![vec2(12.0, 4.0)]))
    );
    assert_eq!(fields.get("odds"), Ok(vec![Some(0.5), None]));
    assert_eq!(
        (fields.get("to"), fields.get("song")),
        (Ok(ObjectId("e-2".into())), Ok("a.ogg".to_owned()))
    );
    assert_eq!(fields.get::<Picture>("face").unwrap().region, Region::new(1, 1, 8, 8));
    assert_eq!(
        fields.get::<String>("key").unwrap_err().to_string(),
        "maps/a.ldtk: `key` of the Door with id e-1 in `Été` is not set, but must be text"
    );
}

#[test]
fn a_lone_level_is_read_with_the_project_beside_its_folder_or_says_that_it_had_none() {
    let lone = |files: &mut BTreeMap<_, _>| {
        World::parse("maps/a/Next.ldtkl", LEVEL.as_bytes(), files).unwrap()
    };
    let found = lone(&mut [("maps/a.ldtk".to_owned(), PROJECT.into())].into());
    assert_eq!(found.levels[0].layers, parse(PROJECT).unwrap().levels[1].layers);
    assert_eq!((found.ignored.len(), lone(&mut [].into()).ignored.len()), (0, 1));
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let minified = serde_json::from_str::<Value>(PROJECT).unwrap().to_string();
    for bytes in [PROJECT, &minified].into_iter().flat_map(as_saved) {
        assert_eq!(parse(bytes).unwrap(), parse(PROJECT).unwrap());
    }
}

#[test]
fn errors_name_the_file_the_line_and_the_cause() {
    let cases = [
        ("a/Next", "a/Gone", "25: needs the level maps/a/Gone.ldtkl: no such file"),
        ("a/Next.ldtkl", "a.ldtk", "25: the level maps/a.ldtk refers to itself"),
        ("[0, 7]", "[0, 7, 7]", "22: `intGridCsv` must have 2x1 values"),
        ("\"__value\": 3", "\"__value\": 3.5", "15: `life` is \"3.5\", but must be a whole number"),
        ("\"px\": [4, 8]", "\"px\": [4]", "13: `px` must be a list of two numbers"),
        (
            "\"__cHei\": 1",
            "\"__cHei\": 99999999",
            "22: a map is limited to 67108864 cells, and 1048576 a side",
        ),
    ];
    for (from, to, expected) in cases {
        assert_eq!(
            parse(PROJECT.replace(from, to)).unwrap_err().to_string(),
            format!("maps/a.ldtk:{expected}")
        );
    }
}

#[test]
fn damage_never_panics() {
    let mut rng = fastrand::Rng::with_seed(1);
    for text in [PROJECT, LEVEL] {
        let results = (0..2000).map(|_| parse(damaged(text.as_bytes(), &mut rng)));
        let errors: Vec<_> = results.filter_map(Result::err).collect();
        assert!(errors.len() < 2000 && errors.iter().all(|error| error.file == "maps/a.ldtk"));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn each_field_type_of_the_corpus_has_its_value() {
    let bytes =
        std::fs::read(corpus("ldtk/samples/Test_file_for_API_showing_all_features.ldtk")).unwrap();
    let world = World::parse("a.ldtk", &bytes, &mut BTreeMap::new()).unwrap();
    let objects = || world.levels.iter().flat_map(Level::objects);
    let values =
        Vec::from_iter(objects().flat_map(|it| it.properties.iter()).map(|(_, value)| value));
    let text = |text: &str| Property::Text(text.into());
    for expected in [
        Property::Float(1.5),
        text("foo bar"),
        text("Value1"),
        Property::Color(Color::hex(0xd181e8)),
        Property::Point(ivec2(4, 17), vec2(72.0, 280.0)),
        Property::File("README.md".into()),
        Property::List([1, 2, 3].map(Property::Int).into()),
        Property::List(["A", "B", "C"].map(text).into()),
    ] {
        assert!(values.contains(&&expected), "{expected:?}");
    }
    assert!(objects().any(|object| values.contains(&&Property::Object(object.id.clone()))));
}

//! Small maps that ask for much memory or time.

use base64::Engine;
use footlight_formats::tiled::World;
use std::collections::BTreeMap;

fn parse(text: &str) -> Result<World, String> {
    World::parse("a", text.as_bytes(), &mut BTreeMap::new()).map_err(|error| error.to_string())
}

fn assert_refused(text: &str, cause: &str) {
    let error = parse(text).map(drop).unwrap_err();
    assert!(error.starts_with("a:1: ") && error.contains(cause), "{error}");
}

fn map(inside: &str) -> String {
    format!(r#"<map width="1" height="1" tilewidth="1" tileheight="1">{inside}</map>"#)
}

#[test]
fn all_layers_are_counted_before_the_first_is_decoded() {
    let layer = r#"<layer width="4096" height="4096"><data encoding="csv">x</data></layer>"#;
    assert_refused(&map(&format!("<group>{}</group>", layer.repeat(5))), "is limited to");
}

#[test]
fn a_large_layer_of_the_wrong_length_is_refused() {
    // A zstd frame of runs of 128 KiB, of which this layer needs 256.
    for (runs, cause) in [(255, "there are 8355840"), (9000, "there are more")] {
        let frame = [&b"\x28\xb5\x2f\xfd\0\x50"[..], &b"\x02\0\x10\0".repeat(runs), b"\x01\0\0"];
        let data = base64::engine::general_purpose::STANDARD.encode(frame.concat());
        let data = format!(r#"<data encoding="base64" compression="zstd">{data}</data>"#);
        assert_refused(
            &map(&format!(r#"<layer width="4096" height="2048">{data}</layer>"#)),
            cause,
        );
    }
}

#[test]
fn attributes_and_namespaces_are_limited_but_text_is_not() {
    let attributes = |count| String::from_iter((0..count).map(|n| format!(" a{n}='\">'")));
    assert!(parse(&map(&format!("<new{0}>{0}</new><!--{0}{0}-->", attributes(256)))).is_ok());
    assert_refused(&map(&format!("<new{}/>", attributes(257))), "256 attributes");
    assert_refused(&map(&"<new xmlns:a='a'/>".repeat(257)), "namespaces");
}

#[test]
fn a_template_that_names_a_template_is_refused() {
    assert_refused(r#"<template><object template="a"/></template>"#, "made from a template");
}

#[test]
fn a_long_name_is_not_copied_to_all_that_it_holds() {
    let name = "n".repeat(10_000);
    let set =
        format!(r#"<tileset name="{name}" tilewidth="1" tileheight="1"><tile id="0"/></tileset>"#);
    let world = parse(&set).unwrap();
    let error = world.levels[0].tilesets[0].tiles[&0].properties.get::<bool>("x").unwrap_err();
    assert!(error.cause.len() < 200, "{error}");
}

#[test]
fn what_ldtk_definitions_multiply_is_limited() {
    let project = |definitions: String| {
        let entities = vec![r#"{"defUid": 1, "px": [0, 0]}"#; 200].join(",");
        let layer = r#""__type": "Entities", "__gridSize": 1, "__cWid": 1, "__cHei": 1"#;
        let layers = format!(r#""layerInstances": [{{{layer}, "entityInstances": [{entities}]}}]"#);
        format!(
            r#"{{"defs": {{{definitions}}}, "levels": [{{"pxWid": 1, "pxHei": 1, {layers}}}]}}"#
        )
    };
    let (long, ids) = ("n".repeat(1 << 20), vec!["0"; 200].join(","));
    let tags = format!(r#""enumTags": [{{"enumValueId": "{long}", "tileIds": [{ids}]}}]"#);
    for (definitions, cause) in [
        (format!(r#""entities": [{{"uid": 1, "tags": ["{long}"]}}]"#), "128 MiB"),
        (format!(r#""tilesets": [{{"uid": 1, "tileGridSize": 1, {tags}}}]"#), "128 MiB"),
        (format!(r#""entities": [{{{}"uid": 1}}]"#, r#""a": 0, "#.repeat(256)), "256 members"),
    ] {
        assert_refused(&project(definitions), cause);
    }
}

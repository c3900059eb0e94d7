//! Sprite sheets in JSON.

use crate::image::files;
use crate::{as_saved, corpus, damaged};
use footlight_draw::{Rect, Region};
use footlight_formats::FormatError;
use footlight_formats::sheet::{self, Atlas, PlayDirection};
use glam::{ivec2, uvec2, vec2};

const ASEPRITE: &str = r#"{
 "frames": {
  "zoé 1": { "frame": { "x": 1, "y": 2, "w": 3, "h": 4 }, "rotated": true, "duration": 70,
    "spriteSourceSize": { "x": 5, "y": 6, "w": 3, "h": 4 }, "sourceSize": { "w": 16, "h": 12 } },
  "zoé 2": { "frame": { "x": 9, "y": 0, "w": 2, "h": 2 }, "duration": 30, "novelty": [1] }
 },
 "meta": {
  "image": "..\\art\\zoé.png",
  "frameTags": [{ "name": "été", "from": 0, "to": 1, "direction": "pingpong_reverse", "repeat": "3" }],
  "slices": [{ "name": "box", "keys": [{ "frame": 1, "bounds": { "x": 1, "y": 1, "w": 6, "h": 6 },
    "center": { "x": 2, "y": 2, "w": 2, "h": 2 }, "pivot": { "x": 3, "y": 6 } }] }]
 }
}
"#;
const BOX: &str = r#""frame": {"x": 0, "y": 0, "w": 8, "h": 8}"#;

fn parse(bytes: impl AsRef<[u8]>) -> Result<Atlas<String>, FormatError> {
    sheet::parse("sheets/a.json", bytes.as_ref(), |path| Err(format!("{path}: no such file")))
}

fn frames(names: &[&str]) -> String {
    let entries = names.iter().map(|name| format!(r#"{{"filename": "{name}", {BOX}}}"#));
    format!(r#""frames": [{}]"#, entries.collect::<Vec<_>>().join(","))
}

fn clips(atlas: &Atlas<String>) -> Vec<String> {
    atlas.clips.iter().map(|clip| format!("{} {:?}", clip.name, clip.frames)).collect()
}

#[test]
fn a_hash_is_read_with_trimming_tags_and_slices() {
    let atlas = parse(ASEPRITE).unwrap();
    assert_eq!(atlas.pages, ["art/zoé.png"]);
    assert_eq!(atlas.names, ["zoé 1", "zoé 2"]);
    let [first, second] = atlas.frames[..] else { panic!() };
    assert_eq!((first.region, first.rotated), (Region::new(1, 2, 4, 3), true));
    assert_eq!((first.offset, first.size, first.milliseconds), (ivec2(5, 6), uvec2(16, 12), 70));
    assert_eq!((second.size, second.milliseconds), (uvec2(2, 2), 30));
    assert_eq!(clips(&atlas), ["été [0, 1]"]);
    assert_eq!(
        (atlas.clips[0].direction, atlas.clips[0].repeat),
        (PlayDirection::PingPongReverse, 3)
    );
    let key = atlas.slices[0].at(1).unwrap();
    assert_eq!(
        (key.center, key.pivot),
        (Some(Rect::new(2.0, 2.0, 2.0, 2.0)), Some(vec2(3.0, 6.0)))
    );
    assert_eq!(atlas.slices[0].at(0), None);
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let (frames, meta) = ASEPRITE[1..ASEPRITE.len() - 2].split_once(",\n \"meta\"").unwrap();
    let reordered = format!("{{\"meta\"{meta},{frames}}}").replace('\n', "");
    for bytes in as_saved(ASEPRITE).into_iter().chain(as_saved(&reordered)) {
        assert!(sheet::is_sheet(&bytes));
        assert_eq!(parse(bytes).unwrap(), parse(ASEPRITE).unwrap());
    }
}

#[test]
fn a_sheet_is_told_from_other_json_even_when_it_is_cut_short() {
    assert!(sheet::is_sheet(&ASEPRITE.as_bytes()[..40]));
    assert!(sheet::is_sheet(br#"{"textures": [{"frames": []}]}"#));
    for other in [r#"{"layers": [{"frames": 1}]}"#, r#"{"textures": [{"source": 0}]}"#, "[1]", ""] {
        assert!(!sheet::is_sheet(other.as_bytes()), "{other}");
    }
}

#[test]
fn an_image_that_is_unnamed_or_on_the_artists_disk_is_sought_beside_the_sheet() {
    for (meta, page) in [("{}", "sheets/a.png"), (r#"{"image": "C:\\me\\b.png"}"#, "sheets/b.png")]
    {
        assert_eq!(
            parse(format!(r#"{{{}, "meta": {meta}}}"#, frames(&["a"]))).unwrap().pages,
            [page]
        );
    }
}

#[test]
fn packs_that_name_each_other_are_each_read_once_and_share_animations() {
    let pack = |name: &str, more: &str| {
        let meta = r#""meta": {"related_multi_packs": ["a.json", "b.json"]}"#;
        format!("{{{}, {meta}{more}}}", frames(&[name])).into_bytes()
    };
    let first = pack("one", r#", "animations": {"both": ["two", "one"]}"#);
    let atlas = sheet::parse("a.json", &first, |_| Ok::<_, String>(pack("two", ""))).unwrap();
    assert_eq!(atlas.pages, ["a.png", "b.png"]);
    assert_eq!((atlas.frames[1].page, clips(&atlas)), (1, vec!["both [1, 0]".to_owned()]));
    let error = parse(first).unwrap_err().to_string();
    assert_eq!(error, "sheets/a.json: in its multipack: sheets/b.json: no such file");
}

#[test]
fn numbered_frames_become_clips_across_the_textures_of_one_file() {
    let (a, b) = (frames(&["run_10.png", "key1.png", "run_9.png"]), frames(&["run_1.png"]));
    let json = format!(r#"{{"textures": [{{"image": "p", {a}}}, {{"image": "q", {b}}}]}}"#);
    let atlas = parse(json).unwrap();
    assert_eq!((atlas.pages.len(), clips(&atlas)), (2, vec!["run [3, 2, 0]".to_owned()]));
}

#[test]
fn borders_make_a_nine_patch_and_polygons_are_warned_of() {
    let more = r#""borders": {"left": 1, "top": 2, "right": 3, "bottom": 4}, "triangles": []"#;
    let atlas = parse(format!(r#"{{"frames": {{"p": {{{BOX}, {more}}}}}}}"#)).unwrap();
    assert_eq!(atlas.slices[0].at(0).unwrap().center, Some(Rect::new(1.0, 2.0, 4.0, 2.0)));
    assert!(atlas.warnings[0].starts_with("polygon frames"));
}

#[test]
fn faults_and_excesses_are_refused_with_their_cause() {
    let tags = vec![r#"{"name": "a", "from": 0, "to": 9999}"#; 500].join(",");
    for (json, expected) in [
        ("{}".to_owned(), "it has no `frames`"),
        (r#"{"frames": []}"#.to_owned(), "the sheet has no frames"),
        (r#"{"frames": 3}"#.to_owned(), "expected a list or an object"),
        (ASEPRITE.replace(r#""x": 9"#, r#""x": -9"#), "frame `zoé 2`: its position, (-9, 0)"),
        (ASEPRITE.replace(r#""3""#, r#""often""#), "`repeat` must be a count"),
        (format!(r#"{{{}, "animations": {{"a": ["stra"]}}}}"#, frames(&["star"])), "mean `star`"),
        (format!("{{{}}}", frames(&["a"; 70_000])), "over the limit"),
        (format!(r#"{{{}, "meta": {{"frameTags": [{tags}]}}}}"#, frames(&["a"; 10_000])), "limit"),
    ] {
        let error = parse(json).unwrap_err();
        assert!(error.file == "sheets/a.json" && error.cause.contains(expected), "{error}");
    }
}

#[test]
fn a_damaged_sheet_is_consistent_or_an_error_that_names_it() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..3000 {
        match parse(damaged(ASEPRITE.as_bytes(), &mut rng)) {
            Ok(atlas) => {
                let mut used = atlas.clips.iter().flat_map(|clip| &clip.frames);
                assert!(used.all(|&frame| (frame as usize) < atlas.frames.len()));
            }
            Err(error) => assert_eq!(error.file, "sheets/a.json"),
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_sheets_and_nothing_else_there_are_taken_for_sheets() {
    for path in files(&corpus(""), &["json", "tmj", "ldtk", "gltf"]) {
        let expected = path.starts_with(corpus("spritesheet"));
        assert_eq!(sheet::is_sheet(&std::fs::read(&path).unwrap()), expected, "{path:?}");
    }
}

#[test]
fn the_order_of_a_hashs_keys_matters_only_where_aseprites_names_do_not_give_it() {
    let names = |keys: [&str; 3], rest: &str| {
        let frames = keys.map(|key| {
            format!(r#""{key}": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}{rest}}}"#)
        });
        let text = format!(r#"{{"frames": {{{}}}}}"#, frames.join(","));
        let no_other = |_: &str| Err("no such file");
        footlight_formats::sheet::parse("a.json", text.as_bytes(), no_other).unwrap().names
    };
    let timed = r#", "duration": 100"#;
    assert_eq!(names(["b", "a10", "a2"], ""), ["a2", "a10", "b"]);
    assert_eq!(
        names(["a 10.ase", "a 9.ase", "a 0.ase"], timed),
        ["a 0.ase", "a 9.ase", "a 10.ase"]
    );
    assert_eq!(names(["walk 0", "walk 1", "idle 0"], timed), ["walk 0", "walk 1", "idle 0"]);
}

#[test]
fn a_multipack_that_leads_ever_deeper_through_a_linked_folder_is_refused() {
    let text =
        format!(r#"{{{}, "meta": {{"related_multi_packs": ["again/a.json"]}}}}"#, frames(&["a"]));
    let error = sheet::parse("a.json", text.as_bytes(), |_| Ok::<_, String>(text.clone().into()));
    assert!(error.unwrap_err().to_string().contains("over the limit of 1024 bytes"));
}

#[test]
fn a_scale_and_user_data_are_named() {
    for (meta, expected) in [
        (r#""scale": "1", "layers": [{"name": "a"}, 3]"#, None),
        (r#""scale": "0.5""#, Some("`scale` of 0.5")),
        (r#""scale": 2"#, Some("`scale` of 2")),
        (r#""layers": [{"cels": [{"data": "x"}]}]"#, Some("user data")),
        (r#""frameTags": [{"name": "a", "from": 0, "to": 0, "data": "x"}]"#, Some("user data")),
        (r#""slices": [{"name": "a", "keys": [], "data": "x"}]"#, Some("user data")),
    ] {
        let json = format!(r#"{{{}, "meta": {{{meta}}}}}"#, frames(&["a"]));
        let atlas = footlight_formats::sheet::parse("a.json", json.as_bytes(), |_| Err("none"));
        let warnings = atlas.unwrap().warnings;
        assert_eq!(warnings.len(), usize::from(expected.is_some()), "{meta}");
        assert!(warnings.iter().zip(expected).all(|(found, wanted)| found.contains(wanted)));
    }
}

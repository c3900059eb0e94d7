//! Aseprite files.

use crate::image::{files, load};
use crate::{corpus, damaged};
use footlight_draw::{Pixels, Rect};
use footlight_formats::aseprite::Aseprite;
use footlight_formats::image;
use footlight_formats::sheet::{Atlas, PlayDirection};
use glam::{uvec2, vec2};
use std::io::Write;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

fn dwords(values: &[u32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn string(text: &str) -> Vec<u8> {
    [&words(&[text.len() as i32]), text.as_bytes()].concat()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn chunk(kind: i32, parts: &[&[u8]]) -> Vec<u8> {
    let body = parts.concat();
    [dwords(&[body.len() as u32 + 6]), words(&[kind]), body].concat()
}

/// Frame `n` lasts `10 * (n + 1)` ms.
fn file(size: [i32; 2], bits: i32, flags: i32, frames: &[Vec<Vec<u8>>]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xa5e0, frames.len() as i32, size[0], size[1], bits, flags]);
    bytes.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        let head = words(&[chunks.len() as i32, number * 10, 0, 0, 0]);
        bytes.extend(chunk(0xf1fa, &[&head, &chunks.concat()]));
    }
    bytes
}

fn layer(flags: i32, kind: i32, level: i32, mode: i32, opacity: i32) -> Vec<u8> {
    chunk(0x2004, &[&words(&[flags, kind, level, 0, 0, mode, opacity, 0]), &string("é"), &[0; 4]])
}

fn plain() -> Vec<u8> {
    layer(1, 0, 0, 0, 255)
}

fn any_cel(layer: i32, x: i32, kind: i32, z: i32, data: &[&[u8]]) -> Vec<u8> {
    chunk(0x2005, &[&words(&[layer, x, 0]), &[255], &words(&[kind, z]), &[0; 5], &data.concat()])
}

/// A cel of one row.
fn cel<const N: usize>(layer: i32, x: i32, z: i32, row: &[[u8; N]]) -> Vec<u8> {
    any_cel(layer, x, 2, z, &[&words(&[row.len() as i32, 1]), &zlib(row.as_flattened())])
}

fn tag(name: &str, from: i32, to: i32, direction: u8, repeat: i32) -> Vec<u8> {
    let head = words(&[1, 0, 0, 0, 0, from, to]);
    chunk(0x2018, &[&head, &[direction], &words(&[repeat]), &[0; 10], &string(name)])
}

fn palette(first: u32, colors: &[[u8; 4]]) -> Vec<u8> {
    let entries: Vec<_> = colors.iter().flat_map(|color| [&[0, 0], &color[..]].concat()).collect();
    chunk(0x2019, &[&dwords(&[256, first, first + colors.len() as u32 - 1, 0, 0]), &entries])
}

fn picture(bytes: &[u8], frame: u32) -> Vec<[u8; 4]> {
    Aseprite::parse("a.ase", bytes).unwrap().picture(frame).unwrap().into_rgba()
}

fn atlas(bytes: &[u8]) -> Result<Atlas<Pixels>, String> {
    Aseprite::parse("a.ase", bytes).and_then(Aseprite::into_atlas).map_err(|e| e.to_string())
}

/// Frame `index` of `atlas`, untrimmed.
fn unpacked(atlas: &Atlas<Pixels>, index: usize) -> Pixels {
    let frame = atlas.frames[index];
    Pixels::from_fn(frame.size.x, frame.size.y, |x, y| {
        let inner = uvec2(x, y).wrapping_sub(frame.offset.as_uvec2());
        if inner.cmpge(frame.region.size()).any() {
            return CLEAR.into();
        }
        let at = inner + uvec2(frame.region.x.into(), frame.region.y.into());
        atlas.pages[frame.page].get(at.x, at.y).unwrap()
    })
}

#[test]
fn each_blend_mode_gives_the_value_of_its_formula() {
    let expected = [
        [60, 140, 220],
        [47, 55, 43],
        [213, 185, 227],
        [171, 110, 86],
        [60, 100, 50],
        [200, 140, 220],
        [255, 222, 255],
        [21, 0, 17],
        [94, 115, 199],
        [177, 106, 96],
        [140, 40, 170],
        [166, 130, 184],
        [63, 138, 213],
        [205, 98, 45],
        [59, 139, 219],
        [200, 100, 50],
        [255, 240, 255],
        [140, 0, 0],
        [255, 182, 58],
    ];
    for (mode, [r, g, b]) in (0..).zip(expected) {
        let cels = [cel(0, 0, 0, &[[200, 100, 50, 255]]), cel(1, 0, 0, &[[60, 140, 220, 255]; 2])];
        let chunks = [[plain(), layer(1, 0, 0, mode, 255)], cels].concat();
        // Over nothing, every mode is Normal.
        let expected = [[r, g, b, 255], [60, 140, 220, 255]];
        assert_eq!(picture(&file([2, 1], 32, 1, &[chunks]), 0), expected, "mode {mode}");
    }
}

#[test]
fn hidden_groups_and_reference_layers_are_not_drawn() {
    let layers = [layer(0, 1, 0, 0, 0), layer(1, 0, 1, 0, 255), layer(65, 0, 0, 0, 255), plain()];
    let cels = [cel(1, 0, 0, &[RED]), cel(2, 1, 0, &[GREEN]), cel(3, 2, 0, &[BLUE; 5])];
    let bytes = file([3, 1], 32, 1, &[[&layers[..], &cels].concat()]);
    assert_eq!(image::decode("a.png", &bytes).unwrap().rgba(), [CLEAR, CLEAR, BLUE]);
    let mut sprite = Aseprite::parse("a.ase", &bytes).unwrap();
    *sprite.layers().next().unwrap().1 = true;
    assert_eq!(sprite.picture(0).unwrap().rgba(), [RED, CLEAR, BLUE]);
}

#[test]
fn opacity_counts_only_where_the_header_says_and_a_group_fades_as_one() {
    let layers = [layer(1, 1, 0, 0, 128), layer(1, 0, 1, 0, 255), layer(1, 0, 1, 0, 51)];
    let chunks = [&layers[..], &[cel(1, 0, 0, &[RED]), cel(2, 0, 0, &[BLUE])]].concat();
    let with = |flags| picture(&file([1, 1], 32, flags, std::slice::from_ref(&chunks)), 0)[0];
    assert_eq!([with(0), with(1), with(3)], [BLUE, [204, 0, 51, 255], [204, 0, 51, 128]]);
}

#[test]
fn a_z_index_moves_a_cel_among_the_layers_and_a_linked_cel_has_its_own() {
    let link = |layer, z| any_cel(layer, 0, 1, z, &[&words(&[0])]);
    let frames = [
        vec![plain(), plain(), plain(), cel(0, 0, 0, &[RED]), cel(2, 0, 0, &[BLUE])],
        vec![link(0, 1), link(2, 0)],
        vec![link(0, 2), link(2, 0)],
        vec![link(0, 0), link(2, -2)],
    ];
    for flags in [1, 3] {
        let bytes = file([1, 1], 32, flags, &frames);
        assert_eq!([0, 1, 2, 3].map(|frame| picture(&bytes, frame)[0]), [BLUE, BLUE, RED, RED]);
    }
}

#[test]
fn the_clear_index_shows_only_on_a_background_and_palettes_change_by_frame() {
    let frames = |flags| {
        let first = [palette(0, &[RED, GREEN]), layer(flags, 0, 0, 0, 255)];
        let link = any_cel(0, 0, 1, 0, &[&words(&[0])]);
        [[&first[..], &[cel(0, 0, 0, &[[0], [1]])]].concat(), vec![palette(1, &[BLUE]), link]]
    };
    assert_eq!(picture(&file([2, 1], 8, 1, &frames(1)), 0), [CLEAR, GREEN]);
    assert_eq!(picture(&file([2, 1], 8, 1, &frames(9)), 1), [RED, BLUE]);
    let six_bits = chunk(0x0011, &[&[1, 0, 1, 1, 63, 0, 0]]);
    let old = file([1, 1], 8, 0, &[vec![six_bits, plain(), cel(0, 0, 0, &[[1]])]]);
    assert_eq!(picture(&old, 0), [RED]);
}

/// Grey tiles of 2x2: an empty cell, then one tile as it is, with each flip, and turned.
fn tilemap() -> Vec<Vec<u8>> {
    let tiles = zlib(&[[9, 255].repeat(4), vec![1, 255, 2, 255, 3, 255, 4, 255]].concat());
    let head = [dwords(&[0, 6, 2]), words(&[2, 2]), vec![0; 16], string("tiles")].concat();
    let (x, y, diagonal) = (1 << 31, 1 << 30, 1 << 29);
    let masks = [words(&[6, 1, 32]), dwords(&[diagonal - 1, x, y, diagonal]), vec![0; 10]].concat();
    let cells = zlib(&dwords(&[0, 1, 1 | x, 1 | y, 1 | diagonal, 1 | x | diagonal]));
    let tileset = chunk(0x2023, &[&head, &dwords(&[tiles.len() as u32]), &tiles]);
    vec![tileset, layer(1, 2, 0, 0, 255), any_cel(0, -1, 3, 0, &[&masks, &cells])]
}

#[test]
fn tiles_are_flipped_and_turned() {
    let greys = picture(&file([11, 2], 16, 1, &[tilemap()]), 0);
    let digits: String = greys.iter().map(|pixel| pixel[0].to_string()).collect();
    assert_eq!(digits, concat!("01221341331", "03443122442"));
}

#[test]
fn a_sheet_has_the_tags_and_durations_and_stores_equal_frames_once() {
    let tags = [tag("wave", 0, 2, 3, 4), tag("long", 1, 9, 7, 0), tag("gone", 5, 9, 0, 0)];
    let first = [&[plain(), cel(0, 5, 0, &[RED, GREEN])], &tags[..]].concat();
    let bytes = file([20, 1], 32, 1, &[first, vec![], vec![cel(0, 11, 0, &[RED, GREEN])]]);
    let sheet = atlas(&bytes).unwrap();
    assert_eq!(
        sheet.frames.iter().map(|frame| frame.milliseconds).collect::<Vec<_>>(),
        [10, 20, 30]
    );
    assert_eq!(sheet.pages.iter().map(Pixels::size).collect::<Vec<_>>(), [uvec2(4, 1)]);
    (0..3).for_each(|n| assert_eq!(unpacked(&sheet, n).rgba(), picture(&bytes, n as u32)));
    let [wave, long] = &sheet.clips[..] else { panic!("{:?}", sheet.clips) };
    assert_eq!((&*wave.name, &*wave.frames), ("wave", &[0, 1, 2][..]));
    assert_eq!((wave.direction, wave.repeat), (PlayDirection::PingPongReverse, 4));
    assert_eq!(long.frames, [1, 2]);
    assert_eq!(sheet.warnings.len(), 3, "{:?}", sheet.warnings);
}

#[test]
fn frames_that_overflow_a_page_go_on_the_next() {
    let column = |grey: u8| any_cel(0, 0, 0, 0, &[&words(&[1, 1100]), &[grey, 255].repeat(1100)]);
    let dot = |x| any_cel(1, x, 0, 0, &[&words(&[1, 1]), &[9, 255]]);
    let frames = [vec![plain(), plain(), column(1), dot(1100)], vec![column(2), dot(1100)]];
    let bytes = file([1101, 1100], 16, 1, &frames);
    let sheet = atlas(&bytes).unwrap();
    assert_eq!(sheet.pages.len(), 2);
    assert!(unpacked(&sheet, 1).rgba() == picture(&bytes, 1));
}

#[test]
fn faults_and_excesses_are_refused_with_their_place() {
    let one = |chunks: &[Vec<u8>]| file([1, 1], 32, 3, &[chunks.to_vec()]);
    let sized = |side| any_cel(0, 0, 2, 0, &[&words(&[side, side]), &zlib(&RED)]);
    let link = any_cel(0, 0, 1, 0, &[&words(&[0])]);
    let mut linked = vec![vec![link.clone()]; 9];
    linked[0] = vec![plain(), sized(16_000)];
    let nested: Vec<_> = (0..70).map(|level| layer(1, 1, level, 0, 0)).collect();
    for (bytes, expected) in [
        (one(&[plain(), link]), "frame 0, byte 174: a cel is linked to frame 0, which has none"),
        (one(&[cel(3, 0, 0, &[RED])]), "on layer 3, which is missing"),
        (one(&[layer(1, 0, 2, 0, 0)]), "in a group that is missing"),
        (one(&[plain(), sized(16_000)]), "byte 174: the pixels are damaged"),
        (one(&[plain(), sized(60_000)]), "a cel is over the limit"),
        (one(&nested), "nested over the limit"),
        (file([1, 1], 32, 1, &linked), "over the limit"),
        (file([60_000, 1], 32, 1, &[vec![]]), "over the limit"),
        (file([4000, 4000], 32, 1, &vec![vec![]; 20]), "over the limit"),
        (file([1, 1], 24, 1, &[vec![]]), "24 bits"),
    ] {
        let error = atlas(&bytes).unwrap_err();
        assert!(error.starts_with("a.ase: ") && error.contains(expected), "{error}");
    }
}

#[test]
fn a_cut_file_is_an_error_and_a_damaged_one_never_panics() {
    let slice = chunk(0x2022, &[&dwords(&[1, 3, 0]), &string("box"), &dwords(&[1; 11])]);
    let more = [layer(1, 1, 0, 0, 9), layer(1, 0, 1, 12, 99), cel(2, 1, 1, &[[7, 99]; 4])];
    let first =
        [&tilemap()[..], &more, &[slice, tag("a", 0, 1, 2, 1), palette(0, &[RED])]].concat();
    let bytes = file([11, 2], 16, 3, &[first, vec![any_cel(0, 0, 1, 0, &[&words(&[0])])]]);
    assert_eq!(atlas(&bytes).unwrap().slices.len(), 1);
    assert!((0..bytes.len()).all(|length| atlas(&bytes[..length]).is_err()));
    let mut rng = fastrand::Rng::with_seed(3);
    for round in 0..6000 {
        let mut bytes = if round % 3 == 0 { damaged(&bytes, &mut rng) } else { bytes.clone() };
        // Most changes of length stop at the frame's header, so bytes are also changed in place.
        let at = rng.usize(12..bytes.len());
        bytes[at] = if rng.bool() { rng.u8(..) } else { rng.u8(..4) };
        match atlas(&bytes) {
            Ok(sheet) => assert!(sheet.frames.iter().all(|frame| frame.page < sheet.pages.len())),
            Err(error) => assert!(error.starts_with("a.ase: "), "{error}"),
        }
    }
}

fn assert_same(found: &Pixels, expected: &Pixels, name: &str) {
    assert_eq!(found.size(), expected.size(), "{name}");
    for (a, b) in found.rgba().iter().zip(expected.rgba()) {
        assert!(a == b || (a[3], b[3]) == (0, 0), "{name}: {a:?} should be {b:?}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn each_corpus_file_loads_and_matches_its_references() {
    let mut compared = 0;
    for path in files(&corpus(""), &["aseprite", "ase"]) {
        let sheet = atlas(&std::fs::read(&path).unwrap()).unwrap();
        assert!(sheet.warnings.iter().all(|it| it.contains("user data")), "{path:?}");
        let stem = path.file_stem().unwrap().to_str().unwrap();
        let numbered = (0..sheet.frames.len()).map(|n| (n, format!("{stem}_{:02}.png", n + 1)));
        for (frame, name) in numbered.chain([(0, format!("{stem}.png"))]) {
            let reference = corpus("aseprite/asefile").join(&name);
            if reference.exists() && stem != "tileset" {
                assert_same(&unpacked(&sheet, frame), &load(&reference), &name);
                compared += 1;
            }
        }
    }
    assert_eq!(compared, 19);

    let path = |name: &str| corpus("aseprite/asefile").join(name);
    let bytes = std::fs::read(path("layers_and_tags.aseprite")).unwrap();
    let mut sprite = Aseprite::parse("", &bytes).unwrap();
    sprite.layers().enumerate().for_each(|(index, (_, visible))| *visible = index == 1);
    assert_same(&sprite.picture(2).unwrap(), &load(&path("single_layer.png")), "one layer");
    let bytes = std::fs::read(path("tileset.aseprite")).unwrap();
    let tiles = Aseprite::parse("", &bytes).unwrap().tileset(0).unwrap();
    assert_same(&tiles, &load(&path("tileset.png")), "tileset");

    let slices = atlas(&std::fs::read(path("slice_advanced.aseprite")).unwrap()).unwrap().slices;
    assert_eq!((&*slices[0].name, slices[0].keys.len()), ("Slice 1", 4));
    assert_eq!(slices[0].at(0).unwrap().pivot.unwrap() * vec2(1.0, 0.0), vec2(4.0, 0.0));
    assert_eq!(slices[1].keys[0].center, Some(Rect::new(3.0, 3.0, 2.0, 2.0)));
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_beetles_match_a_browsers_pictures() {
    let folder = corpus("aseprite/excalibur");
    for (name, reference) in [
        ("rgba-multi-animation", "rgba"),
        ("indexed-multi-animation", "rgba"),
        ("rgba-multi-layer", "rgba-layers"),
        ("grayscale-multi-animation", "grayscale"),
    ] {
        let found = load(&folder.join(format!("beetle-{name}.aseprite")));
        let expected = load(&folder.join(format!("expected-{reference}.png")));
        assert_eq!(found.size(), expected.size());
        for (a, b) in found.rgba().iter().zip(expected.rgba()) {
            let alpha = f32::from(a[3]) / 255.0;
            for (c, ground) in [23.0, 107.0, 170.0].into_iter().enumerate() {
                let over = f32::from(a[c]) * alpha + ground * (1.0 - alpha);
                assert!((over - f32::from(b[c])).abs() <= 2.0, "{name}: {a:?} and {b:?}");
            }
        }
    }
}

#[test]
fn user_data_is_named_unless_it_is_only_a_colour() {
    for (flags, count) in [(0, 0), (2, 0), (1, 1), (4, 1)] {
        let data = chunk(0x2020, &[&dwords(&[flags, 0, 0])]);
        let sheet = atlas(&file([1, 1], 32, 1, &[vec![plain(), data.clone(), data]])).unwrap();
        assert_eq!(sheet.warnings.iter().filter(|it| it.contains("user data")).count(), count);
    }
}

#[test]
fn saturation_leaves_one_of_two_lowest_channels_as_the_editor_does() {
    let blend = |back: [u8; 4]| {
        let chunks = vec![
            plain(),
            layer(1, 0, 0, 13, 255),
            cel(0, 0, 0, &[back]),
            cel(1, 0, 0, &[[150, 100, 50, 255]]),
        ];
        picture(&file([1, 1], 32, 1, &[chunks]), 0)[0]
    };
    // By the W3C's formula, the two equal channels would stay equal.
    for (back, expected) in [
        ([100, 100, 200, 255], [170, 70, 170, 255]),
        ([200, 100, 100, 255], [141, 141, 41, 255]),
        ([100, 100, 100, 255], [170, 70, 70, 255]),
        ([100, 200, 100, 255], [100, 200, 100, 255]),
    ] {
        // The editor rounds down, so a whole level can come out one less.
        let found = blend(back);
        assert!((0..4).all(|c| found[c].abs_diff(expected[c]) <= 1), "{back:?}: {found:?}");
    }
}

//! Pictures in each format.

use crate::{corpus, damaged};
use footlight_draw::{Color, Pixels};
use footlight_formats::{image, png};
use std::path::{Path, PathBuf};

/// Every file under `folder` with one of `extensions`.
pub fn files(folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(files(&path, extensions));
        } else if extensions.iter().any(|wanted| path.extension().is_some_and(|e| e == *wanted)) {
            found.push(path);
        }
    }
    found.sort();
    found
}

pub fn load(path: &Path) -> Pixels {
    image::decode(&path.to_string_lossy(), &std::fs::read(path).unwrap()).unwrap()
}

fn segment(marker: u8, body: &[u8]) -> Vec<u8> {
    [&[0xff, marker], &(body.len() as u16 + 2).to_be_bytes()[..], body].concat()
}

/// A baseline JPEG of flat 8x8 blocks, `columns` wide, each given as its `N` components.
fn jpeg<const N: usize>(columns: u8, blocks: &[[u8; N]], extra: &[u8]) -> Vec<u8> {
    let (mut bits, mut last) = (String::new(), [128; N]);
    for block in blocks {
        for (&value, last) in block.iter().zip(&mut last) {
            let step = i32::from(value) - std::mem::replace(last, value.into());
            let size = (32 - step.abs().leading_zeros()) as usize;
            bits += &format!("{size:04b}");
            bits += &format!("{:032b}", step - i32::from(step < 0))[32 - size..];
            bits += "0";
        }
    }
    let mut scan = Vec::new();
    for byte in bits.as_bytes().chunks(8) {
        scan.push(
            u8::from_str_radix(&format!("{:1<8}", str::from_utf8(byte).unwrap()), 2).unwrap(),
        );
        scan.extend(scan.ends_with(&[0xff]).then_some(0));
    }
    let mut frame = vec![8, 0, blocks.len() as u8 / columns * 8, 0, columns * 8, N as u8];
    frame.extend((1..=N as u8).flat_map(|id| [id, 0x11, 0]));
    let components: Vec<_> = (1..=N as u8).flat_map(|id| [id, 0]).collect();
    [
        &[0xff, 0xd8],
        extra,
        &segment(0xdb, &[&[0][..], &[8; 64]].concat()),
        &segment(0xc0, &frame),
        &segment(0xc4, &[&[0, 0, 0, 0, 9][..], &[0; 12], &[0, 1, 2, 3, 4, 5, 6, 7, 8]].concat()),
        &segment(0xc4, &[&[0x10, 1][..], &[0; 16]].concat()),
        &segment(0xda, &[&[N as u8][..], &components, &[0, 63, 0]].concat()),
        &scan,
        &[0xff, 0xd9],
    ]
    .concat()
}

fn exif(orientation: u8, big_endian: bool) -> Vec<u8> {
    let tiff: &[u8] = if big_endian {
        &[b'M', b'M', 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0]
    } else {
        &[b'I', b'I', 42, 0, 8, 0, 0, 0, 1, 0, 0x12, 1, 3, 0, 1, 0, 0, 0, orientation, 0, 0, 0]
    };
    segment(0xe1, &[b"Exif\0\0", tiff, &[0; 4]].concat())
}

const SIX: [[u8; 1]; 6] = [[10], [20], [30], [40], [50], [60]];

#[test]
fn a_jpeg_is_turned_upright_from_all_eight_orientations() {
    let upright = ["123/456", "321/654", "654/321", "456/123"];
    let turned = ["14/25/36", "41/52/63", "63/52/41", "36/25/14"];
    for (orientation, expected) in (1..).zip(upright.into_iter().chain(turned)) {
        for big_endian in [false, true] {
            let read = image::decode("a", &jpeg(3, &SIX, &exif(orientation, big_endian))).unwrap();
            let block = |x, y| (read.get(x * 8, y * 8).unwrap().g / 10).to_string();
            let row = |y| (0..read.size().x / 8).map(|x| block(x, y)).collect::<String>();
            assert_eq!((0..read.size().y / 8).map(row).collect::<Vec<_>>().join("/"), expected);
        }
    }
}

#[test]
fn a_jpeg_reads_in_each_colour_space() {
    let adobe = |transform| segment(0xee, &[b"Adobe\0\x64\0\0\0\0", &[transform][..]].concat());
    for (space, bytes, expected) in [
        ("grey", jpeg(1, &[[77]], &[]), [77, 77, 77]),
        ("YCbCr", jpeg(1, &[[76, 85, 255]], &[]), [254, 0, 0]),
        ("RGB", jpeg(1, &[[200, 100, 50]], &adobe(0)), [200, 100, 50]),
        ("CMYK", jpeg(1, &[[200, 100, 50, 128]], &adobe(0)), [100, 50, 25]),
        ("YCCK", jpeg(1, &[[76, 85, 255, 128]], &adobe(2)), [0, 128, 128]),
    ] {
        let found = image::decode(space, &bytes).unwrap().rgba()[9];
        let near = found.iter().zip(expected).all(|(found, wanted)| found.abs_diff(wanted) <= 1);
        assert!(near && found[3] == 255, "{space}: {found:?}");
    }
}

#[test]
fn a_jpeg_that_is_cut_anywhere_is_an_error_but_stray_bytes_are_forgiven() {
    let thumbnail = segment(0xe2, &jpeg(1, &[[0]], &[]));
    let bytes = jpeg(3, &SIX, &thumbnail);
    for length in 2..bytes.len() {
        let error = image::decode("a.jpg", &bytes[..length]).unwrap_err();
        assert_eq!(error.to_string(), "a.jpg: this JPEG is cut short");
    }
    let untidy =
        [jpeg(3, &SIX, &[&thumbnail[..], b"stray"].concat()), b"trailer".to_vec()].concat();
    assert_eq!(image::decode("a.jpg", &untidy), image::decode("a.jpg", &bytes));
}

#[test]
fn a_jpeg_that_is_too_large_or_of_a_rare_kind_is_refused_by_its_header() {
    for (marker, frame, expected) in [
        (0xc0, [8, 0xff, 0xff, 0xff, 0xff], "over the limit"),
        (0xc2, [8, 0x40, 0, 0x40, 0], "cannot hold 16384x16384"),
        (0xc1, [12, 0, 8, 0, 8], "12-bit JPEGs are not supported"),
        (0xc3, [8, 0, 8, 0, 8], "lossless JPEGs are not supported"),
    ] {
        let error = image::decode("a", &jpeg(1, &[[0]], &segment(marker, &frame))).unwrap_err();
        assert!(error.cause.contains(expected), "{error}");
    }
    let thirds = jpeg(1, &[[0]], &segment(0xc0, &[8, 0, 8, 0, 8, 1, 1, 0x31, 0]));
    assert!(image::decode("a", &thirds).unwrap_err().cause.contains("subsampled by 3"));
}

#[test]
fn a_damaged_jpeg_is_a_picture_or_an_error_that_names_it() {
    let bytes = jpeg(2, &[[1, 2, 3], [90, 200, 7], [255, 0, 9], [4, 4, 4]], &exif(6, true));
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..2000 {
        match image::decode("a.jpg", &damaged(&bytes, &mut rng)) {
            Ok(read) => assert!(!read.rgba().is_empty()),
            Err(error) => assert_eq!(error.file, "a.jpg"),
        }
    }
}

#[test]
fn the_content_decides_the_format_and_others_are_refused_by_name() {
    let red = Pixels::new(2, 1, Color::RED);
    assert_eq!(image::decode("a.jpg", &png::encode("", &red).unwrap()).unwrap(), red);
    for (file, bytes, expected) in [
        ("a.png", &b"BM6\0\0\0"[..], "BMP images"),
        ("a.png", b"8BPS\0\x01", "Photoshop (PSD) images"),
        ("a.png", b"<?xml version='1.0'?><svg/>", "SVG images"),
        ("a.TGA", b"\0\0\x02\0", "TGA images"),
        ("a.png", b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        ("a.png", b"hello", "not a PNG, JPEG, GIF, WebP or Aseprite file"),
        ("a.png", b"", "the file is empty"),
    ] {
        let error = image::decode(file, bytes).unwrap_err();
        assert!(error.file == file && error.cause.contains(expected), "{error}");
    }
}

#[test]
#[ignore = "needs the corpus"]
fn each_corpus_jpeg_matches_its_reference_and_is_an_error_when_cut() {
    let differences = |a: &Pixels, b: &Pixels| -> Vec<u8> {
        assert_eq!(a.size(), b.size());
        let pairs = a.rgba().as_flattened().iter().zip(b.rgba().as_flattened());
        pairs.map(|(a, b)| a.abs_diff(*b)).collect()
    };
    let jpegs = files(&corpus("jpeg/jpeg-decoder"), &["jpg"]);
    assert_eq!(jpegs.len(), 8);
    let mut rng = fastrand::Rng::with_seed(2);
    for path in jpegs {
        let all = differences(&load(&path), &load(&path.with_extension("png")));
        let worst = all.into_iter().max().unwrap();
        assert!(worst <= 4, "{path:?} is off by {worst}");
        let bytes = std::fs::read(&path).unwrap();
        assert!((0..bytes.len()).all(|length| image::decode("a", &bytes[..length]).is_err()));
        for _ in 0..500 {
            let error = image::decode("a", &damaged(&bytes, &mut rng)).err();
            assert!(error.is_none_or(|error| error.file == "a"));
        }
    }
    let photo = |digit| load(&corpus(&format!("jpeg/exif-orientation/Landscape_{digit}.jpg")));
    let all = differences(&photo(1), &photo(6));
    assert!(all.iter().map(|&difference| usize::from(difference)).sum::<usize>() < all.len() * 4);
}

#[test]
fn a_jpeg_whose_scans_cannot_hold_its_size_is_refused_however_it_is_padded() {
    for marker in [0xc0, 0xc9] {
        let mut bytes = jpeg(3, &SIX, &segment(0xfe, &[0; 60_000]).repeat(10));
        let at = bytes.windows(2).position(|pair| pair == [0xff, 0xc0]).unwrap();
        bytes[at + 1] = marker;
        bytes[at + 5..at + 9].copy_from_slice(&[0x40, 0, 0x40, 0]);
        let error = image::decode("a.jpg", &bytes).map(drop).unwrap_err();
        assert!(error.cause.ends_with("cannot hold 16384x16384"), "{error}");
    }
}

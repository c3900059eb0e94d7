//! GIF, WebP and animated PNG. Each sample is 3 by 1 and has the same five frames.

use crate::damaged;
use footlight_formats::image::{self, Animated};

const R: [u8; 4] = [255, 0, 0, 255];
const G: [u8; 4] = [0, 255, 0, 255];
const B: [u8; 4] = [0, 0, 255, 255];
const O: [u8; 4] = [0; 4];

#[derive(Clone, Copy, PartialEq)]
enum After {
    Keep,
    Clear,
}

/// Each frame's left edge, its pixels, what becomes of them, and its hundredths of a second.
const PATCHES: [(u16, &[[u8; 4]], After, u16); 5] = [
    (0, &[R, R, R], After::Keep, 4),
    (0, &[O, G], After::Keep, 5),
    (2, &[B], After::Clear, 0),
    (0, &[B, O, O], After::Keep, 30),
    (0, &[R], After::Keep, 7),
];
const FRAMES: [[[u8; 4]; 3]; 5] = [[R, R, R], [R, G, R], [R, G, B], [B, G, O], [R, G, O]];

fn apng(plays: u32, has_cover: bool) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_animated(5, plays).unwrap();
    encoder.set_sep_def_img(has_cover).unwrap();
    let mut writer = encoder.write_header().unwrap();
    if has_cover {
        writer.write_image_data([G; 3].as_flattened()).unwrap();
    }
    for (left, pixels, after, delay) in PATCHES {
        let dispose = [png::DisposeOp::None, png::DisposeOp::Background][after as usize];
        writer.reset_frame_position().unwrap();
        writer.set_frame_dimension(pixels.len() as u32, 1).unwrap();
        writer.set_frame_position(left.into(), 0).unwrap();
        writer.set_frame_delay(delay, 100).unwrap();
        writer.set_blend_op(png::BlendOp::Over).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.write_image_data(pixels.as_flattened()).unwrap();
    }
    writer.finish().unwrap();
    bytes
}

#[cfg(feature = "gif")]
fn gif_of(size: [u16; 2], patches: &[(u16, &[[u8; 4]], gif::DisposalMethod, u16)]) -> Vec<u8> {
    let palette = [O, R, G, B].map(|[r, g, b, _]| [r, g, b]);
    let mut encoder =
        gif::Encoder::new(Vec::new(), size[0], size[1], palette.as_flattened()).unwrap();
    encoder.set_repeat(gif::Repeat::Finite(1)).unwrap();
    for &(left, pixels, dispose, delay) in patches {
        let index = |pixel| [O, R, G, B].iter().position(|it| it == pixel).unwrap() as u8;
        let (buffer, width) = (pixels.iter().map(index).collect(), pixels.len() as u16);
        let frame = gif::Frame {
            left,
            width,
            height: 1,
            buffer,
            dispose,
            delay,
            transparent: Some(0),
            ..Default::default()
        };
        encoder.write_frame(&frame).unwrap();
    }
    encoder.into_inner().unwrap()
}

#[cfg(feature = "webp")]
fn webp(size: [u32; 2]) -> Vec<u8> {
    let chunk = |name: &[u8], body: &[u8]| {
        [name, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat()
    };
    let triples = |numbers: &[u32]| {
        Vec::from_iter(numbers.iter().flat_map(|it| it.to_le_bytes().into_iter().take(3)))
    };
    let header = [&[0x12, 0, 0, 0][..], &triples(&size.map(|side| side - 1))].concat();
    let mut body =
        [b"WEBP".to_vec(), chunk(b"VP8X", &header), chunk(b"ANIM", &[9, 9, 9, 9, 2, 0])].concat();
    for (left, pixels, after, delay) in PATCHES {
        let (mut still, width) = (Vec::new(), pixels.len() as u32);
        let encoder = image_webp::WebPEncoder::new(&mut still);
        encoder.encode(pixels.as_flattened(), width, 1, image_webp::ColorType::Rgba8).unwrap();
        let place = triples(&[u32::from(left) / 2, 0, width - 1, 0, u32::from(delay) * 10]);
        body.extend(chunk(b"ANMF", &[&place, &[after as u8][..], &still[12..]].concat()));
    }
    chunk(b"RIFF", &body)
}

/// A sample of each format that this build reads. All play twice.
fn samples() -> Vec<Vec<u8>> {
    vec![
        apng(2, false),
        #[cfg(feature = "gif")]
        gif_of(
            [3, 1],
            &PATCHES.map(|(left, pixels, after, delay)| {
                (
                    left,
                    pixels,
                    [gif::DisposalMethod::Keep, gif::DisposalMethod::Background][after as usize],
                    delay,
                )
            }),
        ),
        #[cfg(feature = "webp")]
        webp([3, 1]),
    ]
}

fn frames(bytes: &[u8]) -> Vec<Vec<[u8; 4]>> {
    let file = Animated::parse("a", bytes).unwrap().unwrap();
    (0..file.frame_count()).map(|frame| file.picture(frame).unwrap().into_rgba()).collect()
}

#[test]
fn each_format_gives_its_frames_their_durations_and_how_often_they_play() {
    for bytes in samples() {
        assert_eq!(frames(&bytes), FRAMES);
        assert_eq!(image::decode("a.jpg", &bytes).unwrap().rgba(), FRAMES[0]);
        assert_eq!(image::stated_pixels(&bytes), Some(3));
        let atlas = Animated::parse("a", &bytes).unwrap().unwrap().into_atlas().unwrap();
        let durations = Vec::from_iter(atlas.frames.iter().map(|frame| frame.milliseconds));
        assert_eq!(durations, [40, 50, 100, 300, 70]);
        assert_eq!((&*atlas.clips[0].name, atlas.clips[0].repeat), ("", 2));
        let region = atlas.frames[2].region;
        assert_eq!(atlas.pages[0].get(u32::from(region.x) + 2, region.y.into()), Some(B.into()));
    }
}

#[test]
fn a_pngs_cover_is_its_image_and_none_of_its_frames() {
    let bytes = apng(0, true);
    assert_eq!(image::decode("a", &bytes).unwrap().rgba(), [G; 3]);
    assert_eq!(frames(&bytes), FRAMES);
    assert!(Animated::parse("a", &bytes).unwrap().unwrap().into_atlas().unwrap().clips.is_empty());
}

#[test]
#[cfg(feature = "gif")]
fn a_gif_is_read_as_browsers_read_it() {
    use gif::DisposalMethod::{Keep, Previous};
    // It states no size, restores what was under a frame, runs over its edge, and has no last byte.
    let mut bytes =
        gif_of([0, 0], &[(0, &[R, R], Keep, 1), (0, &[G], Previous, 1), (1, &[B, B], Keep, 1)]);
    bytes.pop();
    assert_eq!(frames(&bytes), [[R, R], [G, R], [R, B]]);
    let still = gif_of([2, 1], &[(1, &[G], Keep, 0)]);
    assert!(Animated::parse("a", &still).unwrap().is_none());
    assert_eq!(image::decode("a", &still).unwrap().rgba(), [O, G]);
}

#[test]
#[cfg(feature = "webp")]
fn a_lossy_webp_keeps_its_alpha() {
    let pixels = image::decode("a", include_bytes!("files/lossy.webp")).unwrap();
    for (x, alpha) in [(2, 255), (13, 100)] {
        let color = pixels.get(x, 5).unwrap();
        assert!(
            color.a == alpha && color.r.abs_diff(200) < 4 && color.g.abs_diff(40) < 4,
            "{color:?}"
        );
    }
}

#[test]
#[cfg(all(feature = "gif", feature = "webp"))]
fn a_few_bytes_cannot_claim_a_vast_picture() {
    let patch = (0, &[R][..], gif::DisposalMethod::Keep, 1);
    for bytes in [gif_of([16_000; 2], &[patch]), gif_of([65_535; 2], &[patch]), webp([16_000; 2])] {
        let error = image::decode("a", &bytes).unwrap_err().to_string();
        assert!(error.starts_with("a: ") && error.contains("limit"), "{error}");
    }
    let long = gif_of([2000; 2], &[patch; 500]);
    let error = Animated::parse("a", &long).unwrap().unwrap().into_atlas().unwrap_err();
    assert!(error.cause.contains("500 frames of 2000x2000; the limit"), "{error}");
}

#[test]
#[cfg(not(any(feature = "gif", feature = "webp")))]
fn a_build_without_a_decoder_names_its_feature() {
    for (bytes, feature) in
        [(&b"GIF89a"[..], "`gif`"), (include_bytes!("files/lossy.webp"), "`webp`")]
    {
        assert!(image::decode("a.png", bytes).unwrap_err().cause.contains(feature));
    }
}

#[test]
fn a_cut_file_is_an_error_and_a_damaged_one_never_panics() {
    let mut rng = fastrand::Rng::with_seed(3);
    let whole = |bytes: &[u8]| {
        let first = image::decode("a", bytes)?;
        Animated::parse("a", bytes)?.map_or(Ok(vec![first]), |it| Ok(it.into_atlas()?.pages))
    };
    for bytes in samples().into_iter().chain([include_bytes!("files/lossy.webp").to_vec()]) {
        let error: footlight_formats::FormatError = whole(&bytes[..bytes.len() - 20]).unwrap_err();
        assert!(error.cause.contains("cut short") || error.cause.contains("feature"), "{error}");
        for round in 0..600 {
            let mut changed =
                if round % 2 == 0 { damaged(&bytes, &mut rng) } else { bytes.clone() };
            let at = rng.usize(..changed.len());
            changed[at] ^= 1 << rng.u8(..8);
            if let Err(error) = whole(&changed) {
                assert_eq!(error.file, "a");
            }
        }
    }
}

#[test]
#[cfg(feature = "gif")]
#[ignore = "needs the corpus"]
fn each_corpus_gif_has_all_its_frames() {
    for (model, count) in [("CesiumMan", 125), ("RiggedSimple", 42), ("SimpleSkin", 129)] {
        let path = crate::corpus("gltf/khronos").join(model).join("screenshot/screenshot.gif");
        let bytes = std::fs::read(path).unwrap();
        let file = Animated::parse(model, &bytes).unwrap().unwrap();
        assert!(file.picture(0).unwrap() != file.picture(count / 3).unwrap());
        assert_eq!(file.into_atlas().unwrap().frames.len() as u32, count);
    }
}

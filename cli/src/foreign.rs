//! Art in formats that the engine does not read.

use crate::kind::Kind;
use footlight::platform::read_file;
use std::path::Path;

/// For each kind of asset, the extensions of its other formats, and what to save it as.
const FORMATS: [(Kind, &str, &str); 4] = [
    (
        Kind::Image,
        "avif basis bmp dds exr hdr heic heif ico jp2 jxl kra ktx ktx2 ora pbm pcx pgm ppm psb psd \
         qoi svg tga tif tiff xcf",
        "PNG",
    ),
    (Kind::Model, "3ds 3mf blend dae fbx md2 md3 ply stl usd usda usdc usdz vox x3d", "glTF"),
    (
        Kind::Sound,
        "aac ac3 aif aifc aiff ape au caf it m4a mid midi mod mp2 qoa s3m spx wma wv xm",
        "WAV or Ogg Vorbis",
    ),
    (Kind::Font, "bdf eot fon pcf pfb woff woff2", "TTF or OTF"),
];

/// The kind of asset that `path` is meant as, if its `extension` is that of such a format.
pub(crate) fn kind_of(path: &Path, extension: &str) -> Option<Kind> {
    // These two are more often something else than a tracker's music.
    let has = |at: usize, marks: &[&[u8]]| {
        read_file(path)
            .is_ok_and(|bytes| bytes.get(at..at + 4).is_some_and(|it| marks.contains(&it)))
    };
    match extension {
        "it" if !has(0, &[b"IMPM"]) => None,
        "mod" if !has(1080, &[b"M.K.", b"M!K!", b"FLT4", b"4CHN", b"6CHN", b"8CHN"]) => None,
        _ => entry(extension).map(|entry| entry.0),
    }
}

/// Why `path` did not load, if its name is that of such a format.
pub(crate) fn cause(path: &Path) -> Option<String> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    let (.., better) = entry(&extension)?;
    Some(format!(".{extension} files are not supported; save it as {better}"))
}

fn entry(extension: &str) -> Option<(Kind, &'static str, &'static str)> {
    FORMATS.into_iter().find(|(_, all, _)| all.split(' ').any(|it| it == extension))
}

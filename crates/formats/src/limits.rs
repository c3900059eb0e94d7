//! The sizes past which a file is refused. `docs/limits.md` lists them for users.

/// Bytes in any one asset, save or replay.
pub const FILE_BYTES: u64 = 1 << 30;
/// Bytes in a settings file.
pub const INI_BYTES: usize = 4 << 20;
/// Bytes in a JSON, RON or XML file.
pub const TEXT_BYTES: usize = 256 << 20;
/// Bytes in a WGSL file.
pub const SHADER_BYTES: usize = 1 << 20;
/// Bytes in an input script.
pub const SCRIPT_BYTES: usize = 256 << 20;
/// Pixels in an image. Each side is also limited, by [`Image::MAX_SIDE`](footlight_draw::Image).
pub const IMAGE_PIXELS: u64 = 1 << 28;
/// Pixels in all the frames of a GIF, a WebP or an animated PNG, however small its file.
pub const FLAT_PIXELS: u64 = 1 << 25;
/// How many more it can have for each byte of its file.
pub const PIXELS_PER_BYTE: u64 = 8192;
/// Cells in all the tile layers of a map.
pub const MAP_CELLS: u64 = 1 << 26;
/// Tiles from a map's origin, in any direction.
pub const MAP_REACH: u32 = 1 << 20;
/// Levels of groups within groups, properties within properties, or assets that load assets.
pub const NESTING: usize = 64;

/// Refuses a picture that is too large to be an image.
pub(crate) fn check_image(width: u32, height: u32) -> Result<(), String> {
    let (side, most) = (footlight_draw::Image::MAX_SIDE, IMAGE_PIXELS);
    if width.max(height) > side || u64::from(width) * u64::from(height) > most {
        return Err(format!(
            "{width}x{height} is over the limit of {side} a side and {most} pixels"
        ));
    }
    Ok(())
}

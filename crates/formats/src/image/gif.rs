//! GIF files, read as browsers read them.

use super::animated::{Disposal, Outline, Patch, Result, Visit};
use gif::{DecodeOptions, Decoder, DecodingError, DisposalMethod, Repeat};
use glam::UVec2;
use std::io::Read;

fn open(bytes: &[u8], skips_pixels: bool) -> Result<Decoder<impl Read>> {
    let mut options = DecodeOptions::new();
    options.allow_unknown_blocks(true);
    options.skip_frame_decoding(skips_pixels);
    // Some programs leave out the last byte, which only marks the end.
    options.read_info(bytes.chain(&b";"[..])).map_err(damaged)
}

fn damaged(error: DecodingError) -> String {
    format!("this GIF is damaged or cut short: {error}")
}

pub(super) fn outline(bytes: &[u8]) -> Result<Outline> {
    let mut decoder = open(bytes, true)?;
    let (mut size, mut frames) = (UVec2::new(decoder.width().into(), decoder.height().into()), 0);
    while let Some(frame) = decoder.next_frame_info().map_err(damaged)? {
        let own = UVec2::new(frame.width.into(), frame.height.into());
        // The picture grows to hold a first frame that is larger than the file says.
        let corner = if frames == 0 { [frame.left, frame.top].map(u32::from) } else { [0; 2] };
        (size, frames) = (size.max(UVec2::from(corner) + own), frames + 1);
    }
    let plays = match decoder.repeat() {
        // The count is of the times after the first. Many sprites' files have none, and are meant to loop.
        Repeat::Finite(again @ 1..) => u32::from(again) + 1,
        _ => 0,
    };
    let outline = (frames > 0).then_some(Outline { size, frames, plays, read });
    outline.ok_or_else(|| "this GIF holds no picture; it may be cut short".into())
}

fn read(bytes: &[u8], visit: Visit<'_>) -> Result {
    let mut decoder = open(bytes, false)?;
    while let Some(frame) = decoder.next_frame_info().map_err(damaged)? {
        let (clear, size) =
            (frame.transparent, UVec2::new(frame.width.into(), frame.height.into()));
        let mut patch = Patch {
            corner: UVec2::new(frame.left.into(), frame.top.into()),
            size,
            rgba: Vec::new(),
            blends: clear.is_some(),
            after: match frame.dispose {
                DisposalMethod::Background => Disposal::Clear,
                DisposalMethod::Previous => Disposal::Restore,
                _ => Disposal::Keep,
            },
            // Browsers take a hundredth of a second for no duration at all.
            milliseconds: if frame.delay == 1 { 0 } else { u32::from(frame.delay) * 10 },
        };
        let mut colors = [[0, 0, 0, 255]; 256];
        let palette = decoder.palette().map_err(damaged)?.as_chunks().0;
        colors.iter_mut().zip(palette).for_each(|(color, &[r, g, b])| *color = [r, g, b, 255]);
        clear.inspect(|&index| colors[usize::from(index)] = [0; 4]);
        let mut indices = vec![0; size.element_product() as usize];
        if !indices.is_empty() {
            decoder.read_into_buffer(&mut indices).map_err(damaged)?;
        }
        patch.rgba = indices.into_iter().map(|index| colors[usize::from(index)]).collect();
        if !visit(patch) {
            break;
        }
    }
    Ok(())
}

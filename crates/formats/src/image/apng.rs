//! The frames of animated PNG files.

use super::animated::{Disposal, Outline, Patch, Result, Visit};
use crate::png::{damaged, decoder, next_frame};
use glam::UVec2;
use png::{BlendOp, DisposeOp};

/// `None` unless `bytes` start as an animated PNG does.
pub(super) fn outline(bytes: &[u8]) -> Option<Outline> {
    let reader = decoder(bytes).read_info().ok()?;
    let (control, size) = (reader.info().animation_control?, reader.info().size().into());
    Some(Outline { size, frames: control.num_frames, plays: control.num_plays, read })
}

fn read(bytes: &[u8], visit: Visit<'_>) -> Result {
    let mut reader = decoder(bytes).read_info().map_err(damaged)?;
    // The picture that other programs show need not be one of the frames.
    if reader.info().frame_control.is_none() {
        next_frame(&mut reader)?;
    }
    // Durations are fractions of a second. Rounding their sum keeps 30 frames a second at 30.
    let (mut seconds, mut rounded) = (0.0, 0);
    loop {
        let rgba = next_frame(&mut reader)?;
        let frame = reader.info().frame_control.ok_or("this PNG is damaged")?;
        let unit = if frame.delay_den == 0 { 100 } else { frame.delay_den };
        seconds += f64::from(frame.delay_num) / f64::from(unit);
        let before = std::mem::replace(&mut rounded, (seconds * 1000.0 + 0.5) as u64);
        let patch = Patch {
            corner: UVec2::new(frame.x_offset, frame.y_offset),
            size: UVec2::new(frame.width, frame.height),
            rgba,
            blends: frame.blend_op == BlendOp::Over,
            after: match frame.dispose_op {
                DisposeOp::None => Disposal::Keep,
                DisposeOp::Background => Disposal::Clear,
                DisposeOp::Previous => Disposal::Restore,
            },
            milliseconds: ((rounded - before) as u32).max(frame.delay_num.min(1).into()),
        };
        if patch.rgba.len() != patch.size.element_product() as usize {
            return Err("this PNG is damaged: a frame is not of the size that it states".into());
        } else if !visit(patch) {
            return Ok(());
        }
    }
}

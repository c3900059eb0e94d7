//! Clips: named runs of frames.

use super::{CLIP_FRAMES, PARTS, warn};
use crate::text;
use footlight_describe::Describe;
use std::ops::RangeInclusive;

/// The order in which a clip's frames are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Describe)]
#[non_exhaustive]
pub enum PlayDirection {
    /// 1 2 3, 1 2 3.
    #[default]
    Forward,
    /// 3 2 1, 3 2 1.
    Reverse,
    /// 1 2 3, 2 1, 2 3.
    PingPong,
    /// 3 2 1, 2 3, 2 1.
    PingPongReverse,
}

/// A named run of a sheet's frames: an Aseprite tag, or a TexturePacker animation.
#[derive(Clone, Debug, PartialEq, Describe)]
#[non_exhaustive]
#[must_use]
pub struct AnimationClip {
    /// Its name.
    pub name: String,
    /// Its frames, as indices into the sheet.
    pub frames: Vec<u32>,
    /// Frames a second, or `None` for each frame's own duration.
    #[describe(default = None)]
    pub fps: Option<f32>,
    /// The order of its frames.
    #[describe(default = PlayDirection::Forward)]
    pub direction: PlayDirection,
    /// How many times it plays, or 0 for no end. As in Aseprite, each way of a ping-pong counts.
    #[describe(default = 0)]
    pub repeat: u32,
}

impl AnimationClip {
    /// A clip that loops forward over `frames`, at `fps` frames a second.
    pub fn new(name: &str, frames: impl IntoIterator<Item = u32>, fps: f32) -> Self {
        let frames = frames.into_iter().take(CLIP_FRAMES).collect();
        Self { fps: Some(fps), ..Self::untimed(name.to_owned(), frames) }
    }

    pub(crate) fn untimed(name: String, frames: Vec<u32>) -> Self {
        Self { name, frames, fps: None, direction: PlayDirection::Forward, repeat: 0 }
    }

    /// This clip with another [`direction`](#structfield.direction).
    pub fn direction(self, direction: PlayDirection) -> Self {
        Self { direction, ..self }
    }

    /// This clip with another [`repeat`](#structfield.repeat).
    pub fn repeat(self, repeat: u32) -> Self {
        Self { repeat, ..self }
    }
}

/// Turns Aseprite's tags into clips.
pub(crate) struct Tags {
    pub clips: Vec<AnimationClip>,
    frame_count: u32,
    /// The frames in all of `clips`.
    total: usize,
}

impl Tags {
    pub fn new(frame_count: u32) -> Self {
        Self { clips: Vec::new(), frame_count, total: 0 }
    }

    /// A `direction` of `None` is one that is not known.
    pub fn add(
        &mut self,
        name: String,
        frames: RangeInclusive<u32>,
        direction: Option<PlayDirection>,
        repeat: u32,
        warnings: &mut Vec<String>,
    ) -> Result<(), String> {
        let mut warn =
            |cause: &str| warn(warnings, format!("tag `{}` {cause}", text::excerpt(&name)));
        let kept = *frames.start()..frames.end().saturating_add(1).min(self.frame_count);
        if kept.is_empty() {
            warn("has none of the sheet's frames, and is left out");
            return Ok(());
        } else if *frames.end() >= self.frame_count {
            warn("runs past the last frame, and stops there");
        }
        if direction.is_none() {
            warn("has an unknown direction, and plays forward");
        }
        self.total += kept.len();
        check_clips(self.clips.len() + 1, self.total)?;
        let clip = AnimationClip::untimed(name, kept.collect());
        self.clips.push(clip.direction(direction.unwrap_or_default()).repeat(repeat));
        Ok(())
    }
}

pub(super) fn check_clips(clips: usize, frames: usize) -> Result<(), String> {
    if clips > PARTS || frames > CLIP_FRAMES {
        return Err(format!(
            "it is over the limit of {PARTS} clips, or {CLIP_FRAMES} frames in all"
        ));
    }
    Ok(())
}

//! A clip as the steps that it takes, each of which shows one frame.

use super::{AnimationClip, PlayDirection, Sheet};

pub(super) struct Reel<'a> {
    sheet: &'a Sheet,
    /// `None` for all of the sheet's frames.
    clip: Option<&'a AnimationClip>,
    length: u64,
    backwards: bool,
    bounces: bool,
    /// The steps after which it begins again.
    round: u64,
    /// The step on which it ends, if it does.
    pub last: Option<u64>,
}

impl<'a> Reel<'a> {
    /// The clip `name`, or `None` if it is missing, which is logged, or has no frames.
    #[inline(always)]
    pub fn new(
        sheet: &'a Sheet,
        name: &str,
        direction: Option<PlayDirection>,
        once: bool,
    ) -> Option<Self> {
        use PlayDirection::{PingPong, PingPongReverse, Reverse};
        let clip = sheet.find_clip(name);
        if clip.is_none() && !name.is_empty() {
            sheet.lacks("clip", name, sheet.clips().iter().map(|clip| &clip.name));
            return None;
        }
        let length = clip.map_or_else(|| sheet.frame_count().into(), |c| c.frames.len() as u64);
        if length == 0 {
            return None;
        }
        let direction = direction.or(clip.map(|clip| clip.direction)).unwrap_or_default();
        let backwards = matches!(direction, Reverse | PingPongReverse);
        let bounces = matches!(direction, PingPong | PingPongReverse) && length > 1;
        let round = if bounces { 2 * (length - 1) } else { length };
        let passes = match clip.map_or(0, |clip| clip.repeat) {
            0 => once.then_some(1 + u64::from(bounces)),
            repeat => Some(repeat.into()),
        };
        // The passes of a ping-pong share the frames at which they turn.
        let last =
            passes.map(|passes| if bounces { passes * (length - 1) } else { passes * length - 1 });
        Some(Self { sheet, clip, length, backwards, bounces, round, last })
    }

    /// The step after `step`, unless that is the last.
    pub fn after(&self, step: u64) -> Option<u64> {
        match self.last {
            Some(last) => (step < last).then_some(step + 1),
            None => Some((step + 1) % self.round),
        }
    }

    /// Whether `other`, of the same clip, goes the same way.
    pub fn goes_as(&self, other: &Self) -> bool {
        (self.backwards, self.bounces) == (other.backwards, other.bounces)
    }

    /// The step that shows the frame which `other`, of the same clip, shows at `step`.
    pub fn step_like(&self, other: &Self, step: u64) -> u64 {
        if !self.bounces && !other.bounces {
            // It goes back through as many rounds as it has played.
            let last = self.last.unwrap_or(self.round - 1);
            return last - step.min(last);
        }
        let index = u64::from(other.index(step));
        if self.backwards { self.length - 1 - index } else { index }
    }

    /// Which of the clip's frames `step` shows. Any step will do, since a reload can shorten a clip.
    #[inline]
    pub fn index(&self, step: u64) -> u32 {
        let step = step.min(self.last.unwrap_or(u64::MAX));
        let step = if step < self.round { step } else { step % self.round };
        let index = if self.bounces { step.min(self.round - step) } else { step };
        (if self.backwards { self.length - 1 - index } else { index }) as u32
    }

    /// Which of the sheet's frames `step` shows.
    #[inline]
    pub fn frame(&self, step: u64) -> u32 {
        let index = self.index(step);
        self.clip.map_or(index, |clip| clip.frames[index as usize])
    }

    /// How long `step` lasts, which is never 0.
    #[inline]
    pub fn seconds(&self, step: u64) -> f64 {
        let own = || f64::from(self.sheet.milliseconds(self.frame(step))) / 1000.0;
        let of_rate = |fps: f32| if fps > 0.0 { 1.0 / f64::from(fps) } else { f64::INFINITY };
        self.clip.and_then(|clip| clip.fps).map_or_else(own, of_rate).max(0.001)
    }
}

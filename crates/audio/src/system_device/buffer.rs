//! How much sound a device is given ahead of time.

use std::time::{Duration, Instant};

/// Frames at first, which is about 10 ms, and at most. Some systems' own choice is long enough to hear as a delay.
const FRAMES: (u32, u32) = (512, 4096);
/// This many underruns in this long make it grow. One alone is more likely a stall that no buffer would cover.
const RECURRING: (u32, Duration) = (3, Duration::from_secs(10));

/// The frames that are mixed at a time. A device holds twice as many.
pub(super) struct Buffer {
    pub frames: u32,
    /// The underruns lately, and when the first of those was.
    underruns: Option<(u32, Instant)>,
}

impl Default for Buffer {
    fn default() -> Self {
        Self { frames: FRAMES.0, underruns: None }
    }
}

impl Buffer {
    /// Notes an underrun at `now`, and returns whether that has made it grow.
    pub fn underrun(&mut self, now: Instant) -> bool {
        self.underruns.take_if(|(_, first)| now - *first > RECURRING.1);
        let (count, _) = self.underruns.get_or_insert((0, now));
        *count += 1;
        let grows = *count >= RECURRING.0 && self.frames < FRAMES.1;
        if grows {
            (self.frames, self.underruns) = (2 * self.frames, None);
            log::info!(
                "the sound keeps breaking up, so it is now mixed {} frames at a time",
                self.frames
            );
        }
        grows
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_underruns_that_recur_make_it_grow_and_it_has_a_limit() {
        let frames_after = |seconds_apart: u64, count: u64| {
            let (mut buffer, start) = (Buffer::default(), Instant::now());
            (0..count).for_each(|it| {
                _ = buffer.underrun(start + Duration::from_secs(it * seconds_apart))
            });
            buffer.frames
        };
        assert_eq!(
            [(6, 99), (1, 2), (1, 3), (1, 99)].map(|it| frames_after(it.0, it.1)),
            [512, 512, 1024, 4096]
        );
    }
}

//! Walks through a clip at any speed, round its loop.

use crate::clip::Clip;
use crate::decode::Stream;
use kira::{Frame, interpolate_frame};
use std::ops::Range;
use std::sync::Arc;

/// Floating-point files can hold anything, and the limiter would take seconds to recover from it.
const LOUDEST: f32 = 4.0;

pub(super) struct Reader {
    clip: Arc<Clip>,
    stream: Option<Stream>,
    pub loop_frames: Option<Range<u64>>,
    /// The frame that goes into `window` next.
    next: u64,
    /// The frames around the present one, which is the second. They run on across the loop's seam.
    window: [Frame; 4],
    /// How far it is from the present frame to the next.
    fraction: f64,
    /// Frames in `window` that are past the end.
    beyond: usize,
}

impl Reader {
    pub fn new(clip: Arc<Clip>, frame: u64, loop_frames: Option<Range<u64>>) -> Option<Self> {
        let stream = match &*clip {
            Clip::Decoded(..) => None,
            Clip::Streamed(encoded) => Some(Stream::new(encoded).ok()?),
        };
        let window = [Frame::ZERO; 4];
        let mut reader =
            Self { clip, stream, loop_frames, next: frame, window, fraction: 0.0, beyond: 0 };
        (0..3).for_each(|_| reader.shift());
        Some(reader)
    }

    pub fn is_finished(&self) -> bool {
        self.beyond >= 3
    }

    /// The sound at this point, after which it moves on by `step` frames.
    #[inline]
    pub fn read(&mut self, step: f64) -> Frame {
        let [before, present, next, after] = self.window;
        let frame = match self.fraction {
            0.0 => present,
            fraction => interpolate_frame(before, present, next, after, fraction as f32),
        };
        self.fraction += step;
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            self.shift();
        }
        frame
    }

    #[inline]
    fn shift(&mut self) {
        if let Some(frames) = self.loop_frames.as_ref().filter(|frames| self.next >= frames.end) {
            self.next = frames.start + (self.next - frames.end) % (frames.end - frames.start);
        }
        let shape = self.clip.shape();
        let samples: &[f32] = match (&*self.clip, &mut self.stream) {
            _ if self.next >= shape.frames => &[0.0; 2],
            (Clip::Decoded(_, samples), _) => &samples[self.next as usize * shape.width()..],
            (Clip::Streamed(encoded), Some(stream)) => stream.read(encoded, self.next),
            (Clip::Streamed(_), None) => &[0.0; 2],
        };
        let (left, right) = (samples[0], samples[shape.width() - 1]);
        let frame = Frame::new(left.clamp(-LOUDEST, LOUDEST), right.clamp(-LOUDEST, LOUDEST));
        self.window = [self.window[1], self.window[2], self.window[3], frame];
        if self.next < shape.frames {
            (self.next, self.beyond) = (self.next + 1, 0);
        } else {
            self.beyond += 1;
        }
    }
}

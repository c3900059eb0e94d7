//! Tells a camera that is zooming from one that has only been set to another scale.

/// Frames that are more ticks apart than this are separate pictures.
const LONGEST_GAP: u64 = 8;

#[derive(Clone, Copy, Default)]
pub(crate) struct Zoom {
    scale: f32,
    tick: u64,
    /// How many ticks in a row have changed the scale.
    changes: u8,
}

impl Zoom {
    /// Takes note of a frame, and returns whether it is in the middle of a zoom.
    pub fn goes_on(&mut self, scale: f32, tick: u64) -> bool {
        if tick != self.tick {
            // Turning changes the last digits.
            let has_changed = (scale / self.scale - 1.0).abs() > 1e-5;
            let goes_on = has_changed && tick.wrapping_sub(self.tick) <= LONGEST_GAP;
            *self = Self {
                scale,
                tick,
                changes: if goes_on { self.changes.saturating_add(1) } else { 0 },
            };
        }
        self.changes > 2
    }
}

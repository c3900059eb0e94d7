//! What sound is played through.

use footlight_core::Result;
use kira::backend::Renderer;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Somewhere for sound to go, for [`AudioModule::with_device`](crate::AudioModule::with_device). Its
/// methods run on a thread of their own, so they may take their time. In a browser there is no such
/// thread, and one of them runs on each frame.
pub trait SoundDevice: Send + 'static {
    /// Starts to play: it gives `connect` its frames a second, and from then on pulls samples from the
    /// feed that it gets. After a failure, or once it is no longer open, this is called again.
    fn open(&mut self, connect: &mut dyn FnMut(u32) -> SoundFeed) -> Result;

    /// Whether it is still pulling from its feed.
    fn is_open(&mut self) -> bool;
}

/// The mix, for a [`SoundDevice`] to pull.
pub struct SoundFeed {
    pub(crate) mix: Renderer,
    /// While this is set it gives silence, and keeps its place.
    pub(crate) held: Arc<AtomicBool>,
}

footlight_core::opaque_debug!(SoundFeed);

impl SoundFeed {
    /// Fills `samples` with the next frames, interleaved, from -1 to 1. One channel gets left and
    /// right together, and any after the second get silence. It never waits for the game.
    pub fn fill(&mut self, samples: &mut [f32], channels: u16) {
        if self.held.load(Ordering::Relaxed) {
            return samples.fill(0.0);
        }
        let channels = channels.max(1);
        let (frames, rest) =
            samples.split_at_mut(samples.len() - samples.len() % usize::from(channels));
        self.mix.on_start_processing();
        self.mix.process(frames, channels);
        rest.fill(0.0);
    }
}

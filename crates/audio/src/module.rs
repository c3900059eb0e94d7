//! The module that moves the voices on, and has them heard.

use crate::device::Keeper;
use crate::mix::Mixer;
use crate::voices::Voices;
use crate::{SoundDevice, SoundFeed, settings};
use footlight_core::{Module, Result, Services, Settings};
use footlight_formats::Warnings;
use std::collections::VecDeque;
use std::time::Duration;

/// Sounds that [`AudioModule::take_played`] remembers.
const HISTORY: usize = 256;

/// Makes a game's [`Audio`](crate::Audio) heard. `footlight::game!` adds one, which uses the machine's
/// device if the game has a window. Adding another takes its place.
///
/// The default has no device, and mixes nothing unless it is told to [`capture`](Self::capture).
#[derive(Default)]
pub struct AudioModule {
    /// Until the module starts.
    device: Option<Box<dyn SoundDevice>>,
    keeper: Option<Keeper>,
    /// For the device, while it is open.
    mixer: Option<Mixer>,
    capturing: bool,
    capture: Option<(Mixer, SoundFeed)>,
    captured: Vec<[f32; 2]>,
    /// Ticks that have been heard. One that is run again is not heard again.
    heard: u64,
    history: VecDeque<String>,
    warnings: Warnings,
}

impl AudioModule {
    /// Frames in a second of what is [captured](Self::capture).
    pub const CAPTURE_RATE: u32 = 48_000;

    /// A module that plays through the machine's default device, and follows it when it changes.
    /// Without the feature `sound-device`, it is silent.
    pub fn with_default_device() -> Self {
        #[cfg(feature = "device")]
        return Self::with_device(crate::system_device::SystemDevice::default());
        #[cfg(not(feature = "device"))]
        Self::default()
    }

    /// A module that plays through `device`. The game does not wait for it to open, and whenever it
    /// does, sounds are joined where they have got to.
    pub fn with_device(device: impl SoundDevice) -> Self {
        Self { device: Some(Box::new(device)), ..Self::default() }
    }

    /// Declares the `[audio]` section, keeping any defaults that the game has given. It comes before
    /// any file is added to `settings`.
    pub fn declare_settings(settings: &mut Settings) {
        settings::declare(settings);
    }

    /// The frames a second of the device, while one is open. It differs from run to run, so it is for
    /// showing, and not for a game's logic.
    pub fn device_rate(&self) -> Option<u32> {
        self.mixer.as_ref().map(|mixer| mixer.rate)
    }

    /// Starts or stops mixing each tick for [`take_captured`](Self::take_captured). This mix is apart
    /// from a device's, and is the same on every run.
    pub fn capture(&mut self, capture: bool) {
        self.capturing = capture;
    }

    /// The frames that were captured since this was last called, each as left and right.
    pub fn take_captured(&mut self) -> Vec<[f32; 2]> {
        std::mem::take(&mut self.captured)
    }

    /// The paths of the sounds that started since this was last called, in order, whether or not
    /// anything was there to hear them. Only the last 256 are kept.
    pub fn take_played(&mut self) -> Vec<String> {
        self.history.drain(..).collect()
    }

    fn hear(&mut self, voices: &Voices, settings: &Settings, tick: u64, rate: u32) {
        for voice in voices.all.iter().filter(|voice| !voice.begun && !voice.still) {
            let reused = (self.history.len() == HISTORY).then(|| self.history.pop_front());
            let mut path = reused.flatten().unwrap_or_default();
            voice.track.path().clone_into(&mut path);
            self.history.push_back(path);
        }
        let dt = f64::from(rate).recip();
        if let Some(mixer) = &mut self.mixer {
            mixer.reconcile(&voices.all, settings, dt);
        }
        if !self.capturing {
            self.capture = None;
            return;
        }
        let (mixer, feed) = self.capture.get_or_insert_with(|| Mixer::new(Self::CAPTURE_RATE));
        mixer.reconcile(&voices.all, settings, dt);
        let frames_after = |ticks: u64| ticks * u64::from(Self::CAPTURE_RATE) / u64::from(rate);
        let (start, frames) = (self.captured.len(), frames_after(tick) - frames_after(tick - 1));
        self.captured.resize(start + frames as usize, [0.0; 2]);
        feed.fill(self.captured[start..].as_flattened_mut(), 2);
    }
}

impl Module for AudioModule {
    fn init(&mut self, _: &mut Services) -> Result {
        self.keeper = self.device.take().map(Keeper::start);
        Ok(())
    }

    fn process(&mut self, services: &mut Services, _: Duration) -> Result {
        if let Some(news) = self.keeper.as_ref().and_then(|keeper| keeper.news.try_iter().last()) {
            self.mixer = news;
        }
        // A rollback catches up within its frame. A game that starts a frame in the past is to be
        // played on from there.
        if services.time.tick < self.heard {
            self.heard = services.time.tick;
            let capture = self.capture.as_mut().map(|(mixer, _)| mixer);
            self.mixer.iter_mut().chain(capture).for_each(Mixer::resynchronise);
        }
        Ok(())
    }

    fn after_tick(&mut self, services: &mut Services) -> Result {
        let Services { resources, screens, settings, time, .. } = services;
        let none = &mut Voices::default();
        let voices = resources.get_mut().unwrap_or(none);
        voices.settle(screens, &self.warnings);
        if time.tick > self.heard {
            self.heard = time.tick;
            self.hear(voices, settings, time.tick, time.rate());
        }
        voices.advance(f64::from(time.rate()).recip());
        Ok(())
    }

    fn deinit(&mut self, _: &mut Services) {
        (self.keeper, self.mixer) = (None, None);
    }
}

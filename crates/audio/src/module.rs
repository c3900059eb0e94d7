//! The module that moves the voices on, and has them heard.

use crate::keeper::Keeper;
use crate::mix::Mixer;
use crate::rollback::Sounding;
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
    /// The tick after the last one that was heard, and how many restores there had been by then.
    heard: (u64, u64),
    sounding: Sounding,
    history: VecDeque<String>,
    warnings: Warnings,
}

footlight_core::opaque_debug!(AudioModule);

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

    /// Brings the mixers to a game that may have been restored. Returns, after a rollback, which of
    /// `voices` were sounding already.
    fn follow_restores(&mut self, voices: &Voices, tick: u64, restores: u64) -> Option<Vec<usize>> {
        let (last, restored) = std::mem::replace(&mut self.heard, (tick, restores));
        let capture = self.capture.as_mut().map(|(mixer, _)| mixer);
        let mixers = self.mixer.iter_mut().chain(capture);
        if tick != last + 1 {
            mixers.for_each(Mixer::resynchronise);
            return None;
        }
        let kept = (restores != restored).then(|| self.sounding.pair_with(&voices.all))?;
        mixers.for_each(|mixer| mixer.follow_rollback(&kept, &voices.all));
        Some(kept.iter().map(|kept| kept.index).collect())
    }

    fn hear(&mut self, voices: &Voices, settings: &Settings, tick: u64, rate: u32, restores: u64) {
        let kept = self.follow_restores(voices, tick, restores);
        for (index, voice) in voices.all.iter().enumerate() {
            if voice.still || kept.as_ref().map_or(voice.begun, |kept| kept.contains(&index)) {
                continue;
            }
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

    fn process(&mut self, _: &mut Services, _: Duration) -> Result {
        if let Some(news) = self.keeper.as_mut().and_then(Keeper::news) {
            self.mixer = news;
        }
        Ok(())
    }

    fn after_tick(&mut self, services: &mut Services) -> Result {
        let (is_heard, restores) = (!services.is_rerun(), services.restores());
        let Services { resources, screens, settings, time, .. } = services;
        let none = &mut Voices::default();
        let voices = resources.get_mut().unwrap_or(none);
        voices.settle(screens, &self.warnings);
        if is_heard {
            self.hear(voices, settings, time.tick, time.rate(), restores);
        }
        voices.advance(f64::from(time.rate()).recip());
        if is_heard {
            self.sounding.note(&voices.all);
        }
        Ok(())
    }

    fn set_suspended(&mut self, suspended: bool) {
        self.mixer.iter().for_each(|mixer| mixer.hold(suspended));
    }

    fn deinit(&mut self, _: &mut Services) {
        (self.keeper, self.mixer) = (None, None);
    }
}

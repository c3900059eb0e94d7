//! The `[audio]` section: the volume of each bus, and the limit on voices.

use footlight_core::Settings;
use footlight_formats::did_you_mean;
use footlight_formats::ini::Value;
use std::fmt;

const BUSES: [&str; 3] = ["audio.master", "audio.music", "audio.effects"];
const VOICES: &str = "audio.voices";
/// The most that `audio.voices` can be.
pub(crate) const MOST_HEARD: usize = 256;

pub(crate) fn declare(settings: &mut Settings) {
    fn keeping(settings: &mut Settings, name: &str, default: impl Value) {
        if !settings.names().any(|known| known == name) {
            settings.declare(name, default);
        }
    }
    BUSES.iter().for_each(|name| keeping(settings, name, Volume::FULL));
    keeping(settings, VOICES, VoiceLimit::USUAL);
}

/// The section, read again when the settings change.
#[derive(Default)]
pub(crate) struct Levels {
    pub voices: usize,
    revision: Option<u64>,
    master: f32,
    /// Each bus that has been used, with its setting's name and its volume.
    buses: Vec<(&'static str, String, f32)>,
}

impl Levels {
    /// A restore takes the settings' revision back too.
    pub fn forget(&mut self) {
        self.revision = None;
    }

    pub fn refresh(&mut self, settings: &Settings) {
        if self.revision.replace(settings.revision()) == Some(settings.revision()) {
            return;
        }
        self.voices = settings.get(VOICES, VoiceLimit::USUAL).0;
        self.master = settings.get(BUSES[0], Volume::FULL).0;
        for (_, name, volume) in &mut self.buses {
            *volume = settings.get(name, Volume::FULL).0;
        }
    }

    /// What `bus` and the master together multiply a sound by.
    pub fn gain(&mut self, bus: &'static str, settings: &Settings) -> f32 {
        if bus == "master" {
            return self.master;
        }
        let index = self.buses.iter().position(|(known, ..)| *known == bus).unwrap_or_else(|| {
            let name = format!("audio.{}", bus.to_lowercase());
            let volume = settings.get(&name, Volume::FULL).0;
            let buses = || settings.names().filter_map(|name| name.strip_prefix("audio."));
            let hint = did_you_mean(bus, buses().filter(|bus| *bus != "voices"));
            if name == VOICES {
                log::warn!("give the bus `{bus}` another name: `{VOICES}` is how many sounds are heard at once");
            } else if !hint.is_empty() && !settings.names().any(|known| known == name) {
                log::warn!("the bus `{bus}` has no setting, so no slider turns it down{hint}");
            }
            self.buses.push((bus, name, volume));
            self.buses.len() - 1
        });
        self.master * self.buses[index].2
    }
}

struct Volume(f32);

impl Volume {
    const FULL: Self = Self(1.0);
}

impl Value for Volume {
    fn parse(text: &str) -> Result<Self, String> {
        // A slider that steps by 0.1 overshoots its ends by a rounding error.
        let number = f32::parse(text).ok().filter(|number| (-0.001..=1.001).contains(number));
        let volume = number.map(|number| Self(number.clamp(0.0, 1.0)));
        volume.ok_or_else(|| "expected a number from 0 to 1".to_owned())
    }
}

impl fmt::Display for Volume {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

struct VoiceLimit(usize);

impl VoiceLimit {
    const USUAL: Self = Self(64);
}

impl Value for VoiceLimit {
    fn parse(text: &str) -> Result<Self, String> {
        let number = u32::parse(text).ok().map(|number| number as usize);
        let limit = number.filter(|number| (1..=MOST_HEARD).contains(number)).map(Self);
        limit.ok_or_else(|| format!("expected a whole number from 1 to {MOST_HEARD}"))
    }
}

impl fmt::Display for VoiceLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

//! The engine's own settings: their names, types, ranges and defaults.

use super::Settings;
use footlight_formats::did_you_mean;
use footlight_formats::ini::Value;
use glam::UVec2;
use std::fmt;
use std::time::Duration;

/// A setting's name and default. Its type says what it may be.
struct Known<T>(&'static str, T);

const WIDTH: Known<Whole<1, 16_384>> = Known("window.width", Whole(1280));
const HEIGHT: Known<Whole<1, 16_384>> = Known("window.height", Whole(720));
const DEPTH: Known<Whole<1, 64>> = Known("window.depth", Whole(32));
const FULLSCREEN: Known<bool> = Known("window.fullscreen", false);
const EXCLUSIVE: Known<bool> = Known("window.exclusive", false);
const RESIZABLE: Known<bool> = Known("window.resizable", true);
const VSYNC: Known<bool> = Known("window.vsync", true);
const FRAME_CAP: Known<Whole<0, 10_000>> = Known("window.frame_cap", Whole(0));
const HOSTED: Known<bool> = Known("window.hosted", false);
const TICK_RATE: Known<Whole<1, 10_000>> = Known("engine.tick_rate", Whole(100));
const CATCH_UP: Known<Whole<10, 10_000>> = Known("engine.catch_up_ms", Whole(100));
const HISTORY: Known<Whole<0, 65_536>> = Known("engine.history_mb", Whole(256));
const RUMBLE: Known<bool> = Known("input.rumble", true);
const DEAD_ZONE: Known<DeadZone> = Known("input.dead_zone", DeadZone(0.2));

/// The `[window]` section.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WindowSettings {
    /// In logical pixels for a window, and in real ones for an exclusive mode.
    pub size: UVec2,
    /// Bits a pixel, for choosing the exclusive mode.
    pub depth: u32,
    /// Whether the game fills the display.
    pub fullscreen: bool,
    /// Whether it then switches the display to a mode of its own `size` and `depth`.
    pub exclusive: bool,
    /// Whether the player can resize the window.
    pub resizable: bool,
    /// Whether frames wait for the display.
    pub vsync: bool,
    /// The most frames a second, or 0 for no cap.
    pub frame_cap: u32,
    /// Whether the game is on a web page or in a host's view, which then decides its size and pace.
    pub hosted: bool,
}

impl Settings {
    pub(super) fn declare_engine_settings(&mut self) {
        macro_rules! declare {
            ($($known:ident)*) => { $(self.declare($known.0, $known.1);)* };
        }
        declare!(WIDTH HEIGHT DEPTH FULLSCREEN EXCLUSIVE RESIZABLE VSYNC FRAME_CAP HOSTED TICK_RATE CATCH_UP HISTORY DEAD_ZONE RUMBLE);
    }

    /// The `[window]` section.
    pub fn window(&self) -> WindowSettings {
        WindowSettings {
            size: UVec2::new(self.known(WIDTH).0, self.known(HEIGHT).0),
            depth: self.known(DEPTH).0,
            fullscreen: self.known(FULLSCREEN),
            exclusive: self.known(EXCLUSIVE),
            resizable: self.known(RESIZABLE),
            vsync: self.known(VSYNC),
            frame_cap: self.known(FRAME_CAP).0,
            hosted: self.known(HOSTED),
        }
    }

    pub(crate) fn tick_rate(&self) -> u32 {
        self.known(TICK_RATE).0
    }

    pub(crate) fn catch_up(&self) -> Duration {
        Duration::from_millis(self.known(CATCH_UP).0.into())
    }

    /// In bytes.
    pub(crate) fn history_budget(&self) -> usize {
        (self.known(HISTORY).0 as usize).saturating_mul(1 << 20)
    }

    pub(crate) fn dead_zone(&self) -> f32 {
        self.known(DEAD_ZONE).0
    }

    fn known<T: Value>(&self, Known(name, default): Known<T>) -> T {
        self.get(name, default)
    }

    /// Warns of each wrong value of a declared setting, and of each name that looks like a slip for
    /// a declared one. The engine calls this when it starts.
    pub fn check(&self) {
        let is_engines = |name: &str| {
            let section = name.split('.').next().unwrap_or_default();
            matches!(section, "window" | "engine" | "input") || super::player_of(section).is_some()
        };
        let declared = self.by_name.iter().filter(|(_, setting)| setting.check.is_some());
        let declared: Vec<_> = declared.map(|(name, _)| name).collect();
        for (name, setting) in self.by_name.iter() {
            if let Some(check) = setting.check {
                self.find(name, check.fits);
            } else if let Some(value) = setting.values.last() {
                let hint = did_you_mean(name, &declared);
                if is_engines(name) || !hint.is_empty() {
                    self.warnings
                        .warn(format_args!("{}: `{name}` is not a setting{hint}", value.place));
                }
            }
        }
    }
}

struct Whole<const MIN: u32, const MAX: u32>(u32);

impl<const MIN: u32, const MAX: u32> Value for Whole<MIN, MAX> {
    fn parse(text: &str) -> Result<Self, String> {
        let number = u32::parse(text).ok().filter(|number| (MIN..=MAX).contains(number));
        number.map(Self).ok_or_else(|| format!("expected a whole number from {MIN} to {MAX}"))
    }
}

impl<const MIN: u32, const MAX: u32> fmt::Display for Whole<MIN, MAX> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

struct DeadZone(f32);

impl Value for DeadZone {
    fn parse(text: &str) -> Result<Self, String> {
        let number = f32::parse(text).ok().filter(|number| (0.0..=0.9).contains(number));
        number.map(Self).ok_or_else(|| "expected a number from 0 to 0.9".to_owned())
    }
}

impl fmt::Display for DeadZone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

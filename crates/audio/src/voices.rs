//! What is playing, as the simulation sees it: plain data that moves on a tick at a time.

use crate::clip::{Clip, Music, Sound};
use crate::decode::Shape;
use crate::listener::{Heard, Place};
use footlight_core::{Handle, Screens};
use footlight_describe::Describe;
use footlight_formats::Warnings;
use footlight_scene::NodeId;
use std::ops::Range;
use std::sync::Arc;

/// Voices that are kept track of, heard or not. Past this, a new one ends the oldest.
const MOST_VOICES: usize = 4096;
/// Seconds within which a sum of ticks counts as having reached the end of a sound.
const ROUNDING: f64 = 1e-9;

/// Names one playing of a sound. It is the same on every run, and no other voice gets it. The default
/// names none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Describe)]
#[describe(value)]
pub struct VoiceId(pub(crate) u64);

/// The resource of the game that holds every voice.
#[derive(Clone, Debug, Default, Describe)]
#[describe(value)]
pub(crate) struct Voices {
    /// In order of id.
    pub all: Vec<VoiceState>,
    started: u64,
    pub cues: u64,
}

#[derive(Clone, Debug, PartialEq, Describe)]
pub enum Track {
    Sound(Handle<Sound>),
    Music(Handle<Music>),
}

impl Track {
    pub(crate) fn path(&self) -> &str {
        match self {
            Self::Sound(handle) => handle.path(),
            Self::Music(handle) => handle.path(),
        }
    }

    fn is_loading(&self) -> bool {
        match self {
            Self::Sound(handle) => handle.is_loading(),
            Self::Music(handle) => handle.is_loading(),
        }
    }

    pub(crate) fn clip(&self) -> Option<Arc<Clip>> {
        match self {
            _ if self.is_loading() => None,
            Self::Sound(handle) => Some(Arc::clone(&handle.get().ok()?.0)),
            Self::Music(handle) => Some(Arc::clone(&handle.get().ok()?.0)),
        }
    }
}

/// A value on its way to another, in a straight line.
#[derive(Clone, Copy, Debug, Describe)]
pub(crate) struct Ramp {
    pub value: f32,
    target: f32,
    seconds_left: f64,
}

impl Ramp {
    pub fn at(value: f32) -> Self {
        Self { value, target: value, seconds_left: 0.0 }
    }

    pub fn to(self, target: f32, seconds: f32) -> Self {
        if seconds > 0.0 {
            Self { target, seconds_left: seconds.into(), ..self }
        } else {
            Self::at(target)
        }
    }

    /// What it will be `dt` later.
    pub fn after(self, dt: f64) -> Self {
        // The seconds were given as an `f32`, which may be a little over a whole number of ticks.
        if self.seconds_left <= dt * 1.001 {
            return Self::at(self.target);
        }
        let value = self.value + (self.target - self.value) * (dt / self.seconds_left) as f32;
        Self { value, seconds_left: self.seconds_left - dt, ..self }
    }
}

/// The last request for a piece of music.
#[derive(Clone, Copy, Debug, Describe)]
pub(crate) struct Cue {
    /// Higher for a later request.
    pub turn: u64,
    /// For how long it takes over from other music.
    pub seconds: f32,
}

#[derive(Clone, Debug, Describe)]
pub(crate) enum Repeat {
    Never,
    /// Between the file's loop points, or else from end to end.
    AsMarked,
    Frames(Range<u64>),
}

#[derive(Clone, Debug, Describe)]
pub(crate) struct VoiceState {
    pub id: VoiceId,
    pub track: Track,
    pub bus: &'static str,
    /// Music has one.
    pub cue: Option<Cue>,
    /// In seconds of the sound.
    pub position: f64,
    /// Counts the jumps of `position`, which the mixer must follow.
    pub seeks: u32,
    pub repeat: Repeat,
    pub volume: Ramp,
    /// From 0 to 1, for fading in and out.
    pub presence: Ramp,
    /// It ends when `presence` reaches 0.
    pub ending: bool,
    pub pitch: f32,
    pub pan: f32,
    pub priority: i32,

    /// The screens that asked for it. Only music has more than one.
    pub screens: Vec<u32>,
    pub detached: bool,
    pub pausable: bool,
    /// The game paused it.
    pub paused: bool,
    /// It stands still on this tick, for any reason.
    pub still: bool,
    /// It has been playing for a tick or more.
    pub begun: bool,

    pub node: Option<NodeId>,
    pub point: Option<Place>,
    pub range: Option<f32>,
    pub heard: Heard,
}

impl VoiceState {
    pub fn loop_frames(&self, shape: &Shape) -> Option<Range<u64>> {
        let chosen = match &self.repeat {
            Repeat::Never => return None,
            Repeat::AsMarked => shape.loop_points.clone(),
            Repeat::Frames(frames) => shape.within(frames.clone()),
        };
        chosen.or(Some(0..shape.frames))
    }

    /// Where it will be `dt` later, unless it will have played to its end.
    pub fn position_after(&self, shape: &Shape, dt: f64) -> Option<f64> {
        let position = self.position + dt * f64::from(self.pitch);
        let Some(frames) = self.loop_frames(shape) else {
            return (position < shape.seconds() - ROUNDING).then_some(position);
        };
        let [start, end] = [frames.start, frames.end].map(|at| at as f64 / f64::from(shape.rate));
        Some(if position < end { position } else { start + (position - end) % (end - start) })
    }

    pub fn fade_out(&mut self, seconds: f32) {
        (self.presence, self.ending) = (self.presence.to(0.0, seconds), true);
    }

    /// Whether it is music that has not been told to go.
    pub fn is_music(&self) -> bool {
        self.cue.is_some() && !self.ending
    }

    fn is_orphan(&self) -> bool {
        self.screens.is_empty() && !self.detached
    }

    fn follow_screens(&mut self, screens: &Screens) {
        let find = |id: u32| screens.iter().find(|screen| screen.id == id);
        let mut thawed = self.detached || !self.pausable;
        self.screens.retain(|&id| find(id).inspect(|screen| thawed |= !screen.frozen).is_some());
        self.still = self.paused || !thawed || self.track.is_loading();
    }

    /// Returns whether it goes on.
    fn follow_node(&mut self, screens: &Screens, warnings: &Warnings) -> bool {
        let placed = self.node.is_some() || self.point.is_some();
        let home = self.screens.last().filter(|_| placed);
        let Some(home) = home.and_then(|&id| screens.iter().find(|screen| screen.id == id)) else {
            if placed && self.detached && !self.begun && !self.still {
                let path = self.track.path();
                warnings.warn(format_args!(
                    "{path} is played at a place, but belongs to no screen that could hear it there"
                ));
            }
            return true;
        };
        match self.node.map(|node| Place::of(home.scene, node)) {
            Some(Some(place)) => self.point = Some(place),
            Some(None) if !matches!(self.repeat, Repeat::Never) => return false,
            Some(None) if self.point.is_none() => warnings.warn(format_args!(
                "{} follows a node that is gone, so it has no place; use `at`",
                self.track.path()
            )),
            _ => {}
        }
        match self.point.map(|point| Heard::at(home.scene, point, self.range)) {
            Some(Some(heard)) => self.heard = heard,
            Some(None) if !self.begun && !self.still => warnings.warn(format_args!(
                "{} is played at a place, but screen {} has no `Listener` to hear it from",
                self.track.path(),
                home.name
            )),
            _ => {}
        }
        true
    }
}

impl Voices {
    pub fn start(&mut self, track: Track, screen: Option<u32>) -> VoiceId {
        if self.all.len() >= MOST_VOICES {
            let once = |voice: &VoiceState| matches!(voice.repeat, Repeat::Never);
            let oldest = self.all.iter().position(once);
            let oldest = oldest.or_else(|| self.all.iter().position(|voice| !voice.is_music()));
            self.all.remove(oldest.unwrap_or(0));
        }
        self.started += 1;
        let id = VoiceId(self.started);
        self.all.push(VoiceState {
            id,
            track,
            bus: "effects",
            cue: None,
            position: 0.0,
            seeks: 0,
            repeat: Repeat::Never,
            volume: Ramp::at(1.0),
            presence: Ramp::at(1.0),
            ending: false,
            pitch: 1.0,
            pan: 0.0,
            priority: 0,
            screens: screen.into_iter().collect(),
            detached: screen.is_none(),
            pausable: true,
            paused: false,
            still: false,
            begun: false,
            node: None,
            point: None,
            range: None,
            heard: Heard::UNPLACED,
        });
        id
    }

    pub fn find(&self, id: VoiceId) -> Option<usize> {
        self.all.binary_search_by_key(&id, |voice| voice.id).ok()
    }

    /// Acts on what the last tick did to the screens, the nodes and the assets.
    pub fn settle(&mut self, screens: &Screens, warnings: &Warnings) {
        if self.all.len() >= MOST_VOICES {
            warnings.warn(format_args!(
                "there are {MOST_VOICES} voices, so each new one ends the oldest; look for loops or paused voices that are never stopped"
            ));
        }
        self.all.retain_mut(|voice| {
            voice.follow_screens(screens);
            let failed = !voice.track.is_loading() && voice.track.clip().is_none();
            !failed && voice.follow_node(screens, warnings)
        });
        self.cross_fade();
        self.all.retain(|voice| !voice.is_orphan());
    }

    /// Of the music that could be heard, all but the latest goes. That of a screen which has just
    /// closed stays for as long as it takes.
    fn cross_fade(&mut self) {
        let leads = |voice: &VoiceState| voice.is_music() && !voice.still && !voice.is_orphan();
        let leaders = self.all.iter().filter(|voice| leads(voice));
        let cues = leaders.filter_map(|voice| Some((voice.cue?, !voice.begun)));
        let Some((latest, is_new)) = cues.max_by_key(|(cue, _)| cue.turn) else { return };
        let earlier = |voice: &&mut VoiceState| voice.cue.is_some_and(|cue| cue.turn < latest.turn);
        for voice in self.all.iter_mut().filter(earlier) {
            if voice.is_orphan() && voice.begun && is_new {
                (voice.detached, voice.still) = (true, voice.paused);
            }
            if voice.is_music() && !voice.still {
                voice.fade_out(latest.seconds);
                voice.detached = true;
            }
        }
    }

    /// Moves every voice on by `dt` seconds, and drops those that end.
    pub fn advance(&mut self, dt: f64) {
        self.all.retain_mut(|voice| {
            let Some(clip) = voice.track.clip().filter(|_| !voice.still) else {
                // One that is paused would never finish fading out.
                return !(voice.ending && voice.paused);
            };
            let Some(position) = voice.position_after(clip.shape(), dt) else { return false };
            (voice.position, voice.begun) = (position, true);
            (voice.volume, voice.presence) = (voice.volume.after(dt), voice.presence.after(dt));
            !(voice.ending && voice.presence.value <= 0.0)
        });
    }
}

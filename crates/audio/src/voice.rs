//! How a game steers one playing sound.

use crate::listener::Place;
use crate::voices::{Ramp, Repeat, VoiceId, VoiceState, Voices};
use footlight_scene::{NodeId, Scene};
use glam::{Vec2, Vec3};
use std::ops::Range;

/// One playing of a sound. The same methods set it up as it starts and change it later, and all take
/// effect when the tick ends. Numbers are kept within their ranges, and NaN is ignored.
///
/// ```
/// # use footlight_audio::*;
/// # use footlight_core::*;
/// # use footlight_scene::NodeId;
/// fn start_engine(cx: &mut Context, car: NodeId) -> VoiceId {
///     cx.audio().play("engine.wav").looping(true).follow(car).fade_in(0.5).id()
/// }
///
/// fn rev(cx: &mut Context, engine: VoiceId, speed: f32) {
///     cx.audio().voice(engine).pitch(1.0 + speed / 200.0);
/// }
/// ```
pub struct Voice<'a> {
    voices: &'a mut Voices,
    id: VoiceId,
    scene: Option<&'a Scene>,
}

footlight_core::opaque_debug!(Voice<'_>);

impl<'a> Voice<'a> {
    pub(crate) fn new(voices: &'a mut Voices, id: VoiceId, scene: Option<&'a Scene>) -> Self {
        Self { voices, id, scene }
    }

    /// Its id, with which [`Audio::voice`](crate::Audio::voice) reaches it again.
    pub fn id(&self) -> VoiceId {
        self.id
    }

    /// Whether it has yet to end, even if it is paused or cannot be heard. This is counted in ticks,
    /// so a game's logic can depend on it.
    pub fn is_playing(&self) -> bool {
        self.voices.find(self.id).is_some()
    }

    /// The seconds into its sound that it has reached, unless it has ended.
    pub fn position(&self) -> Option<f32> {
        self.voices.find(self.id).map(|index| self.voices.all[index].position as f32)
    }

    /// Multiplies its samples by `volume`, from 0 to 16. It starts at 1.
    pub fn volume(self, volume: f32) -> Self {
        self.fade_to(volume, 0.0)
    }

    /// Moves its [`volume`](Self::volume) to another, steadily over `seconds`.
    pub fn fade_to(self, volume: f32, seconds: f32) -> Self {
        self.set(volume, |voice| voice.volume = voice.volume.to(volume.clamp(0.0, 16.0), seconds))
    }

    /// Brings it up from silence over `seconds`.
    pub fn fade_in(self, seconds: f32) -> Self {
        self.change(|voice| {
            (voice.presence, voice.ending) = (Ramp::at(0.0).to(1.0, seconds), false);
        })
    }

    /// Takes it down to silence over `seconds`, and then stops it.
    pub fn fade_out(self, seconds: f32) -> Self {
        self.change(|voice| {
            // Asking on every tick must not put the end off.
            if !voice.ending {
                voice.fade_out(seconds);
            }
        })
    }

    /// Plays it `pitch` times as fast, from 1/16 to 16. 2 is an octave up.
    pub fn pitch(self, pitch: f32) -> Self {
        self.set(pitch, |voice| voice.pitch = pitch.clamp(0.0625, 16.0))
    }

    /// Raises or lowers its pitch at random by up to `share` of it, so that a sound which is heard often
    /// does not tire. The amount is the same on every run.
    pub fn vary(self, share: f32) -> Self {
        let factor = 1.0 + share * footlight_core::Rng::new(self.id.0).range(-1.0..=1.0);
        self.set(factor, |voice| voice.pitch = (voice.pitch * factor).clamp(0.0625, 16.0))
    }

    /// Moves it between the left, at -1, and the right, at 1, keeping its power.
    pub fn pan(self, pan: f32) -> Self {
        self.set(pan, |voice| voice.pan = pan.clamp(-1.0, 1.0))
    }

    /// Puts it on the bus `name`, whose volume is the setting `audio.NAME`.
    pub fn bus(self, name: &'static str) -> Self {
        self.change(|voice| voice.bus = name)
    }

    /// Makes it repeat, between its file's loop points or else from end to end, or play on to its end.
    pub fn looping(self, looping: bool) -> Self {
        self.change(|voice| voice.repeat = if looping { Repeat::AsMarked } else { Repeat::Never })
    }

    /// Makes it repeat `frames` of its sound, after playing what comes before them once. If none of
    /// them is inside the sound, all of it repeats.
    pub fn loop_frames(self, frames: Range<u64>) -> Self {
        self.change(|voice| voice.repeat = Repeat::Frames(frames))
    }

    /// Jumps to `seconds` into its sound.
    pub fn seek(self, seconds: f32) -> Self {
        self.set(seconds, |voice| {
            voice.position = seconds.clamp(0.0, f32::MAX).into();
            voice.seeks = voice.seeks.wrapping_add(1);
        })
    }

    /// Makes it come from `point` of its screen's world, as a [`Listener`](crate::Listener) hears it.
    pub fn at(self, point: Vec2) -> Self {
        self.change(|voice| (voice.point, voice.node) = (Some(point.into()), None))
    }

    /// As [`at`](Self::at), in the 3D world.
    pub fn at3(self, point: Vec3) -> Self {
        self.change(|voice| (voice.point, voice.node) = (Some(point.into()), None))
    }

    /// As [`at`](Self::at), wherever `node` goes. When the node is despawned a looping sound stops,
    /// and any other finishes where it was.
    pub fn follow(self, node: NodeId) -> Self {
        // The node may be gone by the end of this tick, as when it is what explodes.
        let place = self.scene.and_then(|scene| Place::of(scene, node));
        self.change(|voice| (voice.node, voice.point) = (Some(node), place.or(voice.point)))
    }

    /// Makes it carry as far as `range`, in place of the listener's own.
    pub fn range(self, range: f32) -> Self {
        self.set(range, |voice| voice.range = Some(range))
    }

    /// Ranks it for when there are more voices than the setting `audio.voices`. Those of higher
    /// priority are heard, then the louder, then the newer. Effects start at 0, and music at the top.
    pub fn priority(self, priority: i32) -> Self {
        self.change(|voice| voice.priority = priority)
    }

    /// Keeps it playing while its screen is frozen or parked. It still stops when the screen closes.
    pub fn unpausable(self) -> Self {
        self.change(|voice| voice.pausable = false)
    }

    /// Keeps it playing whatever becomes of its screen, as suits the click that closes a menu.
    pub fn detached(self) -> Self {
        self.change(|voice| voice.detached = true)
    }

    /// Holds it where it is, or lets it go on.
    pub fn paused(self, paused: bool) -> Self {
        self.change(|voice| voice.paused = paused)
    }

    /// Ends it now.
    pub fn stop(self) {
        if let Some(index) = self.voices.find(self.id) {
            self.voices.all.remove(index);
        }
    }

    fn set(self, number: f32, change: impl FnOnce(&mut VoiceState)) -> Self {
        if number.is_nan() { self } else { self.change(change) }
    }

    pub(crate) fn change(self, change: impl FnOnce(&mut VoiceState)) -> Self {
        if let Some(index) = self.voices.find(self.id) {
            change(&mut self.voices.all[index]);
        }
        self
    }
}

//! The mixer, and how it is made to match the simulation's voices.
//!
//! kira passes sounds to the mixing thread without locks, sums them and runs their effects. Its own sounds are not used,
//! since a voice's place must follow the simulation's.

mod limiter;
mod playback;
mod reader;

use crate::clip::Clip;
use crate::rollback::Kept;
use crate::settings::{Levels, MOST_HEARD};
use crate::voices::{Repeat, VoiceState};
use crate::{SoundFeed, VoiceId};
use footlight_core::Settings;
use kira::backend::{Backend, Renderer};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Capacities, Frame, Panning};
use limiter::Limiter;
use playback::{Controls, Playback, Remote};
use reader::Reader;
use std::convert::Infallible;
use std::f32::consts::FRAC_PI_2;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// The game's side of a mix. The other side is a [`SoundFeed`].
pub(crate) struct Mixer {
    pub rate: u32,
    manager: AudioManager<Pulled>,
    /// One for each voice that has been given to kira, in order of id.
    live: Vec<Live>,
    /// Those whose voices have gone, until they fall silent.
    leaving: Vec<Remote>,
    levels: Levels,
    /// The voices that want to be heard, by index, with their loudness.
    ranking: Vec<(usize, f32)>,
    held: Arc<AtomicBool>,
}

struct Live {
    id: VoiceId,
    seeks: u32,
    clip: Arc<Clip>,
    remote: Remote,
    /// The simulation has it end on this tick. A device is a little behind, and is left to finish.
    finishing: bool,
    /// What the mixer plays is no longer what the simulation means.
    stale: bool,
}

impl Mixer {
    pub fn new(rate: u32) -> (Self, SoundFeed) {
        let Ok(mut manager) = AudioManager::<Pulled>::new(AudioManagerSettings {
            capacities: Capacities::default(),
            // The rest is for those that are paused or leaving.
            main_track_builder: MainTrackBuilder::new()
                .sound_capacity(4 * MOST_HEARD)
                .with_built_effect(Box::new(Limiter::default())),
            internal_buffer_size: 256,
            backend_settings: rate.max(1),
        });
        let mix = manager.backend_mut().0.take().expect("the manager started it");
        let (live, leaving, levels, ranking, held) = Default::default();
        let feed = SoundFeed { mix, held: Arc::clone(&held) };
        (Self { rate, manager, live, leaving, levels, ranking, held }, feed)
    }

    /// Has its feed give silence and keep its place, or go on.
    pub fn hold(&self, held: bool) {
        self.held.store(held, Ordering::Relaxed);
    }

    /// Has every voice start again from where the simulation says that it is.
    pub fn resynchronise(&mut self) {
        self.levels.forget();
        self.live.iter_mut().for_each(|live| live.stale = true);
    }

    /// After a rollback, gives the sounds that are `kept` their new `voices`, and stops the others.
    pub fn follow_rollback(&mut self, kept: &[Kept], voices: &[VoiceState]) {
        self.levels.forget();
        for mut live in std::mem::take(&mut self.live) {
            match kept.iter().find(|kept| kept.old == live.id).map(|kept| &voices[kept.index]) {
                Some(voice) => {
                    (live.id, live.seeks) = (voice.id, voice.seeks);
                    self.live.push(live);
                }
                None if live.finishing => self.leaving.push(live.remote),
                None => self.leaving.push(live.remote.stopped()),
            }
        }
        self.live.sort_by_key(|live| live.id);
    }

    /// Starts, steers and stops sounds so that the next `dt` seconds are as `voices` say.
    pub fn reconcile(&mut self, voices: &[VoiceState], settings: &Settings, dt: f64) {
        self.leaving.retain(|remote| !remote.release_if_finished());
        if voices.is_empty() && self.live.is_empty() {
            return;
        }
        self.levels.refresh(settings);
        self.drop_departed(voices);
        self.rank(voices, dt);
        let (mut chosen, mut paused) = (0, 0);
        for (index, voice) in voices.iter().enumerate() {
            let audible = self.ranking.get(chosen).is_some_and(|(next, _)| *next == index);
            chosen += usize::from(audible);
            let place = self.live.binary_search_by_key(&voice.id, |live| live.id);
            paused += usize::from(voice.still && place.is_ok());
            match (place, voice.track.clip()) {
                // Past that many, a paused one gives its place up, and is joined again when it goes on.
                (Ok(place), Some(clip)) if audible || voice.still && paused <= MOST_HEARD => {
                    let controls = self.controls(voice, &clip, settings, dt);
                    self.live[place].steer(voice, controls, dt);
                }
                (Ok(place), _) => self.leaving.push(self.live.remove(place).remote.stopped()),
                (Err(place), Some(clip)) if audible => {
                    let controls = self.controls(voice, &clip, settings, dt);
                    let live = self.start(voice, clip, controls, dt);
                    self.live.splice(place..place, live);
                }
                (Err(_), _) => {}
            }
        }
    }

    fn drop_departed(&mut self, voices: &[VoiceState]) {
        let departed = |live: &mut Live| {
            let Ok(index) = voices.binary_search_by_key(&live.id, |voice| voice.id) else {
                return true;
            };
            // It jumped, or its file was reloaded.
            let same = voices[index].track.clip().is_some_and(|new| Arc::ptr_eq(&new, &live.clip));
            // A device that runs ahead may have finished what is now to repeat.
            let revived =
                live.remote.is_finished() && !matches!(voices[index].repeat, Repeat::Never);
            live.stale |= !same || revived || voices[index].seeks != live.seeks;
            live.stale
        };
        for Live { remote, finishing, stale, .. } in self.live.extract_if(.., departed) {
            // In fast-forward, endings that are left to ring would pile up.
            let rings = finishing && !stale && self.leaving.len() < self.levels.voices;
            self.leaving.push(if rings { remote } else { remote.stopped() });
        }
    }

    /// Leaves in `ranking` the voices that are within the limit, in order.
    fn rank(&mut self, voices: &[VoiceState], dt: f64) {
        let playing = voices.iter().enumerate().filter(|(_, voice)| !voice.still);
        self.ranking.clear();
        self.ranking.extend(playing.map(|(index, voice)| (index, loudness(voice, dt))));
        if self.ranking.len() > self.levels.voices {
            self.ranking.sort_unstable_by(|&(a, a_loudness), &(b, b_loudness)| {
                // What cannot be heard yields, whatever its priority.
                let class = |index: usize, loudness| (loudness > 0.0, voices[index].priority);
                let by_class = class(b, b_loudness).cmp(&class(a, a_loudness));
                by_class.then(b_loudness.total_cmp(&a_loudness)).then(b.cmp(&a))
            });
            self.ranking.truncate(self.levels.voices);
            self.ranking.sort_unstable_by_key(|(index, _)| *index);
        }
    }

    fn controls(
        &mut self,
        voice: &VoiceState,
        clip: &Clip,
        settings: &Settings,
        dt: f64,
    ) -> Controls {
        let bus = self.levels.gain(voice.bus, settings);
        let pan = Panning(voice.pan + voice.heard.pan);
        let gain_after = |dt| {
            // A quarter of a sine, so that a cross-fade keeps its power.
            let presence = libm::sinf(voice.presence.after(dt).value * FRAC_PI_2);
            Frame::from_mono(bus * presence * loudness(voice, dt)).panned(pan)
        };
        Controls {
            gain_before: gain_after(0.0),
            gain: if voice.still { Frame::ZERO } else { gain_after(dt) },
            glide: dt.clamp(0.005, 0.02),
            speed: f64::from(clip.shape().rate) * f64::from(voice.pitch),
            loop_frames: voice.loop_frames(clip.shape()),
            paused: voice.still,
            stopped: false,
        }
    }

    fn start(
        &mut self,
        voice: &VoiceState,
        clip: Arc<Clip>,
        controls: Controls,
        dt: f64,
    ) -> Option<Live> {
        let frame = (voice.position * f64::from(clip.shape().rate)).round() as u64;
        let reader = Reader::new(Arc::clone(&clip), frame, controls.loop_frames.clone())?;
        // Only a sound's own beginning can be entered at full level with no click.
        let gain = if frame == 0 { controls.gain_before } else { Frame::ZERO };
        let remote = self.manager.play(Playback::new(reader, gain, controls)).ok()?;
        let finishing = voice.position_after(clip.shape(), dt).is_none();
        Some(Live { id: voice.id, seeks: voice.seeks, clip, remote, finishing, stale: false })
    }
}

impl Live {
    fn steer(&mut self, voice: &VoiceState, controls: Controls, dt: f64) {
        self.finishing = !voice.still && voice.position_after(self.clip.shape(), dt).is_none();
        self.remote.send(controls);
    }
}

fn loudness(voice: &VoiceState, dt: f64) -> f32 {
    voice.volume.after(dt).value * voice.heard.gain
}

/// A back end that only hands over kira's renderer, for a device or a test to pull samples from.
struct Pulled(Option<Renderer>);

impl Backend for Pulled {
    type Settings = u32;
    type Error = Infallible;

    fn setup(rate: u32, _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self(None), rate))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

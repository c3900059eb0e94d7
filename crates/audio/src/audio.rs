//! How a game starts sounds.

use crate::voices::{Cue, Repeat, Track, Voices};
use crate::{Music, Sound, Voice, VoiceId};
use footlight_core::{Assets, Commands, Context, Handle, Resources, Screens, Services};
use footlight_scene::Scene;
use std::borrow::Cow;

/// Gives a [`Context`], and a module's [`Services`], their `audio()`.
pub trait UseAudio: footlight_core::Sealed {
    /// Starts sounds, and reaches those that are playing.
    fn audio(&mut self) -> Audio<'_>;
}

impl UseAudio for Context<'_> {
    fn audio(&mut self) -> Audio<'_> {
        Audio { scene: Some(self.scene), ..Audio::new(self.resources, self.assets, self.screens) }
    }
}

impl UseAudio for Services {
    fn audio(&mut self) -> Audio<'_> {
        Audio::new(&mut self.resources, &mut self.assets, &self.screens)
    }
}

/// Lets [`Commands`] play a sound, from inside a query.
pub trait QueueSound: footlight_core::Sealed {
    /// Queues [`Audio::play`]. To set the sound up, play it inside [`Commands::later`].
    fn play(&mut self, sound: impl Into<Cow<'static, str>>);
}

impl QueueSound for Commands {
    fn play(&mut self, sound: impl Into<Cow<'static, str>>) {
        let sound = sound.into();
        self.later(move |cx| _ = cx.audio().play(&*sound));
    }
}

/// Starts sounds, and reaches those that are playing.
///
/// A sound belongs to the screen that starts it: it pauses while the screen is frozen or parked, and
/// stops when it closes. One that a module starts is [detached](Voice::detached).
///
/// ```
/// # use footlight_audio::*;
/// # use footlight_core::*;
/// fn enter_cave(cx: &mut Context) {
///     cx.audio().play("door.wav").volume(0.5);
///     cx.audio().play_music("cave.ogg", 2.0);
/// }
/// ```
pub struct Audio<'a> {
    voices: &'a mut Voices,
    assets: &'a mut Assets,
    screen: Option<u32>,
    scene: Option<&'a Scene>,
}

footlight_core::opaque_debug!(Audio<'_>);

impl<'a> Audio<'a> {
    /// The same as `cx.audio()`, from three fields of `cx`, for use while a query borrows another.
    pub fn new(resources: &'a mut Resources, assets: &'a mut Assets, screens: &Screens) -> Self {
        Self { voices: resources.get_or_default(), assets, screen: screens.asker(), scene: None }
    }

    /// Plays `sound` once, on the bus `effects`. A path is loaded as a [`Sound`], and is heard on this
    /// same tick. A handle that is still loading starts when it arrives.
    pub fn play(self, sound: impl Playable) -> Voice<'a> {
        let id = self.voices.start(sound.track(self.assets, false), self.screen);
        self.voice(id)
    }

    /// Loops `music` on the bus `music`, cross-fading from any other over `seconds`. A path is loaded
    /// as [`Music`].
    ///
    /// If that music is playing already it goes on unbroken, and now belongs to this screen too. The
    /// music of a frozen screen stays paused, and comes back with its screen.
    pub fn play_music(self, music: impl Playable, seconds: f32) -> Voice<'a> {
        let (track, screen) = (music.track(self.assets, true), self.screen);
        self.voices.cues += 1;
        let cue = Some(Cue { turn: self.voices.cues, seconds });
        let mut all = self.voices.all.iter_mut();
        if let Some(voice) = all.find(|voice| voice.is_music() && voice.track == track) {
            voice.cue = cue;
            let joining = screen.filter(|screen| !voice.screens.contains(screen));
            voice.screens.extend(joining);
            voice.detached |= screen.is_none();
            let id = voice.id;
            return self.voice(id);
        }
        let id = self.voices.start(track, screen);
        self.voice(id)
            .fade_in(seconds)
            .bus("music")
            .priority(i32::MAX)
            .change(|voice| (voice.cue, voice.repeat) = (cue, Repeat::AsMarked))
    }

    /// Fades the music out over `seconds`, whether this screen's or whichever is being heard.
    pub fn stop_music(self, seconds: f32) {
        for voice in self.voices.all.iter_mut().filter(|voice| voice.is_music()) {
            if !voice.still || self.screen.is_some_and(|screen| voice.screens.contains(&screen)) {
                voice.fade_out(seconds);
                // The fade finishes even if its screen closes or freezes first.
                voice.detached = true;
            }
        }
    }

    /// The voice `id`. If it has ended, changing it does nothing.
    pub fn voice(self, id: VoiceId) -> Voice<'a> {
        Voice::new(self.voices, id, self.scene)
    }
}

/// What can be played: an asset's path, or a reference to a handle of a [`Sound`] or of [`Music`].
pub trait Playable {
    #[doc(hidden)]
    fn track(self, assets: &mut Assets, streamed: bool) -> Track;
}

impl Playable for &str {
    fn track(self, assets: &mut Assets, streamed: bool) -> Track {
        if streamed { Track::Music(assets.load(self)) } else { Track::Sound(assets.load(self)) }
    }
}

impl Playable for &String {
    fn track(self, assets: &mut Assets, streamed: bool) -> Track {
        self.as_str().track(assets, streamed)
    }
}

impl Playable for &Handle<Sound> {
    fn track(self, _: &mut Assets, _: bool) -> Track {
        Track::Sound(self.clone())
    }
}

impl Playable for &Handle<Music> {
    fn track(self, _: &mut Assets, _: bool) -> Track {
        Track::Music(self.clone())
    }
}

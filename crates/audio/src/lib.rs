//! Footlight's sound effects, music and mixer.
//!
//! A game edits a list of voices, through [`Audio`]. The list is plain data that is counted in
//! ticks, so it replays and rewinds like any other state. After each tick, [`AudioModule`] makes the
//! mixer match it. Nothing goes the other way, so the simulation is the same with any device or none.

mod audio;
mod clip;
mod decode;
mod device;
#[cfg_attr(target_family = "wasm", path = "web/keeper.rs")]
mod keeper;
mod listener;
mod mix;
mod module;
mod rollback;
mod settings;
#[cfg(feature = "device")]
#[cfg_attr(target_family = "wasm", path = "web/system_device.rs")]
mod system_device;
mod voice;
mod voices;
mod written;

pub use audio::{Audio, Playable, QueueSound, UseAudio};
pub use clip::{Music, Sound};
pub use device::{SoundDevice, SoundFeed};
pub use listener::Listener;
pub use module::AudioModule;
pub use voice::Voice;
pub use voices::VoiceId;

//! Footlight's save games: named slots that outlast crashes, damage and new versions.
//!
//! It uses only the public API of the core. Slots are read through `cx.data`, and written by its
//! jobs, so replays hold.

mod data;
mod file;
mod name;
mod save;
mod saves;
mod slot;
pub mod state;
mod store;
mod thumbnail;
mod time;
mod versions;

pub use data::{OldSave, SaveData};
pub use save::Save;
pub use saves::{Saves, UseSaves};
pub use slot::{Loaded, Slot, SlotState};
pub use time::SaveTime;

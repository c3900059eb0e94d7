//! The code of the tutorial, which `build.rs` takes from its page.
#![allow(dead_code, reason = "only the last stage is played")]

include!(concat!(env!("OUT_DIR"), "/tutorial.rs"));

/// The reader's library, with the assets that a new game has.
mod game {
    pub use super::last::{Play, Title};

    pub fn game() -> footlight::Game {
        let assets = concat!(env!("CARGO_MANIFEST_DIR"), "/../cli/template/assets");
        super::last::game().assets(footlight::platform::AssetFolder::new(assets))
    }
}

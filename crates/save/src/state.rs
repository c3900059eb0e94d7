//! The file of `--save-state` and `--load-state`, which is laid out as a slot's is.

use crate::SaveTime;
use crate::file::{self, Head};
use crate::store::{self, Build, Held};
use footlight_core::{MemoryFiles, Result};

/// The file for `state`, which is of the version `game`. It has no real time, so two runs write the same bytes.
pub fn write(state: &str, game: &str) -> Vec<u8> {
    let head = Head {
        version: 0,
        time: SaveTime::now(&MemoryFiles::default()),
        summary: "",
        game: Some(game),
    };
    file::write(head, state, &[], None)
}

/// The state in the `bytes` of `file`, for a build of the version `game`.
pub fn read(file: &str, bytes: &[u8], game: &str) -> Result<String> {
    match store::examine(file, Some(bytes), Build { data: u32::MAX, game }) {
        Held::Good(whole, ..) if whole.game.is_some() => Ok(whole.data),
        Held::Newer(error, _) | Held::Damaged(error) => Err(error),
        Held::Good(..) | Held::Nothing => Err(crate::saves::not_a_game(file)),
    }
}

//! Actions as they reach a simulation that several machines share.

use super::MAX_PLAYERS;
use std::fmt;

/// One player's action or axis, by name. In online play these are all the input that there is, and
/// [`Input`](super::Input) answers for them as it does for bound keys.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PlayerAction {
    player: u8,
    length: u8,
    name: [u8; Self::MAX_NAME],
}

impl PlayerAction {
    /// The most bytes in a name.
    pub const MAX_NAME: usize = 30;

    /// The action `name`, in any letter case, of `player`, from 0. There is none if the name is too
    /// long, or the player is past the 16th.
    pub fn new(player: usize, name: &str) -> Option<Self> {
        let (lower, mut name) = (name.to_lowercase(), [0; Self::MAX_NAME]);
        name.get_mut(..lower.len())?.copy_from_slice(lower.as_bytes());
        (player < MAX_PLAYERS).then_some(Self {
            player: player as u8,
            length: lower.len() as u8,
            name,
        })
    }

    /// Whose it is, from 0.
    pub fn player(&self) -> usize {
        self.player.into()
    }

    /// Its name, in lower case.
    pub fn name(&self) -> &str {
        str::from_utf8(&self.name[..self.length.into()]).unwrap_or_default()
    }

    pub(super) fn is(&self, player: usize, name: &str) -> bool {
        self.player() == player && super::actions::is_named(self.name(), name)
    }
}

impl fmt::Debug for PlayerAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} of player {}", self.name(), self.player)
    }
}

impl serde::Serialize for PlayerAction {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.player(), self.name()).serialize(to)
    }
}

impl<'de> serde::Deserialize<'de> for PlayerAction {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (player, name): (usize, String) = serde::Deserialize::deserialize(from)?;
        Self::new(player, &name)
            .ok_or_else(|| serde::de::Error::custom("there can be no such action"))
    }
}

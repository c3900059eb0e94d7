//! What gamepads are asked to do with their motors.

use super::MAX_PLAYERS;
use footlight_describe::Describe;

/// Shakes players' gamepads, unless the setting `input.rumble` is off.
///
/// ```
/// # use footlight_core::*;
/// fn land(cx: &mut Context, player: usize) {
///     cx.rumble.play(player, 0.4, 0.1);
/// }
/// ```
#[derive(Clone, Debug, Default, Describe)]
pub struct Rumble {
    /// Each one's strength, and the seconds left.
    players: [(f32, f32); MAX_PLAYERS],
}

impl Rumble {
    /// Shakes the gamepad of `player`, counted from 0, at `strength` from 0 to 1, for `seconds`. A stronger
    /// shake that is under way goes on.
    pub fn play(&mut self, player: usize, strength: f32, seconds: f32) {
        if let Some(shake) =
            self.players.get_mut(player).filter(|shake| strength >= shake.0 && seconds > 0.0)
        {
            *shake = (strength.min(1.0), seconds);
        }
    }

    /// Stills every gamepad.
    pub fn stop(&mut self) {
        *self = Self::default();
    }

    /// How hard the gamepad of `player` is to shake now.
    pub fn strength(&self, player: usize) -> f32 {
        self.players.get(player).map_or(0.0, |shake| shake.0)
    }

    pub(crate) fn tick(&mut self, dt: f32) {
        for shake in &mut self.players {
            *shake = if shake.1 > dt { (shake.0, shake.1 - dt) } else { (0.0, 0.0) };
        }
    }
}

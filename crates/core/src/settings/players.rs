//! The sections that hold each player's bindings.

/// The most gamepads, and the most local players.
pub(crate) const MAX_PLAYERS: usize = 16;

/// The player, from 0, whose bindings are in `section`.
pub(crate) fn player_of(section: &str) -> Option<usize> {
    let number: usize = section.strip_prefix("player")?.parse().ok()?;
    (1..=MAX_PLAYERS).contains(&number).then(|| number - 1)
}

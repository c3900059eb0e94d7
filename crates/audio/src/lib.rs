//! Footlight's sound effects, music and mixer.

/// What most games use.
pub mod prelude {}

//! Input: events, the state that they add up to, and named actions over that state.

mod actions;
mod bindings;
mod buttons;
mod devices;
mod drag;
mod event;
mod key;
mod menu;
mod player;
mod rumble;
mod shared;
mod state;

pub(crate) use crate::settings::MAX_PLAYERS;
pub(crate) use actions::Actions;
pub use bindings::{Binding, Bindings};
pub use buttons::{MouseButton, PadAxis, PadButton};
pub use drag::Drag;
pub(crate) use event::{Button, Edge};
pub use event::{Event, Touch, TouchPhase};
pub use key::Key;
pub use menu::MenuControl;
pub use player::{Control, PlayerInput};
pub use rumble::Rumble;
pub use shared::PlayerAction;
pub use state::Input;

/// Declares an enum whose variants' names are also their names in scripts and settings.
macro_rules! named {
    ($(#[$meta:meta])* $type:ident, $what:literal: $($(#[$doc:meta])* $name:ident)*) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum $type {
            $($(#[$doc])* $name,)*
        }

        impl $type {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its name in scripts and settings, which is that of its variant.
            pub const fn name(self) -> &'static str {
                [$(stringify!($name)),*][self as usize]
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name())
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_str(self.name())
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }

        /// Reads a name in any letter case. The error suggests the nearest.
        impl std::str::FromStr for $type {
            type Err = String;

            fn from_str(text: &str) -> Result<Self, String> {
                $crate::input::find_named(text, Self::ALL, Self::name, $what)
            }
        }
    };
}
use named;

fn find_named<T: Copy>(
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
    what: &str,
) -> Result<T, String> {
    use footlight_formats::{did_you_mean, text::excerpt};
    // `A` and `1` are what people write for `KeyA` and `Digit1`.
    let is = |full: &str| {
        let short = full.strip_prefix("Key").or(full.strip_prefix("Digit"));
        full.eq_ignore_ascii_case(text)
            || short.is_some_and(|short| short.eq_ignore_ascii_case(text))
    };
    all.iter().copied().find(|&item| is(name(item))).ok_or_else(|| {
        format!(
            "`{}` is not a {what}{}",
            excerpt(text),
            did_you_mean(text, all.iter().map(|&item| name(item)))
        )
    })
}

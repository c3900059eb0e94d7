//! What a test can press.

use crate::{Event, Key, MouseButton, PadButton};

/// A [`Key`], a [`MouseButton`], or a [`PadButton`] of the first gamepad.
pub trait Pressable: Copy + sealed::Switch {}

impl<T: Copy + sealed::Switch> Pressable for T {}

mod sealed {
    pub trait Switch {
        fn down(self) -> super::Event;
        fn up(self) -> super::Event;
    }
}

macro_rules! switch {
    ($type:ty, $down:ident, $up:ident $(, $pad:literal)?) => {
        impl sealed::Switch for $type {
            fn down(self) -> Event {
                Event::$down($($pad,)? self)
            }

            fn up(self) -> Event {
                Event::$up($($pad,)? self)
            }
        }
    };
}

switch!(Key, KeyDown, KeyUp);
switch!(MouseButton, MouseDown, MouseUp);
switch!(PadButton, PadDown, PadUp, 0);

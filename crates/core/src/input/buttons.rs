//! The buttons and axes of mice and gamepads.

super::named! {
    /// A button of the mouse.
    MouseButton, "mouse button":
    /// The main button.
    Left
    /// The secondary button.
    Right
    /// The wheel, pressed.
    Middle
    /// The rear side button.
    Back
    /// The front side button.
    Forward
}

super::named! {
    /// A button of a gamepad, by its place, whatever is printed on it. A stick that is pushed over
    /// half way counts as a button too, which suits menus.
    PadButton, "gamepad button":
    /// The lowest face button: A on an Xbox pad.
    South
    /// The right face button.
    East
    /// The left face button.
    West
    /// The top face button.
    North
    /// Up on the direction pad.
    Up
    /// Down on the direction pad.
    Down
    /// Left on the direction pad.
    Left
    /// Right on the direction pad.
    Right
    /// The upper left shoulder button.
    LeftBumper
    /// The upper right shoulder button.
    RightBumper
    /// The left trigger, pulled over half way.
    LeftTrigger
    /// The right trigger, pulled over half way.
    RightTrigger
    /// The left stick, pressed in.
    LeftStick
    /// The right stick, pressed in.
    RightStick
    /// Start, Menu or Options.
    Start
    /// Select, Back, View or Share.
    Select
    /// The maker's logo.
    Guide
    /// The left stick, pushed left.
    LeftStickLeft
    /// The left stick, pushed right.
    LeftStickRight
    /// The left stick, pushed up.
    LeftStickUp
    /// The left stick, pushed down.
    LeftStickDown
    /// The right stick, pushed left.
    RightStickLeft
    /// The right stick, pushed right.
    RightStickRight
    /// The right stick, pushed up.
    RightStickUp
    /// The right stick, pushed down.
    RightStickDown
}

super::named! {
    /// An axis of a gamepad. Sticks go from -1 to 1, with y down as on the screen.
    PadAxis, "gamepad axis":
    /// The left stick, across.
    LeftX
    /// The left stick, downwards.
    LeftY
    /// The right stick, across.
    RightX
    /// The right stick, downwards.
    RightY
    /// The left trigger, from 0 to 1.
    LeftPull
    /// The right trigger, from 0 to 1.
    RightPull
}

impl PadAxis {
    /// The other axis of the same stick.
    pub(crate) fn partner(self) -> Option<Self> {
        match self {
            Self::LeftX => Some(Self::LeftY),
            Self::LeftY => Some(Self::LeftX),
            Self::RightX => Some(Self::RightY),
            Self::RightY => Some(Self::RightX),
            Self::LeftPull | Self::RightPull => None,
        }
    }

    /// The buttons that it acts as, each with the direction that presses it.
    pub(crate) fn buttons(self) -> &'static [(f32, PadButton)] {
        use PadButton::*;
        match self {
            Self::LeftX => &[(-1.0, LeftStickLeft), (1.0, LeftStickRight)],
            Self::LeftY => &[(-1.0, LeftStickUp), (1.0, LeftStickDown)],
            Self::RightX => &[(-1.0, RightStickLeft), (1.0, RightStickRight)],
            Self::RightY => &[(-1.0, RightStickUp), (1.0, RightStickDown)],
            Self::LeftPull => &[(1.0, LeftTrigger)],
            Self::RightPull => &[(1.0, RightTrigger)],
        }
    }
}

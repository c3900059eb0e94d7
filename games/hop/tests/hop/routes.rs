//! The way through each level, in two halves.

use crate::pilot::Move::{self, *};

pub type Route = [&'static [Move]; 2];

#[rustfmt::skip]
pub const MEADOW: Route = [
    &[
        Run(10.0), Jump(13.0), Jump(16.0), Run(18.0), Jump(21.5), // Two steps and the water.
        Stop(25.0),
    ],
    &[
        Stop(29.0), Stomp,
        Stop(46.0), Jump(46.0), Jump(46.0), Jump(49.0), // Up through the planks.
        Run(53.5), Jump(58.0), Run(59.0), Jump(63.0), Run(64.0), Jump(67.0),
        Run(69.0), Jump(72.6), // The spikes.
        Run(80.5), // The spring and the flag.
    ],
];

#[rustfmt::skip]
pub const CAVE: Route = [
    &[
        Run(8.7), Jump(13.0), // The spiked block.
        Run(20.0),
    ],
    &[
        Run(22.0), Jump(23.0), Jump(25.0), // From the crate on to the wall.
        Run(32.5), Jump(36.6), Stomp,
        Run(42.0), Jump(47.0), // The pit.
        Run(49.7), Jump(54.0),
        Stop(58.0), Jump(60.0), Run(61.3), Stop(58.0), // The crate goes off its shelf.
        Run(65.0), Jump(66.0), Jump(68.0),
        Stop(71.0), Stomp,
        Run(83.5), // The spring and the flag.
    ],
];

#[rustfmt::skip]
pub const DUSK: Route = [
    &[
        Stop(9.0), Wait(11.0, 15.0), Run(11.0), Wait(18.0, 15.0), Jump(20.2), Stomp,
        Stop(26.0), Wait(28.0, 15.0), Run(27.5), Wait(28.0, 9.0), Jump(31.0),
        Stop(35.0), Wait(37.0, 9.0), Run(37.0), Wait(44.0, 11.0),
    ],
    &[
        Jump(47.0), Stop(48.0), Wait(50.0, 11.0), Run(50.0), Wait(56.0, 14.0), Jump(59.0),
        Run(61.0), Jump(65.0), // The spikes.
        Stop(67.0), Wait(69.0, 14.0), Run(69.3), Wait(73.0, 14.0), Jump(77.0), // The lifts meet.
        Wait(82.0, 14.0), Jump(85.0),
        Run(86.5),
    ],
];

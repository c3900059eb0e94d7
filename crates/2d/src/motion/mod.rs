//! Tweens, their easing, and timers.

mod ease;
mod timer;
mod track;
mod tween;

pub use ease::Ease;
pub use timer::Timer;
pub use track::Tweenable;
pub use tween::{Tween, TweenEnded};

pub(crate) fn systems(systems: &mut footlight_core::Systems) {
    systems.add(crate::each::Each::<Tween>::new(tween::run_tweens));
}

//! Footlight's tweens, their easing, and timers.

mod ease;
mod ended;
mod in_3d;
mod in_text;
mod named;
mod timer;
mod track;
mod tween;
mod written;

pub use ease::Ease;
pub use ended::AnimationEnded;
pub use named::{Tweens, UseTweens};
pub use timer::Timer;
pub use track::Tweenable;
pub use tween::{Tween, TweenEnded};

use footlight_core::{Module, Systems};

/// Runs every screen's [`Tween`]s. `footlight::game!` adds this module, before those of physics and
/// cameras, so that they see where things have got to.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TweenModule;

impl Module for TweenModule {
    fn systems(&self, systems: &mut Systems) {
        systems.add(footlight_core::EachNode::new::<Tween>(|cx, nodes| {
            tween::run_tweens(cx, nodes);
            named::run_named(cx);
        }));
    }
}

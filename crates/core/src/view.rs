//! Views: what turns scenes into a draw list.

use crate::{Metrics, Resources, Screens, Stats, Time};
use footlight_draw::DrawList;
use footlight_scene::Interpolated;
use std::any::{Any, TypeId};

/// Reads a scene and adds to the frame. Each view runs for each screen that can be seen, from the
/// bottom up, before that screen's own `draw`.
pub trait View {
    /// Draws the screen that `canvas` is for.
    fn draw(&mut self, canvas: &mut Canvas<'_>);
}

/// One screen's turn at drawing. All that belongs to the simulation is read-only here, so drawing
/// can never change what happens.
#[non_exhaustive]
pub struct Canvas<'a> {
    /// The frame so far.
    pub list: &'a mut DrawList,
    /// The screen's scene, at this frame's moment between two ticks.
    pub scene: Interpolated<'a>,
    /// The size and scale of what is drawn into.
    pub metrics: Metrics,
    /// Those that the screen was laid out for. They differ if it has not been told of the real window,
    /// as in online play or during a pause.
    pub laid_out_for: Metrics,
    /// How many screens were drawn below this one.
    pub depth: usize,
    /// The screen's own resources.
    pub state: &'a Resources,
    /// The game's resources.
    pub resources: &'a Resources,
    /// The other screens.
    pub screens: &'a Screens,
    /// The simulation's clock.
    pub time: &'a Time,
    /// Measured rates.
    pub stats: &'a Stats,
    /// In online play, the player who is at this machine.
    pub local_player: Option<usize>,
    /// Goes up when an asset is hot reloaded, after which what was worked out from it is out of date.
    pub reloads: u64,
    /// What drawing code keeps from frame to frame.
    pub caches: &'a mut Caches,
}

crate::opaque_debug!(Canvas<'_>);

impl Canvas<'_> {
    /// The screen's [elapsed](Time::elapsed) seconds at this frame's moment.
    pub fn seconds(&self) -> f32 {
        (self.time.elapsed() - (1.0 - self.scene.alpha()) * self.time.dt).max(0.0)
    }
}

/// Values by type that drawing code shares, such as laid-out text. They are no part of the game's
/// state.
#[derive(Default)]
pub struct Caches(Vec<(TypeId, Box<dyn Any>)>);

crate::opaque_debug!(Caches);

impl Caches {
    /// The `T`, which is made on first use and lasts as long as the engine.
    pub fn get<T: Any + Default>(&mut self) -> &mut T {
        let at = self.0.iter().position(|(id, _)| *id == TypeId::of::<T>()).unwrap_or_else(|| {
            self.0.push((TypeId::of::<T>(), Box::new(T::default())));
            self.0.len() - 1
        });
        self.0[at].1.downcast_mut().expect("it is of that type")
    }
}

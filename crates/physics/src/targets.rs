//! The filter of a question about colliders.

use footlight_describe::Describe;
use footlight_scene::NodeId;

/// Which colliders a question is about.
///
/// ```
/// # use footlight_physics::*;
/// # let hero = footlight_scene::NodeId::default();
/// const WALLS: u32 = 1;
/// let targets = Targets::SOLIDS.layers(WALLS).except(hero);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
#[must_use]
pub struct Targets {
    /// Whether they are sensors, if it matters.
    pub(crate) sensors: Option<bool>,
    pub(crate) layers: u32,
    pub(crate) except: Option<NodeId>,
}

impl Targets {
    /// Every collider.
    pub const ALL: Self = Self { sensors: None, layers: u32::MAX, except: None };
    /// Those that are not sensors.
    pub const SOLIDS: Self = Self { sensors: Some(false), ..Self::ALL };
    /// Sensors.
    pub const SENSORS: Self = Self { sensors: Some(true), ..Self::ALL };

    /// Only those on any of `layers`.
    pub const fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// All but the collider on `node`, and those of its body if it has one.
    pub const fn except(self, node: NodeId) -> Self {
        Self { except: Some(node), ..self }
    }
}

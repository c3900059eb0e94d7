//! Where positional sound is heard from.

use footlight_describe::Describe;
use footlight_scene::{Bundle, NodeId, Scene, Transform3};
use glam::{Vec2, Vec3};

/// The part of a sound's range within which it is at full volume.
const NEAR: f32 = 0.125;
/// The furthest that position pans a sound. Nothing in the open is heard by one ear alone.
const WIDEST: f32 = 0.8;

/// Makes its node the place from which a screen's positional sounds are heard. It turns with the
/// node, so it usually goes on the camera. With several, as on a split screen, the nearest hears.
///
/// If the node or an ancestor has a [`Transform3`], it hears in the 3D world.
///
/// ```
/// # use footlight_audio::*;
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// # let camera = scene.spawn(Node::new("camera"), ());
/// scene.insert(camera, Listener::new(400.0));
/// ```
#[derive(Clone, Debug, PartialEq, Describe)]
#[describe(component)]
#[non_exhaustive]
pub struct Listener {
    /// The distance, in world units, at which sounds have faded to silence.
    pub range: f32,
}

impl Listener {
    /// A listener that hears as far as `range`. About the width of the view suits most games.
    pub const fn new(range: f32) -> Self {
        Self { range }
    }
}

impl Bundle for Listener {}

/// Where a sound is: for listeners in 2D, and for those in 3D.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
pub(crate) struct Place(Vec2, Vec3);

impl Place {
    pub fn of(scene: &Scene, node: NodeId) -> Option<Self> {
        Some(Self(scene.world(node)?.position, scene.world3(node)?.position))
    }
}

impl From<Vec2> for Place {
    fn from(point: Vec2) -> Self {
        Self(point, point.extend(0.0))
    }
}

impl From<Vec3> for Place {
    fn from(point: Vec3) -> Self {
        Self(point.truncate(), point)
    }
}

/// What a sound's position does to it.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
pub(crate) struct Heard {
    pub gain: f32,
    pub pan: f32,
}

impl Heard {
    pub const UNPLACED: Self = Self { gain: 1.0, pan: 0.0 };

    /// How a sound at `point` is heard, unless `scene` has no listener.
    pub fn at(scene: &Scene, point: Place, range: Option<f32>) -> Option<Self> {
        let each = scene.read::<(NodeId, &Listener)>().filter_map(|(node, listener)| {
            let range = range.unwrap_or(listener.range);
            let mut lineage = std::iter::successors(Some(node), |&node| scene.parent(node));
            let (distance, side) = if lineage.any(|node| scene.has::<Transform3>(node)) {
                let ears = scene.world3(node)?;
                let offset = (point.1 - ears.position) / range;
                // By its direction, except that what passes through the head does not leap across.
                (offset.length(), offset.dot(ears.rotation() * Vec3::X) / offset.length().max(0.02))
            } else {
                let ears = scene.world(node)?;
                let offset = (point.0 - ears.position) / range;
                // From the y axis, so that a node which is flipped to face left keeps its ears.
                (offset.length(), 2.0 * offset.dot(-ears.y_axis.normalize_or(Vec2::Y).perp()))
            };
            if !(range > 0.0 && distance < 1.0) {
                return Some(Self { gain: 0.0, pan: 0.0 });
            }
            let nearness = ((1.0 - distance) / (1.0 - NEAR)).min(1.0);
            Some(Self { gain: nearness * nearness, pan: side.clamp(-1.0, 1.0) * WIDEST })
        });
        each.reduce(|best, other| if other.gain > best.gain { other } else { best })
    }
}

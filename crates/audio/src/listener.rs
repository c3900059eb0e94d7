//! Where positional sound is heard from.

use footlight_scene::{Bundle, NodeId, Scene};
use glam::Vec2;

/// The part of a sound's range within which it is at full volume.
const NEAR: f32 = 0.125;
/// The furthest that position pans a sound. Nothing in the open is heard by one ear alone.
const WIDEST: f32 = 0.8;

/// Makes its node the place from which a screen's positional sounds are heard. It turns with the
/// node, so it usually goes on the camera. With several, as on a split screen, the nearest hears.
///
/// ```
/// # use footlight_audio::*;
/// # use footlight_scene::*;
/// # let mut scene = Scene::new();
/// # let camera = scene.spawn(Node::new("camera"), ());
/// scene.insert(camera, Listener::new(400.0));
/// ```
#[derive(Clone, Debug, PartialEq)]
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

/// What a sound's position does to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Heard {
    pub gain: f32,
    pub pan: f32,
}

impl Heard {
    pub const UNPLACED: Self = Self { gain: 1.0, pan: 0.0 };

    /// How a sound at `point` is heard, unless `scene` has no listener.
    pub fn at(scene: &Scene, point: Vec2, range: Option<f32>) -> Option<Self> {
        let each = scene.read::<(NodeId, &Listener)>().filter_map(|(node, listener)| {
            let (ears, range) = (scene.world(node)?, range.unwrap_or(listener.range));
            let offset = (point - ears.position) / range;
            let distance = offset.length();
            if !(range > 0.0 && distance < 1.0) {
                return Some(Self { gain: 0.0, pan: 0.0 });
            }
            // From the y axis, so that a node which is flipped to face left keeps its ears.
            let right = -ears.y_axis.normalize_or(Vec2::Y).perp();
            let nearness = ((1.0 - distance) / (1.0 - NEAR)).min(1.0);
            let pan = (2.0 * offset.dot(right)).clamp(-1.0, 1.0) * WIDEST;
            Some(Self { gain: nearness * nearness, pan })
        });
        each.reduce(|best, other| if other.gain > best.gain { other } else { best })
    }
}

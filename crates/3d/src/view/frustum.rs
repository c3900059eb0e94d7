//! What a camera can see, and what can cast a shadow into that.

use crate::Projection3;
use footlight_draw::space::Bounds;
use glam::{Vec3, Vec4};

/// The inside of some planes, which are kept four abreast.
#[derive(Clone, Copy)]
pub(super) struct Frustum([[Vec4; 4]; 2]);

impl Frustum {
    /// Holds nothing.
    pub const EMPTY: Self = Self([[Vec4::ZERO, Vec4::ZERO, Vec4::ZERO, Vec4::NEG_ONE]; 2]);

    pub fn seen(projection: &Projection3) -> Self {
        Self::new(planes(projection, f32::INFINITY))
    }

    /// All from which light that shines along `direction` can reach what is seen within `distance`.
    pub fn shading(projection: &Projection3, direction: Vec3, distance: f32) -> Self {
        let keep =
            |plane: Vec4| if plane.truncate().dot(direction) > 0.0 { Vec4::W } else { plane };
        Self::new(planes(projection, distance).map(keep))
    }

    fn new([a, b, c, d, e, f]: [Vec4; 6]) -> Self {
        let abreast =
            |planes: [Vec4; 4]| [0, 1, 2, 3].map(|at| Vec4::from(planes.map(|it| it[at])));
        Self([abreast([a, b, c, d]), abreast([e, f, Vec4::W, Vec4::W])])
    }

    /// Whether some of `bounds` may be inside. A box with a NaN is not.
    #[inline]
    pub fn touches(&self, bounds: Bounds) -> bool {
        let (center, reach) = (bounds.center(), (bounds.max - bounds.min) * 0.5);
        let [sides, ends] = self.0.map(|[x, y, z, w]| {
            let slack = x.abs() * reach.x + y.abs() * reach.y + z.abs() * reach.z;
            (x * center.x + y * center.y + z * center.z + w + slack).cmpge(Vec4::ZERO)
        });
        (sides & ends).all()
    }
}

/// Each faces inward, in the world. None is farther than `distance`.
fn planes(projection: &Projection3, distance: f32) -> [Vec4; 6] {
    let (reach, camera) = (projection.reach(), projection.camera);
    let (flat, slope) = (reach.flat, reach.slope);
    [
        Vec4::new(1.0, 0.0, -slope.x, flat.x),
        Vec4::new(-1.0, 0.0, -slope.x, flat.x),
        Vec4::new(0.0, 1.0, -slope.y, flat.y),
        Vec4::new(0.0, -1.0, -slope.y, flat.y),
        Vec4::new(0.0, 0.0, -1.0, -reach.near),
        Vec4::new(0.0, 0.0, 1.0, reach.far.min(distance)),
    ]
    .map(|plane| {
        let normal = camera.matrix3 * plane.truncate();
        normal.extend(plane.w - normal.dot(camera.translation))
    })
}

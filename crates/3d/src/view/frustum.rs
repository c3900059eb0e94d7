//! What a camera can see, and what can cast a shadow into that.

use crate::Projection3;
use footlight_draw::space::Bounds;
use glam::{Affine3, Vec3, Vec4};

/// A box in the world, as a frustum tests it.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub center: Vec3,
    /// Half its size.
    reach: Vec3,
}

impl Extent {
    #[inline(always)]
    pub fn of(bounds: Bounds) -> Self {
        Self { center: bounds.center(), reach: (bounds.max - bounds.min) * 0.5 }
    }

    /// The box around this one after `transform`.
    #[inline(always)]
    pub fn transformed(&self, transform: &Affine3) -> Self {
        let (center, reach) =
            (transform.transform_point3(self.center), transform.matrix3.abs() * self.reach);
        Self { center, reach }
    }
}

/// Four planes abreast: the x, y and z of their normals, and their offsets.
#[derive(Clone, Copy)]
struct Planes([Vec4; 4]);

impl Planes {
    fn new(planes: [Vec4; 4]) -> Self {
        Self([0, 1, 2, 3].map(|at| Vec4::from(planes.map(|plane| plane[at]))))
    }

    #[inline(always)]
    fn touch(&self, &Extent { center, reach }: &Extent) -> bool {
        let Self([x, y, z, w]) = *self;
        let slack = x.abs() * reach.x + y.abs() * reach.y + z.abs() * reach.z;
        (x * center.x + y * center.y + z * center.z + w + slack).cmpge(Vec4::ZERO).all()
    }
}

/// The inside of some planes.
#[derive(Clone, Copy)]
pub(super) struct Frustum {
    sides: Planes,
    ends: Planes,
}

impl Frustum {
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
        Self { sides: Planes::new([a, b, c, d]), ends: Planes::new([e, f, Vec4::W, Vec4::W]) }
    }

    /// Whether some of `extent` may be inside. A box with a NaN is not.
    #[inline(always)]
    pub fn touches(&self, extent: &Extent) -> bool {
        self.sides.touch(extent) && self.ends.touch(extent)
    }

    /// As [`touches`](Self::touches), for what is known to be between the sides.
    #[inline(always)]
    pub fn reaches(&self, extent: &Extent) -> bool {
        self.ends.touch(extent)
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

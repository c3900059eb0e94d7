//! The built-in meshes.

use super::mesh::Shared;
use super::written::Origin;
use super::{Mesh, MeshData};
use glam::{Vec2, Vec3, vec2, vec3};
use std::collections::BTreeMap;
use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::{Arc, Mutex, PoisonError, Weak};

/// The sides of what is round.
const AROUND: u32 = 32;

/// These are centred on the origin, and have normals and texture coordinates. Two with the same
/// measures are one mesh, so their copies are drawn together. A measure that is negative or not finite
/// counts as 0.
impl Mesh {
    /// A box. Each face has a whole texture.
    pub fn cuboid(width: f32, height: f32, depth: f32) -> Self {
        shared("cuboid", [width, height, depth], |data, size| {
            let (x, y, z) = (Vec3::X, Vec3::Y, Vec3::Z);
            for (right, up) in [(x, y), (-z, y), (-x, y), (z, y), (x, -z), (x, z)] {
                face(data, Vec3::from(size), right, up);
            }
        })
    }

    /// A level rectangle that faces up.
    pub fn plane(width: f32, depth: f32) -> Self {
        shared("plane", [width, 0.0, depth], |data, size| {
            face(data, size.into(), Vec3::X, -Vec3::Z)
        })
    }

    /// An upright rectangle that faces +z, as a picture on a wall or a billboard does.
    pub fn quad(width: f32, height: f32) -> Self {
        shared("quad", [width, height, 0.0], |data, size| face(data, size.into(), Vec3::X, Vec3::Y))
    }

    /// A ball, with an equirectangular texture.
    pub fn ball(radius: f32) -> Self {
        shared("ball", [radius, 0.0, 0.0], |data, [radius, ..]| {
            lathe(data, arc(Vec2::ZERO, radius, 0.0, PI, AROUND / 2));
        })
    }

    /// An upright cylinder with round ends, whose `height` includes them.
    pub fn capsule(radius: f32, height: f32) -> Self {
        shared("capsule", [radius, height, 0.0], |data, [radius, height, _]| {
            let top = Vec2::Y * (height / 2.0 - radius).max(0.0);
            let end = |center, from| arc(center, radius, from, FRAC_PI_2, AROUND / 4);
            lathe(data, end(top, 0.0).chain(end(-top, FRAC_PI_2)));
        })
    }

    /// An upright cylinder.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        shared("cylinder", [radius, height, 0.0], |data, [radius, height, _]| {
            let y = height / 2.0;
            bands(data, &[vec2(0.0, y), vec2(radius, y), vec2(radius, -y), vec2(0.0, -y)]);
        })
    }

    /// A cone that points up.
    pub fn cone(radius: f32, height: f32) -> Self {
        shared("cone", [radius, height, 0.0], |data, [radius, height, _]| {
            let y = height / 2.0;
            bands(data, &[vec2(0.0, y), vec2(radius, -y), vec2(0.0, -y)]);
        })
    }

    /// A level ring, whose middle line has `radius`, made of a tube of the radius `tube`.
    pub fn torus(radius: f32, tube: f32) -> Self {
        shared("torus", [radius, tube, 0.0], |data, [radius, tube, _]| {
            lathe(data, arc(Vec2::X * radius, tube, 0.0, TAU, AROUND / 2));
        })
    }
}

/// The living mesh of this `kind` and these `measures`, or else a new one.
fn shared(kind: &'static str, measures: [f32; 3], build: fn(&mut MeshData, [f32; 3])) -> Mesh {
    type Key = (&'static str, [u32; 3]);
    /// With the number at which the dead are next swept out.
    static MADE: Mutex<(BTreeMap<Key, Weak<Shared>>, usize)> = Mutex::new((BTreeMap::new(), 0));
    let measures = measures.map(|it| if it.is_finite() && it > 0.0 { it.min(1e18) } else { 0.0 });
    let (made, limit) = &mut *MADE.lock().unwrap_or_else(PoisonError::into_inner);
    if made.len() >= *limit {
        made.retain(|_, mesh| mesh.strong_count() > 0);
        *limit = 2 * made.len() + 16;
    }
    let known = made.entry((kind, measures.map(f32::to_bits))).or_default();
    known.upgrade().map(Mesh).unwrap_or_else(|| {
        let mut data = MeshData::default();
        build(&mut data, measures);
        let mesh = Mesh::new(data).expect("the built-in meshes are well formed");
        mesh.0.origin.get_or_init(|| Origin::of_shape(kind, measures));
        *known = Arc::downgrade(&mesh.0);
        mesh
    })
}

/// Adds the face of a box of `size` whose texture lies along `right` and `up`.
fn face(data: &mut MeshData, size: Vec3, right: Vec3, up: Vec3) {
    let (first, normal) = (data.positions.len() as u32, right.cross(up));
    for uv in [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO] {
        data.positions.push((right * (uv.x - 0.5) + up * (0.5 - uv.y) + normal * 0.5) * size);
        data.normals.push(normal);
        data.uvs[0].push(uv);
    }
    data.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
}

/// Points of an outline with their normals, clockwise for `angle` from `from` past the top.
fn arc(
    center: Vec2,
    radius: f32,
    from: f32,
    angle: f32,
    steps: u32,
) -> impl Iterator<Item = [Vec2; 2]> {
    (0..=steps).map(move |step| {
        let turned = Vec2::from_angle(from + angle * step as f32 / steps as f32);
        let normal = vec2(if turned.y.abs() < 1e-6 { 0.0 } else { turned.y }, turned.x);
        [center + normal * radius, normal]
    })
}

/// As [`lathe`], for an outline with sharp corners.
fn bands(data: &mut MeshData, outline: &[Vec2]) {
    for &[from, to] in outline.array_windows() {
        let normal = (to - from).perp().normalize_or(Vec2::Y);
        lathe(data, [[from, normal], [to, normal]].into_iter());
    }
}

/// Adds what an outline sweeps around the y axis. It runs from the top down, with its normals.
fn lathe(data: &mut MeshData, outline: impl Iterator<Item = [Vec2; 2]>) {
    let outline = Vec::from_iter(outline);
    let length =
        |points: &[[Vec2; 2]]| points.array_windows().map(|[a, b]| a[0].distance(b[0])).sum();
    let whole: f32 = length(&outline);
    for (row, &[point, normal]) in outline.iter().enumerate() {
        let (first, down) =
            (data.positions.len() as u32, length(&outline[..=row]) / whole.max(1e-30));
        for step in 0..=AROUND {
            // The seam is at the back, and its two sides meet exactly.
            let way = -Vec2::from_angle(TAU * (step % AROUND) as f32 / AROUND as f32);
            let swept = |flat: Vec2| vec3(flat.x * way.y, flat.y, flat.x * way.x);
            data.positions.push(swept(point));
            data.normals.push(swept(normal));
            data.uvs[0].push(vec2(step as f32 / AROUND as f32, down));
        }
        let Some([above, _]) = row.checked_sub(1).map(|row| outline[row]) else { continue };
        for low in first..first + AROUND {
            let high = low - AROUND - 1;
            // A ring on the axis is a point, and has only one triangle a step.
            data.indices
                .extend((point.x != 0.0).then_some([high, low, low + 1]).into_iter().flatten());
            data.indices.extend(
                (above.x != 0.0).then_some([high, low + 1, high + 1]).into_iter().flatten(),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_solid_faces_outward_and_has_its_size_and_volume() {
        let solids = [
            (Mesh::cuboid(1.0, 2.0, 3.0), vec3(1.0, 2.0, 3.0), 6.0),
            (Mesh::ball(1.0), Vec3::splat(2.0), 4.0 / 3.0 * PI),
            (Mesh::capsule(1.0, 3.0), vec3(2.0, 3.0, 2.0), 7.0 / 3.0 * PI),
            (Mesh::cylinder(1.0, 3.0), vec3(2.0, 3.0, 2.0), 3.0 * PI),
            (Mesh::cone(1.0, 3.0), vec3(2.0, 3.0, 2.0), PI),
            (Mesh::torus(2.0, 0.5), vec3(5.0, 1.0, 5.0), PI * PI),
        ];
        for (mesh, size, volume) in solids {
            let MeshData { positions, normals, indices, .. } = mesh.data();
            let mut sum = 0.0;
            for corners in indices.as_chunks::<3>().0 {
                let [a, b, c] = corners.map(|at| positions[at as usize]);
                let facing = (b - a).cross(c - a).normalize();
                assert!(corners.iter().all(|&at| normals[at as usize].dot(facing) > 0.95));
                sum += a.dot(b.cross(c)) / 6.0;
            }
            assert!(mesh.bounds().size().abs_diff_eq(size, 1e-5), "{size}");
            assert!((0.96..1.001).contains(&(sum / volume)), "{sum} for {volume}");
        }
    }

    #[test]
    fn equal_measures_give_one_mesh_and_bad_ones_count_as_zero() {
        assert_eq!(Mesh::ball(0.25), Mesh::ball(0.25));
        assert_ne!(Mesh::ball(0.25), Mesh::ball(0.5));
        assert_eq!(Mesh::cone(f32::NAN, -1.0).bounds().size(), Vec3::ZERO);
        assert_eq!(Mesh::torus(f32::MAX, f32::MAX).data().positions.len(), 17 * 33);
    }
}

//! Projects, clips and culls a 3D pass's primitives, and sorts them into bands of rows.

use super::lens::Lens;
use super::pose::Poses;
use crate::block::{Area, TILE_HEIGHT};
use crate::shape::Shape;
use footlight_draw::space::{Alpha, MeshBatch, Pass3, Topology};
use glam::{Affine3, Vec2, Vec3};
use std::ops::Range;

/// What a primitive is a part of.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// One of the 3D pass's batches.
    Batch(u32),
    /// The 3D pass's segments.
    Segments { on_top: bool },
}

/// A triangle, a line or a point that covers some pixel.
#[derive(Clone, Copy)]
pub struct Primitive {
    /// What is left of it after clipping.
    pub shape: Shape,
    /// The triangle over which values are interpolated. A line or a point is widened into one.
    pub corners: [Vec3; 3],
    /// The vertex whose values each corner has.
    pub vertices: [u32; 3],
    pub source: Source,
    /// Its place among the 3D pass's instances or segments.
    pub instance: u32,
    /// Whether it is seen from behind.
    pub back: bool,
}

#[derive(Clone, Copy)]
pub struct Item {
    pub bounds: Area,
    /// Its place in [`Bins::primitives`].
    pub index: u32,
}

/// What one picture is made of.
pub struct Scene<'a> {
    pub pass3: &'a Pass3,
    pub poses: &'a Poses,
    pub lens: Lens,
    /// Whether it is the depth of what casts shadows.
    pub shadows: bool,
}

impl Scene<'_> {
    /// The instances of batch number `index` that are in the picture.
    pub fn instances(&self, index: usize) -> Range<usize> {
        let batch = &self.pass3.batches[index];
        if !self.poses.has(index) {
            0..0
        } else if !self.shadows {
            batch.instances.clone()
        } else if batch.mesh.data().topology == Topology::Triangles
            && matches!(self.pass3.surfaces[batch.surface].alpha, Alpha::Opaque | Alpha::Mask(_))
        {
            batch.casters.clone()
        } else {
            0..0
        }
    }

    /// How much there is to project, in indices.
    pub fn work(&self) -> u64 {
        let batches = self.pass3.batches.iter().enumerate();
        batches.map(|(index, batch)| cost(batch) * self.instances(index).len() as u64).sum()
    }
}

fn cost(batch: &MeshBatch) -> u64 {
    batch.mesh.data().indices.len() as u64
}

/// The primitives of a stretch of a scene's instances, in order.
#[derive(Default)]
pub struct Bins {
    pub primitives: Vec<Primitive>,
    /// For each band, the opaque primitives and then the others.
    bands: Vec<[Vec<Item>; 2]>,
    /// Those of the instance that is being added.
    corners: Vec<Vec3>,
}

/// What the primitives of one instance have in common.
struct Common<'a> {
    lens: &'a Lens,
    source: Source,
    instance: u32,
    opaque: bool,
}

impl Bins {
    /// Takes the instances of `scene` that start in a `share` of its [work](Scene::work). The last
    /// share, which has no end, takes the segments.
    pub fn fill(&mut self, scene: &Scene, share: Range<u64>) {
        let Scene { pass3, lens, .. } = scene;
        let bottom = usize::from(lens.clip.y) + usize::from(lens.clip.height);
        let bands = bottom.div_ceil(TILE_HEIGHT).max(self.bands.len());
        self.bands.resize_with(bands, Default::default);
        self.bands.iter_mut().flatten().for_each(Vec::clear);
        self.primitives.clear();
        let mut done = 0;
        for (index, batch) in pass3.batches.iter().enumerate() {
            for instance in scene.instances(index) {
                if share.contains(&done) {
                    self.instance(scene, index, instance);
                }
                done += cost(batch);
            }
        }
        if share.end == u64::MAX && !scene.shadows {
            let view = lens.view(&Affine3::IDENTITY);
            for (instance, segment) in (0..).zip(&pass3.segments) {
                let source = Source::Segments { on_top: segment.on_top };
                let ends =
                    segment.ends.map(|end| lens.corner(lens.nudged(view.transform_point3(end))));
                self.line(&Common { lens, source, instance, opaque: false }, ends, [0; 2]);
            }
        }
    }

    pub fn items(&self, band: usize, opaque: bool) -> &[Item] {
        &self.bands[band][usize::from(!opaque)]
    }

    fn instance(&mut self, scene: &Scene, index: usize, instance: usize) {
        let Scene { pass3, poses, lens, shadows } = scene;
        let batch = &pass3.batches[index];
        let (surface, data) = (&pass3.surfaces[batch.surface], batch.mesh.data());
        let view = lens.view(&pass3.instances[instance].transform);
        let mut corners = std::mem::take(&mut self.corners);
        corners.clear();
        let positions = poses.vertices(pass3, index, instance).0;
        corners.extend(positions.iter().map(|&point| lens.corner(view.transform_point3(point))));
        let (source, opaque) = (Source::Batch(index as u32), surface.alpha == Alpha::Opaque);
        let common = Common { lens, source, instance: instance as u32, opaque };
        let corner = |vertex: u32| corners[vertex as usize];
        match data.topology {
            Topology::Triangles => {
                for &[a, b, c] in data.indices.as_chunks().0 {
                    let corners = [corner(a), corner(b), corner(c)];
                    let Some((shape, turn)) = outline(lens, corners) else { continue };
                    // With y down, what turns anticlockwise has a negative area.
                    let back = (turn > 0.0) != batch.mirrored;
                    if turn != 0.0 && (!back || surface.double_sided || *shadows) {
                        self.add(&common, shape, corners, [a, b, c], back);
                    }
                }
            }
            Topology::Lines => {
                for &ends in data.indices.as_chunks().0 {
                    self.line(&common, ends.map(corner), ends);
                }
            }
            Topology::Points => {
                data.indices.iter().for_each(|&vertex| self.point(&common, corner(vertex), vertex));
            }
            _ => {}
        }
        self.corners = corners;
    }

    /// A line is a parallelogram that has one pixel in each column, or if it is steep, in each row.
    fn line(&mut self, common: &Common, [a, b]: [Vec3; 2], [first, second]: [u32; 2]) {
        let lens = common.lens;
        let (a, b, vertices) = match (a.z >= lens.near, b.z >= lens.near) {
            (true, _) => (a, b, [first, second, first]),
            (_, true) => (b, a, [second, first, second]),
            _ => return,
        };
        let from = a.truncate();
        let to = if b.z >= lens.near { b.truncate() } else { lens.crossing(a, b) };
        let run = (to - from).abs();
        let half = if run.x >= run.y { Vec2::Y } else { Vec2::X } * 0.5;
        let shape = Shape::new([from - half, to - half, to + half, from + half]);
        // Far off the picture, adding one pixel to a place would not change it.
        let aside = a + (half * (2.0 + from.abs() / 64.0)).extend(0.0);
        self.add(common, shape, [a, b, aside], vertices, false);
    }

    fn point(&mut self, common: &Common, corner: Vec3, vertex: u32) {
        if corner.z >= common.lens.near {
            let first = corner.truncate() - 0.5;
            let shape = Shape::new([first, first + Vec2::X, first + 1.0, first + Vec2::Y]);
            self.add(
                common,
                shape,
                [corner, corner + Vec3::X, corner + Vec3::Y],
                [vertex; 3],
                false,
            );
        }
    }

    #[inline(always)]
    fn add(
        &mut self,
        common: &Common,
        shape: Shape,
        corners: [Vec3; 3],
        vertices: [u32; 3],
        back: bool,
    ) {
        let &Common { lens, source, instance, opaque } = common;
        let Some(bounds) = shape.bounds(lens.clip) else { return };
        let item = Item { bounds, index: self.primitives.len() as u32 };
        self.primitives.push(Primitive { shape, corners, vertices, source, instance, back });
        let first = usize::from(bounds.top) / TILE_HEIGHT;
        for band in &mut self.bands[first..usize::from(bounds.bottom).div_ceil(TILE_HEIGHT)] {
            band[usize::from(!opaque)].push(item);
        }
    }
}

/// What is left of a triangle beyond the near plane, and a number with the sign of its area.
#[inline(always)]
fn outline(lens: &Lens, corners: [Vec3; 3]) -> Option<(Shape, f64)> {
    let [a, b, c] = corners;
    let kept = [a.z >= lens.near, b.z >= lens.near, c.z >= lens.near];
    if kept == [true; 3] {
        let [a, b, c] = [a.truncate(), b.truncate(), c.truncate()];
        let area = (b.as_dvec2() - a.as_dvec2()).perp_dot(c.as_dvec2() - a.as_dvec2());
        return Some((Shape::new([a, b, c, c]), area));
    } else if kept == [false; 3] {
        return None;
    }
    let (mut places, mut len) = ([Vec2::ZERO; 4], 0);
    let mut add = |place| {
        places[len..].fill(place);
        len += 1;
    };
    for (from, to) in [(0, 1), (1, 2), (2, 0)] {
        if kept[from] {
            add(corners[from].truncate());
        }
        match (kept[from], kept[to]) {
            (true, false) => add(lens.crossing(corners[from], corners[to])),
            (false, true) => add(lens.crossing(corners[to], corners[from])),
            _ => {}
        }
    }
    let [a, b, c] = corners.map(|corner| lens.homogeneous(corner));
    Some((Shape::new(places), a.dot(b.cross(c))))
}

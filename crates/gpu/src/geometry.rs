//! Turns a draw list's primitives into what the shader reads, in runs that share a texture.

use crate::stream::Writer;
use crate::textures::Place;
use bytemuck::{Pod, Zeroable};
use footlight_draw::{Quad, Region, Vertex};
use footlight_threads as threads;
use glam::Vec4;
use std::ops::Range;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    origin: [f32; 2],
    axes: [f32; 4],
    region: [u16; 4],
    tint: [u8; 4],
}

impl Instance {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 4] =
        wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Uint16x4, 3 => Unorm8x4];
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    position: [f32; 2],
    texel: [f32; 2],
    /// The change in `texel` for a step of one pixel right and one down.
    slope: [f32; 2],
    region: [u16; 4],
    tint: [u8; 4],
}

impl Corner {
    pub const ATTRIBUTES: [wgpu::VertexAttribute; 5] = wgpu::vertex_attr_array![
        0 => Float32x2, 1 => Float32x2, 2 => Float32x2, 3 => Uint16x4, 4 => Unorm8x4
    ];
}

/// How many quads a thread writes at a time.
const PIECE: usize = 4096;

/// Which texture each of a frame's quads reads.
#[derive(Default)]
pub(crate) struct Runs {
    /// The first quad of each run, and its texture.
    all: Vec<(usize, usize)>,
    /// The same, for each piece of the frame.
    pieces: Vec<Vec<(usize, usize)>>,
}

impl Runs {
    /// Writes an instance for each of `quads`. One that cannot be drawn has no area.
    pub fn write(&mut self, quads: &[Quad], places: &[Place], out: &mut Writer<'_, Instance>) {
        self.all.clear();
        let Some(mut out) = out.rest().map(|bytes| bytes.into_chunks().0) else { return };
        if quads.len() <= PIECE {
            return write_quads(0, quads, places, out, &mut self.all);
        }
        self.pieces.resize_with(quads.len().div_ceil(PIECE), Vec::new);
        let pieces = quads.chunks(PIECE).zip(&mut self.pieces);
        let mut pieces =
            Vec::from_iter(pieces.map(|(quads, runs)| (quads, out.split_off(..quads.len()), runs)));
        threads::share(&mut pieces, |index, (quads, out, runs)| {
            out.take()
                .into_iter()
                .for_each(|out| write_quads(index * PIECE, quads, places, out, runs));
        });
        self.pieces.iter_mut().for_each(|runs| self.all.append(runs));
        self.all.dedup_by_key(|run| run.1);
    }

    /// Gives `run` each texture that the quads in `range` read, with its instances.
    pub fn among(&self, range: Range<usize>, mut run: impl FnMut(usize, Range<u32>)) {
        let first = self.all.partition_point(|run| run.0 <= range.start).saturating_sub(1);
        for (at, &(start, texture)) in
            self.all.iter().enumerate().skip(first).take_while(|it| it.1.0 < range.end)
        {
            let end = self.all.get(at + 1).map_or(range.end, |next| next.0.min(range.end));
            run(texture, start.max(range.start) as u32..end as u32);
        }
    }
}

/// Writes `quads`, the first of which has the index `first`, in one unbroken sweep.
#[inline(never)]
fn write_quads(
    first: usize,
    quads: &[Quad],
    places: &[Place],
    out: wgpu::WriteOnly<'_, [[u8; size_of::<Instance>()]]>,
    runs: &mut Vec<(usize, usize)>,
) {
    // Runs of one region of one image are the rule, so the last look-up is kept.
    let (mut last, mut region) = ((usize::MAX, 0), None);
    for ((index, quad), out) in (first..).zip(quads).zip(out) {
        if (quad.image.index(), bits(quad.region)) != last {
            let place = places.get(quad.image.index());
            (last, region) = (
                (quad.image.index(), bits(quad.region)),
                place.and_then(|it| it.find(quad.region)),
            );
            let is_new = |place: &&Place| {
                region.is_some() && runs.last().is_none_or(|run| run.1 != place.texture)
            };
            if let Some(place) = place.filter(is_new) {
                runs.push((index, place.texture));
            }
        }
        let (origin, tint) = (quad.origin.into(), quad.tint.to_array());
        let axes = Vec4::from((quad.x_axis, quad.y_axis)).to_array();
        match region.filter(|_| is_finite(quad)) {
            Some(region) => out.write(bytemuck::cast(Instance { origin, axes, region, tint })),
            None => out.write([0; _]),
        }
    }
}

#[inline(always)]
fn is_finite(quad: &Quad) -> bool {
    (Vec4::from((quad.x_axis, quad.y_axis)) + Vec4::from((quad.origin, quad.origin))).is_finite()
}

#[inline]
fn bits(Region { x, y, width, height }: Region) -> u64 {
    bytemuck::cast([x, y, width, height])
}

/// Writes the triangles that can be drawn, and returns their vertices' range.
pub(crate) fn write_triangles(
    vertices: &[Vertex],
    place: &Place,
    out: &mut Writer<'_, Corner>,
) -> Range<u32> {
    let start = out.len();
    let region = [place.offset[0], place.offset[1], place.extent.width, place.extent.height];
    for triangle @ [a, b, c] in vertices.as_chunks().0 {
        let (ab, ac) = (b.position - a.position, c.position - a.position);
        let along = glam::Vec2::new(ac.y - ac.x, ab.x - ab.y) / ab.perp_dot(ac);
        let slope = (b.texel - a.texel) * along.x + (c.texel - a.texel) * along.y;
        // This also leaves out triangles with no area.
        if !slope.is_finite() {
            continue;
        }
        for vertex in triangle {
            let (position, texel) = (vertex.position.into(), vertex.texel.into());
            let tint = vertex.color.to_array();
            out.push(Corner { position, texel, slope: slope.into(), region, tint });
        }
    }
    start..out.len()
}

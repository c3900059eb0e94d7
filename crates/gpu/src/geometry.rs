//! Turns a draw list's primitives into what the shader reads, in runs that share a texture.

use crate::stream::Writer;
use crate::textures::Place;
use bytemuck::{Pod, Zeroable};
use footlight_draw::{Quad, Region, Vertex};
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

/// Writes the `quads` that can be drawn, and gives `run` each texture with its instances.
/// `target` is the texture that is being drawn into, which cannot be read.
pub(crate) fn write_quads(
    mut quads: &[Quad],
    places: &[Place],
    target: Option<usize>,
    out: &mut Writer<'_, Instance>,
    mut run: impl FnMut(usize, Range<u32>),
) {
    let (mut texture, mut start) = (0, out.len());
    while let [first, rest @ ..] = quads {
        let place = places.get(first.image.index()).filter(|place| Some(place.texture) != target);
        let Some(place) =
            place.filter(|place| is_finite(first) && place.find(first.region).is_some())
        else {
            quads = rest;
            continue;
        };
        if place.texture != texture {
            run(texture, start..out.len());
            (texture, start) = (place.texture, out.len());
        }
        quads = &quads[write_run(quads, places, texture, out)..];
    }
    run(texture, start..out.len());
}

/// Writes quads for as long as they can be drawn from `texture`, and returns how many.
#[inline(never)]
fn write_run(
    quads: &[Quad],
    places: &[Place],
    texture: usize,
    out: &mut Writer<'_, Instance>,
) -> usize {
    // Runs of one region of one image are the rule, so the last look-up is kept.
    let (mut last, mut region) = ((usize::MAX, 0), [0; 4]);
    out.extend::<{ size_of::<Instance>() }>(quads.iter().map_while(|quad| {
        if (quad.image.index(), bits(quad.region)) != last {
            let place = places.get(quad.image.index()).filter(|place| place.texture == texture)?;
            (last, region) = ((quad.image.index(), bits(quad.region)), place.find(quad.region)?);
        }
        let (origin, tint) = (quad.origin.into(), quad.tint.to_array());
        let axes = Vec4::from((quad.x_axis, quad.y_axis)).to_array();
        is_finite(quad).then_some(Instance { origin, axes, region, tint })
    }))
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

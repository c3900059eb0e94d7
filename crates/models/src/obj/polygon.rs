//! Cuts a face into triangles.

use glam::Vec3;
use lyon_tessellation::math::point;
use lyon_tessellation::path::Polygon;
use lyon_tessellation::{
    FillGeometryBuilder, FillOptions, FillTessellator, FillVertex, GeometryBuilder,
    GeometryBuilderError, VertexId,
};

/// The direction that a face with these corners looks in, scaled by its area.
pub(super) fn normal(corners: &[Vec3]) -> Vec3 {
    corners.array_windows().map(|&[a, b]| (a - corners[0]).cross(b - corners[0])).sum()
}

/// Calls `add` with the places of each triangle's corners, which go round as the face's do. A face
/// that crosses itself has no inside, and is cut as a fan.
pub(super) fn triangulate(corners: &[Vec3], add: impl FnMut([usize; 3])) {
    let (count, normal) = (corners.len(), normal(corners));
    let facing = |[a, b, c]: [usize; 3]| {
        (corners[b] - corners[a]).cross(corners[c] - corners[a]).dot(normal)
    };
    let fan = (2..count).map(|at| [0, at - 1, at]);
    match fan.clone().any(|it| facing(it) < 0.0).then(|| sweep(corners, normal)).flatten() {
        Some(triangles) => {
            let turned =
                |[a, b, c]: [usize; 3]| if facing([a, b, c]) < 0.0 { [a, c, b] } else { [a, b, c] };
            triangles.into_iter().map(turned).for_each(add);
        }
        None => fan.for_each(add),
    }
}

fn sweep(corners: &[Vec3], normal: Vec3) -> Option<Vec<[usize; 3]>> {
    // Dropping an axis, where a projection would round, keeps edges that meet exactly together.
    let dropped = normal.abs().max_position();
    let reach = corners.iter().map(|&it| (it - corners[0]).abs().max_element()).fold(0.0, f32::max);
    let flat = corners.iter().map(|&it| (it - corners[0]) / reach * 1024.0);
    let points = Vec::from_iter(flat.map(|it| point(it[(dropped + 1) % 3], it[(dropped + 2) % 3])));
    points.iter().all(|point| point.is_finite()).then_some(())?;
    let (outline, mut triangles) =
        (Polygon { points: &points, closed: true }, Triangles(Vec::new()));
    let options = FillOptions::tolerance(0.001);
    let mut tessellator = FillTessellator::new();
    tessellator
        .tessellate_with_ids(outline.id_iter(), &outline, None, &options, &mut triangles)
        .ok()?;
    Some(triangles.0)
}

struct Triangles(Vec<[usize; 3]>);

impl GeometryBuilder for Triangles {
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.0.push([a, b, c].map(VertexId::to_usize));
    }
}

impl FillGeometryBuilder for Triangles {
    /// Stops at the first crossing, of which there could be millions.
    fn add_fill_vertex(&mut self, vertex: FillVertex) -> Result<VertexId, GeometryBuilderError> {
        vertex.as_endpoint_id().map(|it| VertexId(it.0)).ok_or(GeometryBuilderError::InvalidVertex)
    }
}

//! Boxes around runs of a mesh's indices, and around runs of those, so that a ray need not try every triangle.
//!
//! Neighbours in a mesh's list are nearly always neighbours in space. So nothing is sorted, and making the boxes
//! costs about as much as trying every triangle once.

use super::{Bounds, MeshData};

/// The indices in a smallest box, and the boxes in each larger one.
const RUN: usize = 3 * 16;
const FAN: usize = 8;

/// From the smallest boxes up.
pub(super) struct Boxes(Vec<Vec<Bounds>>);

impl Boxes {
    pub fn new(MeshData { positions, indices, .. }: &MeshData) -> Self {
        let around = |run: &[u32]| Bounds::around(run.iter().map(|&at| positions[at as usize]));
        let above = |level: &Vec<Bounds>| {
            let union = |run: &[Bounds]| run.iter().copied().fold(Bounds::EMPTY, Bounds::union);
            (level.len() > FAN).then(|| level.chunks(FAN).map(union).collect())
        };
        Self(
            std::iter::successors(Some(indices.chunks(RUN).map(around).collect()), above).collect(),
        )
    }

    /// Gives `visit`, in order, each run of `indices` all of whose boxes are `wanted`.
    pub fn search(
        &self,
        indices: &[u32],
        wanted: &dyn Fn(Bounds) -> bool,
        visit: &mut dyn FnMut(&[u32]),
    ) {
        search(&self.0, 0, wanted, &mut |run| {
            indices.chunks(RUN).nth(run).into_iter().for_each(&mut *visit)
        });
    }
}

/// Searches under the box number `above` of the level that would follow `levels`.
fn search(
    levels: &[Vec<Bounds>],
    above: usize,
    wanted: &dyn Fn(Bounds) -> bool,
    visit: &mut dyn FnMut(usize),
) {
    let Some((level, below)) = levels.split_last() else { return visit(above) };
    for at in (above * FAN..level.len()).take(FAN).filter(|&at| wanted(level[at])) {
        search(below, at, wanted, visit);
    }
}

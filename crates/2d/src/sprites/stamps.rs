//! Draws many sprites in a tight loop, from what was worked out for the first that showed each picture.

use super::Sprite;
use super::found::FoundSheets;
use super::sprite::flipped;
use crate::pen::{Pen, Stroke, faded};
use crate::queue::{Lane, STRIP, Strip};
use crate::scratch::Forget;
use crate::sorting::Depth;
use crate::y_sorting::YSorting;
use crate::{Drawable, Projection};
use footlight_draw::{Blend, Filter, ImageId, Quad, Region};
use footlight_scene::Cluster;
use footlight_threads as threads;
use glam::Vec2;
use rustc_hash::FxHashMap;

/// Threads share this many sprites or more.
const CROWD: usize = 8192;
/// How many clusters a thread draws at a time.
const PIECE: usize = STRIP / 64;

/// A drawable that shows a sprite.
pub(super) trait Stamped: Drawable {
    fn sprite(&self) -> &Sprite;

    /// The frame that it shows, unless that depends on a sheet which is not among `sheets`.
    fn frame(&self, sheets: &FoundSheets) -> Option<u32>;
}

/// Tells apart what sprites show in one round of drawing: an asset's address, and which part of it.
pub(super) type StampKey = (usize, u64);

/// A whole image, or a frame that is stored just as it is shown.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    pub image: ImageId,
    pub region: Region,
    pub size: Vec2,
    pub pivot: Option<Vec2>,
}

#[derive(Default)]
struct Stamps {
    /// Has `None` for a picture that must be drawn the long way.
    known: FxHashMap<StampKey, Option<Stamp>>,
    sheets: FoundSheets,
}

impl Forget for Stamps {
    fn forget(&mut self) {
        self.known.clear();
        self.sheets.forget();
    }
}

impl Stamps {
    /// Returns whether `drawable` has a stamp, which is then known.
    fn learn(&mut self, drawable: &impl Stamped, pen: &mut Pen<'_>) -> bool {
        let sprite = drawable.sprite();
        sprite.sheet().inspect(|sheet| _ = self.sheets.get(sheet));
        let Some(frame) = drawable.frame(&self.sheets) else { return false };
        let Some(key) = sprite.stamp_key(frame) else { return false };
        self.known.entry(key).or_insert_with(|| sprite.stamp(frame, pen)).is_some()
    }
}

pub(super) fn draw_clusters<D: Stamped>(
    clusters: &mut [Cluster<'_, D>],
    sorting: &YSorting,
    pen: &mut Pen<'_>,
) {
    if clusters.is_empty() {
        return;
    }
    let mut stamps = std::mem::take(pen.scratch.get::<Stamps>());
    if clusters.iter().map(Cluster::len).sum::<usize>() >= CROWD {
        draw_crowd(clusters, &mut stamps, sorting, pen);
    }
    for cluster in clusters {
        while let Some(first) = cluster.peek() {
            if stamps.learn(first, pen) {
                let (press, mut lane) = Press::new(first.sprite(), &stamps, sorting, pen, 64);
                press.run(cluster, &mut lane.strip);
            } else if let Some((_, at)) = cluster.next() {
                pen.draw_node(first, &at.transform, sorting.order(&at));
            }
        }
    }
    *pen.scratch.get() = stamps;
}

/// Draws, on several threads, those that look like the first and whose stamps a sample has. The rest are left.
fn draw_crowd<D: Stamped>(
    clusters: &mut [Cluster<'_, D>],
    stamps: &mut Stamps,
    sorting: &YSorting,
    pen: &mut Pen<'_>,
) {
    let sample = clusters.iter().step_by(2 * PIECE).cloned().flatten();
    let first = sample.filter(|(it, _)| stamps.learn(*it, pen)).reduce(|first, _| first);
    let Some((first, _)) = first else { return };
    let count = |clusters: &[Cluster<'_, D>]| clusters.iter().map(Cluster::len).sum();
    let (press, mut lane) = Press::new(first.sprite(), stamps, sorting, pen, count(clusters));
    let pieces =
        clusters.chunks_mut(PIECE).map(|piece| (lane.strip.split_off(count(piece)), piece));
    let mut pieces = Vec::from_iter(pieces);
    let is_piled = lane.is_piled;
    threads::share(&mut pieces, |_, (strip, clusters)| {
        strip.fill(is_piled, |strip| {
            for cluster in clusters.iter_mut() {
                let (mut rest, mut left) = (cluster.clone(), 0);
                while rest.len() > 0 {
                    press.run(&mut rest, strip);
                    left |= rest.next().map_or(0, |(_, at)| 1 << (at.node.index() % 64));
                }
                cluster.retain(left);
            }
        });
    });
    pieces.iter().for_each(|(strip, _)| lane.strip.join(strip));
}

/// All that it takes to draw sprites of one look, on any thread.
struct Press<'a> {
    stamps: &'a Stamps,
    sorting: &'a YSorting,
    projection: Projection,
    look: (Filter, Blend),
    opacity: u8,
}

impl<'a> Press<'a> {
    /// One for sprites like `first`, and a lane with `room` for them.
    fn new<'pen>(
        &Sprite { filter, blend, .. }: &Sprite,
        stamps: &'a Stamps,
        sorting: &'a YSorting,
        pen: &'pen mut Pen<'_>,
        room: usize,
    ) -> (Self, Lane<'pen>) {
        let mut projection = pen.projection;
        projection.on_grid &= filter == Filter::Nearest;
        let Stroke { lane, opacity } = pen.ink.stroke(pen.list, filter, blend, room);
        (Self { stamps, sorting, projection, look: (filter, blend), opacity }, lane)
    }

    /// Draws sprites for as long as they have its look, and known stamps.
    #[inline(never)]
    fn run<D: Stamped>(&self, cluster: &mut Cluster<'_, D>, strip: &mut Strip<'_>) {
        // Most sprites are neither y-sorted nor faded, and the loop is a good deal shorter without.
        match self.sorting.is_idle() && self.opacity == u8::MAX {
            true => threads::wide(
                #[inline(always)]
                || self.run_as::<D, false>(cluster, strip),
            ),
            false => threads::wide(
                #[inline(always)]
                || self.run_as::<D, true>(cluster, strip),
            ),
        }
    }

    #[inline(always)]
    fn run_as<D: Stamped, const MODIFIED: bool>(
        &self,
        cluster: &mut Cluster<'_, D>,
        out: &mut Strip<'_>,
    ) {
        let Self { stamps, sorting, projection, look, opacity } = *self;
        let (mut rest, mut strip) = (cluster.clone(), std::mem::take(out));
        // No asset is at this address.
        let mut last = (
            (0, 0),
            Stamp {
                image: ImageId::WHITE,
                region: Region::default(),
                size: Vec2::ZERO,
                pivot: None,
            },
        );
        while let Some(drawable) = rest.peek() {
            let sprite = drawable.sprite();
            match drawable.frame(&stamps.sheets).and_then(|frame| sprite.stamp_key(frame)) {
                _ if (sprite.filter, sprite.blend) != look => break,
                Some(key) if key == last.0 => {}
                Some(key) if let Some(Some(stamp)) = stamps.known.get(&key) => last = (key, *stamp),
                _ => break,
            }
            let Some((_, at)) = rest.next() else { break };
            let Stamp { image, mut region, mut size, pivot } = last.1;
            if let Some(part) = sprite.region {
                region = part.intersection(region);
                size = region.size().as_vec2();
                if region.is_empty() {
                    continue;
                }
            }
            let placed = projection.place(&at.transform, true);
            let (origin, x_axis, y_axis) = placed.parallelogram(size, sprite.hold(pivot));
            let tint = if MODIFIED && opacity != u8::MAX {
                faded(sprite.tint, opacity)
            } else {
                sprite.tint
            };
            let quad = flipped(
                Quad { origin, x_axis, y_axis, region, tint, image },
                sprite.flip_x,
                sprite.flip_y,
            );
            let order = if MODIFIED { sorting.order(&at) } else { at.order };
            strip.push(quad, Depth::new(at.transform.z, order));
        }
        (*cluster, *out) = (rest, strip);
    }
}

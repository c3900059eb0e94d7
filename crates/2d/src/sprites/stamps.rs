//! Draws many sprites in a tight loop, from what was worked out for the first that showed each picture.

use super::Sprite;
use super::sprite::flipped;
use crate::pen::Pen;
use crate::scratch::Forget;
use crate::sorting::Depth;
use crate::y_sorting::YSorting;
use footlight_draw::{Filter, ImageId, Quad, Region};
use footlight_scene::Cluster;
use glam::Vec2;
use rustc_hash::FxHashMap;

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

/// Has `None` for a picture that must be drawn the long way.
#[derive(Default)]
struct Stamps(FxHashMap<StampKey, Option<Stamp>>);

impl Forget for Stamps {
    fn forget(&mut self) {
        self.0.clear();
    }
}

pub(super) fn draw_cluster(
    mut cluster: Cluster<'_, Sprite>,
    sorting: &YSorting,
    pen: &mut Pen<'_>,
) {
    while let Some(first) = cluster.peek() {
        let stamp = first.stamp_key().and_then(|key| {
            let stamp = pen.scratch.get::<Stamps>().0.get(&key).copied().unwrap_or_else(|| {
                let stamp = first.stamp(pen);
                pen.scratch.get::<Stamps>().0.insert(key, stamp);
                stamp
            });
            Some((key, stamp?))
        });
        match stamp {
            // Most sprites are neither y-sorted nor faded, and the loop is a good deal shorter without.
            Some(stamp) if sorting.is_idle() && pen.ink.is_opaque() => {
                stamp_run::<false>(&mut cluster, sorting, pen, first, stamp)
            }
            Some(stamp) => stamp_run::<true>(&mut cluster, sorting, pen, first, stamp),
            None => {
                cluster
                    .next()
                    .inspect(|(_, at)| pen.draw_node(first, &at.transform, sorting.order(at)));
            }
        }
    }
}

/// Draws sprites for as long as they look like the first and have known stamps.
#[inline(never)]
fn stamp_run<const MODIFIED: bool>(
    cluster: &mut Cluster<'_, Sprite>,
    sorting: &YSorting,
    pen: &mut Pen<'_>,
    &Sprite { filter, blend, .. }: &Sprite,
    (mut key, mut stamp): (StampKey, Stamp),
) {
    let (mut rest, mut projection) = (cluster.clone(), pen.projection);
    projection.on_grid &= filter == Filter::Nearest;
    let stamps = &pen.scratch.get::<Stamps>().0;
    let mut stroke = pen.ink.stroke(pen.list, filter, blend, 64);
    while let Some(sprite) = rest.peek() {
        if sprite.filter != filter || sprite.blend != blend {
            break;
        }
        match sprite.stamp_key() {
            Some(own) if own == key => {}
            Some(own) if let Some(Some(known)) = stamps.get(&own) => (key, stamp) = (own, *known),
            _ => break,
        }
        let Some((_, at)) = rest.next() else { break };
        let Stamp { image, mut region, mut size, pivot } = stamp;
        if let Some(part) = sprite.region {
            region = part.intersection(region);
            size = region.size().as_vec2();
            if region.is_empty() {
                continue;
            }
        }
        let placed = projection.place(&at.transform, true);
        let (origin, x_axis, y_axis) = placed.parallelogram(size, sprite.hold(pivot));
        let quad = Quad { origin, x_axis, y_axis, region, tint: sprite.tint, image };
        let quad = flipped(quad, sprite.flip_x, sprite.flip_y);
        match MODIFIED {
            true => stroke.push(quad, Depth::new(at.transform.z, sorting.order(&at))),
            false => stroke.lane.push(quad, Depth::new(at.transform.z, at.order)),
        }
    }
    *cluster = rest;
}

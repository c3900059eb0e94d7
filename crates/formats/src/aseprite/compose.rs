//! Draws a frame from its cels.

use super::{Aseprite, Cel, Packed, TileBits, WORK_PIXELS, area, blend};
use crate::{FormatError, inflate, limits};
use flate2::bufread::ZlibDecoder;
use glam::{IVec2, UVec2};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// What the smallest cel or group costs, in pixels.
const OVERHEAD: u64 = 1024;

type Result<T = ()> = std::result::Result<T, FormatError>;

/// A cel that shows, with the index of its layer.
type Shown<'a> = (usize, Cel<'a>);

pub(super) struct Painter<'s, 'a> {
    sprite: &'s Aseprite<'a>,
    /// For each layer, whether it and all its groups are visible.
    visible: Vec<bool>,
    tilesets: BTreeMap<u32, Cow<'a, [u8]>>,
}

impl<'s, 'a> Painter<'s, 'a> {
    /// A painter for `frames`, unless they are past the limits.
    pub fn new(sprite: &'s Aseprite<'a>, frames: Range<usize>) -> Result<Self> {
        let mut visible = Vec::<bool>::new();
        for layer in &sprite.layers {
            visible.push(layer.visible && layer.parent.is_none_or(|parent| visible[parent]));
        }
        let mut painter = Self { sprite, visible, tilesets: BTreeMap::new() };

        let (canvas, count) = (area(sprite.size), frames.len() as u64);
        let (mut work, mut deepest) = (0, 0);
        for frame in frames {
            let cels = painter.shown(frame);
            work += cels.iter().map(|cel| painter.work(cel)).sum::<u64>();
            if sprite.isolates_groups {
                work += painter.groups(&cels) * canvas.max(OVERHEAD);
                deepest =
                    cels.iter().fold(deepest, |most, cel| most.max(sprite.layers[cel.0].level));
            }
            if work > WORK_PIXELS {
                break;
            }
        }
        let tiles: u64 = sprite.tilesets.values().map(|tileset| area(tileset.data.size)).sum();
        let most = limits::IMAGE_PIXELS;
        if (count + deepest as u64) * canvas > most || tiles > most || work > WORK_PIXELS {
            return Err(sprite.error(format_args!(
                "it is over the limit of {most} pixels in all its frames or all its tilesets, or \
                 {WORK_PIXELS} in all its cels; split it"
            )));
        }
        for (&id, tileset) in &sprite.tilesets {
            painter.tilesets.insert(id, sprite.unpack(tileset.data, sprite.depth)?);
        }
        Ok(painter)
    }

    pub fn frame(&self, frame: usize) -> Result<Vec<[u8; 4]>> {
        self.compose(frame, &self.shown(frame), 0)
    }

    fn shown(&self, frame: usize) -> Vec<Shown<'a>> {
        let cels = self.sprite.cels.range((frame, 0)..(frame + 1, 0));
        cels.map(|(&(_, layer), &cel)| (layer, cel)).filter(|cel| self.visible[cel.0]).collect()
    }

    /// The pixels that it takes to draw `cel`.
    fn work(&self, (layer, cel): &Shown<'_>) -> u64 {
        let tileset = cel.tiles.and(self.sprite.tilesets.get(&self.sprite.layers[*layer].tileset));
        let own = area(cel.data.size);
        let tiles = tileset.map_or(0, |set| (own * area(set.tile)).min(area(self.sprite.size)));
        // Even a stream of few pixels can be long.
        own.max(cel.data.bytes.len() as u64 / 4).max(OVERHEAD) + tiles
    }

    /// `cels`, split by the layer or group at `level` that they are drawn as part of.
    fn split<'c>(
        &self,
        cels: &'c [Shown<'a>],
        level: usize,
    ) -> impl Iterator<Item = (usize, &'c [Shown<'a>])> {
        let layers = &self.sprite.layers;
        let owner = move |&(mut layer, _): &Shown<'_>| {
            while let Some(parent) = layers[layer].parent
                && self.sprite.isolates_groups
                && layers[layer].level > level
            {
                layer = parent;
            }
            layer
        };
        cels.chunk_by(move |a, b| owner(a) == owner(b)).map(move |run| (owner(&run[0]), run))
    }

    /// How many groups hold some of `cels`.
    fn groups(&self, cels: &[Shown<'a>]) -> u64 {
        let layers = &self.sprite.layers;
        let mut groups = BTreeSet::new();
        for cel in cels {
            let mut above = layers[cel.0].parent;
            while let Some(group) = above.filter(|&group| groups.insert(group)) {
                above = layers[group].parent;
            }
        }
        groups.len() as u64
    }

    fn compose(&self, frame: usize, cels: &[Shown<'a>], level: usize) -> Result<Vec<[u8; 4]>> {
        let sprite = self.sprite;
        let mut parts: Vec<_> = self.split(cels, level).collect();
        parts.sort_by_key(|&(index, run)| {
            let layer = &sprite.layers[index];
            let z = if layer.group { 0 } else { i64::from(run[0].1.z) };
            (if sprite.isolates_groups { layer.rank } else { index } as i64 + z, z)
        });
        let mut canvas = vec![[0; 4]; area(sprite.size) as usize];
        for (index, run) in parts {
            let layer = &sprite.layers[index];
            if layer.group {
                for (ground, source) in
                    canvas.iter_mut().zip(self.compose(frame, run, level + 1)?)
                {
                    layer.mode.paint(ground, source, layer.opacity);
                }
            } else {
                self.cel(&mut canvas, frame, &run[0])?;
            }
        }
        Ok(canvas)
    }

    fn cel(&self, canvas: &mut [[u8; 4]], frame: usize, (layer, cel): &Shown<'a>) -> Result {
        let (sprite, depth) = (self.sprite, self.sprite.depth);
        let layer = &sprite.layers[*layer];
        let color = sprite.colors(frame, layer.background);
        let opacity = blend::times(cel.opacity.into(), layer.opacity.into()) as u8;
        let data = sprite.unpack(cel.data, cel.tiles.map_or(depth, |bits| bits.bytes))?;
        let (width, corner) = (cel.data.size.x as usize, cel.position);
        let Some(bits) = cel.tiles else {
            self.cover(canvas, corner, cel.data.size, |ground, x, y| {
                layer.mode.paint(ground, color(&data[(y * width + x) * depth..][..depth]), opacity);
            });
            return Ok(());
        };

        let id = layer.tileset;
        let missing = || {
            sprite.error(format_args!("byte {}: a cel's tileset, {id}, is missing", cel.data.at))
        };
        let tileset = sprite.tilesets.get(&id).ok_or_else(missing)?;
        let [across, down] = tileset.tile.to_array().map(|side| side as usize);
        let tile_bytes = across.saturating_mul(down).saturating_mul(depth);
        let tiles = self.tilesets[&id].chunks_exact(tile_bytes);
        for (index, cell) in data.chunks_exact(bits.bytes).enumerate() {
            let cell = cell.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte));
            let TileBits { id, flip_x, flip_y, diagonal, .. } = bits;
            let number = (cell & id).checked_shr(id.trailing_zeros()).unwrap_or(0);
            let tile = tiles.clone().nth(number as usize);
            let Some(tile) = tile.filter(|_| number != 0 || !tileset.zero_is_empty) else {
                continue;
            };
            let place = IVec2::new((index % width) as i32, (index / width) as i32);
            let corner = corner.saturating_add(place.saturating_mul(tileset.tile.as_ivec2()));
            self.cover(canvas, corner, tileset.tile, |ground, x, y| {
                let x = if cell & flip_x != 0 { across - 1 - x } else { x };
                let y = if cell & flip_y != 0 { down - 1 - y } else { y };
                let (x, y) = if cell & diagonal != 0 { (y, x) } else { (x, y) };
                if x < across && y < down {
                    let source = color(&tile[(y * across + x) * depth..][..depth]);
                    layer.mode.paint(ground, source, opacity);
                }
            });
        }
        Ok(())
    }

    /// Gives `paint` each pixel of `canvas` in the box of `size` at `corner`, and its place there.
    fn cover(
        &self,
        canvas: &mut [[u8; 4]],
        corner: IVec2,
        size: UVec2,
        mut paint: impl FnMut(&mut [u8; 4], usize, usize),
    ) {
        let limit = self.sprite.size.as_ivec2();
        let (from, to) = (corner.max(IVec2::ZERO), corner.saturating_add_unsigned(size).min(limit));
        if from.x >= to.x {
            return;
        }
        for y in from.y..to.y {
            for x in from.x..to.x {
                let ground = &mut canvas[(y * limit.x + x) as usize];
                paint(ground, (x - corner.x) as usize, (y - corner.y) as usize);
            }
        }
    }
}

impl<'a> Aseprite<'a> {
    /// The bytes of `data`, in which each pixel or tile has `depth`.
    pub(super) fn unpack(&self, data: Packed<'a>, depth: usize) -> Result<Cow<'a, [u8]>> {
        let length = area(data.size) as usize * depth;
        let bytes = if data.compressed && length > 0 {
            // The byte to spare makes the decoder go on to its checksum.
            let bytes = inflate::exactly(length, 1, || Ok(ZlibDecoder::new(data.bytes)));
            bytes.ok().and_then(|bytes| bytes.ok()).map(Cow::Owned)
        } else {
            data.bytes.get(..length).map(Cow::Borrowed)
        };
        bytes.ok_or_else(|| {
            self.error(format_args!("byte {}: the pixels are damaged or cut short", data.at))
        })
    }

    /// What turns the bytes of a pixel in `frame` into RGBA.
    pub(super) fn colors(&self, frame: usize, background: bool) -> impl Fn(&[u8]) -> [u8; 4] {
        let palette = &self.palettes[self.palettes.partition_point(|(at, _)| *at <= frame) - 1].1;
        let clear = (!background).then_some(self.transparent_index);
        move |pixel| match *pixel {
            [r, g, b, a] => [r, g, b, a],
            [grey, alpha] => [grey, grey, grey, alpha],
            [index] if Some(index) != clear => palette[usize::from(index)],
            _ => [0; 4],
        }
    }
}

//! The file's structure: a header, then frames made of chunks.

use super::blend::Mode;
use super::reader::{Reader, Result};
use super::{Aseprite, Cel, Layer, Packed, Palette, TileBits, Tileset, area, is_aseprite};
use crate::sheet::{self, PlayDirection, SheetSlice, SliceKey, Tags};
use crate::{limits, text};
use footlight_draw::Rect;
use glam::{IVec2, UVec2};

/// Layers, slices or tilesets in a file: as many as its own 16-bit indices could count.
const PARTS: usize = 1 << 16;
/// Cels in a file.
const CELS: usize = 1 << 20;

struct Parser<'a> {
    sprite: Aseprite<'a>,
    frame: usize,
    layers_have_opacity: bool,
    has_new_palette: bool,
    /// The last layer at each level, down to that of the last one read.
    lineage: Vec<usize>,
    tags: Tags,
}

pub(super) fn read<'a>(file: &'a str, bytes: &'a [u8]) -> Result<Aseprite<'a>> {
    if bytes.is_empty() {
        return Err("the file is empty".into());
    } else if !is_aseprite(bytes) {
        return Err("this is not an Aseprite file".into());
    }
    let mut reader = Reader { rest: bytes, at: 0 };
    let (mut parser, frames, usual_millis) =
        Parser::new(file, &mut reader).map_err(|cause| format!("in its header: {cause}"))?;
    for frame in 0..frames {
        parser.frame = frame;
        let mut at = reader.at;
        (parser.frame(&mut reader, usual_millis, &mut at))
            .map_err(|cause| format!("frame {frame}, byte {at}: {cause}"))?;
    }
    let Parser { mut sprite, tags, .. } = parser;
    sprite.clips = tags.clips;
    for layer in sprite.layers.iter().filter(|layer| layer.mode == Mode::Unknown) {
        let name = text::excerpt(&layer.name);
        let warning = format!("layer `{name}` has an unknown blend mode, and is drawn as Normal");
        sheet::warn(&mut sprite.warnings, warning);
    }
    Ok(sprite)
}

impl<'a> Parser<'a> {
    /// With the number of frames, and the duration of any that has none of its own.
    fn new(file: &'a str, reader: &mut Reader<'a>) -> Result<(Self, usize, u16)> {
        let header = &mut Reader { at: 0, rest: reader.bytes(128)? };
        header.skip(6)?;
        let (frames, size, bits) = (header.word()?, header.size()?, header.word()?);
        let (flags, milliseconds) = (header.dword()?, header.word()?);
        header.skip(8)?;
        let [transparent_index, .., wide, tall] = header.array::<8>()?;
        if frames == 0 || area(size) == 0 {
            return Err("there are no frames, or they have no size".into());
        } else if !matches!(bits, 8 | 16 | 32) {
            return Err(format!("a colour mode of {bits} bits is not supported"));
        }
        limits::check_image(size.x, size.y)?;
        let mut warnings = Vec::new();
        if wide != tall && wide != 0 && tall != 0 {
            warnings.push(format!("its {wide}:{tall} pixels are drawn square; scale the node"));
        }
        let (clips, slices, layers, cels, tilesets) = Default::default();
        let sprite = Aseprite {
            clips,
            slices,
            warnings,
            file,
            size,
            depth: usize::from(bits / 8),
            transparent_index,
            isolates_groups: flags & 2 != 0,
            milliseconds: Vec::new(),
            layers,
            cels,
            palettes: vec![(0, [[0; 4]; 256])],
            tilesets,
        };
        let parser = Self {
            sprite,
            frame: 0,
            layers_have_opacity: flags & 1 != 0,
            has_new_palette: false,
            lineage: Vec::new(),
            tags: Tags::new(frames.into()),
        };
        Ok((parser, frames.into(), milliseconds))
    }

    /// Keeps `at` on the start of the chunk that is being read.
    fn frame(&mut self, reader: &mut Reader<'a>, usual_millis: u16, at: &mut usize) -> Result {
        let mut frame = reader.block()?;
        if frame.word()? != 0xf1fa {
            return Err("the frame is damaged".into());
        }
        let (old_count, milliseconds, _, count) =
            (frame.word()?, frame.word()?, frame.word()?, frame.dword()?);
        self.sprite
            .milliseconds
            .push(if milliseconds == 0 { usual_millis } else { milliseconds }.into());
        for _ in 0..if count == 0 { old_count.into() } else { count } {
            *at = frame.at;
            let chunk = &mut frame.block()?;
            match chunk.word()? {
                0x0004 if !self.has_new_palette => self.old_palette(chunk, |value| value)?,
                0x0011 if !self.has_new_palette => self.old_palette(chunk, |v| v << 2 | v >> 4)?,
                0x2004 => self.layer(chunk)?,
                0x2005 => self.cel(chunk, *at)?,
                0x2018 => self.tags(chunk)?,
                0x2019 => self.palette(chunk)?,
                // Text or properties. A colour alone is only for the editor, and every tag has one.
                0x2020 if chunk.dword().is_ok_and(|flags| flags & 5 != 0) => {
                    self.warn(sheet::USER_DATA.into());
                }
                0x2022 => self.slice(chunk)?,
                0x2023 => self.tileset(chunk, *at)?,
                _ => {}
            }
            let Aseprite { layers, slices, tilesets, cels, .. } = &self.sprite;
            if layers.len().max(slices.len()).max(tilesets.len()) > PARTS || cels.len() > CELS {
                let parts = format!("{PARTS} layers, slices or tilesets");
                return Err(format!("it is over the limit of {parts}, or of {CELS} cels"));
            }
        }
        Ok(())
    }

    fn warn(&mut self, warning: String) {
        sheet::warn(&mut self.sprite.warnings, warning);
    }

    fn layer(&mut self, chunk: &mut Reader<'a>) -> Result {
        let (flags, kind, level) = (chunk.word()?, chunk.word()?, usize::from(chunk.word()?));
        chunk.skip(4)?;
        let (mode, [opacity, ..]) = (Mode::numbered(chunk.word()?), chunk.array::<4>()?);
        let name = chunk.string()?;
        let tileset = if kind == 2 { chunk.dword()? } else { 0 };
        if kind > 2 {
            let name = text::excerpt(&name);
            self.warn(format!("layer `{name}` is of an unknown kind, {kind}, and is not drawn"));
        }
        let layers = &mut self.sprite.layers;
        let parent = level.checked_sub(1).and_then(|above| self.lineage.get(above).copied());
        if level > 0 && !parent.is_some_and(|parent| layers[parent].group) {
            return Err(format!("layer `{}` is in a group that is missing", text::excerpt(&name)));
        } else if level > limits::NESTING {
            return Err(format!("groups are nested over the limit of {}", limits::NESTING));
        }
        let rank = self.lineage.get(level).map_or(0, |&sibling| layers[sibling].rank + 1);
        self.lineage.truncate(level);
        self.lineage.push(layers.len());
        let (background, reference) = (flags & 8 != 0, flags & 64 != 0);
        layers.push(Layer {
            name,
            visible: flags & 1 != 0 && !reference && kind <= 2,
            background,
            group: kind == 1,
            level,
            parent,
            rank,
            mode: if background { Mode::Normal } else { mode },
            opacity: if self.layers_have_opacity && !background { opacity } else { 255 },
            tileset,
        });
        Ok(())
    }

    fn cel(&mut self, chunk: &mut Reader<'a>, at: usize) -> Result {
        let layer = usize::from(chunk.word()?);
        let position = IVec2::new(chunk.short()?.into(), chunk.short()?.into());
        let (opacity, kind, z) = (chunk.byte()?, chunk.word()?, chunk.short()?);
        chunk.skip(5)?;
        if self.sprite.layers.get(layer).is_none_or(|layer| layer.group) {
            return Err(format!("a cel is on layer {layer}, which is missing or is a group"));
        }
        let (data, tiles) = match kind {
            0 | 2 | 3 => {
                let size = chunk.size()?;
                let tiles = (kind == 3).then(|| tile_bits(chunk)).transpose()?;
                check_area("a cel", area(size))?;
                (Packed { size, bytes: chunk.rest, compressed: kind != 0, at }, tiles)
            }
            1 => {
                let frame = usize::from(chunk.word()?);
                let missing = || format!("a cel is linked to frame {frame}, which has none");
                let linked = self.sprite.cels.get(&(frame, layer)).ok_or_else(missing)?;
                (linked.data, linked.tiles)
            }
            _ => {
                self.warn(format!("cels of an unknown kind, {kind}, are not drawn"));
                (Packed { size: UVec2::ZERO, bytes: &[], compressed: false, at }, None)
            }
        };
        self.sprite.cels.insert((self.frame, layer), Cel { position, opacity, z, data, tiles });
        Ok(())
    }

    fn tags(&mut self, chunk: &mut Reader<'a>) -> Result {
        use PlayDirection::{Forward, PingPong, PingPongReverse, Reverse};
        let count = chunk.word()?;
        chunk.skip(8)?;
        for _ in 0..count {
            let (from, to) = (chunk.word()?.into(), chunk.word()?.into());
            let direction =
                [Forward, Reverse, PingPong, PingPongReverse].get(usize::from(chunk.byte()?));
            let repeat = chunk.word()?.into();
            chunk.skip(10)?;
            let warnings = &mut self.sprite.warnings;
            self.tags.add(chunk.string()?, from..=to, direction.copied(), repeat, warnings)?;
        }
        Ok(())
    }

    /// The palette that holds from this frame on.
    fn palette_now(&mut self) -> &mut Palette {
        let palettes = &mut self.sprite.palettes;
        let mut last = palettes.len() - 1;
        if palettes[last].0 != self.frame && self.sprite.depth == 1 {
            palettes.push((self.frame, palettes[last].1));
            last += 1;
        }
        &mut palettes[last].1
    }

    fn palette(&mut self, chunk: &mut Reader<'a>) -> Result {
        self.has_new_palette = true;
        let (_, first, last) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        chunk.skip(8)?;
        let palette = self.palette_now();
        // A pixel is a byte, so it cannot name the colours after these.
        for index in first..=last.min(255) {
            let named = chunk.word()? & 1 != 0;
            palette[index as usize] = chunk.array()?;
            if named {
                chunk.string()?;
            }
        }
        Ok(())
    }

    fn old_palette(&mut self, chunk: &mut Reader<'a>, widen: fn(u8) -> u8) -> Result {
        let (palette, mut index) = (self.palette_now(), 0);
        for _ in 0..chunk.word()? {
            let [skipped, count] = chunk.array()?.map(usize::from);
            index += skipped;
            for _ in 0..if count == 0 { 256 } else { count } {
                let [r, g, b] = chunk.array()?.map(widen);
                if let Some(entry) = palette.get_mut(index) {
                    *entry = [r, g, b, 255];
                }
                index += 1;
            }
        }
        Ok(())
    }

    fn slice(&mut self, chunk: &mut Reader<'a>) -> Result {
        let (count, flags, _) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        let name = chunk.string()?;
        let rect = |chunk: &mut Reader<'_>| {
            let (min, size) = (chunk.point()?.as_vec2(), chunk.point()?.max(IVec2::ZERO));
            Result::Ok(Rect { min, max: min + size.as_vec2() })
        };
        let keys = (0..count).map(|_| {
            Ok(SliceKey {
                frame: chunk.dword()?,
                bounds: rect(chunk)?,
                center: (flags & 1 != 0).then(|| rect(chunk)).transpose()?,
                pivot: (flags & 2 != 0).then(|| chunk.point()).transpose()?.map(|p| p.as_vec2()),
            })
        });
        self.sprite.slices.push(SheetSlice::new(name, keys.collect::<Result<_>>()?));
        Ok(())
    }

    fn tileset(&mut self, chunk: &mut Reader<'a>, at: usize) -> Result {
        let (id, flags, mut count) = (chunk.dword()?, chunk.dword()?, chunk.dword()?);
        let tile = chunk.size()?;
        chunk.skip(16)?;
        let name = text::excerpt(&chunk.string()?);
        chunk.skip(if flags & 1 != 0 { 8 } else { 0 })?;
        if area(tile) == 0 {
            return Err(format!("the tiles of tileset `{name}` have no size"));
        }
        let bytes = if flags & 2 != 0 && count > 0 {
            let length = chunk.dword()?;
            chunk.bytes(length as usize)?
        } else {
            if count > 0 {
                self.warn(format!("tileset `{name}` is in another file, and is not drawn"));
            }
            count = 0;
            &[]
        };
        check_area("a tileset", area(tile) * u64::from(count))?;
        let size = UVec2::new(tile.x, tile.y * count);
        let data = Packed { size, bytes, compressed: true, at };
        self.sprite.tilesets.insert(id, Tileset { tile, data, zero_is_empty: flags & 4 != 0 });
        Ok(())
    }
}

fn tile_bits(chunk: &mut Reader<'_>) -> Result<TileBits> {
    let bits = chunk.word()?;
    if !matches!(bits, 8 | 16 | 32) {
        return Err(format!("tilemaps of {bits} bits a tile are not supported"));
    }
    let (id, flip_x, flip_y, diagonal) =
        (chunk.dword()?, chunk.dword()?, chunk.dword()?, chunk.dword()?);
    chunk.skip(10)?;
    Ok(TileBits { bytes: usize::from(bits / 8), id, flip_x, flip_y, diagonal })
}

fn check_area(what: &str, pixels: u64) -> Result {
    if pixels > limits::IMAGE_PIXELS {
        return Err(format!("{what} is over the limit of {} pixels", limits::IMAGE_PIXELS));
    }
    Ok(())
}

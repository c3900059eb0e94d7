//! Reads a sheet's JSON, with the other files of its multipack.

use super::clip::check_clips;
use super::schema::{self, Count, Document, Entries};
use super::{
    AnimationClip, Atlas, PARTS, PlayDirection, SheetFrame, SheetSlice, SliceKey, Tags, warn,
};
use crate::text::{self, excerpt};
use crate::{FormatError, did_you_mean, json, path};
use footlight_draw::{Image, Rect, Region};
use glam::Vec2;
use serde::de::{Deserializer, IgnoredAny, MapAccess, Visitor};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;

/// In the path of a pack. Through a linked folder, packs could lead ever deeper.
const PATH_BYTES: usize = 1024;

/// Whether `bytes` are the JSON of a sprite sheet, and not that of a map or anything else. It looks
/// only at the outermost keys, so a sheet that is damaged further on still counts.
pub fn is_sheet(bytes: &[u8]) -> bool {
    struct Keys<'a>(&'a mut bool);

    impl<'de> Visitor<'de> for Keys<'_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<(), A::Error> {
            while let Some(key) = object.next_key::<String>()? {
                match &*key {
                    "frames" => {
                        *self.0 = true;
                        break;
                    }
                    // A glTF file has `textures` too.
                    "textures" => {
                        let textures: Vec<BTreeMap<String, IgnoredAny>> = object.next_value()?;
                        *self.0 |= textures.iter().any(|texture| texture.contains_key("frames"));
                    }
                    _ => _ = object.next_value::<IgnoredAny>()?,
                }
            }
            Ok(())
        }
    }

    let (text, mut found) = (text::decode(bytes).0, false);
    _ = serde_json::Deserializer::from_str(&text).deserialize_map(Keys(&mut found));
    found
}

/// The sheet in the JSON `bytes` of `file`, as Aseprite or TexturePacker exports it. Its pages are
/// the paths of its images.
///
/// `read` is asked for the bytes of each other file of a multipack, whose frames follow those of
/// `file`.
pub fn parse<E: fmt::Display>(
    file: &str,
    bytes: &[u8],
    mut read: impl FnMut(&str) -> Result<Vec<u8>, E>,
) -> Result<Atlas<String>, FormatError> {
    let mut packs = Packs::default();
    packs.seen.insert(path::normalize(file));
    packs.add(file, bytes)?;
    while let Some(other) = packs.waiting.pop_front() {
        let within = |cause: &dyn fmt::Display| {
            FormatError::new(file, format_args!("in its multipack: {cause}"))
        };
        if other.len() > PATH_BYTES {
            return Err(within(&format_args!("a path is over the limit of {PATH_BYTES} bytes")));
        }
        let bytes = read(&other).map_err(|error| within(&error))?;
        packs.add(&other, &bytes).map_err(|error| within(&error))?;
    }
    packs.finish().map_err(|cause| FormatError::new(file, cause))
}

#[derive(Default)]
struct Packs {
    pages: Vec<String>,
    frames: Vec<SheetFrame>,
    names: Vec<String>,
    clips: Vec<AnimationClip>,
    slices: Vec<SheetSlice>,
    warnings: Vec<String>,
    /// They name their frames, which may be in a pack that is still to be read.
    animations: Vec<(String, Vec<String>)>,
    /// Only Aseprite gives frames durations.
    timed: bool,
    seen: BTreeSet<String>,
    waiting: VecDeque<String>,
}

impl Packs {
    fn add(&mut self, file: &str, bytes: &[u8]) -> Result<(), FormatError> {
        self.document(file, json::parse(file, bytes)?)
            .map_err(|cause| FormatError::new(file, cause))
    }

    fn document(&mut self, file: &str, document: Document) -> Result<(), String> {
        let Document { frames, textures, animations, meta } = document;
        let first = self.frames.len() as u32;
        match (frames, textures) {
            (Some(frames), _) => self.page(image_path(file, meta.image.as_deref()), frames)?,
            (None, Some(textures)) => textures.values().try_for_each(|texture| {
                self.page(image_path(file, Some(&texture.image)), texture.frames)
            })?,
            (None, None) => return Err("this is not a sprite sheet: it has no `frames`".into()),
        }

        if let Some(scale) = meta.scale() {
            let warning = format!("its `scale` of {scale} is not applied; scale the node");
            warn(&mut self.warnings, warning);
        }
        if meta.has_user_data() {
            warn(&mut self.warnings, super::USER_DATA.into());
        }
        let mut tags = Tags::new(self.frames.len() as u32);
        for tag in meta.tags.values() {
            let direction = match tag.direction.as_deref() {
                None | Some("forward") => Some(PlayDirection::Forward),
                Some("reverse") => Some(PlayDirection::Reverse),
                Some("pingpong") => Some(PlayDirection::PingPong),
                Some("pingpong_reverse") => Some(PlayDirection::PingPongReverse),
                Some(_) => None,
            };
            let repeat = match tag.repeat {
                None => 0,
                Some(Count::Number(count)) => count,
                Some(Count::Text(count)) => count.trim().parse().map_err(|_| {
                    format!("tag `{}`: `repeat` must be a count", excerpt(&tag.name))
                })?,
            };
            let frames = tag.from.saturating_add(first)..=tag.to.saturating_add(first);
            tags.add(tag.name, frames, direction, repeat, &mut self.warnings)?;
        }
        self.clips.extend(tags.clips);
        self.animations.extend(animations.unwrap_or_default().0);
        let tagged = self.clips.iter().map(|clip| clip.frames.len());
        let frames = tagged.chain(self.animations.iter().map(|(_, names)| names.len())).sum();
        check_clips(self.clips.len() + self.animations.len(), frames)?;

        for slice in meta.slices.values() {
            let keys = slice.keys.values().map(|key| SliceKey {
                frame: key.frame.saturating_add(first),
                bounds: key.bounds.into(),
                center: key.center.map(Rect::from),
                pivot: key.pivot.map(Vec2::from),
            });
            self.slices.push(SheetSlice::new(slice.name, keys.collect()));
        }
        let others = meta.related_multi_packs.values().map(|other| beside(file, &other));
        self.waiting.extend(others.filter(|other| self.seen.insert(other.clone())));
        if self.frames.len().max(self.slices.len()).max(self.seen.len()) > PARTS {
            return Err(format!("it is over the limit of {PARTS} frames, slices or packs"));
        }
        Ok(())
    }

    fn page(&mut self, image: String, mut frames: Entries<schema::Frame>) -> Result<(), String> {
        super::order::sort(&mut frames.0);
        for (key, mut entry) in frames.0 {
            let name = if key.is_empty() { entry.filename.take().unwrap_or(key) } else { key };
            let frame = frame(&entry, self.pages.len())
                .map_err(|cause| format!("frame `{}`: {cause}", excerpt(&name)))?;
            self.timed |= entry.duration.is_some();
            if entry.triangles.is_some() {
                let warning = "polygon frames are drawn as rectangles, and may show their \
                               neighbours; pack with MaxRects";
                warn(&mut self.warnings, warning.to_owned());
            }
            let bounds = Rect { min: Vec2::ZERO, max: frame.size.as_vec2() };
            let inside = |borders: schema::Borders| Rect {
                min: Vec2::new(borders.left, borders.top),
                max: bounds.max - Vec2::new(borders.right, borders.bottom),
            };
            let center = entry.borders.map(inside).or(entry.scale9_borders.map(Rect::from));
            if center.is_some() {
                let (index, pivot) =
                    (self.frames.len() as u32, frame.pivot.map(|p| p * bounds.max));
                let shown = SliceKey { frame: index, bounds, center, pivot };
                let hidden = SliceKey { frame: index + 1, bounds: Rect::default(), ..shown };
                self.slices.push(SheetSlice::new(name.clone(), vec![shown, hidden]));
            }
            self.frames.push(frame);
            self.names.push(name);
        }
        self.pages.push(image);
        Ok(())
    }

    fn finish(self) -> Result<Atlas<String>, String> {
        let Self { pages, frames, names, mut clips, slices, warnings, animations, .. } = self;
        if frames.is_empty() {
            return Err("the sheet has no frames".into());
        }
        let indices: BTreeMap<_, _> = names.iter().zip(0..frames.len() as u32).rev().collect();
        for (clip, wanted) in animations {
            let index = |name: &String| {
                indices.get(name).copied().ok_or_else(|| {
                    let (clip, hint) = (excerpt(&clip), did_you_mean(name, &names));
                    format!("animation `{clip}`: there is no frame `{}`{hint}", excerpt(name))
                })
            };
            let frames: Vec<_> = wanted.iter().map(index).collect::<Result<_, _>>()?;
            clips.extend((!frames.is_empty()).then(|| AnimationClip::untimed(clip, frames)));
        }
        if clips.is_empty() && !self.timed {
            clips = numbered_runs(&names);
        }
        Ok(Atlas { pages, frames, names, clips, slices, warnings })
    }
}

fn frame(entry: &schema::Frame, page: usize) -> Result<SheetFrame, String> {
    let pixels = |what: &str, x: f32, y: f32| {
        let most = Image::MAX_SIDE;
        let fits = |value: f32| (0.0..=most as f32).contains(&value);
        let pair = (fits(x) && fits(y)).then(|| Vec2::new(x, y).round().as_uvec2());
        pair.ok_or_else(|| format!("its {what}, ({x}, {y}), is outside the limit of 0 to {most}"))
    };
    let corner = pixels("position", entry.frame.x, entry.frame.y)?;
    let kept = pixels("size", entry.frame.w, entry.frame.h)?;
    let offset = entry.sprite_source_size.map_or(Vec2::ZERO, Vec2::from).round();
    pixels("offset", offset.x.abs(), offset.y.abs())?;
    let whole = entry.source_size.map(|size| pixels("`sourceSize`", size.w, size.h)).transpose()?;
    let (width, height) = if entry.rotated { (kept.y, kept.x) } else { (kept.x, kept.y) };
    let plain = SheetFrame::new(Region::new(corner.x, corner.y, width, height));
    Ok(SheetFrame {
        size: whole.unwrap_or(kept + offset.as_uvec2()),
        page,
        rotated: entry.rotated,
        offset: offset.as_ivec2(),
        pivot: entry.pivot.or(entry.anchor).map(Vec2::from).filter(|pivot| pivot.is_finite()),
        milliseconds: entry
            .duration
            .map_or(plain.milliseconds, |milliseconds| milliseconds.round() as u32),
        ..plain
    })
}

/// Old exports name no image. It is then the PNG that has the sheet's own name.
fn image_path(file: &str, reference: Option<&str>) -> String {
    match reference.filter(|reference| !reference.is_empty()) {
        Some(reference) => beside(file, reference),
        None => format!("{}.png", without_extension(file)),
    }
}

/// An absolute path is one on the artist's computer, so only its last part is of any use.
fn beside(file: &str, reference: &str) -> String {
    let name = reference.rsplit(['/', '\\']).next().filter(|_| path::is_absolute(reference));
    path::resolve(file, name.unwrap_or(reference))
}

fn without_extension(name: &str) -> &str {
    let is_extension = |end: &str| end.bytes().all(|byte| byte.is_ascii_alphabetic());
    name.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(name, |(stem, _)| stem)
}

/// A clip for each set of names that differ only in a last number: `walk` for `walk_1.png` and
/// `walk_2.png`.
fn numbered_runs(names: &[String]) -> Vec<AnimationClip> {
    let mut runs = BTreeMap::<&str, Vec<(u64, u32)>>::new();
    for (index, name) in (0..).zip(names) {
        let name = without_extension(name);
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Ok(number) = name[stem.len()..].parse() {
            let stem = stem.trim_end_matches(['_', '-', ' ', '/', '.']);
            runs.entry(stem).or_default().push((number, index));
        }
    }
    let runs = runs.into_iter().filter(|(stem, run)| run.len() > 1 && !stem.is_empty());
    let clips = runs.map(|(stem, mut run)| {
        run.sort_unstable();
        AnimationClip::untimed(stem.to_owned(), run.into_iter().map(|(_, index)| index).collect())
    });
    clips.collect()
}

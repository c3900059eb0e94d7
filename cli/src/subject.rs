//! An asset that has a picture, as nodes in a scene.

use crate::kind::Kind;
use crate::root::Root;
use crate::studio::Studio;
use footlight::prelude::*;
use std::path::Path;

/// The frames in a second of a model's clips.
const MODEL_FPS: f32 = 30.0;
const SPECIMEN: &str =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n0123456789 .,:;!?'\"()&@%+-=";

#[derive(Clone, Debug)]
pub(crate) struct Subject {
    /// Its asset path in `root`.
    pub path: String,
    pub root: Root,
    pub kind: Kind,
}

impl Subject {
    /// It is an error if `file` has no picture.
    pub fn new(file: &Path) -> Result<Self> {
        use Kind::{Animated, Aseprite, Font, Image, Map, Model, Prefab, Sheet};
        let kind = Kind::of_named(file)?;
        let root = kind.own_root(file).unwrap_or(Root::Anywhere);
        if !matches!(kind, Image | Animated | Aseprite | Sheet | Map | Model | Font | Prefab) {
            let what = kind.examine(file, &root)?;
            return Err(Error::new(format_args!("{}: it has no picture ({what})", file.display())));
        }
        Ok(Self { path: root.path_of(file), root, kind })
    }

    pub fn add_to(&self, group: &mut Group) {
        match self.kind {
            Kind::Map => group.add::<Map>(&self.path),
            Kind::Model => group.add::<Model>(&self.path),
            Kind::Font => group.add::<Font>(&self.path),
            Kind::Prefab => group.add::<Prefab>(&self.path),
            _ => group.add::<Sheet>(&self.path),
        };
    }

    /// It goes up each time that the asset is reloaded.
    pub fn version(&self, cx: &mut Context<'_>) -> u32 {
        match self.kind {
            Kind::Map => cx.assets.load::<Map>(&self.path).version(),
            Kind::Model => cx.assets.load::<Model>(&self.path).version(),
            Kind::Font => cx.assets.load::<Font>(&self.path).version(),
            Kind::Prefab => cx.assets.load::<Prefab>(&self.path).version(),
            _ => cx.assets.load::<Sheet>(&self.path).version(),
        }
    }

    /// The error for asking for `frame` of an asset that has `frames`.
    pub fn no_frame(&self, frame: u32, frames: u32) -> Error {
        let there = if frames == 1 {
            "only frame 0".to_owned()
        } else {
            format!("only {frames}, counted from 0")
        };
        Error::new(format_args!("{}: there is no frame {frame}, {there}", self.path))
    }

    /// Spawns one frame, with its top left corner at the origin. Returns its node and its size.
    pub fn spawn(&self, cx: &mut Context<'_>, frame: u32) -> Result<(NodeId, Vec2)> {
        let node = Node::new("subject");
        match self.kind {
            Kind::Map | Kind::Font | Kind::Prefab if frame > 0 => Err(self.no_frame(frame, 1)),
            Kind::Prefab => crate::framing::spawn_prefab(cx, &self.path, node),
            Kind::Map => {
                let map = cx.assets.load::<Map>(&self.path);
                let bounds = map.get()?.bounds();
                Ok((
                    MapSpawner::new(map).parallax(false).spawn(cx, node.position(-bounds.min))?,
                    bounds.size(),
                ))
            }
            Kind::Model => {
                let seconds = cx.assets.load::<Model>(&self.path).get()?.duration("")?;
                let frames = (seconds * MODEL_FPS + 1.001) as u32;
                if frame >= frames {
                    return Err(self.no_frame(frame, frames));
                }
                let mut pose = Animation3::new("").once().speed(0.0);
                pose.seek(frame as f32 / MODEL_FPS);
                let studio = match frame {
                    0 => Studio::spawn(cx, &self.path, ())?,
                    _ => Studio::spawn(cx, &self.path, pose)?,
                };
                Ok((studio.model, Vec2::splat(512.0)))
            }
            Kind::Font => {
                let font = cx.assets.load::<Font>(&self.path);
                let size =
                    font.get()?.pixel_size().map_or(32.0, |size| size * (24.0 / size).ceil());
                let text = Text::new(SPECIMEN).font(font).size(size).anchor(0.0, 0.0);
                let size = text.measure()?.ceil() + 8.0;
                Ok((cx.scene.spawn(node.at(4.0, 4.0), text), size))
            }
            _ => {
                let handle = cx.assets.load::<Sheet>(&self.path);
                let sheet = handle.get()?;
                let size = sheet
                    .frame(frame)
                    .ok_or_else(|| self.no_frame(frame, sheet.frame_count()))?
                    .size;
                Ok((
                    cx.scene.spawn(node, Sprite::from_sheet(handle, frame).anchor(0.0, 0.0)),
                    size.as_vec2(),
                ))
            }
        }
    }
}

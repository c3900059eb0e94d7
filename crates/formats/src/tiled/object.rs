//! Objects, and the templates that they may be made from.

use super::{
    FileKind, ImageRef, Item, Orientation, Properties, Reader, TextStyle, Tile, TileLayout,
    Tileset, property_reader, tileset,
};
use crate::path;
use crate::xml::Result;
use footlight_describe::Describe;
use footlight_describe::Internal;
use footlight_draw::{Rect, Region};
use glam::Vec2;
use std::f32::consts::FRAC_PI_8;
use std::fmt;
use std::sync::Arc;

/// Names an object: Tiled's number, which is unique within its map, or LDtk's `iid`.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Describe)]
pub struct ObjectId(pub String);

impl fmt::Display for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Something placed freely on a layer: a Tiled object, or an LDtk entity.
#[derive(Clone, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub struct Object {
    /// What others refer to it by.
    pub id: ObjectId,
    /// Its name, or empty.
    pub name: String,
    /// Its class, or else its template's or its tile's. For an entity, its identifier.
    pub class: String,
    /// An entity's tags.
    pub tags: Vec<String>,
    /// In pixels from its layer's origin, whatever the map's orientation.
    pub position: Vec2,
    /// Width and height, for the shapes that have them.
    pub size: Vec2,
    /// The point of its box that is at `position`, from (0, 0) at top left to (1, 1).
    pub anchor: Vec2,
    /// The clockwise turn around `position`, in radians.
    pub rotation: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether it is hidden in the editor.
    pub hidden: bool,
    /// What it is.
    pub shape: Shape,
    /// What LDtk shows for an entity.
    pub picture: Option<Picture>,
    /// How a text object looks.
    pub text_style: Option<Arc<TextStyle>>,
    /// Its custom properties, over those of its template and its tile. For an entity, its fields.
    pub properties: Properties,
}

/// What kind of thing an [`Object`] is. On an isometric or oblique map, a rectangle, an ellipse or a
/// capsule is given as the polygon that the editor shows.
#[derive(Clone, Debug, Default, PartialEq, Describe)]
#[non_exhaustive]
pub enum Shape {
    /// The object's box.
    #[default]
    Rectangle,
    /// The ellipse inside that box.
    Ellipse,
    /// That box with round ends.
    Capsule,
    /// A point.
    Point,
    /// A closed outline, relative to the object's position.
    Polygon(Vec<Vec2>),
    /// An open line, relative to the object's position.
    Polyline(Vec<Vec2>),
    /// A tile, stretched over the object's box.
    Tile(Tile),
    /// Text, which is drawn in the object's [`text_style`](Object#structfield.text_style).
    Text(String),
}

/// A part of an LDtk atlas.
#[derive(Clone, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub struct Picture {
    /// The atlas.
    pub image: ImageRef,
    /// The part.
    pub region: Region,
    /// How it fills an entity's box.
    pub fill: Fill,
    /// From 0 to 1.
    pub opacity: f32,
}

/// How a [`Picture`] fills a box of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Describe)]
#[non_exhaustive]
pub enum Fill {
    /// Stretched over it.
    #[default]
    Stretch,
    /// As large as fits inside.
    Inside,
    /// As small as covers it, and cut to it.
    Cover,
    /// Repeated.
    Repeat,
    /// At its own size, and cut to it.
    Cropped,
    /// At its own size.
    Whole,
    /// With a top, right, bottom and left border that keep their size, and the rest repeated.
    NineSlice([u32; 4]),
}

impl Default for Object {
    fn default() -> Self {
        let (id, name, class, tags, shape, picture, text_style, properties) = Default::default();
        let [position, size, anchor] = [Vec2::ZERO; 3];
        let (rotation, opacity, hidden) = (0.0, 1.0, false);
        Self {
            id,
            name,
            class,
            tags,
            position,
            size,
            anchor,
            rotation,
            opacity,
            hidden,
            shape,
            picture,
            text_style,
            properties,
        }
    }
}

impl Object {
    /// Its box, relative to its position and before it is turned.
    pub fn rect(&self) -> Rect {
        let min = -self.anchor * self.size;
        Rect { min, max: min + self.size }
    }

    /// The corners of its shape, relative to its position and before it is turned. A whole ellipse
    /// has 16.
    pub fn outline(&self) -> Vec<Vec2> {
        let (rect @ Rect { min, max }, half) = (self.rect(), self.size / 2.0);
        let radii = match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => return points.clone(),
            Shape::Point => return vec![Vec2::ZERO],
            Shape::Ellipse => half,
            Shape::Capsule => Vec2::splat(half.min_element()),
            _ => return vec![min, min.with_x(max.x), max, min.with_y(max.y)],
        };
        let mut points = Vec::new();
        let mut arc = [0, 1, 2, 3, 4].map(|step| Vec2::from_angle(step as f32 * FRAC_PI_8));
        arc[4] = Vec2::Y;
        for _ in 0..4 {
            let middle = rect.center() + (half - radii) * arc[2].signum();
            points.extend(arc.map(|direction| middle + direction * radii));
            arc = arc.map(Vec2::perp);
        }
        points.dedup();
        points.truncate(
            points.len() - usize::from(points.len() > 1 && points.first() == points.last()),
        );
        points
    }

    /// About how many more bytes a copy takes than a plain object.
    fn weight(&self) -> usize {
        let shape = match &self.shape {
            Shape::Polygon(points) | Shape::Polyline(points) => size_of_val(&points[..]),
            Shape::Text(text) => text.len(),
            _ => 0,
        };
        self.name.len() + self.class.len() + shape + self.properties.weight(Internal)
    }

    /// What errors call it.
    pub(crate) fn title(&self) -> String {
        let class = if self.class.is_empty() { "object" } else { &self.class };
        match &*self.name {
            "" => format!("the {class} with id {}", self.id),
            name => format!("the {class} `{name}` with id {}", self.id),
        }
    }
}

pub(super) fn read(item: Item<'_>, layout: &TileLayout, reader: &mut Reader<'_>) -> Result<Object> {
    let mut base = Object::default();
    if let Some(source) = item.filled("template") {
        let file = path::resolve(item.file(), &source);
        if !reader.templates.contains_key(&file) {
            let template = reader.follow(item, &file, FileKind::Template, read_template)?;
            reader.templates.insert(file.clone(), template);
        }
        reader.inherit(item, reader.templates[&file].weight())?;
        base = reader.templates[&file].clone();
    }
    finish(read_over(base, item)?, item, layout, reader)
}

pub(super) fn read_template(root: Item<'_>, reader: &mut Reader<'_>) -> Result<Object> {
    let item = root.child("object").ok_or_else(|| root.error("this template has no object"))?;
    if item.filled("template").is_some() {
        return Err(item.error("a template cannot be made from a template"));
    }
    let mut object = read_over(Object::default(), item)?;
    if let (Shape::Tile(tile), Some(set)) = (&mut object.shape, root.child("tileset")) {
        // The template numbers its tile by its own tileset, which the map may number otherwise.
        let shift = tileset::first_gid_of(set, reader)?.wrapping_sub(set.require("firstgid")?);
        *tile = Tile::new(item.require::<u32>("gid")?.wrapping_add(shift));
    }
    Ok(object)
}

/// Gives `object` what it takes from its tile, and moves it into pixels.
pub(super) fn finish(
    mut object: Object,
    item: Item<'_>,
    layout: &TileLayout,
    reader: &mut Reader<'_>,
) -> Result<Object> {
    let mut inherited = 0;
    if let Shape::Tile(tile) = object.shape
        && let Some((set, index)) = Tileset::find(&reader.tilesets, tile)
    {
        let isometric = matches!(layout.orientation, Orientation::Isometric { .. });
        object.anchor = set.object_anchor.unwrap_or(Vec2::new(f32::from(isometric) / 2.0, 1.0));
        let natural = set.size_of(index).as_vec2();
        object.size = Vec2::select(object.size.cmpgt(Vec2::ZERO), object.size, natural);
        if let Some(info) = set.tiles.get(&index) {
            inherited = info.class.len() + info.properties.weight(Internal);
            object.properties = info.properties.clone().under(Internal, object.properties);
            if object.class.is_empty() {
                object.class.clone_from(&info.class);
            }
        }
    }
    reader.inherit(item, inherited)?;
    if let Some(space) = layout.object_space() {
        object.position = space.transform_point2(object.position);
        let outline = || object.outline().into_iter().map(|point| space.matrix2 * point).collect();
        match object.shape {
            Shape::Point | Shape::Tile(_) | Shape::Text(_) => {}
            Shape::Polyline(_) => object.shape = Shape::Polyline(outline()),
            _ => object.shape = Shape::Polygon(outline()),
        }
    }
    let title = object.title();
    object.properties.set_owner(Internal, item.file(), title);
    Ok(object)
}

/// `base`, with all that `item` says in place of its own values.
fn read_over(base: Object, item: Item<'_>) -> Result<Object> {
    let gid = item.get("gid")?.map(Tile::new).filter(|tile| !tile.is_empty());
    let (mut shape, mut text_style) = (gid.map_or(base.shape, Shape::Tile), base.text_style);
    for name in ["ellipse", "capsule", "point", "polygon", "polyline", "text"] {
        let Some(child) = item.child(name) else { continue };
        shape = match name {
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "point" => Shape::Point,
            "polygon" => Shape::Polygon(points(item, child, name)?),
            "polyline" => Shape::Polyline(points(item, child, name)?),
            _ => {
                text_style = Some(Arc::new(TextStyle::read(child)?));
                Shape::Text(child.json().map_or(child.text().into(), |_| child.string("text")))
            }
        };
    }
    let size = item.vector("width", "height", Vec2::ZERO)?;
    Ok(Object {
        id: ObjectId(item.or("id", 0_u32)?.to_string()),
        name: item.filled("name").map_or(base.name, Into::into),
        class: item.class().unwrap_or(base.class),
        position: item.vector("x", "y", Vec2::ZERO)?,
        size: Vec2::select(size.cmpgt(Vec2::ZERO), size, base.size),
        rotation: item.get("rotation")?.map_or(base.rotation, f32::to_radians),
        opacity: item.or("opacity", base.opacity)?.clamp(0.0, 1.0),
        hidden: !item.or("visible", !base.hidden)?,
        shape,
        text_style,
        properties: base.properties.under(Internal, property_reader::read(item, format_args!(""))?),
        ..base
    })
}

fn points(object: Item<'_>, line: Item<'_>, name: &str) -> Result<Vec<Vec2>> {
    if object.json().is_some() {
        return object.array(name)?.iter().map(|it| it.vector("x", "y", Vec2::ZERO)).collect();
    }
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        Ok(Vec2::new(line.read("a point's x", x)?, line.read("a point's y", y)?))
    };
    line.string("points").split_whitespace().map(point).collect()
}

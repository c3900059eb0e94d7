//! Objects, and the templates that they may be made from.

use super::map::Reader;
use super::{Properties, Tile, properties};
use crate::path;
use crate::xml::{Element, Result};
use glam::Vec2;

/// Something placed freely on an object layer.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Unique within its map.
    pub id: u32,
    /// Its name, or empty.
    pub name: String,
    /// Its class, or empty.
    pub class: String,
    /// In pixels from its layer's origin.
    pub position: Vec2,
    /// Width and height, for the shapes that have them.
    pub size: Vec2,
    /// The clockwise turn around `position`, in radians.
    pub rotation: f32,
    /// Whether it is hidden in the editor.
    pub hidden: bool,
    /// What it is.
    pub shape: Shape,
    /// Its custom properties, over those of its template.
    pub properties: Properties,
}

/// What kind of thing an [`Object`] is.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle, whose top left corner is the object's position.
    #[default]
    Rectangle,
    /// The ellipse inside that rectangle.
    Ellipse,
    /// That rectangle with round ends.
    Capsule,
    /// A point.
    Point,
    /// A closed outline, relative to the object's position.
    Polygon(Vec<Vec2>),
    /// An open line, relative to the object's position.
    Polyline(Vec<Vec2>),
    /// A tile, stretched to the object's size.
    Tile(Tile),
    /// Text. It is not drawn.
    Text(String),
}

pub(super) fn read(element: Element<'_>, reader: &mut Reader<'_>) -> Result<Object> {
    let Some(source) = element.raw("template") else {
        return read_over(Object::default(), element, reader);
    };
    let key = path::resolve(element.file, source);
    if !reader.templates.contains_key(&key) {
        let template = reader.follow(element, source, "template", read_template)?;
        reader.templates.insert(key.clone(), template);
    }
    read_over(reader.templates[&key].clone(), element, reader)
}

fn read_template(root: Element<'_>, reader: &mut Reader<'_>) -> Result<Object> {
    let element =
        root.child("object").ok_or_else(|| root.error("this template has no <object>"))?;
    let mut object = read_over(Object::default(), element, reader)?;
    if let (Shape::Tile(tile), Some(tileset)) = (&mut object.shape, root.child("tileset")) {
        // The template numbers its tile by its own tileset, which the map may number otherwise.
        let shift = reader.first_gid_of(tileset)?.wrapping_sub(tileset.require("firstgid")?);
        *tile = Tile::new(element.require::<u32>("gid")?.wrapping_add(shift));
    }
    Ok(object)
}

/// `base`, with all that `element` says in place of its own values.
fn read_over(mut base: Object, element: Element<'_>, reader: &mut Reader<'_>) -> Result<Object> {
    base.properties.extend(properties::read(element)?);
    let mut shape = element.get("gid")?.map_or(base.shape, |gid| Shape::Tile(Tile::new(gid)));
    for child in element.children() {
        shape = match child.name() {
            "ellipse" => Shape::Ellipse,
            "capsule" => Shape::Capsule,
            "point" => Shape::Point,
            "polygon" => Shape::Polygon(points(child)?),
            "polyline" => Shape::Polyline(points(child)?),
            "text" => {
                reader.ignore("the drawing of text objects");
                Shape::Text(child.text().to_owned())
            }
            _ => continue,
        };
    }
    Ok(Object {
        id: element.or("id", 0)?,
        name: element.raw("name").map_or(base.name, str::to_owned),
        class: element.class().unwrap_or(base.class),
        position: element.vector("x", "y", base.position)?,
        size: element.vector("width", "height", base.size)?,
        rotation: element.get("rotation")?.map_or(base.rotation, f32::to_radians),
        hidden: !element.or("visible", !base.hidden)?,
        shape,
        properties: base.properties,
    })
}

fn points(element: Element<'_>) -> Result<Vec<Vec2>> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
        Ok(Vec2::new(element.read("a point's x", x)?, element.read("a point's y", y)?))
    };
    element.raw("points").unwrap_or_default().split_whitespace().map(point).collect()
}

//! How meshes are written: a built-in one as its measures, a model's by name, and any other as its vertices.

use super::{Mesh, MeshData};
use crate::CacheKey;
use footlight_describe::Internal;
use footlight_describe::shared::{self, Form};
use footlight_describe::{Describe, Error, is_brief, weigh};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

#[derive(Clone, Describe)]
pub(super) enum Origin {
    Cuboid(f32, f32, f32),
    Plane(f32, f32),
    Quad(f32, f32),
    Ball(f32),
    Capsule(f32, f32),
    Cylinder(f32, f32),
    Cone(f32, f32),
    Torus(f32, f32),
    /// The path of a model, and a key in it.
    Part(String, String),
    Data(Box<Form<MeshData>>),
}

impl Mesh {
    /// Has it written as the part `key` of the asset at `path`.
    #[doc(hidden)]
    pub fn name_part(&self, _: Internal, path: &str, key: &str) {
        self.0.origin.get_or_init(|| Origin::Part(path.to_owned(), key.to_owned()));
    }
}

impl Serialize for Mesh {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0.origin.get() {
            origin if is_brief() => {
                if origin.is_none() {
                    weigh::block(self.address(), self.data().memory());
                }
                to.serialize_u32(self.0.checksum)
            }
            Some(origin) => {
                if let Origin::Part(path, key) = origin {
                    shared::remember(&format!("{path}#{key}"), self);
                }
                origin.serialize(to)
            }
            None => {
                let form =
                    Form::of(self, self.address(), self.data()).map_err(ser::Error::custom)?;
                to.serialize_newtype_variant("Origin", 9, "Data", &form)
            }
        }
    }
}

impl<'de> Deserialize<'de> for Mesh {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Origin::deserialize(from)?.make().map_err(de::Error::custom)
    }
}

impl Origin {
    fn make(self) -> Result<Mesh, Error> {
        Ok(match self {
            Self::Cuboid(width, height, depth) => Mesh::cuboid(width, height, depth),
            Self::Plane(width, depth) => Mesh::plane(width, depth),
            Self::Quad(width, height) => Mesh::quad(width, height),
            Self::Ball(radius) => Mesh::ball(radius),
            Self::Capsule(radius, height) => Mesh::capsule(radius, height),
            Self::Cylinder(radius, height) => Mesh::cylinder(radius, height),
            Self::Cone(radius, height) => Mesh::cone(radius, height),
            Self::Torus(radius, tube) => Mesh::torus(radius, tube),
            Self::Part(path, key) => shared::part(&path, &key)?,
            Self::Data(form) => form.resolve(|data| Mesh::new(data).map_err(Error::new))?,
        })
    }

    /// That of the built-in mesh `kind`.
    pub fn of_shape(kind: &str, [a, b, c]: [f32; 3]) -> Self {
        match kind {
            "cuboid" => Self::Cuboid(a, b, c),
            "plane" => Self::Plane(a, c),
            "quad" => Self::Quad(a, b),
            "ball" => Self::Ball(a),
            "capsule" => Self::Capsule(a, b),
            "cylinder" => Self::Cylinder(a, b),
            "cone" => Self::Cone(a, b),
            _ => Self::Torus(a, b),
        }
    }
}

impl MeshData {
    /// The bytes of its lists.
    pub fn memory(&self) -> usize {
        let morphs =
            self.morphs.iter().map(|it| it.positions.len() + it.normals.len()).sum::<usize>();
        12 * (self.positions.len() + self.normals.len() + morphs)
            + 16 * (self.tangents.len() + self.colors.len() + self.weights.len())
            + 8 * (self.uvs[0].len() + self.uvs[1].len() + self.joints.len())
            + 4 * self.indices.len()
    }
}

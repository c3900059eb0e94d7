//! Wavefront OBJ files. Each object becomes a node, and each group a node under its object.
//!
//! They are read here, and not by a library, so that groups keep their objects, concave faces are cut up rightly, and an
//! error names its line.

mod geometry;
mod mtl;
mod polygon;
mod statements;

use crate::data::checked_name;
use crate::{Files, MeshPart, ModelData, NodeData, SceneData, limits};
use footlight_draw::space::Topology;
use footlight_formats::{FormatError, text};
use geometry::{Arrays, Corner, Mesher, Part};
use glam::{Vec2, Vec3};
use mtl::Library;
use rustc_hash::FxHashMap;
use statements::Statement;

type Result<T = (), E = String> = std::result::Result<T, E>;

/// What a corner's three numbers count.
const COUNTED: [&str; 3] = ["vertex", "texture coordinate", "normal"];

pub(crate) fn parse(
    file: &str,
    bytes: &[u8],
    files: &mut dyn Files,
) -> Result<ModelData, FormatError> {
    let text = text::document(file, bytes, footlight_formats::limits::TEXT_BYTES)?;
    let (mut reader, mut library) = (Reader::default(), Library::default());
    // Only the last line can have been cut, and only if nothing ends it.
    reader.open_line = (!text.ends_with(['\n', '\r'])).then(|| text::lines(&text).count());
    statements::for_each(file, &text, |statement| match statement.keyword {
        "mtllib" => library.add(file, statement.name(), files),
        _ => reader.statement(&statement),
    })?;
    for (at, (index, line)) in reader.highest.into_iter().enumerate() {
        let (name, count) = (COUNTED[at], reader.counts()[at]);
        if index > count {
            let cause = format!("{name} {index} is out of range: there are {count}");
            return Err(FormatError::at(file, line, cause));
        }
    }
    reader.finish(&library, files).map_err(|cause| FormatError::new(file, cause))
}

#[derive(Default)]
struct Reader {
    model: ModelData,
    arrays: Arrays,
    parts: Vec<Part>,
    /// The names of the materials that are used.
    materials: Vec<String>,
    material_places: FxHashMap<String, usize>,
    node_places: FxHashMap<(Option<usize>, String), usize>,
    part_places: FxHashMap<(usize, usize, Topology), usize>,
    /// The highest of each kind of index, from 1, and its line. They can refer ahead.
    highest: [(usize, usize); 3],
    open_line: Option<usize>,
    object: String,
    group: String,
    material: String,
    smoothing: u32,
    /// The part that the last element went in, while the names above stay the same.
    part: Option<usize>,
}

impl Reader {
    fn statement(&mut self, statement: &Statement<'_>) -> Result {
        // Exporters write NaN for the normals and coordinates of faces that have no area.
        let forgiving = |least| match statement.numbers::<3>(least) {
            Err(_) if statement.has_nan() => Ok([0.0; 3]),
            numbers => numbers.map(|(numbers, _)| numbers),
        };
        match statement.keyword {
            "v" => {
                let ([x, y, z, color @ ..], count) = statement.numbers::<6>(3)?;
                if count == 6 {
                    self.arrays.colors.resize(self.arrays.positions.len(), None);
                    self.arrays.colors.push(Some(color));
                }
                self.arrays.positions.push(Vec3::new(x, y, z));
            }
            "vt" => self.arrays.uvs.push(forgiving(1).map(|[u, v, _]| Vec2::new(u, 1.0 - v))?),
            "vn" => self.arrays.normals.push(Vec3::from(forgiving(3)?).normalize_or_zero()),
            "f" | "fo" => self.element(statement, Topology::Triangles, 3)?,
            "l" => self.element(statement, Topology::Lines, 2)?,
            "p" => self.element(statement, Topology::Points, 1)?,
            "s" => {
                let word = statement.words().next().unwrap_or("off");
                self.smoothing = word.parse().unwrap_or(word.eq_ignore_ascii_case("on").into());
            }
            "o" | "g" | "usemtl" => {
                let name = checked_name(statement.name())?.to_owned();
                match statement.keyword {
                    "o" => (self.object, self.group) = (name, String::new()),
                    "g" => self.group = name,
                    _ => self.material = name,
                }
                self.part = None;
            }
            other => self.model.ignore(|| format!("the statement `{}`", text::excerpt(other))),
        }
        Ok(())
    }

    fn counts(&self) -> [usize; 3] {
        [self.arrays.positions.len(), self.arrays.uvs.len(), self.arrays.normals.len()]
    }

    fn element(&mut self, statement: &Statement<'_>, topology: Topology, least: usize) -> Result {
        let (count, most) = (statement.words().count(), limits::FACE_CORNERS);
        if count < least && self.open_line == Some(statement.line) {
            return Err("the file is cut short".into());
        } else if count < least {
            self.model.ignore(|| format!("`{}` with under {least} vertices", statement.keyword));
            return Ok(());
        } else if count > most && topology == Topology::Triangles {
            return Err(format!("this face is over the limit of {most} corners"));
        }
        let part = self.part(topology)?;
        for word in statement.words() {
            let corner = self.corner(word, statement.line)?;
            self.parts[part].corners.push(corner);
        }
        self.parts[part].elements.push((count as u32, self.smoothing));
        Ok(())
    }

    fn corner(&mut self, word: &str, line: usize) -> Result<Corner> {
        let wrong =
            || format!("`{}` is not a vertex, such as 1, 1/2 or 1/2/3", text::excerpt(word));
        let (mut places, counts) = ([None; 3], self.counts());
        for (at, digits) in word.splitn(3, '/').enumerate().filter(|it| !it.1.is_empty()) {
            let (index, name, count) =
                (digits.parse::<i32>().map_err(|_| wrong())?, COUNTED[at], counts[at]);
            let size = index.unsigned_abs() as usize;
            places[at] = match index {
                // Some exporters write 0 for what a corner lacks.
                0 if at > 0 => None,
                0 => return Err("there is no vertex 0: they are counted from 1".into()),
                1.. => {
                    if size > self.highest[at].0 {
                        self.highest[at] = (size, line);
                    }
                    Some(index as u32 - 1)
                }
                _ if size <= count => Some((count - size) as u32),
                _ => {
                    return Err(format!(
                        "{name} {index} is out of range: there are {count} so far"
                    ));
                }
            };
        }
        let [position, uv, normal] = places;
        Ok(Corner { position: position.ok_or_else(wrong)?, uv, normal })
    }

    /// The part for the present object, group and material.
    fn part(&mut self, topology: Topology) -> Result<usize> {
        if let Some(part) = self.part.filter(|&part| self.parts[part].topology == topology) {
            return Ok(part);
        }
        let object = (!self.object.is_empty()).then(|| self.node(None, self.object.clone()));
        let node = match object {
            Some(object) if self.group.is_empty() || self.group == self.object => object,
            _ => self.node(object, self.group.clone()),
        };
        let material = *self.material_places.entry(self.material.clone()).or_insert_with(|| {
            self.materials.push(self.material.clone());
            self.materials.len() - 1
        });
        let part = *self.part_places.entry((node, material, topology)).or_insert_with(|| {
            let (corners, elements) = Default::default();
            self.parts.push(Part { node, material, topology, corners, elements });
            self.parts.len() - 1
        });
        if part >= limits::ITEMS {
            return Err(format!("the model is over the limit of {} parts", limits::ITEMS));
        }
        Ok(*self.part.insert(part))
    }

    fn node(&mut self, parent: Option<usize>, name: String) -> usize {
        let nodes = &mut self.model.nodes;
        *self.node_places.entry((parent, name)).or_insert_with_key(|(_, name)| {
            let index = nodes.len();
            nodes.push(NodeData { parent, ..NodeData::named(name.clone()) });
            parent.inspect(|&parent| nodes[parent].children.push(index));
            index
        })
    }

    fn finish(mut self, library: &Library, files: &mut dyn Files) -> Result<ModelData> {
        let [vertices, _, normals] = self.counts().map(|count| count as u32);
        if vertices == 0 {
            return Err("this is not an OBJ model: it has no vertices".into());
        } else if self.parts.is_empty() {
            // A scanner's cloud of points has nothing but vertices.
            let part = self.part(Topology::Points)?;
            let corner =
                |at| Corner { position: at, uv: None, normal: (at < normals).then_some(at) };
            self.parts[part].corners.extend((0..vertices).map(corner));
            self.parts[part].elements.push((vertices, 0));
        }
        let Self { mut model, arrays, parts, materials, .. } = self;
        library.supply(&materials, files, &mut model)?;
        let mesher = Mesher::new(&arrays, &parts);
        for part in &parts {
            let mesh = *model.nodes[part.node].mesh.get_or_insert(model.meshes.len());
            model.meshes.resize_with(model.meshes.len().max(mesh + 1), Vec::new);
            model.meshes[mesh].push(MeshPart { mesh: mesher.mesh(part)?, material: part.material });
        }
        let roots = (0..model.nodes.len()).filter(|&at| model.nodes[at].parent.is_none()).collect();
        model.scenes.push(SceneData { roots, ..SceneData::default() });
        Ok(model)
    }
}

//! Tells the files that editors keep for themselves from those that a game loads.

use crate::kind::Kind;
use crate::root::absolute;
use footlight::maps::{LayerKind, Tileset};
use footlight::platform::read_file;
use footlight::raw::formats::path::normalize;
use footlight::raw::formats::text;
use footlight::raw::formats::tiled::{FileKind, Files, World};
use std::path::Path;

/// What systems and text editors leave about, by its `name`.
pub(crate) fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name.ends_with('~') || ["Thumbs.db", "desktop.ini"].contains(&name)
}

/// What `file` is to an editor, if it is of no use to a game. Such a file is neither checked nor shipped.
pub(crate) fn role_of(file: &Path) -> Option<&'static str> {
    if absolute(file).ancestors().skip(1).any(is_ldtk_backup) {
        return Some("an LDtk backup");
    }
    let extension = file.extension()?.to_str()?.to_lowercase();
    let source_of = |kinds: &[&str]| kinds.iter().any(|it| file.with_extension(it).is_file());
    match &*extension {
        "tiled-project" | "tiled-session" => Some("Tiled's project"),
        "tmx" | "tmj" | "json" | "xml" => is_rule_map(file).then_some("Tiled's automapping rules"),
        "txt" => is_rule_list(file).then_some("Tiled's list of automapping rules"),
        "tps" => Some("TexturePacker's project"),
        "bmfc" => Some("BMFont's project"),
        "blend1" | "blend2" => Some("a Blender backup"),
        "psd" | "psb" | "xcf" | "kra" | "ora" | "svg" => {
            source_of(&["png", "jpg", "jpeg", "webp", "gif"])
                .then_some("the source of the image beside it")
        }
        "blend" => {
            source_of(&["glb", "gltf", "obj"]).then_some("the source of the model beside it")
        }
        _ => None,
    }
}

/// LDtk copies a project into `NAME/backups`, or wherever it is told to, in a folder named after the time.
fn is_ldtk_backup(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    if name == b"backups" {
        return folder.parent().is_some_and(|own| own.with_added_extension("ldtk").is_file());
    }
    const TIME: &[u8] = b"_0000-00-00_00-00-00";
    let fits =
        |(&byte, &wanted): (&u8, &u8)| byte == wanted || wanted == b'0' && byte.is_ascii_digit();
    let is_project = |path: &Path| path.extension().is_some_and(|it| it == "ldtk");
    name.windows(TIME.len()).any(|part| part.iter().zip(TIME).all(fits))
        && folder.read_dir().into_iter().flatten().flatten().any(|entry| is_project(&entry.path()))
}

/// A map of rules has layers called `input_…` and `output_…`. A level could too, so it must also have no
/// others, or use the tileset that is built into the editor.
fn is_rule_map(file: &Path) -> bool {
    let bytes = read_file(file).unwrap_or_default();
    let lower = text::decode(&bytes).0.to_ascii_lowercase();
    if !(lower.contains("\"input") && lower.contains("\"output")) {
        return false;
    }
    let world = World::parse(&normalize(&file.to_string_lossy()), &bytes, &mut Disk);
    let Some(map) =
        world.ok().filter(|it| it.kind == FileKind::Map).and_then(|mut it| it.levels.pop())
    else {
        return false;
    };
    let layers = map.all_layers().filter(|(layer, _)| !matches!(layer.kind, LayerKind::Group(_)));
    let names = Vec::from_iter(layers.map(|(layer, _)| layer.name.to_lowercase()));
    let is_side = |name: &str, side| name.starts_with(side) && name.contains('_');
    let is_rule = |name: &String| {
        let others = ["regions", "rule_options", "//"];
        is_side(name, "input")
            || is_side(name, "output")
            || others.iter().any(|it| name.starts_with(it))
    };
    let is_built_in = |set: &Tileset| set.file.as_deref() == Some(Tileset::AUTOMAPPING);
    ["input", "output"].into_iter().all(|side| names.iter().any(|name| is_side(name, side)))
        && (names.iter().all(is_rule) || map.tilesets.iter().any(is_built_in))
}

/// A list names maps of rules and other lists, a line each, among comments and filters in brackets. It
/// is told by the first map that it leads to.
fn is_rule_list(file: &Path) -> bool {
    let mut file = file.to_owned();
    // Lists can name each other in a circle.
    for _ in 0..8 {
        let text = text::decode(&read_file(&file).unwrap_or_default()).0;
        let mut lines = text::lines(&text).map(|(line, _)| line.trim());
        let is_note = |line: &str| line.starts_with(['#', '[']) || line.starts_with("//");
        let Some(first) = lines.find(|line| !line.is_empty() && !is_note(line)) else { break };
        file = file.parent().unwrap_or(&file).join(normalize(first));
        match file.is_file().then(|| Kind::of(&file)).flatten() {
            Some(Kind::Script) => {}
            kind => return kind == Some(Kind::Map) && is_rule_map(&file),
        }
    }
    false
}

/// Files by their paths from the working folder.
struct Disk;

impl Files for Disk {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, String> {
        read_file(path.as_ref()).map_err(|error| error.to_string())
    }

    fn list(&mut self, _: &str) -> Vec<String> {
        Vec::new()
    }
}

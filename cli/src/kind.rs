//! Tells what kind of asset a file is, and loads it.

use crate::foreign;
use crate::root::Root;
use footlight::formats::ini::Ini;
use footlight::log;
use footlight::platform::read_file;
use footlight::prelude::*;
use footlight::raw::formats::image::Animated;
use footlight::raw::formats::{path::normalize, sheet, text, tiled};
use footlight::{Music, Recording, Shader, Slot, Sound, Strings};
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Image,
    /// A GIF, WebP or PNG with several frames.
    Animated,
    Aseprite,
    Sheet,
    Map,
    Model,
    Font,
    Sound,
    Settings,
    Shader,
    Theme,
    Strings,
    Data,
    Prefab,
    Save,
    Replay,
    Script,
}

/// Any JSON or RON. Only the game knows what should be in it.
#[derive(serde::Deserialize)]
#[serde(transparent)]
struct Anything(serde::de::IgnoredAny);

impl SerdeAsset for Anything {}

/// Calls `work` with the log off, where what it would say is said elsewhere.
pub(crate) fn quietly<T>(work: impl FnOnce() -> T) -> T {
    let level = log::max_level();
    log::set_max_level(log::LevelFilter::Off);
    let result = work();
    log::set_max_level(level);
    result
}

pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Whether `xml` is BMFont's or FontBuilder's.
fn is_font(xml: &str) -> bool {
    xml.contains("<chars") || xml.contains("<Font ") && xml.contains("<Char ")
}

impl Kind {
    /// By the file's extension, and for images, JSON and XML by what is in it.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        Some(match &*extension {
            "png" | "apng" | "jpg" | "jpeg" | "jfif" | "gif" | "webp" => {
                match Animated::parse("", &read_file(path).unwrap_or_default()) {
                    Ok(Some(_)) => Self::Animated,
                    _ => Self::Image,
                }
            }
            "ase" | "aseprite" => Self::Aseprite,
            "tmx" | "tmj" | "tsx" | "tsj" | "tx" | "tj" | "world" | "ldtk" | "ldtkl" => Self::Map,
            "gltf" | "glb" | "obj" => Self::Model,
            "ttf" | "otf" | "ttc" | "fnt" => Self::Font,
            "wav" | "ogg" | "oga" | "opus" | "mp3" | "flac" => Self::Sound,
            "ini" | "cfg" => Self::Settings,
            "wgsl" => Self::Shader,
            "ron" | "json" if path.file_stem()?.eq_ignore_ascii_case("theme") => Self::Theme,
            "ron" => Self::Data,
            "ftl" => Self::Strings,
            "prefab" => Self::Prefab,
            "save" | "spare" => Self::Save,
            "replay" => Self::Replay,
            "txt" => Self::Script,
            "json" | "xml" => match read_file(path).unwrap_or_default() {
                bytes if tiled::FileKind::of(&bytes).is_some() => Self::Map,
                bytes if sheet::is_sheet(&bytes) => Self::Sheet,
                _ if extension == "json" => Self::Data,
                bytes if is_font(&text::decode(&bytes).0) => Self::Font,
                _ => return None,
            },
            other => return foreign::kind_of(path, other),
        })
    }

    /// As [`of`](Self::of), for a file that was asked for by name.
    pub fn of_named(path: &Path) -> Result<Self> {
        Self::of(path).ok_or_else(|| {
            let known = "an image, sheet, map, model, font, sound, shader, prefab, save, script, \
                         or Fluent, INI, JSON or RON file";
            let unknown =
                || Error::new(format_args!("{}: its name is not that of {known}", path.display()));
            // These say what is wrong with a file that is missing, or is not valid XML.
            match path.extension().and_then(|extension| extension.to_str()) {
                Some("xml") => Root::Anywhere.load::<Map>(path).err(),
                _ => read_file(path).err(),
            }
            .unwrap_or_else(unknown)
        })
    }

    /// The root that `path` needs, if this kind's paths start at the top of the assets.
    pub fn own_root(self, path: &Path) -> Option<Root> {
        match self {
            Self::Prefab => Some(Root::search::<Prefab>(path)),
            Self::Theme => Some(Root::search::<Theme>(path)),
            _ => None,
        }
    }

    /// Loads `path` with all that it refers to, and says what it is.
    pub fn examine(self, path: &Path, root: &Root) -> Result<String> {
        // The bytes decide the format, so even a file with a foreign name is tried.
        self.describe(path, root).map_err(|error| match foreign::cause(path) {
            Some(cause) if path.is_file() && !error.to_string().contains("not supported") => {
                Error::new(cause).context(normalize(&path.to_string_lossy()))
            }
            _ => error,
        })
    }

    fn describe(self, path: &Path, root: &Root) -> Result<String> {
        Ok(match self {
            Self::Image => root
                .load::<Image>(path)
                .map(|image| format!("image, {}x{}", image.size().x, image.size().y))?,
            Self::Animated | Self::Aseprite | Self::Sheet => {
                let sheet = root.load::<Sheet>(path)?;
                format!(
                    "sheet, {}, {}",
                    count(sheet.frame_count() as usize, "frame"),
                    count(sheet.clips().iter().filter(|it| !it.name.is_empty()).count(), "clip")
                )
            }
            Self::Map => {
                let map = root.load::<Map>(path)?;
                let (kind, size) =
                    (format!("{:?}", map.kind()).to_lowercase(), map.bounds().size());
                format!("{kind}, {}, {}x{}", count(map.levels().len(), "level"), size.x, size.y)
            }
            Self::Model => {
                let model = root.load::<Model>(path)?;
                let (data, size) = (model.data(), model.bounds().size());
                let counts = [
                    (data.nodes.len(), "node"),
                    (data.materials.len(), "material"),
                    (data.clips.len(), "clip"),
                ];
                let counts = counts.map(|(number, noun)| count(number, noun)).join(", ");
                format!("model, {counts}, {:.2}x{:.2}x{:.2} m", size.x, size.y, size.z)
            }
            Self::Font => root.load::<Font>(path).map(|_| "font".to_owned())?,
            Self::Sound => {
                let music = root.load::<Music>(path)?;
                // Only decoding finds damage inside a packet. What is longer is left as a stream.
                if music.duration() < 600.0 && music.frames() < 1 << 25 {
                    root.load::<Sound>(path)?;
                }
                let channels = count(music.channels().into(), "channel");
                format!("sound, {:.2} s, {} Hz, {channels}", music.duration(), music.rate())
            }
            Self::Settings => {
                format!("settings, {}", count(root.load::<Ini>(path)?.entries().count(), "value"))
            }
            #[cfg(feature = "gpu")]
            Self::Shader => footlight::raw::check_shader(&*root.load::<Shader>(path)?)
                .map(|()| "shader".to_owned())?,
            #[cfg(not(feature = "gpu"))]
            Self::Shader => root
                .load::<Shader>(path)
                .map(|_| "shader, not compiled in this build".to_owned())?,
            Self::Theme => root.load::<Theme>(path).map(|_| "theme".to_owned())?,
            // Loading it would take in its neighbours, whose faults are not its own.
            Self::Strings => Strings::parse(&normalize(&path.to_string_lossy()), &read_file(path)?)
                .map(|_| "strings".to_owned())?,
            Self::Data => root.load::<Anything>(path).map(|_| "data".to_owned())?,
            Self::Prefab => {
                let prefab = root.load::<Prefab>(path)?;
                let nodes = count(prefab.node_count(), "node");
                match prefab.own_components().join(", ") {
                    own if own.is_empty() => format!("prefab, {nodes}"),
                    own => format!("prefab, {nodes}; only the game can check {own}"),
                }
            }
            Self::Save => {
                let slot = Slot::parse(&path.to_string_lossy(), &read_file(path)?)?;
                let (version, time) = (slot.version.unwrap_or_default(), slot.time);
                let time = time.map(|time| time.to_string()).unwrap_or_default();
                format!("save, version {version}, {time}, {:?}", slot.summary)
            }
            Self::Replay | Self::Script => {
                let recording = Recording::parse(&path.to_string_lossy(), &read_file(path)?)?;
                format!("input, {}", count(recording.ticks() as usize, "tick"))
            }
        })
    }
}

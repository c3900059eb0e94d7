//! A game's own data as text. A comment above it has the versions of the described types in it.

use footlight_core::Result;
use footlight_describe::{Appendix, Raw, Session, to_text};
use footlight_formats::ron;
use serde::Serialize;
use serde::de::DeserializeOwned;

const COMMENT: &str = "// versions: ";

pub(crate) fn write(data: &impl Serialize) -> Result<String, String> {
    let session = Session::new(&Session::types()).for_types_alone();
    let text = session.run(|| ron::to_text(data))?;
    Ok(match session.appendix().versions {
        versions if versions.is_empty() => text,
        versions => format!("{COMMENT}{}\n{text}", to_text(&versions).unwrap_or_default()),
    })
}

/// It must be called within `Assets::deserialize`.
pub(crate) fn read<T: DeserializeOwned>(file: &str, text: &str) -> Result<T> {
    let line = text.trim_start().strip_prefix(COMMENT).and_then(|rest| rest.lines().next());
    let versions = line.map(|line| Raw::new(line.to_owned()).read()).transpose();
    let versions = versions.map_err(|error| footlight_core::Error::new(error).context(file))?;
    let appendix = Appendix { versions: versions.unwrap_or_default(), shared: Vec::new() };
    let session = Session::reading(&Session::types(), appendix, true).for_types_alone();
    Ok(session.run(|| ron::from_text(file, text))?)
}

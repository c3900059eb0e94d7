//! What a new game is called, by players and by cargo.

use footlight::{Error, Result};
use std::path::Path;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Cargo has folders of these names, or they are the game's library and what it depends on.
const TAKEN: [&str; 6] = ["build", "deps", "examples", "incremental", "footlight", "game"];

pub(super) struct Names {
    pub package: String,
    pub title: String,
}

impl Names {
    /// What is not given comes from the name of `folder`.
    pub fn new(folder: &Path, package: Option<&str>, title: Option<&str>) -> Result<Self> {
        let whole = folder.canonicalize().or_else(|_| std::path::absolute(folder))?;
        let own = whole.file_name().unwrap_or_default().to_string_lossy();
        if let Some(name) = package.filter(|name| !is_package(name)) {
            return Err(Error::usage(format_args!(
                "--name {name}: it must start with a letter, have only a to z, digits, `-` and `_`, \
                 and not be one of {}",
                TAKEN.join(", ")
            )));
        }
        let title =
            title.map_or_else(|| title_of(package.unwrap_or(&own)), |it| it.trim().to_owned());
        if title.is_empty() || title.contains(char::is_control) {
            return Err(Error::usage("the game needs a title of one line; give it with --title"));
        }
        Ok(Self { package: package.map_or_else(|| package_of(&own), str::to_owned), title })
    }
}

fn is_package(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        && !TAKEN.contains(&name)
}

fn package_of(folder: &str) -> String {
    let plain: String = folder.to_lowercase().nfkd().filter(|&c| !is_combining_mark(c)).collect();
    let words = plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    match Vec::from_iter(words).join("-") {
        name if is_package(&name) => name,
        name if name.is_empty() => "my-game".to_owned(),
        name => format!("my-{name}"),
    }
}

/// `star-catcher` is Star Catcher.
pub(crate) fn title_of(name: &str) -> String {
    let capital = |word: &str| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        first.to_uppercase() + rest
    };
    let words = name.split(['-', '_', ' ']).filter(|word| !word.is_empty());
    Vec::from_iter(words.map(capital)).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_folder_gives_a_package_that_cargo_takes() {
        let cases = [
            ("star-catcher", "star-catcher", "Star Catcher"),
            ("Été à Paris!", "ete-a-paris", "Été À Paris!"),
            ("2048", "my-2048", "2048"),
            ("game", "my-game", "Game"),
            ("星", "my-game", "星"),
        ];
        for (folder, package, title) in cases {
            let names = Names::new(&Path::new("nowhere").join(folder), None, None).unwrap();
            assert_eq!((&*names.package, &*names.title), (package, title));
        }
        assert!(Names::new("a".as_ref(), Some("two words"), None).is_err());
    }
}

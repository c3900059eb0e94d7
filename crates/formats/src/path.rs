//! Asset paths, which use `/` on every system.

/// `path` with `/` for `\`, and without `.`, doubled slashes, or any `..` that can be resolved.
pub fn normalize(path: &str) -> String {
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    let root = if path.starts_with(['/', '\\']) { "/" } else { "" };
    format!("{root}{}", parts.join("/"))
}

/// The file that `reference` means when it is written in `file`.
pub fn resolve(file: &str, reference: &str) -> String {
    if is_absolute(reference) {
        normalize(reference)
    } else {
        normalize(&format!("{file}/../{reference}"))
    }
}

/// Whether `path` starts at a root or a drive.
pub fn is_absolute(path: &str) -> bool {
    matches!(path.as_bytes(), [b'/' | b'\\', ..] | [b'a'..=b'z' | b'A'..=b'Z', b':', ..])
}

/// Whether a [normalized](normalize) path stays inside the folder that it is relative to.
pub fn is_confined(path: &str) -> bool {
    !is_absolute(path) && path.split('/').next() != Some("..")
}

/// `path` with each `%20` and the like decoded, or `None` if it has none, or they do not make text.
pub fn percent_decode(path: &str) -> Option<String> {
    let decoded = percent_encoding::percent_decode_str(path).decode_utf8().ok()?;
    (decoded != path).then(|| decoded.into_owned())
}

/// The name of the file at `path`, if it is right in `folder`.
pub fn name_in<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    let (parent, name) = path.rsplit_once('/').unwrap_or(("", path));
    (parent == folder).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_resolve_as_editors_mean_them() {
        assert_eq!(resolve("maps/a.tmx", r"..\art\.\tiles.png"), "art/tiles.png");
        assert_eq!(resolve("a.tmx", "b.tsx"), "b.tsx");
        assert_eq!(resolve("/home/a.tmx", "x//y.png"), "/home/x/y.png");
        assert_eq!(percent_decode("a%20b/h%C3%A9ros 5%").as_deref(), Some("a b/héros 5%"));
        assert_eq!((percent_decode("100%.png"), percent_decode("%ff")), (None, None));
        for outside in ["../../b.png", "/b.png", r"C:\b.png"] {
            assert!(!is_confined(&resolve("maps/a.tmx", outside)), "{outside}");
        }
    }
}

//! Compares pictures and text with stored ones.

use crate::formats::png;
use crate::platform::{read_file, write_atomically};
use crate::{Color, Error, Pixels, Result};
use std::path::{Path, PathBuf};

const ACCEPT: &str = "FOOTLIGHT_ACCEPT";

/// One stored file, and the files that a mismatch leaves beside it.
pub(super) struct Expected {
    path: PathBuf,
    actual: PathBuf,
    diff: PathBuf,
    accept: bool,
}

impl Expected {
    pub fn new(folder: &Path, name: &str, extension: &str) -> Self {
        let [path, actual, diff] =
            ["", ".actual", ".diff"].map(|kind| folder.join(format!("{name}{kind}.{extension}")));
        let accept =
            std::env::var_os(ACCEPT).is_some_and(|value| !value.is_empty() && value != "0");
        Self { path, actual, diff, accept }
    }

    pub fn check_picture(&self, picture: &Pixels) -> Result {
        let name = self.path.to_string_lossy();
        self.check(
            || Ok(png::encode(&name, picture)?),
            |stored| {
                let stored = png::decode(&name, stored)?;
                if stored == *picture {
                    return Ok(());
                }
                let (size, mut count) = (stored.size().max(picture.size()), 0);
                let diff = Pixels::from_fn(size.x, size.y, |x, y| {
                    match stored.get(x, y).filter(|&old| Some(old) == picture.get(x, y)) {
                        Some(same) => Color { a: 255, ..same }.lerp(Color::BLACK, 0.75),
                        None => {
                            count += 1;
                            Color::hex(0xff00ff)
                        }
                    }
                });
                if !self.accept {
                    write_atomically(&self.diff, &png::encode(&name, &diff)?)?;
                }
                let sizes =
                    format!(" (it is {}, and the new one {})", stored.size(), picture.size());
                let sizes = if stored.size() == picture.size() { "" } else { &sizes };
                Err(Error::new(format_args!(
                    "{name}: {count} pixels differ{sizes}; {} marks them",
                    self.diff.display()
                )))
            },
        )
    }

    pub fn check_text(&self, text: &str) -> Result {
        self.check(
            || Ok(text.into()),
            |stored| {
                let stored = footlight_formats::text::decode(stored).0;
                if stored.lines().eq(text.lines()) {
                    return Ok(());
                }
                let same =
                    stored.lines().zip(text.lines()).take_while(|(old, new)| old == new).count();
                let [old, new] =
                    [&stored, text].map(|text| text.lines().nth(same).unwrap_or("(nothing)"));
                Err(Error::new(format_args!(
                    "{}:{}: the tree differs\n- {old}\n+ {new}",
                    self.path.display(),
                    same + 1
                )))
            },
        )
    }

    fn check(
        &self,
        encode: impl FnOnce() -> Result<Vec<u8>>,
        compare: impl FnOnce(&[u8]) -> Result,
    ) -> Result {
        // What an earlier failure left would mislead.
        for stale in [&self.actual, &self.diff] {
            let _ = std::fs::remove_file(stale);
        }
        match read_file(&self.path).and_then(|stored| compare(&stored)) {
            Ok(()) => Ok(()),
            Err(_) if self.accept => write_atomically(&self.path, &encode()?),
            Err(error) => {
                write_atomically(&self.actual, &encode()?)?;
                let actual = self.actual.display();
                Err(Error::new(format_args!(
                    "{error}\nLook at {actual}, and if it is right, run the test with {ACCEPT}=1."
                )))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mismatch_leaves_the_picture_and_a_diff_until_it_is_accepted() {
        let folder = tempfile::tempdir().unwrap();
        let expected = |accept| Expected { accept, ..Expected::new(folder.path(), "menu", "png") };
        let files = || std::fs::read_dir(folder.path()).unwrap().count();
        let mut picture = Pixels::new(4, 4, Color::RED);
        assert!(
            expected(false)
                .check_picture(&picture)
                .unwrap_err()
                .to_string()
                .contains("FOOTLIGHT_ACCEPT=1")
        );
        expected(true).check_picture(&picture).unwrap();
        expected(false).check_picture(&picture).unwrap();
        assert_eq!(files(), 1);

        picture.set(1, 2, Color::BLUE);
        assert!(
            expected(false)
                .check_picture(&picture)
                .unwrap_err()
                .to_string()
                .contains("1 pixels differ")
        );
        let read = |path: PathBuf| png::decode("", &read_file(&path).unwrap()).unwrap();
        assert_eq!(read(expected(false).actual), picture);
        assert_eq!(read(expected(false).diff).get(1, 2), Some(Color::hex(0xff00ff)));
        expected(true).check_picture(&picture).unwrap();
        assert_eq!((read(expected(false).path), files()), (picture, 1));
    }

    #[test]
    fn a_tree_names_the_first_line_that_differs_and_ignores_line_endings() {
        let folder = tempfile::tempdir().unwrap();
        let expected = Expected { accept: false, ..Expected::new(folder.path(), "tree", "txt") };
        std::fs::write(&expected.path, "a\r\nb\r\n").unwrap();
        expected.check_text("a\nb\n").unwrap();
        assert!(
            expected
                .check_text("a\nc\n")
                .unwrap_err()
                .to_string()
                .contains("tree.txt:2: the tree differs\n- b\n+ c")
        );
    }
}

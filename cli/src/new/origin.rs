//! Where a new game gets Footlight from, which is on no registry.

use footlight::{Error, Result};
use std::fmt;
use std::path::{Path, PathBuf};

#[derive(Debug, PartialEq)]
pub(super) enum Origin {
    Git {
        url: String,
        rev: Option<String>,
    },
    /// The folder of the `footlight` crate.
    Path(PathBuf),
}

impl Origin {
    /// `folder` is a checkout, or the crate in one.
    pub fn checkout(folder: &Path) -> Result<Self> {
        let is_engine = |place: &PathBuf| {
            let manifest = std::fs::read_to_string(place.join("Cargo.toml")).unwrap_or_default();
            manifest.lines().any(|line| line == "name = \"footlight\"")
        };
        match [folder.join("crates/footlight"), folder.to_owned()].into_iter().find(is_engine) {
            Some(place) => Ok(Self::Path(std::path::absolute(place)?)),
            None => {
                Err(Error::new("this is not a checkout of Footlight").context(folder.display()))
            }
        }
    }

    /// The commit that `cargo install --git` built, or else the checkout that the tool was built in.
    pub fn of_this_tool() -> Result<Self> {
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new(""));
        // Cargo lists what it has installed beside the `bin` folder.
        let program = std::env::current_exe().and_then(|path| path.canonicalize());
        let root = program.ok().and_then(|path| Some(path.parent()?.parent()?.to_owned()));
        let list = root.and_then(|root| std::fs::read_to_string(root.join(".crates.toml")).ok());
        // One of cargo's own checkouts may be cleaned away at any time.
        let is_lasting = !source.join(".cargo-ok").exists();
        (list.as_deref().and_then(installed_from))
            .or_else(|| Self::checkout(source).ok().filter(|_| is_lasting))
            .ok_or_else(|| {
                Error::usage("cannot tell where Footlight is; name it with --git URL or --path DIR")
            })
    }

    /// The inside of a dependency's braces.
    pub fn to_toml(&self) -> String {
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match self {
            Self::Git { url, rev: None } => format!("git = {}", quoted(url)),
            Self::Git { url, rev: Some(rev) } => {
                format!("git = {}, rev = {}", quoted(url), quoted(rev))
            }
            Self::Path(path) => format!("path = {}", quoted(&path.to_string_lossy())),
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Git { url, .. } => url.fmt(f),
            Self::Path(path) => path.display().fmt(f),
        }
    }
}

/// From a line such as `"footlight-cli 0.1.0 (git+URL?branch=main#COMMIT)" = ["footlight"]`.
fn installed_from(list: &str) -> Option<Origin> {
    let line = list.lines().find(|line| line.starts_with("\"footlight-cli "))?;
    let (url, commit) = line.split_once("(git+")?.1.rsplit_once(")\"")?.0.rsplit_once('#')?;
    let (scheme, rest) = url.split('?').next()?.split_once("://")?;
    // A token that was good for installing has no place in a game's repository.
    let secret = rest.split('/').next()?.rfind('@').filter(|_| scheme.starts_with("http"));
    let url = format!("{scheme}://{}", &rest[secret.map_or(0, |at| at + 1)..]);
    Some(Origin::Git { url, rev: Some(commit.to_owned()) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_installed_url_is_kept_without_its_branch_or_token() {
        let from = |source| {
            let list = format!("[v1]\n\"footlight-cli 0.1.0 ({source})\" = [\"footlight\"]\n");
            installed_from(&list).map(|origin| origin.to_toml())
        };
        assert_eq!(
            from("git+https://me:token@example.com/f.git?branch=x#12ab").unwrap(),
            r#"git = "https://example.com/f.git", rev = "12ab""#
        );
        assert_eq!(
            from("git+ssh://git@example.com/f#12ab").unwrap(),
            r#"git = "ssh://git@example.com/f", rev = "12ab""#
        );
        assert_eq!(from("path+file:///f/cli"), None);
    }
}

//! `footlight new`: copies out the starter game.

mod names;
mod origin;

pub(crate) use names::title_of;

use crate::args::New;
use footlight::platform::write_atomically;
use footlight::{Error, Result, Source};
use names::Names;
use origin::Origin;
use std::path::{Path, PathBuf};

pub(crate) fn run(options: &New) -> Result {
    let folder = &options.folder;
    let names = Names::new(folder, options.name.as_deref(), options.title.as_deref())?;
    let origin = match (&options.git, &options.path) {
        (Some(url), _) => Origin::Git { url: url.clone(), rev: options.rev.clone() },
        (_, Some(checkout)) => Origin::checkout(checkout)?,
        _ => Origin::of_this_tool()?,
    };
    let files = files(&names, &origin)?;
    let files = Vec::from_iter(files.iter().map(|(path, bytes)| (folder.join(path), bytes)));
    if let Some(first) = files.iter().find_map(|(path, _)| obstacle(path)) {
        return Err(Error::new(format_args!(
            "{} is there already, and nothing has been written; choose another folder",
            first.display()
        )));
    }
    files.iter().try_for_each(|(path, bytes)| write_atomically(path, bytes))?;
    crate::say(format_args!(
        "Made {} in {}, with Footlight from {origin}.\n\
         In that folder, `footlight run` plays it, `cargo test` tests it and `footlight package` ships it.\n\
         The first build takes some minutes. README.md says which file does what.",
        names.title,
        folder.display(),
    ));
    Ok(())
}

/// What keeps a new file from being made at `path`: anything there, or a file where a folder must be.
fn obstacle(path: &Path) -> Option<&Path> {
    let mut existing = path.ancestors().filter(|it| it.symlink_metadata().is_ok());
    existing.next().filter(|&it| it == path || !it.is_dir())
}

/// In the template `dot-` stands for a dot, and `.in` keeps cargo from taking it for a package.
fn files(names: &Names, origin: &Origin) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let template = footlight::embed!("$CARGO_MANIFEST_DIR/template");
    let random = std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ());
    let file = |path: String| {
        let bytes = match String::from_utf8(template.read(&path)?) {
            Ok(text) => text
                .replace("{{id}}", &format!("{}-{:08x}", names.package, random as u32))
                .replace("{{name}}", &names.package)
                .replace("{{origin}}", &origin.to_toml())
                .split("\"{{title}}\"")
                .map(|part| part.replace("{{title}}", &names.title))
                .collect::<Vec<_>>()
                .join(&format!("{:?}", names.title))
                .into_bytes(),
            Err(binary) => binary.into_bytes(),
        };
        Ok((path.trim_end_matches(".in").replace("dot-", ".").into(), bytes))
    };
    template.paths().into_iter().map(file).collect()
}

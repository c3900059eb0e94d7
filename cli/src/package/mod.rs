//! `footlight package`: from a game's crate to what a player downloads.

mod bundle;
mod desktop;
mod features;
mod icons;
mod licenses;
mod linkers;
mod project;
mod reorder;
mod serve;
mod web;
mod windows;

use crate::args::Package;
use bundle::Bundle;
use footlight::platform::write_atomically;
use footlight::{Error, Result};
use indicatif::DecimalBytes;
use project::Project;
use std::io::Write;

pub(crate) fn run(options: &Package) -> Result {
    // A port that is taken is better heard of before the build than after.
    let listener = options.serve.then(|| serve::listen(options.port)).transpose()?;
    let project = Project::find(options)?;
    let step = |number, what: &str| _ = writeln!(std::io::stderr(), "[{number}/4] {what}");

    step(1, "Checking the assets");
    let assets = project.folder().join("assets");
    let stop = |error: Error| error.context("nothing was packaged, because of its assets");
    if assets.is_dir() {
        crate::check::run(std::slice::from_ref(&assets), &options.own, false).map_err(stop)?;
    }
    let assets = Bundle::of_assets(&assets, &options.own)?;
    let mut needed = features::needed(&assets, &options.own);
    if options.web {
        features::add_shaders(&assets, &mut needed);
    }
    if !needed.is_empty() {
        features::check(&needed, &project.engine_features(options)?).map_err(stop)?;
    }

    step(2, &format!("Building {} for {}", project.program, project.target));
    let built = project.build(options)?;

    step(3, "Gathering the licences");
    let notices = licenses::notices(&project, &built);

    step(4, "Writing the package");
    let mut glibc = None;
    let (system, bundle) = match options.web {
        true => (
            "web".to_owned(),
            web::bundle(
                &project,
                &built.program,
                &assets,
                notices,
                options.profile.as_deref() == Some("dev"),
            )?,
        ),
        false => {
            let game = desktop::Game::of(&project, &built.program)?;
            glibc = linkers::glibc_note(&game.program);
            (game.system(options.single_file), game.bundle(assets, notices, options.single_file)?)
        }
    };
    let name = format!("{}-{}-{system}", project.program, project.package().version);
    let output = options.output.clone().unwrap_or_else(|| project.folder().join("dist"));
    let (folder, zip) = (output.join(&name), output.join(format!("{name}.zip")));
    // A web host wants the page at the top of the zip. A player wants one folder from it.
    let zipped =
        bundle.zip(Vec::new(), &if options.web { String::new() } else { name + "/" }, "")?;
    bundle.write(&folder)?;
    write_atomically(&zip, &zipped)?;
    crate::say(folder.display());
    crate::say(format_args!("{} ({})", zip.display(), DecimalBytes(zipped.len() as u64)));
    glibc.inspect(|note| _ = writeln!(std::io::stderr(), "{note}"));
    listener.map_or(Ok(()), |listener| serve::run(&listener, &folder))
}

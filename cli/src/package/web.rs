//! Lays a game out for a static host: a page, its loader, the program and the assets.

use super::bundle::Bundle;
use super::licenses::NOTICES;
use super::project::Project;
use footlight::{Error, Result};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use serde_json::json;
use std::io::Write;
use std::path::Path;

/// Bytes of assets past which undoing LZMA would take a player longer than it saves.
const MOST_SQUEEZED: usize = 4 << 20;

const PARTS: &str = concat!(
    include_str!("../../web/unsqueeze.js"),
    include_str!("../../web/store.js"),
    include_str!("../../web/typing.js")
);

pub(super) fn bundle(
    project: &Project,
    program: &Path,
    assets: &Bundle,
    notices: String,
    quickly: bool,
) -> Result<Bundle> {
    let (script, module) = bindings(program)?;
    let mut bundle = Bundle::default();
    bundle.add("game.bin", squeeze(&module, quickly)?);
    bundle.files.extend(script);
    let zip = assets.zip(Vec::new(), "", "")?;
    // Small files have much in common, as the tables of Ogg files do, which a zip repeats.
    let squeezed = (zip.len() <= MOST_SQUEEZED).then(|| squeeze(&zip, quickly)).transpose()?;
    let squeezed = squeezed.filter(|bytes| bytes.len() < zip.len());
    let is_squeezed = squeezed.is_some();
    bundle.add("assets.bin", squeezed.unwrap_or(zip));
    // With a mark of its contents in each address, no cache can mix two versions of a game.
    let address = |bundle: &Bundle, name: &str| {
        format!("{name}?v={:08x}", crc32fast::hash(&bundle.files[name]))
    };
    let file =
        |name| json!({ "address": address(&bundle, name), "bytes": bundle.files[name].len() });
    let id = project.package().metadata["footlight"]["id"].as_str();
    let files = json!({ "id": id, "script": file("game.js"), "program": file("game.bin"), "assets": file("assets.bin"), "squeezed": is_squeezed });
    let loader = include_str!("../../web/loader.js")
        .replace("/* parts */", PARTS)
        .replace("{/* files */}", &files.to_string());
    bundle.add("loader.js", loader);
    let icon =
        assets.files.get(super::icons::ICON).inspect(|&icon| bundle.add("icon.png", &**icon));
    let page = include_str!("../../web/index.html")
        .replace("{{title}}", &crate::new::title_of(&project.program))
        .replace("{{icon}}", if icon.is_some() { "icon.png" } else { "data:," });
    bundle.add("index.html", page);
    bundle.add(NOTICES, notices);
    // The game's own page, and whatever that needs.
    bundle.files.extend(Bundle::of_folder(&project.folder().join("web"))?.files);
    let page = String::from_utf8_lossy(&bundle.files["index.html"]);
    let page = page.replace("\"loader.js\"", &format!("\"{}\"", address(&bundle, "loader.js")));
    bundle.add("index.html", page);
    Ok(bundle)
}

/// Not every host compresses, and LZMA leaves three quarters of what gzip does. The loader undoes it.
fn squeeze(bytes: &[u8], quickly: bool) -> Result<Vec<u8>> {
    let usual = LzmaOptions::with_preset(if quickly { 0 } else { 6 });
    // Nothing in these files is aligned, so a byte's place says nothing, and the byte before it says more.
    let options = LzmaOptions { lc: 4, pb: 0, ..usual };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(bytes.len() as u64))?;
    writer.write_all(bytes)?;
    Ok(writer.finish()?)
}

type Scripts = Vec<(String, Vec<u8>)>;

/// The JavaScript through which `program` calls the browser, and the program as that expects it.
fn bindings(program: &Path) -> Result<(Scripts, Vec<u8>)> {
    let failed = |error| Error::new(format_args!("{}: {error:#}", program.display()));
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(program).out_name("game").web(true).map_err(failed)?;
    bindgen.typescript(false);
    let mut output = bindgen.generate_output().map_err(failed)?;
    let mut scripts = vec![("game.js".to_owned(), output.js().into())];
    // These are the JavaScript that the game or its crates bring.
    for (name, list) in output.snippets() {
        let inline = list.iter().enumerate();
        scripts.extend(
            inline.map(|(i, js)| (format!("snippets/{name}/inline{i}.js"), js.clone().into())),
        );
    }
    let modules = output.local_modules().iter();
    scripts.extend(modules.map(|(path, js)| (format!("snippets/{path}"), js.clone().into())));
    Ok((scripts, super::reorder::by_name(&output.wasm_mut().emit_wasm())?))
}

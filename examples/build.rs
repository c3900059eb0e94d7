//! Makes a module of the files as they stand after each section of the tutorial, for the tests to compile.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs, io};

const TUTORIAL: &str = "../docs/tutorial.md";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={TUTORIAL}");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    // The package of this crate has no manual.
    let tutorial = fs::read_to_string(TUTORIAL).unwrap_or_default();
    let (mut files, mut index, mut stage) = (BTreeMap::new(), String::new(), String::new());
    for (number, section) in tutorial.split("\n## ").enumerate() {
        for block in section.split("```rust\n// ").skip(1) {
            let (path, code) = block.split_once('\n').expect("a block names its file");
            let code = code.split("```").next().unwrap_or_default();
            match path.strip_prefix("src/") {
                Some(name) => _ = files.insert(name, code),
                None => {
                    let code = code.replace("use game::", "use super::game::");
                    index += &format!("use {stage} as last;\nmod tests {{\n{code}}}\n");
                }
            }
        }
        if section.contains("```rust\n// src/") {
            stage = format!("stage{number}");
            let folder = out.join(&stage);
            fs::create_dir_all(&folder)?;
            for (name, code) in &files {
                let own = format!("crate::tutorial::{stage}::");
                fs::write(folder.join(name), code.replace("crate::", &own))?;
            }
            index += &format!("#[path = {:?}]\npub mod {stage};\n", folder.join("lib.rs"));
        }
    }
    fs::write(out.join("tutorial.rs"), index)
}

//! The licences of the crates that are in a program.

use super::project::{Built, Project};
use cargo_metadata::{DependencyKind, Package};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::{Path, PathBuf};

/// The name of the file that holds them.
pub(super) const NOTICES: &str = "LICENSES.txt";

/// Each crate with its terms, then each text once, under the crates that came with it.
pub(super) fn notices(project: &Project, built: &Built) -> String {
    let mut list = String::new();
    let mut texts = BTreeMap::<String, (String, BTreeSet<&str>)>::new();
    for package in linked(project, built) {
        let terms = package.license.as_deref().unwrap_or("its own terms");
        let home = package.repository.as_deref().map(|url| format!(", {url}")).unwrap_or_default();
        let _ = writeln!(list, "{} {}: {terms}{home}", package.name, package.version);
        let found = files_of(package).into_iter().filter_map(|path| std::fs::read(path).ok());
        let found = Vec::from_iter(found.map(|it| String::from_utf8_lossy(&it).replace('\r', "")));
        if found.is_empty() && package.id != project.package().id {
            let authors = package.authors.iter().map(|it| it.split(" <").next().unwrap_or(it));
            let authors = Vec::from_iter(authors).join(", ");
            let authors = if authors.is_empty() { authors } else { format!("; by {authors}") };
            let _ = writeln!(list, "    its package has no text of the licence{authors}");
        }
        for text in found {
            let words = Vec::from_iter(text.split_whitespace()).join(" ");
            texts.entry(words).or_insert((text, BTreeSet::new())).1.insert(&package.name);
        }
    }
    let mut texts = Vec::from_iter(texts.into_values());
    texts.sort_by(|a, b| a.1.cmp(&b.1));
    let mut notices = format!(
        "{} is made with Rust's standard library (MIT OR Apache-2.0) and these crates.\n\n{list}",
        project.program
    );
    for (text, users) in texts {
        let (rule, users) = ("=".repeat(80), Vec::from_iter(users).join(", "));
        let _ = write!(notices, "\n{rule}\n{users}\n{rule}\n\n{}\n", text.trim_matches('\n'));
    }
    notices
}

/// The game and what it depends on, by name, without what only runs while it is built.
fn linked<'a>(project: &'a Project, built: &Built) -> Vec<&'a Package> {
    let nodes = project.metadata.resolve.iter().flat_map(|graph| &graph.nodes);
    let nodes = BTreeMap::from_iter(nodes.map(|node| (&node.id, node)));
    let (mut found, mut next) = (BTreeMap::new(), vec![project.package()]);
    while let Some(package) = next.pop() {
        let is_inside = built.packages.contains(&package.id)
            && !package.targets.iter().any(|target| target.is_proc_macro());
        if is_inside && found.insert((&package.name, &package.id), package).is_none() {
            let all = nodes.get(&package.id).into_iter().flat_map(|node| &node.deps);
            let normal =
                all.filter(|it| it.dep_kinds.iter().any(|it| it.kind == DependencyKind::Normal));
            next.extend(normal.map(|dependency| &project.metadata[&dependency.pkg]));
        }
    }
    found.into_values().collect()
}

fn files_of(package: &Package) -> BTreeSet<PathBuf> {
    let folder = package.manifest_path.as_std_path().parent().unwrap_or(Path::new(""));
    // A font or a C library inside a crate has a licence of its own.
    let mut files = search(folder, 2);
    files.extend(package.license_file().map(PathBuf::from));
    // A crate in a repository of many keeps them at the top.
    if files.is_empty() && package.source.as_ref().is_none_or(|it| it.repr.starts_with("git+")) {
        let mut above =
            folder.ancestors().skip(1).take(3).filter(|it| it.join("Cargo.toml").exists());
        files.extend(above.next().into_iter().flat_map(|root| search(root, 0)));
    }
    files
}

fn search(folder: &Path, depth: u32) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::new();
    for path in folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()) {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let starts = ["licen", "unlicense", "copying", "copyright", "notice", "ofl"];
        let is_notice =
            starts.iter().any(|start| name.starts_with(start)) && !name.ends_with(".rs");
        let is_elsewhere = ["target", "dist", "tests", "examples", "benches"].contains(&&*name);
        if is_notice && path.is_dir() {
            files.extend(path.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()));
        } else if is_notice && name != NOTICES.to_lowercase() {
            files.insert(path);
        } else if depth > 0 && !is_elsewhere && !name.starts_with('.') {
            files.extend(search(&path, depth - 1));
        }
    }
    files
}

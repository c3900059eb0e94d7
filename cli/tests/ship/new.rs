//! What `new`, `package` and `completions` do without building anything.

use crate::{checkout, outcome, succeed, tool};
use std::fs;

#[test]
fn a_new_game_has_its_names_and_depends_on_where_the_tool_came_from() {
    let folder = tempfile::tempdir().unwrap();
    succeed(tool(folder.path()).args(["new", "jeux/Été 2", "--title", r#"L'"été" \ 2"#]));
    let read = |path| fs::read_to_string(folder.path().join("jeux/Été 2").join(path)).unwrap();
    let engine = std::path::absolute(checkout().join("crates").join("footlight")).unwrap();
    let engine = serde_json::json!(engine);
    assert!(
        read("Cargo.toml").contains(&format!("footlight = {{ path = {engine}, default-features"))
    );
    assert!(read("Cargo.toml").contains("name = \"ete-2\""));
    assert!(read("src/lib.rs").contains(r#"game!("L'\"été\" \\ 2")"#));
    assert!(read("README.md").starts_with(r#"# L'"été" \ 2"#));
    assert!(read(".github/workflows/ci.yml").contains("${{ matrix.os }}"));
    let linking = fs::read_to_string(checkout().join(".cargo/config.toml")).unwrap();
    assert!(read(".cargo/config.toml").starts_with(&linking));

    succeed(tool(folder.path()).args([
        "new",
        "b",
        "--git",
        "https://example.com/f",
        "--rev",
        "v1",
    ]));
    let manifest = fs::read_to_string(folder.path().join("b/Cargo.toml")).unwrap();
    assert!(manifest.contains(r#"{ git = "https://example.com/f", rev = "v1", "#));
    let (status, text) = outcome(tool(folder.path()).args(["new", "c", "--path", "b"]));
    assert!(status == 1 && text.contains("b: this is not a checkout"), "{text}");
}

#[test]
fn a_new_game_overwrites_nothing_and_is_made_whole_or_not_at_all() {
    for obstacle in ["README.md", "src", "tests/expected/play.png"] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join(obstacle);
        footlight::platform::write_atomically(&file, b"mine").unwrap();
        let (status, text) = outcome(tool(folder.path()).args(["new", "."]));
        assert!(status == 1 && text.contains(obstacle), "{text}");
        assert_eq!(fs::read(&file).unwrap(), b"mine");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    succeed(tool(folder.path()).args(["new", "."]));
    assert!(folder.path().join("notes.txt").exists() && folder.path().join("src/main.rs").exists());
}

#[test]
fn nothing_is_packaged_without_a_game_or_with_a_bad_asset() {
    let folder = tempfile::tempdir().unwrap();
    let package = |flags: &[&str]| outcome(tool(folder.path()).arg("package").args(flags));
    assert_eq!((package(&["--serve"]).0, package(&["--web", "--single-file"]).0), (2, 2));
    // Tests that were built on another system, as for Wine, have no cargo to run.
    if cfg!(windows) && !env!("CARGO").ends_with(".exe") {
        return assert_eq!(package(&[]).0, 1);
    }
    assert!(matches!(package(&[]), (1, text) if text.contains("Cargo.toml")));
    let manifest = "[package]\nname = 'a'\nedition = '2024'\n[workspace]";
    for (path, text) in [("Cargo.toml", manifest), ("src/main.rs", "!"), ("assets/b/c.png", "?")] {
        footlight::platform::write_atomically(&folder.path().join(path), text.as_bytes()).unwrap();
    }
    assert!(
        matches!(package(&[]), (1, text) if text.contains("b/c.png") && !text.contains("Building"))
    );
    assert!(matches!(package(&["--bin", "b"]), (2, text) if text.contains("--package a --bin a")));
    fs::remove_dir_all(folder.path().join("assets")).unwrap();
    assert!(
        matches!(package(&[]), (1, text) if text.contains("main.rs") && text.contains("did not build"))
    );
    assert!(!folder.path().join("dist").exists());
}

#[test]
fn each_shell_can_complete_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(succeed(tool(checkout()).args(["completions", shell])).contains("single-file"));
    }
}

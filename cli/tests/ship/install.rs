//! The whole way, as a new user goes it, but with nothing optimised.

use crate::{checkout, succeed, unoptimised};
use footlight::formats::png;
use std::fs;
use std::path::Path;
use std::process::Command;

/// Commits the files of the checkout, as they are now, to a repository at `place`.
fn publish(place: &Path) -> String {
    succeed(Command::new("git").args(["init", "--quiet", "--bare"]).arg(place));
    let git = |args: &[&str]| {
        let mut git = Command::new("git");
        git.current_dir(checkout()).env("GIT_DIR", place).env("GIT_WORK_TREE", checkout());
        succeed(git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]).args(args))
    };
    git(&["add", "--all"]);
    git(&["commit", "--quiet", "--no-gpg-sign", "--allow-empty", "--message", "The working tree"]);
    format!("file:///{}", place.to_str().unwrap().replace('\\', "/").trim_start_matches('/'))
}

#[test]
#[ignore = "needs git, the crate registry and some minutes"]
fn slow_the_tool_is_installed_from_git_and_its_new_game_is_tested_packaged_and_played() {
    let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join("install");
    // Other crates' builds are kept between runs. Cargo takes it that files from git never change.
    for entry in
        fs::read_dir(kept.join("target/release/.fingerprint")).into_iter().flatten().flatten()
    {
        if entry.file_name().to_string_lossy().starts_with("footlight") {
            fs::remove_dir_all(entry.path()).unwrap();
        }
    }
    let home = tempfile::tempdir().unwrap();
    let (home, url) = (home.path(), publish(&kept.join("origin.git")));
    let game = home.join("sky-hop");
    let run = |program: &Path, folder: &Path, args: &[&str]| {
        let mut command = Command::new(program);
        command.current_dir(folder).env("CARGO_TARGET_DIR", kept.join("target"));
        succeed(command.env("PKG_CONFIG_LIBDIR", "/nonexistent").args(args))
    };
    let (cargo, tool) = (Path::new(env!("CARGO")), home.join("bin/footlight"));

    let settings = unoptimised(&checkout().join("Cargo.toml"), "release");
    let mut install = vec!["install", "--locked", "--git", &url, "footlight-cli", "--root", "."];
    install.extend(settings.iter().flat_map(|line| ["--config", line]));
    run(cargo, home, &install);
    run(&tool, home, &["new", "sky-hop"]);
    let manifest = fs::read_to_string(game.join("Cargo.toml")).unwrap();
    assert!(manifest.contains(&format!("footlight = {{ git = \"{url}\", rev = ")), "{manifest}");

    fs::copy(checkout().join("Cargo.lock"), game.join("Cargo.lock")).unwrap();
    let settings = unoptimised(&game.join("Cargo.toml"), "release").join("\n");
    footlight::platform::write_atomically(&home.join(".cargo/config.toml"), settings.as_bytes())
        .unwrap();
    run(cargo, &game, &["fmt", "--check"]);
    let tests = run(cargo, &game, &["test", "--release"]);
    assert!(
        tests.contains("play_looks_as_it_did ... ok") && !tests.contains(") generated "),
        "{tests}"
    );
    run(&tool, &game, &["package", "--profile", "release", "--output", "../folder"]);
    run(
        &tool,
        &game,
        &["package", "--profile", "release", "--output", "../single", "--single-file"],
    );
    // The program must not be able to fall back on the assets in its source.
    fs::remove_dir_all(&game).unwrap();

    for (kind, files) in [("folder", if cfg!(target_os = "macos") { 1 } else { 3 }), ("single", 1)]
    {
        let made = fs::read_dir(home.join(kind)).unwrap().map(|entry| entry.unwrap().path());
        let zip = made.into_iter().find(|path| path.is_file()).unwrap();
        let downloads = home.join(format!("Mes téléchargements ({kind})"));
        zip::ZipArchive::new(fs::File::open(&zip).unwrap()).unwrap().extract(&downloads).unwrap();
        let unzipped = downloads.join(zip.file_stem().unwrap());
        assert_eq!(fs::read_dir(&unzipped).unwrap().count(), files);
        let in_bundle = cfg!(target_os = "macos") && kind == "folder";
        let program =
            unzipped.join(if in_bundle { "Sky Hop.app/Contents/MacOS/sky-hop" } else { "sky-hop" });

        fs::write(home.join("s.txt"), "5 press Enter\n150 end").unwrap();
        let flags = "--headless --data-dir data --script s.txt --dump-tree --screenshot shot.png";
        let played = run(&program, home, &Vec::from_iter(flags.split(' ')));
        assert!(played.contains("screen Play") && !played.contains("error"), "{played}");
        let picture = png::decode("", &fs::read(home.join("shot.png")).unwrap()).unwrap();
        assert!(std::collections::BTreeSet::from_iter(picture.rgba()).len() > 1000);
        let licences = run(&program, home, &["--licenses"]);
        for part in ["\nwinit ", "\nfootlight-core ", "Bitstream", "Mozilla Public License"] {
            assert!(licences.contains(part), "{part}");
        }
        assert!(!licences.contains("\nsyn "));
    }
}

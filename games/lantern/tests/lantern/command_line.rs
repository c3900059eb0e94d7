//! The flags that every game has.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Outcome {
    pub code: i32,
    pub out: String,
    pub log: String,
}

/// The game, started in `folder` with its data there too, and no display.
pub fn command(folder: &Path, args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_lantern"));
    command.current_dir(folder).args(["--data-dir", "dätä"]).args(args.split_whitespace());
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "FOOTLIGHT_RENDERER"] {
        command.env_remove(name);
    }
    command
}

pub fn run(folder: &Path, args: &str) -> Outcome {
    let output = command(folder, args).output().unwrap();
    let [out, log] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { code: output.status.code().unwrap(), out, log }
}

/// Copies the game's assets to `edited` in `folder`.
pub fn copy_assets(folder: &Path) -> PathBuf {
    fn copy(from: &Path, to: &Path) {
        if from.is_dir() {
            fs::create_dir(to).unwrap();
            for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
                copy(&entry.path(), &to.join(entry.file_name()));
            }
        } else {
            fs::copy(from, to).unwrap();
        }
    }
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets"), &folder.join("edited"));
    folder.join("edited")
}

fn picture_size(path: &Path) -> [u32; 2] {
    footlight::formats::png::decode("", &fs::read(path).unwrap()).unwrap().size().to_array()
}

/// Windows and macOS always have a display.
#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_plays_its_walkthrough_and_says_where_the_picture_is() {
    let folder = tempfile::tempdir().unwrap();
    let Outcome { code, out, log } = run(folder.path(), "--dump-tree");
    assert!(code == 0 && log.contains("--headless") && out.contains("screen Ending"), "{log}");
    assert_eq!(
        picture_size(&folder.path().join(out.trim_end().rsplit(' ').next().unwrap())),
        [1280, 720]
    );
    assert!(!folder.path().join("dätä/records.ini").exists());

    let Outcome { code, log, .. } = run(folder.path(), "--start play");
    assert!(code == 1 && log.contains("no display") && log.contains("--headless"), "{log}");
}

#[test]
fn a_script_is_recorded_and_replays_and_a_changed_map_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("in.txt"), "10 down ArrowRight\n120 resize 800 600\n130 blur\n").unwrap();
    let first = run(
        folder,
        "--headless --start play --seed 4 --script in.txt --record r --dump-tree --screenshot a.png",
    );
    assert!(
        first.out.starts_with("screen Play blocks=draw,update,input\n")
            && first.out.contains("\nscreen Pause blocks=update,input\n")
    );
    let again = run(folder, "--headless --replay r --dump-tree --screenshot b.png");
    assert_eq!(
        (again.code, again.out, picture_size(&folder.join("b.png"))),
        (0, first.out, [800, 600])
    );
    assert_eq!(fs::read(folder.join("a.png")).unwrap(), fs::read(folder.join("b.png")).unwrap());

    let edited = copy_assets(folder);
    let map = fs::read_to_string(edited.join("garden.tmx")).unwrap();
    fs::write(edited.join("garden.tmx"), map.replace("\"hero\" x=\"120\"", "\"hero\" x=\"121\""))
        .unwrap();
    let Outcome { code, log, .. } = run(folder, "--headless --replay r --assets edited");
    assert!(
        code == 3 && log.contains("at tick 0") && log.contains("changed assets: garden.tmx"),
        "{log}"
    );

    fs::remove_file(edited.join("tiles.png")).unwrap();
    let Outcome { code, log, .. } =
        run(folder, "--headless --start play --ticks 5 --assets edited");
    assert!(
        code == 1
            && log.contains("garden.tmx: needs an image: tiles.png: no such file")
            && log.contains("crash report"),
        "{log}"
    );
}

#[test]
fn settings_come_in_layers() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("dätä")).unwrap();
    fs::write(
        folder.path().join("dätä/settings.ini"),
        "[window]\nwidth = 800\nheight = 600\nvsync = maybe\n",
    )
    .unwrap();
    fs::write(folder.path().join("other.ini"), "[window]\nwidth = 900\n").unwrap();
    let Outcome { out, log, .. } = run(folder.path(), "--print-config --set window.height=500");
    assert!(
        out.contains("window.height = 500\n")
            && out.ends_with("window.vsync = true\nwindow.width = 800\n"),
        "{out}"
    );
    assert!(log.contains("settings.ini:4: ignoring `window.vsync = maybe`"), "{log}");
    assert!(
        run(folder.path(), "--print-config --config other.ini")
            .out
            .ends_with("window.width = 900\n")
    );
}

#[test]
fn mistakes_have_their_exit_status_and_say_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("--version", 0, "Lantern 0."),
        ("--help", 0, "--start SCREEN"),
        ("--headles", 2, "did you mean `--headless`?"),
        ("--ticks -1", 2, "--ticks takes a whole number"),
        ("--set width", 2, "SECTION.KEY=VALUE"),
        ("--renderer", 2, "--renderer"),
        ("--headless --start moon", 2, "`menu` or `play`"),
        ("--headless --script gone.txt", 1, "gone.txt: no such file"),
        ("--headless --config gone.ini", 1, "gone.ini: no such file"),
        ("--headless --assets gone", 1, "gone: no such folder"),
    ];
    for (args, expected, words) in cases {
        let Outcome { code, out, log } = run(folder.path(), args);
        assert!(
            code == expected && (out + &log).contains(words) && !log.contains("crash"),
            "{args}: {code} {log}"
        );
    }
}

#[test]
fn the_logs_and_journals_of_the_last_five_runs_are_kept() {
    let folder = tempfile::tempdir().unwrap();
    (0..7).for_each(|_| assert_eq!(run(folder.path(), "--headless --ticks 0").code, 0));
    let files = Vec::from_iter(
        fs::read_dir(folder.path().join("dätä/runs")).unwrap().map(|entry| entry.unwrap().path()),
    );
    let logs = files.iter().filter(|file| {
        fs::read_to_string(file).is_ok_and(|log| log.contains("info: renderer: cpu"))
    });
    assert_eq!((files.len(), logs.count()), (10, 5));
}

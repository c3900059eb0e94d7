//! `footlight run`, with a real compiler, window manager and keys. `FOOTLIGHT_RUN_TARGET` names another system.

use crate::{checkout, succeed, tool};
use footlight::platform::write_atomically;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

/// Ends with the test, however that goes.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Desk {
    folder: PathBuf,
    code: String,
    display: String,
    lines: Receiver<String>,
}

impl Desk {
    fn x(&self, program: &str, words: &str) -> String {
        let output =
            Command::new(program).env("DISPLAY", &self.display).args(words.split(' ')).output();
        String::from_utf8(output.unwrap().stdout).unwrap().trim().to_owned()
    }

    /// The one window called `name`, once there is no other.
    fn window(&self, name: &str) -> String {
        let found = || Some(self.x("xdotool", &format!("search --onlyvisible --name ^{name}$")));
        until(name, || found().filter(|ids| ids.lines().count() == 1))
    }

    fn geometry(&self) -> String {
        let text = self.x("xdotool", &format!("getwindowgeometry {}", self.window("Reloaded")));
        text.split_once('\n').unwrap().1.to_owned()
    }

    fn focus(&self, name: &str) {
        self.x("xdotool", &format!("windowactivate --sync {} sleep 0.3", self.window(name)));
    }

    fn edit(&mut self, old: &str, new: &str) {
        assert!(self.code.contains(old), "{old}");
        self.code = self.code.replace(old, new);
        write_atomically(&self.folder.join("src/main.rs"), self.code.as_bytes()).unwrap();
    }

    /// The next line of the tool's or the game's that has `part`. No reload may be passed over.
    fn line(&self, part: &str) -> String {
        let mut patience = Duration::from_secs(900);
        loop {
            let began = Instant::now();
            let line = self.lines.recv_timeout(patience).unwrap_or_else(|_| panic!("no `{part}`"));
            patience = patience
                .saturating_sub(began.elapsed() * if line.starts_with("x=") { 8 } else { 1 });
            if line.contains(part) {
                return line;
            }
            assert!(
                !line.starts_with("reloaded") && !patience.is_zero(),
                "{line}, and not `{part}`"
            );
        }
    }

    /// What the game says from now on.
    fn state(&self) -> String {
        std::thread::sleep(Duration::from_millis(500));
        self.lines.try_iter().for_each(|line| assert!(!line.starts_with("reloaded"), "{line}"));
        self.line("x=").trim().to_owned()
    }

    fn reloaded(&self, how: &str) {
        let line = self.line("reloaded in ");
        assert!(line.ends_with(&format!(" ms: {how}")), "{line}");
    }
}

fn until<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let mut tries = (0..600).inspect(|_| std::thread::sleep(Duration::from_millis(50)));
    tries.find_map(|_| look()).unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

fn write_game(folder: &Path) {
    let engine = checkout().join("crates/footlight");
    let manifest = format!(
        "[package]\nname = 'reloaded'\nversion = '0.1.0'\nedition = '2024'\n[workspace]\n[profile.dev]\ndebug = false\n\
         [profile.dev.package.footlight-cpu]\nopt-level = 1\n\
         [dependencies]\nfootlight = {{ path = {engine:?}, default-features = false, features = ['dev-tools'] }}\n"
    );
    write_atomically(&folder.join("Cargo.toml"), manifest.as_bytes()).unwrap();
    write_atomically(&folder.join("src/main.rs"), include_bytes!("game.rs.in")).unwrap();
    std::fs::copy(checkout().join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
}

#[test]
#[ignore = "needs Xvfb, openbox, xdotool and some minutes"]
fn slow_a_running_game_goes_on_through_each_kind_of_edit() {
    let (folder, data) =
        (Path::new(env!("CARGO_TARGET_TMPDIR")).join("run"), tempfile::tempdir().unwrap());
    write_game(&folder);
    let server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-screen", "0", "1280x720x24"])
        .stdout(Stdio::piped())
        .spawn();
    let mut server = Running(server.unwrap());
    let display = format!(
        ":{}",
        BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
    );
    let start = |command: &mut Command| Running(command.env("DISPLAY", &display).spawn().unwrap());
    let _manager = start(&mut Command::new("openbox"));

    let (output, input) = std::io::pipe().unwrap();
    let mut command = tool(&folder);
    command
        .arg("run")
        .args(std::env::var("FOOTLIGHT_RUN_TARGET").map(|it| format!("--target={it}")));
    command.args(["--", "--data-dir"]).arg(data.path()).env("CARGO_INCREMENTAL", "1");
    let mut run = start(
        command.env_remove("CARGO_TARGET_DIR").stdout(input.try_clone().unwrap()).stderr(input),
    );
    drop(command);
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        let lines = BufReader::new(output).lines().map_while(Result::ok);
        for line in lines {
            if !line.starts_with("x=") {
                println!("{line}");
            }
            let _ = sender.send(line);
        }
    });
    let mut desk = Desk {
        folder,
        code: include_str!("game.rs.in").to_owned(),
        display: display.clone(),
        lines,
    };

    desk.line("x=40 ");
    let mut editor = tool(data.path());
    let _editor =
        start(editor.arg("view").arg(checkout().join("games/lantern/assets/icon.png")).args([
            "--set",
            "window.width=300",
            "--renderer",
            "cpu",
        ]));
    let editor = desk.window(".*(icon.png|viewer).*");
    let window = desk.window("Reloaded");
    desk.x(
        "xdotool",
        &format!("windowmove --sync {window} 400 150 windowsize --sync {window} 700 400"),
    );
    desk.focus("Reloaded");
    desk.x("xdotool", "keydown Right sleep 0.5 keyup Right");
    desk.focus(".*(icon.png|viewer).*");
    let (geometry, state) = (desk.geometry(), desk.state());
    let hero = state.strip_suffix("speed=1").unwrap().to_owned();
    assert!(!hero.starts_with("x=40 "), "{hero}");
    let stays = |desk: &Desk, rest: &str| {
        assert_eq!(desk.state(), format!("{hero}{rest}"));
        assert_eq!(desk.geometry(), geometry);
        // Under Wine 8 the window manager focuses even a window that is shown with no activation.
        if std::env::var_os("FOOTLIGHT_RUN_TARGET").is_none() {
            assert_eq!(desk.x("xdotool", "getactivewindow"), editor);
        }
    };

    // Saves in quick succession give one reload.
    desk.edit("SPEED: f32 = 1.0", "SPEED: f32 = 3.0");
    std::thread::sleep(Duration::from_millis(100));
    desk.edit("SPEED: f32 = 3.0", "SPEED: f32 = 2.0");
    desk.reloaded("state kept");
    stays(&desk, "speed=2");

    desk.edit("// fields", "#[describe(default = 3)] lives: u8,");
    desk.edit("// update", "let more = format!(\"{more} lives={}\", self.lives);\n// update");
    desk.reloaded("state kept");
    stays(&desk, "speed=2 lives=3");

    desk.edit("// types", "#[derive(Clone, Debug, Describe)] struct Hat(u8);\n// types");
    desk.edit(
        "// update",
        "cx.scene.insert(self.hero, Hat(1));\nlet more = more + \" hat\";\n// update",
    );
    desk.reloaded("state kept");
    stays(&desk, "speed=2 lives=3 hat");

    desk.edit("// update", "let _: u8 = \"wrong\";");
    desk.line("--> src/main.rs:");
    stays(&desk, "speed=2 lives=3 hat");

    desk.edit("let _: u8 = \"wrong\";", "assert!(self.lives > 3, \"too few\");");
    desk.reloaded("state kept");
    let said = desk.line("error: src");
    assert!(
        said.contains("main.rs:") && said.ends_with("screen Play, in update: panicked: too few"),
        "{said}"
    );
    desk.edit("assert!(self.lives > 3, \"too few\");", "// update");
    desk.reloaded("state kept");
    stays(&desk, "speed=2 lives=3 hat");

    // A key that is held across a reload stays down until it is let go in the new window.
    desk.focus("Reloaded");
    desk.x("xdotool", "keydown Down");
    desk.edit("// types", "#[derive(Clone, Debug)] struct Loose;");
    desk.edit("// update", "cx.state.insert(Loose);");
    desk.reloaded("state kept");
    assert_ne!(desk.state(), desk.state());
    desk.x("xdotool", "keyup Down");
    let state = desk.state();
    assert_eq!(desk.state(), state);

    desk.edit("\" hat\"", "\" cap\"");
    desk.reloaded("replayed");
    desk.line("add `#[derive(Describe)]` to `Loose`");
    assert_eq!(desk.state(), state.replace("hat", "cap"));

    desk.edit("    steps: u32", "    steps: (u32,)");
    desk.edit("self.steps", "self.steps.0");
    desk.reloaded("restarted");
    desk.line("the state was not replayed");
    assert!(desk.state().starts_with("x=40 steps=0 "));
    desk.x("xdotool", "keydown Right sleep 0.3 keyup Right");
    assert!(!desk.state().starts_with("x=40 "));
    desk.x("xdotool", "key F2");
    assert!(desk.state().starts_with("x=40 "));

    // Of all those processes, only the one that was restarted and the last have ended the game.
    succeed(Command::new("kill").args(["-INT", &run.0.id().to_string()]));
    assert_eq!(run.0.wait().unwrap().code(), Some(130));
    until("the game's end", || {
        desk.x("xdotool", "search --name ^Reloaded$").is_empty().then_some(())
    });
    let ini = std::fs::read_to_string(data.path().join("a.ini")).unwrap();
    assert!(ini.contains("ends = 2") || ini.contains("ends=2"), "{ini}");
}

//! The game in a real window, with real key presses, on a virtual display of its own.

use crate::command_line::{command, run};
use footlight::Recording;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

/// A process that is ended when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop {
    name: String,
    _window_manager: Running,
    _server: Running,
}

impl Desktop {
    fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(["-displayfd", "1", "-noreset", "-screen", "0", "800x600x24"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Running(server.spawn().expect("Xvfb is installed"));
        let name = format!(
            ":{}",
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap()
        );
        let manager = Command::new("openbox")
            .env("DISPLAY", &name)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let desktop = Self {
            name,
            _window_manager: Running(manager.expect("openbox is installed")),
            _server: server,
        };
        wait_for("the window manager", || !desktop.tool("wmctrl -m").is_empty());
        desktop
    }

    /// Runs a command on this display, and returns what it printed.
    fn tool(&self, line: &str) -> String {
        let words = Vec::from_iter(line.split(' '));
        let output = Command::new("timeout")
            .arg("20")
            .args(words)
            .env("DISPLAY", &self.name)
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).trim().to_owned()
    }
}

fn wait_for(what: &str, mut condition: impl FnMut() -> bool) {
    assert!(
        (0..1200).any(|_| condition() || {
            sleep(Duration::from_millis(100));
            false
        }),
        "gave up waiting for {what}"
    );
}

fn play_and_replay(renderer: &str) {
    let (desktop, folder) = (Desktop::new(), tempfile::tempdir().unwrap());
    let folder = folder.path();
    let args = format!(
        "--renderer {renderer} --set window.width=640 --set window.height=360 --record r --dump-tree"
    );
    let tree = std::fs::File::create(folder.join("tree")).unwrap();
    let mut game =
        Running(command(folder, &args).env("DISPLAY", &desktop.name).stdout(tree).spawn().unwrap());

    // The replay is streamed, so playing it shows how far the game has got.
    let shows = |screen: &str| {
        wait_for(screen, || run(folder, "--headless --replay r --dump-tree").out.contains(screen))
    };
    shows("screen Menu");
    let window = desktop.tool("xdotool search --sync --name Lantern");
    desktop.tool(&format!("xdotool windowactivate --sync {window} key Return"));
    shows("screen Play");
    desktop.tool(&format!("xdotool windowsize {window} 700 500 keydown Right sleep 0.3 key space"));
    // Stopping the process for a moment makes the frame rate as uneven as it can be.
    for pause in [30, 250, 80] {
        desktop.tool(&format!("kill -STOP {}", game.0.id()));
        sleep(Duration::from_millis(pause));
        desktop.tool(&format!("kill -CONT {}", game.0.id()));
    }
    shows("screen GameOver");
    wait_for("the restart", || {
        desktop.tool("xdotool keyup Right key Return");
        !run(folder, "--headless --replay r --dump-tree").out.contains("GameOver")
    });
    desktop.tool(&format!("xdotool windowminimize --sync {window}"));
    shows("screen Pause");
    desktop
        .tool(&format!("xdotool keydown Tab windowactivate --sync {window} sleep 0.2 keyup Tab"));
    desktop.tool("wmctrl -c Lantern");
    wait_for("the game to end", || game.0.try_wait().unwrap().is_some());
    assert!(game.0.wait().unwrap().success());

    let replayed = run(folder, "--headless --replay r --dump-tree");
    assert_eq!(
        (replayed.code, replayed.out),
        (0, std::fs::read_to_string(folder.join("tree")).unwrap())
    );
    let script =
        Recording::parse("r", &std::fs::read(folder.join("r")).unwrap()).unwrap().to_script();
    assert!(
        script.contains("resize 700 500")
            && !script.contains("down Tab")
            && !script.contains("press Tab"),
        "{script}"
    );
}

#[test]
#[ignore = "needs a display"]
fn a_game_on_the_cpu_renderer_replays_headless_to_the_same_tree() {
    play_and_replay("cpu");
}

#[test]
#[ignore = "needs a display and a GPU driver"]
fn a_game_on_the_gpu_renderer_replays_headless_to_the_same_tree() {
    play_and_replay("gpu");
}

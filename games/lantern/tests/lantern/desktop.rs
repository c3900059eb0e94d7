//! A virtual display with a window manager, to press keys on and to look at.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// A process that is ended when it is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Desktop {
    pub name: String,
    _window_manager: Running,
    _server: Running,
    /// Where the server keeps its picture.
    folder: tempfile::TempDir,
}

impl Desktop {
    pub fn new() -> Self {
        let (mut server, folder) = (Command::new("Xvfb"), tempfile::tempdir().unwrap());
        server
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-nocursor",
                "-screen",
                "0",
                "800x600x24",
                "-fbdir",
            ])
            .arg(folder.path())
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
            folder,
        };
        // It can overlook a window that opens while it starts, so it must be seen to obey a request.
        wait_for("the window manager", || {
            desktop.tool("wmctrl -n 7");
            desktop.tool("wmctrl -d").lines().count() == 7
        });
        desktop
    }

    pub fn count_pixels(&self, matches: fn([u8; 3]) -> bool) -> usize {
        let picture = fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        picture.rchunks_exact(4).filter(|bgra| matches([bgra[2], bgra[1], bgra[0]])).count()
    }

    /// Runs a command on this display, and returns what it printed.
    pub fn tool(&self, line: &str) -> String {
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

pub fn wait_for(what: &str, mut condition: impl FnMut() -> bool) {
    let start = Instant::now();
    while !condition() {
        assert!(start.elapsed() < Duration::from_secs(120), "gave up waiting for {what}");
        sleep(Duration::from_millis(20));
    }
}

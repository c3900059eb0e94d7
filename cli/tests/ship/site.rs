//! A game of the workspace, packaged for the web and served by the tool.

use crate::{checkout, tool, unoptimised};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};
use std::sync::OnceLock;

/// A process that is ended when it is dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct Site {
    pub address: String,
    pub folder: PathBuf,
    _server: Running,
    _output: tempfile::TempDir,
}

impl Site {
    /// Built as quickly as it can be, and still be played. With the same features, the games share one build
    /// of the engine.
    pub fn quick(game: &str) -> Self {
        let features = ["physics2d", "physics3d", "net", "sound-device"];
        let features = features.map(|it| format!("footlight/{it}")).join(",");
        Self::with(game, &["--profile", "dev", "--features", &features])
    }

    /// `FOOTLIGHT_WEB_RUST` can name the `bin` folder of another toolchain, which has the web's target.
    pub fn with(game: &str, flags: &[&str]) -> Self {
        let (output, mut command) = (tempfile::tempdir().unwrap(), tool(workplace()));
        command.args(["package", "--web", "--serve", "--port", "0", "--package", game]).args(flags);
        command.arg("--output").arg(output.path()).env("CARGO_TARGET_DIR", workplace());
        if let Some(bin) = std::env::var_os("FOOTLIGHT_WEB_RUST").map(PathBuf::from) {
            command.env("CARGO", bin.join("cargo")).env("RUSTC", bin.join("rustc"));
        }
        let mut server = Running(command.stdout(Stdio::piped()).spawn().unwrap());
        let mut lines = BufReader::new(server.0.stdout.take().unwrap()).lines();
        let mut line = || lines.next().expect("the game was not packaged").unwrap();
        let (folder, _zip, serving) = (line().into(), line(), line());
        let address = serving.split(' ').find(|word| word.starts_with("http")).unwrap().to_owned();
        Self { address, folder, _server: server, _output: output }
    }
}

/// A folder in the checkout, whose cargo settings make the `dev` profile quick to build.
fn workplace() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let folder = checkout().join("target/browser");
        let mut settings = unoptimised(&checkout().join("Cargo.toml"), "dev");
        settings.retain(|line| !line.contains("footlight-cpu"));
        let file = folder.join(".cargo/config.toml");
        footlight::platform::write_atomically(&file, settings.join("\n").as_bytes()).unwrap();
        folder
    })
}

//! The command line. The doc comments here are its `--help`.

use clap::{Args, Parser, Subcommand, ValueHint};
use footlight::draw::RendererChoice;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// The tool of the Footlight game engine
#[derive(Parser)]
#[command(
    name = "footlight",
    version,
    after_help = "Exit status: 0 fine, 1 failed, 2 wrong usage."
)]
pub(crate) struct Tool {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Start a game, with menus, assets, tests and a CI workflow
    ///
    /// It never overwrites a file. The game depends on Footlight where this tool was installed from,
    /// unless --git or --path names another place.
    New(New),
    /// Run the game, and go on with the new code each time that a Rust file is saved
    ///
    /// Run it in the game's folder. In the game, F2 restarts the top screen, and F3 marks the start and the
    /// end of a stretch to loop.
    #[cfg(not(target_family = "wasm"))]
    #[command(override_usage = "footlight run [CARGO FLAGS] [-- GAME FLAGS]")]
    Run {
        /// Those of `cargo run`, such as --package, and after `--` the game's
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        flags: Vec<OsString>,
    },
    /// Check the assets, build the game, and make a folder and a zip for players
    ///
    /// Run it in the game's folder. They are put in `dist`, with the licences of all that is inside.
    #[command(after_help = "\
Examples:
  footlight package                  for this system
  footlight package --single-file    one program, with the assets inside
  footlight package --web --serve    for a static host or itch.io, tried on localhost")]
    Package(Package),
    /// Load assets or saves with all that they refer to, and say how each went
    Check {
        /// Files, or folders of them
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        own: Own,
    },
    /// Draw an asset to a PNG file
    ///
    /// An image, a frame of a sheet, a map, a prefab or a font is drawn at its natural size, on a transparent
    /// ground. A model is framed and lit at 512x512.
    Render {
        /// The asset
        file: PathBuf,
        /// The picture to write
        #[arg(short, long, value_name = "OUT.png")]
        output: PathBuf,
        /// Counted from 0. A model is at rest for 0, and then in its clips, at 30 frames a second
        #[arg(long, value_name = "N", default_value_t = 0)]
        frame: u32,
        /// Also FOOTLIGHT_RENDERER [default: cpu]
        #[arg(long, value_name = "auto|gpu|cpu")]
        renderer: Option<RendererChoice>,
    },
    /// Show an asset in a window, animated, and again whenever it is saved
    View {
        /// The asset
        file: PathBuf,
        /// Any of the flags that every game has
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        flags: Vec<OsString>,
    },
    /// Turn a replay into an input script, or a script into a replay
    Convert {
        /// The replay or script
        file: PathBuf,
        /// The file to write
        #[arg(short, long, value_name = "OUT")]
        output: PathBuf,
    },
    /// Print a script that lets a shell complete this tool's commands
    #[command(after_help = "\
Examples:
  footlight completions bash > ~/.local/share/bash-completion/completions/footlight
  footlight completions fish > ~/.config/fish/completions/footlight.fish
  footlight completions powershell >> $PROFILE")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(crate) struct Own {
    /// Extensions of files that the game reads by itself, with commas between. They are not checked
    #[arg(long, value_name = "EXT", value_delimiter = ',')]
    pub own: Vec<String>,
}

impl Own {
    pub fn has(&self, file: &Path) -> bool {
        let is = |own: &String| {
            file.extension().is_some_and(|it| it.eq_ignore_ascii_case(own.trim_start_matches('.')))
        };
        self.own.iter().any(is)
    }
}

#[derive(Args)]
pub(crate) struct New {
    /// The folder to make it in
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub folder: PathBuf,
    /// The name that players see [default: from the folder's]
    #[arg(long)]
    pub title: Option<String>,
    /// The name of the package and the program [default: from the folder's]
    #[arg(long)]
    pub name: Option<String>,
    /// Depend on Footlight at this git URL
    #[arg(long, value_name = "URL", value_hint = ValueHint::Url)]
    pub git: Option<String>,
    /// The commit or tag to take from there
    #[arg(long, requires = "git")]
    pub rev: Option<String>,
    /// Depend on the checkout of Footlight in this folder
    #[arg(long, value_name = "DIR", conflicts_with = "git", value_hint = ValueHint::DirPath)]
    pub path: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct Package {
    /// Build for browsers
    #[arg(long, conflicts_with_all = ["single_file", "target"])]
    pub web: bool,
    /// Then serve it to this machine alone, until Ctrl+C
    #[arg(long, requires = "web")]
    pub serve: bool,
    /// The port to serve on; 0 takes any [default: 8000, or any if that is taken]
    #[arg(long, requires = "serve")]
    pub port: Option<u16>,
    /// Put the assets and licences inside the program
    #[arg(long)]
    pub single_file: bool,
    /// Where to put the folder and the zip [default: dist, in the game's folder]
    #[arg(short, long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub output: Option<PathBuf>,
    #[command(flatten)]
    pub own: Own,
    /// Which package of a workspace is the game
    #[arg(short, long, value_name = "NAME", help_heading = "For cargo")]
    pub package: Option<String>,
    /// Which of its programs
    #[arg(long, value_name = "NAME", help_heading = "For cargo")]
    pub bin: Option<String>,
    /// The profile to build with [default: dist if the game has it, else release; with --web, web]
    #[arg(long, value_name = "NAME", help_heading = "For cargo")]
    pub profile: Option<String>,
    /// The system to build for [default: this one]
    #[arg(long, value_name = "TRIPLE", help_heading = "For cargo")]
    pub target: Option<String>,
    /// Features to turn on, with commas between
    #[arg(short = 'F', long, help_heading = "For cargo")]
    pub features: Vec<String>,
    /// Turn the default features off
    #[arg(long, help_heading = "For cargo")]
    pub no_default_features: bool,
}

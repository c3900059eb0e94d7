//! The game's crate as cargo sees it, and building it.

use super::linkers;
use crate::args::Package;
use cargo_metadata::{Message, Metadata, MetadataCommand, PackageId};
use footlight::{Error, Result};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const WEB: &str = "wasm32-unknown-unknown";
/// For a game that has no `[profile.web]`. The crates that `release` names keep their own levels.
const WEB_PROFILE: [&str; 3] = ["inherits='release'", "opt-level='z'", "lto=true"];

pub(super) struct Project {
    pub metadata: Metadata,
    id: PackageId,
    pub program: String,
    pub target: String,
    /// The target is this machine's own.
    is_native: bool,
}

pub(super) struct Built {
    pub program: PathBuf,
    /// All that was compiled, for the game or for build scripts.
    pub packages: BTreeSet<PackageId>,
}

impl Project {
    /// The game in or above the working folder.
    pub fn find(options: &Package) -> Result<Self> {
        let host = rustc(&["--print", "host-tuple"])?;
        let target = match (options.web, &options.target) {
            (true, _) => WEB.to_owned(),
            (_, Some(target)) if target.starts_with("wasm") => {
                return Err(Error::usage("for a browser, use --web in place of --target"));
            }
            (_, Some(target)) => target.clone(),
            _ => host.clone(),
        };
        let mut command = MetadataCommand::new();
        let flags = ["--all-features", "--filter-platform", &target].map(str::to_owned);
        let metadata = command.other_options(flags).exec().map_err(|error| match error {
            cargo_metadata::Error::CargoMetadata { stderr } => {
                Error::new(stderr.trim().replacen("error: ", "", 1))
            }
            other => Error::from(other).context("cannot run cargo"),
        })?;
        let members = match &options.package {
            Some(_) => metadata.workspace_packages(),
            None => metadata.workspace_default_packages(),
        };
        let programs = members.iter().flat_map(|package| {
            package.targets.iter().filter(|it| it.is_bin()).map(move |it| (*package, &it.name))
        });
        let programs = Vec::from_iter(programs);
        let chosen = programs.iter().filter(|(package, program)| {
            options.package.as_ref().is_none_or(|name| package.name == name.as_str())
                && options
                    .bin
                    .as_ref()
                    .or(package.default_run.as_ref())
                    .is_none_or(|it| it == *program)
        });
        let [(package, program)] = Vec::from_iter(chosen)[..] else {
            let flags =
                programs.iter().map(|(it, bin)| format!("\n  --package {} --bin {bin}", it.name));
            return Err(Error::usage(match String::from_iter(flags) {
                none if none.is_empty() => "there is no program here to package".to_owned(),
                flags => format!("say which program is the game:{flags}"),
            }));
        };
        if !Path::new(&rustc(&["--print", "target-libdir", "--target", &target])?).is_dir() {
            return Err(Error::new(format_args!(
                "Rust cannot build for {target} yet; run `rustup target add {target}`"
            )));
        }
        linkers::check(&target, &host, &std::env::current_dir()?)?;
        let is_native = target == host;
        Ok(Self {
            id: package.id.clone(),
            program: (*program).clone(),
            target,
            is_native,
            metadata,
        })
    }

    pub fn package(&self) -> &cargo_metadata::Package {
        &self.metadata[&self.id]
    }

    pub fn folder(&self) -> &Path {
        self.package().manifest_path.as_std_path().parent().unwrap_or(Path::new(""))
    }

    /// The features of the engine that the game's build will have. The metadata cannot say, since it is
    /// of the whole workspace with every feature on.
    pub fn engine_features(&self, options: &Package) -> Result<Vec<String>> {
        let mut cargo = Command::new(program("CARGO", "cargo"));
        cargo.args(["tree", "--package", &self.id.repr, "--target", &self.target]);
        cargo.args(["--edges=normal,no-proc-macro", "--prefix=none", "--format={lib} {f}"]);
        cargo.args(options.features.iter().flat_map(|list| ["--features", list]));
        cargo.args(options.no_default_features.then_some("--no-default-features"));
        let tree = output(&mut cargo, "cargo")?;
        // `3d` turns on the renderer's `webgl` without the engine's.
        let lists = tree.lines().filter_map(|line| {
            line.strip_prefix("footlight ").or(line.strip_prefix("footlight_gpu "))
        });
        Ok(lists.flat_map(|list| list.split([',', ' '])).map(str::to_owned).collect())
    }

    /// Cargo shows its own progress and errors.
    pub fn build(&self, options: &Package) -> Result<Built> {
        let zig = linkers::zig(&self.target);
        let mut cargo =
            Command::new(zig.as_ref().map_or_else(|| program("CARGO", "cargo"), |it| it.0.into()));
        cargo.args(["rustc", "--message-format=json-render-diagnostics"]);
        cargo.args(["--package", &self.id.repr, "--bin", &self.program]);
        let manifest = std::fs::read_to_string(self.metadata.workspace_root.join("Cargo.toml"));
        let has =
            |name| manifest.as_ref().is_ok_and(|it| it.contains(&format!("[profile.{name}]")));
        let profile = match options.profile.as_deref() {
            Some(chosen) => chosen,
            None if options.web => "web",
            None if has("dist") => "dist",
            None => "release",
        };
        cargo.args(["--profile", profile]);
        if profile == "web" && !has("web") {
            cargo.args(WEB_PROFILE.map(|line| format!("--config=profile.web.{line}")));
        }
        cargo.args(options.features.iter().flat_map(|list| ["--features", list]));
        cargo.args(options.no_default_features.then_some("--no-default-features"));
        // Naming the machine's own target would build everything again, in another folder.
        if options.web || options.target.is_some() || zig.is_some() {
            cargo.args(["--target", zig.as_ref().map_or(&self.target, |it| &it.1)]);
        }
        if options.web {
            cargo.arg(format!("--config=target.{WEB}.rustflags=['-Ctarget-feature=+simd128']"));
            // As much stack as a desktop gives, which the limits on nesting count on.
            cargo.args(["--", "-Clink-arg=-zstack-size=8388608", "-Cstrip=debuginfo"]);
        } else {
            cargo.args(["--", "-Cstrip=symbols"]);
        }
        if self.target.ends_with("-windows-gnu") {
            cargo.arg("-Clink-arg=-Wl,--stack,8388608");
        }
        if zig.is_some() && self.is_native {
            let folder = self.metadata.target_directory.join("system-libraries");
            cargo.args(linkers::system_libraries(folder.as_std_path())?);
        }
        let failed = |error| Error::from(error).context("cannot run cargo");
        let mut child = cargo.stdout(Stdio::piped()).spawn().map_err(failed)?;
        let (mut built, mut packages) = (None, BTreeSet::new());
        for message in
            child.stdout.take().map(BufReader::new).into_iter().flat_map(Message::parse_stream)
        {
            if let Message::CompilerArtifact(artifact) = message.map_err(failed)? {
                built = artifact.executable.map(PathBuf::from).or(built);
                packages.insert(artifact.package_id);
            }
        }
        let status = child.wait().map_err(failed)?;
        match built.filter(|_| status.success()) {
            Some(program) => Ok(Built { program, packages }),
            None => Err(Error::new("nothing was packaged, because the game did not build")),
        }
    }
}

fn program(variable: &str, usual: &str) -> OsString {
    std::env::var_os(variable).unwrap_or_else(|| usual.into())
}

fn rustc(args: &[&str]) -> Result<String> {
    output(Command::new(program("RUSTC", "rustc")).args(args), "rustc")
}

/// What `command`, which errors call `name`, prints.
fn output(command: &mut Command, name: &str) -> Result<String> {
    let failed = |error| Error::from(error).context(format_args!("cannot run {name}"));
    let output = command.output().map_err(failed)?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned()),
        false => Err(Error::new(String::from_utf8_lossy(&output.stderr).trim())),
    }
}

//! What links a game for its target: MinGW for Windows, and zig for an old glibc.

use footlight::{Error, Result};
use std::path::Path;
use std::process::{Command, Stdio};

/// That of Debian 10, Ubuntu 18.10 and Red Hat 8.
const OLD_GLIBC: &str = "2.28";
const ZIG: &str = "cargo-zigbuild";

fn runs(program: &str, args: &[&str]) -> bool {
    let status =
        Command::new(program).args(args).stdout(Stdio::null()).stderr(Stdio::null()).status();
    status.is_ok_and(|status| status.success())
}

/// What to do, if this machine lacks the usual linker for `target`.
fn missing(target: &str, host: &str) -> Option<String> {
    let (mingw, os) =
        ("x86_64-w64-mingw32-gcc", |triple: &str| triple.split('-').nth(2).map(str::to_owned));
    match target {
        "x86_64-pc-windows-gnu" if !runs(mingw, &["--version"]) => Some(format!(
            "linking for Windows needs `{mingw}`: run `sudo apt install gcc-mingw-w64-x86-64`, \
             `sudo dnf install mingw64-gcc` or `brew install mingw-w64`"
        )),
        _ if target.ends_with("-msvc") && os(host) != os(target) => Some(
            "that target links only on Windows: use `--target x86_64-pc-windows-gnu`".to_owned(),
        ),
        _ if target.ends_with("-darwin") && os(host) != os(target) => {
            Some("that target needs Apple's frameworks: package it on a Mac".to_owned())
        }
        _ => None,
    }
}

/// Fails at once if `target` needs a linker that is not there, unless the game names one of its own.
pub(super) fn check(target: &str, host: &str, folder: &Path) -> Result {
    let variable = format!("CARGO_TARGET_{}_LINKER", target.replace('-', "_").to_uppercase());
    let homes = std::env::home_dir().into_iter().chain(folder.ancestors().map(Path::to_owned));
    let mut settings =
        homes.filter_map(|it| std::fs::read_to_string(it.join(".cargo/config.toml")).ok());
    let has_own = std::env::var_os(variable).is_some()
        || settings.any(|it| it.contains(target) && it.contains("linker"));
    missing(target, host).filter(|_| !has_own).map_or(Ok(()), |advice| Err(Error::new(advice)))
}

/// If zig can link `target` for an old glibc: what to run in place of cargo, and the target as that names it.
pub(super) fn zig(target: &str) -> Option<(&'static str, String)> {
    (target.ends_with("-linux-gnu") && runs(ZIG, &["zig", "cc", "--", "--version"]))
        .then(|| (ZIG, format!("{target}.{OLD_GLIBC}")))
}

/// Flags for rustc that let zig find ALSA and udev, which are copied to `folder` so that it finds nothing else there.
pub(super) fn system_libraries(folder: &Path) -> Result<[String; 2]> {
    std::fs::create_dir_all(folder)?;
    for name in ["libasound.so.2", "libudev.so.1"] {
        let found = Command::new("cc").arg(format!("-print-file-name={name}")).output()?.stdout;
        // A game that does without it needs none, and the linker tells any other.
        let _ = std::fs::copy(String::from_utf8_lossy(&found).trim(), folder.join(name));
    }
    Ok([format!("-L{}", folder.display()), "-Clink-arg=-Wl,--allow-shlib-undefined".to_owned()])
}

/// A line that says which glibc `program` needs, if it needs any.
pub(super) fn glibc_note(program: &[u8]) -> Option<String> {
    let names = program
        .split(|&byte| byte == 0)
        .filter_map(|it| str::from_utf8(it.strip_prefix(b"GLIBC_2.")?).ok());
    let newest = names.filter_map(|it| it.split('.').next()?.parse::<u32>().ok()).max()?;
    let advice = match format!("2.{newest:02}").as_str() > OLD_GLIBC {
        true => format!(" For {OLD_GLIBC}, run `pip install ziglang {ZIG}` and package it again."),
        false => String::new(),
    };
    Some(format!("It needs glibc 2.{newest} or later.{advice}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_glibc_that_a_program_names_is_the_one_that_it_needs() {
        let note = glibc_note(b"\0GLIBC_2.2.5\0GLIBC_2.34\0GLIBC_2.9\0GLIBC_PRIVATE\0").unwrap();
        assert!(
            note.starts_with("It needs glibc 2.34 or later. For 2.28, run `pip install"),
            "{note}"
        );
        assert_eq!(glibc_note(b"\0GLIBC_2.9\0").unwrap(), "It needs glibc 2.9 or later.");
        assert_eq!(glibc_note(b"MZ"), None);
    }

    #[test]
    fn a_target_that_cannot_be_linked_here_is_refused_with_what_to_do() {
        let check = |host| {
            check("x86_64-pc-windows-msvc", host, Path::new("")).map_err(|it| it.to_string())
        };
        assert!(
            check("x86_64-unknown-linux-gnu")
                .unwrap_err()
                .contains("--target x86_64-pc-windows-gnu")
        );
        assert_eq!(check("aarch64-pc-windows-msvc"), Ok(()));
    }
}

//! Lays a game out as Linux, Windows or macOS expects it.

use super::bundle::Bundle;
use super::licenses::NOTICES;
use super::project::Project;
use footlight::platform::Archive;
use footlight::{Error, Result};
use std::path::Path;

pub(super) struct Game {
    name: String,
    version: String,
    target: String,
    program: Vec<u8>,
}

impl Game {
    pub fn of(project: &Project, program: &Path) -> Result<Self> {
        let read = std::fs::read(program).map_err(|it| Error::from(it).context(program.display()));
        Ok(Self {
            name: project.program.clone(),
            version: project.package().version.to_string(),
            target: project.target.clone(),
            program: read?,
        })
    }

    fn os(&self) -> &str {
        let known = [("linux", "linux"), ("windows", "windows"), ("darwin", "macos")];
        let found = known.into_iter().find(|(part, _)| self.target.contains(part));
        found.map_or_else(|| self.target.split('-').nth(2).unwrap_or("other"), |(_, os)| os)
    }

    /// For the package's name, as in `linux-x86_64`.
    pub fn system(&self, single_file: bool) -> String {
        let processor = self.target.split('-').next().unwrap_or_default();
        format!("{}-{processor}{}", self.os(), if single_file { "-single" } else { "" })
    }

    pub fn bundle(self, mut assets: Bundle, notices: String, single_file: bool) -> Result<Bundle> {
        let mut bundle = Bundle::default();
        let mut program = self.name.clone() + if self.os() == "windows" { ".exe" } else { "" };
        if single_file {
            assets.add(NOTICES, notices);
            bundle.add(&program, assets.zip(self.program, "", Archive::EMBEDDED_MARK)?);
        } else {
            let mut resources = String::new();
            if self.os() == "macos" {
                let contents = format!("{}.app/Contents", crate::new::title_of(&self.name));
                bundle.add(&format!("{contents}/Info.plist"), self.property_list());
                program = format!("{contents}/MacOS/{program}");
                resources = format!("{contents}/Resources/");
            }
            bundle.add(&program, self.program);
            bundle.add(&format!("{resources}assets.zip"), assets.zip(Vec::new(), "", "")?);
            bundle.add(&format!("{resources}{NOTICES}"), notices);
        }
        Ok(Bundle { program: Some(program), ..bundle })
    }

    /// Cargo allows nothing in a name or a version that XML would mind.
    fn property_list(&self) -> String {
        let entries = [
            ("CFBundleExecutable", &*self.name),
            ("CFBundleIdentifier", &format!("games.footlight.{}", self.name.replace('_', "-"))),
            ("CFBundleName", &crate::new::title_of(&self.name)),
            ("CFBundlePackageType", "APPL"),
            ("CFBundleShortVersionString", &self.version),
            ("CFBundleVersion", &self.version),
            ("LSApplicationCategoryType", "public.app-category.games"),
        ];
        let entries =
            entries.map(|(key, text)| format!("<key>{key}</key><string>{text}</string>\n"));
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\"><dict>\n{}\
             <key>NSHighResolutionCapable</key><true/>\n</dict></plist>\n",
            entries.concat()
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use footlight::Source;

    fn bundle(target: &str, single_file: bool) -> Bundle {
        let (name, version, target) = ("sky-hop".into(), "1.0.0".into(), target.into());
        let mut assets = Bundle::default();
        assets.add("art/héros.txt", "art");
        let game = Game { name, version, target, program: b"program".repeat(100) };
        game.bundle(assets, "notices".into(), single_file).unwrap()
    }

    #[test]
    fn each_system_gets_its_own_layout() {
        let paths = |target| Vec::from_iter(bundle(target, false).files.into_keys());
        assert_eq!(paths("x86_64-unknown-linux-gnu"), ["LICENSES.txt", "assets.zip", "sky-hop"]);
        assert_eq!(paths("x86_64-pc-windows-msvc"), ["LICENSES.txt", "assets.zip", "sky-hop.exe"]);
        let inside =
            ["Info.plist", "MacOS/sky-hop", "Resources/LICENSES.txt", "Resources/assets.zip"];
        assert_eq!(
            paths("aarch64-apple-darwin"),
            inside.map(|it| format!("Sky Hop.app/Contents/{it}"))
        );
    }

    #[test]
    fn a_single_file_is_the_program_and_then_its_assets() {
        let folder = tempfile::tempdir().unwrap();
        let program = folder.path().join("sky-hop");
        bundle("x86_64-unknown-linux-gnu", false).write(folder.path()).unwrap();
        assert!(Archive::embedded_in(&program).unwrap().is_none());
        bundle("x86_64-unknown-linux-gnu", true).write(folder.path()).unwrap();
        assert!(std::fs::read(&program).unwrap().starts_with(&b"program".repeat(100)));
        let archive = Archive::embedded_in(&program).unwrap().unwrap();
        assert_eq!(archive.read("art/héros.txt").unwrap(), b"art");
        assert_eq!(archive.read(NOTICES).unwrap(), b"notices");
    }
}

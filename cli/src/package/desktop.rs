//! Lays a game out as Linux, Windows or macOS expects it.

use super::bundle::Bundle;
use super::icons::{self, ICON};
use super::licenses::NOTICES;
use super::project::Project;
use footlight::platform::Archive;
use footlight::{Error, Result};
use std::path::Path;

pub(super) struct Game {
    name: String,
    version: String,
    target: String,
    pub program: Vec<u8>,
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

    pub fn bundle(
        mut self,
        mut assets: Bundle,
        notices: String,
        single_file: bool,
    ) -> Result<Bundle> {
        let icon = assets
            .files
            .get(ICON)
            .map(|bytes| footlight::raw::formats::image::decode(ICON, bytes))
            .transpose()?;
        if self.os() == "windows" {
            let branded =
                super::windows::brand(self.program, &self.name, &self.version, icon.as_ref());
            self.program =
                branded.map_err(|error| error.context("the program's icon and version"))?;
        }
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
                if let Some(icon) = &icon {
                    bundle.add(&format!("{resources}icon.icns"), icons::icns(icon)?);
                }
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
            ("CFBundleIconFile", "icon"),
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

    /// The headers of a 64-bit program, and one section of zeros.
    fn empty_exe() -> Vec<u8> {
        let mut bytes = vec![0; 0x600];
        let fields: [(usize, &[u8]); 12] = [
            (0, b"MZ"),
            (0x3c, &[0x40]),
            (0x40, b"PE\0\0\x64\x86\x01"),
            (0x54, &[0xf0, 0, 0x22, 0, 0x0b, 0x02]),
            (0x78, &[0, 0x10, 0, 0, 0, 0x02]),
            (0x90, &[0, 0x20, 0, 0, 0, 0x04]),
            (0xc4, &[16]),
            (0x148, b".text"),
            (0x150, &[0, 0x02]),
            (0x154, &[0, 0x10]),
            (0x158, &[0, 0x02]),
            (0x15c, &[0, 0x04]),
        ];
        fields
            .into_iter()
            .for_each(|(at, field)| bytes[at..][..field.len()].copy_from_slice(field));
        bytes
    }

    #[test]
    fn a_windows_program_gets_its_icon_and_version() {
        let image = editpe::Image::parse(
            bundle("x86_64-pc-windows-gnu", false).files["sky-hop.exe"].clone(),
        )
        .unwrap();
        let resources = image.resource_directory().unwrap();
        let icon = footlight::formats::png::decode("", resources.get_main_icon().unwrap().unwrap())
            .unwrap();
        assert_eq!(icon.get(255, 255), Some(footlight::Color::RED));
        let info = resources.get_version_info().unwrap().unwrap();
        assert_eq!(
            (&*info.strings[0].strings["ProductName"], { info.info.file_version.major }),
            ("Sky Hop", 1 << 16)
        );
    }

    fn bundle(target: &str, single_file: bool) -> Bundle {
        let program = if target.contains("windows") { empty_exe() } else { b"program".repeat(100) };
        let (name, version, target) = ("sky-hop".into(), "1.0.0".into(), target.into());
        let mut assets = Bundle::default();
        assets.add("art/héros.txt", "art");
        let icon = footlight::Pixels::new(4, 4, footlight::Color::RED);
        assets.add(ICON, footlight::formats::png::encode(ICON, &icon).unwrap());
        let game = Game { name, version, target, program };
        game.bundle(assets, "notices".into(), single_file).unwrap()
    }

    #[test]
    fn each_system_gets_its_own_layout() {
        let paths = |target| Vec::from_iter(bundle(target, false).files.into_keys());
        assert_eq!(paths("x86_64-unknown-linux-gnu"), ["LICENSES.txt", "assets.zip", "sky-hop"]);
        assert_eq!(paths("x86_64-pc-windows-msvc"), ["LICENSES.txt", "assets.zip", "sky-hop.exe"]);
        let inside = [
            "Info.plist",
            "MacOS/sky-hop",
            "Resources/LICENSES.txt",
            "Resources/assets.zip",
            "Resources/icon.icns",
        ];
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

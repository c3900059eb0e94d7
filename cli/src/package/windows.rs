//! Puts a game's icon, name and version in its `.exe`.

use editpe::types::{VersionU16, VersionU32};
use editpe::{Image, VersionInfo, VersionStringTable};
use footlight::{Pixels, Result};

/// American English, and UTF-16. Windows looks up the texts under these.
const LANGUAGE: VersionU16 = VersionU16 { major: 0x0409, minor: 0x04b0 };

/// What the program has of these already, from its own build script, is kept.
pub(super) fn brand(
    program: Vec<u8>,
    name: &str,
    version: &str,
    icon: Option<&Pixels>,
) -> Result<Vec<u8>> {
    let mut image = Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    if let (Some(icon), None) = (icon, resources.get_main_icon()?) {
        resources.set_main_icon(&*super::icons::ico(icon)?)?;
    }
    if resources.get_version_info()?.is_none() {
        let mut parts =
            version.split(['.', '-', '+']).map(|it| it.parse().map_or(0, |it: u16| u32::from(it)));
        let [major, minor, patch] = [(); 3].map(|()| parts.next().unwrap_or(0));
        let mut info = VersionInfo { vars: vec![LANGUAGE], ..Default::default() };
        let number = VersionU32 { major: major << 16 | minor, minor: patch << 16 };
        (info.info.file_version, info.info.product_version) = (number, number);
        let (title, file) = (crate::new::title_of(name), format!("{name}.exe"));
        let texts = [
            ("FileDescription", &*title),
            ("FileVersion", version),
            ("OriginalFilename", &file),
            ("ProductName", &title),
            ("ProductVersion", version),
        ];
        let strings =
            texts.into_iter().map(|(key, text)| (key.to_owned(), text.to_owned())).collect();
        info.strings.push(VersionStringTable { key: "040904B0".to_owned(), strings });
        resources.set_version_info(&info)?;
    }
    image.set_resource_directory(resources)?;
    Ok(image.data().to_vec())
}

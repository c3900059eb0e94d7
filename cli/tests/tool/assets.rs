//! What the tool makes of a folder of assets: languages, prefabs, and files that are not for the engine.

use super::*;

/// Writes each text to its path under `folder`.
fn write_all(folder: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), text).unwrap();
    }
}

#[test]
fn languages_are_checked_and_the_keys_that_they_lack_are_listed() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let files = [
        ("text/en.ftl", "-name = Ada\ndoor = Door\nkey = Key\n  .tip = Opens\nui-yes = Aye\n"),
        ("text/de.ftl", "door = Tür\n"),
        ("text/de-AT.ftl", "key = Schlüssel\n"),
        ("text/fr.ftl", "door = Porte\rkey = Clé\r  .tip = Ouvre\r\nui-play = Jouer"),
    ];
    write_all(folder, &files);
    let lacks = |said: &str, name: &str| {
        let line = said.lines().find(|line| line.contains(&format!("{name} lacks")));
        line.map(|line| line.rsplit_once(": ").unwrap().1.to_owned())
    };
    let (code, said) = footlight(folder, &["check", "."]);
    assert!(code == 0 && said.contains("4 files loaded\n"), "{said}");
    assert_eq!(lacks(&said, "en.ftl"), None);
    assert_eq!(lacks(&said, "de.ftl").unwrap(), "key, key.tip");
    assert_eq!(lacks(&said, "de-AT.ftl").unwrap(), "key.tip");
    let french = lacks(&said, "fr.ftl").unwrap();
    assert!(french.contains("ui-quit,") && !french.contains("ui-play,"), "{french}");

    write_all(folder, &[("text/it.ftl", "door = Porta\n= Chiave\n")]);
    let (code, said) = footlight(&folder.join("text"), &["check", "de.ftl"]);
    assert_eq!((code, lacks(&said, "de.ftl").unwrap()), (0, "key, key.tip".into()), "{said}");
    let (code, said) = footlight(folder, &["check", "text"]);
    assert!(code == 1 && said.contains("FAIL  text/it.ftl:2: "), "{said}");
    assert!(said.contains("1 of 5 files failed"), "{said}");
}

#[test]
fn a_prefab_that_nests_another_is_found_and_drawn_from_any_folder() {
    for top in ["assets", "art"] {
        let folder = folder_with_sheet();
        let (folder, top) = (folder.path(), &folder.path().join(top));
        let outer = r#"(position: (70, 9), Health: 3, Camera: (), Sprite: (sheet: "a.json", anchor: (0, 0)),
            children: [(prefab: "hats/hat.prefab", position: (0, -1))])"#;
        let hat = r#"(Sprite: (image: "a.png", anchor: (0, 0)))"#;
        let broken = r#"(prefab: "hats/hat.prefab", Sprite: (image: "gone.png"))"#;
        let files =
            [("foes/slime.prefab", outer), ("hats/hat.prefab", hat), ("foes/b.prefab", broken)];
        write_all(top, &files);
        write_all(top, &[("settings.ini", "[window]\nwidth = wide")]);
        for name in ["a.png", "a.json"] {
            fs::rename(folder.join(name), top.join(name)).unwrap();
        }
        let (whole, out) = (top.join("foes/slime.prefab"), folder.join("out.png"));
        let (whole, out, data) =
            (whole.to_str().unwrap(), out.to_str().unwrap(), folder.join("data"));
        for (from, name) in [
            (folder, whole),
            (folder, Path::new(whole).strip_prefix(folder).unwrap().to_str().unwrap()),
            (top, "foes/slime.prefab"),
            (&top.join("foes"), "slime.prefab"),
            (&top.join("hats"), "../foes/slime.prefab"),
        ] {
            let (code, said) = footlight(from, &["check", name]);
            assert!(code == 0 && said.contains("prefab, 2 nodes"), "{said}");
            assert_eq!(footlight(from, &["render", name, "-o", out]), (0, String::new()));
            let expected = [Color::RED, Color::BLUE, Color::RED, Color::TRANSPARENT];
            assert_eq!(picture(out.as_ref()).rgba(), expected.map(Color::to_array));
        }
        let view = ["view", whole, "--headless", "--ticks", "2", "--dump-tree", "--data-dir"];
        let (code, said) = footlight(folder, &[&view[..], &[data.to_str().unwrap()]].concat());
        assert!(code == 0 && said.contains("a.png") && !said.contains("wide"), "{said}");
        let (code, said) = footlight(&top.join("foes"), &["check", "b.prefab"]);
        assert!(code == 1 && said.contains("FAIL  b.prefab:1: gone.png: no such file"), "{said}");
    }
}

#[test]
fn art_that_the_engine_cannot_read_is_named_unless_the_game_reads_it() {
    let folder = folder_with_sheet();
    let folder = folder.path();
    let foreign = [
        ("a.bmp", "BM6"),
        ("b.PSD", "8BPS"),
        ("c.fbx", "Kaydara"),
        ("d.xm", "Extended"),
        ("e.woff", "wOFF"),
        ("f.vox", "VOX "),
    ];
    write_all(folder, &foreign);
    write_all(folder, &[("a.psd", "8BPS"), ("words.it", "Ciao"), ("maps.tiled-project", "{}")]);
    fs::copy(folder.join("a.png"), folder.join("really a png.tga")).unwrap();
    let (code, said) = footlight(folder, &["check", "."]);
    assert!(code == 1 && said.contains("6 of 9 files failed"), "{said}");
    for (name, _) in foreign {
        let is_named = |line: &str| {
            line.starts_with(&format!("FAIL  {name}: ")) && line.contains("not supported")
        };
        assert!(said.lines().any(is_named), "{name}: {said}");
    }
    assert!(
        said.contains("a.psd: the source of the image beside it, which is not shipped"),
        "{said}"
    );
    assert_eq!(footlight(folder, &["check", ".", "--own", "bmp,psd,fbx,xm,woff,.vox"]).0, 0);
}

#[test]
fn a_gif_with_any_name_is_an_animation_a_tileset_and_a_texture() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    // One pixel, which is red and then blue.
    let frame = |code: u8| {
        [&b"\x21\xf9\x04\0\x05\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\x02"[..], &[code, 1, 0]].concat()
    };
    let header = b"GIF89a\x01\0\x01\0\x80\0\0\xff\0\0\0\0\xff".to_vec();
    fs::write(folder.join("a.png"), [header, frame(0x44), frame(0x4c), b";".to_vec()].concat())
        .unwrap();
    let map = r#"<map width="1" height="1" tilewidth="1" tileheight="1"><imagelayer><image source="a.png"/></imagelayer></map>"#;
    let model = "mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";
    write_all(folder, &[("a.tmx", map), ("a.obj", model), ("a.mtl", "newmtl m\nmap_Kd a.png\n")]);
    assert!(footlight(folder, &["check", "a.png"]).1.contains("sheet, 2 frames"));
    let drawn = |name: &str, frame: &str, x, y| {
        assert_eq!(
            footlight(folder, &["render", name, "-o", "out.png", "--frame", frame]),
            (0, String::new())
        );
        picture(&folder.join("out.png")).get(x, y).unwrap()
    };
    assert_eq!([drawn("a.png", "1", 0, 0), drawn("a.tmx", "0", 0, 0)], [Color::BLUE, Color::RED]);
    let texel = drawn("a.obj", "0", 200, 300);
    assert!(texel.r > 150 && texel.b < 50, "{texel:?}");
}

//! The tool, as a program.

#[path = "tool/assets.rs"]
mod assets;

use footlight::formats::png;
use footlight::{Color, Pixels};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The exit status, and all that it prints.
fn footlight(folder: &Path, args: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_footlight"));
    let output =
        command.current_dir(folder).args(args).env_remove("FOOTLIGHT_RENDERER").output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn corpus() -> PathBuf {
    let default = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../shared/corpus");
    std::env::var_os("FOOTLIGHT_CORPUS").map_or_else(default, PathBuf::from)
}

/// A folder with `a.json`, a sheet whose frames are a red pixel and a blue one.
fn folder_with_sheet() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let pixels = Pixels::from_fn(2, 1, |x, _| [Color::RED, Color::BLUE][x as usize]);
    fs::write(folder.path().join("a.png"), png::encode("", &pixels).unwrap()).unwrap();
    let frame = |x| format!(r#""{x}": {{"frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}}}"#);
    let sheet =
        format!(r#"{{"frames": {{{}, {}}}, "meta": {{"image": "a.png"}}}}"#, frame(0), frame(1));
    fs::write(folder.path().join("a.json"), sheet).unwrap();
    folder
}

fn picture(path: &Path) -> Pixels {
    png::decode("", &fs::read(path).unwrap()).unwrap()
}

#[test]
fn a_map_is_drawn_with_each_of_its_flips() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let code = |x: u32, y: u32| Color::rgb(x as u8, y as u8, 200);
    fs::write(folder.join("tuilé.PNG"), png::encode("", &Pixels::from_fn(2, 2, code)).unwrap())
        .unwrap();
    let cells = Vec::from_iter((0..8_u32).map(|flips| (1 | flips << 29).to_string())).join(",");
    let map = format!(
        r#"<map width="9" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" tilewidth="2" tileheight="2"><image source="../tuilé.PNG"/></tileset>
        <layer width="9" height="1"><data encoding="csv">{cells},0</data></layer></map>"#
    );
    fs::create_dir(folder.join("my maps")).unwrap();
    fs::write(folder.join("my maps/a.tmx"), map).unwrap();
    assert_eq!(
        footlight(&folder.join("my maps"), &["render", "a.tmx", "-o", "../map.png"]),
        (0, String::new())
    );

    let expected = Pixels::from_fn(18, 2, |x, y| {
        let flips = x / 2;
        // Undone in reverse: the diagonal flip is made first.
        let (u, v) = ((x % 2) ^ (flips >> 2 & 1), y ^ (flips >> 1 & 1));
        match flips {
            8 => Color::TRANSPARENT,
            _ if flips & 1 == 1 => code(v, u),
            _ => code(u, v),
        }
    });
    assert_eq!(picture(&folder.join("map.png")).rgba(), expected.rgba());
    assert_eq!(footlight(folder, &["render", "tuilé.PNG", "-o", "copy.png"]).0, 0);
    assert_eq!(picture(&folder.join("copy.png")), picture(&folder.join("tuilé.PNG")));
}

#[test]
fn a_script_converts_to_a_replay_and_back() {
    let folder = tempfile::tempdir().unwrap();
    let script = "0 seed 3\n30 press Enter\n40 text Ada\n";
    fs::write(folder.path().join("a.txt"), script).unwrap();
    assert_eq!(footlight(folder.path(), &["convert", "a.txt", "-o", "a.replay"]).0, 0);
    assert_eq!(footlight(folder.path(), &["convert", "a.replay", "-o", "b.txt"]).0, 0);
    assert_eq!(fs::read_to_string(folder.path().join("b.txt")).unwrap(), script);
}

#[test]
fn a_failure_names_its_cause_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("empty.png"), "").unwrap();
    fs::write(folder.path().join("a.doc"), "words").unwrap();
    fs::write(folder.path().join("a.json"), "[1]").unwrap();
    let cases = [
        ("render empty.png -o out.png", 1, "empty.png: the file is empty"),
        ("render gone.tmx -o out.png", 1, "gone.tmx: no such file"),
        ("render a.doc -o out.png", 1, "a.doc: its name is not that of an image"),
        ("render a.json -o out.png", 1, "a.json: it has no picture"),
        ("view empty.png", 1, "empty.png: the file is empty"),
        ("check", 2, "<PATH>"),
        ("render empty.png -o empty.png", 2, "would overwrite"),
        ("render empty.png", 2, "--output"),
        ("render empty.png -o out.png --renderer abacus", 2, "auto, gpu or cpu"),
        ("paint", 2, "'paint'"),
    ];
    for (args, expected, words) in cases {
        let (code, log) = footlight(folder.path(), &Vec::from_iter(args.split(' ')));
        assert!(
            code == expected && log.matches("error:").count() == 1 && log.contains(words),
            "{args}: {code} {log}"
        );
    }
    assert!(!folder.path().join("out.png").exists());
}

#[test]
#[ignore = "needs the corpus and a GPU driver"]
fn maps_of_the_corpus_match_tileds_own_pictures() {
    let corpus = corpus().join("tiled");
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.png");
    let own = [
        "tiled-examples/desert",
        "tiled-examples/perspective_walls",
        "rs-tiled/tiled_flipped",
        "rs-tiled/tiled_group_layers",
        "rs-tiled/tiled_image_layers",
        "rs-tiled/tiled_xml",
        "rs-tiled/folder/tiled_relative_paths",
        "pytiled-parser/layer_tests/infinite_map/map",
    ];
    let own = own.map(|map| (map.to_owned(), format!("{map}.tmx.reference.png")));
    let encodings =
        ["csv", "base64", "base64_gzip", "base64_zlib", "base64_zstandard"].map(|name| {
            (
                format!("rs-tiled/tiled_{name}"),
                "rs-tiled/tiled_csv.tmx.no-objects.reference.png".to_owned(),
            )
        });
    for (index, (map, reference)) in own.into_iter().chain(encodings).enumerate() {
        for renderer in ["cpu", "gpu"].into_iter().take(if index < 3 { 2 } else { 1 }) {
            let args = [
                "render",
                &format!("{map}.tmx"),
                "-o",
                out.to_str().unwrap(),
                "--renderer",
                renderer,
            ];
            assert_eq!(footlight(&corpus, &args).0, 0, "{map}");
            let [found, expected] =
                [&out, &corpus.join(&reference)].map(|path| footlight::Image::new(picture(path)));
            assert!(
                (found.size(), found.texels()) == (expected.size(), expected.texels()),
                "{map} on {renderer}"
            );
        }
    }
}

#[test]
fn any_frame_of_a_sheet_is_drawn() {
    let folder = folder_with_sheet();
    let render =
        |frame| footlight(folder.path(), &["render", "a.json", "-o", "out.png", "--frame", frame]);
    assert_eq!(render("1").0, 0);
    assert_eq!(picture(&folder.path().join("out.png")), Pixels::new(1, 1, Color::BLUE));
    assert_eq!(
        render("2"),
        (1, "error: a.json: there is no frame 2, only 2, counted from 0\n".into())
    );
}

#[test]
fn a_check_has_a_line_for_each_asset_and_fails_if_any_does() {
    let folder = folder_with_sheet();
    let check = || footlight(folder.path(), &["check", "."]);
    fs::write(folder.path().join("notes.txt"), "not a script").unwrap();
    let good = "ok    ./a.json: sheet, 2 frames, 0 clips\nok    ./a.png: image, 2x1\n";
    let (code, text) = check();
    assert_eq!(
        (code, text.replace('\\', "/")),
        (0, format!("{good}2 files loaded; skipped 1 file of other kinds\n"))
    );

    fs::remove_file(folder.path().join("a.png")).unwrap();
    fs::write(folder.path().join("b.ron"), "(lives: 3,\n").unwrap();
    let (code, text) = check();
    let wanted =
        ["FAIL  a.json: ", "a.png: no such file", "FAIL  b.ron:", "error: 2 of 2 files failed"];
    assert!(code == 1 && wanted.iter().all(|words| text.contains(words)), "{text}");
}

#[test]
fn the_viewer_animates_steps_zooms_and_pans() {
    let folder = folder_with_sheet();
    let seen = |script: &str| {
        fs::write(folder.path().join("keys.txt"), script).unwrap();
        let args = "view a.json --headless --data-dir data --script keys.txt --screenshot out.png";
        assert_eq!(footlight(folder.path(), &Vec::from_iter(args.split(' '))), (0, String::new()));
        let picture = picture(&folder.path().join("out.png"));
        [640, 652].map(|x| picture.get(x, 360).filter(|color| color.g == 0))
    };
    assert_eq!(seen("3 end"), [Some(Color::RED), None]);
    assert_eq!(seen("15 end"), [Some(Color::BLUE), None]);
    assert_eq!(seen("1 press Period\n4 press Equal\n25 end"), [Some(Color::BLUE); 2]);
    assert_eq!(seen("1 down ArrowLeft\n3 up ArrowLeft\n5 end"), [None, Some(Color::RED)]);
}

#[test]
#[ignore = "needs the corpus"]
fn every_2d_font_and_sound_file_of_the_corpus_passes_the_check() {
    let folders = "check aseprite audio bmfont ini jpeg ldtk png spritesheet tiled";
    let (code, text) = footlight(&corpus(), &Vec::from_iter(folders.split(' ')));
    assert!(
        code == 0 && text.lines().filter(|line| line.starts_with("ok ")).count() > 450,
        "{text}"
    );
}

#[test]
#[ignore = "needs the corpus"]
fn partly_clear_pixels_of_the_corpus_keep_their_colours() {
    let (folder, corpus) = (tempfile::tempdir().unwrap(), corpus().join("aseprite/asefile"));
    let out = folder.path().join("out.png");
    assert_eq!(
        footlight(&corpus, &["render", "blend_normal.aseprite", "-o", out.to_str().unwrap()]).0,
        0
    );
    let [found, expected] = [out, corpus.join("blend_normal.png")].map(|path| picture(&path));
    assert!(
        found.rgba().iter().zip(expected.rgba()).all(|(a, b)| a == b || a[3] == 0 && b[3] == 0)
    );
}

#[test]
fn a_file_in_an_assets_folder_may_not_refer_outside_it() {
    let folder = folder_with_sheet();
    let sheet =
        fs::read_to_string(folder.path().join("a.json")).unwrap().replace("a.png", "../a.png");
    for (name, expected) in [("art", 0), ("assets", 1)] {
        fs::create_dir(folder.path().join(name)).unwrap();
        fs::write(folder.path().join(name).join("a.json"), &sheet).unwrap();
        let (code, text) = footlight(folder.path(), &["check", name]);
        assert_eq!(
            (code, text.contains("assets/a.json: ../a.png: this is outside")),
            (expected, expected == 1),
            "{text}"
        );
    }
}

#[test]
fn a_check_understands_prefabs_and_saves() {
    let folder = folder_with_sheet();
    let save = include_str!("../../crates/footlight/tests/footlight/saves/format-1.save");
    let edited = save.replace(save.lines().nth(1).unwrap(), "checksum: off");
    let files = [
        ("a.prefab", "(Sprite: (sheet: \"a.json\"), children: [(Health: 3)])".to_owned()),
        ("b.prefab", "(\nSprite: (image: \"gone.png\"))".to_owned()),
        ("1.save", save.to_owned()),
        ("1.spare", save.replace("42", "43")),
        ("2.save", edited.replace("42,", "42 43")),
        ("3.save", "footlight save 3\n".to_owned()),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let (status, said) = footlight(folder.path(), &["check", "."]);
    for line in [
        "a.prefab: prefab, 2 nodes; only the game can check Health",
        "b.prefab:2: gone.png: no such file",
        "1.save: save, version 1, 2026-03-01 18:05, \"Zoë's mine\"",
        "1.spare: it is damaged or cut short",
        "2.save:8: ",
        "3.save: it is from a newer version",
        "4 of 8 files failed",
    ] {
        assert!(status == 1 && said.contains(line), "{line}\n{said}");
    }
}

#[test]
fn a_model_is_checked_framed_and_viewed_and_a_bad_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("far.obj"), "v 900 0 0\nv 1000 0 0\nv 900 100 0\nf 1 2 3\n").unwrap();
    let (status, text) = footlight(folder, &["check", "."]);
    assert!(
        status == 0 && text.contains("model, 1 node") && text.contains("100.00x100.00"),
        "{text}"
    );
    assert_eq!(footlight(folder, &["render", "far.obj", "-o", "a.png"]).0, 0);
    let drawn = picture(&folder.join("a.png"));
    assert_eq!((drawn.size().to_array(), drawn.get(0, 0)), ([512; 2], Some(Color::TRANSPARENT)));
    assert!(drawn.get(200, 300).is_some_and(|color| color.a == 255 && color.r > 150));
    assert!(
        footlight(folder, &["render", "far.obj", "-o", "a.png", "--frame", "1"])
            .1
            .contains("only frame 0")
    );
    let view =
        ["view", "far.obj", "--headless", "--data-dir", "data", "--ticks", "2", "--dump-tree"];
    assert!(footlight(folder, &view).1.contains("Solid(Mesh(3 vertices"));

    fs::write(folder.join("far.obj"), "v 0 0 0\nf 1 1 7\n").unwrap();
    for command in [&["check", "far.obj"][..], &["render", "far.obj", "-o", "a.png"], &view] {
        let (status, text) = footlight(folder, command);
        assert!(status == 1 && text.contains("far.obj:2: vertex 7 is out of range"), "{text}");
    }
}

#[test]
#[ignore = "needs the corpus and a GPU driver"]
fn every_corpus_model_has_one_outline_on_both_renderers() {
    let (_, listing) = footlight(&corpus(), &["check", "gltf", "obj"]);
    let failures = Vec::from_iter(listing.lines().filter(|line| line.starts_with("FAIL")));
    assert!(failures.is_empty(), "{failures:?}");
    let models = listing
        .lines()
        .filter_map(|line| Some(line.strip_prefix("ok")?.split_once(": model")?.0.trim()));
    let folder = tempfile::tempdir().unwrap();
    let mut count = 0;
    for model in models {
        let is_animated = listing
            .lines()
            .any(|line| line.contains(&format!("{model}: model")) && !line.contains("0 clips"));
        let [cpu, gpu] = ["cpu", "gpu"].map(|renderer| {
            let (out, frame) = (folder.path().join("a.png"), if is_animated { "7" } else { "0" });
            let args = [
                "render",
                model,
                "-o",
                out.to_str().unwrap(),
                "--frame",
                frame,
                "--renderer",
                renderer,
            ];
            assert_eq!(footlight(&corpus(), &args).0, 0, "{model}");
            picture(&out)
        });
        // The GPU smooths its edges, so each may reach a pixel past the other.
        let stray = |own: &Pixels, other: &Pixels| {
            let is_inked =
                |picture: &Pixels, x, y| picture.get(x, y).is_some_and(|color| color.a > 0);
            let is_near = |x: u32, y: u32| {
                (0..9).any(|at| {
                    is_inked(other, (x + at % 3).wrapping_sub(1), (y + at / 3).wrapping_sub(1))
                })
            };
            let inked =
                (0..512 * 512).map(|at| (at % 512, at / 512)).filter(|&(x, y)| is_inked(own, x, y));
            assert!(inked.clone().count() > 2000, "{model}");
            inked.filter(|&(x, y)| !is_near(x, y)).count()
        };
        let strays = [stray(&cpu, &gpu), stray(&gpu, &cpu)];
        assert!(strays[0] == 0 && strays[1] <= 30, "{model}: {strays:?}");
        count += 1;
    }
    assert!(count > 40);
}

#[test]
fn a_theme_is_checked_as_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Theme.ron"), "(sounds: (click: \"gone.wav\"))").unwrap();
    let (code, log) = footlight(folder.path(), &["check", "."]);
    assert!(code == 1 && log.contains("gone.wav"), "{log}");
}

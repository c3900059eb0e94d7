use crate::{as_saved, corpus, damaged};
use footlight_formats::ini::Ini;
use std::collections::BTreeMap;

const SAMPLE: &str = "\
[Window] ; the screen
  Width = 800   ; pixels
height: 600 # pixels
title = \"Café ; €5\" # quoted
empty = ; nothing
also = # nothing

[look]
color = #ff8800 ; orange
colors = #fff, #000
folder = C:\\new
list = 1;2#3
[WINDOW]
width=1024
";

fn pairs(ini: &Ini) -> Vec<String> {
    ini.entries().map(|entry| format!("{}={}", entry.name, entry.value)).collect()
}

#[test]
fn every_way_of_saving_reads_the_same() {
    let expected = [
        "window.width=800",
        "window.height=600",
        "window.title=Café ; €5",
        "window.empty=",
        "window.also=",
        "look.color=#ff8800",
        "look.colors=#fff, #000",
        "look.folder=C:\\new",
        "look.list=1;2#3",
        "window.width=1024",
    ];
    for bytes in as_saved(SAMPLE) {
        let ini = Ini::parse("a.ini", &bytes).unwrap();
        assert_eq!(pairs(&ini), expected);
        assert_eq!(ini.get("Window.Width", 0), 1024);
        assert_eq!(ini.faults().count(), 0);
    }
}

#[test]
fn writing_keeps_comments_order_and_line_endings() {
    let text = "; top\r\n[a]\r\n x : 1  ; one\r\n\r\n; about b\r\n[b]\r\ny =";
    let mut ini = Ini::parse("a.ini", text.as_bytes()).unwrap();
    for (name, value) in [("A.X", "2"), ("a.new", " padded "), ("b.y", "3"), ("c.z", "4")] {
        ini.set(name, value).unwrap();
    }
    let expected = "; top\r\n[a]\r\n x : 2  ; one\r\nnew = \" padded \"\r\n\r\n; about b\r\n[b]\r\ny = 3\r\n\r\n[c]\r\nz = 4\r\n";
    assert_eq!(String::from_utf8(ini.to_bytes()).unwrap(), expected);
}

#[test]
fn what_a_plain_line_cannot_hold_is_escaped() {
    let mut ini = Ini::parse("a.ini", b"[best]\nname = Bo ; who\n\"old\" = 1\n").unwrap();
    for (name, value) in [("best.World 1: Caves", "7"), ("best.name", "x\n[evil]"), ("a].b", "2")] {
        ini.set(name, value).unwrap();
    }
    let expected = r#"a].b = 2
[best]
"name" := "x\n[evil]" ; who
"old" = 1
"World 1: Caves" := "7"
"#;
    assert_eq!(String::from_utf8(ini.to_bytes()).unwrap(), expected);
    assert_eq!(ini.text("best.\"old\""), Some("1"));
}

#[test]
fn a_file_never_grows_past_what_can_be_read() {
    for start in [&b""[..], b"\xff\xfe"] {
        let mut ini = Ini::parse("a.ini", start).unwrap();
        let stored =
            (0..99).take_while(|key| ini.set(&format!("a.{key}"), "x".repeat(99_999)).is_ok());
        let stored = stored.count();
        assert!((20..99).contains(&stored) && ini.set("a.0", "x".repeat(999_999)).is_err());
        assert_eq!(Ini::parse("a.ini", &ini.to_bytes()).unwrap().entries().count(), stored);
    }
}

#[test]
fn the_whole_lines_before_damage_are_salvaged() {
    let (ini, damage) = Ini::salvage("a.ini", b"[a]\nb = 1\nc = 23\0\0\0\nd = 4\n");
    assert_eq!(pairs(&ini), ["a.b=1"]);
    assert_eq!(
        damage.unwrap().to_string(),
        format!("a.ini: {}", footlight_formats::text::NOT_TEXT)
    );
}

#[test]
fn a_line_that_makes_no_sense_is_named_and_the_rest_is_read() {
    let ini = Ini::parse("a.ini", b"[a]\nwidth 800\nb = 1\n[oops\n").unwrap();
    let faults: Vec<_> = ini.faults().map(|fault| fault.to_string()).collect();
    assert!(
        faults[0].starts_with("a.ini:2: `width 800`: expected")
            && faults[1].starts_with("a.ini:4:")
    );
    assert_eq!(pairs(&ini), ["a.b=1"]);
    assert!(Ini::parse("a.ini", &vec![b' '; 5 << 20]).is_err());
}

#[test]
fn any_name_and_value_read_back_and_disturb_no_other() {
    let mut rng = fastrand::Rng::with_seed(1);
    let pieces = Vec::from_iter("aB \t;#\"'“”=:\\,.[]é日\n\r\0\u{feff}\u{85}\u{a0}".chars());
    for _ in 0..1500 {
        let saved = rng.choice(as_saved(SAMPLE)).unwrap();
        let bytes = if rng.bool() { saved } else { damaged(SAMPLE.as_bytes(), &mut rng) };
        let Ok(mut ini) = Ini::parse("a.ini", &bytes) else { continue };
        let all = |ini: &Ini| BTreeMap::from_iter(ini.entries().map(|it| (it.name, it.value)));
        let mut expected = all(&ini);
        let names = ["window.height", "window.title", "window.empty", "look.", "new.", ""];
        let mut name = String::new();
        for _ in 0..4 {
            let mut text = |most| {
                String::from_iter((0..rng.u32(..most)).map(|_| pieces[rng.usize(..pieces.len())]))
            };
            let (value, end) = (text(6), text(4));
            if rng.bool() {
                name = format!("{}{end}", rng.choice(names).unwrap());
            }
            ini.set(&name, &value).unwrap();
            assert_eq!(ini.text(&name), Some(&*value));
            expected.insert(name.to_lowercase(), value);
        }
        assert_eq!(all(&Ini::parse("a.ini", &ini.to_bytes()).unwrap()), expected);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn real_files_are_read_and_written_back_unchanged() {
    let cases = [
        ("inih/bom.ini", "bom_section.bom_name", "bom_value"),
        ("inih/normal.ini", "comment_test.test1", "1;2;3"),
        ("inih/normal.ini", "comment_test.test;3", "345"),
        ("inih/normal.ini", "comment_test.test7", ""),
        ("inih/normal.ini", "colon_tests.funny4", "two : colons"),
        ("inih/normal.ini", "section 2.happy", "4"),
        ("inih/no_value.ini", "section1.key1", "val1"),
        ("gqe/settings.cfg", "window.depth", "32"),
    ];
    for (file, name, value) in cases {
        let bytes = std::fs::read(corpus("ini").join(file)).unwrap();
        let ini = Ini::parse(file, &bytes).unwrap();
        assert_eq!((ini.text(name), ini.to_bytes()), (Some(value), bytes), "{file}");
    }
}

#[test]
fn typed_getters_read_what_people_write_and_otherwise_take_the_default() {
    let ini = Ini::parse("a.ini", b"a=YES\nb=Off\nc=0,5\nd=1,000\ne=nan\nf=#F80\ng=300\nh=800.0")
        .unwrap();
    assert!(ini.get("a", false) && !ini.get("b", true) && ini.get("missing", true));
    assert_eq!(["c", "d", "e"].map(|name| ini.get(name, 9.0)), [0.5, 9.0, 9.0]);
    assert_eq!(ini.get("f", footlight_draw::Color::BLACK).to_string(), "#ff8800");
    assert_eq!((ini.get("g", 7_u8), ini.get("h", 0), ini.get("c", 3)), (7, 800, 3));
}

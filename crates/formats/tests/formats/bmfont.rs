//! BMFont files.

use crate::{as_saved, corpus, damaged};
use footlight_draw::{Color, Pixels, Region};
use footlight_formats::bmfont::{BmFont, MAX_GLYPHS, Page};

const TEXT: &str = r#"info face="Café size=9" size=-12 charset="" unicode=1 padding=0,0,0,0 outline=0
common lineHeight=14 base=11 scaleW=32 scaleH=32 pages=2 packed=0
page id=0 file="première page.png"
page id=1 file=second.png
chars count=3
char id=-1   x=0  y=0  width=1  height=1  xoffset=0   yoffset=0  xadvance=5  page=0  chnl=15
char id=34 letter=""" x=1 y=2 width=3 height=4 xoffset=-1 yoffset=2 xadvance=6 page=0 chnl=15
char id=128512 x=5 y=6 width=7 height=8 xoffset=0 yoffset=-3 xadvance=9 page=1 chnl=15
novelty of=2031
kernings count=1
kerning first=34 second=128512 amount=-2
"#;

const XML: &str = r#"<?xml version="1.0"?>
<font>
  <common base="11" lineHeight="14"/> <info size="12" face="Café" novelty="1"/>
  <pages><page file="second.png" id="1"/><page id="0" file="première page.png"/></pages>
  <chars>
    <char id="-1" x="0" y="0" width="1" height="1" xadvance="5"/>
    <char id="34" x="1" y="2" width="3" height="4" xoffset="-1" yoffset="2" xadvance="6.0"/>
    <char id="128512" x="5" y="6" width="7" height="8" yoffset="-3" xadvance="9" page="1"/>
  </chars>
  <kernings><kerning first="34" second="128512" amount="-2"/></kernings>
</font>
"#;

fn binary() -> Vec<u8> {
    let words =
        |words: &[i32]| words.iter().flat_map(|&word| (word as u16).to_le_bytes()).collect();
    let blocks: [Vec<u8>; 5] = [
        words(&[-12, 0x40, 100, 1, 0, 0, 0, 0]),
        words(&[14, 11, 32, 32, 2, 0, 0, 0]),
        "première page.png\0second.png\0".into(),
        words(
            &[
                [-1, -1, 0, 0, 1, 1, 0, 0, 5, 0xf00],
                [34, 0, 1, 2, 3, 4, -1, 2, 6, 0xf00],
                [0xf600, 1, 5, 6, 7, 8, 0, -3, 9, 0xf01],
            ]
            .concat(),
        ),
        words(&[34, 0, 0xf600, 1, -2]),
    ];
    let mut file = b"BMF\x03".to_vec();
    for (block, kind) in blocks.into_iter().zip(1..) {
        file.push(kind);
        file.extend((block.len() as u32).to_le_bytes().into_iter().chain(block));
    }
    file
}

fn parse(bytes: impl AsRef<[u8]>) -> Result<BmFont, String> {
    BmFont::parse("a.fnt", bytes.as_ref()).map_err(|error| error.to_string())
}

#[test]
fn all_three_forms_read_the_same_however_they_are_saved() {
    let font = parse(TEXT).unwrap();
    assert_eq!((font.size, font.line_height, font.base), (12, 14, 11));
    assert_eq!(font.pages, ["première page.png", "second.png"]);
    let (quote, smile) = (font.glyphs[&'"'], font.glyphs[&'😀']);
    assert_eq!((quote.region, quote.offset.x, quote.advance), (Region::new(1, 2, 3, 4), -1, 6));
    assert_eq!((smile.page, font.missing.unwrap().advance, font.kerning[&('"', '😀')]), (1, 5, -2));
    for bytes in [as_saved(TEXT), as_saved(XML), vec![binary()]].concat() {
        assert_eq!(parse(bytes).unwrap(), font);
    }
}

#[test]
fn faults_name_the_file_the_place_and_the_cause() {
    let many = (0x10000..)
        .take(MAX_GLYPHS)
        .map(|id| format!("char id={id} x=0 y=0 width=0 height=0 xadvance=1\n"));
    let cases: [(Vec<u8>, &str); 13] = [
        ("".into(), "a.fnt: the file is empty"),
        ("Dear diary".into(), "a.fnt: this is not a TrueType, OpenType or BMFont font"),
        ("{}".into(), "a.fnt: BMFont's JSON form is not supported"),
        (TEXT.replace("width=3", "width=99999").into(), "a.fnt:7: `width` is \"99999\", but"),
        (TEXT.split("xadvance=9").next().unwrap().into(), "a.fnt:8: `xadvance` is missing"),
        (TEXT.split("chars count").next().unwrap().into(), "a.fnt: the font has no characters"),
        (
            TEXT.replace("page=1", "page=2").into(),
            "a.fnt: a character is on page 2, which is missing",
        ),
        (TEXT.replace("page id=0", "page id=2").into(), "a.fnt: page 0 is missing"),
        (TEXT.replace("novelty", "distanceField").into(), "a.fnt:9: distance-field fonts are not"),
        (XML.replace("x=\"5\"", "x=\"five\"").into(), "a.fnt:8: `x` is \"five\""),
        (binary()[..50].into(), "a.fnt: byte 46: the file is cut short"),
        (b"BMF\x02".into(), "a.fnt: byte 3: only version 3"),
        (
            (TEXT.to_owned() + &many.collect::<String>()).into(),
            "a.fnt:65545: the font is over the limit",
        ),
    ];
    for (bytes, expected) in cases {
        let error = parse(bytes).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
}

#[test]
fn a_code_page_and_absent_characters_are_warned_of() {
    let old = TEXT.replace("charset=\"\" unicode=1", "charset=\"RUSSIAN\" unicode=0");
    let warnings = parse(old.replace("count=3", "count=30")).unwrap().warnings;
    assert!(warnings[0].contains("RUSSIAN") && warnings[1].contains("3 of 30"), "{warnings:?}");
}

#[test]
fn glyphs_are_found_in_colour_grey_and_packed_pages() {
    let white = |a| Color { a, ..Color::WHITE };
    let mixed = Color::rgba(10, 20, 200, 40);
    for (outline, common, channel, texel, expected) in [
        (0, "", 15, mixed, mixed),
        (0, "", 0, Color::RED, Color::RED),
        (0, "", 15, Color::rgb(90, 90, 90), white(90)),
        (0, "packed=1", 4, mixed, white(10)),
        (0, "packed=1", 2, mixed, white(20)),
        (0, "packed=1", 1, mixed, white(200)),
        (0, "packed=1", 8, mixed, white(40)),
        (0, "packed=1", 15, mixed, mixed),
        (0, "alphaChnl=3 redChnl=3", 15, Color::rgba(0, 70, 0, 0), white(70)),
        (0, "alphaChnl=4 redChnl=4", 15, Color::rgb(255, 70, 0), white(70)),
        (1, "packed=1 greenChnl=2", 2, mixed, Color::rgba(0, 0, 0, 40)),
        (1, "packed=1 blueChnl=2", 1, mixed, Color::rgb(145, 145, 145)),
        (1, "alphaChnl=2", 15, Color::rgb(200, 200, 200), Color::rgb(145, 145, 145)),
    ] {
        let font = parse(format!(
            "info outline={outline}\ncommon lineHeight=1 {common}\npage id=0 file=a.png\n\
             char id=65 x=0 y=0 width=1 height=1 xadvance=1 chnl={channel}"
        ));
        let (font, pixels) = (font.unwrap(), Pixels::new(2, 1, texel));
        let color = |x| Page::new(&font, pixels.clone()).color(&font.glyphs[&'A'], x, 0);
        assert_eq!([color(0), color(1)], [expected, Color::TRANSPARENT], "{common} {channel}");
    }
}

#[test]
fn damaged_files_give_an_error_or_a_font_whose_pages_are_there() {
    let mut rng = fastrand::Rng::with_seed(7);
    for file in [TEXT.into(), XML.into(), binary()].iter().cycle().take(6000) {
        match parse(damaged(file, &mut rng)) {
            Err(error) => assert!(error.starts_with("a.fnt:"), "{error}"),
            Ok(font) => {
                assert!(font.size > 0 && font.line_height > 0);
                assert!(
                    font.glyphs.values().all(|g| g.page < font.pages.len() || g.region.is_empty())
                );
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_corpus_fonts_read_as_their_files_say() {
    let read = |name| parse(std::fs::read(corpus("bmfont").join(name)).unwrap()).unwrap();
    let font = read("pixijs/font.fnt");
    assert_eq!(font, read("pixijs/font-text.fnt"));
    assert_eq!((font.glyphs.len(), font.kerning[&('A', ' ')]), (5, -1));
    assert_eq!(read("pixijs/split_font.fnt").glyphs[&'D'].page, 1);
    let large = read("raylib/dejavu.fnt");
    assert_eq!((large.size, large.glyphs.len(), large.warnings.len()), (16, 1111, 0));
}

const DIVO: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<Font size="12" family="Café" height="14" style="Regular">
 <Char width="3" offset="0 10" rect="0 0 0 0" code=" "/>
 <Char width="7" offset="-1 2" rect="1 3 6 8" code="A"><Kerning advance="-2" id="&quot;"/></Char>
 <Char width="5" offset="0 4" rect="9 3 4 6" code="é"/>
</Font>
"#;

#[test]
fn font_builders_three_forms_read_the_same_however_they_are_saved() {
    let other = |kind: &str, glyphs: [&str; 3]| {
        let [space, a, e] = glyphs;
        format!(
            r#"<font type="{kind}"><description size="12"/><metrics ascender="10" height="14"/><texture file="a.png"/>
            <chars><char id=" " advance="3" {space}/><char id="é" advance="5" {e}/>
            <char id="A" advance="7" {a}><kerning id='"' advance="-2"/></char></chars></font>"#
        )
    };
    let ghl = other(
        "GHL",
        [
            r#"rect="0 0 0 0" offset="0 0""#,
            r#"rect="1 3 6 8" offset="-1 8""#,
            r#"rect="9 3 4 6" offset="0 6""#,
        ],
    );
    let apart = |[x, y, w, h, left, up]: [i32; 6]| {
        format!(
            r#"rect_x="{x}" rect_y="{y}" rect_w="{w}" rect_h="{h}" offset_x="{left}" offset_y="{up}""#
        )
    };
    let ngl =
        other("NGL", [&apart([0; 6]), &apart([1, 3, 6, 8, -1, 8]), &apart([9, 3, 4, 6, 0, 6])]);
    for bytes in as_saved(DIVO).into_iter().chain([ghl.into(), ngl.into()]) {
        let font = BmFont::parse("fonts/a.xml", &bytes).unwrap();
        assert_eq!((font.size, font.line_height, font.base), (12, 14, 10));
        assert_eq!((font.pages, font.glyphs.len()), (vec!["a.png".to_owned()], 3));
        let a = font.glyphs[&'A'];
        assert_eq!(
            (a.region, a.offset.to_array(), a.advance),
            (Region::new(1, 3, 6, 8), [-1, 2], 7)
        );
        assert_eq!((font.kerning[&('A', '"')], font.glyphs[&'é'].offset.y), (-2, 4));
    }
}

#[test]
fn a_damaged_font_builder_file_is_named_with_its_line() {
    for (from, to, cause) in [
        ("1 3 6 8", "1 3 6", ":4: `rect` is \"1 3 6\", but must be 4 whole numbers"),
        ("1 3 6 8", "1 3 6 9999", ":4: a character is 0 to 2048 pixels"),
        ("code=\"é\"", "code=\"ab\"", ":5: `code` is \"ab\", but must be one character"),
        ("height=\"14\"", "", ":2: `height` is missing"),
    ] {
        let error = parse(DIVO.replace(from, to)).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..2000 {
        match BmFont::parse("a", &damaged(DIVO.as_bytes(), &mut rng)) {
            Ok(font) => assert!(font.size > 0 && font.pages.len() == 1),
            Err(error) => assert_eq!(error.file, "a"),
        }
    }
}

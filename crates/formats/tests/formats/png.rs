use crate::{corpus, damaged};
use footlight_draw::{Color, Pixels};
use footlight_formats::png;

#[test]
fn a_picture_reads_back_and_a_damaged_one_is_an_error_that_names_it() {
    let pixels = Pixels::from_fn(9, 7, |x, y| Color::rgba(x as u8 * 20, y as u8 * 30, 5, 200));
    let bytes = png::encode("a.png", &pixels).unwrap();
    assert_eq!(png::decode("a.png", &bytes).unwrap(), pixels);

    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        match png::decode("a.png", &damaged(&bytes, &mut rng)) {
            Ok(read) => assert_eq!(read, pixels),
            Err(error) => assert_eq!(error.file, "a.png"),
        }
    }
    let wide = png::encode("wide.png", &Pixels::new(40_000, 1, Color::RED)).unwrap();
    assert!(png::decode("wide.png", &wide).unwrap_err().cause.contains("over the limit"));
}

#[test]
#[ignore = "needs the corpus"]
fn every_kind_of_png_loads_and_interlacing_changes_nothing() {
    let folder = corpus("png/pngsuite");
    let load = |name: &str| {
        std::fs::read(folder.join(name)).ok().map(|bytes| png::decode(name, &bytes).unwrap())
    };
    let mut pairs = 0;
    for entry in std::fs::read_dir(&folder).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(".png") {
            let pixels = load(&name).unwrap();
            assert!(
                name.contains("tp") || pixels.rgba().iter().any(|pixel| pixel[3] > 0),
                "{name}"
            );
            if let Some(plain) =
                name.strip_prefix("basi").and_then(|rest| load(&format!("basn{rest}")))
            {
                assert_eq!(pixels, plain, "{name}");
                pairs += 1;
            }
        }
    }
    assert!(pairs > 0);
    let grey = load("basn0g08.png").unwrap();
    assert_eq!(grey.get(5, 0), Some(Color::rgb(5, 5, 5)));
}

//! Runs each example for some ticks, and compares what it shows with `expected/NAME.png`.

macro_rules! examples {
    ($($name:ident $path:literal $ticks:literal;)*) => {$(
        #[path = $path]
        #[expect(dead_code, reason = "its `main` is not called here")]
        mod $name;

        #[test]
        #[allow(clippy::default_constructed_unit_structs, reason = "some have fields")]
        fn $name() {
            let game = $name::game().setting("window.width", 640).setting("window.height", 360);
            game.test($name::Demo::default()).step($ticks).assert_picture(stringify!($name));
        }
    )*};
}

mod hosts;
mod maps;
mod physics;
mod sound;
mod space;
mod sprites;
mod text;
mod tutorial;
mod ui;

examples! {
    cursor "../../cursor.rs" 1;
    cameras "../../cameras.rs" 1;
    layering "../../layering.rs" 40;
    materials "../../materials.rs" 30;
    minimap "../../minimap.rs" 30;
    module "../../module.rs" 110;
    particles "../../particles.rs" 60;
    shapes "../../shapes.rs" 1;
    transitions "../../transitions.rs" 172;
    tweens "../../tweens.rs" 55;
    visitor "../../visitor.rs" 60;
}

#[test]
#[cfg(feature = "gpu")]
#[ignore = "needs a GPU driver"]
fn on_a_gpu_the_materials_swirl_and_every_third_row_is_darker() {
    let game = materials::game().setting("window.width", 640).setting("window.height", 360);
    let picture = game.args(["--renderer", "gpu"]).test(materials::Demo).step(30).picture();
    let at = |x, y| picture.get(x, y).unwrap();
    assert!(at(320, 30).b < at(320, 31).b - 20);
    let greens = (170..470).map(|x| at(x, 250).g);
    assert!(greens.clone().max().unwrap() - greens.min().unwrap() > 40);
}

#[test]
fn the_gallery_has_every_example() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let gallery = std::fs::read_to_string(root.join("../docs/gallery.md")).unwrap();
    let names = include_str!("../../Cargo.toml").split("path = \"").skip(1);
    let files = Vec::from_iter(names.filter_map(|rest| rest.split('"').next()));
    assert!(files.len() > 20);
    for file in files {
        assert!(gallery.contains(&format!("(../examples/{file})")), "{file}");
    }
}

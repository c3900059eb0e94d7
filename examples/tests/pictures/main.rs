//! Runs each example for some ticks, and compares what it shows with `expected/NAME.png`.

macro_rules! examples {
    ($($name:ident $path:literal $ticks:literal;)*) => {$(
        #[path = $path]
        #[expect(dead_code, reason = "its `main` is not called here")]
        mod $name;

        #[test]
        fn $name() {
            let game = $name::game().setting("window.width", 640).setting("window.height", 360);
            game.test($name::Demo::default()).step($ticks).assert_picture(stringify!($name));
        }
    )*};
}

mod maps;
mod physics;
mod sound;
mod sprites;
mod text;

examples! {
    cursor "../../cursor.rs" 1;
}

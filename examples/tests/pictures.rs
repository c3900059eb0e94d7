//! Runs each example for some ticks, and compares what it shows with `expected/NAME.png`.

macro_rules! examples {
    ($($name:ident $path:literal $ticks:literal;)*) => {
        $(
            #[path = $path]
            #[expect(dead_code, reason = "its `main` is not called here")]
            mod $name;
        )*

        mod looks_as_expected {$(
            #[test]
            fn $name() {
                use crate::$name::{Demo, game};
                let game = game().setting("window.width", 640).setting("window.height", 360);
                game.test(Demo::default()).step($ticks).assert_picture(stringify!($name));
            }
        )*}
    };
}

examples! {
    cursor "../cursor.rs" 1;
}

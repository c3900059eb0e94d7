//! The examples about physics.

examples! {
    maze "../../maze.rs" 50;
}

#[cfg(feature = "physics2d")]
examples! {
    bodies "../../bodies.rs" 110;
    platforms "../../platforms.rs" 120;
}

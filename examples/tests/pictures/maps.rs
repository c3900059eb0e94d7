//! The examples about maps.

examples! {
    levels "../../levels.rs" 1;
    map "../../map.rs" 30;
    scrolling "../../scrolling.rs" 100;
}

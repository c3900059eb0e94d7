//! A small top-down adventure, made with Footlight.
fn main() {}

//! The footlight tool.
fn main() {}

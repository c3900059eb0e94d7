//! Footlight's benchmark workloads.
fn main() {}

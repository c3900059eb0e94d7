//! The scene, through its public API.

mod interpolation;
mod model;
mod queries;
mod scenery;
mod space;
mod tree;
mod unwinding;

#[derive(Clone, Debug, PartialEq)]
struct Health(i32);

#[derive(Clone, Debug, PartialEq)]
struct Name(String);

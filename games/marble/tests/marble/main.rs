//! Marble's tests.

mod pilot;
mod story;

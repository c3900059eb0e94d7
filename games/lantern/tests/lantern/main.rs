//! Lantern, played in the harness, as a program, and in a window.

mod command_line;
mod story;
#[cfg(target_os = "linux")]
mod window;

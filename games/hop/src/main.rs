//! Hop, as a program.

// On Windows, a release opens no console beside its window.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    hop::game().run(hop::Title)
}

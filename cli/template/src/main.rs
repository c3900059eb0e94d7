//! Starts the game. All the rest is in the library, where the tests can reach it.

// Without this, Windows opens a console beside a shipped game.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    game::game().run(game::Title)
}

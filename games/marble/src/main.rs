//! Marble, as a program.

fn main() -> std::process::ExitCode {
    marble::game().run(marble::Title::new())
}

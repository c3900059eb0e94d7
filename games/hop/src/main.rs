//! Hop, as a program.

fn main() -> std::process::ExitCode {
    hop::game().run(hop::Title)
}

//! Lantern, as a program.

fn main() -> std::process::ExitCode {
    lantern::game().run(lantern::splash())
}

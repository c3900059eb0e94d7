//! Hop's tests.

mod command_line;
mod feel;
mod pilot;
mod routes;
mod story;

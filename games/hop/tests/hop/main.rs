//! Hop's tests.

mod command_line;
mod feel;
mod online;
mod pilot;
mod relay;
mod routes;
mod story;

//! Whole games, through the facade.

mod cameras;
mod crashes;
mod drawing;
mod parity;
mod stage;
mod text;

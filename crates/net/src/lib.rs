//! Footlight's online play: two to four players, with rollback over UDP.
//!
//! Each machine runs the whole game, and only the players' actions travel. ggrs guesses those that have
//! yet to arrive, and says when to go back and run ticks again. Those who join talk only to the host,
//! which passes on what they send each other, so only the host needs an open port.
#![forbid(unsafe_code)]

mod driver;
mod identity;
mod install;
mod lobby;
mod online;
mod packet;
mod rollback;
mod sample;
mod session;
mod vetting;
mod wire;

pub use install::{Notices, install};
pub use online::{Online, OnlineStatus};

/// Reads `bytes` as the body of a packet, for the fuzzer.
pub fn is_packet_body(bytes: &[u8]) -> bool {
    match packet::Body::decode(bytes) {
        Some(packet::Body::Game { message, .. }) => vetting::vet(&message).is_some(),
        body => body.is_some(),
    }
}

/// The most players in one game.
const MOST_PLAYERS: usize = 4;
/// The longest input delay, in ticks.
const LONGEST_DELAY: u8 = 20;

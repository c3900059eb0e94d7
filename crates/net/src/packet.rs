//! What travels, and its bytes. `docs/online.md` describes the layout.

use crate::identity::Identity;
use bincode::Options;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: [u8; 4] = *b"\x89FLN";
const VERSION: u8 = 1;
/// The most bytes in a datagram.
pub(crate) const LARGEST: usize = 8192;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Packet {
    pub from_host: bool,
    /// Drawn by a player who joins. It is on all that passes between them and the host.
    pub token: u64,
    /// `None` if it is of another version, of which only the header can be read.
    pub body: Option<Body>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Body {
    /// Repeated until the game starts. The next three answer it.
    Hello(Identity),
    Refused(Refusal),
    Waiting {
        here: u8,
        players: u8,
    },
    Start {
        you: u8,
        terms: Terms,
    },
    /// One of ggrs's.
    Game {
        round: u8,
        from: u8,
        to: u8,
        message: Vec<u8>,
    },
    /// The hash of a state that no input can change any more.
    Check {
        round: u8,
        turn: u64,
        hash: u64,
    },
    /// Someone has gone, and the rest play on from an earlier turn.
    Regroup(Round),
    Bye,
    Diverged {
        turn: u64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Refusal {
    Build,
    Assets,
    Full,
}

/// A `Meeting`, and the input delay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Terms {
    pub players: u8,
    pub delay: u8,
    pub seed: u64,
    pub window: (u32, u32, f32),
    pub choice: String,
    pub settings: Vec<(String, String)>,
}

/// A stretch of the game in which no one leaves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Round {
    pub number: u8,
    /// Turns are ticks, except that they go on being counted after the game has ended.
    pub first_turn: u64,
    /// A bit for each player.
    pub present: u8,
}

impl Round {
    pub fn players(self) -> impl Iterator<Item = usize> + Clone {
        (0..crate::MOST_PLAYERS).filter(move |&player| self.has(player))
    }

    pub fn has(self, player: usize) -> bool {
        player < crate::MOST_PLAYERS && self.present >> player & 1 != 0
    }
}

pub(crate) fn coding() -> impl Options {
    bincode::options().with_limit(LARGEST as u64)
}

impl Body {
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        coding().deserialize(bytes).ok()
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    (xxh3_64(bytes) as u32).to_le_bytes()
}

impl Packet {
    /// `None` if it would be too large.
    pub fn encode(from_host: bool, token: u64, body: &Body) -> Option<Vec<u8>> {
        let mut bytes = [&MAGIC[..], &[VERSION, from_host.into()], &token.to_le_bytes()].concat();
        coding().serialize_into(&mut bytes, body).ok()?;
        bytes.extend(checksum(&bytes));
        (bytes.len() <= LARGEST).then_some(bytes)
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let (checked, sum) = bytes.split_last_chunk()?;
        let (&[version, from_host], rest) = checked.strip_prefix(&MAGIC)?.split_first_chunk()?;
        let (token, body) = rest.split_first_chunk().filter(|_| checksum(checked) == *sum)?;
        let body = if version == VERSION { Some(Body::decode(body)?) } else { None };
        Some(Self { from_host: from_host != 0, token: u64::from_le_bytes(*token), body })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn any_body(rng: &mut fastrand::Rng) -> Body {
        let mut text = || String::from_iter((0..rng.usize(..20)).map(|_| rng.char(..)));
        let (choice, settings) = (text(), vec![(text(), text())]);
        let (small, large) = (rng.u8(..), rng.u64(..));
        match rng.u8(..6) {
            0 => Body::Hello(Identity { build: large, assets: !large }),
            1 => {
                let window = (rng.u32(..), rng.u32(..), rng.f32());
                let terms =
                    Terms { players: small, delay: 1, seed: large, window, choice, settings };
                Body::Start { you: small, terms }
            }
            2 => Body::Game { round: small, from: 1, to: 2, message: choice.into_bytes() },
            3 => Body::Check { round: small, turn: large >> (small % 64), hash: large },
            4 => Body::Regroup(Round { number: small, first_turn: large, present: !small }),
            _ => Body::Bye,
        }
    }

    #[test]
    fn a_packet_reads_back_and_a_damaged_one_is_dropped() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            let (from_host, token, body) = (rng.bool(), rng.u64(..), any_body(&mut rng));
            let mut bytes = Packet::encode(from_host, token, &body).unwrap();
            assert_eq!(Packet::decode(&bytes), Some(Packet { from_host, token, body: Some(body) }));
            let at = rng.usize(..bytes.len());
            assert_eq!(Packet::decode(&bytes[..at]), None);
            bytes[at] ^= rng.u8(1..);
            assert_eq!(Packet::decode(&bytes), None);
            // Even with a checksum that fits, it is read or refused with no panic.
            crate::is_packet_body(&bytes[14..bytes.len() - 4]);
        }
    }

    #[test]
    fn another_version_is_known_by_its_header_and_too_much_is_not_sent() {
        let mut bytes = [&MAGIC[..], &[VERSION + 1, 0], &7_u64.to_le_bytes(), b"new"].concat();
        bytes.extend(checksum(&bytes));
        assert_eq!(Packet::decode(&bytes), Some(Packet { from_host: false, token: 7, body: None }));
        let huge = Body::Game { round: 0, from: 0, to: 1, message: vec![0; LARGEST] };
        assert_eq!(Packet::encode(true, 7, &huge), None);
    }
}

//! The socket.

use crate::packet::{Body, LARGEST, Packet};
use footlight_core::{Error, Result};
use std::io::ErrorKind;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Instant;

/// Datagrams that one turn reads, so that a flood cannot stop the frames.
const MOST_READ: usize = 512;
/// Copies of a packet that is not sent again if it is lost.
const COPIES: usize = 5;

pub(crate) struct Wire {
    socket: UdpSocket,
    is_host: bool,
}

/// The other end of a line: the host, or for the host, a player who has joined.
#[derive(Clone, Copy)]
pub(crate) struct Peer {
    pub address: SocketAddr,
    pub token: u64,
    pub heard: Instant,
}

impl Peer {
    pub fn new(address: SocketAddr, token: u64) -> Self {
        Self { address, token, heard: Instant::now() }
    }

    pub fn is(&self, other: &Self) -> bool {
        (self.address, self.token) == (other.address, other.token)
    }
}

impl Wire {
    /// `address` is `ADDRESS:PORT`, or a port.
    pub fn listen(address: &str) -> Result<Self> {
        let anywhere = |port| SocketAddr::from((Ipv4Addr::UNSPECIFIED, port));
        let parsed = address.trim().parse().map(anywhere).or_else(|_| address.trim().parse());
        let wrong = |_| Error::usage("expected a port up to 65535, or ADDRESS:PORT");
        Self::bind(parsed.map_err(wrong)?, true)
    }

    /// One that can reach `host`, and that only this machine can reach if that is where the host is.
    pub fn towards(host: SocketAddr) -> Result<Self> {
        let own = match host.ip() {
            ip if ip.is_loopback() => ip,
            ip if ip.is_ipv4() => Ipv4Addr::UNSPECIFIED.into(),
            _ => Ipv6Addr::UNSPECIFIED.into(),
        };
        Self::bind((own, 0).into(), false)
    }

    fn bind(address: SocketAddr, is_host: bool) -> Result<Self> {
        let socket = UdpSocket::bind(address)?;
        socket.set_nonblocking(true)?;
        Ok(Self { socket, is_host })
    }

    pub fn address(&self) -> Option<SocketAddr> {
        self.socket.local_addr().ok()
    }

    /// One that cannot be sent is as good as lost.
    pub fn send(&self, to: &Peer, body: &Body) {
        if let Some(bytes) = Packet::encode(self.is_host, to.token, body)
            && let Err(error) = self.socket.send_to(&bytes, to.address)
        {
            log::debug!("could not send to {}: {error}", to.address);
        }
    }

    pub fn send_last(&self, to: &Peer, body: &Body) {
        (0..COPIES).for_each(|_| self.send(to, body));
    }

    /// The well-formed packets that have come from the other side. One of another version has no body.
    pub fn receive(&self) -> Vec<(Peer, Option<Body>)> {
        let (mut packets, mut buffer) = (Vec::new(), [0; LARGEST]);
        for _ in 0..MOST_READ {
            match self.socket.recv_from(&mut buffer) {
                Ok((length, address)) => {
                    let packet = Packet::decode(&buffer[..length]);
                    let packet = packet.filter(|packet| packet.from_host != self.is_host);
                    packets.extend(packet.map(|it| (Peer::new(address, it.token), it.body)));
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Windows reports here that an earlier packet found no one, or that this one is too long.
                Err(_) => {}
            }
        }
        packets
    }
}

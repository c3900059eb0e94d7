//! A bad network, on this machine's loopback.

use std::net::{SocketAddr, UdpSocket};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// Each way.
const DELAY_MS: u64 = 100;
const JITTER_MS: u64 = 20;
const LOSS: f32 = 0.05;

/// Passes packets between a host and one player: late, out of order, and not all of them.
pub struct Relay {
    /// For the player to join.
    pub address: SocketAddr,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl Relay {
    pub fn to(host: SocketAddr) -> Self {
        let (socket, stop) =
            (UdpSocket::bind("127.0.0.1:0").unwrap(), Arc::<AtomicBool>::default());
        let (address, stopped) = (socket.local_addr().unwrap(), Arc::clone(&stop));
        socket.set_read_timeout(Some(Duration::from_millis(2))).unwrap();
        let thread = std::thread::spawn(move || {
            let (mut rng, mut buffer) = (fastrand::Rng::with_seed(1), [0; 8192]);
            let (mut player, mut under_way) = (None, Vec::new());
            while !stopped.load(Ordering::Relaxed) {
                if let Ok((length, from)) = socket.recv_from(&mut buffer) {
                    player = Some(from).filter(|&from| from != host).or(player);
                    let to = if from == host { player } else { Some(host) };
                    let delay = rng.u64(DELAY_MS - JITTER_MS..=DELAY_MS + JITTER_MS);
                    let due = Instant::now() + Duration::from_millis(delay);
                    let to = to.filter(|_| rng.f32() >= LOSS);
                    under_way.extend(to.map(|to| (due, to, buffer[..length].to_vec())));
                }
                for (_, to, bytes) in under_way.extract_if(.., |(due, ..)| *due <= Instant::now()) {
                    let _ = socket.send_to(&bytes, to);
                }
            }
        });
        Self { address, stop, thread: Some(thread) }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

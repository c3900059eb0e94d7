//! SIGTERM, SIGINT and SIGHUP, as a request to close the window.

use footlight_core::{Event, Module, Result, Services};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError, Weak};
use std::time::{Duration, Instant};

/// What a game has to save in, however soon a second signal comes. A terminal that closes, `timeout` and
/// a log-off each send two at once.
const GRACE: Duration = Duration::from_millis(500);

/// When the first signal came, for the games that are running.
static RUNNING: Mutex<Weak<OnceLock<Instant>>> = Mutex::new(Weak::new());

fn running() -> MutexGuard<'static, Weak<OnceLock<Instant>>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A module that turns the first signal to end the program into [`Event::CloseRequested`]. A second one
/// ends the program as usual, and so does any while there is no such module or clone of one.
#[derive(Clone, Debug)]
pub struct Signals {
    first: Arc<OnceLock<Instant>>,
    is_sent: bool,
}

impl Signals {
    /// Starts listening.
    pub fn catch() -> Self {
        static LISTENING: Once = Once::new();
        let mut running = running();
        let first = running.upgrade().unwrap_or_default();
        *running = Arc::downgrade(&first);
        LISTENING
            .call_once(|| _ = listen().inspect_err(|it| log::warn!("cannot catch signals: {it}")));
        Self { first, is_sent: false }
    }
}

impl Module for Signals {
    fn process(&mut self, services: &mut Services, _: Duration) -> Result {
        if self.first.get().is_some() && !std::mem::replace(&mut self.is_sent, true) {
            services.send(Event::CloseRequested);
        }
        Ok(())
    }
}

fn listen() -> std::io::Result<()> {
    let wanted = [SIGTERM, SIGINT].into_iter().chain((!ignores_hang_ups()).then_some(SIGHUP));
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    let serve = move || {
        for signal in &mut signals {
            let first = running().upgrade();
            if let Some(first) = first {
                if first.set(Instant::now()).is_ok() {
                    continue;
                }
                std::thread::sleep(GRACE.saturating_sub(first.wait().elapsed()));
            }
            let _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().name("signals".to_owned()).spawn(serve).map(drop)
}

/// As a program that `nohup` has started does.
#[expect(unsafe_code, reason = "this is a call to the system")]
fn ignores_hang_ups() -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new one the call only writes to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}

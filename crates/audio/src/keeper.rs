//! The thread that keeps a sound device open.

use crate::SoundDevice;
use crate::mix::Mixer;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

/// How often an open device is asked whether it still is.
const WATCH: Duration = Duration::from_millis(100);
/// The longest between attempts to open one. They start at `WATCH`, and double.
const RETRY: Duration = Duration::from_secs(1);

/// The game's end of the thread, which stops when this is dropped. It is not waited for, since a
/// driver may hang.
pub(crate) struct Keeper {
    /// A mixer each time that the device opens, and `None` each time that it is lost.
    news: Receiver<Option<Mixer>>,
    _stop: Sender<()>,
}

impl Keeper {
    pub fn start(mut device: Box<dyn SoundDevice>) -> Self {
        let ((tell, news), (stop, stopped)) = (mpsc::channel(), mpsc::channel());
        let thread = std::thread::Builder::new().name("sound device".to_owned());
        if let Err(error) = thread.spawn(move || keep(&mut *device, &tell, &stopped)) {
            log::warn!("there will be no sound: {error}");
        }
        Self { news, _stop: stop }
    }

    /// The last of what has happened since this was last called.
    pub fn news(&mut self) -> Option<Option<Mixer>> {
        self.news.try_iter().last()
    }
}

fn keep(device: &mut dyn SoundDevice, tell: &Sender<Option<Mixer>>, stopped: &Receiver<()>) {
    let goes_on_after = |wait| stopped.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    let (mut warned, mut wait) = (false, WATCH);
    loop {
        let mut mixer = None;
        let opened = device.open(&mut |rate| {
            let (new, feed) = Mixer::new(rate);
            mixer = Some(new);
            feed
        });
        match opened {
            Ok(()) => {
                if std::mem::take(&mut warned) {
                    log::info!("a sound device has opened");
                }
                let _ = tell.send(mixer);
                while device.is_open() {
                    if !goes_on_after(WATCH) {
                        return;
                    }
                }
                let _ = tell.send(None);
                wait = WATCH;
            }
            Err(error) if !std::mem::replace(&mut warned, true) => {
                log::warn!("no sound device, so the game is silent for now: {error}");
            }
            Err(_) => wait = RETRY.min(wait * 2),
        }
        if !goes_on_after(wait) {
            return;
        }
    }
}

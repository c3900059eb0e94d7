//! Sound devices, and the thread that keeps one open.

use crate::mix::Mixer;
use footlight_core::Result;
use kira::backend::Renderer;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

/// How often an open device is asked whether it still is.
const WATCH: Duration = Duration::from_millis(100);
/// The longest between attempts to open one. They start at `WATCH`, and double.
const RETRY: Duration = Duration::from_secs(1);

/// Somewhere for sound to go, for [`AudioModule::with_device`](crate::AudioModule::with_device). Its
/// methods run on a thread of their own, so they may take their time.
pub trait SoundDevice: Send + 'static {
    /// Starts to play: it gives `connect` its frames a second, and from then on pulls samples from the
    /// feed that it gets. After a failure, or once it is no longer open, this is called again.
    fn open(&mut self, connect: &mut dyn FnMut(u32) -> SoundFeed) -> Result;

    /// Whether it is still pulling from its feed.
    fn is_open(&mut self) -> bool;
}

/// The mix, for a [`SoundDevice`] to pull.
pub struct SoundFeed(pub(crate) Renderer);

impl SoundFeed {
    /// Fills `samples` with the next frames, interleaved, from -1 to 1. One channel gets left and
    /// right together, and any after the second get silence. It never waits for the game.
    pub fn fill(&mut self, samples: &mut [f32], channels: u16) {
        let channels = channels.max(1);
        let (frames, rest) =
            samples.split_at_mut(samples.len() - samples.len() % usize::from(channels));
        self.0.on_start_processing();
        self.0.process(frames, channels);
        rest.fill(0.0);
    }
}

/// The game's end of the thread, which stops when this is dropped. It is not waited for, since a
/// driver may hang.
pub(crate) struct Keeper {
    /// A mixer each time that the device opens, and `None` each time that it is lost.
    pub news: Receiver<Option<Mixer>>,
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

//! One sound on the mixing thread, and its remote control on the game's.

use super::reader::Reader;
use kira::Frame;
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use std::convert::Infallible;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// How a sound is to play until further notice.
#[derive(Clone)]
pub(super) struct Controls {
    /// Of the left and the right channel, at the start of the tick.
    pub gain_before: Frame,
    /// The same at its end.
    pub gain: Frame,
    /// Seconds that a change of gain takes, so that it makes no click.
    pub glide: f64,
    /// Frames of the clip in a second.
    pub speed: f64,
    pub loop_frames: Option<Range<u64>>,
    /// It stands still once it has glided to silence.
    pub paused: bool,
    /// It ends once it has glided to silence.
    pub stopped: bool,
}

/// The mixing thread only ever tries these locks, so it never waits.
struct Shared {
    controls: Mutex<Controls>,
    /// Taken out by the game's thread when it has finished. Kira would keep it, and with it the
    /// asset, until another sound starts.
    reader: Mutex<Option<Reader>>,
    finished: AtomicBool,
}

pub(super) struct Remote(Arc<Shared>);

impl Remote {
    pub fn send(&self, controls: Controls) {
        *lock(&self.0.controls) = controls;
    }

    pub fn stopped(self) -> Self {
        let mut controls = lock(&self.0.controls);
        (controls.gain, controls.stopped) = (Frame::ZERO, true);
        drop(controls);
        self
    }

    pub fn is_finished(&self) -> bool {
        self.0.finished.load(Ordering::Acquire)
    }

    /// Frees its clip and decoder if it has finished, and returns whether it has.
    pub fn release_if_finished(&self) -> bool {
        let finished = self.is_finished();
        if finished {
            *lock(&self.0.reader) = None;
        }
        finished
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Playback {
    shared: Arc<Shared>,
    controls: Controls,
    gain: Frame,
    /// The gain that it is gliding to.
    target: Frame,
    /// Frames until it gets there.
    gliding: u32,
}

impl Playback {
    pub fn new(reader: Reader, gain: Frame, controls: Controls) -> Self {
        let shared = Arc::new(Shared {
            controls: Mutex::new(controls.clone()),
            reader: Mutex::new(Some(reader)),
            finished: AtomicBool::new(false),
        });
        Self { shared, controls, gain, target: gain, gliding: 0 }
    }
}

impl SoundData for Playback {
    type Error = Infallible;
    type Handle = Remote;

    fn into_sound(self) -> Result<(Box<dyn Sound>, Remote), Infallible> {
        let remote = Remote(Arc::clone(&self.shared));
        Ok((Box::new(self), remote))
    }
}

impl Sound for Playback {
    fn on_start_processing(&mut self) {
        if let Ok(controls) = self.shared.controls.try_lock() {
            self.controls = controls.clone();
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        out.fill(Frame::ZERO);
        let Ok(mut reader) = self.shared.reader.try_lock() else { return };
        let Some(reader) = reader.as_mut() else { return };
        let controls = &self.controls;
        // `dt` is one over a whole number. Undoing that keeps a step of one frame exact.
        let rate = dt.recip().round();
        if self.target != controls.gain {
            (self.target, self.gliding) = (controls.gain, (controls.glide * rate).max(1.0) as u32);
        }
        reader.loop_frames.clone_from(&controls.loop_frames);
        let (step, halting) = (controls.speed / rate, controls.paused || controls.stopped);
        for out in out {
            if self.gliding > 0 {
                self.gain += (self.target - self.gain) / self.gliding as f32;
                self.gliding -= 1;
                if self.gliding == 0 {
                    self.gain = self.target;
                }
            } else if halting {
                break;
            }
            let frame = reader.read(step);
            *out = Frame::new(frame.left * self.gain.left, frame.right * self.gain.right);
        }
        if reader.is_finished() || (controls.stopped && self.gliding == 0) {
            self.shared.finished.store(true, Ordering::Release);
        }
    }

    fn finished(&self) -> bool {
        self.shared.finished.load(Ordering::Relaxed)
    }
}

//! Keeps a sound device open from the game's own frames, since a browser gives it no thread.

use crate::SoundDevice;
use crate::mix::Mixer;

pub(crate) struct Keeper {
    device: Box<dyn SoundDevice>,
    is_open: bool,
}

impl Keeper {
    pub fn start(device: Box<dyn SoundDevice>) -> Self {
        Self { device, is_open: false }
    }

    /// A mixer if the device has just opened, and `None` within if it has just been lost.
    pub fn news(&mut self) -> Option<Option<Mixer>> {
        if self.is_open {
            self.is_open = self.device.is_open();
            return (!self.is_open).then_some(None);
        }
        let mut mixer = None;
        let opened = self.device.open(&mut |rate| {
            let (new, feed) = Mixer::new(rate);
            mixer = Some(new);
            feed
        });
        self.is_open = opened.is_ok();
        self.is_open.then_some(mixer)
    }
}

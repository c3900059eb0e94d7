//! The machine's default sound device: on Linux its sound server, and otherwise through cpal. Kira's own back
//! end panics if a device that was lost fails to reopen, and never looks again for one that was missing.

mod buffer;
#[cfg(target_os = "linux")]
mod server;

use crate::{SoundDevice, SoundFeed};
use buffer::Buffer;
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample};
use cpal::{Stream, StreamConfig};
use footlight_core::{Error, Result};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

#[derive(Default)]
pub(crate) struct SystemDevice {
    #[cfg(target_os = "linux")]
    server: Option<server::Stream>,
    stream: Option<Stream>,
    buffer: Buffer,
    health: Arc<Health>,
}

/// What has happened to a stream since it was last asked. cpal itself reports a change of the default device.
#[derive(Default)]
struct Health {
    is_lost: AtomicBool,
    has_underrun: AtomicBool,
    /// It has had an error that may pass, and has taken no sound since.
    is_stuck: AtomicBool,
    /// The same was so when it was last asked.
    was_stuck: AtomicBool,
}

impl SoundDevice for SystemDevice {
    fn open(&mut self, connect: &mut dyn FnMut(u32) -> SoundFeed) -> Result {
        self.stream = None;
        #[cfg(target_os = "linux")]
        {
            self.server = None;
            match server::Stream::open(connect) {
                Ok(stream) => {
                    self.server = Some(stream);
                    return Ok(());
                }
                Err(error) => log::debug!("no sound server: {error}"),
            }
        }
        // ALSA prints a line for each thing that it tries. This keeps those of this thread.
        #[cfg(target_os = "linux")]
        let _chatter = alsa::Output::local_error_handler();
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or_else(|| Error::new("the system lists none"))?;
        let usual = device.default_output_config()?;
        let mut build = |buffer_size| {
            self.health = Arc::default();
            let config = StreamConfig { buffer_size, ..usual.config() };
            let build = match usual.sample_format() {
                SampleFormat::F64 => stream::<f64>,
                SampleFormat::I8 => stream::<i8>,
                SampleFormat::I16 => stream::<i16>,
                SampleFormat::I24 => stream::<cpal::I24>,
                SampleFormat::I32 => stream::<i32>,
                SampleFormat::I64 => stream::<i64>,
                SampleFormat::U8 => stream::<u8>,
                SampleFormat::U16 => stream::<u16>,
                SampleFormat::U24 => stream::<cpal::U24>,
                SampleFormat::U32 => stream::<u32>,
                _ => stream::<f32>,
            };
            build(&device, config, connect(config.sample_rate), Arc::clone(&self.health))
        };
        let stream =
            build(BufferSize::Fixed(self.buffer.frames)).or_else(|_| build(BufferSize::Default))?;
        stream.play()?;
        self.stream = Some(stream);
        Ok(())
    }

    fn is_open(&mut self) -> bool {
        #[cfg(target_os = "linux")]
        if let Some(server) = &self.server {
            return server.is_open();
        }
        let Health { is_lost, has_underrun, is_stuck, was_stuck } = &*self.health;
        let stays_stuck = is_stuck.load(Relaxed) && was_stuck.swap(true, Relaxed);
        // cpal cannot change the buffer of a stream that is open.
        let grows = has_underrun.swap(false, Relaxed) && self.buffer.underrun(Instant::now());
        if is_lost.load(Relaxed) || stays_stuck {
            log::info!("the sound device has gone or changed, and is being opened again");
        }
        !(is_lost.load(Relaxed) || stays_stuck || grows)
    }
}

/// Linux allows it only to some users. Elsewhere cpal or the system sees to it.
#[cfg(target_os = "linux")]
fn raise_priority(rate: u32) {
    if let Err(error) = audio_thread_priority::promote_current_thread_to_real_time(0, rate) {
        log::debug!("sound is mixed at the usual priority: {error}");
    }
}

fn stream<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    mut feed: SoundFeed,
    health: Arc<Health>,
) -> Result<Stream> {
    let channels = config.channels.max(1);
    let mut mixed = vec![0.0; 1024 * usize::from(channels)];
    let own = Arc::clone(&health);
    #[cfg(target_os = "linux")]
    let mut to_raise = Some(config.sample_rate);
    let fill = move |out: &mut [T], _: &_| {
        #[cfg(target_os = "linux")]
        to_raise.take().into_iter().for_each(raise_priority);
        own.is_stuck.store(false, Relaxed);
        own.was_stuck.store(false, Relaxed);
        for out in out.chunks_mut(mixed.len()) {
            feed.fill(&mut mixed[..out.len()], channels);
            out.iter_mut().zip(&mixed).for_each(|(out, &sample)| *out = convert(sample));
        }
    };
    let fail = move |error: cpal::Error| match error.kind() {
        ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
        ErrorKind::Xrun => health.has_underrun.store(true, Relaxed),
        // A plug-in of ALSA's may answer so for a moment after an underrun.
        ErrorKind::BackendError => {
            health.is_stuck.store(true, Relaxed);
            // At a raised priority, trying again at once would leave the plug-in no time to recover.
            std::thread::sleep(std::time::Duration::from_millis(1));
        }
        _ => health.is_lost.store(true, Relaxed),
    };
    Ok(device.build_output_stream(config, fill, fail, None)?)
}

/// The mix reaches 1, which cpal's conversions exclude: in 24 bits it would wrap round to -1.
fn convert<T: SizedSample + FromSample<f32>>(sample: f32) -> T {
    T::from_sample(sample.min(1.0 - f32::EPSILON / 2.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_scale_fits_in_24_bits() {
        assert_eq!(convert::<cpal::I24>(1.0).inner(), (1 << 23) - 1);
        assert_eq!(convert::<cpal::I24>(-1.0).inner(), -(1 << 23));
        assert_eq!(convert::<i16>(1.0), i16::MAX);
    }
}

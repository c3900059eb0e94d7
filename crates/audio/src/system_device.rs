//! The machine's default sound device, through cpal. Kira's own back end panics if a device that
//! was lost fails to reopen, and never looks again for one that was missing.

use crate::{SoundDevice, SoundFeed};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, Device, DeviceId, ErrorKind, FromSample, SampleFormat, SizedSample};
use cpal::{Stream, StreamConfig};
use footlight_core::{Error, Result};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// About 10 ms. Some systems' own choice is long enough to hear as a delay.
const BUFFER: BufferSize = BufferSize::Fixed(512);

#[derive(Default)]
pub(crate) struct SystemDevice {
    stream: Option<Stream>,
    id: Option<DeviceId>,
    lost: Arc<AtomicBool>,
}

impl SoundDevice for SystemDevice {
    fn open(&mut self, connect: &mut dyn FnMut(u32) -> SoundFeed) -> Result {
        self.stream = None;
        // ALSA prints a line for each thing that it tries. This keeps those of this thread.
        #[cfg(target_os = "linux")]
        let _chatter = alsa::Output::local_error_handler();
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or_else(|| Error::new("the system lists none"))?;
        let usual = device.default_output_config()?;
        let mut build = |buffer_size| {
            self.lost = Arc::default();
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
            build(&device, config, connect(config.sample_rate), Arc::clone(&self.lost))
        };
        let stream = build(BUFFER).or_else(|_| build(BufferSize::Default))?;
        stream.play()?;
        (self.stream, self.id) = (Some(stream), device.id().ok());
        Ok(())
    }

    fn is_open(&mut self) -> bool {
        // Plugging in headphones can change the default, and leave the old device working. With
        // ALSA the default is one name that the sound server routes.
        let is_default = || {
            cfg!(target_os = "linux")
                || cpal::default_host().default_output_device().and_then(|new| new.id().ok())
                    == self.id
        };
        !self.lost.load(Ordering::Relaxed) && is_default()
    }
}

fn stream<T: SizedSample + FromSample<f32>>(
    device: &Device,
    config: StreamConfig,
    mut feed: SoundFeed,
    lost: Arc<AtomicBool>,
) -> Result<Stream> {
    let channels = config.channels.max(1);
    let mut mixed = vec![0.0; 1024 * usize::from(channels)];
    let fill = move |out: &mut [T], _: &_| {
        for out in out.chunks_mut(mixed.len()) {
            feed.fill(&mut mixed[..out.len()], channels);
            out.iter_mut().zip(&mixed).for_each(|(out, &sample)| *out = convert(sample));
        }
    };
    let fail = move |error: cpal::Error| {
        let harmless = [ErrorKind::Xrun, ErrorKind::DeviceChanged, ErrorKind::RealtimeDenied];
        lost.fetch_or(!harmless.contains(&error.kind()), Ordering::Relaxed);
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

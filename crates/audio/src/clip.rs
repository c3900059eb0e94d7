//! The two kinds of asset: effects, which are decoded whole, and music, which is streamed.

use crate::decode::{Encoded, Fault, MUSIC_FRAMES, Shape, Stream, mix_down};
use footlight_core::{Asset, Loader, Result};
use footlight_formats::FormatError;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// Frames in a [`Sound`] file: 11 minutes at 48 kHz, which take 256 MiB in stereo.
const SOUND_FRAMES: u64 = 1 << 25;

/// What the mixer plays.
pub(crate) enum Clip {
    Decoded(Shape, Vec<f32>),
    Streamed(Encoded),
}

impl Clip {
    pub fn shape(&self) -> &Shape {
        match self {
            Self::Decoded(shape, _) | Self::Streamed(Encoded { shape, .. }) => shape,
        }
    }

    fn memory(&self) -> usize {
        match self {
            Self::Decoded(_, samples) => size_of_val(&samples[..]),
            Self::Streamed(encoded) => encoded.memory(),
        }
    }
}

/// A short sound, decoded when it loads, from a WAV, Ogg Vorbis, MP3 or FLAC file, or
/// with the feature `opus` from Ogg Opus.
///
/// ```
/// # use footlight_audio::*;
/// # use footlight_core::*;
/// fn beep(cx: &mut Context) -> Result {
///     let samples: Vec<_> = (0..4800).map(|frame| (frame as f32 * 0.1).sin() * 0.2).collect();
///     let beep = Handle::new("beep", Sound::from_samples(48_000, 1, &samples)?);
///     cx.audio().play(&beep);
///     Ok(())
/// }
/// ```
#[derive(Clone)]
pub struct Sound(pub(crate) Arc<Clip>);

/// A long sound, from the same formats as a [`Sound`]. It stays compressed in memory, and is decoded
/// as it plays.
#[derive(Clone)]
pub struct Music(pub(crate) Arc<Clip>);

impl Sound {
    /// Decodes the `bytes` of a file, which errors call `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        named(name, || {
            let encoded = Encoded::parse(bytes, SOUND_FRAMES)?;
            let samples = Stream::new(&encoded)?.all(&encoded)?;
            Ok(Self(Arc::new(Clip::Decoded(encoded.shape, samples))))
        })
    }

    /// A sound of interleaved `samples` from -1 to 1, at `rate` frames a second. It is an error if
    /// they are not one or more whole frames.
    pub fn from_samples(rate: u32, channels: u16, samples: &[f32]) -> Result<Self> {
        named("a sound made from samples", || {
            let mut shape = Shape::new(rate, channels)?;
            let count = samples.len();
            if count == 0 || !count.is_multiple_of(channels.into()) {
                return Err(format!("{count} samples are not whole frames of {channels} channels"));
            }
            shape.frames = count as u64 / u64::from(channels);
            Ok(Self(Arc::new(Clip::Decoded(shape, mix_down(channels, samples)))))
        })
    }

    /// Its samples: one for each frame if it is mono, and otherwise left and right in turn.
    pub fn samples(&self) -> &[f32] {
        match &*self.0 {
            Clip::Decoded(_, samples) => samples,
            Clip::Streamed(_) => unreachable!("a sound is decoded when it is made"),
        }
    }
}

impl Music {
    /// Checks and indexes the `bytes` of a file, which errors call `name`.
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        named(name, || {
            let encoded = Encoded::parse(bytes, MUSIC_FRAMES)?;
            Stream::check(&encoded)?;
            Ok(Self(Arc::new(Clip::Streamed(encoded))))
        })
    }
}

fn named<T>(name: &str, make: impl FnOnce() -> Result<T, Fault>) -> Result<T> {
    Ok(make().map_err(|fault| FormatError::new(name, fault))?)
}

macro_rules! in_common {
    ($($kind:ident)*) => {$(
        impl $kind {
            /// Its length in seconds.
            pub fn duration(&self) -> f32 {
                self.0.shape().seconds() as f32
            }

            /// Its length in frames, each of which has a sample for every channel.
            pub fn frames(&self) -> u64 {
                self.0.shape().frames
            }

            /// Frames in a second.
            pub fn rate(&self) -> u32 {
                self.0.shape().rate
            }

            /// The channels that it came with. More than two are mixed down to stereo.
            pub fn channels(&self) -> u16 {
                self.0.shape().channels
            }

            /// The frames that its file marks as the part to repeat.
            pub fn loop_points(&self) -> Option<Range<u64>> {
                self.0.shape().loop_points.clone()
            }
        }

        impl Asset for $kind {
            fn load(bytes: Vec<u8>, loader: &mut Loader<'_>) -> Result<Self> {
                Self::parse(loader.path(), &bytes)
            }

            fn memory(&self) -> usize {
                self.0.memory()
            }
        }

        impl fmt::Debug for $kind {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let Shape { frames, rate, channels, .. } = self.0.shape();
                let kind = stringify!($kind);
                write!(f, "{kind}({frames} frames, {rate} Hz, {channels} channels)")
            }
        }
    )*};
}

in_common!(Sound Music);

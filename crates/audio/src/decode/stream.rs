//! Decodes the blocks of a file as they are asked for.

use super::compressed::describe;
use super::{Codec, Encoded, Fault, guarded, wav};
use std::ops::Range;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::default::codecs::{AdpcmDecoder, FlacDecoder, MpaDecoder, VorbisDecoder};

/// One decoder's place in an [`Encoded`], which every call must be given.
pub(crate) struct Stream {
    decoder: Decoder,
    /// The block that the decoder's state is right for.
    next: usize,
    /// The frames that `samples` holds.
    held: Range<u64>,
    samples: Vec<f32>,
    unmixed: Vec<f32>,
}

enum Decoder {
    Pcm(wav::Pcm),
    Compressed(Box<dyn AudioDecoder>),
}

impl Stream {
    pub fn new(encoded: &Encoded) -> Result<Self, Fault> {
        let decoder = match &encoded.codec {
            Codec::Pcm(pcm) => Decoder::Pcm(*pcm),
            Codec::Compressed(codec) => Decoder::Compressed(guarded(|| {
                // The index of blocks does the trimming.
                let options = &AudioDecoderOptions::default().gapless(false);
                fn boxed(decoder: impl AudioDecoder + 'static) -> Box<dyn AudioDecoder> {
                    Box::new(decoder)
                }
                let decoder = match codec.codec {
                    CODEC_ID_FLAC => FlacDecoder::try_new(codec, options).map(boxed),
                    CODEC_ID_MP3 => MpaDecoder::try_new(codec, options).map(boxed),
                    CODEC_ID_VORBIS => VorbisDecoder::try_new(codec, options).map(boxed),
                    _ => AdpcmDecoder::try_new(codec, options).map(boxed),
                };
                decoder.map_err(describe)
            })?),
        };
        // Room for the usual blocks, so that the device's thread does not allocate.
        let room = |width: usize| Vec::with_capacity(4608 * width);
        let (samples, unmixed) = (room(2), room(encoded.shape.channels.min(8).into()));
        Ok(Self { decoder, next: 0, held: 0..0, samples, unmixed })
    }

    /// The whole sound, mixed down.
    pub fn all(mut self, encoded: &Encoded) -> Result<Vec<f32>, Fault> {
        let mut all = Vec::with_capacity(encoded.shape.frames as usize * encoded.shape.width());
        // MP3 is made to be cut anywhere, so a few of its packets may lack what they refer to.
        let mut excused = if is(encoded, CODEC_ID_MP3) { encoded.blocks.len() / 8 } else { 0 };
        for index in 0..encoded.blocks.len() {
            if let Err(fault) = self.decode(encoded, index) {
                let at = || format!("{fault}, at frame {}", self.held.start);
                excused = excused.checked_sub(1).ok_or_else(at)?;
            }
            all.extend_from_slice(&self.samples);
        }
        Ok(all)
    }

    /// The samples from `frame`, which is inside the sound, to the end of its block. A damaged block
    /// is silent.
    #[inline]
    pub fn read(&mut self, encoded: &Encoded, frame: u64) -> &[f32] {
        if !self.held.contains(&frame) {
            self.seek(encoded, frame);
        }
        &self.samples[(frame - self.held.start) as usize * encoded.shape.width()..]
    }

    fn seek(&mut self, encoded: &Encoded, frame: u64) {
        let wanted = encoded.blocks.partition_point(|block| block.frames.end <= frame);
        let first = first_needed(encoded, wanted);
        if !(first..=wanted).contains(&self.next) {
            self.next = first;
            if let Decoder::Compressed(decoder) = &mut self.decoder {
                decoder.reset();
            }
        }
        for index in self.next..=wanted {
            let _ = self.decode(encoded, index);
        }
    }

    /// Fills `samples` with exactly as many frames as the index says, also on failure.
    fn decode(&mut self, encoded: &Encoded, index: usize) -> Result<(), Fault> {
        let (block, channels) = (&encoded.blocks[index], usize::from(encoded.shape.channels));
        let unmixed = &mut self.unmixed;
        let result = guarded(|| {
            match &mut self.decoder {
                Decoder::Pcm(pcm) => pcm.decode(&block.packet.data, unmixed),
                Decoder::Compressed(decoder) => {
                    let decoded = decoder.decode(&block.packet).map_err(describe)?;
                    if decoded.spec().channels().count() != channels {
                        return Err("its number of channels changes".to_owned());
                    }
                    decoded.copy_to_vec_interleaved(unmixed);
                }
            }
            Ok(())
        });
        self.samples.clear();
        if let (Ok(()), Some(kept)) = (&result, unmixed.get(block.skip * channels..)) {
            encoded.downmix.apply(kept, &mut self.samples);
        }
        let frames = (block.frames.end - block.frames.start) as usize;
        self.samples.resize(frames * encoded.shape.width(), 0.0);
        (self.next, self.held) = (index + 1, block.frames.clone());
        result
    }
}

fn is(encoded: &Encoded, id: symphonia::core::codecs::audio::AudioCodecId) -> bool {
    matches!(&encoded.codec, Codec::Compressed(codec) if codec.codec == id)
}

/// The block from which a fresh decoder must start for block `wanted` to come out exactly.
fn first_needed(encoded: &Encoded, wanted: usize) -> usize {
    if is(encoded, CODEC_ID_VORBIS) {
        wanted.saturating_sub(1)
    } else if is(encoded, CODEC_ID_MP3) {
        // Two packets fill the filters, and those borrow bytes from the packets before them.
        const RESERVOIR: usize = 511;
        const MOST_HEADER: usize = 38;
        let (mut first, mut bytes) = (wanted.saturating_sub(2), 0);
        while first > 0 && bytes < RESERVOIR {
            first -= 1;
            bytes += encoded.blocks[first].packet.data.len().saturating_sub(MOST_HEADER).max(8);
        }
        first
    } else {
        wanted
    }
}

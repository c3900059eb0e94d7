//! Decodes the blocks of a file as they are asked for.

use super::compressed::describe;
use super::resample::Resampler;
use super::{Codec, Encoded, Fault, Link, guarded, wav};
use std::ops::Range;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::default::codecs;

/// One decoder's place in an [`Encoded`], which every call must be given.
pub(crate) struct Stream {
    decoder: Decoder,
    /// The link that the decoder is for.
    link: usize,
    /// The block that the decoder's state is right for.
    next: usize,
    /// The frames that `samples` holds.
    held: Range<u64>,
    samples: Vec<f32>,
    unmixed: Vec<f32>,
    resampler: Resampler,
}

enum Decoder {
    Pcm(wav::Pcm),
    Compressed(Box<dyn AudioDecoder>),
    #[cfg(feature = "opus")]
    Opus(super::opus::Decoder),
}

impl Decoder {
    fn new(codec: &Codec) -> Result<Self, Fault> {
        guarded(|| match codec {
            Codec::Pcm(pcm) => Ok(Self::Pcm(*pcm)),
            #[cfg(feature = "opus")]
            Codec::Opus(head) => super::opus::Decoder::new(head).map(Self::Opus),
            Codec::Compressed(codec) => {
                // The index of blocks does the trimming.
                let options = &AudioDecoderOptions::default().gapless(false);
                fn boxed(decoder: impl AudioDecoder + 'static) -> Decoder {
                    Decoder::Compressed(Box::new(decoder))
                }
                let decoder = match codec.codec {
                    #[cfg(not(feature = "flac"))]
                    CODEC_ID_FLAC => return Err(super::compressed::lacking("FLAC")),
                    #[cfg(feature = "flac")]
                    CODEC_ID_FLAC => codecs::FlacDecoder::try_new(codec, options).map(boxed),
                    #[cfg(feature = "mp3")]
                    CODEC_ID_MP3 => codecs::MpaDecoder::try_new(codec, options).map(boxed),
                    CODEC_ID_VORBIS => codecs::VorbisDecoder::try_new(codec, options).map(boxed),
                    _ => codecs::AdpcmDecoder::try_new(codec, options).map(boxed),
                };
                decoder.map_err(describe)
            }
        })
    }
}

impl Stream {
    pub fn new(encoded: &Encoded) -> Result<Self, Fault> {
        let decoder = Decoder::new(&encoded.links[0].codec)?;
        // Room for the usual blocks, so that the device's thread does not allocate.
        let room = |width: usize| Vec::with_capacity(5760 * width);
        let (samples, unmixed) = (room(2), room(encoded.shape.channels.min(8).into()));
        Ok(Self {
            decoder,
            link: 0,
            next: 0,
            held: 0..0,
            samples,
            unmixed,
            resampler: Resampler::default(),
        })
    }

    /// Fails if any link's headers are of no use to its decoder.
    pub fn check(encoded: &Encoded) -> Result<(), Fault> {
        encoded.links.iter().try_for_each(|link| Decoder::new(&link.codec).map(drop))
    }

    /// The whole sound, mixed down.
    pub fn all(mut self, encoded: &Encoded) -> Result<Vec<f32>, Fault> {
        let mut all = Vec::with_capacity(encoded.shape.frames as usize * encoded.shape.width());
        // MP3 is made to be cut anywhere, so a few of its packets may lack what they refer to.
        let mut excused =
            if is(&encoded.links[0], CODEC_ID_MP3) { encoded.blocks.len() / 8 } else { 0 };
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
            self.resampler.reset();
            match &mut self.decoder {
                Decoder::Pcm(_) => {}
                Decoder::Compressed(decoder) => decoder.reset(),
                // It has no reset, so it is made again.
                #[cfg(feature = "opus")]
                Decoder::Opus(_) => self.link = usize::MAX,
            }
        }
        for index in self.next..=wanted {
            let _ = self.decode(encoded, index);
        }
    }

    /// Fills `samples` with exactly as many frames as the index says, also on failure.
    fn decode(&mut self, encoded: &Encoded, index: usize) -> Result<(), Fault> {
        let (block, at) = (&encoded.blocks[index], encoded.link_of(index));
        let (link, unmixed) = (&encoded.links[at], &mut self.unmixed);
        let channels = usize::from(link.shape.channels);
        let result = guarded(|| {
            if self.link != at {
                (self.decoder, self.link) = (Decoder::new(&link.codec)?, at);
                self.resampler.reset();
            }
            match &mut self.decoder {
                Decoder::Pcm(pcm) => pcm.decode(&block.packet.data, unmixed),
                Decoder::Compressed(decoder) => {
                    let decoded = decoder.decode(&block.packet).map_err(describe)?;
                    if decoded.spec().channels().count() != channels {
                        return Err("its number of channels changes".to_owned());
                    }
                    decoded.copy_to_vec_interleaved(unmixed);
                }
                #[cfg(feature = "opus")]
                Decoder::Opus(decoder) => decoder.decode(&block.packet.data, unmixed)?,
            }
            Ok(())
        });
        self.samples.clear();
        if let (Ok(()), Some(kept)) = (&result, unmixed.get(block.skip * channels..)) {
            link.downmix.apply(kept, &mut self.samples);
        }
        let (own, whole) = (&link.shape, &encoded.shape);
        self.samples.resize((block.own.end - block.own.start) as usize * own.width(), 0.0);
        if (own.rate, own.width()) != (whole.rate, whole.width()) {
            let start = encoded.blocks[link.first_block].frames.start;
            let wanted = block.frames.start - start..block.frames.end - start;
            let (rates, widths) = ([own.rate, whole.rate], [own.width(), whole.width()]);
            self.resampler.apply(&mut self.samples, block.own.start, wanted, rates, widths);
        }
        (self.next, self.held) = (index + 1, block.frames.clone());
        result
    }
}

fn is(link: &Link, id: symphonia::core::codecs::audio::AudioCodecId) -> bool {
    matches!(&link.codec, Codec::Compressed(codec) if codec.codec == id)
}

/// The block from which a fresh decoder must start for block `wanted` to come out exactly.
fn first_needed(encoded: &Encoded, wanted: usize) -> usize {
    let link = &encoded.links[encoded.link_of(wanted)];
    // A change of rate reads the end of the block before.
    let wanted = wanted.saturating_sub((link.shape.rate != encoded.shape.rate).into());
    let blocks = &encoded.blocks[link.first_block..=wanted.max(link.first_block)];
    let last = blocks.len() - 1;
    link.first_block
        + match link.codec {
            #[cfg(feature = "opus")]
            Codec::Opus(_) => {
                let from = blocks[last].own.start.saturating_sub(super::opus::PRE_ROLL);
                blocks.partition_point(|block| block.own.end < from)
            }
            _ if is(link, CODEC_ID_VORBIS) => last.saturating_sub(1),
            _ if is(link, CODEC_ID_MP3) => {
                // Two packets fill the filters, and those borrow bytes from the packets before them.
                const RESERVOIR: usize = 511;
                const MOST_HEADER: usize = 38;
                let (mut first, mut bytes) = (last.saturating_sub(2), 0);
                while first > 0 && bytes < RESERVOIR {
                    first -= 1;
                    bytes += blocks[first].packet.data.len().saturating_sub(MOST_HEADER).max(8);
                }
                first
            }
            _ => last,
        }
}

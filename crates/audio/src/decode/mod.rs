//! Sound files, split into blocks that can be decoded from any point.

mod compressed;
mod downmix;
mod mp3;
mod ogg;
#[cfg(feature = "opus")]
mod opus;
mod pages;
mod resample;
mod stream;
mod wav;

pub(crate) use downmix::mix_down;
pub(crate) use stream::Stream;

use downmix::Downmix;
use std::ops::{Range, RangeInclusive};
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::packet::Packet;

/// Frames in `Music`: 12 hours at 48 kHz.
pub(crate) const MUSIC_FRAMES: u64 = 1 << 31;
/// Frames in a second.
const RATES: RangeInclusive<u32> = 1..=768_000;
/// Channels in a file.
const CHANNELS: RangeInclusive<u16> = 1..=256;
/// Blocks in a file, each of which costs memory however little it holds.
const MOST_BLOCKS: usize = 1 << 22;

/// What is wrong with a file, without its name.
pub(crate) type Fault = String;

/// What is known of a sound without decoding it.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub rate: u32,
    pub channels: u16,
    pub frames: u64,
    pub loop_points: Option<Range<u64>>,
}

impl Shape {
    pub fn new(rate: u32, channels: u16) -> Result<Self, Fault> {
        if !RATES.contains(&rate) {
            Err(format!("its rate is {rate} Hz, and must be from 1 to {}", RATES.end()))
        } else if !CHANNELS.contains(&channels) {
            Err(format!("it has {channels} channels, and must have from 1 to {}", CHANNELS.end()))
        } else {
            Ok(Self { rate, channels, frames: 0, loop_points: None })
        }
    }

    /// Samples in a frame, once it is mixed down.
    pub fn width(&self) -> usize {
        self.channels.min(2).into()
    }

    pub fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.rate)
    }

    /// The part of `frames` that is inside the sound, if any is.
    pub fn within(&self, frames: Range<u64>) -> Option<Range<u64>> {
        Some(frames.start..frames.end.min(self.frames)).filter(|frames| !frames.is_empty())
    }
}

/// A file whose container has been read. Its own index of blocks makes seeking exact to the sample,
/// in the same way for every format.
pub(crate) struct Encoded {
    pub shape: Shape,
    /// There is one, unless it is a chained Ogg file.
    links: Vec<Link>,
    blocks: Vec<Block>,
    most_frames: u64,
}

/// A run of blocks that one decoder reads.
struct Link {
    codec: Codec,
    downmix: Downmix,
    /// Its own, which the sound's may exceed.
    shape: Shape,
    first_block: usize,
}

enum Codec {
    Pcm(wav::Pcm),
    Compressed(AudioCodecParameters),
    #[cfg(feature = "opus")]
    Opus(opus::Head),
}

struct Block {
    packet: Packet,
    /// Decoded frames at its start that are the encoder's delay.
    skip: usize,
    /// The frames of the sound that it holds.
    frames: Range<u64>,
    /// Those frames as its link counts them, from its own start and at its own rate.
    own: Range<u64>,
}

impl Encoded {
    /// Reads a file of any format, which is told by its bytes.
    pub fn parse(bytes: &[u8], most_frames: u64) -> Result<Self, Fault> {
        if bytes.is_empty() {
            return Err("the file is empty".to_owned());
        }
        let mut encoded = match without_id3(bytes)? {
            bytes @ ([b'R', b'I', b'F', b'F' | b'X', ..] | [b'R', b'F', b'6', b'4', ..]) => {
                wav::parse(bytes, most_frames)?
            }
            bytes @ [b'O', b'g', b'g', b'S', ..] => ogg::parse(bytes, most_frames)?,
            bytes => compressed::parse(bytes, most_frames)?,
        };
        let shape = &mut encoded.shape;
        if shape.frames == 0 {
            return Err("it holds no sound".to_owned());
        }
        shape.loop_points = shape.loop_points.take().and_then(|frames| shape.within(frames));
        Ok(encoded)
    }

    pub fn memory(&self) -> usize {
        self.blocks.iter().map(|block| size_of::<Block>() + block.packet.data.len()).sum()
    }

    fn new(shape: Shape, codec: Codec, speakers: u64, most_frames: u64) -> Self {
        let downmix = Downmix::new(shape.channels, speakers);
        let links = vec![Link { codec, downmix, shape: shape.clone(), first_block: 0 }];
        Self { shape, links, blocks: Vec::new(), most_frames }
    }

    /// `parts` one after another, at the highest of their rates and with the most of their channels.
    /// The loop points are those of the first that has any.
    fn chain(parts: Vec<Self>) -> Result<Self, Fault> {
        let most =
            |of: fn(&Shape) -> u32| parts.iter().map(|part| of(&part.shape)).max().unwrap_or(0);
        let shape = Shape::new(most(|it| it.rate), most(|it| it.channels.into()) as u16)?;
        let (rate, most_frames) = (shape.rate, parts.first().map_or(0, |part| part.most_frames));
        let mut whole = Self { shape, links: Vec::new(), blocks: Vec::new(), most_frames };
        for Self { shape, links, mut blocks, .. } in parts {
            let (start, first_block) = (whole.shape.frames, whole.blocks.len());
            let moved = |frames: Range<u64>| {
                let at = |frame: u64| {
                    start + resample::scaled(frame.min(shape.frames), shape.rate, rate)
                };
                at(frames.start)..at(frames.end)
            };
            blocks.iter_mut().for_each(|block| block.frames = moved(block.own.clone()));
            whole.shape.frames = moved(0..shape.frames).end;
            whole.allow(whole.shape.frames)?;
            let own = shape.loop_points.clone().and_then(|frames| shape.within(frames));
            whole.shape.loop_points = whole.shape.loop_points.or(own.map(moved));
            whole.links.extend(links.into_iter().map(|link| Link { first_block, ..link }));
            whole.blocks.append(&mut blocks);
        }
        Ok(whole)
    }

    /// The index of the link that has the block `index`.
    fn link_of(&self, index: usize) -> usize {
        self.links.partition_point(|link| link.first_block <= index) - 1
    }

    fn allow(&self, frames: u64) -> Result<(), Fault> {
        if frames <= self.most_frames {
            return Ok(());
        }
        let (most, rate) = (self.most_frames, u64::from(self.shape.rate));
        let advice = if most < MUSIC_FRAMES { "; load it as `Music` to stream it" } else { "" };
        Err(format!(
            "it is too long: the limit is {most} frames, or {} seconds at its rate{advice}",
            most / rate
        ))
    }

    fn push(&mut self, packet: Packet, skip: u64, frames: u64) -> Result<(), Fault> {
        let frames = self.shape.frames..self.shape.frames.saturating_add(frames);
        self.allow(frames.end)?;
        if self.blocks.len() == MOST_BLOCKS {
            return Err(format!("it has over {MOST_BLOCKS} blocks"));
        }
        self.shape.frames = frames.end;
        self.blocks.push(Block { packet, skip: skip as usize, own: frames.clone(), frames });
        Ok(())
    }
}

/// Taggers put ID3 before every format, and a cover picture in one can look like MP3 frames.
fn without_id3(mut bytes: &[u8]) -> Result<&[u8], Fault> {
    while let &[b'I', b'D', b'3', _, _, flags, a, b, c, d, ..] = bytes {
        let size = [a, b, c, d].iter().fold(0, |size, byte| size << 7 | usize::from(byte & 0x7f));
        let footer = if flags & 0x10 == 0 { 0 } else { 10 };
        bytes = bytes.get(10 + size + footer..).ok_or("it is cut short, inside its ID3 tag")?;
    }
    Ok(bytes)
}

/// Runs a decoder, which must not take the game or the device's thread down with it.
fn guarded<T>(call: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(call))
        .unwrap_or_else(|_| Err("it is damaged in a way that stopped the decoder".to_owned()))
}

//! Ogg Opus, as RFC 7845 lays it out. Symphonia has no decoder for it.

use super::compressed::loop_points;
use super::pages::Page;
use super::{Codec, Encoded, Fault, Shape};
use rusty_opus::OpusDecoder;
use rusty_opus::repacketizer::{nb_frames, parse_packet, samples_per_frame};
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;
use symphonia::core::packet::Packet;

/// Opus is always decoded at this rate, whatever it was encoded from.
const RATE: u32 = 48_000;
/// Frames in a packet: 120 ms.
const MOST_FRAMES: usize = 5760;
/// Streams in a packet, each of one or two channels, and with a decoder of its own.
const MOST_STREAMS: usize = 16;
/// Frames after which a decoder that started in the middle has caught up.
pub(super) const PRE_ROLL: u64 = 19_200;
/// For each number of channels from 3, the channel in Vorbis's order that each of WAV's is.
const SPEAKERS: [&[usize]; 6] = [
    &[0, 2, 1],
    &[0, 1, 2, 3],
    &[0, 2, 1, 3, 4],
    &[0, 2, 1, 5, 3, 4],
    &[0, 2, 1, 6, 5, 3, 4],
    &[0, 2, 1, 7, 5, 6, 3, 4],
];

/// What the first header says.
#[derive(Clone)]
pub(super) struct Head {
    streams: usize,
    /// How many of them are stereo. Those come first.
    coupled: usize,
    /// For each channel, in WAV's order, the decoded one that it is. Any that is not there is silent.
    mapping: Vec<u8>,
    gain: f32,
    pre_skip: u64,
}

impl Head {
    fn read(bytes: &[u8]) -> Result<Self, Fault> {
        let damaged = "its Opus header is damaged";
        let Some(&[0..16, channels, s0, s1, _, _, _, _, g0, g1, family, ref table @ ..]) =
            bytes.get(8..)
        else {
            return Err(damaged.into());
        };
        let channels = usize::from(channels);
        let (streams, coupled, mapping) = match (family, channels, table) {
            (0, 1 | 2, _) => (1, channels - 1, [0, 1][..channels].to_vec()),
            (1 | 255, 1.., &[streams @ 1..=255, coupled, ref mapping @ ..])
                if coupled <= streams =>
            {
                let mapping = mapping.get(..channels).ok_or(damaged)?;
                let order = SPEAKERS.iter().find(|order| family == 1 && order.len() == channels);
                let ordered = order.map(|order| order.iter().map(|&at| mapping[at]).collect());
                (streams.into(), coupled.into(), ordered.unwrap_or_else(|| mapping.to_vec()))
            }
            (2 | 3, ..) => return Err("ambisonic Opus is not supported; save it as stereo".into()),
            _ => return Err(damaged.into()),
        };
        if streams > MOST_STREAMS {
            return Err(format!(
                "it is over the limit of {MOST_STREAMS} Opus streams side by side"
            ));
        }
        // It is in 256ths of a decibel.
        let gain = libm::powf(10.0, f32::from(i16::from_le_bytes([g0, g1])) / (20.0 * 256.0));
        Ok(Self { streams, coupled, mapping, gain, pre_skip: u16::from_le_bytes([s0, s1]).into() })
    }
}

/// The stream among the pages of `link` that starts with `first`.
pub(super) fn parse(
    first: Page<'_>,
    link: &[Page<'_>],
    most_frames: u64,
) -> Result<Encoded, Fault> {
    let head = Head::read(first.body())?;
    let (shape, mut skip) = (Shape::new(RATE, head.mapping.len() as u16)?, head.pre_skip);
    let mut encoded = Encoded::new(shape, Codec::Opus(head), 0, most_frames);
    let (mut packet, mut count, mut position) = (Vec::new(), 0, 0);
    let number = |page: &Page<'_>| u32::from_le_bytes([18, 19, 20, 21].map(|at| page.bytes[at]));
    let mut expected = number(&first);
    for page in link.iter().filter(|page| page.serial() == first.serial()) {
        let damaged = || format!("it is damaged, in or before the page at byte {}", page.at);
        // A broadcast that is joined late has its headers, and then a gap.
        if !is_intact(page.bytes) || count > 2 && number(page) != expected {
            return Err(damaged());
        }
        expected = number(page).wrapping_add(1);
        // The last page says where the sound ends, which may be inside a packet.
        let end = i64::from_le_bytes(std::array::from_fn(|at| page.bytes[6 + at]));
        let is_last = page.bytes[5] & 4 != 0;
        let mut left = end.checked_sub(position).and_then(|left| u64::try_from(left).ok());
        left = left.filter(|_| is_last);
        position = if end < 0 { position } else { end };
        page.assemble(&mut packet, |packet| {
            count += 1;
            if count <= 2 {
                let comments = packet.strip_prefix(b"OpusTags").into_iter().flat_map(comments);
                encoded.shape.loop_points = loop_points(comments);
                return Ok(());
            }
            let frames = frames_in(packet).ok_or_else(damaged)? as u64;
            let kept = left.map_or(frames, |left| left.min(frames));
            let skipped = skip.min(kept);
            (left, skip) = (left.map(|left| left - kept), skip - skipped);
            encoded.push(
                Packet::new(0, 0.into(), (frames as u32).into(), packet),
                skipped,
                kept - skipped,
            )
        })?;
    }
    Ok(encoded)
}

fn is_intact(page: &[u8]) -> bool {
    let mut sum = Crc32::new(0);
    [&page[..22], &[0; 4], &page[26..]].iter().for_each(|part| sum.process_buf_bytes(part));
    sum.crc().to_le_bytes() == page[22..26]
}

/// The name and value of each comment.
fn comments(mut bytes: &[u8]) -> impl Iterator<Item = (&str, &str)> + Clone {
    fn text<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
        let length = u32::from_le_bytes(*bytes.split_off(..4)?.first_chunk()?);
        bytes.split_off(..length as usize)
    }
    // The encoder's name and the number of comments come first.
    let _ = (text(&mut bytes), bytes.split_off(..4));
    let texts = std::iter::from_fn(move || text(&mut bytes));
    texts.filter_map(|text| str::from_utf8(text).ok()?.split_once('='))
}

fn frames_in(packet: &[u8]) -> Option<usize> {
    let frames = samples_per_frame(*packet.first()?, RATE as i32) * nb_frames(packet).ok()?;
    usize::try_from(frames).ok().filter(|frames| (1..=MOST_FRAMES).contains(frames))
}

/// A decoder for each stream of a packet. The library's own for that reads none but its encoder's files.
pub(super) struct Decoder {
    head: Head,
    streams: Vec<OpusDecoder>,
    samples: Vec<f32>,
}

impl Decoder {
    pub fn new(head: &Head) -> Result<Self, Fault> {
        let stream = |index| OpusDecoder::new(RATE as i32, 1 + usize::from(index < head.coupled));
        let streams = (0..head.streams).map(stream).collect::<Result<_, _>>().map_err(damaged)?;
        Ok(Self { head: head.clone(), streams, samples: vec![0.0; 2 * MOST_FRAMES] })
    }

    /// Fills `out` with the interleaved channels of `packet`.
    pub fn decode(&mut self, mut packet: &[u8], out: &mut Vec<f32>) -> Result<(), Fault> {
        let Head { streams, coupled, ref mapping, gain, .. } = self.head;
        let frames = frames_in(packet).ok_or("it is damaged")?;
        out.clear();
        out.resize(frames * mapping.len(), 0.0);
        for (index, stream) in self.streams.iter_mut().enumerate() {
            let own = (index + 1 < streams).then(|| take_delimited(&mut packet)).transpose()?;
            let (own, width) = (own.as_deref().unwrap_or(packet), 1 + usize::from(index < coupled));
            if frames_in(own) != Some(frames) {
                return Err("it is damaged: its streams differ in length".into());
            }
            let samples = &mut self.samples[..frames * width];
            stream.decode(own, frames, samples).map_err(damaged)?;
            for (channel, &source) in mapping.iter().enumerate() {
                let side = usize::from(source).wrapping_sub(index + index.min(coupled));
                if side < width {
                    let pairs =
                        out.chunks_exact_mut(mapping.len()).zip(samples.chunks_exact(width));
                    pairs.for_each(|(to, from)| to[channel] = from[side] * gain);
                }
            }
        }
        Ok(())
    }
}

/// Takes a self-delimited packet off the front of `bytes`, and frames it as an ordinary one, with a
/// length for each of its parts but the last (RFC 6716, section 3.2.5 and appendix B).
fn take_delimited(bytes: &mut &[u8]) -> Result<Vec<u8>, Fault> {
    let (toc, parts, end) = parse_packet(bytes, true).map_err(damaged)?;
    let mut packet = vec![toc | 3, 0x80 | parts.len() as u8];
    for &(_, length) in &parts[..parts.len().saturating_sub(1)] {
        match length.checked_sub(252) {
            None => packet.push(length as u8),
            Some(more) => packet.extend([252 + (more % 4) as u8, (more / 4) as u8]),
        }
    }
    parts
        .iter()
        .for_each(|&(start, length)| packet.extend_from_slice(&bytes[start..start + length]));
    *bytes = &bytes[end..];
    Ok(packet)
}

fn damaged(error: rusty_opus::Error) -> Fault {
    format!("it is damaged ({error})")
}

//! WAV files. Symphonia's reader takes no RIFX, RF64, odd bit depths, loop points or sloppy sizes,
//! all of which real programs write.

use super::{Codec, Encoded, Fault, Shape, compressed, without_id3};
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_ADPCM_IMA_WAV, CODEC_ID_ADPCM_MS};
use symphonia::core::packet::Packet;
use symphonia::core::units::{Duration, Timestamp};

/// Frames in each block of uncompressed sound.
const BLOCK: usize = 1024;
/// The format of a WAV that holds an MP3, as old rippers and Windows wrote them.
const MP3: u64 = 0x55;
/// What programs write for the size of the sound when they cannot go back to fill it in.
const UNKNOWN_SIZES: [u64; 4] = [0xffff_ffff, 0x8000_0000, 0x7fff_ffff, 0x7fff_f000];

/// Bytes that hold numbers.
#[derive(Clone, Copy)]
struct Fields<'a> {
    bytes: &'a [u8],
    big_endian: bool,
}

impl Fields<'_> {
    fn get(self, at: usize, width: usize) -> Option<u64> {
        let bytes = self.bytes.get(at..at + width)?.iter();
        let push = |number: u64, &byte: &u8| number << 8 | u64::from(byte);
        Some(if self.big_endian { bytes.fold(0, push) } else { bytes.rfold(0, push) })
    }
}

#[derive(Default)]
struct Chunks<'a> {
    format: Option<Fields<'a>>,
    data: Option<&'a [u8]>,
    fact: Option<Fields<'a>>,
    sampler: Option<Fields<'a>>,
}

impl<'a> Chunks<'a> {
    fn find(bytes: &'a [u8]) -> Result<Self, Fault> {
        let mut rest = match bytes.get(8..12) {
            Some(b"WAVE") => &bytes[12..],
            Some(_) => return Err("it is a RIFF file, but not a WAV".to_owned()),
            None => return Err("it is cut short, inside its header".to_owned()),
        };
        let big_endian = bytes[3] == b'X';
        let fields = |bytes| Fields { bytes, big_endian };
        let (mut chunks, mut long_size) = (Self::default(), None);
        while let Some(mut size) = fields(rest).get(4, 4) {
            let (id, body) = (&rest[..4], &rest[8..]);
            let unfinished = size == 0 && fields(bytes).get(4, 4) <= Some(44);
            if id == b"data" && (UNKNOWN_SIZES.contains(&size) || unfinished) {
                size = long_size.filter(|&size| size > 0).unwrap_or(body.len() as u64);
            }
            let Some(chunk) = usize::try_from(size).ok().and_then(|size| body.get(..size)) else {
                if chunks.data.is_some() && chunks.format.is_some() {
                    break;
                }
                return Err(format!(
                    "it is cut short: the `{}` chunk at byte {} has {} of its {size} bytes",
                    id.escape_ascii(),
                    bytes.len() - rest.len(),
                    body.len()
                ));
            };
            match id {
                b"fmt " => chunks.format = chunks.format.or(Some(fields(chunk))),
                b"data" => chunks.data = chunks.data.or(Some(chunk)),
                b"fact" => chunks.fact = Some(fields(chunk)),
                b"smpl" => chunks.sampler = Some(fields(chunk)),
                b"ds64" => long_size = fields(chunk).get(8, 8),
                _ => {}
            }
            rest = &body[chunk.len()..];
            // Some programs forget the padding after a chunk of odd size.
            if size % 2 == 1 && rest.first().is_some_and(|byte| !byte.is_ascii_alphabetic()) {
                rest = &rest[1..];
            }
        }
        Ok(chunks)
    }
}

pub(super) fn parse(bytes: &[u8], most_frames: u64) -> Result<Encoded, Fault> {
    let chunks = Chunks::find(bytes)?;
    let format = chunks.format.ok_or("it has no `fmt ` chunk; it may be cut short")?;
    let data = chunks.data.ok_or("it has no `data` chunk; it may be cut short")?;
    let field = |at, width| format.get(at, width).ok_or("its `fmt ` chunk is too short");
    if field(0, 2)? == MP3 {
        return compressed::parse(without_id3(data)?, most_frames);
    }
    let mut shape = Shape::new(field(4, 4)? as u32, field(2, 2)? as u16)?;
    let (channels, align) = (usize::from(shape.channels), field(12, 2)? as usize);
    let bits = field(14, 2)? as usize;
    let (tag, speakers) = match field(0, 2)? {
        0xfffe => (field(24, 4)?, field(20, 4)?),
        tag => (tag, 0),
    };
    // The first loop of a sampler, whose end is its last frame.
    let sampler = chunks.sampler.filter(|sampler| sampler.get(28, 4) > Some(0));
    shape.loop_points = sampler.and_then(|loops| Some(loops.get(44, 4)?..loops.get(48, 4)? + 1));

    // Samples may be padded, as 20 bits are to 3 bytes.
    let width = bits.div_ceil(8).max(align / channels);
    let kind = match (tag, width) {
        (1, 1..=8) => Kind::Integer,
        (3, 4 | 8) => Kind::Float,
        (6, 1) => Kind::ALaw,
        (7, 1) => Kind::MuLaw,
        (2 | 0x11, _) => {
            let declared = chunks.fact.and_then(|fact| fact.get(0, 4));
            return adpcm(shape, tag == 2, (align, bits), data, declared, most_frames);
        }
        (1 | 3 | 6 | 7, _) => return Err(format!("its samples cannot be {width} bytes each")),
        _ => {
            return Err(format!(
                "WAV format {tag:#06x} is not supported; save it as PCM or floating point"
            ));
        }
    };
    let pcm = Pcm { kind, width, big_endian: format.big_endian };
    let mut encoded = Encoded::new(shape, Codec::Pcm(pcm), speakers, most_frames);
    let frame = width * channels;
    encoded.allow((data.len() / frame) as u64)?;
    for block in data.chunks(BLOCK * frame) {
        encoded.push(packet(block.into(), 0), 0, (block.len() / frame) as u64)?;
    }
    Ok(encoded)
}

fn adpcm(
    shape: Shape,
    microsoft: bool,
    (align, bits): (usize, usize),
    data: &[u8],
    declared: Option<u64>,
    most_frames: u64,
) -> Result<Encoded, Fault> {
    let channels = usize::from(shape.channels);
    // A block starts with each channel's state, which holds one or two whole samples.
    let (codec, header, whole) =
        if microsoft { (CODEC_ID_ADPCM_MS, 7, 2) } else { (CODEC_ID_ADPCM_IMA_WAV, 4, 1) };
    let frames_in = |bytes: usize| {
        bytes.checked_sub(header * channels).map_or(0, |rest| (rest * 2 / channels + whole) as u64)
    };
    if bits != 4 || channels > 2 {
        return Err("only ADPCM of 4 bits and one or two channels is supported".to_owned());
    } else if align <= header * channels || (!microsoft && align % (4 * channels) != 0) {
        return Err(format!("its ADPCM blocks cannot be {align} bytes each"));
    }
    let (full, mut parameters) = (frames_in(align), AudioCodecParameters::new());
    parameters
        .for_codec(codec)
        .with_sample_rate(shape.rate)
        .with_channels(Channels::Discrete(shape.channels))
        .with_max_frames_per_packet(full)
        .with_frames_per_block(full);
    let mut encoded = Encoded::new(shape, Codec::Compressed(parameters), 0, most_frames);
    let held = (data.len() / align) as u64 * full + frames_in(data.len() % align);
    // The `fact` chunk is often wrong, so it may only trim the last block.
    let total = declared.filter(|&total| total <= held && held - total < full).unwrap_or(held);
    encoded.allow(total)?;
    for block in data.chunks(align) {
        if microsoft && runs_away(block, channels) {
            return Err(format!("its ADPCM is damaged, at frame {}", encoded.shape.frames));
        }
        let mut padded = block.to_vec();
        padded.resize(align, 0);
        encoded.push(packet(padded, full), 0, full.min(total - encoded.shape.frames))?;
    }
    Ok(encoded)
}

/// Whether the step of a block of Microsoft ADPCM grows until it would overflow in the decoder.
fn runs_away(block: &[u8], channels: usize) -> bool {
    const GROWTH: [i64; 9] = [230, 230, 230, 230, 307, 409, 512, 614, 768];
    let Some((header, codes)) = block.split_at_checked(7 * channels) else { return false };
    (0..channels).any(|channel| {
        let at = channels + 2 * channel;
        let mut step = i64::from(u16::from_le_bytes([header[at], header[at + 1]]));
        let codes = codes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
        codes.skip(channel).step_by(channels).any(|code| {
            step = (step * GROWTH[usize::from(code.min(16 - code))] / 256).max(16);
            step > 1 << 21
        })
    })
}

fn packet(data: Vec<u8>, frames: u64) -> Packet {
    Packet::new(0, Timestamp::ZERO, Duration::new(frames), data)
}

/// How uncompressed samples are stored.
#[derive(Clone, Copy)]
pub(super) struct Pcm {
    kind: Kind,
    width: usize,
    big_endian: bool,
}

#[derive(Clone, Copy)]
enum Kind {
    Integer,
    Float,
    ALaw,
    MuLaw,
}

impl Pcm {
    pub fn decode(self, bytes: &[u8], out: &mut Vec<f32>) {
        let Self { kind, width, big_endian } = self;
        out.clear();
        out.extend(bytes.chunks_exact(width).map(|bytes| {
            let raw = Fields { bytes, big_endian }.get(0, width).unwrap_or_default();
            match (kind, width) {
                (Kind::Integer, 1) => (raw as f32 - 128.0) / 128.0,
                (Kind::Integer, _) => (raw << (64 - 8 * width)) as i64 as f32 / -(i64::MIN as f32),
                (Kind::Float, 4) => f32::from_bits(raw as u32),
                (Kind::Float, _) => f64::from_bits(raw) as f32,
                (Kind::ALaw, _) => a_law(raw as u8),
                (Kind::MuLaw, _) => mu_law(raw as u8),
            }
        }));
    }
}

// Both laws of ITU-T G.711 are tiny floats: a sign, three bits of exponent and four of mantissa.

fn a_law(byte: u8) -> f32 {
    let byte = u32::from(byte ^ 0x55);
    let size = match (byte >> 4 & 7, (byte & 15) * 16 + 8) {
        (0, mantissa) => mantissa,
        (exponent, mantissa) => (mantissa + 256) << (exponent - 1),
    };
    size as f32 / if byte & 0x80 == 0 { -32768.0 } else { 32768.0 }
}

fn mu_law(byte: u8) -> f32 {
    let byte = u32::from(!byte);
    let size = (((byte & 15) * 8 + 132) << (byte >> 4 & 7)) - 132;
    size as f32 / if byte & 0x80 == 0 { 32768.0 } else { -32768.0 }
}

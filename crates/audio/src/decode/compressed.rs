//! Ogg, FLAC and MP3 files, split into their packets.

use super::{Codec, Encoded, Fault, Shape, guarded, mp3};
use std::io::{Cursor, ErrorKind};
use std::ops::Range;
use symphonia::core::audio::Channels;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_FLAC, CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::meta::RawValue;
use symphonia::default::formats::OggReader;

const CONVERT: &str = "save it as WAV, Ogg Vorbis, MP3 or FLAC";
/// Frames by which the header of a lossy file may overstate its length: two MP3 packets.
const SLACK: u64 = 2304;
/// Whole packets of padding that an MP3 encoder may add.
const PADDING: usize = 4;

pub(super) fn parse(bytes: &[u8], most_frames: u64) -> Result<Encoded, Fault> {
    guarded(|| split(&mut *open(bytes)?, most_frames))
}

fn open(bytes: &[u8]) -> Result<Box<dyn FormatReader + '_>, Fault> {
    fn stream<'a>(source: impl MediaSource + 'a) -> MediaSourceStream<'a> {
        MediaSourceStream::new(Box::new(source), Default::default())
    }
    let (whole, options) = (Cursor::new(bytes), Default::default());
    let unsupported = |name| Err(format!("{name} is not supported; {CONVERT}"));
    Ok(match bytes {
        [b'O', b'g', b'g', b'S', ..] => {
            Box::new(OggReader::try_new(stream(whole), options).map_err(describe)?)
        }
        #[cfg(feature = "flac")]
        [b'f', b'L', b'a', b'C', ..] => {
            let reader = symphonia::default::formats::FlacReader::try_new(stream(whole), options);
            Box::new(reader.map_err(describe)?)
        }
        #[cfg(not(feature = "flac"))]
        [b'f', b'L', b'a', b'C', ..] => return Err(lacking("FLAC")),
        [b'F', b'O', b'R', b'M', ..] => return unsupported("AIFF"),
        [b'M', b'T', b'h', b'd', ..] => return unsupported("MIDI"),
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => return unsupported("MP4 or M4A"),
        [0xff, 0xf0 | 0xf1 | 0xf8 | 0xf9, ..] => return unsupported("AAC"),
        #[cfg(not(feature = "mp3"))]
        _ => return Err(mp3::find(bytes).err().unwrap_or_else(|| lacking("MP3"))),
        #[cfg(feature = "mp3")]
        _ => {
            // Given a source that can seek, the reader guesses a length that no header gives, and
            // cuts the sound there.
            let source = symphonia::core::io::ReadOnlySource::new(mp3::find(bytes)?);
            let reader = symphonia::default::formats::MpaReader::try_new(stream(source), options);
            Box::new(reader.map_err(describe)?)
        }
    })
}

fn split(reader: &mut dyn FormatReader, most_frames: u64) -> Result<Encoded, Fault> {
    let track = reader.default_track(TrackType::Audio).cloned();
    let (id, declared, parameters) = match track.map(|t| (t.id, t.num_frames, t.codec_params)) {
        Some((id, declared, Some(CodecParameters::Audio(parameters)))) => {
            (id, declared.unwrap_or(0), parameters)
        }
        _ => return Err(format!("it has no sound of a supported kind; {CONVERT}")),
    };
    let slack = match parameters.codec {
        CODEC_ID_FLAC => 0,
        CODEC_ID_MP3 | CODEC_ID_VORBIS => SLACK,
        _ => return Err(format!("its codec is not supported; {CONVERT}")),
    };
    let channels = parameters
        .channels
        .as_ref()
        .ok_or("Ogg Vorbis of over 8 channels is not supported; save it as WAV")?;
    let speakers = if let Channels::Positioned(mask) = channels { mask.bits() } else { 0 };
    let mut shape = Shape::new(parameters.sample_rate.unwrap_or(0), channels.count() as u16)?;
    shape.loop_points = tagged_loop_points(reader);
    let mp3_packet: Option<u64> =
        (parameters.codec == CODEC_ID_MP3).then_some(if shape.rate < 32_000 { 576 } else { 1152 });
    let mut encoded = Encoded::new(shape, Codec::Compressed(parameters), speakers, most_frames);
    encoded.allow(declared)?;
    // The packets of an MP3 that come after the length in its header.
    let mut beyond = Vec::new();
    loop {
        match reader.next_packet() {
            Ok(Some(packet))
                if mp3_packet.is_some() && (1..=encoded.shape.frames).contains(&declared) =>
            {
                beyond.push(packet);
                encoded.allow(declared + beyond.len() as u64 * 576)?;
            }
            Ok(Some(packet)) if packet.track_id == id => {
                let trim = packet.trim_start.get();
                // The reader leaves the trims in an MP3 packet's duration. It also trusts a length
                // of 0, which an encoder writes when it cannot go back to fill it in.
                let end = if declared == 0 { 0 } else { packet.trim_end.get() };
                let frames = mp3_packet
                    .map_or(packet.dur.get(), |all| all.saturating_sub(trim.saturating_add(end)));
                // What comes before time 0 only primes the decoder.
                let early = packet.pts.get().min(0).unsigned_abs().saturating_sub(trim).min(frames);
                encoded.push(packet, trim + early, frames - early)?;
            }
            Ok(Some(_)) => {}
            Ok(None) => break,
            // Whether that was too soon is told by the length.
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => break,
            Err(error) => return Err(describe(error)),
        }
    }
    // A few are padding. More are another file, which was joined to this one.
    if let Some(frames) = mp3_packet.filter(|_| beyond.len() > PADDING) {
        beyond.into_iter().try_for_each(|packet| encoded.push(packet, 0, frames))?;
    }
    match encoded.shape.frames {
        frames if frames + slack < declared => {
            Err(format!("it is cut short or damaged: it has {frames} of its {declared} frames"))
        }
        _ => Ok(encoded),
    }
}

fn tagged_loop_points(reader: &mut dyn FormatReader) -> Option<Range<u64>> {
    let mut metadata = reader.metadata();
    let revision = metadata.skip_to_latest()?;
    let tracks = revision.per_track.iter().flat_map(|track| &track.metadata.tags);
    loop_points(revision.media.tags.iter().chain(tracks).filter_map(|tag| match &tag.raw.value {
        RawValue::String(text) => Some((&*tag.raw.key, text.as_str())),
        _ => None,
    }))
}

/// The `comments` `LOOPSTART`, and `LOOPLENGTH` or `LOOPEND`, in frames.
pub(super) fn loop_points<'a>(
    comments: impl Iterator<Item = (&'a str, &'a str)> + Clone,
) -> Option<Range<u64>> {
    let number = |name: &str| {
        let found =
            comments.clone().find(|(key, _)| key.replace('_', "").eq_ignore_ascii_case(name));
        found?.1.trim().parse::<u64>().ok()
    };
    let start = number("LOOPSTART")?;
    let end = number("LOOPLENGTH").map(|length| start.saturating_add(length));
    Some(start..end.or_else(|| number("LOOPEND")).unwrap_or(u64::MAX))
}

/// The cause to give for a `codec` whose feature is off.
#[cfg(not(all(feature = "flac", feature = "mp3")))]
pub(super) fn lacking(codec: &str) -> Fault {
    footlight_formats::features::missing(&format!("{codec} sound"), &codec.to_lowercase())
}

pub(super) fn describe(error: Error) -> Fault {
    match error {
        Error::IoError(_) => "it is cut short or damaged".to_owned(),
        Error::ResetRequired => {
            "it is damaged: a stream starts in the middle of another".to_owned()
        }
        Error::DecodeError(cause) => format!("it is damaged ({cause})"),
        other => other.to_string(),
    }
}

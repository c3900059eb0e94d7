//! Ogg files, whose streams may be chained, with the checks that Symphonia lacks. It takes a broken last
//! page for the end of the sound, and some wrong Vorbis headers make it panic or allocate gigabytes.

use super::pages::{self, Page};
use super::{Encoded, Fault, MOST_BLOCKS, compressed};

/// Values in all of a stream's codebooks. Encoders write some tens of thousands.
const MOST_VALUES: u64 = 1 << 24;
/// Values in the codebooks of a whole chain, beyond those of one stream, for each byte of the file.
const VALUES_PER_BYTE: u64 = 256;

pub(super) fn parse(file: &[u8], most_frames: u64) -> Result<Encoded, Fault> {
    let (links, mut values) =
        (pages::links(file)?, MOST_VALUES + VALUES_PER_BYTE * file.len() as u64);
    let (mut parts, mut blocks) = (Vec::new(), 0);
    for link in &links {
        let part = read_link(file, link, &mut values, most_frames);
        let part = part.map_err(|fault| match links.len() {
            1 => fault,
            count => format!("stream {} of {count}: {fault}", parts.len() + 1),
        })?;
        blocks += parts.push_mut(part).blocks.len();
        if blocks > MOST_BLOCKS {
            return Err(format!("it has over {MOST_BLOCKS} blocks"));
        }
    }
    Encoded::chain(parts)
}

/// `values` is what the file's codebooks can still hold.
fn read_link(
    file: &[u8],
    link: &[Page<'_>],
    values: &mut u64,
    most_frames: u64,
) -> Result<Encoded, Fault> {
    let first = link.iter().take_while(|page| page.is_first() || page.at == link[0].at);
    match first.copied().find(|page| page.body().starts_with(b"OpusHead")) {
        #[cfg(feature = "opus")]
        Some(head) => return super::opus::parse(head, link, most_frames),
        #[cfg(not(feature = "opus"))]
        Some(_) => return Err(footlight_formats::features::missing("Opus sound", "opus")),
        None => {}
    }
    let mut packet = Vec::new();
    for page in link {
        page.assemble(&mut packet, |packet| {
            let Some(setup) = packet.strip_prefix(b"\x05vorbis") else { return Ok(()) };
            let left = check_setup(&mut Bits(setup, 0)).and_then(|used| values.checked_sub(used));
            let wrong = || format!("its Vorbis setup header, near byte {}, is damaged", page.at);
            left.map(|left| *values = left).ok_or_else(wrong)
        })?;
    }
    let last = link[link.len() - 1];
    compressed::parse(&file[link[0].at..last.at + last.bytes.len()], most_frames)
}

/// Bytes, and how many of their bits have been read, from the lowest.
struct Bits<'a>(&'a [u8], u64);

impl Bits<'_> {
    fn read(&mut self, count: u64) -> Option<u64> {
        let places = self.1..self.skip(count)?;
        let bit = |place: u64| u64::from(self.0[(place / 8) as usize] >> (place % 8) & 1);
        Some(places.rev().fold(0, |number, place| number << 1 | bit(place)))
    }

    fn skip(&mut self, count: u64) -> Option<u64> {
        self.1 += count;
        (self.1 <= 8 * self.0.len() as u64).then_some(self.1)
    }
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

/// Section 4.2.4 of the Vorbis I specification, as far as the floors. Returns how many values its
/// codebooks hold.
fn check_setup(bits: &mut Bits<'_>) -> Option<u64> {
    let mut values = 0;
    for _ in 0..=bits.read(8)? {
        values += check_codebook(bits)?;
        require(values <= MOST_VALUES)?;
    }
    let transforms = bits.read(6)? + 1;
    bits.skip(16 * transforms)?;
    (0..=bits.read(6)?).try_for_each(|_| check_floor(bits))?;
    Some(values)
}

/// Returns how many values it holds.
fn check_codebook(bits: &mut Bits<'_>) -> Option<u64> {
    let (sync, dimensions, entries) = (bits.read(24)?, bits.read(16)?, bits.read(24)?);
    require(sync == 0x56_4342 && (1..32).contains(&dimensions) && entries <= 1 << 17)?;
    if bits.read(1)? == 1 {
        let (mut length, mut left) = (bits.read(5)?, entries);
        while left > 0 {
            length += 1;
            require(length <= 32)?;
            left = left.checked_sub(bits.read(u64::from(left.ilog2()) + 1)?)?;
        }
    } else {
        let sparse = bits.read(1)? == 1;
        for _ in 0..entries {
            if !sparse || bits.read(1)? == 1 {
                bits.skip(5)?;
            }
        }
    }
    let stored = match bits.read(4)? {
        0 => return Some(entries),
        1 => {
            let above = |side: &u64| side.saturating_pow(dimensions as u32) > entries;
            let side = (1..).find(above)?;
            require(u32::try_from(side).ok()?.checked_pow(dimensions as u32).is_some())?;
            side - 1
        }
        2 => entries * dimensions,
        _ => return None,
    };
    bits.skip(64)?;
    let width = bits.read(4)? + 1;
    bits.skip(1 + stored * width)?;
    Some(entries * dimensions)
}

fn check_floor(bits: &mut Bits<'_>) -> Option<()> {
    if bits.read(16)? == 0 {
        // Its order, its rate and the size of its map.
        require(bits.read(8)? > 0 && bits.read(16)? > 0 && bits.read(16)? > 0)?;
        bits.skip(14)?;
        let books = bits.read(4)? + 1;
        return bits.skip(8 * books).map(drop);
    }
    let partitions: Vec<_> = (0..bits.read(5)?).map(|_| bits.read(4)).collect::<Option<_>>()?;
    let mut dimensions = Vec::new();
    for _ in 0..partitions.iter().max().map_or(0, |class| class + 1) {
        dimensions.push(bits.read(3)? + 1);
        let subclasses = bits.read(2)?;
        bits.skip(8 * (u64::from(subclasses > 0) + (1 << subclasses)))?;
    }
    bits.skip(2)?;
    let width = bits.read(4)?;
    let points: u64 = partitions.iter().map(|&class| dimensions[class as usize]).sum();
    // There is always a point at 0, and a second would make a line of no length.
    (0..points).try_for_each(|_| require(bits.read(width)? > 0))
}

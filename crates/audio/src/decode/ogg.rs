//! Checks of an Ogg file that Symphonia lacks. It takes a broken last page for the end of the sound,
//! and some wrong Vorbis headers make it panic or allocate gigabytes.

use super::Fault;

/// Values in all of a stream's codebooks. Encoders write some tens of thousands.
const MOST_VALUES: u64 = 1 << 24;

pub(super) fn check(bytes: &[u8]) -> Result<(), Fault> {
    let (mut rest, mut packet) = (bytes, Vec::new());
    while !rest.is_empty() && b"OggS".starts_with(&rest[..rest.len().min(4)]) {
        let at = bytes.len() - rest.len();
        let cut = || format!("it is cut short, inside the page at byte {at}");
        let count = usize::from(*rest.get(26).ok_or_else(cut)?);
        let sizes = rest.get(27..27 + count).ok_or_else(cut)?;
        rest = &rest[27 + count..];
        for &size in sizes {
            packet.extend_from_slice(rest.split_off(..usize::from(size)).ok_or_else(cut)?);
            // A packet goes on for as long as its segments are full.
            if size < u8::MAX {
                if let Some(setup) = packet.strip_prefix(b"\x05vorbis") {
                    let wrong = || format!("its Vorbis setup header, near byte {at}, is damaged");
                    check_setup(&mut Bits(setup, 0)).ok_or_else(wrong)?;
                }
                packet.clear();
            }
        }
    }
    Ok(())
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

/// Section 4.2.4 of the Vorbis I specification, as far as the floors.
fn check_setup(bits: &mut Bits<'_>) -> Option<()> {
    let mut values = 0;
    for _ in 0..=bits.read(8)? {
        values += check_codebook(bits)?;
        require(values <= MOST_VALUES)?;
    }
    let transforms = bits.read(6)? + 1;
    bits.skip(16 * transforms)?;
    (0..=bits.read(6)?).try_for_each(|_| check_floor(bits))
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

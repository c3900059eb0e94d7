//! The pages of an Ogg file, and the streams that follow one another in it.

use super::Fault;

/// Streams in a chain.
const MOST_LINKS: usize = 4096;

#[derive(Clone, Copy)]
pub(super) struct Page<'a> {
    /// Where it starts in the file.
    pub at: usize,
    /// All of it, from its header on.
    pub bytes: &'a [u8],
}

/// The pages of `file`, in runs that each start with the first pages of new streams.
pub(super) fn links(file: &[u8]) -> Result<Vec<Vec<Page<'_>>>, Fault> {
    let (mut links, mut at, mut is_starting) = (Vec::<Vec<Page<'_>>>::new(), 0, false);
    while at < file.len() {
        let rest = &file[at..];
        if !b"OggS".starts_with(&rest[..rest.len().min(4)]) {
            // A tag can follow a stream, even in the middle of a chain that was made by joining files.
            let Some(skip) = rest.windows(5).position(|it| it == b"OggS\0") else { break };
            at += skip;
            continue;
        }
        let cut = || format!("it is cut short, inside the page at byte {at}");
        let sizes = rest.get(26).and_then(|&count| rest.get(27..27 + usize::from(count)));
        let length =
            sizes.map(|it| 27 + it.len() + it.iter().map(|&size| usize::from(size)).sum::<usize>());
        let page =
            Page { at, bytes: length.and_then(|length| rest.get(..length)).ok_or_else(cut)? };
        let was_starting = std::mem::replace(&mut is_starting, page.is_first());
        match links.last_mut() {
            Some(link) if was_starting || !is_starting => link.push(page),
            _ => links.push(vec![page]),
        }
        if links.len() > MOST_LINKS {
            return Err(format!("it is over the limit of {MOST_LINKS} chained streams"));
        }
        at += page.bytes.len();
    }
    Ok(links)
}

impl<'a> Page<'a> {
    /// Whether it starts a stream.
    pub fn is_first(self) -> bool {
        self.bytes[5] & 2 != 0
    }

    /// The number of its stream.
    #[cfg(feature = "opus")]
    pub fn serial(self) -> &'a [u8] {
        &self.bytes[14..18]
    }

    pub fn body(self) -> &'a [u8] {
        &self.bytes[27 + usize::from(self.bytes[26])..]
    }

    /// Adds its segments to `packet`, and calls `finish` each time that one is complete.
    pub fn assemble(
        self,
        packet: &mut Vec<u8>,
        mut finish: impl FnMut(&[u8]) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut rest = self.body();
        for &size in &self.bytes[27..self.bytes.len() - rest.len()] {
            packet.extend_from_slice(rest.split_off(..usize::from(size)).unwrap_or_default());
            // A packet goes on for as long as its segments are full.
            if size < u8::MAX {
                finish(packet)?;
                packet.clear();
            }
        }
        Ok(())
    }
}

//! Reads little-endian values without running off the end.

use glam::{IVec2, UVec2};

pub(super) type Result<T = ()> = std::result::Result<T, String>;

pub(super) struct Reader<'a> {
    pub rest: &'a [u8],
    /// Where `rest` is in the file.
    pub at: usize,
}

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        let (bytes, rest) = self.rest.split_at_checked(count).ok_or("it is cut short")?;
        (self.rest, self.at) = (rest, self.at + count);
        Ok(bytes)
    }

    pub fn skip(&mut self, count: usize) -> Result {
        self.bytes(count).map(drop)
    }

    /// A frame or a chunk, which begins with a length that counts itself.
    pub fn block(&mut self) -> Result<Self> {
        let length = self.dword()?.saturating_sub(4);
        Ok(Self { at: self.at, rest: self.bytes(length as usize)? })
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        self.bytes(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub fn byte(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn word(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn short(&mut self) -> Result<i16> {
        self.array().map(i16::from_le_bytes)
    }

    pub fn dword(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn size(&mut self) -> Result<UVec2> {
        Ok(UVec2::new(self.word()?.into(), self.word()?.into()))
    }

    pub fn point(&mut self) -> Result<IVec2> {
        Ok(UVec2::new(self.dword()?, self.dword()?).as_ivec2())
    }

    pub fn string(&mut self) -> Result<String> {
        let length = self.word()?;
        Ok(String::from_utf8_lossy(self.bytes(length.into())?).into_owned())
    }
}

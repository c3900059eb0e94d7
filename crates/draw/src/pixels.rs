//! A picture in memory that can be read and changed.

use crate::Color;
use glam::UVec2;
use std::fmt;

/// Rows of colours, from the top left: a decoded file, a screenshot, or art made in code.
#[derive(Clone, PartialEq, Eq)]
pub struct Pixels {
    size: UVec2,
    data: Vec<[u8; 4]>,
}

impl Pixels {
    /// A picture filled with `color`.
    pub fn new(width: u32, height: u32, color: Color) -> Self {
        Self::from_fn(width, height, |_, _| color)
    }

    /// A picture whose pixel at each `x` and `y` is what `color` returns.
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> Color) -> Self {
        let mut data = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            data.extend((0..width).map(|x| color(x, y).to_array()));
        }
        Self { size: UVec2::new(width, height), data }
    }

    /// A picture from RGBA values with straight alpha, or `None` if their number is not
    /// `width * height`.
    pub fn from_rgba(width: u32, height: u32, data: Vec<[u8; 4]>) -> Option<Self> {
        (data.len() as u64 == u64::from(width) * u64::from(height))
            .then_some(Self { size: UVec2::new(width, height), data })
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The colour at `x` and `y`, or `None` outside the picture.
    pub fn get(&self, x: u32, y: u32) -> Option<Color> {
        self.index(x, y).map(|index| self.data[index].into())
    }

    /// Sets the colour at `x` and `y`. Outside the picture it does nothing.
    pub fn set(&mut self, x: u32, y: u32, color: Color) {
        if let Some(index) = self.index(x, y) {
            self.data[index] = color.to_array();
        }
    }

    /// Each pixel as RGBA with straight alpha, row by row.
    pub fn rgba(&self) -> &[[u8; 4]] {
        &self.data
    }

    /// As [`rgba`](Self::rgba), without a copy.
    pub fn into_rgba(self) -> Vec<[u8; 4]> {
        self.data
    }

    fn index(&self, x: u32, y: u32) -> Option<usize> {
        (x < self.size.x && y < self.size.y).then(|| y as usize * self.size.x as usize + x as usize)
    }
}

impl fmt::Debug for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pixels({}x{})", self.size.x, self.size.y)
    }
}

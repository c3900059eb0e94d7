//! Reads the numbers that an accessor describes.

use super::buffers::Buffers;
use super::schema::{self, Sparse};
use super::values::Whole;
use super::{Result, item, unknown, within};

/// An accessor whose bytes are known to be there.
pub(super) struct Accessor<'a> {
    index: usize,
    pub count: usize,
    /// Numbers in each element.
    pub width: usize,
    component: Component,
    normalized: bool,
    /// The bytes from its first element on, and their stride. With none, its elements are zero.
    dense: Option<(&'a [u8], usize)>,
    sparse: Option<Patches<'a>>,
}

/// The elements that a sparse accessor replaces.
struct Patches<'a> {
    component: Component,
    indices: &'a [u8],
    values: &'a [u8],
}

#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

/// How many numbers are in an element of the type `kind`.
pub(super) fn width_of(kind: &str) -> Option<usize> {
    // MAT2 and MAT3, whose columns may be padded, are valid only where nothing is read.
    let widths = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
    widths.into_iter().find(|(name, _)| *name == kind).map(|(_, width)| width)
}

impl Component {
    fn new(Whole(code): Whole) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            _ => return unknown("componentType", code),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn unsigned(self) -> Result<Self> {
        let is_unsigned = matches!(self, Self::U8 | Self::U16 | Self::U32);
        is_unsigned.then_some(self).ok_or_else(|| "it should hold unsigned integers".into())
    }

    /// The number in `bytes`, from -1 or 0 to 1 if it is `normalized`.
    fn float(self, bytes: &[u8], normalized: bool) -> f32 {
        let bits = integer(bytes);
        let (number, most) = match self {
            Self::F32 => return f32::from_bits(bits),
            Self::I8 => (f32::from(bits as i8), 127.0),
            Self::U8 => (bits as f32, 255.0),
            Self::I16 => (f32::from(bits as i16), 32_767.0),
            Self::U16 => (bits as f32, 65_535.0),
            Self::U32 => (bits as f32, u32::MAX as f32),
        };
        if normalized { (number / most).max(-1.0) } else { number }
    }
}

fn integer(bytes: &[u8]) -> u32 {
    match *bytes {
        [a] => a.into(),
        [a, b] => u16::from_le_bytes([a, b]).into(),
        [a, b, c, d] => u32::from_le_bytes([a, b, c, d]),
        _ => 0,
    }
}

impl Buffers<'_> {
    /// The accessor at `index`, which must have one of the `types`.
    pub(super) fn accessor(&self, index: Whole, types: &[&str]) -> Result<Accessor<'_>> {
        let json = item(&self.document.accessors, "accessors", index)?;
        within("accessors", index.0, || {
            let schema::Accessor { count: Whole(count), normalized, .. } = *json;
            let Some(width) = width_of(&json.kind.0).filter(|_| types.contains(&&*json.kind.0))
            else {
                let found = footlight_formats::text::excerpt(&json.kind.0);
                return Err(format!("its type is {found}, and should be {}", types.join(" or ")));
            };
            let component = Component::new(json.component_type)?;
            let size = width * component.size();
            let dense = json.buffer_view.map(|view| self.run(view, json.byte_offset, count, size));
            let sparse = json.sparse.as_ref().map(|sparse| {
                self.patches(sparse, count, size).map_err(|cause| format!("sparse: {cause}"))
            });
            let (dense, sparse) = (dense.transpose()?, sparse.transpose()?);
            Ok(Accessor { index: index.0, count, width, component, normalized, dense, sparse })
        })
    }

    /// The bytes and the stride of `count` elements of `size` bytes.
    fn run(&self, view: Whole, start: Whole, count: usize, size: usize) -> Result<(&[u8], usize)> {
        let (bytes, stride) = self.view(view)?;
        let stride = if stride == 0 { size } else { stride };
        let length =
            count.checked_sub(1).map_or(0, |last| last as u128 * stride as u128 + size as u128);
        let (view, start, there) = (view.0, start.0, bytes.len());
        if stride < size {
            Err(format!(
                "its elements have {size} bytes, but bufferViews[{view}] steps by {stride}"
            ))
        } else if start as u128 + length > there as u128 {
            Err(format!(
                "{count} elements from byte {start} run past bufferViews[{view}], which has {there} bytes"
            ))
        } else {
            Ok((&bytes[start..][..length as usize], stride))
        }
    }

    fn patches(&self, sparse: &Sparse, elements: usize, size: usize) -> Result<Patches<'_>> {
        let Sparse { count: Whole(count), indices, values } = sparse;
        let component = Component::new(indices.component_type)?.unsigned()?;
        let packed = |view, start, size| {
            let (bytes, _) = self.run(view, start, *count, size)?;
            Result::<_>::Ok(&bytes[..count * size])
        };
        let indices = packed(indices.buffer_view, indices.byte_offset, component.size())?;
        let values = packed(values.buffer_view, values.byte_offset, size)?;
        match indices.chunks(component.size()).map(integer).find(|&at| at as usize >= elements) {
            Some(at) => Err(format!("it replaces element {at}, but there are {elements}")),
            None => Ok(Patches { component, indices, values }),
        }
    }
}

impl Accessor<'_> {
    /// The numbers of the elements at `picks`, which rise and are in range, or of all. Each is finite.
    pub fn floats(&self, picks: Option<&[u32]>) -> Result<Vec<f32>> {
        let numbers = self.read(picks, |bytes| self.component.float(bytes, self.normalized));
        match numbers.iter().position(|number| !number.is_finite()).map(|at| at / self.width) {
            Some(at) => {
                let at = picks.map_or(at, |picks| picks[at] as usize);
                Err(format!("accessors[{}]: element {at} is not a finite number", self.index))
            }
            None => Ok(numbers),
        }
    }

    /// As [`floats`](Self::floats), with 0 for any that is not finite, as exporters leave in the
    /// normals of triangles with no area. With `fractions`, integers are always normalised.
    pub fn forgiving(&self, picks: Option<&[u32]>, fractions: bool) -> Vec<f32> {
        self.read(picks, |bytes| {
            let number = self.component.float(bytes, self.normalized || fractions);
            if number.is_finite() { number } else { 0.0 }
        })
    }

    pub fn integers(&self, picks: Option<&[u32]>) -> Result<Vec<u32>> {
        within("accessors", self.index, || self.component.unsigned())?;
        Ok(self.read(picks, integer))
    }

    fn read<T: Copy + Default>(&self, picks: Option<&[u32]>, get: impl Fn(&[u8]) -> T) -> Vec<T> {
        let (size, width) = (self.component.size(), self.width);
        let fill = |element: &mut [T], bytes: &[u8]| {
            element.iter_mut().zip(bytes.chunks_exact(size)).for_each(|(to, from)| *to = get(from));
        };
        let mut numbers = vec![T::default(); picks.map_or(self.count, <[u32]>::len) * width];
        if let Some((bytes, stride)) = self.dense {
            for (at, element) in numbers.chunks_exact_mut(width).enumerate() {
                fill(element, &bytes[picks.map_or(at, |picks| picks[at] as usize) * stride..]);
            }
        }
        if let Some(Patches { component, indices, values }) = self.sparse {
            let indices = indices.chunks(component.size()).map(integer);
            for (index, bytes) in indices.zip(values.chunks(size * width)) {
                if let Ok(at) = picks.map_or(Ok(index as usize), |it| it.binary_search(&index)) {
                    fill(&mut numbers[at * width..][..width], bytes);
                }
            }
        }
        numbers
    }
}

//! The one serializer. It prints, or else lists a value's bits for a hash and adds up what the value owns.

use crate::print::Printer;
use crate::syntax::RAW;
use crate::{Error, Result};
use serde::ser::{self, Serialize, Serializer};

/// About what a string or a list takes beyond its contents: its own three words, and the allocator's.
const OVERHEAD: usize = 32;

/// `value` as one line of RON, in which `Some` and the brackets of a newtype are left out.
pub fn to_text<T: Serialize + ?Sized>(value: &T) -> Result<String> {
    to_lines(value, 0)
}

/// As [`to_text`], with a line for each item of the outer `levels`.
pub fn to_lines<T: Serialize + ?Sized>(value: &T, levels: usize) -> Result<String> {
    let mut writer = Writer::printing(levels);
    value.serialize(&mut writer).map(|()| writer.into_text())
}

/// What a described value is serialized to.
pub struct Writer {
    printer: Option<Box<Printer>>,
    pub(crate) bytes: Vec<u8>,
    /// The bytes of the items and strings so far.
    pub(crate) weight: usize,
}

impl Writer {
    /// One that prints, with a line for each item of the outer `levels`.
    pub fn printing(levels: usize) -> Self {
        Self { printer: Some(Box::new(Printer::new(levels))), ..Self::hashing() }
    }

    pub(crate) fn hashing() -> Self {
        Self { printer: None, bytes: Vec::new(), weight: 0 }
    }

    /// What it has printed since this was last called.
    pub fn take_text(&mut self, text: &mut String) {
        text.clear();
        self.printer.iter_mut().for_each(|printer| std::mem::swap(&mut printer.text, text));
    }

    pub(crate) fn into_text(self) -> String {
        self.printer.map(|printer| printer.text).unwrap_or_default()
    }

    #[inline]
    fn either<const N: usize>(
        &mut self,
        bits: [u8; N],
        print: impl FnOnce(&mut Printer),
    ) -> Result<()> {
        match &mut self.printer {
            Some(printer) => print(printer),
            None => self.bytes.extend_from_slice(&bits),
        }
        Ok(())
    }

    fn counted(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
        self.bytes.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
    }

    fn variant(&mut self, name: &str) -> &mut Self {
        match &mut self.printer {
            Some(printer) => printer.name(name),
            None => self.counted(name.as_bytes()),
        }
        self
    }

    #[inline]
    fn open(&mut self, bracket: char) -> Result<&mut Self> {
        self.printer.as_mut().map_or(Ok(()), |printer| printer.open(bracket))?;
        Ok(self)
    }

    #[inline]
    fn item(&mut self, name: Option<&str>) {
        if let Some(printer) = &mut self.printer {
            printer.item(name);
        }
    }

    #[inline]
    fn close(&mut self, bracket: char) -> Result<()> {
        self.either([], |printer| printer.close(bracket))
    }
}

/// Whether `I` is a `HashMap` or a `HashSet`, whose order differs from one to the next.
#[inline(always)]
fn is_hashed<I>() -> bool {
    std::any::type_name::<I>().starts_with("&std::collections::hash::")
}

impl Writer {
    /// Adds what each of `items` writes, in the order of that.
    fn sorted(
        &mut self,
        items: &mut dyn Iterator<Item = impl FnOnce(&mut Self) -> Result<()>>,
    ) -> Result<()> {
        let mut written = Vec::new();
        for write in items {
            let mut own = self.printer.as_ref().map_or_else(Self::hashing, |_| Self::printing(0));
            write(&mut own)?;
            self.weight += own.weight + 2 * own.bytes.len();
            written.push((std::mem::take(&mut own.bytes), own.into_text()));
        }
        written.sort_unstable();
        for (bytes, text) in written {
            self.either([1], |it| {
                it.item(None);
                it.text += &text;
            })?;
            self.bytes.extend(bytes);
        }
        Ok(())
    }
}

impl std::fmt::Write for Writer {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.bytes.extend_from_slice(text.as_bytes());
        Ok(())
    }
}

macro_rules! integers {
    ($($method:ident $type:ty,)*) => {$(
        #[inline]
        fn $method(self, number: $type) -> Result<()> {
            self.either(number.to_le_bytes(), |it| it.text += itoa::Buffer::new().format(number))
        }
    )*};
}

impl Serializer for &mut Writer {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    integers! {
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64, serialize_u128 u128,
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_i128 i128,
    }

    #[inline]
    fn serialize_bool(self, value: bool) -> Result<()> {
        self.either([value.into()], |it| it.text += if value { "true" } else { "false" })
    }

    /// Processors differ in the bits of a NaN, and text keeps none of them.
    #[inline]
    fn serialize_f32(self, number: f32) -> Result<()> {
        let bits = if number.is_nan() { !0 } else { number.to_bits() };
        self.either(bits.to_le_bytes(), |it| it.float(number.into(), &number))
    }

    fn serialize_f64(self, number: f64) -> Result<()> {
        let bits = if number.is_nan() { !0 } else { number.to_bits() };
        self.either(bits.to_le_bytes(), |it| it.float(number, &number))
    }

    fn serialize_char(self, letter: char) -> Result<()> {
        self.either(u32::from(letter).to_le_bytes(), |it| {
            it.quoted('\'', letter.encode_utf8(&mut [0; 4]))
        })
    }

    fn serialize_str(self, text: &str) -> Result<()> {
        self.weight += text.len() + OVERHEAD;
        match &mut self.printer {
            Some(printer) => printer.string(text),
            None => self.counted(text.as_bytes()),
        }
        Ok(())
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Result<()> {
        self.weight += bytes.len();
        match &mut self.printer {
            Some(printer) => printer.text += &format!("b\"{}\"", bytes.escape_ascii()),
            None => self.counted(bytes),
        }
        Ok(())
    }

    #[inline]
    fn serialize_none(self) -> Result<()> {
        self.either([0], |it| it.text += "None")
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        let mut start = 0;
        self.either([1], |it| start = it.text.len())?;
        value.serialize(&mut *self)?;
        self.either([], |it| it.end_some(start))
    }

    fn serialize_unit(self) -> Result<()> {
        self.either([], |it| it.text += "()")
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<()> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(self, _: &'static str, _: u32, variant: &'static str) -> Result<()> {
        self.variant(variant);
        Ok(())
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Result<()> {
        // The second is how the `ron` crate marks a `RawValue`.
        self.either([], |it| it.is_verbatim = name == RAW || name == "$ron::private::RawValue")?;
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<()> {
        self.variant(variant).open('(')?.item(None);
        value.serialize(&mut *self)?;
        self.close(')')
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Self> {
        self.weight += if length == Some(0) { 0 } else { OVERHEAD };
        self.open('[')
    }

    #[inline]
    fn serialize_tuple(self, _: usize) -> Result<Self> {
        self.open('(')
    }

    #[inline]
    fn serialize_tuple_struct(self, _: &'static str, _: usize) -> Result<Self> {
        self.open('(')
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self> {
        self.variant(variant).open('(')
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self> {
        self.open('{')
    }

    #[inline]
    fn serialize_struct(self, _: &'static str, _: usize) -> Result<Self> {
        self.open('(')
    }

    fn serialize_struct_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Self> {
        self.variant(variant).open('(')
    }

    fn collect_seq<I: IntoIterator<Item: Serialize>>(self, items: I) -> Result<()> {
        let (is_unordered, mut items) = (is_hashed::<I>(), items.into_iter());
        let mut to = self.serialize_seq(items.size_hint().1)?;
        if is_unordered {
            to.sorted(&mut items.map(|item| move |to: &mut Writer| item.serialize(to)))?;
        } else {
            items.try_for_each(|item| ser::SerializeSeq::serialize_element(&mut to, &item))?;
        }
        ser::SerializeSeq::end(to)
    }

    fn collect_map<K: Serialize, V: Serialize, I: IntoIterator<Item = (K, V)>>(
        self,
        items: I,
    ) -> Result<()> {
        let (is_unordered, mut items) = (is_hashed::<I>(), items.into_iter());
        let mut to = self.serialize_map(None)?;
        if is_unordered {
            to.sorted(&mut items.map(|(key, value)| {
                move |to: &mut Writer| {
                    key.serialize(&mut *to)?;
                    to.either([], |it| it.text += ": ")?;
                    value.serialize(to)
                }
            }))?;
        } else {
            items
                .try_for_each(|(key, it)| ser::SerializeMap::serialize_entry(&mut to, &key, &it))?;
        }
        ser::SerializeMap::end(to)
    }

    #[inline]
    fn is_human_readable(&self) -> bool {
        self.printer.is_some()
    }
}

impl ser::SerializeSeq for &mut Writer {
    type Ok = ();
    type Error = Error;

    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        // A slice gives references to its items, so what they write stands in for their size.
        let before = self.bytes.len();
        self.either([1], |it| it.item(None))?;
        value.serialize(&mut **self)?;
        self.weight += self.bytes.len() - before;
        Ok(())
    }

    fn end(self) -> Result<()> {
        self.either([0], |it| it.close(']'))
    }
}

impl ser::SerializeMap for &mut Writer {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        self.weight += size_of::<usize>();
        ser::SerializeSeq::serialize_element(self, key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        let before = self.bytes.len();
        self.either([], |it| it.text += ": ")?;
        value.serialize(&mut **self)?;
        // A tree's nodes are about two thirds full.
        self.weight += (self.bytes.len() - before) * 3 / 2;
        Ok(())
    }

    fn end(self) -> Result<()> {
        self.either([0], |it| it.close('}'))
    }
}

macro_rules! fields {
    ($($trait:ident $method:ident $($name:ident)?,)*) => {$(
        impl ser::$trait for &mut Writer {
            type Ok = ();
            type Error = Error;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Result<()> {
                self.item(None$(.or(Some($name)))?);
                value.serialize(&mut **self)$(.map_err(|error| error.within($name)))?
            }

            #[inline]
            fn end(self) -> Result<()> {
                self.close(')')
            }
        }
    )*};
}

fields! {
    SerializeTuple serialize_element,
    SerializeTupleStruct serialize_field,
    SerializeTupleVariant serialize_field,
    SerializeStruct serialize_field name,
    SerializeStructVariant serialize_field name,
}

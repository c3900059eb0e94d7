//! Where a glTF file's bytes are: in a GLB's chunk, in data URIs, or in other files.

use super::schema::Document;
use super::values::Whole;
use super::{Result, each, item, within};
use crate::Files;
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use footlight_formats::{path, text};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

/// The JSON of a file, and its binary chunk if it is a GLB that has one.
pub(super) fn split(bytes: &[u8]) -> Result<(&[u8], Option<&[u8]>)> {
    if !bytes.starts_with(b"glTF") {
        return Ok((bytes, None));
    }
    let word = |at: usize| Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let (version, length) = word(4).zip(word(8)).ok_or("the file is cut short")?;
    if version != 2 {
        return Err(format!("GLB version {version} is not supported; export it as glTF 2.0"));
    } else if length > bytes.len() {
        return Err(format!("the file is cut short: it has {} of {length} bytes", bytes.len()));
    }
    let (mut at, mut json, mut binary) = (12, None, None);
    while at + 8 <= length {
        let body = word(at).and_then(|size| bytes[at + 8..].get(..size));
        let body = body.ok_or_else(|| format!("byte {at}: a chunk runs past the file's end"))?;
        match &bytes[at + 4..at + 8] {
            b"JSON" => _ = json.get_or_insert(body),
            b"BIN\0" => _ = binary.get_or_insert(body),
            _ => {}
        }
        at += 8 + body.len();
    }
    let json = json.ok_or("this GLB has no JSON chunk")?;
    // Some exporters pad it with zeros, where spaces are called for.
    Ok((&json[..json.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)], binary))
}

/// What a URI leads to.
pub(super) enum Located {
    Bytes(Vec<u8>),
    File(String),
}

/// What `uri` means when it is written in `file`.
pub(super) fn locate(file: &str, uri: &str, files: &mut dyn Files) -> Result<Located> {
    // Blanks around it are no part of it, and nor are the breaks in base64 that has been wrapped.
    let (uri, breaks) = (uri.trim_matches(|it: char| it <= ' '), ['\t', '\n', '\r']);
    let joined = breaks.iter().any(|&it| uri.contains(it)).then(|| uri.replace(breaks, ""));
    let uri = joined.as_deref().unwrap_or(uri);
    if uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:")) {
        let (kind, data) = uri.split_once(',').ok_or("its data URI has no comma")?;
        if !kind.rsplit_once(';').is_some_and(|(_, last)| last.eq_ignore_ascii_case("base64")) {
            let bytes = unescape(data).ok_or("its data URI has a `%` that stands for no byte")?;
            return Ok(Located::Bytes(bytes));
        }
        let data = if data.contains('%') { path::percent_decode(data) } else { None }
            .map_or(Cow::Borrowed(data), Cow::Owned);
        let bytes = STANDARD_NO_PAD.decode(data.trim_end_matches('='));
        return bytes
            .map(Located::Bytes)
            .map_err(|error| format!("its base64 is damaged: {error}"));
    } else if uri.contains("://") || uri.len() > 4096 {
        let uri = text::excerpt(uri);
        return Err(format!("`{uri}` is not a file's path; put the file beside the model"));
    }
    let written = path::resolve(file, uri);
    Ok(Located::File(match path::percent_decode(uri).map(|uri| path::resolve(file, &uri)) {
        // An exporter that encodes nothing can name a file that has a `%` in it.
        Some(decoded) if files.has(&decoded) || !files.has(&written) => decoded,
        _ => written,
    }))
}

/// The bytes of `text`, in which `%` and two hexadecimal digits stand for one. They need not be UTF-8.
fn unescape(text: &str) -> Option<Vec<u8>> {
    let mut pieces = text.split('%');
    let mut bytes = pieces.next()?.as_bytes().to_vec();
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    Some(bytes)
}

/// A document with the bytes of its buffers.
pub(super) struct Buffers<'a> {
    pub document: Document,
    /// A file is here once, however many buffers name it.
    stores: Vec<Cow<'a, [u8]>>,
    /// Each buffer's store, if it has any bytes.
    places: Vec<Option<usize>>,
}

impl<'a> Buffers<'a> {
    pub fn load(
        file: &str,
        document: Document,
        chunk: Option<&'a [u8]>,
        files: &mut dyn Files,
    ) -> Result<Self> {
        let mut stores = vec![Cow::Borrowed(chunk.unwrap_or_default())];
        let (mut by_uri, mut by_path) = (FxHashMap::default(), FxHashMap::default());
        let places = each(&document.buffers, "buffers", |index, buffer| {
            let meshopt = buffer.extensions.as_ref().and_then(|more| more.meshopt.as_ref());
            let (place, name) = match buffer.uri.as_deref() {
                _ if cfg!(feature = "meshopt") && meshopt.is_some_and(|it| it.fallback) => {
                    return Ok(None);
                }
                None if index == 0 && chunk.is_some() => (0, "the binary chunk"),
                None => return Ok(None),
                Some(uri) if by_uri.contains_key(uri) => (by_uri[uri], uri),
                Some(uri) => {
                    let mut place = stores.len();
                    match locate(file, uri, files)? {
                        Located::Bytes(bytes) => stores.push(bytes.into()),
                        Located::File(path) if by_path.contains_key(&path) => {
                            place = by_path[&path]
                        }
                        Located::File(path) => {
                            stores.push(files.read(&path)?.into());
                            by_path.insert(path, place);
                        }
                    }
                    by_uri.insert(uri, place);
                    (place, uri)
                }
            };
            let (found, wanted) = (stores[place].len(), buffer.byte_length.0);
            if found < wanted {
                let name = text::excerpt(name);
                return Err(format!("{name} is cut short: it has {found} of {wanted} bytes"));
            }
            Ok(Some(place))
        })?;
        Ok(Self { document, stores, places })
    }

    /// The bytes that were read.
    pub fn size(&self) -> u64 {
        self.stores.iter().map(|bytes| bytes.len() as u64).sum()
    }

    /// The bytes of a buffer view, and its stride, which is 0 if it is packed.
    pub fn view(&self, index: Whole) -> Result<(&[u8], usize)> {
        let view = item(&self.document.buffer_views, "bufferViews", index)?;
        let bytes = || self.slice(view.buffer, view.byte_offset, view.byte_length);
        Ok((within("bufferViews", index.0, bytes)?, view.byte_stride.0))
    }

    pub fn slice(&self, buffer: Whole, Whole(start): Whole, Whole(length): Whole) -> Result<&[u8]> {
        let (place, buffer) = (item(&self.places, "buffers", buffer)?, buffer.0);
        let all = &self.stores[place.ok_or_else(|| format!("buffers[{buffer}] has no `uri`"))?];
        all.get(start..).and_then(|rest| rest.get(..length)).ok_or_else(|| {
            format!(
                "{length} bytes from {start} run past buffers[{buffer}], which has {}",
                all.len()
            )
        })
    }

    /// Whether `buffer` has bytes anywhere, even if they were not needed.
    pub fn is_stored(&self, Whole(buffer): Whole) -> bool {
        self.places.get(buffer).is_some_and(Option::is_some)
            || self.document.buffers.get(buffer).is_some_and(|it| it.uri.is_some())
    }

    /// Adds a buffer, and returns a view of all of it.
    #[cfg(any(feature = "draco", feature = "meshopt"))]
    pub fn store(&mut self, bytes: Vec<u8>, byte_stride: Whole) -> super::schema::View {
        let (buffer, byte_length) = (Whole(self.places.len()), Whole(bytes.len()));
        self.places.push(Some(self.stores.len()));
        self.stores.push(bytes.into());
        super::schema::View {
            buffer,
            byte_offset: Whole(0),
            byte_length,
            byte_stride,
            extensions: None,
        }
    }
}

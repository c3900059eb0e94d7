//! XML elements, the values that their attributes hold, and errors that know their line.

use crate::FormatError;
use std::fmt::Display;

pub(crate) type Result<T> = std::result::Result<T, FormatError>;

/// Attributes of an element, and namespaces in a file. The parser compares each with all the others.
const ATTRIBUTES: usize = 256;

/// Parses the `text` of `file`, and hands `read` its root element.
pub(crate) fn with_root<T>(
    file: &str,
    text: &str,
    read: impl FnOnce(Element<'_>) -> Result<T>,
) -> Result<T> {
    // Old versions of Tiled wrote a document type.
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    if text.contains("<!ENTITY") {
        return Err(FormatError::new(file, "XML entity declarations are not supported"));
    }
    if let Some(at) = crowded_tag(text) {
        let cause =
            format!("XML is limited to {ATTRIBUTES} attributes in a tag, and as many namespaces");
        return Err(FormatError::at(file, text[..at].lines().count(), cause));
    }
    let blank = text.len() - text.trim_start().len();
    let document =
        roxmltree::Document::parse_with_options(&text[blank..], options).map_err(|error| {
            use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
            match error {
                UnclosedRootNode | UnexpectedEndOfStream => {
                    FormatError::at(file, text.lines().count(), "the file is cut short")
                }
                _ => FormatError::at(
                    file,
                    error.pos().row as usize,
                    format_args!("this is not valid XML: {error}"),
                ),
            }
        })?;
    read(Element { file, node: document.root_element() })
}

/// Where the first tag is that passes [`ATTRIBUTES`].
fn crowded_tag(text: &str) -> Option<usize> {
    let mut namespaces = 0;
    // No value can hold a `<`, so a tag ends before the next.
    text.match_indices('<').map(|(at, _)| at + 1).find(|&at| {
        let (tag, mut quote, mut attributes) = (&text.as_bytes()[at..], None, 0);
        if matches!(tag.first(), Some(b'!' | b'?')) {
            return false;
        }
        for (index, &byte) in tag.iter().enumerate() {
            match (quote, byte) {
                (_, b'<') | (None, b'>') => break,
                (Some(open), _) if open == byte => quote = None,
                (None, b'"' | b'\'') => (quote, attributes) = (Some(byte), attributes + 1),
                (None, b'x') if tag[index..].starts_with(b"xmlns") => namespaces += 1,
                _ => {}
            }
        }
        attributes.max(namespaces) > ATTRIBUTES
    })
}

#[derive(Clone, Copy)]
pub(crate) struct Element<'a> {
    pub file: &'a str,
    node: roxmltree::Node<'a, 'a>,
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    pub fn error(self, cause: impl Display) -> FormatError {
        let line = self.node.document().text_pos_at(self.node.range().start).row;
        FormatError::at(self.file, line as usize, cause)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(|node| node.is_element()).map(move |node| Self { node, ..self })
    }

    pub fn all(self, name: &str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }

    pub fn child(self, name: &str) -> Option<Self> {
        self.all(name).next()
    }

    #[cfg(feature = "maps")]
    pub fn text(self) -> &'a str {
        self.node.text().unwrap_or_default()
    }

    pub fn raw(self, attribute: &str) -> Option<&'a str> {
        self.node.attribute(attribute)
    }

    /// Tiled 1.9 wrote `class` where the versions before and after write `type`.
    #[cfg(feature = "maps")]
    pub fn class(self) -> Option<String> {
        self.raw("class").or(self.raw("type")).map(str::to_owned)
    }
}

//! The lines that OBJ and MTL files share the form of: a keyword, and what follows it.

use footlight_formats::{FormatError, text};

/// One statement. The keyword is in lower case.
pub(super) struct Statement<'a> {
    pub line: usize,
    pub keyword: &'a str,
    /// With any comment, because a name or a path can hold a `#`.
    pub rest: &'a str,
}

/// Calls `read` for each statement in `text`, and gives its error the line.
pub(super) fn for_each(
    file: &str,
    text: &str,
    mut read: impl FnMut(Statement<'_>) -> Result<(), String>,
) -> Result<(), FormatError> {
    let (mut joined, mut keyword, mut first) = (String::new(), String::new(), 1);
    for (number, line) in (1..).zip(text::lines(text).map(|it| it.0).chain([""])) {
        let line = line
            .trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\x1a' | '\u{feff}'));
        if joined.is_empty() {
            first = number;
        }
        if line.starts_with('#') {
            continue;
        } else if let Some(start) = line.strip_suffix('\\').filter(|it| !it.contains(" #")) {
            joined.extend([start, " "]);
            continue;
        }
        if !joined.is_empty() {
            joined.push_str(line);
        }
        let whole = if joined.is_empty() { line } else { joined.trim() };
        let (word, rest) = whole.split_once([' ', '\t']).unwrap_or((whole, ""));
        word.clone_into(&mut keyword);
        keyword.make_ascii_lowercase();
        if !keyword.is_empty() {
            let statement = Statement { line: first, keyword: &keyword, rest: rest.trim_start() };
            read(statement).map_err(|cause| FormatError::at(file, first, cause))?;
        }
        joined.clear();
    }
    Ok(())
}

impl<'a> Statement<'a> {
    /// The words before any comment.
    pub fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.rest.split('#').next().unwrap_or("").split_ascii_whitespace()
    }

    /// All that comes before a `#` that stands alone.
    pub fn name(&self) -> &'a str {
        self.rest.split(" # ").next().unwrap_or("").trim_end()
    }

    /// Up to `N` numbers, of which there must be `least`, and how many there were.
    pub fn numbers<const N: usize>(&self, least: usize) -> Result<([f32; N], usize), String> {
        let (mut numbers, mut count) = ([0.0; N], 0);
        for (slot, word) in numbers.iter_mut().zip(self.words()) {
            *slot = number(word)?;
            count += 1;
        }
        if count < least {
            return Err(format!("`{}` needs {least} numbers, and has {count}", self.keyword));
        }
        Ok((numbers, count))
    }

    /// Whether it holds one of the ways in which exporters print what is not a number.
    pub fn has_nan(&self) -> bool {
        ["nan", "NaN", "NAN", "inf", "Inf", "1.#"].iter().any(|mark| self.rest.contains(mark))
    }
}

fn number(word: &str) -> Result<f32, String> {
    word.parse().ok().filter(|number: &f32| number.is_finite()).ok_or_else(|| {
        let advice = if word.contains(',') { "; decimals are written with a point" } else { "" };
        format!("`{}` is not a finite number{advice}", text::excerpt(word))
    })
}

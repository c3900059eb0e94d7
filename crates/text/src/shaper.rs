//! Shapes and wraps text, through cosmic-text. The system's fonts play no part, so a layout is the
//! same on every machine.

use super::font::{self, Font};
use super::layout::{Glyph, Layout, Line, Paragraph, Passage, Style, lock};
use super::numerals::{self, Digits, Numerals};
use super::{Align, Text, graphemes, lettering, opentype};
use cosmic_text::fontdb::ID;
use cosmic_text::{
    Attrs, AttrsList, AttrsOwned, Family, FeatureTag, FontFeatures, FontSystem, Hinting, ShapeLine,
    Shaping, Stretch, Weight, Wrap,
};
use glam::Vec2;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::borrow::Cow;
use std::hash::BuildHasher;
use std::sync::{Arc, Mutex};

const BREAKS: [char; 8] =
    ['\n', '\r', '\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}'];
/// The spaces from one tab stop to the next.
const TAB: u16 = 8;
/// The bytes of layouts that a shaper makes before it forgets those that were not used again.
const RECENT_BYTES: usize = 512 << 10;
/// The most lists of fonts that have a shaper at once.
const MOST_SHAPERS: usize = 64;
/// A line may be this much too long, so that rounding cannot wrap it at its own width.
const PRECISION: f32 = 1.0 / 64.0;
/// A word of more bytes than this is shaped in pieces.
const LONGEST_WORD: usize = 1024;
/// In ems, of the default font's box for a character that no font has.
const MISSING_ADVANCE: f32 = 0.6;

/// A shaper for each list of fonts in use, since one takes far longer to make than a layout does.
/// It is shared by the process so that measuring needs no engine, and it changes no result.
static SHAPERS: Mutex<Vec<(Vec<u64>, Shared)>> = Mutex::new(Vec::new());

type Shared = Arc<Mutex<Shaper>>;
/// The size of a box, and what is in it.
type Arranged = (Vec2, Vec<Glyph>, Vec<Line>, Vec<Passage>);

/// Lets go of all that was made from the font with the id `font`.
pub(crate) fn forget(font: u64) {
    lock(&SHAPERS).retain(|(fonts, _)| !fonts.contains(&font));
}

/// `old` is a layout of other words that are set as `text` is.
pub(crate) fn lay_out(text: &Text, old: Option<Arc<Layout>>) -> Arc<Layout> {
    let held: Vec<_> = text.fonts().collect();
    let fonts: Vec<&Font> = held.iter().map(Arc::as_ref).collect();
    let ids: Vec<_> = fonts.iter().map(|font| font.id).collect();
    let shaper = {
        let mut shapers = lock(&SHAPERS);
        let index = shapers.iter().position(|(fonts, _)| *fonts == ids).unwrap_or_else(|| {
            if shapers.len() == MOST_SHAPERS {
                shapers.remove(0);
            }
            shapers.push((ids.clone(), Arc::new(Mutex::new(Shaper::new(&fonts)))));
            shapers.len() - 1
        });
        Arc::clone(&shapers[index].1)
    };
    let mut shaper = lock(&shaper);
    // A text of several paragraphs that is being edited changes its own layout, and so shares it with no cache.
    if let Some(old) = old.filter(|old| !old.paragraphs.is_empty() && old.digits.is_none()) {
        return shaper.lay_out(text, &fonts, Some(Arc::unwrap_or_clone(old)));
    }
    let (style, recent) = (Style::of(text), &mut shaper.recent);
    let key = FxBuildHasher.hash_one((&text.text, style));
    if let Some(layout) = recent.new.get(&key).filter(|layout| layout.is_of(text)) {
        return Arc::clone(layout);
    }
    let layout = recent.old.remove(&key).filter(|layout| layout.is_of(text));
    let layout = layout.unwrap_or_else(|| shaper.lay_out(text, &fonts, None));
    shaper.recent.insert(key, &layout);
    layout
}

#[cfg(test)]
pub(crate) fn shape_in_full(text: &Text) -> Vec<Glyph> {
    let font = Font::standard();
    Shaper::new(&[&font]).arrange(&text.text, text, &[&font], None).1
}

/// Layouts for text that is made anew on each frame, and so cannot remember its own.
#[derive(Default)]
struct Recent {
    new: FxHashMap<u64, Arc<Layout>>,
    old: FxHashMap<u64, Arc<Layout>>,
    /// Of `new`.
    bytes: usize,
}

impl Recent {
    fn insert(&mut self, key: u64, layout: &Arc<Layout>) {
        if self.bytes > RECENT_BYTES {
            (self.old, self.bytes) = (std::mem::take(&mut self.new), 0);
        }
        self.bytes += layout.weight();
        self.new.insert(key, Arc::clone(layout));
    }
}

/// For one list of fonts, which each method is given again: holding them would keep them alive.
struct Shaper {
    system: FontSystem,
    faces: Vec<ID>,
    recent: Recent,
    /// Without ligatures, and with them.
    numerals: [Numerals; 2],
    has_failed: bool,
}

impl Shaper {
    fn new(fonts: &[&Font]) -> Self {
        let (system, faces) = font::system(fonts, fonts[0].traits.weight);
        Self {
            system,
            faces,
            recent: Recent::default(),
            numerals: Default::default(),
            has_failed: false,
        }
    }

    fn index(&self, face: ID) -> usize {
        self.faces.iter().position(|&id| id == face).unwrap_or(0)
    }

    fn lay_out(&mut self, text: &Text, fonts: &[&Font], old: Option<Layout>) -> Arc<Layout> {
        let arranged = font::survive(|| self.arrange_with_numerals(text, fonts, old));
        let ((size, glyphs, lines, paragraphs), digits) = arranged.unwrap_or_else(|| {
            if !std::mem::replace(&mut self.has_failed, true) {
                log::error!("a damaged font cannot show {text:?}");
            }
            Default::default()
        });
        let (style, fonts) = (Style::of(text), fonts.iter().map(|font| font.id).collect());
        Arc::new(Layout {
            text: text.text.clone(),
            style,
            fonts,
            size,
            glyphs,
            lines,
            digits,
            paragraphs,
        })
    }

    fn arrange_with_numerals(
        &mut self,
        text: &Text,
        fonts: &[&Font],
        old: Option<Layout>,
    ) -> (Arranged, Option<Digits>) {
        let kind = usize::from(text.has_ligatures());
        let mut numerals = std::mem::take(&mut self.numerals[kind]);
        let digits = numerals.digits_for(&text.text, |sample| {
            let plain = Text { typewriter: (kind == 0).then_some(1.0), ..Text::new("") };
            self.arrange(sample, &plain, fonts, None).1
        });
        self.numerals[kind] = numerals;
        if let Some(digits) = digits {
            let mut arranged = self.arrange(&numerals::with_zeros(&text.text), text, fonts, None);
            if numerals::put_in(&digits, &text.text, &mut arranged.1) {
                return (arranged, Some(digits));
            }
        }
        (self.arrange(&text.text, text, fonts, old), None)
    }

    /// Lays out `words` in the style of `text`, with what it can use of `old`.
    fn arrange(
        &mut self,
        words: &str,
        text: &Text,
        fonts: &[&Font],
        old: Option<Layout>,
    ) -> Arranged {
        let traits = fonts[0].traits;
        let pitch = text.size * text.line_height.unwrap_or(traits.line_height);
        if ![text.size, pitch].iter().all(|size| (1e-3..1e6).contains(size)) {
            return Default::default();
        }
        let wrap = text.wrap.filter(|width| width.is_finite()).map(|width| width.max(0.0));
        // Only the first font places the baseline, so a fallback never moves its line.
        let baseline = (pitch + (traits.ascent - traits.descent) * text.size) / 2.0;
        let to_step = |length: f32, step: f32| (length / step + 0.501).floor() * step;
        let snap = |length| traits.grid.map_or(length, |grid| to_step(length, text.size / grid));
        // Ems are fractions, but a pixel font's lengths should come out whole.
        let tidy = |length| traits.grid.map_or(length, |_| to_step(length, PRECISION));

        let same = old.as_ref().map_or(0, |old| common_start(&old.text, words));
        let (old_size, mut glyphs, mut lines, mut all) =
            old.map(|old| (old.size, old.glyphs, old.lines, old.paragraphs)).unwrap_or_default();
        // The paragraphs before the first difference stay where they are, and later ones may come again.
        let later =
            all.split_off(all.partition_point(|passage| passage.1 < same).saturating_sub(1));
        let (mut kept, (resume, mut first_line)) =
            (all.len(), later.first().map_or((0, 0), |it| (it.1, it.2)));
        let known = FxHashMap::from_iter(later.iter().map(|(it, ..)| (&*it.text, it)));
        for (start, words) in paragraphs(&words[resume..]) {
            let new = || Arc::new(self.wrap(words, wrap, text, fonts));
            all.push((
                known.get(words).map_or_else(new, |&known| Arc::clone(known)),
                resume + start,
                0,
            ));
        }
        // cosmic-text aligns each paragraph by itself, so it is done here.
        let lengths = all.iter().flat_map(|it| &it.0.lines).map(|line| tidy(line.1));
        let width = wrap.unwrap_or_else(|| lengths.fold(0.0, f32::max));
        if width != old_size.x {
            (kept, first_line) = (0, 0);
        }
        lines.truncate(first_line);
        glyphs.truncate(lines.last().map_or(0, |line| line.glyphs.end));
        for (paragraph, offset, first_line) in &mut all[kept..] {
            let offset = *offset;
            *first_line = lines.len();
            let share = match (text.align, paragraph.is_leftwards) {
                (Align::Center, _) => 0.5,
                (Align::Start, false) | (Align::End, true) => 0.0,
                _ => 1.0,
            };
            let mut first = 0;
            for &(end, length) in &paragraph.lines {
                let own = &paragraph.glyphs[std::mem::replace(&mut first, end)..end];
                let origin = Vec2::new(
                    snap((width - tidy(length)) * share),
                    snap(lines.len() as f32 * pitch + baseline),
                );
                let start =
                    offset + own.iter().map(|glyph| glyph.start).min().unwrap_or(0) as usize;
                lines.push(Line {
                    start,
                    glyphs: glyphs.len()..glyphs.len() + own.len(),
                    indent: origin.x,
                });
                glyphs.extend(own.iter().map(|glyph| {
                    let (start, end) = (glyph.start + offset as u32, glyph.end + offset as u32);
                    Glyph { at: glyph.at + origin, start, end, ..*glyph }
                }));
            }
        }
        let size = Vec2::new(width, tidy(lines.len() as f32 * pitch));
        (size, glyphs, lines, if all.len() > 1 { all } else { Vec::new() })
    }

    fn wrap(&mut self, words: &str, width: Option<f32>, text: &Text, fonts: &[&Font]) -> Paragraph {
        let (shaped, room) = (self.shape(words, text, fonts), width.map(|width| width + PRECISION));
        let (mut glyphs, mut lines) = (Vec::new(), Vec::new());
        for line in shaped.layout(text.size, room, Wrap::WordOrGlyph, None, None, Hinting::Disabled)
        {
            let left = line.glyphs.iter().map(|glyph| glyph.x).fold(f32::INFINITY, f32::min);
            glyphs.extend(line.glyphs.iter().map(|glyph| Glyph {
                at: Vec2::new(glyph.x - left, glyph.y)
                    + Vec2::new(glyph.x_offset, -glyph.y_offset) * text.size,
                advance: glyph.w,
                start: glyph.start as u32,
                end: glyph.end as u32,
                leftwards: glyph.level.is_rtl(),
                id: glyph.glyph_id,
                font: self.index(glyph.font_id) as u16,
            }));
            lines.push((glyphs.len(), line.w));
        }
        Paragraph { text: words.to_owned(), glyphs, lines, is_leftwards: shaped.rtl }
    }

    fn shape(&mut self, paragraph: &str, text: &Text, fonts: &[&Font]) -> ShapeLine {
        let paragraph = &*without_deep_nesting(paragraph);
        let plain = Attrs::new().weight(Weight(fonts[0].traits.weight));
        let mut features = FontFeatures::new();
        if !text.has_ligatures() || !fonts[0].has_ligatures {
            features.disable(FeatureTag::STANDARD_LIGATURES);
        }
        let mut list =
            AttrsList::new(&plain.clone().family(Family::Name("0")).font_features(features));
        cut_long_words(paragraph, &mut list);
        let mut at = 0;
        while at < paragraph.len() && fonts.iter().any(|font| font.traits.emoji) {
            let grapheme = graphemes::first(&paragraph[at..]);
            let has_it = |font: &&Font| {
                let tables = (*font.tables).as_ref();
                font.traits.emoji && grapheme.starts_with(|c| opentype::has(tables, c))
            };
            if graphemes::is_emoji(grapheme)
                && let Some(index) = fonts.iter().position(has_it)
            {
                let family = index.to_string();
                list.add_span(
                    at..at + grapheme.len(),
                    &plain.clone().family(Family::Name(&family)),
                );
            }
            at += grapheme.len();
        }
        let mut line = ShapeLine::new(&mut self.system, paragraph, &list, Shaping::Advanced, TAB);
        if fonts.iter().any(|font| font.bitmap.is_some()) {
            self.finish_bitmaps(&mut line, fonts);
        }
        if !paragraph.is_ascii() {
            let words = line.spans.iter_mut().flat_map(|span| &mut span.words);
            let missing =
                words.flat_map(|word| &mut word.glyphs).filter(|glyph| glyph.glyph_id == 0);
            // This leaves room for the system's font.
            missing
                .filter(|it| paragraph[it.start..].starts_with(lettering::is_wide))
                .for_each(|it| it.x_advance = 1.0);
        }
        line
    }

    /// Kerns bitmap fonts, whose pairs may hold spaces, which shaping word by word would miss.
    fn finish_bitmaps(&self, line: &mut ShapeLine, fonts: &[&Font]) {
        for span in &mut line.spans {
            let mut glyphs: Vec<_> = span.words.iter_mut().flat_map(|w| &mut w.glyphs).collect();
            glyphs.sort_by_key(|glyph| glyph.start);
            if span.level.is_rtl() {
                glyphs.reverse();
            }
            for at in 0..glyphs.len() {
                let next = glyphs.get(at + 1).map(|next| (next.font_id, next.glyph_id));
                let glyph = &mut *glyphs[at];
                let Some(bitmap) = &fonts[self.index(glyph.font_id)].bitmap else { continue };
                if glyph.glyph_id == 0 && !bitmap.marks_missing() {
                    glyph.font_id = self.faces[self.faces.len() - 1];
                    glyph.x_advance = MISSING_ADVANCE;
                } else if let Some((_, next)) = next.filter(|next| next.0 == glyph.font_id) {
                    glyph.x_advance += bitmap.kerning(glyph.glyph_id, next);
                }
            }
        }
    }
}

/// How many bytes the two start with alike.
fn common_start(a: &str, b: &str) -> usize {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let blocks =
        a.as_chunks::<256>().0.iter().zip(b.as_chunks().0).take_while(|(a, b)| a == b).count();
    let rest = a.iter().zip(b).skip(256 * blocks).take_while(|(a, b)| a == b);
    256 * blocks + rest.count()
}

/// Each with the place of its first byte. cosmic-text panics if it is given more than one at a time.
fn paragraphs(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let (start, rest) = next.map(|start| (start, &text[start..]))?;
        let (paragraph, rest) = rest.split_at(rest.find(BREAKS).unwrap_or(rest.len()));
        let ending = |c: char| if rest.starts_with("\r\n") { 2 } else { c.len_utf8() };
        next = rest.chars().next().map(|c| start + paragraph.len() + ending(c));
        Some((start, paragraph))
    })
}

/// Falling back takes time that grows as the square of a word's length. cosmic-text ends a run where
/// the stretch changes, which has no other effect when each family has one font.
fn cut_long_words(paragraph: &str, list: &mut AttrsList) {
    let mut start = 0;
    for word in paragraph.split_inclusive(' ') {
        let end = start + word.len();
        for at in (start + LONGEST_WORD..end).step_by(2 * LONGEST_WORD) {
            let other = AttrsOwned::new(&list.defaults().stretch(Stretch::Expanded));
            list.add_span(at..end.min(at + LONGEST_WORD), &other.as_attrs());
        }
        start = end;
    }
}

/// cosmic-text panics at the deepest level of changes of direction, which takes over 60 of these
/// characters. Those that follow become another that is unseen and has as many bytes.
fn without_deep_nesting(paragraph: &str) -> Cow<'_, str> {
    let opens = |c| {
        matches!(c, '\u{202a}' | '\u{202b}' | '\u{202d}' | '\u{202e}' | '\u{2066}'..='\u{2068}')
    };
    match paragraph.match_indices(opens).nth(60) {
        Some((at, _)) => {
            (paragraph[..at].to_owned() + &paragraph[at..].replace(opens, "\u{2060}")).into()
        }
        None => paragraph.into(),
    }
}

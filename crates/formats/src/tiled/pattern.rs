//! The regular expressions with which a world finds its maps: as much of them as file names need.

use super::MAX_PATTERN;
use glam::Vec2;
use std::iter::Peekable;
use std::ops::RangeInclusive;
use std::str::Chars;

/// A program for a backtracking matcher. Jumps are relative.
pub(super) struct Pattern(Vec<Step>);

#[derive(Clone)]
enum Step {
    /// One character that is in the ranges or, with `false`, outside them.
    Char(bool, Vec<RangeInclusive<char>>),
    /// Tries the first jump, and the second if that fails.
    Fork(isize, isize),
    Jump(isize),
    /// Notes the start or end of a group.
    Mark(usize),
    Start,
    End,
}

type Outcome<T> = Result<T, &'static str>;

const UNSUPPORTED: &str = "is not valid, or uses what is not supported, such as a look-ahead";

impl Pattern {
    /// How long all the patterns of a world may run.
    pub const STEPS: u32 = 1 << 24;

    pub fn new(text: &str) -> Outcome<Self> {
        if text.len() > MAX_PATTERN {
            return Err("is over 256 bytes long");
        }
        let mut parser = Parser { chars: text.chars().peekable(), groups: 0 };
        let steps = parser.choices()?;
        match (parser.chars.next(), parser.groups) {
            (None, 2) => Ok(Self(steps)),
            (None, _) => Err("must have two groups, for x and y"),
            _ => Err(UNSUPPORTED),
        }
    }

    /// The numbers in the two groups, if any part of `name` matches.
    pub fn place_of(&self, name: &str, steps: &mut u32) -> Outcome<Option<Vec2>> {
        let starts = name.char_indices().rev();
        let mut tries = Vec::from_iter(starts.map(|(at, _)| (0_usize, at, [0; 4])));
        while let Some((mut step, mut at, mut marks)) = tries.pop() {
            loop {
                *steps = steps
                    .checked_sub(1)
                    .filter(|_| tries.len() < 1 << 16)
                    .ok_or("takes too long")?;
                let Some(now) = self.0.get(step) else {
                    let group = |from: usize| name.get(marks[from]..marks[from + 1])?.parse().ok();
                    let [x, y] = [0, 2].map(|from| group(from).unwrap_or(0_i32) as f32);
                    return Ok(Some(Vec2::new(x, y)));
                };
                let mut jump = 1;
                match *now {
                    Step::Char(inside, ref ranges) => match name[at..].chars().next() {
                        Some(c) if ranges.iter().any(|range| range.contains(&c)) == inside => {
                            at += c.len_utf8();
                        }
                        _ => break,
                    },
                    Step::Fork(first, second) => {
                        tries.push((step.wrapping_add_signed(second), at, marks));
                        jump = first;
                    }
                    Step::Jump(by) => jump = by,
                    Step::Mark(index) => marks[index % 4] = at,
                    Step::Start if at == 0 => {}
                    Step::End if at == name.len() => {}
                    Step::Start | Step::End => break,
                }
                step = step.wrapping_add_signed(jump);
            }
        }
        Ok(None)
    }
}

struct Parser<'a> {
    chars: Peekable<Chars<'a>>,
    groups: usize,
}

impl Parser<'_> {
    fn eat(&mut self, c: char) -> bool {
        self.chars.next_if_eq(&c).is_some()
    }

    fn choices(&mut self) -> Outcome<Vec<Step>> {
        let mut steps = Vec::new();
        while let Some(c) = self.chars.next_if(|c| !matches!(c, '|' | ')')) {
            let atom = self.atom(c)?;
            steps.extend(self.repeat(atom)?);
        }
        if self.eat('|') {
            let other = self.choices()?;
            steps.insert(0, Step::Fork(1, steps.len() as isize + 2));
            steps.push(Step::Jump(other.len() as isize + 1));
            steps.extend(other);
        }
        Ok(steps)
    }

    fn atom(&mut self, c: char) -> Outcome<Vec<Step>> {
        Ok(vec![match c {
            '(' => return self.group(),
            '^' => Step::Start,
            '$' => Step::End,
            '.' => Step::Char(false, vec![]),
            '*' | '+' | '?' => return Err(UNSUPPORTED),
            '[' => {
                let (inside, mut ranges) = (!self.eat('^'), Vec::new());
                while !self.eat(']') {
                    let c = self.chars.next().ok_or(UNSUPPORTED)?;
                    let mut ahead = self.chars.clone();
                    match (ahead.next(), ahead.next()) {
                        _ if c == '\\' => ranges.extend(self.escape()?),
                        (Some('-'), Some(last)) if last != ']' => {
                            ranges.push(c..=last);
                            self.chars = ahead;
                        }
                        _ => ranges.push(c..=c),
                    }
                }
                Step::Char(inside, ranges)
            }
            '\\' if self.eat('D') => Step::Char(false, vec!['0'..='9']),
            '\\' => Step::Char(true, self.escape()?),
            _ => Step::Char(true, vec![c..=c]),
        }])
    }

    fn group(&mut self) -> Outcome<Vec<Step>> {
        let captures = !self.eat('?');
        if !captures && !self.eat(':') {
            return Err(UNSUPPORTED);
        }
        let mark = self.groups * 2;
        self.groups += usize::from(captures);
        let mut steps = self.choices()?;
        if captures {
            steps.insert(0, Step::Mark(mark));
            steps.push(Step::Mark(mark + 1));
        }
        if self.eat(')') { Ok(steps) } else { Err(UNSUPPORTED) }
    }

    fn escape(&mut self) -> Outcome<Vec<RangeInclusive<char>>> {
        match self.chars.next() {
            Some('d') => Ok(vec!['0'..='9']),
            Some('w') => Ok(vec!['0'..='9', 'a'..='z', 'A'..='Z', '_'..='_']),
            Some('s') => Ok(vec![' '..=' ', '\t'..='\r']),
            Some(c) if !c.is_ascii_alphanumeric() => Ok(vec![c..=c]),
            _ => Err(UNSUPPORTED),
        }
    }

    /// `atom`, as often as what follows it says.
    fn repeat(&mut self, atom: Vec<Step>) -> Outcome<Vec<Step>> {
        let (least, most) = match self.chars.next_if(|c| matches!(c, '*' | '+' | '?' | '{')) {
            None => return Ok(atom),
            Some('*') => (0, None),
            Some('+') => (1, None),
            Some('?') => (0, Some(1)),
            Some(_) => {
                let text: String = self.chars.by_ref().take_while(|&c| c != '}').collect();
                let (least, most) = text.split_once(',').unwrap_or((&text, &text));
                let count = |text: &str| text.parse::<u8>().map(usize::from).or(Err(UNSUPPORTED));
                (count(least)?, if most.is_empty() { None } else { Some(count(most)?) })
            }
        };
        if atom.len() * most.unwrap_or(least).max(least) > 1024 {
            return Err("repeats too much");
        }
        let (lazy, length) = (self.eat('?'), atom.len() as isize);
        let fork = |skip| if lazy { Step::Fork(skip, 1) } else { Step::Fork(1, skip) };
        let mut steps = vec![atom.clone(); least].concat();
        for _ in least..most.unwrap_or(least + 1) {
            steps.push(fork(length + if most.is_some() { 1 } else { 2 }));
            steps.extend_from_slice(&atom);
        }
        steps.extend(most.is_none().then_some(Step::Jump(-length - 1)));
        Ok(steps)
    }
}

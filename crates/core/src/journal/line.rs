//! Reads one record from the words of a script's line, after its tick.

use super::Record;
use crate::input::Button;
use crate::{
    Error, Event, Meeting, Metrics, MouseButton, PlayerAction, ReaderAction, Touch, TouchPhase,
};
use footlight_formats::{did_you_mean, text::excerpt};
use glam::{UVec2, Vec2};
use std::str::FromStr;

const VERBS: &str = "press down up repeat text preedit paste click move mouse motion wheel touch \
    pad action reader suspend left online offline blur focus resize rescale close command seed flag set window data missing forget unsaved loaded dropped recording asset state reached end";
pub(super) const PHASES: [(&str, TouchPhase); 4] = [
    ("down", TouchPhase::Down),
    ("move", TouchPhase::Move),
    ("up", TouchPhase::Up),
    ("cancel", TouchPhase::Cancel),
];

/// What one line stands for.
#[derive(Default)]
pub(super) struct Parsed {
    /// For the line's own tick.
    pub now: Vec<Record>,
    /// The release that `press` or `click` adds on the tick after.
    pub release: Option<Event>,
}

pub(super) fn parse(line: &str) -> Result<Parsed, String> {
    let (mut words, mut parsed) = (Words(line), Parsed::default());
    let verb = words.word("a verb")?.to_ascii_lowercase();
    let record = match &*verb {
        "recording" => Record::Recording(words.text("a name")?, words.text("a version")?),
        "seed" => Record::Seed(words.number("a whole number")?),
        "flag" => Record::Flag(words.text("a name")?, words.rest()?),
        "shipped" => Record::Shipped(words.text("a name")?, words.rest()?),
        "set" => Record::Setting(words.text("a name")?, words.rest()?),
        "window" => Record::Window(Metrics::new(words.size()?, words.number("a scale")?)),
        "data" => Record::Data(
            words.text("a name")?,
            Ok(Some(words.bytes("the file's contents")?.into())),
        ),
        "missing" => Record::Data(words.text("a name")?, Ok(None)),
        "forget" => Record::Forget(words.number("a whole number")?),
        "unsaved" => Record::Unsaved(words.rest()?),
        "unreadable" => Record::Data(words.text("a name")?, Err(Error::new(words.rest()?))),
        "command" if words.is_done() => return Err("expected a command".to_owned()),
        "command" => Record::Command(words.rest()?),
        "online" => Record::Online(Box::new(meeting(&mut words)?)),
        "offline" => Record::Offline,
        "suspend" => Record::Suspend,
        "loaded" => Record::Loaded(words.rest()?),
        "dropped" => Record::Dropped(words.rest()?),
        "loading" => Record::Loading(words.text("a path")?, words.number("a count of files")?),
        "asset" => Record::AssetHash(words.text("a path")?, words.number("a hash")?),
        "state" => Record::StateHash(words.number("a hash")?),
        "reached" => Record::Reached,
        "end" => Record::End,
        _ => Record::Event(event(&verb, &mut words, &mut parsed)?),
    };
    if !words.is_done() {
        return Err(format!("`{}` is more than `{verb}` takes", excerpt(words.0)));
    }
    let valid = match &record {
        Record::Event(event) => event.is_valid(),
        Record::Window(window) => {
            Event::Resized(window.size).is_valid() && Event::Rescaled(window.scale).is_valid()
        }
        Record::Online(meeting) => meeting.is_valid(),
        _ => true,
    };
    parsed.now.push(record);
    if valid {
        Ok(parsed)
    } else {
        Err(format!("a number in `{}` is out of range", excerpt(line.trim())))
    }
}

fn meeting(words: &mut Words<'_>) -> Result<Meeting, String> {
    let (players, seed) = (words.number("a count of players")?, words.number("a seed")?);
    let window = Metrics::new(words.size()?, words.number("a scale")?);
    let mut meeting = Meeting::new(players, seed, window);
    meeting.choice = words.text("the host's choice")?;
    while !words.is_done() {
        meeting.settings.push((words.text("a name")?, words.text("a value")?));
    }
    Ok(meeting)
}

fn event(verb: &str, words: &mut Words<'_>, parsed: &mut Parsed) -> Result<Event, String> {
    let mut edge = |verb: &str, button: Button| {
        parsed.release = (verb == "press").then(|| button.event(false));
        match verb {
            "press" | "down" | "up" => Ok(button.event(verb != "up")),
            _ => Err(format!("expected `press`, `down` or `up`, not `{}`", excerpt(verb))),
        }
    };
    Ok(match verb {
        "press" | "down" | "up" => edge(verb, Button::Key(words.word("a key")?.parse()?))?,
        "repeat" => Event::KeyRepeat(words.word("a key")?.parse()?),
        "text" => Event::Text(words.rest()?),
        "paste" => Event::Paste(words.rest()?),
        "preedit" if words.is_done() => Event::Preedit(String::new(), None),
        "preedit" => {
            let text = words.text("the text")?;
            let cursor = match words.is_done() {
                true => None,
                false => Some((words.number("the cursor's start")?, words.number("its end")?)),
            };
            Event::Preedit(text, cursor)
        }
        "move" => Event::PointerMoved(words.point()?),
        "motion" => Event::MouseMotion(words.point()?),
        "wheel" => Event::Wheel(words.point()?),
        "mouse" => match &*words.keyword()? {
            "cancel" => Event::MouseCancelled,
            how => edge(how, Button::Mouse(words.word("a button")?.parse()?))?,
        },
        "click" => {
            parsed.now.push(Record::Event(Event::PointerMoved(words.point()?)));
            let button =
                if words.is_done() { MouseButton::Left } else { words.word("")?.parse()? };
            edge("press", Button::Mouse(button))?
        }
        "touch" => {
            let word = words.keyword()?;
            let phase = PHASES.iter().find(|(name, _)| *name == word);
            let (_, phase) = phase.ok_or("expected `down`, `move`, `up` or `cancel`")?;
            Event::Touch(*phase, Touch::new(words.number("a finger's number")?, words.point()?))
        }
        "pad" => match (words.number("a gamepad's number")?, &*words.keyword()?) {
            (pad, "connect") => Event::PadConnected(pad),
            (pad, "disconnect") => Event::PadDisconnected(pad),
            (pad, "axis") => {
                Event::PadAxis(pad, words.word("an axis")?.parse()?, words.number("a value")?)
            }
            (pad, verb) => edge(verb, Button::Pad(pad, words.word("a button")?.parse()?))?,
        },
        "action" => {
            let (player, verb) = (words.number("a player's number")?, words.keyword()?);
            let action = PlayerAction::new(player, &words.text("an action")?)
                .ok_or("the player's number is too high, or the action's name too long")?;
            match &*verb {
                "axis" => Event::ActionAxis(action, words.number("a value")?),
                verb => edge(verb, Button::Action(action))?,
            }
        }
        "reader" => match (words.number("a widget's id")?, &*words.keyword()?) {
            (id, "set") => Event::Reader(id, ReaderAction::Set(words.number("a value")?)),
            (id, word) => {
                let known = ReaderAction::PLAIN.iter().find(|(name, _)| *name == word);
                let all = "expected `focus`, `press`, `increase`, `decrease`, `clear` or `set`";
                Event::Reader(id, known.ok_or(all)?.1)
            }
        },
        "left" => Event::PlayerLeft(words.number("a player's number")?),
        "blur" | "focus" => Event::Focus(verb == "focus"),
        "resize" => Event::Resized(words.size()?),
        "rescale" => Event::Rescaled(words.number("a scale")?),
        "close" => Event::CloseRequested,
        _ => {
            return Err(format!(
                "`{}` is not a verb{}",
                excerpt(verb),
                did_you_mean(verb, VERBS.split(' '))
            ));
        }
    })
}

/// What is left of a line.
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn is_done(&mut self) -> bool {
        self.0 = self.0.trim_start();
        self.0.is_empty() || self.0.starts_with('#')
    }

    fn word(&mut self, what: &str) -> Result<&'a str, String> {
        if self.is_done() {
            return Err(format!("expected {what}"));
        }
        let word;
        (word, self.0) = self
            .0
            .split_at(self.0.find(|c: char| c.is_whitespace() || c == '#').unwrap_or(self.0.len()));
        Ok(word)
    }

    fn keyword(&mut self) -> Result<String, String> {
        self.word("what happens, such as `down`").map(str::to_ascii_lowercase)
    }

    fn number<T: FromStr>(&mut self, what: &str) -> Result<T, String> {
        let word = self.word(what)?;
        word.parse().map_err(|_| format!("expected {what}, not `{}`", excerpt(word)))
    }

    fn point(&mut self) -> Result<Vec2, String> {
        let point = Vec2::new(self.number("a number for x")?, self.number("a number for y")?);
        if point.is_finite() { Ok(point) } else { Err("x and y must be finite".to_owned()) }
    }

    fn size(&mut self) -> Result<UVec2, String> {
        Ok(UVec2::new(self.number("a width")?, self.number("a height")?))
    }

    /// Quoted text, or all up to a comment, which is a `#` after white space.
    fn rest(&mut self) -> Result<String, String> {
        let mut marks = self.0.match_indices('#').map(|(at, _)| at);
        let end =
            marks.find(|&at| self.0[..at].ends_with(char::is_whitespace)).unwrap_or(self.0.len());
        if self.0.trim_start().starts_with('"') {
            return self.text("");
        }
        Ok(std::mem::take(&mut self.0)[..end].trim().to_owned())
    }

    fn text(&mut self, what: &str) -> Result<String, String> {
        String::from_utf8(self.bytes(what)?).map_err(|_| "this text is not UTF-8".to_owned())
    }

    /// A word, or what is in quotes, where `\"`, `\\`, `\n` and `\xHH` are escapes.
    fn bytes(&mut self, what: &str) -> Result<Vec<u8>, String> {
        let Some(mut rest) = self.0.trim_start().strip_prefix('"') else {
            return Ok(self.word(what)?.into());
        };
        let mut bytes = Vec::new();
        loop {
            let at = rest.find(['"', '\\']).ok_or("this quote is never closed")?;
            bytes.extend(rest[..at].bytes());
            let hex = || u8::from_str_radix(rest.get(at + 2..at + 4)?, 16).ok();
            let (byte, length) = match rest.as_bytes()[at..] {
                [b'"', ..] => {
                    self.0 = &rest[at + 1..];
                    return Ok(bytes);
                }
                [_, byte @ (b'"' | b'\\'), ..] => (byte, 2),
                [_, b'n', ..] => (b'\n', 2),
                [_, b'x', ..] => (hex().ok_or("`\\x` takes two hexadecimal digits")?, 4),
                _ => return Err("the escapes are \\\", \\\\, \\n and \\xHH".to_owned()),
            };
            bytes.push(byte);
            rest = &rest[at + length..];
        }
    }
}

//! Writes one record as the words of a script's line.

use super::Record;
use super::line::PHASES;
use crate::{Event, Meeting, Metrics, ReaderAction, Touch};
use glam::{UVec2, Vec2};
use std::fmt::{self, Write};

/// `bytes` as one word, in quotes unless it is plain.
fn quoted(bytes: impl AsRef<[u8]>) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let is_plain = |text: &&str| {
            !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "._-/".contains(c))
        };
        if let Some(text) = str::from_utf8(bytes.as_ref()).ok().filter(is_plain) {
            return f.write_str(text);
        }
        let hex = |f: &mut fmt::Formatter<'_>, bytes: &[u8]| {
            bytes.iter().try_for_each(|byte| write!(f, "\\x{byte:02x}"))
        };
        f.write_char('"')?;
        for chunk in bytes.as_ref().utf8_chunks() {
            chunk.valid().chars().try_for_each(|c| match c {
                '"' | '\\' => write!(f, "\\{c}"),
                '\n' => f.write_str("\\n"),
                _ if c.is_control() => hex(f, c.encode_utf8(&mut [0; 4]).as_bytes()),
                _ => f.write_char(c),
            })?;
            hex(f, chunk.invalid())?;
        }
        f.write_char('"')
    })
}

/// What [`parse`] reads back as the same record.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Recording(name, version) => {
                write!(f, "recording {} {}", quoted(name), quoted(version))
            }
            Self::Seed(seed) => write!(f, "seed {seed}"),
            Self::Flag(name, value) => write!(f, "flag {} {}", quoted(name), quoted(value)),
            Self::Shipped(name, value) => write!(f, "shipped {} {}", quoted(name), quoted(value)),
            Self::Setting(name, value) => write!(f, "set {} {}", quoted(name), quoted(value)),
            Self::Window(Metrics { size, scale }) => {
                write!(f, "window {} {} {scale}", size.x, size.y)
            }
            Self::Data(name, Ok(Some(bytes))) => {
                write!(f, "data {} {}", quoted(name), quoted(bytes))
            }
            Self::Data(name, Ok(None)) => write!(f, "missing {}", quoted(name)),
            Self::Forget(era) => write!(f, "forget {era}"),
            Self::Unsaved(cause) => write!(f, "unsaved {}", quoted(cause)),
            Self::Data(name, Err(error)) => {
                write!(f, "unreadable {} {}", quoted(name), quoted(error.to_string()))
            }
            Self::Event(event) => write_event(f, event),
            Self::Command(line) => write!(f, "command {}", quoted(line)),
            Self::Online(meeting) => {
                let Meeting { players, choice, seed, window: Metrics { size, scale }, settings } =
                    &**meeting;
                write!(
                    f,
                    "online {players} {seed} {} {} {scale} {}",
                    size.x,
                    size.y,
                    quoted(choice)
                )?;
                let mut settings = settings.iter();
                settings
                    .try_for_each(|(name, value)| write!(f, " {} {}", quoted(name), quoted(value)))
            }
            Self::Offline => f.write_str("offline"),
            Self::Suspend => f.write_str("suspend"),
            Self::Loaded(path) => write!(f, "loaded {}", quoted(path)),
            Self::Loading(path, files) => write!(f, "loading {} {files}", quoted(path)),
            Self::Dropped(path) => write!(f, "dropped {}", quoted(path)),
            Self::AssetHash(path, hash) => write!(f, "asset {} {hash}", quoted(path)),
            Self::StateHash(hash) => write!(f, "state {hash}"),
            Self::Reached => f.write_str("reached"),
            Self::End => f.write_str("end"),
        }
    }
}

fn write_event(f: &mut fmt::Formatter<'_>, event: &Event) -> fmt::Result {
    match event {
        Event::KeyDown(key) => write!(f, "down {key}"),
        Event::KeyRepeat(key) => write!(f, "repeat {key}"),
        Event::KeyUp(key) => write!(f, "up {key}"),
        Event::Text(text) => write!(f, "text {}", quoted(text)),
        Event::Paste(text) => write!(f, "paste {}", quoted(text)),
        Event::Preedit(text, None) => write!(f, "preedit {}", quoted(text)),
        Event::Preedit(text, Some((start, end))) => {
            write!(f, "preedit {} {start} {end}", quoted(text))
        }
        Event::PointerMoved(Vec2 { x, y }) => write!(f, "move {x} {y}"),
        Event::MouseMotion(Vec2 { x, y }) => write!(f, "motion {x} {y}"),
        Event::MouseDown(button) => write!(f, "mouse down {button}"),
        Event::MouseCancelled => f.write_str("mouse cancel"),
        Event::MouseUp(button) => write!(f, "mouse up {button}"),
        Event::Wheel(Vec2 { x, y }) => write!(f, "wheel {x} {y}"),
        Event::Touch(phase, Touch { id, position: Vec2 { x, y } }) => {
            let name = PHASES.iter().find(|(_, known)| known == phase).map_or("", |(name, _)| name);
            write!(f, "touch {name} {id} {x} {y}")
        }
        Event::PadConnected(pad) => write!(f, "pad {pad} connect"),
        Event::PadDisconnected(pad) => write!(f, "pad {pad} disconnect"),
        Event::PadDown(pad, button) => write!(f, "pad {pad} down {button}"),
        Event::PadUp(pad, button) => write!(f, "pad {pad} up {button}"),
        Event::PadAxis(pad, axis, value) => write!(f, "pad {pad} axis {axis} {value}"),
        Event::ActionDown(it) => write!(f, "action {} down {}", it.player(), quoted(it.name())),
        Event::ActionUp(it) => write!(f, "action {} up {}", it.player(), quoted(it.name())),
        Event::ActionAxis(it, value) => {
            write!(f, "action {} axis {} {value}", it.player(), quoted(it.name()))
        }
        Event::Reader(id, ReaderAction::Set(value)) => write!(f, "reader {id} set {value}"),
        Event::Reader(id, action) => {
            let known = ReaderAction::PLAIN.iter().find(|(_, known)| known == action);
            write!(f, "reader {id} {}", known.map_or("", |(name, _)| name))
        }
        Event::PlayerLeft(player) => write!(f, "left {player}"),
        Event::Focus(focused) => f.write_str(if *focused { "focus" } else { "blur" }),
        Event::Resized(UVec2 { x, y }) => write!(f, "resize {x} {y}"),
        Event::Rescaled(scale) => write!(f, "rescale {scale}"),
        Event::CloseRequested => f.write_str("close"),
    }
}

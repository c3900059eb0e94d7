//! The screen for choosing a slot to save to or load from.

use super::{Confirm, Confirmed, DIM, add, dialog, freezes, line};
use footlight_2d::Sprite;
use footlight_core::{Backdrop, Blocks, Context, Handle, Result, Screen, Ticket};
use footlight_describe::Describe;
use footlight_draw::{Color, Filter, Image, Pixels};
use footlight_save::{Loaded, Save, SaveData, SaveTime, Slot, SlotState, UseSaves};
use footlight_scene::NodeId;
use footlight_ui::{
    Arrange, Button, Class, Label, Layout, Picture, Scroll, UseUi, Words, em, percent, tr,
};
use std::fmt;
use std::rc::Rc;

const MOST_SLOTS: u32 = 999;
const SUMMARY_CHARACTERS: usize = 80;

/// The answer of a [`SaveSlots`] that has saved: the name of the last slot that it wrote.
#[derive(Clone, Debug, PartialEq, Eq, Describe)]
#[describe(value)]
pub struct Saved(pub String);

/// Lists slots with their thumbnails, summaries and times, for the player to save, load and delete.
///
/// ```
/// # use footlight_core::*;
/// # use footlight_save::*;
/// # use footlight_ready_made::SaveSlots;
/// # #[derive(Clone, Debug, serde::Serialize, serde::Deserialize)] struct Level(u32);
/// # impl SaveData for Level {}
/// # impl Screen for Level {}
/// # fn open(cx: &mut Context, level: Level) -> Result {
/// cx.screens.push(SaveSlots::save(Save::new(&level)?.summary("The marsh")));
/// cx.screens.push(SaveSlots::load(|cx, loaded: Loaded<Level>| cx.screens.go_to(loaded.data)));
/// # Ok(()) }
/// ```
#[derive(Clone, Debug, Describe)]
#[describe(screen, menu)]
#[must_use]
pub struct SaveSlots {
    purpose: Purpose,
    version: u32,
    title: Words,
    named: Vec<(String, Words)>,
    count: u32,
    rows: Vec<Row>,
    /// What the player is being asked about, and what is on its way to the disk, each with its row.
    asking: Option<(Change, usize)>,
    writing: Option<(Change, usize, Ticket)>,
    saved: Option<Saved>,
}

/// Loads a slot and hands it to the game.
type Load = Rc<dyn Fn(&mut Context<'_>, &str) -> Result>;
type Otherwise = fn(&mut Context<'_>, &str) -> Result;

#[derive(Clone, Describe)]
enum Purpose {
    Save(Save),
    Load(#[describe(with = unsavable)] Load),
    LoadGame,
    LoadGameOr(#[describe(with = footlight_describe::function)] Otherwise),
}

mod unsavable {
    use serde::{Deserializer, Serializer, de, ser};

    const CAUSE: &str = "`SaveSlots::load` holds a function that cannot be saved";

    pub fn serialize<S: Serializer>(_: &super::Load, to: S) -> Result<S::Ok, S::Error> {
        if footlight_describe::is_brief() {
            to.serialize_unit()
        } else {
            Err(ser::Error::custom(CAUSE))
        }
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(_: D) -> Result<super::Load, D::Error> {
        Err(de::Error::custom(CAUSE))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Describe)]
enum Change {
    Save,
    Delete,
}

#[derive(Clone, Debug, Describe)]
struct Row {
    name: String,
    title: Words,
    state: Option<SlotState>,
    button: NodeId,
    delete: NodeId,
}

impl SaveSlots {
    /// Offers three slots to put `save` in. It says "Saved" once that is on the disk, and answers
    /// [`Saved`] when the player goes back.
    pub fn save(save: Save) -> Self {
        Self::new(tr("ui-save"), save.version(), Purpose::Save(save))
    }

    /// Offers three slots to load from. It calls `then` with the chosen one, and closes.
    pub fn load<T: SaveData + 'static>(then: fn(&mut Context<'_>, Loaded<T>)) -> Self {
        let load = move |cx: &mut Context<'_>, slot: &str| {
            if let Some(loaded) = cx.saves().load(slot)? {
                cx.screens.pop();
                then(cx, loaded);
            }
            Ok(())
        };
        Self::new(tr("ui-load"), T::VERSION, Purpose::Load(Rc::new(load)))
    }

    /// Offers the slots, and goes on with the [whole game](Save::game) in the one that the player picks.
    pub fn load_game() -> Self {
        Self::new(tr("ui-load"), Save::ANY_VERSION, Purpose::LoadGame)
    }

    /// As [`load_game`](Self::load_game), for a game that once saved data of its own. `otherwise` is given the name
    /// of a slot that holds such data.
    pub fn load_game_or(otherwise: fn(&mut Context<'_>, &str) -> Result) -> Self {
        Self { purpose: Purpose::LoadGameOr(otherwise), ..Self::load_game() }
    }

    fn open(&self, cx: &mut Context<'_>, slot: &str) -> Result {
        match &self.purpose {
            Purpose::Load(load) => load(cx, slot),
            Purpose::LoadGameOr(otherwise)
                if cx.saves().slot(slot, self.version)?.is_some_and(|it| !it.is_game) =>
            {
                otherwise(cx, slot)
            }
            _ => cx.saves().load_game(slot).map(drop),
        }
    }

    fn new(title: Words, version: u32, purpose: Purpose) -> Self {
        let (named, rows, asking, writing, saved) = Default::default();
        Self { purpose, version, title, named, count: 3, rows, asking, writing, saved }
    }

    /// This with `count` numbered slots, up to 999, whose names are `1`, `2` and so on.
    pub fn count(self, count: u32) -> Self {
        Self { count: count.min(MOST_SLOTS), ..self }
    }

    /// This with one more slot, such as an autosave, above the numbered ones.
    pub fn slot(mut self, name: &str, title: impl Into<Words>) -> Self {
        self.named.push((name.to_owned(), title.into()));
        self
    }

    /// This with `title` in place of "Save" or "Load".
    pub fn title(self, title: impl Into<Words>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Makes the row's widgets show what its slot holds, and returns when that was saved.
    fn show(&mut self, cx: &mut Context<'_>, index: usize) -> Result<Option<SaveTime>> {
        let row = &mut self.rows[index];
        let slot = cx.saves().slot(&row.name, self.version)?;
        slot.iter().flat_map(|slot| &slot.problem).for_each(|problem| log::warn!("{problem}"));
        row.state = slot.as_ref().map(|slot| slot.state);
        Vec::from_iter(cx.scene.children(row.button))
            .into_iter()
            .for_each(|it| _ = cx.scene.despawn(it));
        fill(cx, row, slot.as_ref());
        cx.scene
            .set_enabled(row.button, slot.is_some() || matches!(self.purpose, Purpose::Save(_)));
        cx.scene.set_enabled(row.delete, slot.is_some());
        Ok(slot.filter(Slot::can_load).and_then(|slot| slot.time))
    }

    fn choose(&mut self, cx: &mut Context<'_>, index: usize) -> Result {
        match (&self.purpose, self.rows[index].state) {
            (_, Some(SlotState::Newer)) => say(cx, "ui-slot-newer", "error"),
            (Purpose::Save(_), None) => self.begin(cx, Change::Save, index)?,
            (Purpose::Save(_), Some(_)) => self.ask(cx, Change::Save, index),
            (_, Some(SlotState::Damaged)) => say(cx, "ui-slot-damaged", "error"),
            _ => {
                if let Err(error) = self.open(cx, &self.rows[index].name) {
                    log::error!("{error}");
                    say(cx, "ui-load-failed", "error");
                }
            }
        }
        Ok(())
    }

    fn ask(&mut self, cx: &mut Context<'_>, change: Change, index: usize) {
        let question = match change {
            Change::Save => "ui-slot-overwrite-question",
            Change::Delete => "ui-slot-delete-question",
        };
        self.asking = Some((change, index));
        cx.screens.push(Confirm::new(tr(question).arg("slot", self.rows[index].title.clone())));
    }

    fn begin(&mut self, cx: &mut Context<'_>, change: Change, index: usize) -> Result {
        let name = &self.rows[index].name;
        let ticket = match (change, &self.purpose) {
            (Change::Save, Purpose::Save(save)) => {
                say(cx, "ui-saving", "caption");
                cx.saves().save(name, save.clone())
            }
            _ => cx.saves().delete(name),
        };
        self.writing = Some((change, index, ticket?));
        Ok(())
    }

    fn end(&mut self, cx: &mut Context<'_>, change: Change, index: usize, is_done: bool) -> Result {
        match (change, is_done) {
            (Change::Save, true) => {
                say(cx, "ui-saved", "caption");
                self.saved = Some(Saved(self.rows[index].name.clone()));
            }
            (Change::Delete, true) => {
                say(cx, "ui-deleted", "caption");
                self.saved.take_if(|Saved(name)| *name == self.rows[index].name);
            }
            (Change::Save, false) => say(cx, "ui-save-failed", "error"),
            (Change::Delete, false) => say(cx, "ui-delete-failed", "error"),
        }
        self.show(cx, index)?;
        let button = self.rows[index].button;
        if cx.scene.is_enabled(button) {
            cx.ui().focus(button)
        } else {
            cx.ui().focus("back")
        }
        Ok(())
    }
}

impl Screen for SaveSlots {
    fn blocks(&self) -> Blocks {
        freezes()
    }

    fn backdrop(&self) -> Backdrop {
        DIM
    }

    fn init(&mut self, cx: &mut Context<'_>) -> Result {
        let panel = dialog(cx, Layout::column().width(em(35.0)));
        line(cx, panel, "heading", self.title.clone());
        let list = add(cx, panel, "slots", (Scroll, Layout::column().width(percent(100.0))));
        let numbered = (1..=self.count).map(|n| (n.to_string(), tr("ui-slot").arg("number", n)));
        for (name, title) in self.named.iter().cloned().chain(numbered) {
            let row = add(cx, list, "row", Layout::row());
            let card = Layout::row().width(0.0).grow(1.0).padding(em(0.35)).gap(em(0.6));
            let button = add(cx, row, format!("slot-{name}"), (Button::new(""), card));
            let delete = (Button::new(tr("ui-slot-delete")), Class("key"));
            let delete = add(cx, row, format!("delete-{name}"), delete);
            self.rows.push(Row { name, title, state: None, button, delete });
        }
        let foot = add(cx, panel, "foot", Layout::row());
        add(cx, foot, "status", (Label::new(""), Layout::new().width(0.0).grow(1.0)));
        add(cx, foot, "back", Button::new(tr("ui-back")));
        let times =
            (0..self.rows.len()).map(|index| self.show(cx, index)).collect::<Result<Vec<_>>>()?;
        let dated = times.into_iter().zip(&self.rows).filter(|(time, _)| time.is_some());
        dated.max_by_key(|(time, _)| *time).inspect(|(_, latest)| cx.ui().focus(latest.button));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context<'_>) -> Result {
        // The player cannot leave before hearing how it went.
        if let Some((change, index, ticket)) = self.writing {
            let Some(outcome) = cx.saves().outcome(ticket) else { return Ok(()) };
            self.writing = None;
            return self.end(cx, change, index, outcome.is_ok());
        }
        if let Some(Confirmed(yes)) = cx.screens.answer()
            && let Some((change, index)) = self.asking.take().filter(|_| yes)
        {
            return self.begin(cx, change, index);
        }
        for index in 0..self.rows.len() {
            let Row { button, delete, state, .. } = self.rows[index];
            if cx.ui().clicked(button) {
                return self.choose(cx, index);
            } else if cx.ui().clicked(delete) {
                self.ask(cx, Change::Delete, index);
                return Ok(());
            } else if state == Some(SlotState::Saving) {
                // The game began this one before the screen opened.
                self.show(cx, index)?;
            }
        }
        if cx.ui().clicked("back") || cx.ui().cancelled() {
            match self.saved.take() {
                Some(saved) => cx.screens.pop_with(saved),
                None => cx.screens.pop(),
            }
        }
        Ok(())
    }
}

fn say(cx: &mut Context<'_>, message: &'static str, class: &'static str) {
    cx.ui().say("status", tr(message));
    cx.scene.find("status").inspect(|&status| cx.scene.insert(status, Class(class)));
}

/// Spawns what is on a slot's button.
fn fill(cx: &mut Context<'_>, row: &Row, slot: Option<&Slot>) {
    let blank =
        || Handle::new("blank", Image::new(Pixels::new(256, 144, Color::BLACK.with_alpha(0.4))));
    let image = slot.and_then(|slot| slot.thumbnail.clone()).unwrap_or_else(blank);
    let picture = Picture::new(Sprite::new(image).filter(Filter::Linear));
    let size = Layout::new().size(em(6.0), em(3.375)).min_width(em(6.0));
    add(cx, row.button, "thumbnail", (picture, size));

    let lines = add(cx, row.button, "lines", Layout::column().width(0.0).grow(1.0).gap(0.0));
    let head = add(cx, lines, "head", Layout::row().justify(Arrange::Between));
    add(cx, head, "title", Label::new(row.title.clone()));
    let mut note = |parent, words, class| add(cx, parent, class, (Label::new(words), Class(class)));
    let Some(slot) = slot else {
        note(lines, tr("ui-slot-empty"), "caption");
        return;
    };
    if let Some(time) = slot.time {
        note(head, in_words(time), "caption");
    }
    if !slot.summary.is_empty() {
        let more = slot.summary.chars().nth(SUMMARY_CHARACTERS).map(|_| '…');
        let summary = String::from_iter(slot.summary.chars().take(SUMMARY_CHARACTERS).chain(more));
        note(lines, summary.into(), "caption");
    }
    match slot.state {
        SlotState::Recovered => _ = note(lines, tr("ui-slot-recovered"), "error"),
        SlotState::Damaged => _ = note(lines, tr("ui-slot-damaged"), "error"),
        SlotState::Newer => _ = note(lines, tr("ui-slot-newer"), "error"),
        _ => {}
    }
}

fn in_words(time: SaveTime) -> Words {
    let ((year, month, day), (hour, minute, _)) = (time.date(), time.clock());
    let parts = [("month", month), ("day", day), ("hour", hour), ("minute", minute)];
    let words = tr("ui-slot-time").arg("year", year.to_string());
    parts.into_iter().fold(words, |words, (name, number)| words.arg(name, format!("{number:02}")))
}

impl fmt::Debug for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Save(save) => save.fmt(f),
            _ => f.write_str("Load"),
        }
    }
}

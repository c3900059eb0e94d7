//! The title screen.

use crate::{Journey, Mode, Play, Progress, look, records, screens};
use footlight::Slot;
use footlight::prelude::*;
use ready_made::{NameEntry, Named, SaveSlots};

/// The title, and the way into the game.
#[derive(Clone, Debug, Describe)]
pub enum Menu {
    /// It begins by asking for a name, if the player has never given one.
    Opening,
    /// It always does.
    Naming,
    /// It never does.
    Plain,
}

impl Screen for Menu {
    fn assets(&self, group: &mut Group) {
        group.add::<Image>("title.png").add::<Image>("logo.png");
        group.add::<Music>("sound/music-title.ogg");
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        look::scenery(cx, "title.png");
        let fireflies = look::fireflies(8.0, Area::Rect(320.0, 70.0)).warm();
        cx.scene.spawn(Node::new("fireflies").at(160.0, 140.0), fireflies);
        cx.scene.spawn(Node::new("logo").at(160.0, 38.0), Sprite::new(cx.assets.load("logo.png")));

        let column = Layout::column().anchor(0.5, 1.0).margin(18.0).min_width(76.0);
        let column = cx.scene.spawn(Node::new("choices"), column);
        let saves = cx.scene.spawn(Node::new("saves").child_of(column), Layout::row());
        for name in ["ui-continue", "ui-load"] {
            let button = (Button::new(tr(name)), Layout::new().grow(1.0));
            cx.scene.spawn(Node::new(name).child_of(saves), button);
        }
        offer_saves(cx);
        for name in ["story", "timed", "ui-options", "ui-quit"] {
            cx.scene.spawn(Node::new(name).child_of(column), Button::new(tr(name)));
        }
        let shown = !cx.settings.window().hosted;
        cx.ui().set_visible("ui-quit", shown);
        let foot = (Label::new(""), Class("hud"), Layout::new().anchor(0.5, 1.0).margin(3.0));
        cx.scene.spawn(Node::new("about"), foot);

        cx.audio().play_music("sound/music-title.ogg", 1.0).unpausable();
        let ask = match self {
            Self::Opening => records::name(cx).is_none(),
            Self::Naming => true,
            Self::Plain => false,
        };
        if ask {
            let entry = NameEntry::new().title(tr("name-question")).name(keeper(cx)).limit(8);
            cx.screens.push(entry);
        }
        describe(cx, Mode::Story);
        Ok(())
    }

    fn resume(&mut self, cx: &mut Context) -> Result {
        offer_saves(cx);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if let Some(Named(name)) = cx.screens.answer() {
            records::keep_name(cx, &name);
            describe(cx, Mode::Story);
        }
        for event in cx.events.read::<UiEvent>() {
            let (UiEvent::Focused(node) | UiEvent::Clicked(node)) = event else { continue };
            match (matches!(event, UiEvent::Clicked(_)), cx.scene.tag(node)) {
                (true, Some("ui-continue")) => go_on(cx),
                (true, Some("ui-load")) => cx.screens.push(SaveSlots::load_game_or(open_progress)),
                (false, Some("ui-continue")) => {
                    let summary = latest(cx).map(|slot| slot.summary);
                    cx.ui().say("about", summary.unwrap_or_default());
                }
                (true, Some("story")) => begin(cx, Mode::Story),
                (true, Some("timed")) => begin(cx, Mode::Timed),
                (true, Some("ui-options")) => cx.screens.push(screens::options()),
                (true, Some("ui-quit")) => cx.app.quit(0),
                (false, Some("story")) => describe(cx, Mode::Story),
                (false, Some("timed")) => describe(cx, Mode::Timed),
                _ => cx.ui().say("about", ""),
            }
        }
        Ok(())
    }
}

fn keeper(cx: &mut Context) -> String {
    records::name(cx).unwrap_or_else(|| records::USUAL_NAME.to_owned())
}

fn describe(cx: &mut Context, mode: Mode) {
    let about = match (records::best(cx, mode), mode) {
        (Some(seconds), _) => tr("best").arg("time", look::as_clock(seconds)),
        (None, Mode::Story) => tr("story-about"),
        (None, Mode::Timed) => tr("timed-about"),
    };
    let about = about.arg("name", keeper(cx));
    cx.ui().say("about", about);
}

fn begin(cx: &mut Context, mode: Mode) {
    let journey = Journey { keeper: keeper(cx), mode, ..Journey::default() };
    cx.screens.transition(look::FADE).replace(Play::new(journey));
}

/// A folder that cannot be read costs the saves, and not the game.
fn slots(cx: &mut Context) -> Vec<Slot> {
    let slots = cx.saves().list(Save::ANY_VERSION);
    slots.inspect_err(|error| footlight::log::warn!("{error}")).unwrap_or_default()
}

fn latest(cx: &mut Context) -> Option<Slot> {
    slots(cx).into_iter().find(Slot::can_load)
}

/// Shows Load if any slot is in use, and Continue if one can be loaded.
fn offer_saves(cx: &mut Context) {
    let slots = slots(cx);
    for (tag, shown) in
        [("saves", !slots.is_empty()), ("ui-continue", slots.iter().any(Slot::can_load))]
    {
        cx.ui().set_visible(tag, shown);
    }
}

/// If anything is wrong with a slot, the list of them says what, and the player chooses.
fn go_on(cx: &mut Context) {
    let slots = slots(cx);
    let is_sound =
        slots.iter().all(|slot| matches!(slot.state, SlotState::Good | SlotState::Saving));
    let opened = slots.first().filter(|_| is_sound).map(|slot| match slot.is_game {
        true => cx.saves().load_game(&slot.name).map(|_| _ = cx.screens.transition(look::FADE)),
        false => open_progress(cx, &slot.name),
    });
    if !matches!(opened, Some(Ok(()))) {
        cx.screens.push(SaveSlots::load_game_or(open_progress));
    }
}

#[described]
fn open_progress(cx: &mut Context, slot: &str) -> Result {
    if let Some(loaded) = cx.saves().load::<Progress>(slot)? {
        cx.screens.transition(look::FADE).go_to(Play::continued(loaded.data));
    }
    Ok(())
}

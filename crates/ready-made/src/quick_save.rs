//! Saving and loading with one key each.

use footlight_core::{Context, Result, System, Ticket};
use footlight_describe::Describe;
use footlight_motion::Timer;
use footlight_save::{Save, UseSaves};
use footlight_scene::{Node, NodeId};
use footlight_ui::{Class, Label, Layout, Words, em, tr};

/// For how long a message stays.
const SECONDS: f32 = 1.5;

/// A system that saves the [whole game](Save::game) in the slot `quick` when the action `quick_save` is pressed, and
/// loads it on `quick_load`. A line at the foot of its screen says how that went. Online it does nothing.
///
/// ```
/// # use footlight_core::*;
/// # use footlight_ready_made::QuickSave;
/// # fn add(systems: &mut Systems) {
/// let bindings = Bindings::new().bind("quick_save", Key::F5).bind("quick_load", Key::F9);
/// systems.add(QuickSave::new());
/// # }
/// ```
#[derive(Clone, Debug, Default, Describe)]
#[describe(value)]
pub struct QuickSave {
    writing: Option<Ticket>,
    message: Option<(NodeId, Timer)>,
}

impl QuickSave {
    /// The name of its slot, for [`SaveSlots::slot`](super::SaveSlots::slot).
    pub const SLOT: &str = "quick";

    /// The system.
    pub fn new() -> Self {
        Self::default()
    }

    fn clear(&mut self, cx: &mut Context<'_>) {
        if let Some((node, _)) = self.message.take() {
            cx.scene.despawn(node);
        }
    }

    fn say(&mut self, cx: &mut Context<'_>, words: Words, class: &'static str) {
        self.clear(cx);
        let place = Layout::new().anchor(0.5, 1.0).margin(em(0.6));
        let label = (Label::new(words), Class(class), place);
        self.message = Some((cx.scene.spawn(Node::new("quick-save"), label), Timer::once(SECONDS)));
    }
}

impl System for QuickSave {
    fn run(&mut self, cx: &mut Context<'_>) -> Result {
        if let Some((_, timer)) = &mut self.message {
            timer.tick(cx.time);
            if timer.is_done() {
                self.clear(cx);
            }
        }
        // A loaded game comes here too, so the words suit both.
        if let Some(outcome) = self.writing.and_then(|ticket| cx.saves().outcome(ticket)) {
            self.writing = None;
            match outcome {
                Ok(()) => self.say(cx, tr("ui-saved-here"), "notice"),
                Err(_) => self.say(cx, tr("ui-save-failed"), "error"),
            }
        }
        if cx.data.is_online() {
            return Ok(());
        }
        if cx.input.pressed("quick_save") {
            self.writing = Some(cx.saves().save(Self::SLOT, Save::game())?);
        } else if cx.input.pressed("quick_load") {
            match cx.saves().load_game(Self::SLOT) {
                Ok(Some(_)) => {}
                Ok(None) => self.say(cx, tr("ui-nothing-saved"), "notice"),
                Err(error) => {
                    log::error!("{error}");
                    self.say(cx, tr("ui-load-failed"), "error");
                }
            }
        }
        Ok(())
    }
}

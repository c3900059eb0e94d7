//! What the player does to widgets.

mod controls;
mod drags;
mod editing;
mod focus;
mod hit;
mod keys;
mod pointer;
mod popups;
mod reader;

pub(crate) use controls::Controls;
pub(crate) use drags::Drags;
pub(crate) use focus::Focus;
pub(crate) use keys::Keys;
pub(crate) use pointer::Pointer;
pub(crate) use popups::Popups;

use crate::board::Board;
use crate::theme::Cue;
use crate::widgets::Kind;
use crate::{Choice, List, Slider, Tabs, Toggle, UiEvent};
use controls::Switch;
use footlight_core::{Context, Event};
use footlight_scene::Component;

impl Board {
    /// Acts on `event`, and returns whether the UI used it.
    pub fn take(&mut self, cx: &mut Context<'_>, event: &Event) -> bool {
        self.follow_drag(cx, event);
        let used = match *event {
            Event::KeyUp(key) => return self.keys.release(Switch::Key(key), 0),
            Event::PadUp(pad, button) => return self.keys.release(Switch::Pad(button), pad),
            Event::ActionUp(action) => {
                return Switch::sent(&action).is_some_and(|(it, who)| self.keys.release(it, who));
            }
            Event::KeyRepeat(key) => return self.keys.has_taken(key),
            _ if self.items.is_empty() => return false,
            Event::KeyDown(key) => self.press(cx, Switch::Key(key), 0),
            Event::PadDown(pad, button) => self.press(cx, Switch::Pad(button), pad),
            Event::ActionDown(action) => {
                Switch::sent(&action).is_some_and(|(it, who)| self.press(cx, it, who))
            }
            Event::Text(_) | Event::Paste(_) | Event::Preedit(..) => self.take_text(cx, event),
            Event::Reader(id, action) => self.take_request(cx, id, action),
            _ => self.take_pointer(cx, event),
        };
        if used {
            // The next event may come on the same tick.
            Self::adopt(cx.scene);
            self.settle(cx);
        }
        used
    }

    #[cfg_attr(
        not(feature = "sound"),
        expect(unused_variables, reason = "there is nothing to play")
    )]
    fn play(&self, cx: &mut Context<'_>, index: usize, cue: Cue) {
        #[cfg(feature = "sound")]
        if let Some(sound) = self.items[index].palette.sound(cue) {
            // A click often closes or freezes its screen.
            footlight_audio::UseAudio::audio(cx).play(sound).unpausable().detached();
        }
    }

    /// Lets `edit` change the item's `T`, and reports it if that made a difference to `value`.
    fn change<T: Component, V: PartialEq>(
        &mut self,
        cx: &mut Context<'_>,
        index: usize,
        value: fn(&T) -> V,
        edit: impl FnOnce(&mut T),
    ) -> bool {
        let node = self.items[index].node;
        let Some(widget) = cx.scene.get_mut::<T>(node) else { return false };
        let before = value(widget);
        edit(widget);
        let changed = value(widget) != before;
        if changed {
            cx.events.send(UiEvent::Changed(node));
            match self.items[index].kind {
                Kind::TextField(_) => {}
                Kind::List(_) => self.play(cx, index, Cue::Focus),
                _ => self.play(cx, index, Cue::Change),
            }
        }
        changed
    }

    fn step_choice(&mut self, cx: &mut Context<'_>, index: usize, forward: bool) {
        self.change(
            cx,
            index,
            |choice: &Choice| choice.selected,
            |choice| {
                choice.selected = around(choice.selected, choice.options.len(), forward);
            },
        );
    }

    fn slide(&mut self, cx: &mut Context<'_>, index: usize, to: impl FnOnce(&Slider) -> f32) {
        self.change(cx, index, |slider: &Slider| slider.value, |slider| slider.value = to(slider));
    }

    fn open_tab(&mut self, cx: &mut Context<'_>, index: usize, tab: usize) {
        self.change(cx, index, |tabs: &Tabs| tabs.selected, |tabs| tabs.selected = tab);
    }

    fn select_row(&mut self, cx: &mut Context<'_>, index: usize, row: usize) -> bool {
        self.change(cx, index, |list: &List| list.selected, |list| list.selected = row)
    }

    /// Does what Enter does.
    fn choose(&mut self, cx: &mut Context<'_>, index: usize) {
        match self.items[index].kind {
            Kind::Toggle(_) => {
                _ = self.change(cx, index, |toggle: &Toggle| toggle.on, |toggle| toggle.on ^= true)
            }
            Kind::Choice(_) => self.step_choice(cx, index, true),
            Kind::Button(_) | Kind::List(_) | Kind::TextField(_) => {
                self.play(cx, index, Cue::Click);
                if !self.press_key_cap(cx, index) {
                    cx.events.send(UiEvent::Clicked(self.items[index].node));
                }
            }
            _ => {}
        }
    }
}

/// The index after or before `at`, in a ring of `count`.
fn around(at: usize, count: usize, forward: bool) -> usize {
    let count = count.max(1);
    (at.min(count - 1) + if forward { 1 } else { count - 1 }) % count
}

//! Finds and works widgets as a player would, through the pointer's own events.

use super::Harness;
use crate::raw::survey::{self, Shown};
use crate::{Blocks, Event, NodeId, Rect, TouchPhase};
use glam::Vec2;

/// The most turns of the wheel in one search, and the most ticks that one takes to come to rest.
const MOST_TURNS: usize = 20_000;
const MOST_GLIDE: usize = 2_000;

impl Harness {
    /// Clicks the widget that says `name`, or else has it as its tag, on the highest screen that has
    /// one. If it is out of view the wheel scrolls to it first, through every row of a list if need be.
    ///
    /// # Panics
    /// If there is none, or it is disabled, outside the window, or behind a modal dialog or a screen that
    /// blocks input.
    #[track_caller]
    pub fn click_on(&mut self, name: &str) -> &mut Self {
        let at = self.bring_into_view(name);
        self.click(at)
    }

    /// As [`click_on`](Self::click_on), with a finger.
    #[track_caller]
    pub fn tap_on(&mut self, name: &str) -> &mut Self {
        let at = self.bring_into_view(name);
        self.touch(TouchPhase::Down, at).step(1).touch(TouchPhase::Up, at).step(1)
    }

    /// All that the widgets in view say, in reading order, from the lowest screen that is drawn.
    pub fn shown(&self) -> Vec<String> {
        let widgets = self.widgets().into_iter().flatten();
        let words = widgets.flat_map(|Shown { words, view, .. }| {
            words.into_iter().filter(move |(_, rect)| view.overlaps(*rect))
        });
        words.map(|(words, _)| words).collect()
    }

    /// What the widget or the list's row with the focus says, or else its tag, on the highest screen
    /// that has a focus.
    pub fn focused(&self) -> Option<String> {
        self.widgets().into_iter().rev().find_map(|screen| {
            let mut focused = screen.iter().filter(|widget| widget.focused);
            let words = focused.clone().find_map(|widget| widget.words.get(widget.main_words));
            words.map(|(words, _)| words.clone()).or_else(|| Some(focused.next()?.tag.clone()))
        })
    }

    /// Where the widget that says `name`, or has it as its tag, is in the window. It panics if there
    /// is none.
    #[track_caller]
    pub fn rect_of(&self, name: &str) -> Rect {
        let Some((widget, _)) = self.find_widget(name) else { self.not_found(name) };
        widget.rect
    }

    /// Those of each screen that is drawn, from the bottom up.
    fn widgets(&self) -> Vec<Vec<Shown>> {
        self.engine().open_screens().filter(|screen| screen.shown).map(survey::shown).collect()
    }

    /// With the place to press. Within a screen, what can be used comes first, and words before tags.
    fn find_widget(&self, name: &str) -> Option<(Shown, Rect)> {
        self.widgets().into_iter().rev().find_map(|screen| {
            let found = screen.into_iter().filter_map(|widget| {
                let said = widget.words.iter().position(|(words, _)| words == name);
                let place = said
                    .map(|at| widget.words[at].1)
                    .or((widget.tag == name).then_some(widget.grip))?;
                Some((
                    (widget.blocked, !widget.pressable, !widget.enabled, said.is_none()),
                    widget,
                    place,
                ))
            });
            found.min_by_key(|found| found.0).map(|(_, widget, place)| (widget, place))
        })
    }

    /// The lowest screen that keeps input from `node`.
    fn cover_of(&self, node: NodeId) -> Option<&'static str> {
        let stack = self.engine().open_screens().filter(|screen| !screen.parked);
        let mut above = stack.skip_while(|screen| !screen.scene.contains(node)).skip(1);
        above.find(|screen| screen.blocks.contains(Blocks::INPUT)).map(|screen| screen.name)
    }

    fn widget(&self, node: NodeId) -> Option<Shown> {
        self.widgets().into_iter().flatten().find(|widget| widget.node == node)
    }

    #[track_caller]
    fn not_found(&self, name: &str) -> ! {
        let all: Vec<_> = self.widgets().into_iter().flatten().collect();
        let words = all.iter().flat_map(|widget| widget.words.iter().map(|(words, _)| words));
        let mut tags: Vec<_> =
            all.iter().map(|widget| &widget.tag).filter(|tag| !tag.is_empty()).collect();
        tags.dedup();
        let hint = footlight_formats::did_you_mean(name, words.clone().chain(tags.iter().copied()));
        let (screens, words) = (self.screens(), words.collect::<Vec<_>>());
        panic!(
            "no widget says or is tagged `{name}`{hint}\n  screens: {screens:?}\n  words: {words:?}\n  tags: {tags:?}"
        )
    }

    #[track_caller]
    fn bring_into_view(&mut self, name: &str) -> Vec2 {
        self.let_scrolling_rest();
        if self.find_widget(name).is_none() {
            self.search_lists(name);
        }
        let mut last = None;
        loop {
            let Some((widget, place)) = self.find_widget(name) else { self.not_found(name) };
            assert!(widget.enabled, "`{name}` is disabled");
            assert!(!widget.blocked, "`{name}` is behind a modal dialog");
            if let Some(cover) = self.cover_of(widget.node) {
                panic!("`{name}` is behind the screen {cover}, which blocks input");
            }
            let at = place.center();
            if widget.view.contains(at) {
                return at;
            }
            assert!(
                last.replace(at) != Some(at),
                "`{name}` is at {at}, and cannot be scrolled into view"
            );
            if let Some(scroller) = widget.scroller {
                self.scroll_to(scroller, at);
            }
        }
    }

    /// Scrolls `at` of the window to the middle of `node`, or first `node` itself into view.
    #[track_caller]
    fn scroll_to(&mut self, node: NodeId, at: Vec2) {
        let Some(scroller) = self.widget(node) else { return };
        match scroller.scroller {
            Some(outer) if !scroller.view.contains(scroller.rect.center()) => {
                self.scroll_to(outer, scroller.rect.center())
            }
            _ => self.scroll(&scroller, (at - scroller.rect.center())[scroller.axis]),
        }
    }

    #[track_caller]
    fn scroll(&mut self, scroller: &Shown, pixels: f32) {
        let at = scroller.bar.center();
        let wheel = Event::Wheel(Vec2::new(0.0, -pixels / scroller.notch));
        self.point_at(at).send(wheel).step(1).let_scrolling_rest();
    }

    #[track_caller]
    fn let_scrolling_rest(&mut self) {
        for _ in 0..MOST_GLIDE {
            if !self.widgets().iter().flatten().any(|widget| widget.gliding) {
                return;
            }
            self.step(1);
        }
    }

    /// Pages through each list of the highest screen that has one, until `name` has a row.
    #[track_caller]
    fn search_lists(&mut self, name: &str) {
        let is_long = |widget: &Shown| widget.is_list && widget.scrolled.1 > 0.0 && !widget.blocked;
        let screen = self.widgets().into_iter().rfind(|screen| screen.iter().any(is_long));
        for list in screen.into_iter().flatten().filter(is_long) {
            self.scroll(&list, -list.scrolled.1 - 1.0);
            let mut last = None;
            for _ in 0..MOST_TURNS {
                if self.find_widget(name).is_some() {
                    return;
                }
                let Some(now) = self
                    .widget(list.node)
                    .filter(|now| last.replace(now.scrolled) != Some(now.scrolled))
                else {
                    break;
                };
                self.scroll(&now, now.bar.size().y);
            }
        }
    }
}

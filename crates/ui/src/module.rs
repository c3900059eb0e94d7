//! The module, and the one system that it gives each screen.

use crate::board::Board;
use crate::board::frame::UiScale;
use footlight_core::{
    AccessibleTree, Context, Event, Flow, MenuControl, Module, Resources, Result, Services, System,
    Systems,
};
use footlight_describe::Describe;

/// Gives every screen the system behind its widgets. `footlight::game!` adds this module.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct UiModule;

impl Module for UiModule {
    fn init(&mut self, services: &mut Services) -> Result {
        let settings = &mut services.settings;
        settings.declare_fallback("ui.scale", UiScale(1.0));
        settings.declare_fallback("ui.language", String::new());
        MenuControl::declare(settings);
        Ok(())
    }

    fn systems(&self, systems: &mut Systems) {
        systems.add(Widgets);
    }

    fn describe(
        &self,
        _: &Services,
        screens: &[footlight_core::OpenScreen<'_>],
        alpha: f32,
        tree: &mut AccessibleTree,
    ) {
        // No reader asks in a browser, where the download is the smaller without this.
        if !cfg!(target_family = "wasm") {
            crate::board::describe::describe(screens, alpha, tree);
        }
    }
}

#[derive(Clone, Debug, Describe)]
#[describe(unsaved)]
struct Widgets;

impl System for Widgets {
    fn run(&mut self, cx: &mut Context<'_>) -> Result {
        with_board(cx, |board, cx| {
            board.drags.next_tick();
            board.repeat(cx);
            board.animate(cx);
        });
        Ok(())
    }

    fn event(&mut self, cx: &mut Context<'_>, event: &Event) -> Result<Flow> {
        let used = with_board(cx, |board, cx| {
            board.keep_secrets(cx);
            board.take(cx, event)
        });
        Ok(if used { Flow::Stop } else { Flow::Pass })
    }

    fn settle(&mut self, cx: &mut Context<'_>) -> Result {
        if Board::adopt(cx.scene) {
            cx.state.get_or_default::<Board>();
        }
        with_board(cx, |board, cx| {
            board.settle(cx);
            board.expect_secrets(cx);
        });
        Ok(())
    }
}

/// A screen has no board until it has a widget.
fn with_board<T: Default>(
    cx: &mut Context<'_>,
    call: impl FnOnce(&mut Board, &mut Context<'_>) -> T,
) -> T {
    let Some(mut board) = cx.state.get_mut::<Board>().map(std::mem::take) else {
        return T::default();
    };
    let result = call(&mut board, cx);
    *cx.state.get_or_default() = board;
    result
}

/// Whether a widget has the focus on the screen whose own resources are `state`.
pub fn has_focus(state: &Resources) -> bool {
    state.get::<Board>().is_some_and(|board| board.focus.node.is_some())
}

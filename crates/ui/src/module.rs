//! The module, and the one system that it gives each screen.

use crate::board::Board;
use crate::board::frame::UiScale;
use crate::input::declare_controls;
use footlight_core::{
    Context, Event, Flow, Layer, Module, Result, Services, Settings, System, Systems,
};

/// Gives every screen the system behind its widgets. `footlight::game!` adds this module.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct UiModule;

impl Module for UiModule {
    fn init(&mut self, services: &mut Services) -> Result {
        let settings = &mut services.settings;
        declare(settings, "ui.scale", UiScale(1.0));
        declare(settings, "ui.language", String::new());
        declare_controls(settings);
        Ok(())
    }

    fn systems(&self, systems: &mut Systems) {
        systems.add(Widgets);
    }
}

/// Declares `name`, unless the game has given it a default of its own.
pub(crate) fn declare(
    settings: &mut Settings,
    name: &str,
    default: impl footlight_formats::ini::Value,
) {
    let mut defaults = settings.clone();
    for layer in [Layer::Shipped, Layer::Player, Layer::Override, Layer::Changed] {
        defaults.forget(layer);
    }
    if !defaults.names().any(|known| known == name) {
        settings.declare(name, default);
    }
}

#[derive(Clone, Debug)]
struct Widgets;

impl System for Widgets {
    fn run(&mut self, cx: &mut Context<'_>) -> Result {
        with_board(cx, |board, cx| {
            board.repeat(cx);
            board.animate(cx);
        });
        Ok(())
    }

    fn event(&mut self, cx: &mut Context<'_>, event: &Event) -> Result<Flow> {
        let used = with_board(cx, |board, cx| board.take(cx, event));
        Ok(if used { Flow::Stop } else { Flow::Pass })
    }

    fn settle(&mut self, cx: &mut Context<'_>) -> Result {
        if Board::adopt(cx.scene) {
            cx.state.get_or_default::<Board>();
        }
        with_board(cx, Board::settle);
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

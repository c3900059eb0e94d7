//! The screens that every game needs. They use only the public API, as a game's own would.
//!
//! ```
//! # use footlight_ready_made::*;
//! # use footlight_ui::tr;
//! let menu = Menu::new("Drift")
//!     .item(tr("ui-options"), Action::open(Options::new()))
//!     .item(tr("ui-quit"), Action::quit());
//! let first = Splash::new(menu);
//! ```

mod action;
mod bindings;
mod controls;
mod dialogs;
mod loading;
mod menu;
#[cfg(feature = "net")]
mod online_notice;
mod options;
mod quick_save;
mod save_slots;
mod splash;
mod touch;

pub use action::Action;
pub use dialogs::{Confirm, Confirmed, NameEntry, Named};
pub use loading::Loading;
pub use menu::{Menu, Pause};
#[cfg(feature = "net")]
pub use online_notice::OnlineNotice;
pub use options::Options;
pub use quick_save::QuickSave;
pub use save_slots::{SaveSlots, Saved};
pub use splash::Splash;
pub use touch::TouchControls;

use footlight_core::{Backdrop, Blocks, Context};
use footlight_scene::{Bundle, Node, NodeId};
use footlight_text::Align;
use footlight_ui::{Arrange, Class, Label, Layout, Panel, Words, em};
use std::borrow::Cow;

/// What a dialog keeps from the screens below.
fn freezes() -> Blocks {
    Blocks::UPDATE | Blocks::INPUT
}

const DIM: Backdrop = Backdrop::dim(0.6);

fn add(
    cx: &mut Context<'_>,
    parent: NodeId,
    tag: impl Into<Cow<'static, str>>,
    parts: impl Bundle,
) -> NodeId {
    cx.scene.spawn(Node::new(tag).child_of(parent), parts)
}

/// Fills the window, with its children in the middle.
fn centred() -> Layout {
    Layout::column().fill().justify(Arrange::Center).align(Arrange::Center)
}

fn page(cx: &mut Context<'_>) -> NodeId {
    cx.scene.spawn(Node::new("page"), (Panel, Class("screen"), centred()))
}

/// A panel in the middle of the window.
fn dialog(cx: &mut Context<'_>, layout: Layout) -> NodeId {
    cx.scene.spawn(Node::new("dialog"), (Panel, layout.margin(em(0.4))))
}

/// A centred label, tagged with its class.
fn line(
    cx: &mut Context<'_>,
    parent: NodeId,
    class: &'static str,
    words: impl Into<Words>,
) -> NodeId {
    add(cx, parent, class, (Label::new(words).align(Align::Center), Class(class)))
}

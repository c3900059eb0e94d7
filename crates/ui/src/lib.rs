//! Footlight's widgets, layout, themes and languages.
//!
//! Widgets are components that hold only what the game says and reads. All that is worked out from
//! them is on the screen's `Board`, which one system keeps in step with the scene.

mod board;
mod event;
mod layout;
mod module;
mod strings;
mod theme;
mod ui;
mod widgets;
mod words;

#[doc(hidden)]
pub use board::survey;
pub use event::{UiEvent, WidgetDrag};
pub use layout::{Arrange, Edges, Layout, Length, em, percent};
pub use module::{UiModule, has_focus};
pub use strings::{Strings, translate_for};
pub use theme::Theme;
pub use ui::{QueueWords, Ui, UseUi, WidgetName};
pub use widgets::{
    Button, Choice, Class, Label, List, Modal, Panel, Picture, PointerOnly, Progress, Scroll,
    Slider, Spoken, Tabs, TextField, Toggle, Tooltip,
};
pub use words::{Argument, Words, tr};

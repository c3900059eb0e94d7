//! What widgets tell a game.

use footlight_core::TouchPhase;
use footlight_describe::Describe;
use footlight_scene::NodeId;
use glam::Vec2;

/// What the player did to a widget. Read these from `cx.events`, or ask [`Ui`](crate::Ui).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
#[describe(value)]
#[non_exhaustive]
pub enum UiEvent {
    /// A button or a list's selected row was chosen, or a text field was confirmed.
    Clicked(NodeId),
    /// The player changed a value, a selection or a text. The game's own changes are not reported.
    Changed(NodeId),
    /// The focus came here, for any reason.
    Focused(NodeId),
    /// The player asked to go back.
    Cancelled,
}

/// A press of the left mouse button or of a finger that began on a widget, from [`Ui::drag`](crate::Ui::drag).
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[non_exhaustive]
pub struct WidgetDrag {
    /// The topmost widget where it began.
    pub widget: NodeId,
    /// `Down` for one tick, `Move` for as long as it is held, and then `Up` or `Cancel` for one tick.
    pub phase: TouchPhase,
    /// Where it began, in the window's real pixels.
    pub start: Vec2,
    /// Where it is now, or where it ended.
    pub position: Vec2,
}

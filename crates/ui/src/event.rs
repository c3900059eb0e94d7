//! What widgets tell a game.

use footlight_scene::NodeId;

/// What the player did to a widget. Read these from `cx.events`, or ask [`Ui`](crate::Ui).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

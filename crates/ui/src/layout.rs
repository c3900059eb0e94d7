//! How a widget is sized and placed, and how it arranges its children.

use footlight_describe::Describe;
use footlight_scene::Bundle;
use glam::Vec2;
use std::fmt;

/// A distance. A plain number converts to units.
#[derive(Clone, Copy, PartialEq, Describe)]
#[non_exhaustive]
pub enum Length {
    /// So many of the UI's units.
    Units(f32),
    /// So many times the theme's text size.
    Em(f32),
    /// So many hundredths of the parent.
    Percent(f32),
}

/// `count` times the theme's text size, which suits any resolution.
pub const fn em(count: f32) -> Length {
    Length::Em(count)
}

/// `count` hundredths of the parent.
pub const fn percent(count: f32) -> Length {
    Length::Percent(count)
}

impl Length {
    /// In units, where text is `em` high and the parent `whole` long.
    pub(crate) fn units(self, em: f32, whole: f32) -> f32 {
        let units = match self {
            Self::Units(units) => units,
            Self::Em(count) => count * em,
            Self::Percent(count) => count / 100.0 * whole,
        };
        if units.is_nan() { 0.0 } else { units.clamp(-1e6, 1e6) }
    }
}

impl From<f32> for Length {
    fn from(units: f32) -> Self {
        Self::Units(units)
    }
}

impl fmt::Debug for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Units(units) => write!(f, "{units}"),
            Self::Em(count) => write!(f, "{count}em"),
            Self::Percent(count) => write!(f, "{count}%"),
        }
    }
}

/// The left, top, right and bottom of a padding or margin. It is made from one length, from `(x, y)`,
/// or from all four.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
pub struct Edges(pub [Length; 4]);

impl<T: Into<Length>> From<T> for Edges {
    fn from(all: T) -> Self {
        Self([all.into(); 4])
    }
}

impl<X: Into<Length>, Y: Into<Length>> From<(X, Y)> for Edges {
    fn from((x, y): (X, Y)) -> Self {
        let (x, y) = (x.into(), y.into());
        Self([x, y, x, y])
    }
}

impl<L: Into<Length>, T: Into<Length>, R: Into<Length>, B: Into<Length>> From<(L, T, R, B)>
    for Edges
{
    fn from((left, top, right, bottom): (L, T, R, B)) -> Self {
        Self([left.into(), top.into(), right.into(), bottom.into()])
    }
}

/// Where children go in the room that they have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
#[non_exhaustive]
pub enum Arrange {
    /// At the left or top.
    Start,
    /// In the middle.
    Center,
    /// At the right or bottom.
    End,
    /// Across the direction, filling the room.
    Stretch,
    /// Along the direction, with the spare room between them.
    Between,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Describe)]
pub(crate) enum Direction {
    Column,
    Row,
    Grid(u16),
}

/// Columns of a grid, and the columns or rows that a cell spans.
const MOST_TRACKS: u16 = 256;

macro_rules! layout {
    ($($(#[$doc:meta])* $name:ident: $type:ty,)*) => {
        /// Sizes and places a widget, and arranges its children. Alone, it makes its node an unseen box.
        /// What is `None` is left to the widget and its theme.
        ///
        /// ```
        /// # use footlight_ui::*;
        /// let toolbar = Layout::row().anchor(0.5, 1.0).margin(em(1.0)).gap(4.0);
        /// let sidebar = Layout::column().width(percent(30.0)).padding((8.0, 4.0));
        /// ```
        #[derive(Clone, Default, PartialEq, Describe)]
        #[describe(component, short = Self::default())]
        #[must_use]
        pub struct Layout {
            $($(#[$doc])* pub $name: Option<$type>,)*
            /// Its share of the room that its parent has left, along the parent's direction.
            pub grow: f32,
            /// Whether its children flow onto more lines.
            pub wrap: bool,
            /// Takes it out of the flow, and puts this point of it on the same point of its parent, or of
            /// the window: from (0, 0) at top left to (1, 1) at bottom right.
            pub anchor: Option<Vec2>,
            /// Moves it from its place, and nothing else. It is cheap to tween.
            pub offset: Vec2,
            pub(crate) direction: Option<Direction>,
            pub(crate) span: Option<(u16, u16)>,
        }

        impl Layout {$(
            #[doc = concat!("This with another [`", stringify!($name), "`](#structfield.", stringify!($name), ").")]
            pub fn $name(self, $name: impl Into<$type>) -> Self {
                Self { $name: Some($name.into()), ..self }
            }
        )*}

        impl fmt::Debug for Layout {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let mut list = f.debug_tuple("Layout");
                self.direction.inspect(|direction| _ = list.field(direction));
                let mut field = |name: &str, value: Option<&dyn fmt::Debug>| {
                    value.inspect(|value| _ = list.field(&format_args!("{name}={value:?}")));
                };
                $(field(stringify!($name), self.$name.as_ref().map(|value| value as _));)*
                field("grow", (self.grow != 0.0).then_some(&self.grow));
                field("wrap", self.wrap.then_some(&true));
                field("anchor", self.anchor.as_ref().map(|value| value as _));
                field("offset", (self.offset != Vec2::ZERO).then_some(&self.offset));
                field("span", self.span.as_ref().map(|value| value as _));
                list.finish()
            }
        }
    };
}

layout! {
    /// How wide it is, padding included.
    width: Length,
    /// How high it is, padding included.
    height: Length,
    /// The least width.
    min_width: Length,
    /// The least height.
    min_height: Length,
    /// The greatest width.
    max_width: Length,
    /// The greatest height.
    max_height: Length,
    /// The space inside its edges.
    padding: Edges,
    /// The space outside its edges.
    margin: Edges,
    /// The space between its children.
    gap: Length,
    /// Where its children go along its direction.
    justify: Arrange,
    /// Where its children go across its direction.
    align: Arrange,
    /// Where it goes across its parent's direction.
    align_self: Arrange,
}

impl Layout {
    /// All as the widget would have it.
    pub fn new() -> Self {
        Self::default()
    }

    /// With its children from top to bottom.
    pub fn column() -> Self {
        Self { direction: Some(Direction::Column), ..Self::new() }
    }

    /// With its children from left to right.
    pub fn row() -> Self {
        Self { direction: Some(Direction::Row), ..Self::new() }
    }

    /// With its children in up to 256 equal `columns`, row by row.
    pub fn grid(columns: u16) -> Self {
        Self { direction: Some(Direction::Grid(columns.clamp(1, MOST_TRACKS))), ..Self::new() }
    }

    /// This with a width and a height.
    pub fn size(self, width: impl Into<Length>, height: impl Into<Length>) -> Self {
        self.width(width).height(height)
    }

    /// This, as large as its parent or the window.
    pub fn fill(self) -> Self {
        self.size(percent(100.0), percent(100.0))
    }

    /// This with another [`grow`](#structfield.grow).
    pub fn grow(self, grow: f32) -> Self {
        Self { grow, ..self }
    }

    /// This, with its children flowing onto more lines.
    pub fn wrap(self) -> Self {
        Self { wrap: true, ..self }
    }

    /// This with an [`anchor`](#structfield.anchor).
    pub fn anchor(self, x: f32, y: f32) -> Self {
        Self { anchor: Some(Vec2::new(x, y)), ..self }
    }

    /// This with another [`offset`](#structfield.offset).
    pub fn offset(self, x: f32, y: f32) -> Self {
        Self { offset: Vec2::new(x, y), ..self }
    }

    /// This, covering so many cells of its parent's grid.
    pub fn span(self, columns: u16, rows: u16) -> Self {
        Self { span: Some((columns.clamp(1, MOST_TRACKS), rows.clamp(1, MOST_TRACKS))), ..self }
    }
}

impl Bundle for Layout {}

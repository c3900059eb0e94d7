//! Any widget, as a copy that shows when the game has changed the original.

use super::*;
use crate::Layout;
use footlight_scene::{NodeId, Scene, With, Without};

macro_rules! kinds {
    ($($name:ident $style:literal)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum Kind {
            /// A `Layout` alone.
            Box,
            $($name($name),)*
        }

        impl Kind {
            pub fn of(scene: &Scene, node: NodeId) -> Self {
                None$(.or_else(|| scene.get(node).cloned().map(Self::$name)))*.unwrap_or(Self::Box)
            }

            /// Whether it is what `node` has. Unlike `of`, this never allocates.
            pub fn matches(&self, scene: &Scene, node: NodeId) -> bool {
                match self {
                    Self::Box => true $(&& !scene.has::<$name>(node))*,
                    $(Self::$name(seen) => scene.get(node) == Some(seen),)*
                }
            }

            pub fn is_widget(scene: &Scene, node: NodeId) -> bool {
                scene.has::<Layout>(node) $(|| scene.has::<$name>(node))*
            }

            /// Adds the widgets that have no `Marker` to `nodes`.
            pub fn find_without<Marker: footlight_scene::Component>(scene: &Scene, nodes: &mut Vec<NodeId>) {
                nodes.extend(scene.read::<(NodeId, With<Layout>, Without<Marker>)>().include_disabled().map(|found| found.0));
                $(nodes.extend(scene.read::<(NodeId, With<$name>, Without<Marker>)>().include_disabled().map(|found| found.0));)*
            }

            /// The name of its style in a theme.
            pub fn style(&self) -> &'static str {
                match self {
                    Self::Box => "box",
                    $(Self::$name(_) => $style,)*
                }
            }
        }
    };
}

kinds! {
    Row "row" Button "button" Toggle "toggle" Slider "slider" Choice "choice" TextField "field"
    List "list" Tabs "tabs" Label "label" Picture "picture" Progress "progress" Scroll "scroll"
    Modal "modal" Panel "panel"
}

impl Kind {
    /// Whether the player can press or adjust it.
    pub fn is_control(&self) -> bool {
        use Kind::*;
        matches!(
            self,
            Button(_) | Toggle(_) | Slider(_) | Choice(_) | TextField(_) | List(_) | Tabs(_)
        )
    }

    pub fn scrolls(&self) -> bool {
        matches!(self, Self::Scroll(_) | Self::List(_))
    }
}

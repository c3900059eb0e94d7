//! A scene as text.

use crate::tree::NONE;
use crate::{Scene, Transform, Transform3};
use footlight_describe::Internal;
use glam::{Quat, Vec2, Vec3};
use std::fmt::{self, Write};

/// One indented line for each node, parents before children:
///
/// ```text
///   hero  pos=(-32, 1272) rot=0 z=1 (local 1) visible  [Health(30), Speed(80.0)]
///   | body  pos=(0, 0) rot=0 z=2 (local 1) visible  [Sprite("hero.png")]
/// ```
///
/// `pos`, `rot` and `scale` are local, and `scale` is left out when it is 1. An untagged node is
/// `_`. A 3D node has its 3D place in place of the 2D one. A node may be `hidden` and `disabled`, followed by `(inherited)` if an ancestor is the cause.
impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The slot and z of each ancestor.
        let mut above: Vec<(u32, f32)> = Vec::new();
        let mut text = String::new();
        for slot in self.tree.subtree(NONE) {
            let (node, link) = (self.tree.id(slot), self.tree.link(slot));
            while above.pop_if(|(ancestor, _)| *ancestor != link.parent).is_some() {}
            let own @ Transform { position, rotation, scale, z } =
                self.get(node).copied().unwrap_or_default();
            let world_z = above.last().map_or(z, |(_, parent)| parent + z);

            f.write_str("  ")?;
            above.iter().try_for_each(|_| f.write_str("| "))?;
            write_on_one_line(f, self.tag(node).filter(|tag| !tag.is_empty()).unwrap_or("_"))?;
            let in_3d = self.get::<Transform3>(node).filter(|_| own == Transform::IDENTITY);
            if let Some(Transform3 { position: at, rotation: turn, scale }) = in_3d {
                write!(f, "  pos=({}, {}, {})", at.x, at.y, at.z)?;
                if *turn != Quat::IDENTITY {
                    write!(f, " rot=({}, {}, {}, {})", turn.x, turn.y, turn.z, turn.w)?;
                }
                if *scale != Vec3::ONE {
                    write!(f, " scale=({}, {}, {})", scale.x, scale.y, scale.z)?;
                }
            } else {
                write!(f, "  pos=({}, {}) rot={rotation}", position.x, position.y)?;
                if scale != Vec2::ONE {
                    write!(f, " scale=({}, {})", scale.x, scale.y)?;
                }
                write!(f, " z={world_z} (local {z})")?;
            }
            write!(f, " {}", self.flags_text(slot))?;

            let mut separator = "  [";
            for held in self
                .values(Internal, node)
                .filter(|it| in_3d.is_none() || !it.value.is::<Transform3>())
            {
                text.clear();
                write!(text, "{:?}", held.printed)?;
                if !text.is_empty() {
                    f.write_str(std::mem::replace(&mut separator, ", "))?;
                    write_on_one_line(f, &text)?;
                }
            }
            f.write_str(if separator == ", " { "]\n" } else { "  []\n" })?;
            above.push((slot, world_z));
        }
        Ok(())
    }
}

impl Scene {
    fn flags_text(&self, slot: u32) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let flag = |flag: fn(&crate::tree::Flags) -> u64| self.tree.flag(slot, flag);
            f.write_str(match (flag(|f| f.shown), flag(|f| f.hidden)) {
                (true, _) => "visible",
                (false, true) => "hidden",
                (false, false) => "hidden (inherited)",
            })?;
            f.write_str(match (self.tree.is_active(slot), flag(|f| f.disabled)) {
                (true, _) => "",
                (false, true) => " disabled",
                (false, false) => " disabled (inherited)",
            })
        })
    }
}

fn write_on_one_line(f: &mut fmt::Formatter<'_>, mut text: &str) -> fmt::Result {
    while let Some((at, control)) = text.char_indices().find(|(_, c)| c.is_control()) {
        write!(f, "{}{}", &text[..at], control.escape_default())?;
        text = &text[at + control.len_utf8()..];
    }
    f.write_str(text)
}

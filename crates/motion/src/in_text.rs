//! Fields that no description reaches, such as those in an enum, a tuple or a map. They are found and changed in
//! the component's text, which is much slower, and is needed only for a tween that has come from text.

use super::track::apply;
use footlight_describe::Internal;
use footlight_describe::{Description, Path, Piece, Raw, Session, to_text, with_field};
use footlight_draw::Color;
use footlight_scene::{Ids, NodeId};
use glam::{Vec2, Vec3, Vec4};
use std::any::Any;
use std::rc::Rc;

fn editing<T>(call: impl FnOnce() -> Option<T>) -> Option<T> {
    NodeId::with_names(Internal, Rc::new(Ids), || Session::editing(&Session::types()).run(call))
}

/// The longest path that leads to all that differs between `old` and `new`, with a dot before each step.
pub(crate) fn path_of_change(
    description: &Description,
    old: &dyn Any,
    new: &dyn Any,
) -> Option<String> {
    fn below(old: Piece<'_>, new: Piece<'_>) -> String {
        let mut changed =
            old.steps().zip(new.steps()).filter(|(old, new)| old.1.text() != new.1.text());
        match (changed.next(), changed.next()) {
            (Some(((step, old), (_, new))), None) => format!(".{step}{}", below(old, new)),
            _ => String::new(),
        }
    }
    editing(|| {
        let [old, new] = [old, new].map(|it| description.text(it).and_then(Raw::parse).ok());
        let (old, new) = old.zip(new).filter(|(old, new)| old.text() != new.text())?;
        old.with(&mut |old| {
            let path = new.with(&mut |new| Ok(below(old, new)))?;
            Path(&path).find(old).map(|_| path.clone())
        })
        .ok()
    })
}

/// Makes the field at `path` what `change` makes of it. Returns what was lost to rounding.
pub(crate) fn update(
    description: &Description,
    component: &mut dyn Any,
    path: Path<'_>,
    change: &mut dyn FnMut(Vec4) -> Vec4,
) -> Option<Vec4> {
    editing(|| {
        let whole = Raw::parse(description.text(component).ok()?).ok()?;
        let field = whole.with(&mut |piece| path.find(piece).map(Piece::to_raw)).ok()?;
        macro_rules! first_of {
            ($($type:ty)*) => { None$(.or_else(|| {
                let mut value = field.read::<$type>().ok()?;
                Some((apply(&mut value, change), to_text(&value).ok()?))
            }))* };
        }
        let (lost, text) = first_of!(f32 Vec2 Vec3 Vec4 Color)?;
        let new = with_field(description, component, path, &text).ok()?;
        description.assign(component, &*new).then_some(lost)
    })
}

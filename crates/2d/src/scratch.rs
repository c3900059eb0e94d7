//! What drawables work out for one round of drawing, and must not keep for the next.

use std::any::{Any, TypeId};

pub(crate) trait Forget: Any {
    /// Empties it, and keeps its room.
    fn forget(&mut self);
}

/// One value of each type.
#[derive(Default)]
pub(crate) struct Scratch(Vec<(TypeId, Box<dyn Forget>)>);

impl Scratch {
    #[inline]
    pub fn get<T: Forget + Default>(&mut self) -> &mut T {
        let at = self.0.iter().position(|(id, _)| *id == TypeId::of::<T>()).unwrap_or_else(|| {
            self.0.push((TypeId::of::<T>(), Box::new(T::default())));
            self.0.len() - 1
        });
        (&mut *self.0[at].1 as &mut dyn Any).downcast_mut().expect("it was just found")
    }

    pub fn forget(&mut self) {
        self.0.iter_mut().for_each(|(_, it)| it.forget());
    }
}

//! Estimates the memory that keeping an old state takes.
//!
//! Pages of scenes are counted as far as they are filled. What a value owns beyond its own size cannot be asked, so it
//! is taken to be twice what it prints, unless its type has declared better.

use crate::Resources;
use crate::resources::Stored;
use crate::screen::{Body, Listed};
use footlight_scene::{Component, Scene};
use rustc_hash::FxHashMap;
use std::any::{Any, TypeId};
use std::fmt::{self, Debug, Write};
use std::rc::Rc;
use std::sync::Arc;

/// Printing a large value is slow, so a type's size is trusted this many times.
const TRUSTED: u32 = 8;
/// Below this many bytes, it is simply printed again.
const LARGE: usize = 16 << 10;

type Declared = Box<dyn Fn(&dyn Stored) -> Option<usize>>;

#[derive(Default)]
pub(crate) struct Scales {
    declared: Vec<Declared>,
    /// What each type last weighed, and how often that has been used since.
    known: FxHashMap<TypeId, (usize, u32)>,
}

impl Scales {
    pub fn declare<T: Component>(&mut self, bytes: fn(&T) -> usize) {
        self.declared.push(Box::new(move |value| Some(size_of::<T>() + bytes(value.get()?))));
    }

    /// What `body` holds that `other` does not share. The next two do likewise.
    pub fn body(&mut self, body: &Body, other: Option<&Body>) -> usize {
        let is_same = other.is_some_and(|other| Rc::ptr_eq(&body.screen, &other.screen));
        let own = if is_same { 0 } else { self.value(&*body.screen, &body.screen) };
        own + size_of::<Body>()
            + self.systems(&body.systems)
            + self.scene(&body.scene, other.map(|other| &other.scene))
            + self.resources(&body.state, other.map(|other| &other.state))
            + body.past.memory_apart_from(other.map(|other| &other.past), self)
    }

    pub fn scene(&self, scene: &Scene, other: Option<&Scene>) -> usize {
        scene.memory_apart_from(other.unwrap_or(&Scene::new()), owned)
    }

    pub fn resources(&mut self, resources: &Resources, other: Option<&Resources>) -> usize {
        let others = other.map_or(&[][..], |other| &other.0);
        let own =
            resources.0.iter().filter(|it| !others.iter().any(|other| Arc::ptr_eq(it, other)));
        own.map(|value| {
            let declared = self.declared.iter().find_map(|weigh| weigh(&**value));
            declared.unwrap_or_else(|| self.value(&**value, value))
        })
        .sum()
    }

    pub fn systems(&mut self, systems: &[Listed]) -> usize {
        let each = systems.iter().map(|listed| self.value(&*listed.system, &listed.system));
        size_of_val(systems) + each.sum::<usize>()
    }

    pub fn value(&mut self, value: &dyn Any, printed: &dyn Debug) -> usize {
        let (bytes, uses) = self.known.entry(value.type_id()).or_default();
        *uses += 1;
        if *bytes < LARGE || *uses > TRUSTED {
            (*bytes, *uses) = (size_of_val(value) + owned(printed), 0);
        }
        *bytes
    }
}

fn owned(value: &dyn Debug) -> usize {
    struct Counting(usize);

    impl Write for Counting {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            self.0 += text.len();
            Ok(())
        }
    }

    let mut counting = Counting(0);
    let _ = write!(counting, "{value:?}");
    2 * counting.0
}

//! Assets that are loaded together.

use super::handle::Slot;
use super::loader::Kind;
use crate::{Asset, Assets, Error};
use std::fmt;
use std::sync::Arc;

/// A list of assets to load together. Once [started](Assets::start) it reports their progress and
/// keeps them in memory, so a later `load` of any of them is ready at once.
///
/// ```
/// # use footlight_core::*;
/// # use footlight_draw::Image;
/// # fn begin(cx: &mut Context) {
/// let mut group = Group::new();
/// group.add::<Image>("hero.png").add::<Image>("tiles.png");
/// cx.assets.start(&mut group);
/// let percent = group.progress() * 100.0;
/// # }
/// ```
#[derive(Clone, Default)]
pub struct Group(Vec<Member>);

#[derive(Clone)]
struct Member {
    kind: Kind,
    path: String,
    slot: Option<Arc<Slot>>,
}

impl Group {
    /// An empty group.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the `T` at `path`. Nothing is read until the group is started.
    pub fn add<T: Asset>(&mut self, path: &str) -> &mut Self {
        self.0.push(Member { kind: Kind::of::<T>(), path: path.to_owned(), slot: None });
        self
    }

    /// The share of its assets that have arrived or failed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.is_done() { 1.0 } else { self.outcomes().count() as f32 / self.0.len() as f32 }
    }

    /// Whether all its assets have arrived or failed.
    pub fn is_done(&self) -> bool {
        self.outcomes().count() == self.0.len()
    }

    /// Why each of those that failed did.
    pub fn errors(&self) -> impl Iterator<Item = &Error> {
        self.outcomes().flatten()
    }

    fn outcomes(&self) -> impl Iterator<Item = Option<&Error>> {
        self.0.iter().filter_map(|member| Some(member.slot.as_ref()?.outcome.get()?.as_ref().err()))
    }

    pub(crate) fn request(&mut self, assets: &mut Assets, urgent: bool) {
        for member in &mut self.0 {
            member.slot = Some(assets.request(member.kind, &member.path, urgent));
        }
    }
}

impl fmt::Debug for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Group({}/{})", self.outcomes().count(), self.0.len())
    }
}

//! Assets that are loaded together.

use super::entry::{Entry, Kind, Slot};
use crate::{Asset, Assets, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::Ordering;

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

    /// How far it has got, from 0 to 1: the files that have been read, those that its assets refer to
    /// included, as a share of them and the assets still to come. It never goes back.
    pub fn progress(&self) -> f32 {
        let slots = self.0.iter().filter_map(|member| member.slot.as_ref());
        let read: u64 = slots.map(|slot| u64::from(slot.files.load(Ordering::Relaxed))).sum();
        let left = self.0.len() - self.arrived().count();
        if left == 0 { 1.0 } else { read as f32 / (read as f32 + left as f32) }
    }

    /// Whether all its assets have arrived or failed, with all that they refer to.
    pub fn is_done(&self) -> bool {
        self.arrived().count() == self.0.len()
    }

    /// Why each of those that failed did.
    pub fn errors(&self) -> impl Iterator<Item = Error> {
        self.arrived().filter_map(|entry| entry.contents().value.as_ref().err().cloned())
    }

    fn arrived(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.0.iter().filter_map(|member| member.slot.as_ref()?.arrived())
    }

    pub(crate) fn request(&mut self, assets: &mut Assets, urgent: bool) {
        for member in &mut self.0 {
            member.slot = Some(assets.request(member.kind, &member.path, urgent));
        }
    }
}

impl fmt::Debug for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Group({}/{})", self.arrived().count(), self.0.len())
    }
}

/// As its paths, and whether it has started. Once read, it counts as done, and each asset loads when it is asked for.
impl Serialize for Group {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.iter().map(|member| (&member.path, member.slot.is_some())))
    }
}

impl<'de> Deserialize<'de> for Group {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let member = |(path, has_started): (String, bool)| {
            let slot = has_started.then(|| super::paths::slot_for(Kind::promise(), &path));
            Member { kind: Kind::promise(), slot: slot.flatten(), path }
        };
        Ok(Self(Vec::deserialize(from)?.into_iter().map(member).collect()))
    }
}

footlight_describe::value!(Group);

//! The hash of a scene, which is worked out again only for the pages that have changed.

use crate::Scene;
use crate::storage::{AnyColumn, PAGE, WORDS};
use footlight_describe::{Hasher, describe, mix};
use std::sync::PoisonError;

/// What each page's hash was made from, and that hash.
type Known = Vec<([u64; 2], u64)>;

#[derive(Default)]
pub(crate) struct Hashes {
    tree: Known,
    /// In the order of the columns.
    columns: Vec<Known>,
}

impl Hashes {
    /// The scene has gone back, and has this many `columns`. Their pages that differ have new versions.
    pub fn restored(&mut self, columns: usize) {
        self.tree.clear();
        self.columns.truncate(columns);
    }
}

fn remembered(known: &mut Known, page: usize, key: [u64; 2], hash: impl FnOnce() -> u64) -> u64 {
    known.resize(known.len().max(page + 1), ([u64::MAX; 2], 0));
    if known[page].0 != key {
        known[page] = (key, hash());
    }
    known[page].1
}

fn chain(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(1, |hash, word| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

impl Scene {
    /// A hash of all that it holds. It does not depend on the order in which types were first used.
    pub fn hash(&self) -> u64 {
        let mut hashes = self.hashes.lock().unwrap_or_else(PoisonError::into_inner);
        let Hashes { tree, columns } = &mut *hashes;
        columns.resize(self.columns.all().count(), Vec::new());
        let (mut sum, mut living) = (0_u64, Vec::new());
        for (page, flags) in self.tree.flags.chunks(WORDS).enumerate() {
            let own = chain(flags.iter().flat_map(|it| [it.alive, it.hidden, it.disabled]));
            let links =
                remembered(tree, page, [self.tree.version(page), own], || self.hash_links(page));
            sum = sum.wrapping_add(mix(page as u64, links.wrapping_mul(own | 1)));
            living.push(chain(flags.iter().map(|it| it.alive)));
        }
        for (index, (column, known)) in self.columns.all().zip(columns).enumerate() {
            let description = describe(column.identity().0);
            let name = chain(description.map_or("", |it| it.name).bytes().map(u64::from));
            for (page, &living) in living.iter().enumerate().take(column.pages()) {
                // Only a transform stays behind when its node goes.
                let key = [column.presence(page).0, if index == 0 { living } else { 0 }];
                let hash = remembered(known, page, key, || {
                    Hasher::run(description, |hasher| self.hash_page(column, page, hasher))
                });
                sum = sum.wrapping_add(mix(name.wrapping_add(page as u64), hash));
            }
        }
        sum
    }

    /// A free slot's generation counts, since it decides the id of the next node there.
    fn hash_links(&self, page: usize) -> u64 {
        let used =
            (page * PAGE..).zip(self.tree.page(page)).filter(|(_, link)| link.generation != 0);
        let hashes = used.map(|(slot, link)| {
            let is_alive = self.tree.flag(slot as u32, |flags| flags.alive);
            let place =
                if is_alive { u64::from(link.parent) << 32 | u64::from(link.next) } else { 0 };
            mix(place, (slot as u64) << 32 | u64::from(link.generation))
        });
        hashes.fold(0, u64::wrapping_add)
    }

    fn hash_page(&self, column: &dyn AnyColumn, page: usize, hasher: &mut Hasher) {
        for slot in column.slots_of(page).filter(|&slot| self.tree.flag(slot as u32, |it| it.alive))
        {
            if let Some(held) = column.held(slot) {
                hasher.add((slot % PAGE) as u16, held.value, held.printed);
            }
        }
    }
}

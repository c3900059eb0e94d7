//! Finds the pages of nodes whose colliders cannot have changed, so that a step passes over a world's walls.

use super::*;
use footlight_describe::Internal;

/// What is known of a scene's pages. The default takes them all to have changed.
#[derive(Default)]
pub(crate) struct Calm {
    rearrangements: [u64; 2],
    /// Of each page's places, colliders, bodies and characters.
    revisions: [Vec<u64>; 4],
    /// Whether the colliders of each depend on nothing more than those, and are as the step last saw them.
    pages: Vec<bool>,
}

impl Calm {
    /// Takes note of what has changed. With `has_new_parent`, a node that has children has become a body.
    pub fn look(&mut self, scene: &mut Scene, has_new_parent: bool) {
        let now = scene.rearrangements(Internal);
        if std::mem::replace(&mut self.rearrangements, now) != now || has_new_parent {
            self.pages.clear();
        }
        self.compare(0, &mut scene.page_moves::<WorldTransform>(Internal));
        self.compare(1, &mut scene.page_revisions::<Collider>(Internal));
        self.compare(2, &mut scene.page_revisions::<Body>(Internal));
        self.compare(3, &mut scene.page_revisions::<Character>(Internal));
    }

    fn compare(&mut self, kind: usize, now: &mut dyn Iterator<Item = u64>) {
        for (page, now) in now.enumerate() {
            self.pages.resize(self.pages.len().max(page + 1), false);
            self.revisions[kind].resize(self.revisions[kind].len().max(page + 1), 0);
            self.pages[page] &= std::mem::replace(&mut self.revisions[kind][page], now) == now;
        }
    }

    /// Whether each can be passed over.
    pub fn pages(&self) -> &[bool] {
        &self.pages
    }

    /// Takes note that a step has seen them all, and that those in `busy` depend on something else.
    pub fn settle(&mut self, busy: impl Iterator<Item = usize>) {
        self.pages.fill(true);
        busy.for_each(|page| self.pages[page] = false);
    }
}

/// The pages of `scene` but for those that are `calm`.
pub(crate) fn pages_to_visit(scene: &Scene, calm: &[bool]) -> impl Iterator<Item = usize> {
    let pages = scene.page_revisions::<Collider>(Internal).count();
    (0..pages).filter(move |&page| calm.get(page) != Some(&true))
}

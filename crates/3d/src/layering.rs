//! Works out which layers each node is on, at a cost that follows the number of [`Layers`].

use footlight_scene::Interpolated;
use footlight_scene::Layers;

#[derive(Default)]
pub(crate) struct Layering {
    /// The first order of each run of nodes, and their layers.
    runs: Vec<(u32, Layers)>,
    /// The range of orders under each `Layers`.
    marks: Vec<(u32, u32, Layers)>,
    /// The ends and layers of the marks around the one at hand.
    open: Vec<(u32, Layers)>,
}

impl Layering {
    const PLAIN: Layers = Layers::only(0);

    pub fn build(&mut self, scene: Interpolated<'_>) {
        let Self { runs, marks, open } = self;
        runs.clear();
        scene.for_each_visible(|&layers: &Layers, at| {
            marks.extend(scene.orders(at.node).map(|orders| (orders.start, orders.end, layers)));
        });
        marks.sort_unstable_by_key(|mark| mark.0);
        for mark in marks.drain(..).map(Some).chain([None]) {
            while let Some((end, _)) = open.pop_if(|open| mark.is_none_or(|mark| open.0 <= mark.0))
            {
                runs.push((end, open.last().map_or(Self::PLAIN, |outer| outer.1)));
            }
            if let Some((start, end, layers)) = mark {
                runs.push((start, layers));
                open.push((end, layers));
            }
        }
    }

    /// Whether the node of this `order` is on any of `layers`.
    #[inline]
    pub fn is_on(&self, order: u32, layers: Layers) -> bool {
        let run = self.runs.partition_point(|run| run.0 <= order).checked_sub(1);
        run.map_or(Self::PLAIN, |run| self.runs[run].1).0 & layers.0 != 0
    }
}

//! The assets that are in memory.

use crate::scroller::Scroller;
use crate::sketch::*;
use crate::words::{bytes, counted};
use footlight_core::{AssetInfo, LocalContext};
use footlight_draw::Rect;

/// The seconds for which one listing is shown.
const LIFE: f32 = 0.25;

#[derive(Default)]
pub(super) struct AssetList {
    pub scroller: Scroller,
    assets: Vec<AssetInfo>,
    search: String,
    fresh_for: f32,
}

impl AssetList {
    pub fn show(
        &mut self,
        sketch: &mut Sketch,
        cx: &LocalContext<'_>,
        mut area: Rect,
        search: &str,
    ) {
        let search = search.trim().to_lowercase();
        self.fresh_for -= cx.frame_time.as_secs_f32();
        if self.fresh_for <= 0.0 || search != self.search {
            self.assets = cx.game.assets.list();
            self.assets.retain(|asset| asset.path.to_lowercase().contains(&search));
            (self.search, self.fresh_for) = (search, LIFE);
        }
        let Sketch { row, pad, column, .. } = *sketch;
        let foot = cut_bottom(&mut area, row + pad);
        sketch.fill(foot, BAR);
        let total = bytes(self.assets.iter().map(|asset| asset.bytes).sum());
        let foot = sketch.text_right(inset(foot, pad, 0.0), &total, INK);
        sketch.text(foot, &counted(self.assets.len(), "asset"), FAINT);

        for (index, rect) in self.scroller.rows(sketch, area, self.assets.len()) {
            let asset = &self.assets[index];
            if index % 2 == 1 {
                sketch.fill(rect, BAR.with_alpha(0.6));
            }
            let mut rect = inset(rect, pad, 0.0);
            let (size, color) = match asset.error {
                Some(_) => ("failed".to_owned(), RED),
                None => (bytes(asset.bytes), INK),
            };
            sketch.text_right(cut_right(&mut rect, (9.0 * column).ceil()), &size, color);
            let rect = sketch.text_right(rect, asset.kind, GREEN);
            // The end of a path says the most.
            let spare = asset.path.chars().count().saturating_sub(sketch.columns(rect.size().x));
            let path = match spare {
                0 => asset.path.clone(),
                _ => ['…'].into_iter().chain(asset.path.chars().skip(spare + 1)).collect(),
            };
            sketch.text(rect, &path, color);
        }
    }
}

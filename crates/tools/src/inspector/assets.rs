//! The assets that are in memory.

use super::Act;
use crate::form::{Clicks, Form};
use crate::look::{FAINT, GREEN, INK, RED};
use crate::words::{bytes, counted};
use footlight_core::{AssetInfo, LocalContext};
use footlight_scene::NodeId;
use footlight_text::Align;

/// The seconds for which one listing is shown.
const LIFE: f32 = 0.25;

#[derive(Default)]
pub(super) struct AssetList {
    widget: NodeId,
    assets: Vec<AssetInfo>,
    search: String,
    fresh_for: f32,
}

impl AssetList {
    pub fn lay_out(&mut self, panel: &mut Form<'_, '_, Act>, search: &str) {
        let cx = &*panel.cx;
        let search = search.trim().to_lowercase();
        self.fresh_for -= cx.frame_time.as_secs_f32();
        if self.fresh_for <= 0.0 || search != self.search {
            self.assets = cx.game.assets.list();
            self.assets.retain(|asset| asset.path.to_lowercase().contains(&search));
            (self.search, self.fresh_for) = (search, LIFE);
        }
        self.widget = panel.list("assets", self.assets.len(), 1.0);
        let mut foot = panel.bar("total");
        foot.rest(&counted(self.assets.len(), "asset"), FAINT, Align::Start);
        foot.text(&bytes(self.assets.iter().map(|asset| asset.bytes).sum()), INK);
    }

    pub fn fill(&self, cx: &mut LocalContext<'_>, clicks: &mut Clicks<Act>) {
        Form::rows(cx, clicks, self.widget, |row, index| {
            let Some(asset) = self.assets.get(index) else { return };
            let (size, color) = match asset.error {
                Some(_) => ("failed".to_owned(), RED),
                None => (bytes(asset.bytes), INK),
            };
            // The end of a path says the most, so it comes first.
            let (folder, name) = asset.path.rsplit_once('/').unwrap_or(("", &asset.path));
            row.text(name, color);
            row.rest(folder, FAINT, Align::Start);
            row.text(asset.kind, GREEN);
            row.text(&format!("{size:>8}"), color);
        });
    }
}

//! Chooses the lights of a 3D pass.

use super::Sight;
use super::frustum::Extent;
use crate::Light;
use crate::environment::linear;
use footlight_draw::space::{Bounds, Lamp, LampKind, Pass3};

#[derive(Default)]
pub(super) struct Lamps {
    /// Each with how much it matters, and its node's order.
    found: Vec<(f32, u32, Lamp)>,
}

impl Lamps {
    /// Gives `pass3` the lights that reach into view: suns first, and then the brightest at the camera.
    pub fn gather(&mut self, sight: &Sight<'_>, pass3: &mut Pass3) {
        sight.scene.for_each_visible3(|light: &Light, at| {
            let mut lamp = Lamp::new(light.kind, linear(light.color) * light.intensity);
            (lamp.position, lamp.direction) = (at.transform.position, at.transform.forward());
            lamp.range = light.range;
            let reach = light.range.min(1e18);
            let bounds = Bounds { min: lamp.position - reach, max: lamp.position + reach };
            let distance = lamp.position.distance_squared(pass3.camera.translation);
            let weight = match light.kind {
                LampKind::Sun { .. } => f32::INFINITY,
                _ if sight.frustum.touches(&Extent::of(bounds)) => {
                    lamp.power.max_element() / (distance + 1.0)
                }
                _ => return,
            };
            if lamp.power.is_finite() && lamp.power.max_element() > 0.0 && sight.shows(at.order) {
                self.found.push((weight, at.order, lamp));
            }
        });
        self.found.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        if self.found.len() > Pass3::MAX_LAMPS {
            let most = Pass3::MAX_LAMPS;
            footlight_formats::warn_once(format_args!(
                "over {most} lamps reach into view, so the faintest are left out"
            ));
        }
        pass3.lamps.extend(self.found.drain(..).take(Pass3::MAX_LAMPS).map(|(.., lamp)| lamp));
    }
}

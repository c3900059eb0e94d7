//! Works out which parts of the world a camera sees, so that scenery elsewhere is passed over.

use crate::Projection;
use crate::drawable::Drawable;
use crate::pen::Pen;
use crate::spans::Spans;
use footlight_core::{Caches, Canvas};
use footlight_draw::Rect;
use footlight_scene::{Interpolated, Near, Scenery, WorldTransform};
use glam::Vec2;

/// With more rates of parallax than this, looking up each is slower than visiting all.
const MOST_VIEWS: usize = 16;
/// The pixels by which snapping can move a quad, and a little more.
const SNAPPING: f32 = 2.0;

#[derive(Default)]
pub(crate) struct Sight {
    /// A `Scenery` for each type of drawable, for each screen that is drawn.
    screens: Vec<Caches>,
    /// That of the screen which is being drawn.
    depth: usize,
    reloads: u64,
    /// Those of the screen's cameras so far. The present camera's start at `first_view`.
    views: Vec<[Vec2; 2]>,
    first_view: usize,
}

impl Sight {
    pub fn begin_screen(&mut self, canvas: &Canvas<'_>) {
        if std::mem::replace(&mut self.reloads, canvas.reloads) != canvas.reloads {
            self.screens.clear();
        }
        if canvas.depth == 0 {
            self.screens.truncate(self.depth + 1);
        }
        self.depth = canvas.depth;
        self.screens.resize_with(self.screens.len().max(self.depth + 1), Caches::default);
        self.views.clear();
    }

    /// A camera has one view for each rate of parallax.
    pub fn begin_camera(&mut self, projection: &Projection, spans: &Spans) {
        let Rect { min, max } = projection.visible();
        self.first_view = self.views.len();
        for shift in spans.shifts() {
            let rounding = (min.abs().max(max.abs()) + shift.abs()).max_element() * 1e-5;
            let margin = SNAPPING / projection.scale() + rounding;
            let (view, own) =
                ([min - shift - margin, max - shift + margin], &self.views[self.first_view..]);
            if own.len() == MOST_VIEWS {
                self.views.truncate(self.first_view);
                return self.views.push([Vec2::NEG_INFINITY, Vec2::INFINITY]);
            }
            if !own.contains(&view) {
                self.views.push(view);
            }
        }
    }

    /// The visible nodes with a `D` that the camera may see.
    pub fn look<'a, D: Drawable>(
        &'a mut self,
        scene: Interpolated<'a>,
        pen: &mut Pen<'_>,
    ) -> Near<'a, D> {
        if !D::CAN_BE_SCENERY {
            return Near::all(scene);
        }
        let reach = |drawable: &D, world: &WorldTransform| {
            let Rect { min, max } = drawable.reach(pen)?;
            // A negative size turns a box inside out.
            let bounds = Rect { min: min.min(max), max: min.max(max) }.transformed((*world).into());
            Some([bounds.min, bounds.max])
        };
        let scenery = self.screens[self.depth].get::<Scenery<D>>();
        scenery.look(scene, &self.views[self.first_view..], self.first_view, reach)
    }
}

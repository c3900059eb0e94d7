//! Notices frames that are the same as the last, so that a still picture is not rendered again.

use footlight_draw::space::Pass3;
use footlight_draw::{Batch, DrawList, Geometry, Image, ImageId, Pass, Quad, Shading, Vertex};
use glam::UVec2;

/// One still frame in this many is rendered all the same, in case a renderer dropped the last.
const REFRESH_EVERY: u32 = 120;
/// After a frame that differs, no copy is made for a frame for each so many primitives. That bounds
/// what copying and comparing cost a game that is in motion.
const PRIMITIVES_A_FRAME: usize = 2048;

#[derive(Default)]
pub(super) struct Repeats {
    last: Kept,
    /// Whether `last` is of the frame before this one.
    has_last: bool,
    /// The frames to go before another copy is made.
    wait: usize,
    /// The frames in a row that were the same as the one before.
    run: u32,
    /// Whether they give different pictures none the less.
    evolves: bool,
    /// Those of the last frame's 3D passes. While they go on, the 3D passes are not worth copying.
    times: Vec<f32>,
}

impl Repeats {
    /// Takes note that the window may show anything.
    pub fn forget(&mut self) {
        self.has_last = false;
        self.last.let_go();
    }

    /// Takes note of the next frame, and returns whether the window already shows it.
    pub fn is_shown(&mut self, list: &DrawList) -> bool {
        if self.has_last && self.last.is_of(list) {
            self.run = self.run.wrapping_add(1);
            if self.run == 1 {
                self.evolves = builds_on_the_past(list);
            }
            return !self.evolves && self.run % REFRESH_EVERY != 1;
        }
        let times = || list.passes3().iter().map(|pass3| pass3.time);
        let frozen = times().eq(self.times.iter().copied());
        self.times.clear();
        self.times.extend(times());
        let size = list.quads().len() + list.vertices().len();
        self.wait =
            if self.has_last { size / PRIMITIVES_A_FRAME } else { self.wait.saturating_sub(1) };
        (self.has_last, self.run) = (self.wait == 0 && frozen, 0);
        match self.has_last {
            true => self.last.take(list),
            false => self.last.let_go(),
        }
        false
    }
}

/// What a frame showed.
#[derive(Default)]
struct Kept {
    size: UVec2,
    images: Vec<Image>,
    passes: Vec<Pass>,
    batches: Vec<Batch>,
    quads: Vec<Quad>,
    vertices: Vec<Vertex>,
    shadings: Vec<Shading>,
    passes3: Vec<Pass3>,
}

impl Kept {
    fn is_of(&self, list: &DrawList) -> bool {
        (self.size, &*self.images, &*self.passes, &*self.batches)
            == (list.size(), list.images(), list.passes(), list.batches())
            && (&*self.quads, &*self.vertices, &*self.passes3)
                == (list.quads(), list.vertices(), list.passes3())
            && shadings(list).eq(&self.shadings)
    }

    fn take(&mut self, list: &DrawList) {
        self.size = list.size();
        list.images().clone_into(&mut self.images);
        list.passes().clone_into(&mut self.passes);
        list.batches().clone_into(&mut self.batches);
        list.quads().clone_into(&mut self.quads);
        list.vertices().clone_into(&mut self.vertices);
        self.shadings.clear();
        self.shadings.extend(shadings(list).cloned());
        if self.passes3 != list.passes3() {
            list.passes3().clone_into(&mut self.passes3);
        }
    }

    /// Drops all that keeps an image or a mesh in memory.
    fn let_go(&mut self) {
        self.images.clear();
        self.shadings.clear();
        self.passes3.clear();
    }
}

fn shadings(list: &DrawList) -> impl Iterator<Item = &Shading> {
    list.batches().iter().filter_map(|batch| list.shading(&batch.style))
}

/// Whether `list` adds to what an earlier frame left in a target, or reads a target before it has
/// finished drawing it. The same list can then give another picture each time.
fn builds_on_the_past(list: &DrawList) -> bool {
    let passes = list.passes();
    let mut targets =
        passes.iter().enumerate().filter_map(|(at, pass)| Some((at, pass, pass.target?)));
    targets.any(|(at, pass, target)| {
        let earlier = passes[..at].iter().rposition(|pass| pass.target == Some(target));
        let since = earlier.map_or(0, |earlier| passes[earlier].batches.end);
        let mut batches = list.batches()[since..pass.batches.end].iter();
        earlier.is_none() && pass.clear.is_none() || batches.any(|batch| reads(list, batch, target))
    })
}

fn reads(list: &DrawList, batch: &Batch, target: ImageId) -> bool {
    let is_target = |image: &Image| *image == list.images()[target.index()];
    list.shading(&batch.style).is_some_and(|shading| shading.extra == target)
        || match &batch.geometry {
            Geometry::Quads(quads) => {
                list.quads()[quads.clone()].iter().any(|it| it.image == target)
            }
            Geometry::Triangles { image, .. } => *image == target,
            Geometry::Pass3(pass3) => list.passes3()[*pass3].surfaces.iter().any(|surface| {
                let mut found = false;
                surface.map_images(|image| found |= is_target(image));
                found
            }),
            _ => true,
        }
}

#[cfg(test)]
mod tests {
    use super::*;
    use footlight_draw::{Color, Rect, Region, Style};

    /// How many of `frames` frames are rendered, if `draw` makes each.
    fn rendered(frames: usize, mut draw: impl FnMut(&mut DrawList, usize)) -> usize {
        let (mut repeats, mut list) = (Repeats::default(), DrawList::new(UVec2::ONE, Color::BLACK));
        let is_rendered = |&frame: &usize| {
            list.reset(UVec2::splat(9), Color::BLACK);
            draw(&mut list, frame);
            !repeats.is_shown(&list)
        };
        (0..frames).filter(is_rendered).count()
    }

    fn dot(list: &mut DrawList, x: usize) {
        list.fill(Rect::new(x as f32, 0.0, 1.0, 1.0), Color::RED);
    }

    fn show(list: &mut DrawList, image: &Image) {
        let (image, whole) = (list.image(image), Region::whole(image.size()));
        list.add_quads(Style::default(), [Quad::new(whole.into(), image, whole)]);
    }

    #[test]
    fn a_still_picture_is_rendered_twice_after_each_change_and_then_now_and_again() {
        assert_eq!(rendered(100, |list, _| dot(list, 0)), 2);
        assert_eq!(rendered(130, |list, _| dot(list, 0)), 3);
        assert_eq!(rendered(100, |list, frame| dot(list, frame / 50)), 4);
        assert_eq!(rendered(100, dot), 100);
        let crowd = |list: &mut DrawList, frame| (0..9000).for_each(|_| dot(list, frame / 50));
        assert_eq!(rendered(100, crowd), 8);
        assert_eq!(rendered(9, |list, _| show(list, &Image::target(UVec2::ONE))), 9);
        let pass3 = |list: &mut DrawList, frame: usize| {
            list.add_pass3(Style::default()).time = frame.min(10) as f32;
        };
        assert_eq!(rendered(100, pass3), 13);
    }

    #[test]
    fn trails_and_feedback_are_never_skipped() {
        let [a, b] = [(); 2].map(|()| Image::target(UVec2::ONE));
        let through = |list: &mut DrawList, target, clear, source: Option<&Image>| {
            list.push_target(target, clear);
            dot(list, 0);
            source.inspect(|source| show(list, source));
            list.pop_target();
            show(list, target);
        };
        let clear = Some(Color::BLACK);
        assert_eq!(rendered(9, |list, _| through(list, &a, clear, None)), 2);
        assert_eq!(rendered(9, |list, _| through(list, &a, None, None)), 9);
        let echo = |list: &mut DrawList, _| {
            through(list, &a, clear, Some(&b));
            through(list, &b, clear, Some(&a));
        };
        assert_eq!(rendered(9, echo), 9);
    }
}

//! A transition that is under way.

use crate::{Time, Transition};
use footlight_draw::{DrawList, Image, Quad, Region};
use std::rc::Rc;

#[derive(Clone)]
pub(super) struct Handover {
    transition: Rc<dyn Transition>,
    /// The last frame of the old screens. As a list it suits any renderer, and outlasts a lost GPU.
    still: Rc<DrawList>,
    old: Image,
    new: Image,
    first_tick: u64,
    ticks: f32,
    /// Whether `still` shows another transition.
    pub is_nested: bool,
}

impl Handover {
    pub fn new(
        transition: Rc<dyn Transition>,
        still: DrawList,
        time: &Time,
        is_nested: bool,
    ) -> Self {
        let (old, new) = (Image::target(still.size()), Image::target(still.size()));
        let ticks = (transition.seconds() * time.rate() as f32).round().max(0.0);
        Self {
            transition,
            still: Rc::new(still),
            old,
            new,
            first_tick: time.run_tick(),
            ticks,
            is_nested,
        }
    }

    /// Whether no frame from now on shows it.
    pub fn is_over(&self, time: &Time) -> bool {
        self.ticks == 0.0 || (time.run_tick() - self.first_tick) as f32 > self.ticks
    }

    /// Draws the old picture, and sends what follows into the new one.
    pub fn begin_frame(&mut self, list: &mut DrawList) {
        list.push_target(&self.old, None);
        list.append(&self.still);
        list.pop_target();
        if self.new.size() != list.size() {
            self.new = Image::target(list.size());
        }
        list.push_target(&self.new, Some(list.clear_color()));
    }

    /// Makes the frame from the two pictures, `alpha` of the way through the last tick.
    pub fn end_frame(&self, list: &mut DrawList, time: &Time, alpha: f32) {
        list.pop_target();
        let [old, new] = [&self.old, &self.new].map(|picture| {
            Quad::new(
                Region::whole(list.size()).into(),
                list.image(picture),
                Region::whole(picture.size()),
            )
        });
        let ticks = (time.run_tick() - self.first_tick) as f32 - 1.0 + alpha;
        self.transition.draw(list, old, new, (ticks / self.ticks).clamp(0.0, 1.0));
    }
}

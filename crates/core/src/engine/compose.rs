//! Builds a frame's draw list from the screens, bottom up.

use super::handover::Handover;
use crate::error::guard;
use crate::local::Locals;
use crate::{Backdrop, Blocks, Caches, Canvas, Metrics, Result, Services, View};
use footlight_draw::{Color, DrawList, Image, Quad, Region, Style};
use footlight_scene::Scene;
use glam::UVec2;

pub(crate) struct Composer {
    pub views: Vec<Box<dyn View>>,
    list: DrawList,
    caches: Caches,
    /// Where the screens under each grey backdrop are drawn, from the lowest.
    targets: Vec<Image>,
    pub(super) handover: Option<Handover>,
    /// The game cannot be drawn, and the local screens must be.
    pub(super) hides_game: bool,
    /// What a local screen's canvas has until it is given that screen's own.
    empty: Scene,
}

impl Composer {
    pub fn new() -> Self {
        let (views, caches, targets) = Default::default();
        Self {
            views,
            list: DrawList::new(UVec2::ZERO, Color::BLACK),
            caches,
            targets,
            handover: None,
            hides_game: false,
            empty: Scene::new(),
        }
    }

    /// The last frame, or an empty one if there has been none of this size.
    pub fn list(&mut self, metrics: Metrics, clear: Color) -> &DrawList {
        if self.list.size() != metrics.size {
            self.list.reset(metrics.size, clear);
        }
        &self.list
    }

    /// Starts the transition that a screen has asked for, if any: from the screens as they are, or with
    /// `from_nothing` from an empty frame.
    pub fn start_transition(&mut self, services: &mut Services, from_nothing: bool) -> Result {
        self.handover.take_if(|handover| handover.is_over(&services.time));
        let Some(transition) = services.screens.transition.take() else { return Ok(()) };
        let metrics = services.window.metrics;
        // One that is under way is a part of the old picture, unless that would nest them without end.
        self.handover.take_if(|handover| handover.is_nested || from_nothing);
        let is_nested = self.handover.is_some();
        let mut still = DrawList::new(metrics.size, services.window.clear_color);
        if !from_nothing && !services.screens.stack.is_empty() {
            services.screens.refresh();
            self.compose(services, metrics, 1.0)?;
            still.append(&self.list);
        }
        self.handover = Some(Handover::new(transition, still, &services.time, is_nested));
        Ok(())
    }

    /// As [`compose`](Self::compose), with the local screens on top.
    pub fn compose_all(
        &mut self,
        services: &mut Services,
        locals: &Locals,
        metrics: Metrics,
        alpha: f32,
    ) -> Result {
        services.screens.refresh();
        let hidden = locals.block(Blocks::DRAW) || self.hides_game;
        match hidden {
            true => self.list.reset(metrics.size, services.window.clear_color),
            false => self.compose(services, metrics, alpha)?,
        }
        if locals.open().next().is_none() || services.screens.stack.is_empty() && !self.hides_game {
            return Ok(());
        }
        self.empty.refresh();
        locals.draw(
            &mut Canvas {
                list: &mut self.list,
                scene: self.empty.interpolated(alpha),
                metrics,
                laid_out_for: metrics,
                depth: if hidden {
                    0
                } else {
                    services.screens.iter().filter(|screen| screen.shown).count()
                },
                state: &Default::default(),
                resources: &services.resources,
                screens: &services.screens,
                time: &services.time,
                stats: &services.stats,
                local_player: services.local_player,
                reloads: services.assets.reloads(),
                caches: &mut self.caches,
            },
            &mut self.views,
        )
    }

    /// Draws the screens, whose scenes must be fresh, `alpha` of the way through their last tick. With
    /// none, the last frame stays.
    pub fn compose(&mut self, services: &Services, metrics: Metrics, alpha: f32) -> Result {
        self.compose_under(services, services.screens.stack.len(), metrics, alpha)
    }

    /// Draws the screens under `end` into a list of their own, with no transition.
    pub fn compose_apart(&mut self, services: &Services, end: usize) -> Result<DrawList> {
        let (handover, metrics) = (self.handover.take(), services.window.metrics);
        let frame = std::mem::replace(&mut self.list, DrawList::new(metrics.size, Color::BLACK));
        let result = self.compose_under(services, end, metrics, 1.0);
        self.handover = handover;
        let list = std::mem::replace(&mut self.list, frame);
        result.map(|()| list)
    }

    fn compose_under(
        &mut self,
        services: &Services,
        end: usize,
        metrics: Metrics,
        alpha: f32,
    ) -> Result {
        let stack = &services.screens.stack[..end];
        if stack.is_empty() {
            return Ok(());
        }
        let lowest =
            stack.iter().rposition(|place| place.blocks.contains(Blocks::DRAW)).unwrap_or(0);
        let bodies = || {
            stack
                .iter()
                .enumerate()
                .skip(lowest)
                .filter_map(|(at, place)| Some((at, place.body.as_deref()?)))
        };

        let clear = services.window.clear_color;
        self.list.reset(metrics.size, clear);
        self.handover.take_if(|handover| handover.is_over(&services.time));
        self.handover.iter_mut().for_each(|handover| handover.begin_frame(&mut self.list));
        let greys = bodies().skip(1).filter(|(_, body)| body.screen.backdrop().grey > 0.0).count();
        self.targets.retain(|target| target.size() == metrics.size);
        self.targets.resize_with(greys, || Image::target(metrics.size));
        self.targets.iter().rev().for_each(|target| self.list.push_target(target, Some(clear)));

        let mut targets = self.targets.iter();
        for (depth, (index, body)) in bodies().enumerate() {
            if depth > 0 {
                draw_backdrop(&mut self.list, body.screen.backdrop(), &mut targets);
            }
            let moving = body.moving && !services.screens.blocked(index).contains(Blocks::UPDATE);
            let mut time = services.time.clone();
            time.screen_tick = body.ticks;
            let canvas = &mut Canvas {
                list: &mut self.list,
                scene: body.scene.interpolated(if moving { alpha } else { 1.0 }),
                metrics,
                laid_out_for: services.window.metrics,
                depth,
                state: &body.state,
                resources: &services.resources,
                screens: &services.screens,
                time: &time,
                stats: &services.stats,
                local_player: services.local_player,
                reloads: services.assets.reloads(),
                caches: &mut self.caches,
            };
            let start = services.profiler.start();
            let drawn = guard(|| {
                self.views.iter_mut().for_each(|view| view.draw(canvas));
                body.screen.draw(canvas);
                Ok(())
            });
            services.profiler.stop(start, stack[index].name, "draw");
            drawn.map_err(|error| {
                error.context(format_args!("screen {}, in draw", body.screen.name()))
            })?;
        }
        self.handover
            .iter()
            .for_each(|handover| handover.end_frame(&mut self.list, &services.time, alpha));
        Ok(())
    }
}

/// Applies `backdrop` to what is drawn so far. For grey, that is in the next of `targets`.
fn draw_backdrop<'a>(
    list: &mut DrawList,
    backdrop: Backdrop,
    targets: &mut impl Iterator<Item = &'a Image>,
) {
    let whole = Region::whole(list.size());
    if let Some(below) = (backdrop.grey > 0.0).then(|| targets.next()).flatten() {
        list.pop_target();
        let quad = Quad::new(whole.into(), list.image(below), whole);
        let tint = Color::WHITE.lerp(Color::BLACK, backdrop.dim);
        list.add_quads(
            Style::default().grey((backdrop.grey * 255.0 + 0.5) as u8),
            [Quad { tint, ..quad }],
        );
    } else if backdrop.dim > 0.0 {
        list.fill(whole.into(), Color::BLACK.with_alpha(backdrop.dim));
    }
}

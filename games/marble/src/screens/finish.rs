//! The result of a run.

use super::{BEST, best_time, leave, start};
use crate::Tally;
use crate::course::ROBOT;
use crate::tally::time_text;
use footlight::prelude::*;

/// Shows the tally beside a dancing robot, and keeps the best time.
#[derive(Clone, Debug, Describe)]
pub struct Finish(Tally);

impl Finish {
    pub(crate) fn new(tally: Tally) -> Self {
        Self(tally)
    }
}

impl Screen for Finish {
    fn blocks(&self) -> Blocks {
        Blocks::INPUT
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        let Self(tally) = *self;
        let best = best_time(cx).filter(|&best| best <= tally.hundredths);
        if best.is_none() {
            cx.data.set(BEST.0, BEST.1, tally.hundredths);
        }
        let card = cx.scene.spawn(Node::new("card").scale(0.0, 0.0), (Panel, Layout::row()));
        cx.scene.insert(
            card,
            Tween::wait(0.5).then(Tween::scale_to(Vec2::ONE, 0.35).ease(Ease::OutBack)),
        );
        spawn_dancer(cx, card)?;

        let column =
            cx.scene.spawn(Node::new("column").child_of(card), Layout::column().min_width(300.0));
        for (class, words) in [
            ("heading", time_text(tally.hundredths)),
            (
                "caption",
                best.map_or("A new best time!".to_owned(), |it| {
                    format!("Best time {}", time_text(it))
                }),
            ),
            ("label", format!("Gems {}     Falls {}", tally.gems_text(), tally.falls)),
        ] {
            let label = (Label::new(words).align(Align::Center), Class(class));
            cx.scene.spawn(Node::new(class).child_of(column), label);
        }
        for name in ["Roll again", "Title"] {
            cx.scene.spawn(Node::new(name).child_of(column), Button::new(name));
        }
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.ui().clicked("Roll again") {
            start(cx);
        } else if cx.ui().clicked("Title") || cx.ui().cancelled() {
            leave(cx);
        }
        Ok(())
    }
}

fn spawn_dancer(cx: &mut Context, card: NodeId) -> Result {
    let size = vec2(240.0, 290.0);
    let stage =
        cx.scene.spawn(Node::new("stage").child_of(card), Layout::new().size(size.x, size.y));
    let camera = Camera3::new().inlay(Rect::centered(Vec2::ZERO, size));
    let orbit = Orbit::new(Vec3::Y * 1.1, 3.6).angles(0.15, 0.1);
    cx.scene.spawn(Node::new("camera").child_of(stage), (camera, orbit));
    let lamp = Transform3::at(-1.0, 2.0, 3.0).looking_at(Vec3::ZERO);
    cx.scene.spawn(Node::new("lamp"), (lamp, Light::sun().shadows(0.0)));
    ModelSpawner::new(cx.assets.load(ROBOT)).spawn(
        cx,
        Node::new("robot"),
        Animation3::new("dance"),
    )?;
    Ok(())
}

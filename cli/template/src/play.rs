//! The rules: steering, the score and the lives.

use crate::wind::{self, Drifter, Spawner};
use crate::{GameOver, Title, VIEW, look};
use footlight::prelude::*;
use ready_made::{Action, Options, Pause};

const LIVES: usize = 3;
/// The balloon's top speed, in units a second.
const SPEED: f32 = 480.0;
/// How near the balloon must be to touch something.
const REACH: f32 = 72.0;
/// How far from the middle the balloon may go.
const BOUNDS: Vec2 = vec2(580.0, 270.0);

#[derive(Clone, Debug, Default, Describe)]
pub struct Play {
    pub score: u32,
    hits: usize,
    balloon: NodeId,
    velocity: Vec2,
}

impl Screen for Play {
    fn systems(&self, systems: &mut Systems) {
        systems.add(Spawner(Timer::every(0.5)));
        systems.add(wind::blow);
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        cx.audio().play_music("music.ogg", 1.0);
        look::landscape(cx);
        self.balloon = look::balloon(cx);

        for (tag, x) in [("score", 0.0), ("lives", 0.5)] {
            let place = Layout::new().anchor(x, 0.0).margin(20.0);
            let label = (Label::new(""), Class(tag), place);
            cx.scene.spawn(Node::new(tag), label);
        }
        // For fingers. `PointerOnly` leaves the arrow keys to the balloon.
        let corner = Layout::new().anchor(1.0, 0.0).margin(20.0);
        let button = (Button::new("Pause"), PointerOnly, corner);
        cx.scene.spawn(Node::new("pause"), button);
        self.show_status(cx);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if self.hits < LIVES {
            self.steer(cx);
            self.collide(cx);
        }
        if cx.events.read::<TweenEnded>().any(|end| end.name == "fall") {
            cx.screens.push(GameOver { score: self.score });
        } else if cx.input.pressed("pause") || cx.ui().clicked("pause") {
            open_pause_menu(cx);
        }
        Ok(())
    }

    fn pause(&mut self, cx: &mut Context, cause: Paused) -> Result {
        if cause == Paused::Unfocused {
            open_pause_menu(cx);
        }
        Ok(())
    }
}

impl Play {
    /// Begins a new flight, in place of all the screens.
    pub fn start(cx: &mut Context) {
        cx.screens
            .transition(CrossFade::new(0.3))
            .go_to(Self::default());
    }

    /// Follows the keys or the stick, or heads for a finger or a held mouse button.
    fn steer(&mut self, cx: &mut Context) {
        let drag = cx.input.drag();
        let target = drag.map(|drag| cx.projection().to_world(drag.position));
        let Some(balloon) = cx.scene.get_mut::<Transform>(self.balloon) else {
            return;
        };
        let wish = match target {
            Some(target) => ((target - balloon.position) / 120.0).clamp_length_max(1.0),
            None => cx.input.vector("move_x", "move_y"),
        };
        self.velocity = self.velocity.lerp(wish * SPEED, 8.0 * cx.time.dt);
        balloon.position = (balloon.position + self.velocity * cx.time.dt).clamp(-BOUNDS, BOUNDS);
        balloon.rotation = 0.2 * self.velocity.x / SPEED;
    }

    fn collide(&mut self, cx: &mut Context) {
        let Some(&Transform { position, .. }) = cx.scene.get(self.balloon) else {
            return;
        };
        // The scene is borrowed while it is read, so what was touched is dealt with afterwards.
        let mut touched = None;
        for (node, at, drifter) in cx.scene.read::<(NodeId, &Transform, &Drifter)>() {
            if at.position.distance(position) < REACH {
                touched = Some((node, at.position, *drifter));
            }
        }
        let Some((node, at, drifter)) = touched else {
            return;
        };

        cx.scene.remove::<Drifter>(node);
        match drifter {
            Drifter::Star => {
                // Each star rings the next note of a scale.
                let pitch = [1.0, 1.125, 1.25, 1.5, 1.667][self.score as usize % 5];
                cx.audio().play("star.ogg").pitch(pitch);
                look::pop(cx, node, at, look::GOLD);
                self.score += 1;
            }
            Drifter::Storm => {
                cx.audio().play("thunder.ogg");
                look::pop(cx, node, at, look::ICE);
                for camera in cx.scene.query::<&mut Camera>() {
                    camera.shake(12.0, 0.4);
                }
                self.hits += 1;
            }
        }
        self.show_status(cx);
        if self.hits == LIVES {
            let fall = Tween::move_by(vec2(-120.0, VIEW.y), 1.2).ease(Ease::InBack);
            cx.scene.insert(self.balloon, fall.named("fall"));
        }
    }

    fn show_status(&self, cx: &mut Context) {
        let hearts = "♥".repeat(LIVES - self.hits) + &"♡".repeat(self.hits);
        cx.ui().say("lives", hearts);
        cx.ui().say("score", format!("★ {}", self.score));
    }
}

fn open_pause_menu(cx: &mut Context) {
    let menu = Pause::new()
        .item("Options", Action::open(Options::new()))
        .item("Main menu", Action::go_to(Title));
    cx.screens.push(menu);
}

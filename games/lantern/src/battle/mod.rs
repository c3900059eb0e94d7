//! A turn-based battle against a warden.

mod commands;
mod rules;
mod status;

pub use rules::{Fight, Fighter, Foe, Verdict};

use crate::items::Effect;
use crate::{Bag, Journey, Satchel, look};
use footlight::prelude::*;
use rules::Move;

/// Where the foe stands.
const STAGE: Vec2 = vec2(160.0, 55.0);

/// It is pushed over a level, and answers with how it went.
#[derive(Clone, Debug, Describe)]
pub struct Battle {
    /// How it stands.
    pub fight: Fight,
    keeper: String,
    foe: NodeId,
    foe_meter: NodeId,
    cards: [NodeId; 3],
    /// The command with the ring.
    highlighted: NodeId,
    /// While this runs, the foe waits for the last move to be seen.
    beat: Timer,
}

/// A battle's answer.
#[derive(Clone, Debug, Describe)]
pub struct Outcome {
    pub verdict: Verdict,
    /// What is left.
    pub bag: Bag,
}

impl Screen for Battle {
    fn init(&mut self, cx: &mut Context) -> Result {
        let foe = self.fight.foe.name;
        look::scenery(cx, &format!("fields/{foe}.png"));
        let animation = Animation::new(look::sheet(cx, "foes"), foe);
        self.foe = cx.scene.spawn(Node::new("foe").position(STAGE), animation);
        cx.scene.spawn(Node::new("camera").position(look::CENTER), Camera::new());

        let top = Layout::new().anchor(0.5, 0.0).width(percent(100.0));
        let top = cx.scene.spawn(Node::new("top"), (Panel, Class("strip"), top));
        let message = Label::new(tr("appears").arg("who", tr(foe))).align(Align::Center);
        cx.scene.spawn(Node::new("message").child_of(top), message);
        let plate = Layout::new().anchor(0.0, 0.0).margin((3.0, 17.0)).width(96.0).gap(0.0);
        let plate = cx.scene.spawn(Node::new("plate"), (Panel, Class("card"), plate));
        cx.scene.spawn(Node::new("name").child_of(plate), Label::new(tr(foe)));
        self.foe_meter = status::spawn_meter(cx, plate, "hp", look::CRIMSON);

        let bottom = Layout::column().anchor(0.5, 1.0).width(percent(100.0)).gap(1.0);
        let bottom = cx.scene.spawn(Node::new("bottom"), (Panel, Class("strip"), bottom));
        let row = cx.scene.spawn(Node::new("commands").child_of(bottom), Layout::row().gap(0.0));
        for name in commands::NAMES {
            commands::spawn(cx, row, name);
        }
        let help = Layout::new().width(118.0).margin((4.0, 0.0));
        cx.scene.spawn(Node::new("help").child_of(row), (Label::new(""), help));
        let status = Layout::row().gap(2.0).height(45.0).align(Arrange::Stretch);
        let status = cx.scene.spawn(Node::new("status").child_of(bottom), status);
        for (index, fighter) in self.fight.party.iter().enumerate() {
            self.cards[index] = status::spawn_card(cx, status, fighter, self.name(index));
        }

        cx.audio().play("sound/roar.ogg");
        cx.audio().play_music("sound/music-battle.ogg", 0.3).unpausable();
        self.show(cx);
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if let Some(focused) = cx.ui().focused().filter(|&node| node != self.highlighted) {
            commands::highlight(cx.scene, self.highlighted, false);
            commands::highlight(cx.scene, focused, true);
            self.highlighted = focused;
            self.show(cx);
        }
        let waited = self.beat.tick(cx.time);
        match (self.fight.verdict(), self.fight.turn) {
            (Some(verdict), _) if waited => self.leave(cx, verdict),
            (None, None) if waited => self.play(cx, None),
            (None, Some(index)) => {
                if let Some(chosen) = self.choose(cx) {
                    self.play(cx, Some((index, chosen)));
                }
            }
            _ => {}
        }
        Ok(())
    }
}

impl Battle {
    pub(crate) fn new(foe: Foe, journey: &Journey) -> Self {
        Self {
            fight: Fight::new(foe, journey.bag.clone()),
            keeper: journey.keeper.clone(),
            foe: NodeId::default(),
            foe_meter: NodeId::default(),
            cards: Default::default(),
            highlighted: NodeId::default(),
            beat: Timer::default(),
        }
    }

    fn name(&self, index: usize) -> Words {
        if index == 0 { (&self.keeper).into() } else { tr(self.fight.party[index].name) }
    }

    fn choose(&self, cx: &mut Context) -> Option<Move> {
        match commands::NAMES.into_iter().find(|&name| cx.ui().clicked(name)) {
            Some("strike") => return Some(Move::Strike),
            Some("skill") => return Some(Move::Skill),
            Some("guard") => return Some(Move::Guard),
            Some("item") => {
                let satchel = Satchel::new(&self.fight.bag, |it| it.effect != Effect::Keepsake);
                cx.screens.transition(Slide::up(0.2)).push(satchel);
            }
            Some(_) => self.leave(cx, Verdict::Fled),
            None => {}
        }
        cx.screens.answer().map(Move::Use)
    }

    /// Makes a fighter's move, or with `None` the foe's, and shows what came of it.
    fn play(&mut self, cx: &mut Context, chosen: Option<(usize, Move)>) {
        let (foe, party) = (self.fight.foe, self.fight.party);
        let message = match chosen {
            Some((index, chosen)) => {
                tr(self.fight.act(index, chosen, cx.rng)).arg("who", self.name(index))
            }
            None => {
                let lunge = Tween::move_to(STAGE + vec2(0.0, 10.0), 0.08);
                cx.scene.insert(self.foe, lunge.then(Tween::move_to(STAGE, 0.3)));
                tr(self.fight.strike_back(cx.rng)).arg("who", tr(foe.name))
            }
        };
        cx.ui().say("message", message);
        self.beat = Timer::once(0.9);

        if self.fight.foe.hp != foe.hp {
            cx.scene
                .spawn(Node::new("sparks").position(STAGE), look::sparks(50).speed(60.0..180.0));
            cx.scene.insert(self.foe, look::blink(2));
            cx.audio().play("sound/enemy-hit.ogg");
            pop_up(cx, Node::new("hit").position(STAGE), foe.hp.left, self.fight.foe.hp.left);
        } else if chosen.is_some() {
            cx.audio().play("sound/kindle.ogg");
        } else {
            cx.audio().play("sound/hero-hurt.ogg");
            cx.rumble.play(0, 0.7, 0.25);
            cx.scene.query::<&mut Camera>().for_each(|camera| camera.shake(3.0, 0.25));
        }
        for (index, (before, after)) in party.iter().zip(&self.fight.party).enumerate() {
            let node = Node::new("hit").child_of(self.cards[index]).at(-34.0, 4.0).z(1.0);
            pop_up(cx, node, before.hp.left, after.hp.left);
        }
        if self.fight.verdict() == Some(Verdict::Won) {
            cx.ui().say("message", tr("beaten").arg("who", tr(foe.name)));
            cx.scene.insert(self.foe, Tween::fade_to(0.0, 1.2));
            cx.audio().stop_music(0.3);
            cx.audio().play("sound/jingle-win.ogg").detached();
            self.beat = Timer::once(2.5);
        }
        self.show(cx);
    }

    fn show(&self, cx: &mut Context) {
        let turn = self.fight.turn.filter(|_| self.fight.verdict().is_none());
        status::show_meter(cx, self.foe_meter, self.fight.foe.hp);
        for (index, fighter) in self.fight.party.iter().enumerate() {
            status::show_card(cx, self.cards[index], fighter, turn == Some(index));
        }
        let skill = turn.map_or("skill", |index| self.fight.party[index].skill.name());
        if let Some(caption) = cx.scene.find_path("bottom/commands/skill/caption") {
            cx.ui().say(caption, tr(skill));
        }
        let help = match (turn, cx.scene.tag(self.highlighted)) {
            (Some(_), Some("skill")) => tr(format!("{skill}-about")),
            (Some(_), Some(command)) => tr(format!("{command}-about")),
            _ => Words::default(),
        };
        cx.ui().say("help", help);
    }

    fn leave(&self, cx: &mut Context, verdict: Verdict) {
        cx.screens
            .transition(look::FADE)
            .pop_with(Outcome { verdict, bag: self.fight.bag.clone() });
    }
}

/// Spawns the change from `before` to `after` as a number that floats away.
fn pop_up(cx: &mut Context, node: Node, before: u32, after: u32) {
    if before != after {
        let color = if after > before { look::MINT } else { look::CREAM };
        let number = Text::new(format!("{:+}", after as i32 - before as i32)).color(color);
        let number = number.font(cx.assets.load("pixel.ttf")).size(16.0).outline(1.0, look::INK);
        let rise = Tween::move_by(vec2(0.0, -14.0), 0.6).ease(Ease::OutCubic);
        cx.scene.spawn(node, (number, rise.then(Tween::fade_to(0.0, 0.2)).despawn()));
    }
}

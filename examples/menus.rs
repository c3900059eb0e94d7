//! A game's whole shell from ready-made screens: a menu, loading, pause, name entry and options.

use footlight::prelude::*;
use ready_made::{Action, Loading, Menu, NameEntry, Named, Options, Pause};

#[derive(Clone, Debug, Default)]
pub struct Demo;

impl Screen for Demo {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.screens.replace(menu());
        Ok(())
    }
}

fn menu() -> Menu {
    Menu::new("Driftwood")
        .caption("A short voyage")
        .item(tr("ui-play"), Action::replace(Loading::new(Group::new(), Voyage).at_least(0.8)))
        .item(tr("ui-options"), Action::open(options()))
        .item(tr("ui-quit"), Action::quit().confirm("Leave the boat?"))
}

fn options() -> Options {
    let seas = [("calm", "Calm"), ("rough", "Rough")];
    Options::new().toggle("Show the compass", "game.compass").choice("Sea", "game.sea", seas)
}

#[derive(Clone, Debug)]
struct Voyage;

impl Screen for Voyage {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.scene.spawn(
            Node::new("sea").at(320.0, 180.0),
            Rectangle::new(4e3, 4e3, Color::hex(0x1d4e6b)),
        );
        cx.scene.spawn(
            Node::new("boat").at(320.0, 200.0),
            Plate::new(60.0, 18.0, Color::hex(0xc98f56)).radius(9.0),
        );
        let corner = Layout::new().anchor(0.0, 0.0).margin(em(0.8));
        cx.scene.spawn(Node::new("captain"), (Label::new("Escape pauses"), corner));
        cx.screens.push(NameEntry::new());
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if let Some(Named(name)) = cx.screens.answer() {
            cx.ui().say("captain", format!("Captain {name}. Escape pauses."));
        }
        if let Some(boat) =
            cx.scene.find("boat").and_then(|boat| cx.scene.get_mut::<Transform>(boat))
        {
            boat.position += cx.input.vector("sail_x", "sail_y") * 80.0 * cx.time.dt;
        }
        if cx.input.pressed("pause") {
            let pause = Pause::new().item(tr("ui-options"), Action::open(options()));
            cx.screens.push(pause.item("Harbour", Action::go_to(menu())));
        }
        Ok(())
    }
}

pub fn game() -> Game {
    let bindings = Bindings::new()
        .bind("sail_x", (Key::ArrowLeft, Key::ArrowRight))
        .bind("sail_x", PadAxis::LeftX)
        .bind("sail_y", (Key::ArrowUp, Key::ArrowDown))
        .bind("sail_y", PadAxis::LeftY)
        .bind("pause", Key::Escape)
        .bind("pause", PadButton::Start);
    footlight::game!("Driftwood")
        .resolution(640, 360, Fit::Expand)
        .bindings(bindings)
        .setting("game.compass", true)
        .setting("game.sea", "calm".to_owned())
}

fn main() -> ExitCode {
    game().run(Demo)
}

//! The keys and buttons of both players.

use footlight::prelude::*;

pub fn bindings() -> Bindings {
    let first = gamepad(Bindings::new())
        .bind("run_x", (Key::ArrowLeft, Key::ArrowRight))
        .bind("jump", Key::Space)
        .bind("jump", Key::ArrowUp)
        .bind("drop", Key::ArrowDown)
        .bind("rewind", Key::KeyR)
        .bind("pause", Key::Escape)
        .bind("quick_save", Key::F5)
        .bind("quick_load", Key::F9)
        .bind("confirm", Key::Enter);
    gamepad(first.player(1))
        .bind("run_x", (Key::KeyA, Key::KeyD))
        .bind("jump", Key::KeyW)
        .bind("drop", Key::KeyS)
}

fn gamepad(bindings: Bindings) -> Bindings {
    bindings
        .bind("run_x", (PadButton::Left, PadButton::Right))
        .bind("run_x", PadAxis::LeftX)
        .bind("jump", PadButton::South)
        .bind("drop", PadButton::Down)
        .bind("drop", PadButton::LeftStickDown)
        .bind("rewind", PadButton::West)
        .bind("pause", PadButton::Start)
}

pub fn touch() -> ready_made::TouchControls {
    let controls = ready_made::TouchControls::new().only_with::<crate::Play>().stick("run_x", "");
    controls
        .button("jump", "Jump")
        .button("drop", "Drop")
        .button("rewind", "Undo")
        .corner("pause", "II")
}

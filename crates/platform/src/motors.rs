//! Gamepads' rumble motors, through gilrs.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Error, Replay, Ticks};
use gilrs::{GamepadId, Gilrs};

/// For each gamepad that has been shaken, an endless effect and the strength that it has.
#[derive(Default)]
pub(crate) struct Motors(Vec<(GamepadId, Option<Effect>, f32)>);

impl Motors {
    /// Makes `pad` shake at `strength`, from 0 to 1, until it is given another.
    pub fn set(&mut self, gilrs: &mut Gilrs, pad: GamepadId, strength: f32) {
        if strength > 0.0 && !self.0.iter().any(|(id, ..)| *id == pad) {
            let effect = endless(gilrs, pad)
                .inspect_err(|error| log::info!("gamepad {pad} cannot rumble: {error}"));
            self.0.push((pad, effect.ok(), 0.0));
        }
        if let Some((_, Some(effect), now)) = self.0.iter_mut().find(|(id, ..)| *id == pad)
            && std::mem::replace(now, strength) != strength
        {
            // This fails only for a gamepad that has just gone.
            let _ = if strength > 0.0 {
                effect.set_gain(strength).and_then(|()| effect.play())
            } else {
                effect.stop()
            };
        }
    }

    /// Lets go of `pad`, which has been unplugged.
    pub fn forget(&mut self, pad: GamepadId) {
        self.0.retain(|(id, ..)| *id != pad);
    }
}

fn endless(gilrs: &mut Gilrs, pad: GamepadId) -> Result<Effect, Error> {
    let scheduling = Replay { play_for: Ticks::from_ms(1000), ..Replay::default() };
    let motor = |kind| BaseEffect { kind, scheduling, ..BaseEffect::default() };
    EffectBuilder::new()
        .add_effect(motor(BaseEffectType::Strong { magnitude: u16::MAX }))
        .add_effect(motor(BaseEffectType::Weak { magnitude: u16::MAX }))
        .gamepads(&[pad])
        .finish(gilrs)
}

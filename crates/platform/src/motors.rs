//! Gamepads' rumble motors, through gilrs.

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Error, Replay, Ticks};
use gilrs::{GamepadId, Gilrs};
use web_time::{Duration, Instant};

/// gilrs acts every 50 ms, and would miss a shake that began and ended in between.
const SHORTEST: Duration = Duration::from_millis(60);

#[derive(Default)]
pub(crate) struct Motors(Vec<Motor>);

/// An endless effect on a gamepad that has been shaken.
struct Motor {
    pad: GamepadId,
    effect: Option<Effect>,
    strength: f32,
    changed: Instant,
}

impl Motors {
    /// Makes `pad` shake at `strength`, from 0 to 1. It is called on every frame.
    pub fn set(&mut self, gilrs: &mut Gilrs, pad: GamepadId, strength: f32) {
        if strength > 0.0 && !self.0.iter().any(|motor| motor.pad == pad) {
            let effect = endless(gilrs, pad)
                .inspect_err(|error| log::info!("gamepad {pad} cannot rumble: {error}"));
            self.0.push(Motor { pad, effect: effect.ok(), strength: 0.0, changed: Instant::now() });
        }
        if let Some(motor) = self.0.iter_mut().find(|motor| motor.pad == pad)
            && let Some(effect) = &motor.effect
            && (strength > motor.strength
                || strength < motor.strength && motor.changed.elapsed() > SHORTEST)
        {
            (motor.strength, motor.changed) = (strength, Instant::now());
            // This fails only for a gamepad that has just gone.
            let _ = if strength > 0.0 {
                effect.set_gain(strength).and_then(|()| effect.play())
            } else {
                effect.stop()
            };
        }
    }

    /// Stills them all, until they are next [set](Self::set).
    pub fn stop(&mut self) {
        for motor in &mut self.0 {
            motor.strength = 0.0;
            let _ = motor.effect.as_ref().map(Effect::stop);
        }
    }

    /// Lets go of `pad`, which has been unplugged.
    pub fn forget(&mut self, pad: GamepadId) {
        self.0.retain(|motor| motor.pad != pad);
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

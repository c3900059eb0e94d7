//! The pace of a change.

use footlight_describe::Describe;
use std::f32::consts::{FRAC_PI_2, TAU};

/// How a change speeds up and slows down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Describe)]
#[non_exhaustive]
pub enum Ease {
    /// At one speed.
    #[default]
    Linear,
    /// Starts with a square.
    InQuad,
    /// Ends with a square.
    OutQuad,
    /// Starts and ends with a square.
    InOutQuad,
    /// Starts with a cube.
    InCubic,
    /// Ends with a cube.
    OutCubic,
    /// Starts and ends with a cube.
    InOutCubic,
    /// Starts with a sine.
    InSine,
    /// Ends with a sine.
    OutSine,
    /// Starts and ends with a sine.
    InOutSine,
    /// Starts with an exponential.
    InExpo,
    /// Ends with an exponential.
    OutExpo,
    /// Starts and ends with an exponential.
    InOutExpo,
    /// Starts with a step too far.
    InBack,
    /// Ends with a step too far.
    OutBack,
    /// Starts and ends with a step too far.
    InOutBack,
    /// Starts with a spring.
    InElastic,
    /// Ends with a spring.
    OutElastic,
    /// Starts and ends with a spring.
    InOutElastic,
    /// Starts with bounces.
    InBounce,
    /// Ends with bounces.
    OutBounce,
    /// Starts and ends with bounces.
    InOutBounce,
}

impl Ease {
    /// How far the change has got at `t`, which is kept from 0 to 1. It is exactly 0 and 1 at the ends,
    /// and may go past them on the way.
    pub fn apply(self, t: f32) -> f32 {
        use Ease::*;
        let curve: fn(f32) -> f32 = match self {
            _ if t >= 1.0 => return 1.0,
            _ if t <= 0.0 || t.is_nan() => return 0.0,
            Linear => return t,
            InQuad | OutQuad | InOutQuad => |t| t * t,
            InCubic | OutCubic | InOutCubic => |t| t * t * t,
            InSine | OutSine | InOutSine => |t| 1.0 - libm::cosf(t * FRAC_PI_2),
            InExpo | OutExpo | InOutExpo => exponential,
            InBack | OutBack | InOutBack => |t| t * t * (t + 1.7 * (t - 1.0)),
            InElastic | OutElastic | InOutElastic => {
                |t| exponential(t) * libm::cosf((1.0 - t) * TAU / 0.3)
            }
            InBounce | OutBounce | InOutBounce => bounce,
        };
        match self {
            InQuad | InCubic | InSine | InExpo | InBack | InElastic | InBounce => curve(t),
            OutQuad | OutCubic | OutSine | OutExpo | OutBack | OutElastic | OutBounce => {
                1.0 - curve(1.0 - t)
            }
            _ if t < 0.5 => curve(t * 2.0) / 2.0,
            _ => 1.0 - curve(2.0 - t * 2.0) / 2.0,
        }
    }
}

fn exponential(t: f32) -> f32 {
    (libm::exp2f(10.0 * t) - 1.0) / 1023.0
}

/// Three hops, each twice as long as the last, and then half of a fourth.
fn bounce(t: f32) -> f32 {
    let t = t * 22.0;
    let (middle, reach) = [(1.0, 1.0), (4.0, 2.0), (10.0, 4.0)]
        .into_iter()
        .find(|(middle, reach)| t < middle + reach)
        .unwrap_or((22.0, 8.0));
    (reach * reach - (t - middle) * (t - middle)) / 64.0
}

#[cfg(test)]
mod tests {
    use super::Ease::*;

    #[test]
    fn every_curve_runs_from_zero_to_one_with_no_leap() {
        for ease in [
            InQuad,
            OutQuad,
            InOutQuad,
            InCubic,
            OutCubic,
            InOutCubic,
            InSine,
            OutSine,
            InOutSine,
            InExpo,
            OutExpo,
            InOutExpo,
            InBack,
            OutBack,
            InOutBack,
            InElastic,
            OutElastic,
            InOutElastic,
            InBounce,
            OutBounce,
            InOutBounce,
        ] {
            let values = Vec::from_iter((0..=1000).map(|step| ease.apply(step as f32 / 1000.0)));
            assert_eq!((values[0], values[1000]), (0.0, 1.0));
            assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.03), "{ease:?}");
        }
        assert!(InQuad.apply(0.5) == 0.25 && OutBack.apply(0.7) > 1.0);
    }
}

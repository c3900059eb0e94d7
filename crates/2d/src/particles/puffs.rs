//! How an emitter's puffs are written: each has only what differs from the one before.

use super::{Area, MOST, Puff};
use footlight_describe::{Describe, hash_of, is_brief};
use footlight_scene::WorldTransform;
use glam::Vec2;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::collections::VecDeque;
use std::ops::Range;

#[derive(Default, Describe)]
#[describe(short = Self { count: 1, ..Default::default() })]
struct Written {
    tick: i64,
    count: u32,
    seed: u32,
    trail: Option<Vec2>,
    place: Option<WorldTransform>,
    area: Option<Area>,
    angle: Option<Range<f32>>,
    speed: Option<Range<f32>>,
    life: Option<Range<f32>>,
}

pub fn serialize<S: Serializer>(puffs: &VecDeque<Puff>, to: S) -> Result<S::Ok, S::Error> {
    if is_brief() {
        return puffs.serialize(to);
    }
    to.collect_seq(puffs.iter().enumerate().map(|(index, puff)| {
        let before = index.checked_sub(1).map(|index| &puffs[index]);
        // Hashes tell 0 from -0.
        macro_rules! if_new {
            ($field:ident) => {
                before
                    .is_none_or(|it| hash_of(&it.$field) != hash_of(&puff.$field))
                    .then(|| puff.$field.clone())
            };
        }
        let Puff { tick, count, seed, trail, place: _, area: _, angle: _, speed: _, life: _ } =
            *puff;
        let (place, area) = (if_new!(place), if_new!(area));
        let (angle, speed, life) = (if_new!(angle), if_new!(speed), if_new!(life));
        Written { tick, count, seed, trail, place, area, angle, speed, life }
    }))
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<VecDeque<Puff>, D::Error> {
    let (mut puffs, mut total) = (VecDeque::<Puff>::new(), 0_u32);
    for written in Vec::<Written>::deserialize(from)? {
        macro_rules! field {
            ($field:ident) => {
                (written.$field.or_else(|| Some(puffs.back()?.$field.clone())))
                    .ok_or_else(|| de::Error::missing_field(stringify!($field)))?
            };
        }
        let Written { tick, count, seed, trail, .. } = written;
        total = total.saturating_add(count);
        if total > MOST {
            return Err(de::Error::custom(format_args!("there can be {MOST} particles")));
        }
        let (place, area) = (field!(place), field!(area));
        let (angle, speed, life) = (field!(angle), field!(speed), field!(life));
        puffs.push_back(Puff { tick, count, seed, trail, place, area, angle, speed, life });
    }
    Ok(puffs)
}

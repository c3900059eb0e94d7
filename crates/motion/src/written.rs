//! How a tween is written: a list of steps, each of which names a field by its path.

use super::in_3d::Turn;
use super::track::{Named, Track};
use super::tween::Step;
use crate::{Ease, Tween, Tweenable};
use footlight_describe::Internal;
use footlight_describe::{Describe, Error, Raw, Session};
use footlight_draw::Color;
use footlight_scene::{NodeId, Scene};
use glam::Vec4;
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use std::sync::Arc;

#[derive(Default, Describe)]
#[describe(short = Self { passes: Some(1), ..Default::default() })]
pub(crate) struct Plan {
    steps: Vec<Change>,
    /// By default, until the last step ends.
    seconds: Option<f32>,
    /// `None` is for ever.
    passes: Option<u32>,
    yoyo: bool,
    despawn: bool,
    name: &'static str,
    stage: f32,
    ticks: u64,
}

#[derive(Default, Describe)]
#[describe(short = Self::default())]
struct Change {
    field: Option<Field>,
    to: Option<Numbers>,
    by: Option<Numbers>,
    seconds: f32,
    ease: Option<Ease>,
    /// By default, when the step before it ends.
    start: Option<f32>,
    node: Option<NodeId>,
    from: Option<Numbers>,
    made: f32,
    owed: Numbers,
}

/// What a track is in text.
pub(crate) enum Target {
    Path(String),
    Turn(Turn),
}

/// A track, and the node that it is for if that is not the tween's own.
struct Field(Arc<dyn Track>, Option<NodeId>);

impl Serialize for Field {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self(track, node) = self;
        if footlight_describe::is_brief() {
            return track.brief().serialize(to);
        }
        let target =
            Scene::with_written(Internal, |scene, own| track.target(scene, node.unwrap_or(own)));
        let target = target.unwrap_or_else(|| track.target(&Scene::new(), NodeId::default()));
        match target.map_err(ser::Error::custom)? {
            Target::Path(path) => {
                Raw::new(footlight_describe::to_text(&path).map_err(ser::Error::custom)?)
            }
            Target::Turn(turn) => {
                Raw::new(footlight_describe::to_text(&turn).map_err(ser::Error::custom)?)
            }
        }
        .serialize(to)
    }
}

impl<'de> Deserialize<'de> for Field {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let track = Raw::deserialize(from)?.with(&mut |piece| {
            if !piece.name().is_empty() {
                return Ok(Arc::new(piece.read::<Turn>()?) as Arc<dyn Track>);
            }
            let field = piece.string()?;
            let (description, path) = Session::types().field(&field)?;
            Ok(Arc::new(Named(description, path.0.to_owned())))
        });
        Ok(Self(track.map_err(Error::pass)?, None))
    }
}

/// A number, up to four in brackets, or a colour.
#[derive(Clone, Copy, Default)]
struct Numbers(Vec4);

impl Serialize for Numbers {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let numbers = self.0.to_array();
        let text = match numbers.iter().rposition(|number| number.to_bits() != 0).unwrap_or(0) {
            0 => format!("{:?}", numbers[0]),
            last => format!(
                "({})",
                Vec::from_iter(numbers[..=last].iter().map(|it| format!("{it:?}"))).join(", ")
            ),
        };
        Raw::new(text).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let numbers = Raw::deserialize(from)?.with(&mut |piece| match piece.text().as_bytes()[0] {
            b'"' => Ok(piece.read::<Color>()?.to_numbers()),
            b'(' => {
                let (given, mut numbers) = (piece.read::<Vec<f32>>()?, [0.0; 4]);
                numbers
                    .get_mut(..given.len())
                    .ok_or_else(|| piece.expected("up to four numbers"))?
                    .copy_from_slice(&given);
                Ok(numbers.into())
            }
            _ => Ok(piece.read::<f32>()?.to_numbers()),
        });
        numbers.map(Self).map_err(Error::pass)
    }
}

fn last_end(steps: &[Step]) -> f32 {
    steps.iter().fold(0.0, |end, step| end.max(step.start + step.seconds))
}

impl From<&Tween> for Plan {
    fn from(
        &Tween { ref steps, length, stage, passes, yoyo, despawn, name, ticks }: &Tween,
    ) -> Self {
        let mut end = 0.0;
        let change = |&Step {
                          ref track,
                          node,
                          start,
                          seconds,
                          ease,
                          from,
                          to,
                          relative,
                          made,
                          owed,
                      }: &Step| Change {
            field: Some(Field(Arc::clone(track), node)),
            to: (!relative).then_some(Numbers(to)),
            by: relative.then_some(Numbers(to)),
            start: (std::mem::replace(&mut end, start + seconds) != start).then_some(start),
            from: from.map(Numbers),
            owed: Numbers(owed),
            seconds,
            ease,
            node,
            made,
        };
        let seconds = (length != last_end(steps)).then_some(length);
        Self {
            steps: steps.iter().map(change).collect(),
            seconds,
            passes,
            yoyo,
            despawn,
            name,
            stage,
            ticks,
        }
    }
}

#[doc(hidden)]
impl TryFrom<Plan> for Tween {
    type Error = &'static str;

    fn try_from(
        Plan { steps: changes, seconds, passes, yoyo, despawn, name, stage, ticks }: Plan,
    ) -> Result<Self, Self::Error> {
        let (mut steps, mut end, mut length) = (Vec::new(), 0.0, 0.0_f32);
        for Change { field, to, by, seconds, ease, start, node, from, made, owed } in changes {
            let (start, seconds, relative) = (start.unwrap_or(end), seconds.max(0.0), by.is_some());
            end = start + seconds;
            length = length.max(end);
            let (Field(track, _), Numbers(to)) = match (field, to.xor(by)) {
                (None, None) if !relative => continue,
                (Some(field), Some(to)) => (field, to),
                _ => {
                    return Err(
                        "a step needs a `field`, and either `to` or `by`; with none of them it only waits",
                    );
                }
            };
            steps.push(Step {
                track,
                node,
                start,
                seconds,
                ease,
                from: from.map(|it| it.0),
                to,
                relative,
                made,
                owed: owed.0,
            });
        }
        steps.sort_by(|a, b| a.start.total_cmp(&b.start));
        let (length, ticks) = (seconds.unwrap_or(length).max(0.0), ticks.min(1 << 62));
        Ok(Self { steps, length, stage, passes, yoyo, despawn, name, ticks })
    }
}

/// A step's track, in a hash.
pub(crate) mod brief {
    use super::*;

    pub fn serialize<S: Serializer>(track: &Arc<dyn Track>, to: S) -> Result<S::Ok, S::Error> {
        Field(Arc::clone(track), None).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Arc<dyn Track>, D::Error> {
        Field::deserialize(from).map(|field| field.0)
    }
}

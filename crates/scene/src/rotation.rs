//! A 3D rotation as text: `(yaw: 90, pitch: 10)` in degrees, or the four numbers of a quaternion.

use footlight_describe::{Describe, Purpose, purpose};
use glam::{EulerRot, Quat};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Clone, Copy, Default, Describe)]
#[describe(short = Self::default())]
struct Angles {
    yaw: f32,
    pitch: f32,
    roll: f32,
}

impl Angles {
    fn turn(self) -> Quat {
        let [yaw, pitch, roll] = [self.yaw, self.pitch, self.roll].map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
    }
}

/// As angles, if round ones give the very same rotation.
pub fn serialize<S: Serializer>(rotation: &Quat, to: S) -> Result<S::Ok, S::Error> {
    if to.is_human_readable()
        && matches!(purpose(), Purpose::Store | Purpose::Edit)
        && rotation.is_normalized()
    {
        let angles: [f32; 3] = rotation.to_euler(EulerRot::YXZ).into();
        let [yaw, pitch, roll] = angles.map(|it| (it.to_degrees() * 100.0).round() / 100.0 + 0.0);
        let (angles, bits) =
            (Angles { yaw, pitch, roll }, |it: Quat| it.to_array().map(f32::to_bits));
        // Another format may not tell `()` from a unit.
        if bits(angles.turn()) == bits(*rotation)
            && (purpose() == Purpose::Edit || *rotation != Quat::IDENTITY)
        {
            return angles.serialize(to);
        }
    }
    rotation.serialize(to)
}

/// Reads a rotation in either of its forms.
pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Quat, D::Error> {
    struct Either;

    impl<'de> Visitor<'de> for Either {
        type Value = Quat;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a rotation such as `(yaw: 90)`, or the four numbers of a quaternion")
        }

        fn visit_map<A: MapAccess<'de>>(self, angles: A) -> Result<Quat, A::Error> {
            Angles::deserialize(MapAccessDeserializer::new(angles)).map(Angles::turn)
        }

        fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<Quat, A::Error> {
            Quat::deserialize(SeqAccessDeserializer::new(numbers))
        }
    }

    if from.is_human_readable() { from.deserialize_any(Either) } else { Quat::deserialize(from) }
}

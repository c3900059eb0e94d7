//! How a sound that was made in memory is saved: as its samples.

use crate::Sound;
use footlight_describe::packed;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

footlight_describe::value!(Sound);

impl Serialize for Sound {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let bytes = Vec::from_iter(self.samples().iter().flat_map(|sample| sample.to_le_bytes()));
        (self.rate(), self.channels().min(2), packed::pack(&bytes)).serialize(to)
    }
}

impl<'de> Deserialize<'de> for Sound {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (rate, channels, text): (u32, u16, String) = Deserialize::deserialize(from)?;
        let bytes = packed::unpack(&text).map_err(de::Error::custom)?;
        let samples = Vec::from_iter(bytes.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it)));
        Self::from_samples(rate, channels, &samples).map_err(de::Error::custom)
    }
}

//! The simulation in a save: rapier's world and our tables as bytes, so that play goes on bit for bit.
//!
//! A build with another layout cannot read them, and starts a new simulation from the components. Then what was
//! touching begins to touch again, and what was asleep wakes.

use super::*;
use footlight_describe::shared::{self, Form};
use footlight_describe::{Purpose, packed, purpose};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};

/// Raise this with each new version of rapier, and each change to a type in [`Simulation`].
const LAYOUT: u32 = 1;

type Bytes = (u32, String);

pub fn serialize<S: Serializer>(simulation: &Kept, to: S) -> Result<S::Ok, S::Error> {
    let form: Form<Bytes> = match purpose() {
        Purpose::Store => {
            let bytes = postcard::to_allocvec(&*simulation.get()).map_err(ser::Error::custom)?;
            Form::Value((LAYOUT, packed::pack(&bytes)))
        }
        Purpose::Edit => {
            let number = shared::share(simulation, simulation.address(), &|| Ok(String::new()))
                .and_then(Result::ok);
            Form::Shared(number.unwrap_or(u32::MAX))
        }
        Purpose::Weigh => {
            simulation.weigh();
            return to.serialize_unit();
        }
        // Positions and velocities are left to the nodes.
        Purpose::Hash | Purpose::Report => return simulation.counts().serialize(to),
    };
    form.serialize(to)
}

pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Kept, D::Error> {
    let read = |(layout, text): Bytes| match layout {
        LAYOUT => postcard::from_bytes(&packed::unpack(&text)?)
            .map(Kept::new)
            .map_err(footlight_describe::Error::new),
        _ => Ok(Kept::default()),
    };
    Form::deserialize(from)?.resolve(read).map_err(footlight_describe::Error::pass)
}

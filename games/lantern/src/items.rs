//! What the keeper can carry.

use footlight::Describe;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// A kind of thing.
#[derive(Clone, Copy, Debug, PartialEq, Describe)]
#[describe(serde)]
pub struct Item {
    /// Its icon, the message of its name, and what a chest in a map calls it.
    pub name: &'static str,
    pub(crate) effect: Effect,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// It is never used up. Some help just by being carried.
    Keepsake,
    /// Gives so many hearts, or in a battle ten times as many HP to each of the party.
    Heal(u32),
    /// Gives so many MP to each of the party.
    Refresh(u32),
    /// Takes so many HP from the foe.
    Blast(u32),
}

/// Every item, its effect, and how many the keeper sets out with.
const ITEMS: [(&str, Effect, u32); 12] = [
    ("bread", Effect::Heal(1), 2),
    ("honey", Effect::Heal(2), 0),
    ("tonic", Effect::Heal(3), 1),
    ("moonwater", Effect::Refresh(8), 1),
    ("cracker", Effect::Blast(24), 1),
    ("whetstone", Effect::Keepsake, 0),
    ("feather", Effect::Keepsake, 0),
    ("locket", Effect::Keepsake, 0),
    ("bell", Effect::Keepsake, 0),
    ("lantern", Effect::Keepsake, 1),
    ("flint", Effect::Keepsake, 1),
    ("letter", Effect::Keepsake, 1),
];

impl Item {
    /// The item called `name`, if there is one.
    pub fn named(name: &str) -> Option<Self> {
        ITEMS.iter().find(|item| item.0 == name).map(|&(name, effect, _)| Self { name, effect })
    }
}

/// A save has only its name.
impl Serialize for Item {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.name.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Item {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::named(&String::deserialize(from)?).ok_or_else(|| de::Error::custom("no such item"))
    }
}

/// Items, and how many there are of each.
#[derive(Clone, Debug, PartialEq, Describe)]
pub struct Bag(pub Vec<(Item, u32)>);

impl Default for Bag {
    fn default() -> Self {
        let packed = ITEMS.into_iter().filter(|&(.., count)| count > 0);
        Self(packed.map(|(name, effect, count)| (Item { name, effect }, count)).collect())
    }
}

impl Bag {
    /// How many it holds of the item `name`.
    pub fn count(&self, name: &str) -> u32 {
        self.0.iter().find(|(item, _)| item.name == name).map_or(0, |&(_, count)| count)
    }

    /// Puts one `item` in. A new kind goes on top.
    pub fn add(&mut self, item: Item) {
        match self.0.iter_mut().find(|(held, _)| *held == item) {
            Some((_, count)) => *count += 1,
            None => self.0.insert(0, (item, 1)),
        }
    }

    pub(crate) fn take(&mut self, item: Item) {
        self.0.retain_mut(|(held, count)| {
            *count -= u32::from(*held == item);
            *count > 0
        });
    }
}

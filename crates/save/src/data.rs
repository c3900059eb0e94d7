//! A game's own data: its versions, and the way from each to the next.

use footlight_core::{Assets, Error, Result};
use serde::de::DeserializeOwned;

/// What a game keeps in a slot. When its shape changes, keep the old type, raise the version, and say
/// how the one becomes the other.
///
/// ```
/// # use footlight_core::Result;
/// # use footlight_save::*;
/// # use serde::{Deserialize, Serialize};
/// #[derive(Deserialize)]
/// struct First {
///     gold: u32,
/// }
///
/// impl SaveData for First {}
///
/// #[derive(Serialize, Deserialize)]
/// struct Progress {
///     pennies: u64,
/// }
///
/// impl SaveData for Progress {
///     const VERSION: u32 = 2;
///
///     fn migrate(old: OldSave) -> Result<Self> {
///         let First { gold } = old.read()?;
///         Ok(Self { pennies: u64::from(gold) * 100 })
///     }
/// }
/// ```
pub trait SaveData: DeserializeOwned {
    /// A save of a lower version is migrated, and one of a higher version is refused.
    const VERSION: u32 = 1;

    /// Makes this from a save of any lower version. [Reading](OldSave::read) that as the type before
    /// this one takes it through that type's own migration, and so on back.
    fn migrate(old: OldSave<'_>) -> Result<Self> {
        Err(old.no_way_to(Self::VERSION))
    }
}

/// A save of an earlier version, which [`SaveData::migrate`] is given.
pub struct OldSave<'a> {
    pub(crate) file: &'a str,
    pub(crate) version: u32,
    /// After as many empty lines as come before it in its file.
    pub(crate) text: &'a str,
    pub(crate) assets: &'a mut Assets,
    /// The version whose migration has it.
    pub(crate) wanted: Option<u32>,
}

impl OldSave<'_> {
    /// The version that it was saved with.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// It as a `T`, migrated if it is older still. `T` is of an earlier version than the type that asks.
    pub fn read<T: SaveData>(self) -> Result<T> {
        if let Some(wanted) =
            self.wanted.filter(|&it| T::VERSION < self.version || T::VERSION >= it)
        {
            Err(self.no_way_to(wanted))
        } else if T::VERSION == self.version {
            self.assets.deserialize(|| crate::versions::read(self.file, self.text))
        } else {
            T::migrate(Self { wanted: Some(T::VERSION), ..self })
        }
    }

    fn no_way_to(&self, wanted: u32) -> Error {
        Error::new(format_args!(
            "{}: the game has no migration from version {} of its data to version {wanted}",
            self.file, self.version
        ))
    }
}

impl std::fmt::Debug for OldSave<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "OldSave({:?}, version={})", self.file, self.version)
    }
}

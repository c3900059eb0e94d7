//! What serde cannot pass to a value: why it is being written, and the file that it is a part of.

use crate::shared::Table;
use crate::{Describe, Raw, Types};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

/// Why a value is being serialized.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// For a file. The engine's types leave out the fields that are at their defaults.
    Store,
    /// To be changed and read back at once. Every field is written.
    Edit,
    /// To tell a person how two states differ.
    Report,
    /// For a hash.
    Hash,
    /// To find how much memory it takes.
    Weigh,
}

thread_local! {
    static IS_IN_GAMES_TYPE: Cell<bool> = const { Cell::new(false) };
    static PURPOSE: Cell<Purpose> = const { Cell::new(Purpose::Store) };
}

scoped_tls::scoped_thread_local!(static SESSION: Session);

/// Why this thread is serializing.
#[inline]
pub fn purpose() -> Purpose {
    PURPOSE.get()
}

/// Whether what is being written will never be read, so that a name or a checksum can stand for a large value.
#[inline]
pub fn is_brief() -> bool {
    !matches!(purpose(), Purpose::Store | Purpose::Edit)
}

/// Whether what is being read was saved, perhaps by another build.
pub fn is_loading() -> bool {
    Session::with(|session| session.is_loading).unwrap_or(false)
}

impl Purpose {
    /// Runs `call` with this as the thread's purpose.
    pub fn run<T>(self, call: impl FnOnce() -> T) -> T {
        struct Outer(Purpose);

        impl Drop for Outer {
            fn drop(&mut self) {
                PURPOSE.set(self.0);
            }
        }

        let _outer = Outer(PURPOSE.replace(self));
        call()
    }
}

/// The writing or reading of one file, or one edit.
pub struct Session {
    types: Types,
    purpose: Purpose,
    is_loading: bool,
    pub(crate) has_file: bool,
    /// Of the types that are past their first.
    pub(crate) versions: RefCell<BTreeMap<String, u32>>,
    pub(crate) shared: RefCell<Table>,
}

/// What a file holds beside its values.
#[derive(Clone, Default, Describe)]
#[describe(short = Self::default())]
pub struct Appendix {
    /// The version of each type in it that is past its first.
    pub versions: BTreeMap<String, u32>,
    /// The values that several others share.
    pub shared: Vec<Raw>,
}

impl Session {
    /// For writing a file, or reading one that a person wrote for this build.
    pub fn new(types: &Types) -> Self {
        let (versions, shared) = Default::default();
        Self {
            types: types.clone(),
            purpose: Purpose::Store,
            is_loading: false,
            has_file: true,
            versions,
            shared,
        }
    }

    /// For writing values in full and reading them back. What they share stays the very same.
    pub fn editing(types: &Types) -> Self {
        Self { purpose: Purpose::Edit, ..Self::new(types) }
    }

    /// For reading a file that has `appendix`. If it `was_saved`, old versions of types are migrated, and fields
    /// that a type has lost are passed over.
    pub fn reading(types: &Types, appendix: Appendix, was_saved: bool) -> Self {
        let (versions, shared) = (appendix.versions.into(), Table::of(appendix.shared).into());
        Self { is_loading: was_saved, versions, shared, ..Self::new(types) }
    }

    /// This, for values that another format is reading or writing. It only says which types there are.
    #[must_use]
    pub fn for_types_alone(self) -> Self {
        Self { has_file: false, ..self }
    }

    /// Whether a session is running on this thread.
    pub fn is_running() -> bool {
        SESSION.is_set()
    }

    /// Runs `call` as a part of it.
    pub fn run<T>(&self, call: impl FnOnce() -> T) -> T {
        SESSION.set(self, || self.purpose.run(call))
    }

    /// What must be stored with all that has been written.
    pub fn appendix(&self) -> Appendix {
        Appendix { versions: self.versions.borrow().clone(), shared: self.shared.borrow().texts() }
    }

    /// The types of the session that is running, or else those that have the derive.
    pub fn types() -> Types {
        Self::with(|session| session.types.clone()).unwrap_or_default()
    }

    /// Whether what is being written is inside a value of a game's own type.
    pub fn is_in_games_type() -> bool {
        IS_IN_GAMES_TYPE.get()
    }

    #[inline]
    pub(crate) fn in_games_type<T>(write: impl FnOnce() -> T) -> T {
        let outer = IS_IN_GAMES_TYPE.replace(true);
        (write(), IS_IN_GAMES_TYPE.set(outer)).0
    }

    pub(crate) fn with<T>(call: impl FnOnce(&Self) -> T) -> Option<T> {
        SESSION.is_set().then(|| SESSION.with(call))
    }
}

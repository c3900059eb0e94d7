//! Gives a game the console and the inspector.

use crate::Engine;
use crate::platform::DataFolder;

pub(crate) type AddTools = fn(&mut Engine, Option<DataFolder>);

pub(crate) fn add_tools(_: &mut Engine, _: Option<DataFolder>) {}

//! Stands in for reloading, in a build that `footlight run` has not made.

use super::Args;
use crate::engine::{Engine, Launch};
use crate::{Error, Result};

pub(super) enum Reload {}

impl Reload {
    pub fn join() -> Option<Self> {
        None
    }

    pub fn prepare(&mut self, _: &mut Launch, _: &Args) -> Result {
        match *self {}
    }

    #[cfg(not(target_os = "ios"))]
    pub fn spot(&self) -> Option<footlight_platform::Spot> {
        match *self {}
    }

    pub fn record(&self, _: &mut Launch) -> Result {
        match *self {}
    }

    pub fn oversee(&mut self, _: &mut Engine) {
        match *self {}
    }

    pub fn fail(&self, _: &Error) {
        match *self {}
    }
}

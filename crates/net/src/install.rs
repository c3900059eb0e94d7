//! Joins the parts of online play to an engine.

use crate::Online;
use crate::driver::Driver;
use footlight_core::Engine;
use std::rc::Rc;

/// What a game has asked of the screen that says how online play is going.
#[derive(Debug)]
pub struct Notices {
    /// The action that opens it during play.
    pub menu: Option<String>,
}

/// Adds `online` to `engine`, which has yet to start. Returns the notices that it wants, if any.
pub fn install(online: Online, engine: &mut Engine) -> Option<Notices> {
    let (open, shared) = (Rc::clone(&online.open), Rc::clone(&online.shared));
    engine.set_driver(Driver::new(open, online.build.clone(), shared));
    let notices = online.notices.then(|| Notices { menu: online.menu.clone() });
    engine.services_mut().modules.add(online);
    notices
}

//! Joins the parts of online play to an engine.

use crate::Online;
use crate::driver::Driver;
use crate::notice::Notice;
use footlight_core::Engine;
use std::rc::Rc;

impl Online {
    /// Adds it to `engine`, which has yet to start. `Game::online` does this.
    #[doc(hidden)]
    pub fn install(self, engine: &mut Engine) {
        let (open, shared) = (Rc::clone(&self.open), Rc::clone(&self.shared));
        engine.set_conductor(Driver::new(open, self.build.clone(), shared));
        if self.notices {
            engine.add_local(Notice::new(self.menu.clone()));
        }
        engine.services_mut().modules.add(self);
    }
}

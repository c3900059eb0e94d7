//! Runs a screen's `init` again on a copy that is thrown away, to reach code that only `init` has.
//!
//! A map's spawner is given closures that may borrow, so they cannot be kept for the objects that an edit adds.

use super::Context;
use super::body::unshared;
use crate::error::guard;
use crate::{Data, MemoryFiles, Resources, Result, Services};
use footlight_describe::Internal;
use footlight_scene::{NodeId, Scene};
use std::mem::{swap, take};

/// Nodes that want their spawning code, each with whether it is new.
pub type Unfinished = Vec<(NodeId, bool)>;

/// The real screen's parts, among the copy's resources.
#[derive(Clone, Debug)]
struct Real {
    scene: Scene,
    state: Resources,
    nodes: Unfinished,
}

impl Services {
    pub(super) fn rehearse(&mut self, index: usize, nodes: Unfinished) -> Result {
        self.with_screen(index, |body, services| {
            let (id, mut screen) = (body.id, body.pristine.duplicate());
            body.call(services, "init", |_, cx| {
                let mut resources = cx.resources.clone();
                resources.insert(Real { scene: take(cx.scene), state: take(cx.state), nodes });
                let files = Box::new(MemoryFiles::default());
                let copy = &mut Context {
                    scene: &mut Scene::numbered(Internal, id),
                    commands: &mut Default::default(),
                    input: cx.input,
                    rumble: &mut Default::default(),
                    events: &mut Default::default(),
                    state: &mut Default::default(),
                    past: &mut Default::default(),
                    resources: &mut resources,
                    time: &mut cx.time.clone(),
                    rng: &mut cx.rng.clone(),
                    cosmetic_rng: &mut cx.cosmetic_rng.clone(),
                    assets: cx.assets,
                    screens: &mut cx.screens.snapshot(),
                    settings: &mut cx.settings.clone(),
                    data: &mut Data::new(files, None, Default::default(), None),
                    window: &mut cx.window.clone(),
                    modules: &mut Default::default(),
                    app: &mut cx.app.clone(),
                };
                let result = guard(|| unshared(&mut screen).start(copy, None));
                let real = resources.need::<Real>()?;
                swap(cx.scene, &mut real.scene);
                swap(cx.state, &mut real.state);
                if real.nodes.iter().any(|(_, is_new)| *is_new) {
                    let cause = result.err().map_or("its `init` does not spawn them".to_owned(), |it| it.to_string());
                    log::warn!("new objects of a map have none of {}'s components until it restarts: {cause}", screen.name());
                }
                Ok(())
            })
        })
    }
}

impl Context<'_> {
    /// If this is a rehearsal, calls `work` with the real screen's scene and state. It takes the nodes that it finishes.
    #[doc(hidden)]
    pub fn for_real(
        &mut self,
        _: Internal,
        work: impl FnOnce(&mut Self, &mut Unfinished) -> Result,
    ) -> Result {
        if self.resources.get::<Real>().is_none() {
            return Ok(());
        }
        self.run_commands()?;
        let Some(mut real) = self.resources.remove::<Real>() else { return Ok(()) };
        swap(self.scene, &mut real.scene);
        swap(self.state, &mut real.state);
        let result = guard(|| work(self, &mut real.nodes).and_then(|()| self.run_commands()));
        swap(self.scene, &mut real.scene);
        swap(self.state, &mut real.state);
        self.resources.insert(real);
        result
    }
}

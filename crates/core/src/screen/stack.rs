//! The stack of screens, as a game reads it and asks for changes.

use super::body::{AnyScreen, Body};
use super::changes::{Action, Change, Starting};
use super::{Blocks, Past, Screen};
use crate::error::short_name;
use crate::error::shortened;
use crate::{Capture, LoadedGame, Resources, Transition};
use footlight_describe::Internal;
use footlight_describe::Stored;
use footlight_scene::{Component, Scene};
use std::any::{Any, TypeId};
use std::collections::{BTreeMap, VecDeque};
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

/// The stack of screens. Changes are queued, and made in order between ticks. When the last screen
/// goes, the game ends.
///
/// A change is about the *active* screen: the one that asks for it, or the top one if a module asks
/// or the asker has just closed itself. Whatever is above the active screen goes with it, so a level
/// that pushed a HUD takes the HUD along. What a screen asked for is dropped if another closes or
/// parks it first. Of one screen's restarts and replacements on one tick, only the first counts.
#[derive(Default)]
pub struct Screens {
    pub(crate) stack: Vec<Place>,
    /// Each from the bottom up.
    pub(super) parked: BTreeMap<String, Vec<Place>>,
    pub(super) changes: VecDeque<Change>,
    /// Waiting for its assets.
    pub(super) starting: Option<Starting>,
    /// Waiting for `cleanup`.
    pub(super) closed: VecDeque<Box<Body>>,
    /// Each with the screen that it is for.
    pub(crate) answers: Vec<(u32, Arc<dyn Stored>)>,
    /// Asked for and not yet taken, each with the screen that asked.
    pub(crate) captures: Vec<(Option<u32>, Capture)>,
    pub(super) caller: Option<u32>,
    pub(super) opened: u32,
    /// Changes made since the stack was last at rest.
    pub(super) churn: usize,
    /// Asked for, and not yet begun.
    pub(crate) transition: Option<Rc<dyn Transition>>,
    /// The local screens that are open, for the dump alone.
    pub(crate) local: Vec<(&'static str, Blocks)>,
}

/// One screen's place. What is known of it stays while its body is lifted out to run.
#[derive(Clone)]
pub(crate) struct Place {
    pub id: u32,
    pub name: &'static str,
    pub kind: TypeId,
    /// As of the start of this tick.
    pub blocks: Blocks,
    pub body: Option<Box<Body>>,
}

/// One open screen, whatever its type.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct OpenScreen<'a> {
    /// A number that no other screen of this run has. A restart gives a new one.
    pub id: u32,
    /// The name of its type.
    pub name: &'static str,
    /// Its nodes.
    pub scene: &'a Scene,
    /// Its `cx.state`.
    pub state: &'a Resources,
    /// Whether it is parked, or a screen above blocks its updates.
    pub frozen: bool,
    /// Whether it is on the stack, and no screen above blocks its drawing.
    pub shown: bool,
    /// Whether it is parked.
    pub parked: bool,
    /// What it keeps from those below.
    pub blocks: Blocks,
    /// The screen itself.
    pub value: &'a dyn fmt::Debug,
}

crate::opaque_debug!(OpenScreen<'_>);

impl Screens {
    /// Shows this tick's changes through `transition`: `cx.screens.transition(Fade::new(0.5)).pop()`.
    ///
    /// It is for looks alone. The changes are made at once and the game goes on, while the old screens'
    /// last picture gives way to the new ones. Asked for in a hook that runs between ticks, such as
    /// `init` or `resume`, it starts from an empty picture.
    pub fn transition(&mut self, transition: impl Transition) -> &mut Self {
        self.transition = Some(Rc::new(transition));
        self
    }

    /// Opens `screen` on top.
    pub fn push(&mut self, screen: impl Screen) {
        self.queue(Action::Push(Rc::new(screen)));
    }

    /// Closes the active screen.
    pub fn pop(&mut self) {
        self.queue(Action::Pop(None));
    }

    /// Closes the active screen, leaving `answer` for the one that opened it to [take](Self::answer).
    pub fn pop_with(&mut self, answer: impl Component) {
        self.queue(Action::Pop(Some(<dyn Stored>::of(answer))));
    }

    /// Takes the oldest answer of type `T` that was left for this screen.
    pub fn answer<T: Component>(&mut self) -> Option<T> {
        let is_it = |(to, answer): &(u32, Arc<dyn Stored>)| {
            Some(*to) == self.caller && answer.get::<T>().is_some()
        };
        self.answers.remove(self.answers.iter().position(is_it)?).1.take()
    }

    pub(super) fn leave_answer(&mut self, to: u32, answer: Arc<dyn Stored>) {
        let is_like =
            |(other, old): &&(u32, Arc<dyn Stored>)| *other == to && old.id() == answer.id();
        if self.answers.iter().filter(is_like).count() == 1 {
            log::warn!(
                "a screen has been left a second answer of type `{}` without taking the first; `answer` must ask for that very type",
                shortened(answer.type_name())
            );
        }
        self.answers.push((to, answer));
    }

    /// Closes the active screen and opens `screen` in its place, with the same opener.
    pub fn replace(&mut self, screen: impl Screen) {
        self.queue(Action::Replace(Rc::new(screen)));
    }

    /// Closes all that is above the highest `S`. If there is no `S`, it warns and closes nothing.
    pub fn pop_to<S: Screen>(&mut self) {
        self.queue(Action::PopTo(TypeId::of::<S>(), short_name::<S>()));
    }

    /// Closes every screen on the stack and opens `screen`. Parked screens stay parked.
    pub fn go_to(&mut self, screen: impl Screen) {
        self.queue(Action::GoTo(Rc::new(screen)));
    }

    /// Starts the active screen afresh, through [`Screen::reinit`], with its assets still loaded.
    pub fn restart(&mut self) {
        self.queue(Action::Restart);
    }

    /// Takes the active screen off the stack and keeps it, state and all, as `name`. What was parked
    /// under that name is closed.
    pub fn park(&mut self, name: &str) {
        self.queue(Action::Park(name.to_owned()));
    }

    /// Puts what was parked as `name` back on top. If nothing was, it warns and does nothing.
    pub fn unpark(&mut self, name: &str) {
        self.queue(Action::Unpark(name.to_owned()));
    }

    /// Closes what was parked as `name`, if anything was.
    pub fn discard(&mut self, name: &str) {
        self.queue(Action::Discard(name.to_owned()));
    }

    /// Has the whole game captured when this tick's changes are made, or else just before the screen that asks
    /// goes on to close anything.
    #[doc(hidden)]
    pub fn capture(&mut self, _: Internal) -> Capture {
        self.captures.push_mut((self.caller, Capture::default())).1.clone()
    }

    /// Closes every screen, and goes on with `game` in their place.
    #[doc(hidden)]
    pub fn load(&mut self, game: LoadedGame) {
        self.queue(Action::Load(Rc::new(game)));
    }

    /// Runs the active screen's `init` on a copy, in which [`Context::for_real`](crate::Context::for_real) reaches `nodes`.
    #[doc(hidden)]
    pub fn rehearse(&mut self, _: Internal, nodes: Vec<(footlight_scene::NodeId, bool)>) {
        self.queue(Action::Rehearse(nodes));
    }

    /// Whether something is parked as `name`.
    pub fn is_parked(&self, name: &str) -> bool {
        self.parked.contains_key(name)
    }

    /// Whether an `S` is on the stack.
    pub fn contains<S: Screen>(&self) -> bool {
        self.stack.iter().any(|place| place.kind == TypeId::of::<S>())
    }

    /// The highest `S` on the stack, other than the screen that is asking.
    pub fn get<S: Screen>(&self) -> Option<&S> {
        (&*self.body::<S>()?.screen as &dyn Any).downcast_ref()
    }

    /// As [`get`](Self::get), with an error that names the screen.
    pub fn need<S: Screen>(&self) -> crate::Result<&S> {
        let name = crate::error::short_name::<S>;
        self.get()
            .ok_or_else(|| crate::Error::new(format_args!("the screen {} is not open", name())))
    }

    /// The scene of that screen, as a HUD needs.
    pub fn scene<S: Screen>(&self) -> Option<&Scene> {
        self.body::<S>().map(|body| &body.scene)
    }

    /// The resources of that screen: its `cx.state`.
    pub fn state<S: Screen>(&self) -> Option<&Resources> {
        self.body::<S>().map(|body| &body.state)
    }

    /// The `cx.past` of that screen.
    pub fn past<S: Screen>(&self) -> Option<&Past> {
        self.body::<S>().map(|body| &body.past)
    }

    /// The names of the screens' types, from the bottom up.
    pub fn names(&self) -> impl DoubleEndedIterator<Item = &'static str> {
        self.stack.iter().map(|place| place.name)
    }

    /// Every screen but the one that is asking: the stack from the bottom up, then the parked ones.
    pub fn iter(&self) -> impl Iterator<Item = OpenScreen<'_>> {
        let [thawed, shown] = [Blocks::UPDATE, Blocks::DRAW].map(|what| {
            let lowest = self.stack.iter().rposition(|place| place.blocks.contains(what));
            lowest.unwrap_or(0)..self.stack.len()
        });
        let places = self.stack.iter().chain(self.parked.values().flatten());
        places.enumerate().filter_map(move |(index, Place { id, name, blocks, body, .. })| {
            let Body { scene, state, screen, .. } = body.as_deref()?;
            Some(OpenScreen {
                id: *id,
                name,
                scene,
                state,
                frozen: !thawed.contains(&index),
                shown: shown.contains(&index),
                parked: index >= self.stack.len(),
                blocks: *blocks,
                value: screen,
            })
        })
    }

    /// The [`id`](OpenScreen::id) of the screen whose hook or system is running, if one is.
    pub fn asker(&self) -> Option<u32> {
        self.caller
    }

    /// Whether there is no screen, and none is about to open.
    pub fn is_empty(&self) -> bool {
        self.stack.is_empty() && self.changes.is_empty() && self.starting.is_none()
    }

    /// Restarts the highest screen that is neither a menu nor, like a HUD, blocks nothing. Returns its name.
    pub(crate) fn restart_top(
        &mut self,
        types: &footlight_describe::Types,
    ) -> Option<&'static str> {
        let is_main = |place: &&Place| {
            place.blocks != Blocks::NONE && !types.of(place.kind).is_some_and(|it| it.is_menu)
        };
        let &Place { id, name, .. } = self.stack.iter().rfind(is_main).or(self.stack.first())?;
        let change = Change { from: Some(id), action: Action::Restart, follows_capture: false };
        self.changes.push_back(change);
        Some(name)
    }

    pub(crate) fn forget_changes(&mut self) {
        self.changes.clear();
        self.transition = None;
    }

    pub(crate) fn is_changing(&self) -> bool {
        !self.changes.is_empty()
    }

    fn body<S: Screen>(&self) -> Option<&Body> {
        self.stack
            .iter()
            .rev()
            .filter(|place| place.kind == TypeId::of::<S>())
            .find_map(|place| place.body.as_deref())
    }

    pub(super) fn queue(&mut self, action: Action) {
        let follows_capture = self.captures.iter().any(|(asker, _)| *asker == self.caller);
        self.changes.push_back(Change { from: self.caller, action, follows_capture });
    }

    /// What the screens above the one at `index` keep from it.
    pub(crate) fn blocked(&self, index: usize) -> Blocks {
        self.stack[index + 1..].iter().fold(Blocks::NONE, |blocks, place| blocks | place.blocks)
    }

    /// A copy that shares all that it can. No hook may be running.
    pub(crate) fn snapshot(&self) -> Self {
        Self {
            stack: self.stack.clone(),
            parked: self.parked.clone(),
            changes: self.changes.clone(),
            starting: self.starting.clone(),
            closed: self.closed.clone(),
            answers: self.answers.clone(),
            captures: self.captures.clone(),
            transition: self.transition.clone(),
            local: Vec::new(),
            ..*self
        }
    }

    /// Becomes `earlier`, with no hook called. The scenes keep their caches, and stand still.
    pub(crate) fn restore(&mut self, earlier: &Self) {
        let mut later = std::mem::replace(self, earlier.snapshot());
        self.local = std::mem::take(&mut later.local);
        let scenes = later.bodies_from_top().map(|body| (body.id, std::mem::take(&mut body.scene)));
        let mut scenes: BTreeMap<_, _> = scenes.collect();
        for body in self.bodies_from_top() {
            let mut scene = scenes.remove(&body.id).unwrap_or_default();
            scene.restore(Internal, &body.scene);
            scene.begin_tick();
            body.scene = scene;
        }
    }

    /// Readies the scenes on the stack for drawing.
    pub(crate) fn refresh(&mut self) {
        let bodies = self.stack.iter_mut().filter_map(|place| place.body.as_deref_mut());
        bodies.for_each(|body| body.scene.refresh());
    }

    /// The stack from the top down, then the parked screens.
    pub(crate) fn bodies_from_top(&mut self) -> impl Iterator<Item = &mut Body> {
        let places = self.stack.iter_mut().rev().chain(self.parked.values_mut().flatten());
        places.filter_map(|place| place.body.as_deref_mut())
    }

    /// Every screen's body, parked ones too.
    pub(crate) fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.stack
            .iter()
            .chain(self.parked.values().flatten())
            .filter_map(|place| place.body.as_deref())
    }
}

impl Place {
    pub(super) fn new(body: Box<Body>) -> Self {
        let screen: &dyn AnyScreen = &*body.screen;
        let (name, kind) = (screen.name(), (screen as &dyn Any).type_id());
        Self { id: body.id, name, kind, blocks: Blocks::NONE, body: Some(body) }
    }
}

/// The dump: each screen from the bottom up as `screen NAME blocks=…`, then a line for each node.
/// The local screens that are open come last, each with `local` at the end of its line.
impl fmt::Debug for Screens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for place in &self.stack {
            writeln!(f, "screen {} blocks={:?}", place.name, place.blocks)?;
            place.body.iter().try_for_each(|body| body.scene.fmt(f))?;
        }
        self.local
            .iter()
            .try_for_each(|(name, blocks)| writeln!(f, "screen {name} blocks={blocks:?} local"))
    }
}

//! The stack of screens as a save has it, and the way back.
//!
//! Screens and systems cannot leave this thread, so they are written at once. Scenes and resources are only cloned.

use super::body::{AnyScreen, Body, ScreenRole};
use super::past::{Moment, Pace};
use super::stack::Place;
use super::{Blocks, Listed, Past, Screens};
use crate::error::shortened;
use crate::{Events, Input, Resources, Services};
use footlight_describe::Internal;
use footlight_describe::{Describe, Error, Raw, Result, Session, Stored, Tagged};
use footlight_scene::{NodeId, Scene};
use serde::{Deserialize, Deserializer, Serialize, Serializer, ser};
use std::any::Any;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

#[derive(Describe)]
pub(crate) struct StackFile {
    opened: u32,
    /// From the bottom up.
    open: Vec<ScreenFile<Tagged, Tagged>>,
    parked: BTreeMap<String, Vec<ScreenFile<Tagged, Tagged>>>,
    /// Each with the screen that it is for.
    answers: Vec<(u32, Tagged)>,
}

/// With a screen and a system as text, or as values.
#[derive(Describe)]
struct ScreenFile<Screen, System> {
    id: u32,
    opener: Option<u32>,
    pristine: Screen,
    /// Whether it is paused, was moving, and is asleep.
    flags: (bool, bool, bool),
    /// The paths of the assets that it has asked for.
    kept: Vec<String>,
    input: Option<Input>,
    now: MomentFile<Screen, System>,
    pace: Pace,
    past: Vec<MomentFile<Screen, System>>,
}

#[derive(Describe)]
struct MomentFile<Screen, System> {
    ticks: u64,
    screen: Screen,
    /// Those that have state.
    systems: Vec<System>,
    state: Resources,
    events: Events,
    scene: SceneFile,
}

/// A scene with its number, and whether others in the file are much like it.
struct SceneFile(Scene, u32, bool);

impl Serialize for SceneFile {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        (self.1, self.0.to_text(Internal, self.2).map_err(ser::Error::custom)?).serialize(to)
    }
}

impl<'de> Deserialize<'de> for SceneFile {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (number, text): (u32, Raw) = Deserialize::deserialize(from)?;
        Ok(Self(Scene::from_text(number, &text).map_err(Error::pass)?, number, false))
    }
}

type LoadedScreen = ScreenFile<Rc<dyn AnyScreen>, Box<dyn Any>>;

/// A [`StackFile`] in which all has been read.
pub(crate) struct LoadedStack {
    opened: u32,
    open: Vec<LoadedScreen>,
    parked: BTreeMap<String, Vec<LoadedScreen>>,
    answers: Vec<(u32, Arc<dyn Stored>)>,
}

fn tag(screen: &dyn AnyScreen) -> Result<Tagged> {
    let held = screen.held();
    let tagged = Tagged::of(held.value, held.type_name)?;
    tagged.ok_or_else(|| Error::new(format_args!("`{}` is marked as unsaved", held.type_name)))
}

fn tag_systems(systems: &[Listed]) -> Result<Vec<Tagged>> {
    let tag = |Listed { name, system, .. }: &Listed| match system.held() {
        held if held.type_name.contains("{{closure}}") => Err(Error::new(format_args!(
            "the system `{name}` is a closure that holds values: make it a `System` with `#[derive(Describe)]`"
        ))),
        held => Tagged::of(held.value, held.type_name),
    };
    systems.iter().filter(|it| !it.is_stateless).filter_map(|it| tag(it).transpose()).collect()
}

impl Body {
    fn file(&self, with_input: bool) -> Result<ScreenFile<Tagged, Tagged>> {
        let moment = |ticks,
                      screen: &Rc<dyn AnyScreen>,
                      systems,
                      (state, events, scene): (&Resources, &Events, &Scene),
                      share| {
            let (screen, systems, scene) =
                (tag(&**screen)?, tag_systems(systems)?, SceneFile(scene.clone(), self.id, share));
            Ok(MomentFile {
                ticks,
                screen,
                systems,
                state: state.clone(),
                events: events.clone(),
                scene,
            })
        };
        let past = self.past.moments.iter();
        let past = past.map(|it| {
            moment(it.ticks, &it.screen, &it.systems, (&it.state, &it.events, &it.scene), true)
        });
        let mut kept = Vec::from_iter(self.kept.values().map(|slot| slot.path().to_owned()));
        kept.sort_unstable();
        kept.dedup();
        Ok(ScreenFile {
            id: self.id,
            opener: self.opener,
            now: moment(
                self.ticks,
                &self.screen,
                &self.systems,
                (&self.state, &self.events, &self.scene),
                false,
            )?,
            pristine: tag(&*self.pristine)?,
            flags: (self.paused, self.moving, self.asleep),
            kept,
            input: with_input.then(|| self.input.clone()),
            pace: self.past.pace,
            past: past.collect::<Result<_>>()?,
        })
    }
}

impl Screens {
    /// It must be called in a [`Session`]. Without `is_whole` it leaves out the menus that only cover the game.
    pub(crate) fn file(&self, is_whole: bool, with_input: bool) -> Result<StackFile> {
        let types = Session::types();
        let is_saved = |place: &&Place| types.of(place.kind).is_none_or(|it| it.is_saved());
        let is_menu =
            |place: &Place| types.of(place.kind).is_some_and(|it| it.is_menu && !is_whole);
        let files = |places: &mut dyn Iterator<Item = &Place>| {
            let bodies = places.filter(is_saved).filter_map(|place| place.body.as_deref());
            bodies.map(|body| body.file(with_input)).collect::<Result<Vec<_>>>()
        };
        // What a menu has opened goes with it, unless that is a part of the game with a picture of its own.
        let hides = |place: &Place| {
            let blocks = place.body.as_ref().map_or(place.blocks, |body| body.screen.blocks());
            blocks.contains(Blocks::DRAW) && !is_menu(place) && is_saved(&place)
        };
        let game = self.stack.iter().rposition(hides).unwrap_or(0) + 1;
        let mut menus = Vec::new();
        let is_kept = |(index, place): &(usize, &Place)| {
            let opener = place.body.as_ref().and_then(|body| body.opener);
            let is_out =
                *index >= game && (is_menu(place) || opener.is_some_and(|it| menus.contains(&it)));
            menus.extend(is_out.then_some(place.id));
            !is_out
        };
        let open = files(&mut self.stack.iter().enumerate().filter(is_kept).map(|it| it.1))?;
        if open.is_empty() {
            return Err(Error::new("no screen is open that can be saved"));
        }
        let parked =
            self.parked.iter().map(|(name, places)| Ok((name.clone(), files(&mut places.iter())?)));
        let parked: BTreeMap<_, _> = parked.collect::<Result<_>>()?;
        let mut answers = Vec::new();
        for (to, answer) in &self.answers {
            if open.iter().chain(parked.values().flatten()).any(|screen| screen.id == *to) {
                answers.extend(Tagged::of_stored(&**answer)?.map(|answer| (*to, answer)));
            }
        }
        Ok(StackFile { opened: self.opened, open, parked, answers })
    }
}

impl StackFile {
    /// A test for the nodes that are there, and are left out.
    pub fn unsaved_nodes(&self) -> impl Fn(NodeId) -> bool + use<> {
        let screens = self.open.iter().chain(self.parked.values().flatten());
        let scenes = Vec::from_iter(screens.map(|screen| screen.now.scene.0.clone()));
        move |node| scenes.iter().any(|scene| scene.is_unsaved(Internal, node))
    }

    pub fn read(self) -> Result<LoadedStack> {
        let screens = |files: Vec<ScreenFile<_, _>>| {
            files.into_iter().filter_map(|it| it.read().transpose()).collect::<Result<Vec<_>>>()
        };
        let parked = self.parked.into_iter().map(|(name, files)| Ok((name, screens(files)?)));
        let answers =
            self.answers.iter().map(|(to, it)| Ok(it.read_stored()?.map(|answer| (*to, answer))));
        let stack = LoadedStack {
            opened: self.opened,
            parked: parked.collect::<Result<_>>()?,
            open: screens(self.open)?,
            answers: answers.filter_map(Result::transpose).collect::<Result<_>>()?,
        };
        let mut ids = Vec::from_iter(
            stack.open.iter().chain(stack.parked.values().flatten()).map(|it| it.id),
        );
        ids.sort_unstable();
        let are_sound = ids.is_sorted_by(|a, b| a < b)
            && ids.last() <= Some(&stack.opened)
            && stack.opened < 1 << 31;
        if stack.open.is_empty() || !are_sound {
            return Err(Error::new("it has no screen, or their numbers are wrong"));
        }
        Ok(stack)
    }
}

pub(super) fn read_screen(tagged: &Tagged) -> Result<Option<Rc<dyn AnyScreen>>> {
    let Some((description, value)) = tagged.read()? else { return Ok(None) };
    let screen = description.role::<ScreenRole>().and_then(|role| role.0(value));
    screen.map(Some).ok_or_else(|| description.is_not("a screen"))
}

impl ScreenFile<Tagged, Tagged> {
    /// `None` if this build leaves such screens out.
    fn read(self) -> Result<Option<LoadedScreen>> {
        let Self { id, opener, pristine, flags, kept, input, now, pace, past } = self;
        let Some(pristine) = read_screen(&pristine)? else { return Ok(None) };
        let moment = |MomentFile { ticks, screen, systems, state, events, scene }: MomentFile<
            Tagged,
            Tagged,
        >| {
            let is_alike = |screen: &Rc<dyn AnyScreen>| {
                (&**screen as &dyn Any).type_id() == (&*pristine as &dyn Any).type_id()
            };
            let screen = read_screen(&screen)?.filter(is_alike).filter(|_| scene.1 == id);
            let screen =
                screen.ok_or_else(|| Error::new("the parts of a screen do not belong together"))?;
            let systems = systems.iter().filter_map(|it| it.read().transpose()).map(|it| Ok(it?.1));
            Ok(MomentFile {
                ticks,
                screen,
                systems: systems.collect::<Result<_>>()?,
                state,
                events,
                scene,
            })
        };
        let named = |error: Error| {
            Error::new(format_args!("screen {}: {error}", shortened(pristine.held().type_name)))
        };
        let (now, past) =
            (moment(now), past.into_iter().map(moment).collect::<Result<_>>().map_err(named)?);
        Ok(Some(ScreenFile { id, opener, flags, kept, input, now: now?, pace, past, pristine }))
    }
}

impl MomentFile<Rc<dyn AnyScreen>, Box<dyn Any>> {
    /// `fresh` are the systems that this build gives the screen. Each takes the first unused value of its type.
    fn moment(&self, fresh: &[Listed]) -> Moment {
        let (mut systems, mut saved) = (fresh.to_vec(), Vec::from_iter(&self.systems));
        for listed in &mut systems {
            let mut replacements = saved
                .iter()
                .enumerate()
                .filter_map(|(at, it)| Some((at, listed.system.replacement(&***it)?)));
            if let Some((at, system)) = replacements.next() {
                listed.system = system;
                saved.remove(at);
            }
        }
        let (mut scene, mut events) = (self.scene.0.clone(), self.events.clone());
        scene.finish_reading(Internal);
        events.resume(systems.len() + 1);
        let (screen, state) = (Rc::clone(&self.screen), self.state.clone());
        Moment {
            ticks: self.ticks,
            screen,
            scene,
            state,
            systems,
            events,
            bytes: Default::default(),
        }
    }
}

impl Services {
    /// Fills the stack, which is empty, with `stack`. The screens have their own input if `with_input`.
    pub(crate) fn open_loaded(&mut self, stack: &LoadedStack, with_input: bool) -> crate::Result {
        (self.screens.opened, self.screens.answers) = (stack.opened, stack.answers.clone());
        for screen in &stack.open {
            let place = self.place_of(screen, with_input)?;
            self.screens.stack.push(place);
        }
        for (name, screens) in stack.parked.iter().filter(|(_, screens)| !screens.is_empty()) {
            let places = screens
                .iter()
                .map(|it| self.place_of(it, with_input))
                .collect::<crate::Result<_>>()?;
            self.screens.parked.insert(name.clone(), places);
        }
        Ok(())
    }

    fn place_of(&mut self, file: &LoadedScreen, with_input: bool) -> crate::Result<Place> {
        let mut body =
            Box::new(Body::new(file.id, file.opener, Rc::clone(&file.pristine), &self.modules)?);
        let moments = file.past.iter().map(|it| Rc::new(it.moment(&body.systems))).collect();
        body.past = Past { moments: Rc::new(moments), pace: file.pace };
        Moment {
            ticks: body.ticks,
            screen: body.screen,
            scene: body.scene,
            state: body.state,
            systems: body.systems,
            events: body.events,
            ..
        } = file.now.moment(&body.systems);
        (body.paused, body.moving, body.asleep) = file.flags;
        match file.input.clone().filter(|_| with_input) {
            Some(input) => body.input = input,
            None => body.input.follow(&self.input, false),
        }
        body.input.set_actions(self.input.actions());
        Rc::make_mut(&mut body.group).request(&mut self.assets, true);
        let kept = file.kept.iter().map(|path| self.assets.promise(path));
        body.kept = Rc::new(kept.map(|slot| (Arc::as_ptr(&slot).addr(), slot)).collect());
        self.assets.deliver_urgent(None);
        body.call(self, "loaded", |screen, cx| screen.loaded(cx))?;
        let blocks = body.screen.blocks();
        Ok(Place { blocks, ..Place::new(body) })
    }
}

//! The game's side of `footlight run`: it starts from what an earlier process has left, and is then overseen.

mod attendant;
mod panics;

use super::Args;
use crate::engine::{Engine, Inspector, Launch, Recorder};
use crate::platform::read_file;
use crate::{Canvas, Error, ErrorKind, Result};
use attendant::Attendant;
use footlight_core::{Carried, Succession};
use footlight_describe::{Describe, Internal, Raw, serde, to_text};
use footlight_platform::Spot;
use footlight_platform::link::{Link, Order, Report, Way};
use footlight_scene::{Ids, NodeId};
use footlight_tools::{InspectorView, ReloadNotice};
use glam::{Vec2, Vec3};
use std::path::Path;
use std::rc::Rc;

/// The files that a process leaves in its folder.
const STATE: &str = "state";
const JOURNAL: &str = "journal";
const BELONGINGS: &str = "belongings";

/// All that a process leaves but its state and its journal.
#[derive(Describe)]
struct Belongings {
    carried: Carried,
    spot: Option<Spot>,
    inspector: Option<InspectorView>,
}

fn write(value: &impl serde::Serialize) -> Result<String> {
    Ok(NodeId::with_names(Internal, Rc::new(Ids), || to_text(value))?)
}

fn read<T: serde::de::DeserializeOwned>(text: String) -> Result<T> {
    Ok(NodeId::with_names(Internal, Rc::new(Ids), || Raw::parse(text)?.read())?)
}

pub(super) struct Reload {
    link: Rc<Link>,
    /// How it takes over, and from what folder.
    from: Option<(Way, String)>,
    spot: Option<Spot>,
    inspector: Option<InspectorView>,
}

impl Reload {
    /// It is `None` unless `footlight run` has started this process.
    pub fn join() -> Option<Self> {
        let (link, Order::Start(from)) = Link::join()? else { return None };
        panics::keep_places();
        Some(Self { link: Rc::new(link), from, spot: None, inspector: None })
    }

    /// Has `launch` start from what the earlier process has left.
    pub fn prepare(&mut self, launch: &mut Launch, args: &Args) -> Result {
        if args.record.is_some() {
            return Err(Error::usage(
                "no replay can repeat a run whose code changes; use `cargo run` with --record",
            ));
        }
        self.take_over(launch).inspect_err(|it| self.link.report(&Report::Refused(it.to_string())))
    }

    fn take_over(&mut self, launch: &mut Launch) -> Result {
        let Some((way, folder)) = &self.from else { return Ok(()) };
        let file = |name| read_file(&Path::new(folder).join(name));
        let text = |name| Ok::<_, Error>(String::from_utf8(file(name)?)?);
        let carried = text(BELONGINGS).and_then(read).map(|it: Belongings| {
            (self.spot, self.inspector) = (it.spot, it.inspector);
            it.carried
        });
        launch.succession = Some(match way {
            Way::Kept => {
                launch.state = Some(("the game's state".to_owned(), text(STATE)?));
                Succession::Kept(carried?)
            }
            Way::Replayed => {
                launch.state = None;
                Succession::Replayed(carried?, file(JOURNAL)?)
            }
            Way::Restarted => Succession::Restarted,
        });
        Ok(())
    }

    /// Where the earlier process has its window.
    pub fn spot(&self) -> Option<Spot> {
        self.spot
    }

    /// Adds the last recorder, whose journal the next process may replay.
    pub fn record(&self, launch: &mut Launch) -> Result {
        let path = self.link.folder.join(JOURNAL);
        let file =
            std::fs::File::create(&path).map_err(|it| Error::from(it).context(path.display()))?;
        launch.recorders.push(Recorder::new(&path.to_string_lossy(), file));
        Ok(())
    }

    pub fn oversee(&mut self, engine: &mut Engine) {
        if let Some((inspector, view)) = engine.local_mut::<Inspector>().zip(self.inspector.take())
        {
            inspector.set_view(view);
        }
        engine.add_local(ReloadNotice::new(project));
        let way = self.from.as_ref().map(|(way, _)| *way);
        engine.set_overseer(Attendant::new(Rc::clone(&self.link), way));
    }

    /// Tells the tool what has ended the process.
    pub fn fail(&self, error: &Error) {
        self.link.report(&match error.kind() {
            ErrorKind::Panicked => Report::Panicked(panics::placed(error)),
            _ => Report::Failed(error.to_string()),
        });
    }
}

#[cfg(feature = "3d")]
fn project(canvas: &Canvas<'_>, places: &[Vec3]) -> Vec<Option<Vec2>> {
    let projection = crate::Project3::projection3(canvas);
    places.iter().map(|&place| projection.as_ref()?.to_window(place)).collect()
}

#[cfg(not(feature = "3d"))]
fn project(_: &Canvas<'_>, _: &[Vec3]) -> Vec<Option<Vec2>> {
    Vec::new()
}

//! Loading, sharing and letting go.

use crate::rig::*;
use footlight_core::*;
use std::sync::{Arc, Condvar, Mutex};

/// Text in which a line `use FILE` loads another.
#[derive(Debug)]
pub struct Note(pub String);

impl Asset for Note {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        let text = String::from_utf8(bytes)?;
        assert!(text != "boom", "a loader's bug");
        match text.strip_prefix("use ") {
            Some(other) => Ok(Self(loader.load::<Self>(&loader.resolve(other))?.get()?.0.clone())),
            None => Ok(Self(text)),
        }
    }
}

/// Files whose text is their name. It counts reads, and holds them up while it is shut.
#[derive(Default)]
pub struct Gate {
    state: Mutex<(bool, usize)>,
    opened: Condvar,
}

impl Gate {
    pub fn set_shut(&self, shut: bool) {
        self.state.lock().unwrap().0 = shut;
        self.opened.notify_all();
    }

    fn reads(&self) -> usize {
        self.state.lock().unwrap().1
    }
}

impl Source for Gate {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        self.opened.wait_while(self.state.lock().unwrap(), |(shut, _)| *shut).unwrap().1 += 1;
        Ok(path.into())
    }
}

fn gated(wait_for_assets: bool) -> (Rig, Arc<Gate>) {
    let (gate, mut launch) = (Arc::new(Gate::default()), launch());
    (launch.assets, launch.wait_for_assets) = (gate.clone(), wait_for_assets);
    (Rig::of(launch), gate)
}

#[derive(Clone, Debug)]
struct Reader;

impl Screen for Reader {
    fn assets(&self, group: &mut Group) {
        group.add::<Note>("needed");
    }

    fn init(&mut self, cx: &mut Context) -> Result {
        cx.assets.load::<Note>("./shown");
        cx.assets.load::<Note>("needed").get().map(drop)
    }
}

#[test]
fn assets_survive_a_restart_or_a_replacement_and_go_with_the_last_screen() {
    let (mut rig, gate) = gated(true);
    for change in
        [|s: &mut Screens| s.push(Reader), Screens::restart, |s: &mut Screens| s.replace(Reader)]
    {
        change(&mut rig.engine.services_mut().screens);
        assert_eq!((rig.tick([]).engine.services().assets.count(), gate.reads()), (2, 2));
    }
    rig.engine.services_mut().screens.pop();
    assert_eq!((rig.tick([]).engine.services().assets.count(), rig.engine.failure()), (0, None));
}

#[test]
fn the_simulation_waits_for_a_load_while_frames_go_on() {
    let (mut rig, gate) = gated(false);
    rig.engine
        .set_frame(Box::new(Headless::new(glam::UVec2::ONE).with_visibility(Visibility::Shown)));
    rig.engine.set_renderer(Box::new(Blind { log: rig.log.clone(), delay: 0 }));
    gate.set_shut(true);
    let handle = rig.ask("A", [], |cx| cx.assets.load::<Note>("slow"));
    rig.log.take("");
    assert_eq!(rig.tick([Event::KeyDown(Key::Space)]).tick([]).log.take(""), "render 0, render 0");
    assert!(handle.get().unwrap_err().to_string().contains("has not loaded yet"));
    gate.set_shut(false);
    while rig.engine.services().time.tick == 1 {
        rig.tick([]);
    }
    assert_eq!(
        (rig.log.take("event").as_str(), &*handle.get().unwrap().0),
        ("A event KeyDown(Space)", "slow")
    );
}

#[test]
fn the_game_goes_on_while_a_group_loads() {
    let (mut rig, gate) = gated(false);
    let mut group = Group::new();
    let here = rig.ask("A", [], |cx| cx.assets.load::<Note>("here"));
    while here.is_loading() {
        rig.tick([]);
    }
    gate.set_shut(true);
    rig.engine.services_mut().assets.start(group.add::<Note>("here").add::<Note>("there"));
    assert_eq!(rig.ask("A", [], |cx| cx.assets.count()), 2);
    gate.set_shut(false);
    while !group.is_done() {
        assert_eq!(group.progress(), 0.5);
        rig.tick([]);
    }
    assert_eq!((group.progress(), gate.reads()), (1.0, 2));
}

#[test]
fn a_failure_names_the_file_and_what_it_refers_to() {
    let files = [
        ("d/a", "use ../b"),
        ("b", "fine"),
        ("lost", "use gone"),
        ("loop", "use loop"),
        ("bug", "boom"),
    ];
    let mut launch = launch();
    launch.assets = Arc::new(
        files.iter().fold(MemoryFiles::default(), |all, (path, text)| all.with(path, *text)),
    );
    let handles = Rig::of(launch).ask("A", [], |cx| {
        ["d\\a", "lost", "loop", "bug"].map(|path| cx.assets.load::<Note>(path))
    });
    let outcomes = handles
        .map(|handle| handle.get().map_or_else(|error| error.to_string(), |note| note.0.clone()));
    assert_eq!(
        outcomes,
        [
            "fine",
            "lost: gone: no such file",
            "loop: it refers to itself",
            "bug: panicked: a loader's bug"
        ]
    );
}

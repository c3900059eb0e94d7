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

fn with_files(files: &MemoryFiles, hot_reload: bool) -> Rig {
    let mut launch = launch();
    (launch.assets, launch.hot_reload) = (Arc::new(files.clone()), hot_reload);
    Rig::of(launch)
}

fn text_of(note: &Handle<Note>) -> String {
    note.get().map_or_else(|error| error.to_string(), |note| note.0.clone())
}

/// The notes that its lines name.
struct Book(Vec<Handle<Note>>);

impl Asset for Book {
    fn load(bytes: Vec<u8>, loader: &mut Loader) -> Result<Self> {
        let pages = String::from_utf8(bytes)?;
        pages
            .split(['\n', '+'])
            .skip(1)
            .map(|page| loader.load(page))
            .collect::<Result<_>>()
            .map(Self)
    }
}

#[test]
fn an_edit_reaches_the_asset_and_all_that_depend_on_it_and_a_broken_one_does_not() {
    let files = MemoryFiles::default().with("a", "use b").with("b", "use c").with("c", "one");
    let mut rig = with_files(&files, true);
    let notes = rig.ask("A", [], |cx| ["a", "b", "late"].map(|path| cx.assets.load::<Note>(path)));
    let mut seen = || {
        rig.tick([]);
        notes.each_ref().map(text_of)
    };
    assert_eq!(seen(), ["one", "one", "late: no such file"]);
    files.set("c", "two");
    files.set("late", "here");
    assert_eq!((seen(), notes[0].version()), (["two", "two", "here"].map(String::from), 2));
    files.set("c", [0xff]);
    assert_eq!(seen(), ["two", "two", "here"]);
    files.remove("c");
    assert_eq!(seen(), ["two", "two", "here"]);
    files.set("c", "three");
    assert_eq!(seen(), ["three", "three", "here"]);
}

#[test]
fn an_edit_is_picked_up_in_the_background_and_not_at_all_with_hot_reload_off() {
    let files = MemoryFiles::default().with("a", "one");
    let mut live = launch();
    (live.assets, live.hot_reload, live.wait_for_assets) = (Arc::new(files.clone()), true, false);
    let mut rigs = [Rig::of(live), with_files(&files, false)];
    let notes = rigs.each_mut().map(|rig| rig.ask("A", [], |cx| cx.assets.load::<Note>("a")));
    for text in ["one", "two"] {
        files.set("a", text);
        while text_of(&notes[0]) != text {
            rigs.iter_mut().for_each(|rig| _ = rig.tick([]));
        }
    }
    assert_eq!(text_of(&notes[1]), "one");
}

#[test]
fn the_list_has_counts_and_sizes_of_what_assets_refer_to_as_well() {
    let files = MemoryFiles::default().with("book", "+my%20page+100%25").with("my page", "12345");
    let mut rig = with_files(&files.with("100%25", "as named"), false);
    let book = rig.ask("A", [], |cx| cx.assets.load_in_background::<Book>("book"));
    let page = rig.ask("A", [], |cx| cx.assets.load_in_background::<Note>("my page"));
    let list = |rig: &mut Rig| {
        let list = rig.tick([]).engine.services().assets.list();
        Vec::from_iter(
            list.iter().map(|a| format!("{} {} {} {}", a.path, a.kind, a.handles, a.bytes)),
        )
    };
    assert_eq!(list(&mut rig), ["100%25 Note 1 8", "book Book 1 17", "my page Note 2 5"]);
    assert!(Arc::ptr_eq(&book.get().unwrap().0[0].get().unwrap(), &page.get().unwrap()));
    drop(book);
    assert_eq!(list(&mut rig), ["my page Note 1 5"]);
}

#[test]
fn a_group_counts_the_files_that_its_assets_refer_to() {
    struct Stalls(Arc<Gate>);

    impl Source for Stalls {
        fn read(&self, path: &str) -> Result<Vec<u8>> {
            if path == "last" { self.0.read(path) } else { Ok(path.into()) }
        }
    }

    let (gate, mut launch, mut group) = (Arc::new(Gate::default()), launch(), Group::new());
    (launch.assets, launch.wait_for_assets) = (Arc::new(Stalls(gate.clone())), false);
    let mut rig = Rig::of(launch);
    gate.set_shut(true);
    rig.engine.services_mut().assets.start(group.add::<Book>("+a+b+c+last"));
    let mut progress = 0.0;
    while !group.is_done() {
        gate.set_shut(progress < 0.75);
        rig.tick([]);
        assert!(group.progress() >= progress);
        progress = group.progress();
    }
    assert_eq!(progress, 1.0);
}

#[test]
fn serde_data_is_read_from_ron_or_json_through_layers() {
    #[derive(Debug, PartialEq, serde::Deserialize)]
    struct Wave {
        enemies: u32,
        boss: Option<String>,
    }

    impl SerdeAsset for Wave {}

    let base = MemoryFiles::default()
        .with("a.RON", "\u{feff}(\r\n  enemies: 3, // few\r\n  boss: \"Élise\",\r\n)")
        .with("b.json", r#"{"enemies": 1}"#)
        .with("c.ron", "(\n  enemies: -3)");
    let files = Layered::new(base).with(MemoryFiles::default().with("b.json", r#"{"enemies": 9}"#));
    let load = |path| Handle::<Wave>::load_from(files.clone(), path).and_then(|wave| wave.get());
    assert_eq!(*load("a.RON").unwrap(), Wave { enemies: 3, boss: Some("Élise".into()) });
    assert_eq!(*load("b.json").unwrap(), Wave { enemies: 9, boss: None });
    assert!(load("c.ron").unwrap_err().to_string().starts_with("c.ron:2: column"));
    assert_eq!(files.list(""), ["a.RON", "b.json", "c.ron"]);
}

#[test]
fn an_edit_that_closes_a_circle_is_refused_and_one_that_turns_a_reference_round_is_not() {
    let files = MemoryFiles::default().with("a", "use b").with("b", "one");
    let mut rig = with_files(&files, true);
    let notes = rig.ask("A", [], |cx| ["a", "b"].map(|path| cx.assets.load::<Note>(path)));
    files.set("b", "use a");
    let versions = [(); 2].map(|()| {
        rig.tick([]);
        notes.each_ref().map(Handle::version)
    });
    assert_eq!((versions[0], text_of(&notes[1])), (versions[1], "one".into()));
    files.set("a", "two");
    rig.tick([]);
    assert_eq!(notes.each_ref().map(text_of), ["two", "two"]);
    assert!(Handle::new("made", 1) != Handle::new("made", 2));
}

//! Keys and files on disks that are damaged, slow, failing or shared.

use super::*;
use footlight::engine::{Engine, Headless, Launch};
use std::collections::BTreeMap;

#[test]
fn any_key_and_value_are_there_on_the_next_run() {
    let keys =
        ["best.World 1: Caves", "best.a=b", "best.Stage #2", "best.[hard] one", "a]b.c", " ", ""];
    let values = ["a\nb", " ; x ", "\0", "\"", "静音", "", "[evil]\r\n"];
    let (files, pairs) = (MemoryFiles::default(), || keys.into_iter().zip(values));
    with(&mut over(&files), |cx| pairs().for_each(|(key, value)| cx.data.set("a.ini", key, value)));
    with(&mut over(&files), |cx| {
        pairs()
            .for_each(|(key, value)| assert_eq!(cx.data.get("a.ini", key, "?".to_owned()), value));
    });
}

#[test]
fn numbers_of_128_bits_are_kept() {
    let (files, numbers) = (MemoryFiles::default(), (u128::MAX, i128::MIN));
    with(&mut over(&files), |cx| {
        (save(cx, "one", numbers), cx.data.set("a.ini", "a.b", numbers.0))
    });
    let found = with(&mut over(&files), |cx| (load(cx, "one"), cx.data.get("a.ini", "a.b", 0)));
    assert_eq!(found, (Some(numbers), numbers.0));
}

#[test]
fn a_damaged_ini_file_is_set_aside_and_its_sound_lines_are_kept() {
    let damaged = b"[best]\neasy = 4\nhard = 12\0\0\0\0";
    let mends: [fn(&mut Context); 2] = [
        |cx| cx.data.set("a.ini", "best.new", 7),
        |cx| {
            let mut ini = cx.data.read_ini("a.ini").unwrap();
            ini.set("best.new", 7).unwrap();
            cx.data.write("a.ini", ini.to_bytes()).unwrap();
        },
    ];
    for mend in mends {
        let files = MemoryFiles::default().with("a.ini", damaged);
        with(&mut over(&files), mend);
        assert_eq!(text(&files, "a.ini"), "[best]\neasy = 4\nnew = 7\n");
        assert_eq!(files.get("a.ini.damaged1").unwrap(), damaged);
    }
}

#[test]
fn two_copies_keep_each_others_keys_and_see_them_when_the_player_comes_back() {
    let files = MemoryFiles::default().with("a.ini", "[a]\nold = 1\ngone = 1\n");
    let [mut first, mut second] = [over(&files), over(&files)];
    let whole = with(&mut first, |cx| cx.data.read_ini("a.ini").unwrap());
    with(&mut second, |cx| ["a.old", "a.second"].map(|key| cx.data.set("a.ini", key, 2)));
    second.step(1);
    let edited = String::from_utf8(whole.to_bytes()).unwrap().replace("gone", "first");
    with(&mut first, |cx| cx.data.write("a.ini", edited).unwrap());
    first.step(1);
    with(&mut second, |cx| cx.data.set("a.ini", "a.last", 3));
    second.step(1);
    assert_eq!(text(&files, "a.ini"), "[a]\nold = 2\nfirst = 1\nsecond = 2\nlast = 3\n");
    first.send(Event::Focus(false)).step(100).send(Event::Focus(true)).step(2);
    assert_eq!(with(&mut first, |cx| cx.data.get("a.ini", "a.last", 0)), 3);
}

#[test]
fn what_has_not_changed_is_not_written() {
    let disk = Disk::default();
    let keep = stage(|_| {}).updating(|cx| {
        cx.data.set("a.ini", "best.score", 5);
        cx.data.write("same", "bytes").unwrap();
    });
    (0..2).for_each(|_| _ = game(8, 8).data(disk.clone()).test(keep.clone()).step(50));
    assert_eq!(disk.writes.load(Relaxed), 2);
}

#[test]
fn a_value_that_a_rewound_game_sets_reaches_the_disk_though_it_is_no_change_to_that_game() {
    let files = MemoryFiles::default().with("a.ini", "b = 1\n");
    let mut game = over(&files);
    let then = game.snapshot();
    with(&mut game, |cx| cx.data.set("a.ini", "b", 2));
    with(game.step(1).restore(&then), |cx| cx.data.set("a.ini", "b", 1));
    game.step(1);
    assert_eq!(text(&files, "a.ini"), "b = 1\n");
}

#[test]
fn a_whole_ini_file_that_a_rewound_game_writes_reaches_the_disk() {
    let files = MemoryFiles::default().with("a.ini", "b = 1\n");
    let mut game = over(&files);
    with(&mut game, |cx| cx.data.read_ini("a.ini").unwrap());
    let then = game.snapshot();
    for new in ["b = 2\n", "b = 1\n"] {
        with(game.restore(&then), |cx| cx.data.write("a.ini", new).unwrap());
        game.step(1);
        assert_eq!(text(&files, "a.ini"), new);
    }
}

#[test]
fn a_best_score_that_cannot_be_read_for_a_while_is_not_lost() {
    let keep_best = |cx: &mut Context| {
        let best = cx.data.get("a.ini", "best", 0);
        cx.data.set("a.ini", "best", best.max(5));
    };
    for bad_reads in [1, 3] {
        let files = MemoryFiles::default().with("a.ini", "best = 100\n");
        let disk = Disk { files, bad_reads: Arc::new(bad_reads.into()), ..Disk::default() };
        let mut game = over(&disk);
        with(&mut game, keep_best);
        with(game.step(200), keep_best);
        assert_eq!(text(&disk.files, "a.ini"), "best = 100\n");
        // The game may still hold the default that it was given.
        with(&mut game, |cx| cx.data.set("a.ini", "best", 5));
        game.step(1);
        assert_eq!(text(&disk.files, "a.ini.damaged1") == "best = 100\n", bad_reads == 3);
    }
}

#[test]
fn an_job_does_not_drop_a_failed_write_to_a_file_that_it_leaves_alone() {
    let disk = Disk { failures: Arc::new(2.into()), ..Disk::default() };
    let mut game = over(&disk);
    with(&mut game, |cx| cx.data.write("a", "kept").unwrap());
    let idle = footlight::engine::Job::new(["a"], &(), |_, _| Ok(()));
    with(game.step(1), |cx| cx.data.send(idle).unwrap());
    game.step(200);
    assert_eq!(text(&disk.files, "a"), "kept");
}

#[test]
fn a_replay_does_no_job_though_the_run_never_heard_its_outcome() {
    static GRANTS: AtomicU32 = AtomicU32::new(0);
    let screen = stage(|cx| {
        let grant = |_: &mut dyn Storage, _| {
            GRANTS.fetch_add(1, Relaxed);
            Ok(())
        };
        let _ = cx.data.send(footlight::engine::Job::new(["a"], &(), grant)).unwrap();
    });
    let mut live = game(8, 8).test(screen.clone());
    live.step(5);
    let script = live.into_recording().to_script();
    let (heard, rest): (Vec<_>, Vec<_>) = script.lines().partition(|it| it.contains(":errand:"));
    let folder = tempfile::tempdir().unwrap();
    let cut = folder.path().join("script");
    std::fs::write(&cut, rest.join("\n")).unwrap();
    game(8, 8).args(["--script".as_ref(), cut.as_os_str()]).test(screen).step(9);
    assert_eq!((heard.len(), GRANTS.load(Relaxed)), (1, 1));
}

#[test]
fn a_write_that_fails_is_told_of_and_tried_again_and_a_replay_is_told_the_same() {
    let screen = stage(|cx| cx.data.write("a", "kept").unwrap()).updating(|cx| {
        let failure = cx.data.failure().map(|error| (cx.time.tick, error.to_string()));
        cx.resources.get_or_default::<Vec<(u64, String)>>().extend(failure);
    });
    let told =
        |game: &Harness| game.services().resources.get::<Vec<(u64, String)>>().cloned().unwrap();
    let disk = Disk { failures: Arc::new(3.into()), ..Disk::default() };
    let mut live = game(8, 8).data(disk.clone()).test(screen.clone());
    let heard = told(live.step(200));
    assert_eq!(
        (&heard[0], text(&disk.files, "a")),
        (&(0, "a: the disk is full".into()), "kept".into())
    );
    assert!((10..100).contains(&heard.len()));

    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("replay");
    std::fs::write(&replay, live.into_recording().to_replay()).unwrap();
    let mut again = game(8, 8).args(["--replay".as_ref(), replay.as_os_str()]).test(screen);
    assert_eq!(told(again.step(200)), heard);
}

#[test]
fn what_fails_as_the_game_exits_is_tried_again() {
    let writes: [fn(&mut Context); 2] =
        [|cx| cx.data.set("a.ini", "b", 1), |cx| _ = save(cx, "one", 1)];
    for write in writes {
        let disk = Disk { failures: Arc::new(2.into()), ..Disk::default() };
        game(8, 8).data(disk.clone()).test(stage(|_| {}).cleaning_up(write)).finish();
        assert_eq!(disk.writes.load(Relaxed), 1);
    }
}

/// An engine whose frames wait for nothing, as in a window.
fn in_real_time(disk: &Disk, screen: Stage) -> Engine {
    let mut launch = Launch::new("Test", "1");
    (launch.data, launch.wait_for_assets) = (Box::new(disk.clone()), false);
    launch.settings_file = Some((Box::new(disk.clone()), "settings.ini".into()));
    let mut engine = Engine::new(launch);
    engine.set_frame(Box::new(Headless::new(uvec2(8, 8))));
    engine.set_renderer(Box::new(footlight::draw::CpuRenderer::new()));
    engine.services_mut().screens.push(screen);
    engine
}

#[test]
fn no_frame_waits_for_a_disk_that_is_stuck_and_no_queue_builds_up() {
    let disk = Disk::default();
    let gate = disk.gate.lock();
    let mut engine = in_real_time(
        &disk,
        stage(|_| {}).updating(|cx| {
            let tick = cx.time.tick;
            assert_eq!(load(cx, "one"), tick.checked_sub(1));
            assert_eq!(cx.data.read(&format!("other{tick}")), Ok(None));
            save(cx, "one", tick);
            cx.data.set("a.ini", "tick", tick);
            cx.data.write("b", tick.to_string()).unwrap();
            cx.settings.set("game.tick", tick);
        }),
    );
    assert!((0..300).all(|_| engine.step_tick()));
    drop(gate);
    engine.shut_down().unwrap();
    let texts = ["a.ini", "b", "settings.ini"].map(|name| text(&disk.files, name));
    assert_eq!(texts, ["tick = 299\n", "299", "[game]\ntick = 299\n"]);
    assert_eq!(with(&mut over(&disk), |cx| load(cx, "one")), Some(299));
    assert!(disk.writes.load(Relaxed) <= 6);
}

/// Does something at random to the files, and checks what it reads against what it has done.
fn meddle(cx: &mut Context) {
    let (name, value, action) = (cx.rng.range(0..4_u32), cx.rng.next_u32(), cx.rng.range(0..9_u32));
    let key = format!("{}{name}", action / 3);
    let known = cx.resources.get_or_default::<BTreeMap<String, u32>>();
    let expected =
        if action % 3 == 0 { known.insert(key.clone(), value) } else { known.get(&key).copied() };
    match action {
        // These are large enough for the game to forget its files now and then.
        0 => cx.data.write(&format!("f/{key}"), value.to_le_bytes().repeat(300_000)).unwrap(),
        1 => {
            let bytes = cx.data.read(&format!("f/{key}")).unwrap();
            assert_eq!(bytes.map(|it| u32::from_le_bytes(*it.last_chunk().unwrap())), expected);
        }
        2 => assert_eq!(cx.data.list("f").unwrap().contains(&key), expected.is_some()),
        3 => cx.data.set("a.ini", &key, value),
        4 | 5 => assert_eq!(cx.data.get("a.ini", &key, 0), expected.unwrap_or(0)),
        6 => _ = save(cx, &key, value),
        7 => assert_eq!(load(cx, &key), expected),
        _ => assert_eq!(
            cx.saves().list(1).unwrap().iter().any(|it| it.name == key),
            expected.is_some()
        ),
    }
}

#[test]
fn a_game_reads_what_it_wrote_however_late_the_disk_is_and_so_does_its_replay() {
    let screen = || stage(|_| {}).updating(meddle);
    let (disk, mut rng) = (Disk::default(), fastrand::Rng::with_seed(3));
    let mut engine = in_real_time(&disk, screen());
    for _ in 0..20 {
        let _gate = rng.bool().then(|| disk.gate.lock());
        assert!((0..rng.u8(..60)).all(|_| engine.step_tick()), "{:?}", engine.failure());
    }
    engine.shut_down().unwrap();

    let mut live = game(8, 8).check_determinism().test(screen());
    let hash = live.step(400).state_hash();
    let (folder, recording) = (tempfile::tempdir().unwrap(), live.into_recording());
    let replay = folder.path().join("replay");
    std::fs::write(&replay, recording.to_replay()).unwrap();
    let mut again = game(8, 8).args(["--replay".as_ref(), replay.as_os_str()]).test(screen());
    assert_eq!(again.step(400).state_hash(), hash);
}

#[test]
fn a_list_of_slots_journals_none_of_their_data() {
    let files = MemoryFiles::default();
    with(&mut over(&files), |cx| save(cx, "one", "the treasure is under the oak".to_owned()));
    let mut game = over(&files);
    assert!(with(&mut game, |cx| cx.saves().list(1).unwrap())[0].can_load());
    let script = game.into_recording().to_script();
    assert!(script.contains("one.save") && !script.contains("treasure"), "{script}");
}

#[test]
fn a_save_that_could_not_be_loaded_again_fails_and_leaves_the_old_one() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Bag {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        items: Vec<u8>,
    }
    let mut game = over(&MemoryFiles::default());
    let tickets =
        [vec![1], vec![]].map(|items| with(game.step(2), |cx| save(cx, "one", Bag { items })));
    let outcomes =
        with(game.step(2), |cx| tickets.map(|ticket| cx.saves().outcome(ticket).unwrap()));
    assert!(
        outcomes[0].is_ok() && outcomes[1].clone().unwrap_err().to_string().contains("`items`")
    );
    assert_eq!(with(&mut game, |cx| load(cx, "one")), Some(Bag { items: vec![1] }));
}

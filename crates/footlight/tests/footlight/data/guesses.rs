//! Online, what a tick that was only a guess may do outside.

use super::*;
use footlight::OnlineStatus;

fn online(game: &Harness) -> &Online {
    game.services().modules.get().unwrap()
}

fn play_to(games: &mut [Harness], tick: u64) {
    let is_behind = |game: &Harness| game.is_running() && game.services().time.tick < tick;
    for _ in 0..20_000 {
        if !games.iter().any(is_behind) {
            return;
        }
        games.iter_mut().for_each(|game| _ = game.step(1));
    }
    panic!("the games are stuck");
}

/// Games that have met, each with its folder and its flags, after waiting for different times.
fn party(screen: Stage, players: &[(MemoryFiles, &str)]) -> Vec<Harness> {
    let mut games = Vec::from_iter(players.iter().map(|(files, flags)| {
        let screen = screen.clone();
        let online = Online::new(move |game, _| {
            game.screens.push(screen.clone());
            Ok(())
        });
        let game = game(8, 8)
            .assets(MemoryFiles::default().with("a.ini", "b = 1"))
            .setting("net.timeout_ms", 60_000);
        let game = game.bindings(Bindings::new().bind("shield", Key::KeyS)).data(files.clone());
        game.args(flags.split_whitespace()).online(online.build("one")).test(stage(|_| {}))
    }));
    online(games[0].step(3)).host("127.0.0.1:0", players.len(), "");
    let OnlineStatus::Waiting { address: Some(address), .. } = online(games[0].step(1)).status()
    else {
        panic!("it is not hosting")
    };
    games[1..].iter_mut().for_each(|game| online(game.step(17)).join(&address.to_string()));
    while games.iter().any(|game| game.services().local_player().is_none()) {
        games.iter_mut().for_each(|game| _ = game.step(1));
    }
    games.sort_by_key(|game| game.services().local_player());
    games
}

/// On tick 65 the second player dies for good, unless their shield is up.
fn duel() -> Stage {
    let screen = stage(|_| {}).updating(|cx| {
        if cx.time.tick == 65 && !cx.input.player(1).held("shield") {
            cx.saves().delete("hero").unwrap();
            cx.data.set("a.ini", "died", true);
            cx.resources.insert(true);
            cx.modules.get::<Online>().unwrap().leave();
        } else if cx.time.tick == 65 {
            save(cx, "victory", 1);
        }
    });
    screen.cleaning_up(|cx| cx.data.set("b.ini", "dead", cx.resources.get::<bool>().is_some()))
}

/// The host has run ahead, and guessed that the second player dies.
fn guessing(players: usize) -> (Vec<Harness>, MemoryFiles) {
    let folders = Vec::from_iter((0..players).map(|_| (MemoryFiles::default(), "")));
    with(&mut over(&folders[0].0), |cx| save(cx, "hero", 7));
    let mut games = party(duel(), &folders);
    play_to(&mut games, 50);
    assert!(games[0].step(20).services().resources.get::<bool>().is_some());
    (games, folders[0].0.clone())
}

fn kept(files: &MemoryFiles) -> [bool; 3] {
    ["saves/hero.save", "a.ini", "saves/victory.save"].map(|name| files.get(name).is_some())
}

#[test]
fn a_wrong_guess_changes_no_file_and_what_really_happened_does() {
    for players in [2, 3] {
        let (mut games, files) = guessing(players);
        games[1].down(Key::KeyS);
        play_to(&mut games, 300);
        assert_eq!(kept(&files), [true, false, true]);
        assert!(matches!(online(&games[0]).status(), OnlineStatus::Playing { .. }));
    }
}

#[test]
fn a_right_guess_is_acted_on_once_it_is_certain() {
    let (mut games, files) = guessing(2);
    assert_eq!(kept(&files), [true, false, false]);
    play_to(&mut games, 300);
    assert_eq!(kept(&files), [false, true, false]);
    assert_eq!(games[0].services().local_player(), None);
}

#[test]
fn a_game_that_is_closed_during_a_guess_saves_what_it_is_sure_of() {
    let (mut games, files) = guessing(2);
    assert!(!games[0].send(Event::CloseRequested).step(1).is_running());
    games.remove(0).finish();
    assert_eq!(
        (kept(&files), text(&files, "b.ini")),
        ([true, false, false], "dead = false\n".into())
    );
}

#[test]
fn games_that_save_and_ask_how_it_went_stay_in_step() {
    let screen = stage(|_| {}).updating(|cx| {
        let last = cx.resources.get().and_then(|&ticket| cx.data.outcome(ticket));
        *cx.resources.get_or_default::<u32>() += u32::from(last.is_some());
        if cx.time.tick % 7 == 0 {
            let ticket = save(cx, "auto", cx.time.tick);
            cx.resources.insert(ticket);
        }
    });
    let files = [(); 2].map(|()| (MemoryFiles::default(), ""));
    let mut games = party(screen, &files);
    games[0].step(9);
    play_to(&mut games, 350);
    assert!(
        files
            .iter()
            .all(|(files, _)| with(&mut over(files), |cx| load::<u64>(cx, "auto")) > Some(300))
    );
}

#[test]
fn games_that_met_on_different_ticks_stop_on_the_same_one() {
    let screen = || stage(|_| {}).updating(|cx| _ = cx.rng.next_u32());
    for (limits, ends) in
        [(["--ticks 205"; 2], [205; 2]), (["--ticks 195", "--ticks 400"], [195, 400])]
    {
        let mut games = party(screen(), &limits.map(|flags| (MemoryFiles::default(), flags)));
        play_to(&mut games, u64::MAX);
        assert_eq!([0, 1].map(|at| games[at].services().time.tick), ends);
        assert_eq!(Vec::from_iter(games.into_iter().map(Harness::finish)), [0, 0]);
    }
}

#[test]
fn an_asset_that_nothing_holds_leaves_memory_and_is_there_at_once_when_it_is_next_asked_for() {
    let screen = stage(|_| {}).updating(|cx| {
        if cx.time.tick % 300 == 0 {
            let file = cx.assets.load_in_background::<footlight::formats::ini::Ini>("a.ini");
            assert_eq!(file.is_loading(), cx.time.tick == 0);
            cx.state.insert(file);
        } else if cx.time.tick % 300 == 10 {
            cx.state.remove::<Handle<footlight::formats::ini::Ini>>();
        }
    });
    let mut games = party(screen, &[(); 2].map(|()| (MemoryFiles::default(), "")));
    for (tick, is_held) in [(5, true), (250, false), (305, true)] {
        play_to(&mut games, tick);
        assert_eq!(games[0].services().assets.list().iter().any(|it| it.path == "a.ini"), is_held);
    }
}

//! Several engines in one process, playing each other over loopback.

#[allow(dead_code, reason = "the tests of many crates share it")]
#[path = "../../../footlight/tests/footlight/stage.rs"]
mod stage;

use crate::stage::{game, ink};
use footlight::prelude::*;
use footlight::testing::Harness;
use footlight::{ErrorKind, MemoryFiles, OnlineStatus};
use std::net::{SocketAddr, UdpSocket};

/// What each player has done, as the shared simulation sees it.
#[derive(Clone, Debug, Default, PartialEq)]
struct Arena {
    choice: String,
    lives: u32,
    luck: u32,
    places: [f32; 4],
    jumps: [u32; 4],
    left: Vec<usize>,
    /// Keys, focus and the like.
    strays: u32,
    votes: u32,
}

impl Screen for Arena {
    fn init(&mut self, cx: &mut Context) -> Result {
        (self.lives, self.luck) = (cx.settings.get("game.lives", 0), cx.rng.next_u32());
        cx.scene.spawn(Node::new("Vote"), Button::new("Vote"));
        Ok(())
    }

    fn event(&mut self, _: &mut Context, event: &Event) -> Result<Flow> {
        match *event {
            Event::PlayerLeft(player) => self.left.push(player),
            Event::ActionDown(_) | Event::ActionUp(_) | Event::ActionAxis(..) => {}
            _ => self.strays += 1,
        }
        Ok(Flow::Pass)
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        for player in 0..4 {
            self.places[player] += cx.input.player(player).axis("run");
            self.jumps[player] += u32::from(cx.input.player(player).pressed("jump"));
        }
        self.votes += u32::from(cx.ui().clicked("Vote"));
        // The host can quit, unless the second player is running.
        if cx.input.pressed("quit") && cx.input.player(1).axis("run") == 0.0 {
            cx.app.quit(5);
        }
        Ok(())
    }
}

#[derive(Clone, Debug)]
struct Title;

impl Screen for Title {
    fn update(&mut self, cx: &mut Context) -> Result {
        cx.resources.insert(cx.rng.next_u32());
        if cx.input.pressed(Key::KeyH) {
            cx.modules.get::<Online>().unwrap().host("127.0.0.1:0", 2, "from the title");
        }
        Ok(())
    }
}

fn arena(build: &str) -> Game {
    let online = Online::new(|game, meeting| {
        game.screens.push(Arena { choice: meeting.choice.clone(), ..Arena::default() });
        Ok(())
    });
    let bindings = Bindings::new()
        .bind("run", (Key::KeyA, Key::KeyD))
        .bind("run", PadAxis::LeftX)
        .bind("jump", Key::KeyJ)
        .bind("quit", Key::KeyQ)
        .bind("pause", Key::KeyP);
    let game = game(320, 240).bindings(bindings).setting("net.timeout_ms", 60_000);
    let assets = MemoryFiles::default().with("levels/one.txt", "#");
    game.assets(assets).online(online.build(build).menu("pause"))
}

fn usual() -> Game {
    arena("one")
}

fn online(game: &Harness) -> &Online {
    game.services().modules.get().unwrap()
}

fn address(host: &mut Harness) -> SocketAddr {
    match online(host.step(1)).status() {
        OnlineStatus::Waiting { address: Some(address), .. } => address,
        other => panic!("{other:?}"),
    }
}

fn host(game: Game, players: usize) -> (Harness, SocketAddr) {
    let mut host = game.test(Title);
    online(&host).host("127.0.0.1:0", players, "meadow");
    let address = address(&mut host);
    (host, address)
}

fn join(game: Game, address: SocketAddr) -> Harness {
    let guest = game.test(Title);
    online(&guest).join(&address.to_string());
    guest
}

/// Gives all their turns until `done`.
#[track_caller]
fn until(games: &mut [Harness], done: impl Fn(&[Harness]) -> bool) {
    for _ in 0..20_000 {
        if done(games) {
            return;
        }
        games.iter_mut().for_each(|game| _ = game.step(1));
    }
    panic!("still not so: {:?}", Vec::from_iter(games.iter().map(|it| online(it).status())));
}

fn tick(game: &Harness) -> u64 {
    game.services().time.tick
}

/// Plays until all have run `ticks` more than the furthest has now.
#[track_caller]
fn play(games: &mut [Harness], ticks: u64) {
    until(games, |games| games.iter().all(Harness::shows::<Arena>));
    let end = games.iter().map(tick).max().unwrap() + ticks;
    until(games, |games| games.iter().all(|game| tick(game) >= end));
}

/// In the order of their players.
fn party(games: impl IntoIterator<Item = Game>) -> Vec<Harness> {
    let mut games = Vec::from_iter(games).into_iter();
    let players = games.len();
    let (first, address) = host(games.next().unwrap(), players);
    let mut party =
        Vec::from_iter([first].into_iter().chain(games.map(|game| join(game, address))));
    play(&mut party, 10);
    party.sort_by_key(|game| game.services().local_player());
    party
}

/// What all agree on, once the input has settled.
#[track_caller]
fn agreed(games: &mut [Harness]) -> Arena {
    play(games, 50);
    games.iter().for_each(|game| assert_eq!(game.screen::<Arena>(), games[0].screen()));
    games[0].screen::<Arena>().clone()
}

fn refusal(mut host: Harness, mut guest: Harness) -> String {
    let error = (0..20_000).find_map(|_| (host.step(1), guest.try_step(1)).1.err());
    assert!(host.is_running());
    error.unwrap().to_string()
}

#[test]
fn four_players_each_steer_their_own_by_their_own_bindings() {
    let rebound = usual().args(["--set", "player1.jump=KeyK"]);
    let mut games = party([rebound, usual(), usual(), usual()]);
    games[0].press(Key::KeyJ).press(Key::KeyK);
    // Two taps, neither of which lasts a tick.
    games[1].down(Key::KeyJ).up(Key::KeyJ).step(1).down(Key::KeyJ).up(Key::KeyJ);
    games[2].down(Key::KeyA).step(5).up(Key::KeyA);
    games[3].send(Event::PadAxis(0, PadAxis::LeftX, 0.6)).step(4).send(Event::PadDisconnected(0));
    let arena = agreed(&mut games);
    assert_eq!((arena.jumps, arena.strays), ([1, 2, 0, 0], 0));
    assert_eq!(arena.places.map(|x| (x * 10.0).round()), [0.0, 0.0, -50.0, 20.0]);
}

#[test]
fn the_game_starts_afresh_from_the_hosts_seed_choice_and_settings() {
    let game = |lives, more: &str| usual().setting("game.lives", lives).args(more.split(' '));
    let mut host = game(3, "--seed 1 --set audio.master=0.9").test(Title);
    let address = address(host.step(40).down(Key::KeyH).step(1));
    let mut guest = game(9, "--seed 2 --set audio.master=0.2 --set window.width=99").test(Title);
    online(guest.step(7)).join(&address.to_string());
    let games = &mut [host, guest];
    // That is long enough for hashes to be compared.
    play(games, 150);
    let arena = agreed(games);
    assert_eq!((&*arena.choice, arena.lives), ("from the title", 3));
    assert_eq!(games[1].services().resources.get::<u32>(), None);
    assert_eq!(games[1].services().settings.get("audio.master", 1.0), 0.2);

    online(&games[1]).leave();
    assert_eq!(games[1].step(1).services().settings.get("game.lives", 0), 9);
}

#[test]
fn any_player_works_a_shared_menu() {
    let mut games = party([usual(), usual().args(["--set", "ui.accept=KeyV"])]);
    games[0].press(Key::Enter);
    games[1].step(8).press(Key::Enter).press(Key::KeyV);
    assert_eq!(agreed(&mut games).votes, 2);
}

#[test]
fn a_shared_menu_is_fitted_to_a_window_of_another_size() {
    let mut games =
        party([usual(), usual().args(["--set", "window.width=900", "--set", "window.height=480"])]);
    agreed(&mut games);
    let [small, large] = [0, 1].map(|player| Rect::from(ink(&games[player].picture())));
    assert!(large.center().abs_diff_eq(vec2(450.0, 240.0), 3.0), "{large:?}");
    assert!(large.size().abs_diff_eq(small.size() * 2.0, 4.0), "{small:?} and {large:?}");
}

#[test]
fn local_menus_the_tools_and_the_window_do_not_disturb_the_game() {
    let mut games = party([usual(), usual().tools(true)]);
    games[0].down(Key::KeyD).step(3).send(Event::Focus(false)).send(Event::Resized(uvec2(50, 50)));
    games[1].down(Key::KeyD).step(2).press(Key::KeyP).press(Key::KeyJ);
    assert!(games[1].tree().contains("screen OnlineNotice blocks=input local"));
    games[1].press(Key::KeyP).press(Key::F12).press(Key::F9).press(Key::F8);
    play(&mut games, 10);
    games[1].press(Key::Backquote).type_text("edit Vote z 9").press(Key::Enter);
    play(&mut games, 150);
    let arena = agreed(&mut games);
    assert_eq!((arena.places, arena.jumps, arena.strays), ([3.0, 2.0, 0.0, 0.0], [0; 4], 0));
}

#[test]
fn another_build_other_assets_and_one_player_too_many_are_refused() {
    let modded = usual().asset_layer(MemoryFiles::default().with("levels/one.txt", "."));
    let slower = usual().setting("engine.tick_rate", 60);
    for (game, words) in
        [(arena("two"), "another build"), (slower, "tick rate"), (modded, "other assets")]
    {
        let (host, address) = host(usual(), 2);
        let message = refusal(host, join(game, address));
        assert!(message.contains(words) && message.contains(&address.to_string()), "{message}");
    }
    let (first, address) = host(usual(), 2);
    let cluttered = usual().asset_layer(MemoryFiles::default().with("levels/.DS_Store", "?"));
    let mut games = [first, join(cluttered, address)];
    play(&mut games, 1);
    let [first, _second] = games;
    assert!(refusal(first, join(usual(), address)).ends_with("the game is full"));
}

#[test]
fn a_host_that_never_answers_and_a_port_that_is_taken_are_errors() {
    let silent = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = silent.local_addr().unwrap();
    let mut guest = join(usual().setting("net.timeout_ms", 50), address);
    assert!(guest.try_step(20_000).unwrap_err().to_string().contains("does not answer"));

    let mut host = usual().test(Title);
    online(&host).host(&address.to_string(), 2, "");
    assert!(host.try_step(1).unwrap_err().to_string().contains("cannot host at `127.0.0.1:"));
}

#[test]
fn the_port_is_open_only_while_the_game_asks() {
    let mut game = usual().test(Title);
    assert_eq!(online(game.step(5)).status(), OnlineStatus::Offline);
    let address = address(game.down(Key::KeyH).step(1));
    assert!(UdpSocket::bind(address).is_err() && tick(game.step(5)) == 6);
    game.press(Key::Escape).step(3);
    assert!(UdpSocket::bind(address).is_ok() && tick(&game) > 6);
    assert_eq!((online(&game).status(), game.screens()), (OnlineStatus::Offline, vec!["Title"]));
}

#[test]
fn stray_and_damaged_packets_are_dropped() {
    // A real packet to spoil, which a guest sends to a socket of the test's own.
    let (stranger, mut hello) = (UdpSocket::bind("127.0.0.1:0").unwrap(), vec![0; 8192]);
    stranger.set_nonblocking(true).unwrap();
    let mut lost = join(usual(), stranger.local_addr().unwrap());
    let length = (0..20_000).find_map(|_| (lost.step(1), stranger.recv(&mut hello)).1.ok());
    hello.truncate(length.unwrap());

    let (first, address) = host(usual(), 2);
    let (mut games, mut rng) = (vec![first], fastrand::Rng::with_seed(2));
    for round in 0..200 {
        let mut bytes = hello.clone();
        match rng.u8(..3) {
            0 => bytes.truncate(rng.usize(..bytes.len())),
            1 => bytes[rng.usize(..hello.len())] ^= rng.u8(1..),
            _ => bytes = (0..rng.usize(..9000)).map(|_| rng.u8(..)).collect(),
        }
        stranger.send_to(&bytes, address).unwrap();
        games.iter_mut().for_each(|game| _ = game.step(1));
        if round == 100 {
            assert!(matches!(online(&games[0]).status(), OnlineStatus::Waiting { here: 1, .. }));
            games.push(join(usual(), address));
            play(&mut games, 1);
        }
    }
    games[1].press(Key::KeyJ);
    assert_eq!(agreed(&mut games).jumps, [0, 1, 0, 0]);
}

#[test]
fn games_that_drift_apart_are_stopped_on_both_machines() {
    struct Cheat;

    impl Module for Cheat {
        fn tick(&mut self, services: &mut Services) -> Result {
            if services.time.tick == 130 {
                services.rng.next_u32();
            }
            Ok(())
        }
    }

    let mut games = party([usual(), usual().module(Cheat)]);
    let _ =
        (0..20_000).find(|_| games.iter_mut().filter_map(|it| it.try_step(1).err()).count() == 2);
    for game in &mut games {
        let error = game.try_step(1).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Diverged);
        assert!(error.to_string().ends_with("by tick 200"), "{error}");
    }
}

#[test]
fn the_rest_play_on_when_one_leaves_or_falls_silent_until_the_host_goes() {
    let mut games = party([usual(), usual(), usual(), usual()]);
    games[1].down(Key::KeyD);
    play(&mut games, 120);
    games[1].press(Key::KeyP).press(Key::ArrowDown).press(Key::Enter).step(1);
    let leaver = games.remove(1);
    assert_eq!(leaver.screen::<Arena>().left, [0, 2, 3]);
    play(&mut games, 150);
    let arena = agreed(&mut games);
    assert_eq!((&arena.left[..], arena.places), (&[1][..], agreed(&mut games).places));

    let _frozen = games.pop();
    until(&mut games, |games| {
        matches!(online(&games[0]).status(), OnlineStatus::Playing { stalled: true, .. })
    });
    games[0].engine_mut().services_mut().settings.set("net.timeout_ms", 2000);
    until(&mut games, |games| games.iter().all(|game| game.screen::<Arena>().left == [1, 3]));
    games[0].engine_mut().services_mut().settings.set("net.timeout_ms", 60_000);
    games[1].press(Key::KeyJ);
    assert_eq!(agreed(&mut games).jumps, [0, 0, 1, 0]);

    assert!(!games.remove(0).send(Event::CloseRequested).step(1).is_running());
    until(&mut games, |games| games[0].services().local_player().is_none());
    assert_eq!(online(&games[0]).status(), OnlineStatus::Alone("the host has left".into()));
    assert_eq!(games[0].screen::<Arena>().left, [1, 3, 0]);
}

#[test]
fn a_quit_on_a_wrong_guess_is_taken_back_and_a_real_one_ends_both() {
    let mut games = party([usual(), usual()]);
    // The host runs ahead and quits, guessing that the other stands still.
    games[0].step(15).press(Key::KeyQ).step(5);
    let ended = tick(&games[0]);
    assert_eq!(tick(games[0].step(2)), ended);
    games[1].down(Key::KeyD);
    play(&mut games, 100);

    games[1].up(Key::KeyD);
    play(&mut games, 40);
    games[0].press(Key::KeyQ);
    until(&mut games, |games| !games.iter().any(Harness::is_running));
    assert_eq!(games[0].state_hash(), games[1].state_hash());
    assert_eq!(Vec::from_iter(games.into_iter().map(Harness::finish)), [5, 5]);
}

#[test]
fn a_recording_of_an_online_game_replays_with_no_network() {
    let mut games = party([usual().setting("game.lives", 3), usual().check_determinism()]);
    games[0].step(20).press(Key::KeyJ);
    games[1].down(Key::KeyD).press(Key::KeyJ);
    play(&mut games, 40);
    drop(games.remove(0));
    let mut guest = games.remove(0);
    guest.step(3).press(Key::Enter).press(Key::KeyJ);
    let (arena, hash) = (guest.screen::<Arena>().clone(), guest.state_hash());
    assert_eq!((arena.jumps, arena.lives, &arena.left[..]), ([2, 1, 0, 0], 3, &[0][..]));

    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("run.txt");
    std::fs::write(&script, guest.into_recording().to_script()).unwrap();
    let mut again = usual().args(["--script".into(), script]).test(Title);
    assert_eq!((again.step(u64::MAX).screen::<Arena>().clone(), again.state_hash()), (arena, hash));
}

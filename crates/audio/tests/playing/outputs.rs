//! Where the mix goes, and that the simulation is the same wherever that is.

use super::*;
use footlight::engine::{AudioModule, SoundDevice, SoundFeed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

/// Plays a sound again whenever the last has ended.
fn relay() -> Stage {
    let blip = sound("blip", 44_100, 1500, |frame| (frame * 0.1).sin() / 2.0);
    script(move |cx, _| {
        let id = *cx.state.get_or_default::<VoiceId>();
        if !cx.audio().voice(id).is_playing() {
            let pitch = cx.rng.range(0.5..2.0);
            let id = cx.audio().play(&blip).pitch(pitch).id();
            cx.state.insert(id);
        }
    })
}

#[test]
fn the_simulation_is_the_same_whether_or_not_it_is_heard() {
    let [mut heard, mut unheard] = [(); 2].map(|()| start(relay()));
    assert!(heard.listen(50).rms()[0] > 0.2);
    let state = |game: &Harness| format!("{:?}", game.services().resources);
    assert_eq!(state(&heard), state(unheard.step(50)));
    assert!(heard.played().len() > 5);
}

#[test]
fn ticks_of_any_rate_add_up_to_the_same_sound() {
    let second = |rate: u32| {
        let game = game(16, 16).setting("engine.tick_rate", rate);
        game.test(stage(|cx| _ = cx.audio().play(&clock()))).listen(rate.into())
    };
    assert!(second(100) == second(7) && second(100) == second(144));
}

#[test]
fn audio_out_saves_the_mix_of_every_tick() {
    let folder = tempfile::tempdir().unwrap();
    let (data, out) = (folder.path().join("data"), folder.path().join("new/out.wav"));
    let run = |flags: &str, out: &std::path::Path| {
        let flags = flags.split(' ').chain(["--log", "off", "--data-dir", data.to_str().unwrap()]);
        game(16, 16).args(flags.chain(["--audio-out", out.to_str().unwrap()])).run(relay())
    };
    assert_eq!(run("--ticks 30", &out), ExitCode::from(2));
    assert_eq!(run("--headless --ticks 30", folder.path()), ExitCode::from(1));
    let [first, second] = [(); 2].map(|()| {
        assert_eq!(run("--headless --ticks 30", &out), ExitCode::SUCCESS);
        std::fs::read(&out).unwrap()
    });
    assert!(first == second && std::fs::read_dir(out.parent().unwrap()).unwrap().count() == 1);
    let (saved, mix) = (Sound::parse("out.wav", &first).unwrap(), start(relay()).listen(30));
    assert_eq!((saved.frames(), saved.rate(), saved.channels()), (30 * TICK as u64, RATE, 2));
    let mut pairs = saved.samples().iter().zip(mix.frames.as_flattened());
    assert!(pairs.all(|(saved, mixed)| (saved - mixed).abs() <= 0.5 / 32768.0));
}

/// Plays a clock from the start, and a tone for each key: 400 Hz for A, and 800 Hz for B.
fn keyboard() -> Harness {
    let (clock, low, high) = (clock(), tone(400), tone(800));
    start(script(move |cx, _| {
        if cx.time.tick == 0 {
            cx.audio().play(&clock);
        }
        for (key, tone) in [(Key::KeyA, &low), (Key::KeyB, &high)] {
            if cx.input.pressed(key) {
                cx.audio().play(tone).volume(0.3);
            }
        }
    }))
}

/// Plays ticks 10 to 17 with the presses `guessed`, and then again with those that were `real`.
fn rolled_back(guessed: &[(u64, Key)], real: &[(u64, Key)]) -> (Harness, Vec<[f32; 2]>) {
    let events = |presses: &[(u64, Key)], tick| {
        Vec::from_iter(presses.iter().filter(|it| it.0 == tick).map(|it| Event::KeyDown(it.1)))
    };
    let mut game = keyboard();
    let (mut frames, then) = (game.listen(10).frames, game.snapshot());
    for tick in 10..18 {
        events(guessed, tick).into_iter().for_each(|event| _ = game.send(event));
        frames.extend(game.listen(1).frames);
    }
    game.restore(&then);
    (10..18).for_each(|tick| game.engine_mut().run_tick(events(real, tick)).unwrap());
    frames.extend(game.listen(3).frames);
    (game, frames)
}

#[test]
fn ticks_that_are_run_again_are_not_heard_again() {
    let (mut game, frames) = rolled_back(&[(12, Key::KeyA)], &[(12, Key::KeyA)]);
    let mut straight = keyboard();
    let mut expected = straight.listen(12).frames;
    expected.extend(straight.down(Key::KeyA).listen(9).frames);
    assert!(frames == expected);
    assert_eq!(game.played(), ["clock", "400"]);
}

#[test]
fn a_rollback_stops_the_sound_that_was_wrong_and_starts_the_one_that_was_missed() {
    let (mut game, _) = rolled_back(&[(12, Key::KeyA)], &[(12, Key::KeyB)]);
    let mix = game.listen(10);
    assert!(mix.tone(400.0)[0] < 0.01 && mix.tone(800.0)[0] > 0.05, "{mix:?}");
    assert_eq!(game.played(), ["clock", "400", "800"]);
}

#[test]
fn a_sound_that_a_rollback_moves_or_renumbers_plays_once() {
    let (mut game, _) = rolled_back(&[(12, Key::KeyA)], &[(11, Key::KeyB), (15, Key::KeyA)]);
    assert!(game.listen(10).tone(400.0)[0] > 0.05);
    assert_eq!(game.played(), ["clock", "400", "800"]);
}

#[test]
fn a_game_that_is_rewound_is_heard_from_there() {
    let mut game = keyboard();
    game.listen(5);
    let then = game.snapshot();
    game.listen(40);
    assert_near([last(game.restore(&then), 3)], [0.08]);
}

/// Headphones that a test plugs in, at a rate, and pulls out.
#[derive(Clone, Default)]
struct Headphones(Arc<Mutex<(Option<u32>, Option<SoundFeed>)>>);

impl SoundDevice for Headphones {
    fn open(&mut self, connect: &mut dyn FnMut(u32) -> SoundFeed) -> Result {
        let (rate, feed) = &mut *self.0.lock().unwrap();
        *feed = Some(connect(rate.ok_or_else(|| Error::new("unplugged"))?));
        Ok(())
    }

    fn is_open(&mut self) -> bool {
        self.0.lock().unwrap().1.is_some()
    }
}

impl Headphones {
    /// Plugs them in, and runs frames with no ticks until the game has noticed. Then it runs two
    /// ticks, and returns the last sample of the second.
    fn plug_in(&self, game: &mut Harness, rate: u32) -> f32 {
        self.0.lock().unwrap().0 = Some(rate);
        for _ in 0..30_000 {
            game.engine_mut().step(Duration::ZERO);
            let audio = game.services().modules.get::<AudioModule>().unwrap();
            if audio.device_rate() == Some(rate) {
                let mut samples = vec![0.0; rate as usize / 100];
                for _ in 0..2 {
                    game.step(1);
                    self.0.lock().unwrap().1.as_mut().unwrap().fill(&mut samples, 1);
                }
                return samples[samples.len() - 1];
            }
            std::thread::sleep(Duration::from_millis(2));
        }
        panic!("the device was never opened");
    }
}

#[test]
fn a_device_that_comes_back_joins_the_music_where_it_has_got_to() {
    let headphones = Headphones::default();
    let game = game(16, 16).module(AudioModule::with_device(headphones.clone()));
    let mut game = game.test(stage(|cx| _ = cx.audio().play_music(&clock(), 0.0)));
    assert_near([headphones.plug_in(game.step(20), 44_100)], [0.22]);
    *headphones.0.lock().unwrap() = (None, None);
    assert_near([headphones.plug_in(game.step(150), 96_000)], [0.74]);
}

#[test]
fn a_suspended_game_is_silent_and_its_music_keeps_its_place() {
    let headphones = Headphones::default();
    let game = game(16, 16).module(AudioModule::with_device(headphones.clone()));
    let mut game = game.test(stage(|cx| _ = cx.audio().play_music(&clock(), 0.0)));
    let before = headphones.plug_in(game.step(20), 48_000);
    let mut listen = |suspended, frames| {
        game.engine_mut().set_suspended(suspended);
        let mut samples = vec![1.0; frames];
        headphones.0.lock().unwrap().1.as_mut().unwrap().fill(&mut samples, 1);
        samples
    };
    assert!(listen(true, 24_000).iter().all(|&sample| sample == 0.0));
    assert_near([listen(false, 1)[0]], [before]);
}

#[test]
fn a_device_that_hangs_holds_up_neither_the_start_nor_the_end() {
    let headphones = Headphones::default();
    let _hung = headphones.0.lock().unwrap();
    let mut game = game(16, 16).module(AudioModule::with_device(headphones.clone())).test(relay());
    assert!(game.step(20).played().len() > 1);
    assert_eq!(game.finish(), 0);
}

//! Where the mix goes, and that the simulation is the same wherever that is.

use super::*;
use footlight::{AudioModule, Resources, SoundDevice, SoundFeed};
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

/// Puts the game's resources and clock back, from within a frame, as a rollback does.
#[derive(Default)]
struct Rollback(Option<(Resources, u64)>);

impl Module for Rollback {
    fn process(&mut self, services: &mut Services, _: Duration) -> Result {
        if let Some(snapshot) = self.0.take() {
            (services.resources, services.time.tick) = snapshot;
        }
        Ok(())
    }
}

fn two_sounds() -> Harness {
    let (clock, tone) = (clock(), tone(400));
    game(16, 16).module(Rollback::default()).test(script(move |cx, _| match cx.time.tick {
        0 => _ = cx.audio().play(&clock),
        12 => _ = cx.audio().play(&tone),
        _ => {}
    }))
}

#[test]
fn ticks_that_are_run_again_are_not_heard_again() {
    let mut game = two_sounds();
    let mut frames = game.listen(10).frames;
    let snapshot = (game.services().resources.clone(), 10);
    frames.extend(game.listen(5).frames);
    services(&mut game).modules.get_mut::<Rollback>().unwrap().0 = Some(snapshot);
    game.engine().step(Duration::from_millis(50));
    assert_eq!(game.services().time.tick, 15);
    frames.extend(game.listen(5).frames);
    assert!(frames == two_sounds().listen(20).frames);
    assert_eq!(game.played(), ["clock", "400"]);
}

#[test]
fn a_game_that_is_rewound_is_heard_from_there() {
    let mut game = two_sounds();
    game.listen(5);
    let snapshot = (game.services().resources.clone(), 5);
    game.listen(40);
    let services = services(&mut game);
    (services.resources, services.time.tick) = snapshot;
    assert_near([last(&mut game, 3)], [0.08]);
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
            game.engine().step(Duration::ZERO);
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
fn a_device_that_hangs_holds_up_neither_the_start_nor_the_end() {
    let headphones = Headphones::default();
    let _hung = headphones.0.lock().unwrap();
    let mut game = game(16, 16).module(AudioModule::with_device(headphones.clone())).test(relay());
    assert!(game.step(20).played().len() > 1);
    assert_eq!(game.finish(), 0);
}

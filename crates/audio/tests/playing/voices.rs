//! What each setting of a voice does to the mix.

use super::*;
use footlight::MemoryFiles;

#[test]
fn a_sound_asked_for_by_path_is_heard_whole_on_that_tick() {
    let files = MemoryFiles::default().with("click.wav", wav(&[16384, -8192, 4096]));
    let mut game = game(16, 16).assets(files).test(script(|cx, tick| {
        if tick == 2 {
            cx.audio().play("click.wav");
            cx.audio().play("missing.wav");
        }
    }));
    let mut expected = vec![[0.0; 2]; 4 * TICK];
    expected[2 * TICK..][..3].copy_from_slice(&[[0.5; 2], [-0.25; 2], [0.125; 2]]);
    assert!(game.listen(4).frames == expected);
    assert_eq!(game.played(), ["click.wav"]);
    assert!(game.played().is_empty());
}

#[test]
fn volumes_multiply_through_the_buses_and_follow_the_settings_at_once() {
    let game = game(16, 16).setting("audio.music", 0.5).args(["--set", "audio.speech=0.2"]);
    let mut game = game.test(stage(|cx| {
        cx.audio().play(&tone(400)).volume(0.5);
        cx.audio().play_music(&tone(600), 0.0);
        cx.audio().play(&tone(800)).bus("speech");
    }));
    let heard = |game: &mut Harness| {
        let mix = game.listen(2);
        [400.0, 600.0, 800.0].map(|hertz| mix.tone(hertz)[0] * 4.0)
    };
    assert_near(heard(&mut game), [0.5, 0.5, 0.2]);
    services(&mut game).settings.set("audio.master", 0.5);
    services(&mut game).settings.set("audio.effects", 0.4);
    services(&mut game).settings.set("audio.music", "loud");
    game.listen(1);
    assert_near(heard(&mut game), [0.1, 0.25, 0.1]);
    services(&mut game).settings.set("audio.master", 0);
    game.listen(1);
    assert!(game.listen(1).is_silent());
}

#[test]
fn panning_keeps_the_power() {
    let panned = |pan| playing(move |cx| _ = cx.audio().play(&level(0.5)).pan(pan)).listen(1).rms();
    assert_eq!(panned(0.0), [0.5; 2]);
    assert_near(panned(-1.0), [0.707, 0.0]);
    assert_near(panned(0.5), [0.354, 0.612]);
    assert_near(panned(9.0), [0.0, 0.707]);
    assert_eq!(panned(f32::NAN), [0.5; 2]);
}

#[test]
fn pitch_changes_the_note_and_the_length() {
    let mut game = start(stage(|_| {}));
    let id = services(&mut game).audio().play(&tone(400)).pitch(2.0).id();
    assert_near(game.listen(49).tone(800.0), [0.25; 2]);
    assert!(services(&mut game).audio().voice(id).is_playing());
    assert!(!game.listen(1).is_silent());
    assert!(!services(&mut game).audio().voice(id).is_playing());
    assert!(game.listen(1).is_silent());
}

#[test]
fn a_sound_keeps_its_note_at_any_rate() {
    for rate in [8000, 22_050, 44_100, 192_000] {
        let tone =
            sound("a", rate, rate / 5, |frame| (TAU * 500.0 * frame / rate as f32).sin() / 2.0);
        let mix = playing(move |cx| _ = cx.audio().play(&tone)).listen(20);
        assert_near([mix.tone(500.0)[0], mix.rms()[0]], [0.5, 0.354]);
    }
}

#[test]
fn fades_are_smooth_and_end_on_time() {
    let mut game = start(stage(|_| {}));
    let id = services(&mut game).audio().play(&level(0.5)).fade_in(0.2).id();
    let mut frames = game.listen(20).frames;
    services(&mut game).audio().voice(id).fade_to(0.2, 0.2);
    frames.extend(game.listen(20).frames);
    for _ in 0..21 {
        services(&mut game).audio().voice(id).fade_out(0.2);
        frames.extend(game.listen(1).frames);
    }
    let at = [0, 10, 20, 30, 40, 50, 60].map(|tick| frames[tick * TICK][0]);
    assert_near(at, [0.0, 0.354, 0.5, 0.3, 0.1, 0.071, 0.0]);
    assert!(frames.windows(2).all(|pair| (pair[1][0] - pair[0][0]).abs() < 1e-4));
    assert!(!services(&mut game).audio().voice(id).is_playing());
}

#[test]
fn stopping_and_seeking_make_no_click() {
    let mut game = start(stage(|_| {}));
    let id = services(&mut game).audio().play(&clock()).id();
    let mut frames = game.listen(2).frames;
    services(&mut game).audio().voice(id).seek(0.8);
    frames.extend(game.listen(2).frames);
    assert_near([frames[4 * TICK - 1][0]], [0.82]);
    assert_near([services(&mut game).audio().voice(id).position().unwrap()], [0.82]);
    services(&mut game).audio().voice(id).stop();
    frames.extend(game.listen(1).frames);
    assert!(frames.windows(2).all(|pair| (pair[1][0] - pair[0][0]).abs() < 0.002));
    assert!(game.listen(1).is_silent());
}

#[test]
fn a_loop_is_exact_to_the_sample() {
    let steps = sound("steps", RATE, 1000, |frame| frame / 1024.0);
    let mix = playing(move |cx| _ = cx.audio().play(&steps).loop_frames(101..778)).listen(10);
    let expected = (0..101).chain((101..778).cycle()).map(|frame| [frame as f32 / 1024.0; 2]);
    assert!(mix.frames.into_iter().eq(expected.take(10 * TICK)));
}

#[test]
fn a_loop_has_no_seam_when_it_is_resampled() {
    let wave = |seconds: f32| (TAU * 300.0 * seconds).sin() / 2.0;
    let cycles = sound("cycles", 44_100, 441, |frame| wave(frame / 44_100.0));
    let mix = playing(move |cx| _ = cx.audio().play(&cycles).looping(true)).listen(20);
    for (at, frame) in mix.frames.iter().enumerate().skip(2) {
        assert!((frame[0] - wave(at as f32 / RATE as f32)).abs() < 1e-4, "frame {at}");
    }
}

#[test]
fn streamed_music_loops_and_seeks_exactly_as_decoded_sound_does() {
    for name in ["tones.ogg", "tones.mp3", "headerless.mp3", "tones.flac", "surround.ogg"] {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/audio/files");
        let bytes = std::fs::read(format!("{folder}/{name}")).unwrap();
        let sound = Handle::new(name, Sound::parse(name, &bytes).unwrap());
        let music = Handle::new(name, Music::parse(name, &bytes).unwrap());
        for frames in [None, Some(0..3100), Some(2999..3150), Some(8500..10_000)] {
            let [decoded, streamed] = [false, true].map(|streamed| {
                let mut game = start(stage(|_| {}));
                let audio = services(&mut game).audio();
                let voice = if streamed { audio.play(&music) } else { audio.play(&sound) };
                let voice = voice.pitch(12.0).seek(0.1).looping(true);
                frames.clone().map(|frames| voice.loop_frames(frames));
                game.listen(12)
            });
            assert!(decoded == streamed && decoded.rms()[0] > 0.1, "{name}, {frames:?}");
        }
    }
}

#[test]
fn streamed_opus_and_chains_loop_and_seek_as_decoded_sound_does() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/audio/files");
    let files = ["voice.opus", "tones.ogg", "tones.opus"];
    let bytes = files.map(|name| std::fs::read(format!("{folder}/{name}")).unwrap()).concat();
    let sound = Handle::new("chain", Sound::parse("chain", &bytes).unwrap());
    let music = Handle::new("chain", Music::parse("chain", &bytes).unwrap());
    for frames in [0..72_000, 11_000..13_000, 30_000..45_000, 68_000..71_000] {
        let [decoded, streamed] = [false, true].map(|streamed| {
            let mut game = start(stage(|_| {}));
            let audio = services(&mut game).audio();
            let voice = if streamed { audio.play(&music) } else { audio.play(&sound) };
            voice.pitch(12.0).seek(0.1).looping(true).loop_frames(frames.clone());
            game.listen(20)
        });
        let pairs = decoded.frames.as_flattened().iter().zip(streamed.frames.as_flattened());
        let worst = pairs.fold(0.0, |worst: f32, (a, b)| worst.max((a - b).abs()));
        assert!(worst < 0.001 && decoded.rms()[0] > 0.1, "{frames:?}: {worst}");
    }
}

#[test]
fn a_sound_follows_its_node_round_the_listener() {
    let mut game = start(
        stage(|cx| {
            cx.scene.spawn(Node::new("ears").at(100.0, 0.0).scale(-1.0, 1.0), Listener::new(80.0));
            let bee = cx.scene.spawn(Node::new("bee"), ());
            cx.audio().play(&level(0.5)).looping(true).follow(bee);
        })
        .updating(|cx| {
            let bee = cx.scene.find("bee").unwrap_or_default();
            match [10.0, 55.0, 100.0, 145.0, 101.0].get(cx.time.tick as usize / 2) {
                Some(&x) => cx.scene.teleport(bee, vec2(x, 0.0)),
                None => _ = cx.scene.despawn(bee),
            }
        }),
    );
    let heard = [(); 6].map(|()| *game.listen(2).frames.last().unwrap());
    let expected = [[0.0; 2], [0.168, 0.056], [0.5; 2], [0.056, 0.168], [0.495, 0.505], [0.0; 2]];
    heard.into_iter().zip(expected).for_each(|(heard, expected)| assert_near(heard, expected));
}

#[test]
fn the_nearest_listener_hears() {
    let mut game = playing(|cx| {
        for x in [0.0, 500.0, 1000.0] {
            cx.scene.spawn(Node::new("ears").at(x, 0.0), Listener::new(10.0));
        }
        for point in cx.scene.query::<&mut Transform>().skip(1).take(1) {
            let audio = Audio::new(cx.resources, cx.assets, cx.screens);
            audio.play(&level(0.5)).at(point.position + vec2(0.0, 450.0)).range(800.0);
        }
    });
    assert_near(game.listen(1).rms(), [0.125; 2]);
}

#[test]
fn past_the_limit_the_least_important_voices_are_not_heard() {
    let mut game = game(16, 16).setting("audio.voices", 3).test(stage(|_| {}));
    let mut play = |hertz, priority, volume| {
        services(&mut game).audio().play(&tone(hertz)).priority(priority).volume(volume).id()
    };
    let ids = [play(200, 1, 0.4), play(400, 0, 1.0), play(600, 0, 1.0), play(800, 0, 0.8)];
    services(&mut game).audio().play_music(&tone(1000), 0.0).volume(0.2);
    let heard = |game: &mut Harness| {
        game.listen(1);
        let mix = game.listen(1);
        [200.0, 400.0, 600.0, 800.0, 1000.0].map(|hertz| mix.tone(hertz)[0] * 4.0)
    };
    assert_near(heard(&mut game), [0.4, 0.0, 1.0, 0.0, 0.2]);
    assert!(ids.iter().all(|&id| services(&mut game).audio().voice(id).is_playing()));
    services(&mut game).audio().voice(ids[0]).stop();
    assert_near(heard(&mut game), [0.0, 1.0, 1.0, 0.0, 0.2]);
}

#[test]
fn a_flood_of_sounds_is_turned_down_and_not_clipped() {
    let tone = tone(400);
    let mut game = playing(move |cx| (0..5000).for_each(|_| _ = cx.audio().play(&tone)));
    game.listen(1);
    let mix = game.listen(2);
    assert!(mix.peak()[0] <= 1.0 && mix.tone(400.0)[0] > 0.95 && mix.tone(1200.0)[0] < 0.01);
}

#[test]
fn an_edited_file_is_heard_from_the_same_place() {
    let files = MemoryFiles::default().with("tune.wav", wav(&[4096; 9600]));
    let game = game(16, 16).assets(files.clone()).hot_reload(true);
    let mut game = game.test(stage(|cx| _ = cx.audio().play_music("tune.wav", 0.0)));
    assert_eq!(last(&mut game, 10), 0.125);
    files.set("tune.wav", wav(&[[0; 4800], [8192; 4800]].concat()));
    assert_eq!(last(&mut game, 3), 0.25);
    files.set("tune.wav", *b"broken");
    assert_eq!(last(&mut game, 3), 0.25);
}

#[test]
fn varied_voices_differ_from_each_other_and_not_between_runs() {
    let times = || {
        let mut game = game(16, 16).test(stage(|_| {}));
        let play = |cx: &mut Context| cx.audio().play(&clock()).vary(0.2).id();
        let voices = game.in_screen(|_: &mut Stage, cx| [(); 8].map(|()| play(cx)));
        let time = |cx: &mut Context, id| cx.audio().voice(id).position().unwrap();
        game.step(50).in_screen(|_: &mut Stage, cx| voices.map(|id| time(cx, id)))
    };
    assert_eq!(times(), times());
    assert!(times().iter().all(|time| (0.39..0.61).contains(time)), "{:?}", times());
    assert!(times().iter().any(|&it| it < 0.48) && times().iter().any(|&it| it > 0.52));
}

#[test]
fn however_many_voices_are_paused_new_ones_are_heard_and_the_paused_go_on_where_they_were() {
    let (mut game, clock, mut paused) = (playing(|_| {}), clock(), Vec::new());
    for _ in 0..24 {
        let ids = Vec::from_iter(
            (0..64).map(|_| services(&mut game).audio().play(&clock).volume(0.1).id()),
        );
        assert!(!game.listen(2).is_silent());
        ids.iter().for_each(|&id| _ = services(&mut game).audio().voice(id).paused(true));
        game.listen(2);
        paused.extend(ids);
    }
    services(&mut game).audio().voice(paused[1500]).volume(1.0).paused(false);
    assert_near([last(&mut game, 30)], [0.32]);
}

#[test]
fn a_sound_that_follows_a_node_which_is_despawned_at_once_is_heard_from_where_that_was() {
    let mut game = playing(|cx| {
        cx.scene.spawn(Node::default(), Listener::new(100.0));
        let enemy = cx.scene.spawn(Node::default().at(5000.0, 0.0), ());
        cx.audio().play(&level(0.5)).follow(enemy);
        cx.scene.despawn(enemy);
    });
    assert!(game.listen(5).is_silent());
}

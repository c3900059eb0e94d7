//! Assets, the player's files, settings and sound.

use super::{Case, Stage, keep, rest};
use footlight::formats::ini::Ini;
use footlight::prelude::*;

pub const CASES: &[Case] = &[
    Case("assets-held", 1000, ask_for_all, rest),
    Case("assets-load-again", 1000, ask_for_all, ask_for_all),
    // All are loaded on one tick, and let go of on the next.
    Case("assets-background", 200, rest, |stage, cx| {
        let (mut group, first) = (Group::new(), cx.time.tick as usize % 3 * stage.count);
        (first..first + stage.count).for_each(|index| _ = group.add::<Ini>(&path(index)));
        cx.assets.start(&mut group);
        keep(cx.state.insert(group))
    }),
    Case("data-get-all", 200, scores, |stage, cx| {
        (0..stage.count)
            .try_for_each(|index| keep(cx.data.get("scores.ini", &format!("best.level{index}"), 0)))
    }),
    Case("data-set-one", 200, scores, |_, cx| {
        cx.data.set("scores.ini", "best.level0", cx.time.tick);
        Ok(())
    }),
    Case("settings-get", 1000, rest, |stage, cx| {
        (0..stage.count).try_for_each(|_| keep(cx.settings.get("ui.scale", 1.0)))
    }),
    // So many are started on each tick.
    Case(
        "sounds",
        5,
        |_, cx| {
            keep(
                cx.state.insert(Handle::new("beep", Sound::from_samples(48_000, 1, &[0.1; 9600])?)),
            )
        },
        |stage, cx| {
            let beep = cx.state.need::<Handle<Sound>>()?.clone();
            (0..stage.count).for_each(|_| _ = cx.audio().play(&beep));
            Ok(())
        },
    ),
];

fn path(index: usize) -> String {
    format!("levels/{index}.ini")
}

/// The files of the cases whose names start with `assets-`.
pub fn files(count: usize) -> MemoryFiles {
    (0..3 * count).fold(MemoryFiles::default(), |files, index| files.with(&path(index), "par = 3"))
}

fn ask_for_all(stage: &mut Stage, cx: &mut Context) -> Result {
    (0..stage.count).try_for_each(|index| keep(cx.assets.load::<Ini>(&path(index))))
}

fn scores(stage: &mut Stage, cx: &mut Context) -> Result {
    let lines =
        String::from_iter((0..stage.count).map(|index| format!("level{index} = {index}\n")));
    cx.data.write("scores.ini", format!("[best]\n{lines}"))
}

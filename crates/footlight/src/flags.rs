//! The flags that every game has.

#[derive(Clone, Copy)]
#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page shows no help"))]
pub(crate) struct Flag {
    pub name: &'static str,
    /// The placeholder for its value, or empty if it takes none.
    pub value: &'static str,
    pub help: &'static str,
}

const fn flag(name: &'static str, value: &'static str, help: &'static str) -> Flag {
    Flag { name, value, help }
}

pub(crate) const ENGINE_FLAGS: [Flag; 22] = [
    flag("headless", "", "run at full speed, with no window, sound or player's files"),
    flag("renderer", "auto|gpu|cpu", "how to draw; also FOOTLIGHT_RENDERER; cpu when headless"),
    flag("ticks", "N", "stop after N ticks"),
    flag("seed", "N", "seed the random numbers; 0 when headless"),
    flag("script", "FILE", "play scripted input; a headless run stops at its end"),
    flag("record", "FILE", "write a replay of this run"),
    flag("replay", "FILE", "play a replay; a headless run stops where it did"),
    flag("save-state", "FILE", "save the whole game at the end"),
    flag("load-state", "FILE", "start from a saved game, at its tick"),
    flag("check-determinism", "", "run every tick twice, and say where the two differ"),
    flag("screenshot", "FILE.png", "save the last frame"),
    flag("audio-out", "FILE.wav", "save the mixed sound of a headless run"),
    flag("dump-tree", "", "print the screens and their nodes at the end"),
    flag("config", "FILE", "use this settings file in place of the player's"),
    flag("set", "SECTION.KEY=VALUE", "override a setting; can be repeated"),
    flag("print-config", "", "print the settings in force, and exit"),
    flag("assets", "DIR", "read assets from this folder"),
    flag("data-dir", "DIR", "keep settings, saves, logs and crash reports in this folder"),
    flag("log", "LEVEL", "off, error, warn, info (the default), debug or trace"),
    flag("licenses", "", "print the licences of what is in a packaged game, and exit"),
    flag("help", "", "print this, and exit"),
    flag("version", "", "print the version, and exit"),
];

pub(crate) fn is_taken(name: &str, own: &[Flag]) -> bool {
    ENGINE_FLAGS.iter().chain(own).any(|flag| flag.name == name)
}

//! The sample games in a browser.

use crate::browser::{Browser, ENTER, ESCAPE, RENDERERS};
use crate::site::Site;
use crate::succeed;
use std::fs;
use std::process::Command;

const RIGHT: &str = "\u{e014}";
const DOWN: &str = "\u{e015}";

/// The program of `game` that `cargo test --workspace` has built, to be run headless in the site's folder.
fn native(game: &str, site: &Site) -> Command {
    let mut command =
        Command::new(std::path::Path::new(env!("CARGO_BIN_EXE_footlight")).with_file_name(game));
    command.current_dir(&site.folder).args(["--headless", "--log", "error"]);
    command
}

/// Each browser that `FOOTLIGHT_BROWSERS` names, or else Chromium.
fn browsers() -> impl Iterator<Item = Browser> {
    let names = std::env::var("FOOTLIGHT_BROWSERS").unwrap_or("chromium".to_owned());
    Vec::from_iter(names.split(',').map(str::to_owned)).into_iter().map(|name| {
        println!("in {name}");
        Browser::named(&name)
    })
}

/// Plays `script` natively, and then in `browser` as a replay with a hash of each state.
fn assert_same_as_natively(game: &str, site: &Site, browser: &Browser, script: &str) {
    let script = crate::checkout().join(script);
    let tree = succeed(native(game, site).arg("--script").arg(script).args([
        "--record",
        "r.replay",
        "--dump-tree",
    ]));
    browser.go(&format!("{}?headless&dump-tree&replay=r.replay", site.address));
    browser.until("the end", || browser.text().contains("The game has"));
    assert_eq!(browser.eval("document.querySelector('pre').textContent").as_str().unwrap(), tree);
}

fn colours(browser: &Browser, name: &str) -> usize {
    std::collections::BTreeSet::from_iter(browser.picture(name).rgba()).len()
}

/// Enter starts the game from its title.
fn assert_starts(site: &Site, browser: &Browser) {
    browser.go(&format!("{}?dump-tree&ticks=300", site.address)).until_state("running");
    browser.frames(5).press(&[ENTER]).until_state("ended");
    assert!(browser.text().contains("screen Play"), "{}", browser.text());
}

fn assert_draws_with_each_renderer(game: &str, site: &Site) {
    for (index, (flags, query, renderer)) in RENDERERS.into_iter().enumerate() {
        let browser = Browser::open(flags);
        browser.go(&format!("{}?start=play&{query}", site.address));
        assert!(browser.until_logged("renderer:").contains(renderer));
        let is_drawn = || {
            assert!(!browser.log().contains("error:"), "{}", browser.log());
            colours(&browser, &format!("{game}-{index}")) > 30
        };
        browser.frames(3).until("a picture", is_drawn);
    }
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn slow_hop_takes_keys_and_replays_as_it_does_natively() {
    let site = Site::quick("hop");
    for browser in browsers() {
        assert_starts(&site, &browser);
        assert_same_as_natively("hop", &site, &browser, ".ci/trials/hop.txt");
    }
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn slow_marble_takes_keys_and_replays_as_it_does_natively() {
    let site = Site::quick("marble");
    for browser in browsers() {
        assert_starts(&site, &browser);
        assert_same_as_natively("marble", &site, &browser, ".ci/trials/marble.txt");
    }
    assert_draws_with_each_renderer("marble", &site);
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn slow_lantern_keeps_a_save_over_a_reload_and_replays_as_it_does_natively() {
    let site = Site::quick("lantern");
    for browser in browsers() {
        browser.go(&format!("{}?start=play", site.address)).until_state("running");
        browser.until("the level", || colours(&browser, "lantern") > 10);
        for key in [RIGHT, ESCAPE, DOWN, DOWN, ENTER, ENTER] {
            browser.press(&[key]).frames(12);
        }
        browser.until("the save", || browser.stored("lantern").to_string().contains("1.save"));
        browser
            .go(&format!("{}?start=menu&dump-tree&ticks=300", site.address))
            .until_state("running");
        browser
            .until("the menu", || colours(&browser, "lantern-menu") > 10)
            .press(&[ENTER])
            .until_state("ended");
        // With no save, Enter would ask for a name.
        assert!(browser.text().contains("screen Play"), "{}", browser.text());
        assert_same_as_natively("lantern", &site, &browser, "games/lantern/walkthrough.txt");
    }
}

#[test]
#[ignore = "needs the web's target, and ten minutes"]
fn slow_lantern_is_a_download_of_at_most_four_megabytes() {
    let site = Site::with("lantern", &[]);
    let read = |name: &&str| fs::read(site.folder.join(name)).unwrap();
    // Hosts compress text as they send it.
    let sent = |text: Vec<u8>| {
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        std::io::Write::write_all(&mut gzip, &text).unwrap();
        gzip.finish().unwrap()
    };
    let text = ["index.html", "loader.js", "game.js"].iter().map(read).map(sent);
    let packed = ["game.bin", "assets.bin", "icon.png"].iter().map(read);
    let bytes: usize = text.chain(packed).map(|bytes| bytes.len()).sum();
    println!("{bytes} bytes");
    assert!(bytes <= 4_000_000, "{bytes}");
}

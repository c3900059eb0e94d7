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
    command.current_dir(&site.folder).args(["--headless", "--data-dir", "data", "--log", "error"]);
    command
}

/// Plays `script` natively, then in the browser as a script, and as a replay with a hash of each state.
fn assert_same_as_natively(
    game: &str,
    site: &Site,
    browser: &Browser,
    flag: (&str, &str),
    script: &str,
) {
    let (name, value) = flag;
    fs::write(site.folder.join("s.txt"), script).unwrap();
    let flags =
        ["--script", "s.txt", "--record", "r.replay", "--dump-tree", &format!("--{name}={value}")];
    let tree = succeed(native(game, site).args(flags));
    for query in [&*format!("script=s.txt&{name}={value}"), "replay=r.replay"] {
        browser.go(&format!("{}?headless&dump-tree&{query}", site.address));
        browser.until("the end", || browser.text().contains("The game has"));
        assert_eq!(
            browser.eval("document.querySelector('pre').textContent").as_str().unwrap(),
            tree
        );
    }
}

fn colours(browser: &Browser, name: &str) -> usize {
    std::collections::BTreeSet::from_iter(browser.picture(name).rgba()).len()
}

/// Enter starts the game from its title.
fn assert_starts(site: &Site, browser: &Browser) {
    browser.go(&format!("{}?dump-tree&ticks=150", site.address)).until_logged("renderer:");
    browser.press(&[ENTER]).until_state("ended");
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
fn slow_hop_takes_keys_and_ends_a_script_as_it_does_natively() {
    let (site, browser) = (Site::quick("hop"), Browser::open(""));
    assert_starts(&site, &browser);
    let jumps =
        (1..8).map(|jump| format!("{} down Space\n{} up Space\n", 55 * jump, 55 * jump + 30));
    let script = format!("5 down ArrowRight\n{}450 end", String::from_iter(jumps));
    assert_same_as_natively("hop", &site, &browser, ("level", "2"), &script);
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn slow_marble_takes_keys_and_ends_a_script_as_it_does_natively() {
    let (site, browser) = (Site::quick("marble"), Browser::open(""));
    assert_starts(&site, &browser);
    let script = "5 down ArrowUp\n150 down ArrowLeft\n300 end";
    assert_same_as_natively("marble", &site, &browser, ("start", "play"), script);
    drop(browser);
    assert_draws_with_each_renderer("marble", &site);
}

#[test]
#[ignore = "needs Chromium and the web's target"]
fn slow_a_save_of_lantern_survives_a_reload() {
    let (site, browser) = (Site::quick("lantern"), Browser::open(""));
    browser.go(&format!("{}?start=play", site.address)).until_logged("renderer:");
    browser.until("the level", || colours(&browser, "lantern") > 10);
    for key in [RIGHT, ESCAPE, DOWN, DOWN, ENTER, ENTER] {
        browser.press(&[key]).frames(12);
    }
    browser.until("the save", || {
        browser.eval("Object.keys(localStorage).some(it => it.endsWith('1.save'))") == true
    });
    browser
        .go(&format!("{}?start=menu&dump-tree&ticks=200", site.address))
        .until_logged("renderer:");
    browser
        .until("the menu", || colours(&browser, "lantern-menu") > 10)
        .press(&[ENTER])
        .until_state("ended");
    // With no save, Enter would ask for a name.
    assert!(browser.text().contains("screen Play"), "{}", browser.text());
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

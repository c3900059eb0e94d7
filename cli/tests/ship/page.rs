//! What a page gives a game, as the probe sees it.

use crate::browser::{Browser, CONTROL, RENDERERS};
use crate::site::Site;
use crate::succeed;
use footlight::Color;
use serde_json::json;

/// The parts share one site, because packaging takes longer than any of them.
#[test]
#[ignore = "needs Chromium and the web's target"]
fn a_page_gives_a_game_all_that_a_desktop_does() {
    let site = Site::with("probe", &["--profile", "dev"]);
    each_renderer_fills_the_container(&site);
    let browser = Browser::open("");
    for part in [
        sound_waits_for_a_gesture,
        input_arrives,
        a_hidden_tab_pauses,
        files_persist,
        a_game_saves_when_its_tab_is_hidden_or_closed,
        a_full_storage_is_told_of_and_tried_again,
        an_input_method_and_a_phones_keyboard_type,
        a_click_locks_the_pointer,
        fullscreen_can_be_had_again,
        errors_show,
    ] {
        browser.go(&format!("{}?v=123&renderer=cpu", site.address)).until_logged("mark ");
        part(&browser);
    }
    a_failed_download_is_named(&browser, &site);
}

fn each_renderer_fills_the_container(site: &Site) {
    for (flags, query, renderer) in RENDERERS {
        let browser = Browser::open(&format!("{flags} --force-device-scale-factor=2"));
        assert!(
            browser
                .go(&format!("{}?{query}", site.address))
                .until_logged("renderer:")
                .contains(renderer)
        );
        let green = || {
            let picture = browser.picture("probe");
            picture
                .rgba()
                .iter()
                .filter(|&&pixel| Color::from(pixel) == Color::hex(0x20c040))
                .count()
        };
        browser.eval(
            "document.getElementById('footlight').style.cssText += 'width: 200px; height: 100px'",
        );
        browser.until_logged("Resized(UVec2(400, 200))");
        browser.until("the green pixels", || green() == 400 * 200);
        if renderer == ", gl)" {
            browser.eval("globalThis.loser = footlight.canvas.getContext('webgl2').getExtension('WEBGL_lose_context'), loser.loseContext()");
            browser.until("the picture to go", || green() == 0).eval("loser.restoreContext()");
            browser.until("the picture to come back", || green() == 400 * 200);
        }
        assert!(!browser.log().contains("error:"), "{}", browser.log());
        if renderer != "cpu" {
            a_material_draws_or_costs_only_itself(&browser, renderer == "webgpu");
        }
        if renderer == "webgpu" {
            browser.eval("navigator.gpu.requestAdapter = async () => null, spied.device.destroy()");
            browser.until_logged("renderer: cpu");
            browser.until("the CPU's picture", || green() > 0);
        }
    }
}

/// The probe has two, which are red and blue. Only naga takes the first as it is written, and WebGL has no way
/// to draw the second.
fn a_material_draws_or_costs_only_itself(browser: &Browser, is_webgpu: bool) {
    let shows = |color: Color| browser.picture("materials").rgba().contains(&color.to_array());
    browser
        .press(&["m"])
        .until("the materials", || shows(Color::hex(0xff0000)) && shows(Color::hex(0x20c040)));
    assert_eq!(shows(Color::hex(0x0000ff)), is_webgpu);
    let log = browser.log();
    assert_eq!(
        (log.contains("error: bits.wgsl: this GPU cannot"), log.contains("GPU error")),
        (!is_webgpu, false),
        "{log}"
    );
}

fn sound_waits_for_a_gesture(browser: &Browser) {
    assert_eq!(browser.frames(20).eval("spied.sounds.length"), 0);
    browser.press(&["a"]).until("the hum", || {
        browser.eval("spied.sounds.filter(it => it.peak > 0.2).length > 20") == true
    });
    let gaps = browser.eval("spied.sounds.slice(1).map((it, i) => it.from - spied.sounds[i].from - spied.sounds[i].frames)");
    let gaps = Vec::from_iter(gaps.as_array().unwrap().iter().map(|gap| gap.as_i64().unwrap()));
    assert!(gaps.contains(&0) && gaps.iter().all(|&gap| gap >= 0), "{gaps:?}");
}

fn click(browser: &Browser, kind: &str) {
    let actions = json!([
        { "type": "pointerMove", "x": 30, "y": 40 },
        { "type": "pointerDown", "button": 0 },
        { "type": "pointerUp", "button": 0 },
    ]);
    let source = json!({ "type": "pointer", "id": kind, "parameters": { "pointerType": kind }, "actions": actions });
    browser.post("/actions", json!({ "actions": [source] }));
}

fn input_arrives(browser: &Browser) {
    browser.press(&["q"]).until_logged("KeyUp(KeyQ)");
    browser.until_logged("Text(\"q\")");
    browser.press(&["5"]).until_logged("KeyUp(Digit5)");
    browser.frames(10).press(&[CONTROL, "v"]).until_logged("Paste(\"naïve\")");
    for (kind, pointer) in [("touch", "Touch(Up"), ("mouse", "MouseUp(Left)")] {
        click(browser, kind);
        browser.until_logged(pointer);
    }
    assert!(browser.until_logged("Touch(Down").contains("Vec2(30.0, 40.0)"));
    browser.until_logged("PointerMoved(Vec2(30.0, 40.0))");

    browser.eval(
        "spied.pads.push({ id: 'pad', index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0],
            buttons: Array.from({ length: 17 }, () => ({ pressed: false, value: 0 })) })",
    );
    browser.until_logged("PadConnected(0)");
    browser
        .eval("spied.pads[0].buttons[0] = { pressed: true, value: 1 }, spied.pads[0].axes[1] = -1");
    browser.until_logged("PadDown(0, South)");
    browser.until_logged("PadAxis(0, LeftY, -1.0)");
    browser.eval("spied.pads.pop()");
    browser.until_logged("PadDisconnected(0)");
}

fn a_hidden_tab_pauses(browser: &Browser) {
    browser.press(&["a"]).until("the hum", || browser.eval("spied.sounds.length > 0") == true);
    browser.eval(
        "spied.marks = [], addEventListener('visibilitychange', () => spied.marks.push(
            [document.hidden, spied.sounds.length, spied.log.length]))",
    );
    hide_for_a_moment(browser);
    browser.until_logged("Focus(false)");
    let marks = browser.eval("spied.marks");
    assert_eq!((&marks[0][0], &marks[1][0]), (&json!(true), &json!(false)));
    assert_eq!((&marks[0][1], &marks[0][2]), (&marks[1][1], &marks[1][2]));
    browser.press(&["b"]).until_logged("KeyUp(KeyB)");
}

fn files_persist(browser: &Browser) {
    browser.until_logged("mark 0, file None");
    browser.press(&["1"]).until_logged("KeyUp(Digit1)");
    browser.post("/refresh", json!({}));
    browser.until_logged("mark 7, file Some([0, 128, 255])");
    // Players' browsers hold files in these two forms, so every release must read both.
    assert_eq!(browser.stored("probe")["probe/a/b"], json!([0, 128, 255]));
    browser.eval("localStorage['footlight.1:probe/a/b'] = '\\x01\\xfe', localStorage['footlight.1:other/a/b'] = '!'");
    browser.post("/refresh", json!({}));
    browser.until_logged("mark 7, file Some([1, 254])");
    browser.until("the move", || {
        browser.eval("Object.keys(localStorage)") == json!(["footlight.1:other/a/b"])
    });
    assert_eq!(browser.stored("probe")["probe/a/b"], json!([1, 254]));
}

fn hide_for_a_moment(browser: &Browser) {
    let (own, other) =
        (browser.get("/window"), browser.post("/window/new", json!({ "type": "tab" })));
    browser.post("/window", json!({ "handle": other["handle"] }));
    std::thread::sleep(std::time::Duration::from_millis(500));
    browser.post("/window", json!({ "handle": own }));
}

fn a_game_saves_when_its_tab_is_hidden_or_closed(browser: &Browser) {
    browser.press(&["7"]).until_logged("KeyUp(Digit7)");
    hide_for_a_moment(browser);
    assert_eq!(browser.stored("probe")["probe/a/b"], json!([b's']));
    browser.post("/refresh", json!({}));
    browser.until_logged("file Some([99])");
}

fn a_full_storage_is_told_of_and_tried_again(browser: &Browser) {
    browser.eval(
        "spied.put = IDBObjectStore.prototype.put,
        IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }",
    );
    browser.press(&["8"]).until_logged("outcome Err");
    browser.until_logged("failure Some");
    assert!(browser.until_logged("outcome Err").contains("storage for this site is full"));
    browser.eval("IDBObjectStore.prototype.put = spied.put");
    browser.until_logged("failure None");
    browser.press(&["8"]).until_logged("outcome Ok");
    assert_eq!(browser.stored("probe")["probe/job"], json!([8]));
}

fn an_input_method_and_a_phones_keyboard_type(browser: &Browser) {
    browser.until("the field", || browser.eval("document.activeElement.tagName") == "INPUT");
    browser.devtools(
        "Input.imeSetComposition",
        json!({ "text": "ni", "selectionStart": 2, "selectionEnd": 2 }),
    );
    browser.until_logged("Preedit(\"ni\"");
    for text in ["你", "é"] {
        browser.devtools("Input.insertText", json!({ "text": text }));
        browser.until_logged(&format!("Text({text:?})"));
    }
    let delete = json!({ "type": "rawKeyDown", "windowsVirtualKeyCode": 229, "commands": ["deleteBackward"] });
    browser.devtools("Input.dispatchKeyEvent", delete);
    browser.until_logged("KeyUp(Backspace)");
    browser.press(&["x"]).until_logged("KeyUp(KeyX)");
    let log = browser.log();
    assert!(log.matches("Text(").count() == 3 && !log.contains("Focus(false)"), "{log}");
}

fn a_click_locks_the_pointer(browser: &Browser) {
    // As Safari has it.
    browser.eval("footlight.canvas.requestPointerLock = () => { spied.locked ||= window.event?.isTrusted && event.type }");
    browser.press(&["9"]).until_logged("KeyUp(Digit9)");
    click(browser.frames(3), "mouse");
    assert_eq!(browser.eval("spied.locked"), "pointerdown");
}

fn fullscreen_can_be_had_again(browser: &Browser) {
    for _ in 0..2 {
        browser
            .press(&["6"])
            .until("fullscreen", || browser.eval("footlight.isFullscreen()") == true);
        browser.frames(5).eval("document.exitFullscreen()");
        browser.frames(5);
    }
}

fn errors_show(browser: &Browser) {
    assert!(browser.press(&["4"]).until_state("ended").text().contains("has ended"));
    for (key, words) in [("3", "no <i>such</i> level"), ("2", "<b>bold</b> & broken")] {
        browser.post("/refresh", json!({}));
        browser.until_logged("mark ");
        assert!(browser.press(&[key]).until_state("failed").text().contains(words));
        browser.picture("failed");
    }
    // The replay that the page offers has the key that caused the crash.
    let bytes = browser.eval(
        "fetch(document.querySelector('a').href).then(it => it.arrayBuffer()).then(it => [...new Uint8Array(it)])",
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("r.replay"),
        serde_json::from_value::<Vec<u8>>(bytes).unwrap(),
    )
    .unwrap();
    succeed(crate::tool(folder.path()).args(["convert", "r.replay", "-o", "r.txt"]));
    assert!(std::fs::read_to_string(folder.path().join("r.txt")).unwrap().contains("down Digit2"));
}

fn a_failed_download_is_named(browser: &Browser, site: &Site) {
    let failure =
        |query: &str| browser.go(&format!("{}{query}", site.address)).until_state("failed").text();
    assert!(failure("?seed=x").contains("--seed takes a whole number"));
    assert!(failure("?script=none.txt").contains("none.txt: the server answered 404"));
    let program = site.folder.join("game.bin");
    let mut bytes = std::fs::read(&program).unwrap();
    bytes[1000..2000].fill(7);
    std::fs::write(&program, &bytes).unwrap();
    assert!(failure("").contains("game.bin: the file is damaged"));
    std::fs::write(&program, &bytes[..100]).unwrap();
    assert!(failure("").contains("game.bin: 100 bytes came"));
    browser.go(&format!("file://{}/index.html", site.folder.display())).until_state("failed");
    assert!(browser.text().contains("--serve"));
}

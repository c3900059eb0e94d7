//! The examples in which an application drives the engine.

#[cfg(target_os = "linux")]
#[path = "../../../games/lantern/tests/lantern/desktop.rs"]
mod desktop;
#[path = "../../two_engines.rs"]
#[expect(dead_code, reason = "its `main` is not called here")]
mod two_engines;

use footlight::Color;

#[test]
fn two_engines_share_no_seed_input_or_time() {
    let picture = two_engines::race().unwrap();
    let runner = |y| (0..320).position(|x| picture.get(x, y) == Some(Color::WHITE)).unwrap() + 12;
    assert!(runner(30).abs_diff(300) < 4 && runner(90).abs_diff(160) < 4, "{}", runner(30));
    assert_ne!(picture.get(0, 0), picture.get(0, 60));
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs a display, and the examples built"]
fn a_game_in_a_pane_is_clicked_resized_suspended_and_sent_to_another_screen() {
    use desktop::{Desktop, Running, wait_for};
    let program = std::env::current_exe().unwrap().with_file_name("../examples/pane");
    for (flag, renderer) in [("--pixels", "cpu"), ("--child", "cpu"), ("--child", "gpu")] {
        let (desktop, mut host) = (Desktop::new(), std::process::Command::new(&program));
        host.arg(flag).env("DISPLAY", &desktop.name).env("FOOTLIGHT_RENDERER", renderer);
        let mut host = Running(host.spawn().expect("`cargo test` has built the examples"));
        let blue = || desktop.count_pixels(|color| color == [0x20, 0x50, 0x90]);
        let green = || desktop.count_pixels(|color| color == [0x20, 0x70, 0x40]);
        let dots = || desktop.count_pixels(|[r, g, b]| r > 240 && g > 200 && b < 90);
        let red = || desktop.count_pixels(|color| color == [0xd0, 0x40, 0x30]);
        wait_for("the first room", || (170_000..480 * 360).contains(&blue()));
        let window = desktop.tool("xdotool search --sync --name ^Pane$");
        let click = |x, y| {
            desktop.tool(&format!("xdotool mousemove -w {window} {x} {y} sleep 0.1 click 1"))
        };

        // Half of this dot is off the pane's left edge, and is not drawn over the side bar.
        click(160, 200);
        wait_for("half a dot", || (550..700).contains(&dots()));
        desktop.tool(&format!("xdotool windowsize {window} 560 300"));
        wait_for("the smaller pane", || (115_000..400 * 300).contains(&blue()));
        click(80, 40);
        wait_for("the suspension", || red() == 120 * 40);
        click(400, 200);
        click(80, 40);
        wait_for("the game to go on", || red() == 0);
        assert!(dots() < 700, "a suspended game took a click");
        desktop.tool("xdotool key Return");
        wait_for("the next room", || green() > 115_000 && blue() + dots() == 0);

        desktop.tool("wmctrl -F -c Pane");
        wait_for("the host to end", || host.0.try_wait().unwrap().is_some());
        assert!(host.0.wait().unwrap().success());
    }
}

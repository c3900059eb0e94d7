//! The game in a real window, with real key presses, on a virtual display of its own.

use crate::command_line::{command, copy_assets, run};
use crate::desktop::{Desktop, Running, wait_for};
use footlight::{Color, Pixels, Recording};
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

fn play_and_replay(renderer: &str) {
    let (desktop, folder) = (Desktop::new(), tempfile::tempdir().unwrap());
    let folder = folder.path();
    let args = format!(
        "--renderer {renderer} --set window.width=640 --set window.height=360 --record r --dump-tree"
    );
    let tree = fs::File::create(folder.join("tree")).unwrap();
    let mut game =
        Running(command(folder, &args).env("DISPLAY", &desktop.name).stdout(tree).spawn().unwrap());

    // The replay is streamed, so playing it shows how far the game has got.
    let shows = |screen: &str| {
        wait_for(screen, || run(folder, "--headless --replay r --dump-tree").out.contains(screen))
    };
    shows("screen NameEntry");
    let window = desktop.tool("xdotool search --sync --name Lantern");
    desktop
        .tool(&format!("xdotool windowactivate --sync {window} key Return sleep 0.3 key Return"));
    shows("screen Play");
    desktop.tool(&format!("xdotool windowsize {window} 700 500 keydown Right sleep 0.3 key space"));
    // Stopping the process for a moment makes the frame rate as uneven as it can be.
    for pause in [30, 250, 80] {
        desktop.tool(&format!("kill -STOP {}", game.0.id()));
        sleep(Duration::from_millis(pause));
        desktop.tool(&format!("kill -CONT {}", game.0.id()));
    }
    shows("screen GameOver");
    wait_for("the restart", || {
        desktop.tool("xdotool keyup Right key Return");
        !run(folder, "--headless --replay r --dump-tree").out.contains("GameOver")
    });
    desktop.tool(&format!("xdotool windowminimize --sync {window}"));
    shows("screen Pause");
    desktop
        .tool(&format!("xdotool keydown Tab windowactivate --sync {window} sleep 0.2 keyup Tab"));
    desktop.tool("wmctrl -c Lantern");
    wait_for("the game to end", || game.0.try_wait().unwrap().is_some());
    assert!(game.0.wait().unwrap().success());

    let replayed = run(folder, "--headless --replay r --dump-tree");
    assert_eq!(
        (replayed.code, replayed.out),
        (0, fs::read_to_string(folder.join("tree")).unwrap())
    );
    let script = Recording::parse("r", &fs::read(folder.join("r")).unwrap()).unwrap().to_script();
    assert!(
        script.contains("resize 700 500")
            && !script.contains("down Tab")
            && !script.contains("press Tab"),
        "{script}"
    );
}

#[test]
#[ignore = "needs a display"]
fn a_game_on_the_cpu_renderer_replays_headless_to_the_same_tree() {
    play_and_replay("cpu");
}

#[test]
#[ignore = "needs a display and a GPU driver"]
fn a_game_on_the_gpu_renderer_replays_headless_to_the_same_tree() {
    play_and_replay("gpu");
}

/// With `--nocapture` it prints how long each change took to show.
#[test]
#[ignore = "needs a display"]
fn saving_the_tileset_image_or_the_map_shows_the_change_while_it_runs() {
    let (desktop, folder) = (Desktop::new(), tempfile::tempdir().unwrap());
    let assets = copy_assets(folder.path());
    let args = "--start play --assets edited --set window.width=640 --set window.height=360";
    let game = command(folder.path(), args).env("DISPLAY", &desktop.name).spawn();
    let _game = Running(game.unwrap());
    // Only the hero's hood and hearts are this red.
    wait_for("the level", || desktop.count_pixels(|[r, g, b]| r > 180 && g < 90 && b < 90) > 50);
    let green = || desktop.count_pixels(|[r, g, b]| r < 40 && g > 200 && b < 40);
    let save = |name: &str, bytes: &[u8], shows: &dyn Fn(usize) -> bool| {
        assert!(!shows(green()));
        let start = Instant::now();
        fs::write(assets.join(name), bytes).unwrap();
        wait_for(name, || shows(green()));
        println!("{name} showed after {:?}", start.elapsed());
    };

    let tiles = Pixels::new(256, 384, Color::hex(0x00ff00));
    let tiles = footlight::formats::png::encode("", &tiles).unwrap();
    save("tiles.png", &tiles, &|count| count > 50_000);

    let map = fs::read_to_string(assets.join("garden.tmx")).unwrap();
    let hidden = map.replace("<layer ", "<layer visible=\"0\" ");
    save("garden.tmx", hidden.as_bytes(), &|count| count < 1000);
}

fn weston(folder: &Path, shell: &str) -> Running {
    let mut weston = Command::new("weston");
    weston.args(["--backend=headless-backend.so", "--use-pixman", "--socket=test", "--no-config"]);
    weston.args(["--log=/dev/null", &format!("--shell={shell}")]).env("XDG_RUNTIME_DIR", folder);
    let weston = Running(weston.spawn().expect("weston is installed"));
    wait_for("weston", || folder.join("test").exists());
    weston
}

fn on_wayland(folder: &Path, args: &str) -> Command {
    let mut game = command(folder, args);
    game.env("XDG_RUNTIME_DIR", folder).env("WAYLAND_DISPLAY", "test");
    game
}

#[test]
#[ignore = "needs a display: weston, and a GPU driver"]
fn on_wayland_a_game_goes_on_while_its_window_is_hidden() {
    let folder = tempfile::tempdir().unwrap();
    // This shows only the newest window, and asks no other for frames.
    let _weston = weston(folder.path(), "kiosk-shell.so");
    // These are on Vulkan: wgpu finds no OpenGL configuration that it can use in Mesa 22 on Wayland.
    for vsync in [true, false] {
        let args = format!("--start play --renderer gpu --ticks 400 --set window.vsync={vsync}");
        let game = on_wayland(folder.path(), &args).stderr(Stdio::piped()).spawn();
        let mut game = Running(game.unwrap());
        let mut log = BufReader::new(game.0.stderr.take().unwrap()).lines();
        assert!(log.any(|line| line.unwrap().contains("renderer: gpu")));
        sleep(Duration::from_millis(500));
        let _cover =
            Running(on_wayland(folder.path(), "--start menu --renderer cpu").spawn().unwrap());
        wait_for(&args, || game.0.try_wait().unwrap().is_some());
        assert!(game.0.wait().unwrap().success());
    }
}

#[test]
#[ignore = "needs a display: weston, and a GPU driver"]
fn on_wayland_a_script_takes_the_hero_where_it_does_headless() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let _weston = weston(folder, "desktop-shell.so");
    fs::write(folder.join("s"), "10 down ArrowRight\n60 end").unwrap();
    let args = "--start play --seed 0 --script s --ticks 60 --dump-tree \
        --set window.width=640 --set window.height=360";
    let headless = run(folder, &format!("{args} --headless")).out;
    let hero = |tree: &str| tree.lines().find(|line| line.contains(" hero ")).map(str::to_owned);
    assert!(hero(&headless).is_some());
    for renderer in ["cpu", "gpu"] {
        let output = on_wayland(folder, &format!("{args} --renderer {renderer}")).output().unwrap();
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && log.contains(&format!("renderer: {renderer}")), "{log}");
        assert_eq!(hero(&String::from_utf8_lossy(&output.stdout)), hero(&headless));
    }
}

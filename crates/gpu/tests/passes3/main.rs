//! 3D passes on the GPU: against what the draw list promises, and against the CPU renderer.

#[path = "../../../cpu/src/tests/both.rs"]
mod both;
mod custom;
mod geometry;
mod light;
mod rig;
mod shadows;
#[path = "../../../cpu/src/tests/staging.rs"]
mod staging;
mod surfaces;

use rig::{agreed as picture, assert_light};

both::tests!(ignore = "needs a GPU driver");

/// The back end is chosen by the environment, so the others run again in a process of their own.
#[test]
#[ignore = "needs a GPU driver"]
#[cfg(target_os = "linux")]
fn all_the_same_holds_on_opengl() {
    if std::env::var("WGPU_BACKEND").is_ok_and(|chosen| chosen == "gl") {
        use footlight_draw::Renderer;
        let description = rig::with_gpu(|gpu| gpu.describe());
        return assert!(description.ends_with("gl)"), "{description}");
    }
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    let output = again.arg("--ignored").env("WGPU_BACKEND", "gl").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

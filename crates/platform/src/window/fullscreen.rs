//! Chooses a fullscreen mode.

use footlight_core::WindowSettings;
use glam::UVec2;
use std::panic::{AssertUnwindSafe, catch_unwind};
use winit::monitor::VideoModeHandle;
use winit::window::{Fullscreen, Window};

#[derive(Clone, Copy)]
struct Mode {
    size: UVec2,
    depth: u32,
    millihertz: u32,
}

/// Gives `window` the fullscreen state that `settings` ask for, or the nearest that the display has.
pub(super) fn apply(window: &Window, settings: &WindowSettings, switches_mode: bool) {
    let mode = (settings.fullscreen && switches_mode).then(|| choose(window, settings)).flatten();
    // On Windows, winit panics if the display refuses.
    let switch = |mode| {
        catch_unwind(AssertUnwindSafe(|| window.set_fullscreen(Some(Fullscreen::Exclusive(mode)))))
    };
    match mode.map(switch) {
        Some(Ok(())) => return,
        Some(Err(_)) => {
            log::warn!("the display has refused the fullscreen mode; using the desktop's own")
        }
        None => {}
    }
    window.set_fullscreen(settings.fullscreen.then_some(Fullscreen::Borderless(None)));
}

/// The mode to switch to, if there is one and the desktop does not have it already.
fn choose(window: &Window, settings: &WindowSettings) -> Option<VideoModeHandle> {
    let monitor = window.current_monitor().or_else(|| window.available_monitors().next());
    let size_of = |size: winit::dpi::PhysicalSize<u32>| UVec2::new(size.width, size.height);
    let desktop = monitor.as_ref().map(|monitor| size_of(monitor.size()));
    let mut handles: Vec<_> = monitor.iter().flat_map(|monitor| monitor.video_modes()).collect();
    let modes = handles.iter().map(|mode| Mode {
        size: size_of(mode.size()),
        depth: mode.bit_depth().into(),
        millihertz: mode.refresh_rate_millihertz(),
    });
    let (UVec2 { x, y }, depth) = (settings.size, settings.depth);
    match best(modes, settings.size, depth) {
        // With no change of mode to make, a borderless window is kinder to Alt-Tab.
        _ if desktop == Some(settings.size) && depth_class(depth) == 24 => {}
        Some(index) => return Some(handles.swap_remove(index)),
        None => log::warn!(
            "the display has no fullscreen mode of {x}x{y} at {depth} bits; using the desktop's own"
        ),
    }
    None
}

/// The fastest of `modes` with this size and depth.
fn best(modes: impl Iterator<Item = Mode>, size: UVec2, depth: u32) -> Option<usize> {
    let fitting = modes
        .enumerate()
        .filter(|(_, mode)| mode.size == size && depth_class(mode.depth) == depth_class(depth));
    fitting.max_by_key(|(_, mode)| mode.millihertz).map(|(index, _)| index)
}

/// Systems disagree on whether the unused byte of a 24-bit pixel counts.
fn depth_class(depth: u32) -> u32 {
    if depth == 32 { 24 } else { depth }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fastest_mode_of_the_right_size_and_depth_is_chosen() {
        let size = UVec2::new(800, 600);
        let modes = [(size, 24, 60), (size, 24, 75), (size, 16, 85), (size * 2, 24, 144)]
            .map(|(size, depth, millihertz)| Mode { size, depth, millihertz });
        assert_eq!(
            [32, 16, 8].map(|depth| best(modes.into_iter(), size, depth)),
            [Some(1), Some(2), None]
        );
        assert_eq!(best(modes.into_iter(), size + 1, 32), None);
    }
}

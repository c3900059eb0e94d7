//! A game in one pane of an application's own window. The application owns the window and the loop,
//! and its side bar has a button that suspends the game. Enter goes to the game's next screen.
//!
//! The game gives pixels for the application to show. With `--child` it presents to a child window,
//! which it knows by its raw handles, as it would a `UIView` or an `HWND`. Wayland has no such windows.

use footlight::platform::RawView;
use footlight::prelude::*;
use footlight::raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use footlight::{HostView, HostedGame, Metrics, Pixels};
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::PhysicalKey;
use winit::window::{Window, WindowId};

/// The width of the side bar.
const SIDE: u32 = 160;
const FRAME: Duration = Duration::from_millis(16);

/// The game: a coloured room, in which a click leaves a dot.
#[derive(Clone, Debug)]
struct Room(usize);

impl Screen for Room {
    fn init(&mut self, cx: &mut Context) -> Result {
        cx.window.clear_color = Color::hex([0x205090, 0x207040][self.0 % 2]);
        let words = format!("Room {}. Click, or press Enter.", self.0 + 1);
        cx.scene.spawn(Node::new("words").at(200.0, 40.0), Text::new(words));
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        if cx.input.pressed(MouseButton::Left) {
            let at = cx.input.pointer();
            cx.scene
                .spawn(Node::new("dot").at(at.x, at.y), Shape::circle(20.0).fill(Color::YELLOW));
        }
        if cx.input.pressed(Key::Enter) {
            cx.screens.replace(Room(self.0 + 1));
        }
        Ok(())
    }
}

struct Host {
    /// Before the windows, so that it is dropped first.
    game: HostedGame,
    child: Option<Window>,
    surface: softbuffer::Surface<Arc<Window>, Arc<Window>>,
    picture: Option<Pixels>,
    is_over_side: bool,
    last: Instant,
}

impl Host {
    #[expect(unsafe_code, reason = "raw handles are what `--child` is to show")]
    fn open(event_loop: &ActiveEventLoop) -> Result<Self> {
        let attributes = Window::default_attributes().with_title("Pane");
        let attributes = attributes.with_inner_size(PhysicalSize::new(640, 360));
        let window = Arc::new(event_loop.create_window(attributes)?);
        let (mut view, mut child) = (HostView::pixels(pane_of(&window)), None);
        if std::env::args().any(|word| word == "--child") {
            let UVec2 { x, y } = pane_of(&window).size;
            let attributes = Window::default_attributes()
                .with_decorations(false)
                .with_position(PhysicalPosition::new(SIDE, 0))
                .with_inner_size(PhysicalSize::new(x, y));
            let parent = window.window_handle().map_err(Error::new)?.as_raw();
            // SAFETY: The parent is open, and `Host` drops the child before it.
            let attributes = unsafe { attributes.with_parent_window(Some(parent)) };
            let child = child.insert(event_loop.create_window(attributes)?);
            let handle = child.window_handle().map_err(Error::new)?.as_raw();
            let display = child.display_handle().map_err(Error::new)?.as_raw();
            // SAFETY: `Host` drops the game before the child, and both stay on this thread.
            let raw = unsafe { RawView::new(handle, display) };
            view = HostView::window(Arc::new(raw), pane_of(&window));
        }
        let context = softbuffer::Context::new(Arc::clone(&window))?;
        Ok(Self {
            game: footlight::game!("Pane").host(view, Room(0))?,
            child,
            surface: softbuffer::Surface::new(&context, window)?,
            picture: None,
            is_over_side: false,
            last: Instant::now(),
        })
    }

    fn forward(&mut self, from: WindowId, event: WindowEvent) {
        let is_own = from == self.surface.window().id();
        match event {
            WindowEvent::Resized(_) if is_own => {
                let pane = pane_of(self.surface.window());
                let size = PhysicalSize::new(pane.size.x.max(1), pane.size.y.max(1));
                let _ = self.child.as_ref().map(|child| child.request_inner_size(size));
                self.game.resize(pane);
            }
            WindowEvent::Focused(focused) if is_own => self.game.send(Event::Focus(focused)),
            WindowEvent::CursorMoved { position, .. } => {
                let x = position.x as f32 - if is_own { SIDE as f32 } else { 0.0 };
                self.is_over_side = x < 0.0;
                self.game.send(Event::PointerMoved(vec2(x, position.y as f32)));
            }
            WindowEvent::MouseInput { state, button: winit::event::MouseButton::Left, .. } => {
                match (state.is_pressed(), self.is_over_side) {
                    (false, _) => self.game.send(Event::MouseUp(MouseButton::Left)),
                    (true, false) => self.game.send(Event::MouseDown(MouseButton::Left)),
                    (true, true) if self.game.engine().is_suspended() => self.game.resume(),
                    (true, true) => self.game.suspend(),
                }
            }
            // Both sides name their keys as the W3C does.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                if let PhysicalKey::Code(code) = event.physical_key
                    && let Ok(key) = format!("{code:?}").parse()
                {
                    let kind = if event.state.is_pressed() { Event::KeyDown } else { Event::KeyUp };
                    self.game.send(kind(key));
                }
            }
            _ => {}
        }
    }

    /// Returns whether the game goes on.
    fn frame(&mut self) -> Result<bool> {
        let goes_on = self.game.step(std::mem::replace(&mut self.last, Instant::now()).elapsed());
        self.picture = self.game.take_pixels().or(self.picture.take());
        let PhysicalSize { width, height } = self.surface.window().inner_size();
        let (Ok(columns), Ok(rows)) = (width.try_into(), height.try_into()) else {
            return Ok(goes_on);
        };
        self.surface.resize(columns, rows)?;
        let button = if self.game.engine().is_suspended() { 0xd04030 } else { 0xe0e0e0 };
        let mut buffer = self.surface.buffer_mut()?;
        for (index, pixel) in (0..).zip(buffer.iter_mut()) {
            let (x, y) = (index % width, index / width);
            let of_game = || self.picture.as_ref()?.get(x.checked_sub(SIDE)?, y);
            let own =
                if (20..140).contains(&x) && (20..60).contains(&y) { button } else { 0x303030 };
            *pixel = of_game().map_or(own, |it| u32::from_be_bytes([0, it.r, it.g, it.b]));
        }
        buffer.present()?;
        Ok(goes_on)
    }
}

fn pane_of(window: &Window) -> Metrics {
    let PhysicalSize { width, height } = window.inner_size();
    Metrics::new(uvec2(width.saturating_sub(SIDE), height), window.scale_factor() as f32)
}

/// The host once its window is open, or what went wrong.
struct App(Result<Option<Host>>);

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Ok(None) = self.0 {
            self.0 = Host::open(event_loop).map(Some);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, from: WindowId, event: WindowEvent) {
        match (&mut self.0, event) {
            (_, WindowEvent::CloseRequested) => event_loop.exit(),
            (Ok(Some(host)), event) => host.forward(from, event),
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Ok(Some(host)) = &mut self.0 else { return event_loop.exit() };
        let goes_on = if host.last.elapsed() < FRAME { Ok(true) } else { host.frame() };
        event_loop.set_control_flow(ControlFlow::WaitUntil(host.last + FRAME));
        if goes_on != Ok(true) {
            event_loop.exit();
        }
        if let Err(error) = goes_on {
            self.0 = Err(error);
        }
    }
}

fn main() -> Result {
    let mut app = App(Ok(None));
    EventLoop::new()?.run_app(&mut app)?;
    if let Some(host) = app.0? {
        host.game.finish()?;
    }
    Ok(())
}

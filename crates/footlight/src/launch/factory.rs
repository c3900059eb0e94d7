//! The stock factory: the usual frame, renderer, view and modules.

use super::Args;
use crate::draw::{Renderer, RendererChoice};
use crate::engine::{Engine, Factory, Frame, Headless, Module2d, View2d};
use crate::game::{MakeRenderer, Step};
use crate::{Game, Result, WindowSettings};

pub(crate) struct Stock {
    /// With none, the game is headless.
    frame: Option<Box<dyn Frame>>,
    pub renderer: Option<MakeRenderer>,
    choice: RendererChoice,
    steps: Vec<Step>,
    /// Whether it uses the machine's sound device.
    #[cfg_attr(not(feature = "sound"), allow(dead_code))]
    pub sound: bool,
    /// Whether it reads the machine's gamepads.
    pub gamepads: bool,
    /// Whether the system's fonts draw what the game's cannot.
    system_fonts: bool,
}

impl Stock {
    /// It uses the machine's devices if `frame` is a window.
    pub fn new(game: Game, args: &Args, frame: Option<Box<dyn Frame>>) -> Self {
        let usual = if args.headless { RendererChoice::Cpu } else { RendererChoice::Auto };
        let is_window = frame.as_ref().is_some_and(|frame| frame.native_window().is_some());
        Self {
            frame,
            renderer: game.renderer,
            choice: args.renderer.unwrap_or(usual),
            steps: game.steps,
            sound: is_window,
            gamepads: is_window,
            system_fonts: is_window,
        }
    }

    /// A test does without, so that its pictures are the same on every machine.
    pub fn with_system_fonts(self) -> Self {
        Self { system_fonts: true, ..self }
    }
}

impl Factory for Stock {
    fn frame(&mut self, _: &str, settings: &WindowSettings) -> Result<Box<dyn Frame>> {
        Ok(self.frame.take().unwrap_or_else(|| Box::new(Headless::new(settings.size))))
    }

    fn renderer(&mut self, frame: &dyn Frame) -> Result<Box<dyn Renderer>> {
        let usual = || self.choice.start(frame.native_window());
        let mut renderer = self.renderer.take().map_or_else(usual, |make| make(frame))?;
        // One that is still starting says so itself.
        if renderer.is_ready()? {
            log::info!("renderer: {}", renderer.describe());
        }
        Ok(renderer)
    }

    fn setup(&mut self, engine: &mut Engine) -> Result {
        #[cfg(feature = "3d")]
        engine.add_view(crate::engine::View3d::default());
        engine.add_view(match self.system_fonts {
            true => View2d::default().with_lettering(footlight_platform::letter),
            false => View2d::default(),
        });
        #[cfg(feature = "prefabs")]
        engine.services_mut().modules.add(crate::engine::PrefabModule::default());
        engine.services_mut().modules.add(crate::engine::TweenModule::default());
        #[cfg(feature = "3d")]
        engine.services_mut().modules.add(crate::engine::ModelModule::default());
        #[cfg(feature = "physics2d")]
        engine.services_mut().modules.add(crate::engine::PhysicsModule::default());
        #[cfg(feature = "physics3d")]
        engine.services_mut().modules.add(crate::engine::Physics3Module::default());
        #[cfg(feature = "3d")]
        engine.services_mut().modules.add(crate::engine::Module3d::default());
        engine.services_mut().modules.add(Module2d::default());
        #[cfg(feature = "ui")]
        engine.services_mut().modules.add(crate::engine::UiModule::default());
        if self.gamepads {
            #[cfg(feature = "gamepad")]
            engine.services_mut().modules.add(crate::platform::Gamepads::default());
        }
        #[cfg(feature = "sound")]
        engine.services_mut().modules.add(match self.sound {
            true => crate::engine::AudioModule::with_default_device(),
            false => crate::engine::AudioModule::default(),
        });
        self.steps.drain(..).try_for_each(|step| step(engine))
    }
}

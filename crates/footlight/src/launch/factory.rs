//! The stock factory: the usual frame, renderer, view and modules.

use crate::draw::{Renderer, RendererChoice};
use crate::game::{MakeRenderer, Step};
use crate::{
    AudioModule, Engine, Factory, Frame, Headless, Module2d, Result, View2d, WindowSettings,
};

pub(crate) struct Stock {
    /// With none, the game is headless.
    pub frame: Option<Box<dyn Frame>>,
    pub renderer: Option<MakeRenderer>,
    pub choice: RendererChoice,
    pub steps: Vec<Step>,
}

impl Factory for Stock {
    fn frame(&mut self, _: &str, settings: &WindowSettings) -> Result<Box<dyn Frame>> {
        Ok(self.frame.take().unwrap_or_else(|| Box::new(Headless::new(settings.size))))
    }

    fn renderer(&mut self, frame: &dyn Frame) -> Result<Box<dyn Renderer>> {
        let window = frame.native_window();
        let audio =
            if window.is_some() { AudioModule::with_default_device() } else { Default::default() };
        self.steps.insert(
            0,
            Box::new(|engine| {
                engine.services_mut().modules.add(audio);
                Ok(())
            }),
        );
        #[cfg(feature = "gamepad")]
        if window.is_some() {
            self.steps.insert(
                0,
                Box::new(|engine| {
                    engine.services_mut().modules.add(crate::platform::Gamepads::default());
                    Ok(())
                }),
            );
        }
        let renderer =
            self.renderer.take().map_or_else(|| self.choice.start(window), |make| make(frame))?;
        log::info!("renderer: {}", renderer.describe());
        Ok(renderer)
    }

    fn setup(&mut self, engine: &mut Engine) -> Result {
        #[cfg(feature = "3d")]
        engine.add_view(crate::View3d::default());
        engine.add_view(View2d::default());
        #[cfg(feature = "prefabs")]
        engine.services_mut().modules.add(crate::PrefabModule::default());
        engine.services_mut().modules.add(crate::TweenModule::default());
        #[cfg(feature = "3d")]
        engine.services_mut().modules.add(crate::ModelModule::default());
        #[cfg(feature = "physics2d")]
        engine.services_mut().modules.add(crate::Physics2d::default());
        #[cfg(feature = "physics3d")]
        engine.services_mut().modules.add(crate::Physics3d::default());
        #[cfg(feature = "3d")]
        engine.services_mut().modules.add(crate::Module3d::default());
        engine.services_mut().modules.add(Module2d::default());
        engine.services_mut().modules.add(crate::UiModule::default());
        self.steps.drain(..).try_for_each(|step| step(engine))
    }
}

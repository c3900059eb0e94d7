//! A complete game engine that builds quickly, and whose games can be tested and replayed.
//!
//! A game is a stack of [screens](Screen). Each owns a [`Scene`]: a tree of nodes with components,
//! and the systems that run over them. Start with [`game!`] and the [`prelude`].
//!
//! ```no_run
//! use footlight::prelude::*;
//!
//! #[derive(Clone, Debug)]
//! struct Hello;
//!
//! impl Screen for Hello {
//!     fn init(&mut self, cx: &mut Context) -> Result {
//!         cx.scene.spawn(Node::new("greeting").at(640.0, 360.0), Text::new("Hello"));
//!         Ok(())
//!     }
//! }
//!
//! fn main() -> ExitCode {
//!     footlight::game!("Hello").run(Hello)
//! }
//! ```

#[doc(hidden)]
pub mod embed;
mod game;
mod host;
mod launch;
mod renderer_choice;
pub mod testing;

pub use footlight_2d::*;
#[cfg(feature = "3d")]
pub use footlight_3d::*;
pub use footlight_audio::*;
pub use footlight_core::*;
pub use footlight_draw::{Blend, Color, Fallback, Filter, Image, Pixels, Rect, Region, Shader};
#[cfg(feature = "net")]
pub use footlight_net::*;
#[cfg(any(feature = "physics2d", feature = "physics3d"))]
pub use footlight_physics::*;
#[cfg(feature = "prefabs")]
pub use footlight_prefab::*;
pub use footlight_save::*;
pub use footlight_scene::*;
pub use footlight_tools::*;
pub use footlight_ui::*;
pub use game::Game;
pub use host::{HostView, HostedGame};
pub use {glam, log, raw_window_handle};

/// Draw lists and renderers, for custom views and custom ways of showing them.
pub mod draw {
    pub use crate::renderer_choice::RendererChoice;
    pub use footlight_cpu::CpuRenderer;
    pub use footlight_draw::{
        Batch, Cache, CacheKey, DrawList, Geometry, ImageId, NativeWindow, Pass, Quad, RenderError,
        RenderStats, Renderer, Shading, ShadingId, Style, Vertex, space,
    };
    #[cfg(feature = "gpu")]
    pub use footlight_gpu::{Adapters, GpuRenderer, check_shader};
}

/// File formats as plain data.
pub mod formats {
    pub use footlight_formats::{
        FormatError, aseprite, bmfont, image, ini, json, ldtk, limits, png, sheet, tiled,
    };
    #[cfg(feature = "3d")]
    pub use footlight_models as model;
}

/// The window, gamepads, folders and wall clock, for a custom [`Factory`] or [`Loop`].
pub mod platform {
    pub use footlight_platform::*;
}

/// What most games use: `use footlight::prelude::*`.
pub mod prelude {
    pub use crate::{
        Backdrop, Bindings, Blend, Blocks, Canvas, Color, Context, CrossFade, Cursor, Error, Event,
        Fade, Filter, Flow, Game, Group, Handle, Image, Keep, Key, Module, MouseButton, Node,
        NodeId, PadAxis, PadButton, Paused, Rect, Region, Result, Scene, Screen, SerdeAsset,
        Services, Slide, System, Systems, Tracker, Transform, WorldTransform,
    };
    pub use footlight_2d::prelude::*;
    #[cfg(feature = "3d")]
    pub use footlight_3d::prelude::*;
    pub use footlight_audio::prelude::*;
    #[cfg(feature = "net")]
    pub use footlight_net::Online;
    #[cfg(any(feature = "physics2d", feature = "physics3d"))]
    pub use footlight_physics::prelude::*;
    #[cfg(feature = "prefabs")]
    pub use footlight_prefab::prelude::*;
    pub use footlight_save::prelude::*;
    pub use footlight_ui::prelude::*;
    pub use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
    pub use std::collections::{BTreeMap, BTreeSet};
    pub use std::process::ExitCode;
}

/// A [`Game`] called `name`, with the version of the crate that this is written in, and that
/// crate's `assets` folder as the last place to look for assets.
#[macro_export]
macro_rules! game {
    ($name:expr) => {
        $crate::Game::new($name, env!("CARGO_PKG_VERSION"), env!("CARGO_MANIFEST_DIR"))
    };
}

/// Compiles the examples in the README and the manual.
#[cfg(doctest)]
mod manual {
    macro_rules! pages {
        ($($name:ident $path:literal)*) => {$(
            #[doc = include_str!(concat!("../../../", $path))]
            mod $name {}
        )*};
    }

    pages! {
        readme "README.md" screens "docs/screens.md" scenes "docs/scenes.md"
        the_loop "docs/loop.md" input "docs/input.md" testing "docs/testing.md"
        sprites "docs/sprites.md" maps "docs/maps.md" text "docs/text.md" sound "docs/sound.md"
        ui "docs/ui.md" ready_made "docs/ready-made.md" tools "docs/tools.md" effects "docs/effects.md" motion "docs/motion.md" cameras "docs/cameras.md"
        assets "docs/assets.md" collision "docs/collision.md"
        embedding "docs/embedding.md" rewind "docs/rewind.md" drawing "docs/drawing.md" settings "docs/settings.md" saves "docs/saves.md"
    }
    #[cfg(feature = "net")]
    pages! { online "docs/online.md" }
    #[cfg(feature = "prefabs")]
    pages! { prefabs "docs/prefabs.md" }
    #[cfg(all(feature = "physics2d", feature = "physics3d"))]
    pages! { physics "docs/physics.md" }
    #[cfg(feature = "3d")]
    pages! { space "docs/3d.md" models "docs/models.md" }
}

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
#[path = "describe.rs"]
pub mod __describe;
#[doc(hidden)]
pub mod embed;
mod flags;
mod game;
mod host;
mod launch;
#[doc(hidden)]
pub mod off;
pub mod prelude;
mod renderer_choice;
#[cfg(feature = "testing")]
pub mod testing;
#[cfg(any(feature = "tools", all(feature = "dev-tools", debug_assertions)))]
mod tools;

pub use footlight_2d::{
    Animation, AnimationClip, Area, Camera, Clip, Collage, DebugDraw, Drawable, Fit, Follow,
    FrameReached, Inlay, Material, NineSlice, Overlay, Paint, Parallax, Particles, Path, Pen, Pick,
    Plate, PlayDirection, Project, Projection, Rectangle, Resolution, Shape, Sheet, SheetFrame,
    SheetSlice, SliceKey, Sprite, Stroke, TiledSprite, YSort,
};
#[cfg(feature = "3d")]
pub use footlight_3d::{
    Alpha, Animation3, Billboard, Bounds, Camera3, DebugDraw3, Environment, FirstPerson, Follow3,
    Light, Material3, Mesh, MeshData, Model, ModelKey, ModelNodes, ModelObject, ModelSpawner,
    Morphs, Orbit, Pick3, Picked, Project3, Projection3, QueueModel, Ray, Skin, Solid, ToneMap,
};
#[cfg(feature = "sound")]
pub use footlight_audio::{
    Audio, Listener, Music, Playable, QueueSound, Sound, UseAudio, Voice, VoiceId,
};
pub use footlight_collision::{Bump, Hitbox, NoRoute, Obstacles, Pathfinder, Travel};
pub use footlight_core::{
    Accessible, AccessibleTree, App, Asset, AssetInfo, Assets, Backdrop, Binding, Bindings, Blocks,
    Caches, Canvas, Commands, Context, Control, Cost, CrossFade, Cursor, Data, Drag, Error,
    ErrorKind, Event, Events, Fade, Flow, Group, Handle, Input, IntoSystem, Key, Layered, Loader,
    LocalContext, LocalScreen, Meeting, MemoryFiles, Metrics, Module, Modules, MouseButton,
    OpenScreen, Outcome, PadAxis, PadButton, ParallelQuery, Past, Paused, PlayerAction,
    PlayerInput, RandomRange, ReaderAction, Recording, Reply, Resources, Result, Rng, Role, Rumble,
    Screen, Screens, Secrecy, SerdeAsset, Services, Settings, Slide, Snapshot, Source, Stats,
    Storage, System, Systems, Ticket, Time, Timeline, Touch, TouchPhase, Transition, View, Window,
    WindowSettings, Worker, math,
};
/// Lets a type be saved with the game, written in prefabs, edited by path and hashed field by field.
///
/// It implements serde's `Serialize` and `Deserialize`, and [`Bundle`]. `docs/describing.md` lists its options.
///
/// ```
/// # use footlight::prelude::*;
/// #[derive(Clone, Debug, Describe)]
/// struct Health {
///     /// Hearts that are left.
///     #[describe(range = 0..=20, was = "hp")]
///     left: u32,
///     #[describe(default = 3)]
///     most: u32,
/// }
/// ```
pub use footlight_derive::Describe;
/// Lets a pointer to a function be saved, as a menu's [`Action::call`](ready_made::Action::call) or a [`List`] has one.
///
/// ```
/// # use footlight::prelude::*;
/// #[described]
/// fn leave(cx: &mut Context) {
///     cx.screens.pop();
/// }
/// ```
pub use footlight_derive::described;
pub use footlight_draw::{Blend, Color, Fallback, Filter, Image, Pixels, Rect, Region, Shader};
#[cfg(feature = "maps")]
pub use footlight_maps::{LevelKey, Map, MapObject, MapSpawner, Tile, TileMap};
pub use footlight_motion::{
    AnimationEnded, Ease, Timer, Tween, TweenEnded, Tweenable, Tweens, UseTweens,
};
#[cfg(feature = "net")]
pub use footlight_net::{Online, OnlineStatus};
#[cfg(feature = "physics2d")]
pub use footlight_physics::{
    Body, Character, Collider, ColliderShape, Contact, Hit, Joint, JointKind, Physics, Support,
    TileShapes, UsePhysics,
};
#[cfg(feature = "physics3d")]
pub use footlight_physics::{
    Body3, Character3, Collider3, ColliderShape3, Contact3, Hit3, Joint3, JointKind3, Physics3,
    Support3, UsePhysics3,
};
#[cfg(any(feature = "physics2d", feature = "physics3d"))]
pub use footlight_physics::{BodyKind, Motor, Targets};
#[cfg(feature = "prefabs")]
pub use footlight_prefab::{Prefab, QueuePrefab, Subtree, UsePrefabs};
#[cfg(feature = "ui")]
pub use footlight_ready_made as ready_made;
pub use footlight_save::{
    Loaded, OldSave, Save, SaveData, SaveTime, Saves, Slot, SlotState, UseSaves,
};
pub use footlight_scene::{
    Bundle, Component, Drawn, HasNoInnerTuple, Interpolated, IsNoTuple, Keep, Missing, Node,
    NodeId, Query, ReadOnly, ReparentError, Scene, Term, Tracker, Transform, Transform3, Unsaved,
    With, Without, WorldTransform, WorldTransform3,
};
pub use footlight_scene::{Layers, Opacity};
pub use footlight_text::{Align, Emphasis, Font, Text, TextSpan};
#[cfg(feature = "ui")]
pub use footlight_ui::{
    Argument, Arrange, Button, Choice, Class, Edges, Label, Layout, Length, List, Modal, Panel,
    Picture, PointerOnly, Progress, QueueWords, Scroll, Slider, Spoken, Strings, Tabs, TextField,
    Theme, Toggle, Tooltip, Ui, UiEvent, UseUi, WidgetDrag, WidgetName, Words, em, percent, tr,
};
pub use game::Game;
pub use host::{HostView, HostedGame};
pub use {glam, log, raw_window_handle};

/// Draw lists and renderers, for custom views and custom ways of showing them.
pub mod draw {
    pub use crate::renderer_choice::RendererChoice;
    pub use footlight_2d::{Images, Ink, Listed, Placed, YSorting};
    pub use footlight_cpu::CpuRenderer;
    pub use footlight_draw::{
        Batch, DrawList, Geometry, ImageId, NativeWindow, Pass, Quad, RenderError, RenderStats,
        Renderer, Shading, ShadingId, Style, Vertex, space,
    };
    #[cfg(feature = "gpu")]
    pub use footlight_gpu::{Adapters, GpuRenderer};
}

/// The engine and its stock parts, for a game that replaces one, or puts them together itself.
pub mod engine {
    pub use footlight_2d::{Module2d, View2d};
    #[cfg(feature = "3d")]
    pub use footlight_3d::{ModelModule, Module3d, View3d};
    #[cfg(feature = "sound")]
    pub use footlight_audio::{AudioModule, SoundDevice, SoundFeed};
    pub use footlight_core::{
        Appearance, Engine, Factory, Frame, Headless, Job, Launch, Loop, Recorder, Unpaced,
        Visibility, set_aside,
    };
    pub use footlight_motion::TweenModule;
    #[cfg(feature = "physics3d")]
    pub use footlight_physics::Physics3Module;
    #[cfg(feature = "physics2d")]
    pub use footlight_physics::PhysicsModule;
    #[cfg(feature = "prefabs")]
    pub use footlight_prefab::PrefabModule;
    #[cfg(any(feature = "tools", all(feature = "dev-tools", debug_assertions)))]
    pub use footlight_tools::{Console, Inspector};
    #[cfg(feature = "ui")]
    pub use footlight_ui::UiModule;
}

/// INI and PNG files, for a game to read and write.
pub mod formats {
    pub use footlight_formats::{FormatError, ini, png};
}

/// What a [`Map`] holds, whether it came from Tiled or from LDtk.
#[cfg(any(feature = "maps", feature = "3d"))]
pub mod maps {
    pub use footlight_formats::tiled::{
        FileKind, Fill, FromProperty, ImageLayer, ImageRef, Layer, LayerCut, LayerKind, Level,
        LooseTile, LooseTiles, Object, ObjectId, Orientation, Picture, Properties, Property,
        RenderOrder, Shape, TextStyle, TileFrame, TileGrid, TileInfo, TileLayer, TileLayout,
        Tileset,
    };
    #[cfg(feature = "maps")]
    pub use footlight_maps::TileOutline;
}

/// The window, gamepads, folders and wall clock, for a custom [`Factory`](engine::Factory) or
/// [`Loop`](engine::Loop).
pub mod platform {
    #[cfg(feature = "gamepad")]
    pub use footlight_platform::Gamepads;
    #[cfg(not(target_family = "wasm"))]
    pub use footlight_platform::RealTime;
    #[cfg(unix)]
    pub use footlight_platform::Signals;
    #[cfg(not(target_os = "ios"))]
    pub use footlight_platform::SystemWindow;
    #[cfg(not(any(target_family = "wasm", target_os = "ios")))]
    pub use footlight_platform::{Application, Desktop};
    pub use footlight_platform::{
        Archive, AssetFolder, DataFolder, RawView, letter, read_file, write_atomically,
    };
}

/// What the engine's own modules and tool are made with.
///
/// **This is outside the promise of compatibility**, as is any method that names one of these. It can
/// change in any release.
pub mod raw {
    pub use footlight_core::{
        Carried, Handoff, Layer as SettingsLayer, Marks, Overseer, Oversight, Succession,
        TickControl, TickDriver, Trail,
    };
    pub use footlight_draw::{Cache, CacheKey};
    pub use footlight_formats as formats;
    #[cfg(feature = "gpu")]
    pub use footlight_gpu::check_shader;
    #[cfg(feature = "3d")]
    pub use footlight_models as models;
    #[cfg(not(any(target_family = "wasm", target_os = "ios")))]
    pub use footlight_platform::Spot;
    #[cfg(not(target_family = "wasm"))]
    pub use footlight_platform::link;
    pub use footlight_platform::start_logging;
    pub use footlight_scene::{Cluster, Near, Scenery};
    #[cfg(any(feature = "tools", all(feature = "dev-tools", debug_assertions)))]
    pub use footlight_tools::InspectorView;
    #[cfg(feature = "ui")]
    pub use footlight_ui::survey;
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
        modules "docs/modules.md" input "docs/input.md" testing "docs/testing.md"
        sprites "docs/sprites.md" maps "docs/maps.md" text "docs/text.md" sound "docs/sound.md"
        ui "docs/ui.md" ready_made "docs/ready-made.md" tools "docs/tools.md" effects "docs/effects.md" motion "docs/motion.md" cameras "docs/cameras.md"
        assets "docs/assets.md" collision "docs/collision.md"
        embedding "docs/embedding.md" rewind "docs/rewind.md" drawing "docs/drawing.md" settings "docs/settings.md" data "docs/data.md" saves "docs/saves.md"
        readers "docs/screen-readers.md" describing "docs/describing.md"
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

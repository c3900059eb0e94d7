//! What most games use: `use footlight::prelude::*`.

#[cfg(feature = "net")]
#[doc(no_inline)]
pub use crate::Online;
#[cfg(any(feature = "physics2d", feature = "physics3d"))]
#[doc(no_inline)]
pub use crate::Targets;
#[doc(hidden)]
#[allow(unused_imports, reason = "with every feature on, no type has a stand-in")]
pub use crate::off::{OffCommands as _, OffContext as _, OffGame as _, types::*};
#[doc(no_inline)]
pub use crate::{
    Align, Animation, AnimationClip, AnimationEnded, Area, Asset, Backdrop, Bindings, Blend,
    Blocks, Bundle, Camera, Canvas, Clip, Color, Context, CrossFade, Cursor, DebugDraw, Describe,
    Drag, Ease, Error, Event, Fade, Filter, Fit, Flow, Follow, Font, FrameReached, Game, Group,
    Handle, Hitbox, Image, Keep, Key, Layers, Loaded, Loader, Material, MemoryFiles, Module,
    MouseButton, NineSlice, Node, NodeId, Obstacles, OldSave, Opacity, Overlay, PadAxis, PadButton,
    Paint, Parallax, ParallelQuery, Particles, Pathfinder, Paused, Pick, Plate, PlayDirection,
    Project, Rect, Rectangle, Region, Resolution, Result, Rng, Save, SaveData, Scene, Screen,
    SerdeAsset, Services, Shape, Sheet, Slide, SlotState, Sprite, System, Systems, Text,
    TiledSprite, Timer, Touch, TouchPhase, Tracker, Transform, Tween, TweenEnded, Tweens, Unsaved,
    UseSaves, UseTweens, WorldTransform, YSort, described, math,
};
#[cfg(feature = "3d")]
#[doc(no_inline)]
pub use crate::{
    Alpha, Animation3, Billboard, Bounds, Camera3, DebugDraw3, Environment, FirstPerson, Follow3,
    Light, Material3, Mesh, MeshData, Model, ModelNodes, ModelObject, ModelSpawner, Orbit, Pick3,
    Project3, QueueModel, Ray, Solid, Transform3, WorldTransform3,
};
#[cfg(feature = "ui")]
#[doc(no_inline)]
pub use crate::{
    Arrange, Button, Choice, Class, Label, Layout, List, Modal, Panel, Picture, PointerOnly,
    Progress, QueueWords, Scroll, Slider, Spoken, Strings, Tabs, TextField, Theme, Toggle, Tooltip,
    UiEvent, UseUi, Words, em, percent, ready_made, tr,
};
#[cfg(feature = "sound")]
#[doc(no_inline)]
pub use crate::{Audio, Listener, Music, QueueSound, Sound, UseAudio, VoiceId};
#[cfg(feature = "physics2d")]
#[doc(no_inline)]
pub use crate::{Body, Character, Collider, Contact, Joint, Physics, TileShapes, UsePhysics};
#[cfg(feature = "physics3d")]
#[doc(no_inline)]
pub use crate::{Body3, Character3, Collider3, Contact3, Joint3, Physics3, UsePhysics3};
#[cfg(feature = "maps")]
#[doc(no_inline)]
pub use crate::{Map, MapObject, MapSpawner, Tile, TileMap};
#[cfg(feature = "prefabs")]
#[doc(no_inline)]
pub use crate::{Prefab, QueuePrefab, Subtree, UsePrefabs};
#[doc(no_inline)]
pub use glam::{IVec2, UVec2, Vec2, ivec2, uvec2, vec2};
#[cfg(feature = "3d")]
#[doc(no_inline)]
pub use glam::{Quat, Vec3, vec3};
#[doc(no_inline)]
pub use std::collections::{BTreeMap, BTreeSet};
#[doc(no_inline)]
pub use std::process::ExitCode;

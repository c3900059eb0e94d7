//! What most games use: `use footlight::prelude::*`.

#[cfg(feature = "net")]
#[doc(no_inline)]
pub use crate::Online;
#[cfg(any(feature = "physics2d", feature = "physics3d"))]
#[doc(no_inline)]
pub use crate::Targets;
#[doc(no_inline)]
pub use crate::{
    Align, Animation, AnimationClip, AnimationEnded, Area, Arrange, Asset, Audio, Backdrop,
    Bindings, Blend, Blocks, Bundle, Button, Camera, Canvas, Choice, Class, Clip, Color, Context,
    CrossFade, Cursor, DebugDraw, Describe, Drag, Ease, Error, Event, Fade, Filter, Fit, Flow,
    Follow, Font, FrameReached, Game, Group, Handle, Hitbox, Image, Keep, Key, Label, Layers,
    Layout, List, Listener, Loaded, Loader, Map, MapObject, MapSpawner, Material, MemoryFiles,
    Modal, Module, MouseButton, Music, NineSlice, Node, NodeId, Obstacles, OldSave, Opacity,
    Overlay, PadAxis, PadButton, Paint, Panel, Parallax, Particles, Pathfinder, Paused, Pick,
    Picture, Plate, PlayDirection, PointerOnly, Progress, Project, QueueSound, QueueWords, Rect,
    Rectangle, Region, Resolution, Result, Rng, Save, SaveData, Scene, Screen, Scroll, SerdeAsset,
    Services, Shape, Sheet, Slide, Slider, SlotState, Sound, Spoken, Sprite, Strings, System,
    Systems, Tabs, Text, TextField, Theme, Tile, TileMap, TiledSprite, Timer, Toggle, Tooltip,
    Touch, TouchPhase, Tracker, Transform, Tween, TweenEnded, Tweens, UiEvent, Unsaved, UseAudio,
    UseSaves, UseTweens, UseUi, VoiceId, Words, WorldTransform, YSort, described, em, math,
    percent, ready_made, tr,
};
#[cfg(feature = "3d")]
#[doc(no_inline)]
pub use crate::{
    Alpha, Animation3, Billboard, Bounds, Camera3, DebugDraw3, Environment, FirstPerson, Follow3,
    Light, Material3, Mesh, MeshData, Model, ModelNodes, ModelObject, ModelSpawner, Orbit, Pick3,
    Project3, QueueModel, Ray, Solid, Transform3, WorldTransform3,
};
#[cfg(feature = "physics2d")]
#[doc(no_inline)]
pub use crate::{Body, Character, Collider, Contact, Joint, Physics, TileShapes, UsePhysics};
#[cfg(feature = "physics3d")]
#[doc(no_inline)]
pub use crate::{Body3, Character3, Collider3, Contact3, Joint3, Physics3, UsePhysics3};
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

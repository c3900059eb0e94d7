//! Stands in for the methods and types of features that are off, so that the compiler's error names the feature.

/// For each feature, a trait that no type has.
macro_rules! needs {
    ($($Needs:ident $message:literal)*) => {$(
        #[diagnostic::on_unimplemented(
            message = $message,
            label = "that feature is off",
            note = "add it to the features of `footlight` in Cargo.toml"
        )]
        pub trait $Needs {}
    )*};
}

needs! {
    Sound "this needs the feature `sound-device`, or `sound` if it need not be heard"
    Ui "this needs the feature `ui`"
    Maps "this needs the feature `maps`"
    Prefabs "this needs the feature `prefabs`"
    Models "this needs the feature `3d`"
    Physics "this needs the feature `physics2d`"
    Physics3 "this needs the feature `physics3d`"
    Net "this needs the feature `net`"
    Tools "this needs the feature `tools`"
    Testing "this needs the feature `testing`"
}

/// For each type, a trait with the methods that it lacks.
macro_rules! stand_ins {
    ($($Off:ident for $type:ty { $($feature:literal $Needs:ident $method:ident($($part:ident)*))* })*) => {$(
        pub trait $Off: Sized {$(
            #[cfg(not(feature = $feature))]
            fn $method(&self $(, $part: impl Sized)*) -> Self where Self: $Needs {
                unreachable!("no type has the trait")
            }
        )*}

        impl $Off for $type {}
    )*};
}

stand_ins! {
    OffGame for crate::Game {
        "ui" Ui theme(_path)
        "ui" Ui strings(_path)
        "net" Net online(_online)
        "tools" Tools tools(_tools)
        "testing" Testing test(_first)
    }
    OffContext for crate::Context<'_> {
        "sound" Sound audio()
        "ui" Ui ui()
        "prefabs" Prefabs spawn_prefab(_path _node)
        "physics2d" Physics physics()
        "physics3d" Physics3 physics3()
    }
    OffCommands for crate::Commands {
        "sound" Sound play(_sound)
        "ui" Ui say(_tag _words)
        "prefabs" Prefabs spawn_prefab(_path _node)
        "3d" Models spawn_model(_model _node _parts)
    }
}

/// For each feature, aliases that are an error wherever they are used.
macro_rules! types {
    ($($feature:literal $Needs:ident $Off:ident: $($Type:ident)*;)*) => {
        $(pub struct $Off<T: $Needs>(T);)*

        pub mod types {$($(
            #[cfg(not(feature = $feature))]
            pub type $Type = super::$Off<()>;
        )*)*}
    };
}

// A game with no 3D or physics may well have its own `Body` or `Light`, which a stand-in would clash with.
types! {
    "sound" Sound NoSound: Audio Listener Music Sound VoiceId;
    "ui" Ui NoUi: Arrange Button Choice Class Label Layout List Modal Panel Picture Progress Scroll Slider
        Strings Tabs TextField Theme Toggle Tooltip UiEvent Words;
    "maps" Maps NoMaps: Map MapObject Tile TileMap;
    "prefabs" Prefabs NoPrefabs: Prefab Subtree;
    "3d" Models NoModels: Animation3 Camera3 Follow3 Material3 MeshData ModelObject;
    "physics2d" Physics NoPhysics: TileShapes;
    "physics3d" Physics3 NoPhysics3: Body3 Character3 Collider3 Contact3 Joint3;
}

//! Stands in for the methods of features that are off, so that the compiler's error names the feature.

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

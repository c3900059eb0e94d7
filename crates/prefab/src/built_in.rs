//! What every node has, and the engine's own components. These names never change.

use crate::kind::{Kind, read, write};
use footlight_2d::*;
use footlight_scene::{Transform, Transform3};
use std::sync::LazyLock;

macro_rules! transform {
    ($($field:ident)*) => {[$(Kind {
        name: stringify!($field),
        component: None,
        get: |scene, node| {
            let (own, usual) = (scene.get::<Transform>(node)?.$field, Transform::IDENTITY.$field);
            // A zero's sign is kept too.
            (own != usual || own.signum() != usual.signum()).then(|| write(&own))
        },
        set: |scene, node, text| {
            let value = read(text)?;
            scene.get_mut::<Transform>(node).into_iter().for_each(|own| own.$field = value);
            Ok(())
        },
        clear: |scene, node| {
            let usual = Transform::IDENTITY.$field;
            scene.get_mut::<Transform>(node).into_iter().for_each(|own| own.$field = usual);
        },
    }),*]};
}

macro_rules! flag {
    ($name:literal, $is:ident, $set_opposite:ident) => {
        Kind {
            name: $name,
            component: None,
            get: |scene, node| scene.$is(node).then(|| write(&true)),
            set: |scene, node, text| read(text).map(|on: bool| scene.$set_opposite(node, !on)),
            clear: |scene, node| scene.$set_opposite(node, true),
        }
    };
}

macro_rules! components {
    ($($type:ident)*) => { [$(Kind::of::<$type>(stringify!($type))),*] };
}

/// In the order in which they are written.
pub(crate) static KINDS: LazyLock<Vec<Kind>> = LazyLock::new(|| {
    let mut kinds = vec![Kind {
        name: "tag",
        component: None,
        get: |scene, node| scene.tag(node).filter(|tag| !tag.is_empty()).map(write),
        set: |scene, node, text| read(text).map(|tag: String| scene.set_tag(node, tag)),
        clear: |scene, node| scene.set_tag(node, ""),
    }];
    kinds.extend(transform!(position rotation scale z));
    kinds.push(flag!("hidden", is_self_hidden, set_visible));
    kinds.push(flag!("disabled", is_self_disabled, set_enabled));
    kinds.extend(components!(Transform3));
    kinds.extend(components!(
        Sprite Animation NineSlice Text Shape Rectangle Plate Particles Material
        Opacity Clip YSort Layers Overlay Parallax Camera Follow Hitbox Timer
    ));
    #[cfg(feature = "physics2d")]
    {
        use footlight_physics::{Body, Character, Collider, Joint};
        kinds.extend(components!(Body Collider Joint Character));
    }
    #[cfg(feature = "3d")]
    {
        use footlight_3d::{Camera3, Light};
        kinds.extend(components!(Camera3 Light));
    }
    #[cfg(feature = "physics3d")]
    {
        use footlight_physics::{Body3, Character3, Collider3, Joint3};
        kinds.extend(components!(Body3 Collider3 Joint3 Character3));
    }
    kinds
});

//! What physics tells a game. The types of the two dimensions differ only in their vectors.

macro_rules! records {
    ($vector:ty: $(#[$example:meta])* $contact:ident, $hit:ident, $surface:ident) => {
        use footlight_scene::NodeId;

        /// The event that two colliders have begun or ceased to touch. Each beginning has one end, also when
        /// a node is despawned or disabled. At least one of the two is a sensor, a character or dynamic.
        $(#[$example])*
        #[derive(Clone, Copy, Debug, PartialEq, footlight_describe::Describe)]
        #[describe(value)]
        #[non_exhaustive]
        pub struct $contact {
            /// True as they meet, and false as they part.
            pub began: bool,
            /// The nodes of the two colliders.
            pub nodes: [NodeId; 2],
            /// The nodes of their bodies. For a collider with none, it is its own node.
            pub bodies: [NodeId; 2],
            /// Whether either is a sensor. Then, and at an end, the rest of the fields are zero.
            pub sensor: bool,
            /// Where they met, in the world.
            pub point: $vector,
            /// Points from the first to the second.
            pub normal: $vector,
            /// How hard they met: the speed at which they were closing, in pixels or metres a second.
            pub strength: f32,
        }

        /// What a ray or a shape ran into.
        #[derive(Clone, Copy, Debug, PartialEq, footlight_describe::Describe)]
        #[non_exhaustive]
        pub struct $hit {
            /// The collider's node.
            pub node: NodeId,
            /// The node of its body, or with none, `node`.
            pub body: NodeId,
            /// Where they touch, in the world.
            pub point: $vector,
            /// Points out of what was hit. It is zero for a ray that starts inside.
            pub normal: $vector,
            /// How much of the way had been gone, from 0 to 1.
            pub fraction: f32,
        }

        /// Something that a character is against.
        #[derive(Clone, Copy, Debug, PartialEq, footlight_describe::Describe)]
        #[non_exhaustive]
        pub struct $surface {
            /// The collider's node.
            pub node: NodeId,
            /// Points out of it, towards the character.
            pub normal: $vector,
            /// How fast it is moving. Add this to a jump, for the character to keep a platform's speed.
            pub velocity: $vector,
            /// Whether it is a one-way platform.
            pub one_way: bool,
        }
    };
}
pub(crate) use records;

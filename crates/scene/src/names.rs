//! Node ids in serde data, where they are names that mean something in one subtree or one saved game.

use crate::NodeId;
use footlight_describe::Internal;
use footlight_describe::{Purpose, purpose};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use std::cell::RefCell;
use std::rc::Rc;

/// The names of the nodes in a subtree that is being written or read.
pub trait NodeNames {
    /// What `node` is called.
    fn name(&self, node: NodeId) -> String;

    /// The node that is called `name`, or why there is none.
    fn node(&self, name: &str) -> Result<NodeId, String>;
}

/// Names each node by its id, for text that is read back with the scene that it came from.
pub struct Ids;

impl NodeNames for Ids {
    fn name(&self, node: NodeId) -> String {
        if node == NodeId::default() { String::new() } else { node.to_string() }
    }

    fn node(&self, name: &str) -> Result<NodeId, String> {
        let id = if name.is_empty() { Ok(NodeId::default()) } else { name.parse() };
        id.map_err(|_| "expected a node's id, such as \"1:4v1\"".to_owned())
    }
}

footlight_describe::value!(NodeId);

thread_local! {
    // Serde gives a value no context of its own.
    static NAMES: RefCell<Option<Rc<dyn NodeNames>>> = const { RefCell::new(None) };
}

const OUTSIDE: &str =
    "a `NodeId` means something only in a saved subtree or a save of the whole game";

impl NodeId {
    /// Runs `call`, in which ids are serialized and deserialized as `names` says.
    #[doc(hidden)]
    pub fn with_names<T>(_: Internal, names: Rc<dyn NodeNames>, call: impl FnOnce() -> T) -> T {
        struct Outer(Option<Rc<dyn NodeNames>>);

        impl Drop for Outer {
            fn drop(&mut self) {
                NAMES.set(self.0.take());
            }
        }

        let _outer = Outer(NAMES.replace(Some(names)));
        call()
    }
}

/// It fails outside [`NodeId::with_names`], since a bare id would name some other node in the next run.
impl Serialize for NodeId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match purpose() {
            Purpose::Hash | Purpose::Weigh => {
                return (self.slot, self.generation).serialize(serializer);
            }
            Purpose::Report => return serializer.collect_str(self),
            Purpose::Store | Purpose::Edit => {}
        }
        let names = NAMES.with_borrow(Clone::clone).ok_or_else(|| ser::Error::custom(OUTSIDE))?;
        serializer.serialize_str(&names.name(*self))
    }
}

impl<'de> Deserialize<'de> for NodeId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let names = NAMES.with_borrow(Clone::clone).ok_or_else(|| de::Error::custom(OUTSIDE))?;
        names.node(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

//! Groups of components that a node is spawned with.

use crate::Component;
use crate::storage::Columns;

/// What a node can be spawned with: `()`, or a tuple of up to twelve components.
///
/// A type that implements this with an empty body can also be given alone, without the tuple, as
/// the engine's own components can. Rust allows no blanket rule for that, because a tuple is itself
/// a possible component.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a bundle of components",
    note = "put a lone component in a tuple, like `(value,)`",
    note = "each component must be `Clone + Debug + Send + Sync + 'static`"
)]
pub trait Bundle: Component {
    #[doc(hidden)]
    #[inline]
    fn add_to(self, node: &mut NewNode<'_>) {
        node.add(self);
    }
}

/// Keeps a tuple inside a tuple of components from compiling, since it would be taken for one component.
///
/// Every type has this once, and such a tuple has it twice, so the compiler says "type annotations needed".
/// Flatten the tuple, or give the inner one to [`insert_all`](crate::Scene::insert_all).
///
/// ```compile_fail,E0283
/// # use footlight_scene::*;
/// Scene::new().spawn(Node::default(), ((1_u8, 'a'), true));
/// ```
pub trait HasNoInnerTuple<Marker> {}

impl<T> HasNoInnerTuple<()> for T {}

/// Keeps a tuple from compiling as one component, as [`HasNoInnerTuple`] does. Give it to
/// [`insert_all`](crate::Scene::insert_all).
///
/// ```compile_fail,E0283
/// # use footlight_scene::*;
/// Scene::new().insert(NodeId::default(), (1_u8, 'a'));
/// ```
pub trait IsNoTuple<Marker> {}

impl<T> IsNoTuple<()> for T {}
#[doc(hidden)]
impl<T: Tuple> IsNoTuple<UseInsertAll<()>> for T {}

pub trait Tuple {}

impl Tuple for () {}

/// With the components that follow the tuple, which tells one place from another.
pub struct UseInsertAll<After>(After);

/// The node that a bundle is being added to.
pub struct NewNode<'a> {
    pub(crate) columns: &'a mut Columns,
    pub(crate) slot: usize,
    pub(crate) mask: u64,
}

impl NewNode<'_> {
    #[inline]
    fn add<T: Component>(&mut self, component: T) {
        self.mask |= self.columns.insert(self.slot, component);
    }
}

impl Bundle for () {
    fn add_to(self, _: &mut NewNode<'_>) {}
}

macro_rules! tuples {
    () => {};
    ($($name:ident)+) => {
        impl<$($name: Component),+> Bundle for ($($name,)+) {
            #[inline]
            #[expect(non_snake_case, reason = "each value is named after its type")]
            fn add_to(self, node: &mut NewNode<'_>) {
                let ($($name,)+) = self;
                $(node.add($name);)+
            }
        }
        impl<$($name),+> Tuple for ($($name,)+) {}
        tuples!(@inner [$($name)+] $($name)+);
        tuples!(@shorter $($name)+);
    };
    (@inner $all:tt) => {};
    (@inner [$($name:ident)+] $inner:ident $($after:ident)*) => {
        #[doc(hidden)]
        impl<$($name),+> HasNoInnerTuple<UseInsertAll<($($after,)*)>> for ($($name,)+)
        where
            $inner: Tuple,
        {
        }
        tuples!(@inner [$($name)+] $($after)*);
    };
    (@shorter $first:ident $($rest:ident)*) => { tuples!($($rest)*); };
}

tuples!(A B C D E F G H I J K L);

//! Components that panic in `Clone` and `Drop`, under random edits, snapshots and restores.

use footlight_describe::Internal;
use footlight_scene::*;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

thread_local! {
    /// The kind of each value that exists, by its serial number.
    static ALIVE: RefCell<BTreeMap<u64, usize>> = RefCell::default();
    static MADE: Cell<u64> = Cell::default();
    /// The clones and drops until one panics, and how many then do.
    static FUSE: Cell<(u32, u32)> = Cell::default();
}

/// Each kind has another size, so a value that is read as the wrong kind is caught.
#[derive(Debug)]
#[repr(C)]
struct Bomb<const KIND: usize> {
    ballast: [u8; KIND],
    serial: u64,
    owner: Box<u32>,
}

fn burn() {
    match FUSE.get() {
        (_, 0) => {}
        (0, left) if !std::thread::panicking() => {
            FUSE.set((0, left - 1));
            // Unlike `panic!`, this prints nothing.
            resume_unwind(Box::new(()));
        }
        (wait, left) => FUSE.set((wait.saturating_sub(1), left)),
    }
}

impl<const KIND: usize> Bomb<KIND> {
    fn new(owner: u32) -> Self {
        let serial = MADE.replace(MADE.get() + 1);
        ALIVE.with_borrow_mut(|alive| alive.insert(serial, KIND));
        Self { ballast: [7; KIND], serial, owner: Box::new(owner) }
    }

    fn owner(&self) -> u32 {
        assert_eq!(ALIVE.with_borrow(|alive| alive.get(&self.serial).copied()), Some(KIND));
        assert_eq!(self.ballast, [7; KIND]);
        *self.owner
    }
}

impl<const KIND: usize> Clone for Bomb<KIND> {
    fn clone(&self) -> Self {
        burn();
        Self::new(*self.owner)
    }
}

impl<const KIND: usize> Drop for Bomb<KIND> {
    fn drop(&mut self) {
        if ALIVE.with_borrow_mut(|alive| alive.remove(&self.serial)) != Some(KIND) {
            eprintln!("a value was dropped twice, or as another type");
            std::process::abort();
        }
        burn();
    }
}

/// Stands in a node's z, so that a component which another node left in its slot is caught.
fn owner_of(scene: &Scene, node: NodeId) -> u32 {
    scene.get::<Transform>(node).map_or(0, |transform| transform.z as u32)
}

fn edit<const A: usize, const B: usize>(scene: &mut Scene, rng: &mut fastrand::Rng) {
    let nodes = Vec::from_iter(scene.nodes());
    let [node, other] = [(); 2].map(|()| rng.choice(&nodes).copied().unwrap_or_default());
    let (owner, new) = (owner_of(scene, node), rng.u32(1..1 << 24));
    match rng.u8(..10) {
        0..=2 => {
            for _ in 0..if rng.u8(..40) == 0 { rng.u32(..1100) } else { 1 } {
                let fresh = Node::default().z(new as f32);
                let fresh =
                    if rng.bool() && scene.contains(node) { fresh.child_of(node) } else { fresh };
                scene.spawn(fresh, (Bomb::<A>::new(new), Bomb::<B>::new(new)));
            }
        }
        3 => _ = scene.despawn(node),
        4 => scene.insert(node, Bomb::<A>::new(owner)),
        5 => scene.insert_all(node, (Bomb::<A>::new(owner), Bomb::<B>::new(owner))),
        6 => drop(scene.remove::<Bomb<A>>(node)),
        7 => scene
            .query::<(&mut Bomb<A>, Option<&mut Bomb<B>>)>()
            .for_each(|(a, _)| a.ballast = [7; A]),
        8 => _ = scene.query_pair::<&mut Bomb<A>, &mut Bomb<B>>(node, other),
        _ => {
            scene.despawn(other);
            scene.insert(node, Bomb::<B>::new(owner));
        }
    }
}

fn check<const KIND: usize>(scene: &Scene) {
    let queried = scene.read::<(NodeId, &Bomb<KIND>)>();
    let queried = queried.inspect(|(node, bomb)| assert_eq!(bomb.owner(), owner_of(scene, *node)));
    assert_eq!(
        queried.count(),
        scene.nodes().filter(|&node| scene.has::<Bomb<KIND>>(node)).count()
    );
    assert_eq!(scene.nodes().count(), scene.len());
}

#[test]
fn a_scene_stays_whole_and_drops_each_value_once_whichever_clone_or_drop_panics() {
    let mut panics = 0;
    for seed in 0..60 {
        let (mut rng, mut scene) = (fastrand::Rng::with_seed(seed), Scene::new());
        let mut snapshots = vec![scene.clone()];
        for _ in 0..80 {
            let (which, mut restored) = (rng.usize(..snapshots.len()), false);
            FUSE.set((rng.u32(..4), if rng.u8(..3) == 0 { rng.u32(1..4) } else { 0 }));
            let outcome = catch_unwind(AssertUnwindSafe(|| match rng.u8(..10) {
                0 | 1 => snapshots.push(scene.clone()),
                2 | 3 => {
                    restored = true;
                    scene.restore(Internal, &snapshots[which]);
                }
                4 if which > 0 => drop(snapshots.swap_remove(which)),
                // Each line of play makes its columns in another order.
                5 | 6 => edit::<1, 40>(&mut scene, &mut rng),
                7 => edit::<300, 1>(&mut scene, &mut rng),
                _ => edit::<40, 300>(&mut scene, &mut rng),
            }));
            FUSE.take();
            panics += u32::from(outcome.inspect_err(|it| assert!(it.is::<()>())).is_err());
            [check::<1>, check::<40>, check::<300>].iter().for_each(|check| check(&scene));
            assert!(!restored || scene.nodes().eq(snapshots[which].nodes()), "seed {seed}");
        }
        drop((scene, snapshots));
        assert_eq!(ALIVE.with_borrow(BTreeMap::len), 0, "seed {seed}");
    }
    assert!(panics > 200, "{panics}");
}

#[test]
fn pages_of_any_size_and_alignment_grow_and_shrink_with_their_values() {
    #[derive(Clone, Debug, PartialEq)]
    #[repr(align(256))]
    struct Wide(usize);
    #[derive(Clone, Debug, PartialEq)]
    struct Nothing;

    let mut scene = Scene::new();
    let nodes = Vec::from_iter((0..1100).map(|_| scene.spawn(Node::default(), ())));
    let (mut rng, mut kept, mut snapshots) =
        (fastrand::Rng::with_seed(1), BTreeMap::new(), Vec::new());
    for reach in (1..nodes.len()).step_by(3) {
        let at = rng.usize(..reach);
        scene.insert_all(nodes[at], (Wide(at), at as u8, Nothing));
        kept.insert(nodes[at], Wide(at));
        snapshots.extend(rng.bool().then(|| scene.clone()));
        let found = scene.query::<(NodeId, &mut Wide, &u8)>().with::<Nothing>();
        assert!(
            found
                .map(|(node, wide, _)| (node, &*wide))
                .eq(kept.iter().map(|(node, wide)| (*node, wide)))
        );
    }
}

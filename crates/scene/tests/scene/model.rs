//! Random edits, held against a plain model of what a scene should be.

use crate::{Health, Name};
use fastrand::Rng;
use footlight_describe::Internal;
use footlight_scene::*;
use glam::Affine2;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Default)]
struct Plain {
    parent: Option<NodeId>,
    children: Vec<NodeId>,
    transform: Transform,
    hidden: bool,
    disabled: bool,
    health: Option<Health>,
    name: Option<Name>,
}

#[derive(Clone, Default)]
struct Model {
    scene: Scene,
    nodes: BTreeMap<NodeId, Plain>,
    roots: Vec<NodeId>,
    /// Includes those that are gone.
    issued: Vec<NodeId>,
}

impl Model {
    fn lineage(&self, node: NodeId) -> Vec<NodeId> {
        std::iter::successors(Some(node), |node| self.nodes[node].parent).collect()
    }

    fn siblings(&mut self, parent: Option<NodeId>) -> &mut Vec<NodeId> {
        parent.map_or(&mut self.roots, |parent| &mut self.nodes.get_mut(&parent).unwrap().children)
    }

    fn in_order(&self, tops: &[NodeId]) -> Vec<NodeId> {
        tops.iter()
            .flat_map(|top| [vec![*top], self.in_order(&self.nodes[top].children)])
            .flatten()
            .collect()
    }

    fn spawn(&mut self, rng: &mut Rng, parent: Option<NodeId>) {
        let mut transform = Transform::new([rng.f32() * 9.0, rng.f32() * 9.0].into());
        (transform.rotation, transform.z) = (rng.f32() * 7.0, rng.f32());
        let node = parent.into_iter().fold(Node::default(), Node::child_of);
        let id = self.scene.spawn(node, (transform, Health(1)));
        if parent.is_none_or(|parent| self.nodes.contains_key(&parent)) {
            self.siblings(parent).push(id);
            self.nodes.insert(
                id,
                Plain { parent, transform, health: Some(Health(1)), ..Plain::default() },
            );
        }
        self.issued.push(id);
    }

    fn edit(&mut self, rng: &mut Rng) {
        let (id, other) = (*rng.choice(&self.issued).unwrap(), *rng.choice(&self.issued).unwrap());
        let other = rng.bool().then_some(other);
        let mut gone = Plain::default();
        let plain = self.nodes.get_mut(&id).unwrap_or(&mut gone);
        match rng.u32(0..9) {
            0 | 1 => self.spawn(rng, other),
            2 => {
                let parent = plain.parent;
                assert_eq!(self.scene.despawn(id), self.nodes.contains_key(&id));
                if self.nodes.contains_key(&id) {
                    self.siblings(parent).retain(|sibling| *sibling != id);
                    self.in_order(&[id]).iter().for_each(|node| _ = self.nodes.remove(node));
                }
            }
            3 => {
                let parent = plain.parent;
                let fine = |new| self.nodes.contains_key(&new) && !self.lineage(new).contains(&id);
                let allowed = self.nodes.contains_key(&id) && other.is_none_or(fine);
                assert_eq!(self.scene.reparent(id, other, Keep::Local).is_ok(), allowed);
                if allowed {
                    self.siblings(parent).retain(|sibling| *sibling != id);
                    self.siblings(other).push(id);
                    self.nodes.get_mut(&id).unwrap().parent = other;
                }
            }
            4 => {
                (plain.hidden, plain.disabled) = (rng.bool(), rng.bool());
                self.scene.set_visible(id, !plain.hidden);
                self.scene.set_enabled(id, !plain.disabled);
            }
            5 => self.scene.insert(id, plain.name.insert(Name(rng.u32(..).to_string())).clone()),
            6 => assert_eq!(self.scene.remove(id), plain.health.take()),
            _ => {
                plain.transform.position.x = rng.f32() * 9.0;
                self.scene.get_mut(id).into_iter().for_each(|local| *local = plain.transform);
            }
        }
    }

    fn enabled(&self, node: NodeId) -> bool {
        self.lineage(node).iter().all(|node| !self.nodes[node].disabled)
    }

    fn check(&mut self) {
        let order = self.in_order(&self.roots);
        assert_eq!(self.scene.nodes().collect::<Vec<_>>(), order);
        self.scene.refresh();
        let view = self.scene.interpolated(1.0);
        assert!(
            order.iter().map(|&node| view.drawn(node).unwrap().order).is_sorted_by(|a, b| a < b)
        );

        let mut visible = Vec::new();
        for (&id, plain) in &self.nodes {
            let lineage = self.lineage(id);
            let expected = lineage.iter().fold(Affine2::IDENTITY, |below, node| {
                let Transform { position, rotation, scale, .. } = self.nodes[node].transform;
                Affine2::from_scale_angle_translation(scale, rotation, position) * below
            });
            let world = self.scene.world(id).unwrap();
            assert!(Affine2::from(world).abs_diff_eq(expected, 1e-3));
            assert_eq!(view.drawn(id).unwrap().transform, world, "the cache agrees to the bit");
            assert_eq!((view.get(id), view.get(id)), (plain.health.as_ref(), plain.name.as_ref()));
            if plain.health.is_some() && lineage.iter().all(|node| !self.nodes[node].hidden) {
                visible.push(id);
            }
        }
        view.for_each_visible::<Health>(|_, drawn| assert_eq!(drawn.node, visible.remove(0)));
        assert_eq!(visible, []);
    }

    /// Heals the unnamed through a query, half by `next` and half by `fold`.
    fn heal(&mut self) {
        let mut query = self.scene.query::<(NodeId, &mut Health)>().without::<Name>();
        let mut healed = Vec::new();
        let mut heal = |(id, health): (NodeId, &mut Health)| {
            health.0 += 1;
            healed.push(id);
        };
        (0..self.nodes.len() / 2).map_while(|_| query.next()).for_each(&mut heal);
        query.for_each(heal);

        let due =
            self.nodes.iter().filter(|(_, plain)| plain.health.is_some() && plain.name.is_none());
        let due: Vec<_> = due.map(|(&id, _)| id).filter(|&id| self.enabled(id)).collect();
        assert_eq!(healed, due);
        due.iter().for_each(|id| self.nodes.get_mut(id).unwrap().health.as_mut().unwrap().0 += 1);
        let all = self.scene.read::<Option<&Name>>().include_disabled();
        assert!(all.eq(self.nodes.values().map(|plain| plain.name.as_ref())));
    }
}

#[test]
fn random_edits_agree_with_a_plain_model_and_leave_clones_alone() {
    for seed in 0..12 {
        let mut rng = Rng::with_seed(seed);
        let mut model = Model::default();
        // Some scenes are tiny, so edits collide; some span pages.
        for _ in 0..[3, 40, 2300][seed as usize % 3] {
            let parent = rng.choice(&model.issued).copied().filter(|_| rng.u8(0..4) > 0);
            model.spawn(&mut rng, parent);
        }
        let mut named = Tracker::<&Name>::default();
        let mut members = BTreeSet::new();
        for _ in 0..10 {
            let mut snapshot = model.clone();
            model.scene.begin_tick();
            (0..rng.u32(1..60)).for_each(|_| model.edit(&mut rng));
            model.heal();
            model.check();
            snapshot.check();
            let mut rewound = model.clone();
            rewound.scene.refresh();
            rewound.scene.restore(Internal, &snapshot.scene);
            Model { scene: rewound.scene, ..snapshot }.check();

            named.update(&model.scene);
            named.left().iter().for_each(|node| assert!(members.remove(node)));
            named.joined().iter().for_each(|&node| assert!(members.insert(node)));
            let expected = model
                .nodes
                .iter()
                .filter(|(id, plain)| plain.name.is_some() && model.enabled(**id));
            assert!(members.iter().eq(expected.map(|(id, _)| id)));
        }
    }
}

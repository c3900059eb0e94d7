//! Brings spawned nodes up to date with their edited prefab.
//!
//! Each value is merged three ways: it takes the file's new value only if it still has the file's old
//! one. All three are compared as the type itself writes them.

use crate::plan::{Component, Plan, Value};
use footlight_describe::Internal;
use footlight_describe::{Raw, Result, Session, describe, merge};
use footlight_scene::{Ids, Keep, NodeId, Scene};
use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// A plan, and the node that each of its entries became.
type Built<'a> = (&'a Plan, &'a [NodeId]);

/// Returns the node of each entry of `plan`.
pub(crate) fn update(scene: &mut Scene, old: Built<'_>, plan: &Plan) -> Vec<NodeId> {
    let earlier = pair_up(old.0, plan);
    let (nodes, mut calls) = (reshape(scene, old, plan, &earlier), Vec::new());
    for ((entry, &node), before) in plan.nodes.iter().zip(&nodes).zip(earlier) {
        let before = before.map(|before| &old.0.nodes[before]);
        before.inspect(|before| entry.own.replace(&before.own, scene, node));
        let id = |value: &Value| value.component.description.id();
        let old_values = before.map_or(&[][..], |before| &before.values);
        for lost in
            old_values.iter().filter(|old| entry.values.iter().all(|new| id(new) != id(old)))
        {
            scene.remove_value(Internal, node, id(lost));
        }
        for value in &entry.values {
            let was = old_values.iter().find(|old| id(old) == id(value)).map(|was| (was, old.1));
            let update = || update_value(scene, node, was, (value, &nodes));
            // What cannot be written has been changed by the game, and stays.
            if NodeId::with_names(Internal, Rc::new(Ids), || {
                Session::editing(&Session::types()).run(update)
            }) == Ok(true)
            {
                calls.extend(value.component.role.spawned.map(|spawned| (spawned, node)));
            }
        }
    }
    calls.into_iter().for_each(|(spawned, node)| spawned(scene, node));
    nodes
}

/// Returns whether it changed the component.
fn update_value(
    scene: &mut Scene,
    node: NodeId,
    was: Option<(&Value, &[NodeId])>,
    (is, nodes): (&Value, &[NodeId]),
) -> Result<bool> {
    let (Component { description, role, .. }, is) = (&is.component, is.among(nodes, scene)?);
    let (was, own) = match (was, scene.value(Internal, node, description.id())) {
        (None, None) => return Ok((scene.insert_copy(node, role, is.value()), true).1),
        (Some((was, nodes)), Some(own)) => (was.among(nodes, scene)?, own),
        // The game has added or removed it.
        _ => return Ok(false),
    };
    let text = |value| Raw::parse(scene.writing(Internal, node, || description.text(value))?);
    let (was, is, own_text) = (text(was.value())?, text(is.value())?, text(own)?);
    let merged =
        was.with(&mut |was| is.with(&mut |is| own_text.with(&mut |own| Ok(merge(was, is, own)))))?;
    if merged == own_text.text() {
        return Ok(false);
    }
    let Some(mut new) = Raw::new(merged).with(&mut |piece| description.read(piece))? else {
        return Ok(false);
    };
    description.keep_skipped_fields(&mut *new, own);
    scene.insert_copy(node, role, &*new);
    Ok(true)
}

/// For each entry of `new`, the one of `old` that has the same parent and label, counting those that
/// share both in order.
fn pair_up(old: &Plan, new: &Plan) -> Vec<Option<usize>> {
    let mut waiting = BTreeMap::<_, Vec<usize>>::new();
    for (index, entry) in old.nodes.iter().enumerate().skip(1).rev() {
        waiting.entry((entry.parent, entry.label())).or_default().push(index);
    }
    let mut earlier = vec![Some(0)];
    for entry in &new.nodes[1..] {
        let parent = entry.parent.and_then(|parent| earlier[parent]);
        earlier.push(waiting.get_mut(&(parent, entry.label())).and_then(Vec::pop));
    }
    earlier
}

/// Spawns the nodes that are new, despawns those that the file has lost, and orders them as it does.
fn reshape(
    scene: &mut Scene,
    (_, old): Built<'_>,
    plan: &Plan,
    earlier: &[Option<usize>],
) -> Vec<NodeId> {
    let kept = BTreeSet::from_iter(earlier.iter().flatten().copied());
    let own = BTreeSet::from_iter(old.iter().copied());
    // Children come first, so what the game has added climbs to the nearest node that stays.
    for &lost in (0..old.len()).rev().filter(|index| !kept.contains(index)).map(|index| &old[index])
    {
        let (parent, made) = (scene.parent(lost), scene.children(lost));
        let has_parts = scene.values(Internal, lost).any(|it| builds_nodes(it.value));
        for child in Vec::from_iter(made.filter(|child| !has_parts && !own.contains(child))) {
            let _ = scene.reparent(child, parent, Keep::World);
        }
        scene.despawn(lost);
    }
    let (mut nodes, mut families) = (vec![old[0]], BTreeMap::<_, Vec<_>>::new());
    for (entry, before) in plan.nodes.iter().zip(earlier).skip(1) {
        let parent = nodes[entry.parent.unwrap_or(0)];
        let node =
            before.map_or_else(|| scene.spawn(entry.own.node().child_of(parent), ()), |it| old[it]);
        if scene.parent(node) == Some(parent) {
            families.entry(parent).or_default().push((node, *before));
        }
        nodes.push(node);
    }
    for (parent, children) in families {
        if !children.is_sorted_by_key(|(_, before)| before.unwrap_or(usize::MAX)) {
            children
                .iter()
                .for_each(|&(child, _)| _ = scene.reparent(child, Some(parent), Keep::Local));
        }
    }
    nodes
}

/// Whether `component` has made children for its node, as a model does. Those go with it.
fn builds_nodes(component: &dyn Any) -> bool {
    describe(component.type_id()).is_some_and(|it| it.is_built_in && it.name == "Model")
}

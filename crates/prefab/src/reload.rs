//! Brings spawned nodes up to date with their edited prefab.
//!
//! Each value is merged three ways: it takes the file's new value only if it still has the file's old
//! one. All three are compared as the type itself writes them.

use crate::Components;
use crate::kind::Kind;
use crate::parse::fields_of;
use crate::plan::{Built, Ids, Plan};
use footlight_core::{Context, Error, Result};
use footlight_scene::{Keep, Node, NodeId, Scene};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::sync::Arc;

/// Whether `plan` can be spawned, found out with no change to the scene.
pub(crate) fn try_out(cx: &mut Context<'_>, plan: &Arc<Plan>) -> Result {
    let (mut scene, none) = (Scene::new(), Components::default());
    let root = scene.spawn(Node::default(), ());
    let built = Built::bare(plan, &mut scene, root);
    cx.assets.deserialize(|| built.dress(&mut scene, cx.resources.get().unwrap_or(&none), &[]))
}

pub(crate) fn update(cx: &mut Context<'_>, old: &Built, plan: &Arc<Plan>) -> Result<Built> {
    let (earlier, none) = (pair_up(&old.plan, plan), Components::default());
    let new = reshape(cx.scene, old, plan, &earlier);
    let components = cx.resources.get().unwrap_or(&none);
    for (index, entry) in plan.nodes.iter().enumerate() {
        let (node, before) = (new.nodes[index], earlier[index]);
        let old_fields = before.iter().flat_map(|&before| &old.plan.nodes[before].fields);
        let names = BTreeSet::from_iter(old_fields.chain(&entry.fields).map(|field| &*field.name));
        for kind in names.into_iter().filter_map(|name| components.kind(name)) {
            let (was, is) = cx.assets.deserialize(|| {
                let was = before.map(|before| written(old, before, kind)).transpose()?.flatten();
                Ok((was, written(&new, index, kind)?))
            })?;
            // What cannot be written has been changed by the game, as by an image made in memory.
            let Ok(own) = get(cx.scene, node, kind) else { continue };
            match merge(kind, was.as_deref(), is, own.as_deref()) {
                merged if merged == own => {}
                None => (kind.clear)(cx.scene, node),
                Some(text) => cx.assets.deserialize(|| {
                    Ok(NodeId::with_names(Rc::new(Ids), || (kind.set)(cx.scene, node, &text))?)
                })?,
            }
        }
    }
    Ok(new)
}

/// For each entry of `new`, the one of `old` that has the same parent and label, counting those that
/// share both in order.
fn pair_up(old: &Plan, new: &Plan) -> Vec<Option<usize>> {
    let mut waiting = BTreeMap::<_, Vec<usize>>::new();
    for (index, entry) in old.nodes.iter().enumerate().skip(1).rev() {
        waiting.entry((entry.parent, &*entry.label)).or_default().push(index);
    }
    let mut earlier = vec![Some(0)];
    for entry in &new.nodes[1..] {
        let parent = entry.parent.and_then(|parent| earlier[parent]);
        earlier.push(waiting.get_mut(&(parent, &*entry.label)).and_then(Vec::pop));
    }
    earlier
}

/// Spawns the nodes that are new, despawns those that the file has lost, and orders them as it does.
fn reshape(scene: &mut Scene, old: &Built, plan: &Arc<Plan>, earlier: &[Option<usize>]) -> Built {
    let kept = BTreeSet::from_iter(earlier.iter().flatten().copied());
    let lost = (0..old.nodes.len()).filter(|index| !kept.contains(index));
    lost.for_each(|index| _ = scene.despawn(old.nodes[index]));
    let (mut nodes, mut families) = (vec![old.nodes[0]], BTreeMap::<_, Vec<_>>::new());
    for (entry, before) in plan.nodes.iter().zip(earlier).skip(1) {
        let parent = nodes[entry.parent.unwrap_or(0)];
        let node = before
            .map_or_else(|| scene.spawn(Node::default().child_of(parent), ()), |it| old.nodes[it]);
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
    Built { plan: Arc::clone(plan), nodes: nodes.into() }
}

fn get(scene: &Scene, node: NodeId, kind: &Kind) -> Result<Option<String>> {
    NodeId::with_names(Rc::new(Ids), || (kind.get)(scene, node)).transpose().map_err(Error::from)
}

/// What a node that was just made from entry `index` would write for `kind`.
fn written(built: &Built, index: usize, kind: &Kind) -> Result<Option<String>> {
    let field = built.plan.nodes[index].fields.iter().find(|field| *field.name == *kind.name);
    let Some(field) = field else { return Ok(None) };
    let mut scene = Scene::new();
    let node = scene.spawn(Node::default(), ());
    built.set(&mut scene, node, kind, field)?;
    get(&scene, node, kind)
}

/// What a value should be when its file went from `was` to `is`, and the game has it as `own`.
fn merge(kind: &Kind, was: Option<&str>, is: Option<String>, own: Option<&str>) -> Option<String> {
    let is_removed = was.is_some() && is.is_none() && kind.component.is_some();
    if was == own || is_removed {
        return is;
    }
    let parts = [was, is.as_deref(), own].map(|text| text.and_then(fields_of));
    let [Some(was), Some(is), Some(mut parts)] = parts else { return own.map(str::to_owned) };
    let edited = Vec::from_iter(
        was.keys()
            .chain(is.keys())
            .filter(|&name| was.get(name) != is.get(name) && was.get(name) == parts.get(name)),
    );
    if edited.is_empty() {
        return own.map(str::to_owned);
    }
    for name in edited {
        parts.remove(name);
        parts.extend(is.get(name).map(|text| (name.clone(), *text)));
    }
    let parts = Vec::from_iter(parts.iter().map(|(name, text)| format!("{name}: {text}")));
    Some(format!("({})", parts.join(", ")))
}

//! A whole scene as text, from which it comes back with the same ids.
//!
//! Each column lists its different values, each with the slots that have it. So a thousand enemies from one prefab
//! cost one copy of what they have in common.

use crate::storage::{AnyColumn, PAGE};
use crate::tree::{Link, NONE, Tree, assign, some};
use crate::{ComponentRole, NodeId, Scene, Transform, Unsaved};
use footlight_describe::Internal;
use footlight_describe::{
    Describe, Error, Piece, Raw, Result, Session, Types, Writer, shared, to_text, undescribed,
};
use rustc_hash::FxHashMap;
use std::cell::Cell;
use std::fmt::Write;

#[derive(Describe)]
struct Text {
    tree: Raw,
    /// In the order of their first use, which is that of a dump.
    columns: Vec<(String, Raw)>,
}

#[derive(Default, Describe)]
#[describe(short = Self::default())]
struct Nodes {
    /// For each slot that has had a node.
    generations: Vec<u32>,
    /// The slots of the nodes, parents before children, and how many ancestors each has.
    slots: Vec<u32>,
    depths: Vec<u32>,
    hidden: Vec<u32>,
    disabled: Vec<u32>,
}

/// Cloning one shares its pages.
struct SharedColumn(Box<dyn AnyColumn>);

impl Clone for SharedColumn {
    fn clone(&self) -> Self {
        Self(self.0.duplicate())
    }
}

scoped_tls::scoped_thread_local!(static SCENE: Scene);

thread_local! {
    static NODE: Cell<NodeId> = Cell::default();
}

#[doc(hidden)]
impl Scene {
    /// Runs `call`, which writes components of `node`.
    pub fn writing<T>(&self, _: Internal, node: NodeId, call: impl FnOnce() -> T) -> T {
        NODE.set(node);
        SCENE.set(self, call)
    }

    /// Gives `call` the scene and the node that are being [written](Self::writing), if any are.
    pub fn with_written<T>(_: Internal, call: impl FnOnce(&Self, NodeId) -> T) -> Option<T> {
        SCENE.is_set().then(|| SCENE.with(|scene| call(scene, NODE.get())))
    }

    /// `error`, as one about `node`.
    pub fn error_of(&self, node: NodeId, error: Error) -> Error {
        let tag = self.tag(node).filter(|tag| !tag.is_empty()).unwrap_or("_");
        Error::new(format_args!("node {tag} ({node}): {error}"))
    }

    /// Whether `node` is here, and is left out of saves.
    pub fn is_unsaved(&self, _: Internal, node: NodeId) -> bool {
        let Some((slot, marks)) = self.tree.slot(node).zip(self.columns.get::<Unsaved>()) else {
            return false;
        };
        self.tree.lineage(slot).any(|slot| marks.get(slot as usize).is_some())
    }

    /// It as text, within a [`Session`]. With `share`, the parts that other scenes of the file have too are written once.
    pub fn to_text(&self, _: Internal, share: bool) -> Result<Raw> {
        let (types, slots) = (Session::types(), self.saved_slots(NONE));
        let mut is_saved = vec![false; self.tree.pages() * PAGE];
        slots.iter().for_each(|&slot| is_saved[slot as usize] = true);
        let finish = |kind: &str, text| if share { shared::share_text(kind, text) } else { text };
        let mut text =
            format!("(tree: {}, columns: [", finish("", to_text(&self.list_nodes(slots))?));
        for column in self.columns.all() {
            let values = self.writing(Internal, NodeId::default(), || {
                self.column_text(column, &types, &is_saved)
            })?;
            if let Some((name, values)) = values {
                _ = write!(
                    text,
                    "\n({name:?}, {}),",
                    if values == "[]" { values } else { finish(&name, values) }
                );
            }
        }
        Ok(Raw::new(text + "\n])"))
    }

    /// The scene of this `number` that [`to_text`](Self::to_text) wrote. The components' `spawned` functions have
    /// [yet to run](Self::finish_reading).
    pub fn from_text(number: u32, text: &Raw) -> Result<Self> {
        let (Text { tree, columns }, types) = (text.read()?, Session::types());
        let mut scene = Self::numbered(Internal, number);
        let is_shared = tree.text().starts_with("Shared");
        scene.tree = unshared(&tree, &mut |piece| {
            piece.read::<Nodes>()?.plant().map_err(|it| piece.place(it))
        })?;
        scene.tree.number = number;
        for (name, values) in &columns {
            // A type that no node had then need not be there now.
            if values.text() == "[]" && types.clone().forgiving(false).by_full_name(name).is_err() {
                continue;
            }
            let description =
                values.with(&mut |piece| types.by_full_name(name).map_err(|it| piece.place(it)))?;
            if description.is_saved() {
                let new_column = ComponentRole::find(description)?.new_column;
                let limit = scene.tree.pages() * PAGE;
                let SharedColumn(column) = unshared(values, &mut |piece| {
                    let mut column = new_column();
                    for item in piece.list()? {
                        let (slots, value): (Vec<u32>, Raw) = item.read()?;
                        let value = value.with(&mut |value| description.read(value))?;
                        let value =
                            value.filter(|_| slots.iter().all(|&slot| (slot as usize) < limit));
                        let value = value.ok_or_else(|| item.place(no_node()))?;
                        slots.iter().for_each(|&slot| column.insert_copy(slot as usize, &*value));
                    }
                    Ok(SharedColumn(column))
                })?;
                let is_alive =
                    |slot: usize| slot < limit && scene.tree.flag(slot as u32, |it| it.alive);
                if column.identity().0 != description.id() || !column.slots().all(is_alive) {
                    return Err(no_node().within(name));
                }
                scene.columns.adopt(column);
            }
        }
        for slot in Vec::from_iter(scene.tree.slots()) {
            if scene.columns.transforms.get(slot as usize).is_none() {
                scene.columns.transforms.insert(slot as usize, Transform::IDENTITY);
            }
        }
        // Any mask is right that has too many columns, and those are left where that keeps the links shared.
        if !is_shared {
            scene.note_columns();
        }
        Ok(scene)
    }

    /// Calls the `spawned` function of each component that has one.
    pub fn finish_reading(&mut self, _: Internal) {
        let mut calls = Vec::new();
        for column in self.columns.all() {
            let role = footlight_describe::describe(column.identity().0)
                .and_then(|it| it.role::<ComponentRole>());
            if let Some(spawned) = role.and_then(|role| role.spawned) {
                calls.extend(column.slots().map(|slot| (spawned, self.tree.id(slot as u32))));
            }
        }
        calls.into_iter().for_each(|(spawned, node)| spawned(self, node));
    }
}

impl Scene {
    fn blame(&self, slot: u32, error: Error) -> Error {
        self.error_of(self.tree.id(slot), error)
    }

    /// With [`NONE`], those of the whole scene. `top` itself is always one.
    pub(crate) fn saved_slots(&self, top: u32) -> Vec<u32> {
        let Some(marks) = self.columns.get::<Unsaved>() else {
            return self.tree.subtree(top).collect();
        };
        let mut is_left_out = vec![false; self.tree.pages() * PAGE];
        let is_kept = |&slot: &u32| {
            let is_below = some(self.tree.link(slot).parent)
                .is_some_and(|parent| is_left_out[parent as usize]);
            is_left_out[slot as usize] =
                slot != top && (is_below || marks.get(slot as usize).is_some());
            !is_left_out[slot as usize]
        };
        self.tree.subtree(top).filter(is_kept).collect()
    }

    fn list_nodes(&self, slots: Vec<u32>) -> Nodes {
        let links = (0..self.tree.pages()).flat_map(|page| self.tree.page(page));
        let mut generations = Vec::from_iter(links.map(|link| link.generation));
        while generations.pop_if(|generation| *generation == 0).is_some() {}
        let mut depths = vec![0; generations.len()];
        for &slot in &slots {
            depths[slot as usize] =
                some(self.tree.link(slot).parent).map_or(0, |it| depths[it as usize] + 1);
        }
        let having = |flag: fn(&crate::tree::Flags) -> u64| {
            slots.iter().copied().filter(|&slot| self.tree.flag(slot, flag)).collect()
        };
        let (hidden, disabled) = (having(|it| it.hidden), having(|it| it.disabled));
        Nodes {
            generations,
            depths: slots.iter().map(|&it| depths[it as usize]).collect(),
            slots,
            hidden,
            disabled,
        }
    }

    /// The type's name and the values, unless it is left out.
    fn column_text(
        &self,
        column: &dyn AnyColumn,
        types: &Types,
        is_saved: &[bool],
    ) -> Result<Option<(String, String)>> {
        let (id, type_name) = column.identity();
        let mut slots = column.slots().filter(|&slot| is_saved[slot]).peekable();
        let description = match (types.of(id), slots.peek()) {
            (Some(description), _) if description.is_saved() => description,
            (None, Some(&slot)) => return Err(self.blame(slot as u32, undescribed(type_name))),
            _ => return Ok(None),
        };
        let (mut writer, mut text) = (Writer::printing(0), String::new());
        let mut values = FxHashMap::<String, Vec<u32>>::default();
        for (slot, held) in slots.filter_map(|slot| Some((slot as u32, column.held(slot)?))) {
            if description.keeps(held.value) {
                NODE.set(self.tree.id(slot));
                description
                    .write(held.value, &mut writer)
                    .map_err(|error| self.blame(slot, error))?;
                writer.take_text(&mut text);
                match values.get_mut(&text) {
                    Some(slots) => slots.push(slot),
                    None => _ = values.insert(text.clone(), vec![slot]),
                }
            }
        }
        let mut values = Vec::from_iter(values);
        values.sort_unstable_by_key(|(_, slots)| slots[0]);
        text = "[".to_owned();
        values.iter().for_each(|(value, slots)| _ = write!(text, "\n    ({slots:?}, {value}),"));
        Ok(Some((types.full_name(description)?.into(), text + "]")))
    }

    fn note_columns(&mut self) {
        let mut masks = vec![0_u64; self.tree.pages() * PAGE];
        for (index, column) in self.columns.among(Link::ANY_COLUMN).enumerate() {
            column.slots().for_each(|slot| masks[slot] |= crate::storage::mask_of(index));
        }
        for slot in Vec::from_iter(self.tree.slots()) {
            self.tree.link_mut(slot).columns = masks[slot as usize];
        }
    }
}

fn no_node() -> Error {
    Error::new("a component is on a node that is not there")
}

/// What `read` makes of `text`, or of the shared value that it names.
fn unshared<T: Clone + Send + 'static>(
    text: &Raw,
    read: &mut dyn FnMut(Piece<'_>) -> Result<T>,
) -> Result<T> {
    text.with(&mut |piece| match piece.items().next().filter(|_| piece.name() == "Shared") {
        Some(number) => shared::get(number.read()?, read),
        None => read(piece),
    })
}

impl Nodes {
    fn plant(self) -> Result<Tree> {
        let (mut tree, wrong) = (Tree::new(0), || Error::new("its nodes do not form a tree"));
        (0..self.generations.len().div_ceil(PAGE)).for_each(|_| tree.grow());
        (0..)
            .zip(&self.generations)
            .for_each(|(slot, &generation)| tree.link_mut(slot).generation = generation);
        let mut above = Vec::new();
        for (&slot, &depth) in self.slots.iter().zip(&self.depths) {
            let is_used =
                self.generations.get(slot as usize).is_some_and(|&generation| generation != 0);
            if !is_used || tree.flag(slot, |it| it.alive) || depth as usize > above.len() {
                return Err(wrong());
            }
            above.truncate(depth as usize);
            let link = tree.link_mut(slot);
            (link.parent, link.columns) = (above.last().copied().unwrap_or(NONE), Link::ANY_COLUMN);
            tree.revive(slot);
            above.push(slot);
        }
        for (slots, is_hidden) in [(&self.hidden, true), (&self.disabled, false)] {
            for &slot in slots {
                let flags = tree
                    .flags
                    .get_mut(slot as usize / 64)
                    .filter(|it| it.alive >> (slot % 64) & 1 != 0);
                let flags = flags.ok_or_else(wrong)?;
                assign(if is_hidden { &mut flags.hidden } else { &mut flags.disabled }, slot, true);
            }
        }
        for &slot in self.slots.iter().take(self.depths.len()) {
            tree.inherit(slot, tree.link(slot).parent);
            tree.mark_jumped(slot);
        }
        Ok(tree)
    }
}

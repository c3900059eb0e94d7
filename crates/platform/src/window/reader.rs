//! Screen readers, through AccessKit.

use accesskit::{
    Action, ActionData, ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, Live,
    Node, NodeId, TextPosition, TextSelection, TreeId, TreeInfo, TreeUpdate,
};
use footlight_core::{Accessible, AccessibleTree, Event, ReaderAction, Role};
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::mpsc::{self, Receiver, Sender};
use unicode_segmentation::UnicodeSegmentation;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

const ROOT: NodeId = NodeId(u64::MAX);
/// A field's text and a choice's option are nodes of their own, whose ids are their owners' with these bits flipped.
const TEXT: u64 = 3 << 62;

enum News {
    Listening(bool),
    Request(ActionRequest),
}

/// AccessKit calls this from any thread.
#[derive(Clone)]
struct Messenger(Sender<News>);

impl ActivationHandler for Messenger {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        let _ = self.0.send(News::Listening(true));
        None
    }
}

impl DeactivationHandler for Messenger {
    fn deactivate_accessibility(&mut self) {
        let _ = self.0.send(News::Listening(false));
    }
}

impl ActionHandler for Messenger {
    fn do_action(&mut self, request: ActionRequest) {
        let _ = self.0.send(News::Request(request));
    }
}

pub(super) struct Reader {
    adapter: accesskit_winit::Adapter,
    news: Receiver<News>,
    title: String,
    is_listening: bool,
    /// What the reader has been given.
    told: Option<AccessibleTree>,
}

impl Reader {
    /// Shows `window`, which must be hidden so far.
    pub fn new(event_loop: &ActiveEventLoop, window: &Window, title: &str) -> Self {
        let (sender, news) = mpsc::channel();
        let to = Messenger(sender);
        let adapter = accesskit_winit::Adapter::with_direct_handlers(
            event_loop,
            window,
            to.clone(),
            to.clone(),
            to,
        );
        Self { adapter, news, title: title.to_owned(), is_listening: false, told: None }
    }

    pub fn is_listening(&self) -> bool {
        self.is_listening
    }

    pub fn hear(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    pub fn take_requests(&mut self, events: &mut Vec<Event>) {
        for news in self.news.try_iter() {
            match news {
                News::Listening(is_listening) => {
                    (self.is_listening, self.told) = (is_listening, None)
                }
                News::Request(request) => events.extend(events_of(request)),
            }
        }
    }

    pub fn read_out(&mut self, tree: AccessibleTree) {
        if self.told.as_ref() != Some(&tree) {
            self.adapter.update_if_active(|| update(&self.title, &tree));
            self.told = Some(tree);
        }
    }
}

fn events_of(request: ActionRequest) -> impl Iterator<Item = Event> {
    let (action, text) = match (request.action, request.data) {
        (Action::Focus | Action::ScrollIntoView, _) => (Some(ReaderAction::Focus), None),
        (Action::Click | Action::Expand | Action::Collapse, _) => (Some(ReaderAction::Press), None),
        (Action::Increment | Action::ScrollDown, _) => (Some(ReaderAction::Increase), None),
        (Action::Decrement | Action::ScrollUp, _) => (Some(ReaderAction::Decrease), None),
        (Action::SetValue, Some(ActionData::NumericValue(it))) => {
            (Some(ReaderAction::Set(it as f32)), None)
        }
        // As a paste, the text is kept out of the journal if it is a secret.
        (Action::SetValue, Some(ActionData::Value(text))) => {
            (Some(ReaderAction::Clear), Some(text))
        }
        _ => (None, None),
    };
    let event = action.map(|action| Event::Reader(request.target_node.0, action));
    event.into_iter().chain(text.map(|text| Event::Paste(text.into())))
}

/// AccessKit panics at a tree that does not hold together, so a node is left out if its id is taken or its parent missing.
fn update(title: &str, tree: &AccessibleTree) -> TreeUpdate {
    let mut root = Node::new(accesskit::Role::Window);
    root.set_label(title);
    let (mut nodes, mut places) = (vec![(ROOT, root)], HashMap::from([(ROOT.0, 0)]));
    for own in &tree.nodes {
        let parent = places.get(&own.parent.unwrap_or(ROOT.0)).copied();
        let Some(parent) = parent.filter(|_| !places.contains_key(&own.id)) else { continue };
        nodes[parent].1.push_child(NodeId(own.id));
        places.insert(own.id, nodes.len());
        let mut node = node_of(own);
        let run = match own.role {
            Role::TextField | Role::SecretField => Some(text_of(own, &mut node)),
            Role::Choice => Some(option_of(own, &mut node)),
            _ => None,
        };
        nodes.extend([(NodeId(own.id), node)].into_iter().chain(run));
    }
    let focus = tree.focus.filter(|id| places.contains_key(id)).map_or(ROOT, NodeId);
    let info = TreeInfo { toolkit_name: Some("Footlight".to_owned()), ..TreeInfo::new(ROOT) };
    TreeUpdate { nodes, tree: Some(info), tree_id: TreeId::ROOT, focus }
}

fn node_of(own: &Accessible) -> Node {
    use accesskit::Role as Kit;
    let (role, actions): (_, &[_]) = match own.role {
        Role::Dialog => (Kit::Dialog, &[]),
        Role::Scroll => (Kit::ScrollView, &[Action::ScrollUp, Action::ScrollDown]),
        Role::Label => (Kit::Label, &[]),
        Role::Picture => (Kit::Image, &[]),
        Role::Progress => (Kit::ProgressIndicator, &[]),
        Role::Button => (Kit::Button, &[Action::Click]),
        Role::Toggle => (Kit::Switch, &[Action::Click]),
        Role::Slider => (Kit::Slider, &[Action::Increment, Action::Decrement, Action::SetValue]),
        Role::Choice => (Kit::ComboBox, &[Action::Click, Action::Increment, Action::Decrement]),
        Role::TextField => (Kit::TextInput, &[Action::Click, Action::SetValue]),
        Role::SecretField => (Kit::PasswordInput, &[Action::Click, Action::SetValue]),
        Role::List => (Kit::ListBox, &[Action::ScrollUp, Action::ScrollDown]),
        Role::Row => (Kit::ListBoxOption, &[Action::Click]),
        Role::Tabs => (Kit::TabList, &[]),
        Role::Tab => (Kit::Tab, &[Action::Click]),
        _ => (Kit::Group, &[]),
    };
    let mut node = Node::new(role);
    let usual =
        [Action::ScrollIntoView].into_iter().chain(own.is_focusable.then_some(Action::Focus));
    let folds =
        own.is_expanded.map(|is_open| if is_open { Action::Collapse } else { Action::Expand });
    usual
        .chain(actions.iter().copied().chain(folds).filter(|_| !own.is_disabled))
        .for_each(|it| node.add_action(it));
    let (min, max) = (own.bounds.min.as_dvec2(), own.bounds.max.as_dvec2());
    node.set_bounds(accesskit::Rect::new(min.x, min.y, max.x, max.y));
    match &*own.name {
        "" => {}
        // AccessKit takes a label's name from its value.
        name if role == Kit::Label => node.set_value(name),
        name => node.set_label(name),
    }
    if !own.value.is_empty() {
        node.set_value(&*own.value);
    }
    if !own.description.is_empty() {
        node.set_description(&*own.description);
    }
    match (own.is_on, own.role) {
        (Some(is_on), Role::Toggle) => node.set_toggled(is_on.into()),
        (Some(is_on), _) => node.set_selected(is_on),
        (None, _) => {}
    }
    own.is_expanded.inspect(|&is_open| node.set_expanded(is_open));
    if let Some([number, least, most]) = own.number.map(|it| it.map(f64::from)) {
        node.set_numeric_value(number);
        node.set_min_numeric_value(least);
        node.set_max_numeric_value(most);
    }
    if let Some((place, count)) = own.place {
        node.set_position_in_set(place);
        node.set_size_of_set(count);
    }
    if own.is_disabled {
        node.set_disabled();
    }
    if own.is_live {
        node.set_live(Live::Polite);
    }
    if role == Kit::Dialog {
        node.set_modal();
    }
    node
}

/// The chosen option, as a child of `choice`. AT-SPI has no other place for it.
fn option_of(own: &Accessible, choice: &mut Node) -> (NodeId, Node) {
    // Another option is another node, so that the reader hears of a new selection.
    let words = BuildHasherDefault::<DefaultHasher>::new().hash_one(&own.value) >> 2;
    let (id, mut option) =
        (NodeId(own.id ^ TEXT ^ words), Node::new(accesskit::Role::MenuListOption));
    option.set_label(&*own.value);
    option.set_selected(true);
    choice.push_child(id);
    (id, option)
}

/// The text of `field`, as a child through which a reader follows the caret.
fn text_of(own: &Accessible, field: &mut Node) -> (NodeId, Node) {
    let (id, mut run) = (NodeId(own.id ^ TEXT), Node::new(accesskit::Role::TextRun));
    // A character may have at most 255 bytes, so a longer one goes by its parts.
    let characters = own
        .value
        .graphemes(true)
        .flat_map(|it| it.split_inclusive(move |_| it.len() > usize::from(u8::MAX)));
    let lengths = Vec::from_iter(characters.map(|it| it.len() as u8));
    let position = |byte: usize| {
        let ends = lengths.iter().scan(0, |end, &length| {
            *end += usize::from(length);
            Some(*end)
        });
        TextPosition { node: id, character_index: ends.take_while(|&end| end <= byte).count() }
    };
    let (anchor, focus) = (position(own.selection.start), position(own.selection.end));
    field.set_text_selection(TextSelection { anchor, focus });
    field.push_child(id);
    run.set_value(&*own.value);
    run.set_character_lengths(lengths);
    (id, run)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tree_that_does_not_hold_together_is_mended() {
        let mut tree = AccessibleTree::default();
        for (id, parent) in [(1, None), (2, Some(1)), (2, None), (3, Some(9)), (4, Some(3))] {
            let mut node = Accessible::new(id, Role::Button);
            node.parent = parent;
            tree.nodes.push(node);
        }
        tree.focus = Some(4);
        let update = update("Game", &tree);
        let families = update.nodes.iter().map(|(id, node)| (*id, node.children().to_vec()));
        let expected = [(ROOT, vec![NodeId(1)]), (NodeId(1), vec![NodeId(2)]), (NodeId(2), vec![])];
        assert_eq!((Vec::from_iter(families), update.focus), (expected.to_vec(), ROOT));
    }
}

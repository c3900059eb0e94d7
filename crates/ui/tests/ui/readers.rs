//! Widgets as a screen reader finds them and works them.

use super::*;
use footlight::{Accessible, AccessibleTree, ReaderAction, Role};

fn tree(game: &mut Harness) -> AccessibleTree {
    let tree = game.engine_mut().accessible_tree();
    let mut ids = BTreeSet::new();
    for node in &tree.nodes {
        assert!(node.parent.is_none_or(|it| ids.contains(&it)) && ids.insert(node.id), "{node:?}");
    }
    assert!(tree.focus.is_none_or(|it| ids.contains(&it)));
    tree
}

fn named(game: &mut Harness, name: &str) -> Accessible {
    let tree = tree(game);
    tree.named(name).unwrap_or_else(|| panic!("{name} is not in {tree:#?}")).clone()
}

fn names(game: &mut Harness) -> Vec<String> {
    tree(game).nodes.into_iter().map(|node| node.name).collect()
}

fn focused(game: &mut Harness) -> String {
    let tree = tree(game);
    tree.nodes.iter().find(|node| Some(node.id) == tree.focus).unwrap().name.clone()
}

fn ask(game: &mut Harness, name: &str, action: ReaderAction) {
    let id = named(game, name).id;
    game.send(Event::Reader(id, action)).step(1);
}

fn with(game: &mut Harness, change: impl FnOnce(&mut Context, &dyn Fn(&Scene, &str) -> NodeId)) {
    game.in_screen(|_: &mut Stage, cx| change(cx, &|scene, tag| scene.find(tag).unwrap()));
    game.step(1);
}

fn everything(cx: &mut Context) {
    let panel = root(cx, "panel", Panel);
    add(cx, panel, "go", (Button::new("Go"), Tooltip::new("Starts")));
    add(cx, panel, "hints", Toggle::new("Hints", false));
    add(cx, panel, "volume", Slider::new("Volume", 0.5));
    add(cx, panel, "mode", Choice::new("Mode", ["Easy", "Hard"]));
    add(cx, panel, "ask", Label::new("Name"));
    add(cx, panel, "name", TextField::new("Ada"));
    add(cx, panel, "key", TextField::new("oak").secret().placeholder("Password"));
    add(cx, panel, "life", (Progress::new(0.25), Spoken::new("Life")));
    add(cx, panel, "frill", (Label::new("~~~"), Spoken::default().hidden()));
    let tabs = add(cx, panel, "tabs", Tabs::new(["Maps", "Items"]));
    buttons(cx, tabs, &["Cave", "Rope"]);
}

#[test]
fn each_widget_has_its_role_name_and_value() {
    let mut game = game(640, 720).test(stage(everything));
    let found = tree(&mut game)
        .nodes
        .into_iter()
        .map(|it| format!("{:?} {} {}", it.role, it.name, it.value));
    let expected = [
        "Button Go ",
        "Toggle Hints ",
        "Slider Volume 50%",
        "Choice Mode Easy",
        "Label Name ",
        "TextField Name Ada",
        "SecretField Password •••",
        "Progress Life ",
        "Tabs  ",
        "Tab Maps ",
        "Tab Items ",
        "Button Cave ",
    ];
    assert_eq!(Vec::from_iter(found), expected);
    assert_eq!(
        (focused(&mut game), named(&mut game, "Go").description),
        ("Go".into(), "Starts".into())
    );
    assert_eq!(named(&mut game, "Life").number, Some([0.25, 0.0, 1.0]));
}

#[test]
fn a_reader_works_each_widget_and_a_replay_does_the_same_without_the_secret() {
    let mut live = game(640, 720).test(logging(everything));
    let game = &mut live;
    ask(game, "Go", ReaderAction::Press);
    ask(game, "Hints", ReaderAction::Press);
    ask(game, "Volume", ReaderAction::Set(0.81));
    ask(game, "Volume", ReaderAction::Decrease);
    ask(game, "Mode", ReaderAction::Increase);
    ask(game, "Items", ReaderAction::Press);
    assert_eq!((focused(game), named(game, "Items").is_on), ("Items".into(), Some(true)));
    let id = named(game, "Password").id;
    game.send(Event::Reader(id, ReaderAction::Clear)).send(Event::Paste("acorn".into())).step(2);
    let states =
        (named(game, "Hints").is_on, named(game, "Volume").value, named(game, "Mode").value);
    assert_eq!(states, (Some(true), "75%".into(), "Hard".into()));
    assert_eq!(
        (&*widget::<TextField>(game, "key").text, names(game).pop().unwrap()),
        ("acorn", "Rope".into())
    );

    let (end, script) = (tree(game), live.into_recording().to_script());
    assert!(script.contains("set 0.81") && !script.contains("acorn"), "{script}");
    let input = script.lines().filter(|line| line.contains(" reader ") || line.contains(" paste "));
    let mut again = super::game(640, 720).test(logging(everything));
    again.play(&Vec::from_iter(input).join("\n")).step(2);
    assert_eq!(log(&mut again)[0], "clicked go");
    let values = |tree: AccessibleTree| {
        Vec::from_iter(tree.nodes.into_iter().map(|it| (it.id, it.value, it.is_on)))
    };
    assert_eq!(values(tree(&mut again)), values(end));
}

#[test]
fn a_disabled_or_covered_widget_cannot_be_pressed() {
    let mut game = start(menu);
    let [play, quit] = ["Play", "Quit"].map(|name| named(&mut game, name).id);
    with(&mut game, |cx, _| cx.ui().set_enabled("Play", false));
    assert!(named(&mut game, "Play").is_disabled);
    game.send(Event::Reader(play, ReaderAction::Press)).step(1);
    with(&mut game, |cx, _| _ = root(cx, "dialog", Modal));
    game.send(Event::Reader(quit, ReaderAction::Press))
        .send(Event::Reader(7, ReaderAction::Press))
        .step(2);
    assert_eq!(log(&mut game), [""; 0]);
}

#[test]
fn the_focus_is_on_something_that_exists_while_a_long_list_scrolls() {
    let mut game = start(|cx| {
        root(cx, "list", (List::of((0..500).map(|row| format!("Row {row}"))), Spoken::new("Rows")));
    });
    assert_eq!(
        (focused(&mut game), named(&mut game, "Row 2").place),
        ("Row 0".into(), Some((2, 500)))
    );
    let middle = named(&mut game, "Rows").bounds.center();
    game.point_at(middle).send(Event::Wheel(vec2(0.0, -40.0))).step(60);
    assert_eq!(focused(&mut game), "Rows");
    let row = names(&mut game).swap_remove(3);
    ask(&mut game, &row, ReaderAction::Press);
    assert_eq!((focused(&mut game), log(&mut game).pop().unwrap()), (row, "clicked list".into()));
}

#[test]
fn a_widget_that_moves_is_under_its_new_parent_and_one_that_is_hidden_is_gone() {
    let mut game = start(|cx| {
        let [left, _] = ["Left", "Right"].map(|name| root(cx, name, (Panel, Spoken::new(name))));
        buttons(cx, left, &["Gem", "Key"]);
    });
    with(&mut game, |cx, find| {
        cx.scene
            .reparent(find(cx.scene, "Gem"), Some(find(cx.scene, "Right")), Keep::Local)
            .unwrap();
        cx.ui().set_visible("Key", false);
    });
    assert_eq!(names(&mut game), ["Left", "Right", "Gem"]);
    assert_eq!(named(&mut game, "Gem").parent, Some(named(&mut game, "Right").id));
}

#[test]
fn nothing_is_read_under_a_dialog_or_a_screen_that_takes_the_input() {
    let mut game = start(|cx| _ = root(cx, "line", Label::new("Well met")));
    with(&mut game, |cx, _| {
        let dialog = root(cx, "dialog", Modal);
        add(cx, dialog, "title", Label::new("Paused"));
    });
    assert_eq!(
        Vec::from_iter(tree(&mut game).nodes.iter().map(|it| it.role)),
        [Role::Dialog, Role::Label]
    );
    assert_eq!(names(&mut game), ["Paused", "Paused"]);
    with(&mut game, |cx, find| {
        cx.scene.despawn(find(cx.scene, "dialog"));
        cx.screens.push(ready_made::Confirm::new("Sure?"));
    });
    let names = names(game.step(60));
    assert!(
        names.contains(&"Sure?".to_owned()) && !names.contains(&"Well met".to_owned()),
        "{names:?}"
    );
}

#[test]
fn a_line_that_is_typed_out_is_whole_and_never_changes() {
    let mut game = start(|cx| {
        let line = Text::new("Well… met.").typewriter(20.0);
        root(cx, "line", (Layout::new(), line, Spoken::default().live()));
    });
    let first = named(&mut game, "Well… met.");
    assert!(first.is_live && (0..70).all(|_| tree(game.step(1)).nodes == [first.clone()]));
}

#[test]
fn bounds_follow_a_parent_that_is_moved_scaled_and_turned() {
    let mut game = start(menu);
    let before = named(&mut game, "Quit").bounds;
    with(&mut game, |cx, find| {
        let transform = cx.scene.get_mut::<Transform>(find(cx.scene, "menu")).unwrap();
        (transform.scale, transform.rotation) = (Vec2::splat(2.0), std::f32::consts::FRAC_PI_2);
        transform.position += vec2(30.0, 10.0);
    });
    let after = named(&mut game, "Quit").bounds;
    assert_eq!(after, game.rect_of("Quit"));
    assert!(after.size().abs_diff_eq(2.0 * vec2(before.size().y, before.size().x), 0.01));
}

#[test]
fn a_row_that_folds_says_each_change() {
    let folding =
        stage(|cx| _ = root(cx, "bag", (Button::new("Bag"), Spoken::default().expanded(false))));
    let mut game = game(640, 360).test(folding.updating(|cx| {
        if cx.ui().clicked("bag") {
            let spoken = cx.ui().get::<Spoken>("bag").unwrap();
            spoken.expanded = spoken.expanded.map(|is_open| !is_open);
        }
    }));
    for is_open in [true, false] {
        ask(&mut game, "Bag", ReaderAction::Press);
        assert_eq!(named(game.step(1), "Bag").is_expanded, Some(is_open));
    }
}

#[test]
fn each_announcement_is_a_new_live_node_for_a_while() {
    let mut game = start(|_| {});
    (0..2).for_each(|_| with(&mut game, |cx, _| cx.ui().announce("Saved")));
    let nodes = tree(&mut game).nodes;
    assert!(nodes.len() == 2 && nodes.iter().all(|it| it.is_live && it.name == "Saved"));
    assert_eq!(tree(game.step(600)).nodes, []);
}

//! What a description gives a type: its text, its hash, its weight and its fields by path.

use footlight::formats::png;
use footlight::prelude::*;
use footlight::testing::Harness;
use footlight::{Pixels, Transform3};
use footlight_describe::{Description, Path, Piece, Raw, Session, Types, digest, with_field};
use footlight_scene::{ComponentRole, Ids};
use std::any::Any;
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default, PartialEq, Describe)]
struct Stamina {
    /// What there is to spend.
    #[describe(range = 0..=20)]
    left: u32,
    note: String,
    steps: Vec<Vec2>,
    rival: NodeId,
    is_tired: bool,
    glow: f32,
}

#[derive(Clone, Debug, Default, Describe)]
struct Yard {
    hero: NodeId,
}

impl Screen for Yard {
    fn init(&mut self, cx: &mut Context) -> Result {
        self.hero = cx.scene.spawn(Node::new("hero"), Stamina::default());
        cx.scene.spawn(Node::new("other"), ());
        Ok(())
    }
}

fn game() -> Game {
    let image = png::encode("", &Pixels::new(4, 4, Color::RED)).unwrap();
    let sheet = r#"{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}, "meta": {"image": "a.png"}}"#;
    let files = MemoryFiles::default().with("a.png", image.clone()).with("b.png", image);
    let files = files.with("a.json", sheet).with("a.wgsl", "// nothing");
    let files = files.with("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    let files = files.with("first.prefab", include_str!("prefabs/components.prefab"));
    let files = files.with("later.prefab", include_str!("prefabs/later-components.prefab"));
    crate::stage::game(640, 360).assets(files)
}

fn stamina(game: &Harness) -> &Stamina {
    game.scene::<Yard>().get(game.screen::<Yard>().hero).unwrap()
}

fn run<'a>(game: &'a mut Harness, line: &str) -> &'a mut Harness {
    game.engine_mut().command(line);
    game.step(1)
}

#[test]
fn any_field_is_edited_by_its_path() {
    let mut game = game().test(Yard::default());
    run(&mut game, "edit hero Stamina.left 5 Stamina.steps [(1, 2), (3, 4)] Stamina.rival other");
    run(&mut game, "edit hero Stamina.steps.1.y 9");
    run(&mut game, r#"edit hero Stamina.note "a \"b\" c""#);
    let (steps, rival) = (vec![vec2(1.0, 2.0), vec2(3.0, 9.0)], game.scene::<Yard>().find("other"));
    let (note, rival) = ("a \"b\" c".to_owned(), rival.unwrap());
    let wanted = Stamina { left: 5, note, steps, rival, ..Stamina::default() };
    assert_eq!(stamina(&game), &wanted);
    for wrong in ["left 21", "left x", "lift 1", "steps.2.x 1", "rival nobody", "left 1),note:(1"] {
        run(&mut game, &format!("edit hero Stamina.glow 1 Stamina.{wrong}"));
        assert_eq!(stamina(&game), &wanted, "{wrong}");
    }
    assert_eq!(run(&mut game, "edit Yard.hero other").screen::<Yard>().hero, rival);
    assert_eq!(game.into_recording().commands().count(), 10);
}

#[test]
fn the_inspector_edits_the_fields_of_a_games_own_component() {
    let mut game = game().tools(true).test(Yard::default());
    game.press(Key::F12).down(Key::ControlLeft).press(Key::KeyF).up(Key::ControlLeft);
    game.type_text("hero").press(Key::ArrowDown);
    // Past the six numbers of its transform.
    (0..7).for_each(|_| _ = game.press(Key::Tab));
    game.type_text("12").press(Key::Tab).type_text("say \"hi\" twice").press(Key::Enter).step(2);
    assert_eq!((stamina(&game).left, &*stamina(&game).note), (12, "say \"hi\" twice"));
}

#[test]
fn a_tween_in_data_changes_a_field_by_its_path() {
    let mut game = game().test(Yard::default());
    run(&mut game, r#"edit hero Tween (steps: [(field: "Stamina.glow", to: 8, seconds: 1)])"#);
    assert!((3.0..5.0).contains(&stamina(game.step(29)).glow));
    assert_eq!(stamina(game.step(40)).glow, 8.0);
}

#[test]
fn a_rotation_is_typed_in_degrees() {
    let mut game = game().test(Yard::default());
    run(&mut game, "edit hero Transform3 (rotation: (yaw: 90))");
    let turned = game.scene::<Yard>().get::<Transform3>(game.screen::<Yard>().hero).unwrap();
    assert!((turned.rotation * Vec3::Z).abs_diff_eq(Vec3::X, 1e-6));
}

/// The path and the text of each number, switch, string and name in `piece`.
fn leaves(piece: Piece, path: String, found: &mut Vec<(String, String)>) {
    if let Some(fields) = piece.fields() {
        fields.for_each(|(name, it)| leaves(it, format!("{path}.{name}"), found));
    } else if piece.items().is_empty() {
        found.push((path, piece.text().to_owned()));
    } else {
        let items = piece.items().take(4).enumerate();
        items.for_each(|(index, it)| leaves(it, format!("{path}.{index}"), found));
    }
}

/// Texts to try in place of any leaf, of which its type takes some.
const OTHERS: &str = r##"1 2 0.5 true false None "b.png" "a.png" "#123456" "" "x" (1,2) (1,2,3) [1] [(1,2)] ()
    ((0,0),(1,1)) (1,1,2,2) (yaw:30) Linear Nearest Add Alpha Center End Fixed Dynamic Row Column Hidden Whole
    Expand Playing Paused Forward Reverse Circle(1) Auto Pixels(1) OutBack [] ["x"] ["#123456"] ["a.png"]"##;

/// Changes each leaf of `value` that it can. Returns the fields for which it found another value.
fn vary(description: &Description, value: &dyn Any, types: &Types) -> BTreeSet<String> {
    let full = |value| description.text(value).unwrap();
    let stored = |value: &dyn Any| Session::new(types).run(|| description.text(value).unwrap());
    let (mut found, mut varied) = (Vec::new(), BTreeSet::new());
    let whole = Raw::parse(full(value)).unwrap();
    whole.with(&mut |piece| Ok(leaves(piece, String::new(), &mut found))).unwrap();
    for (path, _) in found {
        let path = path.trim_start_matches('.');
        for other in OTHERS.split_whitespace() {
            let at = Path(path);
            let Ok(new) = with_field(description, value, at, other) else { continue };
            if description.text(&*new).unwrap() != whole.text() {
                let place = format!("{}.{path} = {other}", description.name);
                assert_ne!(digest(&*new, &()), digest(value, &()), "{place}");
                assert_ne!(stored(&*new), stored(value), "{place}");
                varied.insert(path.split('.').next().unwrap().to_owned());
                break;
            }
        }
    }
    varied
}

#[test]
fn changing_any_field_of_an_engine_component_changes_its_hash_and_its_text() {
    let (mut game, types) = (game().test(Yard::default()), Types::default());
    for path in ["first.prefab", "later.prefab"] {
        game.in_screen(|_: &mut Yard, cx| cx.spawn_prefab(path, Node::default())).unwrap();
    }
    let (mut seen, mut varied) = (BTreeSet::new(), BTreeSet::new());
    game.step(3).in_screen(|_: &mut Yard, cx| {
        let scene = &*cx.scene;
        for (node, held) in
            scene.nodes().flat_map(|it| scene.values(it).map(move |held| (it, held)))
        {
            let description = types.of(held.value.type_id()).unwrap();
            if description.is_built_in && description.keeps(held.value) {
                let vary = || scene.writing(node, || vary(description, held.value, &types));
                let vary = || NodeId::with_names(std::rc::Rc::new(Ids), vary);
                let fields =
                    Session::editing(&types).run(|| cx.assets.deserialize(|| Ok(vary()))).unwrap();
                varied.extend(fields.iter().map(|field| format!("{}.{field}", description.name)));
                seen.insert(description.name);
            }
        }
    });
    let all =
        types.all().into_iter().filter(|it| it.is_built_in && it.role::<ComponentRole>().is_some());
    let unseen = Vec::from_iter(all.clone().map(|it| it.name).filter(|it| !seen.contains(it)));
    let fields = all
        .filter(|it| seen.contains(it.name))
        .flat_map(|it| it.fields.iter().map(move |field| format!("{}.{}", it.name, field.name)));
    let unvaried = Vec::from_iter(fields.filter(|it| !varied.contains(it)));
    assert_eq!((unseen, unvaried), (vec![], vec![]), "{}", varied.len());
}

#[test]
fn scratch() {
    let mut game = game().test(Yard::default());
    game.in_screen(|_: &mut Yard, cx| {
        let root = cx.scene.spawn(Node::new("r"), ());
        let img = cx.assets.load::<Image>("a.png");
        macro_rules! add { ($($v:expr;)*) => {$(cx.scene.spawn(Node::default().child_of(root), ($v,));)*} }
        let mut map = TileMap::new(img.clone(), 2, 2);
        map.tiles.set(ivec2(-40, 3), Tile::new(1));
        map.tiles.set(ivec2(-39, 3), Tile::new(2));
        add! { map; TextField::new("x"); List::of(["a", "b"]); Picture::new(Sprite::new(img.clone())); Tooltip::new("x"); Listener::new(3.0);
            TiledSprite::new(img.clone()); Label::new(tr("x").arg("a", 1)); Layout::column().width(em(2.0)).margin(3.0); Collider::circle(3.0); Collider3::ball(1.0);
            Solid::new(Mesh::ball(1.0), Color::RED); 
            Animation::new(Handle::new("g", Sheet::grid(img.clone(), 2, 2).clip("w", 0..3, 9.0)), "w"); }
        println!("{}", cx.capture(root).unwrap());
    });
}

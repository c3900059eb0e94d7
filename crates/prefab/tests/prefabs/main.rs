//! Subtrees in saves, and prefabs.

mod reloading;
#[allow(dead_code, reason = "the tests of many crates share it")]
#[path = "../../../footlight/tests/footlight/stage.rs"]
mod stage;

use footlight::formats::png;
use footlight::prelude::*;
use footlight::testing::Harness;
use footlight::{MemoryFiles, Pixels, Transform3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Health {
    left: u32,
    most: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Turret {
    targets: Vec<NodeId>,
    shot: Handle<Image>,
}

#[derive(Clone, Debug)]
struct Level;

impl Screen for Level {}

fn art() -> MemoryFiles {
    let image = png::encode("", &Pixels::new(4, 4, Color::RED)).unwrap();
    let sheet = r#"{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}, "meta": {"image": "a.png"}}"#;
    let files = MemoryFiles::default().with("a.png", image.clone()).with("b.png", image);
    files.with("a.json", sheet).with("a.wgsl", "// nothing")
}

fn game(assets: &MemoryFiles) -> Game {
    let game = footlight::game!("Prefabs").setting("window.width", 64).setting("window.height", 36);
    game.assets(assets.clone()).component::<Health>("Health").component::<Turret>("Turret")
}

fn with<T>(game: &mut Harness, call: impl FnOnce(&mut Context) -> Result<T>) -> Result<T> {
    game.engine_mut().services_mut().in_screen(|_: &mut Level, cx| call(cx))
}

fn spawn(game: &mut Harness, path: &str, node: Node) -> Result<NodeId> {
    let root = with(game, |cx| cx.spawn_prefab(path, node))?;
    game.try_step(1).map(|()| root)
}

#[derive(Serialize, Deserialize)]
struct World {
    base: Subtree,
    banner: Handle<Image>,
}

impl SaveData for World {}

/// Saves what `build` makes, and loads it in another run. Returns that run, its root, and the text.
fn round_trip(build: impl FnOnce(&mut Context) -> NodeId) -> (Harness, NodeId, String) {
    let files = MemoryFiles::default();
    let mut first = game(&art()).data(files.clone()).test(Level);
    let before = with(&mut first, |cx| {
        let root = build(cx);
        let world = World { base: cx.capture(root)?, banner: cx.assets.load("b.png") };
        assert_eq!(world.base.left_out(), [""; 0]);
        cx.saves().save("one", Save::new(&world)?.without_thumbnail())?;
        Ok(world.base.to_string())
    });
    first.finish();
    let mut second = game(&art()).data(files).test(Level);
    let (root, after) = with(&mut second, |cx| {
        cx.scene.spawn(Node::new("takes the first id"), ());
        cx.scene.spawn(Node::new("outsider"), ());
        let world: World = cx.saves().load("one")?.unwrap().data;
        assert_eq!(world.banner.path(), "b.png");
        let root = cx.spawn_subtree(&world.base, Node::default())?;
        Ok((root, cx.capture(root)?.to_string()))
    })
    .unwrap();
    assert_eq!(before.unwrap(), after);
    (second, root, after)
}

/// The first release also wrote the fields of a transform that are at their defaults.
fn base_now() -> String {
    let defaults = ", rotation: (0.0, 0.0, 0.0, 1.0), scale: (1.0, 1.0, 1.0)";
    include_str!("../../../footlight/tests/footlight/prefabs/base.prefab").replace(defaults, "")
}

#[test]
fn a_subtree_keeps_its_order_flags_transforms_references_and_handles() {
    let (mut game, root, text) = round_trip(|cx| {
        let outsider = cx.scene.spawn(Node::new("outsider"), ());
        let base = cx.scene.spawn(Node::new("base").at(0.1, -0.0).rotation(0.3).hidden(), ());
        let walls = [1.0, 2.0].map(|z| cx.scene.spawn(Node::new("wall").child_of(base).z(z), ()));
        let (targets, shot) = (vec![walls[1], base, outsider], cx.assets.load("a.png"));
        let parts = (Turret { targets, shot }, Transform3::at(1.0, 2.0, 3.0));
        cx.scene.spawn(Node::new("gun").child_of(walls[0]).scale(-1.0, 2.0).disabled(), parts);
        base
    });
    assert_eq!(text, base_now().replace("\"\"]", "\"/outsider\"]"));
    let scene = game.step(1).scene::<Level>();
    let (walls, gun) =
        (Vec::from_iter(scene.children(root)), scene.find_child(root, "wall/gun").unwrap());
    let turret = scene.get::<Turret>(gun).unwrap();
    assert_eq!(turret.targets, [walls[1], root, scene.find("outsider").unwrap()]);
    assert!(
        turret.shot.get().is_ok()
            && scene.is_self_hidden(root)
            && !scene.is_self_hidden(gun)
            && !scene.is_enabled(gun)
    );
}

#[test]
fn samples_of_the_first_format_open() {
    let assets = art().with(
        "all.prefab",
        include_str!("../../../footlight/tests/footlight/prefabs/components.prefab"),
    );
    let files = MemoryFiles::default().with(
        "saves/one.save",
        include_str!("../../../footlight/tests/footlight/prefabs/subtree.save"),
    );
    let mut game = game(&assets).data(files).test(Level);
    let root = spawn(&mut game, "all.prefab", Node::default()).unwrap();
    let scene = game.scene::<Level>();
    assert!(scene.children(root).count() >= 20);
    for node in scene.children(root) {
        assert!(
            scene.components(node).any(|(name, _)| Some(name) == scene.tag(node)),
            "{}",
            game.tree()
        );
    }
    let base = with(&mut game, |cx| {
        let world: World = cx.saves().load("one")?.unwrap().data;
        let root = cx.spawn_subtree(&world.base, Node::default())?;
        Ok(cx.capture(root)?.to_string())
    });
    assert_eq!(base.unwrap(), base_now());
}

#[test]
fn a_prefab_that_arrives_late_is_filled_in_on_the_same_tick_when_that_is_run_again() {
    #[derive(Clone, Debug)]
    struct Nest;
    impl Screen for Nest {
        fn update(&mut self, cx: &mut Context) -> Result {
            let root = cx.spawn_prefab("base.prefab", Node::default())?;
            let copy = cx.capture(root)?;
            cx.spawn_subtree(&copy, Node::new("copy")).map(drop)
        }
    }
    for hot_reload in [false, true] {
        let assets = art().with(
            "base.prefab",
            include_str!("../../../footlight/tests/footlight/prefabs/base.prefab"),
        );
        let mut game = game(&assets).hot_reload(hot_reload).check_determinism().test(Nest);
        let scene = game.step(20).scene::<Nest>();
        assert_eq!(
            scene.find_all("base").filter(|&it| scene.children(it).count() == 2).count(),
            20
        );
        assert_eq!(game.finish(), 0);
    }
}

#[test]
fn a_subtree_from_a_file_with_any_line_endings_can_be_saved() {
    for end in ["\n", "\r\n", "\r"] {
        let text = ["// A hut.", "(tag: \"hut\", // of wood", "z: 2) // end"].join(end);
        let files = MemoryFiles::default();
        let mut first = game(&art()).data(files.clone()).test(Level);
        with(&mut first, |cx| {
            let base = Subtree::parse("hut.prefab", text.as_bytes())?;
            let world = World { base, banner: cx.assets.load("b.png") };
            cx.saves().save("one", Save::new(&world)?.without_thumbnail())
        })
        .unwrap();
        first.finish();
        let z = with(&mut game(&art()).data(files).test(Level), |cx| {
            let world: World = cx.saves().load("one")?.unwrap().data;
            let root = cx.spawn_subtree(&world.base, Node::default())?;
            Ok(cx.scene.world(root).unwrap().z)
        });
        assert_eq!(z, Ok(2.0));
    }
}

#[test]
fn a_chain_of_any_depth_is_kept() {
    let (game, root, _) = round_trip(|cx| {
        let root = cx.scene.spawn(Node::new("link"), ());
        (0..300).fold(root, |parent, _| {
            let link = cx.scene.spawn(Node::new("link").child_of(parent).at(1.0, 0.0), ());
            cx.scene.spawn(Node::new("barb").child_of(parent), ());
            link
        });
        root
    });
    let scene = game.scene::<Level>();
    let end =
        std::iter::successors(Some(root), |&link| scene.children(link).next()).last().unwrap();
    assert_eq!(scene.world(end).unwrap().position.x, 300.0);
}

#[test]
fn the_engines_components_come_back_equal() {
    let mut game = game(&art()).test(Level);
    let check = |cx: &mut Context| {
        macro_rules! same {
            ($($value:expr;)*) => {$({
                let value = $value;
                let node = cx.scene.spawn(Node::default(), (value.clone(),));
                let subtree = cx.capture(node)?;
                let copy = cx.spawn_subtree(&subtree, Node::default())?;
                assert!(cx.scene.get(copy) == Some(&value), "{subtree}");
            })*};
        }
        let (image, sheet) = (cx.assets.load::<Image>("a.png"), cx.assets.load::<Sheet>("a.json"));
        let (rect, points) = (Rect::new(0.1, 0.2, 0.3, 0.7), [Vec2::ZERO, Vec2::X, Vec2::Y]);
        let material =
            Material::new(cx.assets.load("a.wgsl")).color(2, Color::RED).extra(image.clone());
        same! {
            Sprite::new(image.clone()).region(Region::new(1, 1, 2, 2)).anchor(0.5, 0.5).blend(Blend::Add);
            Sprite::named(sheet.clone(), "a").tint(Color::rgba(1, 2, 3, 4)).flip(true, false);
            Animation::new(sheet.clone(), "walk").once().speed(2.0).anchor(0.0, 1.0);
            NineSlice::new(image.clone(), 9.0, 8.0).insets(1, 1, 1, 1).tiled();
            Text::new("a\n\"b\"").span("c", Color::RED).wrap(9.0).align(Align::End).outline(1.0, Color::BLUE);
            Shape::circle(3.0).fill(Color::RED);
            Shape::polygon(points).round_stroke(2.0, Color::RED);
            Shape::line(points);
            Shape::rect(rect, 0.1);
            Rectangle::new(1.0, 2.0, Color::RED);
            Plate::new(1.0, 2.0, Color::RED).radius(3.0).border(1.0, Color::BLUE);
            Particles::burst(9).area(Area::Rect(1.0, 2.0)).speed(1.0..2.0).image(image.clone()).warm();
            Camera::new().zoom(2.0).bounds(rect).resolution(Resolution::new(4, 3, Fit::Whole)).effect(material.clone());
            Follow::new(NodeId::default()).lag(0.5);
            Hitbox::rect(rect); Hitbox::circle(Vec2::X, 2.0); Hitbox::polygon(points);
            material; Opacity(0.3); Clip(rect); YSort; Layers::only(3); Overlay::scaled(2.0);
            Parallax::new(0.5, 0.0); Timer::every(0.1); Timer::default();
        }
        same! {
            Body::kinematic().velocity(1.0, 2.0).upright();
            Collider::rect(1.0, 2.0).sensor().mask(6); Collider::polygon(points);
            Joint::spring(None, 1.0, 2.0, 3.0).limits(0.0, 1.0); Character::top_down();
        }
        same! { Light::sun(); Light::spot(0.1, 0.2).range(5.0); Camera3::orthographic(4.0); }
        same! {
            Body3::kinematic(); Collider3::capsule(0.3, 1.8); Collider3::hull([Vec3::X, Vec3::Y]);
            Joint3::slider(None, Vec3::X).motor(1.0, 2.0); Character3::flying();
        }
        Ok(())
    };
    with(&mut game, check).unwrap();
}

#[test]
fn what_cannot_be_captured_is_named() {
    #[derive(Clone, Debug)]
    struct Secret;
    #[derive(Clone, Debug)]
    struct Cache;

    let mut game = game(&art()).unsaved_component::<Cache>().test(Level);
    game.in_screen(|_: &mut Level, cx| {
        let node = cx.scene.spawn(Node::new("mirror"), (Secret, Cache, Opacity(1.0)));
        let error = cx.capture(node).unwrap_err().to_string();
        assert!(
            error.contains("node mirror") && error.contains("Secret` is not described"),
            "{error}"
        );
        cx.scene.remove::<Secret>(node);
        let drawn = Sprite::new(Handle::new("glass", Image::target(uvec2(4, 4))));
        cx.scene.insert(node, drawn);
        let subtree = cx.capture(node).unwrap();
        let copy = cx.spawn_subtree(&subtree, Node::default()).unwrap();
        assert!(cx.scene.has::<Sprite>(copy) && !cx.scene.has::<Cache>(copy));
    });
}

#[test]
fn a_prefab_nests_others_and_gives_way_to_its_node() {
    let gun = r#"(tag: "gun", z: 1, Turret: (targets: ["sight"], shot: "b.png"), children: [(tag: "sight")])"#;
    let tank = "\u{feff}// A tank.\r\n(tag: \"tank\", position: (1, 1), z: 5, Sprite: (image: \"a.png\"),\r\n\
        Follow: (target: \"right\"), children: [(prefab: \"gun.prefab\"), // one\r\n\
        (prefab: \"gun.prefab\", id: \"right\", z: 2, children: [(tag: \"flag\")])]) // end";
    let mut game = game(&art().with("gun.prefab", gun).with("tank.prefab", tank)).test(Level);
    let root = spawn(&mut game, "tank.prefab", Node::default().at(7.0, 8.0)).unwrap();
    let scene = game.scene::<Level>();
    let tags = Vec::from_iter(scene.nodes().map(|node| scene.tag(node).unwrap()));
    assert_eq!(tags, ["tank", "gun", "sight", "gun", "sight", "flag"]);
    let guns = Vec::from_iter(scene.children(root));
    assert_eq!(Vec::from_iter(guns.iter().map(|&gun| scene.world(gun).unwrap().z)), [6.0, 7.0]);
    assert_eq!(scene.get::<Follow>(root).unwrap().target, guns[1]);
    for gun in guns {
        let turret = scene.get::<Turret>(gun).unwrap();
        assert!(scene.parent(turret.targets[0]) == Some(gun) && turret.shot.get().is_ok());
    }
    let at_once = with(&mut game, |cx| {
        let root = cx.spawn_prefab("tank.prefab", Node::new("boss").at(7.0, 8.0))?;
        Ok((cx.scene.find_path("boss/gun/sight").is_some(), cx.scene.world(root).unwrap().position))
    });
    assert_eq!(at_once, Ok((true, vec2(7.0, 8.0))));
}

#[test]
fn an_error_names_the_file_the_line_and_the_cause() {
    for (text, wanted) in [
        (
            "(\nHelth: (left: 1))",
            "x.prefab:2: no type is described as `Helth`; did you mean `Health`?",
        ),
        (
            "(\npositon: (1, 2))",
            "x.prefab:2: a node has no field `positon`; did you mean `position`?",
        ),
        (
            "(\nText: (\ncolour: 1))",
            "x.prefab:3: in `Text`: there is no field `colour`; did you mean `color`?",
        ),
        ("(\n\nHealth: (left: -1))", "x.prefab:3: in `Health.left`: "),
        ("(\nSprite: (image: \"c.png\"))", "x.prefab:2: c.png: no such file"),
        ("(Sprite: ())", "x.prefab:1: in `Sprite`: it needs an `image`"),
        ("(tag: \"hero\", Follow: (target: \"herp\"))", "tag `herp`; did you mean `hero`?"),
        (
            "(tag: \"a\", Follow: (target: \"a\"), children: [(tag: \"a\")])",
            "several nodes have the tag `a`",
        ),
        ("(z: 1,\nz: 2)", "`z` is given twice"),
        ("(id: \"a\", parent: \"a\")", "x.prefab:1: `parent` must name"),
        ("(\nprefab: \"y.prefab\")", "x.prefab:2: y.prefab:1: x.prefab: it refers to itself"),
        ("(tag: \"a\"\nz: 1)", "x.prefab:2: "),
        (&"(children: [".repeat(5000), "x.prefab:1: "),
        ("", "x.prefab: the file is empty"),
    ] {
        let assets = art().with("x.prefab", text).with("y.prefab", "(prefab: \"x.prefab\")");
        let error = spawn(&mut game(&assets).test(Level), "x.prefab", Node::default())
            .unwrap_err()
            .to_string();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn prefabs_that_double_at_each_level_are_refused_before_they_fill_memory() {
    let assets = MemoryFiles::default().with("0.prefab", "()");
    for level in 1..=40 {
        let inner = format!("(prefab: \"{}.prefab\"),", level - 1);
        assets.set(&format!("{level}.prefab"), format!("(children: [{}])", inner.repeat(8)));
    }
    let error = Handle::<Prefab>::load_from(assets, "40.prefab").unwrap_err().to_string();
    assert!(error.ends_with("a subtree can have 250000 nodes"), "{error}");
}

#[test]
fn no_mutation_of_a_subtree_panics_or_leaves_half_of_it_spawned() {
    let (whole, mut rng) = (
        include_bytes!("../../../footlight/tests/footlight/prefabs/base.prefab"),
        fastrand::Rng::with_seed(3),
    );
    let (mut game, mut spawned) = (game(&art()).test(Level), 0);
    for _ in 0..2000 {
        let (mut bytes, at, from) =
            (whole.to_vec(), rng.usize(..whole.len()), rng.usize(..whole.len() - 20));
        bytes.splice(
            at..whole.len().min(at + rng.usize(..20)),
            whole[from..from + rng.usize(..20)].to_vec(),
        );
        let outcome = with(&mut game, |cx| {
            let root = cx.spawn_subtree(&Subtree::parse("x.prefab", &bytes)?, Node::default())?;
            Ok(cx.scene.despawn(root))
        });
        assert!(game.scene::<Level>().is_empty());
        spawned += outcome
            .inspect_err(|error| assert!(error.to_string().starts_with("x.prefab"), "{error}"))
            .map_or(0, u32::from);
    }
    assert!(spawned > 20);
}

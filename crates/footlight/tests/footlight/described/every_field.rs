//! Each field of each of the engine's types reaches the hash and the text.

use super::{Yard, game};
use footlight::prelude::*;
use footlight::testing::Harness;
use footlight_describe::Internal;
use footlight_describe::{Description, Path, Piece, Raw, Session, Types, digest, with_field};
use footlight_scene::{ComponentRole, Ids};
use ready_made::*;
use std::any::Any;
use std::collections::BTreeSet;
use std::rc::Rc;

/// Texts to try in place of any part of a value, whose type takes some of them.
const OTHERS: &str = r##"1 2 0.5 true false None "b.png" "a.png" "b.wgsl" "b.obj" "#123456" "" "x" "1:0v1" (1,2) (1,2,3) ()
    ((0,0),(1,1)) (1,1,2,2) (yaw:30) Linear Nearest Add Alpha Center End Fixed Dynamic Row Column Hidden Plain Whole
    Expand Playing Paused Forward Reverse Circle(1) Units(7) OutBack Facing Upright Sun(shadows:1) [] [1] [(1,2)] ["x"]
    ["#123456"] ["a.png"] [()] [(shader:"a.wgsl")] ["1:0v1"] Filmic Hinge Slider(axis:(1,0,0)) Finished Dialog LoadGame 
    (speed:1,strength:2) (color:"#123456",start:1,end:2) (color:(1,1,1),start:1,end:2) (Em(1),Em(1),Em(1),Em(1)) ("x",1) [("x","y")] (Delete,0)
    (node:"",normal:(0,1)) (node:"",normal:(0,1,0)) [(range:(start:0,end:1),color:"#123456")] Name("x") Index(0) "a.json" "##;

/// The path of each part of `piece`, the innermost first.
fn parts(piece: Piece, path: &str, found: &mut Vec<String>) {
    match piece.fields() {
        Some(fields) => fields.for_each(|(name, it)| parts(it, &format!("{path}{name}."), found)),
        None => {
            (0..4).zip(piece.items()).for_each(|(at, it)| parts(it, &format!("{path}{at}."), found))
        }
    }
    found.push(path.trim_end_matches('.').to_owned());
}

#[derive(Default)]
struct Tally {
    types: BTreeSet<&'static str>,
    fields: BTreeSet<String>,
    changed: BTreeSet<String>,
    unhashed: BTreeSet<String>,
}

impl Tally {
    /// Changes each part of `value` for which there is another text.
    fn vary(&mut self, description: &'static Description, value: &dyn Any) {
        let stored = |value| Session::new(&Types::default()).run(|| description.text(value)).ok();
        let (whole, mut paths) =
            (Raw::parse(description.text(value).unwrap()).unwrap(), Vec::new());
        whole
            .with(&mut |piece| {
                parts(piece, "", &mut paths);
                Ok(())
            })
            .unwrap();
        self.types.insert(description.name);
        for path in paths.iter().filter(|path| !path.is_empty() || paths.len() == 1) {
            let field = format!("{}.{}", description.name, path.split('.').next().unwrap());
            self.fields.insert(field.clone());
            let tried =
                OTHERS.split_whitespace().map(|it| with_field(description, value, Path(path), it));
            let is_other = |new: &Box<dyn Any>| description.text(&**new).unwrap() != whole.text();
            let Some(new) = tried.flatten().find(is_other) else { continue };
            let text = Session::new(&Types::default()).run(|| description.text(&*new)).ok();
            assert_ne!(text, stored(value), "{}.{path}", description.name);
            if digest(&*new, &()) == digest(value, &()) {
                self.unhashed.insert(format!("{}.{path}", description.name));
            }
            self.changed.insert(field);
        }
    }
}

/// Each screen, system, resource and event of the engine's in a saved game.
fn tagged(piece: Piece, found: &mut Vec<(&'static Description, Box<dyn Any>)>) {
    if let [name, value] = Vec::from_iter(piece.items())[..]
        && name.text().starts_with("\"footlight.")
        && let description = Types::default().by_full_name(name.text().trim_matches('"')).unwrap()
        && description.role::<ComponentRole>().is_none()
    {
        found.extend(description.read(value).unwrap().map(|value| (description, value)));
    }
    piece.items().for_each(|inner| tagged(inner, found));
}

fn with_one_of_everything() -> Harness {
    let mut game = game().test(Yard::default());
    let (map, robot) =
        game.in_screen(|_: &mut Yard, cx| (cx.assets.load("a.tmx"), cx.assets.load("robot.glb")));
    game.step(1).in_screen(|_: &mut Yard, cx| {
        for path in ["first.prefab", "later.prefab"] {
            cx.spawn_prefab(path, Node::default()).unwrap();
        }
        MapSpawner::new(map).spawn(cx, Node::default()).unwrap();
        let robot = ModelSpawner::new(robot);
        robot.spawn(cx, Node::default(), Animation3::new("dance")).unwrap();
        cx.audio().play("a.wav").looping(true);
    });
    let screens = &mut game.step(3).engine_mut().services_mut().screens;
    screens.push(Menu::new("Title").item("Back", Action::back()));
    screens.push(Pause::new());
    screens.push(Options::new());
    screens.push(SaveSlots::load_game());
    screens.push(NameEntry::new());
    screens.push(Confirm::new("Sure?"));
    screens.push(Splash::new(Loading::new(Group::new(), Yard::default())));
    game.step(1);
    game
}

#[test]
fn changing_a_field_changes_the_hash_and_the_text() {
    let (mut game, types, mut tally) =
        (with_one_of_everything(), Types::default(), Tally::default());
    let state = Raw::parse(game.engine().save_state().unwrap()).unwrap();
    game.in_screen(|_: &mut Yard, cx| {
        let (scene, mut values) = (&*cx.scene, Vec::new());
        let vary_all = || {
            state.with(&mut |piece| {
                let appendix = Path("appendix").find(piece)?.read()?;
                Session::reading(&types, appendix, true).run(|| tagged(piece, &mut values));
                Ok(())
            })?;
            Session::editing(&types).run(|| {
                values.iter().for_each(|(description, value)| tally.vary(description, &**value));
                for node in scene.nodes() {
                    let own = scene.get::<Transform>(node).map(|it| it as &dyn Any);
                    for value in scene.values(Internal, node).map(|held| held.value).chain(own) {
                        let description = types.of(value.type_id()).unwrap();
                        if description.is_built_in && description.keeps(value) {
                            scene.writing(Internal, node, || tally.vary(description, value));
                        }
                    }
                }
            });
            Ok(())
        };
        cx.assets.deserialize(|| NodeId::with_names(Internal, Rc::new(Ids), vary_all)).unwrap();
    });
    let components =
        types.all().into_iter().filter(|it| it.is_built_in && it.role::<ComponentRole>().is_some());
    // The game has none of these, or works them out from others.
    let plain = "AwaitedPrefab Collage KeyCap ModelObject Row Strings Tag Theme Unsaved";
    let unseen = components.map(|it| it.name).filter(|it| !tally.types.contains(it));
    assert_eq!(Vec::from_iter(unseen).join(" "), plain);
    // Which node came from which part of a file follows from the file, and matters only if that changes.
    let links = ["Map.record", "Model.digest", "Model.nodes"];
    tally.unhashed.retain(|path| !links.iter().any(|it| path.starts_with(it)));
    assert_eq!(tally.unhashed, BTreeSet::new());
    // None of `OTHERS` is a value of these.
    let unchanged = tally.fields.difference(&tally.changed).filter(|it| !it.ends_with('.'));
    let compound = "Animation.image Animation3.fading Board.drags Character.ceiling Character.ground Character.wall \
        Character3.ceiling Character3.wall Loading.group Map.file MapObject.object Model.camera NineSlice.name \
        NineSlice.sheet Options.own Physics.inner Physics3.inner Prefab.was SaveSlots.purpose SaveSlots.writing \
        Skin.inverse_binds TileMap.layer TileMap.map TileMap.tilesets";
    assert_eq!(Vec::from_iter(unchanged.map(String::as_str)).join(" "), compound);
}

//! What a description gives a type: its text, its hash, its weight and its fields by path.

mod every_field;

use footlight::formats::png;
use footlight::prelude::*;
use footlight::testing::Harness;
use footlight::{Pixels, Transform3};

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

const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="2" tileheight="2">
<tileset firstgid="1" name="t" tilewidth="2" tileheight="2" tilecount="4" columns="2"><image source="a.png" width="4" height="4"/>
<tile id="0"><animation><frame tileid="0" duration="90"/><frame tileid="1" duration="90"/></animation></tile></tileset>
<layer id="1" name="floor" width="2" height="1"><data encoding="csv">1,2</data></layer>
<objectgroup id="2" name="things"><object id="1" gid="1" x="2" y="2" width="2" height="2"/></objectgroup></map>"#;

fn game() -> Game {
    let image = png::encode("", &Pixels::new(4, 4, Color::RED)).unwrap();
    let sheet = r#"{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}, "meta": {"image": "a.png"}}"#;
    let files = MemoryFiles::default().with("a.png", image.clone()).with("b.png", image);
    let files = files.with("a.json", sheet).with("a.wgsl", "// nothing");
    let files = files.with("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    let files =
        files.with("b.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nf 1 2 3\n").with("b.wgsl", "// none");
    let files = files.with("a.tmx", MAP).with("a.wav", crate::stage::wav(&[9; 4800]));
    let files =
        files.with("robot.glb", &include_bytes!("../../../../games/marble/assets/robot.glb")[..]);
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
    assert_eq!(stamina(game.step(49)).glow, 4.0);
    assert_eq!(stamina(game.step(60)).glow, 8.0);
}

#[test]
fn a_rotation_is_typed_in_degrees() {
    let mut game = game().test(Yard::default());
    run(&mut game, "edit hero Transform3 (rotation: (yaw: 90))");
    let turned = game.scene::<Yard>().get::<Transform3>(game.screen::<Yard>().hero).unwrap();
    assert!((turned.rotation * Vec3::Z).abs_diff_eq(Vec3::X, 1e-6));
}

//! What a real game holds that a simple one does not.

use super::*;
use std::collections::{HashMap, HashSet};

#[test]
fn a_save_in_cleanup_has_the_screen_that_is_closing() {
    #[derive(Clone, Debug, Describe)]
    struct Keep(u32);
    impl Screen for Keep {
        fn update(&mut self, cx: &mut Context) -> Result {
            self.0 += 1;
            if cx.input.pressed(Key::KeyG) {
                cx.screens.go_to(Town::default());
            } else if cx.input.pressed(Key::KeyP) {
                cx.screens.pop();
            } else if cx.input.pressed(Key::KeyS) {
                cx.saves().save("two", Save::game())?;
            } else if cx.input.pressed(Key::KeyL) {
                cx.saves().load_game("two")?;
            }
            Ok(())
        }

        fn cleanup(&mut self, cx: &mut Context) -> Result {
            cx.saves().save("one", Save::game().without_thumbnail()).map(drop)
        }
    }
    for key in [Key::KeyG, Key::KeyP, Key::KeyL] {
        let files = MemoryFiles::default();
        let mut first = game(&files).test(Keep(0));
        first.down(Key::KeyS).step(8).down(key).step(3);
        let saved = files.get("saves/one.save").unwrap_or_else(|| {
            first.engine_mut().shut_down().unwrap();
            files.get("saves/one.save").unwrap()
        });
        let mut second =
            game(&MemoryFiles::default().with("saves/one.save", saved)).test(Town::default());
        load(&mut second).unwrap();
        assert_eq!(second.screen::<Keep>().0, 10, "{key}");
    }
}

#[test]
fn a_screen_that_the_game_opened_over_a_menu_is_saved() {
    #[derive(Clone, Debug, Describe)]
    #[describe(menu)]
    struct Toast;
    #[derive(Clone, Debug, Describe)]
    struct Talk;
    impl Screen for Toast {
        fn blocks(&self) -> Blocks {
            Blocks::NONE
        }
    }
    impl Screen for Talk {
        fn blocks(&self) -> Blocks {
            Blocks::INPUT
        }
    }
    let mut game = game(&MemoryFiles::default()).test(Town::default());
    game.in_screen(|_: &mut Town, cx| {
        cx.screens.push(Toast);
        cx.screens.push(Talk);
    });
    save(game.step(1)).and_then(|()| load(&mut game)).unwrap();
    assert_eq!(game.screens(), ["Town", "Talk"]);
}

#[test]
fn a_described_type_in_a_games_own_data_is_migrated() {
    #[derive(Describe)]
    struct Wallet1 {
        gold: u32,
        junk: bool,
    }
    #[derive(Debug, PartialEq, Describe)]
    #[describe(version = 2, from = Wallet1)]
    struct Wallet {
        gold: u32,
    }
    impl From<Wallet1> for Wallet {
        fn from(old: Wallet1) -> Self {
            Self { gold: old.gold * 100 }
        }
    }
    impl SaveData for Wallet1 {}
    impl SaveData for Wallet {}
    let mut game = game(&MemoryFiles::default()).test(Town::default());
    for save in [Save::new(&Wallet1 { gold: 9, junk: true }), Save::new(&Wallet { gold: 900 })] {
        with(&mut game, |cx| cx.saves().save("own", save?)).unwrap();
        let loaded = with(game.step(2), |cx| cx.saves().load::<Wallet>("own"));
        assert_eq!(loaded.unwrap().unwrap().data, Wallet { gold: 900 });
    }
}

#[test]
fn hash_maps_sounds_made_in_memory_and_tweens_of_any_field_go_on_alike() {
    #[derive(Clone, Debug, Describe)]
    enum Glow {
        Dim,
        Lit { power: f32, more: Vec<Self> },
    }
    #[derive(Clone, Debug, Describe)]
    struct Lamp {
        prices: HashMap<String, f32>,
        seen: HashSet<u32>,
        pair: Box<(Color, Vec2)>,
        glow: Glow,
    }
    #[derive(Clone, Debug, Describe)]
    struct Shop;
    impl Screen for Shop {
        fn init(&mut self, cx: &mut Context) -> Result {
            let prices =
                ["oil", "wick", "glass", "brass"].map(|name| (name.to_owned(), 1.0)).into();
            let (pair, glow) = (
                Box::new((Color::RED, Vec2::ONE)),
                Glow::Lit { power: 0.0, more: vec![Glow::Dim] },
            );
            let tween = Tween::to(|lamp: &mut Lamp| &mut lamp.pair.0, Color::BLUE, 3.0)
                .with(Tween::by(|lamp: &mut Lamp| &mut lamp.pair.1, vec2(0.3, 7.0), 3.0))
                .with(Tween::to(|lamp: &mut Lamp| lamp.prices.get_mut("oil").unwrap(), 9.0, 3.0))
                .with(Tween::to(
                    |lamp: &mut Lamp| match &mut lamp.glow {
                        Glow::Lit { power, .. } => power,
                        Glow::Dim => unreachable!(),
                    },
                    5.0,
                    3.0,
                ));
            cx.scene.spawn(
                Node::default(),
                (Lamp { prices, seen: (0..20).collect(), pair, glow }, tween),
            );
            let hum = Handle::new("hum", Sound::from_samples(8000, 1, &[0.25; 800])?);
            cx.audio().play(&hum).looping(true);
            Ok(())
        }
    }
    assert!(Monkey::new(1).check_saves(300, || game(&MemoryFiles::default()), Shop).unwrap() > 2);
}

#[test]
fn a_changed_tile_keeps_its_picture_when_the_map_gains_a_tileset() {
    let set = |first: u32, name: &str| {
        format!(
            r#"<tileset firstgid="{first}" name="{name}" tilewidth="2" tileheight="2" tilecount="4" columns="2"><image source="a.png" width="4" height="4"/></tileset>"#
        )
    };
    let files = MemoryFiles::default();
    let build = |sets: String| {
        let map = format!(
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">{sets}<layer id="1" name="floor" width="1" height="1"><data encoding="csv">0</data></layer></map>"#
        );
        game(&files).assets(art().with("a.tmx", map)).test(Town::default())
    };
    let mut first = build(set(1, "doors"));
    let map = first.in_screen(|_: &mut Town, cx| cx.assets.load("a.tmx"));
    with(first.step(1), |cx| {
        MapSpawner::new(map).spawn(cx, Node::default())?;
        let floor = cx.scene.need_node("floor")?;
        cx.scene
            .need::<TileMap>(floor)?
            .tiles
            .set(IVec2::ZERO, Tile::new(2).flipped(true, false, false));
        Ok(())
    })
    .unwrap();
    save(&mut first).unwrap();
    let mut later = build(set(1, "lava") + &set(5, "doors"));
    load(&mut later).unwrap();
    let scene = later.scene::<Town>();
    let tile = scene.get::<TileMap>(scene.find("floor").unwrap()).unwrap().tiles.get(IVec2::ZERO);
    assert_eq!(tile, Tile::new(6).flipped(true, false, false));
}

#[cfg(feature = "prefabs")]
#[test]
fn what_the_game_put_under_a_node_that_the_prefab_has_lost_stays() {
    let files = MemoryFiles::default();
    let build = |hand: &str| {
        let prefab =
            format!("(tag: \"orc\", children: [(tag: \"{hand}\", children: [(tag: \"finger\")])])");
        game(&files).assets(art().with("orc.prefab", prefab)).test(Town::default())
    };
    let mut first = build("hand");
    with(&mut first, |cx| cx.spawn_prefab("orc.prefab", Node::default())).unwrap();
    with(first.step(1), |cx| {
        Ok(cx.scene.spawn(Node::new("ring").child_of(cx.scene.need_node("finger")?), ()))
    })
    .unwrap();
    save(&mut first).unwrap();
    let mut later = build("paw");
    load(&mut later).unwrap();
    let found = ["orc/ring", "orc/paw/finger", "orc/hand"]
        .map(|it| later.scene::<Town>().find_path(it).is_some());
    assert_eq!(found, [true, true, false]);
}

#[test]
fn an_edit_keeps_skipped_fields_and_minds_ranges_at_any_depth() {
    #[derive(Clone, Debug, Default, Describe)]
    struct Reader {
        #[describe(range = 0.0..=0.1, default = Self::USUAL)]
        r#type: f32,
        #[describe(skip)]
        cache: u32,
    }
    impl Reader {
        const USUAL: f32 = 0.05;
    }
    #[derive(Clone, Debug, Default, Describe)]
    struct Desk {
        readers: Vec<Reader>,
        name: String,
    }
    impl Drop for Desk {
        fn drop(&mut self) {}
    }
    let mut game = game(&MemoryFiles::default()).test(Town::default());
    let desk = Desk { readers: vec![Reader { r#type: 0.0, cache: 7 }], name: String::new() };
    game.in_screen(|town: &mut Town, cx| cx.scene.insert(town.hero, desk));
    game.play("0 command edit hero x 3 Transform.rotation 1 Desk.readers.0.type 0.1\n1 command edit hero Desk.readers [(type: 0x63)]\n2 end");
    let (desk, at) = game.scene::<Town>().read::<(&Desk, &Transform)>().single().unwrap();
    assert_eq!(
        (desk.readers[0].r#type, desk.readers[0].cache, at.position.x, at.rotation),
        (0.1, 7, 3.0, 1.0)
    );
}

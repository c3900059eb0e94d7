//! Maps from both editors, spawned, drawn and reloaded.

mod corpus;
mod ldtk;
mod reloading;
#[allow(dead_code, reason = "the tests of many crates share it")]
#[path = "../../../footlight/tests/footlight/stage.rs"]
mod stage;
mod tiled;
mod tiled_sprites;

use crate::stage::*;
use footlight::formats::png;
use footlight::prelude::*;
use footlight::testing::Harness;
use footlight::{MemoryFiles, Pixels};

/// The colour of the pixel at `x` and `y` of `art/tiles.png`, which is 8 by 4.
fn code(x: u32, y: u32) -> Color {
    Color::rgb(x as u8 * 30, y as u8 * 60, 255)
}

/// `map` as `maps/a`, with an image and a tileset of 2-pixel tiles in other folders.
fn files(map: &str) -> MemoryFiles {
    let image = png::encode("", &Pixels::from_fn(8, 4, code)).unwrap();
    let files = MemoryFiles::default().with("art/tiles.png", image);
    files.with("maps/a", map).with("art/sets/a.tsx", tileset("", ""))
}

fn tileset(attributes: &str, tiles: &str) -> String {
    format!(
        r#"<tileset name="set" tilewidth="2" tileheight="2" {attributes}><image source="../tiles.png"/>{tiles}</tileset>"#
    )
}

fn tmx(attributes: &str, layers: &str) -> String {
    format!(
        r#"<map width="8" height="8" tilewidth="2" tileheight="2" {attributes}>
        <tileset firstgid="1" source="../art/sets/a.tsx"/>{layers}</map>"#
    )
}

/// A tile layer of one row.
fn layer(attributes: &str, cells: &str) -> String {
    let width = cells.split(',').count();
    format!(
        r#"<layer {attributes} width="{width}" height="1"><data encoding="csv">{cells}</data></layer>"#
    )
}

fn spawner<'a>(cx: &mut Context) -> MapSpawner<'a> {
    MapSpawner::new(cx.assets.load("maps/a"))
}

/// A game of 16 by 16 pixels whose screen starts with `init`, once `maps/a` has loaded.
fn start(files: &MemoryFiles, init: impl Fn(&mut Context) + 'static) -> Harness {
    let next = stage(init);
    let loading = stage(|cx| _ = cx.assets.load::<Map>("maps/a"));
    let game = game(16, 16).assets(files.clone()).hot_reload(true);
    let mut game = game.test(loading.updating(move |cx| cx.screens.push(next.clone())));
    game.step(1);
    game
}

fn show(files: &MemoryFiles) -> Harness {
    start(files, |cx| _ = spawner(cx).spawn(cx, Node::new("map")).unwrap())
}

fn pixel(game: &mut Harness, x: u32, y: u32) -> Color {
    game.picture().get(x, y).unwrap()
}

fn tile_map<'a>(scene: &'a mut Scene, tag: &str) -> &'a mut TileMap {
    let node = scene.find(tag).unwrap();
    scene.get_mut(node).unwrap()
}

//! `map`: a square map of four layers, loaded in each uncompressed encoding and then scrolled.
//!
//! The camera's path and what it sees are the same for any side of 100 or more, so the time of a
//! frame should not depend on the side. The load times go to standard error.

use crate::verify;
use footlight::draw::{Adapters, GpuRenderer};
use footlight::engine::{Headless, Visibility};
use footlight::formats::png;
use footlight::maps::{Layer, LayerKind};
use footlight::prelude::*;
use footlight::{MemoryFiles, Pixels};
use std::cell::Cell;
use std::time::Instant;

const LAYERS: usize = 4;
const TILE: u32 = 16;
const VIEW: UVec2 = uvec2(1280, 720);

pub fn run(game: Game, side: usize) -> ExitCode {
    match load_each_encoding(side) {
        Ok(map) => {
            let game = game.frame(Headless::new(VIEW).with_visibility(Visibility::Shown));
            let game = game.renderer(|_| Ok(GpuRenderer::new(Adapters::Noop, None)?));
            game.run(Scroll { map, side, camera: NodeId::default(), drawn: Cell::default() })
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

/// Never 0, and with no pattern that a parser could gain from.
fn gid(layer: usize, x: usize, y: usize) -> u32 {
    1 + ((((layer * 4099 + y) * 8191 + x) as u32).wrapping_mul(0x9e37_79b1) >> 24)
}

fn load_each_encoding(side: usize) -> Result<Handle<Map>> {
    let color = |x, y| Color::rgba(x as u8, y as u8, 200, 160);
    let image = png::encode("tiles.png", &Pixels::from_fn(TILE * 16, TILE * 16, color))?;
    let load = |encoding: &str| {
        let files = MemoryFiles::default().with("tiles.png", image.clone());
        let files = files.with("map", write_map(side, encoding));
        let start = Instant::now();
        let handle = Handle::<Map>::load_from(files, "map")?;
        eprintln!(
            "{side}x{side}x{LAYERS} as {encoding}: loaded in {} ms",
            start.elapsed().as_millis()
        );

        let map = handle.get()?;
        let is_right = |(index, layer): (usize, &Layer)| {
            let LayerKind::Tiles(layer) = &layer.kind else { return false };
            let found = |x, y| layer.tiles.get(ivec2(x as i32, y as i32)).id();
            (0..side).all(|y| (0..side).all(|x| found(x, y) == gid(index, x, y)))
        };
        let right = map.level(0)?.layers.iter().enumerate().filter(|&layer| is_right(layer));
        verify(right.count() == LAYERS, "a tile was misread").map(|()| handle)
    };
    // Elements take 20 bytes a tile, so a larger map would be over the limit for a text file.
    let elements = (side <= 1500).then_some("xml");
    elements
        .into_iter()
        .chain(["csv", "json"])
        .try_for_each(|encoding| load(encoding).map(drop))?;
    load("base64")
}

fn write_map(side: usize, encoding: &str) -> String {
    let layers = (0..LAYERS).map(|layer| {
        let gids = (0..side * side).map(|at| gid(layer, at % side, at / side));
        let list = |gids: &mut dyn Iterator<Item = u32>| {
            let mut text: String = gids.map(|gid| format!("{gid},")).collect();
            text.pop();
            text
        };
        let data = match encoding {
            "json" => {
                let size = format!(r#""width":{side},"height":{side}"#);
                return format!(
                    r#"{{"type":"tilelayer",{size},"data":[{}]}}"#,
                    list(&mut { gids })
                );
            }
            "xml" => format!(
                ">{}",
                String::from_iter(gids.map(|gid| format!("<tile gid=\"{gid}\"/>\n")))
            ),
            "csv" => format!(" encoding=\"csv\">{}", list(&mut { gids })),
            _ => format!(
                " encoding=\"base64\">{}",
                base64(&Vec::from_iter(gids.flat_map(u32::to_le_bytes)))
            ),
        };
        format!(r#"<layer width="{side}" height="{side}"><data{data}</data></layer>"#)
    });
    let layers = Vec::from_iter(layers);
    if encoding == "json" {
        let (tile, layers) =
            (format!(r#""tilewidth":{TILE},"tileheight":{TILE}"#), layers.join(","));
        let set = format!(r#"{{"firstgid":1,{tile},"image":"tiles.png"}}"#);
        format!(
            r#"{{"width":{side},"height":{side},{tile},"tilesets":[{set}],"layers":[{layers}]}}"#
        )
    } else {
        let (tile, layers) =
            (format!(r#"tilewidth="{TILE}" tileheight="{TILE}""#), layers.concat());
        let set = format!(r#"<tileset firstgid="1" {tile}><image source="tiles.png"/></tileset>"#);
        format!(r#"<map width="{side}" height="{side}" {tile}>{set}{layers}</map>"#)
    }
}

fn base64(bytes: &[u8]) -> String {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let quartet = |three: &[u8]| {
        let bits = (0..3).fold(0, |bits, at| bits << 8 | usize::from(*three.get(at).unwrap_or(&0)));
        let digit = |at: usize| char::from(DIGITS[bits >> (18 - at * 6) & 63]);
        [0, 1, 2, 3].map(|at| if at > three.len() { '=' } else { digit(at) })
    };
    bytes.chunks(3).flat_map(quartet).collect()
}

#[derive(Clone, Debug)]
struct Scroll {
    map: Handle<Map>,
    side: usize,
    camera: NodeId,
    /// The quads of the last frame, and what it showed of the world.
    drawn: Cell<(usize, Rect)>,
}

impl Screen for Scroll {
    fn init(&mut self, cx: &mut Context) -> Result {
        MapSpawner::new(self.map.clone()).spawn(cx, Node::new("map"))?;
        self.camera = cx.scene.spawn(Node::new("camera"), Camera::new());
        Ok(())
    }

    fn update(&mut self, cx: &mut Context) -> Result {
        let middle = Vec2::splat((self.side / 2) as f32 * TILE as f32);
        let sway = Vec2::from_angle(cx.time.elapsed()) * 150.0;
        cx.scene.teleport(self.camera, (middle + sway).round());
        Ok(())
    }

    fn draw(&self, canvas: &mut Canvas) {
        self.drawn.set((canvas.list.quads().len(), canvas.projection().visible()));
    }

    fn cleanup(&mut self, _: &mut Context) -> Result {
        let ((quads, seen), side) = (self.drawn.get(), Vec2::splat(self.side as f32));
        let (first, last) = ((seen.min / TILE as f32).floor(), (seen.max / TILE as f32).ceil());
        let cells =
            (last.clamp(Vec2::ZERO, side) - first.clamp(Vec2::ZERO, side)).element_product();
        verify(quads == cells as usize * LAYERS, "the tiles drawn are not those in view")
    }
}

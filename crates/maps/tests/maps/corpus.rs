//! Real files, against the editors' own pictures.

use crate::stage::corpus;
use crate::stage::*;
use footlight::Pixels;
use footlight::formats::png;
use footlight::maps::{FileKind, LayerKind};
use footlight::maps::{Level, Shape as ObjectShape};
use footlight::platform::AssetFolder;
use footlight::prelude::*;
use std::path::Path;

/// The asset paths of the editors' files in `folder` and below.
fn maps_in(folder: &str) -> Vec<String> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(corpus().join(folder)).unwrap().map(Result::unwrap) {
        let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
        let extension = path.rsplit('.').next().unwrap();
        if entry.path().is_dir() {
            found.extend(maps_in(&path));
        } else if ["tmx", "tmj", "json", "tsx", "tx", "world", "ldtk", "ldtkl"].contains(&extension)
        {
            found.push(path);
        }
    }
    found.sort();
    found
}

fn load(path: &str) -> Handle<Map> {
    Handle::load_from(AssetFolder::new(corpus()), path).unwrap()
}

/// All of `area`, with the layers that are `shown`, on a transparent ground.
fn render(map: Handle<Map>, area: Rect, shown: fn(&Scene, NodeId) -> bool) -> Pixels {
    let size = area.size().as_uvec2();
    let screen = stage(move |cx| {
        cx.window.clear_color = Color::TRANSPARENT;
        let spawner = MapSpawner::new(map.clone()).parallax(false);
        spawner.spawn(cx, Node::default().position(-area.min)).unwrap();
        for node in Vec::from_iter(cx.scene.nodes().filter(|&node| !shown(cx.scene, node))) {
            cx.scene.set_visible(node, false);
        }
    });
    game(size.x, size.y).test(screen).picture()
}

fn no_objects(scene: &Scene, node: NodeId) -> bool {
    !scene.has::<MapObject>(node)
}

fn read_png(path: &Path) -> Option<Pixels> {
    Some(png::decode("", &std::fs::read(path).ok()?).unwrap())
}

/// The number of pixels that differ by over `tolerance` in any channel.
fn strays(a: &Pixels, b: &Pixels, tolerance: u8) -> usize {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| {
        let [a, b] = [a, b].map(|pixel| Color::from(**pixel).premultiplied());
        a.iter().zip(b).any(|(a, b)| a.abs_diff(b) > tolerance)
    };
    if a.size() != b.size() {
        return usize::MAX;
    }
    if a == b { 0 } else { a.rgba().iter().zip(b.rgba()).filter(differs).count() }
}

/// Copies `picture` over the places where Tiled has outlined a shape, as a game would not.
fn cover_shapes(map: &Map, picture: &Pixels, expected: &mut Pixels) {
    for (layer, origin) in map.levels().iter().flat_map(Level::all_layers) {
        let LayerKind::Objects(objects) = &layer.kind else { continue };
        for object in objects.iter().filter(|it| !matches!(it.shape, ObjectShape::Tile(_))) {
            let (turn, origin) =
                (Vec2::from_angle(object.rotation), origin + object.position - map.bounds().min);
            let margin = if object.shape == ObjectShape::Point { 70.0 } else { 24.0 };
            let corners = object.outline().into_iter().map(|point| origin + turn.rotate(point));
            let area = corners
                .map(|at| Rect::centered(at, Vec2::splat(margin)))
                .reduce(Rect::union)
                .unwrap();
            let (min, max) = (area.min.as_uvec2(), area.max.as_uvec2());
            for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
                expected.set(x, y, picture.get(x, y).unwrap_or_default());
            }
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn every_tiled_file_of_the_corpus_loads_and_matches_tileds_own_picture() {
    let (mut compared, mut wrong) = (0, Vec::new());
    for path in maps_in("tiled") {
        let handle = load(&path);
        let map = handle.get().unwrap();
        assert_eq!(FileKind::of(&std::fs::read(corpus().join(&path)).unwrap()), Some(map.kind()));
        // The encodings of one map share its picture without objects.
        let name = path.replace(".tmj", ".tmx");
        let shared = name.contains("tiled_base64") && !name.contains("infinite");
        let name = if shared { "tiled/rs-tiled/tiled_csv.tmx" } else { &name };
        let reference = |suffix| read_png(&corpus().join(format!("{name}{suffix}.reference.png")));
        let objects = || map.levels().iter().flat_map(|level| level.objects());
        let blends = map
            .levels()
            .iter()
            .flat_map(Level::all_layers)
            .any(|(it, _)| it.opacity < 1.0 || it.tint != Color::WHITE);
        for with_objects in [false, true] {
            let suffix = if with_objects { "" } else { ".no-objects" };
            let Some(mut expected) = reference(suffix).filter(|_| !(shared && with_objects)) else {
                continue;
            };
            let shown = if with_objects { |_: &Scene, _| true } else { no_objects };
            let picture = render(handle.clone(), map.bounds(), shown);
            if with_objects {
                cover_shapes(&map, &picture, &mut expected);
            }
            // Tiled rounds in its own way where it blends, and where it scales a tile.
            let soft = blends || expected.rgba().iter().any(|pixel| (1..255).contains(&pixel[3]));
            let scaled =
                with_objects && objects().any(|it| matches!(it.shape, ObjectShape::Tile(_)));
            let count = strays(&picture, &expected, if soft { 2 } else { 0 });
            println!("{path}{suffix}: {count} of {} pixels differ", expected.rgba().len());
            if count > if scaled { expected.rgba().len() / 500 } else { 0 } {
                wrong.push(format!("{path}{suffix}"));
            }
            compared += 1;
        }
    }
    assert!(wrong.is_empty() && compared >= 40, "{compared} compared: {wrong:#?}");
}

#[test]
#[ignore = "needs the corpus"]
fn every_ldtk_file_of_the_corpus_loads_and_draws_the_tiles_that_it_stores() {
    let mut tiles = 0;
    for path in maps_in("ldtk") {
        let (handle, text) = (load(&path), std::fs::read(corpus().join(&path)).unwrap());
        let map = handle.get().unwrap();
        if map.kind() != FileKind::Project {
            continue;
        }
        let (area, size) = (map.bounds(), map.bounds().size().as_uvec2());
        let project: stored::Project = stored::read(&text);
        let mut expected = vec![[0.0_f32; 4]; (size.x * size.y) as usize];
        for (level, place) in project.levels.iter().zip(map.levels()) {
            for layer in level.layers.iter().flatten().rev().filter(|layer| layer.visible) {
                let Some(atlas) = &layer.atlas else { continue };
                let atlas = format!("{path}/../{atlas}");
                let atlas = Handle::<Image>::load_from(AssetFolder::new(corpus()), &atlas).unwrap();
                tiles += layer.paint(
                    &atlas.get().unwrap(),
                    place.position - area.min,
                    size,
                    &mut expected,
                );
            }
        }
        let expected = expected
            .iter()
            .map(|pixel| Color::from_premultiplied(pixel.map(|it| it.round() as u8)).to_array());
        let expected = Pixels::from_rgba(size.x, size.y, expected.collect()).unwrap();
        // What is left when entities, backgrounds and the colours of IntGrid values are hidden.
        let only_tiles = |scene: &Scene, node| {
            let is_values = |map: &TileMap| {
                (1..9).any(|id| map.info(Tile::new(id)).is_some_and(|it| it.color.is_some()))
            };
            no_objects(scene, node)
                && !scene.has::<TiledSprite>(node)
                && !scene.get(node).is_some_and(is_values)
        };
        assert_eq!(strays(&render(handle.clone(), area, only_tiles), &expected, 3), 0, "{path}");
    }
    assert!(tiles > 10_000, "{tiles}");
}

/// A second and much plainer reading of a project's tiles.
mod stored {
    use footlight::MemoryFiles;
    use footlight::prelude::*;
    use serde::Deserialize;

    #[derive(Clone, Deserialize)]
    pub struct Project {
        pub levels: Vec<Level>,
    }

    impl footlight::SerdeAsset for Project {}

    pub fn read(bytes: &[u8]) -> Project {
        let files = MemoryFiles::default().with("a.json", bytes);
        Project::clone(&Handle::load_from(files, "a.json").unwrap().get().unwrap())
    }

    #[derive(Clone, Deserialize)]
    pub struct Level {
        #[serde(rename = "layerInstances")]
        pub layers: Option<Vec<Layer>>,
    }

    #[derive(Clone, Deserialize)]
    #[serde(rename_all = "camelCase")]
    pub struct Layer {
        #[serde(rename = "__tilesetRelPath")]
        pub atlas: Option<String>,
        #[serde(rename = "__gridSize")]
        side: i32,
        #[serde(rename = "__opacity")]
        opacity: f32,
        #[serde(rename = "__pxTotalOffsetX")]
        x: i32,
        #[serde(rename = "__pxTotalOffsetY")]
        y: i32,
        pub visible: bool,
        auto_layer_tiles: Vec<Placed>,
        grid_tiles: Vec<Placed>,
    }

    #[derive(Clone, Deserialize)]
    struct Placed {
        px: [i32; 2],
        src: [i32; 2],
        f: u8,
        a: Option<f32>,
    }

    impl Layer {
        /// Blends its tiles into `canvas`, and counts them.
        pub fn paint(
            &self,
            atlas: &Image,
            origin: Vec2,
            size: UVec2,
            canvas: &mut [[f32; 4]],
        ) -> usize {
            let (origin, last) = (origin.as_ivec2() + ivec2(self.x, self.y), self.side - 1);
            for tile in self.auto_layer_tiles.iter().chain(&self.grid_tiles) {
                for (x, y) in (0..=last).flat_map(|y| (0..=last).map(move |x| (x, y))) {
                    let flipped = ivec2(
                        if tile.f & 1 == 0 { x } else { last - x },
                        if tile.f & 2 == 0 { y } else { last - y },
                    );
                    let from = (IVec2::from(tile.src) + flipped).as_uvec2();
                    let to = (origin + IVec2::from(tile.px) + ivec2(x, y)).as_uvec2();
                    if to.cmplt(size).all() && from.cmplt(atlas.size()).all() {
                        let texel =
                            atlas.texels().unwrap()[(from.y * atlas.size().x + from.x) as usize];
                        let top =
                            texel.map(|it| f32::from(it) * self.opacity * tile.a.unwrap_or(1.0));
                        let under = &mut canvas[(to.y * size.x + to.x) as usize];
                        *under =
                            [0, 1, 2, 3].map(|at| top[at] + under[at] * (1.0 - top[3] / 255.0));
                    }
                }
            }
            self.auto_layer_tiles.len() + self.grid_tiles.len()
        }
    }
}

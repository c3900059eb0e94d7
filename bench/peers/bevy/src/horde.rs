//! `horde`, with either of bevy's two kinds of sprite.

#[path = "../../horde.rs"]
mod rules;

use crate::common::{Bench, Rng};
use crate::render::{self, Meter};
use bevy::{
    asset::RenderAssetUsages,
    core_pipeline::{
        core_2d::Transparent2d,
        tonemapping::{DebandDither, Tonemapping},
    },
    ecs::component::Mutable,
    prelude::*,
    render::{
        render_phase::ViewSortedRenderPhases,
        render_resource::{Extent3d, TextureDimension, TextureFormat},
    },
    sprite::{SpriteAlphaMode, SpriteMesh},
    sprite_render::{TileData, TilemapChunk, TilemapChunkTileData},
    utils::Parallel,
};
use rules::*;

pub trait Picture: Component<Mutability = Mutable> + Clone {
    fn new(image: Handle<Image>, atlas: TextureAtlas) -> Self;
    fn shown(&self) -> (usize, bool);
    fn show(&mut self, frame: usize, flipped: bool);
}

macro_rules! picture {
    ($Sprite:ident $(, $field:ident: $value:expr)?) => {
        impl Picture for $Sprite {
            fn new(image: Handle<Image>, atlas: TextureAtlas) -> Self {
                Self { $($field: $value,)? ..Self::from_atlas_image(image, atlas) }
            }
            fn shown(&self) -> (usize, bool) {
                (self.texture_atlas.as_ref().unwrap().index, self.flip_x)
            }
            fn show(&mut self, frame: usize, flipped: bool) {
                (self.texture_atlas.as_mut().unwrap().index, self.flip_x) = (frame, flipped);
            }
        }
    };
}

picture!(Sprite);
picture!(SpriteMesh, alpha_mode: SpriteAlphaMode::Blend);

#[derive(Component)]
struct Agent {
    health: u32,
    /// In frames of its clip, and how many of them a tick takes.
    time: f32,
    pace: f32,
    /// Threads cannot share one.
    rng: Rng,
}

#[derive(Component)]
struct Hero;

#[derive(Component)]
struct Age(u32);

#[derive(Message)]
struct Hit {
    entity: Entity,
    at: Vec2,
    is_fatal: bool,
}

#[derive(Resource)]
struct Field<P> {
    side: f32,
    walk: P,
    grid: Grid,
    rng: Rng,
    tick: u64,
}

impl<P: Picture> Field<P> {
    fn agent(&mut self) -> (P, Transform, Agent) {
        let [x, y] = [(); 2].map(|()| self.rng.range(0.0, self.side));
        let agent = Agent {
            health: HEALTH,
            time: 0.0,
            pace: self.rng.range(0.5, 1.5) / 6.0,
            rng: self.rng.fork(),
        };
        (self.walk.clone(), Transform::from_xyz(x, y, 0.0), agent)
    }
}

pub fn run<P: Picture>(bench: Bench) {
    let (mut app, target) = render::noop_app();
    let world = app.world_mut();
    let mut art = |width, height, depth_or_array_layers| {
        let size = Extent3d { width, height, depth_or_array_layers };
        let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
        world.add_asset(Image::new_fill(size, TextureDimension::D2, &[255; 4], format, usage))
    };
    let (tileset, image) = (art(TILE, TILE, 4), art(FRAMES * SIDE, SIDE, 1));
    let layout = TextureAtlasLayout::from_grid(UVec2::splat(SIDE), FRAMES, 1, None, None);
    let walk = P::new(image, world.add_asset(layout).into());
    let (side, mut rng) = (field(bench.count), Rng::new());
    let tiles = side as u32 / TILE;
    let tile = |_| Some(TileData::from_tileset_index(rng.range(0.0, 4.0) as u16));
    world.spawn((
        TilemapChunk {
            chunk_size: UVec2::splat(tiles),
            tile_display_size: UVec2::splat(TILE),
            tileset,
            ..default()
        },
        TilemapChunkTileData((0..tiles * tiles).map(tile).collect()),
        Transform::from_xyz(side / 2.0, side / 2.0, -500.0),
    ));
    let lens = OrthographicProjection { scale: 1.0 / ZOOM, ..OrthographicProjection::default_2d() };
    let camera = (
        Camera2d,
        target,
        Projection::from(lens),
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    );
    world.spawn((Hero, walk.clone(), children![camera]));
    let mut field = Field { side, walk, grid: Grid::default(), rng, tick: 0 };
    world.spawn_batch((0..bench.count).map(|_| field.agent()));
    app.insert_resource(field)
        .add_message::<Hit>()
        .add_systems(Update, (chase::<P>, take_hits::<P>, float_numbers).chain());
    render::time(
        app,
        bench,
        |meter: Res<Meter>, phases: Res<ViewSortedRenderPhases<Transparent2d>>| {
            phases.values().any(|phase| phase.items.len() > meter.0.count * 3 / 4)
        },
    );
}

fn chase<P: Picture>(
    field: ResMut<Field<P>>,
    mut hero: Single<&mut Transform, (With<Hero>, Without<Agent>)>,
    mut agents: Query<(Entity, &mut Transform, &mut P, &mut Agent)>,
    mut found: Local<Parallel<Vec<Hit>>>,
    mut hits: MessageWriter<Hit>,
) {
    let Field { side, grid, tick, .. } = field.into_inner();
    *tick += 1;
    let goal = rules::hero(*side, *tick);
    hero.translation = goal.extend(-goal.y / *side);
    agents.iter().for_each(|agent| grid.unsorted.push(agent.1.translation.xy()));
    grid.rebuild(*side);
    agents.par_iter_mut().for_each(|(entity, mut transform, mut picture, mut agent)| {
        let step = grid.step(transform.translation.xy(), goal);
        let at = transform.translation.xy() + step;
        transform.translation = at.extend(-at.y / *side);
        agent.time += agent.pace;
        let (frame, flipped) = (agent.time as usize % FRAMES as usize, step.x < 0.0);
        // A sprite that counts as changed costs more.
        if picture.shown() != (frame, flipped) {
            picture.show(frame, flipped);
        }
        if agent.rng.range(0.0, 1.0) < ARROWS || at.distance_squared(goal) < REACH * REACH {
            agent.health -= 1;
            found.borrow_local_mut().push(Hit { entity, at, is_fatal: agent.health == 0 });
        }
    });
    hits.write_batch(found.drain());
}

fn take_hits<P: Picture>(
    mut commands: Commands,
    mut field: ResMut<Field<P>>,
    mut hits: MessageReader<Hit>,
) {
    for (index, hit) in hits.read().enumerate() {
        if index < NUMBERS_A_TICK {
            let number = Text2d::new((field.rng.range(10.0, 1000.0) as u32).to_string());
            let place = Transform::from_translation(hit.at.extend(10.0));
            commands.spawn((number, TextFont::from_font_size(64.0), place, Age(0)));
        }
        if hit.is_fatal {
            commands.entity(hit.entity).despawn();
            commands.spawn(field.agent());
        }
    }
}

fn float_numbers(
    mut commands: Commands,
    mut numbers: Query<(Entity, &mut Transform, &mut TextColor, &mut Age)>,
) {
    for (entity, mut transform, mut color, mut age) in &mut numbers {
        age.0 += 1;
        transform.translation.y += 2.0;
        color.0.set_alpha(1.0 - age.0 as f32 / (NUMBER_TICKS + 1) as f32);
        if age.0 > NUMBER_TICKS {
            commands.entity(entity).despawn();
        }
    }
}

//! `meshes` and `models`.

use crate::common::{Bench, Rng};
use crate::render::{self, Meter};
use bevy::{
    camera::visibility::{NoCpuCulling, NoFrustumCulling},
    core_pipeline::{
        core_3d::Opaque3d,
        tonemapping::{DebandDither, Tonemapping},
    },
    light::CascadeShadowConfigBuilder,
    pbr::RenderMeshInstances,
    prelude::*,
    render::render_phase::ViewBinnedRenderPhases,
    time::TimeUpdateStrategy,
};
use std::time::Duration;

const REACH: f32 = 20.0;
const TICK: f32 = 1.0 / 60.0;

#[derive(Component)]
struct Motion {
    velocity: Vec3,
    spin: Quat,
}

pub fn run(bench: Bench) {
    let (mut app, target) = render::noop_app();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(TICK)));
    let (count, world) = (bench.count, app.world_mut());
    let place = Transform::from_xyz(0.0, 0.0, 75.0);
    world.spawn((
        Camera3d::default(),
        target,
        place,
        Tonemapping::None,
        DebandDither::Disabled,
        NoCpuCulling,
    ));
    world.spawn((
        DirectionalLight { shadow_maps_enabled: true, ..default() },
        CascadeShadowConfigBuilder { num_cascades: 3, maximum_distance: 120.0, ..default() }
            .build(),
        Transform::from_xyz(1.0, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
    let parts = if bench.workload == "meshes" {
        cubes(world, count);
        app.add_systems(Update, fly);
        1
    } else {
        app.add_systems(Startup, move |world: &mut World| robots(world, count));
        6
    };
    let is_drawn = move |meter: Res<Meter>,
                         meshes: Res<RenderMeshInstances>,
                         phases: Res<ViewBinnedRenderPhases<Opaque3d>>| {
        let RenderMeshInstances::GpuBuilding(meshes) = &*meshes else {
            panic!("it builds meshes on the CPU")
        };
        meshes.len() == parts * meter.0.count && phases.values().any(|phase| !phase.is_empty())
    };
    render::time(app, bench, is_drawn);
}

fn cubes(world: &mut World, count: usize) {
    let mesh = world.add_asset(Mesh::from(Cuboid::from_length(0.3)));
    let materials = [0, 25, 50, 75, 100, 125, 150, 175, 200, 225].map(|shade| {
        world.add_asset::<StandardMaterial>(StandardMaterial {
            base_color: Color::srgb_u8(shade, 128, 255 - shade),
            perceptual_roughness: f32::from(shade) / 255.0,
            ..default()
        })
    });
    let mut rng = Rng::new();
    world.spawn_batch((0..count).map(|index| {
        let [place, velocity, axis] =
            [(); 3].map(|()| Vec3::from([(); 3].map(|()| rng.range(-1.0, 1.0))));
        (
            Mesh3d(mesh.clone()),
            MeshMaterial3d(materials[index % materials.len()].clone()),
            Transform::from_translation(place * REACH),
            Motion { velocity: velocity * 5.0, spin: Quat::from_scaled_axis(axis * TICK) },
            (NoFrustumCulling, NoCpuCulling),
        )
    }));
}

fn fly(mut cubes: Query<(&mut Transform, &mut Motion)>) {
    cubes.par_iter_mut().for_each(|(mut transform, mut motion)| {
        transform.translation += motion.velocity * TICK;
        transform.rotation *= motion.spin;
        let inward = motion.velocity.copysign(-transform.translation);
        let is_out = transform.translation.abs().cmpgt(Vec3::splat(REACH));
        motion.velocity = Vec3::select(is_out, inward, motion.velocity);
    });
}

fn robots(world: &mut World, count: usize) {
    let assets = world.resource::<AssetServer>();
    let robot = assets.load(GltfAssetLabel::Scene(0).from_asset("robot.glb"));
    let (graph, dance) = AnimationGraph::from_clip(
        assets.load(GltfAssetLabel::Animation(2).from_asset("robot.glb")),
    );
    let (graph, mut rng) = (world.add_asset(graph), Rng::new());
    for _ in 0..count {
        let [x, y, z] = [(); 3].map(|()| rng.range(-REACH, REACH));
        world.spawn((WorldAssetRoot(robot.clone()), Transform::from_xyz(x, y, z)));
    }
    world.add_observer(move |added: On<Add, AnimationPlayer>, mut commands: Commands| {
        let mut player = AnimationPlayer::default();
        player.play(dance).repeat().set_speed(rng.range(0.5, 1.5));
        commands.entity(added.entity).insert((player, AnimationGraphHandle(graph.clone())));
    });
}

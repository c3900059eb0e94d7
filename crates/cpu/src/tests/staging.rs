//! Short ways to make 3D passes. The GPU renderer's tests use this file too.

use footlight_draw::space::*;
use footlight_draw::{Color, DrawList, Filter, Image, Pixels, Region, Style};
use glam::{Affine3, UVec2, Vec2, Vec3, vec2, vec3};

pub const SIDE: usize = 64;
pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];

/// Adds a 3D pass in which x and y are pixels from the bottom left, and z is from -10 to 10.
pub fn add_flat_pass3(list: &mut DrawList, style: Style) -> &mut Pass3 {
    let pass3 = list.add_pass3(style);
    pass3.viewport = Region::whole(UVec2::splat(SIDE as u32));
    pass3.projection = Optics::Orthographic { height: SIDE as f32, near: -10.0, far: 10.0 };
    pass3.camera = Affine3::from_translation(Vec2::splat(SIDE as f32 / 2.0).extend(0.0));
    pass3.tone_map = ToneMap::Clip;
    pass3
}

pub fn blank() -> DrawList {
    DrawList::new(UVec2::splat(SIDE as u32), Color::TRANSPARENT)
}

/// The pixel that is `x` from the left and `y` from the bottom.
pub fn at(picture: &[[u8; 4]], x: usize, y: usize) -> [u8; 4] {
    picture[(SIDE - 1 - y) * SIDE + x]
}

pub fn covered(picture: &[[u8; 4]]) -> usize {
    picture.iter().filter(|pixel| pixel[3] > 0).count()
}

pub fn unlit(color: Color) -> Surface {
    let mut surface = Surface::default();
    (surface.color, surface.unlit) = (color.to_linear(), true);
    surface.alpha = if color.a < 255 { Alpha::Blend } else { Alpha::Opaque };
    surface
}

/// A square that faces +z.
pub fn square(low: f32, high: f32, z: f32) -> MeshData {
    let mut data = MeshData::default();
    let corners = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(1.0, 1.0), vec2(0.0, 1.0)];
    data.positions = corners.map(|corner| (low + corner * (high - low)).extend(z)).into();
    data.uvs[0] = corners.map(|corner| vec2(corner.x, 1.0 - corner.y)).into();
    data.indices = vec![0, 1, 2, 0, 2, 3];
    data
}

/// A ball of radius 1, whose triangles share their corners.
pub fn ball(rings: u32) -> MeshData {
    let (mut data, sides) = (MeshData::default(), rings * 2);
    for (ring, side) in (0..=rings).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
        let turns = vec2(side as f32 / sides as f32, ring as f32 / rings as f32);
        let (around, down) = (turns * vec2(2.0, 1.0) * std::f32::consts::PI).into();
        let radius = if ring % rings == 0 { 0.0 } else { down.sin() };
        data.positions.push(vec3(radius * around.sin(), down.cos(), radius * around.cos()));
        data.uvs[0].push(turns);
        let [a, b] = [side, (side + 1) % sides].map(|side| ring * sides + side);
        if ring < rings {
            data.indices.extend([a, a + sides, b + sides, a, b + sides, b]);
        }
    }
    data.normals.clone_from(&data.positions);
    data
}

pub fn place(pass3: &mut Pass3, data: MeshData, surface: Surface, at: Affine3) -> &mut MeshBatch {
    let instances = pass3.instances.len()..pass3.instances.len() + 1;
    pass3.instances.push(Instance::new(at, Color::WHITE));
    pass3.batches.push(MeshBatch::new(Mesh::new(data).unwrap(), pass3.surfaces.len(), instances));
    pass3.surfaces.push(surface);
    pass3.batches.last_mut().unwrap()
}

pub fn add(pass3: &mut Pass3, data: MeshData, surface: Surface) -> &mut MeshBatch {
    place(pass3, data, surface, Affine3::IDENTITY)
}

/// Looks along -z from a metre above the origin, and returns what lays a square on the ground.
pub fn stand(pass3: &mut Pass3) -> Affine3 {
    pass3.camera = Affine3::from_translation(Vec3::Y);
    pass3.projection = Optics::Perspective { fov: 90_f32.to_radians(), near: 0.01, far: 1e4 };
    Affine3::from_rotation_x(-90_f32.to_radians())
}

pub fn whole() -> MeshData {
    square(0.0, SIDE as f32, 0.0)
}

pub fn textured(texture: Texture) -> Surface {
    let mut surface = unlit(Color::WHITE);
    surface.color_map = Some(texture);
    surface
}

/// White metal, which has no sheen to add.
pub fn white() -> Surface {
    let mut surface = Surface::default();
    surface.metallic = 1.0;
    surface
}

pub fn red_and_blue() -> Texture {
    let mut texture = Texture::new(Image::new(Pixels::from_fn(2, 1, |x, _| {
        [Color::RED, Color::BLUE][x as usize]
    })));
    (texture.sampler.magnify, texture.sampler.minify) = (Filter::Nearest, Filter::Nearest);
    texture
}

/// A 3D pass of every feature, whose numbers come from `number`, given a sensible one.
pub fn jumble(seed: u64, mut number: impl FnMut(f32) -> f32) -> DrawList {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut list = DrawList::new(UVec2::new(200, 150), Color::TRANSPARENT);
    let noise = |_, _| Color::from(rng.u32(..).to_be_bytes());
    let image = Image::new(Pixels::from_fn(37, 16, noise));
    let mut spread = fastrand::Rng::with_seed(seed);
    let mut some = |low: f32, high: f32| number(low + spread.f32() * (high - low));
    let pass3 = list.add_pass3(Style::default());
    pass3.viewport = Region::new(rng.u32(..20), rng.u32(..20), 190, 140);
    let (near, far) = (some(0.1, 1.0), some(8.0, 30.0));
    pass3.projection = match seed % 3 {
        0 => Optics::Orthographic { height: some(4.0, 8.0), near, far },
        _ => Optics::Perspective { fov: some(0.5, 2.0), near, far },
    };
    pass3.camera = Affine3::from_translation(vec3(some(-1.0, 1.0), 0.0, 4.0));
    (pass3.background, pass3.exposure) = (pass3.background.filter(|_| rng.bool()), some(0.5, 2.0));
    pass3.sky = Sky::new(Vec3::splat(some(0.0, 1.0)), Vec3::ONE, Vec3::X);
    pass3.sky.panorama = rng.bool().then(|| image.clone());
    pass3.fog = Some(Fog::new(Vec3::splat(some(0.0, 1.0)), some(2.0, 4.0), some(5.0, 20.0)));
    pass3.tone_map = [ToneMap::Clip, ToneMap::Neutral, ToneMap::Filmic][rng.usize(..3)];
    let spot = LampKind::Spot { inner: some(0.0, 0.5), outer: some(0.5, 1.0) };
    for kind in [LampKind::Sun { shadows: some(5.0, 20.0) }, LampKind::Point, spot] {
        let mut lamp = Lamp::new(kind, Vec3::splat(some(0.0, 5.0)));
        (lamp.position, lamp.range) = (vec3(some(-2.0, 2.0), 2.0, 1.0), some(2.0, 6.0));
        lamp.direction = vec3(some(0.0, 0.1), -0.8, -0.6);
        pass3.lamps.push(lamp);
    }
    (pass3.joints, pass3.weights) =
        (vec![Affine3::from_scale(Vec3::splat(some(0.5, 2.0)))], vec![some(0.0, 1.0)]);
    for index in 0..16 {
        let mut surface = Surface::default();
        surface.color = [some(0.0, 1.0), some(0.0, 1.0), 1.0, some(0.5, 1.0)];
        (surface.metallic, surface.emissive.x) = (some(0.0, 1.0), some(0.0, 0.2));
        surface.alpha =
            [Alpha::Opaque, Alpha::Mask(some(0.1, 0.6)), Alpha::Blend, Alpha::Add][index / 4];
        surface.double_sided = rng.bool();
        for map in [&mut surface.color_map, &mut surface.emissive_map, &mut surface.occlusion_map] {
            let mut texture = Texture::new(image.clone());
            texture.transform.matrix2 *= some(0.1, 9.0);
            texture.sampler.wrap[0] = [Wrap::Repeat, Wrap::Mirror, Wrap::Clamp][rng.usize(..3)];
            *map = rng.bool().then_some(texture);
        }
        let (mut data, mut morph) = (ball(rng.u32(2..24)), Morph::default());
        let count = data.positions.len();
        data.topology =
            [Topology::Lines, Topology::Points].get(rng.usize(..9)).copied().unwrap_or_default();
        data.normals.truncate(if rng.bool() { count } else { 0 });
        data.colors = vec![[some(0.5, 1.0); 4]; if rng.bool() { count } else { 0 }];
        (data.joints, data.weights) = (vec![[0; 4]; count], vec![[0.25; 4]; count]);
        morph.positions = vec![Vec3::X; count];
        data.morphs.push(morph);
        let position = vec3(some(-3.0, 3.0), some(-2.0, 2.0), some(-3.0, 4.0));
        let scale = Affine3::from_scale(vec3(some(0.2, 2.0), some(0.2, 2.0), 1.0));
        let batch = place(pass3, data, surface, Affine3::from_translation(position) * scale);
        (batch.joints, batch.weights) = (0..rng.usize(..2), 0..rng.usize(..2));
        pass3.segments.push(Segment {
            ends: [position, Vec3::ZERO],
            color: Color::RED,
            on_top: rng.bool(),
        });
    }
    list
}

/// A [jumble] in which some numbers make no sense.
pub fn wild_jumble(seed: u64) -> DrawList {
    const WILD: [f32; 9] =
        [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, 1e12, -1e12, 1e-30, 0.0, -1.0];
    let mut rng = fastrand::Rng::with_seed(!seed);
    jumble(seed, |number| *WILD.get(rng.usize(..WILD.len() * 12)).unwrap_or(&number))
}

//! A 3D pass's values, laid out as the shaders read them.

use super::lens::Lens;
use super::shadows::{CASCADES, Cascades};
use bytemuck::{Pod, Zeroable};
use footlight_draw::Region;
use footlight_draw::space::{Alpha, Lamp, LampKind, Pass3, Surface, Texture, ToneMap};
use glam::{Mat3, Vec3};

/// Of the bindings, in their order.
pub(super) const SIZES: [usize; 4] = [
    size_of::<View>(),
    size_of::<[Light; Pass3::MAX_LAMPS]>(),
    size_of::<Inputs>(),
    size_of::<Pose>(),
];

/// Positions are counted from the camera.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct View {
    pub clip: [f32; 16],
    /// From a point of clip space, with a z of 1, to the way that the camera looks there.
    rays: [[f32; 4]; 3],
    eye: [f32; 3],
    /// 1, or 0 if it is orthographic.
    perspective: f32,
    /// The camera's z axis.
    back: [f32; 3],
    /// The height of a pixel, a metre away.
    pixel: f32,
    /// The sky's colours are divided by its strength, so that none is over 1.
    zenith: [f32; 3],
    sky_strength: f32,
    horizon: [f32; 3],
    /// 0 if there is no panorama.
    pub panorama_rows: f32,
    ground: [f32; 3],
    exposure: f32,
    fog_color: [f32; 3],
    tone_map: u32,
    /// Where it starts, and 1 over its depth.
    fog: [f32; 2],
    /// Where the picture goes in the target.
    corner: [f32; 2],
    opacity: f32,
    lamp_count: u32,
    shadow_lamp: u32,
    padding: u32,
    to_sun: [[f32; 4]; 3],
    cascades: [[f32; 4]; CASCADES],
    /// The distances at which the cascades end, and then that at which the first starts.
    cascade_ends: [f32; 4],
}

impl View {
    pub fn new(pass3: &Pass3, lens: &Lens, shown: Region, shadows: Option<&Cascades>) -> Self {
        let columns = |it: Mat3| [it.x_axis, it.y_axis, it.z_axis].map(|it| it.extend(0.0).into());
        let sky = [pass3.sky.zenith, pass3.sky.horizon, pass3.sky.ground].map(brightness);
        let sky_strength = sky[0].max(sky[1]).max(sky[2]).max_element().max(1e-20);
        let [zenith, horizon, ground] = sky.map(|color| (color / sky_strength).into());
        let mut view = Self {
            clip: lens.clip.to_cols_array(),
            rays: columns(lens.rays),
            eye: pass3.camera.translation.into(),
            perspective: f32::from(lens.perspective),
            back: pass3.camera.matrix3.z_axis.into(),
            pixel: lens.pixel,
            zenith,
            sky_strength,
            horizon,
            ground,
            exposure: brightness(Vec3::splat(pass3.exposure)).x,
            tone_map: match pass3.tone_map {
                ToneMap::Clip => 0,
                ToneMap::Filmic => 2,
                _ => 1,
            },
            corner: [shown.x.into(), shown.y.into()],
            opacity: pass3.opacity.min(1.0),
            lamp_count: pass3.lamps.len().min(Pass3::MAX_LAMPS) as u32,
            shadow_lamp: u32::MAX,
            ..Self::zeroed()
        };
        if let Some(fog) = pass3.fog.filter(|fog| fog.start.is_finite() && !fog.end.is_nan()) {
            view.fog_color = brightness(fog.color).min(Vec3::ONE).into();
            view.fog = [fog.start, 1.0 / (fog.end - fog.start).max(1e-6)];
        }
        if let Some(shadows) = shadows {
            view.shadow_lamp = shadows.lamp as u32;
            view.to_sun = columns(shadows.to_sun);
            view.cascades = shadows.each.map(|it| it.offset.extend(1.0 / it.radius).into());
            let [near, middle, far] = shadows.each.map(|it| it.end);
            view.cascade_ends = [near, middle, far, shadows.start];
        }
        view
    }

    /// All that the blurred sky depends on, but for its panorama.
    pub fn sky_colors(&self) -> [Vec3; 3] {
        [self.zenith, self.horizon, self.ground].map(Vec3::from)
    }
}

/// `light` with nothing in it that would spoil a sum.
fn brightness(light: Vec3) -> Vec3 {
    light.map(|value| if value > 0.0 { value.min(1e20) } else { 0.0 })
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Light {
    position: [f32; 3],
    /// 1 over the square of its range, or under 0 for a sun.
    falloff: f32,
    direction: [f32; 3],
    /// With `cone_offset`, leads from the cosine of the angle off its axis to the root of its strength.
    cone_scale: f32,
    power: [f32; 3],
    cone_offset: f32,
}

impl Light {
    pub fn new(lamp: &Lamp, eye: Vec3) -> Self {
        let mut light = Self {
            position: (lamp.position - eye).into(),
            falloff: lamp.range.max(1e-9).powi(-2),
            direction: lamp.direction.normalize_or_zero().into(),
            cone_scale: 0.0,
            power: brightness(lamp.power).into(),
            cone_offset: 1.0,
        };
        match lamp.kind {
            LampKind::Sun { .. } => (light.position, light.falloff) = ([0.0; 3], -1.0),
            LampKind::Spot { inner, outer } => {
                light.cone_scale = 1.0 / (inner.cos() - outer.cos()).max(0.001);
                light.cone_offset = -outer.cos() * light.cone_scale;
            }
            _ => {}
        }
        let numbers: [f32; 12] = bytemuck::cast(light);
        if numbers.iter().all(|number| number.is_finite()) { light } else { Self::zeroed() }
    }
}

/// A surface.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Inputs {
    values: [[f32; 4]; 8],
    color: [f32; 4],
    emissive: [f32; 3],
    time: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion: f32,
    cutoff: f32,
    blends: u32,
    /// 1, or 0 if it adds light.
    hides: f32,
    unlit: u32,
    maps: [Placing; 5],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Placing {
    transform: [f32; 6],
    uv_set: u32,
    present: u32,
}

impl Inputs {
    pub fn new(surface: &Surface, time: f32) -> Self {
        let place = |texture: &Texture| Placing {
            transform: texture.transform.to_cols_array(),
            uv_set: texture.uv_set.into(),
            present: 1,
        };
        Self {
            values: surface.shader.as_ref().map(|shader| shader.values).unwrap_or_default(),
            color: surface.color,
            emissive: brightness(surface.emissive).into(),
            time,
            metallic: surface.metallic,
            roughness: surface.roughness,
            normal_scale: surface.normal_scale,
            occlusion: surface.occlusion_strength,
            cutoff: if let Alpha::Mask(cutoff) = surface.alpha { cutoff } else { 0.0 },
            blends: matches!(surface.alpha, Alpha::Blend | Alpha::Add).into(),
            hides: f32::from(surface.alpha != Alpha::Add),
            unlit: surface.unlit.into(),
            maps: textures(surface).map(|(it, _)| it.map_or(Placing::zeroed(), place)),
        }
    }
}

/// A surface's textures in the shader's order, each with whether it is sRGB.
pub(super) fn textures(surface: &Surface) -> [(Option<&Texture>, bool); 5] {
    [
        (surface.color_map.as_ref(), true),
        (surface.emissive_map.as_ref(), true),
        (surface.metallic_roughness_map.as_ref(), false),
        (surface.normal_map.as_ref(), false),
        (surface.occlusion_map.as_ref(), false),
    ]
}

/// A batch. Its joints and morphs are in the frame's table of poses.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Pose {
    pub first_joint: u32,
    pub joint_count: u32,
    pub first_morph: u32,
    pub morph_count: u32,
    /// 1, or -1 if the fronts of triangles are clockwise.
    pub side: f32,
    pub triangles: u32,
    pub unlit: u32,
    pub padding: u32,
}

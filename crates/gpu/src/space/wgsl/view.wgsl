// What all of a 3D pass's shaders know. A game's material shares their module, so the names here are kept
// out of its way. Positions are counted from the camera, which keeps their precision far from the origin.

const FL_PI = 3.14159265;

// The same as `uniforms::View`, which describes its fields.
struct FlView {
    clip: mat4x4f,
    rays: mat3x3f,
    eye: vec3f,
    perspective: f32,
    back: vec3f,
    pixel: f32,
    zenith: vec3f,
    sky_strength: f32,
    horizon: vec3f,
    panorama_rows: f32,
    ground: vec3f,
    exposure: f32,
    fog_color: vec3f,
    tone_map: u32,
    fog: vec2f,
    corner: vec2f,
    opacity: f32,
    lamp_count: u32,
    shadow_lamp: u32,
    to_sun: mat3x3f,
    cascades: array<vec4f, 3>,
    cascade_ends: vec4f,
}

@group(0) @binding(0) var<uniform> fl_view: FlView;

// `vector` at a length of 1, or nothing if it has no direction.
fn fl_unit(vector: vec3f) -> vec3f {
    return vector * inverseSqrt(max(dot(vector, vector), 1e-36));
}

fn fl_to_camera(position: vec3f) -> vec3f {
    return select(fl_view.back, fl_unit(-position), fl_view.perspective > 0.0);
}

// From 0 to 1 around the horizon, and from the zenith down.
fn fl_bearing(direction: vec3f) -> vec2f {
    let around = atan2(direction.x, select(-direction.z, 1e-9, direction.z == 0.0));
    return vec2f(around / (2.0 * FL_PI) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / FL_PI);
}

// The sky over its strength, with its panorama blurred across `angle`.
fn fl_sky(direction: vec3f, angle: f32, panorama: texture_2d<f32>, smoothly: sampler) -> vec3f {
    let below = direction.y < 0.0;
    let rest = saturate(select(1.0 - direction.y, 1.0 + 4.0 * direction.y, below));
    var color = mix(select(fl_view.zenith, fl_view.ground, below), fl_view.horizon, rest * rest * rest);
    if fl_view.panorama_rows > 0.0 {
        let level = log2(max(angle * fl_view.panorama_rows / FL_PI, 1.0));
        let texel = textureSampleLevel(panorama, smoothly, fl_bearing(direction), level);
        color *= texel.rgb / max(texel.a, 1e-6);
    }
    return color;
}

// Adds noise of under half a level of sRGB, which breaks up bands and leaves a whole level as it is.
fn fl_dither(color: vec3f, pixel: vec2f) -> vec3f {
    let noise = fract(52.98292 * fract(dot(pixel, vec2f(0.06711056, 0.00583715)))) - 0.5;
    let level = max(2.2749 * pow(max(color, vec3f(1e-6)), vec3f(0.58333)), vec3f(0.0774)) / 255.0;
    return select(color + level * noise * 0.8, color, color >= vec3f(0.998));
}

// Smith's height-correlated masking, over four times the two cosines.
fn fl_visibility(nl: f32, nv: f32, alpha2: f32) -> f32 {
    let both = nl * sqrt(mix(nv * nv, 1.0, alpha2)) + nv * sqrt(mix(nl * nl, 1.0, alpha2));
    return 0.5 / max(both, 1e-6);
}

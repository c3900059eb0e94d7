// A surface's values at one pixel. `docs/3d-rendering.md` describes what a game's material can use.

struct Pixel {
    position: vec3f,
    local: vec3f,
    normal: vec3f,
    to_camera: vec3f,
    uv: vec2f,
    second_uv: vec2f,
    tint: vec4f,
    screen: vec2f,
    front: bool,
}

struct Surface {
    color: vec4f,
    metallic: f32,
    roughness: f32,
    normal: vec3f,
    occlusion: f32,
    emissive: vec3f,
}

// The same as `uniforms::Placing`.
struct FlPlacing {
    axes: vec4f,
    offset: vec2f,
    uv_set: u32,
    present: u32,
}

// The same as `uniforms::Inputs`.
struct FlInputs {
    values: array<vec4f, 8>,
    fl_color: vec4f,
    fl_emissive: vec3f,
    time: f32,
    fl_metallic: f32,
    fl_roughness: f32,
    fl_normal_scale: f32,
    fl_occlusion: f32,
    fl_cutoff: f32,
    fl_blends: u32,
    fl_hides: f32,
    fl_unlit: u32,
    fl_maps: array<FlPlacing, 5>,
}

@group(0) @binding(2) var<uniform> inputs: FlInputs;
@group(1) @binding(0) var fl_color_map: texture_2d<f32>;
@group(1) @binding(1) var fl_color_sampler: sampler;
@group(1) @binding(2) var fl_emissive_map: texture_2d<f32>;
@group(1) @binding(3) var fl_emissive_sampler: sampler;
@group(1) @binding(4) var fl_metal_map: texture_2d<f32>;
@group(1) @binding(5) var fl_metal_sampler: sampler;
@group(1) @binding(6) var fl_normal_map: texture_2d<f32>;
@group(1) @binding(7) var fl_normal_sampler: sampler;
@group(1) @binding(8) var fl_occlusion_map: texture_2d<f32>;
@group(1) @binding(9) var fl_occlusion_sampler: sampler;

fn fl_straight(texel: vec4f) -> vec4f {
    return vec4f(min(texel.rgb / max(texel.a, 1e-6), vec3f(1.0)), texel.a);
}

fn sample_color(uv: vec2f) -> vec4f {
    return fl_straight(textureSample(fl_color_map, fl_color_sampler, uv));
}

fn sample_emissive(uv: vec2f) -> vec4f {
    return fl_straight(textureSample(fl_emissive_map, fl_emissive_sampler, uv));
}

fn sample_metallic_roughness(uv: vec2f) -> vec4f {
    return fl_straight(textureSample(fl_metal_map, fl_metal_sampler, uv));
}

fn sample_normal(uv: vec2f) -> vec4f {
    return fl_straight(textureSample(fl_normal_map, fl_normal_sampler, uv));
}

fn sample_occlusion(uv: vec2f) -> vec4f {
    return fl_straight(textureSample(fl_occlusion_map, fl_occlusion_sampler, uv));
}

fn fl_uv(placing: FlPlacing, uvs: vec4f) -> vec2f {
    let uv = select(uvs.xy, uvs.zw, placing.uv_set != 0u);
    return placing.axes.xy * uv.x + placing.axes.zw * uv.y + placing.offset;
}

// The front's `normal`, as the normal map bends it.
fn fl_bend(in: FlFragment, normal: vec3f) -> vec3f {
    let uv = fl_uv(inputs.fl_maps[3], in.uvs);
    let bend = (sample_normal(uv).xyz * 2.0 - 1.0) * vec3f(vec2f(inputs.fl_normal_scale), 1.0);

    // With no tangents, these are the ways in which u and v rise, whichever way the screen's y runs.
    let steps = mat2x3f(dpdx(in.position), dpdy(in.position));
    let across = dpdx(uv);
    let down = dpdy(uv);
    let turn = sign(across.x * down.y - across.y * down.x);
    let along_u = fl_unit(steps * vec2f(down.y, -across.y)) * turn;
    let along_v = fl_unit(steps * vec2f(-down.x, across.x)) * turn;

    let given = in.tangent.w != 0.0;
    let rough = select(along_u, in.tangent.xyz, given);
    let tangent = fl_unit(rough - normal * dot(rough, normal));
    let up = cross(normal, tangent);
    let hand = sign(select(-dot(up, along_v), in.tangent.w, given));
    return fl_unit(mat3x3f(tangent, up * hand, normal) * bend + normal * 1e-5);
}

// The triangle's own normal, on the camera's side.
fn fl_face(in: FlFragment) -> vec3f {
    let face = fl_unit(cross(dpdx(in.position), dpdy(in.position)));
    let facing = face * select(1.0, -1.0, dot(face, fl_to_camera(in.position)) < 0.0);
    return select(fl_unit(in.normal), facing, fl_pose.triangles != 0u);
}

fn fl_pixel(in: FlFragment, anticlockwise: bool, face: vec3f) -> Pixel {
    let front = anticlockwise == (fl_pose.side > 0.0) || fl_pose.triangles == 0u;
    let flat_shaded = dot(in.normal, in.normal) < 1e-8;
    return Pixel(
        in.position + fl_view.eye,
        in.local,
        select(fl_unit(in.normal) * select(-1.0, 1.0, front), face, flat_shaded),
        fl_to_camera(in.position),
        in.uvs.xy,
        in.uvs.zw,
        // At a multisampled edge, values are carried past the triangle.
        max(in.color, vec4f(0.0)),
        in.pixel.xy + fl_view.corner,
        front,
    );
}

fn fl_surface(in: FlFragment, pixel: Pixel) -> Surface {
    var plain = Surface(
        inputs.fl_color * pixel.tint,
        inputs.fl_metallic,
        inputs.fl_roughness,
        pixel.normal,
        1.0,
        inputs.fl_emissive,
    );
    if inputs.fl_maps[0].present != 0u {
        plain.color *= sample_color(fl_uv(inputs.fl_maps[0], in.uvs));
    }
    if inputs.fl_maps[1].present != 0u {
        plain.emissive *= sample_emissive(fl_uv(inputs.fl_maps[1], in.uvs)).rgb;
    }
    if inputs.fl_maps[2].present != 0u {
        let texel = sample_metallic_roughness(fl_uv(inputs.fl_maps[2], in.uvs));
        plain.metallic *= texel.b;
        plain.roughness *= texel.g;
    }
    if inputs.fl_maps[3].present != 0u {
        let side = select(-1.0, 1.0, pixel.front);
        plain.normal = fl_bend(in, pixel.normal * side) * side;
    }
    if inputs.fl_maps[4].present != 0u {
        let texel = sample_occlusion(fl_uv(inputs.fl_maps[4], in.uvs));
        plain.occlusion = mix(1.0, texel.r, inputs.fl_occlusion);
    }
    return surface(pixel, plain);
}

@fragment
fn fl_masked_shadow(in: FlFragment, @builtin(front_facing) anticlockwise: bool) {
    if fl_surface(in, fl_pixel(in, anticlockwise, fl_face(in))).color.a < inputs.fl_cutoff {
        discard;
    }
}

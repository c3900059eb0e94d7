// Morphs, skins and places a vertex. `docs/3d-rendering.md` describes what a game's material can use.

struct Vertex {
    position: vec3f,
    normal: vec3f,
    uv: vec2f,
    second_uv: vec2f,
    color: vec4f,
    local: vec3f,
    origin: vec3f,
}

// The same as `uniforms::Pose`.
struct FlPose {
    first_joint: u32,
    joint_count: u32,
    first_morph: u32,
    morph_count: u32,
    side: f32,
    triangles: u32,
    unlit: u32,
    // WebGL 2 takes only uniforms whose size is a multiple of 16 bytes.
    padding: u32,
}

@group(0) @binding(3) var<uniform> fl_pose: FlPose;
// The frame's joints as three rows each, and its morphs as a weight and a place in `fl_shapes`.
@group(0) @binding(4) var fl_poses: texture_2d<f32>;
// Pairs of texels, a pair for each vertex: joints and weights, then each morph's position and normal.
@group(2) @binding(0) var fl_shapes: texture_2d<f32>;

struct FlCorner {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    @location(5) x_axis: vec3f,
    @location(6) y_axis: vec3f,
    @location(7) z_axis: vec3f,
    @location(8) origin: vec3f,
    @location(9) tint: vec4f,
    @location(10) joint_offset: u32,
}

struct FlFragment {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uvs: vec4f,
    @location(4) color: vec4f,
    @location(5) local: vec3f,
}

fn fl_fetch(table: texture_2d<f32>, index: u32) -> vec4f {
    let width = textureDimensions(table).x;
    return textureLoad(table, vec2u(index % width, index / width), 0);
}

fn fl_joint(first: u32, joint: f32, weight: f32) -> mat3x4f {
    let at = first + 3u * min(u32(joint), fl_pose.joint_count - 1u);
    let rows = mat3x4f(fl_fetch(fl_poses, at), fl_fetch(fl_poses, at + 1u), fl_fetch(fl_poses, at + 2u));
    return rows * weight;
}

@vertex
fn fl_corner(in: FlCorner) -> FlFragment {
    var local = in.position;
    var normal = in.normal.xyz;
    for (var index = 0u; index < fl_pose.morph_count; index++) {
        let morph = fl_fetch(fl_poses, fl_pose.first_morph + index);
        let at = u32(morph.y) * 65536u + u32(morph.z) + 2u * in.index;
        local += fl_fetch(fl_shapes, at).xyz * morph.x;
        normal += fl_fetch(fl_shapes, at + 1u).xyz * morph.x;
    }

    var axes = mat3x3f(in.x_axis, in.y_axis, in.z_axis);
    var posed = local;
    if fl_pose.joint_count > 0u {
        let joints = fl_fetch(fl_shapes, 2u * in.index);
        let weights = fl_fetch(fl_shapes, 2u * in.index + 1u);
        let first = fl_pose.first_joint + 3u * in.joint_offset;
        let rows = fl_joint(first, joints.x, weights.x) + fl_joint(first, joints.y, weights.y)
            + fl_joint(first, joints.z, weights.z) + fl_joint(first, joints.w, weights.w);
        posed = vec4f(local, 1.0) * rows;
        axes *= transpose(mat3x3f(rows[0].xyz, rows[1].xyz, rows[2].xyz));
    }
    let position = mat3x3f(in.x_axis, in.y_axis, in.z_axis) * posed + (in.origin - fl_view.eye);

    // The cofactors are the inverse transpose, but for a factor whose sign alone matters.
    let cofactors = mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    let hand = select(1.0, -1.0, dot(axes[0], cofactors[0]) < 0.0);
    let tint = select(pow((in.tint + 0.055) / 1.055, vec4f(2.4)), in.tint / 12.92, in.tint <= vec4f(0.04045));
    let plain = Vertex(
        position + fl_view.eye,
        fl_unit(cofactors * normal) * hand,
        in.uvs.xy,
        in.uvs.zw,
        in.color * vec4f(tint.rgb, in.tint.a),
        local,
        in.origin,
    );
    let own = vertex(plain);
    let moved = position + (own.position - plain.position);
    return FlFragment(
        fl_view.clip * vec4f(moved, 1.0),
        moved,
        own.normal,
        vec4f(fl_unit(axes * in.tangent.xyz), in.tangent.w * hand),
        vec4f(own.uv, own.second_uv),
        own.color,
        own.local,
    );
}

// How much of the sun reaches a point. `shadows.rs` places the cascades.

@group(3) @binding(4) var fl_shadows: texture_depth_2d_array;
@group(3) @binding(5) var fl_nearer: sampler_comparison;

// All is in the sun's axes, with z toward it.
fn fl_cascade(index: i32, position: vec3f, face: vec3f, normal: vec3f) -> f32 {
    let cascade = fl_view.cascades[index];
    // Each tap follows the triangle's plane, so the lift need clear only the texels under one tap.
    let lift = face * (1.5 * length(face.xy)) + normal * 0.5;
    let point = (position + cascade.xyz) * cascade.w * (FL_SHADOW_SIDE / 2.0) + lift;
    let slope = -face.xy * vec2f(1.0, -1.0) / max(face.z, 0.15);
    let texel = point.xy * vec2f(1.0, -1.0) + FL_SHADOW_SIDE / 2.0;

    // A tent five texels wide, which moves smoothly, from three bilinear taps each way.
    let corner = floor(texel + 0.5);
    let part = texel + 0.5 - corner;
    var weights = array(4.0 - 3.0 * part, vec2f(7.0), 1.0 + 3.0 * part);
    var taps = array((3.0 - 2.0 * part) / weights[0] - 2.0, (3.0 + part) / 7.0, part / weights[2] + 2.0);
    var sum = 0.0;
    for (var y = 0; y < 3; y++) {
        for (var x = 0; x < 3; x++) {
            let tap = corner - 0.5 + vec2f(taps[x].x, taps[y].y);
            // Where the plane falls away the tap follows it only halfway, which keeps creases light.
            let rise = dot(slope, tap - texel);
            let depth = (point.z + max(rise, rise * 0.5)) * 2.0 / (FL_SHADOW_SIDE * FL_SHADOW_DEPTH);
            let lit = textureSampleCompareLevel(fl_shadows, fl_nearer, tap / FL_SHADOW_SIDE, index, depth);
            sum += lit * weights[x].x * weights[y].y;
        }
    }
    return sum / 144.0;
}

fn fl_sunlight(position: vec3f, face: vec3f, normal: vec3f) -> f32 {
    let away = select(-dot(position, fl_view.back), length(position), fl_view.perspective > 0.0);
    let ends = fl_view.cascade_ends;
    // Each cascade gives way to the next over the last part of its stretch, and the last to daylight.
    let starts = vec3f(ends.w, ends.xy);
    let passed = saturate((away - ends.xyz) / ((ends.xyz - starts) * FL_SHADOW_FADE) + 1.0);
    var shares = vec3f(1.0, passed.xy) - passed;
    var light = passed.z;
    let sun = fl_view.to_sun;
    for (var index = 0; index < 3; index++) {
        if shares[index] > 0.0 {
            light += shares[index] * fl_cascade(index, sun * position, sun * face, sun * normal);
        }
    }
    return light;
}

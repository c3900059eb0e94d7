// One triangle that covers the target, at the farthest depth.

struct Cover {
    @builtin(position) pixel: vec4f,
    @location(0) clip: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Cover {
    let clip = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Cover(vec4f(clip, 0.0, 1.0), clip);
}

fn decode(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

fn encode(color: vec3f) -> vec3f {
    let curve = 1.055 * pow(max(color, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curve, color * 12.92, color <= vec3f(0.0031308));
}

// The parts of a 3D pass that are not meshes: the sky behind, the segments, and painting it on its target.

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var smoothly: sampler;

@fragment
fn background(in: Cover) -> @location(0) vec4f {
    let direction = fl_unit(fl_view.rays * vec3f(in.clip, 1.0));
    let sky = fl_sky(direction, fl_view.pixel * fl_view.perspective, picture, smoothly);
    return vec4f(fl_dither(saturate(sky * fl_view.sky_strength * fl_view.exposure), in.pixel.xy), 1.0);
}

struct End {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn segment_end(@location(0) world: vec3f, @location(1) color: vec4f) -> End {
    let position = world - fl_view.eye;
    // It comes a little nearer, so that a line which lies on a surface shows.
    let nearer = select(fl_view.back * 2.0, -position * 3.0, fl_view.perspective > 0.0);
    let moved = position + nearer * min(fl_view.pixel, select(1e9, 0.01, fl_view.perspective > 0.0));
    return End(fl_view.clip * vec4f(moved, 1.0), vec4f(decode(color.rgb) * color.a, color.a));
}

@fragment
fn segment(in: End) -> @location(0) vec4f {
    return in.color;
}

// The picture is premultiplied in linear light, and the target in sRGB values. Whatever is brighter
// than its alpha allows is added light.
@fragment
fn composite(in: Cover) -> @location(0) vec4f {
    let texel = textureLoad(picture, vec2i(in.pixel.xy - fl_view.corner), 0);
    let paint = min(texel.rgb, vec3f(texel.a));
    // Rounding alone can put a channel a little over its alpha, which is no light.
    let light = max(texel.rgb - paint - min(texel.a, 0.006), vec3f(0.0));
    let color = encode(paint / max(texel.a, 1e-6)) * texel.a + encode(light) * (1.0 - texel.a);
    return vec4f(color, texel.a) * fl_view.opacity;
}

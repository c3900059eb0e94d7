// Fills the levels of a map.

@group(0) @binding(0) var source: texture_2d<f32>;

@fragment
fn copy(in: Cover) -> @location(0) vec4f {
    return textureLoad(source, vec2i(in.pixel.xy), 0);
}

// An image is premultiplied in sRGB values, and filters well only if it is so in linear light.
@fragment
fn linearise(in: Cover) -> @location(0) vec4f {
    let texel = textureLoad(source, vec2i(in.pixel.xy), 0);
    return vec4f(decode(saturate(texel.rgb / max(texel.a, 1e-6))) * texel.a, texel.a);
}

// The mean of the texels under this one, which along an odd side are parts of three.
@fragment
fn halve(in: Cover) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(source));
    let span = size / max(floor(size / 2.0), vec2f(1.0));
    let start = floor(in.pixel.xy) * span;
    var sum = vec4f(0.0);
    for (var index = 0; index < 9; index++) {
        let texel = floor(start) + vec2f(f32(index % 3), f32(index / 3));
        let share = saturate(min(texel + 1.0, start + span) - max(texel, start));
        sum += textureLoad(source, vec2i(min(texel, size - 1.0)), 0) * share.x * share.y;
    }
    return sum / (span.x * span.y);
}

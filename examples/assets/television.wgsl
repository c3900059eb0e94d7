// Parts the colours, and darkens the corners and every third row.
fn material(pixel: Pixel) -> vec4f {
    let out = pixel.uv - 0.5;
    let color = vec3f(sample(pixel.uv + out * 0.01).r, sample(pixel.uv).g, sample(pixel.uv - out * 0.01).b);
    let row = select(1.0, 0.7, u32(pixel.position.y) % 3u == 0u);
    return vec4f(color * row * (1.0 - dot(out, out) * 1.5), 1.0);
}

// Swirls between the first two values.
fn material(pixel: Pixel) -> vec4f {
    let at = pixel.uv * 9.0;
    let swirl = sin(at.x + inputs.time * 2.0) + sin(at.y + sin(at.x * 0.7 - inputs.time) * 2.0);
    let color = mix(inputs.values[0], inputs.values[1], swirl * 0.25 + 0.5);
    return color * sample(pixel.uv).a * pixel.tint.a;
}

// What a game's material can use, and the entry point that calls it. `docs/effects.md` describes it.

struct Pixel {
    uv: vec2f,
    size: vec2f,
    position: vec2f,
    tint: vec4f,
}

@group(2) @binding(0) var fl_extra: texture_2d<f32>;

var<private> fl_region: vec4f;

fn sample(uv: vec2f) -> vec4f {
    return fl_read(fl_image, fl_region, uv * fl_region.zw);
}

fn sample_extra(uv: vec2f) -> vec4f {
    return fl_read(fl_extra, inputs.extra_region, fract(uv) * inputs.extra_region.zw);
}

@fragment
fn fl_material(in: FlFragment) -> @location(0) vec4f {
    fl_region = in.region;
    let pixel = Pixel(in.texel / in.region.zw, in.region.zw, in.position.xy, in.tint);
    return fl_finish(material(pixel));
}

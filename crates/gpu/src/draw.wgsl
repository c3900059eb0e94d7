// Quads and triangles, by the rules that `footlight_draw::Quad` sets out.
// A game's material shares this module, so the names here are kept out of its way.

override FL_LINEAR: bool;
override FL_GREY: bool;

struct FlInputs {
    target_size: vec2f,
    grey: f32,
    time: f32,
    extra_region: vec4f,
    values: array<vec4f, 8>,
}

@group(0) @binding(0) var<uniform> inputs: FlInputs;
@group(1) @binding(0) var fl_image: texture_2d<f32>;
@group(1) @binding(1) var fl_bilinear: sampler;

struct FlFragment {
    @builtin(position) position: vec4f,
    // From the region's corner, not the sheet's, which keeps its precision.
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) region: vec4f,
    @location(2) tint: vec4f,
}

fn fl_corner(position: vec2f, texel: vec2f, slope: vec2f, region: vec4u, tint: vec4f) -> FlFragment {
    let snapped = round(position * 256.0) / 256.0;
    let clip = snapped / inputs.target_size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    return FlFragment(
        vec4f(clip, 0.0, 1.0),
        select(texel + slope / 512.0, texel, FL_LINEAR),
        vec4f(region),
        vec4f(tint.rgb * tint.a, tint.a),
    );
}

@vertex
fn fl_quad(
    @builtin(vertex_index) index: u32,
    @location(0) origin: vec2f,
    @location(1) axes: vec4f,
    @location(2) region: vec4u,
    @location(3) tint: vec4f,
) -> FlFragment {
    let unit = vec2f(f32(index & 1u), f32(index >> 1u));
    let size = vec2f(region.zw);
    let area = axes.x * axes.w - axes.y * axes.z;
    let slope = size * vec2f(axes.w - axes.z, axes.x - axes.y) / select(area, 1.0, area == 0.0);
    return fl_corner(origin + axes.xy * unit.x + axes.zw * unit.y, unit * size, slope, region, tint);
}

@vertex
fn fl_triangle(
    @location(0) position: vec2f,
    @location(1) texel: vec2f,
    @location(2) slope: vec2f,
    @location(3) region: vec4u,
    @location(4) tint: vec4f,
) -> FlFragment {
    return fl_corner(position, texel, slope, region, tint);
}

// The image's colour at a point of `region`, counted in texels from its corner.
fn fl_read(picture: texture_2d<f32>, region: vec4f, texel: vec2f) -> vec4f {
    let inside = clamp(texel, vec2f(0.5), region.zw - 0.5);
    if FL_LINEAR {
        let uv = (region.xy + inside) / vec2f(textureDimensions(picture));
        return textureSampleLevel(picture, fl_bilinear, uv, 0.0);
    }
    return textureLoad(picture, vec2i(region.xy) + vec2i(inside), 0);
}

fn fl_finish(color: vec4f) -> vec4f {
    if FL_GREY {
        let luma = dot(color.rgb, vec3f(77.0, 150.0, 29.0) / 256.0);
        return vec4f(mix(color.rgb, vec3f(luma), inputs.grey), color.a);
    }
    return color;
}

@fragment
fn fl_plain(in: FlFragment) -> @location(0) vec4f {
    return fl_finish(fl_read(fl_image, in.region, in.texel) * in.tint);
}

// Quads and triangles, by the rules that `footlight_draw::Quad` sets out.

override LINEAR: bool;
override GREY: bool;

struct Params {
    target_size: vec2f,
    grey: f32,
    padding: f32,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var bilinear: sampler;

struct Fragment {
    @builtin(position) position: vec4f,
    // From the region's corner, not the sheet's, which keeps its precision.
    @location(0) texel: vec2f,
    @location(1) @interpolate(flat, either) region: vec4f,
    @location(2) tint: vec4f,
}

fn corner(position: vec2f, texel: vec2f, slope: vec2f, region: vec4u, tint: vec4f) -> Fragment {
    let snapped = round(position * 256.0) / 256.0;
    let clip = snapped / params.target_size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    return Fragment(
        vec4f(clip, 0.0, 1.0),
        select(texel + slope / 512.0, texel, LINEAR),
        vec4f(region),
        vec4f(tint.rgb * tint.a, tint.a),
    );
}

@vertex
fn quad(
    @builtin(vertex_index) index: u32,
    @location(0) origin: vec2f,
    @location(1) axes: vec4f,
    @location(2) region: vec4u,
    @location(3) tint: vec4f,
) -> Fragment {
    let unit = vec2f(f32(index & 1u), f32(index >> 1u));
    let size = vec2f(region.zw);
    let area = axes.x * axes.w - axes.y * axes.z;
    let slope = size * vec2f(axes.w - axes.z, axes.x - axes.y) / select(area, 1.0, area == 0.0);
    return corner(origin + axes.xy * unit.x + axes.zw * unit.y, unit * size, slope, region, tint);
}

@vertex
fn triangle(
    @location(0) position: vec2f,
    @location(1) texel: vec2f,
    @location(2) slope: vec2f,
    @location(3) region: vec4u,
    @location(4) tint: vec4f,
) -> Fragment {
    return corner(position, texel, slope, region, tint);
}

@fragment
fn shade(in: Fragment) -> @location(0) vec4f {
    let inside = clamp(in.texel, vec2f(0.5), in.region.zw - 0.5);
    var color: vec4f;
    if LINEAR {
        let uv = (in.region.xy + inside) / vec2f(textureDimensions(image));
        color = textureSampleLevel(image, bilinear, uv, 0.0);
    } else {
        color = textureLoad(image, vec2i(in.region.xy) + vec2i(inside), 0);
    }
    color *= in.tint;
    if GREY {
        let luma = dot(color.rgb, vec3f(77.0, 150.0, 29.0) / 256.0);
        color = vec4f(mix(color.rgb, vec3f(luma), params.grey), color.a);
    }
    return color;
}

// Lights a surface by glTF's BRDF, and finishes its colour.

// The same as `uniforms::Light`.
struct FlLamp {
    position: vec3f,
    falloff: f32,
    direction: vec3f,
    cone_scale: f32,
    power: vec3f,
    cone_offset: f32,
}

@group(0) @binding(1) var<uniform> fl_lamps: array<FlLamp, FL_MAX_LAMPS>;
@group(3) @binding(0) var fl_blurred_sky: texture_2d<f32>;
@group(3) @binding(1) var fl_panorama: texture_2d<f32>;
@group(3) @binding(2) var fl_reflectance: texture_2d<f32>;
@group(3) @binding(3) var fl_smoothly: sampler;

fn fl_lamplight(it: Surface, position: vec3f, view: vec3f, sunlight: f32) -> vec3f {
    let alpha2 = pow(max(it.roughness, 0.045), 4.0);
    let nv = max(abs(dot(it.normal, view)), 1e-4);
    var sum = vec3f(0.0);
    for (var index = 0u; index < fl_view.lamp_count; index++) {
        let lamp = fl_lamps[index];
        var light = -lamp.direction;
        var strength = select(1.0, sunlight, index == fl_view.shadow_lamp);
        if lamp.falloff >= 0.0 {
            let offset = lamp.position - position;
            let square = max(dot(offset, offset), 1e-8);
            let reach = square * lamp.falloff;
            light = offset * inverseSqrt(square);
            let cone = saturate(-dot(lamp.direction, light) * lamp.cone_scale + lamp.cone_offset);
            strength = saturate(1.0 - reach * reach) * cone * cone / square;
        }
        let nl = dot(it.normal, light);
        if nl > 0.0 && strength > 0.0 {
            let half = fl_unit(light + view);
            let nh = saturate(dot(it.normal, half));
            let sine = cross(it.normal, half);
            let slope = dot(sine, sine) + nh * nh * alpha2;
            let shine = alpha2 / (FL_PI * slope * slope) * fl_visibility(nl, nv, alpha2);
            let grazing = pow(max(1.0 - dot(view, half), 1e-6), 5.0);
            let paint = mix(it.color.rgb / FL_PI, vec3f(shine), mix(0.04, 1.0, grazing));
            let metal = mix(it.color.rgb, vec3f(1.0), grazing) * shine;
            sum += mix(paint, metal, it.metallic) * lamp.power * (strength * nl);
        }
    }
    return sum;
}

fn fl_band(band: f32, bearing: vec2f) -> vec3f {
    let row = band * FL_SKY_ROWS + 0.5 + bearing.y * (FL_SKY_ROWS - 1.0);
    let uv = vec2f(bearing.x, row / (FL_SKY_ROWS * (FL_SKY_BANDS + 1.0)));
    return textureSampleLevel(fl_blurred_sky, fl_smoothly, uv, 0.0).rgb;
}

// What is reflected at once, and what leaves after more bounces between facets, by Fdez-Agüera's sum.
// Without the second a rough metal is too dark.
fn fl_bounces(head_on: vec3f, table: vec2f) -> mat2x3f {
    let once = head_on * table.x + table.y;
    let lost = 1.0 - table.x - table.y;
    let mean = mix(head_on, vec3f(1.0), 1.0 / 21.0);
    return mat2x3f(once, lost * once * mean / (1.0 - mean * lost));
}

// `angle` is how far the reflection turns from one pixel to the next.
fn fl_skylight(it: Surface, view: vec3f, angle: f32) -> vec3f {
    // A rough surface reflects most from nearer its normal than a mirror does.
    let ray = fl_unit(mix(reflect(-view, it.normal), it.normal, pow(max(it.roughness, 1e-3), 4.0)));
    let bearing = fl_bearing(ray);
    let level = it.roughness * FL_SKY_BANDS;
    let band = min(floor(level), FL_SKY_BANDS - 1.0);
    var sharper: vec3f;
    if band == 0.0 {
        sharper = fl_sky(ray, angle, fl_panorama, fl_smoothly);
    } else {
        sharper = fl_band(band, bearing);
    }
    let reflected = mix(sharper, fl_band(band + 1.0, bearing), level - band);
    let diffuse = fl_band(0.0, fl_bearing(it.normal));

    let place = vec2f(sqrt(saturate(abs(dot(it.normal, view)))), it.roughness);
    let uv = (place * (FL_TABLE_SIDE - 1.0) + 0.5) / FL_TABLE_SIDE;
    let table = textureSampleLevel(fl_reflectance, fl_smoothly, uv, 0.0).xy;
    let coat = fl_bounces(vec3f(0.04), table);
    let bare = fl_bounces(min(it.color.rgb, vec3f(1.0)), table);
    let paint = coat[0] * reflected + (coat[1] + it.color.rgb * (1.0 - coat[0] - coat[1])) * diffuse;
    let metal = bare[0] * reflected + bare[1] * diffuse;
    return mix(paint, metal, it.metallic) * fl_view.sky_strength * it.occlusion;
}

fn fl_tone_map(light: vec3f) -> vec3f {
    if fl_view.tone_map == 1u {
        let least = min(light.r, min(light.g, light.b));
        let color = light - select(0.04, least - 6.25 * least * least, least < 0.08);
        let peak = max(color.r, max(color.g, color.b));
        if peak < 0.76 {
            return color;
        }
        let rolled = 1.0 - 0.0576 / (peak - 0.52);
        return mix(vec3f(rolled), color * rolled / peak, 1.0 / (0.15 * (peak - rolled) + 1.0));
    } else if fl_view.tone_map == 2u {
        let color = light * 0.6;
        return color * (2.51 * color + 0.03) / (color * (2.43 * color + 0.59) + 0.14);
    }
    return light;
}

// The colour to blend, premultiplied, and then the surface's own alpha.
fn fl_shade(in: FlFragment, anticlockwise: bool, alpha: ptr<function, f32>) -> vec4f {
    let face = fl_face(in);
    let pixel = fl_pixel(in, anticlockwise, face);
    var it = fl_surface(in, pixel);
    *alpha = it.color.a;
    var color = max(it.color.rgb, vec3f(0.0));
    let lit = inputs.fl_unlit + fl_pose.unlit == 0u;
    if lit {
        // A highlight that is smaller than a pixel would flicker, so curves count as roughness.
        let across = dpdx(in.normal);
        let down = dpdy(in.normal);
        let curve = dot(across, across) + dot(down, down);
        let roughness = saturate(it.roughness);
        it.roughness = sqrt(sqrt(saturate(pow(max(roughness, 1e-3), 4.0) + min(0.1 * curve, 0.1))));
        it.metallic = saturate(it.metallic);
        it.normal = fl_unit(it.normal);
        it.color = vec4f(color, it.color.a);

        var sunlight = 1.0;
        if fl_view.shadow_lamp < fl_view.lamp_count && (fl_view.to_sun * it.normal).z > 0.0 {
            sunlight = fl_sunlight(in.position, face, pixel.normal);
        }
        let angle = sqrt(2.0 * curve) + fl_view.pixel * fl_view.perspective;
        let light = fl_lamplight(it, in.position, pixel.to_camera, sunlight)
            + fl_skylight(it, pixel.to_camera, angle) + it.emissive;
        color = fl_tone_map(clamp(light * fl_view.exposure, vec3f(0.0), vec3f(1e6)));
    }

    let depth = saturate((length(in.position) - fl_view.fog.x) * fl_view.fog.y);
    let fog = depth * depth * (3.0 - 2.0 * depth);
    // Added light only fades, as what is behind it already has the fog's colour.
    color = mix(saturate(color), fl_view.fog_color * inputs.fl_hides, fog);
    if fog < 1.0 && (lit || fog > 0.0) {
        color = fl_dither(color, pixel.screen);
    }
    return vec4f(color, inputs.fl_hides) * select(1.0, saturate(it.color.a), inputs.fl_blends != 0u);
}

@fragment
fn fl_whole(in: FlFragment, @builtin(front_facing) anticlockwise: bool) -> @location(0) vec4f {
    var alpha: f32;
    return fl_shade(in, anticlockwise, &alpha);
}

// It is apart because a shader that may discard loses the early test of depth.
@fragment
fn fl_masked(in: FlFragment, @builtin(front_facing) anticlockwise: bool) -> @location(0) vec4f {
    var alpha: f32;
    let color = fl_shade(in, anticlockwise, &alpha);
    if alpha < inputs.fl_cutoff {
        discard;
    }
    return color;
}

// Its alpha is the share of the pixel that lies outside the holes.
@fragment
fn fl_feathered(in: FlFragment, @builtin(front_facing) anticlockwise: bool) -> @location(0) vec4f {
    var alpha: f32;
    let color = fl_shade(in, anticlockwise, &alpha);
    let change = fwidth(alpha);
    let edge = saturate((alpha - inputs.fl_cutoff) / max(change, 1e-5) + 0.5);
    return vec4f(color.rgb, select(step(inputs.fl_cutoff, alpha), edge, change > 1e-5));
}

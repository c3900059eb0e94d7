// The two halves of the split sum: the sky as each roughness reflects it, and how much it reflects.

@group(1) @binding(0) var panorama: texture_2d<f32>;
@group(1) @binding(1) var smoothly: sampler;

// Points that spread evenly over a square, however many there are.
fn spread(index: f32, count: f32) -> vec2f {
    return vec2f((index + 0.5) / count, fract(index * 0.618034));
}

fn around_z(cosine: f32, turn: f32) -> vec3f {
    let angle = turn * 2.0 * FL_PI;
    return vec3f(vec2f(cos(angle), sin(angle)) * sqrt(saturate(1.0 - cosine * cosine)), cosine);
}

// The normal of a facet, as often as GGX has it.
fn facet(point: vec2f, alpha2: f32) -> vec3f {
    return around_z(sqrt((1.0 - point.x) / (1.0 + (alpha2 - 1.0) * point.x)), point.y);
}

// Bands of `FL_SKY_ROWS` rows, from pole to pole. The first is diffuse light, and the rest are ever rougher.
@fragment
fn blur(in: Cover) -> @location(0) vec4f {
    let band = floor(in.pixel.y / FL_SKY_ROWS);
    let down = (floor(in.pixel.y) - band * FL_SKY_ROWS) / (FL_SKY_ROWS - 1.0) * FL_PI;
    let around = in.clip.x * FL_PI;
    let normal = vec3f(sin(down) * sin(around), cos(down), -sin(down) * cos(around));
    let east = vec3f(cos(around), 0.0, sin(around));
    let frame = mat3x3f(east, cross(normal, east), normal);

    let roughness = select(band / FL_SKY_BANDS, 1.0, band == 0.0);
    let alpha2 = pow(roughness, 4.0);
    let count = select(1024.0, 32.0 + 160.0 * roughness, fl_view.panorama_rows > 0.0);
    var sum = vec4f(0.0);
    for (var index = 0.0; index < count; index += 1.0) {
        let point = spread(index, count);
        var light = around_z(sqrt(1.0 - point.x), point.y);
        var density = light.z / FL_PI;
        var weight = 1.0;
        if band > 0.0 {
            let half = facet(point, alpha2);
            let slope = half.z * half.z * (alpha2 - 1.0) + 1.0;
            light = reflect(vec3f(0.0, 0.0, -1.0), half);
            density = alpha2 / (4.0 * FL_PI * slope * slope);
            weight = max(light.z, 0.0);
        }
        // Each sample reads as much of the panorama as it stands for.
        let angle = inverseSqrt(count * max(density, 1e-6));
        sum += vec4f(fl_sky(frame * light, angle, panorama, smoothly), 1.0) * weight;
    }
    return sum / sum.a;
}

// By the root of the cosine of the view across, and roughness down: what multiplies the reflectance
// head on, and what is added to that.
@fragment
fn reflectance(in: Cover) -> @location(0) vec4f {
    let place = floor(in.pixel.xy) / (FL_TABLE_SIDE - 1.0);
    let nv = max(place.x * place.x, 1e-3);
    let alpha2 = pow(max(place.y, 0.02), 4.0);
    let view = vec3f(sqrt(1.0 - nv * nv), 0.0, nv);
    var sum = vec2f(0.0);
    for (var index = 0.0; index < 1024.0; index += 1.0) {
        let half = facet(spread(index, 1024.0), alpha2);
        let vh = saturate(dot(view, half));
        let nl = saturate(2.0 * vh * half.z - nv);
        let share = 4.0 * fl_visibility(nl, nv, alpha2) * nl * vh / half.z;
        let fresnel = pow(max(1.0 - vh, 1e-6), 5.0);
        sum += vec2f(1.0 - fresnel, fresnel) * share;
    }
    return vec4f(sum / 1024.0, 0.0, 1.0);
}

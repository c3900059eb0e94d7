//! The draw list's rules, as plainly as they can be written: every pixel of every primitive, back
//! to front, in floating point, into eight-bit pixels as on a GPU.

use footlight_draw::{Blend, DrawList, Filter, Geometry, Image, Quad, Region, Style, Vertex};
use glam::{DVec2, DVec4, UVec2, Vec2};

#[derive(Clone, Copy, Default)]
pub struct Pixel {
    /// Premultiplied RGBA, in whole levels.
    pub color: DVec4,
    /// Whether it depends on a point so near the border of two texels that either is right.
    pub unsure: bool,
}

#[derive(Clone)]
struct Canvas {
    size: UVec2,
    pixels: Vec<Pixel>,
}

/// The frame that `list` gives when its targets start transparent.
pub fn draw(list: &DrawList) -> Vec<Pixel> {
    let mut images: Vec<_> = list.images().iter().map(Canvas::of).collect();
    images.push(Canvas::blank(list.size()));
    let frame = images.len() - 1;
    for pass in list.passes() {
        let target = pass.target.map_or(frame, |id| id.index());
        let mut canvas = images[target].clone();
        if let Some(clear) = pass.clear {
            canvas.pixels.fill(Pixel { color: levels(clear.premultiplied()), unsure: false });
        }
        let image = |index: usize| images[..frame].get(index).filter(|_| index != target);
        for batch in &list.batches()[pass.batches.clone()] {
            match &batch.geometry {
                Geometry::Quads(quads) => {
                    for quad in &list.quads()[quads.clone()] {
                        let Some(image) = image(quad.image.index()) else { continue };
                        canvas.quad(quad, image, batch.style);
                    }
                }
                Geometry::Triangles { image: id, vertices } => {
                    let Some(image) = image(id.index()) else { continue };
                    for triangle in list.vertices()[vertices.clone()].as_chunks().0 {
                        canvas.triangle(triangle, image, batch.style);
                    }
                }
                _ => unreachable!("there are only quads and triangles"),
            }
        }
        images[target] = canvas;
    }
    images.swap_remove(frame).pixels
}

pub fn levels(color: [u8; 4]) -> DVec4 {
    color.map(f64::from).into()
}

fn snap(point: Vec2) -> DVec2 {
    point.as_dvec2().map(|value| (value * 256.0).round_ties_even() / 256.0)
}

/// Whether `point` is inside the triangle, or on a top or left edge.
fn covers([a, b, c]: [DVec2; 3], point: DVec2) -> bool {
    let area = (b - a).perp_dot(c - a);
    let (b, c) = if area > 0.0 { (b, c) } else { (c, b) };
    area != 0.0
        && [(a, b), (b, c), (c, a)].into_iter().all(|(from, to)| {
            let edge = to - from;
            let side = edge.perp_dot(point - from);
            side > 0.0 || side == 0.0 && (edge.y < 0.0 || edge.y == 0.0 && edge.x > 0.0)
        })
}

/// The weights of the second and third corners at `point`.
fn weights([a, b, c]: [DVec2; 3], point: DVec2) -> DVec2 {
    DVec2::new((point - a).perp_dot(c - a), (b - a).perp_dot(point - a)) / (b - a).perp_dot(c - a)
}

fn sample_point(centre: DVec2, filter: Filter) -> DVec2 {
    if filter == Filter::Nearest { centre + 1.0 / 512.0 } else { centre }
}

impl Canvas {
    fn blank(size: UVec2) -> Self {
        Self { size, pixels: vec![Pixel::default(); size.element_product() as usize] }
    }

    fn of(image: &Image) -> Self {
        let mut canvas = Self::blank(image.size());
        for (pixel, &texel) in canvas.pixels.iter_mut().zip(image.texels().unwrap_or_default()) {
            pixel.color = levels(texel);
        }
        canvas
    }

    fn quad(&mut self, quad: &Quad, image: &Self, style: Style) {
        let region = quad.region.intersection(Region::whole(image.size));
        let Quad { origin, x_axis, y_axis, .. } = *quad;
        let [a, b, c, d] =
            [origin, origin + x_axis, origin + y_axis, origin + x_axis + y_axis].map(snap);
        self.paint(style, |centre| {
            (!region.is_empty() && (covers([a, b, c], centre) || covers([b, c, d], centre))).then(
                || {
                    let unit = weights([a, b, c], sample_point(centre, style.filter));
                    let texel = image.sample(region, unit * region.size().as_dvec2(), style.filter);
                    (texel, levels(quad.tint.premultiplied()))
                },
            )
        });
    }

    fn triangle(&mut self, vertices: &[Vertex; 3], image: &Self, style: Style) {
        let corners = vertices.map(|vertex| snap(vertex.position));
        self.paint(style, |centre| {
            covers(corners, centre).then(|| {
                let [a, b, c] = vertices.map(|vertex| vertex.texel.as_dvec2());
                let at = weights(corners, sample_point(centre, style.filter));
                let point = a + (b - a) * at.x + (c - a) * at.y;
                let texel = image.sample(Region::whole(image.size), point, style.filter);
                let [a, b, c] = vertices.map(|vertex| levels(vertex.color.premultiplied()));
                let at = weights(corners, centre);
                (texel, a + (b - a) * at.x + (c - a) * at.y)
            })
        });
    }

    /// The colour at `point`, which is measured from the corner of `region`.
    fn sample(&self, region: Region, point: DVec2, filter: Filter) -> Pixel {
        let texel = |point: DVec2| {
            let at = point.as_uvec2().min(region.size() - 1)
                + UVec2::new(region.x.into(), region.y.into());
            self.pixels[(at.y * self.size.x + at.x) as usize]
        };
        if filter == Filter::Nearest {
            let unsure = (point - point.round()).abs().min_element() < 1e-4;
            return Pixel { unsure: unsure || texel(point).unsure, ..texel(point) };
        }
        let (first, part) = ((point - 0.5).floor(), (point - 0.5).fract_gl());
        let taps = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE].map(|step| texel(first + step));
        let [a, b, c, d] = taps.map(|tap| tap.color);
        let color = a.lerp(b, part.x).lerp(c.lerp(d, part.x), part.y);
        Pixel { color, unsure: taps.iter().any(|tap| tap.unsure) }
    }

    /// Blends in the texel and the tint that `source` gives for each pixel's centre.
    fn paint(&mut self, style: Style, source: impl Fn(DVec2) -> Option<(Pixel, DVec4)>) {
        let whole = Region::whole(self.size);
        let clip = style.clip.unwrap_or(whole).intersection(whole);
        for y in clip.y..clip.y + clip.height {
            for x in clip.x..clip.x + clip.width {
                let Some((texel, tint)) = source(DVec2::new(x.into(), y.into()) + 0.5) else {
                    continue;
                };
                let s = texel.color * tint / 255.0;
                let luma = s.dot(DVec4::new(77.0, 150.0, 29.0, 0.0)) / 256.0;
                let s = s.lerp(DVec4::splat(luma).with_w(s.w), f64::from(style.grey) / 255.0);
                let pixel =
                    &mut self.pixels[usize::from(y) * self.size.x as usize + usize::from(x)];
                let d = pixel.color;
                let blended = match style.blend {
                    Blend::Add => (s + d).with_w(d.w),
                    Blend::Screen => s + d * (1.0 - s / 255.0),
                    Blend::Multiply => (s * d / 255.0 + d * (1.0 - s.w / 255.0)).with_w(d.w),
                    _ => s + d * (1.0 - s.w / 255.0),
                };
                pixel.color = blended.round().min(DVec4::splat(255.0));
                pixel.unsure |= texel.unsure;
            }
        }
    }
}

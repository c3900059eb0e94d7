//! Draws small shapes of which a frame has many as pictures, so that each costs about what a sprite does.
//!
//! The first few of a kind are triangles like any other shape. That is counted afresh in each round, so a frame
//! does not depend on those before it.

use super::Stroke;
use super::mesher::Mesher;
use super::path::{Path, Step};
use crate::pen::Pen;
use crate::projection::{floor, round};
use crate::scratch::Forget;
use footlight_draw::{Blend, Color, Filter, Image, Pixels, Quad, Rect, Region, Vertex};
use glam::{Affine2, Mat2, Vec2};
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::Hasher;

/// How many of a kind are drawn as triangles. All circles are of one kind.
const FEW: u32 = 32;
/// The most pixels across, and the most steps, of a shape that can be a picture.
const LARGEST: (f32, usize) = (96.0, 32);
/// The places that a picture can have along each side of a pixel, and the sizes that a circle can have in one.
const PLACES: u32 = 4;
const SIZES: f32 = 8.0;
/// With more bytes of pictures than this, only those of the last frame are kept.
const BUDGET: usize = 8 << 20;

/// How many of each kind this round has drawn.
#[derive(Default)]
struct Counts {
    circles: u32,
    others: FxHashMap<u64, u32>,
}

impl Forget for Counts {
    fn forget(&mut self) {
        self.circles = 0;
        self.others.clear();
    }
}

#[derive(Default)]
pub(super) struct Pictures {
    known: FxHashMap<u64, Known>,
    bytes: usize,
    frame: u64,
    mesher: Mesher,
}

/// What a picture shows, besides its path.
#[derive(Clone, Copy, PartialEq)]
struct Figure {
    matrix: Mat2,
    /// The line's width in pixels and whether it is round, or `None` for the fill.
    line: Option<(f32, bool)>,
}

struct Known {
    path: Path,
    figure: Figure,
    /// For each place in a pixel, a white picture and the way to its corner.
    pictures: [Option<(Image, Vec2)>; (PLACES * PLACES) as usize],
    used: u64,
}

/// Draws the fill of `path`, or else its `line`, whose width is in pixels. Returns false if it needs triangles.
pub(super) fn draw(
    pen: &mut Pen<'_>,
    (path, mut transform, size): (&Path, Affine2, Vec2),
    (color, line): (Color, Option<Stroke>),
    blend: Blend,
) -> bool {
    let mut figure =
        Figure { matrix: transform.matrix2, line: line.map(|it| (it.width, it.round)) };
    let reach = size.max_element() + line.map_or(0.0, |line| line.width);
    if !(reach <= LARGEST.0 && path.0.len() <= LARGEST.1) || pen.ink.is_shaded() {
        return false;
    }
    let (mut steps, circle) = (&path.0[..], path.as_circle().zip(scale_of(transform.matrix2)));
    if let Some(((center, radius), scale)) = circle {
        let to_size = |pixels: f32| floor(pixels * SIZES + 0.5).max(1.0) / SIZES;
        transform.translation = transform.transform_point2(center);
        figure.matrix = Mat2::from_diagonal(Vec2::splat(to_size(radius.abs() * scale)));
        figure.line = figure.line.map(|(width, _)| (to_size(width), false));
        steps = &Path::UNIT_CIRCLE;
    }
    let key = hash(steps, figure);
    let Counts { circles, others } = pen.scratch.get();
    let count = if circle.is_some() { circles } else { others.entry(key).or_default() };
    *count += 1;
    if *count <= FEW {
        return false;
    }
    let Pictures { known, bytes, frame, mesher } = pen.caches.get();
    let new =
        || Known { path: Path(steps.to_vec()), figure, pictures: Default::default(), used: 0 };
    let known = known.entry(key).or_insert_with(new);
    if known.figure != figure || known.path.0 != steps {
        return false;
    }
    known.used = *frame;
    let fine = round(transform.translation * PLACES as f32).as_ivec2();
    let (pixel, part) = (fine >> PLACES.ilog2(), fine & (PLACES as i32 - 1));
    let (image, corner) = known.pictures[(part.y * PLACES as i32 + part.x) as usize]
        .get_or_insert_with(|| {
            let at = Affine2::from_mat2_translation(figure.matrix, part.as_vec2() / PLACES as f32);
            let line =
                figure.line.map(|(width, round)| Stroke { width, round, color: Color::WHITE });
            let (pixels, corner) = rasterise(mesher.mesh(&known.path, at, (Color::WHITE, line)));
            *bytes += size_of_val(pixels.rgba());
            (Image::new(pixels), corner)
        });
    let (min, whole) = (pixel.as_vec2() + *corner, Region::whole(image.size()));
    let quad =
        Quad::new(Rect { min, max: min + image.size().as_vec2() }, pen.list.image(image), whole);
    pen.ink.push(pen.list, Quad { tint: color, ..quad }, Filter::Nearest, blend);
    true
}

impl Pictures {
    pub fn next_frame(&mut self) {
        if self.bytes > BUDGET {
            self.known.retain(|_, known| known.used == self.frame);
            self.bytes = 0;
        }
        self.frame += 1;
    }
}

/// What `matrix` multiplies lengths by, if it keeps circles round.
fn scale_of(Mat2 { x_axis, y_axis }: Mat2) -> Option<f32> {
    let (x, y) = (x_axis.length_squared(), y_axis.length_squared());
    ((x - y).abs() + x_axis.dot(y_axis).abs() <= x * 1e-3).then(|| x.sqrt())
}

#[inline(always)]
fn hash(steps: &[Step], Figure { matrix, line }: Figure) -> u64 {
    let mut hasher = const { FxHasher::with_seed(0) };
    let mut add =
        |it: Vec2| hasher.write_u64(u64::from(it.x.to_bits()) << 32 | u64::from(it.y.to_bits()));
    let line = line.map_or(Vec2::ZERO, |(width, round)| Vec2::new(width, round.into()));
    [matrix.x_axis, matrix.y_axis, line].into_iter().for_each(&mut add);
    for step in steps {
        match *step {
            Step::Jump(point) => add(-point),
            Step::Line(point) => add(point),
            Step::Cubic(points) => points.into_iter().for_each(&mut add),
            Step::Arc { center, radius, start, sweep } => {
                [center, Vec2::splat(radius), Vec2::new(start, sweep)]
                    .into_iter()
                    .for_each(&mut add)
            }
            Step::Close => add(Vec2::MAX),
        }
    }
    hasher.finish()
}

/// A white picture of how much `triangles` cover the middle of each pixel, and where its corner is.
fn rasterise(triangles: &[[Vertex; 3]]) -> (Pixels, Vec2) {
    let around = |corners: &[Vertex]| {
        let each =
            corners.iter().map(|it| Rect { min: it.position.floor(), max: it.position.ceil() });
        each.reduce(Rect::union).unwrap_or_default()
    };
    let whole = around(triangles.as_flattened());
    let size = whole.size().as_uvec2().max(glam::UVec2::ONE);
    let mut cover = vec![0.0_f32; size.element_product() as usize];
    for triangle @ [a, b, c] in triangles {
        let area = (b.position - a.position).perp_dot(c.position - a.position);
        let Rect { min, max } = around(triangle);
        let (min, max) = ((min - whole.min).as_uvec2(), (max - whole.min).as_uvec2());
        for (x, y) in (min.y..max.y).flat_map(|y| (min.x..max.x).map(move |x| (x, y))) {
            let middle = whole.min + Vec2::new(x as f32, y as f32) + 0.5;
            let [p, q, r] = [a, b, c].map(|corner| corner.position - middle);
            let shares = [q.perp_dot(r), r.perp_dot(p), p.perp_dot(q)].map(|part| part / area);
            if shares.iter().all(|&share| (-1e-4..=1.0001).contains(&share)) {
                let alpha =
                    shares.iter().zip(triangle).map(|(share, it)| share * f32::from(it.color.a));
                let most = &mut cover[(y * size.x + x) as usize];
                *most = most.max(alpha.sum());
            }
        }
    }
    let color = |x, y| Color { a: (cover[(y * size.x + x) as usize] + 0.5) as u8, ..Color::WHITE };
    (Pixels::from_fn(size.x, size.y, color), whole.min)
}

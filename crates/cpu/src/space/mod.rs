//! Draws 3D passes.
//!
//! Meshes are posed, and then threads share the instances, which they project, clip and sort into
//! bands. A band is drawn as tiles. In each, the opaque primitives first find which of them is nearest
//! in each pixel, so that a pixel is shaded once however many are behind it. The masked and blended
//! ones follow in order. A sun's shadows are the same steps from its side, keeping only the depths.
//!
//! As in 2D, nothing that changes a result is decided for a vector or a thread.

mod bins;
mod canvas;
mod coat;
mod fragments;
mod lens;
mod light;
mod mipmaps;
mod planes;
mod pose;
mod raster;
mod shadow;
mod sky;
mod vector;

use crate::block::TILE_HEIGHT;
use crate::texture::Texture;
use crate::workers::Workers;
use bins::{Bins, Scene};
use fearless_simd::dispatch;
use footlight_draw::space::Pass3;
use footlight_draw::{Cache, Image, Region};
use lens::Lens;
use light::Beam;
use mipmaps::Mipmaps;
use pose::Poses;
use raster::Raster;
use shadow::Shadows;
use sky::{Ambient, Dome};

/// A scene gets a thread for this many indices.
const INDICES_PER_THREAD: u64 = 8_192;

/// The pixels that a 3D pass is painted over.
pub struct Target<'a> {
    /// `None` for the frame.
    pub image: Option<&'a Image>,
    pub pixels: &'a mut [u32],
    /// The length of its rows.
    pub width: usize,
    /// The bits of each pixel that it takes.
    pub channels: u32,
}

/// What is kept from one 3D pass to the next.
#[derive(Default)]
pub struct Space {
    mipmaps: Cache<Image, Mipmaps>,
    poses: Poses,
    beams: Vec<Beam>,
    shadow_map: Vec<u32>,
    /// One of each for each thread that has drawn.
    bins: Vec<Bins>,
    rasters: Vec<Raster>,
}

/// One picture, as the threads that draw it see it.
struct Job<'a> {
    scene: Scene<'a>,
    bins: &'a [Bins],
    mipmaps: &'a Cache<Image, Mipmaps>,
    dome: Dome<'a>,
    ambient: &'a Ambient,
    beams: &'a [Beam],
    /// The shadows, and the beam that casts them.
    shadows: Option<(usize, Shadows<'a>)>,
    width: usize,
    channels: u32,
    opacity: u8,
}

impl Space {
    /// Lets go of the images that are gone.
    pub fn tidy(&mut self) {
        self.mipmaps.take_unused().for_each(drop);
    }

    /// Notes that `target` has been drawn into.
    pub fn outdate(&mut self, target: &Image) {
        if let Some(mipmaps) = self.mipmaps.get_mut(target) {
            mipmaps.fresh = false;
        }
    }

    /// Paints `pass3` over the pixels of `target` that are in `clip`, which is within it.
    pub fn draw(
        &mut self,
        pass3: &Pass3,
        clip: Region,
        target: Target,
        textures: &Cache<Image, Texture>,
        workers: &Workers,
    ) {
        let (clip, opacity) =
            (pass3.viewport.intersection(clip), (pass3.opacity * 255.0 + 0.5) as u8);
        if clip.is_empty() || opacity == 0 {
            return;
        }
        let Self { mipmaps, poses, beams, shadow_map, bins, rasters } = self;
        let panorama = pass3.sky.panorama.as_ref().filter(|&image| Some(image) != target.image);
        let maps = pass3.surfaces.iter().flat_map(coat::maps).flatten().map(|map| &map.image);
        for image in maps.chain(panorama).filter(|&image| Some(image) != target.image) {
            if !mipmaps.get(image).is_some_and(|kept| kept.fresh) {
                let mut kept = mipmaps.remove(image).unwrap_or_default();
                kept.fill(image, textures.get(image));
                mipmaps.insert(image, kept);
            }
        }
        let lens = Lens::of(pass3, clip);
        poses.fill(pass3, target.image);
        beams.clear();
        let lamps = pass3.lamps.iter().take(Pass3::MAX_LAMPS);
        beams.extend(lamps.filter_map(|lamp| Beam::new(lamp, lens.eye)));
        let dome =
            Dome { sky: &pass3.sky, panorama: panorama.and_then(|image| mipmaps.get(image)) };
        let ambient = &dispatch!(workers.level, simd => Ambient::new(simd, dome));

        let mut draw =
            |scene: Scene, shadows: Option<(usize, Shadows)>, pixels: &mut [u32], width| {
                let (bins, channels) = (sort(&scene, bins, workers), target.channels);
                let job = Job {
                    scene,
                    bins,
                    mipmaps,
                    dome,
                    ambient,
                    beams,
                    shadows,
                    width,
                    channels,
                    opacity,
                };
                paint(&job, pixels, rasters, workers);
            };
        let mut shadows = None;
        if let Some(sun) = beams.iter().position(|beam| beam.shadows > 0.0) {
            let (casters, reach) =
                (Scene { pass3, poses, lens, shadows: true }, beams[sun].shadows);
            if let Some(sun_lens) = shadow::sun_lens(&casters, -beams[sun].toward, reach) {
                shadow_map.resize(shadow::SIDE * shadow::SIDE, 0);
                draw(Scene { lens: sun_lens, ..casters }, None, shadow_map, shadow::SIDE);
                shadows = Some((sun, Shadows::new(shadow_map, &sun_lens, lens.eye, reach)));
            }
        }
        draw(Scene { pass3, poses, lens, shadows: false }, shadows, target.pixels, target.width);
    }
}

/// Sorts the primitives of `scene` into the first few of `bins`, which are returned.
fn sort<'a>(scene: &Scene, bins: &'a mut Vec<Bins>, workers: &Workers) -> &'a [Bins] {
    let work = scene.work();
    let parts = workers.useful((work / INDICES_PER_THREAD) as usize);
    bins.resize_with(bins.len().max(parts), Bins::default);
    let start =
        |part: usize| if part == parts { u64::MAX } else { work / parts as u64 * part as u64 };
    // A vector of nothing takes no memory.
    workers.share(
        &mut vec![(); parts],
        bins[..parts].iter_mut().enumerate(),
        |(), (part, bins)| {
            bins.fill(scene, start(part)..start(part + 1));
        },
    );
    &bins[..parts]
}

fn paint(job: &Job, pixels: &mut [u32], rasters: &mut Vec<Raster>, workers: &Workers) {
    let Region { y, width, height, .. } = job.scene.lens.clip;
    let (top, width, height) = (usize::from(y), usize::from(width), usize::from(height));
    let bands = pixels.chunks_mut(job.width * TILE_HEIGHT).enumerate();
    let bands = bands.take((top + height).div_ceil(TILE_HEIGHT)).skip(top / TILE_HEIGHT);
    let threads = workers.useful(bands.len().min(width * height / 4096));
    rasters.resize_with(rasters.len().max(threads), Raster::default);
    let level = workers.level;
    // The ground is usually the slowest part, so it is begun first.
    workers.share(&mut rasters[..threads], bands.rev(), |raster, (band, rows)| {
        dispatch!(level, simd => raster.draw_band(simd, job, band, rows));
    });
}

//! Specular-glossiness materials as metallic-roughness ones, by the method that Khronos published with
//! the extension: the metalness is the one at which both models reflect the same.

use footlight_draw::Color;
use glam::{Vec3, Vec4};
use std::sync::LazyLock;

/// What every material that is not a metal reflects, seen head on.
const DIELECTRIC: f32 = 0.04;

/// One point of a material, in linear light.
#[derive(Clone, Copy)]
pub(crate) struct Gloss {
    /// With its alpha.
    pub diffuse: Vec4,
    /// With its glossiness in place of alpha.
    pub specular: Vec4,
}

impl Gloss {
    /// Its bits, by which it can be compared and hashed.
    pub fn to_bits(self) -> [[u32; 4]; 2] {
        [self.diffuse, self.specular].map(|it| it.to_array().map(f32::to_bits))
    }

    pub fn from_bits(bits: [[u32; 4]; 2]) -> Self {
        let [diffuse, specular] = bits.map(|it| Vec4::from(it.map(f32::from_bits)));
        Self { diffuse, specular }
    }

    /// These factors, times a texel of each map.
    pub fn at(self, diffuse: Color, specular: Color) -> Self {
        let [diffuse, specular] = [diffuse, specular].map(|it| Vec4::from(it.to_linear()));
        Self { diffuse: self.diffuse * diffuse, specular: self.specular * specular }
    }

    pub fn roughness(self) -> f32 {
        1.0 - self.specular.w
    }

    pub fn metallic(self) -> f32 {
        let (diffuse, specular) =
            (brightness(self.scattered()), brightness(self.specular.truncate()));
        let (b, c) = (diffuse + specular - 2.0 * DIELECTRIC, (DIELECTRIC - specular).min(0.0));
        let root = ((b * b - 4.0 * DIELECTRIC * c).sqrt() - b) / (2.0 * DIELECTRIC);
        if c == 0.0 { 0.0 } else { root.clamp(0.0, 1.0) }
    }

    pub fn color(self) -> [f32; 4] {
        let metallic = self.metallic();
        let paint = self.scattered() / (1.0 - metallic).max(1e-4);
        let metal = (self.specular.truncate() - DIELECTRIC * (1.0 - metallic)) / metallic.max(1e-4);
        let color = paint.lerp(metal, metallic * metallic).clamp(Vec3::ZERO, Vec3::ONE);
        color.extend(self.diffuse.w).to_array()
    }

    /// Its texel in a map of the base colour.
    pub fn color_texel(self) -> Color {
        const STEPS: f32 = 8191.0;
        static ENCODED: LazyLock<Vec<u8>> = LazyLock::new(|| {
            (0..=STEPS as u32).map(|step| Color::from_linear([step as f32 / STEPS; 4]).r).collect()
        });
        let [r, g, b, a] = self.color();
        let encode = |level: f32| ENCODED[(level * STEPS + 0.5) as usize];
        Color::rgba(encode(r), encode(g), encode(b), byte(a))
    }

    /// Its texel in a map of metalness and roughness.
    pub fn metal_rough_texel(self) -> Color {
        Color::rgb(255, byte(self.roughness()), byte(self.metallic()))
    }

    /// The base colour that would scatter as much light if it were no metal at all.
    fn scattered(self) -> Vec3 {
        self.diffuse.truncate()
            * ((1.0 - self.specular.truncate().max_element()) / (1.0 - DIELECTRIC))
    }
}

fn brightness(color: Vec3) -> f32 {
    (color * color).dot(Vec3::new(0.299, 0.587, 0.114)).sqrt()
}

fn byte(level: f32) -> u8 {
    (level * 255.0 + 0.5) as u8
}

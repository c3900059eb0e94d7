//! How a path is written in saves and prefabs.

use super::path::{Path, Step};
use footlight_describe::Describe;
use footlight_draw::Rect;
use glam::Vec2;

#[derive(Clone, Describe)]
pub(super) enum Outline {
    Circle(f32),
    /// With the radius of its corners.
    Rect(Rect, f32),
    Polygon(Vec<Vec2>),
    Line(Vec<Vec2>),
    Steps(Vec<Step>),
}

#[doc(hidden)]
impl From<Outline> for Path {
    fn from(outline: Outline) -> Self {
        match outline {
            Outline::Circle(radius) => Self::circle(radius),
            Outline::Rect(rect, radius) => Self::rounded(rect, radius),
            Outline::Polygon(points) => Self::through(points).close(),
            Outline::Line(points) => Self::through(points),
            Outline::Steps(steps) => Self(steps),
        }
    }
}

impl From<&Path> for Outline {
    fn from(path: &Path) -> Self {
        let corners = |steps: &[Step]| {
            let corner = |step: &Step| if let Step::Line(end) = step { Some(*end) } else { None };
            steps.iter().map(corner).collect::<Option<_>>()
        };
        let short = match &path.0[..] {
            &[Step::Arc { radius, .. }, _] if *path == Path::circle(radius) => {
                Some(Self::Circle(radius))
            }
            [steps @ .., Step::Close] => corners(steps).map(Self::Polygon),
            steps => corners(steps).map(Self::Line),
        };
        short
            .filter(|short: &Self| Path::from(short.clone()) == *path)
            .unwrap_or_else(|| Self::Steps(path.0.clone()))
    }
}

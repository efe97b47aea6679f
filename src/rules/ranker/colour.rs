//! What a look suggests: red tends to mean low, late or failed.

use crate::sheet::Format;

/// How red and how green a look is, each from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hue {
    pub red: f32,
    pub green: f32,
}

impl Hue {
    /// The fill decides, unless it is grey or absent.
    pub fn of(format: &Format) -> Self {
        let degrees = [&format.fill, &format.font].into_iter().flatten().find_map(|colour| degrees(colour));
        let near = |centre: f32, reach: f32| {
            degrees.map_or(0.0, |degrees| {
                (1.5 - 1.5 * ((degrees - centre + 540.0) % 360.0 - 180.0).abs() / reach).clamp(0.0, 1.0)
            })
        };
        Self { red: near(0.0, 40.0), green: near(120.0, 60.0) }
    }
}

/// The angle of `#RRGGBB` on the colour wheel. Grey has none.
fn degrees(colour: &str) -> Option<f32> {
    let [_, red, green, blue] = u32::from_str_radix(colour.strip_prefix('#')?, 16).ok()?.to_be_bytes().map(f32::from);
    let (x, y) = (2.0 * red - green - blue, 3.0_f32.sqrt() * (green - blue));
    (x.hypot(y) > 16.0).then(|| y.atan2(x).to_degrees())
}

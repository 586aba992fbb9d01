use plotters::style::RGBAColor;

use super::Xy;
use super::glyph::outline;

/// Too many points to draw one call at a time. A canvas gets them as one image.
pub struct Cloud {
    pub(super) radius: f64,
    /// The class and colour of each kind of point.
    pub(super) kinds: Vec<(usize, RGBAColor)>,
    /// Each point's place and kind.
    pub(super) dots: Vec<([f32; 2], u8)>,
}

impl Cloud {
    /// Paints into `pixels`, an RGBA image `width` wide with `density` pixels to a figure's pixel.
    pub fn rasterise(&self, pixels: &mut [[u8; 4]], width: usize, density: f64) {
        let radius = self.radius * density;
        // The corners of the shapes after the circle and the square stand further out.
        let corners = if self.kinds.iter().any(|&(class, _)| class > 1) { 1.3 } else { 1.0 };
        let reach = (corners * radius + 0.35) as usize;
        let room = [width, pixels.len() / width].map(|side| side.saturating_sub(2 * reach));
        let stamps: Vec<_> =
            self.kinds.iter().map(|&(class, colour)| stamp(class, colour, radius, reach, width)).collect();
        for &(at, kind) in &self.dots {
            let [column, row] = at.map(|x| ((x * density as f32) as usize).wrapping_sub(reach));
            if column < room[0] && row < room[1] {
                let patch = &mut pixels[row * width + column..];
                for &(offset, new) in &stamps[usize::from(kind)] {
                    // The more opaque wins the pixel, which keeps edges smooth without blending.
                    let old = u32::from_le_bytes(patch[offset]);
                    patch[offset] =
                        std::hint::select_unpredictable(new >> 24 >= old >> 24, new, old).to_le_bytes();
                }
            }
        }
    }
}

/// Whether a place is inside a polygon, by the even–odd rule.
fn encloses(polygon: &[Xy], [x, y]: Xy) -> bool {
    let crosses = |(a, b): &(&Xy, &Xy)| {
        (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0])
    };
    polygon.iter().zip(polygon.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
}

/// Each pixel that a mark touches, as an offset from its top left, and its colour there.
fn stamp(class: usize, colour: RGBAColor, radius: f64, reach: usize, width: usize) -> Vec<(usize, u32)> {
    let shape = outline(class);
    let cells = (0..=2 * reach).flat_map(|row| (0..=2 * reach).map(move |column| (row, column)));
    let paint = |(row, column): (usize, usize)| {
        // The share of the pixel that is covered, from 3 × 3 samples.
        let sample = |k: usize| {
            [(column, k % 3), (row, k / 3)]
                .map(|(pixel, third)| (pixel as f64 - reach as f64 + (third as f64 - 1.0) / 3.0) / radius)
        };
        let cover = (0..9).filter(|&k| encloses(&shape, sample(k))).count() as f64 / 9.0;
        let opacity = (255.0 * colour.3 * cover) as u8;
        (cover > 0.15)
            .then(|| (row * width + column, u32::from_le_bytes([colour.0, colour.1, colour.2, opacity])))
    };
    cells.filter_map(paint).collect()
}

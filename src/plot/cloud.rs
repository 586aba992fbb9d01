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

/// A cloud's image.
pub struct Raster {
    /// The place of its top left pixel, in pixels of its own size.
    pub corner: [i32; 2],
    /// The pixels in a row.
    pub width: usize,
    /// RGBA, row by row.
    pub pixels: Vec<[u8; 4]>,
}

impl Cloud {
    /// Paints an image just large enough for the points, with `density` pixels to a figure's pixel.
    pub fn rasterise(&self, density: f64) -> Raster {
        let radius = self.radius * density;
        // The corners of the shapes after the circle and the square stand further out.
        let corners = if self.kinds.iter().any(|&(class, _)| class > 1) { 1.3 } else { 1.0 };
        let reach = (corners * radius + 0.35) as usize;
        let pixel = |at: [f32; 2]| at.map(|x| (x * density as f32).floor() as i32);
        let (first, last) = self.dots.iter().fold(([f32::MAX; 2], [f32::MIN; 2]), |(low, high), (at, _)| {
            let pick = |other: [f32; 2], is_low: bool| {
                [0, 1].map(|k| if (at[k] < other[k]) == is_low { at[k] } else { other[k] })
            };
            (pick(low, true), pick(high, false))
        });
        let [first, last] = if self.dots.is_empty() { [[0; 2]; 2] } else { [first, last].map(pixel) };
        // In steps, so that the size of one frame's image is usually the next one's.
        let [width, height] =
            [0, 1].map(|k| ((last[k] - first[k]) as usize + 2 * reach + 1).next_multiple_of(32));
        let mut pixels = vec![[0; 4]; width * height];
        let stamps: Vec<_> =
            self.kinds.iter().map(|&(class, colour)| stamp(class, colour, radius, reach, width)).collect();
        for &(at, kind) in &self.dots {
            let [column, row] = pixel(at);
            let patch = &mut pixels[(row - first[1]) as usize * width + (column - first[0]) as usize..];
            for &(offset, new) in &stamps[usize::from(kind)] {
                // The more opaque wins the pixel, which keeps edges smooth without blending.
                let old = u32::from_le_bytes(patch[offset]);
                patch[offset] =
                    std::hint::select_unpredictable(new >> 24 >= old >> 24, new, old).to_le_bytes();
            }
        }
        Raster { corner: first.map(|k| k - reach as i32), width, pixels }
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

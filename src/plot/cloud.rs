use plotters::style::RGBAColor;

use super::figure::SQUARE;

/// Too many points to draw one call at a time. A canvas gets them as one image.
pub struct Cloud {
    pub(super) radius: f64,
    /// The class and colour of each kind of point.
    pub(super) kinds: [(i8, RGBAColor); 4],
    /// Each point's place and kind.
    pub(super) dots: Vec<([f32; 2], u8)>,
}

impl Cloud {
    /// Paints into `pixels`, an RGBA image `width` wide with `density` pixels to a figure's pixel.
    pub fn rasterise(&self, pixels: &mut [[u8; 4]], width: usize, density: f64) {
        let radius = self.radius * density;
        let reach = (radius + 0.35) as usize;
        let room = [width, pixels.len() / width].map(|side| side.saturating_sub(2 * reach));
        let stamps = self.kinds.map(|(y, colour)| stamp(y, colour, radius, reach, width));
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

/// Each pixel that a mark touches, as an offset from its top left, and its colour there.
fn stamp(y: i8, colour: RGBAColor, radius: f64, reach: usize, width: usize) -> Vec<(usize, u32)> {
    let cells = (0..=2 * reach).flat_map(|row| (0..=2 * reach).map(move |column| (row, column)));
    let paint = |(row, column): (usize, usize)| {
        let [dx, dy] = [column, row].map(|k| k.abs_diff(reach) as f64);
        let cover = 0.5 + if y > 0 { radius - dx.hypot(dy) } else { SQUARE * radius - dx.max(dy) };
        let opacity = (255.0 * colour.3 * cover.min(1.0)) as u8;
        (cover > 0.15)
            .then(|| (row * width + column, u32::from_le_bytes([colour.0, colour.1, colour.2, opacity])))
    };
    cells.filter_map(paint).collect()
}

use plotters::style::RGBAColor;

use super::Xy;
use super::figure::SQUARE;

/// Too many points to draw one call at a time. A canvas gets them as one image.
pub struct Cloud {
    pub(super) radius: f64,
    /// Drawn in order: the class, its colour, and where its points are.
    pub(super) layers: Vec<(i8, RGBAColor, Vec<Xy>)>,
}

impl Cloud {
    /// Paints into `pixels`, an RGBA image `width` wide with `density` pixels to a figure's pixel.
    pub fn rasterise(&self, pixels: &mut [[u8; 4]], width: usize, density: f64) {
        let radius = self.radius * density;
        let reach = (radius + 0.5) as usize;
        let Some(last_row) = (pixels.len() / width).checked_sub(reach + 1) else { return };
        for (y, colour, places) in &self.layers {
            let stamp = stamp(*y, radius, reach, width);
            let rgb = [colour.0, colour.1, colour.2];
            for at in places {
                let [column, row] = at.map(|x| (x * density) as usize);
                if column < reach || column + reach >= width || row < reach || row > last_row {
                    continue;
                }
                let patch = &mut pixels[(row - reach) * width + column - reach..];
                for &(offset, cover) in &stamp {
                    // The stronger cover wins the pixel, which keeps edges smooth without blending.
                    if cover >= patch[offset][3] {
                        patch[offset] = [rgb[0], rgb[1], rgb[2], cover];
                    }
                }
            }
        }
    }
}

/// Each pixel that a mark touches, as an offset from its top left, and how much of it is covered.
fn stamp(y: i8, radius: f64, reach: usize, width: usize) -> Vec<(usize, u8)> {
    let cells = (0..=2 * reach).flat_map(|row| (0..=2 * reach).map(move |column| (row, column)));
    let cover = |(row, column): (usize, usize)| {
        let [dx, dy] = [column, row].map(|k| k.abs_diff(reach) as f64);
        let inside = if y > 0 { radius - dx.hypot(dy) } else { SQUARE * radius - dx.max(dy) };
        (row * width + column, (255.0 * (inside + 0.5)) as u8)
    };
    cells.map(cover).filter(|&(_, cover)| cover > 16).collect()
}

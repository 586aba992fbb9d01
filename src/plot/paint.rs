use plotters::prelude::{Color, DrawingBackend, SVGBackend};
use plotters::style::text_anchor::{Pos, VPos};
use plotters::style::{FontDesc, FontFamily, FontStyle, RGBAColor};
use plotters_backend::DrawingErrorKind;

use super::figure::{Shape, mark};
use super::{Cloud, Figure, Xy};

/// Backend units to a figure's pixel. plotters takes only integers, so figures are painted this much
/// too large onto a surface that scales them back.
pub const OVERSAMPLE: f64 = 16.0;

const FONT: &str =
    "system-ui, 'Segoe UI', Helvetica, 'DejaVu Sans', 'PingFang SC', 'Microsoft YaHei', sans-serif";
/// plotters' SVG backend divides font sizes by this.
const SVG_TYPE_FACTOR: f64 = 1.24;

fn units(length: f64) -> u32 {
    (length * OVERSAMPLE).round() as u32
}

fn place(at: &Xy) -> (i32, i32) {
    at.map(|x| (x * OVERSAMPLE).round() as i32).into()
}

fn paint<B: DrawingBackend>(
    shape: &Shape,
    backend: &mut B,
    type_factor: f64,
) -> Result<(), DrawingErrorKind<B::ErrorType>> {
    let stroke = |colour: &RGBAColor, width: f64| colour.stroke_width(units(width));
    match shape {
        Shape::Path(points, colour, width) => {
            backend.draw_path(points.iter().map(place), &stroke(colour, *width))
        }
        Shape::Box(area, colour) => backend.draw_rect(place(&area.min), place(&area.max), colour, true),
        Shape::Polygon(points, colour) => backend.fill_polygon(points.iter().map(place), colour),
        Shape::Circle(centre, radius, colour, width) => backend.draw_circle(
            place(centre),
            units(*radius),
            &stroke(colour, width.unwrap_or(0.0)),
            width.is_none(),
        ),
        Shape::Text(at, text, colour, style) => {
            let weight = if style.bold { FontStyle::Bold } else { FontStyle::Normal };
            let font = FontDesc::new(FontFamily::Name(FONT), style.size * OVERSAMPLE * type_factor, weight);
            backend.draw_text(text, &font.color(colour).pos(Pos::new(style.anchor, VPos::Center)), place(at))
        }
        Shape::Cloud(cloud) => cloud.dots.iter().try_for_each(|&(at, kind)| {
            let (y, colour) = cloud.kinds[usize::from(kind)];
            paint(&mark(at.map(f64::from), y, cloud.radius, colour), backend, type_factor)
        }),
    }
}

impl Figure {
    /// Paints at [`OVERSAMPLE`] times the figure's size, leaving point clouds to `blit`.
    pub fn paint<B: DrawingBackend>(
        &self,
        backend: &mut B,
        mut blit: impl FnMut(&Cloud),
    ) -> Result<(), DrawingErrorKind<B::ErrorType>> {
        for shape in &self.shapes {
            match shape {
                Shape::Cloud(cloud) => blit(cloud),
                _ => paint(shape, backend, 1.0)?,
            }
        }
        Ok(())
    }

    /// The figure as an SVG document.
    pub fn svg(&self) -> String {
        let (mut svg, [width, height]) = (String::new(), self.size.map(units));
        let mut backend = SVGBackend::with_string(&mut svg, (width, height));
        let painted = self.shapes.iter().try_for_each(|shape| paint(shape, &mut backend, SVG_TYPE_FACTOR));
        painted.and_then(|()| backend.present()).expect("writing to memory cannot fail");
        drop(backend);
        let true_size =
            format!("width=\"{}\" height=\"{}\" stroke-linejoin=\"round\"", self.size[0], self.size[1]);
        svg.replacen(&format!("width=\"{width}\" height=\"{height}\""), &true_size, 1)
    }
}

/// A QR code as an SVG document, unless the text is too long for one.
pub fn qr_svg(text: &str) -> Option<String> {
    let code = qrcode::QrCode::with_error_correction_level(text, qrcode::EcLevel::L).ok()?;
    Some(code.render::<qrcode::render::svg::Color>().build())
}

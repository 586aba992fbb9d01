use plotters::prelude::{Color, DrawingBackend, SVGBackend};
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters::style::{FontDesc, FontFamily, FontStyle, RGBAColor};
use plotters_backend::DrawingErrorKind;

use super::figure::{Shape, Text};
use super::glyph::filled;
use super::{Cloud, Figure, Xy};

/// Backend units to a figure's pixel. plotters takes only integers, so figures are painted this much
/// too large onto a surface that scales them back.
pub const OVERSAMPLE: f64 = 16.0;

const FONT: &str = "'Inter Variable', Inter, system-ui, 'Segoe UI', Helvetica, 'DejaVu Sans', \
                    'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";
/// The width of the outline around text that lies over lines.
const HALO: f64 = 3.5;
/// plotters' SVG backend divides font sizes by this.
const SVG_TYPE_FACTOR: f64 = 1.24;

/// A line of text in a canvas's terms, at [`OVERSAMPLE`] times its size.
#[allow(missing_docs, reason = "they are the canvas's own properties")]
pub struct Lettering<'a> {
    pub text: &'a str,
    pub at: Xy,
    pub angle: f64,
    pub font: String,
    pub align: &'static str,
    pub fill: String,
    /// The colour and width of an outline beneath the text.
    pub stroke: Option<(String, f64)>,
}

/// What a canvas has to paint by itself.
pub trait Surface {
    /// A point cloud, as one image.
    fn cloud(&mut self, cloud: &Cloud);
    /// Text, which plotters can neither outline nor turn by less than a right angle.
    fn text(&mut self, text: Lettering);
    /// Has lines from now on drawn with these lengths of dash and gap, or solid if there are none.
    /// plotters would draw each dash as a line of its own, which is several times slower.
    fn dash(&mut self, lengths: &[f64]);
}

fn css(RGBAColor(red, green, blue, alpha): RGBAColor) -> String {
    format!("rgba({red},{green},{blue},{alpha})")
}

impl Text {
    fn lettering(&self) -> Lettering<'_> {
        let weight = if self.style.bold { 600 } else { 400 };
        Lettering {
            text: &self.text,
            at: self.at.map(|x| x * OVERSAMPLE),
            angle: self.style.angle,
            font: format!("{weight} {}px {FONT}", units(self.style.size)),
            align: match self.style.anchor {
                HPos::Left => "left",
                HPos::Center => "center",
                HPos::Right => "right",
            },
            fill: css(self.colour),
            stroke: self.halo.map(|halo| (css(halo), HALO * OVERSAMPLE)),
        }
    }

    /// The attributes of its SVG element that plotters cannot write.
    fn attributes(&self) -> String {
        let ((x, y), degrees) = (place(&self.at), self.style.angle.to_degrees());
        let turn = (degrees != 0.0).then(|| format!("transform=\"rotate({degrees:.2} {x} {y})\" "));
        let halo = self.halo.map(|halo| {
            format!("stroke=\"{}\" stroke-width=\"{}\" paint-order=\"stroke\" ", css(halo), units(HALO))
        });
        turn.into_iter().chain(halo).collect()
    }
}

fn units(length: f64) -> u32 {
    (length * OVERSAMPLE).round() as u32
}

fn place(at: &Xy) -> (i32, i32) {
    at.map(|x| (x * OVERSAMPLE).round() as i32).into()
}

fn paint<B: DrawingBackend>(shape: &Shape, backend: &mut B) -> Result<(), DrawingErrorKind<B::ErrorType>> {
    let stroke = |colour: &RGBAColor, width: f64| colour.stroke_width(units(width));
    match shape {
        Shape::Path(points, colour, width) | Shape::Dashed(points, colour, width, _) => {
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
        Shape::Text(Text { at, text, colour, style, .. }) => {
            let weight = if style.bold { FontStyle::Bold } else { FontStyle::Normal };
            let font =
                FontDesc::new(FontFamily::Name(FONT), style.size * OVERSAMPLE * SVG_TYPE_FACTOR, weight);
            backend.draw_text(text, &font.color(colour).pos(Pos::new(style.anchor, VPos::Center)), place(at))
        }
        Shape::Cloud(cloud) => cloud.dots.iter().try_for_each(|&(at, kind)| {
            let (class, colour) = cloud.kinds[usize::from(kind)];
            paint(&filled(at.map(f64::from), class, cloud.radius, colour), backend)
        }),
    }
}

/// A document with attributes added to each element that opens with `tag`, in turn.
/// Text is escaped, so nothing else looks like a tag.
fn annotated(svg: &str, tag: &str, mut attributes: impl Iterator<Item = String>) -> String {
    let mut annotated = String::with_capacity(svg.len());
    for part in svg.split_inclusive(tag) {
        annotated += part;
        annotated += &attributes.next().unwrap_or_default();
    }
    annotated
}

impl Figure {
    /// Paints at [`OVERSAMPLE`] times the figure's size, leaving point clouds and text to `surface`.
    pub fn paint<B: DrawingBackend>(
        mut self,
        backend: &mut B,
        surface: &mut dyn Surface,
    ) -> Result<(), DrawingErrorKind<B::ErrorType>> {
        self.finish();
        for shape in &self.shapes {
            match shape {
                Shape::Cloud(cloud) => surface.cloud(cloud),
                Shape::Text(text) => surface.text(text.lettering()),
                Shape::Dashed(.., lengths) => {
                    surface.dash(&lengths.map(|length| length * OVERSAMPLE));
                    let painted = paint(shape, backend);
                    surface.dash(&[]);
                    painted?;
                }
                _ => paint(shape, backend)?,
            }
        }
        Ok(())
    }

    /// The figure as an SVG document.
    pub fn svg(mut self) -> String {
        self.finish();
        let (mut plain, [width, height]) = (String::new(), self.size.map(units));
        let mut backend = SVGBackend::with_string(&mut plain, (width, height));
        let painted = self.shapes.iter().try_for_each(|shape| paint(shape, &mut backend));
        painted.and_then(|()| backend.present()).expect("writing to memory cannot fail");
        drop(backend);

        // plotters leaves out what is transparent.
        let texts = self.shapes.iter().filter_map(|shape| match shape {
            Shape::Text(text) if text.colour.3 != 0.0 => Some(text.attributes()),
            _ => None,
        });
        let lines = self.shapes.iter().filter_map(|shape| match *shape {
            Shape::Path(_, colour, _) if colour.3 != 0.0 => Some(String::new()),
            Shape::Dashed(_, colour, _, [dash, gap]) if colour.3 != 0.0 => {
                Some(format!("stroke-dasharray=\"{} {}\" ", units(dash), units(gap)))
            }
            _ => None,
        });
        let svg = annotated(&annotated(&plain, "<text ", texts), "<polyline ", lines);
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

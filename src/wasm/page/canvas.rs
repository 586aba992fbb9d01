//! Figures onto canvases and into SVG.

use plotters_canvas::CanvasBackend;
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::files::Pick;
use super::pointer::Xy;
use super::{Lab, given, refusal, typed};
use crate::plot::{Cloud, Figure, Lettering, Look, Marks, OVERSAMPLE, Raster, Surface, View, thumbnail};

/// The most pixels in a point cloud's image; on a denser screen it is scaled up.
const CLOUD_PIXELS: f64 = 1.5e6;

/// One view, as the shell wants it now.
#[derive(Deserialize, Tsify)]
pub struct Drawing {
    view: View,
    look: Look,
    marks: Marks,
    /// Runs evenly from 0 to 1 after each change of the iterate.
    ease: f64,
}

fn context(canvas: &HtmlCanvasElement) -> Result<CanvasRenderingContext2d, JsValue> {
    Ok(canvas.get_context("2d")?.ok_or("no 2D canvas")?.unchecked_into())
}

thread_local! {
    /// `putImageData` does not blend, so clouds pass through a canvas of their own.
    static SCRATCH: HtmlCanvasElement = {
        let document = web_sys::window().and_then(|window| window.document());
        document.and_then(|document| document.create_element("canvas").ok()).expect("a page").unchecked_into()
    };
}

fn blit(
    cloud: &Cloud,
    target: &CanvasRenderingContext2d,
    size: [f64; 2],
    density: f64,
) -> Result<(), JsValue> {
    let density = density.min((CLOUD_PIXELS / (size[0] * size[1])).sqrt());
    let Raster { corner, width, pixels } = cloud.rasterise(density);
    let [width, height] = [width, pixels.len() / width].map(|side| side as u32);
    SCRATCH.with(|scratch| {
        if (scratch.width(), scratch.height()) != (width, height) {
            scratch.set_width(width);
            scratch.set_height(height);
        }
        let image = ImageData::new_with_u8_clamped_array(Clamped(pixels.as_flattened()), width)?;
        context(scratch)?.put_image_data(&image, 0.0, 0.0)?;
        let [left, top, width, height] =
            [corner[0], corner[1], width as i32, height as i32].map(|k| f64::from(k) / density * OVERSAMPLE);
        target.draw_image_with_html_canvas_element_and_dw_and_dh(scratch, left, top, width, height)
    })
}

fn write(context: &CanvasRenderingContext2d, text: &Lettering) -> Result<(), JsValue> {
    let is_turned = text.angle != 0.0;
    let [x, y] = if is_turned { [0.0; 2] } else { text.at };
    if is_turned {
        context.save();
        context.translate(text.at[0], text.at[1])?;
        context.rotate(text.angle)?;
    }
    context.set_text_align(text.align);
    if let Some((colour, width)) = &text.stroke {
        context.set_stroke_style_str(colour);
        context.set_line_width(*width);
        context.stroke_text(text.text, x, y)?;
    }
    context.set_fill_style_str(&text.fill);
    context.fill_text(text.text, x, y)?;
    if is_turned {
        context.restore();
    }
    Ok(())
}

/// A canvas while a figure is painted on it.
struct Canvas {
    context: CanvasRenderingContext2d,
    size: [f64; 2],
    density: f64,
    /// The font last set, since setting one is slow even if it is the same.
    font: String,
    outcome: Result<(), JsValue>,
}

impl Canvas {
    fn note(&mut self, outcome: Result<(), JsValue>) {
        if self.outcome.is_ok() {
            self.outcome = outcome;
        }
    }
}

impl Surface for Canvas {
    fn cloud(&mut self, cloud: &Cloud) {
        self.note(blit(cloud, &self.context, self.size, self.density));
    }

    fn dash(&mut self, lengths: &[f64]) {
        let lengths: js_sys::Array = lengths.iter().copied().map(JsValue::from).collect();
        self.note(self.context.set_line_dash(&lengths));
    }

    fn text(&mut self, text: Lettering) {
        if self.font != text.font {
            self.context.set_font(&text.font);
        }
        self.note(write(&self.context, &text));
        self.font = text.font;
    }
}

/// Fills the canvas, whatever its resolution, with a figure of `size`.
fn paint(figure: Figure, size: [f64; 2], canvas: HtmlCanvasElement) -> Result<(), JsValue> {
    let context = context(&canvas)?;
    let [across, down] = [f64::from(canvas.width()) / size[0], f64::from(canvas.height()) / size[1]];
    context.set_transform(across / OVERSAMPLE, 0.0, 0.0, down / OVERSAMPLE, 0.0, 0.0)?;
    context.set_line_join("round");
    context.set_text_baseline("middle");
    let mut backend = CanvasBackend::with_canvas_object(canvas).ok_or("no 2D canvas")?;
    let mut surface = Canvas { context, size, density: across, font: String::new(), outcome: Ok(()) };
    figure.paint(&mut backend, &mut surface).map_err(|error| error.to_string())?;
    surface.outcome
}

#[wasm_bindgen]
impl Lab {
    fn figure(&mut self, Drawing { view, look, marks, ease }: &Drawing) -> Figure {
        self.stage.draw(*view, &self.session, *look, marks, *ease)
    }

    pub fn draw(&mut self, drawing: Ts<Drawing>, canvas: HtmlCanvasElement) -> Result<(), JsValue> {
        let drawing = given(drawing);
        paint(self.figure(&drawing), drawing.look.size, canvas)
    }

    /// The place in the data of the knob that sets ε, if there is a tube in view.
    #[wasm_bindgen(js_name = tubeKnob)]
    pub fn tube_knob(&self) -> Option<Ts<Xy>> {
        self.stage.tube_knob().map(|at| typed(&Xy(at)))
    }

    /// The ε, to two digits, that would put the tube's edge at a place in the data.
    #[wasm_bindgen(js_name = epsilonAt)]
    pub fn epsilon_at(&self, at: Ts<Xy>) -> f64 {
        let [x1, x2] = given(at).0;
        let residual = x2 - self.session.run().model().values(&[x1], &[x2])[0];
        format!("{:.1e}", residual.abs()).parse().unwrap_or(0.0)
    }

    pub fn svg(&mut self, drawing: Ts<Drawing>) -> String {
        self.figure(&given(drawing)).svg()
    }
}

#[wasm_bindgen(js_name = drawThumbnail)]
pub fn draw_thumbnail(pick: Ts<Pick>, look: Ts<Look>, canvas: HtmlCanvasElement) -> Result<(), JsValue> {
    let look = given(look);
    paint(thumbnail(&given(pick).problem().map_err(refusal)?, look.size, look.dark), look.size, canvas)
}

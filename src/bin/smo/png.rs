//! SVG to PNG, with every label or not at all.

use std::sync::OnceLock;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, Font, FontData, FontKey, FontResolver, FontdbResolver, fontdb};

use crate::Result;

/// A PNG has this many pixels to each of the figure's.
const SCALE: u32 = 2;

/// The system's fonts and a built-in one, and the first character that none of them has.
struct Fonts {
    all: FontdbResolver,
    lacking: OnceLock<char>,
}

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        self.all.select_font(font)
    }

    fn select_fallback(&self, letter: char, font: &Font, used: &[FontKey]) -> Option<FontKey> {
        let found = self.all.select_fallback(letter, font, used);
        if found.is_none() {
            _ = self.lacking.set(letter);
        }
        found
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        self.all.load(key)
    }
}

pub fn render(svg: &str, [width, height]: [u32; 2]) -> Result<Vec<u8>> {
    let all = FontdbResolver::new(|| {
        let mut fonts = fontdb::Database::new();
        fonts.load_system_fonts();
        for face in [dejavu::sans::regular(), dejavu::sans::bold()] {
            fonts.load_font_data(face.to_vec());
        }
        fonts.set_sans_serif_family("DejaVu Sans");
        fonts.set_serif_family("DejaVu Sans");
        fonts
    });
    let fonts = Fonts { all, lacking: OnceLock::new() };
    let tree = usvg::Tree::from_str(
        svg,
        &Default::default(),
        &usvg::Resolvers { font: &fonts, ..Default::default() },
    )?;
    if let Some(letter) = fonts.lacking.get() {
        return Err(format!(
            "no installed font has \"{letter}\"; install one, such as Noto Sans CJK, or write an .svg"
        )
        .into());
    }
    let mut image = Pixmap::new(SCALE * width, SCALE * height).ok_or("the image is too large")?;
    resvg::render(&tree, Transform::from_scale(SCALE as f32, SCALE as f32), &mut image.as_mut());
    Ok(image.encode_png()?)
}

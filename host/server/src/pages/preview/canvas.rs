//! Just enough drawing for a preview: discs, rings and lines of text.

use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont, point};
use human42_web::{Colour, PREVIEW_FONT};

pub const WIDTH: u32 = 1200;
pub const HEIGHT: u32 = 630;

static FONT: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::try_from_slice(PREVIEW_FONT).expect("the preview's font is TrueType"));

pub type Point = (f32, f32);

/// Red, green and blue for each pixel, row by row.
pub struct Canvas(Vec<u8>);

impl Canvas {
    pub fn new(background: Colour) -> Self {
        Self(background.0.repeat((WIDTH * HEIGHT) as usize))
    }

    pub fn disc(&mut self, centre: Point, radius: f32, colour: Colour, opacity: f32) {
        self.shade(centre, radius + 1.0, colour, |distance| opacity * (radius + 0.5 - distance).min(1.0));
    }

    pub fn ring(&mut self, centre: Point, radius: f32, colour: Colour) {
        self.shade(centre, radius + 2.0, colour, |distance| 1.5 - (distance - radius).abs());
    }

    pub fn glow(&mut self, centre: Point, radius: f32, colour: Colour) {
        self.shade(centre, radius, colour, |distance| 0.35 * (1.0 - distance / radius).max(0.0).powi(2));
    }

    /// Sets `text` from the left end of its baseline.
    pub fn write(&mut self, text: &str, (mut x, y): Point, size: f32, colour: Colour) {
        let font = FONT.as_scaled(size);
        for id in text.chars().map(|letter| font.glyph_id(letter)) {
            if let Some(outline) = font.outline_glyph(id.with_scale_and_position(size, point(x, y))) {
                let corner = outline.px_bounds().min;
                outline.draw(|across, down, cover| {
                    self.blend(corner.x as i32 + across as i32, corner.y as i32 + down as i32, colour, cover);
                });
            }
            x += font.h_advance(id);
        }
    }

    pub fn write_centred(&mut self, text: &str, (x, y): Point, size: f32, colour: Colour) {
        self.write(text, (x - width_of(text, size) / 2.0, y + 0.32 * size), size, colour);
    }

    pub fn png(&self) -> Vec<u8> {
        let mut png = Vec::new();
        let mut encoder = png::Encoder::new(&mut png, WIDTH, HEIGHT);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&self.0));
        written.expect("a whole image can be written to memory");
        png
    }

    /// Covers each pixel within `reach` by as much as its distance from the centre calls for.
    fn shade(&mut self, (x, y): Point, reach: f32, colour: Colour, cover: impl Fn(f32) -> f32) {
        for row in (y - reach) as i32..=(y + reach) as i32 {
            for column in (x - reach) as i32..=(x + reach) as i32 {
                let (across, down) = (column as f32 + 0.5 - x, row as f32 + 0.5 - y);
                self.blend(column, row, colour, cover((across * across + down * down).sqrt()));
            }
        }
    }

    fn blend(&mut self, x: i32, y: i32, Colour(colour): Colour, cover: f32) {
        if cover <= 0.0 || x < 0 || y < 0 || x >= WIDTH as i32 || y >= HEIGHT as i32 {
            return;
        }
        let start = 3 * (y * WIDTH as i32 + x) as usize;
        for (under, over) in self.0[start..start + 3].iter_mut().zip(colour) {
            *under =
                (f32::from(*under) + (f32::from(over) - f32::from(*under)) * cover.min(1.0)).round() as u8;
        }
    }
}

pub fn can_write(letter: char) -> bool {
    FONT.glyph_id(letter).0 != 0
}

pub fn width_of(text: &str, size: f32) -> f32 {
    let font = FONT.as_scaled(size);
    text.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum()
}

/// Breaks `text` into lines no wider than `width`: between words, or inside one that no line could hold.
pub fn wrap(text: &str, size: f32, width: f32) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for letter in text.chars() {
        line.push(letter);
        if letter != ' ' && width_of(&line, size) > width {
            let rest = line.split_off(line.rfind(' ').map_or(line.len() - letter.len_utf8(), |at| at + 1));
            lines.push(line.trim_end().to_owned());
            line = rest;
        }
    }
    lines.push(line);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_and_inside_one_only_if_they_must() {
        let width = width_of("mmmmm", 40.0) + 1.0;
        assert_eq!(wrap("mm mm mmm mmmmmmm", 40.0, width), ["mm mm", "mmm", "mmmmm", "mm"]);
    }
}

//! What every picture is drawn on, with its colours and a few shapes.

use svg::node::element::{Circle, Path, Rectangle, Text, Title};
use svg::{Document, Node};

pub(super) use super::font::Font;
pub(super) use super::size::{SLIDE, Size};
use crate::{Error, Result};

pub(super) const INK: &str = "#1c2430";
pub(super) const MUTED: &str = "#5b6675";
pub(super) const FAINT: &str = "#c3cad4";
/// Orange for lines that stay in the background.
pub(super) const PALE: &str = "#f0b48c";
pub(super) const WHITE: &str = "#ffffff";

/// A colour for lines and text, and its tint for areas.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tone {
    pub(super) line: &'static str,
    pub(super) fill: &'static str,
}

// Blue and orange stay apart for readers who are colour-blind. In grey they do not, so an orange
// outline is dashed as well.
pub(super) const BLUE: Tone = Tone { line: "#0b62a8", fill: "#e1eefa" };
pub(super) const ORANGE: Tone = Tone { line: "#c8500a", fill: "#fdebdc" };
pub(super) const PLAIN: Tone = Tone { line: "#97a1af", fill: WHITE };
pub(super) const PANEL: Tone = Tone { line: "#e2e6ec", fill: "#f6f8fa" };

/// A vertex or an edge of a graph as it is to look.
pub(super) struct Styled {
    pub(super) label: String,
    pub(super) tone: Tone,
    pub(super) bold: bool,
}

/// x to the right and y downward.
pub(super) type Point = (f64, f64);

/// To a tenth, which keeps files short and hides the last bits of a platform's sines.
fn round(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

/// A picture being drawn, whose height is settled last. All text goes through
/// [`text`](Self::text), which escapes it.
pub(super) struct Canvas {
    size: Size,
    /// The title for readers who cannot see the picture.
    title: String,
    /// The shapes from the back to the front.
    shapes: Vec<Box<dyn Node>>,
    smallest_type: f64,
}

impl Canvas {
    /// A picture of that `size`. A slide shows its title and the line beneath.
    pub(super) fn new(size: Size, title: &str, subtitle: &str) -> Self {
        let whole = format!("{title} ({subtitle})");
        let mut canvas = Self { size, title: whole, shapes: Vec::new(), smallest_type: f64::MAX };
        if !size.is_print {
            let (large, small) = (Font::new(42.0, INK).bold(), Font::new(25.0, MUTED));
            canvas.text((size.margin, 66.0), title, large.fitting(title, size.inner()));
            canvas.text((size.margin, 113.0), subtitle, small.fitting(subtitle, size.inner()));
        }
        canvas
    }

    pub(super) fn size(&self) -> Size {
        self.size
    }

    /// The type of captions and of the key.
    pub(super) fn caption(&self) -> Font {
        Font::new(self.size.text, MUTED)
    }

    /// `colour` as it is put on this canvas.
    pub(super) fn paint(&self, colour: &'static str) -> &'static str {
        match colour {
            _ if !self.size.is_print => colour,
            WHITE | "none" => colour,
            _ if colour == BLUE.fill || colour == PANEL.fill => WHITE,
            _ if colour == ORANGE.fill => "#d4d4d4",
            FAINT | PALE => "#a0a0a0",
            _ if colour == PLAIN.line || colour == PANEL.line => "#707070",
            _ => "#000000",
        }
    }

    pub(super) fn add(&mut self, node: impl Into<Box<dyn Node>>) {
        self.shapes.push(node.into());
    }

    /// Puts the shape that was drawn last behind all the others.
    pub(super) fn send_to_back(&mut self) {
        self.shapes.rotate_right(1);
    }

    /// One line of text whose capitals are centred on the height `y`.
    pub(super) fn text(&mut self, (x, y): Point, text: &str, font: Font) {
        if text.is_empty() {
            return;
        }
        self.smallest_type = self.smallest_type.min(font.size);
        // XML has no way to write most control characters.
        let mut node = Text::new(text.replace(char::is_control, " "))
            .set("x", round(x))
            .set("y", round(y + 0.35 * font.size))
            .set("font-size", round(font.size))
            .set("fill", self.paint(font.colour));
        if font.anchor != "start" {
            node.assign("text-anchor", font.anchor);
        }
        if font.bold {
            node.assign("font-weight", "bold");
        }
        self.add(node);
    }

    /// Wrapped text from the line at `y`. Returns the height of the line after it.
    pub(super) fn paragraph(&mut self, (x, y): Point, width: f64, text: &str, font: Font) -> f64 {
        font.wrap(text, width).iter().fold(y, |y, line| {
            self.text((x, y), line, font.fitting(line, width));
            y + font.leading()
        })
    }

    /// A box with round corners, from its top left corner.
    pub(super) fn frame(&mut self, (x, y): Point, (width, height): Point, tone: Tone, line: f64) {
        let corner = (width.min(height) * 0.16).min(10.0);
        let node = Rectangle::new().set("x", round(x)).set("y", round(y)).set("rx", round(corner));
        let node = node.set("width", round(width)).set("height", round(height));
        self.outline(node, tone, line);
    }

    /// The same box, about its centre.
    pub(super) fn frame_about(&mut self, (x, y): Point, size: Point, tone: Tone, line: f64) {
        self.frame((x - size.0 / 2.0, y - size.1 / 2.0), size, tone, line);
    }

    pub(super) fn disc(&mut self, (x, y): Point, radius: f64, tone: Tone, line: f64) {
        let node = Circle::new().set("cx", round(x)).set("cy", round(y)).set("r", round(radius));
        self.outline(node, tone, line);
    }

    fn outline(&mut self, mut node: impl Node + 'static, tone: Tone, line: f64) {
        node.assign("fill", self.paint(tone.fill));
        node.assign("stroke", self.paint(tone.line));
        node.assign("stroke-width", line);
        if tone.line == ORANGE.line {
            node.assign("stroke-dasharray", (8, 3));
        }
        self.add(node);
    }

    /// Strokes the SVG path `data`.
    pub(super) fn stroke(&mut self, data: &str, colour: &'static str, width: f64) {
        let path = Path::new().set("d", data).set("fill", "none");
        self.add(path.set("stroke", self.paint(colour)).set("stroke-width", round(width)));
    }

    /// The height that [`finish_with_key`](Self::finish_with_key) adds for `key`.
    pub(super) fn key_height(&self, key: &str) -> f64 {
        let below =
            self.size.margin / 2.0 + if key.is_empty() { 0.0 } else { 0.5 * self.size.text };
        (self.caption().height(key, self.size.inner()) + below).floor()
    }

    /// The document with `key` under the height `bottom`. A print that could not be read is
    /// refused, with what to do `instead`.
    pub(super) fn finish_with_key(
        mut self,
        bottom: f64,
        key: &str,
        instead: &str,
    ) -> Result<String> {
        let (size, height) = (self.size, (bottom + self.key_height(key)).round());
        self.paragraph((size.margin, bottom + 1.1 * size.text), size.inner(), key, self.caption());
        if size.is_print && (self.smallest_type < size.least || height > size.height) {
            return Err(Error::TooBig(format!(
                "too big: this figure does not fit a column in type of 6 points; {instead}"
            )));
        }
        Ok(self.finish(height))
    }

    /// The document, which is so high.
    pub(super) fn finish(self, height: f64) -> String {
        let (width, height) = (self.size.width, height.ceil());
        let (scale, unit) = if self.size.is_print { (0.14, "mm") } else { (0.6, "") };
        let shown = |length: f64| format!("{}{unit}", round(length * scale));
        let document = Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", shown(width))
            .set("height", shown(height))
            .set("role", "img")
            .set("font-family", "Helvetica, Arial, Liberation Sans, sans-serif")
            .add(Title::new(self.title.replace(char::is_control, " ")))
            .add(Rectangle::new().set("width", width).set("height", height).set("fill", WHITE));
        format!("{}\n", self.shapes.into_iter().fold(document, Document::add))
    }
}

/// A point as path data.
pub(super) fn at((x, y): Point) -> String {
    format!("{} {}", round(x), round(y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_in_text_stays_text() {
        let svg = Canvas::new(SLIDE, "<script>", "a & b").finish(SLIDE.height);
        assert!(svg.contains("&lt;script&gt;") && svg.contains("a &amp; b"));
        assert!(!svg.contains("<script") && !svg.contains("a & b"));
    }
}

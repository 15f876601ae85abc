//! The forms of a picture, and the size that each is laid out for.

/// The form in which a picture is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A finished picture for a slide.
    #[default]
    Svg,
    /// Source for Graphviz, to be laid out or styled further. Only the graphs have it.
    Dot,
    /// SVG for one column of a journal: 84 mm wide, in black and grey, in type of at least 6 points.
    Print,
}

impl Format {
    pub(super) fn size(self) -> Size {
        if self == Self::Print { COLUMN } else { SLIDE }
    }
}

/// The space that a picture has, and the sizes of its type, in the units of the picture.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) width: f64,
    /// A slide fills this height, and grows past it if it must. A print may not pass it.
    pub(super) height: f64,
    pub(super) margin: f64,
    /// The type of a caption or a key.
    pub(super) text: f64,
    /// The type of a label where there is space for it, and the least that is easily read.
    pub(super) largest: f64,
    pub(super) least: f64,
    /// A print is in black and grey, leaves its title to the caption, and is measured in mm.
    pub(super) is_print: bool,
}

pub(super) const SLIDE: Size = Size {
    width: 1600.0,
    height: 900.0,
    margin: 60.0,
    text: 23.0,
    largest: 30.0,
    least: 17.0,
    is_print: false,
};

/// A unit is 0.14 mm, so a column is 84 mm wide and 235 mm high, with type of 7 and of 6 points.
const COLUMN: Size = Size {
    width: 600.0,
    height: 1680.0,
    margin: 4.0,
    text: 18.0,
    largest: 18.0,
    least: 15.0,
    is_print: true,
};

impl Size {
    /// The width between the margins.
    pub(super) const fn inner(self) -> f64 {
        self.width - 2.0 * self.margin
    }

    pub(super) fn is_upright(self) -> bool {
        self.height > self.width
    }

    /// The height at which the drawing starts, under any title.
    pub(super) fn top(self) -> f64 {
        if self.is_print { self.margin } else { 150.0 }
    }
}

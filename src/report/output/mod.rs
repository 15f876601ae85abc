//! Rows of results, and the formats in which they are written. Nothing here knows a command.

mod column;
mod escape;
mod field;
mod format;
mod latex;
mod markdown;
mod piecewise;
mod pivot;
mod records;
mod row;
mod sequence;
mod shape;
mod terminal;
mod text_table;
mod writer;

pub use column::Column;
pub(crate) use column::Type;
pub(crate) use escape::latex_text;
pub(crate) use field::Field;
pub use format::Format;
#[cfg(feature = "python")]
pub(crate) use pivot::Pivot;
pub(crate) use records::{conformed, csv_lines, plain, read_row};
pub use row::{Row, Value};
pub(crate) use shape::Shape;
pub use writer::Output;
pub(crate) use writer::written;

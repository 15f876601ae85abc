//! Tabular input, however people and their programs save it. Nothing here knows of cards.
//!
//! A [`Spreadsheet`] is a file of delimited text or a workbook. Each sheet of a workbook is turned
//! into delimited text with a line for each row, so that one parser serves both.

pub(super) mod cell;
mod file;
mod named;
pub(super) mod sheet;
mod workbook;

pub(crate) use cell::{mangled, unformatted};
pub(crate) use file::Spreadsheet;
pub(crate) use named::Schema;
pub(crate) use workbook::{is_workbook, refuse_workbook_name};

//! The language of pick rules: what each part does, and how a program is written for people and in Rhai.

mod closed_form;
mod lists;
mod program;
mod script;
mod words;
mod working;

pub(super) use closed_form::{ClosedForm, Progression, remainder};
pub(super) use lists::{Attribute, Filter, Hand, List, Order};
pub(super) use program::{Case, Measure, Number, Pick, Program, Selection, Term, Test, Total};
pub(super) use words::POSITIONS;

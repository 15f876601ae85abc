//! The commands, a file to a topic.
//!
//! A command is a table and a function. The function sees one value for each key; sweeps, limits,
//! formats, threads and exit codes are dealt with for it.
//!
//! An error ends a single run with its exit code, and becomes the `reason` of a row in a sweep.
//! A report may have any number of rows, and none leaves its point out of a sweep.

mod choice;
mod code;
mod compare;
mod conventions;
mod count;
mod decide;
mod draw;
mod export;
mod formula;
mod game;
mod identify;
mod inspect;
mod invent;
mod mend;
mod methods;
mod pile;
mod play;
pub(crate) mod practice;
mod quiz;
mod registry;
mod repertoire;
pub(crate) mod rules;
mod solve;
pub(crate) mod strategies;
mod verify;

use crate::request::Command;

/// Every command that asks a question, in the order of the help.
pub(crate) fn questions() -> impl Iterator<Item = &'static Command> {
    [
        compare::COMMANDS,
        decide::COMMANDS,
        formula::COMMANDS,
        solve::COMMANDS,
        verify::COMMANDS,
        mend::COMMANDS,
        export::COMMANDS,
        invent::COMMANDS,
        identify::COMMANDS,
        count::COMMANDS,
        play::COMMANDS,
        practice::COMMANDS,
        quiz::COMMANDS,
        repertoire::COMMANDS,
        pile::COMMANDS,
        game::COMMANDS,
        draw::COMMANDS,
        methods::COMMANDS,
    ]
    .into_iter()
    .flatten()
}

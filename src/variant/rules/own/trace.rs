//! The record of one call: the tests that it makes of its cards, in order.
//!
//! It belongs to the thread, so that a card can stay a plain value in every language.

use std::cell::{Cell, RefCell};

use super::term::{Field, Operator, Reads, Step, Term};

/// A path of more tests than this is not recorded further, and so is not remembered.
pub(super) const MAX_TESTS: usize = 400;

/// How a call is watched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// Only the kinds of thing that it reads are noted.
    Direct,
    /// It gets plain numbers, and each field that it reads is a test.
    Concrete,
    /// It gets [terms](Term), and each that it resolves is a test.
    Symbolic,
}

thread_local! {
    static MODE: Cell<Mode> = const { Cell::new(Mode::Direct) };
    /// The greatest value of each [`Field`].
    static MOST: Cell<[u32; 4]> = const { Cell::new([0; 4]) };
    static READS: Cell<Reads> = const { Cell::new(Reads::NOTHING) };
    static PATH: RefCell<Vec<Term>> = const { RefCell::new(Vec::new()) };
}

/// What a call gave and did.
pub(super) struct Trace<T> {
    pub(super) result: T,
    pub(super) path: Vec<Term>,
    pub(super) reads: Reads,
}

/// Runs `call` in a `mode`, on cards whose fields are at `most` these.
pub(super) fn trace<T>(mode: Mode, most: [u32; 4], call: impl FnOnce() -> T) -> Trace<T> {
    // A closure that starts parallel work may meet another call on this thread.
    let outer = (MODE.replace(mode), MOST.replace(most), READS.take(), PATH.take());
    let result = call();
    MODE.set(outer.0);
    MOST.set(outer.1);
    Trace { result, reads: READS.replace(outer.2), path: PATH.replace(outer.3) }
}

/// Whether the current call is to be given terms for the fields of its cards.
pub(crate) fn is_symbolic() -> bool {
    MODE.get() == Mode::Symbolic
}

/// `field` of the card in `slot`, which has this `value`, as a term.
pub(super) fn field(slot: Option<u8>, field: Field, value: u32) -> Term {
    let (value, most) = (i64::from(value), MOST.get()[field as usize].max(value).into());
    slot.map_or_else(|| value.into(), |slot| Term::of(Step::Field(slot, field), value, [0, most]))
}

/// Whether the tests of the current call are recorded. If not, this notes what it `reads`.
#[inline]
pub(super) fn is_recording(reads: Reads) -> bool {
    let is_direct = MODE.get() == Mode::Direct;
    if is_direct {
        READS.set(READS.get() | reads);
    }
    !is_direct
}

impl Term {
    /// Its value. What the code does next may depend on that, so it becomes a test of the path.
    pub(crate) fn resolve(&self) -> i64 {
        // A term that has one value on this deck needs no test, but may have others on a larger one.
        READS.set(READS.get() | self.formula.reads());
        if self.bounds[0] < self.bounds[1] {
            PATH.with_borrow_mut(|path| {
                if path.len() <= MAX_TESTS && path.iter().all(|it| it.formula != self.formula) {
                    path.push(self.clone());
                }
            });
        }
        self.value
    }

    /// Whether the comparison `operator` holds of two terms. It tests no more than that if it can.
    pub(crate) fn holds(operator: Operator, a: &Self, b: &Self) -> bool {
        match Self::apply(operator, a, b) {
            Some(test) => test.resolve() == 1,
            None => operator.apply(a.resolve(), b.resolve()) == 1,
        }
    }
}

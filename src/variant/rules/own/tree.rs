//! A user's function as a decision tree, which runs natively and on every thread.
//!
//! Code that is a function of its cards chooses each test by the results of the tests before. So each
//! call is a path: make this test, find this value, and so on to a result. The paths make a tree, and
//! any cards that lead to a leaf have that leaf's result without a call. The tree grows by one path
//! whenever some cards lead out of it, so the code only ever runs on real cards.
//!
//! A new path is traced twice. The first time the code gets [terms](super::Term), and its tests are
//! whole comparisons such as `a.rank < b.rank`, which gives few paths. The second time it gets plain
//! numbers, and must give the same result. If it cannot work on terms, the path goes on from where
//! that failed, with a test for each field that the second call read. Where that makes too many
//! branches, the tree ends in a leaf that calls the code.
//!
//! The first results that a tree gives, and a seeded sample of the rest, are put to the code again.

use std::hash::BuildHasher;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU64, AtomicUsize};
use std::sync::{Mutex, OnceLock, PoisonError};

use arrayvec::ArrayVec;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::face::Face;
use super::functions::{Functions, Role};
use super::reply::Form;
use super::term::{Field, Formula, Reads, Term};
use super::trace::{MAX_TESTS, Mode, Trace, trace};
use crate::cards::Deck;
use crate::rules::MAX_HAND;

/// The most branches of a tree, and the most ways to answer the many-valued tests of one path.
const MAX_BRANCHES: usize = 1 << 22;
const MAX_WAYS: u64 = 1 << 20;
/// So many results are put to the code again, and after them one in so many.
const AUDITED_FIRST: usize = 1000;
const AUDITED_ONE_IN: u64 = 4096;

/// Calls the function on these cards. A failure starts with its file and line.
pub(crate) type Call<'a> = &'a dyn Fn(&[Face]) -> Result<Form, String>;

/// The tree of each function of a variant, by [`Role`].
pub(crate) type Trees = [OnceLock<Tree>; Role::OF_RULES.len()];

pub(super) type Link = OnceLock<Box<Node>>;

pub(super) enum Node {
    /// A branch for each value of the test, from its least.
    Test(Test, Box<[Link]>),
    Leaf(Form),
    /// The code failed on terms here, for this cause. What follows tests the fields that it reads.
    Concrete(String, Link),
    /// From here the code is called.
    Call,
}

pub(super) struct Test {
    /// The same for equal formulas.
    pub(super) number: u32,
    pub(super) formula: Formula,
    pub(super) least: i64,
    pub(super) slots: u64,
}

impl Test {
    #[inline]
    pub(super) fn branch(&self, faces: &[Face]) -> usize {
        (self.formula.value(|slot, field| faces[slot].peek(field)) - self.least) as usize
    }
}

/// The tree of one function under one set of rules.
#[derive(Default)]
pub(crate) struct Tree {
    pub(super) root: Link,
    /// The greatest value of each field, and whether the code can work on terms.
    most: [u32; 4],
    takes_terms: bool,
    numbers: Mutex<FxHashMap<Formula, u32>>,
    branches: AtomicUsize,
    audited: AtomicUsize,
    reads: AtomicU8,
    slots: AtomicU64,
    /// Why some calls cannot be spared, once that is so. It is empty if the code simply reads too much.
    obstacle: OnceLock<String>,
}

impl Tree {
    pub(crate) fn new(deck: &Deck, orientations: u32, takes_terms: bool) -> Self {
        Self { most: Face::greatest(deck, orientations), takes_terms, ..Self::default() }
    }

    /// All that the results so far have depended on.
    pub(crate) fn reads(&self) -> Reads {
        Reads(self.reads.load(Relaxed))
    }

    /// The mask of the slots that they have depended on.
    pub(super) fn slots(&self) -> u64 {
        if self.obstacle.get().is_some() { u64::MAX } else { self.slots.load(Relaxed) }
    }

    /// Why the code, which is `role` among these `functions`, has to be called for each result.
    pub(crate) fn slowness(&self, functions: &Functions, role: Role) -> Option<String> {
        let (cause, name) = (self.obstacle.get()?, role.name());
        Some(match cause.split(" (given ").next().filter(|cause| !cause.is_empty()) {
            Some(cause) => format!(
                "{name} is called on every list of cards, which is slow, because tracing it failed at {cause}"
            ),
            None => format!(
                "{}: {name} tells too many lists of cards apart to be traced, so it is called on each, which is slow",
                functions.origin(role)
            ),
        })
    }

    /// What `read` makes of the result of the function on `faces`. It is given a form, and the
    /// cards on which that has the right [value](Form::value).
    #[inline]
    pub(crate) fn read<T>(
        &self,
        faces: &[Face],
        call: Call,
        read: impl FnOnce(&Form, &[Face]) -> T,
    ) -> Result<T, String> {
        let (mut link, mut concrete) = (&self.root, None);
        let called = loop {
            link = match link.get().map(Box::as_ref) {
                Some(Node::Test(test, branches)) => &branches[test.branch(faces)],
                Some(Node::Concrete(cause, next)) => concrete.insert((next, &**cause)).0,
                Some(Node::Leaf(form)) => {
                    self.audit(form, faces, call)?;
                    return Ok(read(form, faces));
                }
                Some(Node::Call) => break self.call(faces, call)?,
                None => break self.grow(concrete, faces, call)?,
            }
        };
        Ok(read(&called, &[]))
    }

    fn run(&self, mode: Mode, faces: &[Face], call: Call) -> Trace<Result<Form, String>> {
        let slots = faces.iter().enumerate().map(|(slot, face)| face.in_slot(slot));
        let faces: ArrayVec<Face, MAX_HAND> = slots.collect();
        trace(mode, self.most, || call(&faces))
    }

    fn note(&self, reads: Reads) {
        if !reads.is_within(self.reads()) {
            self.reads.fetch_or(reads.0, Relaxed);
        }
    }

    fn call(&self, faces: &[Face], call: Call) -> Result<Form, String> {
        let Trace { result, reads, .. } = self.run(Mode::Direct, faces, call);
        self.note(reads | result.as_ref().map_or(Reads::NOTHING, Form::reads));
        result
    }

    #[inline]
    fn audit(&self, form: &Form, faces: &[Face], call: Call) -> Result<(), String> {
        let hash = |all: u64, face: &Face| FxBuildHasher.hash_one((all, face.peek(Field::Index)));
        let is_due = (self.audited.load(Relaxed) < AUDITED_FIRST
            && self.audited.fetch_add(1, Relaxed) < AUDITED_FIRST)
            || faces.iter().fold(0, hash).is_multiple_of(AUDITED_ONE_IN);
        if is_due && self.run(Mode::Direct, faces, call).result?.value(&[]) != form.value(faces) {
            return Err(two_answers());
        }
        Ok(())
    }

    /// Adds the path of `faces`, and gives their result. If they have passed a place where terms
    /// failed, `concrete` has the link that follows it and the cause.
    #[cold]
    fn grow(
        &self,
        concrete: Option<(&Link, &str)>,
        faces: &[Face],
        call: Call,
    ) -> Result<Form, String> {
        if self.branches.load(Relaxed) > MAX_BRANCHES {
            self.obstacle.get_or_init(|| concrete.map_or("", |it| it.1).into());
            return self.call(faces, call);
        }
        let plain = self.run(Mode::Concrete, faces, call);
        let form = plain.result?;
        let is_sound = |other: &Form| other.value(faces) == form.value(&[]);
        let (mut start, mut cause) = concrete.unwrap_or((&self.root, ""));
        if concrete.is_none() && self.takes_terms {
            let Trace { result, path, reads } = self.run(Mode::Symbolic, faces, call);
            let failure = match result {
                Ok(leaf) if is_sound(&leaf) => {
                    self.note(reads | leaf.reads());
                    return self.add(start, &path, Node::Leaf(leaf), "").map(|_| form);
                }
                Ok(_) => "a place that tells the fields of cards from other numbers".into(),
                Err(failure) => failure,
            };
            self.note(reads | plain.reads);
            match self.add(start, &path, Node::Concrete(failure, Link::new()), "")? {
                Node::Concrete(failure, next) => (start, cause) = (next, failure),
                _ => return Ok(form),
            }
        }
        self.note(plain.reads | form.reads());
        // A card that the code has kept from another call is in no slot of this one.
        let end = if is_sound(&form) { Node::Leaf(form.clone()) } else { self.end_in_call(cause) };
        self.add(start, &plain.path, end, cause).map(|_| form)
    }

    /// Follows `path` from `link`, adding the nodes that it lacks and then `end`, and gives the node at
    /// which it ends. A path that is too wide or too long ends sooner, in a call, for this `cause`.
    fn add<'a>(
        &self,
        mut link: &'a Link,
        path: &[Term],
        end: Node,
        cause: &str,
    ) -> Result<&'a Node, String> {
        let mut ways = 1_u64;
        for (term, depth) in path.iter().zip(0..) {
            let width = term.bounds[1].abs_diff(term.bounds[0]) + 1;
            ways = ways.saturating_mul(if width > 2 { width } else { 1 });
            if ways > MAX_WAYS || depth == MAX_TESTS {
                return Ok(link.get_or_init(|| Box::new(self.end_in_call(cause))));
            }
            link = match &**link.get_or_init(|| self.node(term, width as usize)) {
                Node::Test(test, branches) if test.formula == term.formula => {
                    &branches[(term.value - test.least) as usize]
                }
                _ => return Err(two_answers()),
            };
        }
        match &**link.get_or_init(|| Box::new(end)) {
            Node::Test(..) => Err(two_answers()),
            end => Ok(end),
        }
    }

    fn end_in_call(&self, cause: &str) -> Node {
        self.obstacle.get_or_init(|| cause.into());
        Node::Call
    }

    fn node(&self, term: &Term, width: usize) -> Box<Node> {
        // A node takes as much memory as a few branches.
        self.branches.fetch_add(width + 4, Relaxed);
        let mut numbers = self.numbers.lock().unwrap_or_else(PoisonError::into_inner);
        let next = numbers.len() as u32;
        let entry = numbers.entry(term.formula.clone());
        let (formula, number) = (entry.key().clone(), *entry.or_insert(next));
        let test = Test { number, slots: formula.slots(), formula, least: term.bounds[0] };
        self.slots.fetch_or(test.slots, Relaxed);
        Box::new(Node::Test(test, (0..width).map(|_| Link::new()).collect()))
    }
}

fn two_answers() -> String {
    "the code gave two answers for the same cards; it must depend on the cards alone".into()
}

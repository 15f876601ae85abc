//! The answers of [`decide`](super::decide) and of [`limit`](super::limit()).

use std::fmt;

use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::One;
use petgraph::graph::DiGraph;

use super::class_graph::ClassGraph;
use super::exchange::Exchanges;
use super::route::Method;
use super::words::Class;
use crate::{Control, Error, Result};

/// Whether some strategy wins every hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Verdict {
    /// One does.
    Feasible,
    /// It is proved that none does.
    Infeasible,
    /// None is known and none is ruled out, which happens with face-down cards, against a heckler
    /// where the largest code is not known, and when the general solver runs out of time.
    Unknown,
}

/// The verdict as one lower-case word.
impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// A Hall violator: hands that outnumber all the messages they can show, by as much as any do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Obstruction {
    pub(super) hands: BigUint,
    pub(super) messages: BigUint,
}

impl Obstruction {
    /// The number of those hands.
    pub fn hands(&self) -> &BigUint {
        &self.hands
    }

    /// The number of messages that they can show.
    pub fn messages(&self) -> &BigUint {
        &self.messages
    }
}

/// The answer of [`decide`](super::decide), with its evidence.
#[derive(Clone, Debug)]
pub struct Decision {
    pub(crate) method: Method,
    pub(super) verdict: Verdict,
    pub(super) hands: BigUint,
    pub(super) messages: BigUint,
    pub(super) reason: String,
    pub(super) best: Option<(BigUint, BigRational)>,
    pub(super) at_most: Option<BigUint>,
    pub(super) obstruction: Option<Obstruction>,
    pub(super) graph: Option<ClassGraph>,
}

impl Decision {
    /// A decision that knows of the best strategy only what its `verdict` implies.
    pub(super) fn new(
        method: Method,
        verdict: Verdict,
        (hands, messages): (BigUint, BigUint),
        reason: String,
    ) -> Self {
        let best = (verdict == Verdict::Feasible).then(|| (hands.clone(), BigRational::one()));
        let (at_most, obstruction, graph) = (None, None, None);
        Self { method, verdict, hands, messages, reason, best, at_most, obstruction, graph }
    }

    /// Whether some strategy wins every hand.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The distinct situations that the assistant can face.
    pub fn hands(&self) -> &BigUint {
        &self.hands
    }

    /// The different-looking layouts that are legal for at least one hand, counted once for each
    /// guess. Against a heckler only the words of a code count.
    pub fn messages(&self) -> &BigUint {
        &self.messages
    }

    /// The most [`hands`](Self::hands) that a strategy wins. With face-down cards, or a code that is
    /// not proved largest, it may be known only when it is all of them.
    pub fn matched(&self) -> Option<&BigUint> {
        self.best.as_ref().map(|(matched, _)| matched)
    }

    /// Where the general solver has not proved its table best, a number of hands that no strategy can
    /// pass. [`matched`](Self::matched) and the win rate are then those of the best that it found.
    pub fn at_most(&self) -> Option<&BigUint> {
        self.at_most.as_ref()
    }

    /// The best chance of winning with a shuffled deck, known whenever
    /// [`matched`](Self::matched) is. One strategy attains both.
    pub fn win_rate(&self) -> Option<&BigRational> {
        self.best.as_ref().map(|(_, rate)| rate)
    }

    /// Why face-up rules are infeasible. Its excess of hands is the number that must be lost.
    pub fn obstruction(&self) -> Option<&Obstruction> {
        self.obstruction.as_ref()
    }

    /// The grounds for the verdict, in words.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// The [`reason`](Self::reason), if it proves that some hand must be lost.
    pub(crate) fn shortfall(&self) -> Option<String> {
        (self.verdict == Verdict::Infeasible).then(|| self.reason.clone())
    }

    /// The classes of hands, then of messages. An edge joins hands to messages that they can show,
    /// with the number that a best strategy plays so. Face-down rules have no such graph, and nor has
    /// a variant of one's own that is not decided on classes.
    pub fn class_graph(&self, control: &Control) -> Result<DiGraph<Class, BigUint>> {
        control.advance(0)?;
        Ok(self.graph()?.described())
    }

    /// The classes of that graph that differ only by suits which a user's constraint treats alike.
    pub(crate) fn exchanges(&self, control: &Control) -> Result<Exchanges> {
        self.graph()?.classes.exchanges(control)
    }

    fn graph(&self) -> Result<&ClassGraph> {
        let cause = match self.method {
            Method::Bounds => "with ‹face_down›, whose strategies are not matchings",
            _ => "for this ‹rule›, since it was not decided on classes of alike hands",
        };
        let no_graph = || Error::Unsupported(format!("there is no class graph {cause}"));
        self.graph.as_ref().ok_or_else(no_graph)
    }
}

/// How large a deck can be. Every deck up to [`lower`](Self::lower) that can be dealt has a
/// strategy that always wins, and none above [`upper`](Self::upper) has.
///
/// With jokers, whose indices change with the deck, a variant of one's own may fail below `lower` too.
/// The [`reason`](Self::reason) then lists the decks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limit {
    pub(super) lower: BigUint,
    pub(super) upper: BigUint,
    pub(super) reason: String,
}

impl Limit {
    /// The largest deck known to work, jokers included; zero if none does.
    pub fn lower(&self) -> &BigUint {
        &self.lower
    }

    /// The largest deck that is not ruled out; zero if all are.
    pub fn upper(&self) -> &BigUint {
        &self.upper
    }

    /// Whether the two ends meet, as they do with all cards face up, short of a heckler's code that is
    /// not proved largest or a rule of one's own that could not be tried on every deck.
    pub fn is_exact(&self) -> bool {
        self.lower == self.upper
    }

    /// What each end rests on, in words.
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

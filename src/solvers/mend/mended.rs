//! A mended table, how it came about, and why it can go no further.

use itertools::Itertools;

use crate::Result;
use crate::cards::Notation;
use crate::rules::{Answer, Message, Play, Rules, Situation};
use crate::strategy::{Strategy, Table};
use crate::words::{counted, grouped, numbered};

/// The most paths of each kind that are told, and the most hands or layouts in a list.
const MOST: usize = 50;

/// A table that wins as many hands as any can. As a [`Strategy`] it can be replayed and written.
#[derive(Debug)]
pub struct Mended {
    pub(super) table: Table,
    pub(super) steps: Vec<Step>,
    pub(super) changed: u64,
    pub(super) violator: (Vec<usize>, Vec<Message>),
}

/// A [`Move`] by the numbers of its hand and its layouts in the graph.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) hand: usize,
    pub(super) from: Option<usize>,
    pub(super) to: usize,
}

/// One step of an augmenting path: a hand takes a layout, and gives up any that it had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    /// The hand that moves.
    pub situation: Situation,
    /// The layout that it had; `None` at the start of a path.
    pub from: Option<Message>,
    /// The layout that it takes.
    pub to: Message,
}

/// Hands that outnumber the answers to all the layouts that they can show, by as many as are lost.
#[derive(Clone, Copy, Debug)]
pub struct Violator<'a>(&'a Mended);

impl Mended {
    fn situation(&self, hand: usize) -> Situation {
        self.table.graph.situations().get(hand as u64)
    }

    /// The hands that it has a row for.
    pub fn wins(&self) -> u64 {
        self.table.entries().unwrap_or(0)
    }

    /// Those of them that the first table lost.
    pub fn added(&self) -> u64 {
        self.steps.iter().filter(|step| step.from.is_none()).count() as u64
    }

    /// The hands that the first table won, and that now have another layout.
    pub fn changed(&self) -> u64 {
        self.changed
    }

    /// An augmenting path for each hand that was added, in the order taken. That hand moves first,
    /// each later one gives up the layout that the one before takes, and the last finds one free.
    pub fn paths(&self) -> impl Iterator<Item = Vec<Move>> + '_ {
        let message = |layout| self.table.graph.message(layout);
        let told = move |step: &Step| {
            let (situation, from) = (self.situation(step.hand), step.from.and_then(message));
            Some(Move { situation, from, to: message(step.to)? })
        };
        let paths = self.steps.chunk_by(|_, next| next.from.is_some());
        paths.map(move |path| path.iter().filter_map(told).collect())
    }

    /// Why some hands are still lost; `None` if none is.
    pub fn violator(&self) -> Option<Violator<'_>> {
        (!self.violator.0.is_empty()).then_some(Violator(self))
    }

    /// The paths, a numbered line each. Those of one step do not crowd out the others.
    pub(crate) fn trace(&self, notation: &Notation) -> String {
        let mut counts = [0; 2];
        let told = self.paths().filter(|path| {
            counts[usize::from(path.len() > 1)] += 1;
            counts[usize::from(path.len() > 1)] <= MOST
        });
        let lines = told.map(|path| {
            let steps = path.iter().map(|step| {
                let hand = step.situation.describe(self.rules(), notation);
                let lead = if step.from.is_some() { "from {}, which" } else { "The hand {}" };
                format!("{} takes {}", lead.replace("{}", &hand), step.to.to_text(notation))
            });
            format!("{}, which was free.", steps.format(" "))
        });
        let lines = lines.collect_vec();
        match self.added() - lines.len() as u64 {
            0 if lines.is_empty() => "No hand can be added, so there is no path.\n".into(),
            0 => numbered(&lines, 0),
            more => format!("{}and {}\n", numbered(&lines, 0), counted(more, "more path")),
        }
    }
}

impl<'a> Violator<'a> {
    /// The hands.
    pub fn situations(self) -> impl ExactSizeIterator<Item = Situation> + 'a {
        self.0.violator.0.iter().map(move |&hand| self.0.situation(hand))
    }

    /// Every layout that any of them can show, in order.
    pub fn messages(self) -> impl ExactSizeIterator<Item = Message> + 'a {
        self.0.violator.1.iter().cloned()
    }

    /// Why it is one, in a clause.
    pub(crate) fn summary(self) -> String {
        let hands = counted(self.situations().len(), "hand");
        match (self.messages().len(), self.0.rules().guesses()) {
            (0, _) => format!("{hands} can show no layout"),
            (layouts, 1) => format!("{hands} can show only {}", counted(layouts, "layout")),
            (layouts, guesses) => {
                let layouts = counted(layouts, "layout");
                format!("{hands} can show only {layouts}, with {guesses} guesses at each")
            }
        }
    }

    /// Its hands and its layouts, a paragraph each.
    pub(crate) fn members(self, notation: &Notation) -> String {
        let hands = self.situations().map(|hand| hand.describe(self.0.rules(), notation));
        let layouts = self.messages().map(|message| message.to_text(notation));
        [list("hands", hands), list("layouts", layouts)].concat()
    }
}

fn list(name: &str, items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().checked_sub(MOST).filter(|&more| more > 0);
    let items = items.take(MOST).chain(more.map(|more| format!("and {} more", grouped(&more))));
    // The cards of one item stay on one line.
    let text = items.map(|item| item.replace(' ', "\u{a0}")).pad_using(1, |_| "none".into());
    let name = format!("{name:9}");
    let lines = textwrap::Options::new(100).initial_indent(&name).subsequent_indent("         ");
    textwrap::fill(&{ text }.join("; "), lines).replace('\u{a0}', " ") + "\n"
}

impl Strategy for Mended {
    fn rules(&self) -> &Rules {
        self.table.rules()
    }

    fn encode(&self, situation: &Situation) -> Result<Option<Play>> {
        let as_seen = |play: Play| Play { message: self.rules().seen(play.message), ..play };
        Ok(self.table.play(situation).map(as_seen))
    }

    fn decode(&self, message: &Message) -> Result<Option<Answer>> {
        self.table.decode(message)
    }

    fn guess(&self, message: &Message, nth: u64) -> Result<Option<Answer>> {
        self.table.guess(message, nth)
    }

    fn entries(&self) -> Option<u64> {
        self.table.entries()
    }
}

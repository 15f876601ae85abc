//! Which cells of a row hold the layout, the hidden cards, the hand and the value, as the headings
//! say in the words that people use.

use std::borrow::Cow;

use csv::StringRecord;
use itertools::Itertools;

use self::Role::{Hand, Hidden, Shown, Value};
use crate::files::spreadsheet::cell::{is_blank, names, unformatted, unwrapped};
use crate::rules::Rules;

/// What a column of a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Shown,
    Hidden,
    Hand,
    Value,
}

impl Role {
    pub(super) const ALL: [Self; 4] = [Shown, Hidden, Hand, Value];

    /// The heading that is written.
    pub(super) fn name(self) -> &'static str {
        ["shown", "hidden", "hand", "value"][self as usize]
    }

    /// How many cards, or values, it holds.
    pub(super) fn due(self, rules: &Rules) -> usize {
        [rules.places(), rules.hidden(), rules.hand(), 1][self as usize]
    }
}

/// The words for each role.
const WORDS: [&str; 4] = [
    "shown show shows showing displayed display visible revealed laid layout message faceup seen \
     arrangement sequence",
    "hidden hide hides hiding secret concealed mystery missing answer guess",
    "hand dealt deal",
    "value extra",
];
/// Words that add nothing to a heading.
const FILLERS: &str = "cards card the of to in order ordered out by assistant guesser magician s";
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth";

/// How plainly a heading names its role. Of several columns, the plainest is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Wording {
    /// `shown`.
    Exact,
    /// `shown2` or `shown.1`.
    Numbered,
    /// `Shown cards`, `layout`.
    Other,
    /// `second` or `card 2`, which says only where the card lies.
    Place,
}

/// A heading that names a role.
#[derive(Clone, Copy)]
struct Heading {
    place: usize,
    role: Role,
    wording: Wording,
    /// Any number in it.
    number: Option<usize>,
}

impl Heading {
    fn read((place, cell): (usize, &str)) -> Option<Self> {
        if let Some(role) = Role::ALL.into_iter().find(|role| names(cell, role.name())) {
            return Some(Self { place, role, wording: Wording::Exact, number: None });
        }
        let text = cell.split('(').next().unwrap_or_default().to_ascii_lowercase();
        let (mut roles, mut number, mut plain) = (Vec::new(), None, true);
        let letters: String = text.chars().filter(|c| c.is_alphanumeric()).collect();
        let mut rest = letters.as_str();
        while !rest.is_empty() {
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            if digits > 0 {
                (number, rest) = (rest[..digits].parse().ok(), &rest[digits..]);
                let ordinal =
                    ["st", "nd", "rd", "th"].iter().find_map(|end| rest.strip_prefix(end));
                rest = ordinal.filter(|_| !rest.starts_with("the")).unwrap_or(rest);
                continue;
            }
            let known = WORDS.into_iter().chain([FILLERS, ORDINALS]).flat_map(|it| it.split(' '));
            let word = known.filter(|word| rest.starts_with(word)).max_by_key(|word| word.len())?;
            let role =
                Role::ALL.into_iter().find(|&it| WORDS[it as usize].split(' ').contains(&word));
            roles.extend(role);
            number = ORDINALS.split(' ').position(|known| known == word).map(|i| i + 1).or(number);
            plain &= role.is_some_and(|role| role.name() == word);
            rest = &rest[word.len()..];
        }
        roles.dedup();
        let (role, wording) = match roles[..] {
            [role] if plain && number.is_some() => (role, Wording::Numbered),
            [role] => (role, Wording::Other),
            [] if number.is_some() && letters.contains(char::is_alphabetic) => {
                (Shown, Wording::Place)
            }
            _ => return None,
        };
        Some(Self { place, role, wording, number })
    }
}

/// Whether `cell` is a heading, or those of several columns.
pub(super) fn is_heading(cell: &str) -> bool {
    Heading::read((0, cell)).is_some()
}

/// Whether `header` has both `shown` and `hidden`, as they are written.
pub(super) fn is_exact(header: &StringRecord) -> bool {
    [Shown, Hidden].iter().all(|role| header.iter().any(|cell| names(cell, role.name())))
}

/// The columns of one table, by [`Role`]. A role has several where each holds one card.
pub(super) struct Block([Vec<usize>; 4]);

impl Block {
    /// The columns of a table with these `headings`.
    fn new(headings: &[Heading], rules: &Rules) -> Self {
        Self(Role::ALL.map(|role| {
            let own = headings.iter().filter(|it| it.role == role).collect_vec();
            let adjacent = own.iter().tuple_windows().all(|(a, b)| a.place + 1 == b.place);
            match own.iter().filter(|it| it.number.is_none()).min_by_key(|it| it.wording) {
                Some(whole) if own.len() != role.due(rules) || !adjacent => vec![whole.place],
                _ => own.iter().sorted_by_key(|it| it.number).map(|it| it.place).collect(),
            }
        }))
    }

    pub(super) fn has(&self, role: Role) -> bool {
        !self.0[role as usize].is_empty()
    }

    /// The text of each role in `record`, empty where there is none.
    #[inline]
    pub(super) fn cells<'a>(&self, record: &'a StringRecord) -> [Cow<'a, str>; 4] {
        let cell = |&place: &usize| record.get(place).map(unwrapped).filter(|cell| !is_blank(cell));
        self.0.each_ref().map(|places| match &places[..] {
            [] => "".into(),
            [place] => cell(place).unwrap_or_default().into(),
            _ => places.iter().filter_map(cell).map(unformatted).join(" ").into(),
        })
    }
}

/// The tables that lie side by side in a sheet, and the columns that belong to none.
pub(super) struct Columns {
    pub(super) blocks: Vec<Block>,
    /// What each column is, up to the end of the header.
    pub(super) uses: Vec<Use>,
}

/// What a column is to the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Use {
    Read,
    /// It is somebody's own: it has another heading, or it numbers the rows.
    Own,
    /// Nothing says what it holds.
    Unnamed,
}

impl Columns {
    /// The columns that `header` names, if it names those of a table.
    pub(super) fn named_by(header: &StringRecord, rules: &Rules) -> Option<Self> {
        let mut headings = header.iter().enumerate().filter_map(Heading::read).collect_vec();
        // Beside `shown` and `hidden`, a column such as `answer` is somebody's own.
        if is_exact(header) {
            headings.retain(|it| it.wording <= Wording::Numbered);
        }
        let worded =
            |role| headings.iter().any(|it| it.role == role && it.wording != Wording::Place);
        // Beside a layout, `card 1` and its like can only be the hand.
        if worded(Shown) {
            let is_hand = !worded(Hand) && !worded(Hidden);
            headings.retain(|it| it.wording != Wording::Place || is_hand);
            headings
                .iter_mut()
                .filter(|it| it.wording == Wording::Place)
                .for_each(|it| it.role = Hand);
        }
        let blocks = tables(headings).iter().map(|table| Block::new(table, rules)).collect_vec();
        let read = || blocks.iter().flat_map(|block| block.0.iter().flatten().copied());
        let first = read().min()?;
        let is_unnamed = |cell: &str| cell.trim().is_empty() || cell.starts_with("Unnamed");
        let kind =
            |(at, cell)| if at > first && is_unnamed(cell) { Use::Unnamed } else { Use::Own };
        let mut uses = header.iter().enumerate().map(kind).collect_vec();
        read().for_each(|place| uses[place] = Use::Read);
        Some(Self { blocks, uses })
    }

    /// One table with a column for each of `roles`, in order.
    pub(super) fn in_order(roles: &[Role]) -> Self {
        let block = Block(Role::ALL.map(|role| roles.iter().positions(|&r| r == role).collect()));
        Self { blocks: vec![block], uses: vec![Use::Read; roles.len()] }
    }

    /// These columns after so many of `row_names`, which R writes with no heading. If they are `spread`,
    /// the delimiter also parts the cards, so that each is a cell of its own.
    pub(super) fn widened(&self, row_names: usize, spread: bool, rules: &Rules) -> Self {
        let mut widths = vec![1; self.uses.len()];
        for (role, places) in self.blocks.iter().flat_map(|block| Role::ALL.iter().zip(&block.0)) {
            if spread && let [place] = places[..] {
                widths[place] = role.due(rules);
            }
        }
        let (mut uses, mut spans) = (vec![Use::Own; row_names], Vec::new());
        for (&kind, width) in self.uses.iter().zip(widths) {
            spans.push(uses.len()..uses.len() + width);
            uses.resize(uses.len() + width, kind);
        }
        let moved = |places: &Vec<usize>| places.iter().flat_map(|&at| spans[at].clone()).collect();
        let blocks = self.blocks.iter().map(|block| Block(block.0.each_ref().map(moved)));
        Self { blocks: blocks.collect(), uses }
    }

    /// A role whose very name heads a column that is read and one that is not.
    pub(super) fn named_twice(&self, header: &StringRecord) -> Option<Role> {
        let unread = |role: &Role| {
            let places = header.iter().positions(|cell| names(cell, role.name())).collect_vec();
            places.len() > 1 && places.iter().any(|&place| self.uses[place] != Use::Read)
        };
        Role::ALL.into_iter().find(unread)
    }
}

/// The headings of each table. The next starts where a role comes back after a whole table.
fn tables(headings: Vec<Heading>) -> Vec<Vec<Heading>> {
    let has = |table: &[Heading], role| table.iter().any(|heading| heading.role == role);
    let is_whole =
        |table: &[Heading]| has(table, Shown) && (has(table, Hidden) || has(table, Hand));
    let (mut tables, mut table) = (Vec::new(), Vec::<Heading>::new());
    for heading in headings {
        let goes_on = table.last().is_some_and(|last| last.role == heading.role);
        if !goes_on && has(&table, heading.role) && is_whole(&table) {
            tables.push(std::mem::take(&mut table));
        }
        table.push(heading);
    }
    // What is left over may complete the table before it, as `hidden` does after `shown,hand,shown2`.
    match tables.last_mut() {
        Some(last) if !is_whole(&table) => last.extend(table),
        _ => tables.extend(is_whole(&table).then_some(table)),
    }
    tables
}

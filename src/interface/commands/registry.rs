//! The strategies that have names. A new construction is one more entry here.

use super::conventions::{self, CODE, DIRECTION, KEY_POSITION, convention};
use crate::invent::Invented;
use crate::request::{Key, Params};
use crate::rules::Rules;
use crate::solve::{Found, Settings};
use crate::strategy::{Cyclic, Direct, Mulcahy, Offset, Strategy, Sum};
use crate::{Control, Result};

/// A strategy that a word stands for.
#[derive(Debug)]
pub(crate) struct Named {
    /// The first is the one that output uses.
    pub(crate) names: &'static [&'static str],
    /// The conventions that it follows.
    pub(crate) follows: &'static [&'static [Key]],
    /// What to tell someone who plays it under rules that defeat it.
    pub(crate) advice: fn(&Rules) -> Option<String>,
    pub(crate) build: Build,
}

type Build = fn(&Params, &Control) -> Result<Box<dyn Strategy>>;

pub(crate) const CYCLIC: &str = "cyclic";
pub(crate) const MATCHING: &str = "matching";

pub(crate) const STRATEGIES: &[Named] = &[
    Named {
        names: &[CYCLIC, "cyclic-13", "cheney"],
        follows: &[conventions::ORDER, &[KEY_POSITION, DIRECTION, CODE]],
        advice: |rules| {
            let most = rules.hand() - 1;
            (rules.deck().suits()? as usize > most).then(|| {
                format!("cyclic needs two cards of one suit in every hand; try ‹suits={most}›")
            })
        },
        build: |params, _| boxed(Cyclic::new(&params.rules()?, &convention(params)?)),
    },
    compares(&["sum"], |params, _| boxed(Sum::new(&params.rules()?, &convention(params)?))),
    compares(&["offset"], |params, _| boxed(Offset::new(&params.rules()?, &convention(params)?))),
    compares(&["direct"], |params, _| boxed(Direct::new(&params.rules()?, &convention(params)?))),
    fixed(&["mulcahy"], |params, _| {
        boxed(Mulcahy::new(&params.rules_builder()?.face_down(true).build()?))
    }),
    fixed(&["repeated-sum"], |params, _| boxed(Invented::repeated_sum(&params.rules()?))),
    fixed(&["suit-sum"], |params, _| boxed(Invented::suit_sum(&params.rules()?))),
    fixed(&["long-suit"], |params, _| boxed(Invented::long_suit(&params.rules()?))),
    fixed(&["pairs"], |params, _| boxed(Invented::pairs(&params.rules()?))),
    fixed(&[MATCHING], searched),
];

/// A strategy that follows no convention.
const fn fixed(names: &'static [&'static str], build: Build) -> Named {
    Named { names, follows: &[], advice: |_| None, build }
}

/// One that follows the conventions on how cards compare.
const fn compares(names: &'static [&'static str], build: Build) -> Named {
    Named { follows: &[conventions::ORDER], ..fixed(names, build) }
}

/// All that are rules, and need no search.
pub(crate) fn learnable() -> impl Iterator<Item = &'static Named> {
    STRATEGIES.iter().filter(|named| named.names[0] != MATCHING)
}

fn boxed(strategy: Result<impl Strategy + 'static>) -> Result<Box<dyn Strategy>> {
    Ok(Box::new(strategy?))
}

/// The same table on every call, so that `encode` and `decode` agree: no seed, no time limit.
fn searched(params: &Params, control: &Control) -> Result<Box<dyn Strategy>> {
    let found = Found::search(&params.rules()?, &Settings::default(), control)?;
    control.advance(0).map(|()| found.into_strategy())
}

//! The keys and columns of the `pile` command.

use crate::commands::rules::{PACK, RANKS};
use crate::output::{Column, Type};
use crate::pile::Failure;
use crate::request::{Key, Kind, keys};

const fn numbers(name: &'static str, help: &'static str) -> Key {
    Key::new(name, Kind::Numbers, help).placeholder("N")
}

const fn words(name: &'static str, words: &'static [&'static str], help: &'static str) -> Key {
    Key::new(name, Kind::Choice(words), help)
}

const PRESET: Key = Key::new(
    "preset",
    Kind::Words,
    "sixteenth, fourteenth, seventh, thirty-third, thirteen, countdown, three-piles-left, dudeney \
     or piquet; several, or `all` [sixteenth]",
)
.placeholder("NAME");
const DECK: Key = numbers("deck", "Cards, jokers included; 53 and 54 have jokers [52]");
const SUITS: Key = numbers("suits", "Suits, as even as possible [4]");
const JOKERS: Key = numbers("jokers", "How many of the cards are jokers [0]");
const LOWEST: Key = numbers("lowest", "The rank that follows the ace: 7 in a piquet deck [2]");
const ACE: Key = numbers("ace", "The value of an ace [1]");
const COURT: Key = numbers("court", "The value of J, Q and K, or `rank` for 11, 12, 13 [rank]")
    .or_word("rank")
    .placeholder("rank|N");
const JOKER: Key = numbers("joker", "The value of a joker, or `free` if it is called [free]")
    .or_word("free")
    .placeholder("free|N");
const JOKER_MAX: Key = numbers("joker_max", "The highest value that a joker may be called [13]");
const RESERVE: Key = numbers("reserve", "Cards that the performer sees and sets apart [26]");
const SETUP: Key = words(
    "setup",
    &["top", "bottom", "aside"],
    "The reserve is dealt off the top, is the bottom of the deck, or is set aside and put back on \
     top for a count from the bottom [top]",
);
const PILES: Key = numbers("piles", "Piles that count, or `all` for as many as fit [3]")
    .or_word("all")
    .placeholder("all|N");
const TARGET: Key = numbers("target", "The number that a pile is counted up to or down from [13]");
const COUNT: Key =
    words("count", &["up", "down"], "Count up from a head, or down until a card agrees [up]");
const HEADS: Key = words(
    "heads",
    &["picked", "dealt", "kept"],
    "Heads are picked from the hand, turn up in the deal, or are kept out of all piles [picked]",
);
const POOL: Key =
    numbers("pool", "Pick heads from this many top cards, and put the others underneath [hand]")
        .or_word("hand")
        .placeholder("hand|N");
const SHORT: Key = words(
    "short",
    &["borrow", "fail"],
    "When the hand runs out, borrow from the reserve or fail [borrow]",
);
const REVEAL: Key = words(
    "reveal",
    &["card", "next", "sum", "value", "rank"],
    "Name the card counted to or the next; or, from the leftover, the sum of the heads or the last \
     head [card]",
);
const MIN_PILE: Key =
    numbers("min_pile", "Only piles of at least this many cards count; others are passed over [1]");
const DISCARD: Key =
    words("discard", &["none", "courts"], "Heads that are passed over as they turn up [none]");
const MISSES: Key = words(
    "misses",
    &["cap", "recycle"],
    "A count down with no match is capped and counts 0, or is passed over and dealt anew [cap]",
);
pub(super) const SETTINGS: &[Key] = &[
    PRESET, DECK, PACK, RANKS, SUITS, JOKERS, LOWEST, ACE, COURT, JOKER, JOKER_MAX, RESERVE, SETUP,
    PILES, TARGET, COUNT, HEADS, POOL, SHORT, REVEAL, MIN_PILE, DISCARD, MISSES,
];

pub(super) const QUESTIONS: &[Key] = &[
    numbers("force", "List only the settings that force this position and never fail"),
    Key::new("trace", Kind::Switch, "Walk through a deal, shuffled by ‹seed› or given by ‹deal›"),
    Key::new("deal", Kind::Words, "Trace this deck, from the top; JOKER1=5 calls a joker 5")
        .placeholder("CARDS"),
    Key::new("picks", Kind::Words, "Trace with these heads picked or kept").placeholder("CARDS"),
];

pub(super) const SETTING_COLUMNS: &[Column] = &[
    Column::new("preset", Type::Text, "The preset that the other settings start from").parameter(),
    Column::new("deck", Type::Count, DECK.help).parameter(),
    Column::of(&PACK),
    Column::of(&RANKS),
    Column::of(&SUITS).usually(Some("4")),
    Column::of(&JOKERS).usually(Some("0")),
    Column::of(&LOWEST).usually(Some("2")),
    Column::of(&ACE).usually(Some("1")),
    Column::new("court", Type::Text, COURT.help).parameter().usually(Some("rank")),
    Column::new("joker", Type::Text, JOKER.help).parameter().usually(Some("free")),
    Column::of(&JOKER_MAX).usually(Some("13")),
    Column::of(&RESERVE),
    Column::of(&SETUP).usually(Some("top")),
    Column::new("piles", Type::Integer, "Piles that count; empty for as many as fit")
        .parameter()
        .nullable(),
    Column::of(&TARGET),
    Column::of(&COUNT).usually(Some("up")),
    Column::of(&HEADS).usually(Some("picked")),
    Column::new("pool", Type::Integer, "Top cards to pick from; empty for the hand")
        .parameter()
        .nullable(),
    Column::of(&SHORT).usually(Some("borrow")),
    Column::of(&MIN_PILE).usually(Some("1")),
    Column::of(&DISCARD).usually(Some("none")),
    Column::of(&MISSES).usually(Some("cap")),
    Column::of(&REVEAL).usually(Some("card")),
    Column::new("seed", Type::Count, "The seed of a traced shuffle").parameter().detail(),
];

pub(super) const RESULT_COLUMNS: &[Column] = &[
    Column::new("constant", Type::Integer, "The forced place in the stack, or the rule's number"),
    Column::new("position", Type::Integer, "The forced place, counted into the reserve"),
    Column::new("rule", Type::Text, "What the performer must remember").detail(),
    Column::new("cases", Type::Count, "Equally likely cases").detail(),
    Column::new("wins", Type::Count, "Cases in which the trick works").detail(),
    keys::WIN_RATE,
    Column::new("failures", Type::Text, "The kinds of failure that occur"),
    Column::new("choices", Type::Text, "What the spectator chooses freely").detail(),
    Column::new("breakable", Type::Bool, "Whether some choice loses on some deal").detail(),
    Column::new("derivation", Type::Text, "Why the constant is what it is").detail(),
];

/// Declares each kind of failure with its two columns: its probability, and a deal that shows it.
macro_rules! failures {
    ($($failure:ident $name:literal $when:literal,)+) => {
        /// Each failure with its name, and the names of its two columns.
        pub(super) const FAILURES: &[(Failure, &str, &str, &str)] =
            &[$((Failure::$failure, $name, concat!($name, "_rate"), concat!($name, "_deal"))),+];
        pub(super) const FAILURE_COLUMNS: &[Column] = &[$(
            Column::new(concat!($name, "_rate"), Type::Rate, concat!("How often ", $when)).detail(),
            Column::new(concat!($name, "_deal"), Type::Text, concat!("A deal where ", $when)).detail(),
        )+];
    };
}

failures! {
    BeyondDeck "beyond_deck" "the forced place is beyond the deck",
    Unseen "unseen" "the forced place is not in the reserve",
    RunsOut "runs_out" "the cards run out",
    OverTarget "over_target" "a head is worth more than the target",
    ZeroSum "zero_sum" "the heads add up to zero",
    Ambiguous "ambiguous" "the hidden value does not name one rank",
    Overrun "overrun" "the noted card is dealt",
}

pub(super) const TRACE_COLUMNS: &[Column] = &[
    Column::new("outcome", Type::Text, "How the traced deal ends: `wins`, or a kind of failure"),
    Column::new("trace", Type::Text, "The traced deal, step by step").detail(),
    Column::new("reason", Type::Text, "Why no seen card is forced, or why there is no answer"),
];

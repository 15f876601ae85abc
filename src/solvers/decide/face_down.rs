//! What is known when cards may lie face down: decks that work, and three upper bounds, in the
//! notation of their proofs in `docs/face-down.md`.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::{One, Pow};

use super::decision::Limit;
use crate::combinatorics::{binomial, factorial, falling};
use crate::rules::Rules;
use crate::strategy::Mulcahy;
use crate::words::brief;

/// The hand, orientations and deck of each strategy under `data/face-down/`.
const STORED: [(usize, u32, u32); 4] = [(3, 1, 16), (3, 2, 61), (4, 1, 95), (5, 1, 361)];
/// Those of one that is too large to keep, and is there as a seed and a checksum.
const SEEDED: (usize, u32, u32) = (5, 1, 505);
/// The command that makes it.
const REBUILD: &str =
    "solve --face-down --hand 5 --deck 505 --seed 1 --time-limit 3600 --max-hands 3e11";

/// The averaging bound is worked out in whole multiples of one over this.
const SCALE: u32 = 1000;

/// Why the decks up to `deck` work, or why those above it do not.
pub(crate) struct Ground {
    pub(crate) deck: BigUint,
    /// That of a construction, of a file under `data/face-down/`, or of a bound.
    pub(crate) name: String,
    words: String,
}

fn ground(deck: BigUint, name: &str, words: &str) -> Ground {
    Ground { deck, name: name.into(), words: words.into() }
}

/// The two ends of the range in which the largest deck lies.
pub(super) fn ends(rules: &Rules) -> Limit {
    let best = strategies(rules).into_iter().rev().max_by(|a, b| a.deck.cmp(&b.deck));
    let (lower, upper) = (best.expect("sum always serves"), least_bound(rules));
    let works = format!("up to {} cards work, by {}", brief(&lower.deck), lower.words);
    let reason = format!("{works}; above {} {}", brief(&upper.deck), upper.words);
    Limit { lower: lower.deck, upper: upper.deck, reason }
}

/// The ways to win every hand with the hand and orientations of `rules`, the constructions first.
pub(crate) fn strategies(rules: &Rules) -> Vec<Ground> {
    let (hand, shown, orientations) = (rules.hand(), rules.shown(), rules.orientations());
    let sum = factorial(hand) * turnings(rules) + shown;
    let mut known = vec![
        ground(Mulcahy::largest_deck(shown, orientations), "mulcahy", "Mulcahy's construction"),
        ground(sum, "sum", "the sum rule with every card face up"),
    ];
    let turns = if orientations > 1 { format!("-orientations{orientations}") } else { "".into() };
    for row in STORED.into_iter().chain([SEEDED]).filter(|it| (it.0, it.1) == (hand, orientations))
    {
        let file = format!("hand{hand}{turns}-deck{}.strategy", row.2);
        // Nothing is replayed here, so these say that they are records, and how to confirm them.
        let words = match row {
            SEEDED => format!(
                "a recorded result: its table is too large to keep, and `cardtrick {REBUILD}` makes \
                 and replays it"
            ),
            _ => format!(
                "a recorded strategy, which `cardtrick verify data/face-down/{file}` replays"
            ),
        };
        known.push(ground(row.2.into(), &file, &words));
    }
    known
}

/// The largest deck that no argument rules out, for the hand and orientations of `rules`, with the
/// simplest argument that rules out the next.
pub(crate) fn least_bound(rules: &Rules) -> Ground {
    let words = "the hands outnumber all that the messages could serve, whatever lay under the \
                 face-down cards";
    let counting = ground(counting(rules), "counting", words);
    let words = "some hand has no message, by the averaging bound of docs/face-down.md";
    let averaging = averaging(rules, &counting.deck).map(|deck| ground(deck, "averaging", words));
    let words = "some hand has no message, by the clique bound of docs/face-down.md";
    let cliques = cliques(rules).map(|deck| ground(deck, "cliques", words));
    let others = averaging.into_iter().chain(cliques);
    others.fold(counting, |best, other| if other.deck < best.deck { other } else { best })
}

/// The ways to turn the shown cards.
fn turnings(rules: &Rules) -> BigUint {
    Pow::pow(BigUint::from(rules.orientations()), rules.shown())
}

/// The layouts that look different, with any of the cards face down.
pub(super) fn messages(rules: &Rules) -> BigUint {
    let (mut rows, mut faces) = (BigUint::ZERO, BigUint::one());
    for up in 0..=rules.shown() {
        rows += binomial(&rules.shown().into(), up) * &faces;
        faces *= rules.deck().size() - up;
    }
    rows * turnings(rules)
}

/// The largest deck that counting allows.
///
/// With k cards dealt from d and s shown in R orientations, there are R^s · C(s, i) · d!/(d − i)!
/// messages with i cards up, and each serves at most C(d − i − 1, s − i) hands. Divided by C(d, k),
/// the condition that they serve enough is Σ wᵢ/(d − i) ≥ 1, with wᵢ = R^s · C(s, i) · k!/(s − i)!.
/// With W = Σ wᵢ, that holds at d = W + e exactly if Σ i·wᵢ/(d − i) ≥ e, so e is at most s.
fn counting(rules: &Rules) -> BigUint {
    let (hand, shown, turnings) = (rules.hand(), rules.shown(), turnings(rules));
    let weight = |up| binomial(&shown.into(), up) * falling(&hand.into(), up + 1) * &turnings;
    let weights: Vec<BigUint> = (0..=shown).map(weight).collect();
    let total: BigUint = weights.iter().sum();
    let moment: BigUint = weights.iter().enumerate().map(|(up, weight)| weight * up).sum();
    let allows = |&excess: &usize| {
        let deck = &total + excess;
        // The sum lies between moment/d and moment/(d − s), which settles all but small cases.
        if moment >= &deck * excess || moment < (&deck - shown) * excess {
            return moment >= deck * excess;
        }
        let (mut above, mut below) = (BigUint::ZERO, BigUint::one());
        for (up, weight) in weights.iter().enumerate() {
            above = above * (&deck - up) + weight * &below;
            below *= &deck - up;
        }
        above >= below
    };
    &total + (0..=shown).rev().find(allows).unwrap_or(0)
}

/// The largest deck that averaging allows, if it rules out the deck of `limit` cards.
fn averaging(rules: &Rules, limit: &BigUint) -> Option<BigUint> {
    let (mut allowed, mut ruled_out) = (BigUint::ZERO, limit.clone());
    if !has_open_hand(rules, limit) {
        return None;
    }
    // Every Hⱼ falls as the deck grows, so the decks that are ruled out are all those from some on.
    while &allowed + 1_u32 < ruled_out {
        let middle = (&allowed + &ruled_out) / 2_u32;
        if has_open_hand(rules, &middle) { ruled_out = middle } else { allowed = middle }
    }
    Some(allowed)
}

/// Whether n > j + Hⱼ + Cⱼ for every j, so that any table leaves some hand of `deck` open.
fn has_open_hand(rules: &Rules, deck: &BigUint) -> bool {
    let (shown, turnings) = (rules.shown(), turnings(rules));
    let (mut h, mut slots) = (BigUint::ZERO, &turnings * SCALE);
    for j in 1..=shown {
        slots *= shown + 1 - j;
        let c = &slots * (j + 1);
        let (cards, taken) = (deck * SCALE, (&turnings + j) * SCALE + &h + &c);
        if cards <= taken {
            return false;
        }
        let below = (cards - taken) * 11_u32;
        let above = (&h + &c * 2_u32) * &below + &h * &c * 2_u32;
        h = (above * (j + 1)).div_ceil(&(below * 2_u32));
    }
    true
}

fn cliques(rules: &Rules) -> Option<BigUint> {
    match rules.hand() {
        3 => Some(turnings(rules) * 15_u32 + 1_u32),
        4 => Some(turnings(rules) * 97_u32 + 2_u32),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    fn bound(hand: usize, orientations: u32) -> BigUint {
        let rules = Rules::builder().hand(hand).orientations(orientations).face_down(true);
        counting(&rules.build().unwrap())
    }

    #[test]
    fn the_counting_bound_is_the_last_deck_with_enough_messages() {
        for (hand, orientations) in iproduct!(2..=12, [1, 2, 3, 1000]) {
            let shown = hand - 1;
            let enough = |deck: &BigUint| {
                let served = (0..=shown).map(|up| {
                    binomial(&shown.into(), up)
                        * falling(deck, up)
                        * binomial(&(deck - up - 1_u32), shown - up)
                });
                served.sum::<BigUint>() * BigUint::from(orientations).pow(shown as u32)
                    >= binomial(deck, hand)
            };
            let last = bound(hand, orientations);
            assert!(enough(&last) && !enough(&(last + 1_u32)));
        }
        for (hand, orientations, last) in [(3, 1, 22), (4, 1, 137), (5, 1, 1047), (3, 2, 85_u32)] {
            assert_eq!(bound(hand, orientations), last.into());
        }
    }
}

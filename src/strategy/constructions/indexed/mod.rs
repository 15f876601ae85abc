//! The rules whose layout carries the hidden card's index among the cards not shown.
//!
//! Number the cards from 0, and let s be shown and h hidden out of d. The indices u₁ < … < uₕ of the
//! hidden cards have the number u = Σ C(uᵢ, i), below C(d − s, h). With an extra value e, the
//! *secret* is n = u + W·e for a stride W above every u.
//!
//! In the direct rule the number of the arrangement is the secret. With A arrangements, each guess
//! counting as one, and M values it wins whenever M·C(d − s, h) ≤ A, and no strategy does better
//! against an audience.
//!
//! Berlekamp's sum rule (Kleber, "The Best Card Trick", 2002) sorts the hand as c₀ < … < cₖ₋₁ and
//! hides cᵢ, where i is W·e plus the sum of the hand, mod k. Then u = cᵢ − i, and n ≡ −(sum shown)
//! mod k. So the guesser knows n mod k, and the arrangement need carry only ⌊n/k⌋. This wins whenever
//! M·(d − s) ≤ k·A, which is the counting bound, and on larger decks it uses every message, so no
//! face-up strategy wins more often. With 1 for the modulus k, it is the direct rule.

mod playing;
mod rule;
mod words;

pub use rule::{Direct, Sum};

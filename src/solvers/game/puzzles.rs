//! Three well-known puzzles, at any size that can be listed. Places are counted from 1.

use itertools::{Itertools, chain, iproduct};
use num_bigint::BigUint;

use super::listing::{Builder, Listing};
use crate::combinatorics::binomial;
use crate::{Control, Error, Result};

const DIGITS: &str = "0123456789abcdefghijklmnopqrstuvwxyz";

/// A row longer than this cannot be listed, and its count would itself take long to work out.
const LONGEST: usize = 1000;

/// Every row of `len` of the `symbols`, in order.
fn rows(symbols: &str, len: usize) -> impl Iterator<Item = String> {
    (0..len).map(|_| symbols.chars()).multi_cartesian_product().map(String::from_iter)
}

/// The number of such rows, or of those of [`LONGEST`].
fn row_count(symbols: &str, len: usize) -> BigUint {
    BigUint::from(symbols.len()).pow(len.min(LONGEST) as u32)
}

impl Listing {
    /// `size` coins lie in a row, heads or tails, and a spectator points at one. The assistant must
    /// flip exactly one, and the guesser names the spectator's coin.
    pub fn coins(size: usize, control: &Control) -> Result<Self> {
        if size == 0 {
            return Err(Error::Invalid("‹size› must be at least 1".into()));
        }
        let mut game = Builder::new(&(row_count("HT", size) * size * size), control)?;
        for (row, coin) in iproduct!(rows("HT", size), 1..=size) {
            let situation = game.situation(format_args!("{row} {coin}"));
            for (side, flip) in row.chars().zip(1..) {
                let flipped = if side == 'H' { "T" } else { "H" };
                game.row(
                    situation,
                    flip,
                    [&row[..flip - 1], flipped, &row[flip..]].concat(),
                    coin,
                )?;
            }
        }
        game.build()
    }

    /// A spectator writes `size` digits in some `base`. The assistant covers two neighbours, and the
    /// guesser names both, in order. A move is the place of the first of them.
    pub fn digits(size: usize, base: usize, control: &Control) -> Result<Self> {
        if size < 2 {
            return Err(Error::Invalid("‹size› must be at least 2, to cover two digits".into()));
        }
        let symbols = DIGITS.get(..base).filter(|_| base >= 2);
        let symbols =
            symbols.ok_or_else(|| Error::Invalid("‹base› must be from 2 to 36".into()))?;
        let mut game = Builder::new(&(row_count(symbols, size) * (size - 1)), control)?;
        for row in rows(symbols, size) {
            let situation = game.situation(&row);
            for first in 1..size {
                let seen = [&row[..first - 1], "??", &row[first + 1..]].concat();
                game.row(situation, first, seen, &row[first - 1..=first])?;
            }
        }
        game.build()
    }

    /// Two of `size` boxes hold a coin. The assistant opens an empty box. The guesser then `opens`
    /// that many others, which must hold both coins.
    ///
    /// Its named symmetry is the turning of the ring of boxes by one place.
    pub fn boxes(size: usize, opens: usize, control: &Control) -> Result<Self> {
        if opens < 2 {
            return Err(Error::Invalid("‹opens› must be at least 2, to find two coins".into()));
        }
        if size <= opens {
            return Err(Error::Invalid(format!(
                "‹size› must be above {opens}: the assistant opens one box and the guesser {opens} others"
            )));
        }
        // Choosing 100 of 200 or more is past every limit already, and quick to work out.
        let answers = binomial(&(size - 3).into(), (opens - 2).min(size - 1 - opens).min(100));
        let mut game = Builder::new(&(binomial(&size.into(), 2) * (size - 2) * answers), control)?;
        let next = |place: &usize| place % size + 1;
        for coins in (1..=size).combinations(2) {
            let situation = game.situation(coins.iter().format(" "));
            let empty = (1..=size).filter(|other| !coins.contains(other));
            for opened in empty.clone() {
                for more in empty.clone().filter(|&other| other != opened).combinations(opens - 2) {
                    let answer = chain(&coins, &more).sorted();
                    let pair = game.row(situation, opened, opened, answer.format(" "))?;
                    let turned = || chain(&coins, &more).map(next).sorted().join(" ");
                    game.images(pair, || Ok(vec![(next(&opened), turned())]))?;
                }
            }
        }
        game.build()
    }
}

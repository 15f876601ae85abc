//! The symmetries that a game names. They need not keep scores, so no proof rests on them.

use serde::{Deserialize, Serialize};

use crate::game::listing::{Listing, Pair};
use crate::words::quoted;
use crate::{Error, Result};

/// What is made of the symmetries that a game [names](crate::game::Game::symmetries), and of those that are
/// found from its rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Symmetry {
    /// Tables that they leave unchanged are tried first, and all others as well. Those that are found
    /// also shorten proofs.
    #[default]
    First,
    /// Just the tables that the named ones leave unchanged are tried, so only counting can show that a game is lost.
    Only,
    /// They are ignored, and none is looked for.
    None,
}

/// Each symmetry of `game` that is `wanted`, as a permutation of its pairs.
pub(crate) fn named(game: &Listing, wanted: Symmetry) -> Result<Vec<Vec<u32>>> {
    if wanted == Symmetry::Only && game.symmetries.is_empty() {
        return Err(Error::Invalid("‹symmetry=only› needs a game that names a symmetry".into()));
    }
    let symmetries = game.symmetries.iter().filter(|_| wanted != Symmetry::None);
    let permutations = symmetries.zip(1..).map(|(symmetry, number)| {
        permutation(game, |pair| *symmetry.get(&pair).unwrap_or(&pair))
            .map_err(|cause| Error::Invalid(format!("symmetry {number} turns {cause}")))
    });
    permutations.collect()
}

/// The place of the `image` of each pair, or else what is turned into something that it may not be.
fn permutation(game: &Listing, image: impl Fn(Pair) -> Pair) -> Result<Vec<u32>, String> {
    let worded = |pair| {
        let (seen, answer) = game.texts(pair);
        format!("the answer {} to {}", quoted(answer), quoted(seen))
    };
    let (mut sources, mut seen) = (vec![None; game.pairs.len()], vec![None; game.seen.len()]);
    let places = game.pairs.iter().map(|&from| {
        let to = image(from);
        let turn = || format!("{} into {}", worded(from), worded(to));
        let place = game.pairs.binary_search(&to);
        let place = place.map_err(|_| format!("{}, which is never right", turn()))?;
        if let Some(other) = sources[place].replace(from) {
            return Err(format!("both {} and {}", worded(other), turn()));
        }
        if *seen[from.0 as usize].get_or_insert(to.0) != to.0 {
            let seen = quoted(game.seen.text(from.0));
            return Err(format!("the seen value {seen} into two different ones"));
        }
        Ok(place as u32)
    });
    places.collect()
}

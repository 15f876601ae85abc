//! The layouts of a shown set that a heckler cannot confuse.
//!
//! A heckler never changes which cards are shown, and a card keeps its turn when it is moved. So a
//! layout has two parts, its arrangement and its turns, and the heckler disturbs just one. A *code*
//! is a choice among the numbers of that part, its *words*, of which no two can be made to look alike.

/// In place of a word, for a row that none can be made into.
const NO_WORD: u32 = u32::MAX;

#[derive(Clone)]
pub(crate) struct HecklerCode {
    /// Rising.
    pub(crate) words: Vec<u32>,
    /// For each number of the disturbed part, the place of the word that it may have come from.
    meanings: Vec<u32>,
    /// The hands that the disturbed part can serve: one for each word and each guess.
    pub(crate) capacity: u128,
    /// A bound on that, for any strategy at all.
    pub(crate) most: u128,
}

impl HecklerCode {
    /// The code of `words` among so many `rows`, if no two of their balls meet. The `ball` of a word
    /// is all that it can become.
    pub(super) fn new(
        words: Vec<u32>,
        ball: impl Fn(u32) -> Option<Vec<u32>>,
        rows: usize,
        guesses: u64,
        most: u128,
    ) -> Option<Self> {
        let mut meanings = vec![NO_WORD; rows];
        for (&word, place) in words.iter().zip(0..) {
            for row in ball(word)? {
                (std::mem::replace(&mut meanings[row as usize], place) == NO_WORD).then_some(())?;
            }
        }
        let capacity = words.len() as u128 * u128::from(guesses);
        (capacity > 0).then_some(Self { words, meanings, capacity, most })
    }

    /// The place of the word that `row` may have come from.
    #[inline]
    pub(super) fn meaning(&self, row: u64) -> Option<u64> {
        self.meanings
            .get(row as usize)
            .filter(|&&place| place != NO_WORD)
            .map(|&place| place.into())
    }
}

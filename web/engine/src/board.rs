//! The cards of a deck and the plays of a small game, for someone who works by hand.

use cardtrick::cards::{Card, Notation};
use cardtrick::rules::{Answer, Message, Play, Rules, Situation};
use cardtrick::strategy::Strategy;
use cardtrick::{Control, Error, Result, mend};
use serde_json::{Value, json};

/// What still fits on a screen.
const MOST_CARDS: u32 = 800;
const MOST_HANDS: u32 = 120;
const MOST_PLAYS: usize = 48;

/// The names of the cards, a list for each suit.
pub(crate) fn deck(rules: &Rules) -> Result<Value> {
    let (deck, notation) = (rules.deck(), Notation::new(rules.deck()));
    let size = u32::try_from(deck.size()).ok().filter(|&size| size <= MOST_CARDS);
    let size = size.ok_or_else(|| too_big(format!("{MOST_CARDS} cards"), "deck"))?;
    let mut suits = Vec::<Vec<String>>::new();
    for card in (0..size).map(Card::from_index) {
        let suit = deck.suit(card) as usize;
        suits.resize(suits.len().max(suit + 1), Vec::new());
        suits[suit].push(notation.name(card));
    }
    Ok(json!({ "suits": suits, "hand": rules.hand(), "copies": rules.copies() }))
}

/// Each hand with its legal plays.
pub(crate) fn board(rules: &Rules) -> Result<Value> {
    let notation = Notation::new(rules.deck());
    let play = |play: &Play| json!({ "shown": play.message().to_text(&notation), "hidden": notation.names(play.hidden()) });
    let hand = |(situation, plays): &(Situation, Vec<Play>)| {
        let plays = plays.iter().map(play).collect::<Vec<_>>();
        json!({ "cards": notation.names(situation.hand()), "plays": plays })
    };
    Ok(listed(rules)?.iter().map(hand).collect())
}

/// What `mend` makes of a table that has, for each hand of the [`board`], one of its plays or none.
/// Hands and plays are given by their places on the board.
pub(crate) fn mended(rules: &Rules, choices: &[Option<usize>], control: &Control) -> Result<Value> {
    let board = listed(rules)?;
    let chosen = board.iter().zip(choices).filter_map(|((situation, plays), &choice)| {
        Some((situation.clone(), plays.get(choice?)?.clone()))
    });
    let mended = mend::mend(&ByHand { rules: rules.clone(), rows: chosen.collect() }, control)?;
    let place = |situation: &Situation| board.iter().position(|hand| hand.0 == *situation);
    let step = |step: &mend::Move| {
        let hand = place(&step.situation)?;
        let play = board[hand].1.iter().position(|play| *play.message() == step.to)?;
        Some(json!({ "hand": hand, "play": play }))
    };
    let paths = mended.paths().map(|path| path.iter().filter_map(step).collect::<Vec<_>>());
    let notation = Notation::new(rules.deck());
    let violator = mended.violator().map(|violator| {
        json!({
            "hands": violator.situations().filter_map(|it| place(&it)).collect::<Vec<_>>(),
            "messages": violator.messages().map(|it| it.to_text(&notation)).collect::<Vec<_>>(),
        })
    });
    Ok(json!({ "paths": paths.collect::<Vec<_>>(), "violator": violator, "wins": mended.wins() }))
}

fn listed(rules: &Rules) -> Result<Vec<(Situation, Vec<Play>)>> {
    if rules.hands() > MOST_HANDS.into() {
        return Err(too_big(format!("{MOST_HANDS} hands"), "deck"));
    }
    let hand = |situation| match rules
        .plays(&situation)
        .take(MOST_PLAYS + 1)
        .collect::<Result<Vec<_>>>()?
    {
        plays if plays.len() <= MOST_PLAYS => Ok((situation.clone(), plays)),
        _ => Err(too_big(format!("{MOST_PLAYS} layouts for a hand"), "hand")),
    };
    rules.situations()?.map(hand).collect()
}

fn too_big(most: String, key: &str) -> Error {
    Error::TooBig(format!("too big: the page has room for {most}; try a smaller ‹{key}›"))
}

struct ByHand {
    rules: Rules,
    rows: Vec<(Situation, Play)>,
}

impl Strategy for ByHand {
    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn encode(&self, situation: &Situation) -> Result<Option<Play>> {
        Ok(self.rows.iter().find(|row| row.0 == *situation).map(|row| row.1.clone()))
    }

    fn decode(&self, message: &Message) -> Result<Option<Answer>> {
        let row = self.rows.iter().find(|row| row.1.message() == message);
        row.map(|(situation, play)| Answer::new(play.hidden(), situation.extra())).transpose()
    }
}

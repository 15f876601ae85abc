//! Seeded questions for either role, and the marking of replies.

use itertools::Itertools;
use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use unicode_normalization::UnicodeNormalization;

use super::mistake::Mistake;
use crate::cards::Notation;
use crate::rules::{
    Answer, Cards, Chooser, Dealer, Heckler, Layout, Message, Play, Rules, Situation,
};
use crate::strategy::{Player, Step, Strategy};
use crate::verify::round::{self, Cause};
use crate::words::{grouped, numbered, quoted};
use crate::{Error, Result};

/// The deals in a row that a strategy may lose before a drill gives up on it.
const MOST_DEALS: u32 = 100_000;
/// The stream of the seed that mixes the cards of each hand. The deals are stream 0.
const MIXING: u64 = 1;

/// An endless run of questions on hands that the strategy wins.
pub(crate) struct Drill<'a> {
    strategy: &'a dyn Strategy,
    notation: &'a Notation,
    role: Player,
    dealer: Dealer,
    mixer: ChaCha8Rng,
}

/// A round, and the strategy's own play in it.
pub(crate) struct Question {
    situation: Situation,
    play: Play,
    /// The layout as it reaches the guesser, past any heckler.
    seen: Message,
    /// What the learner is shown.
    pub(crate) text: String,
}

/// The verdict on a reply.
pub(crate) struct Mark {
    pub(crate) right: bool,
    /// Whole lines, with the working if the reply was wrong.
    pub(crate) comment: String,
    /// Where a wrong reply parts from the working.
    pub(crate) mistake: Option<Mistake>,
    /// The solution that the reply comes nearest to.
    pub(crate) solution: Solution,
}

/// A right reply, and the steps that lead to it.
pub(crate) struct Solution {
    pub(crate) reply: String,
    pub(crate) working: Vec<Step>,
}

impl<'a> Drill<'a> {
    pub(crate) fn new(
        strategy: &'a dyn Strategy,
        notation: &'a Notation,
        role: Player,
        seed: u64,
    ) -> Result<Self> {
        let mut mixer = ChaCha8Rng::seed_from_u64(seed);
        mixer.set_stream(MIXING);
        Ok(Self { strategy, notation, role, dealer: Dealer::new(strategy.rules(), seed)?, mixer })
    }

    fn rules(&self) -> &'a Rules {
        self.strategy.rules()
    }

    /// What the learner is to do, in a sentence or two.
    pub(crate) fn task(&self) -> String {
        let rules = self.rules();
        let hidden = match rules.hidden() {
            1 => "card".to_owned(),
            many => format!("{many} cards"),
        };
        let circle = rules.layout() == Layout::Circle;
        let mut task = match self.role {
            Player::Guesser if rules.extra() > 1 => {
                format!("Name the hidden {hidden}, then `value` and the value, counted from 0.")
            }
            Player::Guesser => format!("Name the hidden {hidden}."),
            Player::Assistant => format!(
                "Hide {}{hidden} and lay out the rest, {}.",
                match rules.chooser() {
                    Chooser::Audience => "the picked ",
                    _ if rules.hidden() == 1 => "a ",
                    _ => "",
                },
                if circle { "round the circle" } else { "from left to right" }
            ),
        };
        if rules.face_down() {
            task += " A card face down is written `?`.";
        }
        if rules.layout() == Layout::Gap {
            task += " Each hidden card lies in the row, and is written `?`.";
        }
        if self.role == Player::Guesser && rules.guesses() > 1 {
            task += &format!(" Give up to {} guesses, with `or` between them.", rules.guesses());
        }
        if self.role == Player::Guesser && rules.heckler() != Heckler::None {
            task += " A heckler may have been at the layout.";
        }
        if rules.orientations() > 1 {
            task += " A card turned to orientation 1 has `:1` after it.";
        }
        task
    }

    pub(crate) fn question(&mut self) -> Result<Question> {
        for _ in 0..MOST_DEALS {
            let situation = self.dealer.deal();
            if let Ok(play) = round::play(self.strategy, &situation)? {
                return Ok(self.ask(situation, play));
            }
        }
        Err(Error::StrategyFailed(format!(
            "the strategy lost {} deals in a row, so there is nothing to practise",
            grouped(&MOST_DEALS)
        )))
    }

    /// The question on a hand of the learner's own choosing.
    pub(crate) fn question_on(&mut self, situation: Situation) -> Result<Question> {
        let play = round::play(self.strategy, &situation)?.map_err(|_| {
            let hand = situation.describe(self.rules(), self.notation);
            Error::StrategyFailed(format!("the strategy loses {hand}, so it makes no question"))
        })?;
        Ok(self.ask(situation, play))
    }

    fn ask(&mut self, situation: Situation, play: Play) -> Question {
        let heckled = self.role == Player::Guesser && self.rules().heckler() != Heckler::None;
        let views = if heckled { self.rules().views(play.message()) } else { Vec::new() };
        let seen = views.choose(&mut self.mixer).unwrap_or(play.message()).clone();
        let text = match self.role {
            Player::Guesser => seen.to_text(self.notation),
            Player::Assistant => {
                // Sorting the hand is part of the work.
                let mut mixed = situation.hand.clone();
                mixed.shuffle(&mut self.mixer);
                let described = situation.describe(self.rules(), self.notation);
                let sorted = self.notation.names(situation.hand());
                described.replacen(&sorted, &self.notation.names(&mixed), 1)
            }
        };
        Question { situation, play, seen, text }
    }

    /// The strategy's own solution to `question`.
    pub(crate) fn solution(&self, question: &Question) -> Result<Solution> {
        let Question { situation, play, seen, .. } = question;
        Ok(match self.role {
            Player::Guesser => Solution {
                reply: self.words(&self.guesses(seen)?),
                working: self.strategy.explain_decode(seen, self.notation)?,
            },
            Player::Assistant => {
                self.laying(play, self.strategy.explain_encode(situation, self.notation)?)
            }
        })
    }

    fn laying(&self, play: &Play, working: Vec<Step>) -> Solution {
        let (row, hidden) = (play.message().to_text(self.notation), play.hidden());
        Solution { reply: format!("{row}, hiding {}", self.notation.names(hidden)), working }
    }

    /// `solution` in whole lines, for a learner who missed or skipped it.
    pub(crate) fn lesson(&self, solution: &Solution) -> String {
        let lead = if self.role == Player::Guesser { "The answer is" } else { "One answer is" };
        format!("{lead} {}.\n{}", solution.reply, numbered(&solution.working, 2))
    }

    /// Marks `reply`, and with `explain` shows the guesser's working even if it is right. A reply
    /// that cannot be read is an error, and deserves another try.
    pub(crate) fn mark(&self, question: &Question, reply: &str, explain: bool) -> Result<Mark> {
        let Question { situation, play, seen, .. } = question;
        let (mut solution, mut message) = (self.solution(question)?, seen.clone());
        let (right, mut comment, mistake) = if self.role == Player::Guesser {
            let guesses = self.read_guesses(reply)?;
            if guesses.iter().any(|guess| guess.is_right(situation, play)) {
                (true, "Right.\n".into(), None)
            } else {
                let (round, working) = ((situation, play), &solution.working);
                let mistake = Mistake::in_guess(self.strategy, round, working, &guesses[0])?;
                (false, "Wrong. ".into(), mistake)
            }
        } else {
            message = self.rules().read_message(self.notation, reply)?;
            // The choice that was meant hides the same cards, and if possible starts alike.
            let nearness = |play: &Play, working: &[Step]| {
                let hides = message.cards().all(|card| !play.hidden().contains(&card));
                let starts = hides && message.cards().next() == play.message().cards().next();
                (hides, starts, Mistake::in_layout(situation, working, &message))
            };
            let mut nearest = nearness(play, &solution.working);
            for (play, working) in self.strategy.explain_choices(situation, self.notation) {
                let other = nearness(&play, &working);
                if other > nearest {
                    (nearest, solution) = (other, self.laying(&play, working));
                }
            }
            let (right, comment) = self.try_layout(situation, &message)?;
            (right, comment, nearest.2.filter(|_| !right))
        };
        if !right {
            comment += &self.lesson(&solution);
            comment.extend(mistake.map(Mistake::advice));
        } else if explain {
            comment += &self.reading(&message)?;
        }
        Ok(Mark { right, comment, mistake, solution })
    }

    /// How the guesser reads `message`, in whole lines.
    fn reading(&self, message: &Message) -> Result<String> {
        Ok(numbered(&self.strategy.explain_decode(message, self.notation)?, 2))
    }

    fn guesses(&self, message: &Message) -> Result<Vec<Answer>> {
        self.strategy.guesses(&self.rules().seen(message.clone())).collect()
    }

    fn words(&self, guesses: &[Answer]) -> String {
        guesses.iter().map(|answer| answer.describe(self.rules(), self.notation)).join(" or ")
    }

    fn read_guesses(&self, reply: &str) -> Result<Vec<Answer>> {
        let words = reply.split_whitespace().collect_vec();
        let guesses = words.split(|word| word.eq_ignore_ascii_case("or")).collect_vec();
        let most = self.rules().guesses();
        if guesses.len() as u64 > most {
            return Err(Error::Invalid(format!("the rules allow no more guesses than {most}")));
        }
        guesses.iter().map(|guess| self.read_answer(&guess.join(" "))).collect()
    }

    fn read_answer(&self, reply: &str) -> Result<Answer> {
        let rules = self.rules();
        let read =
            |cards: &str| rules.read_cards(self.notation, cards, rules.hidden(), "the answer");
        if rules.extra() == 1 {
            return Answer::new(&read(reply)?, 0);
        }
        let reply = reply.nfkc().collect::<String>().to_lowercase();
        let last = rules.extra() - 1;
        // Without the word, the value is what follows the last space.
        let parts = reply.split_once("value").or_else(|| reply.rsplit_once(' '));
        let (cards, value) = parts.ok_or_else(|| {
            Error::Invalid(format!("end the answer with `value` and a number from 0 to {last}"))
        })?;
        let value = value.trim_matches(|c: char| c.is_whitespace() || ":=.".contains(c));
        let extra = value.parse().ok().filter(|&extra| extra <= last).ok_or_else(|| {
            Error::Invalid(format!("the value {} is not a number from 0 to {last}", quoted(value)))
        })?;
        Answer::new(&read(cards)?, extra)
    }

    /// Plays `message` to the guesser. Gives whether it wins, and says what came of it.
    fn try_layout(&self, situation: &Situation, message: &Message) -> Result<(bool, String)> {
        let mut rest: Cards = situation.hand.clone();
        for card in message.cards() {
            let Some(place) = rest.iter().position(|&held| held == card) else {
                let how = if situation.hand().contains(&card) { " that often" } else { "" };
                let card = self.notation.name(card);
                return Ok((false, format!("Wrong: {card} is not in the hand{how}.\n")));
            };
            rest.remove(place);
        }
        let reading = self.reading(message)?;
        let guesses = self.guesses(message)?;
        let named = self.words(&guesses);
        // Whatever the guesser names may count as hidden, provided that it was not laid face up.
        let held =
            guesses.iter().filter(|guess| guess.hidden().iter().all(|card| rest.contains(card)));
        let plays =
            held.map(|guess| Play { hidden: guess.hidden.clone(), message: message.clone() });
        let faults = plays.map(|play| round::fault(self.strategy, situation, &play));
        let cause = match faults.process_results(|faults| faults.find_or_first(Option::is_none))? {
            _ if guesses.is_empty() => {
                format!("the guesser has no answer to that layout.\n{reading}")
            }
            Some(None) => return Ok((true, format!("Right: the guesser names {named}.\n"))),
            Some(Some(Cause::Illegal(_, fault))) => format!("{}.\n", fault.to_text(self.notation)),
            Some(Some(Cause::Heckled(_, row))) => format!(
                "a heckler can make it {}, which the guesser misreads.\n",
                row.to_text(self.notation)
            ),
            _ => format!("the guesser would name {named}.\n{reading}"),
        };
        Ok((false, format!("Wrong: {cause}")))
    }
}

//! An invented rule as a file: a Rhai script under its words, which ends with its steps as JSON.

use itertools::{Itertools, chain};

use super::key_grammar::Grammar;
use super::language::Program;
use super::strategy::{Invented, Rule};
use crate::rules::Rules;
use crate::strategy::{Recipe, Strategy};

/// What starts the comment that holds the steps.
const STEPS: &str = "// steps: ";

impl Invented {
    /// A script that any command takes as a strategy, and that plays as this rule does.
    pub fn script(&self) -> String {
        let rules = self.rules();
        let (words, code, steps) = match &self.0 {
            Rule::Key(rule) => {
                let Recipe { agreed, assistant, guesser, .. } = rule.instructions();
                let titles = ["The assistant:", "The guesser:"].map(|it| vec![it.into()]);
                let words = [agreed, assistant, guesser].into_iter().interleave(titles).concat();
                (words, rule.code(), Grammar::store(rule))
            }
            Rule::Pick(rule) => (
                [rule.program.glossary(rules.deck()), rule.program.sentences(rules)].concat(),
                rule.program.code(rules, true),
                serde_json::to_string(&rule.program).expect("a rule has no maps and no floats"),
            ),
        };
        let words = chain!([format!("A rule for {rules}.")], words);
        // The name of a user's rule is in the first sentence, and must not end the comment.
        let words = words.map(|sentence| sentence.replace(char::is_control, " "));
        let options = textwrap::Options::new(100).initial_indent("// ").subsequent_indent("// ");
        let words = words.map(|sentence| textwrap::fill(&sentence, &options)).join("\n");
        format!("{words}\n\n{code}\n{STEPS}{steps}\n")
    }

    /// The rule of a [`script`](Self::script), with its words and at its own speed.
    ///
    /// It is `None` unless the code in `text` is just what those steps give under `rules`, so a
    /// script that has been edited is never mistaken for the rule that it was.
    pub fn from_script(rules: &Rules, text: &str) -> Option<Self> {
        let steps = text.lines().find_map(|line| line.strip_prefix(STEPS))?;
        if let Some(rule) = Grammar::load(rules, steps) {
            return code(text).eq(code(&rule.code())).then(|| Self(Rule::Key(rule)));
        }
        let program: Program = serde_json::from_str(steps).ok()?;
        let is_its_code = |count_jokers| code(text).eq(code(&program.code(rules, count_jokers)));
        (is_its_code(true) || is_its_code(false)).then(|| Self::new(rules, program).ok())?
    }
}

/// The lines of a script that are neither blank nor comments.
fn code(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"))
}

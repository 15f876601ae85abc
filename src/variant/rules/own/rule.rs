//! The functions by which a user defines a variant.

use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::face::Face;
use super::functions::{Functions, Role};
use super::reply::Reply;
use super::term::{Field, Reads};
use crate::{Error, Result};

/// A variant of one's own: any of the functions `legal`, `seen`, `views`, `answer` and `weight`.
///
/// Shown cards come in the order laid, and a hand and the hidden cards from low to high. Each
/// function must depend on what it reads from its cards alone, since results are remembered.
///
/// A numbered deck has no suits. A closure may still read [`Face::suit`] there, or [`Face::rank`], but
/// not both, since they then describe different decks.
///
/// ```
/// use cardtrick::rules::{OwnRule, Rules};
/// use cardtrick::{Control, decide::limit};
///
/// // The audience may exchange the last two of four cards.
/// let rule = OwnRule::named("shuffled").views(|it| [it.to_vec(), vec![it[0], it[1], it[3], it[2]]]);
/// let rules = Rules::builder().any_deck().hand(5).rule(rule).build()?;
/// assert_eq!(limit(&rules, &Control::default())?.lower(), &64_u32.into());
/// # Ok::<(), cardtrick::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct OwnRule {
    pub(crate) functions: Arc<Functions>,
    /// That of its source, and a second one that a stored file may hold for it.
    checksums: [Option<u32>; 2],
    /// The mask of the [roles](Role) in force.
    roles: u8,
    /// What it has read of the cards of numbered decks.
    numbered: Arc<AtomicU8>,
}

impl OwnRule {
    /// The constraint `legal(shown, hidden)`, which output and stored files know by `name`. A circle
    /// is legal if it is so from some starting place.
    pub fn new(
        name: &str,
        legal: impl Fn(&[Face], &[Face]) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self::fallible(name, None, move |shown, hidden| Ok(legal(shown, hidden)))
    }

    /// A constraint whose code can fail, which ends the work with that cause and the cards.
    ///
    /// Stored files know it by its `source`, if that is given, so that a change to it is noticed.
    pub fn fallible(
        name: &str,
        source: Option<&str>,
        legal: impl Fn(&[Face], &[Face]) -> Result<bool, String> + Send + Sync + 'static,
    ) -> Self {
        let legal = move |shown: &[Face], hidden: &[Face]| legal(shown, hidden).map(Reply::from);
        Self::of(Functions::named(name).with_fallible(Role::Legal, legal), [source, None])
    }

    /// A variant that has no function yet.
    pub fn named(name: &str) -> Self {
        Self::of(Functions::named(name), [None; 2])
    }

    /// Sets what the guesser perceives of the shown cards. Without it, that is the layout.
    #[must_use]
    pub fn seen<R: Into<Reply>>(self, seen: impl Fn(&[Face]) -> R + Send + Sync + 'static) -> Self {
        self.with(Role::Seen, seen)
    }

    /// Sets the list of all that the guesser may perceive. A hand is won only in all of them.
    #[must_use]
    pub fn views<R: Into<Reply>>(
        self,
        views: impl Fn(&[Face]) -> R + Send + Sync + 'static,
    ) -> Self {
        self.with(Role::Views, views)
    }

    /// Sets what the guesser must say of the hidden cards. Without it, that is the cards.
    #[must_use]
    pub fn answer<R: Into<Reply>>(
        self,
        answer: impl Fn(&[Face]) -> R + Send + Sync + 'static,
    ) -> Self {
        self.with(Role::Answer, answer)
    }

    /// Sets how likely a hand is. Without it, each deal is as likely as any other.
    #[must_use]
    pub fn weight(self, weight: impl Fn(&[Face]) -> u32 + Send + Sync + 'static) -> Self {
        self.with(Role::Weight, weight)
    }

    fn with<R: Into<Reply>>(
        self,
        role: Role,
        closure: impl Fn(&[Face]) -> R + Send + Sync + 'static,
    ) -> Self {
        Self::of(Arc::unwrap_or_clone(self.functions).with(role, closure), [None; 2])
    }

    /// The variant that `functions` define. Stored files know it by the first of its `sources`, and
    /// also open under the second.
    pub(crate) fn of(functions: Functions, sources: [Option<&str>; 2]) -> Self {
        let roles =
            Role::OF_RULES.iter().map(|&(role, _)| u8::from(functions.defines(role)) << role as u8);
        Self {
            checksums: sources.map(|it| it.map(|source| crc32fast::hash(source.trim().as_bytes()))),
            roles: roles.sum(),
            functions: Arc::new(functions),
            numbered: Arc::default(),
        }
    }

    /// Fails unless it has some function, and each takes the right arguments.
    pub(crate) fn checked(self) -> Result<Self> {
        let signature = |(role, parameters): (Role, &[&str])| {
            format!("{}({})", role.name(), parameters.join(", "))
        };
        let is_wrong = |&(role, parameters): &(Role, &[&str])| {
            self.has(role) && !self.functions.takes(role, parameters.len())
        };
        let (role, needed) = match Role::OF_RULES.into_iter().find(is_wrong) {
            Some(wrong) => (wrong.0, signature(wrong)),
            None if self.roles == 0 => (Role::Legal, Role::OF_RULES.map(signature).join(" or ")),
            None => return Ok(self),
        };
        Err(Error::UserCode(format!("{}: a rule needs {needed}", self.functions.origin(role))))
    }

    /// The name that it was given.
    pub fn name(&self) -> &str {
        &self.functions.name
    }

    /// The CRC-32 of its source, if that is known.
    pub(crate) fn checksum(&self) -> Option<u32> {
        self.checksums[0]
    }

    /// Whether the function of this `role` is in force.
    #[inline]
    pub(crate) fn has(&self, role: Role) -> bool {
        self.roles >> role as u8 & 1 == 1
    }

    /// The same variant without these functions, unless that leaves none.
    pub(crate) fn without(&self, roles: &[Role]) -> Option<Self> {
        let roles = roles.iter().fold(self.roles, |mask, &role| mask & !(1 << role as u8));
        (roles != 0).then(|| Self { roles, ..self.clone() })
    }

    /// Whether it has taken the number of a card in a numbered deck for its rank.
    pub(crate) fn has_read_a_number_as_rank(&self) -> bool {
        Reads(self.numbered.load(Relaxed)).has(Field::Rank)
    }

    /// Notes what it `reads` of a numbered deck, and fails if it then has two decks in mind.
    #[inline]
    pub(super) fn note_numbered(&self, reads: Reads) -> Result<()> {
        let known = Reads(self.numbered.load(Relaxed));
        if !reads.is_within(known) {
            self.numbered.fetch_or(reads.0, Relaxed);
        }
        if (known | reads).has(Field::Suit) && (known | reads).has(Field::Rank) {
            let cause = "reads both suits and ranks, and the deck is numbered; give ‹suits›";
            return Err(Error::UserCode(format!("{} {cause}", self.name())));
        }
        Ok(())
    }

    /// Whether a file that was stored under this rule may be played under `other`.
    pub(crate) fn is_known_as(&self, other: &Self) -> bool {
        match self.checksum() {
            None => other.checksum().is_none() && self.name() == other.name(),
            stored => other.checksums.contains(&stored),
        }
    }
}

/// Code cannot be stored, so a file has only its name and checksum. What is read back has no
/// functions, and must be replaced by the rule itself.
pub(in crate::variant::rules) mod stamp {
    use serde::{Deserialize, Serialize};

    use crate::rules::own::rule::OwnRule;

    /// The most characters of a name that are kept, from its end.
    const LONGEST: usize = 200;

    #[derive(Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Stamp {
        name: String,
        crc32: Option<u32>,
    }

    pub(crate) fn serialize<S: serde::Serializer>(
        rule: &Option<OwnRule>,
        to: S,
    ) -> Result<S::Ok, S::Error> {
        let name = |rule: &OwnRule| {
            rule.name().chars().skip(rule.name().chars().count().saturating_sub(LONGEST)).collect()
        };
        rule.as_ref().map(|rule| Stamp { name: name(rule), crc32: rule.checksum() }).serialize(to)
    }

    pub(crate) fn deserialize<'de, D: serde::Deserializer<'de>>(
        from: D,
    ) -> Result<Option<OwnRule>, D::Error> {
        let stamp = Option::<Stamp>::deserialize(from)?;
        Ok(stamp.map(|it| OwnRule { checksums: [it.crc32, None], ..OwnRule::named(&it.name) }))
    }
}

/// Two rules are the same if one is a clone of the other, or if they have one source.
impl PartialEq for OwnRule {
    fn eq(&self, other: &Self) -> bool {
        let has_same_source = self.checksum().is_some() && self.checksum() == other.checksum();
        self.roles == other.roles
            && (has_same_source || Arc::ptr_eq(&self.numbered, &other.numbered))
    }
}

impl Eq for OwnRule {}

impl Hash for OwnRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.checksum().hash(state);
    }
}

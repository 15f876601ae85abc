//! The compact `.strategy` form: a container with a version, the rules and a checksum.
//!
//! docs/strategy-files.md is the definition. Nothing is built from a file until its checksum holds
//! and its size agrees with its rules.

mod payload;

use serde::{Deserialize, Serialize};

pub(super) use self::payload::{pack_moves, pack_rows};
use super::AtomicFile;
use crate::cards::{Deck, Pack, Wanted};
use crate::rules::{OwnRule, Parameters, Rules, Signal};
use crate::strategy::{OrbitTable, Strategy};
use crate::words::quoted;
use crate::{Control, Error, Result};

/// The first bytes. As in PNG, they are spoilt by anything that treats the file as text.
pub(super) const SIGNATURE: &[u8] = b"\x89cardtrick\r\n\x1a\n";
const VERSION: u16 = 1;
/// Far above any real header, and small enough that no number in one is slow to read.
const MAX_HEADER: usize = 4096;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    /// A face-up table, as the move of each situation.
    Moves,
    /// A face-down table in orbit form.
    Orbits,
    /// Any strategy, as the rows of the guesser's table.
    Rows,
}

/// A field that is not known could change the meaning of the table, so it is refused.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    kind: Kind,
    deck: u32,
    suits: Option<u32>,
    jokers: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pack: Option<Pack>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ranks: Option<String>,
    #[serde(flatten)]
    parameters: Parameters,
}

pub(super) fn write(mut file: AtomicFile, kind: Kind, rules: &Rules, payload: &[u8]) -> Result<()> {
    let header = Header {
        kind,
        deck: rules.deck().len(),
        suits: rules.deck().suits(),
        jokers: rules.deck().jokers(),
        pack: rules.deck().pack(),
        ranks: rules.deck().listed_ranks(),
        parameters: rules.parameters().clone(),
    };
    let header = serde_json::to_vec(&header).expect("numbers and words are always JSON");
    let (version, length) = (VERSION.to_le_bytes(), (header.len() as u16).to_le_bytes());
    let mut checksum = crc32fast::Hasher::new();
    for part in [SIGNATURE, &version, &length, &header, payload] {
        checksum.update(part);
        file.put(part)?;
    }
    file.put(checksum.finalize().to_le_bytes())?;
    file.commit()
}

/// Given the rules of a file, another deck that its table should be played with, if it can be.
pub(crate) type OtherDeck<'a> = &'a dyn Fn(&Rules) -> Option<Deck>;

/// Reads the `bytes` of a file. The text of an [`Error::Invalid`] is to follow the file's name.
pub(super) fn read(
    bytes: &[u8],
    rule: Option<&OwnRule>,
    other: OtherDeck<'_>,
    control: &Control,
) -> Result<Box<dyn Strategy>> {
    let damaged = |cause: &str| Error::Invalid(format!("is damaged: {cause}"));
    let short = || damaged("it is cut short");
    let Some(rest) = bytes.strip_prefix(SIGNATURE) else {
        return Err(Error::Invalid(
            "is damaged or is not a .strategy file: it lacks the signature".into(),
        ));
    };
    let (version, rest) = rest.split_first_chunk().ok_or_else(short)?;
    let version = u16::from_le_bytes(*version);
    if version > VERSION {
        return Err(Error::Invalid(format!(
            "is in format version {version}, and this cardtrick reads up to version {VERSION}; \
             it needs a later release"
        )));
    }
    let (rest, checksum) = rest.split_last_chunk().ok_or_else(short)?;
    if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
        return Err(damaged("its checksum does not match, so it was changed or cut short"));
    }
    let (length, rest) = rest.split_first_chunk().ok_or_else(short)?;
    let length = usize::from(u16::from_le_bytes(*length));
    let (header, payload) = rest.split_at_checked(length).ok_or_else(short)?;
    if version == 0 || length > MAX_HEADER {
        return Err(damaged("it does not begin as any version does"));
    }
    let as_damage = |error| match error {
        Error::Invalid(cause) | Error::Unsupported(cause) => damaged(&cause),
        other => other,
    };
    let Header { kind, deck, suits, jokers, pack, ranks, parameters } =
        serde_json::from_slice(header).map_err(|it| damaged(&format!("in its header, {it}")))?;
    // Four suits are implied by jokers, and only then may a tiny deck leave some empty.
    let (suits, jokers) = (suits.filter(|&suits| suits != 4), suits.map(|_| jokers));
    let deck = Wanted { size: Some(deck.into()), suits, jokers, pack, ranks };
    let stored = Rules::builder().wanted(deck).parameters(parameters).build().map_err(as_damage)?;
    stored.check_playable().map_err(|_| damaged("no table has such a hand or deck"))?;
    let stored = stored.with_rule(same_rule(stored.rule(), rule)?);

    let other = other(&stored).filter(|deck| serves(&stored, deck));
    let rules = other.and_then(|deck| stored.with_deck(deck).ok()).unwrap_or(stored.clone());
    let table = || -> Result<Box<dyn Strategy>> {
        Ok(match kind {
            Kind::Moves => Box::new(payload::unpack_moves(&rules, payload, control)?),
            Kind::Rows => Box::new(payload::unpack_rows(&rules, payload, control)?),
            Kind::Orbits => {
                Box::new(OrbitTable::from_bytes(&stored, payload, control)?.restricted(&rules)?)
            }
        })
    };
    table().map_err(as_damage)
}

/// The rule that is `given`, if it is the one under which a file was `stored`.
fn same_rule<'a>(
    stored: Option<&OwnRule>,
    given: Option<&'a OwnRule>,
) -> Result<Option<&'a OwnRule>> {
    let words = |rule: &OwnRule| {
        let checksum = rule.checksum().map(|it| format!(" (CRC-32 {it:08x})")).unwrap_or_default();
        format!("{}{checksum}", quoted(rule.name()))
    };
    match (stored, given) {
        (None, _) => Ok(None),
        (Some(stored), Some(given)) if stored.is_known_as(given) => Ok(Some(given)),
        (Some(stored), _) => Err(Error::Invalid(format!(
            "was made under the rule {}, {}",
            words(stored),
            given.map_or("which must be given as ‹rule›".into(), |it| format!(
                "but ‹rule› is {}; a CSV table can be checked against any rule",
                words(it)
            )),
        ))),
    }
}

/// Whether a table for `rules` can be played with `deck`. Without a signal, suits are only names,
/// and the orbits of a face-down table also serve fewer cards.
fn serves(rules: &Rules, deck: &Deck) -> bool {
    let (size, own) = (deck.size(), rules.deck().size());
    let names_only = rules.signal() == Signal::None && rules.rule().is_none();
    names_only && (size == own || (rules.face_down() && size < own))
}

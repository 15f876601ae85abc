//! From the keys to the game that they name.

use std::path::Path;

use itertools::Itertools;

use crate::commands::rules::{RULE_COLUMNS, RULES};
use crate::files::Spreadsheet;
use crate::game::files::{read_game, read_symmetries, read_table};
#[cfg(feature = "script")]
use crate::game::script::{Script, SeenValues};
use crate::game::{Listing, Table};
use crate::output::{Row, Value};
use crate::request::Params;
use crate::words::quoted;
use crate::{Control, Error, Result};

const PRESETS: [&str; 5] = ["coins", "digits", "boxes", "suit", "trick"];
const SIZES: [&str; 3] = ["size", "base", "opens"];

/// Lists the game, and gives it with the start of its row and any table that is to be replayed. What is to
/// be said of their files is added to `notes`.
pub(super) fn game(
    params: &Params,
    control: &Control,
    notes: &mut Vec<String>,
) -> Result<(Listing, Row, Option<Table>)> {
    let (name, table) = (params.text("game").unwrap_or_default(), params.path("table"));
    let (preset, path) = (name.to_ascii_lowercase(), params.resolve(name));
    let takes = |keys: &[&str]| refuse_others(params, name, keys);
    let size = |keys: &[&str]| takes(keys).and_then(|()| params.number("size"));
    let sheet = |path: &Path| Spreadsheet::read(params.store(), path, control);
    let guesser = table.as_deref().filter(|path| is_script(path));
    #[cfg(not(feature = "script"))]
    if let Some(script) = guesser.or(is_script(&path).then_some(&*path)).map(Path::display) {
        return Err(Error::Unsupported(format!("{script} is a script, which this build lacks")));
    }
    #[cfg(feature = "script")]
    let script = |path: &Path| Script::read(params.store(), path, params.optional("size")?);
    #[cfg(feature = "script")]
    let mut seen = SeenValues::default();
    let mut row = RULE_COLUMNS.iter().fold(Row::new(), |row, it| row.with(it.name, Value::Null));
    let game = match preset.as_str() {
        "coins" => Listing::coins(size(&["size"])?, control)?,
        "digits" => Listing::digits(size(&["size", "base"])?, params.number("base")?, control)?,
        "boxes" => Listing::boxes(size(&["size", "opens"])?, params.number("opens")?, control)?,
        "suit" | "trick" => {
            takes(&RULES.iter().map(|key| key.name).collect_vec())?;
            let (rules, is_suit) = (params.rules()?, preset == "suit");
            let rules = if is_suit { rules.with_suits() } else { rules };
            row = Row::of(&rules);
            if is_suit { Listing::suit(&rules, control)? } else { Listing::trick(&rules, control)? }
        }
        #[cfg(feature = "script")]
        _ if is_script(&path) => {
            takes(&["size"])?;
            script(&path)?.game(guesser.map(|_| &mut seen), control)?
        }
        _ if name != "-" && !name.contains(['.', '/', '\\']) && !params.store().exists(&path) => {
            let (name, presets) = (quoted(name), PRESETS.join(", "));
            return Err(Error::Invalid(format!(
                "{name} is no file, nor one of the presets {presets}"
            )));
        }
        _ => {
            // A scripted guesser may ask for size().
            takes(if guesser.is_some() { &["size"] } else { &[] })?;
            read_game(&sheet(&path)?, notes, control)?
        }
    };
    let mut game = game.with_guesses(params.number("guesses")?)?;
    if let Some(path) = params.path("symmetries") {
        game = read_symmetries(game, &sheet(&path)?, notes)?;
    }
    if !PRESETS.contains(&preset.as_str()) {
        notes.extend(game.look_alikes());
    }
    let table = match &table {
        #[cfg(feature = "script")]
        Some(path) if guesser.is_some() => Some(script(path)?.table(&game, &seen, control)?),
        Some(path) => Some(read_table(&game, &sheet(path)?, notes)?),
        None => None,
    };
    let row = row.with("guesses", game.guesses());
    Ok((game, row, table))
}

/// Refuses each size or rule that was given and is not among the keys that the game `takes`.
fn refuse_others(params: &Params, game: &str, takes: &[&str]) -> Result<()> {
    let mut keys = SIZES.into_iter().chain(RULES.iter().map(|key| key.name));
    let other = keys.find(|key| params.given(key) && *key != "guesses" && !takes.contains(key));
    let refusal = |key| Error::Invalid(format!("the game {} does not take ‹{key}›", quoted(game)));
    other.map(refusal).map_or(Ok(()), Err)
}

fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rhai"))
}

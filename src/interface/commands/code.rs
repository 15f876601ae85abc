//! Code of one's own, from the file or the function that a request names.

use std::path::Path;

use crate::invent::Invented;
use crate::output::Value;
use crate::request::Params;
use crate::rules::OwnRule;
use crate::strategy::Strategy;
use crate::{Control, Result};

/// The rule that `key` gives, if it was given.
pub(super) fn rule(params: &Params, key: &str) -> Result<Option<OwnRule>> {
    let Value::Text(name) = params.value(key) else { return Ok(None) };
    params.code().rule(&name, || scripts::rule(params, &name)).map(Some)
}

/// Whether the STRATEGY `word` stands for code.
pub(super) fn is_strategy(params: &Params, word: &str) -> bool {
    params.code().functions(word).is_some()
        || Path::new(word).extension().is_some_and(|end| end.eq_ignore_ascii_case("rhai"))
}

/// The strategy that the code called `word` makes under the rules of `params`.
pub(super) fn strategy(
    params: &Params,
    word: &str,
    control: &Control,
) -> Result<Box<dyn Strategy>> {
    let code = params.code().strategy(word, || scripts::strategy(params, word))?;
    let rules = params.rules()?;
    // A script that `invent` wrote, and that nobody has changed, runs natively and has a crib.
    match code.0.script.as_ref().and_then(|text| Invented::from_script(&rules, text)) {
        Some(invented) => Ok(Box::new(invented)),
        None => code.under(&rules, control),
    }
}

#[cfg(feature = "script")]
mod scripts {
    use crate::Result;
    use crate::request::Params;
    use crate::rules::OwnRule;
    use crate::script::{Script, source};
    use crate::strategy::own::OwnStrategy;

    pub(super) fn rule(params: &Params, name: &str) -> Result<OwnRule> {
        read(params, name)?.rule()
    }

    pub(super) fn strategy(params: &Params, name: &str) -> Result<OwnStrategy> {
        Ok(read(params, name)?.strategy())
    }

    fn read(params: &Params, name: &str) -> Result<Script> {
        Script::new(name, &source(params.store(), &params.resolve(name))?)
    }
}

#[cfg(not(feature = "script"))]
mod scripts {
    pub(super) use self::{refuse as rule, refuse as strategy};
    use crate::request::Params;
    use crate::{Error, Result};

    pub(super) fn refuse<T>(_: &Params, name: &str) -> Result<T> {
        Err(Error::Unsupported(format!("{name} is a script, and this build lacks the feature")))
    }
}

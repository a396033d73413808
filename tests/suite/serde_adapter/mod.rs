//! Types that have only `Deserialize`, inside a struct with `#[config(serde)]`.

mod buffers;
mod enums;
mod equivalence;
mod formats;
mod from_code;
mod hiding;
mod structs;
mod variables;

use config_def::{ConfigDef, Error};
use std::fmt::Debug;

/// Declares `$root`, whose one key `it` is read by the adapter.
macro_rules! root {
    ($root:ident: $type:ty) => {
        #[derive(Debug, PartialEq, serde::Deserialize, config_def::ConfigDef)]
        #[config(serde, env_prefix = "APP")]
        struct $root {
            #[config(with = config_def::with::Serde)]
            it: $type,
        }
    };
}
use root;

/// Loads a file with variables on top, and fails on any warning.
fn load<T: ConfigDef>(name: &str, text: &str, variables: &[(&str, &str)]) -> Result<T, Error> {
    let loader = T::loader()
        .text(name, text)
        .env_from(variables.iter().copied());
    loader.on_warning(|warning| panic!("{warning}")).load()
}

/// The key and the place of each error, such as `it.port at a.toml:2`.
#[track_caller]
fn blamed<T: Debug>(result: Result<T, Error>) -> Vec<String> {
    let error = result.unwrap_err();
    let describe = |problem: &config_def::Problem| {
        let key = problem.key().unwrap_or("");
        match problem
            .origin()
            .map(|origin| (origin.source(), origin.line()))
        {
            Some((source, Some(line))) => format!("{key} at {source}:{line}"),
            Some((source, None)) => format!("{key} at {source}"),
            None => key.to_owned(),
        }
    };
    error.problems().iter().map(describe).collect()
}

//! The interface between a load and the command line.
//!
//! It is made of trait objects, so that a program which reads no arguments links neither clap nor
//! the renderers of the docs.

use super::run::Setup;
use crate::merge::Inputs;
use crate::report::Error;
use crate::source::Reading;
use std::sync::{Arc, OnceLock};

type Parser = Arc<dyn Fn(&Setup) -> Arc<dyn Arguments> + Send + Sync>;

/// A loader's command line and the settings of its flags.
#[derive(Clone, Default)]
pub(super) struct CommandLine {
    /// Parses the arguments. It runs at the first load, when all flags are known.
    pub parser: Option<Parser>,
    /// The parser's result. A call that changes the flags discards it.
    pub parsed: OnceLock<Arc<dyn Arguments>>,
    #[cfg(feature = "cli")]
    pub flags: crate::cli::FlagOptions,
    #[cfg(feature = "cli")]
    pub command: Option<Arc<dyn Fn() -> clap::Command + Send + Sync>>,
}

/// A command line that has been parsed.
pub(super) trait Arguments: Send + Sync {
    /// Adds its sources, which come last in their layers, and its problems.
    fn read(&self, into: &mut Reading<'_>);

    /// Adds its flags to the ways that the error for a missing key offers.
    fn add_inputs(&self, inputs: &mut Inputs);

    /// The value of `--modern`, if it was typed.
    fn modern(&self) -> Option<bool>;

    /// Whether `--no-config` was typed.
    #[cfg(feature = "discover")]
    fn turns_discovery_off(&self) -> bool;

    /// The files that `--config` names, weakest first.
    #[cfg(feature = "discover")]
    fn config_paths(&self) -> Vec<std::path::PathBuf>;

    /// The answer to `--help` and the like.
    fn answer(&self, setup: &Setup) -> Option<Error>;

    #[cfg(feature = "cli")]
    fn matches(&self) -> &clap::ArgMatches;
}

impl Setup {
    pub(super) fn arguments(&self) -> Option<&dyn Arguments> {
        let CommandLine { parser, parsed, .. } = &self.command_line;
        let parser = parser.as_ref()?;
        Some(&**parsed.get_or_init(|| parser(self)))
    }

    /// Fails with the answer, if the command line asks for something other than a run.
    pub(super) fn answer(&self) -> Result<(), Error> {
        let answer = self.arguments().and_then(|given| given.answer(self));
        answer.map_or(Ok(()), Err)
    }
}

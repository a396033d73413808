//! Runs clap, and goes on past the mistakes at which it stops.

use super::mistake::{self, Line};
use super::table::Table;
use crate::report::Problem;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};
use std::ffi::OsString;

/// The most words that are taken out as wrong. Each costs a few more parses.
const MISTAKES: usize = 20;

/// A switch that stands in for a wrong flag, so that the flag before cannot take the word after.
const GAP: &str = "--config-def-gap";

#[derive(Default)]
pub(crate) struct Parsed {
    pub matches: ArgMatches,
    pub mistakes: Vec<Problem>,
    pub stop: Option<Stop>,
}

/// Why clap did not read all the words.
pub(crate) enum Stop {
    /// With the words that ask for it.
    Help(Vec<OsString>),
    /// With the text.
    Version(String),
    Mistake,
}

/// A word, and its place in what was typed.
type Word = (usize, OsString);

pub(crate) fn parse(command: Command, table: &Table, argv: &[OsString]) -> Parsed {
    let mut command = with_gap(command);
    let (mut words, mut parsed) = (prepare(table, argv), Parsed::default());
    let mut dropped = Vec::new();
    let error = loop {
        let error = match run(&mut command, &words) {
            Ok(matches) => return Parsed { matches, ..parsed },
            Err(error) => error,
        };
        use ErrorKind::{InvalidSubcommand, TooManyValues, UnknownArgument};
        let is_one_word = matches!(
            error.kind(),
            UnknownArgument | InvalidSubcommand | TooManyValues
        );
        if !is_one_word || dropped.len() == MISTAKES {
            break error;
        }
        // clap does not say where it stopped, but it reads from the left.
        let ends: Vec<usize> = (2..words.len()).collect();
        let passes = |&end: &usize| match run(&mut command, &words[..end]) {
            Ok(_) => true,
            Err(other) => other.kind() != error.kind(),
        };
        let index = 1 + ends.partition_point(passes);
        let at = words[index].0;
        let line = Line::new(argv, table, &command);
        match line.is_flag(at) && words[index].1 != GAP {
            true => words[index].1 = GAP.into(),
            false => _ = words.remove(index),
        }
        let after_mistake = dropped.last() == Some(&(at - 1));
        let problem = line.of_word(at, &error, after_mistake);
        parsed.mistakes.extend(problem);
        dropped.push(at);
    };
    parsed.stop = match error.kind() {
        ErrorKind::DisplayHelp => Some(Stop::Help(words.iter().map(|w| w.1.clone()).collect())),
        ErrorKind::DisplayVersion => Some(Stop::Version(error.to_string())),
        kind => {
            if dropped.len() < MISTAKES {
                parsed.mistakes.push(mistake::of_program(&error));
            }
            parsed.matches = run(&mut command.ignore_errors(true), &words).unwrap_or_default();
            let has_read_all = matches!(
                kind,
                ErrorKind::MissingRequiredArgument | ErrorKind::MissingSubcommand
            );
            (!has_read_all).then_some(Stop::Mistake)
        }
    };
    parsed
}

/// The help that some words ask for: short or long, and of the command or a subcommand.
pub(crate) fn help_for(command: Command, words: &[OsString]) -> String {
    let mut command = with_gap(command);
    match command.try_get_matches_from_mut(words) {
        Err(error) if error.kind() == ErrorKind::DisplayHelp => error.to_string(),
        // This command stops sooner, at a flag that lacks its value.
        _ => command.render_long_help().to_string(),
    }
}

fn with_gap(command: Command) -> Command {
    let gap = Arg::new(GAP).long(&GAP[2..]).action(ArgAction::SetTrue);
    command.arg(gap.overrides_with(GAP).global(true).hide(true))
}

fn run(command: &mut Command, words: &[Word]) -> Result<ArgMatches, clap::Error> {
    command.try_get_matches_from_mut(words.iter().map(|(_, word)| word))
}

/// Deals with the values that start with a dash, which clap would take for short flags.
fn prepare(table: &Table, argv: &[OsString]) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::with_capacity(argv.len());
    let escape = argv.iter().position(|word| word == "--");
    for (at, word) in argv.iter().enumerate() {
        let bytes = word.as_encoded_bytes();
        let is_negative = matches!(bytes, [b'-', b'0'..=b'9' | b'.', ..])
            || word.eq_ignore_ascii_case("-inf")
            || word.eq_ignore_ascii_case("-infinity");
        let is_cluster = matches!(bytes, [b'-', second, _, ..] if *second != b'-');
        let waiting = (words.last())
            .filter(|_| (is_negative || is_cluster) && at > 1 && escape.is_none_or(|e| at < e))
            .and_then(|(_, flag)| table.spelled(flag.to_str()?))
            .filter(|row| !row.is_bool() && !row.is_switch());
        match (waiting, words.last_mut()) {
            // clap takes only a plain number for a negative one, and not `-5ms`.
            (Some(_), Some((_, flag))) if is_negative => {
                flag.push("=");
                flag.push(word);
            }
            // The report says that the value is missing, and no part of it reaches another key.
            (Some(row), _) if table.hides(row) && row.flag.bare.is_none() => {
                words.push((at, GAP.into()))
            }
            _ => words.push((at, word.clone())),
        }
    }
    words
}

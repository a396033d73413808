//! Handles a value that starts with a dash, which clap would read as short flags.
//!
//! `--timeout -5ms` becomes `--timeout=-5ms`. After a flag that may take a secret, any other such
//! word is dropped, so that no part of it ends up as the value of another key.

use super::flag_set::FlagSet;
use super::parse::{PLACEHOLDER_FLAG, Word};
use clap::ArgMatches;
use std::collections::HashSet;
use std::ffi::{OsStr, OsString};

/// One of our flags, and the word with a dash that follows it.
struct FlagBeforeDash {
    /// The index of the flag among the words.
    index: usize,
    is_negative_number: bool,
}

/// Rewrites the words where clap reads the flag before them as ours, and nowhere else.
///
/// A word that is spelt like one of our flags can also be a trailing argument, the value of another
/// flag, or a flag of a subcommand. Only clap knows, so `try_parse` is asked for the matches of the
/// same words with a marker as the value of each candidate.
pub(super) fn rewrite(
    words: &[Word],
    flags: &FlagSet,
    try_parse: impl FnOnce(&[Word]) -> ArgMatches,
) -> Vec<Word> {
    let mut candidates = candidates(words, flags);
    if !candidates.is_empty() {
        let marked = replace(words, &candidates, |candidate, flag, _| {
            vec![flag.with_value(&candidate.marker())]
        });
        let matches = try_parse(&marked);
        let values = flags.specs.iter().map(|spec| matches.try_get_raw(&spec.id));
        let values: HashSet<&OsStr> = values.flatten().flatten().flatten().collect();
        candidates.retain(|candidate| values.contains(&*candidate.marker()));
    }
    replace(words, &candidates, |candidate, flag, value| {
        match candidate.is_negative_number {
            true => vec![flag.with_value(&value.text)],
            // The load then reports that the flag lacks its value.
            false => vec![flag.clone(), value.replaced_by(PLACEHOLDER_FLAG)],
        }
    })
}

fn candidates(words: &[Word], flags: &FlagSet) -> Vec<FlagBeforeDash> {
    let mut found: Vec<FlagBeforeDash> = Vec::new();
    // The first word is the name of the program.
    for (index, pair) in words.windows(2).enumerate().skip(1) {
        let spec = pair[0].text.to_str().and_then(|word| flags.find(word));
        let Some(spec) = spec.filter(|spec| !spec.needs_equals() && !spec.is_switch()) else {
            continue;
        };
        let value = &pair[1].text;
        let bytes = value.as_encoded_bytes();
        let is_negative_number = matches!(bytes, [b'-', b'0'..=b'9' | b'.', ..])
            || value.eq_ignore_ascii_case("-inf")
            || value.eq_ignore_ascii_case("-infinity");
        let may_be_secret = matches!(bytes, [b'-', second, _, ..] if *second != b'-')
            && spec.may_take_secret()
            && spec.flag.bare.is_none();
        let is_a_value_itself = found.last().is_some_and(|last| last.index + 1 == index);
        if (is_negative_number || may_be_secret) && !is_a_value_itself {
            found.push(FlagBeforeDash {
                index,
                is_negative_number,
            });
        }
    }
    found
}

/// Copies the words, with `new_words` in place of each candidate's flag and value.
fn replace(
    words: &[Word],
    candidates: &[FlagBeforeDash],
    new_words: impl Fn(&FlagBeforeDash, &Word, &Word) -> Vec<Word>,
) -> Vec<Word> {
    let (mut copy, mut next) = (Vec::with_capacity(words.len()), 0);
    for candidate in candidates {
        let index = candidate.index;
        copy.extend_from_slice(&words[next..index]);
        copy.extend(new_words(candidate, &words[index], &words[index + 1]));
        next = index + 2;
    }
    copy.extend_from_slice(&words[next..]);
    copy
}

impl FlagBeforeDash {
    /// A value that no real argument has, because an argument cannot hold a null character.
    fn marker(&self) -> OsString {
        format!("\0{}", self.index).into()
    }
}

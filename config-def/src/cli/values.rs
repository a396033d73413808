//! The values of one typed flag, as a source.

use super::mistake::{given_twice, usage};
use super::table::{Row, Takes, Target};
use crate::format::entries::Marks;
use crate::name;
use crate::report::Layer;
use crate::report::{Origin, Problem};
use crate::scalar::list::is_array;
use crate::source::contents::{Label, Style};
use crate::source::{ReadSource, Reading};
use std::ffi::OsString;

pub(super) struct FlagValues {
    name: Label,
    /// Keys, with their texts.
    pairs: Vec<(String, String, Marks)>,
}

impl FlagValues {
    /// `values` has one for each time that the flag was typed.
    pub fn new(row: &Row, target: &Target, values: &[OsString], found: &mut Vec<Problem>) -> Self {
        let (flag, key) = (&row.name, &target.key);
        let texts: Vec<_> = values.iter().map(|value| value.to_string_lossy()).collect();
        let garbled = |values: &[OsString]| {
            Marks::GARBLED.when(values.iter().any(|value| value.to_str().is_none()))
        };
        let mut report = |message: String| found.push(about(row, message).with_key(key));
        let mut pairs = Vec::new();
        let whole = |text: String| (key.clone(), text, Marks::RENAMED | garbled(values));
        match target.takes {
            Takes::Bool | Takes::One => {
                if texts.len() > 1 {
                    report(given_twice(flag));
                }
                pairs.extend(texts.last().map(|text| whole(text.to_string())));
            }
            Takes::Items => {
                if texts.len() > 1 && texts.iter().any(|text| is_array(text)) {
                    report(format!(
                        "{flag} cannot repeat with a JSON array. Put all items in one array."
                    ));
                } else {
                    pairs.push(whole(texts.join(",")));
                }
            }
            Takes::Entries => {
                for (index, text) in texts.iter().enumerate() {
                    match text.split_once('=').filter(|(n, _)| !n.trim().is_empty()) {
                        Some((entry, text)) => pairs.push((
                            name::join(key, entry.trim()),
                            text.into(),
                            garbled(&values[index..=index]),
                        )),
                        None => report(format!(
                            "Entry number {} of {flag} needs a name and a value. Write {flag} NAME=VALUE.",
                            index + 1
                        )),
                    }
                }
            }
        }
        let name = Label::Own(flag.as_str().into());
        Self { name, pairs }
    }
}

/// An error in the use of one flag.
pub(super) fn about(row: &Row, message: String) -> Problem {
    usage(message).with_origin(Origin::new(Layer::Flag, &row.name))
}

impl ReadSource for FlagValues {
    fn layer(&self) -> Layer {
        Layer::Flag
    }

    fn read(&self, into: &mut Reading<'_>) {
        let contents = &mut *into.contents;
        let table = contents.add_source(Layer::Flag, self.name.clone(), Style::Pairs);
        for (key, text, marks) in &self.pairs {
            if contents.admits(Layer::Flag, &self.name, key.len() + text.len()) {
                let entry = contents.add_pair(table, key, text, *marks);
                if marks.contains(Marks::RENAMED) {
                    contents.store[entry].key_at = contents.store.add_text(&self.name);
                }
            }
        }
    }
}

//! The sources that flags add to a load.

use super::flag_set::FlagSpec;
use super::keys::{FlagTarget, FlagValueKind};
use super::usage::flag_problem;
use crate::format::entries::Marks;
use crate::name;
use crate::report::messages::cli::CliMessage;
use crate::report::secrecy::Shown;
use crate::report::{Layer, Problem};
use crate::scalar::list::{self, is_array};
use crate::schema::Json;
use crate::source::contents::{Label, Style};
use crate::source::{File, FileSource, ReadSource, Reading};
use std::ffi::{OsStr, OsString};

/// What the flag of a key sets.
pub(super) struct FlagValues {
    /// The flag, with its dashes.
    name: Label,
    /// Keys, with their texts.
    pairs: Vec<(String, String, Marks)>,
}

/// A file that `--config` names.
pub(super) struct ConfigFile(FileSource);

impl FlagValues {
    /// One value for the whole key, from the flag `name`.
    pub fn single(name: &str, target: &FlagTarget, value: &OsStr) -> Self {
        // The flag's name stands for the key's, so it can give a duration its unit.
        let pair = pair(target.key.clone(), value, Marks::RENAMED);
        Self {
            name: Label::Own(name.into()),
            pairs: vec![pair],
        }
    }

    /// What a flag sets that has one of `values` for each time that it was typed. Lists and maps take
    /// them all, and for other keys the last wins.
    pub fn new(
        spec: &FlagSpec,
        target: &FlagTarget,
        values: &[OsString],
        problems: &mut Vec<Problem>,
    ) -> Option<Self> {
        let last = values.last()?;
        let is_json = |value: &OsString| is_array(&value.to_string_lossy());
        match target.kind {
            FlagValueKind::List if values.len() > 1 && values.iter().any(is_json) => {
                let flag = Shown::own(&spec.name);
                problems.push(flag_problem(spec, CliMessage::RepeatedJsonArray { flag }));
                None
            }
            FlagValueKind::List => Some(Self::single(&spec.name, target, &one_list(values))),
            FlagValueKind::Map => Some(Self::entries(spec, target, values, problems)),
            _ => Some(Self::single(&spec.name, target, last)),
        }
    }

    fn entries(
        spec: &FlagSpec,
        target: &FlagTarget,
        values: &[OsString],
        problems: &mut Vec<Problem>,
    ) -> Self {
        let mut pairs = Vec::new();
        for (value, number) in values.iter().zip(1..) {
            let (_, text, marks) = pair(String::new(), value, Marks::empty());
            match text.split_once('=') {
                Some((entry, text)) if !entry.trim().is_empty() && !entry.starts_with("{\"") => {
                    pairs.push((name::join(&target.key, entry.trim()), text.into(), marks));
                }
                _ => {
                    let flag = Shown::own(&spec.name);
                    let message = CliMessage::IncompleteEntry { flag, number };
                    problems.push(flag_problem(spec, message));
                }
            }
        }
        let name = Label::Own(spec.name.as_str().into());
        Self { name, pairs }
    }
}

/// The items of all uses of a flag as one text. Each use is split alone, so that a bracket in one
/// cannot pair with a bracket in another.
fn one_list(values: &[OsString]) -> OsString {
    let texts: Option<Vec<&str>> = values.iter().map(|value| value.to_str()).collect();
    let Some(texts) = texts.filter(|texts| texts.len() > 1) else {
        return values.join(OsStr::new(","));
    };
    let mut items = Vec::new();
    for text in texts {
        items.extend(list::items(text).map(|at| Json::text(&text[at])));
    }
    Json::List(items).one_text().into()
}

fn pair(key: String, value: &OsStr, marks: Marks) -> (String, String, Marks) {
    let marks = marks | Marks::GARBLED.when(value.to_str().is_none());
    (key, value.to_string_lossy().into_owned(), marks)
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

impl ConfigFile {
    pub fn new(path: &OsStr) -> Self {
        Self(FileSource::new(Layer::File, File::new(path)))
    }
}

impl ReadSource for ConfigFile {
    fn layer(&self) -> Layer {
        Layer::File
    }

    #[cfg(feature = "discover")]
    fn file(&self) -> Option<&File> {
        self.0.file()
    }

    fn read(&self, into: &mut Reading<'_>) {
        let first = into.contents.sources.len();
        self.0.read(into);
        for source in &mut into.contents.sources[first..] {
            source.from_config_flag = true;
        }
    }
}

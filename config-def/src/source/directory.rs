//! A directory with one file for each key, as Kubernetes and Docker mount secrets.

use super::contents::{Label, Style};
use super::disk::NameFilter;
use super::variables::Filter;
use super::{Presence, ReadSource, Reading, origin_of};
use crate::format::entries::Marks;
use crate::name::{self, suggest};
use crate::report::messages::source::{ReadError, SourceMessage};
use crate::report::secrecy::Shown;
use crate::report::{Layer, Problem, Severity};
use crate::schema::{DeclaredKey, Fit, Graph, KeySyntax};
use std::borrow::Cow;
use std::cell::OnceCell;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

pub(crate) struct Directory {
    pub path: PathBuf,
    pub presence: Presence,
}

/// Tells which key each file of a directory is for.
struct FileNames<'a> {
    graph: &'a Graph,
    env_prefix: Option<&'a str>,
    prefix_overrides: &'a [String],
    variables: Filter<'a>,
    /// The declared keys. They are listed only once a file is for none of them.
    declared: OnceCell<Vec<DeclaredKey>>,
}

impl ReadSource for Directory {
    fn layer(&self) -> Layer {
        Layer::File
    }

    fn read(&self, into: &mut Reading<'_>) {
        let files = FileNames::new(into.graph, into.env_prefix, into.prefix_overrides);
        let names = match into.contents.disk.names(&self.path, &name_filter(into)) {
            Ok(names) => names,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return into.report_absent(Layer::File, &self.path, self.presence);
            }
            Err(error) => {
                let is_file = error.kind() == ErrorKind::NotADirectory;
                let reason = if is_file {
                    ReadError::NoFolder
                } else {
                    error.into()
                };
                return into.fail(origin_of(Layer::File, &self.path), reason);
            }
        };
        let label = Label::Own(self.path.to_string_lossy().into());
        let source = into.contents.sources.len();
        let table = into
            .contents
            .add_source(Layer::File, label, Style::Directory);
        into.contents.sources[source].path = Some((*self.path).into());
        for name in names {
            let path = self.path.join(&name);
            if into.contents.disk.locate(&path).is_dir() {
                continue;
            }
            let Some(key) = files.key(&name) else {
                let misspelt = self.misspelt(&name, &files, into);
                into.contents.sources[source].unless_set.extend(misspelt);
                continue;
            };
            match into.contents.disk.value(&path) {
                Ok(text) if into.contents.admits(Layer::File, &name, text.len()) => {
                    let entry = into.contents.add_pair(table, &name, &text, Marks::HIDDEN);
                    if let Cow::Owned(key) = key {
                        let store = &mut into.contents.store;
                        store[entry].key = store.add_text(&key);
                        store[entry].marks |= Marks::RENAMED;
                    }
                }
                Ok(_) => {}
                Err(ReadError::Absent) => {
                    into.report_absent(Layer::File, &path, Presence::Optional);
                }
                Err(error) => into.fail(origin_of(Layer::File, &path), error),
            }
        }
    }
}

/// Keeps the names that a load reads or reports.
fn name_filter(reading: &Reading<'_>) -> NameFilter {
    let (graph, overrides) = (Arc::clone(reading.graph), reading.prefix_overrides.to_vec());
    let prefix = reading.env_prefix.map(String::from);
    NameFilter::new(move |names| {
        let files = FileNames::new(&graph, prefix.as_deref(), &overrides);
        names.retain(|name| files.matters(name));
    })
}

impl Directory {
    /// The key that a file was probably meant for, and the problem to report if that stays unset.
    fn misspelt(
        &self,
        name: &str,
        files: &FileNames<'_>,
        reading: &Reading<'_>,
    ) -> Option<(String, Problem)> {
        let severity = reading.unknown.severity(name, Severity::Error)?;
        let (key, right_name) = files.nearly(name)?;
        let shown = Shown::name(name);
        let mut problem = Problem::of(SourceMessage::MisspeltFile {
            name: shown.clone(),
            severity,
        })
        .about(&shown)
        .suggesting(Some(Shown::own(right_name)))
        .with_origin(origin_of(Layer::File, &self.path.join(name)));
        problem.details().order = (reading.contents.sources.len() as u32 - 1, 0);
        Some((key, problem))
    }
}

impl<'a> FileNames<'a> {
    fn new(graph: &'a Graph, env_prefix: Option<&'a str>, prefix_overrides: &'a [String]) -> Self {
        let variables = Filter::new(graph, env_prefix, prefix_overrides);
        Self {
            graph,
            env_prefix,
            prefix_overrides,
            variables,
            declared: OnceCell::new(),
        }
    }

    /// Whether a load reads or reports a file of this name. Hidden names, such as Kubernetes'
    /// `..data`, never matter.
    fn matters(&self, name: &str) -> bool {
        !name.starts_with('.') && (self.key(name).is_some() || self.nearly(name).is_some())
    }

    /// The key of a file: its own name, or else the key of the variable that it is named as.
    fn key<'n>(&self, name: &'n str) -> Option<Cow<'n, str>> {
        let own = self.fit(name);
        // A flattened map takes any name, so it must not take that of a declared key's variable.
        if own <= Some(Fit::PassedThrough)
            && let Some(target) = self.variables.target(name)
        {
            let key = target.key(name).to_ascii_lowercase();
            if self.fit(&key) > own {
                return Some(key.into());
            }
        }
        own.map(|_| name.into())
    }

    /// How well a name fits as the key of a value, plain or below a prefix override.
    fn fit(&self, name: &str) -> Option<Fit> {
        let fit = |key: &str| {
            let found = self.graph.find(key, KeySyntax::FileNames)?;
            self.graph
                .section_of(found.ty)
                .is_none_or(|section| self.graph[section].shorthand.is_some())
                .then_some(found.fit)
        };
        let below =
            |prefix: &String| fit(name::fold(name).strip_prefix(prefix)?.strip_prefix('.')?);
        fit(name).or_else(|| self.prefix_overrides.iter().find_map(below))
    }

    /// The key whose name or variable is one edit from a file's name, with that spelling.
    fn nearly(&self, name: &str) -> Option<(String, String)> {
        self.nearly_declared(name)
            .or_else(|| self.nearly_inside(name))
    }

    /// As [`Self::nearly`], for a field in a list, a map or a variant, or below a prefix override. Such
    /// keys cannot be listed, so this corrects the end of the name and looks the result up.
    fn nearly_inside(&self, name: &str) -> Option<(String, String)> {
        let (graph, syntax) = (self.graph, KeySyntax::FileNames);
        let has_capitals_only = !name.contains(char::is_lowercase);
        let corrected = |start: usize, own: &str| {
            let written = &name[start..];
            if own.len() < 2
                || own.len().abs_diff(written.len()) > 1
                || suggest::edits(&name::fold(written), &name::fold(own), 1) != Some(1)
            {
                return None;
            }
            let right = match has_capitals_only {
                true => format!("{}{}", &name[..start], name::variable("", own)),
                false => format!("{}{own}", &name[..start]),
            };
            let key = self.key(&right)?.into_owned();
            let key = graph.without_override(&key, self.prefix_overrides, syntax);
            let found = graph.find(key, syntax)?;
            (found.ends_in_name && found.fit != Fit::PassedThrough).then(|| (key.to_owned(), right))
        };
        let starts = name.match_indices(['.', '_', '-']).map(|(at, _)| at + 1);
        std::iter::once(0).chain(starts).find_map(|start| {
            let sections = graph.types().filter_map(|ty| graph.section_of(ty));
            let mut fields = sections.flat_map(|section| graph[section].fields());
            fields.find_map(|field| corrected(start, &graph[field].name))
        })
    }

    /// As [`Self::nearly`], for a key that sections alone lead to.
    fn nearly_declared(&self, name: &str) -> Option<(String, String)> {
        let (graph, written) = (self.graph, name::fold(name));
        let declared = self
            .declared
            .get_or_init(|| graph.keys_below(graph.root_type()));
        declared.iter().find_map(|DeclaredKey { key, field, .. }| {
            let variables = graph.variables_of(Some(*field), key, self.env_prefix);
            let mut spellings = std::iter::once(key.clone()).chain(variables);
            // Every name of one letter is one edit from every other.
            let is_near = |right: &String| {
                right.len() > 1 && suggest::edits(&written, &name::fold(right), 1) == Some(1)
            };
            spellings.find(is_near).map(|right| (key.clone(), right))
        })
    }
}

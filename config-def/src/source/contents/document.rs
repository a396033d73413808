//! Adds a text in one of the formats as a source.

use super::key_kinds::{key_below, key_kind};
use super::{Author, Contents, Label, Lines, SourceId, SourceInfo, Style};
use crate::format::Format;
use crate::format::entries::{Builder, EntryId, SyntaxError, SyntaxWarning, full_key};
use crate::report::messages::FormatMessage;
use crate::report::secrecy::Shown;
use crate::report::{Layer, Origin, Problem};

const MARKDOWN_FENCE: &str =
    "It starts with ```, as a block of code in Markdown does. Remove the lines with ```.";

impl Contents {
    /// Reads a document. `None` if it is too large or has a syntax error, which is then reported.
    pub fn add_document(
        &mut self,
        layer: Layer,
        name: Label,
        format: Format,
        text: &str,
    ) -> Option<SourceId> {
        let read = &mut |text: &str, builder: &mut Builder<'_>| format.read(text, builder);
        self.add_document_with(layer, name, format, text, None, read)
    }

    /// As [`Self::add_document`], with `read` in place of the format's own reader. With `below`, only
    /// the keys below that prefix are ours. The other keys are still added, but give no warnings.
    pub fn add_document_with(
        &mut self,
        layer: Layer,
        name: Label,
        format: Format,
        text: &str,
        below: Option<&str>,
        read: &mut dyn FnMut(&str, &mut Builder<'_>) -> Result<(), SyntaxError>,
    ) -> Option<SourceId> {
        if !self.admits(layer, &name, text.len()) {
            return None;
        }
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let (graph, overrides) = (self.graph.as_deref(), &self.prefix_overrides[..]);
        let lookup =
            graph.map(|graph| move |key: &str| key_kind(graph, overrides, key_below(key, below)?));
        let mut builder = Builder::new(&mut self.store, text);
        builder.schema = lookup.as_ref().map(|lookup| lookup as _);
        let result = read(text, &mut builder);
        let (span, root, warnings) = (builder.span, builder.root, builder.warnings);
        let result = result.and_then(|()| {
            self.admit_keys(root)
                .map_err(|reason| SyntaxError::new(reason, 0))
        });

        let source = self.sources.len() as SourceId;
        self.sources.push(SourceInfo {
            layer,
            name,
            style: if format.is_flat() {
                Style::Flat
            } else {
                Style::Nested
            },
            root,
            format: Some(format),
            lines: Some(Lines::new(span)),
            path: None,
            broken: result.is_err(),
            from_config_flag: false,
            author: Author::User,
            included_by: None,
            unless_set: Vec::new(),
        });
        if let Err(error) = result {
            self.report_syntax(source, &error, text);
            return None;
        }
        if format == Format::Yaml && text.contains('*') {
            self.hide_copies_of_secrets(root);
        }
        // `below` does not apply to a `.env` file. Its source picks our lines by their prefix.
        let below = below.filter(|_| format != Format::Dotenv);
        for warning in warnings {
            if below.is_none() || key_below(&full_key(&self.store, warning.entry), below).is_some()
            {
                self.warn_of_syntax(source, &warning);
            }
        }
        Some(source)
    }

    fn report_syntax(&mut self, source: SourceId, error: &SyntaxError, text: &str) {
        let message = match error.first {
            Some(first) => FormatMessage::RepeatedKey {
                key: self.key_if_safe(first),
                first_line: self.key_origin(first).line().unwrap_or(1),
            },
            None => FormatMessage::Unreadable {
                source: Shown::place(&self[source].name),
                reason: if text.starts_with("```") {
                    MARKDOWN_FENCE.into()
                } else {
                    error.message
                },
                no_break_space: misplaced_no_break_space(text, error.at)
                    .and_then(|at| self.position(source, at)),
            },
        };
        self.report_at(Problem::of(message), source, error.at);
    }

    fn warn_of_syntax(&mut self, source: SourceId, warning: &SyntaxWarning) {
        let key = self.key_if_safe(warning.entry);
        let mut problem = Problem::of(FormatMessage::SurprisingValue {
            key: key.clone(),
            advice: warning.advice,
        });
        if let Some(key) = &key {
            problem = problem.about(key);
        }
        self.report_at(problem, source, warning.at);
    }

    /// An entry's key as it is written, unless that may be a piece of a secret.
    fn key_if_safe(&self, entry: EntryId) -> Option<Shown> {
        (!self.may_be_stray(entry)).then(|| self.written_key(entry))
    }

    /// The line and column of an offset in a document.
    fn position(&self, source: SourceId, offset: usize) -> Option<(usize, usize)> {
        let lines = self[source].lines.as_ref()?;
        Some(lines.position(&self.store, lines.span.start + offset as u32))
    }

    /// Reports a problem at an offset in a document. It has no snippet, since the text of a line
    /// that is not understood may be a secret.
    fn report_at(&mut self, mut problem: Problem, source: SourceId, offset: usize) {
        let info = &self[source];
        let mut origin = Origin::new(info.layer, &info.name);
        origin.position = self.position(source, offset);
        let start = info.lines.as_ref().map_or(0, |lines| lines.span.start);
        problem.details().order = (source, start + offset as u32);
        self.problems.push(problem.with_origin(origin));
    }
}

/// The last no-break space before an error that stands where the syntax wants a plain space. Text that
/// is copied from a web page has them, and they are invisible.
fn misplaced_no_break_space(text: &str, error: usize) -> Option<usize> {
    let spaces = text.match_indices('\u{a0}').map(|(at, _)| at);
    let is_misplaced = |&at: &usize| at == error || text[..at].ends_with([':', '=', '\n']);
    spaces
        .take_while(|&at| at <= error)
        .filter(is_misplaced)
        .last()
}

//! Adds a text in one of the formats as a source.

use super::{Contents, Label, Lines, SourceId, SourceInfo, Style};
use crate::format::Format;
use crate::format::entries::{Builder, SyntaxError};
use crate::report::Layer;
use crate::report::{Origin, Problem, ProblemKind};

impl Contents {
    /// Reads a document. `None` if it is too large or has a syntax error, which is then reported.
    pub fn add_document(
        &mut self,
        layer: Layer,
        name: Label,
        format: Format,
        text: &str,
    ) -> Option<SourceId> {
        if !self.admits(layer, &name, text.len()) {
            return None;
        }
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let mut builder = Builder::new(&mut self.store, text);
        let result = format.read(text, &mut builder);
        let Builder {
            span,
            root,
            mut warnings,
            has_long_keys,
            ..
        } = builder;
        let result = result.and_then(|()| match has_long_keys {
            true => self
                .admit_keys(root)
                .map_err(|why| SyntaxError::new(why, 0)),
            false => Ok(()),
        });
        let source = self.sources.len() as SourceId;
        let style = if format.is_flat() {
            Style::Flat
        } else {
            Style::Nested
        };
        let (lines, broken) = (Some(Lines::new(span)), result.is_err());
        self.sources.push(SourceInfo {
            layer,
            name,
            style,
            root,
            lines,
            path: None,
            broken,
        });
        if let Err(error) = result {
            self.report_syntax(source, &error, text);
            return None;
        }
        if format == Format::Yaml && text.contains('*') {
            self.hide_copies_of_secrets(root);
        }
        // TEMPORARY: merging will warn of each tag that no enum takes.
        for (entry, _) in self.store.tags().filter(|&(entry, _)| entry >= root) {
            let message = "has a YAML tag, which is ignored. Remove the tag, or put the value in quotes if the ! is part of it.";
            let at = (self.store[entry].value_at.start - span.start) as usize;
            warnings.push(SyntaxError::new(message, at).about(entry));
        }
        for warning in warnings {
            self.warn_of_syntax(source, &warning);
        }
        Some(source)
    }

    fn report_syntax(&mut self, source: SourceId, error: &SyntaxError, text: &str) {
        let message = match error.entry {
            Some(first) => {
                let line = self.key_origin(first).line().unwrap_or(1);
                let key = match self.may_be_stray(first) {
                    true => "A key".into(),
                    false => format!("The key {}", self.written_key(first)),
                };
                format!("{key} {} It is first on line {line}.", error.message)
            }
            None => format!(
                "Cannot read {}. {}",
                crate::report::secrecy::place(&self[source].name),
                error.message
            ),
        };
        let mut problem = Problem::new(ProblemKind::Syntax, message);
        if let Some(at) = misplaced_no_break_space(text, error.at)
            && let Some(lines) = &self[source].lines
        {
            let (line, column) = lines.position(&self.store, lines.span.start + at as u32);
            problem = problem.with_help(format!(
                "line {line} has a no-break space in column {column}; write a plain space there"
            ));
        }
        let problem = self.at_offset(problem, source, error.at);
        self.problems.push(problem);
    }

    fn warn_of_syntax(&mut self, source: SourceId, warning: &SyntaxError) {
        let entry = warning.entry.filter(|&entry| !self.may_be_stray(entry));
        let problem = match entry.map(|entry| self.written_key(entry)) {
            Some(key) => {
                let message = format!("The value of {key} {}", warning.message);
                Problem::new(ProblemKind::Syntax, message).with_key(key)
            }
            None => Problem::new(
                ProblemKind::Syntax,
                format!("The value here {}", warning.message),
            ),
        };
        let problem = self.at_offset(problem.warning(), source, warning.at);
        self.problems.push(problem);
    }

    fn at_offset(&self, mut problem: Problem, source: SourceId, offset: usize) -> Problem {
        let given = &self[source];
        let mut origin = Origin::new(given.layer, &given.name);
        if let Some(lines) = &given.lines {
            let offset = lines.span.start + offset as u32;
            origin.position = Some(lines.position(&self.store, offset));
            problem.0.order = (source, offset);
        }
        problem.with_origin(origin)
    }
}

/// The last no-break space up to an error that stands where the syntax wants space. Text from a
/// web page has them, and nobody can see them.
fn misplaced_no_break_space(text: &str, error: usize) -> Option<usize> {
    let spaces = text.match_indices('\u{a0}').map(|(at, _)| at);
    let is_misplaced = |&at: &usize| at == error || text[..at].ends_with([':', '=', '\n']);
    spaces
        .take_while(|&at| at <= error)
        .filter(is_misplaced)
        .last()
}

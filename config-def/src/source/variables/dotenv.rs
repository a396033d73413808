//! A `.env` file as a source. Other programs share the file, so only our own lines become entries,
//! and only their mistakes count.

use super::expansion::{Expanded, Expander};
use super::filter::Filter;
use super::is_same_name;
use super::selection::{Selection, name_of, remaining, withdraw};
use crate::format::Format;
use crate::format::dotenv::{self, Line};
use crate::format::entries::{Builder, EntryId, Marks, SyntaxError};
use crate::report::Problem;
use crate::report::messages::reference::ReferenceMessage;
use crate::report::messages::variables::VariableMessage;

use crate::schema::FieldId;
use crate::source::contents::{Author, SourceId, Style};
use crate::source::document::Document;
use crate::source::environment::comparable;
use crate::source::reference::References;
use crate::source::{Reading, UnknownRules};
use std::collections::HashMap;

/// Adds our lines to the store while the file is parsed.
struct OurLines<'a> {
    selection: Selection<'a>,
    references: &'a References,
    unknown: &'a UnknownRules,
    author: Author,
    /// The variable that names a tool's files, and the entries of the lines that try to set it.
    config_variable: Option<String>,
    config_lines: Vec<EntryId>,
    /// The entries whose values could not be expanded.
    errors: Vec<(EntryId, ReferenceMessage)>,
    warnings: Vec<(EntryId, ReferenceMessage)>,
}

impl Reading<'_> {
    /// Adds a `.env` file as a source. It is `None` if the file has a syntax error, which is then
    /// reported.
    pub(in crate::source) fn add_dotenv(&mut self, document: &Document<'_>) -> Option<SourceId> {
        let filter = self.variable_filter();
        let mut lines = OurLines {
            selection: Selection::new(&filter),
            references: self.references,
            unknown: self.unknown,
            author: document.author,
            config_variable: self.config_variable(),
            config_lines: Vec::new(),
            errors: Vec::new(),
            warnings: Vec::new(),
        };
        let source = self.contents.add_document_with(
            document.layer,
            document.name.clone(),
            Format::Dotenv,
            document.text,
            None,
            &mut |text, builder| lines.read(text, builder),
        )?;
        let info = &mut self.contents.sources[source as usize];
        info.style = Style::Variables {
            prefixed: filter.has_prefix(),
        };
        let table = info.root;
        self.withdraw_repeated_lines(&filter, table);
        lines.selection.finish(self, table);
        for entry in lines.config_lines {
            let name = self.contents.written_key(entry);
            let problem =
                Problem::of(VariableMessage::NamesFiles { name: name.clone() }).about(&name);
            let problem = self.contents.at_key(problem, entry);
            self.contents.problems.push(problem);
        }
        for (entry, warning) in lines.warnings {
            self.report_expansion(&filter, entry, warning);
        }
        for (entry, error) in lines.errors {
            // The key has a value that is not known, so it must not be reported as missing too.
            if self.report_expansion(&filter, entry, error) {
                self.contents.unread = true;
                withdraw(&mut self.contents.store, entry);
            }
        }
        Some(source)
    }

    /// The last line of a name wins, also when it is empty.
    fn withdraw_repeated_lines(&mut self, filter: &Filter<'_>, table: EntryId) {
        let store = &self.contents.store;
        let mut last = HashMap::new();
        let repeats: Vec<(EntryId, EntryId)> = remaining(store, table)
            .filter_map(|entry| {
                Some((
                    last.insert(comparable(name_of(store, entry)), entry)?,
                    entry,
                ))
            })
            .collect();
        for (earlier, later) in repeats {
            withdraw(&mut self.contents.store, earlier);
            if let Some(key) = self.key_set_by(filter, later) {
                let line = |entry| self.contents.key_origin(entry).line().unwrap_or(1);
                let lines = (line(earlier), line(later));
                let problem = Problem::of(VariableMessage::Repeated {
                    key: key.clone(),
                    lines,
                });
                let problem = self.contents.at_key(problem.about(&key), later);
                self.contents.problems.push(problem);
            }
        }
    }

    /// Reports a message unless its line sets nothing. Gives whether it did.
    fn report_expansion(
        &mut self,
        filter: &Filter<'_>,
        entry: EntryId,
        message: ReferenceMessage,
    ) -> bool {
        let Some(key) = self.key_set_by(filter, entry) else {
            return false;
        };
        let problem = self.contents.at_value(
            message.problem(&key),
            entry,
            crate::report::secrecy::Sensitivity::Secret,
        );
        self.contents.problems.push(problem);
        true
    }
}

impl OurLines<'_> {
    fn read(&mut self, text: &str, builder: &mut Builder<'_>) -> Result<(), SyntaxError> {
        let filter = self.selection.filter;
        let is_secret = |name: &str| is_variable_of_hidden_key(filter, name);
        let mut expander = text
            .contains('$')
            .then(|| Expander::new(self.references, self.author, &is_secret));
        for line in dotenv::lines(text) {
            let line = line?;
            let expanded = match &mut expander {
                Some(expander) => expander.expand(&line),
                None => Ok(Expanded::unchanged(&line)),
            };
            let is_skipped = line.has_flaw() && self.unknown.ignores(line.name());
            if is_same_name(self.config_variable.as_deref(), line.name()) {
                if !line.body().is_empty() {
                    self.config_lines
                        .push(line.push(builder, "", Marks::MOVED)?);
                }
            } else if let Some(role) = self.selection.role(line.name()).filter(|_| !is_skipped) {
                let entry = self.push(&line, expanded, builder)?;
                self.selection.add(builder.store, entry, role);
            }
        }
        Ok(())
    }

    fn push(
        &mut self,
        line: &Line<'_>,
        expanded: Result<Expanded<'_>, ReferenceMessage>,
        builder: &mut Builder<'_>,
    ) -> Result<EntryId, SyntaxError> {
        let settled = expanded.and_then(|expanded| self.settle(line, expanded));
        let (expanded, marks) = match settled {
            Ok(settled) => settled,
            Err(error) => {
                let entry = line.push(builder, &line.text(), Marks::HIDDEN | Marks::RESOLVED)?;
                self.errors.push((entry, error));
                return Ok(entry);
            }
        };
        let entry = line.push(builder, &expanded.text, marks)?;
        self.warnings
            .extend(expanded.warning.map(|warning| (entry, warning)));
        Ok(entry)
    }

    /// Readies an expanded value for the merge, and gives its marks.
    fn settle<'t>(
        &self,
        line: &Line<'_>,
        mut expanded: Expanded<'t>,
    ) -> Result<(Expanded<'t>, Marks), ReferenceMessage> {
        let (filter, name) = (self.selection.filter, line.name());
        let target = filter.target(name);
        let key = target.as_ref().map_or(name, |target| target.key(name));
        let names_file = filter.secret_of_file(key).is_some();
        if names_file && self.author == Author::Project && !expanded.text.is_empty() {
            return Err(ReferenceMessage::InProjectFile);
        }
        let keeps = |field: FieldId| filter.graph[field].attributes().keeps_references;
        let keeps_references = || {
            let path = filter.graph.path_of(key).unwrap_or_default();
            let own = filter.find(key).map(|found| found.field);
            path.into_iter().chain(own).any(keeps)
        };
        // The merge looks for no references in the path of a secret's file, but must still read it.
        let is_final = !names_file && (!expanded.has_references() || keeps_references());
        if !is_final && !names_file && self.references.are_on() {
            expanded.escape_for_resolver()?;
        }
        // `"${UNSET:-}"` is how a template exports nothing. Only a written `""` is the empty text.
        let is_quoted = line.is_quoted() && (!expanded.text.is_empty() || line.body().is_empty());
        let marks = Marks::QUOTED.when(is_quoted)
            | Marks::RESOLVED.when(is_final)
            | Marks::HIDDEN.when(expanded.hidden);
        Ok((expanded, marks))
    }
}

/// Whether a variable sets a secret, or text in a map, which may be one.
fn is_variable_of_hidden_key(filter: &Filter<'_>, name: &str) -> bool {
    let Some(target) = filter.target(name) else {
        return false;
    };
    filter.find(target.key(name)).is_some_and(|found| {
        let is_in_map = !found.ends_in_name && found.chosen_names > 0;
        is_in_map
            || !filter.graph.is_plain(found.ty)
            || filter.graph.is_credential(&found, target.key(name))
    })
}

/// The expanded value of each name in a `.env` file that a `${file:...}` reference reads.
pub(in crate::source) fn expanded_lines(
    text: &str,
    references: &References,
) -> Result<HashMap<String, Result<String, ReferenceMessage>>, SyntaxError> {
    let mut expander = Expander::new(references, Author::User, &|_| true);
    let mut values = HashMap::new();
    for line in dotenv::lines(text) {
        let line = line?;
        let text = expander
            .expand(&line)
            .map(|expanded| expanded.text.into_owned());
        if line.has_value() {
            values.insert(line.name().to_owned(), text);
        }
    }
    Ok(values)
}

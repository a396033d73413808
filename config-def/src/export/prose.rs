//! Text that no output has marked up yet, so that each escapes it in its own way.

use crate::schema::is_unprintable;
use std::fmt::Write;

/// A piece of a line. It holds no control character.
#[derive(Clone, PartialEq)]
pub(super) enum Inline {
    Text(String),
    Code(String),
    /// Emphasised words, such as `required` or those of a `default_doc`.
    Mark(String),
}

/// Lines, each made of [`Inline`] pieces.
#[derive(Clone, Default)]
pub(super) struct Prose {
    pub lines: Vec<Vec<Inline>>,
}

impl Prose {
    /// Starts a line.
    pub fn line(&mut self) -> &mut Self {
        if self.lines.last().is_none_or(|line| !line.is_empty()) {
            self.lines.push(Vec::new());
        }
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        if let Some(Inline::Text(before)) = self.lines.last_mut().and_then(|line| line.last_mut()) {
            before.push_str(&printable(text));
            return self;
        }
        self.push(Inline::Text, text)
    }

    pub fn code(&mut self, text: &str) -> &mut Self {
        self.push(Inline::Code, text)
    }

    pub fn mark(&mut self, text: &str) -> &mut Self {
        self.push(Inline::Mark, text)
    }

    fn push(&mut self, span: fn(String) -> Inline, text: &str) -> &mut Self {
        match self.lines.last_mut() {
            _ if text.is_empty() => {}
            Some(line) => line.push(span(printable(text))),
            None => self.lines.push(vec![span(printable(text))]),
        }
        self
    }

    /// Adds a line such as `` Flags: `-a`, `-b` ``, unless there are no names.
    pub fn names(&mut self, label: &str, names: &[&str]) {
        for (at, name) in names.iter().enumerate() {
            match at {
                0 => self.line().text(label).text(": "),
                _ => self.text(", "),
            };
            self.code(name);
        }
    }

    /// Continues with a doc comment. Its paragraphs, list items and lines of code each get a line,
    /// and what stands in backticks is code. All other markup stays text.
    pub fn doc(&mut self, doc: &str) -> &mut Self {
        let mut paragraph = String::new();
        let mut fenced = false;
        for line in doc.lines().map(str::trim) {
            let is_fence = line.starts_with("```") && !line.trim_start_matches('`').contains('`');
            if fenced || is_fence || line.is_empty() || starts_item(line) {
                if !paragraph.is_empty() {
                    self.inline(&std::mem::take(&mut paragraph)).line();
                }
                fenced ^= is_fence;
            }
            if fenced && !is_fence {
                self.line().code(line).line();
            } else if !is_fence {
                paragraph.push_str(if paragraph.is_empty() { "" } else { " " });
                paragraph.push_str(line);
            }
        }
        self.inline(&paragraph);
        self.lines.pop_if(|line| line.is_empty());
        self
    }

    fn inline(&mut self, mut text: &str) -> &mut Self {
        while let Some((before, rest)) = text.split_once('`')
            && let Some((code, after)) = rest.split_once('`')
            && !code.is_empty()
            && code.trim() == code
            && !after.starts_with('`')
        {
            self.text(before).code(code);
            text = after;
        }
        self.text(text)
    }

    /// Renders each line through `span`.
    pub fn render(&self, span: fn(&mut String, &Inline)) -> Vec<String> {
        let render_line = |line: &Vec<Inline>| {
            let mut rendered = String::new();
            line.iter().for_each(|piece| span(&mut rendered, piece));
            rendered
        };
        self.lines.iter().map(render_line).collect()
    }

    /// The lines as plain text, with backticks around code.
    pub fn plain(&self) -> Vec<String> {
        self.render(|out, span| match span {
            Inline::Text(text) | Inline::Mark(text) => out.push_str(text),
            Inline::Code(code) => _ = write!(out, "`{code}`"),
        })
    }
}

fn starts_item(line: &str) -> bool {
    let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
    line.starts_with("- ")
        || line.starts_with("* ")
        || (after_number.len() < line.len() && after_number.starts_with(". "))
}

fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            c if is_unprintable(c) => shown.extend(c.escape_default()),
            c => shown.push(c),
        }
    }
    shown
}

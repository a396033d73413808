//! Lines, space and comments in a document, and the patches that change its text.

use super::ParsedDocument;
use crate::format::Format;
use std::ops::Range;

pub(super) const SPACE: [char; 3] = [' ', '\t', '\x0c'];
pub(super) const BREAKS: [char; 2] = ['\n', '\r'];

/// New text for a range of bytes. Its line ends are `\n`, and become those of the document.
pub(super) struct Splice {
    range: Range<usize>,
    text: String,
}

/// Splices that do not overlap.
pub(super) type Patch = Vec<Splice>;

/// A line that is to be added.
pub(super) struct NewLine {
    /// The key, or the whole of a header. A comment that starts with it is an example of the line.
    pub head: String,
    /// The line with its indentation, and without its end.
    pub text: String,
}

impl Splice {
    pub fn replace(range: Range<usize>, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { range, text }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn delete(range: Range<usize>) -> Self {
        Self::replace(range, "")
    }
}

impl NewLine {
    pub fn header(name: &str) -> Self {
        let head = format!("[{name}]");
        let text = head.clone();
        Self { head, text }
    }

    /// The texts of some lines, as one.
    pub fn join(lines: &[Self]) -> String {
        let texts: Vec<&str> = lines.iter().map(|line| &*line.text).collect();
        texts.join("\n")
    }
}

impl ParsedDocument {
    /// The text after a patch, or `None` if its splices overlap.
    pub(super) fn patched(&self, mut patch: Patch) -> Option<String> {
        let old = self.text();
        patch.sort_by_key(|splice| (splice.range.start, splice.range.end));
        let (mut new, mut copied) = (String::with_capacity(old.len()), 0);
        for Splice { range, text } in patch {
            new.push_str(old.get(copied..range.start)?);
            match text.contains('\n') {
                true => new.push_str(&text.replace('\n', self.line_break_at(range.start))),
                false => new.push_str(&text),
            }
            copied = range.end.max(range.start);
        }
        new.push_str(old.get(copied..)?);
        if self.lacks_final_break() {
            let last = new.strip_suffix('\n').unwrap_or(&new);
            new.truncate(last.strip_suffix('\r').unwrap_or(last).len());
        }
        Some(new)
    }

    fn lacks_final_break(&self) -> bool {
        !self.text().is_empty() && !self.text().ends_with(BREAKS)
    }

    /// The line end that is nearest before an offset, or else the first of the text.
    fn line_break_at(&self, at: usize) -> &'static str {
        let text = self.text();
        match text[..at].rfind(BREAKS).or_else(|| text.find(BREAKS)) {
            Some(at) if text[at..].starts_with("\r\n") || text[..=at].ends_with("\r\n") => "\r\n",
            Some(at) if text[at..].starts_with('\r') => "\r",
            _ => "\n",
        }
    }

    pub(super) fn line_start(&self, at: usize) -> usize {
        self.text()[..at].rfind(BREAKS).map_or(0, |end| end + 1)
    }

    pub(super) fn line_end(&self, at: usize) -> usize {
        let rest = &self.text()[at..];
        at + rest.find(BREAKS).unwrap_or(rest.len())
    }

    /// Where the line after that of `at` starts, or the end of the text.
    pub(super) fn next_line(&self, at: usize) -> usize {
        let end = self.line_end(at);
        let length = 1 + usize::from(self.text()[end..].starts_with("\r\n"));
        (end + length).min(self.text().len())
    }

    /// The line before the one that starts at `start`, without its end.
    pub(super) fn previous_line(&self, start: usize) -> Option<Range<usize>> {
        let before = Some(&self.text()[..start]).filter(|before| !before.is_empty())?;
        let before = before.strip_suffix('\n').unwrap_or(before);
        let end = before.strip_suffix('\r').unwrap_or(before).len();
        Some(self.line_start(end)..end)
    }

    /// The whole lines that a range touches, with the end of the last.
    pub(super) fn whole_lines(&self, range: Range<usize>) -> Range<usize> {
        self.line_start(range.start)..self.next_line(range.end)
    }

    /// The space at the start of the line of `at`.
    pub(super) fn indentation(&self, at: usize) -> &str {
        let start = self.line_start(at);
        &self.text()[start..self.skip_space(start)]
    }

    /// Whether only space stands before `at` on its line.
    pub(super) fn starts_line(&self, at: usize) -> bool {
        let before = self.text()[..at].trim_end_matches(SPACE);
        before.is_empty() || before.ends_with(BREAKS)
    }

    /// Whether only space stands after `at` on its line.
    pub(super) fn is_blank_from(&self, at: usize) -> bool {
        let rest = &self.text()[self.skip_space(at)..];
        rest.is_empty() || rest.starts_with(BREAKS)
    }

    pub(super) fn skip_space(&self, at: usize) -> usize {
        self.text().len() - self.text()[at..].trim_start_matches(SPACE).len()
    }

    pub(super) fn has_at(&self, at: usize, start: &str) -> bool {
        self.text()[at..].starts_with(start)
    }

    /// The characters that a comment starts with.
    pub(super) fn comment_signs(&self) -> &'static [char] {
        match self.format {
            Format::Json => &['/'],
            Format::Ini => &[';', '#'],
            Format::Properties => &['#', '!'],
            Format::Toml | Format::Yaml | Format::Dotenv => &['#'],
        }
    }

    /// Moves past the space and comments that start on the line of `at`.
    pub(super) fn skip_line_comments(&self, mut at: usize) -> usize {
        loop {
            at = self.skip_space(at);
            let rest = &self.text()[at..];
            at = match rest.strip_prefix("/*") {
                _ if !rest.starts_with(self.comment_signs()) => return at,
                Some(inside) => at + inside.find("*/").map_or(rest.len(), |end| end + 4),
                None => return self.line_end(at),
            };
        }
    }

    /// Moves past all space, comments and line ends.
    pub(super) fn skip_comments(&self, mut at: usize) -> usize {
        loop {
            at = self.skip_line_comments(at);
            if !self.text()[at..].starts_with(BREAKS) {
                return at;
            }
            at += 1;
        }
    }

    /// Adds lines at the start of a line, or at the end of the text.
    pub(super) fn add_lines(&self, at: usize, lines: &str) -> Splice {
        match at == self.text().len() && self.lacks_final_break() {
            true => Splice::insert(at, format!("\n{lines}")),
            false => Splice::insert(at, format!("{lines}\n")),
        }
    }

    /// Adds a header and its lines after all that stands before `at`, with a blank line between.
    pub(super) fn add_section(&self, mut at: usize, lines: &[NewLine]) -> Splice {
        while let Some(line) = self.previous_line(at)
            && self.is_blank_from(line.start)
        {
            at = line.start;
        }
        let gap = if at == 0 { "" } else { "\n" };
        self.add_lines(at, &format!("{gap}{}", NewLine::join(lines)))
    }

    /// Adds a line before the first header of a file, which starts at `header`.
    pub(super) fn add_before_sections(&self, header: Option<usize>, line: &str) -> Splice {
        match header {
            Some(header) => self.add_lines(self.comments_above(header), &format!("{line}\n")),
            None => self.add_lines(self.text().len(), line),
        }
    }

    /// Where the comments start that stand right above the line that starts at `at`. A `#:schema` line
    /// is none of them, since it counts only at the top of a file.
    pub(super) fn comments_above(&self, mut at: usize) -> usize {
        while let Some(line) = self.previous_line(at)
            && self.text()[self.skip_space(line.start)..].starts_with(self.comment_signs())
            && !self.text()[line.start..].starts_with("#:schema")
        {
            at = line.start;
        }
        at
    }

    /// The line of a header. The blank line above it belongs to it, unless that parts other lines.
    pub(super) fn header_lines(&self, header: usize, section_end: usize) -> Range<usize> {
        let lines = self.whole_lines(header..header);
        match self.previous_line(lines.start) {
            Some(above) if self.is_blank_from(above.start) && self.is_blank_from(section_end) => {
                above.start..lines.end
            }
            _ => lines,
        }
    }

    /// Adds each line below the comment that is an example of it, as templates have them. `None`
    /// if the first line has no example in `within`.
    pub(super) fn add_below_examples(
        &self,
        within: Range<usize>,
        lines: &[NewLine],
    ) -> Option<Patch> {
        let mut at = self.after_example(within.clone(), &lines.first()?.head)?;
        let mut patch = vec![self.add_lines(at, &lines[0].text)];
        for line in &lines[1..] {
            at = self.after_example(at..within.end, &line.head).unwrap_or(at);
            patch.push(self.add_lines(at, &line.text));
        }
        Some(patch)
    }

    /// Where the line starts that follows a comment such as `#port = 80`. Of several it is the one
    /// that is indented least, since the others are prose or belong to other sections.
    pub(super) fn after_example(&self, within: Range<usize>, head: &str) -> Option<usize> {
        let separator = match self.format {
            Format::Json | Format::Yaml => ':',
            _ => '=',
        };
        let is_header = head.starts_with('[');
        let starts = std::iter::successors(Some(within.start), |&at| Some(self.next_line(at)));
        let lines = starts
            .take_while(|&at| at < within.end)
            .map(|at| (at, &self.text()[at..self.line_end(at)]));
        let comments = lines.filter_map(|(at, line)| {
            let signs = self.comment_signs();
            let comment = line.trim_start_matches(SPACE).strip_prefix(signs)?;
            let comment = comment.trim_start_matches(signs).trim_start_matches(SPACE);
            Some((at, line.len() - comment.len(), comment.trim_end()))
        });
        let is_in_section = |comment: &str| is_header || !comment.starts_with('[');
        let is_example = |comment: &str| match comment.strip_prefix(head) {
            Some(rest) if is_header => rest.is_empty(),
            // An example that ends in one of these goes on in the next line.
            Some(rest) => {
                rest.trim_start().starts_with(separator) && !rest.ends_with(['[', '{', '\\'])
            }
            None => false,
        };
        let examples = comments
            .take_while(|(_, _, comment)| is_in_section(comment))
            .filter(|(_, _, comment)| is_example(comment));
        let (at, ..) = examples.min_by_key(|&(_, column, _)| column)?;
        Some(self.next_line(at))
    }
}

//! Members that stand between brackets or braces with commas, as JSON, TOML and YAML all have them.

use super::ParsedDocument;
use super::text::{BREAKS, Patch, SPACE, Splice};
use crate::format::Format;
use std::ops::Range;

/// The indentation of one level, where the file shows none to follow.
pub(super) const INDENT: &str = "  ";

/// A list or table in brackets or braces.
pub(super) struct Brackets<'a> {
    document: &'a ParsedDocument,
    /// The offsets of the opening and the closing bracket.
    open: usize,
    close: usize,
    /// Each item, or each key with its value, in the order of the text.
    members: Vec<Range<usize>>,
}

impl<'a> Brackets<'a> {
    /// `whole` includes both brackets.
    pub fn new(
        document: &'a ParsedDocument,
        whole: Range<usize>,
        members: Vec<Range<usize>>,
    ) -> Self {
        Self {
            document,
            open: whole.start,
            close: whole.end.saturating_sub(1).max(whole.start),
            members,
        }
    }

    /// As [`Self::new`], from where each member ends.
    pub fn from_ends(document: &'a ParsedDocument, whole: Range<usize>, ends: Vec<usize>) -> Self {
        let mut after = whole.start + 1;
        let members = ends.into_iter().map(|end| {
            let start = document.skip_comments(after);
            after = comma_after(document, end).map_or(end, |comma| comma + 1);
            start..end
        });
        Self::new(document, whole, members.collect())
    }

    /// The member that ends at this offset.
    pub fn member_ending_at(&self, end: usize) -> Option<Range<usize>> {
        let mut members = self.members.iter();
        members.find(|member| member.end == end).cloned()
    }

    /// The indentation of a new member, if each member has a line of its own.
    pub fn indentation(&self) -> Option<String> {
        let document = self.document;
        match self.members.last() {
            Some(last) if document.starts_line(last.start) => {
                Some(document.indentation(last.start).into())
            }
            None if document.starts_line(self.close) => {
                Some(format!("{}{INDENT}", document.indentation(self.close)))
            }
            _ => None,
        }
    }

    /// The ways to add a member. A comment that starts with `key` is an example of it.
    pub fn add(&self, key: Option<&str>, member: &str) -> Vec<Patch> {
        let document = self.document;
        let Some(indentation) = self.indentation() else {
            return vec![self.add_in_line(member)];
        };
        let lines = format!("{indentation}{member}").replace('\n', &format!("\n{indentation}"));
        let example = key.and_then(|key| document.after_example(self.open..self.close, key));
        let end = match self.members.last() {
            Some(last) => self.end_of_line_after(last),
            None => Some(document.line_start(self.close)),
        };
        let places = example.into_iter().chain(end);
        let mut patches: Vec<Patch> = places.map(|at| self.add_lines(at, &lines)).collect();
        // The closing bracket may share the line of the last member.
        let after_last = self.members.last().map(|last| last.end);
        patches.extend(after_last.map(|at| vec![Splice::insert(at, format!(",\n{lines}"))]));
        patches
    }

    fn add_in_line(&self, member: &str) -> Patch {
        let document = self.document;
        let is_toml_table = document.format == Format::Toml && document.has_at(self.open, "{");
        let splice = match self.members.last() {
            Some(last) => {
                let is_minified = !document.text()[self.open..self.close].contains(SPACE)
                    && (self.members.len() > 1 || document.has_at(self.open, "{"));
                let comma = if is_minified { "," } else { ", " };
                Splice::insert(last.end, format!("{comma}{member}"))
            }
            None if is_toml_table && document.skip_space(self.open + 1) == self.close => {
                Splice::replace(self.open + 1..self.close, format!(" {member} "))
            }
            None => Splice::insert(self.close, member),
        };
        vec![splice]
    }

    /// Adds lines at `at`, with the commas that they need. A comma after the last member stays so.
    fn add_lines(&self, at: usize, lines: &str) -> Patch {
        let document = self.document;
        let before = self.members.iter().rfind(|member| member.end <= at);
        let lacks_comma = before.filter(|member| comma_after(document, member.end).is_none());
        let has_follower = self.members.last().is_some_and(|last| last.end > at);
        let needs_comma = has_follower || (before.is_some() && lacks_comma.is_none());
        let comma = if needs_comma { "," } else { "" };
        let mut patch = vec![document.add_lines(at, &format!("{lines}{comma}"))];
        patch.extend(lacks_comma.map(|member| Splice::insert(member.end, ",")));
        patch
    }

    /// Where the next line starts, if only a comma and comments follow a member on its line.
    fn end_of_line_after(&self, member: &Range<usize>) -> Option<usize> {
        let document = self.document;
        let mut end = document.skip_line_comments(member.end);
        if document.has_at(end, ",") {
            end = document.skip_line_comments(end + 1);
        }
        let is_line_end = document.text()[end..].starts_with(BREAKS);
        is_line_end.then(|| document.next_line(end))
    }

    /// Removes the members that end at these offsets, each with one comma.
    pub fn remove(&self, ends: &[usize]) -> Patch {
        let document = self.document;
        let is_removed = |member: &Range<usize>| ends.binary_search(&member.end).is_ok();
        let last_kept = self.members.iter().rfind(|member| !is_removed(member));
        let removed = self.members.iter().filter(|member| is_removed(member));
        let mut ranges = Vec::new();
        for member in removed {
            let comma = comma_after(document, member.end);
            let own_lines = self.end_of_line_after(member);
            match own_lines.filter(|_| document.starts_line(member.start)) {
                Some(end) => ranges.push(document.line_start(member.start)..end),
                // The space after the last member is that before the closing bracket, and stays.
                None if last_kept.is_none_or(|kept| kept.end < member.end) => {
                    let before = document.text()[..member.start].trim_end_matches(SPACE);
                    let is_first_in_line = document.starts_line(member.start);
                    let start = if is_first_in_line {
                        member.start
                    } else {
                        before.len()
                    };
                    ranges.push(start..member.end);
                }
                None => {
                    let end = comma.filter(|&comma| comma == document.skip_space(member.end));
                    let end = end.map_or(member.end, |comma| comma + 1);
                    ranges.push(member.start..document.skip_space(end));
                }
            }
            ranges.extend(comma.map(|comma| comma..comma + 1));
        }
        // Strict JSON has no comma after its last member, and must stay strict.
        let has_final_comma =
            (self.members.last()).is_some_and(|last| comma_after(document, last.end).is_some());
        let spare_comma = last_kept.and_then(|kept| comma_after(document, kept.end));
        ranges.extend(
            spare_comma
                .filter(|_| !has_final_comma)
                .map(|at| at..at + 1),
        );
        delete_all(ranges)
    }
}

fn comma_after(document: &ParsedDocument, end: usize) -> Option<usize> {
    Some(document.skip_comments(end)).filter(|&at| document.has_at(at, ","))
}

/// Deletes ranges that may overlap.
pub(super) fn delete_all(mut ranges: Vec<Range<usize>>) -> Patch {
    ranges.sort_by_key(|range| range.start);
    let mut deleted = 0;
    let disjoint = ranges.into_iter().map(|range| {
        let start = range.start.max(deleted);
        deleted = range.end.max(deleted);
        Splice::delete(start..deleted)
    });
    disjoint.collect()
}

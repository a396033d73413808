//! The headers of sections: `[db.pool]`, and git's `[branch "release/1.0"]`.

use super::{COMMENTS, trimmed};
use crate::format::entries::{Builder, Content, EntryId, Item, Marks, SyntaxError, Token};

const BAD_HEADER: &str = "This is not a section header. Write [name] on a line of its own.";

struct SectionHeader<'t> {
    section: Token<'t>,
    /// The name in quotes, which is one entry of the section whatever characters it has.
    entry: Option<Token<'t>>,
}

/// Adds the table that the header on `line` names.
pub(super) fn open_section(
    builder: &mut Builder<'_>,
    text: &str,
    line: &Token<'_>,
) -> Result<EntryId, SyntaxError> {
    let header = parse(text, line).ok_or(SyntaxError::new(BAD_HEADER, line.at.start))?;
    let root = builder.root;
    let mut add_table = |parent, name: Token<'_>, marks| {
        let table = Item::of(Content::Table, name.at.end..name.at.end);
        builder.push(parent, Some(name), Item { marks, ..table })
    };
    let section = add_table(root, header.section, Marks::empty())?;
    match header.entry {
        Some(entry) => add_table(section, entry, Marks::EXACT_KEY),
        None => Ok(section),
    }
}

/// Whether a line is the header of a section that the program has.
pub(super) fn is_known_section(builder: &Builder<'_>, text: &str, line: &Token<'_>) -> bool {
    let kind =
        parse(text, line).and_then(|header| builder.kind_of(builder.root, header.section.text));
    kind.is_some_and(|kind| kind.is_section)
}

fn parse<'t>(text: &'t str, line: &Token<'_>) -> Option<SectionHeader<'t>> {
    let (inside, start) = (line.text.strip_prefix('[')?, line.at.start + 1);
    let (section_end, entry, close) = match quoted_name(inside) {
        Some((open, close)) => {
            let entry = Token::slice(text, start + open + 1..start + close);
            (open, Some(entry), close + inside[close..].find(']')?)
        }
        None => inside.find(']').map(|close| (close, None, close))?,
    };
    let (section, rest) = (
        trimmed(text, start..start + section_end),
        inside[close + 1..].trim(),
    );
    let is_whole = !section.text.is_empty() && (rest.is_empty() || rest.starts_with(COMMENTS));
    is_whole.then_some(SectionHeader { section, entry })
}

/// The offsets of the quotes in `section "name"]`, if the text starts with that form.
fn quoted_name(inside: &str) -> Option<(usize, usize)> {
    let (section, rest) = inside.split_once('"')?;
    let (name, rest) = rest.split_once('"')?;
    let fits =
        !section.trim().is_empty() && !section.contains(']') && rest.trim_start().starts_with(']');
    fits.then_some((section.len(), section.len() + 1 + name.len()))
}

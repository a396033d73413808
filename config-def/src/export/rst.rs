//! The reference as reStructuredText.

use super::prose::{Inline, Prose};
use super::reference::{COLUMNS, KeyReference};
use std::fmt::Write;

/// Groups are table titles, not headings, so the text fits into a page at any level.
pub(super) fn render(reference: &KeyReference<'_>) -> String {
    let mut blocks = Vec::new();
    for table in &reference.tables {
        let directive = format!(".. list-table:: {}", lines(&table.title).concat());
        let mut block = format!("{}\n   :header-rows: 1\n\n", directive.trim_end());
        _ = writeln!(block, "   * - {}", COLUMNS.join("\n     - "));
        for row in &table.rows {
            for (column, cell) in row.cells.iter().enumerate() {
                block.push_str(if column == 0 { "   * " } else { "     " });
                item(&mut block, cell, "     ");
            }
        }
        blocks.push(block);
    }
    for (title, notes) in reference.lists() {
        let mut block = format!(".. rubric:: {title}\n\n");
        for note in notes {
            item(&mut block, note, "");
        }
        blocks.push(block);
    }
    blocks.join("\n")
}

/// A list item that holds a line block. In that, no text can start a list, heading or directive.
fn item(out: &mut String, prose: &Prose, indent: &str) {
    out.push('-');
    for (at, line) in lines(prose).iter().enumerate() {
        if at > 0 {
            _ = write!(out, "\n{indent} ");
        }
        _ = write!(out, " | {}", line.trim());
    }
    out.push('\n');
}

fn lines(prose: &Prose) -> Vec<String> {
    prose.render(|out, span| match span {
        Inline::Code(code) if !code.contains('`') && code.trim() == code => marked(out, "``", code),
        // Markup does not nest, so only these two signs mean anything inside it.
        Inline::Mark(text) => marked(out, "*", &text.replace('\\', "\\\\").replace('*', "\\*")),
        Inline::Text(text) | Inline::Code(text) => {
            // Markup ends only before space or punctuation. An escaped space counts, and vanishes.
            if out.ends_with(['`', '*']) && !text.starts_with([' ', '.', ',']) {
                out.push_str("\\ ");
            }
            escape(out, text);
        }
    })
}

fn marked(out: &mut String, mark: &str, text: &str) {
    if !out.is_empty() && !out.ends_with(' ') {
        out.push_str("\\ ");
    }
    _ = write!(out, "{mark}{text}{mark}");
}

fn escape(out: &mut String, text: &str) {
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        let is_markup = match c {
            '\\' | '`' | '*' | '|' | '@' => true,
            '_' => !rest.starts_with(char::is_alphanumeric),
            // A colon makes a link of any scheme, `javascript:` too.
            ':' => !rest.starts_with(' ') || out.ends_with("\\ ") || out.is_empty(),
            _ => false,
        };
        if is_markup {
            out.push('\\');
        }
        out.push(c);
    }
}

//! The reference as GitHub-flavoured Markdown.

use super::prose::{Inline, Prose};
use super::reference::{COLUMNS, KeyReference};
use std::fmt::Write;

pub(super) fn render(reference: &KeyReference<'_>) -> String {
    let mut blocks = Vec::new();
    for table in &reference.tables {
        if !table.title.lines.is_empty() {
            blocks.push(format!(
                "### {}\n",
                inline(&table.title).replace('#', "\\#")
            ));
        }
        let mut block = format!(
            "| {} |\n|{}\n",
            COLUMNS.join(" | "),
            "---|".repeat(COLUMNS.len())
        );
        for row in &table.rows {
            for cell in &row.cells {
                // A table takes this escape off before it reads the cell, so it serves in code too.
                _ = write!(block, "| {} ", inline(cell).replace('|', "\\|"));
            }
            block.push_str("|\n");
        }
        blocks.push(block);
    }
    for (title, notes) in reference.lists() {
        blocks.push(format!("### {title}\n"));
        blocks.push(
            notes
                .iter()
                .map(|note| format!("- {}\n", inline(note)))
                .collect(),
        );
    }
    blocks.join("\n")
}

pub(super) fn inline(prose: &Prose) -> String {
    let lines = prose.render(|out, span| match span {
        Inline::Text(text) => escape(out, text),
        Inline::Code(text) => code(out, text),
        Inline::Mark(text) => {
            out.push('*');
            escape(out, text);
            out.push('*');
        }
    });
    lines.join("<br>")
}

fn escape(out: &mut String, text: &str) {
    for (at, c) in text.char_indices() {
        let inside_word = || {
            text[..at].ends_with(char::is_alphanumeric)
                && text[at + 1..].starts_with(char::is_alphanumeric)
        };
        match c {
            '<' => out.push_str("&lt;"),
            '&' => out.push_str("&amp;"),
            '_' if inside_word() => out.push(c),
            '\\' | '`' | '*' | '_' | '[' | '~' | '$' => out.extend(['\\', c]),
            _ => out.push(c),
        }
    }
}

fn code(out: &mut String, text: &str) {
    let longest_run = text.split(|c| c != '`').map(str::len).max();
    let fence = "`".repeat(longest_run.unwrap_or(0) + 1);
    let pad = if fence.len() > 1 { " " } else { "" };
    _ = write!(out, "{fence}{pad}{text}{pad}{fence}");
}

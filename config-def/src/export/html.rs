//! The reference as HTML: a fragment for a site of one's own, and a page that stands alone.

use super::prose::{Inline, Prose};
use super::reference::{COLUMNS, KeyReference, KeyRow};
use std::collections::HashSet;
use std::fmt::Write;

/// The lengths of the numbers that a narrow column would break. The longest is that of `u128::MAX`.
const LONG_NUMBER: std::ops::RangeInclusive<usize> = 7..=39;

pub(super) fn fragment(reference: &KeyReference<'_>) -> String {
    let mut out = String::from("<div class=\"config-def\">\n");
    let mut anchors = HashSet::default();
    for table in &reference.tables {
        out.push_str("<section>\n");
        if !table.title.lines.is_empty() {
            _ = writeln!(out, "<h2>{}</h2>", inline(&table.title));
        }
        let headings = COLUMNS.join("</th><th>");
        _ = writeln!(
            out,
            "<table>\n<thead><tr><th>{headings}</th></tr></thead>\n<tbody>"
        );
        for row in &table.rows {
            write_row(&mut out, row, &anchor(row.key.name(), &mut anchors));
        }
        out.push_str("</tbody>\n</table>\n</section>\n");
    }
    for (title, notes) in reference.lists() {
        _ = writeln!(out, "<aside>\n<h2>{title}</h2>\n<ul>");
        for note in notes {
            _ = writeln!(out, "<li>{}</li>", inline(note));
        }
        out.push_str("</ul>\n</aside>\n");
    }
    out + "</div>\n"
}

pub(super) fn page(reference: &KeyReference<'_>, name: &str, doc: &str) -> String {
    format!(
        include_str!("page.html"),
        title = escape(format!("{name} configuration").trim()),
        about = inline(Prose::default().doc(doc)),
        style = include_str!("page.css"),
        tables = fragment(reference),
        script = include_str!("page.js"),
    )
}

fn write_row(out: &mut String, row: &KeyRow<'_>, anchor: &str) {
    _ = write!(out, "<tr id=\"{anchor}\">");
    for (column, (label, cell)) in COLUMNS.iter().zip(&row.cells).enumerate() {
        _ = match column {
            0 => write!(out, "<td><a href=\"#{anchor}\">{}</a></td>", inline(cell)),
            _ => write!(out, "<td data-label=\"{label}\">{}</td>", inline(cell)),
        };
    }
    out.push_str("</tr>\n");
}

/// An id that needs no escape in a link. Variants may share a key, so later ones get a number.
fn anchor(key: &str, taken: &mut HashSet<String>) -> String {
    let is_kept = |c: char| c.is_alphanumeric() || matches!(c, '.' | '_' | '-');
    let base = key.replace(['<', '>'], "").replace(|c| !is_kept(c), "-");
    let (mut anchor, mut count) = (base.clone(), 1);
    while !taken.insert(anchor.clone()) {
        count += 1;
        anchor = format!("{base}-{count}");
    }
    anchor
}

fn inline(prose: &Prose) -> String {
    let lines = prose.render(|out, span| {
        _ = match span {
            Inline::Text(text) => write!(out, "{}", with_whole_numbers(text)),
            Inline::Code(text) => write!(out, "<code>{}</code>", escape(text)),
            Inline::Mark(text) => write!(out, "<em>{}</em>", escape(text)),
        };
    });
    lines.join("<br>")
}

/// Escapes a text, and marks its long numbers, which the page's style keeps on one line.
fn with_whole_numbers(text: &str) -> String {
    let word = |word: &str| {
        let digits = word.trim_matches(|c: char| c.is_ascii_punctuation());
        let is_number = digits
            .chars()
            .all(|c| c.is_ascii_digit() || matches!(c, '.' | 'e' | '-'));
        match is_number && LONG_NUMBER.contains(&digits.len()) {
            true => format!("<span class=\"number\">{}</span>", escape(word)),
            false => escape(word),
        }
    };
    text.split(' ').map(word).collect::<Vec<_>>().join(" ")
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

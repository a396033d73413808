//! A file with every key commented out.
//!
//! Each key is one line that holds its full name, so any of them can be uncommented alone. A note
//! has a space after the comment sign and a setting has none.

use super::key::{ANY_ENTRY, ANY_ITEM, KeyInfo};
use super::prose::{Prose, is_unprintable};
use super::reference::{default_of, description, section_note};
use super::spelling;
use super::valid::{has_tag, takes_the_rest};
use super::walk::{Listing, has_declared_keys};
use crate::declare::Merge;
use crate::format::Format;
use crate::name;
use crate::plan::Body;
use std::fmt::Write;

const WIDTH: usize = 88;

pub(super) fn render(listing: &Listing, doc: &str, format: Format) -> String {
    let sign = match format {
        Format::Json => "  //",
        Format::Ini => ";",
        _ => "#",
    };
    let mut blocks = vec![comment(sign, Prose::default().doc(doc))];
    let mut unreachable = Vec::new();
    for (at, key) in listing.keys.iter().enumerate() {
        for section in listing.sections.iter().filter(|s| s.first_key == at) {
            if section.optional || !section.doc.is_empty() {
                blocks.push(comment(sign, &section_note(section)));
            }
        }
        if key.is_internal() {
            continue;
        }
        let is_collection = matches!(key.node().body, Body::List(_) | Body::Map(_));
        let only_holds_keys = is_collection && has_declared_keys(key.plan, key.id);
        let value = default_value(key, format);
        let mut notes = notes(key, value.is_some());
        if only_holds_keys && value.is_none() {
            notes
                .line()
                .text("The keys of ")
                .code(key.name())
                .text(" follow.");
            blocks.push(comment(sign, &notes));
        } else if let Some(name) = written_name(listing, key, format, value.is_some()) {
            let setting = spelling::setting(format, &name, &value.unwrap_or_default());
            blocks.push(format!("{}{sign}{setting}\n", comment(sign, &notes)));
        } else {
            unreachable.push(key.name());
        }
    }
    let mut footer = Prose::default();
    footer.names("No variable sets these keys", &unreachable);
    blocks.push(comment(sign, &footer));
    blocks.retain(|block| !block.is_empty());
    match format {
        Format::Json => format!("{{\n{}}}\n", blocks.join("\n")),
        _ => blocks.join("\n"),
    }
}

/// The default as the format spells it, if a file that gives it changes nothing.
fn default_value(key: &KeyInfo, format: Format) -> Option<String> {
    // A key would make its optional section, item or variant present, and so half fill it.
    let changes_something = key.place.within.is_some()
        || key.node().extra.merge == Some(Merge::Append)
        || takes_the_rest(key.plan, key.id);
    let default = key.default.as_ref().filter(|_| !changes_something)?;
    let is_one_text = has_tag(key.plan, key.id) || key.plan.is_plain(key.id);
    let spelled = spelling::value(
        format,
        default.value.as_ref()?,
        is_one_text.then_some(&default.text),
    )?;
    // In a file, `${` starts a reference.
    (!spelled.contains(is_unprintable) && !spelled.contains("${")).then_some(spelled)
}

fn notes(key: &KeyInfo, shows_default: bool) -> Prose {
    let mut notes = description(key);
    notes.line();
    match key.required_in() {
        Some(holder) => notes.text("Required in ").code(holder).text(". "),
        _ if key.needs_value => notes.text("Required. "),
        _ => &mut notes,
    };
    notes.text(&format!("Type: {}.", key.type_name()));
    let valid = key.valid_values();
    if !valid.is_empty() {
        notes.text(&format!(" Valid values: {}.", valid.trim_end_matches('.')));
    }
    if (key.default.as_ref()).is_some_and(|default| !shows_default || default.human.is_some()) {
        notes.text(&format!(" Default: {}.", default_of(key).plain().concat()));
    }
    notes
}

fn written_name(
    listing: &Listing,
    key: &KeyInfo,
    format: Format,
    is_whole: bool,
) -> Option<String> {
    if format == Format::Dotenv {
        return Some(key.variable()?.replace(&ANY_ITEM.to_ascii_uppercase(), "0"));
    }
    let takes_entries =
        matches!(key.node().body, Body::Map(_)) && !takes_the_rest(key.plan, key.id);
    let name = match takes_entries && !is_whole {
        true => name::join(key.name(), ANY_ENTRY),
        false => key.name().into(),
    };
    // In TOML, `retries.max` would make a table of `retries`, which cannot be a value as well.
    let is_below = |other: &KeyInfo| {
        let rest = name.strip_prefix(other.name());
        rest.is_some_and(|rest| rest.starts_with('.')) && key.place.holder == other.place.holder
    };
    let in_one_piece = format == Format::Toml
        && (listing.keys.iter()).any(|other| other.name() != key.name() && is_below(other));
    Some(spelling::key(
        format,
        &name.replace(ANY_ITEM, "0"),
        in_one_piece,
    ))
}

fn comment(sign: &str, prose: &Prose) -> String {
    let mut out = String::new();
    for line in prose.plain() {
        let mut column = 0;
        for word in line.split(' ') {
            let length = word.chars().count() + 1;
            if column == 0 || (column + length > WIDTH && !word.is_empty()) {
                out.push_str(if column == 0 { "" } else { "\n" });
                out.push_str(sign);
                column = sign.len();
            }
            _ = write!(out, " {word}");
            column += length;
        }
        out.push('\n');
    }
    out
}

//! Uncomments the settings of a template one at a time, as a reader would.

use config_def::Format;

/// Each format with its extension.
pub const FORMATS: [(Format, &str); 6] = [
    (Format::Properties, "properties"),
    (Format::Toml, "toml"),
    (Format::Json, "json"),
    (Format::Yaml, "yaml"),
    (Format::Dotenv, "env"),
    (Format::Ini, "ini"),
];

/// The names that the enums of these tests give their tags.
const TAGS: [&str; 3] = ["type", "kind", "op"];

pub struct Template<'a> {
    format: Format,
    lines: Vec<Line<'a>>,
}

#[derive(Clone, Copy)]
struct Line<'a> {
    indent: usize,
    is_commented: bool,
    /// What follows the comment sign. That of a note starts with a space.
    text: &'a str,
}

/// A template with one setting uncommented.
pub struct Setting {
    pub line: String,
    /// The setting with the headers above it and its variant's tag, and no other line.
    pub file: String,
    /// The note does not call the value an example.
    pub is_default: bool,
    /// It is in an item, entry, variant or optional section, which uncommenting it adds.
    pub is_in_sample: bool,
}

impl<'a> Template<'a> {
    pub fn new(format: Format, text: &'a str) -> Self {
        let sign = match format {
            Format::Json => "//",
            Format::Ini => ";",
            _ => "#",
        };
        let line = |line: &'a str| {
            let trimmed = line.trim_start_matches(' ');
            Line {
                indent: line.len() - trimmed.len(),
                is_commented: trimmed.starts_with(sign),
                text: trimmed.strip_prefix(sign).unwrap_or(trimmed),
            }
        };
        Self {
            format,
            lines: text.lines().map(line).collect(),
        }
    }

    pub fn settings(&self) -> Vec<Setting> {
        let settings = (0..self.lines.len()).filter(|&at| self.is_setting(at));
        settings.map(|at| self.uncommented(at)).collect()
    }

    fn uncommented(&self, at: usize) -> Setting {
        let headers = self.headers(at);
        let mut chosen = [&headers[..], &[at]].concat();
        chosen.extend(
            chosen
                .clone()
                .into_iter()
                .filter_map(|inner| self.tag(inner)),
        );
        let is_in_sample = chosen
            .iter()
            .any(|&other| other != at && self.lines[other].is_commented);
        if self.format == Format::Json {
            chosen.extend(headers.iter().map(|&header| self.end(header)));
        }
        chosen.sort_unstable();
        chosen.dedup();
        let spell = |&at: &usize| {
            format!(
                "{}{}\n",
                " ".repeat(self.lines[at].indent),
                self.lines[at].text
            )
        };
        let note = self.lines[..at]
            .iter()
            .rev()
            .take_while(|line| line.text.starts_with(' '));
        let note: String = note
            .map(|line| line.text)
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
            .collect();
        let text = self.lines[at].text;
        let is_flat = matches!(self.format, Format::Properties | Format::Dotenv);
        Setting {
            line: text.into(),
            file: chosen.iter().map(spell).collect(),
            is_default: note.contains("Type: ") && !note.ends_with("Example:") && !self.is_tag(at),
            is_in_sample: is_in_sample
                || self.is_tag(at)
                || (is_flat && self.follows_sample_note(at)),
        }
    }

    fn is_setting(&self, at: usize) -> bool {
        let Line {
            is_commented, text, ..
        } = self.lines[at];
        is_commented && !text.is_empty() && !text.starts_with([' ', '}']) && !self.is_header(at)
    }

    fn is_header(&self, at: usize) -> bool {
        let text = self.lines[at].text;
        !text.starts_with(' ')
            && match self.format {
                Format::Toml | Format::Ini => text.starts_with('['),
                Format::Yaml => text.ends_with(':') || text == "-",
                Format::Json => text.ends_with('{'),
                _ => false,
            }
    }

    fn key(&self, at: usize) -> String {
        let key = self.lines[at].text.split(['=', ':']).next().unwrap();
        key.trim_matches([' ', '"', '[', ']'])
            .to_lowercase()
            .replace('_', ".")
    }

    fn is_tag(&self, at: usize) -> bool {
        self.is_setting(at) && TAGS.contains(&self.key(at).rsplit('.').next().unwrap())
    }

    /// The headers of the tables around a line, innermost first.
    fn headers(&self, at: usize) -> Vec<usize> {
        let mut headers: Vec<usize> = Vec::new();
        for above in (0..at).rev().filter(|&above| self.is_header(above)) {
            let inner = headers.last().copied();
            let is_around = match self.format {
                Format::Toml | Format::Ini => {
                    inner.is_none_or(|inner| self.key(inner).starts_with(&(self.key(above) + ".")))
                }
                _ => self.lines[above].indent < self.lines[inner.unwrap_or(at)].indent,
            };
            headers.extend(is_around.then_some(above));
        }
        headers
    }

    /// The nearest tag above a line that picks a variant for it.
    fn tag(&self, at: usize) -> Option<usize> {
        let table = |at| match self.format {
            Format::Toml | Format::Ini if self.is_header(at) => {
                self.headers(at + 1).get(1).copied()
            }
            _ => self.headers(at).first().copied(),
        };
        let is_for_line = |&tag: &usize| {
            let key = self.key(tag);
            let holder = key.rsplit_once('.').map_or("", |(holder, _)| holder);
            self.key(at) != key && self.key(at).starts_with(holder) && table(tag) == table(at)
        };
        (0..at)
            .rev()
            .filter(|&above| self.is_tag(above))
            .find(is_for_line)
    }

    /// A flat file has no headers, so only names and notes tell what is in a sample.
    fn follows_sample_note(&self, at: usize) -> bool {
        let key = self.key(at);
        let optional = self.lines[..at]
            .iter()
            .filter_map(|line| line.text.strip_prefix(" `")?.split_once("` (optional)"));
        let variant = self.lines[..at]
            .iter()
            .rev()
            .take_while(|line| !line.text.is_empty());
        key.split('.')
            .any(|step| matches!(step, "0" | "1" | "example"))
            || optional
                .into_iter()
                .any(|(section, _)| key.contains(&(section.replace('_', ".") + ".")))
            || variant
                .into_iter()
                .any(|line| line.text.starts_with(" Only "))
    }

    /// The line that closes a header of a JSON file.
    fn end(&self, header: usize) -> usize {
        let closes = |line: &Line<'_>| {
            line.indent == self.lines[header].indent && line.text.starts_with('}')
        };
        header + self.lines[header..].iter().position(closes).unwrap()
    }
}

//! Writes a file as some person might have: with comments, odd spacing, flow style and anchors.

use super::{SECTIONS, full_key, is_number};
use config_def::Format;
use fastrand::Rng;

pub struct Line {
    pub text: String,
    /// The keys whose edits may change the line, or a section that ends in a dot for all of its keys.
    keys: Vec<String>,
}

pub struct Writer {
    format: Format,
    rng: Rng,
    lines: Vec<Line>,
    has_anchor: bool,
}

impl Line {
    pub fn holds(&self, key: &str) -> bool {
        let covers = |own: &String| own == key || (own.ends_with('.') && key.starts_with(own));
        self.keys.iter().any(covers)
    }
}

impl Writer {
    pub fn new(format: Format, rng: Rng) -> Self {
        Self {
            format,
            rng,
            lines: Vec::new(),
            has_anchor: false,
        }
    }

    pub fn document(mut self) -> Vec<Line> {
        let is_json = self.format == Format::Json;
        self.filler("");
        if is_json {
            self.push("{", "");
        }
        for (section, names) in SECTIONS {
            let names: Vec<&str> = names
                .iter()
                .copied()
                .filter(|_| self.rng.u8(..3) > 0)
                .collect();
            if !names.is_empty() {
                self.section(section, &names);
            }
        }
        if is_json {
            self.drop_last_comma();
            self.push("}", "");
        }
        self.push(self.comment(), "");
        self.lines
    }

    fn section(&mut self, section: &str, names: &[&str]) {
        let has_tables = matches!(self.format, Format::Toml | Format::Json | Format::Yaml);
        let indent = self.pick(&["  ", "    ", " "]);
        // The table of a map goes with its last entry.
        let header_keys = if section == "labels" { "labels." } else { "" };
        match self.rng.u8(..4) {
            _ if section.is_empty() => self.keys(section, "", "", names),
            0 if has_tables => self.flow_table(section, names),
            // In TOML and INI, dotted keys would belong to the header above them.
            1 if !self.has_header() => self.keys(section, &format!("{section}."), "", names),
            _ => match self.format {
                Format::Properties | Format::Dotenv => {
                    self.keys(section, &format!("{section}."), "", names)
                }
                Format::Toml | Format::Ini => {
                    self.push("", header_keys);
                    self.push(format!("[{section}]"), header_keys);
                    self.keys(section, "", "", names);
                }
                Format::Json => {
                    self.push(format!("\"{section}\": {{"), header_keys);
                    let first = self.lines.len();
                    self.keys(section, "", indent, names);
                    self.drop_last_comma();
                    self.push("},", header_keys);
                    let removable = self.lines[first..].iter_mut();
                    removable.for_each(|line| line.keys.push(header_keys.into()));
                }
                _ => self.yaml_table(section, indent, names, header_keys),
            },
        }
    }

    fn has_header(&self) -> bool {
        self.lines.iter().any(|line| line.text.starts_with('['))
    }

    fn yaml_table(&mut self, section: &str, indent: &str, names: &[&str], header_keys: &str) {
        let defines = section == "db" && self.rng.u8(..3) == 0;
        self.push(
            format!("{section}:{}", if defines { " &shared" } else { "" }),
            header_keys,
        );
        let merges = self.has_anchor && section == "cache";
        let merges_first = self.rng.bool();
        if merges && merges_first {
            self.push(format!("{indent}<<: *shared"), "");
        }
        self.keys(section, "", indent, names);
        if merges && !merges_first {
            self.push(format!("{indent}<<: *shared"), "");
        }
        self.has_anchor |= defines;
    }

    fn flow_table(&mut self, section: &str, names: &[&str]) {
        if self.format == Format::Toml && self.has_header() {
            return;
        }
        let members: Vec<String> = (names.iter())
            .map(|name| {
                let value = if is_number(name) { "7" } else { "\"a, b}\"" };
                self.setting(&self.key_text(name), value)
            })
            .collect();
        let (pad, comma) = (self.pick(&["", " "]), self.pick(&[", ", " , "]));
        let table = format!("{{{pad}{}{pad}}}", members.join(comma));
        let line = self.setting(&self.key_text(section), &table) + &self.line_end();
        self.push(line, &format!("{section}."));
    }

    fn keys(&mut self, section: &str, prefix: &str, indent: &str, names: &[&str]) {
        for name in names {
            self.filler(indent);
            let respelled = match self.rng.u8(..3) {
                // `<<` knows only exact names.
                0 if section != "labels" && (self.format != Format::Yaml || section.is_empty()) => {
                    name.replace('_', "-").to_uppercase()
                }
                _ => (*name).into(),
            };
            let key = self.key_text(&format!("{prefix}{respelled}"));
            let value = match is_number(name) {
                true => self.rng.u16(..).to_string(),
                false => self.text_value(indent),
            };
            let mut text = format!("{indent}{}", self.setting(&key, &value));
            if !value.contains('\n') && (self.format != Format::Ini || is_number(name)) {
                text += &self.line_end();
            }
            for line in text.split('\n') {
                self.push(line, &full_key(section, name));
            }
        }
    }

    fn key_text(&self, key: &str) -> String {
        match self.format {
            Format::Json => format!("\"{key}\""),
            Format::Dotenv => format!("APP_{}", key.replace(['.', '-'], "_").to_uppercase()),
            _ => key.into(),
        }
    }

    fn text_value(&mut self, indent: &str) -> String {
        let choices: &[&str] = match self.format {
            Format::Toml => &[
                "\"a\"",
                "'b # c'",
                "\"\"\"\n[d]\ne = 1\"\"\"",
                "\"\\u00e9\"",
            ],
            Format::Json => &["\"a\"", "\"b // c\"", "\"\\u00e9\\\"\""],
            Format::Yaml => &[
                "a",
                "'b # c'",
                "\"d\"",
                "|\n>  e: 1\n>  # f",
                "g\n>  h",
                "!!str 1",
                ">-\n>  i",
            ],
            Format::Properties => &["a", "b\\\n  c=1", "\\u00e9", "d e"],
            Format::Dotenv => &["a", "'b # c'", "\"d\nE=1\""],
            _ => &["a", "\"b ; c\"", "d\n  e f"],
        };
        self.pick(choices).replace("\n>", &format!("\n{indent}"))
    }

    fn setting(&mut self, key: &str, value: &str) -> String {
        let signs: &[&str] = match self.format {
            Format::Toml => &[" = ", "=", "\t=   "],
            Format::Json => &[": ", ":", " : /* c */ "],
            Format::Yaml => &[": ", ":   ", " : "],
            Format::Properties => &["=", " = ", ": ", " "],
            Format::Dotenv => &["="],
            _ => &[" = ", "=", ": "],
        };
        let export = match self.format {
            Format::Dotenv => self.pick(&["", "export "]),
            _ => "",
        };
        format!("{export}{key}{}{value}", self.pick(signs))
    }

    fn line_end(&mut self) -> String {
        let comma = if self.format == Format::Json { "," } else { "" };
        match self.rng.u8(..3) {
            0 if self.format != Format::Properties => format!("{comma}  {}", self.comment()),
            _ => comma.into(),
        }
    }

    fn drop_last_comma(&mut self) {
        let has_comma = |line: &&mut Line| line.text.ends_with(',') || line.text.contains(",  //");
        if let Some(line) = self
            .lines
            .iter_mut()
            .rfind(has_comma)
            .filter(|_| self.rng.bool())
        {
            let comma = line.text.find(",  //").unwrap_or(line.text.len() - 1);
            line.text.remove(comma);
        }
    }

    fn comment(&self) -> &'static str {
        match self.format {
            Format::Json => "// A note: \"x\" = [1",
            Format::Ini => "; A note: \"x\" = [1",
            _ => "# A note: \"x\" = [1",
        }
    }

    fn filler(&mut self, indent: &str) {
        match self.rng.u8(..4) {
            0 if !self.lines.is_empty() => self.push("", ""),
            1 => self.push(format!("{indent}{}", self.comment()), ""),
            _ => {}
        }
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        self.rng.choice(choices).unwrap()
    }

    fn push(&mut self, text: impl Into<String>, key: &str) {
        let (text, keys) = (text.into(), vec![key.into()]);
        self.lines.push(Line { text, keys });
    }
}

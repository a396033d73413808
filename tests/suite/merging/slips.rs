//! One ordinary slip in a valid source never changes the result in silence, unless what it leaves is
//! itself a valid way to write another value.

use config_def::{ConfigDef, Loader, Secret, Value};
use fastrand::Rng;
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default = 1)]
    port: u16,
    #[config(default = "west")]
    region: String,
    label: Option<String>,
    token: Option<Secret<String>>,
    #[config(default = "1s")]
    wait: Duration,
    #[config(default)]
    deny: Vec<String>,
    #[config(default)]
    limits: BTreeMap<String, u32>,
    #[config(default)]
    labels: BTreeMap<String, String>,
    #[config(default)]
    passed: BTreeMap<String, Option<String>>,
    #[config(default)]
    hosts: BTreeMap<String, Host>,
    cache: Option<Host>,
    extra: Option<Value>,
}

#[derive(Debug, ConfigDef)]
struct Host {
    #[config(default = 80)]
    port: u16,
    #[config(default = "h")]
    name: String,
}

/// What lies below the damaged source, so that a wiped value shows.
const WEAKER: &str = "port: 2\nregion: north\nlabel: old\ntoken: old\ndeny: [old]\nlimits: {old: 1}\nlabels: {old: x}";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Syntax {
    YamlBlocks,
    YamlBraces,
    Toml,
    Json,
    Ini,
    Properties,
    Dotenv,
    Environment,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slip {
    LostSpace,
    LostQuote,
    LostQuotes,
    LostValue,
    LostSeparator,
    StrayAnchor,
}

/// A key, given as its steps, and its value. The value is text unless it is a number.
type Setting = (Vec<&'static str>, String);

fn settings(rng: &mut Rng) -> Vec<Setting> {
    let texts = [
        "east",
        "two words",
        "#12ab34",
        "a,b",
        "x:y",
        "&word",
        "1,000",
        "007",
        "it is",
        "*all",
        "!not",
    ];
    let keys = "port region label token wait deny limits.a limits.b labels.a labels.b passed.a passed.b \
                hosts.a.port hosts.a.name hosts.b.port cache.port cache.name extra.a extra.b";
    let mut settings = Vec::new();
    for key in keys.split(' ') {
        let value = match key {
            "wait" => format!("{}s", rng.u8(2..)),
            _ if key.ends_with("port") || key.starts_with("limits") => rng.u16(100..).to_string(),
            _ => (*rng.choice(&texts).unwrap()).to_owned(),
        };
        settings.extend(rng.bool().then(|| (key.split('.').collect(), value)));
    }
    settings
}

/// Writes settings in one syntax, with a slip in one of them.
struct Writer<'a> {
    syntax: Syntax,
    slip: Option<(Slip, &'a Setting)>,
}

impl Writer<'_> {
    /// The separator and the value that follow a key.
    fn assignment(&self, setting: &Setting) -> String {
        let separator = match self.syntax {
            Syntax::YamlBlocks | Syntax::YamlBraces | Syntax::Json => ": ",
            Syntax::Toml | Syntax::Ini => " = ",
            Syntax::Properties | Syntax::Dotenv | Syntax::Environment => "=",
        };
        let value = &setting.1;
        let is_number = value.parse::<u16>().is_ok_and(|number| number >= 100);
        let has_quotes =
            !is_number && !matches!(self.syntax, Syntax::Properties | Syntax::Environment);
        let quote = if has_quotes { "\"" } else { "" };
        match self.slip.filter(|(_, damaged)| *damaged == setting) {
            None => format!("{separator}{quote}{value}{quote}"),
            Some((Slip::LostSpace, _)) => format!("{}{quote}{value}{quote}", separator.trim()),
            Some((Slip::LostQuote, _)) => format!("{separator}{quote}{value}"),
            Some((Slip::LostQuotes, _)) => format!("{separator}{value}"),
            Some((Slip::LostValue, _)) => separator.to_owned(),
            Some((Slip::LostSeparator, _)) => format!(" {quote}{value}{quote}"),
            Some((Slip::StrayAnchor, _)) => format!("{separator}&anchor"),
        }
    }

    /// The settings below their first `depth` steps, as nested tables.
    fn nested(&self, settings: &[Setting], depth: usize) -> String {
        let entries = settings
            .chunk_by(|a, b| a.0[depth] == b.0[depth])
            .map(|group| {
                let (steps, is_blocks) = (&group[0].0, self.syntax == Syntax::YamlBlocks);
                let key = match self.syntax {
                    Syntax::Json => format!("\"{}\"", steps[depth]),
                    Syntax::YamlBlocks => format!("\n{}{}", "  ".repeat(depth), steps[depth]),
                    _ => steps[depth].to_owned(),
                };
                match steps.len() - depth {
                    1 => key + &self.assignment(&group[0]),
                    _ => format!(
                        "{key}:{}{}",
                        if is_blocks { "" } else { " " },
                        self.nested(group, depth + 1)
                    ),
                }
            });
        match self.syntax {
            Syntax::YamlBlocks => entries.collect(),
            _ => format!("{{{}}}", entries.collect::<Vec<_>>().join(", ")),
        }
    }

    fn text(&self, settings: &[Setting]) -> String {
        let line = |setting: &Setting| {
            let key = match self.syntax {
                Syntax::Dotenv | Syntax::Environment => {
                    super::support::variable(&setting.0.join("."))
                }
                _ => setting.0.join("."),
            };
            format!("{key}{}\n", self.assignment(setting))
        };
        match self.syntax {
            Syntax::YamlBlocks | Syntax::YamlBraces | Syntax::Json => {
                self.nested(settings, 0) + "\n"
            }
            _ => settings.iter().map(line).collect(),
        }
    }

    fn loader(&self, settings: &[Setting]) -> Loader<App> {
        let (base, text) = (
            App::loader().text("weaker.yaml", WEAKER),
            self.text(settings),
        );
        let name = match self.syntax {
            Syntax::YamlBlocks | Syntax::YamlBraces => "a.yaml",
            Syntax::Toml => "a.toml",
            Syntax::Json => "a.json",
            Syntax::Ini => "a.ini",
            Syntax::Properties => "a.properties",
            Syntax::Dotenv => ".env",
            Syntax::Environment => {
                return base.env_from(text.lines().filter_map(|line| line.split_once('=')));
            }
        };
        base.text(name, text)
    }
}

/// The result of a load, unless it has an error or a warning.
fn silent_result(
    syntax: Syntax,
    settings: &[Setting],
    slip: Option<(Slip, &Setting)>,
) -> Option<Vec<(String, String)>> {
    let app = Writer { syntax, slip }.loader(settings).resolve().ok()?;
    app.warnings()
        .is_empty()
        .then(|| app.pairs().into_iter().collect())
}

/// Whether a slip leaves a valid way to say something else about the one key that it damaged.
fn writes_another_value(syntax: Syntax, slip: Slip, (steps, value): &Setting) -> bool {
    let is_yaml = matches!(syntax, Syntax::YamlBlocks | Syntax::YamlBraces);
    let is_flat_file = matches!(syntax, Syntax::Ini | Syntax::Properties);
    let is_plain_entry = matches!(steps[0], "limits" | "labels");
    let is_text = !steps.contains(&"port") && !matches!(steps[0], "wait" | "limits");
    match slip {
        // A declared key with nothing after it is one that is switched off, and some entries may be null.
        Slip::LostValue if is_yaml => !is_plain_entry,
        Slip::LostValue if is_flat_file => is_text,
        // An empty variable sets nothing, and warns only if some other text stays.
        Slip::LostValue => {
            !is_text || matches!(steps[0], "labels" | "passed" | "hosts" | "cache" | "extra")
        }
        // Outside YAML, `&anchor` is a text like any other.
        Slip::StrayAnchor => !is_yaml && is_text,
        // Without quotes, a comment starts at `#`, and what remains is a key with nothing after it.
        Slip::LostQuotes => syntax == Syntax::Ini && value.starts_with('#'),
        // A line that is not `key: value` is a text, which a `Value` takes as it takes any other.
        Slip::LostSpace | Slip::LostSeparator if syntax == Syntax::YamlBlocks => {
            steps[0] == "extra"
        }
        // A line without `=` is no variable, and in INI a colon in the value separates too.
        Slip::LostSeparator => {
            syntax == Syntax::Environment || (syntax == Syntax::Ini && value.contains(':'))
        }
        Slip::LostSpace | Slip::LostQuote => false,
    }
}

#[test]
fn one_slip_gives_the_clean_result_a_problem_or_another_valid_value() {
    use {Slip::*, Syntax::*};
    let mut rng = Rng::with_seed(12);
    let (mut reported, mut surprises) = (0, BTreeMap::new());
    for _ in 0..150 {
        let settings = settings(&mut rng);
        for syntax in [
            YamlBlocks,
            YamlBraces,
            Toml,
            Json,
            Ini,
            Properties,
            Dotenv,
            Environment,
        ] {
            let Some(right) = silent_result(syntax, &settings, None) else {
                let writer = Writer { syntax, slip: None };
                panic!(
                    "{}{:?}",
                    writer.text(&settings),
                    writer
                        .loader(&settings)
                        .resolve()
                        .map(|app| app.warnings().to_vec())
                );
            };
            for slip in [
                LostSpace,
                LostQuote,
                LostQuotes,
                LostValue,
                LostSeparator,
                StrayAnchor,
            ] {
                let damaged = rng.choice(&settings).unwrap();
                let Some(result) = silent_result(syntax, &settings, Some((slip, damaged))) else {
                    reported += 1;
                    continue;
                };
                // The keys beside a lost one take their defaults, or go with their entry or section.
                let key = damaged.0.join(".");
                let section = &damaged.0[..damaged.0.len() - 1].join(".");
                let is_elsewhere = |(other, _): &&(String, String)| {
                    let is_beside = matches!(damaged.0[0], "hosts" | "cache" | "extra")
                        && other.starts_with(section);
                    let is_new_entry = other
                        .strip_prefix(&key)
                        .is_some_and(|rest| rest.starts_with(' '));
                    *other != key && !is_beside && !is_new_entry
                };
                let spares_the_rest = result
                    .iter()
                    .filter(is_elsewhere)
                    .eq(right.iter().filter(is_elsewhere));
                if result != right
                    && !(spares_the_rest && writes_another_value(syntax, slip, damaged))
                {
                    let written = Writer {
                        syntax,
                        slip: Some((slip, damaged)),
                    }
                    .assignment(damaged);
                    let changed: Vec<_> = result
                        .into_iter()
                        .filter(|pair| !right.contains(pair))
                        .collect();
                    surprises.insert(
                        format!("{syntax:?} {slip:?} {}", damaged.0[0]),
                        format!("{key}{written} gave {changed:?}"),
                    );
                }
            }
        }
    }
    assert!(surprises.is_empty(), "{surprises:#?}");
    assert!(reported > 500, "{reported}");
}

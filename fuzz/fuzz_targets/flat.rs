//! The properties, `.env` and INI readers. Each of them reads every input.

#![no_main]

use config_def::{ConfigDef, Format, Secret, Value};
use config_def_fuzz::{SECRET, check, folder, plant};
use std::collections::BTreeMap;
use std::fmt::Write;

#[derive(ConfigDef)]
#[config(env_prefix = "A")]
struct Open {
    port: Option<u16>,
    password: Secret<String>,
    #[config(flatten)]
    rest: BTreeMap<String, String>,
}

const FORMATS: [(Format, &str); 3] = [
    (Format::Properties, "a.properties"),
    (Format::Dotenv, "a.env"),
    (Format::Ini, "a.ini"),
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    if check::shows_secret(text) {
        return;
    }
    for (format, name) in FORMATS {
        let value = Value::parse(format, text).inspect_err(check::error).ok();
        // Java reads a last line of one backslash as an empty key, unless CRLF ends it.
        if !text.contains('\r') && !text.ends_with("\\\n") {
            assert_eq!(
                Value::parse(format, &text.replace('\n', "\r\n")).ok(),
                value
            );
        }
        if let Some(Value::Map(entries)) = &value
            && let Some(written) = write(format, entries)
        {
            assert_eq!(Value::parse(format, &written).ok(), value, "{written:?}");
        }
        if format != Format::Dotenv || !folder::may_name_file(text) {
            let planted = Open::loader().defaults([("password", SECRET)]);
            let _ = check::load(&planted.text(name, plant(name, text)));
        }
    }
});

/// The entries in a format, if it has a way to write them.
fn write(format: Format, entries: &BTreeMap<String, Value>) -> Option<String> {
    let escape = |text: &str| {
        text.encode_utf16()
            .map(|unit| format!("\\u{unit:04x}"))
            .collect()
    };
    let mut written = String::from("\n");
    for (key, value) in entries {
        let text = value.as_str().unwrap();
        let (key, text): (String, String) = match format {
            Format::Properties => (escape(key), escape(text)),
            Format::Dotenv if text.contains("\r\n") => return None,
            Format::Dotenv => {
                let text = text.replace('\\', "\\\\").replace('"', "\\\"");
                (format!("export {key}"), format!("\"{text}\""))
            }
            // A section's name may hold what a key cannot.
            _ if key.starts_with(['[', ';', '#']) || key.contains(['=', ':']) => return None,
            // Quotes and further lines of a value have no escape.
            _ if text.contains(['\n', '"', '\'']) || text.trim() != text => return None,
            _ => (key.clone(), text.to_owned()),
        };
        writeln!(written, "{key}={text}").unwrap();
    }
    Some(written)
}

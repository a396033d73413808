//! What the fuzz targets share.

pub mod check;
pub mod folder;
pub mod schema;

/// The text that the targets plant in secrets, and that nothing may show.
pub const SECRET: &str = "Zq7xK9vTw2Lm";

/// A second secret, which reads as an ordinary word.
pub const PHRASE: &str = "marmalade";

/// The text with each `§` replaced by a key `password` and the secret, up to the end of a line.
///
/// The fuzzer decides what comes before and after, so the key may end up anywhere.
pub fn plant(kind: &str, text: &str) -> String {
    let line = match kind {
        "toml" => format!("password = \"{SECRET}\"\n"),
        "json" => format!("\"password\": \"{SECRET}\"\n"),
        "yaml" => format!("password: {SECRET}\n"),
        _ => format!("password={SECRET}\n"),
    };
    text.replace('§', &line)
}

/// Each line as a name and the text after its first `=`.
pub fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split('\n').filter_map(|line| line.split_once('='))
}

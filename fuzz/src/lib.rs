//! What the fuzz targets share.

pub mod check;
pub mod folder;
pub mod schema;

/// The text that the targets plant in secrets, and that nothing may show.
pub const SECRET: &str = "Zq7xK9vTw2Lm";

/// Each line as a name and the text after its first `=`.
pub fn pairs(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split('\n').filter_map(|line| line.split_once('='))
}

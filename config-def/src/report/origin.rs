//! Where a value or a problem comes from.

use super::Layer;
use super::secrecy::Shown;
use std::fmt;
use std::sync::Arc;

/// Where a value or a problem comes from. It displays as `app.toml:3:8`, a variable or a flag.
/// For an included file, `, included from main.toml:1:11` follows, once for each link of the chain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub(crate) layer: Layer,
    /// The source's name, less the credentials of a URL, so that it is safe to print.
    pub(crate) source: Arc<str>,
    /// The line and the column, where the source is a document.
    pub(crate) position: Option<(usize, usize)>,
    pub(crate) included_by: Option<Arc<Self>>,
}

impl Origin {
    pub(crate) fn new(layer: Layer, source: &str) -> Self {
        Self {
            layer,
            source: Arc::from(&*Shown::place(source)),
            position: None,
            included_by: None,
        }
    }

    pub(crate) fn of_default() -> Self {
        Self::new(Layer::Default, Layer::Default.name())
    }

    pub(crate) fn of_finish() -> Self {
        Self::new(Layer::Code, "finish")
    }

    /// The layer of the source.
    pub fn layer(&self) -> Layer {
        self.layer
    }

    /// The file, variable or flag, or the name of another kind of source.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// The line in a file, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.position.map(|(line, _)| line)
    }

    /// The column in a file, counted in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.position.map(|(_, column)| column)
    }

    /// The place that includes this file. It may have been included in turn.
    pub fn included_by(&self) -> Option<&Self> {
        self.included_by.as_deref()
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.source)?;
        if let Some((line, column)) = self.position {
            write!(f, ":{line}:{column}")?;
        }
        match self.included_by() {
            Some(includer) => write!(f, ", included from {includer}"),
            None => Ok(()),
        }
    }
}

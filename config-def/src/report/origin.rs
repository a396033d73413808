//! Where a value or a problem comes from.

use super::Layer;
use super::secrecy::Shown;
use std::fmt;
use std::sync::Arc;

/// Where a value or a problem comes from. It displays as `app.toml:3:8`, a variable or a flag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub(crate) layer: Layer,
    /// The source's name, less the credentials of a URL, so that it is safe to print.
    pub(crate) source: Arc<str>,
    /// The line and the column, where the source is a document.
    pub(crate) position: Option<(usize, usize)>,
}

impl Origin {
    pub(crate) fn new(layer: Layer, source: &str) -> Self {
        Self {
            layer,
            source: Arc::from(&*Shown::place(source)),
            position: None,
        }
    }

    pub(crate) fn of_default() -> Self {
        Self::new(Layer::Default, Layer::Default.name())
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
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position {
            Some((line, column)) => write!(f, "{}:{line}:{column}", self.source),
            None => f.write_str(&self.source),
        }
    }
}

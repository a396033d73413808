//! Keys and texts from the program or its command line.

use super::{ReadSource, Reading};
use crate::format::entries::Marks;
use crate::plan::{KeySyntax, ROOT};
use crate::report::Layer;
use crate::report::secrecy;
use crate::report::{Origin, Problem, ProblemKind};
use crate::source::contents::{Label, Style};

pub(crate) struct Pairs {
    pub layer: Layer,
    pub pairs: Vec<(String, String)>,
}

/// Texts of the form `KEY=VALUE`.
pub(crate) struct KeyValues {
    pub name: Label,
    pub texts: Vec<String>,
}

impl ReadSource for Pairs {
    fn layer(&self) -> Layer {
        self.layer
    }

    fn read(&self, into: &mut Reading<'_>) {
        let name = Label::Fixed(self.layer.name());
        let table = into
            .contents
            .add_source(self.layer, name.clone(), Style::Pairs);
        for (key, text) in &self.pairs {
            if into
                .contents
                .admits(self.layer, &name, key.len() + text.len())
            {
                into.contents.add_pair(table, key, text, Marks::empty());
            }
        }
    }
}

impl ReadSource for KeyValues {
    fn layer(&self) -> Layer {
        Layer::KeyValue
    }

    fn read(&self, into: &mut Reading<'_>) {
        let table = into
            .contents
            .add_source(Layer::KeyValue, self.name.clone(), Style::Pairs);
        for (text, number) in self.texts.iter().zip(1..) {
            match text.split_once('=') {
                _ if !into
                    .contents
                    .admits(Layer::KeyValue, &self.name, text.len()) => {}
                Some((key, value)) => {
                    _ = into
                        .contents
                        .add_pair(table, key.trim(), value, Marks::empty())
                }
                None => {
                    // Anything but a key may be a value that lost its key.
                    let is_key = into
                        .plan
                        .find_declared(into.plan[ROOT].state, text, KeySyntax::Keys)
                        .is_some();
                    let problem = match is_key.then(|| secrecy::escape(text)) {
                        Some(key) => Problem::new(
                            ProblemKind::Usage,
                            format!("{key} has no value. Write {key}=VALUE."),
                        )
                        .with_key(key),
                        None => Problem::new(
                            ProblemKind::Usage,
                            format!("Pair number {number} has no =. Write KEY=VALUE."),
                        ),
                    };
                    into.contents
                        .problems
                        .push(problem.with_origin(Origin::new(Layer::KeyValue, &self.name)));
                }
            }
        }
    }
}

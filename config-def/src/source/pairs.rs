//! Keys and texts from the program or its command line.

use super::{ReadSource, Reading};
use crate::format::entries::Marks;
use crate::report::messages::source::SourceMessage;
use crate::report::secrecy::Shown;
use crate::report::{Layer, Origin, Problem};
use crate::schema::{Graph, KeySyntax};
use crate::source::contents::{Label, Style};

/// Dotted keys with their texts.
pub(crate) struct PairsSource {
    pub layer: Layer,
    pub pairs: Vec<(String, String)>,
}

/// Texts of the form `KEY=VALUE`.
pub(crate) struct KeyValues {
    pub name: Label,
    pub texts: Vec<String>,
}

impl ReadSource for PairsSource {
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
                    let problem = lacks_equals(into.graph, text, number);
                    let origin = Origin::new(Layer::KeyValue, &self.name);
                    into.contents.problems.push(problem.with_origin(origin));
                }
            }
        }
    }
}

/// Only a declared key is shown, since any other text may be a secret that has lost its key.
fn lacks_equals(graph: &Graph, text: &str, number: usize) -> Problem {
    if graph.find_declared(text, KeySyntax::Keys).is_none() {
        return Problem::of(SourceMessage::PairWithoutEquals { number });
    }
    let key = Shown::name(text);
    Problem::of(SourceMessage::KeyWithoutValue { key: key.clone() }).about(&key)
}

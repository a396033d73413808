//! Keys and texts from the program or its command line.

use super::{Feed, Feeding};
use crate::document::Marks;
use crate::echo;
use crate::gather::{Label, Style};
use crate::layer::Layer;
use crate::plan::{Dialect, ROOT};
use crate::report::{Origin, Problem, ProblemKind};

pub(crate) struct Pairs {
    pub layer: Layer,
    pub pairs: Vec<(String, String)>,
}

/// Texts of the form `KEY=VALUE`.
pub(crate) struct KeyValues {
    pub name: Label,
    pub texts: Vec<String>,
}

impl Feed for Pairs {
    fn layer(&self) -> Layer {
        self.layer
    }

    fn feed(&self, into: &mut Feeding<'_>) {
        let name = Label::Fixed(self.layer.name());
        let table = into
            .gathered
            .add_source(self.layer, name.clone(), Style::Pairs);
        for (key, text) in &self.pairs {
            if into
                .gathered
                .admits(self.layer, &name, key.len() + text.len())
            {
                into.gathered.add_pair(table, key, text, Marks::NONE);
            }
        }
    }
}

impl Feed for KeyValues {
    fn layer(&self) -> Layer {
        Layer::KeyValue
    }

    fn feed(&self, into: &mut Feeding<'_>) {
        let table = into
            .gathered
            .add_source(Layer::KeyValue, self.name.clone(), Style::Pairs);
        for (text, number) in self.texts.iter().zip(1..) {
            match text.split_once('=') {
                _ if !into
                    .gathered
                    .admits(Layer::KeyValue, &self.name, text.len()) => {}
                Some((key, value)) => {
                    _ = into
                        .gathered
                        .add_pair(table, key.trim(), value, Marks::NONE)
                }
                None => {
                    // Anything but a key may be a value that lost its key.
                    let is_key = into
                        .plan
                        .find_declared(into.plan[ROOT].state, text, Dialect::Keys)
                        .is_some();
                    let problem = match is_key.then(|| echo::escape(text)) {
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
                    into.gathered
                        .problems
                        .push(problem.with_origin(Origin::new(Layer::KeyValue, &self.name)));
                }
            }
        }
    }
}

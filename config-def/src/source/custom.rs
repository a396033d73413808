//! Sources that hand over a whole value: the user's own, and the program's typed values.

#[cfg(feature = "watch")]
use super::Trigger;
use super::{ReadSource, Reading};
use crate::declare::{Originals, Output, Value, Written};
use crate::limits;
use crate::report::Layer;
use crate::report::Origin;
use crate::report::messages::source::ReadError;
use crate::report::secrecy::Shown;
use crate::source::contents::{Label, Style, Trust};
use std::error::Error;

/// A source of your own, for [`Loader::source`](crate::Loader::source).
///
/// ```
/// use config_def::{Source, Value};
///
/// struct Machine;
///
/// impl Source for Machine {
///     fn name(&self) -> String {
///         "this machine".into()
///     }
///
///     fn load(&self) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
///         let cores = std::thread::available_parallelism()?;
///         Ok(Value::from_iter([("pool.size", cores.to_string())]))
///     }
/// }
/// ```
pub trait Source: Send + Sync + 'static {
    /// What reports and origins call the source.
    fn name(&self) -> String;

    /// All that the source gives, as a map. Its keys may be dotted, nested, or both. Each load and
    /// each reload calls this once.
    ///
    /// # Errors
    ///
    /// When the source cannot be read. The report gives the error, so it should hold no secret.
    fn load(&self) -> Result<Value, Box<dyn Error + Send + Sync>>;

    /// Starts to watch for changes, for a source that can. [`Loader::watch`](crate::Loader::watch)
    /// calls this once, before the first load, and it should return at once. Keep the trigger, call
    /// [`reload`](Trigger::reload) on each change, and stop when it [is closed](Trigger::is_closed).
    #[cfg(feature = "watch")]
    fn watch(&self, trigger: Trigger) {
        drop(trigger);
    }
}

/// A [`Source`] in its layer.
pub(crate) struct Custom {
    pub layer: Layer,
    pub source: Box<dyn Source>,
}

/// A value that the program gave when it built the loader, or why it could not.
pub(crate) struct FromCode {
    pub layer: Layer,
    pub name: Label,
    /// The key that the value is for. It is empty if the value holds keys of the root.
    pub key: &'static str,
    pub value: Result<Written, ReadError>,
    /// What a value from `.set` keeps besides its text.
    pub originals: Originals,
    pub trust: Trust,
}

impl ReadSource for Custom {
    fn layer(&self) -> Layer {
        self.layer
    }

    fn read(&self, into: &mut Reading<'_>) {
        let value = match self.source.load() {
            Ok(value) if value.is_deeper_than(limits::NESTING) => Err(ReadError::TooDeep),
            Ok(value) => Ok(value.written()),
            Err(error) => Err(ReadError::Foreign(Shown::foreign(&error.to_string()))),
        };
        let name = Label::Own(self.source.name().into());
        FromCode {
            layer: self.layer,
            name,
            key: "",
            value,
            originals: Originals::default(),
            trust: Trust::AsWritten,
        }
        .read(into);
    }

    #[cfg(feature = "watch")]
    fn watch(&self, trigger: &Trigger) {
        self.source.watch(trigger.clone());
    }
}

impl ReadSource for FromCode {
    fn layer(&self) -> Layer {
        self.layer
    }

    fn read(&self, into: &mut Reading<'_>) {
        let origin = || Origin::new(self.layer, &self.name);
        match &self.value {
            Err(reason) => into.fail(origin(), reason.clone()),
            Ok(Written::Text(_) | Written::Quoted(_) | Written::List(_)) if self.key.is_empty() => {
                into.fail(origin(), ReadError::NoMap);
            }
            Ok(value)
                if into
                    .contents
                    .admits(self.layer, &self.name, value.text_length()) =>
            {
                let table = into
                    .contents
                    .add_source(self.layer, self.name.clone(), Style::Nested);
                match self.key {
                    "" => into.contents.add_inside(table, value, self.trust),
                    key => {
                        let output = Output(value.clone(), self.originals.clone());
                        into.contents.add_output(table, key, &output, self.trust);
                    }
                }
            }
            Ok(_) => {}
        }
    }
}

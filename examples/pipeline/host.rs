//! The host. It knows conditions and the order of components, but no component's own keys.

use config_def::{ConfigDef, Deferred, Error, Resolved};
use std::collections::BTreeMap;

/// Passes each line of standard input through the components.
#[derive(Debug, ConfigDef)]
#[config(env_prefix = "PIPELINE")]
pub struct Settings {
    /// The components, under names of your choice.
    components: BTreeMap<String, Component>,
}

#[derive(Debug, ConfigDef)]
struct Component {
    /// A lower number runs earlier. Equal ones run in order of name.
    #[config(default = 0)]
    order: i32,
    /// Which lines the component gets. The others pass it by.
    #[config(default = "always")]
    when: Condition,
    /// The name of the plugin.
    plugin: String,
    /// The plugin's own keys, which stand beside those above.
    #[config(flatten)]
    settings: Deferred,
}

#[derive(Clone, Debug, ConfigDef)]
enum Condition {
    Always,
    Contains(String),
    /// The least and the most characters.
    Length(usize, usize),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

impl Condition {
    fn holds(&self, line: &str) -> bool {
        match self {
            Self::Always => true,
            Self::Contains(text) => line.contains(text),
            Self::Length(least, most) => (*least..=*most).contains(&line.chars().count()),
            Self::Not(inner) => !inner.holds(line),
            Self::All(inner) => inner.iter().all(|inner| inner.holds(line)),
            Self::Any(inner) => inner.iter().any(|inner| inner.holds(line)),
        }
    }
}

/// Changes a line, or drops it by giving `None`.
pub type Transform = Box<dyn Fn(String) -> Option<String>>;

/// Checks the settings of a component by a plugin's schema, and starts the plugin with them.
type Start = Box<dyn Fn(&Deferred) -> Result<Transform, Error>>;

/// The plugins that components can name.
#[derive(Default)]
pub struct Registry(BTreeMap<&'static str, Start>);

impl Registry {
    pub fn register(
        &mut self,
        name: &'static str,
        start: impl Fn(&Deferred) -> Result<Transform, Error> + 'static,
    ) {
        self.0.insert(name, Box::new(start));
    }

    /// Starts every component, or gives a report for each one that cannot start.
    pub fn build(&self, settings: &Resolved<Settings>) -> Result<Pipeline, Vec<String>> {
        let mut components = Vec::from_iter(&settings.components);
        components.sort_by_key(|(_, component)| component.order);
        let (mut stages, mut reports) = (Vec::new(), Vec::new());
        for (name, component) in components {
            let Some(start) = self.0.get(&*component.plugin) else {
                let key = format!("components.{name}.plugin");
                let known = Vec::from_iter(self.0.keys().copied()).join(", ");
                let place = settings
                    .origin(&key)
                    .map(|origin| format!("\n --> {origin}"));
                reports.push(format!(
                    "error: {key} names no plugin. Write one of: {known}{}",
                    place.unwrap_or_default()
                ));
                continue;
            };
            match start(&component.settings) {
                Ok(transform) => stages.push((component.when.clone(), transform)),
                Err(error) => reports.push(error.to_string()),
            }
        }
        if reports.is_empty() {
            Ok(Pipeline(stages))
        } else {
            Err(reports)
        }
    }
}

/// The running components, in order.
pub struct Pipeline(Vec<(Condition, Transform)>);

impl Pipeline {
    pub fn run(&self, line: String) -> Option<String> {
        self.0
            .iter()
            .try_fold(line, |line, (when, transform)| match when.holds(&line) {
                true => transform(line),
                false => Some(line),
            })
    }
}

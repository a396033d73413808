//! The peers, each used as its own documentation says.

use config::{FileFormat, FileStoredFormat, Map, ValueKind};
use figment::providers::{self, Format as _};
use serde::de::DeserializeOwned;
use smart_config::{ConfigRepository, ConfigSchema, DeserializeConfig};
use workload::{Library, Load, Source, Values, load_for};

macro_rules! structs {
    ($($module:ident: $file:literal),*) => {
        $(mod $module { include!(concat!(env!("OUT_DIR"), "/", $file)); })*
    };
}

structs! {
    confique_structs: "confique.rs",
    serde_structs: "config.rs",
    schematic_structs: "schematic.rs",
    smart_config_structs: "smart-config.rs",
    conf_structs: "conf.rs"
}

/// How `library` loads a struct of `keys` keys; `None` if it is not a peer.
pub fn load(library: Library, keys: usize) -> Option<Load> {
    Some(match library {
        Library::ConfigDef => return None,
        Library::Confique => load_for!(keys, confique_structs, with_confique),
        Library::Config => load_for!(keys, serde_structs, with_config),
        Library::Figment => load_for!(keys, serde_structs, with_figment),
        Library::Schematic => load_for!(keys, schematic_structs, with_schematic),
        Library::SmartConfig => load_for!(keys, smart_config_structs, with_smart_config),
        Library::Conf => load_for!(keys, conf_structs, with_conf),
    })
}

const NO_PROPERTIES: &str = "of the peers, only config is measured on properties";

/// confique reads only paths, so the text goes to the parser that its `File` calls for each format.
fn with_confique<T: confique::Config>(source: Source, text: &str) -> T {
    let builder = T::builder().env();
    let builder = match source {
        Source::Toml => builder.layer(toml::from_str(text).unwrap()),
        Source::Json => builder.layer(json5::from_str(text).unwrap()),
        Source::Yaml => builder.layer(serde_yaml::from_str(text).unwrap()),
        Source::Env => builder,
        Source::Properties => panic!("{NO_PROPERTIES}"),
    };
    builder.load().unwrap()
}

fn with_config<T: DeserializeOwned + Values>(source: Source, text: &str) -> T {
    let builder = config::Config::builder();
    let mut env = config::Environment::with_prefix("APP")
        .prefix_separator("_")
        .separator("__");
    let builder = match source {
        Source::Toml => builder.add_source(config::File::from_str(text, FileFormat::Toml)),
        Source::Json => builder.add_source(config::File::from_str(text, FileFormat::Json)),
        Source::Yaml => builder.add_source(config::File::from_str(text, FileFormat::Yaml)),
        Source::Properties => builder.add_source(config::File::from_str(text, Properties)),
        Source::Env => {
            env = env.try_parsing(true).list_separator(",");
            for key in T::list_keys() {
                env = env.with_list_parse_key(key);
            }
            builder
        }
    };
    builder
        .add_source(env)
        .build()
        .unwrap()
        .try_deserialize()
        .unwrap()
}

/// A format of one's own, as config's examples write it.
#[derive(Clone, Debug)]
struct Properties;

impl config::Format for Properties {
    fn parse(
        &self,
        uri: Option<&String>,
        text: &str,
    ) -> Result<Map<String, config::Value>, Box<dyn std::error::Error + Send + Sync>> {
        let pairs = java_properties::read(text.as_bytes())?
            .into_iter()
            .map(|(key, text)| {
                let kind = if key.ends_with(".tags") {
                    ValueKind::from(text.split(',').collect::<Vec<_>>())
                } else {
                    ValueKind::String(text)
                };
                (key, config::Value::new(uri, kind))
            });
        Ok(pairs.collect())
    }
}

impl FileStoredFormat for Properties {
    fn file_extensions(&self) -> &'static [&'static str] {
        &["properties"]
    }
}

fn with_figment<T: DeserializeOwned>(source: Source, text: &str) -> T {
    let figment = figment::Figment::new();
    let figment = match source {
        Source::Toml => figment.merge(providers::Toml::string(text)),
        Source::Json => figment.merge(providers::Json::string(text)),
        Source::Yaml => figment.merge(providers::Yaml::string(text)),
        Source::Env => figment,
        Source::Properties => panic!("{NO_PROPERTIES}"),
    };
    figment
        .merge(providers::Env::prefixed("APP_").split("__"))
        .extract()
        .unwrap()
}

fn with_schematic<T: schematic::Config>(source: Source, text: &str) -> T {
    let mut loader = schematic::ConfigLoader::<T>::new();
    if let Some(name) = source.file_name() {
        loader.code(text, name).unwrap();
    }
    loader.load().unwrap().config
}

/// smart-config has no TOML source, so TOML goes in through its JSON object model.
fn with_smart_config<T: DeserializeConfig>(source: Source, text: &str) -> T {
    use smart_config::{Environment, Json, Yaml};

    let schema = ConfigSchema::new(&T::DESCRIPTION, "");
    let repository = ConfigRepository::new(&schema);
    let name = source.file_name().unwrap_or_default();
    let repository = match source {
        Source::Toml => repository.with(Json::new(name, toml::from_str(text).unwrap())),
        Source::Json => repository.with(Json::new(name, serde_json::from_str(text).unwrap())),
        Source::Yaml => {
            repository.with(Yaml::new(name, serde_yaml::from_str(text).unwrap()).unwrap())
        }
        Source::Env => repository,
        Source::Properties => panic!("{NO_PROPERTIES}"),
    };
    let repository = repository.with(Environment::prefixed("APP_"));
    repository.single::<T>().unwrap().parse().unwrap()
}

fn with_conf<T: conf::ConfSerde>(source: Source, text: &str) -> T {
    let builder = T::conf_builder().args(["app"]);
    let name = source.file_name().unwrap_or_default();
    let result = match source {
        Source::Toml => builder
            .doc(name, toml::from_str::<toml::Value>(text).unwrap())
            .try_parse(),
        Source::Json => builder
            .doc(
                name,
                serde_json::from_str::<serde_json::Value>(text).unwrap(),
            )
            .try_parse(),
        Source::Yaml => builder
            .doc(
                name,
                serde_yaml::from_str::<serde_yaml::Value>(text).unwrap(),
            )
            .try_parse(),
        Source::Env => builder.try_parse(),
        Source::Properties => panic!("{NO_PROPERTIES}"),
    };
    result.unwrap()
}

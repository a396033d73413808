//! Writes the structs as each library's documentation declares them.

use std::path::Path;

use crate::key::{KEYS, Key, Kind, section_name, variable};
use crate::{Library, SIZES};

/// For a build script: writes `Keys10`, `Keys100` and `Keys1000` to `NAME.rs` in `OUT_DIR`.
/// Without `distinct`, all the sections have one type, which compiles much sooner.
pub fn write_load_structs(library: Library, distinct: bool) {
    let type_of = |section| if distinct { section } else { 0 };
    let most_sections = SIZES[SIZES.len() - 1] / KEYS.len();
    let mut code = String::new();
    for section in 0..=type_of(most_sections - 1) {
        let fields = KEYS.each_ref().map(|key| (key.name.to_owned(), key));
        code += &section_struct(library, section, &fields);
        let values = KEYS.map(|key| format!("&self.{}", key.name)).join(", ");
        code += &format!(
            "impl Section{section} {{ fn values(&self) -> [&dyn std::fmt::Debug; {}] {{ [{values}] }} }}\n",
            KEYS.len()
        );
    }
    for keys in SIZES {
        let sections = 0..keys / KEYS.len();
        code += &root_struct(library, keys, type_of);
        let lists = KEYS.iter().filter(|key| key.kind == Kind::List);
        let lists: Vec<String> = lists
            .flat_map(|key| {
                sections
                    .clone()
                    .map(|n| format!("{}.{}", section_name(n), key.name))
            })
            .collect();
        let values: String = sections
            .map(|n| format!("self.{}.values(), ", section_name(n)))
            .collect();
        code += &format!(
            "impl workload::Values for Keys{keys} {{
                fn values(&self) -> Vec<&dyn std::fmt::Debug> {{ [{values}].concat() }}
                fn list_keys() -> &'static [&'static str] {{ &{lists:?} }}
            }}\n"
        );
    }
    let folder = std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR for a build script");
    let path = Path::new(&folder).join(format!("{}.rs", library.name()));
    std::fs::write(path, code).expect("OUT_DIR is writable");
}

/// `Keys100`, in which no two fields share a name and no two sections an order, so that the
/// compiler cannot merge their code. Each `revision` gives one field another name.
pub fn program_structs(library: Library, revision: usize) -> String {
    let mut code = root_struct(library, 100, |section| section);
    for section in 0..100 / KEYS.len() {
        let mut fields = KEYS
            .each_ref()
            .map(|key| (format!("{}{section}", key.name), key));
        fields.rotate_left(section);
        if section == 0 {
            fields[1].0 += &format!("_v{revision}");
        }
        code += &section_struct(library, section, &fields);
    }
    code
}

fn derive(library: Library) -> &'static str {
    match library {
        Library::ConfigDef => "#[derive(config_def::ConfigDef)]",
        Library::Confique => "#[derive(confique::Config)]",
        Library::Config | Library::Figment => "#[derive(serde::Deserialize)]",
        Library::Schematic => "#[derive(schematic::Config)]",
        Library::SmartConfig => {
            "#[derive(smart_config::DescribeConfig, smart_config::DeserializeConfig)]"
        }
        Library::Conf => "#[derive(conf::Conf)] #[conf(serde)]",
    }
}

fn root_struct(library: Library, keys: usize, type_of: impl Fn(usize) -> usize) -> String {
    let prefix = match library {
        Library::ConfigDef => "#[config(env_prefix = \"APP\")]",
        _ => "",
    };
    let mut code = format!("{} {prefix}\npub struct Keys{keys} {{\n", derive(library));
    for section in 0..keys / KEYS.len() {
        let attribute = match library {
            Library::ConfigDef | Library::Config | Library::Figment => String::new(),
            Library::Confique => "#[config(nested)]".to_owned(),
            Library::Schematic => "#[setting(nested)]".to_owned(),
            Library::SmartConfig => "#[config(nest)]".to_owned(),
            Library::Conf => format!(
                "#[conf(flatten, env_prefix = {:?})]",
                variable(section, "_", "")
            ),
        };
        code += &format!(
            "    {attribute} pub {}: Section{},\n",
            section_name(section),
            type_of(section)
        );
    }
    code + "}\n"
}

fn section_struct(library: Library, section: usize, fields: &[(String, &Key)]) -> String {
    let prefix = match library {
        Library::Schematic => format!("#[config(env_prefix = {:?})]", variable(section, "_", "")),
        _ => String::new(),
    };
    let mut code = format!(
        "{} {prefix}\npub struct Section{section} {{\n",
        derive(library)
    );
    let mut functions = String::new();
    for (name, key) in fields {
        let rust_type = key.kind.rust_type();
        let attribute = attribute(library, section, name, key);
        code += &format!("    /// A setting.\n    {attribute} pub {name}: {rust_type},\n");
        if let (Library::Config | Library::Figment, Some(value)) = (library, typed_default(key)) {
            functions += &format!("fn default_{name}() -> {rust_type} {{ {value} }}\n");
        }
    }
    code + "}\n" + &functions
}

/// The default as an expression of the field's type.
fn typed_default(key: &Key) -> Option<String> {
    key.default.map(|literal| match key.kind {
        Kind::Text => format!("{literal}.to_owned()"),
        _ => literal.to_owned(),
    })
}

fn attribute(library: Library, section: usize, name: &str, key: &Key) -> String {
    let literal_default = key.default.map(|literal| format!("default = {literal}"));
    let for_list = |text: &str| (key.kind == Kind::List).then(|| text.to_owned());
    let (attribute, arguments) = match library {
        Library::ConfigDef => ("config", vec![literal_default]),
        Library::Confique => {
            let env = format!("env = {:?}", variable(section, "_", name));
            let split = for_list("parse_env = confique::env::parse::list_by_comma");
            ("config", vec![literal_default, Some(env), split])
        }
        Library::Config | Library::Figment => (
            "serde",
            vec![key.default.map(|_| format!("default = \"default_{name}\""))],
        ),
        Library::Schematic => (
            "setting",
            vec![
                literal_default,
                for_list("parse_env = schematic::env::split_comma"),
            ],
        ),
        Library::SmartConfig => {
            let default = typed_default(key).map(|value| format!("default_t = {value}"));
            (
                "config",
                vec![
                    default,
                    for_list("with = smart_config::de::Delimited::new(\",\")"),
                ],
            )
        }
        Library::Conf => {
            let role = for_list("repeat").or(Some("parameter".to_owned()));
            let default = typed_default(key).map(|value| format!("default({value})"));
            ("conf", vec![role, Some("env".to_owned()), default])
        }
    };
    let arguments: Vec<String> = arguments.into_iter().flatten().collect();
    if arguments.is_empty() {
        return String::new();
    }
    format!("#[{attribute}({})]", arguments.join(", "))
}

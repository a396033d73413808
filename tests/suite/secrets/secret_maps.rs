//! The names in a secret map are as secret as its values, and the key of the map still shows.

use super::support::{keeps, leaks};
use config_def::{ConfigDef, EnumDef, KeyDef, Loader, Schema, Secret, TypeDef, VariantDef};
use std::collections::BTreeMap;

#[derive(ConfigDef)]
#[config(env_prefix = "APP")]
struct Gateway {
    owners: Option<Secret<BTreeMap<String, u8>>>,
    #[config(secret)]
    vault: Option<Vault>,
    counts: Option<BTreeMap<String, u8>>,
}

#[derive(ConfigDef)]
struct Vault {
    owners: BTreeMap<String, u8>,
}

#[track_caller]
fn says_without_leak<T: ConfigDef>(loader: Loader<T>, shown: &str) {
    let text = keeps(loader);
    assert!(text.contains(shown), "no {shown:?} in {text}");
}

#[test]
fn a_variable_is_named_up_to_the_entry() {
    for (variable, shown) in [
        ("APP_OWNERS_QZXV", "APP_OWNERS_[hidden]"),
        ("APP_VAULT_OWNERS_QZXV", "APP_VAULT_OWNERS_[hidden]"),
    ] {
        says_without_leak(Gateway::loader().env_from([(variable, "x")]), shown);
    }
    let open = Gateway::loader().env_from([("APP_COUNTS_ANN", "x")]);
    says_without_leak(open, "APP_COUNTS_ANN");
}

#[test]
fn a_key_below_a_prefix_is_named_up_to_the_entry() {
    let loader = Gateway::loader().prefix_override(["edge"]);
    let loader = loader.env_from([("APP_EDGE_OWNERS_QZXV", "x")]);
    says_without_leak(loader, "APP_EDGE_OWNERS_[hidden]");
}

#[test]
fn a_flattened_secret_map_hides_the_whole_key() {
    #[derive(ConfigDef)]
    #[config(env_prefix = "APP")]
    struct ByType {
        #[config(flatten)]
        owners: Secret<BTreeMap<String, u8>>,
    }
    #[derive(ConfigDef)]
    #[config(env_prefix = "APP")]
    struct ByAttribute {
        #[config(flatten, secret)]
        owners: BTreeMap<String, u8>,
    }
    let variables = [("APP_QZXV", "x")];
    says_without_leak(ByType::loader().env_from(variables), "APP_[hidden]");
    says_without_leak(ByAttribute::loader().env_from(variables), "APP_[hidden]");
    says_without_leak(ByType::loader().text("a.ini", "qzxv = x"), "a.ini:1:8");
    says_without_leak(ByAttribute::loader().text("a.ini", "qzxv = x"), "a.ini:1:8");
}

/// A schema whose only key is `outer`, of this type.
fn schema_of(outer: impl Into<TypeDef>) -> Schema {
    let builder = Schema::builder("App").env_prefix("APP");
    builder.define(KeyDef::new("outer", outer)).build().unwrap()
}

#[test]
fn a_name_is_hidden_wherever_its_map_stands_and_whatever_follows_it() {
    let pool = || Schema::builder("Pool").define(KeyDef::of::<u8>("size"));
    let pools = || TypeDef::secret(TypeDef::map(pool()));
    let variant = || VariantDef::new("pools").data(pools());
    let flattened = |map: TypeDef| Schema::builder("Rest").flatten(map);
    for (outer, key) in [
        (TypeDef::list(pools()), "outer.0"),
        (EnumDef::new("E").variant(variant()).into(), "outer.pools"),
        (
            EnumDef::new("E").untagged().variant(variant()).into(),
            "outer",
        ),
        (flattened(pools()).into(), "outer"),
        (TypeDef::secret(flattened(TypeDef::map(pool()))), "outer"),
    ] {
        let schema = schema_of(outer);
        for (last, value) in [("size", "1"), ("size", "x"), ("sise", "1")] {
            let key = format!("{key}.qzxv.{last}");
            let variable = format!("APP_{}", key.replace('.', "_").to_uppercase());
            for loader in [
                schema.loader().env_from([(variable, value)]),
                schema.loader().text("a.ini", format!("{key} = {value}")),
                schema.loader().key_values([format!("{key}={value}")]),
            ] {
                let text = match loader.resolve() {
                    Ok(resolved) => resolved.explain().to_string(),
                    Err(error) => error.to_string(),
                };
                assert!(!leaks(&text), "{key} = {value}: {text}");
            }
        }
    }
}

#[test]
fn a_flattened_map_of_secrets_shows_its_names_but_not_those_of_a_map_beside_it() {
    #[derive(ConfigDef)]
    #[config(env_prefix = "APP")]
    struct Open {
        #[config(flatten)]
        gateway: Gateway,
        #[config(flatten)]
        codes: BTreeMap<String, Secret<u8>>,
    }
    let with = |name| {
        Open::loader()
            .prefix_override(["edge"])
            .env_from([(name, "x")])
    };
    says_without_leak(with("APP_ANN"), "APP_ANN");
    says_without_leak(with("APP_EDGE_OWNERS_QZXV"), "APP_EDGE_OWNERS_[hidden]");
}

#[test]
fn a_name_in_a_flattened_secret_map_is_not_told_to_be_near_a_key() {
    #[derive(ConfigDef)]
    struct Server {
        port: Option<u16>,
        #[config(flatten, secret)]
        owners: BTreeMap<String, u8>,
    }
    let resolved = Server::loader()
        .text("a.ini", "prot = 1")
        .resolve()
        .unwrap();
    assert!(resolved.warnings().is_empty(), "{:?}", resolved.warnings());
}

#[test]
fn the_error_of_a_key_type_does_not_give_a_hidden_name_away() {
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    struct Token;
    impl std::str::FromStr for Token {
        type Err = String;
        fn from_str(text: &str) -> Result<Self, String> {
            Err(format!("{text} is too short."))
        }
    }
    impl std::fmt::Display for Token {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("token")
        }
    }
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct App {
        users: Secret<BTreeMap<Token, u8>>,
        open: BTreeMap<Token, u8>,
    }
    let file = "users.tulip = 1\nopen.rose = 1\nopen.'http://ann:tulip@db' = 1";
    let error = App::loader().text("a.toml", file).resolve().unwrap_err();
    let report = error.to_string();
    assert!(!report.contains("tulip"), "{report}");
    assert!(report.contains("rose is too short."), "{report}");
}

#[test]
fn a_misspelt_key_does_not_make_a_secret_name_that_of_the_map_around_it() {
    let pool = Schema::builder("Pool").define(KeyDef::of::<u8>("size"));
    let schema = schema_of(TypeDef::map(TypeDef::secret(TypeDef::map(pool))));
    for loader in [
        schema.loader().env_from([("APP_OUTER_A_TULIP_SISE", "1")]),
        schema
            .loader()
            .env_from([("APP_OUTER_A__TULIP__SISE", "1")]),
        schema.loader().text("a.properties", "outer.a.tulip.sise=1"),
    ] {
        let report = loader.load().unwrap_err().to_string().to_lowercase();
        assert!(report.contains("unknown"), "{report}");
        assert!(!report.contains("tulip"), "{report}");
    }
}

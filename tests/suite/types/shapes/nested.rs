//! Shapes inside one another: flattened fields, defaults of sections, and old or shared names.

use super::*;

#[derive(Debug, PartialEq, ConfigDef)]
#[config(env_prefix = "APP")]
struct Outer<T> {
    #[config(default = Host { name: "outer".into(), port: 1, tls_port: 2 })]
    host: Host,
    #[config(default = Some(Tls { cert: "c".into(), key: "k".into(), version: 1 }))]
    tls: Option<Tls>,
    #[config(flatten)]
    storage: Storage,
    inner: T,
    #[config(flatten)]
    rest: BTreeMap<String, String>,
}

fn outer(text: &str) -> Loader<Outer<Option<Box<S3>>>> {
    Outer::loader()
        .defaults([("type", "memory")])
        .text("a.yaml", text)
}

#[test]
fn a_sections_default_merges_below_the_sources() {
    let app = outer("host.port: 9\ntls.key: l").load().unwrap();
    assert_eq!(
        app.host,
        Host {
            name: "outer".into(),
            port: 9,
            tls_port: 2
        }
    );
    assert_eq!(
        app.tls,
        Some(Tls {
            cert: "c".into(),
            key: "l".into(),
            version: 1
        })
    );
    assert_eq!(outer("tls: null").load().unwrap().tls, None);
    assert_eq!(outer("").load().unwrap().tls.unwrap().cert, "c");
}

#[test]
fn flattened_enums_and_maps_take_what_nothing_else_claims() {
    let app = outer("type: disk\npath: p\ninner: {bucket: b, colour: red}\na: {B: 1}")
        .resolve()
        .unwrap();
    assert_eq!(
        app.storage,
        Storage::Disk {
            path: "p".into(),
            retries: None
        }
    );
    assert_eq!(app.inner.as_ref().unwrap().bucket, "b");
    assert_eq!(
        app.rest,
        map([("a.B", "1".into()), ("inner.colour", "red".into())])
    );
    assert!(app.warnings().is_empty());
}

#[test]
fn a_flattened_map_warns_of_a_near_miss() {
    let app = outer("host: {prot: 9}").resolve().unwrap();
    assert_eq!(
        (&*app.rest["host.prot"], app.warnings()[0].suggestion()),
        ("9", Some("host.port"))
    );
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Site {
    cluster: Option<Cluster>,
    #[config(deprecated_alias = "zones")]
    regions: Option<BTreeMap<String, Host>>,
    #[config(length = ..2)]
    backends: Option<Vec<Backend>>,
    #[config(rename = "cache")]
    cache_size: Option<u8>,
    #[config(rename = "cache")]
    cache: Option<Cache>,
    mark: Option<char>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Cluster {
    hosts: Vec<Host>,
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Cache {
    ttl: Option<u8>,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(tag = "type")]
enum Backend {
    Local { path: String },
    Remote { ports: BTreeMap<String, u16> },
}

fn site(text: &str) -> Loader<Site> {
    Site::loader().text("a.yaml", text)
}

#[test]
fn unknown_keys_are_found_deep_in_what_a_null_has_cleared() {
    let loader = site("cluster: {hosts: [{prot: 1}]}\nregions: {eu: {prot: 1}}");
    let error = loader
        .text("b.yaml", "cluster: ~\nregions: ~")
        .load()
        .unwrap_err();
    assert_eq!(
        messages(error),
        [
            "Unknown key cluster.hosts.0.prot.",
            "Unknown key regions.eu.prot."
        ]
    );
}

#[test]
fn a_dotted_key_below_an_old_name_warns() {
    let site = site("zones.eu.port: 1").resolve().unwrap();
    assert_eq!(
        site.warnings()[0].message(),
        "zones.eu.port is a deprecated name. Use regions instead."
    );
}

#[test]
fn an_empty_table_is_for_the_section_and_a_text_for_the_key_of_the_same_name() {
    let cache = |text| {
        site(text)
            .load()
            .map(|site| (site.cache_size, site.cache))
            .unwrap()
    };
    assert_eq!(cache("cache: {}"), (None, Some(Cache { ttl: None })));
    assert_eq!(cache("cache: 1"), (Some(1), None));
}

#[test]
fn a_space_is_a_character_and_empty_text_is_none() {
    assert_eq!(site("mark: ' '").load().unwrap().mark, Some(' '));
    assert_eq!(site("mark: ''").load().unwrap().mark, None);
}

#[test]
fn an_entry_in_a_map_of_another_variant_is_a_key_of_that_variant() {
    let error = site("backends: [{type: local, path: p, ports.a: 1}]")
        .load()
        .unwrap_err();
    assert!(messages(error)[0].starts_with("backends.0.ports.a is a key of remote"));
}

#[test]
fn a_rule_of_a_patched_list_blames_no_single_item() {
    let error = site("backends: [{type: local, path: p}]")
        .key_values(["backends.1.type=local", "backends.1.path=q"])
        .load()
        .unwrap_err();
    assert!(messages(error)[0].starts_with("Invalid value for backends. "));
}

#[test]
fn explain_lists_a_variants_tag_and_keys_and_an_empty_map_unless_it_is_flattened() {
    let text = site("backends: [{type: local, path: p}]\nregions: {}")
        .resolve()
        .unwrap()
        .explain();
    for line in [
        "backends.0.type = local (file: a.yaml:1:19)\n",
        "backends.0.path = p (file: a.yaml:1:32)\n",
        "regions = {} (file: a.yaml:2:10)\n",
    ] {
        assert!(text.contains(line), "{text}");
    }
    let text = outer("").resolve().unwrap().explain();
    assert!(text.ends_with("inner has no value (default)\n"), "{text}");
}

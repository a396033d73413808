//! Which variant of an enum with a tag wins, and which keys go to it.

use super::support::*;
use config_def::ConfigDef;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    store: Option<Store>,
    #[config(secret)]
    hidden: Option<Store>,
    stores: Option<Vec<Store>>,
    queue: Option<Queue>,
    retry: Option<Retry>,
}

#[derive(Debug, PartialEq, ConfigDef)]
enum Store {
    Memory,
    Disk { path: String },
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(tag = "driver.kind")]
enum Queue {
    Local { size: u8 },
    Remote { host: String },
}

#[derive(Debug, ConfigDef)]
#[config(shorthand = times)]
struct Retry {
    times: String,
    #[config(default = 0)]
    pause: u8,
}

#[test]
fn a_dotted_tag_may_be_written_as_nested_tables() {
    for text in [
        "queue: {driver: {kind: local}, size: 1}",
        "queue: {driver.kind: local, size: 1}",
    ] {
        let app = clean(yaml::<App>(&[text]));
        assert_eq!(app.queue, Some(Queue::Local { size: 1 }), "{text}");
    }
}

#[test]
fn a_key_of_another_variant_is_an_error_unless_its_source_has_lost() {
    let local = "queue: {driver.kind: local, size: 1}";
    let remote = "queue: {driver.kind: remote, host: a}";
    let mixed = "queue: {driver.kind: local, size: 1, host: b}";
    assert_eq!(
        clean(yaml::<App>(&[remote, local])).queue,
        Some(Queue::Local { size: 1 })
    );
    refused(yaml::<App>(&[remote, mixed]), &["queue.host"]);
    refused(
        yaml::<App>(&[remote, local, "queue.host: b"]),
        &["queue.host"],
    );
    refused(yaml::<App>(&["queue.host: b", local]), &["queue.host"]);
}

#[test]
fn the_name_of_one_variant_and_the_data_of_another_in_one_source_are_an_error() {
    let variables = [("APP_STORE", "memory"), ("APP_STORE_DISK_PATH", "a")];
    refused(App::loader().env_from(variables), &["memory"]);
}

#[test]
fn a_misspelt_yaml_tag_is_quoted_unless_the_enum_is_a_secret() {
    refused(
        yaml::<App>(&["store: !disc {path: a}"]),
        &["Invalid value !disc"],
    );
    refused(
        yaml::<App>(&["hidden: !disc {path: a}"]),
        &["Invalid value [hidden]"],
    );
}

#[test]
fn an_unknown_key_is_found_in_the_variant_of_a_list_that_has_lost() {
    let texts = ["stores: [{disk: {path: a, paht: b}}]", "stores: [memory]"];
    refused(yaml::<App>(&texts), &["paht"]);
}

#[test]
fn a_reference_that_fails_in_place_of_a_variant_is_one_error() {
    for text in [
        "store: ${env:X}",
        "queue: ${env:X}",
        "queue: {driver.kind: '${env:X}'}",
    ] {
        let loader = yaml::<App>(&[text]).references().env_from([("Y", "")]);
        refused(loader, &["X is not set"]);
    }
}

#[test]
fn a_weaker_json_object_keeps_its_keys_under_a_stronger_short_value() {
    let weaker = App::loader().env_from([("APP_RETRY", r#"{"times": "1", "pause": 5}"#)]);
    let app = clean(weaker.key_values(["retry=3"]));
    assert_eq!(below(&app, "retry"), "pause=5 times=3");
}

#[test]
fn a_null_under_a_stronger_short_value_still_removes_the_weaker_keys() {
    let weaker = yaml::<App>(&["retry: {times: 1, pause: 5}"]).env_from([("APP_RETRY", "null")]);
    let app = clean(weaker.key_values(["retry=3"]));
    assert_eq!(below(&app, "retry"), "pause=0 times=3");
}

#[test]
fn a_short_value_may_start_with_a_brace() {
    for loader in [
        yaml::<App>(&["retry: '{n}'"]),
        App::loader().env_from([("APP_RETRY", "{n}")]),
    ] {
        assert_eq!(below(&clean(loader), "retry"), "pause=0 times={n}");
    }
}

#[test]
fn a_reference_in_a_short_value_that_has_lost_is_not_resolved() {
    let loader = yaml::<App>(&["retry: ${env:X}", "retry: 3"]).references();
    let app = clean(loader.env_from([("Y", "")]));
    assert_eq!(below(&app, "retry"), "pause=0 times=3");
}

#[test]
fn two_names_for_the_variant_in_one_source_are_an_error() {
    let loader = App::loader().text("a.properties", "store=disk\nSTORE=memory");
    refused(loader, &["different values"]);
}

#[test]
fn a_yaml_tag_alone_reaches_a_plugin_but_no_dump() {
    #[derive(ConfigDef)]
    struct Host {
        plugin: config_def::Deferred,
    }
    for texts in [
        &["plugin: {store: !memory }"][..],
        &["plugin: {store: !disk }", "plugin: {store: !memory }"],
    ] {
        let host = clean(yaml::<Host>(texts));
        let explained = host.explain().to_string();
        assert!(explained.contains("plugin.store = [hidden]"), "{explained}");
        assert_eq!(
            host.plugin.load::<App>().unwrap().store,
            Some(Store::Memory)
        );
    }
}

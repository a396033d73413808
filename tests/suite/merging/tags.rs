//! What stays and what goes when a stronger source changes the tag of an enum.

use super::support::*;
use config_def::{ConfigDef, Loader, Secret};

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct App {
    #[config(default = Store::Disk { path: "default".into(), retries: 9, login: None })]
    store: Store,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(tag = "type")]
enum Store {
    Disk {
        path: String,
        #[config(default = 0)]
        retries: u8,
        login: Option<Secret<String>>,
    },
    S3 {
        bucket: String,
        #[config(default = "us")]
        region: String,
        #[config(default = 0)]
        retries: u8,
    },
}

const DISK: &str = "store: {type: disk, path: p, retries: 3, login: canary}";

fn to_s3(loader: Loader<App>) -> Loader<App> {
    loader.args_from(["app", "--set", "store.type=s3", "--set", "store.bucket=b"])
}

#[test]
fn what_came_with_another_tag_is_dropped_even_if_both_variants_have_it() {
    for loader in [yaml(&[DISK]), App::loader()] {
        assert_eq!(
            below(&clean(to_s3(loader)), "store"),
            "bucket=b region=us retries=0 type=s3"
        );
    }
}

#[test]
fn keys_from_a_source_with_no_tag_go_to_the_winning_variant() {
    let right = "bucket=b region=eu retries=5 type=s3";
    let keys = "store: {region: eu, retries: 5, path: other}";
    let mut loaders = as_variables(
        &yaml(&[DISK]),
        &[("store.region", "eu"), ("store.retries", "5")],
    );
    loaders.extend([yaml(&[keys, DISK]), yaml(&[DISK, keys])]);
    for loader in loaders {
        assert_eq!(below(&clean(to_s3(loader)), "store"), right);
    }
}

#[test]
fn a_weaker_source_with_the_winning_tag_keeps_its_keys() {
    let loader = to_s3(yaml(&["store: {type: s3, region: eu}", DISK]));
    assert_eq!(
        below(&clean(loader), "store"),
        "bucket=b region=eu retries=0 type=s3"
    );
}

#[test]
fn a_profile_is_a_source_of_its_own() {
    let text = format!("{DISK}\nprofiles:\n  prod:\n    store: {{type: s3, bucket: b}}");
    let app = clean(yaml::<App>(&[&text]).profile("prod"));
    assert_eq!(below(&app, "store"), "bucket=b region=us retries=0 type=s3");
}

#[test]
fn a_stronger_key_of_another_variant_and_a_misspelt_dropped_key_are_errors() {
    refused(yaml::<App>(&[DISK, "store.region: eu"]), &["store.region"]);
    refused(
        to_s3(yaml(&["store: {type: disk, pth: p}"])),
        &["store.pth"],
    );
}

#[test]
fn explain_shows_what_was_dropped_but_no_secret() {
    let dump = clean(to_s3(yaml(&[DISK]))).explain();
    for line in [
        "drops store.path = p (file: 0.yaml:1:27)",
        "drops store.retries = 3",
        "drops store.login = [hidden]",
    ] {
        assert!(dump.contains(line), "{dump}");
    }
    assert!(!dump.contains("canary"), "{dump}");
}

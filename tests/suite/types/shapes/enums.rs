//! Enums with a tag, and untagged ones.

use super::*;

#[test]
fn a_missing_key_points_at_its_item_entry_or_tag() {
    let text = "hosts:\n- prot: 1\nlistener:\n  a: {prot: 1}\nstorage:\n  type: disk";
    let error = yaml(&[text])
        .unknown_keys(Unknown::Ignore)
        .load()
        .unwrap_err();
    let lines = error
        .problems()
        .iter()
        .map(|problem| problem.origin().unwrap().line().unwrap());
    assert_eq!(lines.collect::<Vec<_>>(), [2, 4, 6]);
}

#[test]
fn a_tag_picks_the_variant() {
    assert_eq!(
        load(yaml(&["storage: {type: MEMORY}"])).storage,
        Some(Storage::Memory)
    );
    assert_eq!(
        load(yaml(&["storage: memory"])).storage,
        Some(Storage::Memory)
    );
    let app = load(
        yaml(&["storage: {bucket: b}"])
            .env_from([("APP_STORAGE_TYPE", "s3"), ("APP_STORAGE_RETRIES", "2")]),
    );
    assert_eq!(
        app.storage,
        Some(Storage::S3(S3 {
            bucket: "b".into(),
            retries: Some(2)
        }))
    );
}

#[test]
fn a_changed_tag_drops_what_weaker_sources_gave() {
    let disk = "storage: {type: disk, path: p, retries: 3}";
    assert_eq!(
        load(yaml(&[disk, "storage: {type: s3, bucket: b}"])).storage,
        Some(Storage::S3(S3 {
            bucket: "b".into(),
            retries: None
        }))
    );
    assert_eq!(
        load(yaml(&[disk, "storage.type: Disk"])).storage,
        Some(Storage::Disk {
            path: "p".into(),
            retries: Some(3)
        })
    );
    assert_eq!(
        load(yaml(&[disk, "storage.type: memory", "storage.type: disk"])),
        load(yaml(&[disk]))
    );
    let repaired = load(yaml(&[
        "storage: {type: dsik, path: p}",
        "storage.type: disk",
    ]));
    assert_eq!(
        repaired.storage,
        Some(Storage::Disk {
            path: "p".into(),
            retries: None
        })
    );
}

#[test]
fn a_wrong_or_missing_tag_lists_the_variants() {
    let error = yaml(&["storage: {type: dsik, path: p}"])
        .load()
        .unwrap_err();
    assert_eq!(error.problems()[0].suggestion(), Some("disk"));
    assert_eq!(
        messages(error),
        [
            "Invalid value dsik for storage.type. Enum value not found. Valid values are: disk, memory, s3"
        ]
    );
    assert_eq!(
        fails(yaml(&["storage: {path: p}"])),
        ["Missing value: storage.type is required. Valid values are: disk, memory, s3"]
    );
}

#[test]
fn a_key_of_another_variant_is_an_error() {
    let loader = yaml(&["storage: {type: s3, bucket: b, path: p}"]).unknown_keys(Unknown::Ignore);
    assert_eq!(
        fails(loader),
        ["storage.path is a key of disk, but storage.type is s3. Remove the key, or choose disk."]
    );
    assert_eq!(
        fails(yaml(&["storage.type: memory"]).env_from([("APP_STORAGE_PATH", "p")])).len(),
        1
    );
}

#[test]
fn the_first_untagged_variant_that_reads_the_value_wins() {
    assert_eq!(load(yaml(&["workers: 4"])).workers, Workers::Count(4));
    assert_eq!(
        load(yaml(&["workers: 4", "workers: AUTO"])).workers,
        Workers::Auto
    );
    assert_eq!(
        load(yaml(&["target: {path: p}"])).target,
        Some(Target::Socket { path: "p".into() })
    );
    assert_eq!(
        load(yaml(&["target: {port: 1}", "target.name: n"])).target,
        Some(Target::Tcp(host("n", 1)))
    );
    assert_eq!(
        load(yaml(&["target: {port: 1}", "target: 2, 3"])).target,
        Some(Target::Many(vec![2, 3]))
    );
    assert_eq!(
        load(yaml(&["target: [2]", "target: {port: 1}"])).target,
        Some(Target::Tcp(host("h", 1)))
    );
}

#[test]
fn a_value_that_no_untagged_variant_reads_says_what_they_take() {
    assert_eq!(
        fails(yaml(&["workers: 0"])),
        ["Invalid value 0 for workers. Expected auto, or an integer (at least 1)."]
    );
    assert_eq!(
        yaml(&["workers: atuo"]).load().unwrap_err().problems()[0].suggestion(),
        Some("auto")
    );
    assert!(fails(yaml(&["target: {port: x}"]))[0].starts_with("Invalid value x for target.port."));
    assert_eq!(fails(yaml(&["target: {path: p, port: 1}"])).len(), 1);
}

#[test]
fn origins_reach_into_lists_maps_and_variants() {
    let loader =
        yaml(&["hosts: [{port: 1}]\nlistener: {a.b: {port: 2}}\nstorage: {type: disk, path: p}"]);
    let app = loader
        .env_from([("APP_HOSTS_0_NAME", "n")])
        .resolve()
        .unwrap();
    let origins = [
        "hosts[0].port",
        "hosts.0.name",
        "hosts.0.tls_port",
        "listener.a.b.port",
        "storage.type",
        "storage.path",
    ];
    let origins = origins.map(|name| app.origin(name).unwrap().to_string());
    assert_eq!(
        origins,
        [
            "0.yaml:1:16",
            "APP_HOSTS_0_NAME",
            "default",
            "0.yaml:2:24",
            "0.yaml:3:17",
            "0.yaml:3:29"
        ]
    );
    assert_eq!(
        ["hosts.1.port", "listener.a"].map(|name| app.origin(name)),
        [None, None]
    );
}

#[test]
fn a_wrong_tag_under_its_own_key_is_shown() {
    assert!(fails(yaml(&["storage.type: dsik"]))[0].starts_with("Invalid value dsik for"));
}

#[test]
fn an_untagged_enum_describes_each_kind_of_variant() {
    #[derive(Debug, ConfigDef)]
    #[config(untagged)]
    enum Level {
        Switch(bool),
        Named(Name),
        Address(std::net::IpAddr),
        Word(#[config(one_of = ["up", "down"])] String),
        Short(#[config(length = ..2)] String),
        Ports(Vec<u16>),
        Host(Host),
    }
    #[derive(Debug, ConfigDef)]
    enum Name {
        High,
        Low,
    }
    #[derive(Debug, ConfigDef)]
    struct Dial {
        level: Level,
    }
    assert_eq!(
        messages(
            Dial::loader()
                .key_values(["level=none"])
                .load()
                .unwrap_err()
        ),
        [
            "Invalid value [hidden] for level. Expected true or false, or one of high, low, \
          or a value of the type IP address, or one of up, down, or text, or a list, or a table."
        ]
    );
}

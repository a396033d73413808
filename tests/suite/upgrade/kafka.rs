//! What changed in Kafka's clients from 2.8 to 4.0.

use config_def::{Diff, Impact, Schema};
use config_def_tests::records::release;

fn keys(diff: &Diff, impact: Impact) -> Vec<&str> {
    let changes = diff
        .changes()
        .iter()
        .filter(|change| change.impact() == impact);
    changes.map(|change| change.key()).collect()
}

#[test]
fn the_diff_of_the_producer_finds_what_its_release_notes_say() {
    let (old, new) = (release("producer-2.8"), release("producer-4.0"));
    let diff = old.diff(&new);
    assert_eq!(
        keys(&diff, Impact::Breaking),
        [
            "client.dns.lookup",
            "compression.type",
            "internal.auto.downgrade.txn.commit",
            "security.protocol"
        ]
    );
    assert_eq!(
        keys(&diff, Impact::Behaviour),
        [
            "acks",
            "enable.idempotence",
            "metric.reporters",
            "partitioner.class",
            "socket.connection.setup.timeout.max.ms"
        ]
    );
    let added = keys(&diff, Impact::Compatible);
    assert_eq!(added.len(), 24);
    assert!(added.iter().all(|key| old.get(key).is_none()), "{diff}");

    let [old, new] = [old, new].map(|schema| Schema::import(&schema.export()).unwrap());
    assert_eq!(old.diff(&new), diff);
}

#[test]
fn the_admin_client_no_longer_requires_its_bootstrap_servers() {
    let diff = release("admin-2.8").diff(&release("admin-4.0"));
    let change = diff
        .changes()
        .iter()
        .find(|change| change.key() == "bootstrap.servers")
        .unwrap();
    assert_eq!(change.impact(), Impact::Compatible);
    assert_eq!(
        change.description(),
        "It is no longer required, and has the default `[]`."
    );
}

const FILE: &str = "acks=1\nclient.dns.lookup=default\n";

fn upgrade(file: &str) -> config_def::Upgrade {
    let old = Schema::import(&release("producer-2.8").export()).unwrap();
    release("producer-4.0")
        .loader()
        .text("producer.properties", file)
        .upgrade_from(&old)
}

#[test]
fn the_upgrade_of_a_producer_names_the_refused_line_and_pins_the_unset_keys() {
    let upgrade = upgrade(FILE);
    let [refused] = upgrade.refused() else {
        panic!("{upgrade}")
    };
    assert_eq!(refused.key(), Some("client.dns.lookup"));
    assert_eq!(
        refused.origin().unwrap().to_string(),
        "producer.properties:2:19"
    );
    assert!(
        upgrade
            .to_string()
            .contains("write enable.idempotence=false\n"),
        "{upgrade}"
    );
    assert!(!upgrade.to_string().contains("acks"), "{upgrade}");

    let pins: Vec<_> = upgrade
        .changed()
        .iter()
        .map(|change| change.pin().unwrap())
        .collect();
    assert_eq!(pins.len(), 4);
    let pinned = self::upgrade(&format!("acks=1\n{}", pins.join("\n")));
    assert!(pinned.is_empty(), "{pinned}");
}

#[test]
fn the_manual_shows_the_real_report() {
    let report = upgrade(FILE).to_string();
    for page in [
        include_str!("../../../README.md"),
        include_str!("../../../docs/operators.md"),
    ] {
        assert!(page.replace("\r\n", "\n").contains(&report), "{report}");
    }
}

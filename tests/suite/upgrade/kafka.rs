//! What changed in Kafka's clients from 2.8 to 4.0.

use config_def::{Diff, Impact, Schema};
use config_def_tests::kafka::records::release;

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

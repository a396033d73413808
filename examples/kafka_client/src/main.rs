//! Produces records to librdkafka's mock cluster on loopback, and reads them back.
//!
//! ```text
//! KAFKA_COMPRESSION_TYPE=gzip cargo run
//! ```

use config_def::key;
use kafka_client::{Settings, client_config, consume, loader, produce};
use rdkafka::error::KafkaResult;
use rdkafka::mocking::MockCluster;

fn main() -> KafkaResult<()> {
    let cluster = MockCluster::new(1)?;
    cluster.create_topic("orders", 1, 1)?;

    let settings = loader("client.properties")
        .env()
        .set(
            key!(Settings.bootstrap_servers),
            vec![cluster.bootstrap_servers()],
        )
        .resolve()
        .unwrap_or_else(|error| error.exit());
    print!("{}", settings.explain());

    let records = ["tea", "rice", "salt"];
    produce(&client_config(settings.pairs()), "orders", &records)?;
    for record in consume(&settings.bootstrap_servers, "orders", records.len())? {
        println!("read {record}");
    }
    Ok(())
}

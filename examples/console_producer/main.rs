//! The configuration of Kafka's console producer. It prints each key with its value and origin.
//!
//! ```text
//! cargo run --example console_producer -- --topic events --modern \
//!     --producer.config examples/console_producer/producer.properties --timeout 77
//! ```

mod producer;
mod tool;

fn main() {
    let loader = tool::loader().args();
    let producer = loader.resolve().unwrap_or_else(|error| error.exit());
    for warning in producer.warnings() {
        eprintln!("warning: {warning}\n");
    }
    let matches = loader.arg_matches();
    if let Some(topic) = matches.and_then(|matches| matches.get_one::<String>("topic")) {
        println!("A producer for the topic {topic} would get:\n");
    }
    print!("{}", producer.explain());
}

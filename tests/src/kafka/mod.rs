//! Every key of Kafka's producer, consumer, admin client and broker, as `tests/data/kafka/schemas`
//! records them. A Java class is text, and a key whose default is null is an `Option`.

#![allow(missing_docs, reason = "a schema has keys with and without docs")]

mod admin;
pub mod broker;
mod client;
mod consumer;
mod producer;
mod sasl;
mod ssl;
pub(crate) mod validators;

pub use admin::Admin;
pub use broker::Broker;
pub use client::Client;
pub use consumer::Consumer;
pub use producer::Producer;
pub use sasl::{BrokerSasl, ClientSasl, Sasl};
pub use ssl::{BrokerSsl, ClientSsl, Ssl};

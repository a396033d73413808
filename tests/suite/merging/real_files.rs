//! Files in the style of an OpenTelemetry collector and of Compose, read into maps and `Value`s.

use super::support::*;
use config_def::{ConfigDef, Loader, Value};
use config_def_tests::data;
use std::collections::BTreeMap;

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct Collector {
    receivers: BTreeMap<String, Value>,
    processors: BTreeMap<String, Value>,
    exporters: BTreeMap<String, Value>,
    extensions: BTreeMap<String, Value>,
    service: Pipelines,
}

#[derive(Debug, ConfigDef)]
struct Pipelines {
    extensions: Vec<String>,
    pipelines: BTreeMap<String, BTreeMap<String, Vec<String>>>,
    telemetry: Value,
}

#[derive(Debug, ConfigDef)]
#[config(env_prefix = "APP")]
struct Compose {
    name: String,
    services: BTreeMap<String, Service>,
    volumes: BTreeMap<String, Option<Volume>>,
    networks: BTreeMap<String, Volume>,
}

#[derive(Debug, ConfigDef)]
struct Service {
    image: Option<String>,
    build: Option<Build>,
    command: Option<Command>,
    environment: Option<Environment>,
    depends_on: Option<Value>,
    #[config(default)]
    ports: Vec<String>,
    #[config(flatten)]
    rest: BTreeMap<String, Value>,
}

#[derive(Debug, ConfigDef)]
#[config(shorthand = context)]
struct Build {
    context: String,
    target: Option<String>,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Command {
    Words(Vec<String>),
    Line(String),
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(untagged)]
enum Environment {
    Lines(Vec<String>),
    Names(BTreeMap<String, Option<String>>),
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Volume {
    #[config(default = false)]
    external: bool,
}

fn collector() -> Loader<Collector> {
    Collector::loader().file(data("real/collector.yaml"))
}

fn compose() -> Loader<Compose> {
    Compose::loader().file(data("real/compose.yaml"))
}

fn names<V>(map: &BTreeMap<String, V>) -> Vec<&str> {
    map.keys().map(String::as_str).collect()
}

#[test]
fn a_collector_keeps_every_component() {
    let config = clean(collector());
    assert_eq!(
        names(&config.receivers),
        ["hostmetrics", "otlp", "prometheus/self", "zipkin"]
    );
    assert_eq!(
        names(&config.processors),
        ["batch", "batch/2", "memory_limiter", "resource"]
    );
    assert_eq!(names(&config.exporters), ["debug", "otlphttp/eu.backend"]);
    assert_eq!(names(&config.extensions), ["health_check", "zpages"]);
    assert_eq!(config.service.extensions, names(&config.extensions));
    assert_eq!(
        config.service.pipelines["metrics/host"]["processors"],
        ["resource", "batch/2"]
    );
    let scrapers = Value::Map(
        ["cpu", "disk", "memory"]
            .map(|name| (name.into(), Value::Null))
            .into(),
    );
    assert_eq!(
        config.receivers["hostmetrics"],
        Value::Map([("scrapers".into(), scrapers)].into())
    );
    assert_eq!(
        config
            .pairs()
            .get("exporters.otlphttp/eu.backend.headers.x-api-key"),
        Some("${env:API_KEY}")
    );
}

#[test]
fn variables_reach_into_the_components_of_a_collector() {
    let config = clean(collector().env_from([
        ("APP_RECEIVERS_OTLP_PROTOCOLS_HTTP_ENDPOINT", "0.0.0.0:1"),
        ("APP_PROCESSORS_MEMORY_LIMITER_LIMIT_MIB", "2"),
        ("APP_PROCESSORS__BATCH__SEND_BATCH_SIZE", "3"),
        ("APP_SERVICE_PIPELINES_TRACES_EXPORTERS", "debug"),
        ("APP_SERVICE_TELEMETRY_LOGS_LEVEL", "warn"),
    ]));
    assert_eq!(
        below(&config, "receivers.otlp.protocols"),
        "grpc.endpoint=0.0.0.0:4317 http.endpoint=0.0.0.0:1"
    );
    assert_eq!(
        below(&config, "processors.memory_limiter"),
        "check_interval=1s limit_mib=2"
    );
    assert_eq!(below(&config, "processors.batch"), "send_batch_size=3");
    assert_eq!(config.service.pipelines["traces"]["exporters"], ["debug"]);
    assert_eq!(below(&config, "service.telemetry"), "logs.level=warn");
}

#[test]
fn a_compose_file_keeps_every_volume_and_both_ways_to_write_a_key() {
    let config = clean(compose());
    assert_eq!(
        names(&config.volumes),
        ["backups", "cache", "db-data", "uploads.v2"]
    );
    assert_eq!(config.volumes["backups"], Some(Volume { external: true }));
    assert_eq!(names(&config.networks), ["back", "front"]);
    let [web, db] = ["web", "db"].map(|name| &config.services[name]);
    assert_eq!(web.ports, ["8080:80", "22:22"]);
    assert_eq!(web.command, Some(Command::Line("serve --hosts a,b".into())));
    assert_eq!(
        names(&web.rest),
        ["labels", "logging", "networks", "restart"]
    );
    let variables = [("DEBUG".into(), Some("no".into())), ("TERM".into(), None)];
    assert_eq!(web.environment, Some(Environment::Names(variables.into())));
    assert_eq!(
        db.environment,
        Some(Environment::Lines(vec![
            "POSTGRES_DB=shop".into(),
            "TZ".into()
        ]))
    );
    assert_eq!(below(&config, "services.web.build"), "context=./web");
    assert_eq!(
        below(&config, "services.worker.build"),
        "context=. target=worker"
    );
}

#[test]
fn an_override_file_changes_only_what_it_names() {
    let text = "services:\n  web:\n    build: {target: dev}\n    environment: {TERM: xterm}\n  worker: null\nvolumes:\n  backups:\n";
    let config = clean(compose().text("override.yaml", text));
    assert_eq!(names(&config.services), ["db", "web"]);
    assert_eq!(
        below(&config, "services.web.build"),
        "context=./web target=dev"
    );
    assert_eq!(
        below(&config, "services.web.environment"),
        "DEBUG=no TERM=xterm"
    );
    assert_eq!(config.volumes["backups"], Some(Volume { external: true }));
}

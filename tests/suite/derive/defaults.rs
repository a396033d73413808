//! Defaults that come from a struct's `Default`, and a `Default` that comes from the defaults.

use config_def::ConfigDef;
use std::time::Duration;

#[derive(Debug, PartialEq, ConfigDef)]
#[config(default)]
struct Pool {
    size: u8,
    name: Option<String>,
    #[config(default = "1s")]
    wait: Duration,
    #[config(skip)]
    generation: u32,
}

impl Default for Pool {
    fn default() -> Self {
        Self {
            size: 4,
            name: Some("main".into()),
            wait: Duration::ZERO,
            generation: 7,
        }
    }
}

#[test]
fn each_key_without_a_default_of_its_own_takes_that_of_the_struct() {
    let expected = Pool {
        size: 9,
        wait: Duration::from_secs(1),
        ..Pool::default()
    };
    assert_eq!(
        Pool::loader().key_values(["size=9"]).load().unwrap(),
        expected
    );
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(impl_default)]
struct Server<T> {
    #[config(default = "30s")]
    timeout: Duration,
    extra: Option<T>,
    limits: Limits,
}

#[derive(Debug, PartialEq, ConfigDef)]
#[config(impl_default, validate = |_| Err("Set a limit."))]
struct Limits {
    #[config(default = ["a", "b"])]
    hosts: Vec<String>,
}

#[test]
fn the_generated_default_has_the_declared_defaults() {
    let server = Server::<u8>::default();
    assert_eq!(
        (server.timeout, server.extra),
        (Duration::from_secs(30), None)
    );
    assert_eq!(server.limits.hosts, ["a", "b"]);
    assert_eq!(server.limits, Limits::default());
}

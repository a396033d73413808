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

#[test]
fn the_fields_of_a_struct_share_one_value_of_its_default() {
    use std::sync::atomic::{AtomicU32, Ordering};
    static MADE: AtomicU32 = AtomicU32::new(0);
    #[derive(Debug, PartialEq, ConfigDef)]
    #[config(default = Self::of(MADE.fetch_add(1, Ordering::Relaxed) + 1))]
    struct Pair {
        public: u32,
        #[config(range = 1..)]
        private: u32,
        list: Vec<u32>,
        #[config(skip)]
        skipped: u32,
    }
    impl Pair {
        fn of(seed: u32) -> Self {
            Self {
                public: seed,
                private: seed,
                list: vec![seed],
                skipped: seed,
            }
        }
    }
    assert_eq!(Pair::loader().load().unwrap(), Pair::of(1));
    let partly = Pair::loader().key_values(["private=2"]).load().unwrap();
    assert_eq!(partly, Pair::of(2));
    assert_eq!(*Pair::loader().watch().unwrap().get(), Pair::of(3));
}

#[test]
fn a_generated_default_resolves_the_references_in_its_defaults() {
    #[derive(ConfigDef)]
    #[config(impl_default)]
    struct Server {
        #[config(default = "${env:CONFIG_DEF_NEVER_SET:-north}")]
        host: String,
    }
    assert_eq!(Server::default().host, "north");
}

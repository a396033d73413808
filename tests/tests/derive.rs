//! The derive and `key!`.
#![allow(dead_code)]
use config_def::*;
use std::collections::*;
use std::fmt::Display;
use std::time::Duration;

#[derive(Debug, PartialEq, strum::EnumString, strum::VariantNames)]
enum P {
    A,
    B,
}
#[derive(Debug, ConfigDef)]
enum Q {
    /// x
    A,
    B,
}
const MAX: u32 = 5;
fn s(v: &str) -> Result<(), impl Display> {
    Err(v)
}
/// Doc
#[derive(ConfigDef)]
#[config(rename_all = "dotted", env_prefix = "P", finish = Self::fin, validate = |_s| Ok::<(), String>(()))]
struct Prod {
    #[config(importance = high, length = 1..MAX as usize, flag = "b", validate = s, validator = (NoControlChars, NoControlChars), default = ["a", "b"])]
    boot_servers: Option<Vec<String>>,
    #[config(default = P::A, exclude = [P::B], order = -1)]
    p: P,
    #[config(exclude = [Q::B], visible = |p| p.get(key!(Self.p)) == Some(&P::A))]
    q: Vec<Q>,
    #[config(default = "5ms", range = Duration::from_secs(0)..="1h")]
    linger_ms: Duration,
    #[config(range = 1..=60 * 1000)]
    r#type: Option<u32>,
    ssl: Option<Box<Ssl<u8>>>,
    #[config(flatten)]
    o: Ssl<u8>,
    #[config(skip)]
    z: std::cell::Cell<u8>,
    #[config(with = with::Serde, validate = s)]
    y: Vec<String>,
    #[config(with = with::Parse, default)]
    u: Option<url::Url>,
    e: E,
    w: W,
    t: T,
}
impl Prod {
    fn fin(&mut self, f: &mut Finish<Self>) {
        f.is_set(key!(Self.p));
    }
}
#[derive(ConfigDef)]
struct Ssl<T> {
    a: Vec<T>,
    #[config(default = BTreeMap::<String, u8>::new(), range = 0..=9)]
    b: BTreeMap<String, u8>,
}
impl<T: Setting> Ssl<T> {
    fn k() -> Key<Self, Vec<T>> {
        key!(Ssl<T>.a)
    }
}
#[derive(ConfigDef)]
#[config(untagged)]
enum E {
    Auto,
    N(#[config(range = 1..)] u32),
}
#[derive(ConfigDef)]
#[config(tag = "type")]
enum T {
    Auto,
    N(Ssl<u8>),
    F {
        a: u8,
        #[config(skip)]
        b: u8,
    },
}
#[derive(ConfigDef)]
struct W(u16);
fn set<R, V>(_: Key<R, V>, v: impl IntoSetting<V>) -> V {
    v.into_setting()
}
#[test]
fn names() {
    const K: Key<Prod, Duration> = key!(Prod.linger_ms);
    assert_eq!(K.name(), "linger.ms");
    assert_eq!(key!(Prod.ssl.a).name(), "ssl.a");
    assert_eq!(key!(crate::Prod.o.a).name(), "a");
    assert_eq!(key!(Prod.r#type).name(), "type");
    assert_eq!(Ssl::<u8>::k().name(), "a");
    set(key!(Prod.r#type), 5);
    set(key!(Prod.r#type), None);
    set(key!(Prod.q), vec![]);
    set(key!(Prod.boot_servers), ["a"]);
}

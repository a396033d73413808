//! Numbers, durations and lists, as the text of any format gives them.

use super::{clean, refused};
use config_def::{ByteSize, ConfigDef, Layer, Setting, key};
use std::collections::BTreeMap;
use std::time::Duration;

#[derive(Debug, ConfigDef)]
struct One<T: Setting> {
    v: T,
}

#[track_caller]
fn read<T: Setting>(text: &str) -> T {
    clean::<One<T>>("a.json", &serde_json::json!({"v": text}).to_string()).v
}

#[test]
fn an_integer_that_reads_differently_as_octal_is_an_error() {
    refused::<One<u32>>("a.yaml", "v: 0640", "640 or 0o640");
    refused::<One<i32>>("a.yaml", "v: -0_010", "-10 or -0o10");
    for (text, number) in [
        ("007", 7),
        ("080", 80),
        ("00", 0),
        ("0o640", 416),
        ("0640.0", 640),
    ] {
        assert_eq!(read::<u32>(text), number);
    }
    assert_eq!(read::<String>("0640"), "0640");
}

#[test]
fn a_duration_may_be_zero_or_iso_8601() {
    for (text, millis) in [
        ("0", 0),
        ("PT1M30S", 90_000),
        ("pt0.5s", 500),
        ("P1DT1H", 90_000_000),
        ("P1W", 604_800_000),
        ("P0Y0M0DT0H2M0S", 120_000),
    ] {
        assert_eq!(
            read::<Duration>(text),
            Duration::from_millis(millis),
            "{text}"
        );
    }
    for (text, words) in [
        ("P1M", "no fixed length"),
        ("P1Y", "no fixed length"),
        ("-PT1S", "negative"),
        ("P", "ISO 8601"),
        ("P1DT", "ISO 8601"),
        ("PT5", "ISO 8601"),
        ("P5S", "ISO 8601"),
        ("PT1S1M", "ISO 8601"),
    ] {
        refused::<One<Duration>>("a.yaml", &format!("v: {text}"), words);
    }
}

#[test]
fn a_unit_word_at_the_end_of_a_name_gives_the_unit() {
    #[derive(ConfigDef)]
    struct App {
        interval_sec: Duration,
        #[config(default = 2)]
        grace_s: Duration,
    }
    let app: App = clean("a.yaml", "interval_sec: 5");
    assert_eq!(
        [app.interval_sec, app.grace_s],
        [5, 2].map(Duration::from_secs)
    );

    type Waits = One<BTreeMap<String, Duration>>;
    for (name, micros) in [
        ("a_milliseconds", 1000),
        ("a-us", 1),
        ("aMins", 60_000_000),
        ("seconds", 1_000_000),
    ] {
        let waits: Waits = clean("a.yaml", &format!("v: {{{name}: 1}}"));
        assert_eq!(waits.v[name], Duration::from_micros(micros));
    }
    for name in [
        "a_min",
        "a_m",
        "quota_per_day",
        "quotaPerDay",
        "us",
        "second",
        "status",
    ] {
        refused::<Waits>("a.yaml", &format!("v: {{{name}: 1}}"), "needs a unit");
    }
}

#[derive(Debug, PartialEq, ConfigDef)]
struct Client {
    #[config(rename = "linger.ms", default = 0)]
    linger: Duration,
    #[config(default = 0)]
    wait_minutes: Duration,
    #[config(unit = "KiB", default = 0)]
    buffer: ByteSize,
    #[config(unit = "EiB", default = 0)]
    disk: ByteSize,
}

#[test]
fn pairs_give_a_fraction_of_the_unit_where_one_is_exact() {
    for (key, written, given) in [
        ("linger.ms", "0.5", "0.5"),
        ("linger.ms", "1s 1ns", "1000.000001"),
        ("wait_minutes", "90s", "1.5"),
        ("wait_minutes", "20s", "20s"),
        ("buffer", "1B", "0.0009765625"),
    ] {
        let resolved = Client::loader()
            .pairs(Layer::File, [(key, written)])
            .resolve()
            .unwrap();
        let pairs = BTreeMap::from_iter(resolved.pairs());
        assert_eq!(pairs[key], given);
    }
}

#[test]
fn every_amount_reads_back_from_its_pairs() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let amount = random.u64(..) >> random.u32(..64);
        let first = Client::loader()
            .set(key!(Client.linger), Duration::from_nanos(amount))
            .set(key!(Client.wait_minutes), Duration::from_nanos(amount))
            .set(key!(Client.buffer), ByteSize::new(amount))
            .set(key!(Client.disk), ByteSize::new(amount))
            .resolve()
            .unwrap();
        let again = Client::loader().pairs(Layer::File, first.pairs()).load();
        assert_eq!(again.unwrap(), *first);
    }
}

#[test]
fn text_for_a_list_splits_at_commas_and_line_ends_outside_brackets() {
    for (text, items) in [
        ("a, b\r\nc,\n\u{a0}d", &["a", "b", "c", "d"][..]),
        ("src/*.{rs,toml}", &["src/*.{rs,toml}"]),
        ("f(a, [b,c]), d", &["f(a, [b,c])", "d"]),
        ("[::1],[::2]", &["[::1]", "[::2]"]),
        ("[::1]", &["[::1]"]),
        ("[a-z]*[0-9]", &["[a-z]*[0-9]"]),
        (":(, {a,b}, c", &[":(", "{a,b}", "c"]),
        ("a),(b", &["a)", "(b"]),
        (r#"["a],[b", "\"]["]"#, &["a],[b", "\"]["]),
    ] {
        assert_eq!(read::<Vec<String>>(text), items, "{text}");
    }
    assert_eq!(
        clean::<One<Vec<String>>>("a.yaml", "v: |\n  a\n  b\n").v,
        ["a", "b"]
    );
    for text in ["[a,b]", "[a]", "[\"a\"]]", "[\"a, \"b\"]"] {
        refused::<One<Vec<String>>>("a.properties", &format!("v={text}"), "JSON array");
    }
}

#[test]
fn brackets_that_never_close_leave_every_comma_a_separator() {
    assert_eq!(read::<Vec<String>>(&"(a,".repeat(100_000)).len(), 100_000);
}

#[test]
fn a_default_is_split_as_a_file_is() {
    #[derive(ConfigDef)]
    struct App {
        #[config(default = "*.{rs,toml}\n*.md", length = 2..=2)]
        include: Vec<String>,
    }
    assert_eq!(
        App::loader().load().unwrap().include,
        ["*.{rs,toml}", "*.md"]
    );
}

#[test]
fn any_list_reads_back_from_its_pairs() {
    let mut random = fastrand::Rng::with_seed(6);
    let signs: Vec<char> = "a:,\n []{}()\"\\".chars().collect();
    for _ in 0..2000 {
        let count = random.usize(1..4);
        let item = |_| {
            (0..random.usize(..4))
                .filter_map(|_| random.choice(&signs))
                .collect()
        };
        let items: Vec<String> = (0..count).map(item).collect();
        let loader = One::<Vec<String>>::loader;
        let first = loader().text("a.json", serde_json::json!({"v": items}).to_string());
        let again = loader()
            .pairs(Layer::File, first.resolve().unwrap().pairs())
            .resolve()
            .unwrap();
        assert_eq!((&again.v, again.warnings().len()), (&items, 0));
    }
}

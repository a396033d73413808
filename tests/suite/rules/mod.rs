//! Rules on values and across keys, and the advice for forms.

mod finish;
mod forms;

use config_def::{ByteSize, ConfigDef, NoControlChars, ProblemKind, Secret, Validator};
use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU8;
use std::time::Duration;

/// The messages of a load of `KEY=VALUE` pairs.
fn messages<T: ConfigDef>(pairs: &[&str]) -> Vec<String> {
    let Err(error) = T::loader().key_values(pairs).resolve() else {
        return Vec::new();
    };
    let problems = error.problems().iter();
    problems.map(|problem| problem.message().into()).collect()
}

/// Asserts that a key takes the `valid` texts, and that each `invalid` one is its only problem.
#[track_caller]
fn assert_rule<T: ConfigDef>(key: &str, valid: &[&str], invalid: &[&str]) {
    let load = |text| T::loader().key_values([format!("{key}={text}")]).resolve();
    for text in valid {
        load(text).unwrap();
    }
    for text in invalid {
        let error = load(text).expect_err(text);
        let problems = error.problems().iter();
        let found: Vec<_> = problems.map(|p| (p.kind(), p.key())).collect();
        assert_eq!(found, [(ProblemKind::InvalidValue, Some(key))], "{text}");
    }
}

const LEAST_WAIT: Duration = Duration::from_nanos(1_000_000_001);

#[derive(ConfigDef)]
struct Ranges {
    #[config(range = 18_446_744_073_709_551_613..18_446_744_073_709_551_615)]
    huge: Option<u64>,
    #[config(range = i128::MIN + 1..=i128::MAX - 1)]
    wide: Option<i128>,
    #[config(range = ..u128::MAX)]
    widest: Option<u128>,
    #[config(range = 0.1..=0.3)]
    single: Option<f32>,
    #[config(range = 0.0..1.0)]
    double: Option<f64>,
    #[config(range = -5..0)]
    negative: Option<i8>,
    #[config(range = 0..=3)]
    non_zero: Option<NonZeroU8>,
    #[config(range = "1ms"..="1h")]
    timeout: Option<Duration>,
    #[config(range = 10..=20)]
    linger_ms: Option<Duration>,
    #[config(range = LEAST_WAIT..)]
    wait: Option<Duration>,
    #[config(range = "1KiB"..="2MB")]
    buffer: Option<ByteSize>,
    #[config(range = 1..=9, none = "-1")]
    level: Option<i32>,
}

#[test]
fn a_range_compares_exactly_in_the_fields_own_type() {
    let assert = assert_rule::<Ranges>;
    assert(
        "huge",
        &["18446744073709551613", "18446744073709551614"],
        &["18446744073709551612", "18446744073709551615"],
    );
    let [min, low, high, max] =
        [i128::MIN, i128::MIN + 1, i128::MAX - 1, i128::MAX].map(|n| n.to_string());
    assert("wide", &[&low, "0", &high], &[&min, &max]);
    let [high, max] = [u128::MAX - 1, u128::MAX].map(|n| n.to_string());
    assert("widest", &["0", &high], &[&max, "-1"]);
    // As an f32, 0.30000001 is 0.3. As an f64 it would be out of range.
    let [below, above] = [0.1f32.next_down(), 0.3f32.next_up()].map(|n| n.to_string());
    assert("single", &["0.1", "0.3", "0.30000001"], &[&below, &above]);
    assert(
        "double",
        &["0", "-0.0", "0.9999999999999999"],
        &["-5e-324", "1", "0.99999999999999999", "inf", "NaN"],
    );
    assert("negative", &["-5", "-1"], &["-6", "0", "-0"]);
    assert("non_zero", &["1", "3"], &["0", "4"]);
    assert("level", &["-1", "1", "9"], &["-2", "0", "10"]);
}

#[test]
fn a_range_of_durations_or_sizes_compares_across_units() {
    let assert = assert_rule::<Ranges>;
    assert("timeout", &["1000us", "60m"], &["999999ns", "1h 1ns"]);
    assert("linger_ms", &["10", "0.02s"], &["9", "21", "1s"]);
    assert("wait", &["1s 1ns"], &["1s"]);
    assert("buffer", &["1024", "2000kB"], &["1kB", "2000001", "2MiB"]);
}

#[test]
fn a_range_agrees_with_rusts_own_on_numbers_near_its_ends() {
    let mut random = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let huge = u64::MAX - random.u64(..6);
        let single =
            f32::from_bits(random.choice([0.1f32, 0.3]).unwrap().to_bits() - 3 + random.u32(..7));
        let wrong = usize::from(!(u64::MAX - 2..u64::MAX).contains(&huge))
            + usize::from(!(0.1..=0.3).contains(&single));
        let found = messages::<Ranges>(&[&format!("huge={huge}"), &format!("single={single}")]);
        assert_eq!(found.len(), wrong, "{huge} {single}: {found:?}");
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, ConfigDef)]
enum Codec {
    Plain,
    Zstd,
    Gzip,
}

struct MultipleOf(u32);

impl Validator<u32> for MultipleOf {
    fn validate(&self, value: &u32) -> Result<(), String> {
        match value % self.0 {
            0 => Ok(()),
            _ => Err(format!("Write a {}.", self.describe())),
        }
    }

    fn describe(&self) -> String {
        format!("multiple of {}", self.0)
    }
}

fn is_lower(text: &str) -> Result<(), String> {
    match text == text.to_lowercase() {
        true => Ok(()),
        false => Err(format!("Write {text} in lower case.")),
    }
}

/// The fields are named for Kafka's validators, where it has one.
#[derive(ConfigDef)]
struct Scalars {
    #[config(one_of = ["all", "-1"])]
    valid_string: Option<String>,
    #[config(one_of = ["SSL", "PLAIN"], ignore_case)]
    case_insensitive: Option<String>,
    #[config(default = "x", length = 1..)]
    non_empty: String,
    #[config(default = "x", length = 1.., validator = NoControlChars)]
    without_control_chars: String,
    #[config(range = 1.., validator = (MultipleOf(2), MultipleOf(3)))]
    composite: Option<u32>,
    #[config(validate = is_lower)]
    lambda: Option<String>,
    #[config(exclude = [Codec::Plain])]
    valid_enum: Option<Codec>,
    #[config(ignore_case = false)]
    exact_enum: Option<Codec>,
    #[config(length = 2..4)]
    short: Option<String>,
    #[config(one_of = [1, 16])]
    number: Option<u8>,
    #[config(pattern = "[a-z]+|[0-9]")]
    word: Option<String>,
    #[config(length = 8.., validate = is_lower)]
    pin: Option<Secret<String>>,
}

#[test]
fn each_of_kafkas_validators_has_a_counterpart() {
    let assert = assert_rule::<Scalars>;
    assert("valid_string", &["all", "-1"], &["ALL", "1", "all,-1"]);
    assert("case_insensitive", &["SSL", "ssl", "Plain"], &["TLS"]);
    assert("non_empty", &["a"], &[""]);
    assert("without_control_chars", &["a b"], &["", "a\tb", "a\u{7f}"]);
    assert("composite", &["6", "12"], &["0", "2", "3"]);
    assert("lambda", &["abc"], &["Abc"]);
    assert("valid_enum", &["gzip", "ZSTD"], &["plain", "lz4"]);
    let assert = assert_rule::<Items>;
    assert("valid_list", &["", "a", "b, a"], &["a,c", "A"]);
    assert("list_size", &["", "a,b"], &["a,b,c"]);
}

#[test]
fn the_other_rules_check_a_scalar() {
    let assert = assert_rule::<Scalars>;
    assert("exact_enum", &["gzip"], &["GZIP"]);
    assert("short", &["ab", "äöü"], &["ä", "abcd"]);
    assert("number", &["1", "0x10"], &["2"]);
    assert("word", &["abc", "7"], &["abc7", "77", "A"]);
    assert("pin", &["abcdefgh"], &["abcdefg", "Abcdefgh"]);
}

#[test]
fn a_choice_that_ignores_case_takes_its_declared_spelling() {
    let loader = Scalars::loader().key_values(["case_insensitive=ssl"]);
    assert_eq!(loader.load().unwrap().case_insensitive.unwrap(), "SSL");
}

#[test]
fn a_broken_rule_says_what_would_be_right() {
    let pairs = [
        "valid_string=1",
        "composite=4",
        "lambda=Abc",
        "valid_enum=plain",
        "short=a",
        "pin=Abcdefgh",
    ];
    assert_eq!(
        messages::<Scalars>(&pairs),
        [
            "Invalid value 1 for valid_string. Valid values are: -1, all",
            "Invalid value 4 for composite. Write a multiple of 3.",
            "Invalid value Abc for lambda. Write Abc in lower case.",
            "Invalid value plain for valid_enum. Enum value not found. Valid values are: gzip, zstd",
            "Invalid value a for short. It must have at least 2 and less than 4 characters.",
            "Invalid value [hidden] for pin. It is rejected for a reason that is not shown, since it could quote a secret.",
        ]
    );
}

#[derive(ConfigDef)]
struct Items {
    #[config(default, one_of = ["a", "b"])]
    valid_list: Vec<String>,
    #[config(default, length = ..=2)]
    list_size: Vec<String>,
    #[config(default, range = 1..=9, validator = MultipleOf(2))]
    numbers: Vec<u32>,
    #[config(default, pattern = "[a-zA-Z]+", validate = is_lower)]
    words: Vec<String>,
    #[config(length = 2.., exclude = [Codec::Plain])]
    codecs: Option<BTreeSet<Codec>>,
    #[config(default, length = ..=2, range = 1..=9, validator = MultipleOf(2))]
    weights: BTreeMap<String, u32>,
    #[config(default, one_of = ["on", "off"], ignore_case)]
    switches: BTreeMap<String, String>,
    #[config(default, pattern = "[a-zA-Z]+", validate = is_lower)]
    labels: BTreeMap<String, String>,
    #[config(default, exclude = [Codec::Plain])]
    topics: BTreeMap<String, Codec>,
    #[config(default, length = ..=1, range = ..="1s")]
    delays: BTreeMap<String, Vec<Duration>>,
}

#[test]
fn rules_check_each_item_of_a_list_and_length_counts_them() {
    let assert = assert_rule::<Items>;
    assert("numbers", &["2,8"], &["2,10", "2,3"]);
    assert("words", &["a,b"], &["a,1", "a,B"]);
    assert("list_size", &["long,longer"], &[]);
    assert("codecs", &["gzip,zstd"], &["gzip,gzip", "gzip,zstd,plain"]);
    assert_eq!(
        messages::<Items>(&["numbers=0,2,3"]),
        [
            "Invalid value 0 for numbers. It must be between 1 and 9.",
            "Invalid value 3 for numbers. Write a multiple of 2.",
        ]
    );
}

#[test]
fn rules_check_each_entry_of_a_map_and_length_counts_them() {
    let assert = assert_rule::<Items>;
    assert("weights.a", &["2"], &["10", "3"]);
    assert("switches.a", &["ON"], &["yes"]);
    assert("labels.a", &["x"], &["1", "X"]);
    assert("topics.a", &["gzip"], &["plain"]);
    assert("delays.a", &["1ms,2ms,1s"], &["1ms,2s"]);
    assert_eq!(
        messages::<Items>(&["weights.a=2", "weights.b=2", "weights.c=2"]),
        ["Invalid value for weights. It must have at most 2 items."]
    );
}

#[test]
fn each_rule_describes_itself() {
    let (ranges, scalars, items) = (Ranges::schema(), Scalars::schema(), Items::schema());
    for (schema, key, words) in [
        (&ranges, "timeout", "between 1ms and 1h"),
        (&ranges, "level", "between 1 and 9; -1 means none"),
        (&scalars, "valid_string", "-1, all"),
        (&scalars, "valid_enum", "gzip, zstd"),
        (&scalars, "word", "matches [a-z]+|[0-9]"),
        (
            &scalars,
            "composite",
            "at least 1; multiple of 2, multiple of 3",
        ),
        (
            &scalars,
            "without_control_chars",
            "at least 1 character; no control characters",
        ),
        (
            &items,
            "weights",
            "each between 1 and 9; at most 2 items; multiple of 2",
        ),
    ] {
        assert_eq!(schema.get(key).unwrap().valid_values(), words);
    }
}

#[test]
fn a_default_expression_must_keep_the_rules_too() {
    #[derive(ConfigDef)]
    struct Pool {
        #[config(default = 2 + 3, validator = MultipleOf(2))]
        size: u32,
    }
    assert_eq!(
        messages::<Pool>(&[]),
        ["Invalid value 5 for size. Write a multiple of 2."]
    );
    assert_rule::<Pool>("size", &["4"], &["3"]);
}

#[test]
fn a_finish_that_objects_to_every_entry_of_a_large_map_keeps_each_key() {
    #[derive(Debug, ConfigDef)]
    #[config(finish = object)]
    struct Quotas {
        quota: std::collections::BTreeMap<String, u32>,
    }
    fn object(quotas: &mut Quotas, finish: &mut config_def::Finish<Quotas>) {
        for name in quotas.quota.keys() {
            finish.error(format!("quota.{name}"), "Too low.");
        }
    }
    let pairs = (1000..3000).map(|n| format!("quota.{n}=1"));
    let error = Quotas::loader().key_values(pairs).load().unwrap_err();
    let problems = error.problems();
    assert_eq!(problems[99].message(), "quota.1099: Too low.");
    assert_eq!(problems[1999].key(), Some("quota.2999"));
    assert!(problems[1999].message().contains("too many messages"));
}

#[test]
fn the_bounds_of_a_duration_are_told_as_its_value_is_written() {
    #[derive(Debug, ConfigDef)]
    struct Poll {
        #[config(range = "1s"..="10m")]
        wait_ms: std::time::Duration,
    }
    let report = |pair| {
        Poll::loader()
            .key_values([pair])
            .load()
            .unwrap_err()
            .to_string()
    };
    assert!(report("wait_ms=1h").contains("between 1s and 10m."));
    assert!(report("wait_ms=5").contains("between 1000 and 600000 (milliseconds)."));
}

#[test]
fn a_rule_sees_the_items_of_a_default_that_cannot_be_cloned() {
    struct Level(u8);
    impl std::str::FromStr for Level {
        type Err = std::num::ParseIntError;
        fn from_str(text: &str) -> Result<Self, Self::Err> {
            text.parse().map(Self)
        }
    }
    impl std::fmt::Display for Level {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "{}", self.0)
        }
    }
    fn is_low(level: &Level) -> Result<(), &'static str> {
        if level.0 < 5 {
            Ok(())
        } else {
            Err("Lower it.")
        }
    }
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct App {
        #[config(default = vec![Level(9)], validate = is_low)]
        high: Vec<Level>,
        #[config(default = vec![Level(1)], validate = is_low)]
        low: Vec<Level>,
    }
    assert_eq!(messages::<App>(&[]).len(), 1);
    assert!(messages::<App>(&["high=2"]).is_empty());
}

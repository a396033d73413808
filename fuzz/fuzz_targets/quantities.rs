//! Durations, sizes and the numbers in them. An input is one value.

#![no_main]

use config_def::{ByteSize, ConfigDef, Layer};
use config_def_fuzz::check;
use std::time::Duration;

#[derive(Debug, PartialEq, ConfigDef)]
struct Quantities {
    wait: Option<Duration>,
    wait_ms: Option<Duration>,
    #[config(range = "1s"..="1000d")]
    keep_days: Option<Duration>,
    size: Option<ByteSize>,
    #[config(unit = "MiB")]
    cache_mb: Option<ByteSize>,
    count: Option<i128>,
    ratio: Option<f64>,
}

const KEYS: [&str; 7] = [
    "wait",
    "wait_ms",
    "keep_days",
    "size",
    "cache_mb",
    "count",
    "ratio",
];

libfuzzer_sys::fuzz_target!(|text: &str| {
    if check::shows_secret(text) {
        return;
    }
    let [wait, wait_ms, _, size, _, count, ratio] = KEYS.map(|key| read(key, text));
    let (wait_ms, size) = (
        wait_ms.and_then(|it| it.wait_ms),
        size.and_then(|it| it.size),
    );

    // A key's unit only serves a bare number.
    if let Some(wait) = wait.and_then(|it| it.wait) {
        assert_eq!(wait_ms, Some(wait));
    }
    assert_eq!(text.parse().ok(), size);
    if let Some(size) = size {
        assert_eq!(size.to_string().parse(), Ok(size));
    }

    // The standard library is the judge of plain numbers, but it takes none for octal.
    if text.trim_start_matches(['+', '-']).starts_with('0') && text.parse::<i128>().is_ok() {
        return;
    }
    if let Ok(number) = text.parse::<i128>() {
        assert_eq!(count.unwrap().count, Some(number));
    }
    if let Ok(number) = text.parse::<u64>() {
        assert_eq!(wait_ms, Some(Duration::from_millis(number)));
        assert_eq!(size, Some(ByteSize::new(number)));
    }
    if let Ok(number) = text.parse::<f64>() {
        let is_near = |ours: f64| (ours - number).abs() <= number.abs() * 1e-12;
        assert!(
            ratio
                .and_then(|it| it.ratio)
                .is_none_or(|ours| ours == number)
        );
        assert!(wait_ms.is_none_or(|wait| is_near(wait.as_nanos() as f64 / 1e6)));
        assert!(size.is_none_or(|size| is_near(size.as_u64() as f64)));
    }
});

/// The text as one key reads it. What the key then writes must read as the same value.
fn read(key: &str, text: &str) -> Option<Quantities> {
    let result = Quantities::loader()
        .pairs(Layer::File, [(key, text)])
        .resolve();
    let resolved = result.inspect_err(check::error).ok()?;
    check::printable(&resolved.explain());
    let again = Quantities::loader().pairs(Layer::File, resolved.pairs());
    assert_eq!(*again.resolve().unwrap(), *resolved);
    Some(resolved.into_inner())
}

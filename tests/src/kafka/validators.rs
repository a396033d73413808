//! The validators that Kafka writes by hand for a key or two.

use config_def::Validator;
use std::ops::RangeInclusive;

/// A number in the range, or -1.
pub struct OrMinusOne(pub RangeInclusive<i32>);

impl Validator<i32> for OrMinusOne {
    fn validate(&self, value: &i32) -> Result<(), String> {
        match *value == -1 || self.0.contains(value) {
            true => Ok(()),
            false => Err(format!("Write {}.", self.describe())),
        }
    }

    fn describe(&self) -> String {
        format!("{} to {}, or -1", self.0.start(), self.0.end())
    }
}

/// A metadata version such as `3.7-IV4`, or its release, `3.7`.
pub struct MetadataVersion;

const METADATA_VERSIONS: &str = "\
    0.8.0, 0.8.1, 0.8.2, 0.9.0, 0.10.0-IV0, 0.10.0-IV1, 0.10.1-IV0, 0.10.1-IV1, 0.10.1-IV2, \
    0.10.2-IV0, 0.11.0-IV0, 0.11.0-IV1, 0.11.0-IV2, 1.0-IV0, 1.1-IV0, 2.0-IV0, 2.0-IV1, \
    2.1-IV0, 2.1-IV1, 2.1-IV2, 2.2-IV0, 2.2-IV1, 2.3-IV0, 2.3-IV1, 2.4-IV0, 2.4-IV1, 2.5-IV0, \
    2.6-IV0, 2.7-IV0, 2.7-IV1, 2.7-IV2, 2.8-IV0, 2.8-IV1, 3.0-IV0, 3.0-IV1, 3.1-IV0, 3.2-IV0, \
    3.3-IV0, 3.3-IV1, 3.3-IV2, 3.3-IV3, 3.4-IV0, 3.5-IV0, 3.5-IV1, 3.5-IV2, 3.6-IV0, 3.6-IV1, \
    3.6-IV2, 3.7-IV0, 3.7-IV1, 3.7-IV2, 3.7-IV3, 3.7-IV4, 3.8-IV0, 3.9-IV0, 4.0-IV0, 4.0-IV1, \
    4.0-IV2, 4.0-IV3";

impl Validator<str> for MetadataVersion {
    fn validate(&self, value: &str) -> Result<(), String> {
        let names = |version: &str| version == value || version.split('-').next() == Some(value);
        match METADATA_VERSIONS.split(", ").any(names) {
            true => Ok(()),
            false => Err("Write a release such as 3.9, or a version such as 3.9-IV0.".into()),
        }
    }

    fn describe(&self) -> String {
        METADATA_VERSIONS.into()
    }
}

/// Accepts `host:port`.
pub fn endpoint(text: &str) -> Result<(), &'static str> {
    match text.rsplit_once(':') {
        Some((host, port)) if !host.is_empty() && port.parse::<u16>().is_ok() => Ok(()),
        _ => Err("Write host:port."),
    }
}

/// Accepts `id@host:port`.
pub fn voter(text: &str) -> Result<(), &'static str> {
    match text.split_once('@') {
        Some((id, address)) if id.parse::<u32>().is_ok() && endpoint(address).is_ok() => Ok(()),
        _ => Err("Write id@host:port."),
    }
}

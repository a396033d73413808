//! The variables that Kubernetes injects for each Service, which may fall under our prefix.

use crate::limits::NESTING;
use std::collections::HashSet;

/// Each protocol as it ends the name of a link, and as it starts the value of one.
const PROTOCOLS: [(&str, &str); 3] = [("_TCP", "tcp://"), ("_UDP", "udp://"), ("_SCTP", "sctp://")];

/// The Services that have a variable such as `SERVICE_PORT_80_TCP`.
#[derive(Default)]
pub(super) struct Services(HashSet<String>);

impl Services {
    /// Records the Service that a variable such as `SERVICE_PORT_80_TCP` belongs to, whether or not the
    /// variable is ours.
    pub fn notice(&mut self, name: &str) {
        let Some(name) = PROTOCOLS
            .iter()
            .find_map(|(suffix, _)| name.strip_suffix(suffix))
        else {
            return;
        };
        let before_port = name.trim_end_matches(|c: char| c.is_ascii_digit());
        if let Some(service) = before_port.strip_suffix("_PORT_")
            && before_port.len() < name.len()
        {
            self.0.insert(service.to_owned());
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether Kubernetes wrote a variable. `is_declared` tells whether the schema has its key.
    pub fn is_link(&self, name: &str, value: &str, is_declared: impl Fn() -> bool) -> bool {
        let follows_service = |rest: &str| {
            if let Some(rest) = rest.strip_prefix("_SERVICE_") {
                // Kubernetes writes only HOST and PORT here, so another declared name is ours.
                rest == "HOST" || rest.starts_with("PORT") || !is_declared()
            } else if let Some(rest) = rest.strip_prefix("_PORT_") {
                (rest.split_once('_')).is_some_and(|(port, _)| port.parse::<u16>().is_ok())
            } else {
                rest == "_PORT"
                    && PROTOCOLS
                        .iter()
                        .any(|(_, scheme)| value.starts_with(scheme))
            }
        };
        let mut ends = name.match_indices('_').take(NESTING.into());
        ends.any(|(end, _)| self.0.contains(&name[..end]) && follows_service(&name[end..]))
    }
}

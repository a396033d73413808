//! The variables that Kubernetes injects for each Service, which may fall under our prefix.

use super::Reading;
use crate::format::entries::{EntryId, Marks};
use crate::plan::{KeySyntax, ROOT};
use crate::report::secrecy;
use crate::report::{Problem, ProblemKind};
use std::collections::HashSet;

/// The Services that have a variable `SERVICE_PORT_<n>_TCP` or `_UDP`.
#[derive(Default)]
pub(super) struct ServiceLinks(HashSet<String>);

impl ServiceLinks {
    /// Looks at the name of any variable.
    #[inline]
    pub fn notice(&mut self, name: &[u8]) {
        if let [name @ .., b'_', b'T', b'C', b'P'] | [name @ .., b'_', b'U', b'D', b'P'] = name {
            self.notice_port(name);
        }
    }

    #[cold]
    fn notice_port(&mut self, name: &[u8]) {
        let digits = name.iter().rev().take_while(|byte| byte.is_ascii_digit());
        let digits = digits.count();
        if let Some(service) = name[..name.len() - digits].strip_suffix(b"_PORT_")
            && digits > 0
        {
            self.0.insert(String::from_utf8_lossy(service).into_owned());
        }
    }

    /// Takes the links out of a table of variables, with one warning.
    pub fn skip(&self, reading: &mut Reading<'_>, table: EntryId) {
        if self.0.is_empty() {
            return;
        }
        let (plan, store) = (reading.plan, &mut reading.contents.store);
        let is_link = |&entry: &EntryId| {
            let is_declared = || {
                plan.find_declared(plan[ROOT].state, store.key(entry), KeySyntax::Variables)
                    .is_some()
            };
            !store[entry].marks.contains(Marks::MOVED)
                && self.is_link(&store[store[entry].key_at], store.text(entry), is_declared)
        };
        let links: Vec<EntryId> = store.children(table).filter(is_link).collect();
        links
            .iter()
            .for_each(|&link| store[link].marks.insert(Marks::MOVED));
        if let Some(&first) = links.first() {
            let names: Vec<&str> = links
                .iter()
                .take(32)
                .map(|&link| &store[store[link].key_at])
                .collect();
            let message = format!(
                "These variables are Kubernetes service links, and are skipped: {}",
                secrecy::message(&names.join(", "))
            );
            let problem = Problem::new(ProblemKind::Source, message).warning();
            let problem = problem
                .with_help("set enableServiceLinks: false in the Pod, or rename the Service");
            reading
                .contents
                .problems
                .push(reading.contents.at_key(problem, first, false));
        }
    }

    fn is_link(&self, name: &str, value: &str, is_declared: impl Fn() -> bool) -> bool {
        let ends = name
            .match_indices('_')
            .map(|(end, _)| end)
            .take(crate::limits::NESTING.into());
        ends.filter(|&end| self.0.contains(&name[..end]))
            .any(|end| match &name[end..] {
                "_PORT" => value.starts_with("tcp://") || value.starts_with("udp://"),
                rest => match (rest.strip_prefix("_SERVICE_"), rest.strip_prefix("_PORT_")) {
                    // Kubernetes writes only HOST and PORT here, so another name that we declare is ours.
                    (Some(rest), _) => rest == "HOST" || rest.starts_with("PORT") || !is_declared(),
                    (_, Some(rest)) => rest
                        .split_once('_')
                        .is_some_and(|(port, _)| port.parse::<u16>().is_ok()),
                    _ => false,
                },
            })
    }
}

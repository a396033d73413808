//! Refuses a file that a search has found but that another user controls, such as one in `/tmp`.

use crate::report::messages::discovery::DiscoveryMessage;
use crate::report::secrecy::Shown;
use crate::source::{Reading, shown_path};
use std::path::Path;

impl Reading<'_> {
    /// Whether someone other than the user and root owns a file, or the link that leads to it.
    #[cfg(unix)]
    pub(in crate::source) fn is_foreign(&self, path: &Path) -> bool {
        use std::os::unix::fs::MetadataExt;
        let path = self.contents.disk.locate(path);
        let trusted = [0, rustix::process::geteuid().as_raw()];
        let link_and_file = [path.symlink_metadata(), path.metadata()];
        link_and_file
            .into_iter()
            .flatten()
            .any(|it| !trusted.contains(&it.uid()))
    }

    /// The standard library tells the owner of a file only on Unix.
    #[cfg(not(unix))]
    pub(in crate::source) fn is_foreign(&self, _: &Path) -> bool {
        false
    }

    /// Reports a file of another user. `variable` is the one with which the user can name the file.
    pub(in crate::source) fn refuse_foreign(&mut self, path: &Path, variable: Option<String>) {
        self.contents.disk.deny(path);
        let message = DiscoveryMessage::ForeignOwner {
            file: shown_path(path),
            variable: variable.map(Shown::own),
        };
        self.report_discovery(path, message);
    }
}

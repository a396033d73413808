//! The metadata by which a watch sees that a file has changed, without reading it.

use std::fs::Metadata;
use std::path::Path;
use std::time::SystemTime;

/// Tells a file or folder from another one that later takes its name.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct FileId {
    #[cfg(unix)]
    device_and_inode: (u64, u64),
    /// A file system soon reuses the inode of a deleted file.
    created: Option<SystemTime>,
}

/// One version of a file.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Stamp {
    pub id: FileId,
    length: u64,
    modified: Option<SystemTime>,
    /// This also moves when permissions change, or when a copy keeps the old modification time.
    #[cfg(unix)]
    status_changed: (i64, i64),
}

impl FileId {
    /// `None` if the path leads to nothing.
    pub fn of(path: &Path) -> Option<Self> {
        Some(Stamp::of(path)?.id)
    }
}

impl Stamp {
    /// `None` if the path leads to nothing.
    pub fn of(path: &Path) -> Option<Self> {
        path.metadata().ok().map(Self::from)
    }
}

impl From<Metadata> for Stamp {
    fn from(metadata: Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            id: FileId {
                #[cfg(unix)]
                device_and_inode: (metadata.dev(), metadata.ino()),
                created: metadata.created().ok(),
            },
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            status_changed: (metadata.ctime(), metadata.ctime_nsec()),
        }
    }
}

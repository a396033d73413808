//! Replaces the bytes of a file, such that a write which fails leaves the old ones.

use crate::report::messages::edit::SaveError;
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// Who may read a file that is created.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Readers {
    /// Whoever the umask allows.
    Usual,
    OwnerOnly,
}

/// What is worth knowing about a file that has been written.
#[derive(Default)]
pub(crate) struct SaveFacts {
    /// Every user may read it.
    pub is_public: bool,
    /// It had other hard links, which still have the old bytes.
    pub left_hard_links: bool,
}

/// Creates a file and the folders above it. It fails if the file exists by now.
pub(crate) fn create(path: &Path, bytes: &[u8], readers: Readers) -> Result<SaveFacts, SaveError> {
    fs::create_dir_all(folder_of(path))?;
    let temporary = filled_temporary(path, bytes, readers)?;
    match temporary.persist_noclobber(path) {
        Ok(_) => sync_folder(path),
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => {
            return Err(SaveError::Changed);
        }
        Err(failure) => return Err(failure.error.into()),
    }
    Ok(SaveFacts::default())
}

/// Gives a file new bytes, if it still has the `old` ones.
pub(crate) fn replace(path: &Path, old: &[u8], new: &[u8]) -> Result<SaveFacts, SaveError> {
    let mut file = match OpenOptions::new().read(true).write(true).open(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Err(SaveError::Changed),
        opened => opened?,
    };
    // The lock is held until the new bytes are in place. Whoever waits for it then finds that the
    // file has other bytes, or that its path leads to another file.
    file.lock()?;
    let metadata = file.metadata()?;
    if !system::is_same_file(&metadata, &fs::metadata(path)?) || !holds(&mut file, old)? {
        return Err(SaveError::Changed);
    }
    let mut facts = SaveFacts {
        is_public: system::is_public(&metadata),
        left_hard_links: false,
    };
    match rename_over(path, &metadata, new) {
        Ok(()) => facts.left_hard_links = system::has_hard_links(&metadata),
        Err(error) if forbids_rename(&error) => overwrite(&mut file, old, new)?,
        Err(error) => return Err(error.into()),
    }
    Ok(facts)
}

fn rename_over(path: &Path, old: &Metadata, new: &[u8]) -> io::Result<()> {
    let temporary = filled_temporary(path, new, Readers::OwnerOnly)?;
    // A change of owner clears some bits of the mode, so it comes first.
    system::copy_owner(old, temporary.as_file())?;
    temporary.as_file().set_permissions(old.permissions())?;
    temporary.persist(path)?;
    sync_folder(path);
    Ok(())
}

/// Whether an error means that the file can be written, but not replaced: it is mounted on its own,
/// its folder is not ours to write in, or its owner is someone else.
fn forbids_rename(error: &io::Error) -> bool {
    use ErrorKind::{CrossesDevices, PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(
        error.kind(),
        ResourceBusy | CrossesDevices | PermissionDenied | ReadOnlyFilesystem
    )
}

/// A file beside `path` that is known to hold these bytes. It is removed when it is dropped.
fn filled_temporary(path: &Path, bytes: &[u8], readers: Readers) -> io::Result<NamedTempFile> {
    // A hidden name with this ending is none that a load would read from a folder.
    let mut builder = tempfile::Builder::new();
    builder.prefix(".").suffix(".tmp");
    system::set_readers(&mut builder, readers);
    let mut temporary = builder.tempfile_in(folder_of(path))?;
    temporary.as_file_mut().write_all(bytes)?;
    confirm(temporary.as_file_mut(), bytes)?;
    Ok(temporary)
}

/// Writes in place. The file grows first, so a full disk shows before any old byte is lost.
fn overwrite(file: &mut File, old: &[u8], new: &[u8]) -> io::Result<()> {
    let write_at = |file: &mut File, at: usize, bytes: &[u8]| {
        file.seek(SeekFrom::Start(at as u64))?;
        file.write_all(bytes)
    };
    let shared = old.len().min(new.len());
    let written = write_at(file, shared, &new[shared..])
        .and_then(|()| write_at(file, 0, &new[..shared]))
        .and_then(|()| file.set_len(new.len() as u64))
        .and_then(|()| confirm(file, new));
    if written.is_err() {
        file.set_len(old.len() as u64)?;
        write_at(file, 0, old)?;
    }
    written
}

/// Sends a file to the disk, and reads it back.
fn confirm(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.sync_all()?;
    match holds(file, bytes)? {
        true => Ok(()),
        false => Err(io::Error::other(
            "the file did not read back as it was written",
        )),
    }
}

fn holds(file: &mut File, bytes: &[u8]) -> io::Result<bool> {
    let mut found = Vec::with_capacity(bytes.len() + 1);
    file.rewind()?;
    file.take(bytes.len() as u64 + 1).read_to_end(&mut found)?;
    Ok(found == bytes)
}

/// Makes a rename last through a power cut. The file is whole either way, and not every system can
/// do this, so a failure is no error.
fn sync_folder(path: &Path) {
    _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

#[cfg(unix)]
mod system {
    use super::Readers;
    use std::fs::{File, Metadata, Permissions};
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    pub fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
        (a.dev(), a.ino()) == (b.dev(), b.ino())
    }

    pub fn is_public(file: &Metadata) -> bool {
        file.mode() & 0o004 != 0
    }

    pub fn has_hard_links(file: &Metadata) -> bool {
        file.nlink() > 1
    }

    pub fn copy_owner(from: &Metadata, to: &File) -> std::io::Result<()> {
        let own = to.metadata()?;
        match (own.uid(), own.gid()) == (from.uid(), from.gid()) {
            true => Ok(()),
            false => fchown(to, Some(from.uid()), Some(from.gid())),
        }
    }

    pub fn set_readers(builder: &mut tempfile::Builder<'_, '_>, readers: Readers) {
        builder.permissions(Permissions::from_mode(match readers {
            Readers::Usual => 0o666,
            Readers::OwnerOnly => 0o600,
        }));
    }
}

/// Elsewhere a new file takes its owner and its readers from its folder.
#[cfg(not(unix))]
mod system {
    use super::Readers;
    use std::fs::{File, Metadata};

    pub fn is_same_file(a: &Metadata, b: &Metadata) -> bool {
        a.len() == b.len() && a.modified().ok() == b.modified().ok()
    }

    pub fn is_public(_: &Metadata) -> bool {
        false
    }

    pub fn has_hard_links(_: &Metadata) -> bool {
        false
    }

    pub fn copy_owner(_: &Metadata, _: &File) -> std::io::Result<()> {
        Ok(())
    }

    pub fn set_readers(_: &mut tempfile::Builder<'_, '_>, _: Readers) {}
}

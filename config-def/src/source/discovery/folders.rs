//! The folders in which systems keep configuration, and the files in them that hold none.

use crate::source::environment::Environment;
use std::path::{Path, PathBuf};

/// The extensions that editors, `patch` and package managers give to their copies of a file.
const LEFTOVERS: [&str; 16] = [
    "bak", "old", "orig", "rej", "save", "swp", "swo", "tmp", "disabled", "rpmnew", "rpmorig",
    "rpmsave", "pacnew", "pacorig", "pacsave", "apk-new",
];

/// The system's folders for a tool, in the order in which they are tried. A new file goes in the last.
pub(super) fn system(environment: &Environment, tool: &str) -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> = Vec::new();
    if cfg!(windows) {
        folders.extend(absolute_path_in(environment, "PROGRAMDATA"));
    } else {
        let list = environment
            .get("XDG_CONFIG_DIRS")
            .filter(|list| !list.is_empty());
        let list = list.unwrap_or_else(|| "/etc/xdg".into());
        folders.extend(std::env::split_paths(&list).filter(|path| path.is_absolute()));
        folders.push("/etc".into());
    }
    folders.iter().map(|folder| folder.join(tool)).collect()
}

/// The user's folder for a tool.
pub(super) fn user(environment: &Environment, tool: &str) -> Option<PathBuf> {
    let folder = match cfg!(windows) {
        true => absolute_path_in(environment, "APPDATA"),
        false => absolute_path_in(environment, "XDG_CONFIG_HOME")
            .or_else(|| Some(home(environment)?.join(".config"))),
    };
    Some(folder?.join(tool))
}

pub(super) fn home(environment: &Environment) -> Option<PathBuf> {
    match environment.is_that_of_process() {
        true => std::env::home_dir().filter(|path| path.is_absolute()),
        false => absolute_path_in(
            environment,
            if cfg!(windows) { "USERPROFILE" } else { "HOME" },
        ),
    }
}

/// A relative path counts as none, as the XDG specification says. It would lead into the project.
fn absolute_path_in(environment: &Environment, variable: &str) -> Option<PathBuf> {
    environment
        .get(variable)
        .map(PathBuf::from)
        .filter(|path| path.is_absolute())
}

/// Whether a file is a backup, a lock or a note, which nobody means as configuration.
pub(super) fn is_leftover(name: &str) -> bool {
    let extension = Path::new(name)
        .extension()
        .unwrap_or_default()
        .to_string_lossy();
    let extension = extension.to_ascii_lowercase();
    name.starts_with(['#', '~'])
        || name.starts_with(".#")
        || name.starts_with("README")
        || name.ends_with('~')
        || LEFTOVERS.contains(&&*extension)
        || extension.starts_with("dpkg-")
        || extension.starts_with("ucf-")
}

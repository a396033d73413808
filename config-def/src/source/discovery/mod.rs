//! The files of a command-line tool: those in its standard places, and those that they include.
//!
//! Every path that is tried goes through the load's [`Disk`](super::disk::Disk), so a watch notices a
//! file that appears later.

mod aside;
#[cfg(feature = "edit")]
mod edited;
mod folders;
mod include;
mod include_list;
mod location;
mod options;
mod ownership;
mod project;
mod search;

pub use location::{Location, Scope};
pub use options::Discover;

use super::contents::{Author, Label};
use super::document::{Document, DocumentOutcome};
use super::{ReadSource, Reading, origin_of};
use crate::name;
use crate::report::messages::discovery::DiscoveryMessage;
use crate::report::{Layer, Problem};
use crate::schema::KeySyntax;
use include::{Includer, Includes};
use search::{FoundFile, ScopeFiles};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// What a loader has been told about a tool's files.
#[derive(Clone, Default)]
pub(crate) struct DiscoveryOptions {
    pub discover: Option<Discover>,
    /// The key with which a file includes others.
    pub include_key: Option<String>,
}

/// The discovery and the includes of one load.
pub(crate) struct Discovery<'a> {
    options: &'a DiscoveryOptions,
    /// The user has typed `--no-config`.
    is_turned_off: bool,
    /// The files that the user has named with `--config`.
    named: Vec<PathBuf>,
    /// Each file that was read or looked for, weakest first.
    pub locations: Vec<Location>,
    includes: Includes,
    /// The folders that have been listed.
    listed: HashSet<PathBuf>,
}

/// The source that reads whatever files the search finds.
pub(crate) struct DiscoveredFiles;

impl<'a> Discovery<'a> {
    pub fn new(options: &'a DiscoveryOptions, is_turned_off: bool, named: Vec<PathBuf>) -> Self {
        Self {
            options,
            is_turned_off,
            named,
            locations: Vec::new(),
            includes: Includes::default(),
            listed: HashSet::new(),
        }
    }
}

impl ReadSource for DiscoveredFiles {
    fn layer(&self) -> Layer {
        Layer::File
    }

    fn read(&self, into: &mut Reading<'_>) {
        let Some(discover) = &into.discovery.options.discover else {
            return;
        };
        if into.discovery.is_turned_off {
            return;
        }
        let variable = into.config_variable();
        let named = variable.and_then(|name| into.references.environment.get(&name));
        let named = named.unwrap_or_default();
        let mut paths = std::env::split_paths(&named)
            .filter(|path| path != Path::new(""))
            .peekable();
        if paths.peek().is_some() {
            for path in paths {
                let files = into.search_named(discover, path);
                into.read_scope(Scope::Named, files);
            }
            return;
        }
        for scope in [Scope::System, Scope::User, Scope::Project] {
            if let Some(files) = into.search(discover, scope) {
                into.read_scope(scope, files);
            }
        }
    }
}

impl Reading<'_> {
    /// The main file of a standard scope: the one that exists, or else the one to create.
    pub(crate) fn location(&mut self, scope: Scope) -> Option<Location> {
        let files = self.search(self.discovery.options.discover.as_ref()?, scope)?;
        Some(files.main.location(scope))
    }

    /// The variable that names files in place of the standard ones, such as `LINT_CONFIG`. There is
    /// none without discovery, or if that is the variable of a declared key.
    pub(super) fn config_variable(&self) -> Option<String> {
        let discover = self.discovery.options.discover.as_ref()?;
        if discover.variable.is_some() {
            return discover.variable.clone();
        }
        match self.env_prefix.filter(|prefix| !prefix.is_empty()) {
            None => Some(name::variable("", &format!("{}_config", discover.tool))),
            Some(_)
                if self
                    .graph
                    .find_declared("config", KeySyntax::Variables)
                    .is_some() =>
            {
                None
            }
            Some(prefix) => Some(name::variable(prefix, "config")),
        }
    }

    /// Adds a file that the program or its user names, with all that it includes.
    pub(super) fn add_file(&mut self, mut document: Document<'_>) -> DocumentOutcome {
        let DiscoveryOptions {
            discover,
            include_key,
        } = self.discovery.options;
        if discover.is_none() && include_key.is_none() {
            return self.add_document(&document);
        }
        // A tool's `.env` file comes from the project that it runs in, so it is trusted no more than
        // that.
        let is_dotenv =
            document.layer == Layer::Dotenv || Path::new(&*document.name).ends_with(".env");
        if discover.is_some() && is_dotenv {
            document.author = Author::Project;
        }
        let shared = (discover.as_ref().zip(document.path))
            .and_then(|(discover, path)| discover.table_in(path))
            .filter(|_| document.table.is_none());
        let mut document = Document {
            table: document.table.or(shared),
            ..document
        };
        // A named file that lacks our table is read from its top, so that it is not passed over in silence.
        if shared.is_some() && self.has_table(&document) == Some(false) {
            document.table = None;
        }
        self.add_with_includes(&document, &Includer::top(Scope::Named, None))
    }

    fn read_scope(&mut self, scope: Scope, files: ScopeFiles<'_>) {
        let includer = Includer::top(scope, files.project.as_deref());
        for file in std::iter::once(&files.main).chain(&files.drop_ins) {
            match file.is_usable {
                true => self.read_found(file, &includer),
                false => self.discovery.locations.push(file.location(scope)),
            }
        }
    }

    fn read_found(&mut self, file: &FoundFile<'_>, includer: &Includer<'_>) {
        match self.contents.disk.text(&file.path, encoding_rs::UTF_8) {
            Ok(text) => {
                _ = self.add_with_includes(&file.document(includer.author(), &text), includer)
            }
            Err(reason) => {
                self.discovery.locations.push(file.location(includer.scope));
                self.fail(origin_of(Layer::File, &file.path), reason);
            }
        }
    }

    /// Reports a problem with a file or a folder as a whole.
    fn report_discovery(&mut self, path: &Path, message: DiscoveryMessage) {
        let problem = Problem::of(message);
        // A file that is refused may have held any key, so none counts as missing.
        self.contents.unread |= !problem.is_warning();
        self.report(origin_of(Layer::File, path), problem);
    }
}

impl FoundFile<'_> {
    fn document<'d>(&'d self, author: Author, text: &'d str) -> Document<'d> {
        Document {
            layer: Layer::File,
            name: Label::Own(self.path.to_string_lossy().into()),
            path: Some(&self.path),
            format: None,
            table: self.table,
            author,
            text,
        }
    }
}

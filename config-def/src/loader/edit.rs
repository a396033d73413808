//! Opens a file for editing, and makes the loads that judge the edits.

use super::profile::Profile;
use super::run::Setup;
use super::{ConfigDef, Loader, TypedLoad, load_as};
use crate::edit::{
    Editor, FileParser, Loads, Naming, Overlay, Rivals, SerdeType, Session, StoredFile, unreadable,
};
use crate::format::Format;
use crate::merge::{Flags, NodeId, Outcome, Tree};
use crate::report::messages::source::ReadError;
use crate::report::{Error, Layer, Origin, Problem, ProblemKind};
use crate::schema::{KeySyntax, Kind, Unknown};
use crate::source::contents::key_kinds::{key_below, key_kind};
use crate::source::disk::real_path;
use crate::source::document::unknown_format;
use crate::source::{EditedText, File, PairsSource, ReadSource};
use std::path::PathBuf;
use std::sync::Arc;

/// One file, with the loader that it is a source of.
#[derive(Clone)]
pub(super) struct FileOfLoader {
    setup: Setup,
    load: TypedLoad,
    file: File,
    pub format: Format,
    layer: Layer,
    /// The real path of the project that the file belongs to.
    project: Option<PathBuf>,
}

impl<T: ConfigDef> Loader<T> {
    /// Opens a file to change keys in it. It need not exist yet.
    ///
    /// A file that the loader reads keeps the options that it has there, such as
    /// [`below`](File::below). The loader's other sources help to check the new values, and none of
    /// their values is ever written.
    ///
    /// # Errors
    ///
    /// When the file cannot be read or breaks the syntax of its format, and when it is a project's
    /// and a link leads out of that project.
    pub fn edit(&self, file: impl Into<File>) -> Result<Editor<T>, Error> {
        let file = FileOfLoader::new(&self.setup, load_as::<T>, file.into())?;
        file.open().map(Editor::new)
    }
}

impl FileOfLoader {
    pub fn new(setup: &Setup, load: TypedLoad, mut file: File) -> Result<Self, Error> {
        let mut sources = setup.sources.iter().rev();
        let own = sources.find(|source| source.file().is_some_and(|own| own.may_be(&file.path)));
        if let Some(own) = own.and_then(|source| source.file()) {
            file = file.with_options_of(own);
        }
        let layer = own.map_or(Layer::File, |source| source.layer());
        let format = (file.format.or(Format::of(&file.path))).or(setup.default_format);
        let format = format.ok_or_else(|| unreadable(&file.path, unknown_format()))?;
        let (table, project) = setup.table_and_project(&file.path, layer);
        (file.format, file.below) = (Some(format), file.below.or(table));
        Ok(Self {
            setup: setup.clone(),
            load,
            file,
            format,
            layer,
            project,
        })
    }

    /// Reads the file, and gives its text too.
    pub fn read(&self) -> Result<(StoredFile, String), Error> {
        let File { path, encoding, .. } = &self.file;
        let encoding = encoding.ok_or_else(|| unreadable(path, ReadError::UnknownEncoding))?;
        StoredFile::read(path, self.format, encoding, self.project.as_deref())
    }

    pub fn open(&self) -> Result<Session, Error> {
        let (setup, below) = (&self.setup, self.file.below.clone());
        let is_free = |key: &str| setup.graph.find(key, KeySyntax::Keys).is_none();
        let Profile { name, key } = &setup.profile;
        let naming = Naming {
            graph: Arc::clone(&setup.graph),
            format: self.format,
            below: below.clone().unwrap_or_default(),
            env_prefix: setup.env_prefix().map(String::from),
            has_profiles: name.is_some() || key.is_some() || is_free("profiles.a"),
            prefix_overrides: setup.prefix_overrides.clone(),
            include_key: setup.undeclared_include_key().map(String::from),
        };
        let graph = Arc::clone(&setup.graph);
        let overrides = setup.prefix_overrides.clone();
        let kind_of_key =
            move |key: &str| key_kind(&graph, &overrides, key_below(key, below.as_deref())?);
        let parser = FileParser {
            format: self.format,
            kind_of_key: Some(Arc::new(kind_of_key)),
        };
        Session::new(self.read()?, naming, &parser, Box::new(self.clone()))
    }

    /// The file as a source, if it had this text.
    pub fn source(&self, text: &str) -> Arc<dyn ReadSource> {
        Arc::new(EditedText {
            layer: self.layer,
            file: self.file.clone(),
            project: self.project.clone(),
            text: text.into(),
        })
    }

    /// Whether other tools keep their settings in the file too.
    #[cfg(feature = "cli")]
    pub fn is_shared(&self) -> bool {
        self.file.below.is_some()
    }

    fn problems_of(&self, setup: &Setup) -> Vec<Problem> {
        match (self.load)(setup) {
            Ok(record) => record.warnings,
            Err(error) => [error.problems(), error.warnings()].concat(),
        }
    }
}

impl Setup {
    /// This loader with no source above a layer, no command line and no profile.
    pub(super) fn up_to(&self, layer: Layer) -> Self {
        let mut setup = self.clone();
        setup.sources.retain(|source| source.layer() <= layer);
        setup.command_line = Default::default();
        setup.legacy = Default::default();
        setup.profile = Default::default();
        setup
    }

    /// What a load says of a key that the schema lacks, with its suggestion or advice.
    pub(super) fn report_unknown(&self, key: &str) -> Vec<Problem> {
        let mut setup = self.up_to(Layer::Default);
        setup.policy.unknown.action = Some(Unknown::Error);
        setup.sources = vec![Arc::new(PairsSource {
            layer: Layer::KeyValue,
            pairs: vec![(key.into(), String::new())],
        })];
        let problems = setup.merge().1.into_iter();
        let unknown = problems.filter(|problem| problem.kind() == ProblemKind::UnknownKey);
        unknown.map(Problem::without_place).collect()
    }

    /// The table that discovery reads a file below, and the project that the file belongs to.
    fn table_and_project(
        &self,
        path: &std::path::Path,
        layer: Layer,
    ) -> (Option<String>, Option<PathBuf>) {
        if self.discovery.discover.is_none() {
            return (None, None);
        }
        self.after_reading_files(|reading| {
            (reading.table_in(path), reading.project_of(path, layer))
        })
    }

    pub(super) fn undeclared_include_key(&self) -> Option<&str> {
        let key = self.discovery.include_key.as_deref();
        key.filter(|key| self.graph.find_declared(key, KeySyntax::Keys).is_none())
    }
}

fn serde_type_at(tree: &Tree, node: NodeId) -> SerdeType {
    match tree[node].outcome {
        Outcome::List(items) => {
            SerdeType::List(items.iter().map(|item| serde_type_at(tree, item)).collect())
        }
        _ if tree[node].flags.contains(Flags::READ_AS_TEXT) => SerdeType::Text,
        _ if tree[node].flags.contains(Flags::READ_AS_BOOL) => SerdeType::Bool,
        _ => SerdeType::Other,
    }
}

impl FileOfLoader {
    /// The loader of a trial, in which the file has this text.
    fn setup_with(&self, text: &str, rivals: Rivals<'_>) -> Setup {
        let mut setup = match rivals {
            Rivals::Usual => self.setup.clone(),
            Rivals::None(overlay) => {
                let mut setup = self.setup.up_to(self.layer);
                setup.policy.unknown.action = Some(Unknown::Error);
                (setup.prefix_overrides).retain(|prefix| overlay == Overlay::Prefix(prefix));
                if let Overlay::Profile(name) = overlay {
                    setup.profile.name = Some(name.into());
                }
                setup
            }
        };
        setup.sources.push(self.source(text));
        setup
    }
}

impl Loads for FileOfLoader {
    fn with_text(&self, text: &str, rivals: Rivals<'_>) -> Vec<Problem> {
        self.problems_of(&self.setup_with(text, rivals))
    }

    fn serde_type(&self, text: &str, overlay: Overlay<'_>, key: &str) -> Option<SerdeType> {
        let setup = self.setup_with(text, Rivals::None(overlay));
        let tree = (self.load)(&setup).ok()?.tree;
        let node = tree.find(Tree::ROOT, key, KeySyntax::Keys)?;
        Some(serde_type_at(&tree, node))
    }

    fn has_single_value(&self, text: &str, overlay: Overlay<'_>, keys: &[String]) -> bool {
        let tree = self.setup_with(text, Rivals::None(overlay)).merge().0;
        let mut nodes = (keys.iter()).filter_map(|key| tree.find(Tree::ROOT, key, KeySyntax::Keys));
        nodes.any(|node| {
            let data = std::iter::successors(Some(node), |&it| Some(tree.variant(it)?.1));
            data.last().is_some_and(|data| {
                tree.kind(data).is_scalar()
                    || matches!(
                        (tree.kind(data), tree[data].outcome),
                        (Kind::Any, Outcome::Text(_))
                    )
            })
        })
    }

    fn report_unknown(&self, key: &str) -> Vec<Problem> {
        self.setup.report_unknown(key)
    }

    fn origins(&self, keys: &[String]) -> Vec<Option<Origin>> {
        let (tree, edited) = (self.setup.merge().0, real_path(&self.file.path).ok());
        let paths = (tree.contents.sources.iter()).filter_map(|source| source.path.as_deref());
        // The loader may know the file by other paths.
        let names: Vec<_> = paths
            .filter(|path| real_path(path).ok() == edited)
            .map(crate::source::shown_path)
            .collect();
        let origin_of = |key: &String| {
            let mut origin = tree.origin(tree.find(Tree::ROOT, key, KeySyntax::Keys)?);
            if names.iter().any(|name| **name == *origin.source()) {
                origin.source = Arc::from(&*crate::source::shown_path(&self.file.path));
            }
            Some(origin)
        };
        keys.iter().map(origin_of).collect()
    }

    fn warn(&self, warnings: &[Problem]) {
        self.setup.warn(warnings);
    }
}

//! Finds the file of a `RelativePath` that a type reads from a buffer.
//!
//! The buffer keeps nothing but the text of a value. So the folder of each text is noted as it goes
//! in, and the path looks it up by that text.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The folders of the texts in the buffers that a type has not yet finished with.
#[derive(Default)]
pub(super) struct Folders {
    by_text: HashMap<String, Folder>,
    /// The path that is being read comes straight from the deserializer, which has resolved it.
    pub is_direct: bool,
    /// Some path had a text that sources in different folders give.
    pub has_met_several: bool,
}

enum Folder {
    /// `None` if the text is no path from a file.
    One(Option<PathBuf>),
    Several,
}

impl Folders {
    pub fn add(&mut self, text: &str, folder: Option<&Path>) {
        match self.by_text.get_mut(text) {
            Some(Folder::One(known)) if known.as_deref() == folder => {}
            Some(known) => *known = Folder::Several,
            None => {
                _ = self
                    .by_text
                    .insert(text.into(), Folder::One(folder.map(Path::to_owned)))
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_text.is_empty()
    }

    pub fn clear(&mut self) {
        self.by_text = HashMap::new();
    }

    /// The folder at which the path that has just been read starts.
    pub fn of(&mut self, path: Option<&Path>) -> Option<PathBuf> {
        let is_direct = std::mem::take(&mut self.is_direct);
        match self.by_text.get(path.filter(|_| !is_direct)?.to_str()?)? {
            Folder::One(folder) => folder.clone(),
            Folder::Several => {
                self.has_met_several = true;
                None
            }
        }
    }
}

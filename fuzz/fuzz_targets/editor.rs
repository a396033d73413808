//! Edits of a file. An input is a line with the file's extension, its text, a line `%`, and edits:
//! `key=value` sets a key, `-key` removes it, and any other line migrates.

#![no_main]

use config_def::{ConfigDef, Error, Loader, Problem, ProblemKind};
use config_def_fuzz::schema::App;
use config_def_fuzz::{check, folder, plant};
use std::fs;
use std::path::Path;

const EXTENSIONS: [&str; 6] = ["toml", "yaml", "json", "properties", "ini", "env"];

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((file, edits)) = input.split_once("\n%\n") else {
        return;
    };
    let (extension, text) = file.split_once('\n').unwrap_or((file, ""));
    if !EXTENSIONS.contains(&extension)
        || folder::may_name_file(input)
        || check::shows_secret(input)
    {
        return;
    }
    let path = folder::scratch("editor").join(format!("app.{extension}"));
    fs::write(&path, plant(extension, text)).unwrap();
    let loader = App::loader()
        .env_from([("SET", "7")])
        .file(&path)
        .on_warning(check::problem);
    let _ = edit(&loader, &path, edits).inspect_err(check::error);
});

fn edit(loader: &Loader<App>, path: &Path, edits: &str) -> Result<(), Error> {
    let (old_text, was_valid) = (fs::read(path).unwrap(), loader.resolve().is_ok());
    let mut editor = loader.edit(path)?;
    let mut is_edited = false;
    for line in edits.split('\n').take(8) {
        let result = match (line.strip_prefix('-'), line.split_once('=')) {
            (Some(key), _) => editor.unset(key),
            (None, Some((key, value))) => editor.set(key, value),
            (None, None) => editor.migrate().map(drop),
        };
        is_edited |= result.inspect_err(check::error).is_ok();
    }
    let saved = editor.save();
    if saved.is_err() || !is_edited {
        assert_eq!(fs::read(path).unwrap(), old_text, "a failure left a trace");
    }
    saved?;

    // A file that loaded still does, unless a section has yet to get its required keys.
    if let (true, Err(error)) = (was_valid, loader.resolve()) {
        let is_missing = |kind| kind == ProblemKind::MissingKey;
        let mut kinds = error.problems().iter().map(Problem::kind);
        assert!(kinds.all(is_missing), "the edits broke the file: {error}");
    }
    Ok(())
}

//! The INI reader with a schema, which decides about continued lines, comments and keys alone.

#![no_main]

use config_def::{ConfigDef, Resolved};
use config_def_fuzz::schema::App;
use config_def_fuzz::{check, plant};

libfuzzer_sys::fuzz_target!(|input: &str| {
    if check::shows_secret(input) {
        return;
    }
    let text = plant("ini", input);
    let loader = |text: &str| App::loader().text("app.ini", text);
    let pairs = |app: Resolved<App>| app.pairs();
    let values = check::load(&loader(&text)).ok().map(pairs);

    // Neither the line ends nor a comment at the end change a value.
    if !text.contains('\r') {
        let other = format!("{text}\n; the end\n").replace('\n', "\r\n");
        assert_eq!(loader(&other).resolve().ok().map(pairs), values);
    }
});

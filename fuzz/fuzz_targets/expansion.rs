//! The expansion of names in a `.env` file. An input is the text of that file.

#![no_main]

use config_def::{ConfigDef, Loader};
use config_def_fuzz::folder::{self, FORBIDDEN};
use config_def_fuzz::schema::App;
use config_def_fuzz::{PHRASE, SECRET, check};

libfuzzer_sys::fuzz_target!(|input: &str| {
    if folder::may_name_file(input) || check::shows_secret(input) || input.contains(FORBIDDEN) {
        return;
    }
    if let Ok(app) = check::load(&loader(input).text("app.env", input)) {
        assert!(!app.pairs().iter().any(|(_, text)| text.contains(FORBIDDEN)));
    }

    let url = |text: &str| {
        let file = format!("APP_DB_URL=\"<{text}>\"");
        let app = loader(input).text("app.env", file).resolve();
        app.unwrap().into_inner().db.url
    };
    // What a variable gives is not expanded again, and any text can be escaped.
    assert_eq!(url("${UNSET:-${INPUT}}"), format!("<{input}>"));
    if !input.contains('\r') {
        let escaped = input.replace('\\', "\\\\").replace('"', "\\\"");
        assert_eq!(url(&escaped.replace('$', "\\$")), format!("<{input}>"));
    }
});

fn loader(input: &str) -> Loader<App> {
    App::loader()
        .env_from([
            ("SET", "7"),
            ("EMPTY", ""),
            ("INPUT", input),
            ("DB_PASSWORD", SECRET),
            ("APP_MENU_MOTTO", PHRASE),
            ("DENIED", FORBIDDEN),
        ])
        .confine_variables(["*SET", "EMPTY", "INPUT", "DB_*", "APP_*"])
}

//! A whole load and its report. An input is a series of parts, each under a line `%KIND`.

#![no_main]

use config_def::{BuiltinFlag, ConfigDef, Layer, Loader, Unknown, key};
use config_def_fuzz::schema::App;
use config_def_fuzz::{PHRASE, SECRET, check, folder, pairs, plant};

libfuzzer_sys::fuzz_target!(|input: &str| {
    if check::shows_secret(input) {
        return;
    }
    let mut loader = App::loader()
        .without_flag(BuiltinFlag::Config)
        .text("planted.properties", format!("db.password={SECRET}"))
        .env_from([("PLANTED", SECRET)]);
    for part in input.split("\n%").take(8) {
        let (kind, text) = part.split_once('\n').unwrap_or((part, ""));
        let kind = kind.trim_start_matches('%');
        loader = add(loader, kind, &plant(kind, text));
    }
    let _ = check::load(&loader);
});

fn add(loader: Loader<App>, kind: &str, text: &str) -> Loader<App> {
    let secret = |_: &str| Ok::<_, String>(SECRET.to_owned());
    match kind {
        "toml" | "json" | "yaml" | "ini" => loader.text(format!("app.{kind}"), text),
        "dotenv" if folder::may_name_file(text) => loader,
        "dotenv" => loader.text("app.env", text),
        "env" => loader.env_from(pairs(text).map(folder::variable)),
        "set" => loader.key_values(text.split('\n')),
        "tool" => loader.defaults(pairs(text)),
        "default" => loader.pairs(Layer::Default, pairs(text)),
        "args" => loader.args_from(["app"].into_iter().chain(text.split('\n'))),
        "code" => loader.set(key!(App.tags), vec![text.to_owned()]),
        "profile" => loader.profile(text),
        "stage" => loader.profile_from(key!(App.stage)),
        "prefix" => loader.prefix_override(["inner", "inner.most"]),
        "legacy" => loader
            .legacy_order("*", [Layer::File, Layer::Tool, Layer::Env])
            .legacy_order(key!(App.hosts), [Layer::Tool, Layer::KeyValue, Layer::File]),
        "lenient" => loader
            .unknown_keys(Unknown::Warn)
            .ignore("x*y")
            .warn_overrides(),
        // These providers stand in for the two that read files.
        "references" => loader
            .references()
            .provider("file", secret)
            .provider("directory", secret),
        "secrets" => loader.key_values(
            [
                "pins=1,",
                "api_token=",
                "pools.main.password=",
                "labels.a=",
                "extra.a=",
                "menu.next.named.a.motto=",
                "filter.not.remote.password=",
                "login=me,",
            ]
            .into_iter()
            .skip(text.len() % 2)
            .map(|start| format!("{start}{SECRET}")),
        ),
        // The secret looks and is named like plain text, so only its declaration hides it.
        "declared" => loader.text(
            "declared.yaml",
            format!(
                "menu: {{motto: {PHRASE}, items: [{{motto: {PHRASE}}}]}}\n\
                 actions: {{a: {{type: say, with: {PHRASE}}}}}\n\
                 login: [me, {PHRASE}]"
            ),
        ),
        _ => loader.text("app.properties", text),
    }
}

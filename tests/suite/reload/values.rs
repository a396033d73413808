//! What counts as a change, and which changes are refused.

use super::*;
use config_def::ProblemKind;
use std::collections::{BTreeMap, HashMap, HashSet};

#[derive(ConfigDef)]
struct Server {
    #[config(restart)]
    tls: Option<Tls>,
    #[config(default, restart)]
    peers: Vec<String>,
    #[config(default, restart)]
    pools: BTreeMap<String, u32>,
    #[config(default)]
    listeners: Vec<Listener>,
    #[config(default, restart)]
    admins: Vec<Tls>,
    #[config(default)]
    quotas: HashMap<String, u32>,
    #[config(default)]
    tags: HashSet<String>,
    #[config(default)]
    routes: indexmap::IndexMap<String, u32>,
    #[config(default = "1s")]
    timeout: Duration,
}

#[derive(ConfigDef)]
struct Tls {
    password: Secret<String>,
}

#[derive(ConfigDef)]
struct Listener {
    #[config(restart)]
    port: u16,
    #[config(default = 1)]
    weight: u8,
}

/// Gives each of its TOML texts once.
struct Texts(Mutex<Vec<String>>);

impl Source for Texts {
    fn name(&self) -> String {
        "the texts".into()
    }

    fn load(&self) -> Loaded {
        let text = self.0.lock().unwrap().remove(0);
        Ok(Value::parse(config_def::Format::Toml, &text)?)
    }
}

fn reload(old: &str, new: &str) -> Result<Changes, Error> {
    let texts = Texts(Mutex::new(vec![old.into(), new.into()]));
    let loader = Server::loader().source(config_def::Layer::File, texts);
    loader.on_warning(|_| ()).watch().unwrap().reload()
}

#[test]
fn a_changed_restart_key_refuses_the_whole_reload() {
    let folder = Folder::new();
    let app = Watched::<App>::file(folder.write("app.toml", "limit = 1"));
    folder.replace("app.toml", "limit = 2\nport = 81");
    let error = app.refusal("Changing port from 80 to 81 needs a restart.");
    let [problem] = error.problems() else {
        panic!("{error}")
    };
    assert_eq!(
        (problem.kind(), problem.key()),
        (ProblemKind::Restart, Some("port"))
    );
    assert_eq!(problem.origin().unwrap().line(), Some(2));
    assert_eq!((app.live.get().limit, app.live.get().port), (1, 80));
    folder.replace("app.toml", "limit = 2\nport = 0x50");
    assert_eq!(app.change(), "limit: 1 -> 2");
}

#[test]
fn restart_covers_sections_lists_maps_and_items() {
    for (old, new, key) in [
        ("", "tls.password = 'hunter2'", "tls.password"),
        (
            "tls.password = 'hunter1'",
            "tls.password = 'hunter2'",
            "tls.password",
        ),
        ("peers = ['a']", "peers = ['a', 'b']", "peers"),
        ("pools.a = 1", "pools.a = 2", "pools.a"),
        ("pools.a = 1", "pools = { a = 1, b = 1 }", "pools.b"),
        (
            "listeners = [{ port = 1 }]",
            "listeners = [{ port = 2 }]",
            "listeners.0.port",
        ),
        ("", "listeners = [{ port = 2 }]", "listeners.0.port"),
        (
            "",
            "admins = [{ password = 'hunter2' }]",
            "admins.0.password",
        ),
    ] {
        for (old, new) in [(old, new), (new, old)] {
            let error = reload(old, new).unwrap_err();
            let found: Vec<_> = error
                .problems()
                .iter()
                .map(|it| (it.kind(), it.key()))
                .collect();
            assert_eq!(found, [(ProblemKind::Restart, Some(key))], "{old} to {new}");
            assert!(!error.to_string().contains("hunter"), "{error}");
        }
    }
}

#[test]
fn changes_name_each_key_with_its_old_and_new_value() {
    let changes = reload(
        "listeners = [{ port = 1 }]\nquotas = { a = 1, b = 2 }",
        "listeners = [{ port = 1, weight = 5 }]\nquotas = { b = 2, c = 3 }",
    )
    .unwrap();
    assert_eq!(
        changes.to_string(),
        "listeners.0.weight: 1 -> 5\nquotas.c: no value -> 3\nquotas.a: 1 -> no value"
    );
    let asked = ["quotas", "quotas.c", "quota", "quotas.b", "timeout"];
    assert_eq!(
        asked.map(|key| changes.affects(key)),
        [true, true, false, false, false]
    );
}

#[test]
fn another_spelling_or_order_is_no_change() {
    let changes = reload(
        "tags = 'a,b,c,d,e,f'\nquotas = { a = 1, b = 2, c = 3 }",
        "timeout = '1000ms'\ntags = 'f,e,d,c,b,a'\nquotas = { c = 3, b = 2, a = 0x1 }",
    );
    assert_eq!(changes.unwrap().to_string(), "");
}

#[test]
fn the_changed_keys_are_those_whose_values_differ() {
    let mut random = fastrand::Rng::with_seed(11);
    let keys = ["quotas.a", "quotas.b", "quotas.c", "quotas.d"];
    let store = Store::default();
    let live = store.loader::<Server>().watch().unwrap();
    let mut old = [None; 4];
    for _ in 0..200 {
        let new = keys.map(|_| random.bool().then(|| random.u32(..2)));
        let pairs = keys.iter().zip(&new);
        let pairs = pairs.filter_map(|(key, it)| Some((*key, it.as_ref()? as &dyn ToString)));
        store.put(&pairs.collect::<Vec<_>>());
        let mut changed = live.reload().unwrap().to_vec();
        changed.sort();
        let differing = (0..4).filter(|&at| old[at] != new[at]).map(|at| keys[at]);
        assert_eq!(changed, differing.collect::<Vec<_>>());
        assert_eq!(live.get().quotas.get("a").copied(), new[0]);
        old = new;
    }
}

#[test]
fn no_debug_shows_the_value() {
    #[derive(Debug, ConfigDef)]
    struct Open {
        password: String,
    }
    let live = Open::loader()
        .defaults([("password", "hunter2")])
        .watch()
        .unwrap();
    assert_eq!(live.get_owned().password, "hunter2");
    let shown = format!("{live:?} {:?} {:?}", live.get(), live.downgrade());
    assert_eq!(shown, "Live { .. } Snapshot { .. } WeakLive { .. }");
}

#[test]
fn a_new_order_is_a_change_only_for_a_map_that_keeps_its_order() {
    let reorder = |map: &str| {
        let [old, new] = ["a = 1\nb = 2", "b = 2\na = 1"].map(|it| format!("[{map}]\n{it}"));
        let folder = Folder::new();
        let watched = Watched::<Server>::file(folder.write("a.toml", &old));
        folder.replace("a.toml", &format!("timeout = '2s'\n{new}"));
        watched.change()
    };
    let timeout = "timeout: 1s -> 2s";
    assert_eq!(
        reorder("routes"),
        format!("{timeout}\nroutes: one order -> another")
    );
    assert_eq!([reorder("pools"), reorder("quotas")], [timeout; 2]);
    let grown = reload("routes.b = 2", "routes.a = 1\nroutes.b = 2").unwrap();
    assert_eq!(*grown, ["routes.a"]);
}

#[test]
fn an_entry_without_a_value_is_a_change_and_keys_that_look_alike_are_none() {
    #[derive(ConfigDef)]
    #[allow(dead_code)]
    struct Stack {
        volumes: BTreeMap<String, Option<u8>>,
        #[config(restart)]
        extra: Value,
    }
    let folder = Folder::new();
    let text = "extra: {a.b: 1, a: {b: 2}}\nvolumes:\n  logs: 1\n";
    let path = folder.write("a.yaml", text);
    let live = Stack::loader().file(&path).watch().unwrap();
    let (sender, changes) = channel();
    live.on_change(move |changes| _ = sender.send(changes.to_vec()));
    folder.replace("a.yaml", &format!("{text}  data:\n"));
    live.reload().unwrap();
    assert_eq!(changes.recv_timeout(PATIENCE).unwrap(), ["volumes.data"]);

    folder.replace("a.yaml", "extra: [x, y]\nvolumes: {}");
    let live = Stack::loader().file(&path).watch().unwrap();
    folder.replace("a.yaml", "extra: 'x,y'\nvolumes: {}");
    assert!(live.reload().is_err());
}

#[test]
fn the_default_expression_of_a_skipped_field_outlives_a_reload() {
    #[derive(ConfigDef)]
    struct Sessions {
        limit: u8,
        #[config(skip, default = fastrand::u128(..))]
        key: u128,
    }
    let store = Store::default();
    store.put(&[("limit", &1)]);
    let live = store.loader::<Sessions>().watch().unwrap();
    let first = live.get().key;
    store.put(&[("limit", &2)]);
    live.reload().unwrap();
    assert_eq!((live.get().limit, live.get().key), (2, first));
    assert_ne!(store.loader::<Sessions>().load().unwrap().key, first);
}

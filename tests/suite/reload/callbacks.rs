//! Whatever a callback does, reloads and readers go on.

use super::*;
use config_def::ProblemKind;
use std::sync::mpsc::RecvTimeoutError;

fn set_limit(store: &Store, live: &Live<App>, limit: u32) {
    store.put(&[("limit", &limit)]);
    live.reload().unwrap();
    assert_eq!(live.get().limit, limit);
}

fn with_warnings(loader: Loader<App>) -> (Live<App>, Receiver<Problem>) {
    let (sender, warnings) = channel();
    let loader = loader.on_warning(move |warning| _ = sender.send(warning.clone()));
    (loader.watch().unwrap(), warnings)
}

#[test]
fn a_reload_that_changes_nothing_calls_nobody() {
    let store = Store::default();
    let app = Watched::new(store.loader());
    set_limit(&store, &app.live, 0);
    set_limit(&store, &app.live, 1);
    assert_eq!(app.change(), "limit: 0 -> 1");
}

#[test]
fn a_callback_that_panics_hears_of_the_next_change() {
    let (store, (sender, heard)) = (Store::default(), channel());
    let live = store.loader().watch().unwrap();
    live.on_change(move |changes| {
        sender.send(changes.to_string()).unwrap();
        panic!("on purpose");
    });
    set_limit(&store, &live, 1);
    set_limit(&store, &live, 2);
    assert_eq!(
        [next(&heard), next(&heard)],
        ["limit: 0 -> 1", "limit: 1 -> 2"]
    );
}

#[test]
fn a_stuck_callback_holds_up_no_reload_no_other_callback_and_no_drop() {
    let (store, (release, gate), (sender, heard)) = (Store::default(), channel(), channel());
    let app = Watched::<App>::new(store.loader());
    app.live.on_change(move |changes| {
        sender.send(changes.to_string()).unwrap();
        next::<()>(&gate);
    });
    set_limit(&store, &app.live, 1);
    assert_eq!(next(&heard), app.change());
    store.put(&[("limit", &2)]);
    store.trigger().reload();
    assert_eq!(app.change(), "limit: 1 -> 2");
    drop(app);
    release.send(()).unwrap();
    assert_eq!(next(&heard), "limit: 1 -> 2");
    release.send(()).unwrap();
}

#[test]
fn a_callback_may_reload_and_add_callbacks() {
    let (store, (sender, heard)) = (Store::default(), channel());
    let live = store.loader::<App>().watch().unwrap();
    let (weak, own) = (live.downgrade(), store.clone());
    live.on_error(move |_| {
        let (live, sender) = (weak.upgrade().unwrap(), sender.clone());
        live.on_change(move |changes| sender.send(changes.to_string()).unwrap());
        set_limit(&own, &live, 5);
    });
    store.put(&[("limit", &"many")]);
    assert!(live.reload().is_err());
    assert_eq!(next(&heard), "limit: 0 -> 5");
    drop(live);
    assert_eq!(
        heard.recv_timeout(PATIENCE),
        Err(RecvTimeoutError::Disconnected)
    );
}

#[test]
fn a_callback_may_drop_the_last_handle() {
    let store = Store::default();
    let live = store.loader::<App>().watch().unwrap();
    let (weak, mut last) = (live.downgrade(), Some(live.clone()));
    live.on_change(move |_| drop(last.take()));
    drop(live);
    store.put(&[("limit", &1)]);
    store.trigger().reload();
    assert!(store.trigger().wait_closed(PATIENCE));
    assert!(weak.upgrade().is_none());
}

#[test]
fn a_warning_is_given_once_and_a_refusal_goes_the_same_way() {
    let folder = Folder::new();
    let file = folder.write("app.toml", "title = 'a'");
    let (live, warnings) = with_warnings(App::loader().file(file));
    assert_eq!(warnings.try_recv().unwrap().kind(), ProblemKind::Deprecated);
    folder.replace("app.toml", "limit = 1\ntitle = 'b'");
    until(|| live.get().name.as_deref() == Some("b"));
    folder.replace("app.toml", "port = 1\ntitle = 'b'");
    assert_eq!(next(&warnings).kind(), ProblemKind::Restart);
}

#[test]
fn a_reload_gives_its_new_warnings() {
    let store = Store::default();
    let (live, warnings) = with_warnings(store.loader());
    store.put(&[("title", &"a")]);
    live.reload().unwrap();
    assert_eq!(next(&warnings).kind(), ProblemKind::Deprecated);
}

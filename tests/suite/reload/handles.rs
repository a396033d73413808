//! Fixed handles, and waiting for changes in async code.

use super::*;
use std::pin::{Pin, pin};
use std::sync::mpsc::Sender;
use std::task::{Context, Poll, Wake, Waker};

struct Signal(Sender<()>);

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        _ = self.0.send(());
    }
}

/// The smallest of runtimes. It polls again only when it is woken.
fn block_on<F: Future + Send>(future: F) -> F::Output {
    let (signal, woken) = channel();
    let (waker, mut future) = (Waker::from(Arc::new(Signal(signal))), pin!(future));
    loop {
        match future.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(output) => return output,
            Poll::Pending => next(&woken),
        }
    }
}

fn is_pending(future: Pin<&mut impl Future>) -> bool {
    let poll = future.poll(&mut Context::from_waker(Waker::noop()));
    poll.is_pending()
}

fn apply(store: &Store, live: &Live<App>, limit: u32, name: &str) {
    store.put(&[("limit", &limit), ("name", &name)]);
    live.reload().unwrap();
}

#[test]
fn a_fixed_handle_holds_any_value_and_never_changes() {
    let live = Live::new(vec![1, 2]);
    live.on_change(|_| unreachable!());
    live.on_error(|_| unreachable!());
    assert!(live.reload().unwrap().is_empty());
    assert!(is_pending(pin!(live.changed())));
    let weak = live.downgrade();
    assert_eq!(*weak.upgrade().unwrap().get(), [1, 2]);
    drop(live);
    assert!(weak.upgrade().is_none());
}

#[test]
fn an_edit_wakes_every_task_that_waits() {
    let folder = Folder::new();
    let live = App::loader().file(folder.write("app.toml", "limit = 1"));
    let live = live.watch().unwrap();
    let tasks = [live.clone(), live.clone(), live].map(|live| {
        std::thread::spawn(move || (block_on(live.changed()).to_string(), live.get().limit))
    });
    folder.replace("app.toml", "limit = 2");
    for task in tasks {
        assert_eq!(task.join().unwrap(), ("limit: 1 -> 2".into(), 2));
    }
}

#[test]
fn tasks_that_share_one_handle_are_all_woken() {
    let store = Store::default();
    let live = store.loader::<App>().watch().unwrap();
    let (mut first, mut second) = (pin!(live.changed()), pin!(live.changed()));
    assert!(is_pending(first.as_mut()) && is_pending(second.as_mut()));
    apply(&store, &live, 1, "a");
    assert_eq!(block_on(first), block_on(second));
}

#[test]
fn the_changes_between_two_calls_come_as_one() {
    let store = Store::default();
    store.put(&[("name", &"a")]);
    let live = store.loader::<App>().watch().unwrap();
    apply(&store, &live, 1, "a");
    assert_eq!(block_on(live.changed()).to_string(), "limit: 0 -> 1");
    apply(&store, &live, 2, "b");
    (3..=200).for_each(|limit| apply(&store, &live, limit, "b"));
    let changes = block_on(live.changed());
    assert_eq!(*changes, ["limit", "name"]);
    assert!(changes.to_string().ends_with("-> 200\nname: a -> b"));
    assert!(is_pending(pin!(live.changed())));
}

#[test]
fn a_dropped_future_loses_nothing_and_a_new_clone_starts_afresh() {
    let store = Store::default();
    let live = store.loader::<App>().watch().unwrap();
    let mut dropped = Box::pin(live.changed());
    assert!(is_pending(dropped.as_mut()));
    apply(&store, &live, 1, "a");
    drop(dropped);
    assert!(is_pending(pin!(live.clone().changed())));
    assert!(block_on(live.changed()).affects("limit"));
}

#[test]
fn a_reload_that_is_refused_or_changes_nothing_wakes_nobody() {
    let store = Store::default();
    let app = Watched::<App>::new(store.loader());
    app.live.reload().unwrap();
    store.put(&[("limit", &"many")]);
    assert!(app.live.reload().is_err());
    assert!(is_pending(pin!(app.live.changed())));
}

#[test]
fn a_task_that_loops_always_gets_to_the_last_value() {
    let store = Store::default();
    let live = store.loader::<App>().watch().unwrap();
    let own = live.clone();
    let task = std::thread::spawn(move || {
        while own.get().limit < 500 {
            assert!(block_on(own.changed()).affects("limit"));
        }
    });
    (1..=500).for_each(|limit| apply(&store, &live, limit, "a"));
    task.join().unwrap();
}

#[test]
fn too_many_changes_to_remember_count_as_a_change_of_every_key() {
    let folder = Folder::new();
    let path = folder.write("a.properties", "limit=1");
    let live = Value::loader().file(path).watch().unwrap();
    let many: String = (0..100_001).map(|key| format!("key{key}=1\n")).collect();
    folder.replace("a.properties", &many);
    live.reload().unwrap();
    let changes = block_on(live.changed());
    assert_eq!(*changes, ["*"]);
    assert!(changes.affects("key7") && changes.affects("limit"));
}

//! A config-def source that reads the keys below a prefix in etcd, and asks for a reload when one changes.

use config_def::{Source, Trigger, Value};
use etcd_client::{Client, ConnectOptions, GetOptions, WatchOptions};
use std::error::Error;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use tokio::time::timeout;

type Fallible<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// How long etcd has to answer.
const TIMEOUT: Duration = Duration::from_secs(3);
/// How often a failure is retried, and the trigger is asked whether anyone is left.
const TICK: Duration = Duration::from_millis(500);

/// With the prefix `/shop/`, etcd's key `/shop/pool/size` gives `pool.size`.
#[derive(Clone)]
pub struct Etcd {
    endpoint: String,
    prefix: String,
    /// The latest load failed, so a change may still be unread.
    behind: Arc<AtomicBool>,
}

impl Etcd {
    pub fn new(endpoint: impl Into<String>, prefix: impl Into<String>) -> Self {
        Self {
            endpoint: endpoint.into(),
            prefix: prefix.into(),
            behind: Arc::default(),
        }
    }

    async fn connect(&self) -> Fallible<Client> {
        // Without pings, a watch on a host that has lost power would wait for good.
        let options = ConnectOptions::new()
            .with_connect_timeout(TIMEOUT)
            .with_keep_alive(Duration::from_secs(10), TIMEOUT)
            .with_require_leader(true);
        Ok(Client::connect([&self.endpoint], Some(options)).await?)
    }

    /// One request reads one revision, so the keys of a transaction arrive together.
    async fn read(&self) -> Fallible<Value> {
        let (mut client, below) = (self.connect().await?, GetOptions::new().with_prefix());
        let reply = timeout(TIMEOUT, client.get(&*self.prefix, Some(below))).await??;
        let pairs = reply.kvs().iter().map(|pair| {
            let key = pair.key_str()?[self.prefix.len()..].replace('/', ".");
            Ok((key, pair.value_str()?.to_owned()))
        });
        pairs.collect()
    }

    /// Passes changes on until the connection breaks or the trigger is closed.
    async fn follow(&self, trigger: &Trigger) -> Fallible<()> {
        let (mut client, below) = (self.connect().await?, WatchOptions::new().with_prefix());
        let mut stream = timeout(TIMEOUT, client.watch(&*self.prefix, Some(below))).await??;
        while !trigger.is_closed() {
            match timeout(TICK, stream.message()).await {
                // The first message confirms the watch. Its reload reads what changed before that.
                Ok(message) => match message? {
                    Some(message) if !message.canceled() => trigger.reload(),
                    _ => return Err("etcd has ended the watch".into()),
                },
                Err(_) if self.behind.swap(false, Ordering::Relaxed) => trigger.reload(),
                Err(_) => {}
            }
        }
        Ok(())
    }
}

impl Source for Etcd {
    fn name(&self) -> String {
        format!("etcd {}", self.prefix)
    }

    fn load(&self) -> Fallible<Value> {
        // The caller may be inside a runtime, where another cannot start.
        let read = std::thread::scope(|scope| scope.spawn(|| block_on(self.read())).join());
        let read = read.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.behind.store(read.is_err(), Ordering::Relaxed);
        read
    }

    fn watch(&self, trigger: Trigger) {
        let etcd = self.clone();
        std::thread::spawn(move || {
            while block_on(etcd.follow(&trigger)).is_err() {
                // A reload fails too, which tells the program of the outage, once.
                if !etcd.behind.load(Ordering::Relaxed) {
                    trigger.reload();
                }
                if trigger.wait_closed(TICK) {
                    break;
                }
            }
        });
    }
}

fn block_on<T>(work: impl Future<Output = Fallible<T>>) -> Fallible<T> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build();
    runtime?.block_on(work)
}

//! Runs the source against a real etcd, which the test starts on free loopback ports.

use config_def::{ConfigDef, Layer, ProblemKind};
use etcd_client::Client;
use etcd_source::Etcd;
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};
use tokio::runtime::Runtime;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(ConfigDef)]
#[config(rename_all = "dotted")]
struct Shop {
    pool_size: u32,
}

struct Server {
    data: tempfile::TempDir,
    /// For clients and for peers.
    urls: [String; 2],
    process: Option<Child>,
}

impl Server {
    fn new() -> Self {
        let free = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
        Self {
            data: tempfile::tempdir().unwrap(),
            urls: free.map(|port| format!("http://{}", port.local_addr().unwrap())),
            process: None,
        }
    }

    fn start(&mut self) {
        let [clients, peers] = &self.urls;
        let process = Command::new("etcd")
            .arg("--data-dir")
            .arg(self.data.path().join("etcd"))
            .args(["--listen-client-urls", clients])
            .args(["--advertise-client-urls", clients])
            .args(["--listen-peer-urls", peers])
            .args(["--initial-advertise-peer-urls", peers])
            .args(["--initial-cluster", &format!("default={peers}")])
            .stderr(Stdio::null())
            .spawn();
        self.process = Some(process.expect("etcd is installed"));
    }

    fn stop(&mut self) {
        if let Some(mut process) = self.process.take() {
            process.kill().unwrap();
            process.wait().unwrap();
        }
    }

    /// Tries until the server is up.
    fn put(&self, key: &str, value: &str) {
        let start = Instant::now();
        let put = || async {
            let mut client = Client::connect([&self.urls[0]], None).await?;
            client.put(key, value, None).await
        };
        while let Err(error) = runtime().block_on(put()) {
            assert!(start.elapsed() < PATIENCE, "{error}");
            std::thread::sleep(Duration::from_millis(50));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
    }
}

fn runtime() -> Runtime {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap()
}

#[test]
fn changes_flow_before_and_after_an_outage_and_the_last_good_value_stays_meanwhile() {
    let mut server = Server::new();
    server.start();
    server.put("/shop/pool/size", "1");
    server.put("/other/pool/size", "not ours");
    let loader = Shop::loader().source(Layer::File, Etcd::new(&server.urls[0], "/shop/"));
    // Async code may start a watch, and the watch outlives its runtime.
    let live = runtime().block_on(async { loader.watch() }).unwrap();
    let ((changed, changes), (refused, errors)) = (channel(), channel());
    live.on_change(move |changes| _ = changed.send(changes.to_string()));
    live.on_error(move |error| _ = refused.send(error.problems()[0].kind()));
    let change = || changes.recv_timeout(PATIENCE).unwrap();
    let refusal = |kind| while errors.recv_timeout(PATIENCE).unwrap() != kind {};

    server.put("/shop/pool/size", "2");
    assert_eq!(change(), "pool.size: 1 -> 2");
    server.put("/shop/pool/size", "many");
    refusal(ProblemKind::InvalidValue);
    server.put("/shop/pool/size", "3");
    assert_eq!(change(), "pool.size: 2 -> 3");

    server.stop();
    refusal(ProblemKind::Source);
    assert!(live.reload().is_err());
    assert_eq!(live.get().pool_size, 3);

    server.start();
    for size in 4..=5 {
        server.put("/shop/pool/size", &size.to_string());
        assert_eq!(change(), format!("pool.size: {} -> {size}", size - 1));
    }
}

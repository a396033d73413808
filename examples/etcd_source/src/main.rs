//! Follows the keys below `/shop/` in the etcd that the first argument names.
//!
//! ```text
//! cargo run -- http://127.0.0.1:2379
//! etcdctl put /shop/pool/size 8
//! ```

use config_def::{ConfigDef, Layer, Secret};
use etcd_source::Etcd;

#[derive(ConfigDef)]
#[config(rename_all = "dotted")]
struct Shop {
    #[config(default = 4, range = 1..=64)]
    pool_size: u32,
    pool_password: Option<Secret<String>>,
}

fn main() {
    let Some(endpoint) = std::env::args().nth(1) else {
        eprintln!("Name etcd's address, such as http://127.0.0.1:2379.");
        std::process::exit(2);
    };
    let live = Shop::loader()
        .source(Layer::File, Etcd::new(endpoint, "/shop/"))
        .watch()
        .unwrap_or_else(|error| error.exit());
    live.on_change(|changes| println!("{changes}"));
    live.on_error(|error| eprintln!("{error}"));

    let shop = live.get_owned();
    let login = if shop.pool_password.is_some() {
        "a"
    } else {
        "no"
    };
    println!("{} connections, with {login} password", shop.pool_size);
    loop {
        std::thread::park();
    }
}

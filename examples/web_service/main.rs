//! A web service that is configured by a file, the environment and a mounted secret.
//!
//! ```text
//! cd examples/web_service
//! cargo run --example web_service -- --config service.toml
//! SHOP_STORAGE_TYPE=memory cargo run --example web_service -- --config service.yaml --print-config
//! ```

use config_def::{ByteSize, ConfigDef, RelativePath, Secret, with};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::Duration;
use url::Url;

/// The front end of a shop.
#[derive(ConfigDef)]
#[config(env_prefix = "SHOP")]
struct Service {
    /// Where to accept connections.
    #[config(default = "127.0.0.1:8080", flag)]
    listen: SocketAddr,
    /// The largest request body.
    #[config(default = "2MiB", range = "1KiB"..="1GiB")]
    max_body: ByteSize,
    /// Without it, the service speaks plain HTTP.
    tls: Option<Tls>,
    database: Database,
    /// The services that requests are passed to.
    #[config(length = 1..)]
    upstreams: Vec<Upstream>,
    /// Where uploads are kept.
    storage: Storage,
    /// Headers to add to each response.
    #[config(default)]
    headers: BTreeMap<String, String>,
}

#[derive(ConfigDef)]
struct Tls {
    /// The certificate chain, in PEM.
    certificate: RelativePath,
    /// Its private key, in PEM.
    key: RelativePath,
}

#[derive(ConfigDef)]
struct Database {
    /// The server and the name of the database.
    #[config(with = with::Parse, env = "DATABASE_URL")]
    url: Url,
    /// The password of the service's account.
    #[config(length = 12..)]
    password: Secret<String>,
    /// The most connections that stay open.
    #[config(default = 10, range = 1..=500)]
    pool_size: u16,
}

#[derive(ConfigDef)]
struct Upstream {
    /// Requests whose path starts with this go to the upstream.
    #[config(validate = starts_with_slash)]
    route: String,
    /// Where the upstream answers.
    #[config(with = with::Parse)]
    url: Url,
    /// How long to wait for its answer.
    #[config(default = "5s", range = "10ms"..="2m")]
    timeout: Duration,
}

#[derive(ConfigDef)]
#[config(tag = "type")]
enum Storage {
    /// Uploads are lost when the service stops.
    Memory,
    /// A folder on this machine.
    Disk { path: RelativePath },
    /// A bucket of an object store.
    Bucket {
        name: String,
        #[config(default = "eu-west-1")]
        region: String,
    },
}

fn starts_with_slash(route: &str) -> Result<(), &'static str> {
    match route.starts_with('/') {
        true => Ok(()),
        false => Err("Start it with /."),
    }
}

fn main() {
    // In a container, the directory would be a mount such as /run/secrets.
    let service = Service::loader()
        .optional_directory("secrets")
        .env()
        .args()
        .references()
        .load_or_exit();

    println!(
        "listening on {}, for bodies up to {}",
        service.listen, service.max_body
    );
    if let Some(Tls { certificate, key }) = &service.tls {
        println!("TLS with {} and {}", certificate.display(), key.display());
    }
    let Database {
        url,
        password,
        pool_size,
    } = &service.database;
    let host = url.host_str().unwrap_or("localhost");
    println!("{pool_size} connections to {host}, with the password {password}");
    for Upstream {
        route,
        url,
        timeout,
    } in &service.upstreams
    {
        println!("{route} goes to {url} within {timeout:?}");
    }
    match &service.storage {
        Storage::Memory => println!("uploads stay in memory"),
        Storage::Disk { path } => println!("uploads go to {}", path.display()),
        Storage::Bucket { name, region } => println!("uploads go to {name} in {region}"),
    }
    for name in service.headers.keys() {
        println!("each response gets {name}");
    }
}

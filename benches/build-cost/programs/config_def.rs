fn main() -> Result<(), Box<dyn std::error::Error>> {
    let settings = <Keys100 as config_def::ConfigDef>::loader()
        .file("app.toml")
        .env()
        .load()?;
    std::hint::black_box(settings);
    Ok(())
}

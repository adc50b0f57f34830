//! Watches the page, and finds libtorch if it is wanted.

fn main() {
    println!("cargo::rerun-if-changed=web");
    if std::env::var_os("CARGO_FEATURE_TRAIN").is_some() {
        println!("cargo::rerun-if-env-changed=LIBTORCH");
        if let Ok(torch) = std::env::var("LIBTORCH") {
            println!("cargo::rustc-link-arg=-Wl,-rpath,{torch}/lib");
        }
        // Nothing names a symbol of the library that loads CUDA, so the linker would drop it.
        if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
            println!("cargo::rustc-link-arg=-Wl,--no-as-needed,-ltorch,--as-needed");
        }
    }
}

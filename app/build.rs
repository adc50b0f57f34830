//! Finds the rules pages, which the server shows a clause at a time, and libtorch if it is wanted.
//!
//! `rules` is a link to the manual's folder, and a packaged crate holds a copy under that name. A
//! checkout that has no links, as is usual on Windows, has the manual itself.

fn main() {
    let folder = if std::path::Path::new("rules").is_dir() { "rules" } else { "../docs/rules" };
    println!("cargo::rustc-env=RULES_FOLDER={folder}");
    println!("cargo::rerun-if-changed={folder}");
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

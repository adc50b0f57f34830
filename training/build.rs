//! Lets this crate's tests and examples find libtorch, wherever it was installed.

fn main() {
    println!("cargo::rerun-if-env-changed=LIBTORCH");
    if let (Ok(_), Ok(torch)) = (std::env::var("CARGO_FEATURE_TRAIN"), std::env::var("LIBTORCH")) {
        println!("cargo::rustc-link-arg=-Wl,-rpath,{torch}/lib");
    }
}

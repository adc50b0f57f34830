//! Finds the rules pages, which are shown a clause at a time.
//!
//! `rules` is a link to the manual's folder, and a packaged crate holds a copy under that name. A
//! checkout that has no links, as is usual on Windows, has the manual itself.

fn main() {
    let folder = if std::path::Path::new("rules").is_dir() { "rules" } else { "../docs/rules" };
    println!("cargo::rustc-env=RULES_FOLDER={folder}");
    println!("cargo::rerun-if-changed={folder}");
}

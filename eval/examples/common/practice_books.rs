//! Battles under the books that `scripts/practice_books.py` writes.

use rayon::prelude::*;
use sandtable_engine::Scenario;

/// So many under each book in a folder, less any that cannot be generated. Their seeds start at 2^32, clear of
/// any that results are reported on.
pub fn battles(folder: &str, each: u64) -> std::io::Result<Vec<Scenario>> {
    let files = std::fs::read_dir(folder)?.map(|file| Ok(file?.path()));
    let mut books = files.collect::<std::io::Result<Vec<_>>>()?;
    books.sort();
    let battle = |number: u64| {
        let book = books[(number / each) as usize].display();
        Scenario::load(&format!("random:{book}:{}", (1 << 32) + number)).ok()
    };
    Ok((0..each * books.len() as u64).into_par_iter().filter_map(battle).collect())
}

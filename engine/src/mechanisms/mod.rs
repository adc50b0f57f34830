//! Ways of throwing dice that rule books and the rule sets in Rust have in common, with their exact odds.

pub(crate) mod handful;
pub(crate) mod hits;
pub(crate) mod ratio;

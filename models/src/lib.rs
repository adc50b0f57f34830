//! The trained networks that come with Sandtable. Each has a card beside its weights.

/// The bytes of the model for every rule set.
pub const NETWORK: &[u8] = include_bytes!("../network.safetensors");

/// The commander's instinct and the appraisal: for the published games, and for any other rule book.
pub const EXPERIENCE: [&[u8]; 2] =
    [include_bytes!("../experience.safetensors"), include_bytes!("../general.safetensors")];

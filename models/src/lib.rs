//! The trained networks that come with Sandtable. Each has a card beside its weights.

/// Each rule set's name, and the bytes of its model's file.
pub const SHIPPED: &[(&str, &[u8])] = &[
    ("scruby", include_bytes!("../scruby.safetensors")),
    ("tafelblitz", include_bytes!("../tafelblitz.safetensors")),
    ("sword", include_bytes!("../sword.safetensors")),
];

/// The commander's instinct and the appraisal: for the published games, and for any other rule book.
pub const EXPERIENCE: [&[u8]; 2] =
    [include_bytes!("../experience.safetensors"), include_bytes!("../general.safetensors")];

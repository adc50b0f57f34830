//! `[terrain]`: where a book's ground differs from the common rows.

use super::movement::SURFACES;
use crate::scenario::Field;
use crate::scenario::values::choice;
use crate::terrain::{Cover, Rows, TerrainKind};

const COVERS: [(&str, Cover); 3] =
    [("none", Cover::None), ("light", Cover::Light), ("heavy", Cover::Heavy)];

fn name_of<T: PartialEq>(names: &[(&'static str, T)], value: T) -> &'static str {
    names.iter().find(|(_, own)| *own == value).map_or("", |(name, _)| name)
}

/// The rows, as [`Rows::with`] takes them. What the book leaves out of a row stays as it was.
pub(super) fn rows(entries: Vec<(crate::scenario::Given<String>, Field)>) -> String {
    let mut rows = std::collections::BTreeMap::new();
    for (name, field) in entries {
        let Some(kind) = name.choose("terrain", TerrainKind::all().map(|kind| (kind.name(), kind)))
        else {
            continue;
        };
        let row = Rows::common()[kind];
        let (surface, cover) = field.table(|sheet| {
            let surface = sheet.key("surface").read(choice("surface", SURFACES)).or(row.surface);
            let is_barrier = |surface| surface == crate::terrain::Surface::Deep;
            let fault =
                "what nobody can cross is the same in every game; use `barred` under `[movement]`";
            sheet.key("surface").faults([(is_barrier(surface) != is_barrier(row.surface), fault)]);
            (surface, sheet.key("cover").read(choice("cover", COVERS)).or(row.cover))
        });
        let (surface, conceals) =
            (name_of(&SURFACES, surface), row.conceals && cover > Cover::None);
        let cover = name_of(&COVERS, cover);
        rows.insert(
            kind,
            format!(
                "{} = {{ surface = {surface:?}, cover = {cover:?}, conceals = {conceals} }}\n",
                kind.name()
            ),
        );
    }
    rows.into_values().collect()
}

//! A drawing as PNG.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};

/// The pixels along the longer side.
const SIZE: f32 = 2000.0;

/// The machine's fonts and one of our own, so that a machine with none still letters the map.
fn fonts() -> Database {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts.load_font_data(dejavu::sans_condensed::regular().into());
    fonts.set_sans_serif_family("DejaVu Sans");
    fonts.set_serif_family("DejaVu Sans");
    fonts
}

pub(crate) fn png(svg: &str) -> Result<Vec<u8>, String> {
    let resolvers = Resolvers { font: &FontdbResolver::new(fonts), ..Resolvers::default() };
    let tree =
        Tree::from_str(svg, &Options::default(), &resolvers).map_err(|error| error.to_string())?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SIZE / width.max(height);
    let mut pixels = Pixmap::new((width * scale).round() as u32, (height * scale).round() as u32)
        .ok_or("the table has no area")?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| error.to_string())
}

//! The rules pages of the manual, a clause at a time.

use maud::{Markup, PreEscaped};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

#[derive(rust_embed::Embed)]
#[folder = "$RULES_FOLDER"]
struct Pages;

/// One clause as HTML or, for 0, the whole page.
pub(super) fn clause(rules: &str, clause: u8) -> Option<Markup> {
    let page = Pages::get(&format!("{rules}.md"))?;
    let lines = std::str::from_utf8(&page.data).ok()?.lines();
    let heading = format!("### {clause}. ");
    let mut lines = lines.skip_while(|line| clause > 0 && !line.starts_with(&heading));
    let first = lines.next()?;
    let rest = lines.take_while(|line| clause == 0 || !line.starts_with('#'));
    let text = [first].into_iter().chain(rest).collect::<Vec<_>>().join("\n");
    // Links lead to other files of the manual, which are not served.
    let is_link =
        |event: &Event| matches!(event, Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link));
    // Markdown's own markup is all that a page may have.
    let as_text = |event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        other => other,
    };
    let (events, mut page) = (Parser::new_ext(&text, Options::ENABLE_TABLES), String::new());
    html::push_html(&mut page, events.filter(|event| !is_link(event)).map(as_text));
    Some(PreEscaped(page))
}

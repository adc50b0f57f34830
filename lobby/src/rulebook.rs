//! The rules pages, a clause at a time: those of the manual, and those that are written from a book.

use maud::{Markup, PreEscaped};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};
use sandtable_engine::{Book, Edition};

#[derive(rust_embed::Embed)]
#[folder = "$RULES_FOLDER"]
struct Pages;

/// One clause as HTML or, for 0, the whole page.
pub(crate) fn clause(rules: &Edition, clause: u8) -> Option<Markup> {
    let page = Pages::get(&format!("{}.md", rules.name)).filter(|_| rules.is_built_in());
    let page = page.as_ref().and_then(|page| std::str::from_utf8(&page.data).ok());
    let lines = page.or(rules.book.map(Book::page))?.lines();
    let heading = format!("### {clause}. ");
    let mut lines = lines.skip_while(|line| clause > 0 && !line.starts_with(&heading));
    let first = lines.next()?;
    let rest = lines.take_while(|line| clause == 0 || !line.starts_with('#'));
    let text = [first].into_iter().chain(rest).collect::<Vec<_>>().join("\n");
    // Links lead to other files of the manual, which are not served, and a book may point nowhere.
    let is_link = |event: &Event| match event {
        Event::Start(tag) => matches!(tag, Tag::Link { .. } | Tag::Image { .. }),
        other => matches!(other, Event::End(TagEnd::Link | TagEnd::Image)),
    };
    // Markdown's own markup is all that a page may have.
    let as_text = |event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        other => other,
    };
    let (events, mut page) = (Parser::new_ext(&text, Options::ENABLE_TABLES), String::new());
    html::push_html(&mut page, events.filter(|event| !is_link(event)).map(as_text));
    Some(PreEscaped(page))
}

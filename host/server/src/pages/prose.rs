//! The pages whose words are protected copy.

use askama::Template;
use axum::response::Response;
use human42_policy::copy;

use super::{
    figure::{Figure, feature_name},
    frame::Frame,
    table,
};
use crate::views::About;

#[derive(Template)]
#[template(path = "about.html")]
struct AboutPage<'a> {
    frame: &'a Frame,
    copy: &'static str,
    about: About,
}

#[derive(Template)]
#[template(path = "notice.html")]
struct Notice<'a> {
    frame: &'a Frame,
    copy: &'static str,
    about: About,
}

pub async fn about(frame: Frame) -> Response {
    frame.send(&AboutPage { frame: &frame, copy: copy::ABOUT, about: About::new(&frame.view.mind) })
}

pub async fn terms(frame: Frame) -> Response {
    notice(&frame, copy::TERMS)
}

pub async fn privacy(frame: Frame) -> Response {
    notice(&frame, copy::PRIVACY)
}

fn notice(frame: &Frame, copy: &'static str) -> Response {
    frame.send(&Notice { frame, copy, about: About::new(&frame.view.mind) })
}

/// Where a contact leads, if it is an address on the web or for mail.
fn link_to(contact: &str) -> Option<String> {
    if contact.contains(char::is_whitespace) {
        None
    } else if contact.starts_with("https://") {
        Some(contact.to_owned())
    } else {
        contact.contains('@').then(|| format!("mailto:{}", contact.trim_start_matches("mailto:")))
    }
}

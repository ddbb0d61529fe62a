//! The picture that a shared link shows.

mod canvas;
mod card;

use std::{collections::VecDeque, sync::Arc, time::Duration};

use axum::{
    body::Bytes,
    http::{StatusCode, header},
    response::IntoResponse,
    routing::{MethodRouter, get},
};
use human42_engine::Audience;
use tokio::{sync::Mutex, task::spawn_blocking, time::timeout};

pub use self::canvas::{HEIGHT, WIDTH};
use self::card::Card;
use super::frame::Frame;
use crate::{
    Shared, Site,
    api::Id,
    problem::{Code, Problem},
};

const KEPT: usize = 64;
const PATIENCE: Duration = Duration::from_secs(5);

/// The latest pictures, newest first. Whoever draws holds the lock, so drawing never takes more than one core.
type Gallery = Arc<Mutex<VecDeque<(Card, Bytes)>>>;

pub fn route() -> MethodRouter<Arc<Site>> {
    let gallery = Gallery::default();
    get(move |site, frame, id| preview(gallery.clone(), site, frame, id))
}

async fn preview(gallery: Gallery, site: Shared, frame: Frame, id: Id) -> Result<impl IntoResponse, Problem> {
    let thought = site.find(id, Audience::Public).await?;
    let caching = if thought.ended_at.is_some() { "public, max-age=86400" } else { "public, max-age=10" };
    let picture = picture(gallery, Card::new(&frame, &thought)).await?;
    Ok(([(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, caching)], picture))
}

async fn picture(gallery: Gallery, card: Card) -> Result<Bytes, Problem> {
    let mut gallery = timeout(PATIENCE, gallery.lock_owned()).await.map_err(|_| {
        Problem::new(StatusCode::SERVICE_UNAVAILABLE, Code::Crowded, "Too many previews are being drawn.")
    })?;
    if let Some((_, picture)) = gallery.iter().find(|(drawn, _)| *drawn == card) {
        return Ok(picture.clone());
    }
    let drawing = spawn_blocking(move || {
        let picture = Bytes::from(card.draw().png());
        gallery.truncate(KEPT - 1);
        gallery.push_front((card, picture.clone()));
        picture
    });
    drawing.await.map_err(|_| Problem::internal())
}

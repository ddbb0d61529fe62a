//! Who is answered. A world is private to its machine until it is given a public address.

use std::net::{IpAddr, SocketAddr};

use axum::{
    extract::{ConnectInfo, Request},
    http::{HeaderMap, HeaderName, Method, Uri, header, uri::Authority},
    middleware::Next,
    response::Response,
};
use human42_policy::Parameters;

use crate::{Shared, problem::Problem};

/// How a world may be reached.
#[derive(Clone, Debug)]
pub enum Exposure {
    /// Only on loopback, and only by loopback's names.
    Private,
    /// Through a proxy that ends TLS for this host.
    Public(Authority),
}

/// Why a world cannot be served as it is set up.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it all")]
pub enum ExposureError {
    #[error(
        "{0} is reachable from other machines; listen on loopback, or set `public_url` to make the world public"
    )]
    NotLoopback(SocketAddr),
    #[error(
        "`public_url` must be an https address with no path, such as https://mind.example.org, and not `{0}`"
    )]
    NotHttps(String),
    #[error(
        "a public world needs TLS: put it behind a proxy that ends TLS, and set `server.behind_proxy=true`"
    )]
    NoProxy,
}

/// The address that a request came from, as far as limits are concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(IpAddr);

impl Exposure {
    /// Checks that listening on `address` is safe under `parameters`.
    pub fn new(address: SocketAddr, parameters: &Parameters) -> Result<Self, ExposureError> {
        let Some(url) = &parameters.public_url else {
            return if address.ip().is_loopback() {
                Ok(Self::Private)
            } else {
                Err(ExposureError::NotLoopback(address))
            };
        };
        let https =
            url.parse::<Uri>().ok().filter(|uri| uri.scheme_str() == Some("https") && uri.path() == "/");
        let host = https
            .and_then(|uri| uri.authority().cloned())
            .ok_or_else(|| ExposureError::NotHttps(url.clone()))?;
        if parameters.behind_proxy { Ok(Self::Public(host)) } else { Err(ExposureError::NoProxy) }
    }

    /// Any web page can point a name of its own at loopback, so the name is checked as well as the socket.
    fn answers_to(&self, host: &Authority) -> bool {
        let name = host.host().trim_matches(['[', ']']).to_ascii_lowercase();
        let loopback = name == "localhost" || name.parse().is_ok_and(|address: IpAddr| address.is_loopback());
        loopback || matches!(self, Self::Public(public) if public.host().eq_ignore_ascii_case(host.host()))
    }

    fn is_own_page(&self, origin: &str, host: &Authority) -> bool {
        let origin = origin.parse::<Uri>().ok().and_then(|uri| uri.authority().cloned());
        origin.is_some_and(|origin| {
            origin == *host || matches!(self, Self::Public(public) if origin == *public)
        })
    }

    fn client(&self, peer: SocketAddr, headers: &HeaderMap) -> Client {
        // Only the last entry is the proxy's own. The rest are whatever the client chose to send.
        let forwarded = || {
            let chain = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
            chain.rsplit(',').next()?.trim().parse().ok()
        };
        let address: IpAddr =
            if let Self::Public(_) = self { forwarded().unwrap_or(peer.ip()) } else { peer.ip() };
        Client(match address.to_canonical() {
            // One subscriber usually holds a whole /64.
            IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
            address => address,
        })
    }
}

/// Turns away requests for other hosts, and other sites' attempts to write or to open the stream.
pub async fn guard(
    site: Shared,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Result<Response, Problem> {
    let headers = request.headers();
    let text = |name: HeaderName| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host =
        text(header::HOST).and_then(|host| host.parse().ok()).filter(|host| site.exposure.answers_to(host));
    let host = host.ok_or_else(|| Problem::forbidden("This world does not answer to that host name."))?;
    let only_reads =
        [Method::GET, Method::HEAD].contains(request.method()) && !headers.contains_key(header::UPGRADE);
    if !only_reads && text(header::ORIGIN).is_some_and(|origin| !site.exposure.is_own_page(origin, &host)) {
        return Err(Problem::forbidden("Pages of other sites cannot do this."));
    }
    let client = site.exposure.client(peer, headers);
    request.extensions_mut().insert(client);
    Ok(next.run(request).await)
}

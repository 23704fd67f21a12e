//! A connection from its opening to its end. No client can keep one by being slow, and none loses an answer by closing
//! its own side first.

use std::convert::Infallible;
use std::future::poll_fn;
use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::{Sleep, sleep, timeout};

use crate::api::lock;

/// How often to look whether the client of an unanswered request is still there.
const GLANCE: Duration = Duration::from_millis(100);
/// How long to go on reading after the last answer.
const LINGER: Duration = Duration::from_secs(2);

pub(super) async fn accept_all(mut listener: TcpListener, client_time: Duration, routes: Router) -> ! {
    loop {
        // This `accept` waits out errors, such as having too many open files.
        let (stream, _) = Listener::accept(&mut listener).await;
        tokio::spawn(converse(stream, client_time, routes.clone()));
    }
}

async fn converse(stream: TcpStream, client_time: Duration, routes: Router) {
    // A connection that cannot have this is only slower.
    let _ = stream.set_nodelay(true);
    let mut socket =
        Socket(Arc::new(Mutex::new(SocketState { stream, client_time, has_begun_answer: false, stall: None })));
    let (routes, watched) = (TowerToHyperService::new(routes), socket.clone());
    let service = service_fn(move |request| {
        let (answer, socket) = (routes.call(request), watched.clone());
        async move {
            tokio::select! {
                biased;
                answer = answer => answer.map_err(|never: Infallible| match never {}),
                Err(gone) = socket.watch_client() => Err(gone),
            }
        }
    });
    // The wait for a head begins as soon as the last answer is out, so it limits keep-alive too.
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(client_time).half_close(true);
    let _ = http.serve_connection(TokioIo::new(socket.clone()), service).await;
    // Closing with bytes unread would reset the connection, and a refusal could be lost with it (RFC 9112, 9.6).
    let _ = socket.shutdown().await;
    let _ = timeout(LINGER, tokio::io::copy(&mut socket, &mut tokio::io::sink())).await;
}

/// A stream that hyper shares with the watch on its client. Both run in one task.
#[derive(Clone)]
struct Socket(Arc<Mutex<SocketState>>);

struct SocketState {
    stream: TcpStream,
    client_time: Duration,
    /// Whether the first byte of the next answer has been sent ahead of it.
    has_begun_answer: bool,
    /// Runs from when an answer first has to wait for the client, until it is all out.
    stall: Option<Pin<Box<Sleep>>>,
}

impl Socket {
    /// Ends when the client has left, so that its work can stop.
    ///
    /// One that has left and one that has only finished sending look alike until they are sent something, to which the
    /// first replies with a reset. Every answer begins with `HTTP`, so its first byte can go before it is known.
    async fn watch_client(&self) -> io::Result<Infallible> {
        loop {
            sleep(GLANCE).await;
            let peek = |context: &mut Context| lock(&self.0).stream.poll_peek(context, &mut ReadBuf::new(&mut [0]));
            let has_finished_sending = poll_fn(peek).await? == 0;
            let mut state = lock(&self.0);
            if let Some(reset) = state.stream.take_error()? {
                return Err(reset);
            }
            if has_finished_sending && !state.has_begun_answer && state.stall.is_none() {
                state.has_begun_answer = state.stream.try_write(b"H").is_ok();
            }
        }
    }
}

impl AsyncRead for Socket {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut lock(&self.0).stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for Socket {
    /// hyper has no limit of its own on a client that does not read.
    fn poll_write(self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        let mut state = lock(&self.0);
        if !bytes.is_empty() && std::mem::take(&mut state.has_begun_answer) {
            return Poll::Ready(Ok(1));
        }
        let written = Pin::new(&mut state.stream).poll_write(context, bytes);
        if written.is_pending() {
            let client_time = state.client_time;
            ready!(state.stall.get_or_insert_with(|| Box::pin(sleep(client_time))).as_mut().poll(context));
            return Poll::Ready(Err(ErrorKind::TimedOut.into()));
        }
        written
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        lock(&self.0).stall = None;
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut lock(&self.0).stream).poll_shutdown(context)
    }
}

//! Serves the API's routes: enters the game that one names, and runs its job where that holds up nothing else.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, State};
use axum::routing::{MethodFilter, on};

use super::wire::Body;
use super::work::{BRIEF, LENGTHY, aside};
use super::{Server, Shared};
use crate::api::routes::{Handler, MAKING, PLAYING};
use crate::api::{Answer, Cost, Deadline, Entered, Job, Refusal, Request};

/// A roll that takes longer is not played on a thread that answers requests.
const SLOW_ROLL: Duration = Duration::from_millis(10);
const NO_DEADLINE: Deadline = Deadline(&|| true);

type Names = Result<Path<HashMap<String, String>>, PathRejection>;

pub(super) fn routes() -> Router<&'static Server> {
    PLAYING.iter().chain(MAKING).fold(Router::new(), |router, route| {
        let method = if route.only_reads { MethodFilter::GET } else { MethodFilter::POST };
        let serve =
            async |State(server): Shared, names: Names, Body(body)| call(server, route.handler, names, body).await;
        router.route(&format!("/api/{}", route.path), on(method, serve))
    })
}

async fn call(server: &'static Server, handler: Handler, names: Names, body: Vec<u8>) -> Answer {
    let Path(mut names) = names.map_err(|error| match handler {
        Handler::Alone(_) => Refusal::bad_request(error.body_text()),
        Handler::OfGame(_) => Refusal::no_such_game(),
    })?;
    let (request, id) = (Request { body, item: names.remove("item") }, names.remove("id").unwrap_or_default());
    let prepare = match handler {
        Handler::Alone(prepare) => return run(server, prepare(request)?).await,
        Handler::OfGame(prepare) => prepare,
    };
    let session = server.store.enter(&id).await?;
    let (rules, has_journal) = (session.history.shared.clone(), session.journal.is_some());
    let job = prepare(request, Entered { id, session: Box::new(session) })?;
    if !matches!(job.cost, Cost::Roll) {
        return run(server, job).await;
    }
    let is_slow = rules.has_slow_rolls();
    let roll = move || {
        let began = Instant::now();
        let answer = (job.work)(server, &NO_DEADLINE);
        rules.note_roll(began.elapsed() > SLOW_ROLL);
        answer
    };
    if has_journal {
        aside(Box::new(roll)).await
    } else if is_slow {
        BRIEF.run(Box::new(|_| roll())).await
    } else {
        roll()
    }
}

async fn run(server: &'static Server, Job { cost, work }: Job<'static>) -> Answer {
    let queue = match cost {
        Cost::Nothing => return work(server, &NO_DEADLINE),
        Cost::Roll | Cost::Brief => &BRIEF,
        Cost::Lengthy => &LENGTHY,
    };
    queue.run(Box::new(move |deadline| work(server, deadline))).await
}

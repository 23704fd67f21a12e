//! Every request, by its path. They are in two lists so that a game that is sent can leave out the code of the second.

use Handler::{Alone, OfGame};

use super::{Cost, Entered, Prepared, Request, editing, figures, games, job, new_texts, printing, rolls, texts};

pub(crate) struct Route {
    /// Whether it is a `GET`. The others are `POST`s.
    pub only_reads: bool,
    /// `{id}` stands for a game's, and `{item}` for anything else.
    pub path: &'static str,
    pub handler: Handler,
}

#[derive(Clone, Copy)]
pub(crate) enum Handler {
    Alone(fn(Request) -> Prepared<'static>),
    OfGame(fn(Request, Entered) -> Prepared),
}

const fn read(path: &'static str, handler: Handler) -> Route {
    Route { only_reads: true, path, handler }
}

const fn ask(path: &'static str, handler: Handler) -> Route {
    Route { only_reads: false, path, handler }
}

pub(crate) const PLAYING: &[Route] = &[
    read("studio", Alone(|_| job(Cost::Brief, texts::studio))),
    ask("check", Alone(|request| request.costing(texts::cost_of_check, texts::check))),
    ask("render", Alone(|request| request.brief(texts::render))),
    ask("games", Alone(|request| request.brief(games::create))),
    read("games/{id}", OfGame(games::show)),
    ask("games/{id}/roll", OfGame(rolls::roll)),
    ask("games/{id}/undo", OfGame(games::undo)),
    read("games/{id}/rules", OfGame(games::rules)),
    read("games/{id}/board", OfGame(games::board)),
    read("games/{id}/pictures/{item}", OfGame(games::picture)),
    read("games/{id}/transcript", OfGame(games::transcript)),
];

pub(crate) const MAKING: &[Route] = &[
    ask("format", Alone(|request| request.brief(texts::format))),
    ask("test", Alone(|request| request.lengthy(texts::test))),
    ask("print", Alone(|request| request.lengthy(printing::print))),
    ask("preview", Alone(|request| request.lengthy(printing::preview))),
    ask("complete", Alone(|request| request.brief(editing::complete))),
    ask("hover", Alone(|request| request.brief(editing::hover))),
    ask("overview", Alone(|request| request.brief(editing::overview))),
    ask("cards", Alone(|request| request.brief(editing::cards))),
    ask("columns", Alone(|request| request.brief(editing::columns))),
    ask("edit", Alone(|request| request.brief(editing::edit))),
    ask("gather", Alone(|request| request.brief(editing::gather))),
    ask("generate", Alone(|request| request.lengthy(new_texts::generate))),
    ask("import", Alone(|request| request.brief(new_texts::import))),
    ask("decode", Alone(new_texts::decode)),
    ask("sheet", Alone(new_texts::sheet)),
    ask("sheet/{item}", Alone(new_texts::sheet)),
    ask("analyze", Alone(|request| request.lengthy(figures::analyze))),
    ask("simulate", Alone(|request| request.lengthy(figures::simulate))),
    ask("impact", Alone(|request| request.lengthy(figures::impact))),
    ask("diff", Alone(|request| request.lengthy(figures::diff))),
];

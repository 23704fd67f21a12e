//! What to say of the thing under the cursor.

use super::clause::ClauseKind;
use super::text::{file_name, one_line};
use super::{EDITED, Markup, Revision, manual};
use crate::compile::Symbol;
use crate::diagnostic::{Code, count, join};
use crate::ir::{Cell, JumpKind, Message, Rules};
use crate::source::{FileId, Span};
use crate::syntax::token::TokenKind;
use crate::syntax::{Statement, name_key, quote};

/// The most items of one list that are shown.
const MOST_SHOWN: usize = 8;

impl Revision {
    pub fn hover(&self, offset: usize, markup: Markup) -> Option<(Span, String)> {
        if let Some(name) = self.name_at(offset) {
            return Some((name.span, self.describe_name(&name.symbol, markup)?));
        }
        if let Some((span, cell)) = self.cell_at(offset) {
            return Some((span, self.describe_cell(self.rules()?, cell, markup)));
        }
        let cursor = self.cursor(offset);
        let (clause, token) = (&cursor.clause, cursor.token?);
        let names_player = clause.is_only(ClauseKind::TestStep, &["player", "expect"]);
        let text = if clause.is_only(ClauseKind::Statement, &["extends"]) {
            self.describe_base(self.base_at(offset)?, markup)
        } else if token.kind != TokenKind::Word || names_player && !token.is("draw") {
            return None;
        } else if clause.wants_lint() {
            describe_code(Code::from_name(token.text)?, markup)
        } else if clause.is_only(ClauseKind::Statement, &["message"]) {
            describe_message(token.text, markup)?
        } else {
            manual::entry(token.text, clause, &cursor.after, markup)?
        };
        Some((Span::new(EDITED, token.range()), text))
    }

    fn describe_name(&self, symbol: &Symbol, markup: Markup) -> Option<String> {
        let declared = self.declaration_of(symbol)?;
        let declaration = declared.declaration?;
        if declaration == declared.span {
            let Statement::Effect(effect) = &self.statement_at(declaration)?.value else { return None };
            let [name, effect] = [self.text(declaration), &effect.name.value].map(|name| markup.code(name));
            return Some(format!("{name} is a number given to {effect}."));
        }
        let mut lines = self.text(declaration).lines();
        let most = if let Symbol::Deck(_) = symbol { 2 * MOST_SHOWN } else { usize::MAX };
        let shown: Vec<&str> = lines.by_ref().take(most).collect();
        let mut paragraphs = vec![markup.block(&(shown.join("\n") + lines.next().map_or("", |_| "\n…")))];
        if let Symbol::Deck(key) = symbol {
            let deck = self.rules().and_then(|rules| rules.decks.iter().find(|one| name_key(&one.name) == *key));
            let cards = deck.map(|deck| deck.cards.iter().map(|card| card.copies).sum::<u32>());
            paragraphs.extend(cards.map(|cards| format!("It has {}.", count(cards, "card"))));
        }
        if let Symbol::Constant(key) = symbol {
            let constant =
                self.rules().and_then(|rules| rules.constants.iter().find(|one| name_key(&one.name) == *key));
            let value = constant.map(|constant| constant.value.to_string());
            let is_plain =
                |value: &String| self.text(declaration).rsplit('=').next().is_some_and(|typed| typed.trim() == value);
            paragraphs.extend(value.filter(|value| !is_plain(value)).map(|value| format!("That is {value}.")));
        }
        paragraphs.extend(self.comment_above(declaration, markup).filter(|_| !matches!(symbol, Symbol::Local(_))));
        paragraphs.extend(self.origin(declaration, markup));
        Some(paragraphs.join("\n\n"))
    }

    /// The comment lines just above a statement.
    fn comment_above(&self, statement: Span, markup: Markup) -> Option<String> {
        let before = &self.source(statement.file).text()[..statement.start as usize];
        let comment = |line| str::trim_start(line).strip_prefix('#').or(str::trim_start(line).strip_prefix("//"));
        let mut lines: Vec<_> = before.rsplit('\n').skip(1).map_while(comment).map(str::trim).take(20).collect();
        lines.reverse();
        (!lines.is_empty()).then(|| markup.text(&lines.join(" ")))
    }

    fn origin(&self, span: Span, markup: Markup) -> Option<String> {
        (span.file != EDITED).then(|| format!("From {}.", markup.text(&self.line(span))))
    }

    fn describe_base(&self, base: FileId, markup: Markup) -> String {
        let statements = self.statements(base);
        let lines: Vec<_> = statements.iter().take(2 * MOST_SHOWN).map(|one| one_line(self.text(one.span))).collect();
        let more = if statements.len() > lines.len() { "\n…" } else { "" };
        let name = markup.strong(&markup.text(file_name(self.source(base))));
        format!("{name}\n\n{}", markup.block(&(lines.join("\n") + more)))
    }

    fn describe_cell(&self, rules: &Rules, cell: Cell, markup: Markup) -> String {
        let label = rules.label_at(cell).map_or(String::new(), |label| format!(": {}", markup.text(&one_line(label))));
        let mut paragraphs = vec![markup.strong(&format!("Cell {cell}")) + &label];
        if cell == rules.board.start {
            paragraphs.push(if cell == Cell(0) { "The start, off the board." } else { "The start." }.into());
        }
        if let Some(jump) = rules.jump_at(cell) {
            let way = if jump.kind == JumpKind::Snake { "A snake leads down" } else { "A ladder leads up" };
            paragraphs.push(format!("{way} to {}.", jump.to));
            paragraphs.extend(self.origin(jump.site.span(), markup));
        } else if let Some(body) = rules.body_at(cell) {
            paragraphs.push(format!("Landing here runs:\n\n{}", markup.block(self.text(body.body_site.span()))));
            paragraphs.extend(self.origin(body.site.span(), markup));
        } else if rules.board.is_goal(cell) {
            paragraphs.push(if rules.board.is_home(cell) { "The goal." } else { "One of the goals." }.into());
        } else if cell != rules.board.start {
            paragraphs.push(format!("No snake, ladder or {} rule begins here.", markup.code("cell")));
        }
        paragraphs.extend(rules.paint_at(cell).map(|paint| format!("It is {}.", paint.name())));
        if rules.board.entry == Some(cell) {
            paragraphs.push("Pieces enter here.".into());
        }
        let handlers = self.handlers_at(rules, cell);
        if !handlers.is_empty() {
            paragraphs.push(format!("These apply here:\n\n{}", markup.block(&handlers.join("\n"))));
        }
        let arriving: Vec<_> = rules.jumps.iter().filter(|jump| jump.to == cell).collect();
        let each = arriving.iter().map(|jump| format!("the {} from {}", jump.kind.name(), jump.from));
        match arriving.len() {
            0 => {}
            1..=MOST_SHOWN => paragraphs.push(format!("Reached by {}.", join(each, "and"))),
            many => paragraphs.push(format!("Reached by {}.", count(many, "jump"))),
        }
        if rules.dice_for(cell) != rules.dice {
            let dice = rules.dice(rules.dice_for(cell));
            let verb = if dice.deck.is_some() { "draws from" } else { "throws" };
            paragraphs.push(format!("A player here {verb} {}.", markup.code(&one_line(&dice.to_string()))));
        }
        if rules.safe_cells.contains(cell) {
            paragraphs.push("Pieces do not collide here.".into());
        }
        if !self.compiles() {
            paragraphs.push(markup.emphasis("Statements with faults are left out."));
        }
        paragraphs.join("\n\n")
    }

    /// The text of the handlers that landing on the cell can run, and of those for rolls from this cell in particular.
    fn handlers_at(&self, rules: &Rules, cell: Cell) -> Vec<&str> {
        let handlers = &rules.handlers;
        let on_jump = match rules.jump_at(cell).map(|jump| jump.kind) {
            Some(JumpKind::Snake) => &handlers.snake[..],
            Some(JumpKind::Ladder) => &handlers.ladder[..],
            None => &[],
        };
        let on_land = handlers.land.iter().filter(|_| !rules.board.is_goal(cell));
        let on_roll = handlers.before_roll.iter().chain(&handlers.roll).filter(|handler| handler.cells.is_some());
        let here = on_land.chain(on_jump).chain(on_roll).filter(|handler| handler.applies_at(cell)).take(MOST_SHOWN);
        here.filter_map(|handler| Some(self.text(self.statement_span(handler.site.span())?))).collect()
    }
}

pub(super) fn describe_code(code: Code, markup: Markup) -> String {
    format!("{}\n\n{}", markup.code(code.path()), markup.manual(&code.explanation()))
}

pub(super) fn describe_message(event: &str, markup: Markup) -> Option<String> {
    let (message, name) = Message::ALL.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(event))?;
    let default = &*message.default_text(crate::language::Language::ENGLISH);
    let offered = match message.placeholders() {
        [] => "no placeholders".into(),
        names => join(names.iter().map(|name| markup.code(&format!("{{{name}}}"))), "and"),
    };
    let default = markup.block(&format!("message {name} {}", quote(default)));
    Some(format!("A line of the transcript, with {offered}. By default:\n\n{default}"))
}

//! Words for a token that cannot stand where it does, when nothing shows what was meant.

use super::Rule;
use super::repair::{ParseMode, parse_error, repair};
use super::token::{Token, TokenKind, tokens};
use super::vocabulary::{ACTIONS, CARDS, DECLARATIONS, TEST_STEPS, example, keyword_of, synonym};
use crate::diagnostic::{Code, Diagnostic, closest, join, quoted};
use crate::source::Span;

pub(super) fn syntax(message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(Code::Syntax, message)
}

/// The first token that ends after a byte.
pub(super) fn token_at(statement: &str, at: usize) -> Token<'_> {
    let end = Token { kind: TokenKind::LineEnd, text: "", start: statement.len() };
    tokens(statement).find(|token| token.end() > at).unwrap_or(end)
}

/// The keyword that the first word of a line is a misspelling or a synonym of, unless the line reads as a sentence.
fn declaration_meant_by(statement: &str) -> Option<(&'static str, &'static str)> {
    let mut words = tokens(statement);
    let first = words.next().filter(|_| words.take(2).filter(|token| token.kind == TokenKind::Word).count() < 2)?;
    let alike = DECLARATIONS.iter().map(|&(keyword, _)| keyword);
    let alike = alike.filter(|keyword| first.text.len() > 3 && first.text.to_lowercase().starts_with(&keyword[..1]));
    let meant = synonym(first.text).or_else(|| closest(first.text, alike))?;
    DECLARATIONS.iter().copied().find(|&(keyword, _)| keyword == meant)
}

pub(super) fn unexpected(
    here: Token,
    expected: &[Rule],
    place: Span,
    statement: &str,
    gets_advice: bool,
) -> Diagnostic {
    let word = quoted(here.text);
    if here.start == 0 {
        let (message, help) = if let Some(action) = action_named_by(here) {
            let placed = gets_advice.then(|| on_a_cell(statement)).flatten();
            let placed = quoted(&placed.unwrap_or_else(|| format!("{}: {action}", heading_for(action))));
            let message = format!("{word} is an action, so it needs a cell or an event to belong to");
            (message, format!("say where or when it happens, as in {placed}"))
        } else if let Some(step) = example(TEST_STEPS, here.text) {
            (format!("{word} belongs in a test"), format!("write `test \"a name\" {{ {step} }}`"))
        } else if here.is("card") {
            (format!("{word} belongs in a deck"), "write `deck luck { card \"Tailwind!\": forward 3 }`".into())
        } else if here.text == "}" {
            ("this `}` closes nothing".into(), "remove it, or add the `{` that it belongs to".into())
        } else {
            let advice = match declaration_meant_by(statement) {
                Some((keyword, example)) => format!("did you mean `{keyword}`, as in `{example}`? Comments"),
                None => "rules begin with words such as `board`, `snake`, `ladder`, `cell` or `on`; comments".into(),
            };
            (format!("a rule cannot begin with {word}"), format!("{advice} begin with `#`"))
        };
        return syntax(message).label(place, "not the start of a rule").with_help(help);
    }
    if here.is_misquoted() && expected.contains(&Rule::string) {
        return syntax("a text goes between double quotes").label(place, "these are other marks");
    }
    if here.kind == TokenKind::String && expected.contains(&Rule::string) {
        return syntax("this text has a `\\` that means nothing")
            .label(place, "only `\\\"`, `\\\\` and `\\n` are known")
            .with_help("write `\\\\` for a backslash; in a path, use `/`");
    }
    let before_a_body = [Rule::single, Rule::block, Rule::colon, Rule::open_curly, Rule::string];
    if here.is("at") && expected.iter().all(|rule| before_a_body.contains(rule)) {
        return syntax("only `before roll`, `on roll` and `on land` can be limited with `at`")
            .label(place, "not possible here")
            .with_help("test the cell inside, as in `on snake: if position == 62 { stay }`");
    }
    let earlier: Vec<Token> = tokens(statement).take_while(|token| token.start < here.start).collect();
    let is_a_range = token_at(statement, here.end()).is("..");
    if is_a_range && matches!(earlier[..], [.., choose, _] if choose.is("choose")) {
        return syntax("a number that is chosen needs something to be done with it")
            .label(place, "expected options in braces")
            .with_help("use it as any number, as in `forward choose \"How far?\" 1..3`");
    }
    if expected.contains(&Rule::card) && here.kind != TokenKind::LineEnd {
        return syntax(format!("{word} is in a deck, which holds only cards"))
            .label(place, "expected `card` or `}`")
            .with_help("begin each with `card`, as in `card \"Tailwind!\": forward 3`; put several actions in braces");
    }
    if expected.contains(&Rule::move_action) && example(DECLARATIONS, here.text).is_some() {
        return syntax(format!("{word} begins a rule of its own, so it cannot be inside another"))
            .label(place, "expected an action")
            .with_help("move it out, to a line of its own");
    }
    let found = match here.kind {
        TokenKind::LineEnd | TokenKind::Comment => "the line ends too soon".into(),
        _ if here.text.chars().all(|sign| !sign.is_ascii() && !sign.is_alphanumeric()) => {
            let code = here.text.chars().next().map_or(0, u32::from);
            format!("the character {word} (U+{code:04X}) does not belong here")
        }
        _ => format!("{word} does not belong here"),
    };
    let diagnostic =
        syntax(found).label(place, describe(expected).map_or("here".into(), |what| format!("expected {what}")));
    let is_an_option = expected.contains(&Rule::string) && expected.contains(&Rule::close_curly);
    match if is_an_option { example(ACTIONS, "choose") } else { nearest_example(statement, here.start) } {
        Some(example) => diagnostic.with_help(format!("it is written like `{example}`")),
        None => diagnostic,
    }
}

/// An example of the action that begins with this word, or with snl's word for it.
pub(super) fn action_named_by(word: Token) -> Option<&'static str> {
    example(ACTIONS, word.text).or_else(|| example(ACTIONS, synonym(word.text)?))
}

fn heading_for(action: &str) -> &'static str {
    let picks_dice = token_at(action, 0).is("throw") && !token_at(action, "throw".len()).is("again");
    if picks_dice { "before roll" } else { "cell 12" }
}

/// A stray action as a cell's rule with its other mistakes mended, if that makes one line that parses.
pub(super) fn on_a_cell(action: &str) -> Option<String> {
    let rule = format!("{}: {action}", heading_for(action));
    let mended = if parse_error(&rule, ParseMode::DigitsOnly).is_none() {
        rule
    } else {
        repair(&rule, ParseMode::DigitsOnly)?.mended
    };
    (!mended.contains('\n')).then_some(mended)
}

/// An example of the action, or else the statement, that the byte `at` is in.
fn nearest_example(statement: &str, at: usize) -> Option<&'static str> {
    let mut found = example(DECLARATIONS, tokens(statement).next()?.text);
    let mut heading = tokens(statement).take_while(|token| !token.is_any(&[":", "{"]));
    if token_at(statement, 0).is("on") && heading.any(|token| token.is("times")) {
        found = Some("on roll 6 times 3: cancel turn");
    }
    if token_at(statement, 0).is("deck")
        && tokens(statement).take_while(|token| !token.is("{")).any(|token| token.is("from"))
    {
        return Some("deck quiz from \"quiz.csv\" { first row 2; question A; options B..D; answer E }");
    }
    let mut begins_action = false;
    for token in tokens(statement).take_while(|token| token.start < at) {
        if begins_action {
            found = [ACTIONS, CARDS, TEST_STEPS].iter().find_map(|list| example(list, token.text)).or(found);
        }
        if token.is("ask") {
            found = Some("if ask \"Right?\" 70% { forward 2 }");
        }
        begins_action = matches!(token.text, ":" | "{" | ";" | "\n");
    }
    found
}

/// What the grammar would have taken, in plain words.
pub(super) fn describe(expected: &[Rule]) -> Option<String> {
    if expected.contains(&Rule::kw_hold) || expected.contains(&Rule::move_action) {
        return Some("an action".into());
    }
    let mut things: Vec<String> = vec![];
    let (takes_a_value, in_expression) = (expected.contains(&Rule::value), expected.contains(&Rule::multiply));
    for rule in expected {
        let thing = match rule {
            Rule::kw_not | Rule::throw | Rule::listed_throw | Rule::number | Rule::name if takes_a_value => continue,
            Rule::open_round | Rule::kw_ask | Rule::kw_choose | Rule::kw_spinner if takes_a_value => continue,
            Rule::kw_die | Rule::kw_own | Rule::kw_others if takes_a_value => continue,
            Rule::kw_or | Rule::kw_and | Rule::kw_mod if in_expression => continue,
            Rule::kw_start | Rule::kw_goal => continue,
            Rule::number if expected.contains(&Rule::kw_goal) => "a cell",
            Rule::number => "a number",
            Rule::cells | Rule::places | Rule::cell_range | Rule::listed_range => "a cell",
            Rule::value | Rule::expr | Rule::listed_expr => "a number or a condition",
            Rule::multiply => "an operator",
            // A rule's text is seldom what is missing.
            Rule::string if expected.contains(&Rule::colon) => continue,
            Rule::string if expected.contains(&Rule::close_curly) => "an option in quotes",
            Rule::string => "a text in quotes",
            Rule::constant if expected.len() == 1 => "a name",
            Rule::bound | Rule::listed_bound => "a range such as `1..3`",
            Rule::name | Rule::word => "a name",
            Rule::deck_name => "the name of a deck",
            Rule::card => "`card`",
            Rule::card_part => "a part of a card, such as `answer`",
            Rule::sheet_line => "`question`, `answer`, `options`, `first row` or another part of the sheet",
            Rule::column | Rule::column_range => "a column's letter",
            Rule::dice | Rule::plain_dice => "dice such as `d6`",
            Rule::pattern | Rule::pattern_item => "a roll such as `6`",
            Rule::seat_player => "`player`, `rolls`, `answers`, `choices` or `expect`",
            Rule::EOI | Rule::line_end => "the end of the line",
            Rule::arrow => "`->`",
            Rule::by => "`x`",
            Rule::dots => "`..`",
            Rule::comma => "`,`",
            Rule::colon | Rule::single => "`:`",
            Rule::percent => "`%`",
            Rule::assign => "`=`",
            Rule::open_round => "`(`",
            Rule::close_round => "`)`",
            Rule::open_square => "`[`",
            Rule::close_square => "`]`",
            Rule::open_curly | Rule::block | Rule::cards | Rule::sheet_lines => "`{`",
            Rule::close_curly => "`}`",
            other => match keyword_of(*other) {
                Some(keyword) => &format!("`{keyword}`"),
                None => continue,
            },
        };
        if things.iter().all(|known| known != thing) {
            things.push(thing.into());
        }
    }
    things.sort_by_key(|thing| !thing.starts_with('`'));
    (!things.is_empty()).then(|| join(things, "or"))
}

//! What a row that is under no header says.

use super::rows::TextRow;
use crate::import::{BoardPart, KindWord, Snippet, Words};
use crate::syntax::Number;

#[derive(Clone, Copy)]
pub(super) enum RowKind<'a> {
    Numbers,
    /// `Snakes`, `Number of ladders: 8`, `size 10 x 10`, `snakes 40 7 77 31`.
    Label(BoardPart, Snippet<'a>),
    /// Numbers with a word for their kind: `S,40,7`, `8 52 ladder`, `3,plain`.
    Marked(KindWord, Snippet<'a>),
    Text,
}

impl<'a> RowKind<'a> {
    /// With the numbers of the row.
    pub fn of(row: &TextRow<'a>) -> (RowKind<'a>, Vec<Number>) {
        let all = row.words();
        let numbers: Vec<Number> = all.iter().filter_map(|word| word.number()).collect();
        let fillers = if row.line.text.contains('{') { "from to start end" } else { "from to x by" };
        let is_filler = |word: &Snippet| !numbers.is_empty() && word.is_one_of(fillers) && !all[0].is_one_of("to end");
        let words: Vec<_> = all.iter().copied().filter(|word| word.number().is_none() && !is_filler(word)).collect();
        let are_sides = || numbers.len() == 2 && row.line.without_comment().text.contains(['x', 'X', '×']);
        let row_kind = match words.first() {
            None if are_sides() => RowKind::Label(BoardPart::Cells, row.line),
            None if !numbers.is_empty() => RowKind::Numbers,
            _ if all.is_empty() || words.iter().any(|word| word.begins_like_a_number()) => RowKind::Text,
            _ => RowKind::of_words(row, &words, numbers.len(), all[0].number().is_some()),
        };
        (row_kind, numbers)
    }

    fn of_words(row: &TextRow, words: &[Snippet<'a>], numbers: usize, begins_with_a_number: bool) -> RowKind<'a> {
        let phrase = Words::of(&words.iter().take(12).map(|word| word.text).collect::<Vec<_>>().join(" "));
        let kind_word = words.iter().take(3).find(|word| matches!(Words::of(word.text).kind(), KindWord::Jump(_)));
        let (is_a_count, marked) = (phrase.has("number num count"), RowKind::Marked(phrase.kind(), words[0]));
        let heading = phrase.jump_kind().filter(|_| row.line.text.ends_with(':'));
        match (phrase.board_part(), kind_word) {
            // `Snakes and Ladders` is a title, and so is `Snakes and Ladders 2024`.
            (Some(BoardPart::Jumps(None)), _) if phrase.has("and") && !is_a_count && numbers < 4 => RowKind::Text,
            (Some(BoardPart::Jumps(_)), _) if numbers > 1 && is_a_count => RowKind::Text,
            (Some(BoardPart::Jumps(Some(_))), _) if numbers > 1 && phrase.has("snake ladder chute") => marked,
            (Some(BoardPart::Goal), _) if begins_with_a_number => RowKind::Marked(KindWord::Plain, words[0]),
            (Some(BoardPart::Rule), _) if begins_with_a_number && numbers > 1 => marked,
            (Some(about), _) => RowKind::Label(about, words[0]),
            _ if numbers == 0 => {
                heading.map_or(RowKind::Text, |kind| RowKind::Label(BoardPart::Jumps(Some(kind)), words[0]))
            }
            (_, Some(&word)) if numbers == 2 || words.len() == 1 => RowKind::Marked(Words::of(word.text).kind(), word),
            _ if begins_with_a_number || phrase.kind() == KindWord::Plain && !phrase.has("start end n") => marked,
            _ => RowKind::Text,
        }
    }
}

//! A game on paper: the file, and a preview with what someone who prints it should know.

use serde::Deserialize;
use serde_json::json;

use super::request::text_request;
use super::{Answer, Content, Deadline, Host, Refusal, answer};
use crate::Game;
use crate::ir::Rules;
use crate::render::{self, AnswerPlace, Ink, Paper, PrintOptions, Printout};

text_request!(PrintRequest {
    #[serde(default)]
    format: PrintFormat,
    #[serde(default)]
    paper: Paper,
    #[serde(default)]
    mono: bool,
    #[serde(default)]
    kit: bool,
    #[serde(default)]
    answers: AnswerPlace,
    pages: Option<(u32, u32)>,
    page: Option<usize>,
});

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PrintFormat {
    #[default]
    Svg,
    Png,
    Pdf,
}

impl PrintRequest {
    fn has_pages(&self) -> bool {
        self.format == PrintFormat::Pdf || self.kit || self.pages.is_some()
    }

    fn printout(&self, rules: &Rules) -> Result<Printout, Refusal> {
        let PrintRequest { paper, mono, kit, answers, pages, .. } = *self;
        let options = PrintOptions { paper, mono, kit, answers, sheets: pages.unwrap_or((1, 1)) };
        Ok(match self.has_pages() {
            true => render::Printout::pages(rules, &Default::default(), &options)?,
            false => render::Printout::picture(rules, &Default::default(), Ink::unless_mono(mono))?,
        })
    }

    fn open(&mut self, host: &dyn Host) -> Result<Game, Refusal> {
        Ok(host.open(self.name.take(), std::mem::take(&mut self.rules))?)
    }
}

pub(super) fn print(host: &dyn Host, mut asked: PrintRequest, _: &Deadline) -> Answer {
    let game = asked.open(host)?;
    let (printout, page) = (asked.printout(&game.rules)?, asked.page.unwrap_or(1));
    if asked.page.is_some() && asked.format != PrintFormat::Png {
        return Err(Refusal::bad_request("`page` is for PNG; the other formats hold all pages"));
    }
    if !(1..=printout.page_count()).contains(&page) {
        return Err(Refusal::bad_request(format!("`page` must be from 1 to {}", printout.page_count())));
    }
    let (media_type, bytes) = match asked.format {
        PrintFormat::Svg => ("image/svg+xml", printout.svg().into_bytes()),
        PrintFormat::Png => ("image/png", press::file(host, &printout, Some(page - 1))?),
        PrintFormat::Pdf => ("application/pdf", press::file(host, &printout, None)?),
    };
    Ok(Content { media_type, bytes, new_game: None })
}

pub(super) fn preview(host: &dyn Host, mut asked: PrintRequest, deadline: &Deadline) -> Answer {
    let game = asked.open(host)?;
    let (printout, mut notes) = (asked.printout(&game.rules)?, game.notes_for_drawing(deadline));
    if asked.has_pages() && printout.is_too_fine() {
        notes.push("the cells of this board are tiny; more sheets make it a poster".into());
    }
    notes.extend(if asked.format == PrintFormat::Svg {
        printout.notes.clone()
    } else {
        press::notes(host, &printout)?
    });
    answer(json!({"svg": printout.svg(), "pages": printout.page_count(), "notes": notes}))
}

#[cfg(feature = "print")]
mod press {
    use super::{Host, Printout, Refusal};
    use crate::render::Press;

    /// One page as PNG, or else all as PDF.
    pub fn file(host: &dyn Host, printout: &Printout, page: Option<usize>) -> Result<Vec<u8>, Refusal> {
        let mut press = Press::new(printout).with_painter(host.painter());
        Ok(if let Some(page) = page { press.png(page) } else { press.pdf() }?.bytes)
    }

    pub fn notes(host: &dyn Host, printout: &Printout) -> Result<Vec<String>, Refusal> {
        Ok(Press::new(printout).with_painter(host.painter()).notes())
    }
}

#[cfg(not(feature = "print"))]
mod press {
    use super::{Host, Printout, Refusal};

    pub fn file(_: &dyn Host, _: &Printout, _: Option<usize>) -> Result<Vec<u8>, Refusal> {
        Err(left_out())
    }

    pub fn notes(_: &dyn Host, _: &Printout) -> Result<Vec<String>, Refusal> {
        Err(left_out())
    }

    fn left_out() -> Refusal {
        let message = "this snl was built without PNG and PDF output; install it again with the feature `print`";
        Refusal::new(crate::api::Reason::LeftOut, message)
    }
}

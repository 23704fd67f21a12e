//! Advice to add a statement, as an edit. It goes in the topmost file, which overrules all the others.

use std::sync::Arc;

use super::{Context, Input, compile};
use crate::diagnostic::{Code, Fix};
use crate::ir::{Jump, Rules};
use crate::source::{FileId, NoFiles, Source};
use crate::syntax::{amend, jumps_to_remove};

/// The game after [`Rules::amendment`], if it compiles.
pub(crate) fn amended(rules: &Rules, statement: &str) -> Option<Arc<Rules>> {
    let top = &rules.texts[0];
    let (Fix { span, replacement }, mut text) = (amend(FileId(0), top.text(), statement), top.text().to_string());
    text.replace_range(span.range(), &replacement);
    compile(Input::frozen(Source::new(top.name(), text), rules.texts[1..].to_vec(), &rules.files), &NoFiles).rules
}

impl Context<'_> {
    /// Takes back the advice to `clear` a cell for a jump that does not begin there.
    pub(super) fn check_removals(&mut self, jumps: &[Jump]) {
        for fault in self.diagnostics.iter_mut().filter(|fault| fault.code == Code::Syntax && !fault.fixes.is_empty()) {
            let Some((kind, cells)) = jumps_to_remove(self.sources.text(fault.labels[0].span)) else { continue };
            let of_kind = || jumps.iter().filter(|jump| jump.kind == kind);
            let Some(cell) = cells.into_iter().find(|&cell| of_kind().all(|jump| jump.from.0 != cell)) else {
                continue;
            };
            let other_end = of_kind().find(|jump| jump.to.0 == cell);
            let hint = other_end
                .map_or(String::new(), |jump| format!("; `clear {}` removes the one that ends there", jump.from));
            (fault.help, fault.fixes) = (Some(format!("no {} begins on {cell}{hint}", kind.name())), vec![]);
        }
    }

    /// The edit that adds a statement to one of the layers; 0 is the topmost.
    pub(super) fn amendment(&self, layer: usize, statement: &str) -> Option<Fix> {
        let text = &self.layers.stack[layer].text;
        Some(amend(self.sources.id_of(text)?, text.text(), statement))
    }
}

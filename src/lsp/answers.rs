//! Each request about a document: its parameters to a question for `ide`, and the answer to the protocol's types.

use gen_lsp_types as types;
use lsp_server::ErrorCode;
use serde_json::{Value, json};
use types::{Location, Range, TextDocumentPositionParams, TextEdit};

use super::view::{View, check_size};
use super::wire::{Refusal, parameters};
use crate::ide::{Markup, OutlineItem, OutlineKind, Role};

type Handler = fn(&View, Value) -> Result<Value, Refusal>;

pub(super) fn handler(method: &str) -> Result<Handler, Refusal> {
    Ok(match method {
        "textDocument/hover" => |view, at| Ok(json!(view.hover(parameters(at)?))),
        "textDocument/completion" => |view, at| Ok(json!(view.completions(parameters(at)?))),
        "textDocument/definition" => |view, at| Ok(json!(view.definition(parameters(at)?)?)),
        "textDocument/references" => |view, params| Ok(json!(view.references(parameters(params)?)?)),
        "textDocument/documentHighlight" => |view, at| Ok(json!(view.highlights(parameters(at)?))),
        "textDocument/prepareRename" => |view, at| Ok(json!(view.prepare_rename(parameters(at)?)?)),
        "textDocument/rename" => |view, params| view.rename(parameters(params)?),
        "textDocument/codeAction" => |view, params| Ok(view.quick_fixes(parameters(params)?).into()),
        "textDocument/documentSymbol" => |view, _| view.outline(),
        "textDocument/formatting" => |view, _| Ok(json!(view.formatting())),
        "textDocument/semanticTokens/full" => |view, _| Ok(json!(view.semantic_tokens())),
        _ => return Err(Refusal(ErrorCode::MethodNotFound, format!("snl does not offer `{method}`"))),
    })
}

fn content(markup: Markup, value: String) -> types::MarkupContent {
    let kind = match markup {
        Markup::Plain => types::MarkupKind::PlainText,
        Markup::Markdown => types::MarkupKind::Markdown,
    };
    types::MarkupContent { kind, value }
}

impl View<'_> {
    fn hover(&self, at: TextDocumentPositionParams) -> Option<types::Hover> {
        let markup = self.editor.hover_markup;
        let (span, text) = self.revision.hover(self.offset(at.position), markup)?;
        Some(types::Hover { contents: content(markup, text).into(), range: Some(self.finder().range(span.range())) })
    }

    fn completions(&self, at: TextDocumentPositionParams) -> Vec<types::CompletionItem> {
        let markup = self.editor.completion_markup;
        let (typed, completions) = self.revision.completions(self.offset(at.position), markup);
        let range = self.finder().range(typed.range());
        let items = completions.into_iter().enumerate().map(|(index, completion)| types::CompletionItem {
            kind: Some(self.editor.completion_kind(match completion.role {
                Role::Keyword => types::CompletionItemKind::Keyword,
                Role::Effect => types::CompletionItemKind::Function,
                Role::Constant => types::CompletionItemKind::Constant,
                Role::Choice => types::CompletionItemKind::EnumMember,
                _ => types::CompletionItemKind::Variable,
            })),
            detail: completion.detail,
            documentation: completion.documentation.map(|text| match markup {
                Markup::Plain => text.into(),
                Markup::Markdown => content(markup, text).into(),
            }),
            sort_text: Some(format!("{index:05}")),
            text_edit: Some(TextEdit { range, new_text: completion.text.clone() }.into()),
            label: completion.text,
            ..types::CompletionItem::default()
        });
        items.collect()
    }

    fn definition(&self, at: TextDocumentPositionParams) -> Result<Option<Location>, Refusal> {
        let place = self.revision.definition(self.offset(at.position)).map(|span| self.revision.file_range(span));
        Ok(self.locations(place.as_slice())?.pop())
    }

    fn references(&self, params: types::ReferenceParams) -> Result<Vec<Location>, Refusal> {
        let offset = self.offset(params.text_document_position_params.position);
        let mentions = self.revision.references(offset, || self.workspace.neighbours(self.revision)).into_iter();
        let wanted = mentions.filter(|&(_, declares)| !declares || params.context.include_declaration);
        self.locations(&wanted.map(|(place, _)| place).collect::<Vec<_>>())
    }

    fn highlights(&self, at: TextDocumentPositionParams) -> Vec<types::DocumentHighlight> {
        use types::DocumentHighlightKind::{Text, Write};
        let mut finder = self.finder();
        let mentions = self.revision.highlights(self.offset(at.position)).into_iter();
        let highlights = mentions.map(|(span, declares)| types::DocumentHighlight {
            range: finder.range(span.range()),
            kind: Some(if declares { Write } else { Text }),
        });
        highlights.collect()
    }

    fn prepare_rename(&self, at: TextDocumentPositionParams) -> Result<Range, Refusal> {
        let name = self.revision.renamable_at(self.offset(at.position)).map_err(Refusal::failed)?;
        Ok(self.finder().range(name.span.range()))
    }

    fn rename(&self, params: types::RenameParams) -> Result<Value, Refusal> {
        let (offset, name) = (self.offset(params.text_document_position_params.position), params.new_name.trim());
        let places = self.revision.rename(offset, name, || self.workspace.neighbours(self.revision));
        let places = places.map_err(Refusal::failed)?;
        check_size(places.len(), name.len())?;
        Ok(self.workspace_edit(&self.locations(&places)?, name))
    }

    fn outline(&self) -> Result<Value, Refusal> {
        let (items, mut finder) = (self.revision.outline(), self.finder());
        check_size(items.len(), if self.editor.nests_symbols { 0 } else { self.document.uri.0.len() })?;
        let symbol = |OutlineItem { name, detail, kind, statement, focus }| {
            let kind = self.editor.symbol_kind(match kind {
                OutlineKind::Setting => types::SymbolKind::Property,
                OutlineKind::Cells => types::SymbolKind::Field,
                OutlineKind::Effect => types::SymbolKind::Function,
                OutlineKind::Counter => types::SymbolKind::Variable,
                OutlineKind::Constant => types::SymbolKind::Constant,
                OutlineKind::Deck => types::SymbolKind::Array,
                OutlineKind::Handler => types::SymbolKind::Event,
                OutlineKind::Test => types::SymbolKind::Method,
            });
            let (range, focus) = (finder.range(statement.range()), finder.range(focus.range()));
            match self.editor.nests_symbols {
                true => json!({
                    "name": name, "detail": detail.unwrap_or_default(), "kind": kind, "range": range, "selectionRange": focus,
                }),
                false => json!({"name": name, "kind": kind, "location": {"uri": self.document.uri, "range": range}}),
            }
        };
        Ok(items.into_iter().map(symbol).collect())
    }

    fn formatting(&self) -> Vec<TextEdit> {
        let edit = self.revision.format().map(|edit| TextEdit {
            range: self.finder().range(edit.span.range()),
            new_text: self.workspace.with_line_ends(self.revision.edited(), &edit.replacement),
        });
        edit.into_iter().collect()
    }

    fn semantic_tokens(&self) -> types::SemanticTokens {
        let (mut finder, mut previous) = (self.finder(), types::Position::default());
        let data = self.revision.colours().into_iter().filter_map(|highlight| {
            let (token_type, token_modifiers_bitset) = self.editor.token_code(highlight.role, highlight.declares)?;
            let Range { start, end } = finder.range(highlight.range);
            let before = std::mem::replace(&mut previous, start);
            Some(types::SemanticToken {
                delta_line: start.line - before.line,
                delta_start: start.character - if start.line == before.line { before.character } else { 0 },
                length: end.character - start.character,
                token_type,
                token_modifiers_bitset,
            })
        });
        types::SemanticTokens { result_id: None, data: data.collect() }
    }
}

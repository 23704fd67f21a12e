//! The texts of a base's jumps, which go on new jumps of the same kind.

use super::design::NewJump;
use crate::ir::{Cell, JumpKind, Rules};

#[derive(Default)]
pub(super) struct JumpTexts(Vec<(JumpKind, Cell, String)>);

impl JumpTexts {
    /// Those that `old` has and `bare` has lost, in the order of their cells.
    pub fn of(old: &Rules, bare: &Rules) -> JumpTexts {
        let text = |jump: &crate::ir::Jump| {
            let text = old.label_at(jump.from).filter(|&text| bare.label_at(jump.from) != Some(text))?;
            Some((jump.kind, jump.from, text.into()))
        };
        JumpTexts(old.jumps.iter().filter_map(text).collect())
    }

    pub fn count(&self, kind: JumpKind) -> usize {
        self.0.iter().filter(|text| text.0 == kind).count()
    }

    /// The text of each of these jumps, which are of one kind and in order; and the texts that are left over.
    /// Texts keep their order along the board. A jump that has stayed where it was keeps its own.
    pub fn share(&self, kind: JumpKind, jumps: &[&NewJump], stayed: &[NewJump]) -> (Vec<Option<&str>>, Vec<&str>) {
        let has_stayed = |cell: Cell| stayed.iter().any(|jump| jump.from == cell);
        let (own, mut free): (Vec<_>, Vec<_>) =
            self.0.iter().filter(|text| text.0 == kind).partition(|text| has_stayed(text.1));
        let mut given: Vec<_> =
            jumps.iter().map(|jump| own.iter().find(|text| text.1 == jump.from).map(|text| text.2.as_str())).collect();
        let open: Vec<usize> = (0..jumps.len()).filter(|&index| !has_stayed(jumps[index].from)).collect();
        let left_over = free.split_off(free.len().min(open.len()));
        for (index, text) in free.iter().enumerate() {
            given[open[(2 * index + 1) * open.len() / (2 * free.len())]] = Some(&text.2);
        }
        (given, left_over.into_iter().map(|text| text.2.as_str()).collect())
    }
}

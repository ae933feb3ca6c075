//! The plain breadth-first search, over nodes of any kind.

use std::mem;

use crate::grid::Worklist;

/// Gives `visit` each of `starts`, which are at level 0, then each node that it adds to the next
/// level, and so on. It is for `visit` to keep marks, and it stops the search by giving a result.
#[inline(always)]
pub(crate) fn breadth_first<N: Copy + Default, T>(
    starts: impl IntoIterator<Item = N>,
    mut visit: impl FnMut(N, usize, &mut Worklist<N>) -> Option<T>,
) -> Option<T> {
    let (mut now, mut next) = (Worklist::default(), Worklist::default());
    starts.into_iter().for_each(|start| next.push(start));
    for level in 0.. {
        mem::swap(&mut now, &mut next);
        let nodes = now.take_all();
        if nodes.is_empty() {
            break;
        }
        for &node in nodes {
            if let Some(result) = visit(node, level, &mut next) {
                return Some(result);
            }
        }
    }
    None
}

//! What each symbol costs.

use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

use super::options::CostLegend;
use super::symbol_rules::SymbolRules;
use crate::error::{Error, ErrorKind};
use crate::grid::{Costs, Terrain, ones, vector_level};
use crate::maze::table::{Meaning, Symbol, Table};
use crate::maze::{map::too_dear, spelling};
use crate::quoted::Quoted;

/// The cost of each cell of `table`, whose symbols have their meanings. It takes the table's numbers.
pub(super) fn terrain(
    table: &mut Table,
    given: &CostLegend,
    rules: &SymbolRules,
) -> Result<Terrain, Error> {
    let is_cost = |it: &f64| (0.0..f64::INFINITY).contains(it);
    if let Some(bad) = given.symbols.iter().find(|it| !is_cost(&it.cost)) {
        let symbol = Quoted::new(&bad.symbol);
        let why = format!("the cost of {symbol} is negative or no number");
        return Err(ErrorKind::Symbols.because(why));
    }
    let shape = table.shape();
    let mut costs = table.numbers.take().unwrap_or_else(Costs::new);
    costs.grow(shape);
    // A wall has a cost too, in case it is named as an end.
    let cost_of = |symbol: &Symbol| {
        let own = spelling::number(&symbol.text).filter(|&it| rules.has_values && it > 0.0);
        let cost = rules.given_cost(&symbol.text).or(own.filter(is_cost));
        cost.filter(|_| symbol.meaning != Meaning::Wall)
            .unwrap_or(1.0)
    };
    let is_priced = |it: &Symbol| it.count > 0 && it.text != Table::OTHER_NUMBER;
    let indices = table.indices(is_priced).into_iter();
    let each = Vec::from_iter(table.symbols().filter(|it| is_priced(it)).map(cost_of));
    each.iter().for_each(|&cost| costs.admit(cost));
    match &mut costs {
        Costs::Bytes(bytes) => {
            let runs = bytes.as_chunks_mut::<64>().0;
            dispatch!(vector_level(), simd => table.scan(indices, #[inline(always)] |which, first, words| {
                let cost = u8x64::splat(simd, each[which] as u8);
                for (run, &word) in runs[first..].iter_mut().zip(words) {
                    let old = u8x64::load_array_ref(simd, run);
                    mask8x64::from_bitmask(simd, word).select(cost, old).store_array(run);
                }
            }));
        }
        Costs::Floats(floats) => {
            table.scan(indices, |which, first, words| {
                ones(words.iter().copied()).for_each(|bit| floats[64 * first + bit] = each[which])
            });
            let most = Costs::most(shape);
            if floats.iter().any(|&cost| cost > most) {
                return Err(too_dear(most));
            }
        }
    }
    Ok(costs.into())
}

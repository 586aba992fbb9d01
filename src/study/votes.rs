use super::{Fit, Goal, Xy};

/// f at one place, as the support vectors' votes and b.
pub struct Votes {
    /// Each support vector's term αyK(xᵢ, x) and its index among the members, the loudest first.
    pub terms: Vec<(f64, usize)>,
    /// Their sum, plus b.
    pub f: f64,
}

impl Votes {
    /// The votes at a place in the data.
    pub fn new(fit: &Fit, at: Xy) -> Self {
        let input = if let Goal::Regression(_) = fit.goal { [at[0], 0.0] } else { at };
        let term = |k: usize| fit.members[k].weight * fit.kernel.value(fit.members[k].input, input);
        let voters = (0..fit.members.len()).filter(|&k| fit.members[k].weight != 0.0);
        let mut terms: Vec<(f64, usize)> = voters.map(|k| (term(k).abs(), k)).collect();
        let size = terms.iter().map(|&(size, _)| size).sum::<f64>() + fit.b.abs();
        super::sort_descending(&mut terms);
        terms.iter_mut().for_each(|(vote, k)| *vote = term(*k));
        let f = terms.iter().map(|&(vote, _)| vote).sum::<f64>() + fit.b;
        // On the boundary the votes cancel, but for rounding.
        Self { terms, f: if f.abs() <= 1e-13 * size { 0.0 } else { f } }
    }
}

//! Convex hulls in the kernel's feature space.

mod cone;
mod separability;

pub(super) use cone::Columns;
pub(crate) use separability::Witness;
pub(super) use separability::find_witness;
#[cfg(feature = "lab")]
pub(super) use separability::search_work;

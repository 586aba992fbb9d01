//! What features draw on the main plot. A layer is a function in its feature's file, listed here.
//! It checks for itself whether it is wanted, and adds its own legend entries and labels.

use super::Plot;
use crate::plot::Figure;

type Layer = fn(&mut Figure, &Plot);

/// Over the shading and the grid; beneath the boundary and the points.
pub(super) const UNDER: &[Layer] = &[
    // One to a line.
    super::test::test_points,
    super::test::other_fits,
    super::geometry::hulls,
    super::study::under,
];

/// Over the points; beneath the legend and the labels.
pub(super) const OVER: &[Layer] = &[
    // One to a line.
    super::geometry::means,
    super::study::over,
];

//! Reading labelled points from tables.

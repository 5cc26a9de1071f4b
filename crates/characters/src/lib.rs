//! Character frameworks: point pools, rolled scores, modifiers, lists and rules.

#pragma once

// How one call divides its budget. Each is the share, of what is left, that a phase may take; what a phase
// does not use goes to those after it.
namespace explore::detail::share_for {

/// A proof of class probabilities leaves time for the estimate that stands in if it fails.
inline constexpr double proving_probabilities = 0.8;
/// In many features, the proofs that end at all mostly end soon.
inline constexpr double proof_before_estimate = 0.1;
inline constexpr double estimate_before_proof = 0.6;
/// Most vertex sums end within this. One that does not first makes way for bounds on boxes.
inline constexpr double quick_vertex_sum = 0.1;
/// Bounds on boxes are then an insurance, in few features, and the likely answer in many.
inline constexpr double boxes_in_few_features = 0.2;
inline constexpr double boxes_in_many_features = 0.6;
/// Measuring cell by cell leaves a little for boxes, which prove more if it does not end.
inline constexpr double measuring_cells = 0.8;
/// One search may show that all the terms of a mixture have one class, but more often it does not.
inline constexpr double one_class_throughout = 0.2;
/// Finding the feature to integrate along must not cost more samples than it saves.
inline constexpr double sampling_pilot = 0.05;

/// Under discrete rules, no one box may use up the budget before any valid point is known.
inline constexpr double relaxed_search = 0.5;
/// The nearest of several answers matters as much as all the others together.
inline constexpr double first_of_several = 0.5;
/// Each further counterfactual takes several searches.
inline constexpr double further_counterfactual = 0.3;
/// One level of a range that cannot be decided must leave time for easier ones.
inline constexpr double level_of_a_range = 0.4;
/// A trade-off has a few searches of like cost.
inline constexpr double trade_off_step = 0.4;
/// The feature-wise distances, where they share a budget with the nearest boundary.
inline constexpr double featurewise = 0.5;

/// An anchor of lower precision spends most on volumes, and this on the pure box that it starts from.
inline constexpr double pure_box_of_loose_anchor = 0.3;
/// A pure box: half for a first proven one, and half for pushing its sides.
inline constexpr double first_anchor_box = 0.5;
/// Of that first half. A failed proof is followed by a smaller, easier one.
inline constexpr double guessing_anchor = 0.4;
inline constexpr double proving_anchor_guess = 0.3;
inline constexpr double mending_anchor_guess = 0.1;
/// Each round of short pushes leaves most for the last, which alone shows that no side can move.
inline constexpr double short_anchor_pushes = 0.3;
/// A looser box: samples only propose, and a volume that is too low must be followed by another.
inline constexpr double proposing_loose_anchors = 0.25;
inline constexpr double measuring_loose_anchor = 0.5;

/// Exact Shapley values leave time to sample the background rows that they did not reach.
inline constexpr double exact_shapley = 0.9;
/// The outputs at the background's rows. If they take longer, so would exact values, and samples need the
/// rest.
inline constexpr double background_outputs = 0.4;
/// LIME's samples leave time for the fit and the fidelity. In many features the fit costs as much as they do.
inline constexpr double lime_samples_in_few_features = 0.8;
inline constexpr double lime_samples_in_many_features = 0.4;
inline constexpr double lime_fit = 0.7;

/// Of a whole model's property. The rows may give the verdict, but cannot prove it.
inline constexpr double rows_of_a_property = 0.4;
/// The verdict matters more than all that follows it.
inline constexpr double verdict = 0.8;
/// A plausible witness, and then the rule, each leave most for the effect.
inline constexpr double describing_a_violation = 0.3;

}  // namespace explore::detail::share_for

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "explore/data/row.hpp"
#include "explore/explainers/evaluate.hpp"
#include "explore/regions/regions.hpp"
#include "explore/sensitivity/boundaries.hpp"
#include "explore/sensitivity/interactions.hpp"
#include "explore/sensitivity/range.hpp"
#include "explore/study/findings.hpp"

namespace explore {
namespace detail {
struct Inquiry;
}

/// A Study's findings for one row. Those that the question did not ask for are empty.
struct Answer : Findings<double> {
  Row row;
  Index class_index = 0;
  Vector<double> confidence;  ///< Under cuts, that in the model's own two classes.
  Vector<double> scores;      ///< For `predict`: the model's own, whatever the decision rule.
  std::vector<NearestBoundary<double>> by_class;
  std::optional<Boundaries<double>> boundaries;
  std::optional<Interactions<double>> interactions;
  std::optional<RegionCount> regions;
  std::vector<Piece<double>> polytopes;
  /// Not for users. The study and the request, so that an answer can be presented by itself.
  std::shared_ptr<const detail::Inquiry> inquiry;
  std::vector<Index> varied;    ///< With `probabilities`: the features that differ within the neighbourhood.
  std::optional<bool> agrees;   ///< With the row's reference answer, if it has one.
  std::optional<double> value;  ///< A regressor's. Without cuts, `class_index` is 0 and means nothing.
  std::optional<OutputRange<double>> range;
  /// Not for users. In an audit, the SHAP values against the favoured rows.
  std::optional<ShapValues<double>> against_favoured;
};

/// The scores of one explainer: "explore", "lime" or "rolex".
struct MethodEvaluation : Evaluation {
  std::string method;
  std::shared_ptr<const detail::Inquiry> inquiry;  ///< Not for users.
};

}  // namespace explore

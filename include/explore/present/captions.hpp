#pragma once

#include <string>
#include <vector>

#include "explore/present/cells.hpp"
#include "explore/study/findings.hpp"

// The titles and figures in pictures.
namespace explore::detail {

template <std::floating_point Scalar>
[[nodiscard]] std::string name_of(const Features<Scalar>& features, Index i) {
  return features[i].name.empty() ? concat("feature ", i) : features[i].name;
}

template <std::floating_point Scalar>
[[nodiscard]] Names names_of(const Features<Scalar>& features) {
  Names names;
  for (Index i = 0; i < std::ssize(features); ++i) names.push_back(name_of(features, i));
  return names;
}

/// A bare number would be taken for a value.
template <std::floating_point Scalar>
[[nodiscard]] std::string class_title(const PreparedModel<Scalar>& model, Index k) {
  const std::string& name = model.classes().at(k);
  return name.find_first_not_of("-.0123456789") == std::string::npos ? "class " + name : name;
}

template <std::floating_point Scalar>
[[nodiscard]] std::vector<std::string> class_titles(const PreparedModel<Scalar>& model) {
  std::vector<std::string> titles;
  for (Index k = 0; k < std::ssize(model.classes()); ++k) titles.push_back(class_title(model, k));
  return titles;
}

template <std::floating_point Scalar>
[[nodiscard]] std::string typeset_value(const Feature<Scalar>& feature, Scalar value) {
  const std::string text = value_text(feature, value);
  return feature.kind == FeatureKind::category ? text : typeset(text);
}

template <std::floating_point Scalar>
[[nodiscard]] std::string significant(Scalar value, int digits = 3) {
  return typeset(rounded(static_cast<double>(value), digits));
}

template <std::floating_point Scalar>
[[nodiscard]] std::string headline(const PreparedModel<Scalar>& model, const Findings<Scalar>& f) {
  const Index own = predict(model, f.x);
  return concat(f.name, " is predicted ", class_title(model, own),
                !f.true_class          ? ""
                : *f.true_class == own ? ", its true class"
                                       : ", but its true class is " + model.classes()[*f.true_class]);
}

template <std::floating_point Scalar>
[[nodiscard]] std::string held_values(const Features<Scalar>& features, const Vector<Scalar>& x,
                                      Index horizontal, Index vertical) {
  std::vector<std::string> held;
  for (Index i = 0; i < x.size(); ++i) {
    if (i != horizontal && i != vertical)
      held.push_back(concat(name_of(features, i), "\u00A0=\u00A0", typeset_value(features[i], x[i])));
  }
  return held.empty() ? "The model has no other features." : concat("The slice holds ", listed(held, 8), ".");
}

/// The distance to the nearest boundary, for a list of rows. Unless it is exact, it is a bound.
template <std::floating_point Scalar>
[[nodiscard]] std::string distance_text(const Findings<Scalar>& f) {
  if (!f.nearest) return "–";
  if (f.nearest->status == Status::none) return "none";
  if (!f.nearest->boundary)
    return "≥ " + rounded(static_cast<double>(f.nearest->lower_bound), 2, Rounding::down);
  const auto distance = static_cast<double>(f.nearest->boundary->distance);
  return f.nearest->status == Status::exact ? rounded(distance, 2)
                                            : "≤ " + rounded(distance, 2, Rounding::up);
}

/// Class k's share of the neighbourhood. `space` follows the sign of an estimate.
template <std::floating_point Scalar>
[[nodiscard]] std::string share_text(const ClassProbabilities<Scalar>& shares, Index k,
                                     std::string_view space = " ") {
  const std::string share = brief_percent(static_cast<double>(shares.probabilities[k]));
  return shares.status == Status::exact ? share : concat("≈", space, share);
}

/// The proven bounds of class k's share, or else its error. Empty if it is exact.
template <std::floating_point Scalar>
[[nodiscard]] std::string share_doubt(const ClassProbabilities<Scalar>& shares, Index k) {
  if (shares.status == Status::exact) return "";
  if (shares.status == Status::bounded && k < shares.lower.size() && k < shares.upper.size()) {
    return concat(brief_percent(static_cast<double>(shares.lower[k]), Rounding::down), "\u00A0to\u00A0",
                  brief_percent(static_cast<double>(shares.upper[k]), Rounding::up));
  }
  return concat("±", rounded(100 * static_cast<double>(shares.error), 2), "\u00A0points");
}

/// Completes "... left the blank part undrawn".
[[nodiscard]] constexpr std::string_view limit_in_words(Stop stop) {
  if (stop == StopReason::time) return "The time limit";
  if (stop == StopReason::cells) return "The limit on cells";
  if (stop == StopReason::capacity) return "The model's size";
  return stop == StopReason::arithmetic ? "Rounding" : "An early stop";
}

}  // namespace explore::detail

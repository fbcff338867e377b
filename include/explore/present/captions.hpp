#pragma once

#include <algorithm>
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

/// A sentence on the features that are not `shown`. `subject` holds them.
template <std::floating_point Scalar>
[[nodiscard]] std::string held_values(const Features<Scalar>& features, const Vector<Scalar>& x,
                                      const std::vector<Index>& shown,
                                      std::string_view subject = "The slice") {
  std::vector<std::string> held;
  for (Index i = 0; i < x.size(); ++i) {
    if (std::count(shown.begin(), shown.end(), i) == 0)
      held.push_back(concat(name_of(features, i), "\u00A0=\u00A0", typeset_value(features[i], x[i])));
  }
  return held.empty() ? "The model has no other features." : concat(subject, " holds ", listed(held, 8), ".");
}

/// The positions of the entries that are not 0, the largest first.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<Index> by_weight(const Vector<Scalar>& direction) {
  std::vector<Index> order;
  for (Index i = 0; i < direction.size(); ++i) {
    if (direction[i] != 0) order.push_back(i);
  }
  std::stable_sort(order.begin(), order.end(),
                   [&](Index a, Index b) { return std::abs(direction[a]) > std::abs(direction[b]); });
  return order;
}

/// "0.82 age − 0.41 income + 3 more", for a direction of unit length.
template <std::floating_point Scalar>
[[nodiscard]] std::string mix_text(const Features<Scalar>& features, const Vector<Scalar>& direction) {
  constexpr std::size_t most_letters = 56;
  const std::vector<Index> order = by_weight(direction);
  std::string text;
  for (std::size_t k = 0; k < order.size(); ++k) {
    const auto weight = static_cast<double>(direction[order[k]]);
    const std::string_view sign = weight < 0 ? (k == 0 ? "−" : " − ") : (k == 0 ? "" : " + ");
    const std::string size =
        order.size() == 1 ? "" : formatted(std::abs(weight), std::chars_format::fixed, 2) + " ";
    const std::string term = concat(sign, size, name_of(features, order[k]));
    if (k > 0 && (text.size() + term.size() > most_letters || std::abs(weight) < 0.005))
      return concat(text, " + ", order.size() - k, " more");
    text += term;
  }
  return text;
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

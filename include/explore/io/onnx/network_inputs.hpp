#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "explore/io/onnx/category_tables.hpp"
#include "explore/model/network.hpp"

namespace explore::detail::onnx {

/// How a network reads the user's features: its encoding, and the first layer's weights to go with that.
template <std::floating_point Scalar>
class NetworkInputs {
 public:
  /// `units` are in the order of their features, and `weights` has a column for each.
  NetworkInputs(Circuit& circuit, std::span<const Index> units, const Matrix<Scalar>& weights)
      : circuit_(circuit),
        tables_(circuit),
        features_(circuit.columns().features<Scalar>()),
        weights_(weights.rows(), weights.cols()) {
    for (Index first = 0, count = 0; first < std::ssize(units); first += count) {
      const Index feature = feature_of(units[first]);
      count = 1;
      while (first + count < std::ssize(units) && feature_of(units[first + count]) == feature) ++count;
      if (features_[feature].kind == FeatureKind::category && count > std::max(many_levels, weights.rows())) {
        add_by_neuron(units.subspan(first, count), weights.middleCols(first, count));
        continue;
      }
      for (Index k = first; k < first + count; ++k) {
        weights_.col(std::ssize(encoding_)) = weights.col(k);
        encoding_.push_back(input_of(units[k]));
      }
    }
  }

  /// Without weights: each unit is one input.
  NetworkInputs(Circuit& circuit, std::span<const Index> units)
      : circuit_(circuit), tables_(circuit), features_(circuit.columns().features<Scalar>()) {
    for (const Index unit : units) encoding_.push_back(input_of(unit));
  }

  /// Each accepts what all its inputs do.
  [[nodiscard]] const Features<Scalar>& features() const { return features_; }
  [[nodiscard]] const std::vector<EncodedInput<Scalar>>& encoding() const { return encoding_; }
  [[nodiscard]] Matrix<Scalar> weights() const { return weights_.leftCols(std::ssize(encoding_)); }

 private:
  /// Up to here, a table for each one-hot column is small, and the network keeps the shape that it has in its
  /// file.
  static constexpr Index many_levels = 256;

  [[nodiscard]] Index column_of(Index unit) const { return circuit_.units()[unit].column; }
  [[nodiscard]] Index feature_of(Index unit) const { return circuit_.columns()[column_of(unit)].feature; }

  /// NaN if the unit has no value then, and so its feature must not be missing.
  [[nodiscard]] double if_missing(Index unit) {
    double value = circuit_.columns().if_missing(column_of(unit)).value_or(missing<double>);
    if (!std::isfinite(value)) value = circuit_.units()[unit].if_missing;
    if (std::isfinite(value)) return value;
    features_[feature_of(unit)].accepts_missing = false;
    return missing<double>;
  }

  /// 0 if the unit has no value then, and so its feature takes no new category.
  [[nodiscard]] double if_unknown(Index unit) {
    const std::optional<double> value = tables_.of(column_of(unit)).unknown;
    if (value && std::isfinite(*value)) return *value;
    features_[feature_of(unit)].accepts_unknown = false;
    return 0;
  }

  [[nodiscard]] const CategoryTable& table_of(Index unit) {
    const CategoryTable& table = tables_.of(column_of(unit));
    const auto finite = [](const CategoryTable::Entry& entry) { return std::isfinite(entry.value); };
    if (!std::isfinite(table.usual) || !std::all_of(table.listed.begin(), table.listed.end(), finite)) {
      fail(detail::mention(features_, feature_of(unit)),
           " has a category that gives no number. Encode it before the model reads it.");
    }
    return table;
  }

  [[nodiscard]] EncodedInput<Scalar> input_of(Index unit) {
    EncodedInput<Scalar> input{.feature = feature_of(unit),
                               .if_missing = static_cast<Scalar>(if_missing(unit))};
    const Feature<Scalar>& feature = features_[input.feature];
    if (feature.kind != FeatureKind::category) return input;
    circuit_.memory().add(std::ssize(feature.categories), sizeof(Scalar));
    Numbers values = table_of(unit).in_full(std::ssize(feature.categories));
    values.push_back(if_unknown(unit));
    input.by_category.assign(values.begin(), values.end());
    return input;
  }

  /// Gives each neuron one input, which holds all that the feature adds to it. For n levels that takes n
  /// numbers a neuron, where the tables of n one-hot columns would take n * n.
  void add_by_neuron(std::span<const Index> units, const Matrix<Scalar>& weights) {
    const Index feature = feature_of(units.front());
    const Index levels = std::ssize(features_[feature].categories);
    const Index neurons = weights.rows();
    circuit_.memory().add(levels, neurons * Index{sizeof(double)});
    Matrix<double> sums = Matrix<double>::Zero(neurons, levels + 1);  // The last is for a new category.
    Vector<double> usual = Vector<double>::Zero(neurons);
    Vector<double> absent = Vector<double>::Zero(neurons);
    for (Index k = 0; k < std::ssize(units); ++k) {
      const Vector<double> weight = weights.col(k).template cast<double>();
      const CategoryTable& table = table_of(units[k]);
      circuit_.work().add(std::ssize(table.listed), neurons);
      for (const auto& [category, value] : table.listed) sums.col(category) += (value - table.usual) * weight;
      usual += table.usual * weight;
      sums.col(levels) += if_unknown(units[k]) * weight;
      absent += if_missing(units[k]) * weight;
    }
    sums.leftCols(levels).colwise() += usual;
    for (Index neuron = 0; neuron < neurons; ++neuron) {
      const Vector<double> values = sums.row(neuron);
      weights_.col(std::ssize(encoding_)) = Vector<Scalar>::Unit(neurons, neuron);
      encoding_.push_back({.feature = feature,
                           .by_category = std::vector<Scalar>(values.begin(), values.end()),
                           .if_missing = static_cast<Scalar>(absent[neuron])});
    }
  }

  Circuit& circuit_;
  CategoryTables tables_;
  Features<Scalar> features_;
  std::vector<EncodedInput<Scalar>> encoding_;
  Matrix<Scalar> weights_;  ///< Has room for an input for each unit.
};

}  // namespace explore::detail::onnx

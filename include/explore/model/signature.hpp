#pragma once

#include <string>
#include <utility>
#include <vector>

#include "explore/core/feature.hpp"

namespace explore::detail {

/// What a model takes and gives: its features and the names of its classes. Their counts never change.
template <std::floating_point Real>
class Signature {
 public:
  using Scalar = Real;

  [[nodiscard]] const std::vector<Feature<Scalar>>& features() const { return features_; }
  [[nodiscard]] const std::vector<std::string>& classes() const { return classes_; }

  /// Replaces names, ranges, kinds and allowed changes. The model reads the same numbers as before.
  /// @throws Error if a feature that the model reads as a category would become a number.
  void set_features(std::vector<Feature<Scalar>> features) {
    check_size(features_, std::ssize(features), "the list of features");
    check_features(features);
    for (Index i = 0; i < std::ssize(features); ++i) {
      if (read_as_category_[i] && features[i].kind != FeatureKind::category)
        fail("the model reads ", mention(features, i), " as a category. Leave its kind as it is.");
    }
    features_ = std::move(features);
  }

  void set_classes(std::vector<std::string> classes) {
    if (classes.size() != classes_.size()) {
      fail(classes.size(), " class names were given, but the model has ", classes_.size(),
           " classes. Give one for each, in output order.");
    }
    classes_ = std::move(classes);
  }

 protected:
  /// Classes without names are called "0", "1", ...
  Signature(std::vector<Feature<Scalar>> features, Index class_count, std::vector<std::string> classes)
      : features_(std::move(features)), read_as_category_(features_.size()) {
    check_features(features_);
    if (features_.empty()) fail("the model has no features. Give it at least one.");
    if (class_count < 2) fail("the model has ", class_count, " classes. A classifier needs at least two.");
    for (Index k = 0; k < class_count; ++k) classes_.push_back(concat(k));
    if (!classes.empty()) set_classes(std::move(classes));
  }

  /// From now on the feature stays a category, if it is one: no geometry holds between its codes.
  void read_as_category(Index i) { read_as_category_[i] = features_[i].kind == FeatureKind::category; }

 private:
  std::vector<Feature<Scalar>> features_;
  std::vector<bool> read_as_category_;
  std::vector<std::string> classes_;
};

}  // namespace explore::detail

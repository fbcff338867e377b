#pragma once

#include <optional>
#include <vector>

#include "explore/data/coding.hpp"

namespace explore {

/// The two ends of one feature in a box. They are equal for a category.
struct Span {
  Value lower{};
  Value upper{};
};

/// A box in the user's terms, with an entry for each feature. An empty entry leaves it at the instance's
/// value.
using Spans = std::vector<std::optional<Span>>;

namespace detail {

/// Spans, checked and coded.
class GivenBox {
 public:
  GivenBox(const Features<double>& features, const Spans& spans, const OptionNames& names) {
    const std::string option = names("box");
    check_one_each(option, spans.size(), features);
    lower_.x = upper_.x = Vector<double>::Constant(std::ssize(spans), missing<double>);
    Vector<double> any_instance(std::ssize(spans));
    for (Index i = 0; i < std::ssize(spans); ++i) {
      any_instance[i] = features[i].kind == FeatureKind::category ? features[i].code(0) : 0;
      is_given_.push_back(spans[i].has_value());
      if (!spans[i]) continue;
      Feature<double> feature = features[i];
      if (spans[i]->lower != spans[i]->upper) feature.missing_values.clear();  // An end is just a number.
      set_from_option(option, lower_, i, feature, spans[i]->lower, {.option = names});
      set_from_option(option, upper_, i, feature, spans[i]->upper, {.option = names});
    }
    check_box(features, at(any_instance));
  }

  [[nodiscard]] Box<double> at(const Vector<double>& x) const {
    Box<double> box{lower_.x, upper_.x};
    for (Index i = 0; i < x.size(); ++i) {
      if (!is_given_[i]) box.lower[i] = box.upper[i] = x[i];
    }
    return box;
  }

  /// Both ends are missing where the entry is empty.
  [[nodiscard]] Interval<double> ends(Index i) const { return {lower_.x[i], upper_.x[i]}; }

  [[nodiscard]] Row middle(const Features<double>& features) const {
    Row row = lower_;
    row.x = middle_of(features, Box<double>{lower_.x, upper_.x});
    return row;
  }

 private:
  Row lower_;
  Row upper_;
  std::vector<bool> is_given_;
};

}  // namespace detail
}  // namespace explore

#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "explore/present/record.hpp"

// The limits within which a search's `none` or `exact` is proven.
namespace explore::detail {

class SearchLimits {
 public:
  /// For the options of a nearest boundary, of several, or of counterfactuals. `told` must outlive this.
  template <class Options>
  SearchLimits(const Telling& told, const Options& options)
      : told_(told),
        space_(told.features, told.x, options.metric, options.allowed,
               std::same_as<Options, CounterfactualOptions>) {
    AllowedChanges applying = options.allowed;
    const auto is_missing = [&](const LinearRule::Term& term) { return std::isnan(told.x[term.feature]); };
    std::erase_if(applying.require, [&](const LinearRule& rule) {
      return std::any_of(rule.terms.begin(), rule.terms.end(), is_missing);
    });
    recourse_limits_ = recourse_limits_in_words(told.features, applying);
  }

  /// Completes "That is proven ...". A `none` rests on the ranges, and so spells them out.
  [[nodiscard]] std::string in_words(Status status) const {
    constexpr std::size_t most_listed = 8;
    Names spans;
    Names held;
    Names whole;
    bool any_range_is_implied = false;
    for (Index i = 0; i < told_.x.size(); ++i) {
      const std::string& name = told_.feature_names[i];
      const Interval<double> ends{space_.box.lower[i], space_.box.upper[i]};
      const bool has_own_range = ends.lower == space_.domain.lower[i] && ends.upper == space_.domain.upper[i];
      if (is_held(i)) {
        held.push_back(name);
        continue;
      }
      if (!has_axis(told_.features[i])) continue;
      if (space_.is_integer[i]) whole.push_back(name);
      if (ends.lower > ends.upper) {
        spans.push_back(concat(name, ", whose limits leave it no value"));
      } else if (!has_own_range || status == Status::none) {
        spans.push_back(concat(name, " from ", in_full(ends.lower), " to ", in_full(ends.upper)));
      } else {
        any_range_is_implied = true;
      }
    }
    Names conditions;
    if (!held.empty()) conditions.push_back(listed(held, most_listed) + " held");
    if (!whole.empty()) conditions.push_back("whole numbers for " + listed(whole, most_listed));
    for (std::size_t g = 0; g < space_.one_hot.size(); ++g) {
      if (space_.may_be_all_zero[g]) continue;
      Names columns;
      for (const Index i : space_.one_hot[g]) columns.push_back(told_.feature_names[i]);
      conditions.push_back(concat("one of ", listed(columns, 3), " set"));
    }
    if (space_.max_changes < told_.x.size())
      conditions.push_back("at most " + counted(space_.max_changes, "change"));
    conditions.insert(conditions.end(), recourse_limits_.begin(), recourse_limits_.end());

    std::string text = spans.empty() ? "within the ranges" : "for " + listed(spans, most_listed);
    if (!spans.empty() && any_range_is_implied) text += ", and otherwise within the ranges";
    for (const std::string& condition : conditions)
      text += concat(&condition == &conditions.front() ? ", with " : "; ", condition);
    return text;
  }

  /// The key `limits`. A category that may switch has no ends.
  void add_to(Record& record) const {
    Json lower = values_of(told_, space_.box.lower);
    Json upper = values_of(told_, space_.box.upper);
    for (Index i = 0; i < told_.x.size(); ++i) {
      const bool has_no_level = space_.is_category[i] && space_.codes_of(i).empty();
      if (has_no_level || !space_.other_codes[i].empty()) lower[i] = upper[i] = nullptr;
    }
    record.add_key("limits", {{"lower", std::move(lower)}, {"upper", std::move(upper)}});
  }

 private:
  [[nodiscard]] bool is_held(Index i) const {
    const double x = told_.x[i];
    return std::isnan(x) ||
           (space_.box.lower[i] == x && space_.box.upper[i] == x && space_.other_codes[i].empty());
  }

  const Telling& told_;
  ChangeSpace<double> space_;
  Names recourse_limits_;
};

}  // namespace explore::detail

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "explore/properties/matching.hpp"
#include "explore/properties/property.hpp"
#include "explore/study/inquiry.hpp"

// From the names in a claim to the positions of a Property, and the warnings that a claim may need.
namespace explore::detail {

/// What of a request bears on a claim. The ranges are checked as for `range`, which a regressor has too.
[[nodiscard]] inline Request request_for_a_claim(const Request& given) {
  return {.question = Question::range,
          .within = given.within,
          .integer = given.integer,
          .one_hot = given.one_hot,
          .of_class = given.of_class,
          .time_limit = given.time_limit,
          .cell_limit = given.cell_limit,
          .threads = given.threads,
          .work = given.work,
          .levels = given.levels};
}

[[nodiscard]] inline VerifyOptions verify_options_of(const Inquiry& asked) {
  const Request& request = asked.request;
  const Resolver& names = asked.names;
  VerifyOptions options{.threads = request.threads};
  for (const FeatureLimits& limits : request.within) {
    const Index i = names.feature("within", limits.feature);
    options.within.push_back({i, limits.lower, limits.upper, names.has_inferred_range(i)});
  }
  for (const FeatureLevels& named : request.levels)
    options.levels.push_back({names.feature("levels", named.feature), names.codes(named)});
  if (!request.of_class.empty() && (asked.is_regressor() || decision_of(asked.model()).has_bands())) {
    fail(names.option("of_class"), " names the class whose lead counts, and that of a regressor or under ",
         names.option("cuts"), " is no class's. Leave it out.");
  }
  options.of_class = names.class_index("of_class", request.of_class);
  return options;
}

/// With the zeros of one-hot groups as zeros, even where they were read as missing.
[[nodiscard]] inline Matrix<double> background_of(const Inquiry& asked) {
  Matrix<double> rows = asked.background();
  for (const OneHotGroup& group : one_hot_groups(asked.model().features())) {
    for (Index r = 0; r < rows.rows() && geometry_of(asked.model()).abilities().stepwise; ++r)
      rows.row(r) = asked.names.with_zeros_restored(rows.row(r), group.columns);
  }
  return rows;
}

/// Of a second model whose classes are matched by position.
inline void warn_of_classes(const Data& data, const std::string& name, const Names& theirs) {
  if (theirs.size() != data.classes().size()) return;
  warn(data, concat(name, " calls its classes ", listed(theirs), ". They are taken for ",
                    listed(data.classes()), ", in that order."));
}

/// Of what two models do not share, and so of what a comparison leaves out or takes for granted.
inline void warn_of_differences(const Inquiry& asked, const PreparedModel<double>& second,
                                const std::string& name) {
  const Data& data = asked.study->data;
  const Features<double>& ours = asked.model().features();
  const std::vector<Index> columns = pairs::matching_columns(ours, second.features());
  for (Index i = 0; i < std::ssize(ours); ++i) {
    const Feature<double>& theirs = second.features()[columns[i]];
    const Names only_theirs = pairs::lacking(theirs.categories, ours[i].categories);
    if (!only_theirs.empty() && !ours[i].accepts_unknown)
      warn(data, concat("only ", name, " takes ", listed(only_theirs, 5), " of ", ours[i].name,
                        ", which is left out."));
    const Names unknown = pairs::lacking(ours[i].categories, theirs.categories);
    if (!unknown.empty()) {
      warn(data,
           concat(name, " does not know ", listed(unknown, 5), " of ", ours[i].name,
                  theirs.accepts_unknown ? ", and takes that for a new category." : ", which is left out."));
    }
    if (!theirs.accepts_missing && data.background().col(i).hasNaN())
      warn(data, concat(name, " takes no missing ", ours[i].name, ", which is left out."));
  }
  if (!pairs::positions_in(second.classes(), asked.model().classes()))
    warn_of_classes(data, name, second.classes());
  const auto has_votes = [](const PreparedModel<double>& model) {
    return decision_of(model).confidence_is_score();
  };
  if (!asked.is_regressor() && has_votes(asked.model()) != has_votes(second)) {
    warn(data,
         "one model's scores are shares of votes and the other's are not, so the difference of their leads "
         "says little. The verdict is about their classes alone.");
  }
}

/// Of a proof that holds because nothing could change, and of limits that the ranges cut short.
inline void warn_of_domain(const Inquiry& asked, const Verification& result) {
  const Features<double>& features = asked.model().features();
  for (const RuleCondition<double>& set : result.domain) {
    const Index others = std::ssize(set.levels) + (set.admits_missing ? 1 : 0);
    const bool has_numbers = has_axis(features[set.feature]) && set.lower <= set.upper;
    const bool is_single = has_numbers ? set.lower == set.upper && others == 0 : others <= 1;
    if (is_single && std::count(result.changed.begin(), result.changed.end(), set.feature) > 0) {
      warn(asked.study->data,
           concat(features[set.feature].name,
                  " has only one value in the domain, so no change of it is checked. Widen ",
                  "its limits, or give its range in ", asked.names.option("schema", "FILE"), "."));
    }
  }
  const Index outside = asked.background().rows() - result.rows_in_domain;
  if (outside > 0 && asked.request.within.empty() && asked.request.levels.empty()) {
    warn(asked.study->data, concat("the domain leaves out ", counted(outside, "row"), " of ",
                                   DataAccess::background_name(asked.study->data),
                                   ", for a new category or a value that the ranges and kinds do not allow. "
                                   "To check them, widen those in ",
                                   asked.names.option("schema", "FILE"), "."));
  }
  for (const FeatureLimits& limits : asked.request.within) {
    const Index i = asked.names.feature("within", limits.feature);
    const bool reaches_beyond = (std::isfinite(limits.lower) && limits.lower < features[i].min) ||
                                (std::isfinite(limits.upper) && limits.upper > features[i].max);
    if (!reaches_beyond || asked.names.has_inferred_range(i)) continue;
    warn(asked.study->data,
         concat(asked.names.option("within"), " reaches beyond the range of ", features[i].name, ", ",
                features[i].min, " to ", features[i].max, ", and nothing is checked there. Widen it in ",
                asked.names.option("schema", "FILE"), "."));
  }
}

}  // namespace explore::detail

#pragma once

#include <algorithm>
#include <cmath>
#include <string>

#include "explore/regions/prepared_model.hpp"
#include "explore/study/resolver.hpp"

// Where a true answer may be to a question that the user did not mean.
namespace explore::detail {

/// @throws Error if `integer` says "auto" and there is nothing to go by.
inline void check_automatic_integers(const Data& data, const Request& request) {
  const OptionNames option{data.options().style};
  for (const Names& names : {data.options().integer, request.integer}) {
    if (data.background().rows() == 0 &&
        NamedNumbers(data.features(), names, "auto", option("integer")).has_word)
      fail(option("integer"), " auto needs reference data. Give ", option("background", "FILE"),
           ", or name the integers.");
  }
}

inline void warn_of_kinds(const Resolver& names, const PreparedModel<double>& model) {
  const Data& data = names.data();
  const bool has_many_rows = data.background().rows() >= least_rows_of_a_flag;
  Names whole;
  Names with_holes;
  for (Index i = 0; i < std::ssize(model.features()); ++i) {
    const Feature<double>& f = model.features()[i];
    if (f.kind == FeatureKind::number && DataAccess::looks_whole(data, i) &&
        (has_many_rows || names.has_inferred_range(i)))
      whole.push_back(f.name);
    const auto is_in_range = [&](double value) { return f.min <= value && value <= f.max; };
    if (has_axis(f) && std::any_of(f.missing_values.begin(), f.missing_values.end(), is_in_range))
      with_holes.push_back(f.name);
  }
  if (!whole.empty()) {
    warn(data, concat(listed(whole), whole.size() == 1 ? " holds" : " hold", " only whole numbers in ",
                      DataAccess::background_name(data), ", but may take fractions in the answers. Give ",
                      names.option("integer"), " auto to keep them whole, or ", names.option("continuous"),
                      " to allow that."));
  }
  if (!with_holes.empty() && !geometry_of(model).abilities().stepwise) {
    warn(data,
         concat("a number that stands for a missing value lies within the range of ", listed(with_holes),
                ". No search proposes it, but neighbourhoods and anchors take it for a number."));
  }
}

/// The columns from `first` on that look like one category: flags whose names begin with the same word, and
/// of which no row of the background sets two.
[[nodiscard]] inline Names likely_group(const Data& data, const Features<double>& features, Index first) {
  const std::size_t separator = features[first].name.find_first_of("_=");
  if (separator == std::string::npos) return {};
  const std::string stem = features[first].name.substr(0, separator + 1);
  Names group;
  std::vector<bool> has_level(data.background().rows());
  for (Index i = first; i < std::ssize(features); ++i) {
    if (!has_axis(features[i]) || !features[i].name.starts_with(stem)) break;
    for (Index r = 0; r < data.background().rows(); ++r) {
      const double value = data.background()(r, i);
      if (value == 0 || std::isnan(value)) continue;
      if (value != 1 || has_level[r]) return group;
      has_level[r] = true;
    }
    group.push_back(features[i].name);
  }
  return group;
}

inline void warn_of_likely_groups(const Resolver& names, const Features<double>& features) {
  if (names.data().background().rows() < least_rows_of_a_flag || DataAccess::image(names.data())) return;
  Names groups;
  for (Index i = 0; i < std::ssize(features);) {
    const Names group = likely_group(names.data(), features, i);
    if (group.size() > 1) groups.push_back(concat(group.front(), " to ", group.back()));
    i += std::max<Index>(1, std::ssize(group));
  }
  if (groups.empty()) return;
  warn(names.data(),
       concat("the columns ", listed(groups), groups.size() == 1 ? "" : " each",
              " look like one category, but an answer may set several of them at once. Name them as "
              "a group with ",
              names.option("one_hot"), "."));
}

/// Only a counterfactual switches a category unasked.
inline void warn_of_held_categories(const Resolver& names, const Features<double>& features,
                                    const Request& request) {
  const Question question = request.question;
  const bool has_shares = question == Question::probabilities || question == Question::explain;
  const bool groups_switch = question == Question::nearest || question == Question::boundaries;
  const std::vector<double> chances =
      has_shares ? names.switch_chances(request, features) : std::vector<double>();
  Names held;
  for (const Index i : names.features("features", request.features)) {
    const bool switches = has_shares ? chances[i] > 0 : groups_switch && features[i].one_hot;
    if (!has_axis(features[i]) && !switches) held.push_back(features[i].name);
  }
  if (held.empty() || question == Question::counterfactual) return;
  const std::string chance = names.option(names.switch_field(), held.front() + "=0.1");
  warn(names.data(),
       concat(names.option("features"), " names ", listed(held), ", but a category stays as it is ",
              has_shares
                  ? concat("in a neighbourhood. Give the chance that it is another one, as in ", chance, ".")
                  : "in this measure. A counterfactual may switch it."));
}

inline void warn_of_cut_limits(const Resolver& names, const Features<double>& features,
                               const Request& request) {
  for (const FeatureLimits& limits : request.within) {
    const Index i = names.feature("within", limits.feature);
    const Feature<double>& f = features[i];
    if (f.kind == FeatureKind::integer && std::ceil(limits.lower) > std::floor(limits.upper)) {
      warn(names.data(), concat(names.option("within"), " holds no whole value of ", f.name,
                                ", which is an integer. Widen it, or name the feature with ",
                                names.option("continuous"), "."));
    }
    const bool reaches_beyond = (std::isfinite(limits.lower) && limits.lower < f.min) ||
                                (std::isfinite(limits.upper) && limits.upper > f.max);
    if (!reaches_beyond || names.has_inferred_range(i)) continue;
    warn(names.data(), concat(names.option("within"), " reaches beyond the range of ", f.name, ", which the ",
                              to_string(names.data().range_sources()[i]), " states as ", f.min, " to ", f.max,
                              ". Changes keep to that. Widen it in ", names.option("schema", "FILE"), "."));
  }
}

inline void warn_of_long_steps(const Resolver& names, const AllowedChanges& allowed) {
  for (const StepSize& step : allowed.step) {
    const Feature<double>& f = names.data().features()[step.feature];
    const auto widens = [&](const Within& limit) {
      return limit.feature == step.feature && limit.widens_range;
    };
    if (!(step.size > f.max - f.min) || std::any_of(allowed.within.begin(), allowed.within.end(), widens))
      continue;
    warn(names.data(),
         concat("the step of ", f.name, " is ", step.size, ", and its range only ", f.min, " to ", f.max,
                ", so it cannot move. Give ", names.option("step"), " in raw units."));
  }
}

inline void warn_of_groups(const Resolver& names, const Request& request) {
  const Matrix<double>& background = names.data().background();
  if (background.rows() == 0) return;
  Names others;
  for (const Names& group : request.one_hot) {
    for (const Index i : names.features("one_hot", group)) {
      const auto values = background.col(i).array();
      if (!(values == 0 || values == 1 || values.isNaN()).all()) others.push_back(names.feature_names()[i]);
    }
  }
  if (others.empty()) return;
  warn(names.data(), concat(names.option("one_hot"), " names ", listed(others), ", for which ",
                            DataAccess::background_name(names.data()),
                            " has other values than 0 and 1. Name only the columns of one category."));
}

inline void warn_of_request(const Resolver& names, const PreparedModel<double>& model,
                            const Request& request) {
  const Question question = request.question;
  if (question != Question::anchor || !request.for_data)
    warn_of_held_categories(names, model.features(), request);
  if (question == Question::explain || question == Question::nearest || question == Question::boundaries ||
      question == Question::counterfactual)
    warn_of_cut_limits(names, model.features(), request);
}

}  // namespace explore::detail

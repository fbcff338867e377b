#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "explore/data/rule_text.hpp"
#include "explore/geometry/simplex.hpp"
#include "explore/regions/frame.hpp"
#include "explore/study/resolver.hpp"

// The steps, levels and rules of a request, with those of the schema.
namespace explore::detail {

/// The values that each feature may take in any row that lies within the ranges.
[[nodiscard]] inline Box<double> room_for_rules(const Features<double>& features,
                                                const AllowedChanges& allowed) {
  Box<double> room{Vector<double>(features.size()), Vector<double>(features.size())};
  for (Index i = 0; i < room.lower.size(); ++i) {
    room.lower[i] = features[i].one_hot ? 0 : features[i].min;
    room.upper[i] = features[i].one_hot ? 1 : features[i].max;
  }
  for (const Within& limit : allowed.within) {
    double& lower = room.lower[limit.feature];
    double& upper = room.upper[limit.feature];
    lower = limit.widens_range && std::isfinite(limit.lower) ? limit.lower : std::max(lower, limit.lower);
    upper = limit.widens_range && std::isfinite(limit.upper) ? limit.upper : std::min(upper, limit.upper);
  }
  return room;
}

/// Whether some point of a box keeps all the limits.
template <std::floating_point Scalar>
[[nodiscard]] bool can_keep_all(const LinearLimits<Scalar>& limits, const Box<Scalar>& box) {
  if (!may_keep_all(limits, box)) return false;
  const Frame<Scalar> frame(box);
  Matrix<Scalar> M;
  Vector<Scalar> l;
  append_rows(limits, box, M, l);
  Halfspaces<Scalar> polytope = frame.box();
  frame.add_rows(M, l, polytope);
  const std::vector<Scalar> nothing(frame.dimension() + 1);
  try {
    return M.rows() < 2 ||
           std::isfinite(DualSimplex<Scalar>().maximise(polytope, nothing.data(), -infinity<Scalar>));
  } catch (const GaveOut&) {
    return true;  // Each row's search then decides.
  }
}

/// @throws Error if no row could ever keep the rules.
inline void check_rules_can_be_met(const Resolver& names, const Features<double>& features,
                                   const AllowedChanges& allowed) {
  const Box<double> room = room_for_rules(features, allowed);
  Box<double> named{Vector<double>::Zero(room.lower.size()), Vector<double>::Zero(room.lower.size())};
  LinearLimits<double> all;
  Names texts;
  for (const LinearRule& rule : allowed.require) {
    const auto has_room = [&](const LinearRule::Term& term) {
      return room.lower[term.feature] <= room.upper[term.feature];
    };
    if (!std::all_of(rule.terms.begin(), rule.terms.end(), has_room)) continue;
    Vector<double> normal = Vector<double>::Zero(room.lower.size());
    Names spans;
    for (const auto& [i, coefficient] : rule.terms) {
      normal[i] = coefficient;
      named.lower[i] = room.lower[i];
      named.upper[i] = room.upper[i];
      spans.push_back(concat(features[i].name, " from ", room.lower[i], " to ", room.upper[i]));
    }
    LinearLimits<double> own;
    if (std::isfinite(rule.upper)) own.push_back({normal, rule.upper});
    if (std::isfinite(rule.lower)) own.push_back({-normal, -rule.lower});
    if (!may_keep_all(own, named)) {
      fail("the rule ", in_quotes(rule.text), " cannot be met with ", listed(spans),
           ". Mend it, or widen the ranges in ", names.option("schema", "FILE"), ".");
    }
    all.insert(all.end(), own.begin(), own.end());
    if (std::count(texts.begin(), texts.end(), in_quotes(rule.text)) == 0)
      texts.push_back(in_quotes(rule.text));
    if (!can_keep_all(all, named)) {
      fail(texts.size() == 1 ? "the rule " : "the rules ", listed(texts), " cannot be met",
           texts.size() == 1 ? "" : " together", " within the ranges. Mend ",
           texts.size() == 1 ? "it." : "one.");
    }
  }
}

/// The schema's come first.
[[nodiscard]] inline std::vector<LinearRule> rules_of(const Resolver& names, const Features<double>& features,
                                                      const Request& request) {
  std::vector<LinearRule> rules;
  const auto add = [&](const std::string& source, const Names& texts) {
    for (const std::string& text : texts) {
      const std::vector<LinearRule> own =
          within(concat(source, " ", in_quotes(text)), [&] { return RuleText(features, text).read(); });
      rules.insert(rules.end(), own.begin(), own.end());
    }
  };
  if (const auto& schema = names.data().options().schema) add("the schema's rule", schema->require);
  add(names.option("require"), request.require);
  return rules;
}

/// A feature's own step in the request comes first, then that for all numbers, and then the schema's.
[[nodiscard]] inline std::vector<StepSize> steps_of(const Resolver& names, const Features<double>& features,
                                                    const Request& request) {
  std::vector<double> sizes(features.size());
  for (Index i = 0; i < std::ssize(features); ++i) {
    const FeatureSchema<double>* entry = DataAccess::schema_of(names.data(), i);
    if (has_axis(features[i]))
      sizes[i] = request.step.all.value_or(entry != nullptr ? entry->step.value_or(0) : 0);
  }
  for (const auto& [name, size] : request.step.named) {
    const Index i = names.feature("step", name);
    if (!has_axis(features[i]))
      fail(names.option("step"), " names ", in_quotes(name),
           ", which is a category. Give steps to numbers only.");
    sizes[i] = size;
  }
  std::vector<StepSize> steps;
  for (Index i = 0; i < std::ssize(features); ++i) {
    const std::string& name = features[i].name;
    if (!(sizes[i] >= 0 && std::isfinite(sizes[i])))
      fail(names.option("step"), " is ", sizes[i], " for ", name, ". Give a positive size, or 0 for none.");
    if (features[i].kind == FeatureKind::integer && sizes[i] != std::round(sizes[i])) {
      fail(name, " is an integer, and its step is ", sizes[i], ". Give a whole ", names.option("step"),
           ", or name it with ", names.option("continuous"), ".");
    }
    if (sizes[i] > 0) steps.push_back({i, sizes[i]});
  }
  return steps;
}

/// A feature's lists in the request are joined, and replace the schema's.
[[nodiscard]] inline std::vector<Levels> levels_of(const Resolver& names, const Request& request) {
  std::vector<std::vector<double>> codes(names.feature_names().size());
  for (const FeatureLevels& named : request.levels) {
    std::vector<double>& all = codes[names.feature("levels", named.feature)];
    for (const double code : names.codes(named)) {
      if (std::count(all.begin(), all.end(), code) == 0) all.push_back(code);
    }
  }
  std::vector<Levels> levels;
  for (Index i = 0; i < std::ssize(codes); ++i) {
    const FeatureSchema<double>* entry = DataAccess::schema_of(names.data(), i);
    if (codes[i].empty() && entry != nullptr && !entry->levels.empty())
      codes[i] = names.codes({names.feature_names()[i], entry->levels});
    if (!codes[i].empty()) levels.push_back({i, codes[i]});
  }
  return levels;
}

/// Resolver::allowed_changes, with those. `features` are the request's.
[[nodiscard]] inline AllowedChanges with_recourse_limits(const Resolver& names,
                                                         const Features<double>& features,
                                                         const Request& request) {
  AllowedChanges allowed = names.allowed_changes(request);
  allowed.step = steps_of(names, features, request);
  allowed.levels = levels_of(names, request);
  allowed.require = rules_of(names, features, request);
  check_rules_can_be_met(names, features, allowed);
  return allowed;
}

}  // namespace explore::detail

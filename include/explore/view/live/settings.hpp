#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "explore/study/inquiry.hpp"

namespace explore::detail {

/// The options that the live page can change. The others stay as the server was given them.
struct LiveSettings {
  std::vector<Index> fix{};
  std::vector<Index> only_up{};
  std::vector<Index> only_down{};
  std::optional<double> radius{};  ///< Empty keeps the given neighbourhood.
  std::optional<Index> target{};
  std::vector<double> cutoffs{};  ///< The threshold, or the cuts. Empty keeps the given ones.

  bool operator==(const LiveSettings&) const = default;
};

[[nodiscard]] inline LiveSettings settings_of(const Inquiry& asked) {
  const Request& request = asked.request;
  const Resolver& names = asked.names;
  LiveSettings settings{names.features("fix", request.fix), names.features("only_up", request.only_up),
                        names.features("only_down", request.only_down)};
  const Radius radius = request.radius.all.value_or(Cube{}.radius);
  if (std::holds_alternative<Cuboid>(asked.neighbourhood->shape()) && request.radius.named.empty() &&
      radius.down == radius.up)
    settings.radius = radius.up;
  settings.target = names.class_index("target", request.target);
  settings.cutoffs = decision_of(asked.model()).cutoffs();
  return settings;
}

[[nodiscard]] inline Request with_settings(Request request, const LiveSettings& settings, const Data& data) {
  const auto names = [&](const std::vector<Index>& features) {
    Names result;
    for (const Index i : features) result.push_back(data.features()[i].name);
    return result;
  };
  request.fix = names(settings.fix);
  request.only_up = names(settings.only_up);
  request.only_down = names(settings.only_down);
  request.target = settings.target ? data.classes()[*settings.target] : "";
  if (!settings.radius) return request;
  request.radius = {.all = *settings.radius};
  request.relative = {};
  request.gaussian = {};
  request.box.clear();
  request.ball.reset();
  request.histogram.clear();
  return request;
}

/// @throws Error unless there is one for each cut, or one threshold.
[[nodiscard]] inline DecisionRule with_cutoffs(DecisionRule rule, const std::vector<double>& cutoffs) {
  if (cutoffs.empty()) return rule;
  const std::size_t wanted = std::max<std::size_t>(1, rule.cuts.size());
  if (cutoffs.size() != wanted)
    fail("the decision takes ", counted(wanted, "cut-off"), ", not ", cutoffs.size(), ".");
  if (rule.cuts.empty()) {
    rule.threshold = cutoffs[0];
  } else {
    rule.cuts = cutoffs;
  }
  return rule;
}

}  // namespace explore::detail

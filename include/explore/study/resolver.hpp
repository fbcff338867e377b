#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "explore/data/data.hpp"
#include "explore/study/request.hpp"

namespace explore::detail {

/// Turns the names in a request into the model's positions. Each Error names the option.
class Resolver {
 public:
  /// `data` must outlive this.
  explicit Resolver(const Data& data)
      : option{data.options().style}, data_(&data), names_(names_of(data.features())) {}

  OptionNames option;

  [[nodiscard]] const Data& data() const { return *data_; }
  [[nodiscard]] const Names& feature_names() const { return names_; }

  [[nodiscard]] Index feature(std::string_view field, std::string_view name) const {
    const std::optional<std::size_t> found = find_name(names_, trimmed(name));
    if (!found)
      fail(option(field), ": the model has no feature ", in_quotes(name), ". Its features are ",
           listed(names_), ".");
    return static_cast<Index>(*found);
  }

  /// Each once, and in the model's order.
  [[nodiscard]] std::vector<Index> features(std::string_view field, const Names& names) const {
    std::vector<Index> found;
    for (const std::string& name : names) found.push_back(feature(field, name));
    std::sort(found.begin(), found.end());
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
  }

  /// Each feature's own setting, else that for all, else `otherwise`.
  template <class Setting>
  [[nodiscard]] std::vector<Setting> for_each(std::string_view field, const PerFeature<Setting>& given,
                                              Setting otherwise) const {
    std::vector<Setting> settings(names_.size(), given.all.value_or(otherwise));
    for (const auto& [name, setting] : given.named) settings[feature(field, name)] = setting;
    return settings;
  }

  /// Empty if the name is.
  [[nodiscard]] std::optional<Index> class_index(std::string_view field, const std::string& name) const {
    if (name.empty()) return std::nullopt;
    if (const std::optional<Index> found = find_class(data_->classes(), name)) return found;
    fail(option(field), ": the model has no class ", in_quotes(name), ". Its classes are ",
         listed(data_->classes()), ".");
  }

  [[nodiscard]] Metric metric(const Request& request) const {
    return {request.norm, request.units, for_each("weights", request.weights, 1.0)};
  }

  [[nodiscard]] AllowedChanges allowed_changes(const Request& request) const {
    AllowedChanges allowed{.fixed = features("fix", request.fix),
                           .only_up = features("only_up", request.only_up),
                           .only_down = features("only_down", request.only_down),
                           .integer = features("integer", request.integer),
                           .max_changes = request.max_changes};
    const std::vector<Index> varying = features("features", request.features);
    for (Index i = 0; !varying.empty() && i < std::ssize(names_); ++i) {
      if (!std::binary_search(varying.begin(), varying.end(), i)) allowed.fixed.push_back(i);
    }
    for (const Names& group : request.one_hot) allowed.one_hot.push_back(features("one_hot", group));
    for (const FeatureLimits& limits : request.within)
      allowed.within.push_back({feature("within", limits.feature), limits.lower, limits.upper});
    return allowed;
  }

  [[nodiscard]] std::vector<double> switch_chances(const Request& request) const {
    const std::string_view field =
        option.style == OptionStyle::flags ? "switch" : "switches";  // A keyword of C++.
    std::vector<double> chances = for_each(field, request.switches, 0.0);
    bool any = false;
    bool any_category = false;
    for (std::size_t i = 0; i < chances.size(); ++i) {
      any = any || chances[i] != 0;
      any_category = any_category || (chances[i] != 0 && data_->features()[i].kind == FeatureKind::category);
    }
    if (any && !any_category)
      fail(option(field),
           " names no category. It applies to the features that explore inspect lists as categories.");
    return chances;
  }

 private:
  const Data* data_;
  Names names_;
};

}  // namespace explore::detail

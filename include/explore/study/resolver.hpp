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
    const std::optional<std::size_t> found = find_feature(names_, name);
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

  /// The code of one category of feature i.
  [[nodiscard]] double level(std::string_view field, Index i, std::string_view name) const {
    const Feature<double>& f = data_->features()[i];
    if (f.kind != FeatureKind::category) {
      fail(option(field), " names ", in_quotes(f.name), ", which is no category. Limit a number with ",
           option("within"), ".");
    }
    const std::optional<std::size_t> found = find_category(f.categories, name, plain_number(trimmed(name)));
    if (!found) {
      fail(option(field), ": ", f.name, " has no category ", in_quotes(name), ". Its categories are ",
           listed(f.categories), ".");
    }
    return f.code(*found);
  }

  /// The codes of the categories that are named, each once and in rising order.
  [[nodiscard]] std::vector<double> codes(const FeatureLevels& named) const {
    const Index i = feature("levels", named.feature);
    if (named.levels.empty())
      fail(option("levels"), " lists no category of ", names_[i], ". Give at least one.");
    std::vector<double> found;
    for (const std::string& name : named.levels) found.push_back(level("levels", i, name));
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

  /// The features that may vary, where naming one column of a one-hot group names them all. Empty means all.
  [[nodiscard]] std::vector<Index> varying(const Request& request) const {
    const std::vector<Index> named = features("features", request.features);
    Names all = request.features;
    for (const Names& group : request.one_hot) {
      const std::vector<Index> columns = features("one_hot", group);
      if (std::find_first_of(columns.begin(), columns.end(), named.begin(), named.end()) != columns.end())
        all.insert(all.end(), group.begin(), group.end());
    }
    return features("features", all);
  }

  /// The data's features, with the request's integers and one-hot groups.
  [[nodiscard]] Features<double> features_for(const Request& request) const {
    Features<double> result = data_->features();
    const NamedNumbers integer(result, request.integer, "auto", option("integer"));
    for (Index i = 0; i < std::ssize(result); ++i) {
      if (integer.names(i) || (integer.has_word && DataAccess::is_whole(*data_, i)))
        result[i].kind = FeatureKind::integer;
    }
    for (const Names& group : request.one_hot) mark_group(features("one_hot", group), result);
    return result;
  }

  /// Under a sparse matrix's rule the zeros of one-hot columns were read as missing. Here they are a level's
  /// zeros again, which trees score alike.
  [[nodiscard]] Vector<double> with_zeros_restored(Vector<double> x,
                                                   const std::vector<Index>& columns) const {
    for (const Index i : columns) {
      if (std::isnan(x[i]) && takes_zero_for_missing(data_->features()[i])) x[i] = 0;
    }
    return x;
  }

  /// Whether the feature's range is only what some rows happen to hold. What the user states outranks that.
  [[nodiscard]] bool has_inferred_range(Index i) const {
    return data_->range_sources()[i] >= RangeSource::background;
  }

  [[nodiscard]] AllowedChanges allowed_changes(const Request& request) const {
    AllowedChanges allowed{.fixed = features("fix", request.fix),
                           .only_up = features("only_up", request.only_up),
                           .only_down = features("only_down", request.only_down),
                           .max_changes = request.max_changes};
    const std::vector<Index> chosen = varying(request);
    for (Index i = 0; !chosen.empty() && i < std::ssize(names_); ++i) {
      if (!std::binary_search(chosen.begin(), chosen.end(), i)) allowed.fixed.push_back(i);
    }
    for (const FeatureLimits& limits : request.within) {
      const Index i = feature("within", limits.feature);
      allowed.within.push_back({i, limits.lower, limits.upper, has_inferred_range(i)});
    }
    return allowed;
  }

  /// A keyword of C++ could not be the field's name.
  [[nodiscard]] std::string_view switch_field() const {
    return option.style == OptionStyle::flags ? "switch" : "switches";
  }

  /// `all` are the features for the request.
  [[nodiscard]] std::vector<double> switch_chances(const Request& request,
                                                   const Features<double>& all) const {
    const std::string_view field = switch_field();
    std::vector<double> chances = for_each(field, request.switches, 0.0);
    for (const auto& [name, chance] : request.switches.named) {
      const std::optional<OneHotColumn>& named = all[feature(field, name)].one_hot;
      for (std::size_t i = 0; named && i < all.size(); ++i) {
        if (all[i].one_hot == named) chances[i] = chance;
      }
    }
    bool any = false;
    bool any_category = false;
    for (std::size_t i = 0; i < chances.size(); ++i) {
      any = any || chances[i] != 0;
      any_category = any_category || (chances[i] != 0 && !has_axis(all[i]));
    }
    if (any && !any_category)
      fail(option(field), " names no category. It applies to the features that inspect lists as categories.");
    return chances;
  }

 private:
  void mark_group(const std::vector<Index>& columns, Features<double>& all) const {
    if (columns.size() < 2)
      fail(option("one_hot"), " has a group of ", counted(columns.size(), "feature"),
           ". Give it at least two.");
    const Matrix<double>& rows = data_->background();
    bool has_baseline = false;
    for (Index r = 0; r < rows.rows() && !has_baseline; ++r)
      has_baseline = with_zeros_restored(rows.row(r), columns)(columns).isZero(0);
    for (const Index i : columns) {
      if (!has_axis(all[i])) {
        fail(option("one_hot"), " names ", in_quotes(names_[i]),
             ", which is a category or in another group already. Name each column of 0 and 1 once.");
      }
      all[i].kind = FeatureKind::integer;
      all[i].missing_values.clear();
      all[i].one_hot = OneHotColumn{columns.front(), has_baseline};
    }
  }

  const Data* data_;
  Names names_;
};

}  // namespace explore::detail

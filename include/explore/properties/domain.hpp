#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>
#include <vector>

#include "explore/properties/matching.hpp"
#include "explore/properties/property.hpp"
#include "explore/regions/pairs/pair_space.hpp"

namespace explore::detail::pairs {

/// A model's features as traits, with the values in which a property is to hold.
class Domain {
 public:
  /// `second` is of the model in the second run, which may be the first. `features` must outlive this.
  /// @throws Error if the models or the options do not fit each other, or leave a feature no value.
  Domain(const Features<double>& features, const Features<double>& second, const Matrix<double>& background,
         const VerifyOptions& options)
      : features_(features), trait_of_(features.size(), unplaced) {
    if (background.rows() > 0) check_size(features, background.cols(), "each row of the background");
    const std::vector<Index> columns =
        &features == &second ? in_order(features.size()) : matching_columns(features, second);
    const std::vector<OneHotGroup> groups = one_hot_groups(features);
    for (Index i = 0; i < std::ssize(features); ++i) {
      if (trait_of_[i] != unplaced) continue;
      const auto is_its = [&](const OneHotGroup& group) { return group.columns[0] == i; };
      if (features[i].one_hot) {
        add_group(*std::find_if(groups.begin(), groups.end(), is_its), columns);
      } else {
        add_feature(i, second[columns[i]], columns[i], background.rows() > 0 && background.col(i).hasNaN());
      }
    }
    for (Index i = 0; i < std::ssize(features); ++i) check_categories(i, second[columns[i]], options);
    for (const Within& limit : options.within) widen(limit);
    for (const Within& limit : options.within) narrow(limit);
    for (const Levels& levels : options.levels) narrow(levels);
    for (Index t = 0; t < std::ssize(traits_); ++t) finish(t);
  }

  [[nodiscard]] const std::vector<Trait>& traits() const { return traits_; }
  /// By trait.
  [[nodiscard]] const std::vector<Values>& values() const { return values_; }
  [[nodiscard]] Index trait_of(Index feature) const { return trait_of_[feature]; }
  [[nodiscard]] const std::vector<Index>& columns_of(Index trait) const {
    return traits_[trait].coding[first_run].columns;
  }

  /// A value for each trait, whether in the domain or not. Empty if it has a level that no trait knows.
  [[nodiscard]] std::optional<Spot> read(const Vector<double>& x) const {
    Spot spot;
    for (Index t = 0; t < std::ssize(traits_); ++t) {
      const std::vector<Index>& columns = columns_of(t);
      if (has_axis(features_[columns[0]]) && !std::isnan(x[columns[0]])) {
        spot.push_back({x[columns[0]]});
        continue;
      }
      const auto is_it = [&](const std::vector<double>& level) {
        return std::equal(level.begin(), level.end(), columns.begin(), [&](double value, Index i) {
          return value == x[i] || (std::isnan(value) && std::isnan(x[i]));
        });
      };
      const std::vector<std::vector<double>>& levels = traits_[t].coding[first_run].levels;
      const auto found = std::find_if(levels.begin(), levels.end(), is_it);
      if (found == levels.end()) return std::nullopt;
      spot.push_back({.level = found - levels.begin()});
    }
    return spot;
  }

  [[nodiscard]] bool holds(Index t, Value value) const {
    return values_[t].contains(value) &&
           (value.is_level() || traits_[t].first_from(value.number, true) == value.number);
  }

  /// In the user's terms.
  [[nodiscard]] RuleCondition<double> described(Index t, const Values& values) const {
    RuleCondition<double> condition{columns_of(t)[0]};
    if (has_axis(features_[condition.feature])) condition = {condition.feature, values.lower, values.upper};
    for (const Index level : values.levels.list()) {
      if (meanings_[t][level] == means_missing) {
        condition.admits_missing = true;
      } else {
        condition.levels.push_back(meanings_[t][level]);
      }
    }
    std::sort(condition.levels.begin(), condition.levels.end());
    return condition;
  }

  /// The same for a part of the domain, without what the domain says already.
  [[nodiscard]] RuleCondition<double> described_briefly(Index t, const Values& part) const {
    RuleCondition<double> condition = described(t, part);
    if (part.lower < part.upper && part.lower == values_[t].lower) condition.lower = -infinity<double>;
    if (part.lower < part.upper && part.upper == values_[t].upper) condition.upper = infinity<double>;
    if (has_axis(features_[condition.feature])) return condition;
    const RuleCondition<double> rest = described(t, {.levels = values_[t].levels.part(part.levels, false)});
    if (rest.levels.size() + 1 >= condition.levels.size()) return condition;
    return {.feature = rest.feature,
            .levels = rest.levels,
            .excludes_levels = true,
            .admits_missing = !rest.admits_missing};
  }

 private:
  static constexpr Index unplaced = -1;
  static constexpr Index means_missing = -2;

  void add_trait(const std::vector<Index>& own, const std::vector<Index>& in_second) {
    for (const Index i : own) trait_of_[i] = std::ssize(traits_);
    traits_.push_back({.coding = {{{own}, {in_second}}}});
    values_.emplace_back();
    meanings_.emplace_back();
  }

  /// To the last trait. `meaning` is as in RuleCondition::levels.
  void add_level(Index meaning, const std::vector<double>& own, const std::vector<double>& in_second) {
    values_.back().levels.insert(traits_.back().level_count());
    traits_.back().coding[first_run].levels.push_back(own);
    traits_.back().coding[second_run].levels.push_back(in_second);
    meanings_.back().push_back(meaning);
  }

  void add_group(const OneHotGroup& group, const std::vector<Index>& columns) {
    std::vector<Index> in_second;
    for (const Index i : group.columns) in_second.push_back(columns[i]);
    add_trait(group.columns, in_second);
    std::vector<Index> levels = group.columns;
    if (group.has_baseline) levels.push_back(OneHotGroup::baseline);
    for (const Index hot : levels) {
      std::vector<double> flags;
      for (const Index i : group.columns) flags.push_back(i == hot ? 1 : 0);
      add_level(hot, flags, flags);
    }
  }

  void add_feature(Index i, const Feature<double>& second, Index second_column, bool is_ever_missing) {
    const Feature<double>& own = features_[i];
    add_trait({i}, {second_column});
    const auto is_a_stand_in = [&](double code) { return gap_around(code, own.missing_values).has_value(); };
    for (std::size_t k = 0; own.kind == FeatureKind::category && k < own.categories.size(); ++k) {
      const std::optional<double> code =
          &own == &second ? own.code(k) : matching_code(second, own.categories[k]);
      if (code && !is_a_stand_in(own.code(k))) add_level(static_cast<Index>(k), {own.code(k)}, {*code});
    }
    if (is_ever_missing && own.accepts_missing && second.accepts_missing)
      add_level(means_missing, {missing<double>}, {missing<double>});
    if (own.kind == FeatureKind::category) return;

    Trait& trait = traits_.back();
    trait.is_whole = own.kind == FeatureKind::integer;
    for (const double stand_in : own.missing_values) {
      if (const auto gap = gap_around(stand_in, own.missing_values)) trait.gaps.push_back(*gap);
    }
    if (std::isnan(own.min)) return;
    values_.back().lower = own.min;
    values_.back().upper = own.max;
    if (own.min < own.max) trait.range = own.max - own.min;
  }

  /// Both models can take a category that only the second knows, so a proof must not pass it over unasked.
  void check_categories(Index i, const Feature<double>& second, const VerifyOptions& options) const {
    const auto names_it = [&](const Levels& levels) { return levels.feature == i; };
    if (!features_[i].accepts_unknown || std::any_of(options.levels.begin(), options.levels.end(), names_it))
      return;
    const Names unknown = lacking(second.categories, features_[i].categories);
    if (unknown.empty()) return;
    fail("only the second model knows ", listed(unknown, 5), " of ", mention(features_, i),
         ". To compare them there too, give the models in the other order; or else list the levels to "
         "compare.");
  }

  void widen(const Within& limit) {
    check_feature_index(features_, limit.feature, "a range to keep within");
    if (features_[limit.feature].kind == FeatureKind::category)
      fail(mention(features_, limit.feature),
           " is a category, and has no range to keep within. Give its levels.");
    if (features_[limit.feature].one_hot) return;
    Values& values = values_[trait_of_[limit.feature]];
    if (!limit.widens_range && !std::isnan(features_[limit.feature].min)) return;
    if (std::isfinite(limit.lower)) values.lower = std::min(values.lower, limit.lower);
    if (std::isfinite(limit.upper)) values.upper = std::max(values.upper, limit.upper);
  }

  void narrow(const Within& limit) {
    if (!(limit.lower <= limit.upper)) {
      fail(mention(features_, limit.feature), " is to stay within ", limit.lower, " and ", limit.upper,
           ". Give the lower end first.");
    }
    const Index t = trait_of_[limit.feature];
    LevelSet inside;  // Of a one-hot group.
    for (Index level = 0; features_[limit.feature].one_hot && level < traits_[t].level_count(); ++level) {
      const double flag = meanings_[t][level] == limit.feature ? 1 : 0;
      if (limit.lower <= flag && flag <= limit.upper) inside.insert(level);
    }
    Values& values = values_[t];
    values = {std::max(values.lower, limit.lower), std::min(values.upper, limit.upper),
              values.levels.part(inside, true)};
  }

  void narrow(const Levels& levels) {
    check_feature_index(features_, levels.feature, "a list of levels");
    const Feature<double>& feature = features_[levels.feature];
    if (feature.kind != FeatureKind::category)
      fail(mention(features_, levels.feature),
           " is no category, and has no levels. Give a range to keep within.");
    const Index t = trait_of_[levels.feature];
    LevelSet named;
    for (const double code : levels.codes) {
      const auto k = static_cast<Index>(category_of(feature, code));
      if (k == std::ssize(feature.categories))
        fail(mention(features_, levels.feature), " has no category with the code ", code,
             ". Use Feature::code.");
      const auto level = std::find(meanings_[t].begin(), meanings_[t].end(), k);
      if (level != meanings_[t].end()) named.insert(level - meanings_[t].begin());
    }
    values_[t].levels = values_[t].levels.part(named, true);
  }

  void finish(Index t) {
    Values& values = values_[t];
    const Index i = columns_of(t)[0];
    const Feature<double>& feature = features_[i];
    values = traits_[t].between(values.lower, values.upper, values.levels);
    if (values.has_numbers() && std::isinf(values.upper - values.lower))
      fail("the limits of ", mention(features_, i), " are too far apart to compute with. Give nearer ones.");
    if (!values.empty()) return;
    if (!has_axis(feature))
      fail("no category of ", mention(features_, i), " is left. Allow one that the models know.");
    if (std::isnan(feature.min)) fail(mention(features_, i), " has no range. Give it a min and a max.");
    fail("its limits leave no ", traits_[t].is_whole ? "whole " : "", "value of ", mention(features_, i),
         ", whose range is ", feature.min, " to ", feature.max,
         ". Give limits that hold one, and both ends if they lie beyond the range.");
  }

  const Features<double>& features_;
  std::vector<Index> trait_of_;
  std::vector<Trait> traits_;
  std::vector<Values> values_;
  std::vector<std::vector<Index>> meanings_;  ///< By trait and level.
};

/// The background's rows in terms of traits.
struct Crowd {
  struct Member {
    Index row = 0;
    Spot values{};  ///< By trait.
    bool is_in_domain = true;
  };

  Crowd(const Domain& domain, const Matrix<double>& background) {
    for (Index r = 0; r < background.rows(); ++r) {
      std::optional<Spot> values = domain.read(background.row(r));
      if (!values) continue;
      Member& member = members.emplace_back(Member{r, std::move(*values)});
      for (Index t = 0; t < std::ssize(member.values); ++t)
        member.is_in_domain = member.is_in_domain && domain.holds(t, member.values[t]);
    }
  }

  std::vector<Member> members;
};

}  // namespace explore::detail::pairs

#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "explore/core/rows.hpp"
#include "explore/explainers/rules/check_rule.hpp"
#include "explore/explainers/rules/plain_conditions.hpp"
#include "explore/explainers/rules/precision_limit.hpp"
#include "explore/explainers/rules/rule_background.hpp"
#include "explore/explainers/rules/rule_search.hpp"

namespace explore {

struct DataAnchorOptions {
  Index conditions = 5;     ///< The most features in the rule. A one-hot group counts as one.
  double precision = 0.95;  ///< The least share of the covered rows that must have the instance's class.
  std::vector<Index> features{};  ///< Only these may be in the rule. Empty means all.
  std::uint64_t seed = 0;         ///< Guides the search, never the proof.
  Budget budget{};                ///< The default ends the search after a fixed amount of counted work.
  int threads = 0;                ///< For running the model on the background. 0 is all.
};

/// A rule that holds the instance, and what it covers of a background.
template <std::floating_point Scalar>
struct DataAnchor {
  Index class_index = 0;
  /// In the features' order. Empty if the whole background is precise enough, or if no rule was found.
  std::vector<RuleCondition<Scalar>> conditions{};
  Index rows = 0;           ///< The background rows that meet the rule. 0 if none was found.
  Index agreeing_rows = 0;  ///< Those of them to which the model gives the class.
  Scalar precision = 0;     ///< Their share.
  /// A lower limit on the precision for new rows from the background's source, with 95% confidence, that
  /// allows for the search. It is 1 if the class is proven throughout.
  Scalar least_precision = 0;
  Scalar background_coverage = 0;        ///< `rows`, as a share of the background.
  Scalar background_coverage_bound = 1;  ///< Proven: no rule that is precise enough covers more.
  Scalar coverage = 0;                   ///< The rule's share of the domain.
  Box<Scalar> box{};  ///< The least around the rule. A category with several levels in it is `missing`.
  Verdict throughout = Verdict::unknown;  ///< Whether every point of the domain in the rule has the class.
  /// `exact`: no rule covers more rows. `none`: no rule is precise enough. `bounded`: the rule, if there is
  /// one, is as precise as it says, and a better one may exist.
  Status status = Status::bounded;
  std::optional<StopReason> stopped_by{};  ///< Empty unless the status is `bounded`.
  Progress work{};

  [[nodiscard]] bool found() const { return rows > 0; }
};

namespace detail {

template <std::floating_point Scalar>
void check_data_anchor_options(const RuleBackground<Scalar>& background, const DataAnchorOptions& options) {
  if (!(options.precision > 0 && options.precision <= 1))
    fail("the precision is ", options.precision, ". Give a share above 0, up to 1.");
  if (options.conditions < 1) fail("the rule may have ", options.conditions, " conditions. Give 1 or more.");
  for (const Index i : options.features)
    check_feature_index(background.model().features(), i, "the list of features");
  if (background.rows().rows() == 0)
    fail("an anchor for the data counts background rows, and there are none. Give some.");
}

/// Those that have one of `features`, or all if that is empty.
template <std::floating_point Scalar>
[[nodiscard]] std::vector<const RankedColumn<Scalar>*> columns_with(
    const std::vector<RankedColumn<Scalar>>& columns, const std::vector<Index>& features) {
  std::vector<const RankedColumn<Scalar>*> chosen;
  for (const RankedColumn<Scalar>& column : columns) {
    const std::vector<Index>& own = column.features;
    if (features.empty() ||
        std::find_first_of(own.begin(), own.end(), features.begin(), features.end()) != own.end())
      chosen.push_back(&column);
  }
  return chosen;
}

/// Fills in the rest of an anchor that has its conditions.
template <std::floating_point Scalar>
void measure_rule(const RuleBackground<Scalar>& background, const Vector<Scalar>& x, RowCount covered,
                  bool insists, Meter& meter, DataAnchor<Scalar>& anchor) {
  const PreparedModel<Scalar>& model = background.model();
  anchor.rows = covered.rows;
  anchor.agreeing_rows = covered.agreeing;
  anchor.precision = static_cast<Scalar>(covered.agreeing) / static_cast<Scalar>(covered.rows);
  anchor.background_coverage =
      static_cast<Scalar>(covered.rows) / static_cast<Scalar>(background.rows().rows());
  const RuleRegion<Scalar> region(anchor.conditions, background.columns(), background.rows(), x);
  anchor.box = region.hull();
  anchor.coverage = static_cast<Scalar>(region.share());
  anchor.throughout =
      covered.dissenting() > 0 ? Verdict::counterexample : check_rule(model, x, region, insists, meter);
  anchor.least_precision = 1;
  if (anchor.throughout == Verdict::proven) return;
  anchor.least_precision = static_cast<Scalar>(
      precision_limit(anchor.conditions, covered, background.columns(), std::ssize(model.classes())));
}

template <std::floating_point Scalar>
[[nodiscard]] DataAnchor<Scalar> find_data_anchor(const RuleBackground<Scalar>& background,
                                                  const Vector<Scalar>& x, const DataAnchorOptions& options,
                                                  Persistence persistence, Meter& meter) {
  constexpr double share_for_search = 0.9;  // The rest may prove the class throughout, which is seldom so.
  check_data_anchor_options(background, options);
  check_instance(background.model().features(), x);
  DataAnchor<Scalar> anchor{.class_index = predict(background.model(), x)};
  auto agrees = background.rows_of_class(anchor.class_index, options.threads, meter);
  if (!agrees) {
    anchor.stopped_by = meter.reason();
    return anchor;
  }
  const auto all_agreeing = static_cast<std::int32_t>(std::count(agrees->begin(), agrees->end(), 1));
  const auto columns = columns_with(background.columns(), options.features);
  const CutTable table = table_of_rules(columns, std::move(*agrees), x);

  RuleGoal goal(table.rows(), options.conditions, options.precision);
  Meter searching(meter, share_for_search);
  const Stop unproven = search_rules(table, goal, options.seed, persistence, searching);
  const std::int32_t most_rows = unproven ? goal.most_rows(all_agreeing) : goal.best().rows;
  anchor.background_coverage_bound = static_cast<Scalar>(most_rows) / static_cast<Scalar>(table.rows());
  if (goal.best().rows > 0) {
    anchor.conditions = plain_conditions(columns, table, goal.best_cuts(), x);
    measure_rule(background, x, goal.best(), persistence == Persistence::endless, meter, anchor);
  }
  anchor.stopped_by = graver(unproven, meter.interruption());
  anchor.status = status_of(anchor.stopped_by, anchor.found());
  return anchor;
}
EXPLORE_COMPILED_ONCE(find_data_anchor);

}  // namespace detail

/// A short rule that holds x, and covers as many rows of `background` as it can while the model gives x's
/// class to `precision` of them. Each call runs the model on all rows; a Study does so once for a batch.
template <Explainable Model>
[[nodiscard]] DataAnchor<typename Model::Scalar> anchor_for_data(
    const Model& model, const Instance<Model>& x, const Matrix<typename Model::Scalar>& background,
    const DataAnchorOptions& options = {}) {
  return detail::metered(options.budget, [&](detail::Meter& meter) {
    const auto& ready = detail::prepared(model);
    detail::check_rows(ready.features(), background);
    const detail::RuleBackground<typename Model::Scalar> rows(ready, background);
    return detail::find_data_anchor(rows, x, options, detail::persistence_under(meter), meter);
  });
}

}  // namespace explore

#pragma once

#include "explainers.hpp"
#include "explore/explainers/counterfactual.hpp"
#include "wording.hpp"

namespace explore::cli {

/// Counterfactuals: how they are asked for, computed and told.
class CounterfactualMethod {
 public:
  using Result = Counterfactuals<double>;

  explicit CounterfactualMethod(const Job& job)
      : job_(&job),
        options_{.metric = metric_of(job),
                 .allowed = allowed_changes(job),
                 .target = target_of(job),
                 .count = job.options().count.value_or(1),
                 .least_confidence = job.options().least_confidence,
                 .background = background_of(job),
                 .near_background = job.options().near_background,
                 .engine = job.engine()} {
    if (options_.near_background && options_.background.rows() == 0)
      fail("--near-background needs reference data. Give --background FILE.");
  }

  [[nodiscard]] Result operator()(const Case& c) const {
    CounterfactualOptions options = options_;
    options.budget = c.budget;
    return job_->options().trade_off ? counterfactual_trade_off(job_->model(), c.row.x, options)
                                     : counterfactuals(job_->model(), c.row.x, options);
  }

  /// With all the digits that the new class takes. Empty if the feature stays.
  [[nodiscard]] std::string cell(const Case& c, const Counterfactual<double>& found, Index i) const {
    if (found.direction[i] == 0) return "";
    return job_->features()[i].kind == FeatureKind::category ? job_->shown(found.point, i, c.row)
                                                             : in_full(found.point[i]);
  }

  [[nodiscard]] std::string sentence(const Case& c, const Result& result) const {
    const std::string goal = options_.target ? job_->classes()[*options_.target] : "another class";
    if (result.status == Status::none)
      return concat("No allowed change leads to ", goal, ". That is proven.");
    const std::string trust =
        result.status == Status::exact
            ? "It is proven the nearest."
            : concat("It is proven only that none is nearer than ", rounded_down(result.lower_bound), ". ",
                     way_to_exact(*job_, "--features or --fix"));
    const auto& found = result.counterfactuals;
    if (found.empty()) return concat("No change that leads to ", goal, " was found. ", trust);
    const Counterfactual<double>& nearest = job_->options().trade_off ? found.back() : found.front();
    if (nearest.changes == 0) return concat("It is ", job_->classes()[c.predicted], " already.");
    const bool fewer = std::ssize(found) < options_.count && result.status == Status::exact;
    return concat("A change of ", counted(nearest.changes, "feature"), " makes it ",
                  job_->classes()[nearest.to_class], ", at a distance of ", rounded(nearest.distance), " (",
                  units_of(*job_), "). ", trust, fewer ? " No further one really differs." : "");
  }

  [[nodiscard]] std::string text(const Case& c, const Result& result) const {
    if (result.counterfactuals.empty()) return section(sentence(c, result), "");
    const Index d = c.row.x.size();
    std::vector<Names> rows{{"feature", "value"}};
    for (Index i = 0; i < d; ++i) rows.push_back({job_->feature_names()[i], job_->shown(c.row.x, i, c.row)});
    for (const char* aim : {"valid: the model's class", "       its confidence", "close: distance",
                            "sparse: features changed", "plausible: distance to data"})
      rows.push_back({aim, ""});
    for (const Counterfactual<double>& found : result.counterfactuals) {
      rows[0].push_back(rows[0].size() == 2 ? "changed to" : "or to");
      for (Index i = 0; i < d; ++i) rows[1 + i].push_back(cell(c, found, i));
      const Names aims{job_->classes()[found.to_class], percent(found.confidence), rounded(found.distance),
                       concat(found.changes), rounded(found.background_distance.value_or(0))};
      for (Index k = 0; k < std::ssize(aims); ++k) rows[1 + d + k].push_back(aims[k]);
    }
    if (options_.background.rows() == 0) rows.pop_back();
    return section(sentence(c, result), aligned("l" + std::string(rows[0].size() - 1, 'r'), rows));
  }

  void add_keys(const Case& c, const Result& result, Keys keys) const {
    Json list = Json::array();
    for (const Counterfactual<double>& found : result.counterfactuals) {
      list.push_back({{"point", job_->values(found.point, c.row)},
                      {"distance", found.distance},
                      {"to_class", found.to_class},
                      {"to_label", job_->classes()[found.to_class]},
                      {"direction", list_of(found.direction)},
                      {"confidence", found.confidence},
                      {"changes", found.changes},
                      {"background_distance", or_null(found.background_distance)}});
    }
    keys.add_key("counterfactuals", list);
    const Index columns = job_->options().trade_off ? c.row.x.size() : options_.count;
    for (Index k = 0; job_->format() == Format::csv && k < columns; ++k) {
      // Reading past the end gives nulls, which keep the columns alike in every row.
      for (const char* key : {"to_label", "distance", "confidence", "changes", "background_distance"})
        keys.add_column(concat(key, "_", k + 1), list[k][key]);
      keys.add_columns(concat("point_", k + 1), job_->feature_names(), list[k]["point"]);
    }
    keys.add("lower_bound", result.lower_bound);
    keys.add("status", to_string(result.status));
  }

 private:
  const Job* job_;
  CounterfactualOptions options_;
};

}  // namespace explore::cli

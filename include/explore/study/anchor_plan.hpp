#pragma once

#include <optional>

#include "explore/explainers/anchor.hpp"
#include "explore/explainers/anchor_for_data.hpp"
#include "explore/study/refusals.hpp"
#include "explore/study/resolver.hpp"

namespace explore::detail {

[[nodiscard]] inline DataAnchorOptions data_anchor_options(const Resolver& names, const Request& request) {
  DataAnchorOptions options{.features = names.varying(request), .seed = request.seed};
  options.conditions = request.conditions.value_or(options.conditions);
  if (request.precision < 1) options.precision = request.precision;
  options.precision = request.precision_for_data.value_or(options.precision);
  return options;
}

/// Whether a proven box holds next to none of so many background rows, and they are enough to make a rule of.
[[nodiscard]] inline bool covers_nobody(const Anchor<double>& proven, Index background_rows) {
  constexpr Index least_rows = 30;
  constexpr double least_share = 0.01;
  if (background_rows < least_rows) return false;
  const double share = proven.background_coverage.value_or(0);
  const bool has_two_rows = share * static_cast<double>(background_rows) > 1.5;  // One may be the instance.
  return share < least_share || !has_two_rows;
}

/// Which anchors a request gets, and what those for the data share. Any threads may use it at a time.
class AnchorPlan {
 public:
  /// The data and the model must outlive this.
  /// @throws Error if the request does not fit them.
  AnchorPlan(const Resolver& names, const PreparedModel<double>& model, const Request& request)
      : options_(data_anchor_options(names, request)),
        is_for_data_(request.for_data),
        is_part_of_explain_(request.question == Question::explain),
        restored_(restored_background(names, model)),
        background_(model, restored_ ? *restored_ : names.data().background()) {
    const OptionNames& option = names.option;
    if (options_.conditions < 1) fail(option("conditions"), " is ", options_.conditions, ". Give 1 or more.");
    if (!(options_.precision > 0 && options_.precision <= 1))
      fail(option("precision"), " is ", options_.precision, ". Give a share above 0, up to 1.");
    if (request.conditions && !is_for_data_ && !is_part_of_explain_)
      fail(option("conditions"), " limits an anchor for the data. Give ", option("for_data"), " too.");
    if (is_for_data_ && background_.rows().rows() == 0)
      fail(option("for_data"), " counts the rows of reference data. Give ", option("background", "FILE"),
           ".");
  }
  /// Its parts point at each other.
  AnchorPlan(const AnchorPlan&) = delete;
  AnchorPlan& operator=(const AnchorPlan&) = delete;

  /// `explain` keeps its proven box in any case.
  [[nodiscard]] bool wants_box() const {
    return (is_part_of_explain_ || !is_for_data_) && !only_runs(background_.model());
  }

  [[nodiscard]] bool wants_rule(const std::optional<Anchor<double>>& box) const {
    return is_for_data_ || (is_part_of_explain_ && box && covers_nobody(*box, background_.rows().rows()));
  }

  /// A rule that was not asked for must not hold up `explain`, even where that has no time limit.
  [[nodiscard]] DataAnchor<double> find_rule(const Vector<double>& x, int threads, Meter& meter) const {
    DataAnchorOptions options = options_;
    options.threads = threads;
    return find_data_anchor(background_, x, options,
                            is_for_data_ ? persistence_under(meter) : Persistence::brief, meter);
  }

 private:
  /// The background with its one-hot groups read as an instance's are. Empty if it is that already.
  [[nodiscard]] static std::optional<Matrix<double>> restored_background(const Resolver& names,
                                                                         const PreparedModel<double>& model) {
    const std::vector<OneHotGroup> groups = one_hot_groups(model.features());
    const Matrix<double>& given = names.data().background();
    if (groups.empty() || !geometry_of(model).abilities().stepwise || !given.hasNaN()) return std::nullopt;
    Matrix<double> rows = given;
    for (Index r = 0; r < rows.rows(); ++r) {
      Vector<double> row = rows.row(r);
      for (const OneHotGroup& group : groups) row = names.with_zeros_restored(std::move(row), group.columns);
      rows.row(r) = row;
    }
    return rows;
  }

  DataAnchorOptions options_;
  bool is_for_data_;
  bool is_part_of_explain_;
  std::optional<Matrix<double>> restored_;
  RuleBackground<double> background_;
};

}  // namespace explore::detail

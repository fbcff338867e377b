#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "explore/core/shared_work.hpp"
#include "explore/explainers/rules/ranked_column.hpp"
#include "explore/regions/prepared_model.hpp"

namespace explore::detail {

/// A background's classes and sorted columns, found once for all instances, by the first that needs them. Any
/// threads may use it at a time.
template <std::floating_point Scalar>
class RuleBackground {
 public:
  /// The model and the rows, which are checked, must outlive this.
  RuleBackground(const PreparedModel<Scalar>& model, const Matrix<Scalar>& rows)
      : model_(model),
        rows_(rows),
        runner_(runner_of(model)),
        rows_a_task_(runner_ ? runner_->points_at_a_time() : 32),
        tasks_((rows.rows() + rows_a_task_ - 1) / rows_a_task_),
        classes_(rows.rows()),
        work_(tasks_) {}

  [[nodiscard]] const PreparedModel<Scalar>& model() const { return model_; }
  [[nodiscard]] const Matrix<Scalar>& rows() const { return rows_; }
  [[nodiscard]] const std::vector<RankedColumn<Scalar>>& columns() const {
    return ranked_.get(model_.features(), rows_).columns;
  }

  /// For each row, whether the model gives it this class. Empty if the meter ran out first.
  [[nodiscard]] std::optional<std::vector<std::uint8_t>> rows_of_class(Index wanted, int threads,
                                                                       Meter& meter) const {
    const std::size_t done = work_.advance(meter, threads, 0, [&](std::size_t task) {
      classify(static_cast<Index>(task) * rows_a_task_);
      return true;
    });
    if (done < tasks_) return std::nullopt;
    std::vector<std::uint8_t> has_it;
    for (const Index own : classes_) has_it.push_back(own == wanted ? 1 : 0);
    return has_it;
  }

 private:
  struct Ranked {
    Ranked(const Features<Scalar>& features, const Matrix<Scalar>& rows)
        : columns(ranked_columns(features, rows)) {}

    std::vector<RankedColumn<Scalar>> columns;
  };

  /// As `predict` does. The faster kernels round differently, and the counts must be those that a user gets.
  void classify(Index first) const {
    const Index count = std::min(rows_a_task_, rows_.rows() - first);
    if (runner_) {
      const Matrix<Scalar> confidences = runner_->run(rows_.middleRows(first, count).transpose());
      for (Index n = 0; n < count; ++n) classes_[first + n] = runner_->class_of(&confidences(0, n));
      return;
    }
    for (Index row = first; row < first + count; ++row)
      classes_[row] = predict(model_, Vector<Scalar>(rows_.row(row)));
  }

  const PreparedModel<Scalar>& model_;
  const Matrix<Scalar>& rows_;
  SharedRunner<Scalar> runner_;
  Index rows_a_task_;
  std::size_t tasks_;
  mutable std::vector<Index> classes_;  ///< Written by the tasks of work_ alone.
  mutable SharedWork work_;
  Lazy<Ranked> ranked_;
};

}  // namespace explore::detail

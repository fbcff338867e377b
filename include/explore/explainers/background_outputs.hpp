#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

#include "explore/core/shared_work.hpp"
#include "explore/explainers/black_box.hpp"

namespace explore::detail {

template <class Item>
void shuffle(std::vector<Item>& items, Random& random) {
  for (Index k = std::ssize(items); k > 1; --k) std::swap(items[k - 1], items[random.below(k)]);
}

/// A model's outputs at the rows of a background, found once for all instances. The rows are taken in a
/// random order, so those that a limit lets it reach are a fair sample. Any threads may use it at a time.
template <std::floating_point Scalar>
class BackgroundOutputs {
 public:
  /// The model and the rows must outlive this.
  BackgroundOutputs(const BlackBox<Scalar>& model, const Matrix<Scalar>& background, Output output,
                    std::uint64_t seed)
      : model_(model),
        background_(background),
        output_(output),
        rows_a_task_(std::max(least_rows, model.points_at_a_time())),
        order_(background.rows()),
        outputs_(background.rows(), model.classes),
        work_((order_.size() + rows_a_task_ - 1) / rows_a_task_) {
    std::iota(order_.begin(), order_.end(), 0);
    Random random(~seed);  // The orders of players are drawn from the seed itself.
    shuffle(order_, random);
  }

  /// The rows whose outputs are known, in their random order: all unless the meter ran out, and never none.
  [[nodiscard]] std::span<const Index> reach(Meter& meter, int threads) {
    const std::size_t tasks = work_.advance(meter, threads, 1, [&](std::size_t task) {
      const std::span<const Index> rows = rows_of_tasks(task + 1).subspan(task * rows_a_task_);
      Matrix<Scalar> points(background_.cols(), std::ssize(rows));
      for (Index n = 0; n < points.cols(); ++n) points.col(n) = background_.row(rows[n]);
      const Matrix<Scalar> found = model_.outputs_at(output_, points);
      for (Index n = 0; n < points.cols(); ++n) outputs_.row(rows[n]) = found.col(n).template cast<double>();
      return true;
    });
    return rows_of_tasks(tasks);
  }

  [[nodiscard]] double at(Index row, Index class_index) const { return outputs_(row, class_index); }

  /// Over what reach() gave.
  [[nodiscard]] double mean(std::span<const Index> rows, Index class_index) const {
    if (rows.size() == order_.size()) return means_.get(outputs_.colwise().mean().transpose())[class_index];
    double sum = 0;
    for (const Index row : rows) sum += at(row, class_index);
    return sum / static_cast<double>(rows.size());
  }

 private:
  static constexpr Index least_rows = 32;  ///< Reached even when the budget is spent.

  [[nodiscard]] std::span<const Index> rows_of_tasks(std::size_t tasks) const {
    return std::span(order_).first(std::min(tasks * rows_a_task_, order_.size()));
  }

  const BlackBox<Scalar>& model_;
  const Matrix<Scalar>& background_;
  Output output_;
  std::size_t rows_a_task_;
  std::vector<Index> order_;
  Matrix<double> outputs_;      ///< A row for each of the background's, and a column for each class.
  Lazy<Vector<double>> means_;  ///< Over all rows.
  SharedWork work_;
};

}  // namespace explore::detail

#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "explore/core/types.hpp"

namespace explore::detail {

/// (size)! (players - size - 1)! / players!: the share of all orders in which a player comes right after one
/// given coalition of `size`.
[[nodiscard]] inline double shapley_weight(Index players, Index size) {
  if (size < 0 || size >= players) return 0;
  double weight = 1 / static_cast<double>(players);
  for (Index k = 1; k <= size; ++k) weight *= static_cast<double>(k) / static_cast<double>(players - k);
  return weight;
}

/// Two instances to mix. A coalition takes its players' features from x, and the rest from `other`.
template <std::floating_point Scalar>
struct Game {
  const Vector<Scalar>& x;
  Vector<Scalar> other;
  /// For each feature, the one whose position names its player. The columns of a one-hot group share one.
  const std::vector<Index>& player_of;
};

/// A model's shortcuts for running on many coalitions. Immutable.
template <std::floating_point Scalar>
class Coalitions {
 public:
  /// Gets the scores of the coalitions from `first` on, with a row for each and a column for each class.
  /// Returning false stops the run.
  using BlockVisitor = std::function<bool(Index first, Matrix<double> scores)>;

  Coalitions() = default;
  Coalitions(const Coalitions&) = delete;
  Coalitions& operator=(const Coalitions&) = delete;
  virtual ~Coalitions() = default;

  /// Whether score_shapley works. Its cost does not grow with the number of coalitions.
  [[nodiscard]] virtual bool solves_scores() const { return false; }
  /// The Shapley values of one class's score.
  [[nodiscard]] virtual Vector<double> score_shapley(Index /*class_index*/,
                                                     const Game<Scalar>& /*game*/) const {
    return {};
  }

  /// Visits every coalition of `players`, which are those in which the two differ. Coalition S holds
  /// players[k] where S has bit k. Where solves_scores(), a row may lack a term that all its classes share.
  [[nodiscard]] virtual bool for_each_block(const std::vector<Index>& players, const Game<Scalar>& game,
                                            const BlockVisitor& visit) const = 0;

  /// By how much, beyond rounding, these scores may differ from the model's own.
  [[nodiscard]] virtual double slack() const { return 0; }
};

}  // namespace explore::detail

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "explore/core/budget.hpp"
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

/// What is mixed. A coalition takes its players' features from x, and the rest from a background row.
template <std::floating_point Scalar>
struct Mixing {
  const Vector<Scalar>& x;
  const Matrix<Scalar>& background;
  /// For each feature, the one whose position names its player. The columns of a one-hot group share one.
  const std::vector<Index>& player_of;
};

/// The game against one row.
struct Game {
  Index row = 0;
  std::vector<Index> players{};  ///< All in which the row differs from x, in any order.
};

/// Exact Shapley values of a model's scores against one background, at a cost that does not grow with the
/// number of coalitions. It keeps what depends on the background alone. Any threads may use it at a time.
template <std::floating_point Scalar>
class ScoreShapley {
 public:
  ScoreShapley() = default;
  ScoreShapley(const ScoreShapley&) = delete;
  ScoreShapley& operator=(const ScoreShapley&) = delete;
  virtual ~ScoreShapley() = default;

  /// Each player's value, summed over the rows.
  /// @throws GaveOut, for `outlook` at once if the work is foreseen to outlast the meter's patience.
  [[nodiscard]] virtual Vector<double> summed_values(const Vector<Scalar>& x, Index class_index, Meter& meter,
                                                     int threads) = 0;
};

/// A model's shortcuts for running on many coalitions. Immutable.
///
/// The scores of coalitions come with a row for each coalition and a column for each class. Foreseen seconds
/// are counted work at the pace of a fast core, so that the clock decides nothing and no feasible work looks
/// hopeless.
template <std::floating_point Scalar>
class Coalitions {
 public:
  /// Gets the scores of one game's coalitions from `first` on. Returning false stops the run.
  using BlockVisitor = std::function<bool(std::size_t game, Index first, Matrix<double> scores)>;
  /// Asked every few milliseconds at the latest.
  using MayGoOn = std::function<bool()>;

  Coalitions() = default;
  Coalitions(const Coalitions&) = delete;
  Coalitions& operator=(const Coalitions&) = delete;
  virtual ~Coalitions() = default;

  /// The model's scores at valid points, which are given as columns: a column for each.
  [[nodiscard]] virtual Matrix<Scalar> scores_at(const Matrix<Scalar>& points) const = 0;

  /// Null if the model has none. This and the background must outlive the result.
  [[nodiscard]] virtual std::unique_ptr<ScoreShapley<Scalar>> score_shapley(
      const Matrix<Scalar>& /*background*/, const std::vector<Index>& /*player_of*/) const {
    return nullptr;
  }

  /// Visits every coalition of each game in turn. Coalition S holds players[k] where S has bit k. Where there
  /// is a score_shapley, a row may lack a term that all its classes share.
  virtual void for_each_block(const Mixing<Scalar>& mixing, std::span<const Game> games,
                              const BlockVisitor& visit) const = 0;
  [[nodiscard]] virtual double seconds_for_all_coalitions(Index players) const = 0;

  /// The scores on the way from x to each game's row, as its players leave in the order listed: one row more
  /// than it has players, game after game. Empty if it was stopped.
  [[nodiscard]] virtual std::optional<Matrix<double>> along_orders(const Mixing<Scalar>& mixing,
                                                                   std::span<const Game> games,
                                                                   const MayGoOn& may_go_on) const = 0;
  [[nodiscard]] virtual double seconds_for_an_order(Index players) const = 0;

  /// By how much, beyond rounding, these scores may differ from the model's own.
  [[nodiscard]] virtual double slack() const { return 0; }
};

/// Where each game's rows begin in the result of along_orders, and last their number.
[[nodiscard]] inline std::vector<Index> starts_of_orders(std::span<const Game> games) {
  std::vector<Index> starts{0};
  for (const Game& game : games) starts.push_back(starts.back() + std::ssize(game.players) + 1);
  return starts;
}

}  // namespace explore::detail

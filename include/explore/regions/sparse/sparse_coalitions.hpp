#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "explore/core/compiled.hpp"
#include "explore/model/sparse_network.hpp"
#include "explore/regions/coalitions.hpp"
#include "explore/regions/sparse/lane_run.hpp"

namespace explore::detail {

/// Runs a sparse network on a point or a coalition in each lane.
template <std::floating_point Scalar>
class SparseCoalitions final : public Coalitions<Scalar> {
  using typename Coalitions<Scalar>::BlockVisitor;
  using typename Coalitions<Scalar>::MayGoOn;

 public:
  explicit SparseCoalitions(SparseNetwork<Scalar> network)
      : network_(std::move(network)), classes_(std::ssize(network_.classes())) {}

  [[nodiscard]] Matrix<Scalar> scores_at(const Matrix<Scalar>& points) const override {
    Matrix<Scalar> scores(classes_, points.cols());
    LaneRun<Scalar> run(network_.neurons());
    for (Index first = 0; first < points.cols(); first += sparse_lanes) {
      const Index count = std::min(sparse_lanes, points.cols() - first);
      for (Index n = 0; n < count; ++n) load(run, n, [&](Index i) { return points(i, first + n); });
      finish(run, count, [&](Index n, Index k, Scalar score) { scores(k, first + n) = score; });
    }
    return scores;
  }

  void for_each_block(const Mixing<Scalar>& mixing, std::span<const Game> games,
                      const BlockVisitor& visit) const override {
    LaneRun<Scalar> run(network_.neurons());
    for (std::size_t g = 0; g < games.size(); ++g) {
      const std::vector<Index> positions = positions_in(games[g], mixing);
      const Index coalitions = Index{1} << games[g].players.size();
      const Index count = std::min(sparse_lanes, coalitions);
      for (Index first = 0; first < coalitions; first += count) {
        for (Index n = 0; n < count; ++n) {
          load(run, n, [&](Index i) {
            const bool is_in = positions[i] < 0 || ((first + n) >> positions[i] & 1) != 0;
            return is_in ? mixing.x[i] : mixing.background(games[g].row, i);
          });
        }
        Matrix<double> scores(count, classes_);
        finish(run, count,
               [&](Index n, Index k, Scalar score) { scores(n, k) = static_cast<double>(score); });
        if (!visit(g, first, std::move(scores))) return;
      }
    }
  }

  [[nodiscard]] double seconds_for_all_coalitions(Index players) const override {
    return std::ldexp(seconds_for_a_point(), static_cast<int>(players));
  }

  [[nodiscard]] std::optional<Matrix<double>> along_orders(const Mixing<Scalar>& mixing,
                                                           std::span<const Game> games,
                                                           const MayGoOn& may_go_on) const override {
    LaneRun<Scalar> run(network_.neurons());
    Matrix<double> scores(starts_of_orders(games).back(), classes_);
    Index finished = 0;
    Index waiting = 0;  // Lanes.
    for (const Game& game : games) {
      const std::vector<Index> positions = positions_in(game, mixing);
      for (Index left = 0; left <= std::ssize(game.players); ++left) {
        load(run, waiting++, [&](Index i) {
          return positions[i] >= 0 && positions[i] < left ? mixing.background(game.row, i) : mixing.x[i];
        });
        if (waiting < sparse_lanes && finished + waiting < scores.rows()) continue;
        if (!may_go_on()) return std::nullopt;
        finish(run, waiting,
               [&](Index n, Index k, Scalar score) { scores(finished + n, k) = static_cast<double>(score); });
        finished += std::exchange(waiting, 0);
      }
    }
    return scores;
  }

  [[nodiscard]] double seconds_for_an_order(Index players) const override {
    return static_cast<double>(players + 1) * seconds_for_a_point();
  }

 private:
  [[nodiscard]] double seconds_for_a_point() const {
    constexpr double terms_a_second = 1e10;
    return static_cast<double>(network_.neurons().terms.size()) / terms_a_second;
  }

  /// For each feature, the position of its player in the game, or -1.
  [[nodiscard]] static std::vector<Index> positions_in(const Game& game, const Mixing<Scalar>& mixing) {
    std::vector<Index> of_player(mixing.player_of.size(), -1);
    for (Index k = 0; k < std::ssize(game.players); ++k) of_player[game.players[k]] = k;
    std::vector<Index> positions;
    for (const Index player : mixing.player_of) positions.push_back(of_player[player]);
    return positions;
  }

  template <class ValueOfFeature>
  void load(LaneRun<Scalar>& run, Index lane, const ValueOfFeature& value_of) const {
    const std::vector<EncodedInput<Scalar>>& encoding = network_.encoding();
    for (Index k = 0; k < std::ssize(encoding); ++k)
      run.input(k)[lane] = encoding[k](value_of(encoding[k].feature));
  }

  /// Calls store(lane, class, score) for the first `count` lanes.
  template <class Store>
  void finish(LaneRun<Scalar>& run, Index count, const Store& store) const {
    run.run();
    const Index implied = classes_ - network_.neurons().outputs;
    for (Index n = 0; n < count; ++n) {
      for (Index k = 0; k < classes_; ++k) {
        const Scalar score = k < implied ? 0 : run.output(k - implied)[n];
        if (!std::isfinite(score))
          fail("the model's scores overflow at a sample. Check the background's values.");
        store(n, k, score);
      }
    }
  }

  SparseNetwork<Scalar> network_;
  Index classes_;
};

template <std::floating_point Scalar>
[[nodiscard]] std::shared_ptr<const Coalitions<Scalar>> sparse_coalitions(
    const SparseNetwork<Scalar>& network) {
  return std::make_shared<SparseCoalitions<Scalar>>(network);
}
EXPLORE_COMPILED_ONCE(sparse_coalitions);

}  // namespace explore::detail

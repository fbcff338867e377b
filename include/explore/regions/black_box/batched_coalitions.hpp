#pragma once

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "explore/regions/black_box/batch_runner.hpp"
#include "explore/regions/coalitions.hpp"

namespace explore::detail {

/// Gathers the coalitions of many games into each call. Its scores are the confidences, whatever the
/// decision rule.
template <std::floating_point Scalar>
class BatchedCoalitions final : public Coalitions<Scalar> {
 public:
  using typename Coalitions<Scalar>::BlockVisitor;
  using typename Coalitions<Scalar>::MayGoOn;

  explicit BatchedCoalitions(SharedRunner<Scalar> runner) : runner_(std::move(runner)) {}

  [[nodiscard]] Matrix<Scalar> scores_at(const Matrix<Scalar>& points) const override {
    return runner_->confidences(points);
  }

  void for_each_block(const Mixing<Scalar>& mixing, std::span<const Game> games,
                      const BlockVisitor& visit) const override {
    struct Block {
      std::size_t game;
      Index first;
      Index count;
    };
    std::vector<Block> waiting;
    Matrix<Scalar> points(mixing.x.size(), runner_->points_at_a_time());
    Index filled = 0;
    for (std::size_t g = 0; g < games.size(); ++g) {
      const std::vector<Index> places = places_in(mixing, games[g]);
      const Index coalitions = Index{1} << games[g].players.size();
      for (Index first = 0; first < coalitions;) {
        const Index count = std::min(coalitions - first, points.cols() - filled);
        waiting.push_back({g, first, count});
        for (const Index end = first + count; first < end; ++first) {
          const auto has_left = [&](Index place) { return (first >> place & 1) == 0; };
          mix(mixing, games[g].row, places, has_left, &points(0, filled++));
        }
        const bool is_last = g + 1 == games.size() && first == coalitions;
        if (filled < points.cols() && !is_last) continue;
        const Matrix<double> scores = scores_of_first(points, std::exchange(filled, 0));
        Index start = 0;
        for (const Block& block : std::exchange(waiting, {})) {
          if (!visit(block.game, block.first, scores.middleRows(start, block.count))) return;
          start += block.count;
        }
      }
    }
  }

  [[nodiscard]] std::optional<Matrix<double>> along_orders(const Mixing<Scalar>& mixing,
                                                           std::span<const Game> games,
                                                           const MayGoOn& may_go_on) const override {
    const Index total = starts_of_orders(games).back();
    Matrix<double> all;
    Matrix<Scalar> points(mixing.x.size(), std::min(total, runner_->points_at_a_time()));
    Index filled = 0;
    Index done = 0;
    for (const Game& game : games) {
      const std::vector<Index> places = places_in(mixing, game);
      for (Index gone = 0; gone <= std::ssize(game.players); ++gone) {
        const auto has_left = [&](Index place) { return place < gone; };
        mix(mixing, game.row, places, has_left, &points(0, filled++));
        if (filled < points.cols() && done + filled < total) continue;
        if (!may_go_on()) return std::nullopt;
        const Matrix<double> scores = scores_of_first(points, std::exchange(filled, 0));
        if (done == 0) all.resize(total, scores.cols());
        all.middleRows(done, scores.rows()) = scores;
        done += scores.rows();
      }
    }
    return all;
  }

  [[nodiscard]] double seconds_for_all_coalitions(Index players) const override {
    return std::exp2(static_cast<double>(players)) * seconds_a_point();
  }
  [[nodiscard]] double seconds_for_an_order(Index players) const override {
    return static_cast<double>(players + 1) * seconds_a_point();
  }

  /// A model in float32 may round one point differently in calls of different sizes.
  [[nodiscard]] double slack() const override { return 1e-5; }

 private:
  static constexpr Index no_place = -1;

  /// The function's pace is not known, so a full call is taken to last as long as a large forest's.
  [[nodiscard]] double seconds_a_point() const {
    constexpr double seconds_a_call = 0.25;
    return seconds_a_call / static_cast<double>(runner_->points_at_a_time());
  }

  /// For each feature, where its player stands in the game's list.
  [[nodiscard]] static std::vector<Index> places_in(const Mixing<Scalar>& mixing, const Game& game) {
    std::vector<Index> of_player(mixing.player_of.size(), no_place);
    for (Index k = 0; k < std::ssize(game.players); ++k) of_player[game.players[k]] = k;
    std::vector<Index> places;
    for (const Index player : mixing.player_of) places.push_back(of_player[player]);
    return places;
  }

  /// Writes x, with the row's values for the players that have left.
  template <class HasLeft>
  static void mix(const Mixing<Scalar>& mixing, Index row, const std::vector<Index>& places,
                  const HasLeft& has_left, Scalar* point) {
    for (Index i = 0; i < std::ssize(places); ++i)
      point[i] = places[i] != no_place && has_left(places[i]) ? mixing.background(row, i) : mixing.x[i];
  }

  /// A row for each point.
  [[nodiscard]] Matrix<double> scores_of_first(const Matrix<Scalar>& points, Index count) const {
    return scores_at(points.leftCols(count)).transpose().template cast<double>();
  }

  SharedRunner<Scalar> runner_;
};

}  // namespace explore::detail

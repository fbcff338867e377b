#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "explore/core/one_hot.hpp"
#include "explore/explainers/background_outputs.hpp"

namespace explore::detail {

/// The Shapley values of a game whose entry S is the worth of the coalition with the bits of S.
template <std::floating_point Real>
[[nodiscard]] Vector<Real> shapley_of_table(Vector<Real> worth, Index players) {
  // value_i = sum over S with i of (w(|S| - 1) + w(|S|)) worth(S) - sum over all S of w(|S|) worth(S).
  std::vector<Real> w{0};  // Shifted by one.
  for (Index size = 0; size <= players; ++size) w.push_back(shapley_weight(players, size));
  const Real empty = worth[0];
  Real common = 0;
  for (Index s = 0; s < worth.size(); ++s) {
    const int size = std::popcount(static_cast<std::uint64_t>(s));
    common += w[size + 1] * (worth[s] - empty);
    worth[s] = (w[size] + w[size + 1]) * (worth[s] - empty);
  }
  Vector<Real> values(players);
  for (Index k = players - 1; k >= 0; --k) {
    const Index half = Index{1} << k;
    values[k] = worth.segment(half, half).sum() - common;
    worth.head(half) += worth.segment(half, half);
  }
  return values;
}

/// The games of one instance against single background rows, for one class's output. They are played by the
/// model's shortcuts where it has any, and otherwise by running it. Any threads may use this at a time.
template <std::floating_point Scalar>
class ShapGames {
 public:
  using MayGoOn = std::function<bool()>;

  /// All must outlive this. Only rows that `at_rows` has reached may be played against.
  ShapGames(const BlackBox<Scalar>& model, const Vector<Scalar>& x, const Matrix<Scalar>& background,
            const BackgroundOutputs<Scalar>& at_rows, Output output, Index class_index)
      : model_(model),
        at_rows_(at_rows),
        output_(output),
        class_(class_index),
        player_of_(speakers(model.features, x)),
        features_of_(x.size()),
        mixing_{x, background, player_of_},
        shortcuts_(explains_a_score() || model.decision.link() != nullptr ? model.coalitions.get() : nullptr),
        at_x_(output_at(x)) {
    for (Index i = 0; i < x.size(); ++i) features_of_[player_of_[i]].push_back(i);
  }
  ShapGames(const ShapGames&) = delete;
  ShapGames& operator=(const ShapGames&) = delete;

  [[nodiscard]] double at_x() const { return at_x_; }
  [[nodiscard]] Index player_of(Index feature) const { return player_of_[feature]; }
  /// Null if the model must be run.
  [[nodiscard]] const Coalitions<Scalar>* shortcuts() const { return shortcuts_; }
  [[nodiscard]] bool explains_a_score() const {
    return output_ == Output::score || model_.runner || model_.decision.confidence_is_score();
  }

  /// A player in which the row equals x has the value 0 and changes no other's, so it is left out.
  [[nodiscard]] Game against(Index row) const {
    Game game{row};
    game.players.reserve(features_of_.size());
    const auto differs = [&](Index j) { return !same_value(mixing_.x[j], mixing_.background(row, j)); };
    for (Index i = 0; i < std::ssize(features_of_); ++i) {
      if (std::any_of(features_of_[i].begin(), features_of_[i].end(), differs)) game.players.push_back(i);
    }
    return game;
  }

  /// Whether values add up to the way from `base` to the model's own output at x, but for rounding.
  [[nodiscard]] bool add_up(const Eigen::Ref<const Vector<double>>& values, double base) const {
    const double size = 1 + std::abs(at_x_) + std::abs(base) + values.cwiseAbs().sum();
    const double rounding = size * std::sqrt(static_cast<double>(std::numeric_limits<Scalar>::epsilon()));
    const double slack = shortcuts_ != nullptr ? 2 * shortcuts_->slack() : 0;
    return std::abs(at_x_ - base - values.sum()) <= rounding + slack;
  }

  /// The exact values of each game's players, from all coalitions. If the meter runs out, those of the first
  /// games only.
  [[nodiscard]] std::vector<Vector<double>> solve(std::span<const Game> games, Meter& meter) const {
    std::vector<Vector<double>> solved;
    Vector<double> worth;
    const auto note = [&](std::size_t game, Index first, const Vector<double>& outputs) {
      if (!meter.spend()) return false;
      const Index players = std::ssize(games[game].players);
      worth.resize(Index{1} << players);
      worth.segment(first, outputs.size()) = outputs;
      if (first + outputs.size() == worth.size())
        solved.push_back(shapley_of_table(std::move(worth), players));
      return true;
    };
    if (shortcuts_ != nullptr) {
      shortcuts_->for_each_block(mixing_, games, [&](std::size_t game, Index first, Matrix<double> scores) {
        return note(game, first, outputs_of(std::move(scores)));
      });
      return solved;
    }
    constexpr Index most_in_a_block = 256;
    for (std::size_t g = 0; g < games.size(); ++g) {
      const Index coalitions = Index{1} << games[g].players.size();
      const Index block = std::min(coalitions, most_in_a_block);
      for (Index first = 0; first < coalitions; first += block) {
        if (!note(g, first, run_on_coalitions(games[g], first, block))) return solved;
      }
    }
    return solved;
  }

  /// For each row a column: the features' mean gains along a random order and its reverse, which is exact for
  /// games of pairs. Empty if it was stopped.
  [[nodiscard]] std::optional<Matrix<double>> sample(const std::vector<Index>& rows, std::uint64_t seed,
                                                     const MayGoOn& may_go_on) const {
    Random random(seed);
    std::vector<Game> orders;
    for (const Index row : rows) {
      Game game = against(row);
      shuffle(game.players, random);
      orders.push_back(game);
      std::reverse(game.players.begin(), game.players.end());
      orders.push_back(std::move(game));
    }
    Vector<double> quick;
    if (shortcuts_ != nullptr) {
      std::optional<Matrix<double>> scores = shortcuts_->along_orders(mixing_, orders, may_go_on);
      if (!scores) return std::nullopt;
      quick = outputs_of(std::move(*scores));
    }
    const std::vector<Index> starts = starts_of_orders(orders);
    Matrix<double> gains = Matrix<double>::Zero(mixing_.x.size(), std::ssize(rows));
    Vector<double> steps;
    for (Index n = 0; n < std::ssize(orders); ++n) {
      const Game& order = orders[n];
      const Index players = std::ssize(order.players);
      if (shortcuts_ != nullptr)
        steps = quick.segment(starts[n], players) - quick.segment(starts[n] + 1, players);
      // A runner's steps are the model's own, so running it again would mend nothing.
      const bool is_sound =
          model_.runner || (shortcuts_ != nullptr && add_up(steps, at_rows_.at(order.row, class_)));
      if (!is_sound && !run_along(order, may_go_on, steps)) return std::nullopt;
      for (Index k = 0; k < players; ++k) gains(order.players[k], n / 2) += steps[k] / 2;
    }
    return gains;
  }

 private:
  [[nodiscard]] double output_at(const Vector<Scalar>& z) const {
    return static_cast<double>(model_.outputs(output_, z)[class_]);
  }

  /// For each row of the scores that decide.
  [[nodiscard]] Vector<double> outputs_of(Matrix<double> scores) const {
    if (model_.runner) return scores.col(class_);
    scores.col(0).array() -= static_cast<double>(model_.decision.handicap());
    if (explains_a_score()) return scores.col(class_);
    const Link& link = *model_.decision.link();
    Vector<double> outputs = Vector<double>::Ones(scores.rows());
    if (!LinkAccess::is_softmax(link)) {
      for (Index s = 0; s < scores.rows(); ++s) outputs[s] = link.confidence<double>(scores.row(s))[class_];
      return outputs;
    }
    for (Index k = 0; k < scores.cols(); ++k) {
      if (k != class_) outputs.array() += (scores.col(k) - scores.col(class_)).array().exp();
    }
    return outputs.cwiseInverse();
  }

  /// Gives a player in z the values of x, or else those of the row.
  void seat(Index player, bool from_x, Index row, Vector<Scalar>& z) const {
    for (const Index i : features_of_[player]) z[i] = from_x ? mixing_.x[i] : mixing_.background(row, i);
  }

  [[nodiscard]] Vector<double> run_on_coalitions(const Game& game, Index first, Index count) const {
    Vector<double> outputs(count);
    Vector<Scalar> z = mixing_.x;
    for (Index s = first; s < first + count; ++s) {
      for (Index k = 0; k < std::ssize(game.players); ++k)
        seat(game.players[k], (s >> k & 1) != 0, game.row, z);
      outputs[s - first] = output_at(z);
    }
    return outputs;
  }

  /// Sets `steps` to what the output loses as each player leaves in turn. False if it was stopped.
  [[nodiscard]] bool run_along(const Game& order, const MayGoOn& may_go_on, Vector<double>& steps) const {
    steps.resize(std::ssize(order.players));
    Vector<Scalar> z = mixing_.x;
    double before = at_x_;
    for (Index k = 0; k < steps.size(); ++k) {
      if (k % 16 == 0 && !may_go_on()) return false;
      seat(order.players[k], false, order.row, z);
      const double after = output_at(z);
      steps[k] = before - after;
      before = after;
    }
    return true;
  }

  const BlackBox<Scalar>& model_;
  const BackgroundOutputs<Scalar>& at_rows_;
  Output output_;
  Index class_;
  std::vector<Index> player_of_;                 ///< By feature, as in Mixing.
  std::vector<std::vector<Index>> features_of_;  ///< The reverse.
  Mixing<Scalar> mixing_;
  const Coalitions<Scalar>* shortcuts_;
  double at_x_;
};

}  // namespace explore::detail

#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>
#include <vector>

#include "explore/core/compiled.hpp"
#include "explore/model/network.hpp"
#include "explore/regions/coalitions.hpp"

namespace explore::detail {

/// Runs a network on a block of coalitions at a time, with a column for each. The first layer is a sum over
/// the players, so it takes one addition for each coalition and neuron. The others are matrix products.
template <std::floating_point Scalar>
class NetworkCoalitions final : public Coalitions<Scalar> {
  using typename Coalitions<Scalar>::BlockVisitor;
  using typename Coalitions<Scalar>::MayGoOn;

 public:
  explicit NetworkCoalitions(const Network<Scalar>& network)
      : layers_(network.layers()), encoding_(network.encoding()), classes_(std::ssize(network.classes())) {}

  void for_each_block(const Mixing<Scalar>& mixing, std::span<const Game> games,
                      const BlockVisitor& visit) const override {
    const InputsByPlayer inputs_of = inputs_by_player(mixing);
    std::vector<Matrix<Scalar>> sums = room_for_a_block();
    Matrix<Scalar> first_block(width(), block_size);
    for (std::size_t g = 0; g < games.size(); ++g) {
      const Index players = std::ssize(games[g].players);
      Matrix<Scalar> gains = Matrix<Scalar>::Zero(width(), players);
      for (Index k = 0; k < players; ++k)
        add_gain(mixing, games[g].row, inputs_of[games[g].players[k]], 1, gains.col(k));

      // The low bits of a coalition give its column in a block, and the high bits its block.
      const Index low_bits = std::min(players, block_bits);
      const Index columns = Index{1} << low_bits;
      first_block.col(0) = first_sums(mixing.background.row(games[g].row));
      for (Index k = 0, half = 1; k < low_bits; ++k, half *= 2)
        first_block.middleCols(half, half) = first_block.leftCols(half).colwise() + gains.col(k);
      for (Index first = 0; first < Index{1} << players; first += columns) {
        Vector<Scalar> high_gains = Vector<Scalar>::Zero(width());
        for (Index k = low_bits; k < players; ++k) {
          if ((first >> k & 1) != 0) high_gains += gains.col(k);
        }
        sums[0].leftCols(columns) = first_block.leftCols(columns).colwise() + high_gains;
        Matrix<double> scores(columns, classes_);
        finish(sums, scores);
        if (!visit(g, first, std::move(scores))) return;
      }
    }
  }

  [[nodiscard]] double seconds_for_all_coalitions(Index players) const override {
    return std::ldexp(seconds_for_a_coalition(), static_cast<int>(players));
  }

  [[nodiscard]] std::optional<Matrix<double>> along_orders(const Mixing<Scalar>& mixing,
                                                           std::span<const Game> games,
                                                           const MayGoOn& may_go_on) const override {
    const InputsByPlayer inputs_of = inputs_by_player(mixing);
    const Vector<Scalar> at_x = first_sums(mixing.x);
    std::vector<Matrix<Scalar>> sums = room_for_a_block();
    Matrix<double> scores(starts_of_orders(games).back(), classes_);
    Index finished = 0;
    Index waiting = 0;  // Columns of sums[0].
    Vector<Scalar> current;
    for (const Game& game : games) {
      current = at_x;
      for (std::size_t step = 0; step <= game.players.size(); ++step) {
        if (step > 0) add_gain(mixing, game.row, inputs_of[game.players[step - 1]], -1, current);
        sums[0].col(waiting++) = current;
        if (waiting < block_size && finished + waiting < scores.rows()) continue;
        if (!may_go_on()) return std::nullopt;
        finish(sums, scores.middleRows(finished, waiting));
        finished += std::exchange(waiting, 0);
      }
    }
    return scores;
  }

  [[nodiscard]] double seconds_for_an_order(Index players) const override {
    return static_cast<double>(players + 1) * seconds_for_a_coalition();
  }

 private:
  using InputsByPlayer = std::vector<std::vector<Index>>;  ///< Those of the first layer.
  static constexpr Index block_bits = 8;
  static constexpr Index block_size = Index{1} << block_bits;

  [[nodiscard]] Index width() const { return layers_[0].bias.size(); }

  [[nodiscard]] double seconds_for_a_coalition() const {
    Index products = width();
    for (std::size_t n = 1; n < layers_.size(); ++n) products += layers_[n].weights.size();
    return 1e-9 + static_cast<double>(products) * 1e-11;
  }

  [[nodiscard]] InputsByPlayer inputs_by_player(const Mixing<Scalar>& mixing) const {
    InputsByPlayer inputs(mixing.x.size());
    for (Index j = 0; j < std::ssize(encoding_); ++j)
      inputs[mixing.player_of[encoding_[j].feature]].push_back(j);
    return inputs;
  }

  /// The first layer, before its activation.
  [[nodiscard]] Vector<Scalar> first_sums(const Vector<Scalar>& z) const {
    Vector<Scalar> sums = layers_[0].bias;
    for (Index j = 0; j < std::ssize(encoding_); ++j) {
      const Scalar input = encoding_[j](z[encoding_[j].feature]);
      if (input != 0) sums += input * layers_[0].weights.col(j);
    }
    return sums;
  }

  /// Adds `sign` times what the first layer gains when these inputs are x's in place of the row's.
  void add_gain(const Mixing<Scalar>& mixing, Index row, const std::vector<Index>& inputs, Scalar sign,
                Eigen::Ref<Vector<Scalar>> sums) const {
    for (const Index j : inputs) {
      const EncodedInput<Scalar>& input = encoding_[j];
      const Scalar step = input(mixing.x[input.feature]) - input(mixing.background(row, input.feature));
      if (step != 0) sums += sign * step * layers_[0].weights.col(j);
    }
  }

  /// For each layer's values.
  [[nodiscard]] std::vector<Matrix<Scalar>> room_for_a_block() const {
    std::vector<Matrix<Scalar>> sums;
    for (const Layer<Scalar>& layer : layers_) sums.emplace_back(layer.bias.size(), block_size);
    return sums;
  }

  /// Fills `scores` from as many columns of sums[0].
  void finish(std::vector<Matrix<Scalar>>& sums, Eigen::Ref<Matrix<double>> scores) const {
    const Index count = scores.rows();
    for (std::size_t n = 0; n < layers_.size(); ++n) {
      auto values = sums[n].leftCols(count);
      if (n > 0) {
        values.colwise() = layers_[n].bias;
        values.noalias() += layers_[n].weights * sums[n - 1].leftCols(count);
      }
      activate(layers_[n], values);
    }
    const auto outputs = sums.back().leftCols(count);
    if (!outputs.allFinite()) fail("the model's scores overflow near this instance. Check its values.");
    scores.leftCols(implied_scores(outputs.rows())).setZero();
    scores.rightCols(outputs.rows()) = outputs.transpose().template cast<double>();
  }

  template <class Values>
  static void activate(const Layer<Scalar>& layer, Values& values) {
    const auto all_are = [&](ActivationKind kind) {
      return std::all_of(layer.activations.begin(), layer.activations.end(),
                         [kind](const Activation<Scalar>& f) { return f.kind == kind; });
    };
    if (all_are(ActivationKind::identity)) return;
    if (all_are(ActivationKind::relu)) {
      values = values.cwiseMax(0);
      return;
    }
    for (Index i = 0; i < values.rows(); ++i) {
      const Activation<Scalar> f = layer.activation(i);
      for (Scalar& value : values.row(i)) value = f(value);
    }
  }

  const std::vector<Layer<Scalar>>& layers_;
  const std::vector<EncodedInput<Scalar>>& encoding_;
  Index classes_;
};

/// `network` must outlive the result.
template <std::floating_point Scalar>
[[nodiscard]] std::shared_ptr<const Coalitions<Scalar>> network_coalitions(const Network<Scalar>& network) {
  return std::make_shared<NetworkCoalitions<Scalar>>(network);
}
EXPLORE_COMPILED_ONCE(network_coalitions);

}  // namespace explore::detail

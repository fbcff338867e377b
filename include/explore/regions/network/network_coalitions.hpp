#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <numeric>
#include <span>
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

  [[nodiscard]] Matrix<Scalar> scores_at(const Matrix<Scalar>& points) const override {
    Matrix<Scalar> inputs(std::ssize(encoding_), points.cols());
    for (Index n = 0; n < points.cols(); ++n) inputs.col(n) = inputs_at(points.col(n));
    std::vector<Matrix<Scalar>> sums = room_for(points.cols());
    sums[0].colwise() = layers_[0].bias;
    sums[0].noalias() += layers_[0].weights * inputs;
    run_layers(sums, points.cols());
    return as_scores(std::move(sums.back()));
  }

  void for_each_block(const Mixing<Scalar>& mixing, std::span<const Game> games,
                      const BlockVisitor& visit) const override {
    const InputsByPlayer inputs_of(encoding_, mixing.player_of);
    const Vector<Scalar> of_x = inputs_at(mixing.x);
    std::vector<Matrix<Scalar>> sums = room_for(block_size);
    Matrix<Scalar> first_block(width(), block_size);
    for (std::size_t g = 0; g < games.size(); ++g) {
      const Index players = std::ssize(games[g].players);
      Matrix<Scalar> gains = Matrix<Scalar>::Zero(width(), players);
      const Vector<Scalar> of_row = inputs_at(mixing.background.row(games[g].row));
      const Vector<Scalar> to_x = of_x - of_row;
      for (Index k = 0; k < players; ++k)
        add_steps(inputs_of[games[g].players[k]], to_x, gains.col(k).data());

      // The low bits of a coalition give its column in a block, and the high bits its block.
      const Index low_bits = std::min(players, block_bits);
      const Index columns = Index{1} << low_bits;
      first_block.col(0) = first_sums(of_row);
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
    const InputsByPlayer inputs_of(encoding_, mixing.player_of);
    const Vector<Scalar> of_x = inputs_at(mixing.x);
    const Vector<Scalar> at_x = first_sums(of_x);
    std::vector<Matrix<Scalar>> sums = room_for(block_size);
    Matrix<double> scores(starts_of_orders(games).back(), classes_);
    Index finished = 0;
    Index waiting = 0;  // Columns of sums[0].
    Vector<Scalar> current;
    Vector<Scalar> to_row;
    for (std::size_t g = 0; g < games.size(); ++g) {
      const Game& game = games[g];
      if (g == 0 || game.row != games[g - 1].row) to_row = inputs_at(mixing.background.row(game.row)) - of_x;
      current = at_x;
      for (std::size_t step = 0; step <= game.players.size(); ++step) {
        if (step > 0) add_steps(inputs_of[game.players[step - 1]], to_row, current.data());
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
  /// The first layer's inputs that each player sets, in one list.
  class InputsByPlayer {
   public:
    InputsByPlayer(const std::vector<EncodedInput<Scalar>>& encoding, const std::vector<Index>& player_of)
        : starts_(player_of.size() + 1), inputs_(encoding.size()) {
      for (const EncodedInput<Scalar>& input : encoding) ++starts_[player_of[input.feature]];
      std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());  // The ends, until they are filled.
      for (Index j = std::ssize(encoding) - 1; j >= 0; --j)
        inputs_[--starts_[player_of[encoding[j].feature]]] = j;
    }

    [[nodiscard]] std::span<const Index> operator[](Index player) const {
      return {inputs_.data() + starts_[player], inputs_.data() + starts_[player + 1]};
    }

   private:
    std::vector<Index> starts_;
    std::vector<Index> inputs_;
  };

  static constexpr Index block_bits = 8;
  static constexpr Index block_size = Index{1} << block_bits;

  [[nodiscard]] Index width() const { return layers_[0].bias.size(); }

  [[nodiscard]] double seconds_for_a_coalition() const {
    Index products = width();
    for (std::size_t n = 1; n < layers_.size(); ++n) products += layers_[n].weights.size();
    return 1e-9 + static_cast<double>(products) * 1e-11;
  }

  [[nodiscard]] Vector<Scalar> inputs_at(const Vector<Scalar>& z) const {
    Vector<Scalar> inputs(std::ssize(encoding_));
    for (Index j = 0; j < inputs.size(); ++j) inputs[j] = encoding_[j](z[encoding_[j].feature]);
    return inputs;
  }

  /// The first layer, before its activation.
  [[nodiscard]] Vector<Scalar> first_sums(const Vector<Scalar>& inputs) const {
    return layers_[0].weights * inputs + layers_[0].bias;
  }

  /// Adds what the first layer gains when these inputs take their steps.
  void add_steps(std::span<const Index> inputs, const Vector<Scalar>& steps, Scalar* sums) const {
    for (const Index j : inputs) {
      if (steps[j] != 0) Eigen::Map<Vector<Scalar>>(sums, width()) += steps[j] * layers_[0].weights.col(j);
    }
  }

  /// For each layer's values.
  [[nodiscard]] std::vector<Matrix<Scalar>> room_for(Index columns) const {
    std::vector<Matrix<Scalar>> sums;
    for (const Layer<Scalar>& layer : layers_) sums.emplace_back(layer.bias.size(), columns);
    return sums;
  }

  /// Fills `scores` from as many columns of sums[0].
  void finish(std::vector<Matrix<Scalar>>& sums, Eigen::Ref<Matrix<double>> scores) const {
    run_layers(sums, scores.rows());
    const auto outputs = sums.back().leftCols(scores.rows());
    scores.leftCols(implied_scores(outputs.rows())).setZero();
    scores.rightCols(outputs.rows()) = outputs.transpose().template cast<double>();
  }

  /// Takes the first `count` columns of sums[0] on to the last layer's values.
  void run_layers(std::vector<Matrix<Scalar>>& sums, Index count) const {
    for (std::size_t n = 0; n < layers_.size(); ++n) {
      auto values = sums[n].leftCols(count);
      if (n > 0) {
        values.colwise() = layers_[n].bias;
        values.noalias() += layers_[n].weights * sums[n - 1].leftCols(count);
      }
      activate(layers_[n], values);
    }
    if (!sums.back().leftCols(count).allFinite())
      fail("the model's scores overflow near this instance. Check its values.");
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

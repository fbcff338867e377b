#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "explore/core/compiled.hpp"
#include "explore/model/network.hpp"
#include "explore/regions/coalitions.hpp"

namespace explore::detail {

/// Runs a network on a block of coalitions at a time. Coalition S takes players[k] from x where S has bit k,
/// and every other feature from `other`.
///
/// The first layer is a sum over the players, so it takes one addition for each coalition and neuron.
template <std::floating_point Scalar>
class CoalitionBlocks {
 public:
  /// `network` must outlive this.
  CoalitionBlocks(const Network<Scalar>& network, const std::vector<Index>& players, const Game<Scalar>& game)
      : layers_(network.layers()),
        gains_(Matrix<Scalar>::Zero(std::ssize(players), layers_[0].bias.size())),
        block_bits_(std::min<Index>(std::ssize(players), 8)),
        first_block_(block_size(), gains_.cols()) {
    first_block_.row(0) = layers_[0].bias;
    for (Index j = 0; j < std::ssize(network.encoding()); ++j) {
      const EncodedInput<Scalar>& input = network.encoding()[j];
      const Scalar theirs = input(game.other[input.feature]);
      first_block_.row(0) += theirs * layers_[0].weights.col(j);
      const Index k =
          std::find(players.begin(), players.end(), game.player_of[input.feature]) - players.begin();
      if (k < gains_.rows())
        gains_.row(k) += (input(game.x[input.feature]) - theirs) * layers_[0].weights.col(j);
    }
    for (Index k = 0, half = 1; k < block_bits_; ++k, half *= 2)
      first_block_.middleRows(half, half) = first_block_.topRows(half).rowwise() + gains_.row(k);
  }

  [[nodiscard]] Index block_size() const { return Index{1} << block_bits_; }

  /// A row for each coalition from `first`, which is a multiple of the block size, and a column for each
  /// class.
  [[nodiscard]] Matrix<double> scores(Index first) const {
    Matrix<Scalar> values = first_block_;
    for (Index k = block_bits_; k < gains_.rows(); ++k) {
      if ((first >> k & 1) != 0) values.rowwise() += gains_.row(k);
    }
    for (std::size_t n = 0; n < layers_.size(); ++n) {
      if (n > 0) {
        values = values * layers_[n].weights.transpose();
        values.rowwise() += layers_[n].bias.transpose();
      }
      activate(layers_[n], values);
    }
    if (!values.allFinite()) fail("the model's scores overflow near this instance. Check its values.");
    Matrix<double> result =
        Matrix<double>::Zero(values.rows(), implied_scores(values.cols()) + values.cols());
    result.rightCols(values.cols()) = values.template cast<double>();
    return result;
  }

 private:
  static void activate(const Layer<Scalar>& layer, Matrix<Scalar>& values) {
    for (Index i = 0; i < values.cols(); ++i) {
      const Activation<Scalar> f = layer.activation(i);
      if (f.kind == ActivationKind::relu) {
        values.col(i) = values.col(i).cwiseMax(0);
      } else if (f.kind != ActivationKind::identity) {
        for (Scalar& value : values.col(i)) value = f(value);
      }
    }
  }

  const std::vector<Layer<Scalar>>& layers_;
  Matrix<Scalar> gains_;  ///< Row k is what player k adds to the first layer.
  Index block_bits_;
  Matrix<Scalar> first_block_;  ///< The first layer, before its activation.
};

template <std::floating_point Scalar>
class NetworkCoalitions final : public Coalitions<Scalar> {
 public:
  explicit NetworkCoalitions(const Network<Scalar>& network) : network_(network) {}

  [[nodiscard]] bool for_each_block(const std::vector<Index>& players, const Game<Scalar>& game,
                                    const typename Coalitions<Scalar>::BlockVisitor& visit) const override {
    const CoalitionBlocks<Scalar> blocks(network_, players, game);
    for (Index first = 0; first < Index{1} << players.size(); first += blocks.block_size()) {
      if (!visit(first, blocks.scores(first))) return false;
    }
    return true;
  }

 private:
  const Network<Scalar>& network_;
};

/// `network` must outlive the result.
template <std::floating_point Scalar>
[[nodiscard]] std::shared_ptr<const Coalitions<Scalar>> network_coalitions(const Network<Scalar>& network) {
  return std::make_shared<NetworkCoalitions<Scalar>>(network);
}
EXPLORE_COMPILED_ONCE(network_coalitions);

}  // namespace explore::detail

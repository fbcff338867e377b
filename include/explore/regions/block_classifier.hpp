#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "explore/geometry/sample_block.hpp"

namespace explore::detail {

/// Classifies samples of independent marginals, a block at a time. A point's share along an axis is the
/// quantile of that axis's feature. Immutable.
class BlockClassifier {
 public:
  using Classes = SampleBlock::Lanes<std::int32_t>;

  BlockClassifier() = default;
  BlockClassifier(const BlockClassifier&) = delete;
  BlockClassifier& operator=(const BlockClassifier&) = delete;
  virtual ~BlockClassifier() = default;

  /// The feature of each axis, the most influential first. No other can change the class.
  [[nodiscard]] virtual const std::vector<Index>& features() const = 0;
  virtual void classify(const SampleBlock& block, Classes& classes) const = 0;
};

/// The positions of some numbers, from the greatest down.
[[nodiscard]] inline std::vector<Index> by_falling(const std::vector<double>& numbers) {
  std::vector<Index> order(numbers.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](Index a, Index b) { return numbers[a] > numbers[b]; });
  return order;
}

}  // namespace explore::detail

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "explore/study/audit/findings.hpp"
#include "explore/study/audit/scratch_file.hpp"

namespace explore::detail {

/// The greatest k for which n tosses of a coin give fewer than k heads with a chance of at most 2.5%. The
/// k-th least and k-th greatest of n values then hold their population's median with a chance of 95% or more.
[[nodiscard]] inline std::size_t rank_of_median_interval(std::size_t n) {
  double log_chance = static_cast<double>(n) * std::log(0.5);  // Of exactly k heads.
  double chance_of_no_more = 0;
  for (std::size_t k = 0;; ++k) {
    chance_of_no_more += std::exp(log_chance);
    if (chance_of_no_more > 0.025) return k;
    log_chance += std::log(static_cast<double>(n - k) / static_cast<double>(k + 1));
  }
}

/// Distances, some of which are known only between bounds. An exact median needs them all, so all but the
/// last few wait in a file, as a chain of blocks.
class Distances {
 public:
  /// `file` must outlive this. Other lists may share it.
  explicit Distances(ScratchFile& file) : file_(&file) {}

  /// `found` is infinite if no point was found, and `lower` is proven.
  void add(double lower, double found) {
    recent_.push_back({std::min(lower, found), found});
    ++count_;
    if (std::isfinite(found)) greatest_finite_ = std::max(greatest_finite_, found);
    if (recent_.size() < block_size) return;
    Block block{.previous = last_block_};
    std::copy(recent_.begin(), recent_.end(), block.distances.begin());
    last_block_ = file_->size();
    file_->append(std::as_bytes(std::span(&block, 1)));
    recent_.clear();
  }

  [[nodiscard]] double greatest_finite() const { return greatest_finite_; }

  /// One pass over them all.
  [[nodiscard]] FlipCount within(double size) const {
    FlipCount count{.size = size};
    const auto add_up = [&](std::span<const Interval<double>> distances) {
      for (const auto& [lower, found] : distances) {
        count.rows += found <= size ? 1 : 0;
        count.at_most += lower <= size ? 1 : 0;
      }
    };
    add_up(recent_);
    Block block{.previous = last_block_};
    while (block.previous != no_block) {
      file_->read(block.previous, std::as_writable_bytes(std::span(&block, 1)));
      add_up(block.distances);
    }
    return count;
  }

  /// Of the distances that were found. The interval's lower end is that of their lower bounds.
  [[nodiscard]] Statistic median() const {
    if (count_ == 0) return {};
    const auto middle = [&](std::size_t FlipCount::*rows) {
      return (least_size_with((count_ + 1) / 2, rows) + least_size_with(count_ / 2 + 1, rows)) / 2;
    };
    const double found = middle(&FlipCount::rows);
    const std::size_t k = rank_of_median_interval(count_);
    return {.value = found,
            .lower = k == 0 ? 0 : least_size_with(k, &FlipCount::at_most),
            .upper = k == 0 ? infinity<double> : least_size_with(count_ + 1 - k, &FlipCount::rows),
            .of = count_,
            .status = middle(&FlipCount::at_most) == found ? Status::exact : Status::bounded};
  }

 private:
  static constexpr std::size_t block_size = 1024;
  static constexpr std::size_t no_block = -1;

  struct Block {
    std::size_t previous;  ///< Its position in the file.
    std::array<Interval<double>, block_size> distances{};
  };

  /// The rank-th least distance, from 1. Doubles from 0 to infinity are in the order of their bits, so 63
  /// halvings find it exactly.
  [[nodiscard]] double least_size_with(std::size_t rank, std::size_t FlipCount::*counted_rows) const {
    std::uint64_t low = 0;
    auto high = std::bit_cast<std::uint64_t>(infinity<double>);
    while (low < high) {
      const std::uint64_t middle = low + (high - low) / 2;
      if (within(std::bit_cast<double>(middle)).*counted_rows >= rank) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return std::bit_cast<double>(high);
  }

  ScratchFile* file_;
  std::vector<Interval<double>> recent_;
  std::size_t last_block_ = no_block;
  std::size_t count_ = 0;
  double greatest_finite_ = 0;
};

}  // namespace explore::detail

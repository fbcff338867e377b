#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "explore/io/json/boosting.hpp"

// CatBoost's target statistics, or CTRs: a number for each category, or for each combination of several
// categories and of splits' outcomes, that is worked out from counts in the training data.
namespace explore::detail::json {

/// Combinations can make a small file take long, and its trees large.
inline constexpr Limit catboost_steps{
    1 << 27, "steps to write out CatBoost's combinations of categories, which max_ctr_complexity=1 avoids,"};
inline constexpr Limit catboost_nodes{limits::tree_nodes.most,
                                      "tree nodes, of which max_ctr_complexity=1 gives CatBoost far fewer,"};

/// The hash of a category's name. The file writes it with a sign in some places and without in others.
using NameHash = std::int32_t;

template <std::floating_point Real>
[[nodiscard]] NameHash name_hash(const View<Real>& view) {
  return static_cast<NameHash>(view.template as<Index>());
}

/// The counts of each combination that occurred in training.
class CombinationCounts {
 public:
  template <std::floating_point Real>
  explicit CombinationCounts(const View<Real>& table)
      : width_(table["hash_stride"].template as<Index>() - 1),
        denominator_(table["counter_denominator"].template as<float>()) {
    const View<Real> list = table["hash_map"];
    if (width_ < 1 || list.size() % (width_ + 1) != 0)
      list.refuse("does not fit its hash_stride. Export the model again.");
    for (Index at = 0; at < list.size(); at += width_ + 1) {
      const auto key = numbers_in<std::uint64_t>(list.at(at), list.at(at).text(), "");
      if (key.size() != 1) list.at(at).refuse("is no hash. Export the model again.");
      if (key.front() == empty_slot) continue;
      starts_[key.front()] = std::ssize(counts_);
      for (Index k = 1; k <= width_; ++k) counts_.push_back(list.at(at + k).template as<float>());
    }
  }

  [[nodiscard]] Index size() const { return std::ssize(starts_); }
  [[nodiscard]] Index width() const { return width_; }
  [[nodiscard]] float denominator() const { return denominator_; }

  /// `parts` are the hash of each category, and then 0 or 1 for each outcome. Empty if they never occurred.
  [[nodiscard]] std::span<const float> of(const std::vector<NameHash>& parts) const {
    constexpr std::uint64_t multiplier = 0x4906ba494954cb65;
    std::uint64_t key = 0;
    for (const NameHash part : parts)
      key = multiplier * (key + multiplier * static_cast<std::uint64_t>(part));
    const auto found = starts_.find(key);
    if (found == starts_.end()) return {};
    return std::span(counts_).subspan(found->second, width_);
  }

 private:
  /// The file lists a vacant slot of CatBoost's hash table too.
  static constexpr std::uint64_t empty_slot = ~std::uint64_t{0};

  Index width_;
  float denominator_;
  std::unordered_map<std::uint64_t, Index> starts_;
  std::vector<float> counts_;
};

/// How a statistic follows from a combination's counts. CatBoost computes it in float32.
class TargetStatistic {
 public:
  template <std::floating_point Real>
  TargetStatistic(const View<Real>& item, const CombinationCounts& table)
      : target_(item["target_border_idx"].template as<Index>()),
        prior_part_(item["prior_numerator"].template as<float>()),
        prior_whole_(item["prior_denomerator"].template as<float>()),
        shift_(item["shift"].template as<float>()),
        scale_(item["scale"].template as<float>()),
        rows_(table.denominator()) {
    constexpr std::array<std::string_view, 6> names{
        "Borders", "Buckets", "BinarizedTargetMeanValue", "FloatTargetMeanValue", "Counter", "FeatureFreq"};
    constexpr std::array kinds{Kind::share_above, Kind::share_of,  Kind::mean,
                               Kind::mean,        Kind::frequency, Kind::frequency};
    kind_ = kinds.at(choice(item["ctr_type"], names));
    const bool reads_target = kind_ == Kind::share_above || kind_ == Kind::share_of;
    if ((reads_target && (target_ < 0 || target_ >= table.width())) ||
        (kind_ == Kind::mean && table.width() != 2))
      item.refuse("does not fit its table of counts. Export the model again.");
  }

  [[nodiscard]] float operator()(std::span<const float> counts) const {
    if (kind_ == Kind::frequency) return smoothed(counts.empty() ? 0 : counts[0], rows_);
    if (counts.empty()) return smoothed(0, 0);
    if (kind_ == Kind::mean) return smoothed(counts[0], counts[1]);
    const auto sum_from = [&](Index first) {
      return static_cast<float>(std::accumulate(counts.begin() + first, counts.end(), 0.0));
    };
    return smoothed(kind_ == Kind::share_of ? counts[target_] : sum_from(target_ + 1), sum_from(0));
  }

 private:
  enum class Kind { share_above, share_of, mean, frequency };

  [[nodiscard]] float smoothed(float part, float whole) const {
    return ((part + prior_part_) / (whole + prior_whole_) + shift_) * scale_;
  }

  Kind kind_ = Kind::share_above;
  Index target_;  ///< A class, or a band of the target.
  float prior_part_;
  float prior_whole_;
  float shift_;
  float scale_;
  float rows_;
};

}  // namespace explore::detail::json

#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "explore/core/types.hpp"

namespace explore::detail::pairs {

/// Some of a trait's levels.
class LevelSet {
 public:
  [[nodiscard]] static LevelSet only(Index level) {
    LevelSet set;
    set.insert(level);
    return set;
  }

  void insert(Index level) {
    if (level / 64 >= std::ssize(words_)) words_.resize(level / 64 + 1);
    words_[level / 64] |= std::uint64_t{1} << (level % 64);
  }

  [[nodiscard]] bool empty() const { return words_.empty(); }
  [[nodiscard]] bool contains(Index level) const { return (word(level / 64) >> (level % 64) & 1) != 0; }

  [[nodiscard]] Index count() const {
    Index total = 0;
    for (const std::uint64_t bits : words_) total += std::popcount(bits);
    return total;
  }

  /// The lowest first.
  [[nodiscard]] std::vector<Index> list() const {
    std::vector<Index> levels;
    for (Index w = 0; w < std::ssize(words_); ++w) {
      for (std::uint64_t rest = words_[w]; rest != 0; rest &= rest - 1)
        levels.push_back(64 * w + std::countr_zero(rest));
    }
    return levels;
  }

  /// Whether it has a level that is in `other`, or with `inside` false one that is not.
  [[nodiscard]] bool has_part(const LevelSet& other, bool inside) const {
    for (Index w = 0; w < std::ssize(words_); ++w) {
      if ((words_[w] & (inside ? other.word(w) : ~other.word(w))) != 0) return true;
    }
    return false;
  }

  /// Those levels.
  [[nodiscard]] LevelSet part(const LevelSet& other, bool inside) const {
    LevelSet result = *this;
    for (Index w = 0; w < std::ssize(words_); ++w)
      result.words_[w] &= inside ? other.word(w) : ~other.word(w);
    while (!result.words_.empty() && result.words_.back() == 0) result.words_.pop_back();
    return result;
  }

  bool operator==(const LevelSet&) const = default;

 private:
  [[nodiscard]] std::uint64_t word(Index w) const { return w < std::ssize(words_) ? words_[w] : 0; }

  std::vector<std::uint64_t> words_;  ///< The last is never 0.
};

/// One value of a trait: a level, or else a number.
struct Value {
  double number = 0;
  Index level = -1;

  [[nodiscard]] bool is_level() const { return level >= 0; }
  bool operator==(const Value&) const = default;
};

/// Some values of a trait: the numbers from `lower` to `upper`, and some levels.
///
/// Invariant: where there are numbers, both ends are values that the trait can take.
struct Values {
  double lower = infinity<double>;
  double upper = -infinity<double>;
  LevelSet levels{};

  [[nodiscard]] static Values only(Value value) {
    if (value.is_level()) return {.levels = LevelSet::only(value.level)};
    return {value.number, value.number};
  }

  [[nodiscard]] bool has_numbers() const { return lower <= upper; }
  [[nodiscard]] bool empty() const { return !has_numbers() && levels.empty(); }
  [[nodiscard]] bool is_single() const {
    return has_numbers() ? lower == upper && levels.empty() : levels.count() == 1;
  }
  [[nodiscard]] bool contains(Value value) const {
    return value.is_level() ? levels.contains(value.level) : lower <= value.number && value.number <= upper;
  }
  /// Of values that are not empty.
  [[nodiscard]] Value first() const {
    return has_numbers() ? Value{lower} : Value{.level = levels.list()[0]};
  }

  bool operator==(const Values&) const = default;
};

/// Parts a trait's values. The numbers up to `last_left`, and `left_levels`, go left.
struct Parting {
  double last_left = -infinity<double>;
  LevelSet left_levels{};

  [[nodiscard]] bool sends_left(const Values& values) const {
    return (values.has_numbers() && values.lower <= last_left) || values.levels.has_part(left_levels, true);
  }
  [[nodiscard]] bool sends_right(const Values& values) const {
    return (values.has_numbers() && values.upper > last_left) || values.levels.has_part(left_levels, false);
  }
};

/// The multiple of 10^exponent that is nearest to `value`, as it would be read from text.
[[nodiscard]] inline double to_decimal_place(double value, int exponent) {
  const double power = std::pow(10.0, std::abs(exponent));
  return (exponent < 0 ? std::round(value * power) / power : std::round(value / power) * power) + 0.0;
}

/// A number from `lower` to `upper` with as few digits as any.
[[nodiscard]] inline double plainest_in(double lower, double upper) {
  if (lower <= 0 && 0 <= upper) return 0;
  const double middle = lower + (upper - lower) / 2;
  const auto leading = static_cast<int>(std::floor(std::log10(std::abs(middle))));
  for (int exponent = leading + 1; exponent > leading - 15 && lower < upper; --exponent) {
    const double plain = to_decimal_place(middle, exponent);
    if (lower <= plain && plain <= upper) return plain;
  }
  return middle;
}

}  // namespace explore::detail::pairs

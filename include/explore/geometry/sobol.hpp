#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "explore/core/random.hpp"
#include "explore/geometry/sample_block.hpp"

namespace explore::detail {

/// Sobol's points in any dimension, randomised by a linear scramble and a digital shift, so that each point
/// is uniform and independent copies give an honest standard error.
class Sobol {
 public:
  static constexpr int digits = 32;

  /// The plain sequence. Each axis takes the next primitive polynomial, with seeded starting values.
  explicit Sobol(Index d) : directions_(d * digits), state_(d) {
    Random random(1);
    std::uint32_t polynomial = 1;
    for (Index k = 0; k < d; ++k) {
      while (k > 0 && k < most_polynomials && !is_primitive(polynomial += 2)) {
      }
      const int degree = k < most_polynomials ? static_cast<int>(std::bit_width(polynomial)) - 1 : digits;
      for (int i = 0; i < digits; ++i) {
        const std::uint32_t diagonal = 1U << (digits - 1 - i);
        std::uint32_t& number = direction(i, k);
        if (degree == 0 || i < degree) {
          number = diagonal | (degree == 0 ? 0 : static_cast<std::uint32_t>(random.bits()) & ~(diagonal - 1));
          continue;
        }
        number = direction(i - degree, k) >> degree;
        for (int j = 1; j <= degree; ++j) number ^= (polynomial >> (degree - j) & 1U) * direction(i - j, k);
      }
    }
  }

  [[nodiscard]] Sobol scrambled(Random& random) const {
    Sobol result = *this;
    for (Index k = 0; k < std::ssize(state_); ++k) {
      std::array<std::uint32_t, digits> image{};  // Each digit flips itself and a random set of later ones.
      for (int b = 0; b < digits; ++b) {
        image[b] = 1U << b | (static_cast<std::uint32_t>(random.bits()) & ((1U << b) - 1));
        // The digits that differ within a block leave its offset alone.
        if (b >= digits - SampleBlock::size_bits) image[b] &= ~offset_mask;
      }
      for (int i = 0; i < digits; ++i) {
        std::uint32_t mixed = 0;
        for (std::uint32_t rest = result.direction(i, k); rest != 0; rest &= rest - 1)
          mixed ^= image[std::countr_zero(rest)];
        result.direction(i, k) = mixed;
      }
      result.state_[k] = static_cast<std::uint32_t>(random.bits());
    }
    return result;
  }

  void skip(std::uint32_t points) {
    const auto gray = [](std::uint32_t n) { return n ^ n >> 1; };
    for (std::uint32_t rest = gray(count_) ^ gray(count_ + points); rest != 0; rest &= rest - 1) {
      for (Index k = 0; k < std::ssize(state_); ++k) state_[k] ^= direction(std::countr_zero(rest), k);
    }
    count_ += points;
  }

  /// Writes the next point, in (0, 1)^d. The first 2^n points are the most even.
  void next(double* point) {
    const int flipped = std::countr_one(count_++) % digits;
    for (Index k = 0; k < std::ssize(state_); ++k) {
      point[k] = (static_cast<double>(state_[k]) + 0.5) * 0x1p-32;
      state_[k] ^= direction(flipped, k);
    }
  }

  /// Writes the block of points with this number, of a sequence that has not been advanced. The first 2^n
  /// blocks hold the first points of next(), in another order.
  void write_block(std::uint32_t number, SampleBlock& block) const {
    const Index d = std::ssize(state_);
    for (Index k = 0; k < d; ++k) {
      std::uint32_t corner = state_[k];
      for (std::uint32_t rest = number; rest != 0; rest &= rest - 1)
        corner ^= directions_[(SampleBlock::size_bits + std::countr_zero(rest)) * d + k];
      block.offsets[k] = ((corner & offset_mask) + 0.5) / (1U << offset_bits);
      std::int16_t* levels = block.levels_of[k].data();
      levels[0] = static_cast<std::int16_t>(corner >> offset_bits);
      const auto double_up = [&]<int... bits>(std::integer_sequence<int, bits...>) {
        (add_flipped<1 << bits>(levels, static_cast<std::int16_t>(directions_[bits * d + k] >> offset_bits)),
         ...);
      };
      double_up(std::make_integer_sequence<int, SampleBlock::size_bits>());
    }
  }

 private:
  static constexpr int offset_bits = digits - SampleBlock::level_bits;
  static constexpr std::uint32_t offset_mask = (1U << offset_bits) - 1;
  /// Finding more would take longer than sampling, and they are no better than seeded directions.
  static constexpr Index most_polynomials = 256;

  /// A count that is a constant lets every compiler use vector lanes.
  template <int count>
  static void add_flipped(std::int16_t* levels, std::int16_t flip) {
    for (int n = 0; n < count; ++n) levels[count + n] = static_cast<std::int16_t>(levels[n] ^ flip);
  }

  std::uint32_t& direction(int i, Index k) { return directions_[i * std::ssize(state_) + k]; }

  /// Whether x has the greatest possible order modulo the polynomial over GF(2).
  static bool is_primitive(std::uint32_t polynomial) {
    const std::uint32_t top = std::bit_floor(polynomial);
    if (top > 2 && std::popcount(polynomial) % 2 == 0) return false;  // x + 1 divides it.
    std::uint32_t order = 0;
    for (std::uint32_t power = 1; order == 0 || power != 1; ++order) {
      power <<= 1;
      power ^= (power & top) != 0 ? polynomial : 0;
    }
    return order == top - 1;
  }

  std::vector<std::uint32_t> directions_;
  std::vector<std::uint32_t> state_;
  std::uint32_t count_ = 0;
};

}  // namespace explore::detail

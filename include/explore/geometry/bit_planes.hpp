#pragma once

#include <array>
#include <cstdint>

#include "explore/core/vector_unit.hpp"
#include "explore/geometry/sample_block.hpp"

// Arithmetic with one bit for each sample of a block. A set of samples is a plane of such bits, and a number
// for each sample is a plane for each of its binary digits. One instruction then serves up to 512 samples.
namespace explore::detail {

struct alignas(64) Plane : std::array<std::uint32_t, SampleBlock::size / 32> {};

/// A plane as registers of so many bytes.
template <int bytes>
struct PlaneParts {
  using Words = typename Register<std::uint32_t, bytes>::Type;
  static constexpr int count = sizeof(Plane) / bytes;
};

/// Turns 16 rows of 16-bit numbers into the 16 planes of their digits, or back: bit b of row r becomes bit
/// r of row b. It swaps ever smaller blocks across the diagonal.
template <class Words>
[[gnu::always_inline]] inline void transpose(Words* rows) {
  constexpr std::array<std::uint32_t, 4> lower_halves{0x55555555, 0x33333333, 0x0F0F0F0F, 0x00FF00FF};
  EXPLORE_UNROLLED for (int stage = 0; stage < 4; ++stage) {
    const int size = 1 << stage;
    EXPLORE_UNROLLED for (int r = 0; r < 16; ++r) {
      if ((r & size) != 0) continue;
      const Words differing = ((rows[r] >> size) ^ rows[r + size]) & lower_halves[stage];
      rows[r + size] ^= differing;
      rows[r] ^= differing << size;
    }
  }
}

/// Finds the samples whose level along one axis is at or above each of some marks.
struct LevelComparison {
  const SampleBlock::Lanes<std::int16_t>& levels;
  const std::uint16_t* marks;
  Index count;
  Plane* at_or_above;  ///< Gets a plane for each mark.

  /// From the lowest hexadecimal digit up, a level is at or above a mark where its digit is higher, or is
  /// equal and the digits below were so.
  template <int bytes>
  [[gnu::always_inline]] inline void run() const {
    using Words = typename PlaneParts<bytes>::Words;
    constexpr int parts = PlaneParts<bytes>::count;
    Words at_least[4][17][parts];  // By digit and value: the samples that have that value there, or more.
    for (int part = 0; part < parts; ++part) {
      Words bits[16];
      EXPLORE_UNROLLED for (int r = 0; r < 16; ++r) bits[r] =
          reinterpret_cast<const Words*>(levels.data())[r * parts + part];
      transpose(bits);
      EXPLORE_UNROLLED for (int digit = 0; digit < 4; ++digit) {
        Words table[16] = {~Words{}};
        EXPLORE_UNROLLED for (int b = 0; b < 4; ++b) {
          EXPLORE_UNROLLED for (int v = 0; v < 1 << b; ++v) {
            table[v + (1 << b)] = table[v] & bits[4 * digit + b];
            table[v] |= bits[4 * digit + b];
          }
        }
        EXPLORE_UNROLLED for (int v = 0; v < 16; ++v) at_least[digit][v][part] = table[v];
        at_least[digit][16][part] = Words{};
      }
    }
    auto* result = reinterpret_cast<Words*>(at_or_above);
    for (const std::uint16_t *mark = marks, *end = marks + count; mark != end; ++mark, result += parts) {
      const std::size_t level = *mark;
      EXPLORE_UNROLLED for (int part = 0; part < parts; ++part) {
        Words reaches = at_least[0][level & 15U][part];
        EXPLORE_UNROLLED for (int digit = 1; digit < 4; ++digit) {
          const std::size_t v = level >> 4 * digit & 15U;
          reaches = at_least[digit][v + 1][part] | (at_least[digit][v][part] & reaches);
        }
        result[part] = reaches;
      }
    }
  }
};

}  // namespace explore::detail

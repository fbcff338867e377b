#pragma once

#include <array>
#include <cstdint>

#include "explore/geometry/bit_planes.hpp"
#include "explore/regions/trees/lane_program.hpp"

namespace explore::detail {

using PlaneSum = std::array<Plane, 32>;  ///< Its binary digits, the lowest first.

/// Runs a LaneProgram on a block. Nothing branches on the samples.
struct TreeSummation {
  const LaneProgram& program;
  const Plane* right_of_cuts;
  Plane* sets;  ///< Room for the program's.
  PlaneSum& sum;

  template <int bytes>
  [[gnu::always_inline]] inline void run() const {
    using Words = typename PlaneParts<bytes>::Words;
    constexpr int parts = PlaneParts<bytes>::count;
    constexpr int abreast = bytes == 64 ? 2 : 1;  // Eight digits of so many parts fill half of the registers.
    sum.fill(Plane{});
    sets[0].fill(~0U);
    for (const LaneProgram::RoundedTree& tree : program.trees) {
      const LaneProgram::Split* splits = &program.splits[tree.first_split];
      const Index count = tree.splits;
      for (Index k = 0; k < count; ++k) {
        const auto* arrived = reinterpret_cast<const Words*>(&sets[splits[k].set]);
        const auto* beyond = reinterpret_cast<const Words*>(&right_of_cuts[splits[k].cut]);
        EXPLORE_UNROLLED for (int part = 0; part < parts; ++part) {
          const Words all = arrived[part];
          const Words right = all & beyond[part];
          reinterpret_cast<Words*>(&sets[2 * k + 1])[part] = all ^ right;
          reinterpret_cast<Words*>(&sets[2 * k + 2])[part] = right;
        }
      }
      for (int part = 0; part < parts; part += abreast)
        add_values<bytes, abreast>(tree, splits, part, program.sum_bits);
    }
  }

 private:
  /// For each byte, its digits as words of all zeros or all ones.
  static constexpr auto digit_words = [] {
    std::array<std::array<std::uint32_t, 8>, 256> words{};
    for (unsigned byte = 0; byte < 256; ++byte) {
      for (unsigned b = 0; b < 8; ++b) words[byte][b] = (byte >> b & 1U) != 0 ? ~0U : 0;
    }
    return words;
  }();

  /// Adds one tree's values to some parts of the sum, a byte at a time, as on paper.
  template <int bytes, int abreast>
  [[gnu::always_inline]] inline void add_values(const LaneProgram::RoundedTree tree,
                                                const LaneProgram::Split* splits, int part,
                                                int sum_bits) const {
    using Words = typename PlaneParts<bytes>::Words;
    Words carry[abreast] = {};
    for (int shift = 0; shift < 8 * tree.bytes; shift += 8) {
      Words digits[8][abreast];
      EXPLORE_UNROLLED for (int b = 0; b < 8; ++b) {
        EXPLORE_UNROLLED for (int p = 0; p < abreast; ++p) digits[b][p] =
            Words{} + digit_words[tree.leftmost >> shift & 255][b];
      }
      for (Index k = 0; k < tree.splits; ++k) {
        const Words* turned_right = reinterpret_cast<const Words*>(&sets[2 * k + 2]) + part;
        const std::array<std::uint32_t, 8>& flips = digit_words[splits[k].flips >> shift & 255];
        EXPLORE_UNROLLED for (int b = 0; b < 8; ++b) {
          EXPLORE_UNROLLED for (int p = 0; p < abreast; ++p) digits[b][p] ^= turned_right[p] & flips[b];
        }
      }
      EXPLORE_UNROLLED for (int b = 0; b < 8; ++b) {
        Words* digit = reinterpret_cast<Words*>(&sum[shift + b]) + part;
        EXPLORE_UNROLLED for (int p = 0; p < abreast; ++p) {
          const Words before = digit[p];
          digit[p] = before ^ digits[b][p] ^ carry[p];
          carry[p] = (before & digits[b][p]) | (carry[p] & (before | digits[b][p]));
        }
      }
    }
    for (int b = 8 * tree.bytes; b < sum_bits; ++b) {
      Words* digit = reinterpret_cast<Words*>(&sum[b]) + part;
      EXPLORE_UNROLLED for (int p = 0; p < abreast; ++p) {
        const Words before = digit[p];
        digit[p] = before ^ carry[p];
        carry[p] &= before;
      }
    }
  }
};

/// For each sample: the class that leads so far, the ends of its score, and the most that another may score.
struct Standings {
  SampleBlock::Lanes<double> leader;
  SampleBlock::Lanes<double> least;
  SampleBlock::Lanes<double> most;
  SampleBlock::Lanes<double> rival;
};

/// Lets one class's sums compete with those before it.
struct Ranking {
  const LaneProgram& program;
  const PlaneSum& sum;
  double number;  ///< Of the class.
  Standings& standings;

  template <int bytes>
  [[gnu::always_inline]] inline void run() const {
    using Words = typename PlaneParts<bytes>::Words;
    constexpr int parts = PlaneParts<bytes>::count;
    std::array<SampleBlock::Lanes<std::uint16_t>, 2> halves;
    for (int half = 0; half < 2; ++half) {
      for (int part = 0; part < parts; ++part) {
        Words rows[16];
        EXPLORE_UNROLLED for (int b = 0; b < 16; ++b) rows[b] =
            reinterpret_cast<const Words*>(&sum[16 * half + b])[part];
        transpose(rows);
        EXPLORE_UNROLLED for (int r = 0; r < 16;
                              ++r) reinterpret_cast<Words*>(halves[half].data())[r * parts + part] = rows[r];
      }
    }
    SampleBlock::Lanes<double> scores;
    const double constant = program.constant;
    const double unit = program.unit;
    const double error = program.error;
    for (Index n = 0; n < SampleBlock::size; ++n)
      scores[n] = constant + unit * (halves[0][n] | halves[1][n] << 16);

    using Doubles = typename Register<double, bytes>::Type;
    auto* least = reinterpret_cast<Doubles*>(standings.least.data());
    auto* most = reinterpret_cast<Doubles*>(standings.most.data());
    auto* rival = reinterpret_cast<Doubles*>(standings.rival.data());
    auto* leader = reinterpret_cast<Doubles*>(standings.leader.data());
    for (Index r = 0; r < SampleBlock::size / Register<double, bytes>::lanes; ++r) {
      const Doubles low = reinterpret_cast<const Doubles*>(scores.data())[r] - error;
      const Doubles high = low + 2 * error;
      const Doubles loser = low > least[r] ? most[r] : high;
      rival[r] = loser > rival[r] ? loser : rival[r];
      most[r] = low > least[r] ? high : most[r];
      leader[r] = low > least[r] ? Doubles{} + number : leader[r];
      least[r] = low > least[r] ? low : least[r];
    }
  }
};

}  // namespace explore::detail

#pragma once

#include <cmath>

#include "explore/core/types.hpp"
#include "explore/core/vector_unit.hpp"

namespace explore::detail {

/// `count` floats in registers of `bytes`, worked on lane by lane. Eigen's arrays cannot serve in a kernel of
/// `run_on`, since their vector unit is fixed when the program is compiled.
///
/// Whatever does arithmetic on these must be [[gnu::always_inline]]. Otherwise it is right, but slow.
template <int count, int bytes>
class [[gnu::may_alias]] alignas(bytes) Floats {
 public:
  Floats() = default;
  /// The same value in each lane. It is implicit, so that a float may be either operand.
  [[gnu::always_inline]] Floats(float value) {
    Part filled;
    fill_register(filled, value);
    EXPLORE_UNROLLED for (int p = 0; p < parts; ++p) parts_[p] = filled;
  }
  // A default copy would move narrower pieces, and a load that spans several recent stores stalls.
  [[gnu::always_inline]] Floats(const Floats& other) { *this = other; }
  [[gnu::always_inline]] Floats& operator=(const Floats& other) {
    EXPLORE_UNROLLED for (int p = 0; p < parts; ++p) parts_[p] = other.parts_[p];
    return *this;
  }

  /// Neither this nor `store` needs an aligned address.
  [[nodiscard, gnu::always_inline]] static Floats at(const float* from) {
    Floats result;
    EXPLORE_UNROLLED for (int p = 0; p < parts; ++p) {
      result.parts_[p] = reinterpret_cast<const UnalignedPart*>(from)[p];
    }
    return result;
  }
  [[gnu::always_inline]] void store(float* to) const {
    EXPLORE_UNROLLED for (int p = 0; p < parts; ++p) reinterpret_cast<UnalignedPart*>(to)[p] = parts_[p];
  }

  /// Floats that are aligned to a register, seen as an array of these.
  [[nodiscard, gnu::always_inline]] static Floats* array_at(float* first) {
    return reinterpret_cast<Floats*>(first);
  }

  [[nodiscard, gnu::always_inline]] float* begin() { return reinterpret_cast<float*>(parts_); }
  [[nodiscard, gnu::always_inline]] float* end() { return begin() + count; }
  [[nodiscard, gnu::always_inline]] const float* begin() const {
    return reinterpret_cast<const float*>(parts_);
  }
  [[nodiscard, gnu::always_inline]] const float* end() const { return begin() + count; }
  [[nodiscard, gnu::always_inline]] float& operator[](Index lane) { return begin()[lane]; }
  [[nodiscard, gnu::always_inline]] float operator[](Index lane) const { return begin()[lane]; }

  [[gnu::always_inline]] void operator+=(const Floats& other) { *this = *this + other; }
  [[gnu::always_inline]] void operator-=(const Floats& other) { *this = *this - other; }
  [[gnu::always_inline]] void operator*=(const Floats& other) { *this = *this * other; }

  [[nodiscard, gnu::always_inline]] friend Floats operator+(const Floats& a, const Floats& b) {
    Floats result;
    EXPLORE_UNROLLED for (int p = 0; p < parts; ++p) result.parts_[p] = a.parts_[p] + b.parts_[p];
    return result;
  }
  [[nodiscard, gnu::always_inline]] friend Floats operator-(const Floats& a, const Floats& b) {
    Floats result;
    EXPLORE_UNROLLED for (int p = 0; p < parts; ++p) result.parts_[p] = a.parts_[p] - b.parts_[p];
    return result;
  }
  [[nodiscard, gnu::always_inline]] friend Floats operator*(const Floats& a, const Floats& b) {
    Floats result;
    EXPLORE_UNROLLED for (int p = 0; p < parts; ++p) result.parts_[p] = a.parts_[p] * b.parts_[p];
    return result;
  }
  [[nodiscard, gnu::always_inline]] friend Floats operator/(const Floats& a, const Floats& b) {
    Floats result;
    EXPLORE_UNROLLED for (int p = 0; p < parts; ++p) result.parts_[p] = a.parts_[p] / b.parts_[p];
    return result;
  }

  /// As std::min and std::max: a lane that is NaN stays so.
  [[nodiscard, gnu::always_inline]] Floats min(const Floats& other) const {
    Floats result;
    EXPLORE_UNROLLED for (int p = 0; p < parts; ++p) {
      const Part own = parts_[p];
      const Part limit = other.parts_[p];
      result.parts_[p] = limit < own ? limit : own;
    }
    return result;
  }
  [[nodiscard, gnu::always_inline]] Floats max(const Floats& other) const {
    Floats result;
    EXPLORE_UNROLLED for (int p = 0; p < parts; ++p) {
      const Part own = parts_[p];
      const Part limit = other.parts_[p];
      result.parts_[p] = own < limit ? limit : own;
    }
    return result;
  }

  [[nodiscard, gnu::always_inline]] Floats abs() const { return max(0 - *this); }
  [[nodiscard, gnu::always_inline]] Floats square() const { return *this * *this; }

  [[nodiscard, gnu::always_inline]] Floats sqrt() const {
    Floats result = *this;
    for (float& lane : result) lane = std::sqrt(lane);
    return result;
  }

  /// The nearest whole numbers. A lane beyond 2^22 may be off by a few roundings.
  [[nodiscard, gnu::always_inline]] Floats rounded() const {
    constexpr float leaves_no_fraction = 0x1.8p23F;
    return (*this + leaves_no_fraction) - leaves_no_fraction;
  }

  /// Half is added to half, so the order is the same in registers of any width.
  [[nodiscard, gnu::always_inline]] float sum() const {
    if constexpr (count == 4) {
      return (parts_[0][0] + parts_[0][2]) + (parts_[0][1] + parts_[0][3]);
    } else {
      using Half = Floats<count / 2, parts == 1 ? bytes / 2 : bytes>;
      return (Half::at(begin()) + Half::at(begin() + count / 2)).sum();
    }
  }

 private:
  using Part = typename Register<float, bytes>::Type;
  typedef float UnalignedPart __attribute__((vector_size(bytes), may_alias, aligned(alignof(float))));
  static constexpr int parts = count / Register<float, bytes>::lanes;

  Part parts_[parts];
};

}  // namespace explore::detail

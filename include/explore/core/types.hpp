#pragma once

#include <Eigen/Core>
#include <concepts>
#include <limits>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace explore {

using Index = Eigen::Index;

template <std::floating_point Scalar>
using Vector = Eigen::Matrix<Scalar, Eigen::Dynamic, 1>;

template <std::floating_point Scalar>
using Matrix = Eigen::Matrix<Scalar, Eigen::Dynamic, Eigen::Dynamic>;

/// The value of a feature that was not recorded.
template <std::floating_point Scalar>
inline constexpr Scalar missing = std::numeric_limits<Scalar>::quiet_NaN();

/// The closed box lower <= x <= upper, in raw units. A feature with lower == upper is fixed, and so is
/// one whose ends are both `missing`.
template <std::floating_point Scalar>
struct Box {
  Vector<Scalar> lower;
  Vector<Scalar> upper;
};

/// How far an answer can be trusted.
enum class Status {
  exact,      ///< Right up to rounding.
  bounded,    ///< Proven lower and upper bounds, with a best estimate between them.
  estimated,  ///< A numerical error estimate only.
  none,       ///< Proven not to exist.
};

[[nodiscard]] constexpr std::string_view to_string(Status status) {
  switch (status) {
    case Status::exact:
      return "exact";
    case Status::bounded:
      return "bounded";
    case Status::estimated:
      return "estimated";
    case Status::none:
      break;
  }
  return "none";
}

/// How the changes of single features add up to one distance.
enum class Norm { l2, l1, linf };

namespace detail {

/// GCC 12 crashes, or fails to link, if it first meets a vector's default constructor in a member initialiser
/// that nested braces leave out. It meets them here instead: assert this of each item of such a member.
template <class... Items>
[[nodiscard]] constexpr auto meet_vectors() {
  if (!std::is_constant_evaluated()) (static_cast<void>(std::vector<Items>()), ...);
  return true;
}

static_assert(meet_vectors<float, double, long double, std::string>());

template <std::floating_point Scalar>
inline constexpr Scalar infinity = std::numeric_limits<Scalar>::infinity();

/// The type that geometry is computed in. `float` has too few digits to tell thin cells from rounding.
template <std::floating_point Scalar>
using Working = std::conditional_t<std::same_as<Scalar, float>, double, Scalar>;

/// Values under this share of the terms that they were summed from count as zero: 2^12 roundings.
template <std::floating_point Real>
inline constexpr Real zero_tolerance = 4096 * std::numeric_limits<Real>::epsilon();

/// Above this many features, a step whose cost grows with their square is metered or replaced by a cheaper
/// one. Below it, such steps end before the time could matter.
inline constexpr Index many_features = 64;

/// Row-major, for matrices whose rows are affine functions.
template <std::floating_point Real>
using Rows = Eigen::Matrix<Real, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

template <std::floating_point Real>
struct Interval {
  Real lower = 0;
  Real upper = 0;
};

/// The index of the highest score; ties go to the lowest index.
template <std::floating_point Scalar>
[[nodiscard]] Index argmax(const Scalar* scores, Index count) {
  Index best = 0;
  for (Index k = 1; k < count; ++k) {
    if (scores[k] > scores[best]) best = k;
  }
  return best;
}

template <std::floating_point Scalar>
[[nodiscard]] Index argmax(const Vector<Scalar>& scores) {
  return argmax(scores.data(), scores.size());
}

}  // namespace detail
}  // namespace explore

#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>

#include "explore/geometry/vertex_cell.hpp"

namespace explore::detail {

/// std::complex checks every product for NaN, which costs more than the product.
template <std::floating_point Real>
struct Complex {
  Real re = 0;
  Real im = 0;

  friend Complex operator+(Complex a, Complex b) { return {a.re + b.re, a.im + b.im}; }
  friend Complex operator-(Complex a) { return {-a.re, -a.im}; }
  friend Complex operator*(Real a, Complex b) { return {a * b.re, a * b.im}; }
  friend Complex operator*(Complex a, Complex b) {
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
  }
  friend Complex operator/(Complex a, Complex b) {
    return 1 / (b.re * b.re + b.im * b.im) * (a * Complex{b.re, -b.im});
  }
};

/// A sum of vertex terms. Its true value is real, so the imaginary part shows how much rounding it suffered.
template <std::floating_point Real>
class TermSum {
 public:
  void add(Complex<Real> term) {
    re_ += term.re;
    im_ += term.im;
    largest_ = std::max(largest_, std::abs(term.re) + std::abs(term.im));
  }
  void add(const TermSum& other) {
    re_ += other.re_;
    im_ += other.im_;
    largest_ = std::max(largest_, other.largest_);
  }
  [[nodiscard]] Real value() const { return static_cast<Real>(re_); }
  /// Whether the error is within about `tolerance`. Two huge terms can cancel to the bit, so size counts too.
  [[nodiscard]] bool is_within(Real tolerance) const {
    return std::abs(im_) <= tolerance && largest_ * std::numeric_limits<Real>::epsilon() <= tolerance;
  }

 private:
  long double re_ = 0;
  long double im_ = 0;
  Real largest_ = 0;
};

/// Lawrence's formula gives a simple polytope's volume as a sum over its vertices v, for a generic c:
///
///     (c . v)^d / (d! |det A| prod(-g_i)),   where   sum g_i a_i = c
///
/// and the rows a_i of A are the inward normals of v's facets. A complex c keeps every g_i from zero.
/// This class solves for the g_i at one vertex. The facet with label 2d + r is row r of `polytope`.
template <std::floating_point Real>
class Cone {
 public:
  /// Measures v from the middle of `cell`, which keeps the terms small.
  explicit Cone(const VertexCell<Real>& cell) : d_(cell.dimension()) {
    for (Index k = 0; k < d_; ++k) {
      Real lowest = infinity<Real>;
      Real highest = -lowest;
      for (Index v = 0; v < cell.size(); ++v) {
        lowest = std::min(lowest, cell.coordinate(v, k));
        highest = std::max(highest, cell.coordinate(v, k));
      }
      middle_[k] = (lowest + highest) / 2;
      // Phases spread over a half turn, moved off any simple ratio.
      const double phase = std::numbers::pi *
                           (static_cast<double>(k) + 0.4 * std::sin(static_cast<double>(k * k + 1))) /
                           static_cast<double>(d_);
      const Real length = static_cast<Real>(1 + 0.2 * std::cos(static_cast<double>(3 * k))) /
                          std::max(highest - lowest, zero_tolerance<Real>);
      c_[k] = {length * static_cast<Real>(std::cos(phase)), length * static_cast<Real>(std::sin(phase))};
      inverse_factorial_ /= static_cast<Real>(k + 1);
    }
  }

  /// Returns (c . v)^d / (d! |det A| prod(-g_i)), the product being over the box's sides only. The other
  /// facets are then row(i) with g(i), for i under cuts().
  Complex<Real> solve(const VertexCell<Real>& cell, Index v, const Halfspaces<Real>& polytope) {
    std::array<Index, max_vertex_dimension> sides;
    Index side_count = 0;
    unsigned free_axes = (1U << d_) - 1;
    cuts_ = 0;
    for (FacetMask rest = cell.masks()[v]; rest != 0; rest &= rest - 1) {
      const Index label = cell.label(std::countr_zero(rest));
      const bool is_side = label < 2 * d_;
      sides[side_count] = label;
      rows_[cuts_] = label - 2 * d_;
      side_count += is_side ? 1 : 0;
      cuts_ += is_side ? 0 : 1;
      free_axes &= ~(is_side ? 1U << (label / 2) : 0U);
    }
    if (std::popcount(free_axes) != cuts_) throw GaveOut(StopReason::arithmetic);
    for (Index i = 0; i < cuts_; ++i) normals_[i] = polytope.row(rows_[i]);
    Complex<Real> below{std::abs(eliminate(free_axes)), 0};
    for (Index s = 0; s < side_count; ++s) {
      const Index k = sides[s] / 2;
      Complex<Real> g = c_[k];
      for (Index i = 0; i < cuts_; ++i) g = g + -normals_[i][k] * g_[i];
      below = below * (static_cast<Real>(2 * (sides[s] % 2) - 1) * g);
    }
    Complex<Real> height;
    for (Index k = 0; k < d_; ++k) height = height + (cell.coordinate(v, k) - middle_[k]) * c_[k];
    Complex<Real> above{inverse_factorial_, 0};
    for (Index k = 0; k < d_; ++k) above = above * height;
    return above / below;
  }

  [[nodiscard]] Index cuts() const { return cuts_; }
  [[nodiscard]] Index row(Index i) const { return rows_[i]; }
  [[nodiscard]] Complex<Real> g(Index i) const { return g_[i]; }

  /// The whole term of a vertex whose facets are all walls.
  Complex<Real> corner(const VertexCell<Real>& cell, Index v, const Halfspaces<Real>& polytope) {
    const Complex<Real> term = solve(cell, v, polytope);
    Complex<Real> below{1, 0};
    for (Index i = 0; i < cuts_; ++i) below = below * -g_[i];
    return term / below;
  }

 private:
  Real eliminate(unsigned free_axes) {
    switch (cuts_) {
      case 1:
        return eliminate(free_axes, std::integral_constant<Index, 1>{});
      case 2:
        return eliminate(free_axes, std::integral_constant<Index, 2>{});
      case 3:
        return eliminate(free_axes, std::integral_constant<Index, 3>{});
      default:
        return with_dimension(cuts_, [&](auto n) { return eliminate(free_axes, n); });
    }
  }

  /// A side's normal is an axis, so the other axes give n equations in the other g_i alone. Gaussian
  /// elimination with partial pivoting; returns the determinant up to its sign.
  template <class Size>
  Real eliminate(unsigned free_axes, Size n) {
    std::array<std::array<Real, max_vertex_dimension + 2>, max_vertex_dimension> storage;
    std::array<Real*, max_vertex_dimension> equations;
    for (Index e = 0; e < n; ++e, free_axes &= free_axes - 1) {
      const int k = std::countr_zero(free_axes);
      Real* equation = equations[e] = storage[e].data();
      for (Index i = 0; i < n; ++i) equation[i] = normals_[i][k];
      equation[n] = c_[k].re;
      equation[n + 1] = c_[k].im;
    }
    Real determinant = 1;
    for (Index i = 0; i < n; ++i) {
      Index best = i;
      Real largest = std::abs(equations[i][i]);
      for (Index e = i + 1; e < n; ++e) {
        best = std::abs(equations[e][i]) > largest ? e : best;
        largest = std::max(largest, std::abs(equations[e][i]));
      }
      std::swap(equations[i], equations[best]);
      Real* pivot = equations[i];
      determinant *= pivot[i];
      pivot[i] = 1 / pivot[i];
      for (Index e = i + 1; e < n; ++e) {
        const Real factor = equations[e][i] * pivot[i];
        for (Index j = i + 1; j < n + 2; ++j) equations[e][j] -= factor * pivot[j];
      }
    }
    for (Index i = n - 1; i >= 0; --i) {
      const Real* equation = equations[i];
      Complex<Real> rest{equation[n], equation[n + 1]};
      for (Index j = i + 1; j < n; ++j) rest = rest + -equation[j] * g_[j];
      g_[i] = equation[i] * rest;
    }
    return determinant;
  }

  Index d_;
  Index cuts_ = 0;
  Real inverse_factorial_ = 1;
  std::array<Real, max_vertex_dimension> middle_{};
  std::array<Complex<Real>, max_vertex_dimension> c_{};
  std::array<Complex<Real>, max_vertex_dimension> g_{};
  std::array<Index, max_vertex_dimension> rows_{};
  std::array<const Real*, max_vertex_dimension> normals_{};
};

}  // namespace explore::detail

#pragma once

#include <algorithm>
#include <cmath>

namespace explore::detail {

/// Plans the balls that a long search clears in turn, and foresees its work from theirs.
///
/// A search proves little until it ends, so smaller balls are cleared first, at a fraction of its cost. The
/// number of cells grows about exponentially with the radius, at the rate between the last two balls.
class GrowingBalls {
 public:
  /// If some axes cost nothing, every ball holds them whole, and a small one is not much less work.
  explicit GrowingBalls(bool has_free_axes)
      : first_share_(has_free_axes ? 1.0 / 4 : 1.0 / 8), least_rate_(has_free_axes ? 1 : 4) {}

  /// A ball has been cleared. Work is in any unit.
  void note(double radius, double cells, double work) {
    if (cells_ > 0 && radius > radius_) rate_ = std::log(std::max(cells, 1.0) / cells_) / (radius - radius_);
    radius_ = radius;
    cells_ = std::max(cells, 1.0);
    work_ = work;
  }

  /// The work of clearing `radius`, where `reach` is the radius that ends the search. 0 before the first
  /// note.
  [[nodiscard]] double foreseen_work(double radius, double reach) const {
    constexpr double below_overflow = 200;
    return work_ * std::exp(std::min(rate(reach) * std::max(radius - radius_, 0.0), below_overflow));
  }

  /// The next radius. It is `reach` once that is not much dearer than another step.
  [[nodiscard]] double next(double reach) const {
    if (cells_ == 0) return first_share_ * reach;
    if (2 * radius_ >= reach && foreseen_work(reach, reach) <= last_growth * work_) return reach;
    return std::min({radius_ + std::log(usual_growth) / rate(reach), 2 * radius_, reach});
  }

 private:
  /// Each ball takes this many times the work of the one before, so all but the last add a seventh at most.
  static constexpr double usual_growth = 8;
  static constexpr double last_growth = 64;

  [[nodiscard]] double rate(double reach) const { return std::max(rate_, least_rate_ / reach); }

  double first_share_;
  /// Small balls take one cell each, which says nothing of the rate. It is at least this over the whole way.
  double least_rate_;
  double radius_ = 0;
  double cells_ = 0;
  double work_ = 0;
  double rate_ = 0;  ///< Of the logarithm of the cells, by the radius.
};

}  // namespace explore::detail

#pragma once

#include <functional>
#include <limits>
#include <utility>

#include "explore/regions/bounded/enclosure.hpp"

namespace explore::detail {

/// Of a user's own Boundable model.
template <std::floating_point Scalar>
class BoxEncloser final : public Encloser<Scalar> {
 public:
  template <Boundable Model>
  explicit BoxEncloser(const std::shared_ptr<const Model>& model)
      : features_(model->features()),
        classes_(std::ssize(model->classes())),
        scores_([model](const Vector<Scalar>& x) -> Vector<Scalar> { return model->scores(x); }),
        bounds_([model](const Box<Scalar>& box) -> ScoreBounds<Scalar> { return model->score_bounds(box); }) {
  }

  [[nodiscard]] const Features<Scalar>& features() const override { return features_; }

  [[nodiscard]] Vector<Scalar> scores(const Vector<Scalar>& x) const override {
    Vector<Scalar> result = scores_(x);
    if (result.size() != classes_ || !result.allFinite())
      fail("the model's scores() must give ", classes_, " finite scores, one for each class.");
    return result;
  }

  [[nodiscard]] Enclosure<Scalar> enclose(const Patch<Scalar>& patch) const override {
    const ScoreBounds<Scalar> bounds = bounds_(patch.box);
    const Vector<Scalar> own_centre = centre(patch.box);
    check(bounds, own_centre);
    // Nothing is known of its cost, so a call counts as a small network's.
    Enclosure<Scalar> result{.blame = Vector<double>::Zero(patch.dimension()), .operations = 2000};
    for (Index c = 0; c < classes_; ++c) {
      Enclosed<> score{.rest = {static_cast<double>(bounds.lower[c]), static_cast<double>(bounds.upper[c])},
                       .range = {-infinity<double>, infinity<double>}};
      if (bounds.slopes.size() > 0) score.slopes.resize(patch.dimension());
      for (Index k = 0; k < score.slopes.size(); ++k) {
        score.slopes[k] = static_cast<double>(bounds.slopes(c, patch.axes[k]));
        score.rest = score.rest + around(-score.slopes[k] * patch.step(k, own_centre[patch.axes[k]]), 0);
      }
      score.tighten(patch);
      result.scores.push_back(std::move(score));
    }
    return result;
  }

 private:
  /// Wrong bounds would give wrong proofs, and most miss the centre of some box.
  void check(const ScoreBounds<Scalar>& bounds, const Vector<Scalar>& at) const {
    const bool has_slopes = bounds.slopes.size() > 0;
    if (bounds.lower.size() != classes_ || bounds.upper.size() != classes_ ||
        (has_slopes && (bounds.slopes.rows() != classes_ || bounds.slopes.cols() != at.size()))) {
      fail("the model's score_bounds() must give lower and upper for each of the ", classes_,
           " classes, and slopes that are empty or have such rows and ", at.size(), " columns.");
    }
    const Vector<Scalar> values = scores(at);
    for (Index c = 0; c < classes_; ++c) {
      const Scalar rounding = 64 * std::numeric_limits<Scalar>::epsilon() * (1 + std::abs(values[c]));
      if (bounds.lower[c] <= values[c] + rounding && values[c] - rounding <= bounds.upper[c]) continue;
      fail("the model's score_bounds() gave ", bounds.lower[c], " to ", bounds.upper[c], " for class ", c,
           ", whose score at the box's centre is ", values[c], ". They must hold throughout the box.");
    }
  }

  Features<Scalar> features_;
  Index classes_;
  std::function<Vector<Scalar>(const Vector<Scalar>&)> scores_;
  std::function<ScoreBounds<Scalar>(const Box<Scalar>&)> bounds_;
};

}  // namespace explore::detail

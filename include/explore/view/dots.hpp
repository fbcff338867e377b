#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "explore/view/findings.hpp"
#include "explore/view/marks.hpp"
#include "explore/view/scene/sight.hpp"

namespace explore::detail {

/// The data, as every slice shows it.
template <std::floating_point Scalar>
class Dots {
 public:
  static constexpr std::size_t most = 2000;
  static constexpr int nearest_level = 9;

  struct Dot {
    Vector<Scalar> x;
    Index predicted = 0;
    Index shown = 0;  ///< The true class where it is known.
  };

  /// Takes evenly spaced observations where there are too many.
  Dots(const PreparedModel<Scalar>& model, const std::vector<Observation<Scalar>>& data)
      : features_(model.features()), total_(data.size()) {
    const std::size_t count = std::min(most, total_);
    for (std::size_t k = 0; k < count; ++k) {
      const Observation<Scalar>& o = data[k * total_ / count];
      check_instance(features_, o.x);
      const Index predicted = predict(model, o.x);
      dots_.push_back({o.x, predicted, o.true_class.value_or(predicted)});
      check_class(model, dots_.back().shown);
      if (o.true_class) ++labelled_;
    }
  }

  [[nodiscard]] const std::vector<Dot>& all() const { return dots_; }

  [[nodiscard]] static double opacity(int level) { return 0.16 + 0.7 * level / nearest_level; }

  /// For each dot, from `nearest_level` in the picture through x down to 0. It falls with the root mean
  /// square of the differences, in ranges, that the picture hides, where another category or a missing value
  /// counts a half. The picture shows the features `shown`, or else `plane`.
  [[nodiscard]] std::vector<int> nearness(const Vector<Scalar>& x, const std::vector<Index>& shown,
                                          const ObliquePlane<Scalar>* plane = nullptr) const {
    constexpr double half_way = 0.14;
    const Box<Scalar> domain = domain_around(features_, x);
    const auto held = static_cast<double>(std::max<Index>(1, x.size() - (plane ? 2 : std::ssize(shown))));
    std::vector<int> levels;
    for (const Dot& dot : dots_) {
      double sum = 0;
      for (Index i = 0; i < x.size(); ++i) {
        if (dot.x[i] == x[i] || (std::isnan(dot.x[i]) && std::isnan(x[i]))) continue;
        if (std::find(shown.begin(), shown.end(), i) != shown.end()) continue;
        const auto share = static_cast<double>((dot.x[i] - x[i]) / (domain.upper[i] - domain.lower[i]));
        sum += std::isfinite(share) ? share * share : 0.25;
      }
      if (plane) {
        const double within = length(plane->place_of(dot.x));
        sum = std::fmax(0, sum - within * within);
      }
      levels.push_back(
          static_cast<int>(std::lround(nearest_level * std::exp2(-sum / held / (half_way * half_way)))));
    }
    return levels;
  }

  [[nodiscard]] std::vector<int> nearness(const Vector<Scalar>& x, const Sight<Scalar>& sight) const {
    return nearness(x, sight.axes(), sight.plane());
  }

  /// Projected points pile up, so each square of this many pixels shows only the one nearest to the slice.
  [[nodiscard]] double spacing() const { return features_.size() > 2 ? 9 : 0; }

  [[nodiscard]] std::vector<Mark> marks(const Sight<Scalar>& sight, const Vector<Scalar>& x,
                                        const View& view) const {
    const std::vector<int> levels = nearness(x, sight);
    std::multimap<int, const Dot*, std::greater<>> nearest_first;
    for (std::size_t k = 0; k < dots_.size(); ++k) nearest_first.emplace(levels[k], &dots_[k]);
    std::set<std::pair<long, long>> taken;
    std::vector<Mark> result;
    for (const auto& [level, dot] : nearest_first) {
      const PlanePoint at = sight.place(dot->x);
      if (!view.holds(at)) continue;
      if (spacing() > 0) {
        const PlanePoint square = Scene::pixels / view.size / spacing() * at;
        if (!taken.emplace(std::lround(square.x), std::lround(square.y)).second) continue;
      }
      const std::size_t first = result.size();
      if (dot->shown != dot->predicted) result.push_back({"data", wrong_glyph(), at});
      result.push_back({"data", dot_glyph(dot->shown), at});
      for (std::size_t k = first; k < result.size(); ++k) result[k].glyph.pen.opacity = opacity(level);
    }
    std::reverse(result.begin(), result.end());
    return result;
  }

  /// For a picture of so many dimensions.
  [[nodiscard]] Key key(std::size_t dimensions = 2) const {
    Glyph faint{dot_glyph(0).pen, "M4.8 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0Z"};
    faint.pen.opacity = opacity(2);
    Key key{"data",
            concat("Data: ", dots_.size(), dots_.size() < total_ ? concat(" of ", total_) : "", " points"),
            labelled_ == 0             ? "By predicted class, since they have no labels."
            : labelled_ < dots_.size() ? "By true class where known, crossed if misclassified."
                                       : "By true class, and crossed if misclassified.",
            {dot_glyph(0)}};
    if (labelled_ > 0) key.swatch.push_back(wrong_glyph());
    if (features_.size() == dimensions) return key;
    key.text +=
        concat(" Fainter, or hidden, the further they lie from the ", dimensions == 2 ? "slice." : "cube.");
    key.swatch.push_back(faint);
    return key;
  }

 private:
  Features<Scalar> features_;
  std::size_t total_;
  std::size_t labelled_ = 0;
  std::vector<Dot> dots_;
};

}  // namespace explore::detail

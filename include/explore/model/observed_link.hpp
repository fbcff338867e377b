#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "explore/core/compiled.hpp"
#include "explore/core/feature.hpp"
#include "explore/core/random.hpp"
#include "explore/model/link.hpp"

namespace explore::detail {

template <std::floating_point Scalar>
using ModelFunction = std::function<Vector<Scalar>(const Vector<Scalar>&)>;

[[noreturn]] inline void fail_for_want_of_link(std::string_view finding) {
  fail("the model has a confidence() of its own, and ", finding,
       ". Say how it follows from the scores, with a member link() or DecisionRule::link.");
}

/// Finds the link of a model that has a confidence() but names none, by running it on seeded points.
template <std::floating_point Scalar>
class LinkObserver {
 public:
  /// All must outlive this.
  LinkObserver(const Features<Scalar>& features, const ModelFunction<Scalar>& scores,
               const ModelFunction<Scalar>& confidence)
      : features_(features), scores_(scores), confidence_(confidence) {}

  /// A link that is the model's at the confidence p in class 1, if not elsewhere.
  /// @throws Error if the points show none.
  [[nodiscard]] Link at(Scalar p) {
    Random random(0);
    for (int n = 0; n < probe_count; ++n) (void)probe(random_point(random));
    const bool two_classes = probes_[0].scores.size() == 2;
    const std::optional<Scalar> lead = two_classes ? lead_where(p) : std::nullopt;
    for (const Link& usual : {Link::softmax(), Link::votes()}) {
      if (fits(usual)) return usual;
    }
    if (!two_classes) fail_for_want_of_link("that is neither its scores nor their softmax");
    if (!rises_with_lead()) fail_for_want_of_link("that does not rise with the lead of class 1");
    if (!lead) fail_for_want_of_link(concat("the lead at which that passes ", p, " could not be found"));
    return Link::logistic(1, static_cast<double>(std::log(p / (1 - p)) - *lead));
  }

 private:
  static constexpr int probe_count = 256;
  /// A model may work its confidence out in float.
  static constexpr auto rounding = Scalar(1e-6);

  struct Probe {
    Vector<Scalar> x;
    Vector<Scalar> scores;
    Vector<Scalar> confidence;

    [[nodiscard]] Scalar lead() const { return scores[1] - scores[0]; }
  };

  [[nodiscard]] Vector<Scalar> random_point(Random& random) const {
    const double size_without_range = std::pow(10, random.uniform(-3, 6));
    Vector<Scalar> x(std::ssize(features_));
    for (Index i = 0; i < x.size(); ++i) {
      const Feature<Scalar>& f = features_[i];
      if (f.kind == FeatureKind::category) {
        x[i] = f.code(random.below(std::ssize(f.categories)));
      } else if (std::isnan(f.min)) {
        x[i] = static_cast<Scalar>(size_without_range * random.normal());
      } else {
        x[i] = std::lerp(f.min, f.max, static_cast<Scalar>(random.uniform()));
      }
    }
    return x;
  }

  [[nodiscard]] Probe probe(const Vector<Scalar>& x) {
    const Probe& made = probes_.emplace_back(Probe{x, scores_(x), confidence_(x)});
    if (made.scores.size() < 2 || made.confidence.size() != made.scores.size())
      fail("the model's scores() and confidence() must each give one number for each class.");
    return made;
  }

  /// Brings a point under p and one above it together: a feature at a time, and then by halving.
  [[nodiscard]] std::optional<Scalar> lead_where(Scalar p) {
    const auto is_above = [p](const Probe& point) { return point.confidence[1] > p; };
    const auto first_above = std::find_if(probes_.begin(), probes_.end(), is_above);
    const auto first_under = std::find_if_not(probes_.begin(), probes_.end(), is_above);
    if (first_above == probes_.end() || first_under == probes_.end()) return std::nullopt;
    Probe above = *first_above;
    Probe under = *first_under;
    const Scalar size = above.scores.cwiseAbs().maxCoeff() + under.scores.cwiseAbs().maxCoeff();
    const auto try_value = [&](Index i, Scalar value) {
      Vector<Scalar> x = under.x;
      x[i] = value;
      Probe next = probe(x);
      if (is_above(next)) {
        above = std::move(next);
      } else {
        under = std::move(next);
      }
    };
    for (Index i = 0; i < under.x.size(); ++i) {
      if (under.x[i] != above.x[i]) try_value(i, above.x[i]);
      if (features_[i].kind == FeatureKind::category) continue;
      for (int step = 0; step < 2 * std::numeric_limits<Scalar>::digits && under.x[i] != above.x[i]; ++step)
        try_value(i, std::midpoint(under.x[i], above.x[i]));
    }
    // Where the scores jump across p, any lead in between may be the one.
    if (std::abs(above.lead() - under.lead()) > zero_tolerance<Scalar> * size) return std::nullopt;
    return under.lead();
  }

  [[nodiscard]] bool fits(const Link& link) const {
    return std::all_of(probes_.begin(), probes_.end(), [&](const Probe& point) {
      return (link.confidence(point.scores) - point.confidence).cwiseAbs().maxCoeff() <= rounding;
    });
  }

  [[nodiscard]] bool rises_with_lead() const {
    std::vector<std::pair<Scalar, Scalar>> by_lead;
    for (const Probe& point : probes_) by_lead.emplace_back(point.lead(), point.confidence[1]);
    std::sort(by_lead.begin(), by_lead.end());
    const auto falls = [](const auto& a, const auto& b) { return !(b.second >= a.second - rounding); };
    return std::adjacent_find(by_lead.begin(), by_lead.end(), falls) == by_lead.end();
  }

  const Features<Scalar>& features_;
  const ModelFunction<Scalar>& scores_;
  const ModelFunction<Scalar>& confidence_;
  std::vector<Probe> probes_;
};

template <std::floating_point Scalar>
[[nodiscard]] Link observed_link(const Features<Scalar>& features, const ModelFunction<Scalar>& scores,
                                 const ModelFunction<Scalar>& confidence, Scalar p) {
  return LinkObserver<Scalar>(features, scores, confidence).at(p);
}
EXPLORE_COMPILED_ONCE(observed_link);

}  // namespace explore::detail

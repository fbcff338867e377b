#pragma once

#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <utility>

#include "explore/core/error.hpp"
#include "explore/core/types.hpp"

namespace explore {
namespace detail {

struct LinkAccess;

/// One output z stands for the scores (0, z). This is how many scores of 0 go before a model's outputs.
[[nodiscard]] constexpr Index implied_scores(Index outputs) {
  return outputs == 1 ? 1 : 0;
}

/// From a row for each output, a row for each class.
template <class Outputs>
[[nodiscard]] Outputs as_scores(Outputs outputs) {
  const Index implied = implied_scores(outputs.rows());
  if (implied == 0) return outputs;
  Outputs scores = Outputs::Zero(implied + outputs.rows(), outputs.cols());
  scores.bottomRows(outputs.rows()) = outputs;
  return scores;
}

}  // namespace detail

/// How the scores of a network or of boosted trees were trained, and so how they give a confidence.
///
/// The kinds from `value` on are a regressor's. It has one output z, and so the scores (0, z). In place of a
/// confidence it gives (0, value).
enum class ScoreKind {
  softmax,
  one_vs_rest,             ///< Each class has the sigmoid of its own score. They need not add up to 1.
  one_vs_rest_normalised,  ///< Those sigmoids, divided by their sum.
  shares,                  ///< The scores are the confidence.
  value,                   ///< z is the value.
  log_value,               ///< The value is exp(z).
  log1p_value,             ///< The value is exp(z) - 1.
  logit_value,             ///< The value is the sigmoid of z.
};

/// The step from a model's scores to its confidence. The *lead* of two classes is score 1 minus score 0.
class Link {
 public:
  /// For two classes, this is logistic().
  [[nodiscard]] static Link softmax() { return Link(Kind::softmax); }
  /// The scores are the confidence, as a forest's are. They add up to 1.
  [[nodiscard]] static Link votes() { return Link(Kind::votes); }

  [[nodiscard]] static Link of(ScoreKind kind) {
    if (kind == ScoreKind::softmax) return softmax();
    if (kind == ScoreKind::shares) return votes();
    if (kind >= ScoreKind::value) {
      Link link(Kind::value);
      link.value_kind_ = kind;
      return link;
    }
    return Link(kind == ScoreKind::one_vs_rest ? Kind::sigmoids : Kind::normalised_sigmoids);
  }

  /// The confidence in class 1 of two is 1 / (1 + exp(-(slope * lead + offset))).
  /// @throws Error unless the slope is positive and both are finite.
  [[nodiscard]] static Link logistic(double slope = 1, double offset = 0) {
    if (!(slope > 0 && std::isfinite(slope) && std::isfinite(offset))) {
      detail::fail("a logistic link has the slope ", slope, " and the offset ", offset,
                   ". Give finite numbers, and a positive slope.");
    }
    Link link(Kind::logistic);
    link.slope_ = slope;
    link.offset_ = offset;
    return link;
  }

  /// The confidence in class 1 of two is rise(lead). `rise` never falls, but may jump or stay level. It takes
  /// any finite number, from any thread.
  [[nodiscard]] static Link monotone(std::function<double(double)> rise) {
    if (!rise) detail::fail("a monotone link has no function. Give one from the lead to the confidence.");
    Link link(Kind::monotone);
    link.rise_ = std::move(rise);
    return link;
  }

  /// Whether it is a regressor's.
  [[nodiscard]] bool gives_value() const { return kind_ == Kind::value; }

  /// @throws Error if the link is for two classes and there are more.
  template <std::floating_point Scalar>
  [[nodiscard]] Vector<Scalar> confidence(Vector<Scalar> scores) const {
    if (kind_ == Kind::votes) return scores;
    if (gives_value()) {
      if (scores.size() != 2)
        detail::fail("a regressor has one output, and the model has ", scores.size(), ". Give it one.");
      return Vector<Scalar>{{0, value_at(scores[1] - scores[0])}};
    }
    if (takes_lead() && scores.size() != 2) {
      detail::fail("a logistic or monotone link is for two classes, and the model has ", scores.size(),
                   ". Use Link::softmax or Link::votes.");
    }
    if (kind_ == Kind::monotone) {
      const auto second = static_cast<Scalar>(rise_(static_cast<double>(scores[1] - scores[0])));
      return Vector<Scalar>{{1 - second, second}};
    }
    if (kind_ == Kind::logistic) {
      scores[1] = static_cast<Scalar>(slope_) * (scores[1] - scores[0]) + static_cast<Scalar>(offset_);
      scores[0] = 0;
    }
    if (is_one_vs_rest()) {
      // As logarithms, so that sigmoids which all underflow still have shares.
      for (Scalar& z : scores) z = std::min<Scalar>(z, 0) - std::log1p(std::exp(-std::abs(z)));
    }
    if (kind_ == Kind::sigmoids) {
      for (Scalar& score : scores) score = std::exp(score);
      return scores;
    }
    const Scalar top = scores.maxCoeff();
    for (Scalar& score : scores) score = std::exp(score - top);
    return scores / scores.sum();
  }

 private:
  friend struct detail::LinkAccess;
  enum class Kind { softmax, votes, logistic, monotone, sigmoids, normalised_sigmoids, value };

  explicit Link(Kind kind) : kind_(kind) {}

  [[nodiscard]] bool takes_lead() const { return kind_ == Kind::logistic || kind_ == Kind::monotone; }
  [[nodiscard]] bool is_one_vs_rest() const {
    return kind_ == Kind::sigmoids || kind_ == Kind::normalised_sigmoids;
  }

  template <std::floating_point Scalar>
  [[nodiscard]] Scalar value_at(Scalar z) const {
    if (value_kind_ == ScoreKind::log_value) return std::exp(z);
    if (value_kind_ == ScoreKind::log1p_value) return std::expm1(z);
    if (value_kind_ == ScoreKind::logit_value) return 1 / (1 + std::exp(-z));
    return z;
  }

  /// The inverse of value_at. Infinite for a value that is never reached.
  template <std::floating_point Scalar>
  [[nodiscard]] Scalar output_at(Scalar value) const {
    if (value_kind_ == ScoreKind::log_value) return std::log(std::max<Scalar>(value, 0));
    if (value_kind_ == ScoreKind::log1p_value) return std::log1p(std::max<Scalar>(value, -1));
    if (value_kind_ != ScoreKind::logit_value) return value;
    const Scalar share = std::clamp<Scalar>(value, 0, 1);
    return std::log(share) - std::log1p(-share);
  }

  Kind kind_;
  ScoreKind value_kind_ = ScoreKind::value;
  double slope_ = 1;
  double offset_ = 0;
  std::function<double(double)> rise_;
};

namespace detail {

struct LinkAccess {
  [[nodiscard]] static bool is_votes(const Link& link) { return link.kind_ == Link::Kind::votes; }
  [[nodiscard]] static bool is_softmax(const Link& link) { return link.kind_ == Link::Kind::softmax; }
  /// The confidence is the scores, or the value is the output.
  [[nodiscard]] static bool is_identity(const Link& link) {
    return is_votes(link) || (link.gives_value() && link.value_kind_ == ScoreKind::value);
  }
  [[nodiscard]] static bool takes_lead(const Link& link) { return link.takes_lead(); }
  [[nodiscard]] static bool is_one_vs_rest(const Link& link) { return link.is_one_vs_rest(); }
  /// The confidence in class 1 then follows from its own score, which stands for the lead in leads_at.
  [[nodiscard]] static bool is_sigmoids(const Link& link) { return link.kind_ == Link::Kind::sigmoids; }

  /// The link's inverse, for two classes. The confidence in class 1 is at least p from the lead `lower` on,
  /// and at most p up to the lead `upper`. An end that is never reached is infinite.
  template <std::floating_point Scalar>
  [[nodiscard]] static Interval<Scalar> leads_at(const Link& link, Scalar p) {
    if (link.kind_ == Link::Kind::normalised_sigmoids) {
      fail("the confidence is a ratio of sigmoids, which is not linear in the scores. Leave out the ",
           "threshold or cuts, or train the model with one score for its two classes.");
    }
    if (link.kind_ == Link::Kind::monotone) {
      const auto level = static_cast<double>(p);
      return {static_cast<Scalar>(turn([&](double lead) { return link.rise_(lead) >= level; }).upper),
              static_cast<Scalar>(turn([&](double lead) { return link.rise_(lead) > level; }).lower)};
    }
    if (link.gives_value()) return {link.output_at(p), link.output_at(p)};
    if (is_votes(link)) return {2 * p - 1, 2 * p - 1};
    const Scalar log_odds = std::log(p / (1 - p));
    const Scalar lead = (log_odds - static_cast<Scalar>(link.offset_)) / static_cast<Scalar>(link.slope_);
    return {lead, lead};
  }

 private:
  /// The two neighbouring numbers between which a condition that never ceases begins to hold.
  template <std::predicate<double> Holds>
  [[nodiscard]] static Interval<double> turn(const Holds& holds) {
    constexpr double far = std::numeric_limits<double>::max() / 4;
    // Growing outwards spares the function numbers that it has no need to meet.
    Interval<double> ends{-1, 1};
    while (holds(ends.lower)) {
      if (ends.lower < -far) return {-infinity<double>, -infinity<double>};
      ends = {2 * ends.lower, ends.lower};
    }
    while (!holds(ends.upper)) {
      if (ends.upper > far) return {infinity<double>, infinity<double>};
      ends = {ends.upper, 2 * ends.upper};
    }
    while (std::nextafter(ends.lower, ends.upper) < ends.upper) {
      const double middle = std::midpoint(ends.lower, ends.upper);
      if (holds(middle)) {
        ends.upper = middle;
      } else {
        ends.lower = middle;
      }
    }
    return ends;
  }
};

}  // namespace detail
}  // namespace explore

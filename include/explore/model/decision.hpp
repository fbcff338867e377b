#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "explore/model/observed_link.hpp"

namespace explore {

/// How a model's scores become a class. By default the highest wins.
struct DecisionRule {
  /// A two-class model predicts class 1 where its confidence in it is above this.
  std::optional<double> threshold{};
  bool argmin = false;  ///< The lowest score wins. The link then takes the negated scores, and is a softmax.
  /// Rising values of a regressor, or confidences in class 1 of a two-class model, such as the limits of risk
  /// grades. The bands between them are the classes 0, 1, 2, ..., and what lies on a cut belongs below.
  std::vector<double> cuts{};
  /// Replaces the model's own, as when it has been calibrated. The highest confidence under it then wins.
  std::optional<Link> link{};
};

namespace detail {

/// From a model's own scores to those of which the highest wins: weights * scores + offsets. Every decision
/// is such a map, so the geometries know no other rule than "the highest wins".
template <std::floating_point Scalar>
struct ScoreMap {
  Matrix<Scalar> weights;
  Vector<Scalar> offsets;

  [[nodiscard]] bool is_identity() const {
    return weights.rows() == weights.cols() && weights.isIdentity(0) && offsets.isZero(0);
  }
  [[nodiscard]] Vector<Scalar> operator()(const Vector<Scalar>& scores) const {
    return weights * scores + offsets;
  }
};

/// What the deciding scores must do for the confidence in a class to reach some level.
template <std::floating_point Scalar>
struct Demand {
  Scalar lead = 0;                   ///< The class's score must beat every other by this.
  Scalar floor = -infinity<Scalar>;  ///< The class's score must reach this.
};

/// A DecisionRule, checked and worked out for one model: the one place that knows how the model's scores,
/// its confidence and its class hang together.
///
/// - highest: the deciding scores are the model's own, negated under argmin.
/// - threshold: class 0's is raised by the lead at which the link passes the threshold.
/// - bands: band k's is the sum over the cuts below it of (lead - the cut's lead), which is highest for the
///   band that holds the lead.
///
/// Where each class has a sigmoid of its own, a threshold or a cut reads class 1's score in place of the
/// lead.
template <std::floating_point Scalar>
class Decision {
 public:
  /// For a model that names no link, a link that is right at a given confidence in class 1.
  using LinkFinder = std::function<Link(Scalar)>;

  /// `own_link` is empty if the model has a confidence() and names no link. `rounding` is how far the
  /// rounding of its stored numbers may have moved a regressor's output.
  /// @throws Error if the rule does not fit the model.
  Decision(Index model_classes, std::optional<Link> own_link, const DecisionRule& rule = {},
           LinkFinder find_link = {}, Scalar rounding = 0)
      : model_classes_(model_classes),
        sign_(rule.argmin ? -1 : 1),
        link_(std::move(own_link)),
        replaces_link_(rule.link || rule.argmin),
        find_link_(std::move(find_link)),
        rounding_(rounding),
        cutoffs_(rule.cuts) {
    if (rule.link || (rule.argmin && !gives_value())) link_ = rule.link.value_or(Link::softmax());
    if (link_) (void)link_->confidence<Scalar>(Vector<Scalar>::Zero(model_classes));  // Checks their number.
    if (gives_value() && (rule.threshold || rule.argmin))
      fail("a regressor has no ", rule.argmin ? "lowest score" : "confidence for a threshold",
           ". Give cuts in its value.");
    if (rule.threshold && !rule.cuts.empty())
      fail("the decision has both a threshold and cuts. Give one of the two.");
    if (const std::optional<double> threshold = threshold_of(rule)) {
      threshold_ = static_cast<Scalar>(*threshold);
      handicap_ = lead_of_cut("threshold", *threshold);
      cutoffs_ = {*threshold};
    }
    if (const auto cut = std::adjacent_find(rule.cuts.begin(), rule.cuts.end(), std::greater_equal{});
        cut != rule.cuts.end())
      fail("the cuts do not rise: ", cut[1], " follows ", cut[0], ". Give each once, the lowest first.");
    for (const double cut : rule.cuts) cut_leads_.push_back(lead_of_cut("cut", cut));
    raise_cuts(gives_value() ? rounding : 0);
  }

  /// `rule` is the one that this was made from, but for its threshold or its cuts.
  [[nodiscard]] Decision moved_to(const DecisionRule& rule) const {
    return {model_classes_, link_, rule, find_link_, rounding_};
  }

  /// The threshold or the cuts, as they were given.
  [[nodiscard]] const std::vector<double>& cutoffs() const { return cutoffs_; }
  [[nodiscard]] bool gives_value() const { return link_ && link_->gives_value(); }
  /// False for a regressor without cuts.
  [[nodiscard]] bool has_classes() const { return has_bands() || !gives_value(); }
  [[nodiscard]] bool has_bands() const { return !cut_leads_.empty(); }
  [[nodiscard]] Index classes() const { return has_bands() ? std::ssize(cut_leads_) + 1 : model_classes_; }

  [[nodiscard]] ScoreMap<Scalar> score_map() const {
    ScoreMap<Scalar> map{Matrix<Scalar>::Zero(classes(), model_classes_), Vector<Scalar>::Zero(classes())};
    if (!has_bands()) {
      map.weights.diagonal().setConstant(sign_);
      if (ignores_first_score()) map.weights(0, 0) = 0;
      map.offsets[0] = handicap_;
      return map;
    }
    for (Index band = 1; band < classes(); ++band) {
      if (!ignores_first_score()) map.weights(band, 0) = -sign_ * static_cast<Scalar>(band);
      map.weights(band, 1) = sign_ * static_cast<Scalar>(band);
      map.offsets[band] = map.offsets[band - 1] - cut_leads_[band - 1];
    }
    return map;
  }

  /// The confidence at x, given the model's own functions.
  [[nodiscard]] Vector<Scalar> confidence(const ModelFunction<Scalar>& own_scores,
                                          const ModelFunction<Scalar>& own_confidence,
                                          const Vector<Scalar>& x) const {
    if (!replaces_link_) return own_confidence(x);
    Vector<Scalar> shares = link_->confidence<Scalar>(sign_ * own_scores(x));
    constexpr auto rounding = Scalar(1e-4);  // Votes are often stored in float32.
    if (!gives_value() && (shares.minCoeff() < -rounding || std::abs(shares.sum() - 1) > rounding)) {
      fail("the link gives confidences from ", shares.minCoeff(), " to ", shares.maxCoeff(),
           " that add up to ", shares.sum(), ". Give a link that makes shares of this model's scores.");
    }
    return shares;
  }

  /// What takes the deciding scores, less the handicap, to the confidence. Null if only the model can say.
  [[nodiscard]] const Link* link() const {
    return link_ && !has_bands() && !ignores_first_score() ? &*link_ : nullptr;
  }
  [[nodiscard]] bool confidence_is_score() const {
    return link() != nullptr && LinkAccess::is_identity(*link_);
  }

  /// What takes the model's own scores, times sign(), to its confidence.
  /// @throws Error if the model names none.
  [[nodiscard]] const Link& own_link() const {
    if (!link_) fail_for_want_of_link("its range does not follow from that of the scores");
    return *link_;
  }
  [[nodiscard]] Scalar sign() const { return sign_; }

  /// What a threshold adds to class 0's score.
  [[nodiscard]] Scalar handicap() const { return handicap_; }
  /// What it must add to class 0's confidence, for the highest of them to be the decision.
  [[nodiscard]] Scalar confidence_handicap() const { return threshold_ ? 2 * *threshold_ - 1 : 0; }

  /// Whether the threshold rests on a link that was only observed, so that each use should confirm it.
  [[nodiscard]] bool needs_confirming() const { return threshold_ && !link_; }
  /// @throws Error if the model's confidence is clearly on the other side of the threshold.
  void confirm(const Vector<Scalar>& deciding_scores, const Vector<Scalar>& confidence) const {
    const Scalar excess = confidence[1] - *threshold_;
    const Scalar contradiction = argmax(deciding_scores) == 1 ? -excess : excess;
    if (contradiction > Scalar(1e-5)) fail_for_want_of_link("that does not follow from the lead alone");
  }

  /// @throws Error if that is not linear in the scores, or is never met.
  [[nodiscard]] Demand<Scalar> demand(Index target, Scalar least_confidence) const {
    const Scalar p = least_confidence;
    if (has_bands())
      fail("a band has no confidence of its own. Leave out the least confidence, or add a cut.");
    if (!(p > 0 && p <= 1)) fail("the least confidence is ", p, ". Give one between 0 and 1.");
    const Link link = link_at(target == 0 ? 1 - p : p);
    if (LinkAccess::is_votes(link)) return {.floor = p + (target == 0 ? handicap_ : 0)};
    if (LinkAccess::is_one_vs_rest(link)) {
      fail("a least confidence is not solved for a one-vs-rest model. Leave it out, or use a model of two ",
           "classes and one score, or a forest.");
    }
    if (model_classes_ != 2) {
      fail("a softmax of ", model_classes_, " classes is not linear in the scores, so a least confidence ",
           "cannot be solved exactly. Leave it out, or use a model of two classes or a forest.");
    }
    const Scalar lead = target == 0 ? handicap_ - LinkAccess::leads_at(link, 1 - p).upper
                                    : LinkAccess::leads_at(link, p).lower - handicap_;
    if (lead == infinity<Scalar>)
      fail("the least confidence is ", p, ", which the model never reaches. Give one between 0 and 1.");
    return {.lead = std::max<Scalar>(0, lead)};
  }

 private:
  /// A link of two classes need not pass one half where the scores tie.
  [[nodiscard]] static std::optional<double> threshold_of(const DecisionRule& rule) {
    const bool may_shift = rule.link && LinkAccess::takes_lead(*rule.link);
    if (may_shift && rule.cuts.empty()) return rule.threshold.value_or(0.5);
    return rule.threshold;
  }

  /// Keeps below a cut what lies on it but for rounding: the model's, and that of comparing the sums of two
  /// bands. A lone cut is compared exactly.
  void raise_cuts(Scalar model_rounding) {
    if (cut_leads_.empty()) return;
    const Scalar largest = std::max(std::abs(cut_leads_.front()), std::abs(cut_leads_.back()));
    const auto additions = static_cast<Scalar>(cut_leads_.size() - 1);
    const Scalar own_rounding = 4 * std::numeric_limits<Scalar>::epsilon() * additions * largest;
    for (Scalar& lead : cut_leads_) lead += model_rounding + own_rounding;
  }

  [[nodiscard]] bool ignores_first_score() const {
    return (threshold_ || has_bands()) && link_ && LinkAccess::is_sigmoids(*link_);
  }

  [[nodiscard]] Link link_at(Scalar p) const { return link_ ? *link_ : find_link_(p); }

  /// The greatest lead whose confidence is not above the cut.
  [[nodiscard]] Scalar lead_of_cut(std::string_view what, double cut) const {
    if (model_classes_ != 2) {
      fail("a ", what, " needs a model of two classes, and this one has ", model_classes_, ". Leave it out.");
    }
    const auto p = static_cast<Scalar>(cut);
    if (gives_value()) {
      const Scalar output = LinkAccess::leads_at(*link_, p).upper;
      if (!std::isfinite(output))
        fail("the cut is ", cut, ", which the model's value never crosses. Give another.");
      return output;
    }
    if (!(std::min(p, 1 - p) > 0)) fail("the ", what, " is ", cut, ". Give a confidence between 0 and 1.");
    const Scalar lead = LinkAccess::leads_at(link_at(p), p).upper;
    if (!std::isfinite(lead)) {
      fail("the ", what, " is ", cut, ", and the link is ", lead > 0 ? "never" : "always",
           " above that. Give a confidence that it passes.");
    }
    return lead;
  }

  Index model_classes_;
  Scalar sign_;
  std::optional<Link> link_;
  bool replaces_link_;
  LinkFinder find_link_;
  Scalar rounding_;
  std::vector<double> cutoffs_;
  std::optional<Scalar> threshold_;
  Scalar handicap_ = 0;
  std::vector<Scalar> cut_leads_;
};

}  // namespace detail
}  // namespace explore

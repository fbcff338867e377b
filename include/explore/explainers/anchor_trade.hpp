#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>
#include <vector>

#include "explore/explainers/reaches.hpp"

namespace explore::detail {

/// Guesses a large box of one class in many features, by running the model only. It proves nothing.
///
/// It trades volume against the class's lead at the box's worst point. One feature at a time gets the
/// interval with the most
///
///     log(width) + (least lead) / price,
///
/// and the price moves until the least lead is just enough. A few intruders stand for the worst point: each
/// moves along that feature to wherever it harms the class most.
///
/// Invariant: every intruder lies in the box.
template <std::floating_point Scalar>
class AnchorTrade {
 public:
  using Reach = Vector<double>;

  AnchorTrade(const BlackBox<Scalar>& model, const Reaches<Scalar>& reaches, std::uint64_t seed)
      : model_(model),
        reaches_(reaches),
        own_(model.predict(reaches.instance())),
        features_(reaches.sides() / 2),
        own_lead_(std::max(lead_at(reaches.instance()), 1e-100)),
        random_(seed),
        reach_(Reach::Zero(reaches.sides())),
        intruders_(first_intruders, {reaches.instance(), own_lead_}),
        price_(own_lead_ / static_cast<double>(features_)) {}

  [[nodiscard]] Reach guess(Meter& meter) {
    const Index sweeps = std::clamp<Index>(200 / features_, 6, 16);
    for (Index sweep = 0; sweep < sweeps && !meter.out(); ++sweep) {
      const double stride = 2 / std::sqrt(static_cast<double>(1 + sweep)) / static_cast<double>(features_);
      for (const Index k : shuffled_features()) {
        if (!meter.spend()) break;
        take_turn(k, Turn::free);
        price_ *= std::exp(stride * std::clamp(2 * least_lead() / own_lead_, -1.0, 1.0));
      }
      const Vector<Scalar> fresh = reaches_.random_point(reaches_.box(reach_), random_);
      *weakest() = {fresh, lead_at(fresh)};
    }
    return shrunk(meter);
  }

  /// The next guess, after a point of another class was found in the last. The margin grows ever faster.
  [[nodiscard]] Reach without(const Vector<Scalar>& intruder, Meter& meter) {
    if (intruders_.size() >= most_intruders) intruders_.erase(weakest());
    intruders_.push_back({intruder, lead_at(intruder)});
    margin_ += 0.01 * attempts_++;
    return shrunk(meter);
  }

  /// The next guess, after the last was too hard to prove. A margin makes up for a loose bound, and
  /// drawing in the longest sides leaves fewer of the model's kinks in the box.
  [[nodiscard]] Reach easier(Meter& meter) {
    margin_ += 0.1;
    reach_ = reach_.cwiseMin(0.6 * reach_.maxCoeff());
    const Box<Scalar> box = reaches_.box(reach_);
    for (Intruder& intruder : intruders_) {
      for (Index side = 0; side < reach_.size(); side += 2) {
        const Index i = reaches_.feature(side);
        intruder.point[i] = std::clamp(intruder.point[i], box.lower[i], box.upper[i]);
      }
      intruder.lead = lead_at(intruder.point);
    }
    return shrunk(meter);
  }

 private:
  enum class Turn { free, shrink, hold };

  static constexpr std::size_t first_intruders = 4;
  static constexpr std::size_t most_intruders = 8;
  static constexpr double widest_margin = 0.9;
  /// A feature gets no width at all only once it is this narrow, since that leaves the box no volume.
  static constexpr double flat = 1e-9;

  struct Intruder {
    Vector<Scalar> point;
    double lead;
  };

  /// A reach that one side might take. For each intruder: its worst place up to there, and the lead at that.
  struct Rung {
    double reach;
    std::vector<Scalar> places{};
    std::vector<double> leads{};
  };

  [[nodiscard]] double lead_at(const Vector<Scalar>& point) const {
    return static_cast<double>(lead_of(own_, model_.scores(point)));
  }
  [[nodiscard]] static bool harms_more(const Intruder& a, const Intruder& b) { return a.lead < b.lead; }
  [[nodiscard]] auto weakest() { return std::max_element(intruders_.begin(), intruders_.end(), harms_more); }
  [[nodiscard]] double least_lead() const {
    return std::min_element(intruders_.begin(), intruders_.end(), harms_more)->lead;
  }

  [[nodiscard]] std::vector<Index> shuffled_features() {
    std::vector<Index> order(features_);
    std::iota(order.begin(), order.end(), 0);
    for (Index k = features_; k > 1; --k) std::swap(order[k - 1], order[random_.below(k)]);
    return order;
  }

  /// Lowers the price until every intruder leaves the margin, and none can do better by one move. Where that
  /// fails, the box is halved instead.
  [[nodiscard]] Reach shrunk(Meter& meter) {
    constexpr int most_sweeps = 64;
    const double price = price_;
    const auto is_clear = [&] { return least_lead() > margin_ * own_lead_; };
    bool stayed_clear = false;
    for (int sweep = 0; sweep < most_sweeps && !stayed_clear && margin_ < widest_margin && !meter.out();
         ++sweep) {
      stayed_clear = is_clear();
      for (const Index k : shuffled_features()) {
        if (meter.spend()) take_turn(k, is_clear() ? Turn::hold : Turn::shrink);
        stayed_clear = stayed_clear && is_clear() && !meter.out();
      }
      if (!is_clear()) price_ *= std::pow(0.8, 1 + sweep / 2);
    }
    price_ = price;
    if (!stayed_clear) scale_ /= 2;
    return scale_ * reach_;
  }

  /// Some reaches of a side, rising from 0, with the present one among them.
  [[nodiscard]] std::vector<double> reaches_to_try(Index side, Turn turn) {
    const double now = reach_[side];
    std::vector<double> tried{0, now * std::exp(random_.uniform(-4, -0.5)), now * random_.uniform(0.6, 1),
                              now};
    if (turn == Turn::free) {
      const double width = reaches_.width(reach_, side);
      const double step = width > 0 ? width : std::exp(random_.uniform(-9, -2));
      for (const double share : {random_.uniform(0.05, 0.4), random_.uniform(0.5, 4), infinity<double>})
        tried.push_back(std::min(now + std::max(share * step, reaches_.unit(side)), reaches_.whole()[side]));
    }
    tried.erase(std::unique(tried.begin(), tried.end()), tried.end());
    return tried;
  }

  /// `centre` has each intruder at the instance's value of the side's feature.
  [[nodiscard]] std::vector<Rung> ladder(Index side, Turn turn, const Rung& centre) {
    const Index i = reaches_.feature(side);
    const Scalar x = reaches_.instance()[i];
    std::vector<Rung> rungs;
    for (const double reach : reaches_to_try(side, turn)) {
      Rung rung = rungs.empty() ? centre : rungs.back();
      const Scalar end = reaches_.end(side, reach);
      const bool is_new = end != reaches_.end(side, rung.reach);
      rung.reach = reach;
      for (std::size_t n = 0; n < intruders_.size() && is_new; ++n) {
        const auto consider = [&](Scalar place, double lead) {
          if (lead <= rung.leads[n]) std::tie(rung.places[n], rung.leads[n]) = std::pair(place, lead);
        };
        const Scalar own = intruders_[n].point[i];
        if (std::min(x, end) <= own && own <= std::max(x, end)) consider(own, intruders_[n].lead);
        if (own != end) consider(end, lead_with(intruders_[n], i, end));
      }
      rungs.push_back(std::move(rung));
    }
    return rungs;
  }

  [[nodiscard]] double lead_with(Intruder& intruder, Index i, Scalar value) const {
    if (intruder.point[i] == value) return intruder.lead;
    const Scalar own = std::exchange(intruder.point[i], value);
    const double lead = lead_at(intruder.point);
    intruder.point[i] = own;
    return lead;
  }

  /// A soft minimum, so that an intruder which is nearly the worst counts too.
  [[nodiscard]] double soft_least_lead(const Rung& lower, const Rung& upper) const {
    const double softness = own_lead_ / 10;
    double least = infinity<double>;
    for (std::size_t n = 0; n < intruders_.size(); ++n)
      least = std::min({least, lower.leads[n], upper.leads[n]});
    double sum = 0;
    for (std::size_t n = 0; n < intruders_.size(); ++n)
      sum += std::exp((least - std::min(lower.leads[n], upper.leads[n])) / softness);
    return least - softness * std::log(sum);
  }

  /// Chooses the interval of the k-th feature, and moves the intruders within it.
  void take_turn(Index k, Turn turn) {
    const Index i = reaches_.feature(2 * k);
    Rung centre{0};
    for (Intruder& intruder : intruders_) {
      centre.places.push_back(reaches_.instance()[i]);
      centre.leads.push_back(lead_with(intruder, i, reaches_.instance()[i]));
    }
    const std::vector<Rung> lowers = ladder(2 * k, turn, centre);
    const std::vector<Rung> uppers = ladder(2 * k + 1, turn, centre);
    std::pair chosen(&lowers.back(), &uppers.back());
    double most = -infinity<double>;
    for (const Rung& lower : lowers) {
      for (const Rung& upper : uppers) {
        const double width = reaches_.width(2 * k, lower.reach, upper.reach);
        if (width == 0 && reaches_.width(reach_, 2 * k) > flat) continue;
        const double merit = std::log(width + flat) + soft_least_lead(lower, upper) / price_;
        if (turn != Turn::hold && merit > most)
          std::tie(most, chosen) = std::pair(merit, std::pair(&lower, &upper));
      }
    }
    const auto [lower, upper] = chosen;
    reach_[2 * k] = lower->reach;
    reach_[2 * k + 1] = upper->reach;
    for (std::size_t n = 0; n < intruders_.size(); ++n) {
      const bool is_tie = lower->leads[n] == upper->leads[n];
      const Rung* worse =
          (is_tie ? random_.below(2) == 0 : lower->leads[n] < upper->leads[n]) ? lower : upper;
      intruders_[n].point[i] = worse->places[n];
      intruders_[n].lead = worse->leads[n];
    }
  }

  const BlackBox<Scalar>& model_;
  const Reaches<Scalar>& reaches_;
  Index own_;
  Index features_;  ///< Those that vary.
  double own_lead_;
  Random random_;
  Reach reach_;
  std::vector<Intruder> intruders_;
  double price_;       ///< The lead that a factor of e in volume is worth. It starts as a linear model's.
  double margin_ = 0;  ///< The share of the instance's lead that the intruders must leave.
  double scale_ = 1;
  int attempts_ = 0;
};

}  // namespace explore::detail

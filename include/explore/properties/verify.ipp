#pragma once

#include "explore/properties/effect.hpp"
#include "explore/properties/failing_rows.hpp"
#include "explore/properties/verify.hpp"
#include "explore/properties/violating_region.hpp"

namespace explore::detail {
namespace pairs {

/// The steps of a verification, the weightiest first: the verdict with the rows, the witness, its region and
/// the effect.
class Verifier {
 public:
  /// Both must outlive this.
  Verifier(const Case& asked, Meter& meter) : asked_(asked), meter_(meter), leads_(asked) {}

  [[nodiscard]] Verification run(int threads) && {
    describe_domain();
    find_verdict(threads);
    if (result_.verdict == Verdict::violated) describe_violation();
    find_effect();
    // A phase that was cut short may have led to another witness or region.
    note(meter_.interruption());
    result_.status = result_.stopped_by ? Status::bounded : Status::exact;
    return std::move(result_);
  }

 private:
  /// A proof that comes within this spares the rows their searches.
  static constexpr std::int64_t quick_proof = 10'000'000;
  static constexpr std::size_t witnesses_to_choose_from = 8;
  static constexpr std::int64_t work_for_more_witnesses = 50'000'000;

  void note(Stop stop) { result_.stopped_by = graver(result_.stopped_by, stop); }

  void describe_domain() {
    for (Index t = 0; t < asked_.space.trait_count(); ++t) {
      result_.domain.push_back(asked_.domain.described(t, asked_.cell[t]));
      const std::vector<Index>& columns = asked_.domain.columns_of(t);
      if (asked_.space.is_free(t))
        result_.changed.insert(result_.changed.end(), columns.begin(), columns.end());
    }
    for (const Crowd::Member& member : asked_.crowd.members)
      result_.rows_in_domain += member.is_in_domain ? 1 : 0;
    result_.of_class = asked_.lead_classes()[0];
  }

  void find_verdict(int threads) {
    Quest anywhere = asked_.quest_for(asked_.violations());
    Stop stop =
        asked_.engine().search(asked_.cell, anywhere, meter_, quick_proof + work_of_one_look()).stopped_by;
    Stop of_rows;
    if (stop || anywhere.is_over()) {
      Meter share(meter_, share_for::rows_of_a_property);
      FailingRows rows(asked_, share, threads);
      of_rows = rows.run(result_);
      violations_ = rows.clearest(witnesses_to_choose_from);
    }
    if (violations_.empty() && stop) {
      Meter share(meter_, share_for::verdict);
      stop = asked_.engine().solve(asked_.cell, anywhere, share).stopped_by;
    }
    if (violations_.empty() && anywhere.is_over()) violations_ = {anywhere.best()};

    result_.verdict = !violations_.empty() ? Verdict::violated : stop ? Verdict::unknown : Verdict::proven;
    if (result_.verdict == Verdict::unknown) note(stop);
    if (result_.verdict == Verdict::proven) {
      result_.rows_undecided = 0;
    } else {
      note(of_rows);
    }
  }

  /// About what it takes to lay every tree over itself once.
  [[nodiscard]] std::int64_t work_of_one_look() const {
    constexpr std::int64_t runs_in_a_look = 8000;
    return asked_.is_monotony() ? runs_in_a_look * asked_.engine().run_cost() : 0;
  }

  /// Makes a witness of a violation, and keeps it if its region holds more rows than the last one's, or else
  /// has fewer conditions. Returns the operations that the region took.
  std::int64_t try_witness(const Trial& violation, bool least_change) {
    const auto rank = [](const ViolatingRegion& region) {
      return std::pair(region.rows, -std::ssize(region.conditions));
    };
    Meter for_witness(meter_, share_for::describing_a_violation);
    const Trial witness = WitnessSearch(asked_, violation, for_witness).run(least_change);
    Meter for_region(meter_, share_for::describing_a_violation);
    RegionGrowth growth(asked_, witness, for_region);
    ViolatingRegion region = growth.run();
    if (!result_.region || rank(region) > rank(*result_.region)) {
      result_.region = std::move(region);
      witness_ = witness.spot;
    }
    return growth.work();
  }

  /// A long rise falls furthest, and a short one passes fewest of a tree's splits. Either may have the better
  /// region.
  void describe_violation() {
    std::int64_t work = 0;
    for (const Trial& violation : violations_) {
      if (asked_.is_monotony()) work += try_witness(violation, false);
      work += try_witness(violation, true);
      if (work > work_for_more_witnesses || meter_.interruption()) break;
    }
    result_.witness = points_of(asked_.space, witness_);
    for (const Crowd::Member& member : asked_.crowd.members) {
      const double distance = distance_between(asked_.space, witness_, member.values);
      if (distance >= result_.distance_from_data.value_or(infinity<double>)) continue;
      result_.distance_from_data = distance;
      result_.nearest_row = member.row;
    }
  }

  void find_effect() {
    if (asked_.is_monotony() && result_.verdict == Verdict::proven) {
      result_.effect = result_.effect_bound = 0;
    } else if (!asked_.property.always && leads_.has_leads()) {
      note(leads_.run(clearer_start(), meter_, result_));
    }
    for (const Side side : both_runs) {
      if (witness_.empty() || (side == second_run && asked_.property.always)) break;
      if (leads_.has_leads())
        result_.witness_leads.push_back(leads_.lead_at(witness_, side, result_.of_class));
      const PreparedModel<double>& model = side == first_run ? asked_.model : asked_.second;
      if (!decision_of(model).has_classes()) continue;
      const Index own = predict(model, asked_.space.point(witness_, side));
      const std::vector<Index> order = matching_classes(model.classes(), asked_.model.classes());
      result_.witness_classes.push_back(order[own]);
    }
  }

  /// The witness, in the direction in which its lead falls if either will do.
  [[nodiscard]] Spot clearer_start() const {
    Spot start = witness_;
    if (start.empty() || asked_.property.ignores.empty()) return start;
    if (leads_.lead_at(start, first_run, result_.of_class) >
        leads_.lead_at(start, second_run, result_.of_class))
      return start;
    for (const Index t : asked_.space.free()) std::swap(start[t], start[asked_.space.axis(t, second_run)]);
    return start;
  }

  const Case& asked_;
  Meter& meter_;
  EffectSearch leads_;
  Verification result_;
  std::vector<Trial> violations_;  ///< The clearest first.
  Spot witness_;
};

}  // namespace pairs

EXPLORE_INLINE Verification verification_of(const PreparedModel<double>& model, const Property& property,
                                            const Matrix<double>& background, const VerifyOptions& options,
                                            Meter& meter) {
  const pairs::Case asked(model, property, background, options);
  return pairs::Verifier(asked, meter).run(options.threads);
}

}  // namespace explore::detail

#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "exactness/rational/forms.hpp"

namespace explore::test::oracle {

/// Volumes of parts of the unit cube, by Lasserre's recursion: the sum over the facets of (distance from the
/// origin) * (the facet's shadow along one axis) / d. A face is reached in many orders and from many regions,
/// so each is remembered.
class CubeVolumes {
 public:
  Q of(const System& system) {
    std::vector<Cut> cuts;
    for (const Form& form : system) {
      mpz_class denominator = 1;
      for (const Q& q : form) denominator = lcm(denominator, q.get_den());
      Cut cut;
      for (const Q& q : form) cut.emplace_back(q * denominator);
      cuts.push_back(cut);
    }
    return volume(std::move(cuts));
  }

 private:
  /// A Form in whole numbers, which are several times faster than fractions.
  using Cut = std::vector<mpz_class>;
  using Cuts = std::set<Cut>;

  Q volume(std::vector<Cut> given) {
    Cuts cuts;
    for (Cut& cut : given) {
      mpz_class lowest = cut.back();
      mpz_class highest = cut.back();
      for (std::size_t k = 0; k + 1 < cut.size(); ++k) {
        if (cut[k] < 0) {
          lowest += cut[k];
        } else {
          highest += cut[k];
        }
      }
      if (lowest >= 0) continue;
      if (highest <= 0) return 0;
      // In lowest terms equal constraints are equal, so no facet counts twice.
      cuts.insert(in_lowest_terms(std::move(cut)));
    }
    if (cuts.empty()) return 1;
    if (cuts.begin()->size() == 2) return length(cuts);
    if (const auto found = known_.find(cuts); found != known_.end()) return found->second;
    Q total = sum_over_facets(cuts);
    known_.emplace(std::move(cuts), total);
    return total;
  }

  static Q length(const Cuts& cuts) {
    Q lower = 0;
    Q upper = 1;
    for (const Cut& cut : cuts) {
      const Q root = Q(-cut[1]) / cut[0];
      if (cut[0] > 0) {
        lower = std::max(lower, root);
      } else {
        upper = std::min(upper, root);
      }
    }
    return std::max(Q(upper - lower), Q(0));
  }

  /// The cube's lower sides pass through the origin, so they add nothing.
  Q sum_over_facets(const Cuts& cuts) {
    const std::size_t d = cuts.begin()->size() - 1;
    Q total = 0;
    for (std::size_t axis = 0; axis < d; ++axis) total += shadow(cuts, upper_side(d, axis), axis);
    for (const Cut& facet : cuts) {
      if (facet.back() == 0) continue;
      std::size_t axis = 0;
      while (facet[axis] == 0) ++axis;
      total += shadow(cuts, facet, axis) * facet.back() / abs(facet[axis]);
    }
    return total / static_cast<int>(d);
  }

  /// The facet's volume as seen along `axis`, whose two sides become cuts of the smaller cube.
  Q shadow(const Cuts& cuts, const Cut& facet, std::size_t axis) {
    const std::size_t d = facet.size() - 1;
    std::vector<Cut> rest;
    for (const Cut& cut : cuts) rest.push_back(on_facet(cut, facet, axis));
    rest.push_back(on_facet(lower_side(d, axis), facet, axis));
    rest.push_back(on_facet(upper_side(d, axis), facet, axis));
    return volume(std::move(rest));
  }

  /// A positive multiple of `cut` where `facet` is 0, without the variable `axis`.
  static Cut on_facet(const Cut& cut, const Cut& facet, std::size_t axis) {
    Cut result(cut.size() - 1);
    for (std::size_t k = 0; k < result.size(); ++k) {
      const std::size_t from = k < axis ? k : k + 1;
      result[k] = cut[from] * facet[axis];
      mpz_submul(result[k].get_mpz_t(), cut[axis].get_mpz_t(), facet[from].get_mpz_t());
      if (facet[axis] < 0) result[k] = -result[k];
    }
    return result;
  }

  static Cut in_lowest_terms(Cut cut) {
    mpz_class divisor = 0;
    for (const mpz_class& term : cut) divisor = gcd(divisor, term);
    for (mpz_class& term : cut) term /= divisor;
    return cut;
  }

  static Cut lower_side(std::size_t d, std::size_t axis) {
    Cut side(d + 1);
    side[axis] = 1;
    return side;
  }

  static Cut upper_side(std::size_t d, std::size_t axis) {
    Cut side(d + 1);
    side[axis] = -1;
    side[d] = 1;
    return side;
  }

  std::map<Cuts, Q> known_;
};

}  // namespace explore::test::oracle

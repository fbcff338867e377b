// Every property of small random models, against all their pairs of instances.

#include <catch2/catch.hpp>

#include "subjects.hpp"

using namespace explore;
using namespace explore::test;

namespace {

bool is_same_value(double a, double b) {
  return a == b || (std::isnan(a) && std::isnan(b));
}

/// One random question, and what it takes to answer it by running the models.
struct Trial {
  explicit Trial(int seed)
      : random(seed),
        kind(static_cast<Kind>(seed % 5 / 2)),
        classes(random.below(3) == 0 ? 3 : 2),
        all(mixed_features(random, random.below(2) == 0)),
        own(mixed_model(random, all, kind, classes)),
        other(own),
        rule(random_rule()),
        model(own, rule) {
    choose_property(seed / 5 % 5);
    const bool has_missing = random.below(2) == 0;
    const std::vector<Vec> everybody = all_instances(all, has_missing, {});
    background.resize(random.below(3) == 0 ? 0 : 12, columns);
    for (auto row : background.rowwise()) row = everybody[random.below(std::ssize(everybody))];
    narrow();
    instances = all_instances(all, background.hasNaN(), options);
  }

  DecisionRule random_rule() {
    const auto pick = classes == 2 ? random.below(6) : 0;
    if (pick == 1) return {.threshold = 0.4};
    if (pick == 2) return {.cuts = {0.3, 0.6}};
    if (pick == 3) return {.cuts = {-0.3, 0.6}, .link = Link::of(ScoreKind::value)};
    return {.argmin = random.below(8) == 0};
  }

  void choose_property(int which) {
    if (which == 0) {
      property.ignores = {random.below(columns)};
      if (random.below(3) == 0) property.ignores.push_back(random.below(columns));
    } else if (which == 1 || which == 2) {
      (which == 1 ? property.increasing : property.decreasing) = random.below(3) == 0 ? count : amount;
    } else if (which == 3) {
      if (random.below(4) > 0) other = mixed_model(random, all, static_cast<Kind>(random.below(2)), classes);
      property.same_as.emplace(other, rule);
    } else {
      property.always = random.below(std::ssize(model.classes()));
    }
    if (rule.cuts.empty() && (random.below(3) == 0 || (classes > 2 && is_monotony())))
      options.of_class = random.below(classes);
    for (Index i = 0; i < columns; ++i) {
      const auto names_it = [&](Index named) {
        return std::min<Index>(named, first_flag) == std::min<Index>(i, first_flag);
      };
      is_free.push_back(std::any_of(property.ignores.begin(), property.ignores.end(), names_it) ||
                        property.increasing == i || property.decreasing == i);
    }
  }

  /// Narrow domains are where proofs are common.
  void narrow() {
    const double unit = all[amount].kind == FeatureKind::number ? 0.25 : 1;
    const double lower = unit * static_cast<double>(random.below(3) - 2);
    if (random.below(2) == 0)
      options.within.push_back({amount, lower, lower + unit * static_cast<double>(random.below(3))});
    if (random.below(2) == 0)
      options.within.push_back({count, static_cast<double>(random.below(2)) - 1, 0.5});
    if (random.below(2) == 0)
      options.levels.push_back({colour, random.below(2) == 0 ? std::vector{0.0, 2.0} : std::vector{1.0}});
  }

  [[nodiscard]] bool is_monotony() const { return property.increasing || property.decreasing; }
  /// Whether the grid holds every case. Between its numbers a network may do more.
  [[nodiscard]] bool is_whole() const {
    return all[amount].kind == FeatureKind::integer ||
           (own.ensemble() != nullptr && other.ensemble() != nullptr);
  }

  [[nodiscard]] bool is_a_pair(const Vec& a, const Vec& b) const {
    for (Index i = 0; i < columns; ++i) {
      if (is_free[i] ? is_monotony() && !(a[i] < b[i]) : !is_same_value(a[i], b[i])) return false;
    }
    return true;
  }

  [[nodiscard]] double lead(const AnyModel<double>& of, const Vec& x, Index k) const {
    Vec scores = of.scores(x) * (rule.argmin ? -1 : 1);
    const double score = std::exchange(scores[k], -1e300);
    return score - scores.maxCoeff();
  }

  [[nodiscard]] double effect(const Vec& a, const Vec& b) const {
    double greatest = -1e300;
    for (Index k = 0; k < classes; ++k) {
      if (options.of_class ? k != *options.of_class : classes == 2 && k == 0) continue;
      const double fall = lead(own, a, k) - lead(other, b, k);
      greatest = std::max(greatest, property.increasing   ? fall
                                    : property.decreasing ? -fall
                                                          : std::abs(fall));
    }
    return greatest;
  }

  [[nodiscard]] bool violates(const Vec& a, const Vec& b) const {
    if (is_monotony()) return effect(a, b) > 1e-9;
    if (property.always) return predict(model, a) != *property.always;
    return predict(model, a) != predict(property.same_as.value_or(model), b);
  }

  Random random;
  Kind kind;
  Index classes;
  std::vector<Feature<double>> all;
  AnyModel<double> own;
  AnyModel<double> other;
  DecisionRule rule;
  PreparedModel<double> model;
  Property property;
  VerifyOptions options{.budget = {.seconds = 0, .cells = 2'000'000}};
  Mat background;
  std::vector<bool> is_free;
  std::vector<Vec> instances;
};

bool lies_in(const std::vector<RuleCondition<double>>& sets, const Vec& x) {
  return std::all_of(sets.begin(), sets.end(),
                     [&](const RuleCondition<double>& set) { return meets(set, x); });
}

void check_pair(const Trial& trial, const Verification& found, const std::vector<Vec>& points) {
  REQUIRE(trial.is_a_pair(points.front(), points.back()));
  for (const Vec& x : points) {
    CHECK(lies_in(found.domain, x));
    CHECK(x[count] == std::round(x[count]));
    CHECK(std::count(trial.all[count].missing_values.begin(), trial.all[count].missing_values.end(),
                     x[count]) == 0);
  }
}

void check_rows(const Trial& trial, const Verification& found) {
  std::vector<Index> failing;
  Index inside = 0;
  for (Index r = 0; r < trial.background.rows(); ++r) {
    const Vec row = trial.background.row(r);
    const auto is_the_row = [&](const Vec& x) {
      return std::equal(x.begin(), x.end(), row.begin(), is_same_value);
    };
    if (std::none_of(trial.instances.begin(), trial.instances.end(), is_the_row)) continue;
    ++inside;
    const auto shows_it = [&](const Vec& x) { return trial.is_a_pair(row, x) && trial.violates(row, x); };
    if (std::any_of(trial.instances.begin(), trial.instances.end(), shows_it)) failing.push_back(r);
  }
  CHECK(found.rows_in_domain == inside);
  CHECK(std::includes(found.rows.begin(), found.rows.end(), failing.begin(), failing.end()));
  if (trial.is_whole() || !trial.is_free[amount]) CHECK(found.rows == failing);
  if (!failing.empty()) CHECK(found.distance_from_data == 0);
}

void check_region(const Trial& trial, const Verification& found) {
  REQUIRE(found.region);
  CHECK(lies_in(found.region->conditions, found.witness[0]));
  for (Vec a : trial.instances) {
    if (!lies_in(found.region->conditions, a)) continue;
    Vec b = a;
    for (const Index i : found.changed) {
      a[i] = found.witness.front()[i];
      b[i] = found.witness.back()[i];
    }
    REQUIRE(trial.violates(a, b));
  }
}

/// Returns the verdict.
Verdict check(int seed) {
  CAPTURE(seed);
  const Trial trial(seed);
  const Verification found = verify(trial.model, trial.property, trial.background, trial.options);
  bool is_violated = false;
  double effect = 0;
  for (const Vec& a : trial.instances) {
    for (const Vec& b : trial.instances) {
      if (!trial.is_a_pair(a, b)) continue;
      is_violated = is_violated || trial.violates(a, b);
      effect = std::max(effect, trial.effect(a, b));
    }
  }
  CAPTURE(to_string(found.stopped_by.value_or(StopReason::tolerance)), is_violated, effect);
  CHECK(found.status == Status::exact);
  if (is_violated || trial.is_whole())
    REQUIRE(found.verdict == (is_violated ? Verdict::violated : Verdict::proven));
  check_rows(trial, found);
  if (found.verdict == Verdict::violated) {
    check_pair(trial, found, found.witness);
    CHECK(trial.violates(found.witness.front(), found.witness.back()));
    check_region(trial, found);
  }
  REQUIRE(found.effect.has_value() == !trial.property.always);
  if (!found.effect) return found.verdict;
  CHECK(*found.effect_bound >= effect - 1e-9);
  CHECK(*found.effect <= *found.effect_bound);
  if (trial.is_whole()) CHECK(*found.effect == Approx(effect).margin(1e-9));
  if (*found.effect > 0) {
    check_pair(trial, found, found.effect_points);
    CHECK(trial.effect(found.effect_points.front(), found.effect_points.back()) ==
          Approx(*found.effect).margin(1e-12));
  }
  return found.verdict;
}

void check_seeds(int first, int end) {
  int proofs = 0;
  for (int seed = first; seed < end; ++seed) proofs += check(seed) == Verdict::proven ? 1 : 0;
  CHECK(proofs > (end - first) / 8);
  CHECK(proofs < (end - first) * 7 / 8);
}

}  // namespace

TEST_CASE("each property agrees with all pairs of instances") {
  check_seeds(0, 150);
}

TEST_CASE("so it does on thousands of models", "[.]") {
  check_seeds(150, 10'000);
}

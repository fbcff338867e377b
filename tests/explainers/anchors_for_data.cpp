#include <algorithm>
#include <bit>
#include <catch2/catch.hpp>
#include <cmath>
#include <cstdint>
#include <set>

#include "explore/explainers/anchor_for_data.hpp"
#include "explore/study.hpp"
#include "support/models.hpp"

using namespace explore;
using namespace explore::test;

namespace {

constexpr double absent = missing<double>;
using RowSet = std::uint64_t;

// Two numbers, an integer, a category, and a one-hot group of two columns.
constexpr Index whole = 2;
constexpr Index category = 3;
constexpr Index group = 4;
constexpr Index units = 5;

std::vector<Feature<double>> mixed_features() {
  std::vector<Feature<double>> all = features(6, 0, 1);
  all[0].accepts_missing = true;
  all[whole].kind = FeatureKind::integer;
  all[whole].max = 3;
  all[category].kind = FeatureKind::category;
  all[category].categories = {"a", "b", "c"};
  all[category].accepts_missing = true;
  all[category].accepts_unknown = true;
  for (const Index i : {group, group + 1}) {
    all[i].kind = FeatureKind::integer;
    all[i].one_hot = OneHotColumn{0, true};
  }
  return all;
}

Vec mixed_row(Random& random) {
  const auto below = [&](int count) { return static_cast<double>(random.below(count)); };
  const double level = below(3);
  Vec row = vec({below(9) / 8, below(1000) / 999, below(4), below(3), 0, 0});
  if (level > 0) row[group + static_cast<Index>(level) - 1] = 1;
  if (random.below(8) == 0) row[0] = absent;
  if (random.below(6) == 0) row[category] = random.below(2) == 0 ? absent : 3;
  return row;
}

/// The number, or the level as RuleCondition documents it.
double key_in(const Vec& row, Index unit) {
  if (unit != group) return row[unit];
  return row[group] == 1 ? group : row[group + 1] == 1 ? group + 1 : -1;
}

bool meets(const Vec& row, const std::vector<RuleCondition<double>>& conditions) {
  return std::all_of(conditions.begin(), conditions.end(), [&](const RuleCondition<double>& condition) {
    const double key = key_in(row, condition.feature);
    if (std::isnan(key)) return condition.admits_missing;
    if (condition.feature < category) return condition.lower <= key && key <= condition.upper;
    const bool is_named = std::count(condition.levels.begin(), condition.levels.end(), std::lround(key)) > 0;
    return is_named != condition.excludes_levels;
  });
}

RowSet rows_meeting(const Mat& rows, const std::vector<RuleCondition<double>>& conditions) {
  RowSet found = 0;
  for (Index r = 0; r < rows.rows(); ++r) {
    if (meets(rows.row(r), conditions)) found |= RowSet{1} << r;
  }
  return found;
}

/// The rows of every condition on one feature that holds x.
std::set<RowSet> all_conditions(const Mat& rows, const Vec& x, Index unit) {
  std::vector<RuleCondition<double>> candidates;
  if (unit >= category) {
    const std::vector<Index> levels =
        unit == category ? std::vector<Index>{0, 1, 2, 3} : std::vector<Index>{-1, group, group + 1};
    for (unsigned subset = 0; subset < 1U << levels.size(); ++subset) {
      candidates.push_back({.feature = unit});
      for (std::size_t k = 0; k < levels.size(); ++k) {
        if ((subset >> k & 1) != 0) candidates.back().levels.push_back(levels[k]);
      }
    }
  } else {
    candidates.push_back({unit, 1, 0});
    std::set<double> ends{std::isnan(x[unit]) ? 0 : x[unit]};
    for (const double value : rows.col(unit)) {
      if (!std::isnan(value)) ends.insert(value);
    }
    for (const double lower : ends) {
      for (const double upper : ends) candidates.push_back({unit, lower, upper});
    }
  }
  std::set<RowSet> found;
  for (RuleCondition<double> condition : candidates) {
    for (const bool admits_missing : {false, true}) {
      condition.admits_missing = admits_missing;
      if (meets(x, {condition})) found.insert(rows_meeting(rows, {condition}));
    }
  }
  return found;
}

int most_rows_by_brute_force(const Mat& rows, const Vec& x, RowSet agreeing,
                             const DataAnchorOptions& options) {
  std::vector<std::set<RowSet>> by_length(options.conditions + 1);
  by_length[0] = {rows_meeting(rows, {})};
  for (Index unit = 0; unit < units; ++unit) {
    const std::vector<Index>& allowed = options.features;
    if (!allowed.empty() && std::count(allowed.begin(), allowed.end(), unit) == 0) continue;
    const std::set<RowSet> conditions = all_conditions(rows, x, unit);
    for (Index length = options.conditions; length > 0; --length) {
      for (const RowSet shorter : by_length[length - 1]) {
        for (const RowSet condition : conditions) by_length[length].insert(shorter & condition);
      }
    }
  }
  int most = 0;
  for (const std::set<RowSet>& rules : by_length) {
    for (const RowSet rule : rules) {
      const int count = std::popcount(rule);
      if (count > most && std::popcount(rule & agreeing) / static_cast<double>(count) >= options.precision)
        most = count;
    }
  }
  return most;
}

/// The trees split at quarters, so eighths and the rule's own ends reach every cell.
bool holds_on_grid(const PreparedModel<double>& model, const Mat& rows, const Vec& x,
                   const DataAnchor<double>& anchor) {
  std::vector<Vec> points{x};
  for (Index unit = 0; unit < units; ++unit) {
    std::vector<double> values{0, 1, 2};
    if (unit < whole) values = {0, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875, 1};
    if (unit < whole) values.insert(values.end(), {anchor.box.lower[unit], anchor.box.upper[unit]});
    const bool has_new_category = x[category] == 3 || (rows.col(category).array() == 3).any();
    if (unit == whole || (unit == category && has_new_category)) values.push_back(3);
    if (std::isnan(x[unit]) || rows.col(unit).hasNaN()) values.push_back(absent);
    std::vector<Vec> further;
    for (Vec point : points) {
      for (const double value : values) {
        point[unit] = value;
        if (unit == group) point.tail(2) = vec({value == 1 ? 1.0 : 0.0, value == 2 ? 1.0 : 0.0});
        if (meets(point, anchor.conditions)) further.push_back(point);
      }
    }
    points = std::move(further);
  }
  return std::all_of(points.begin(), points.end(),
                     [&](const Vec& point) { return predict(model, point) == anchor.class_index; });
}

/// The proof alone, since the climb finds nearly every best rule first and would hide its faults.
int most_rows_by_branching(const PreparedModel<double>& model, const Mat& rows, const Vec& x,
                           const DataAnchorOptions& options) {
  detail::Meter meter(unlimited);
  const detail::RuleBackground<double> background(model, rows);
  const auto columns = detail::columns_with(background.columns(), options.features);
  const detail::CutTable table =
      detail::table_of_rules(columns, background.rows_of_class(predict(model, x), 1, meter).value(), x);
  detail::RuleGoal goal(rows.rows(), options.conditions, options.precision);
  REQUIRE(detail::RuleBranching(table, goal, meter).run(std::int64_t{1} << 40));
  return goal.best().rows;
}

void compare_with_brute_force(int first_seed, int count) {
  int without_rule = 0;
  int proven_throughout = 0;
  for (int seed = first_seed; seed < first_seed + count; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const PreparedModel<double> model(random_forest(random, mixed_features(), 2 + seed % 2, 1 + seed % 5, 3));
    Mat rows(4 + random.below(45), 6);
    for (auto row : rows.rowwise()) row = mixed_row(random);
    const Vec x = seed % 7 == 0 ? Vec(rows.row(0)) : mixed_row(random);
    DataAnchorOptions options{.conditions = 1 + random.below(4),
                              .precision = std::vector{0.6, 0.8, 0.9, 1.0}[random.below(4)],
                              .budget = unlimited,
                              .threads = 1};
    if (seed % 11 == 0) options.features = {0, category, group};
    RowSet agreeing = 0;
    for (Index r = 0; r < rows.rows(); ++r) {
      if (predict(model, Vec(rows.row(r))) == predict(model, x)) agreeing |= RowSet{1} << r;
    }
    const int most = most_rows_by_brute_force(rows, x, agreeing, options);

    const DataAnchor<double> anchor = anchor_for_data(model, x, rows, options);
    REQUIRE(anchor.rows == most);
    REQUIRE(most_rows_by_branching(model, rows, x, options) == most);
    REQUIRE(anchor.status == (most > 0 ? Status::exact : Status::none));
    REQUIRE(anchor.background_coverage_bound == most / static_cast<double>(rows.rows()));

    options.budget.cells = 1 + random.below(12);
    const DataAnchor<double> hurried = anchor_for_data(model, x, rows, options);
    REQUIRE(hurried.background_coverage_bound >= anchor.background_coverage);
    REQUIRE((hurried.stopped_by == StopReason::cells || hurried.rows == most));

    for (const DataAnchor<double>& result : {anchor, hurried}) {
      if (!result.found()) continue;
      const RowSet covered = rows_meeting(rows, result.conditions);
      REQUIRE(meets(x, result.conditions));
      REQUIRE(std::ssize(result.conditions) <= options.conditions);
      REQUIRE(std::popcount(covered) == result.rows);
      REQUIRE(std::popcount(covered & agreeing) == result.agreeing_rows);
      REQUIRE(result.precision >= options.precision);
      REQUIRE(result.least_precision <= result.precision);
    }
    if (most == 0) {
      ++without_rule;
      continue;
    }
    REQUIRE(anchor.throughout ==
            (holds_on_grid(model, rows, x, anchor) ? Verdict::proven : Verdict::counterexample));
    if (anchor.throughout == Verdict::proven) ++proven_throughout;
  }
  CHECK(without_rule > count / 50);
  CHECK(proven_throughout > count / 50);
}

Mat uniform_rows(Random& random, Index count, Index d) {
  Mat rows(count, d);
  for (double& value : rows.reshaped()) value = random.uniform(-1, 1);
  return rows;
}

/// The class is that of x0 > -0.6, so a rule's true precision follows from its ends on x0.
void simulate_limits(int count) {
  const PreparedModel<double> model(half_space(vec({1, 0, 0, 0, 0}), 0.6));
  int failures = 0;
  int naive_failures = 0;
  double sum_of_informed_limits = 0;
  for (int seed = 0; seed < 2 * count; ++seed) {
    Random random(seed);
    const bool is_informed = seed % 2 == 0;  // Otherwise the search can only fit noise.
    DataAnchorOptions options{.budget = {.seconds = 0, .cells = 2000}, .threads = 1};
    if (!is_informed) options.features = {1, 2, 3, 4};
    const DataAnchor<double> anchor =
        anchor_for_data(model, Vec::Zero(5), uniform_rows(random, 200, 5), options);
    REQUIRE(anchor.found());
    const double lower = anchor.box.lower[0];
    const double upper = anchor.box.upper[0];
    const double truth = (upper - std::max(lower, -0.6)) / (upper - lower);
    if (anchor.least_precision > truth) ++failures;
    if (detail::binomial_lower_limit(anchor.rows, anchor.agreeing_rows, std::log(20.0)) > truth)
      ++naive_failures;
    if (is_informed) sum_of_informed_limits += anchor.least_precision;
  }
  CAPTURE(failures, naive_failures, sum_of_informed_limits / count);
  CHECK(failures <= 2 * count / 20);
  CHECK(naive_failures > count / 2);  // So the simulation does catch a limit that ignores the search.
  CHECK(sum_of_informed_limits / count > 0.6);
}

}  // namespace

TEST_CASE("an anchor for the data covers as many rows as brute force finds") {
  compare_with_brute_force(0, 150);
}

TEST_CASE("thousands of anchors for the data match brute force", "[.]") {
  compare_with_brute_force(1000, 6000);
}

TEST_CASE("the limit on the precision holds although the search fits the rows") {
  simulate_limits(20);
}

TEST_CASE("the limit on the precision holds for a thousand backgrounds of each kind", "[.]") {
  simulate_limits(1000);
}

TEST_CASE("the binomial limit meets its closed forms") {
  CHECK(detail::binomial_lower_limit(100, 100, 40) == Approx(std::exp(-0.4)));
  CHECK(detail::binomial_lower_limit(50, 1, std::log(20.0)) == Approx(1 - std::pow(0.95, 1.0 / 50)));
  const double chance = detail::binomial_lower_limit(30, 29, 7);
  CHECK(std::pow(chance, 30) + 30 * std::pow(chance, 29) * (1 - chance) == Approx(std::exp(-7)));
}

TEST_CASE("the numbers of a rule share a whole chance of error, and no more") {
  double sum = std::exp(-detail::cost_of_number(0.0));
  for (int exponent = -9; exponent <= 9; ++exponent) {
    for (int digits = 100; digits <= 999; ++digits)
      sum += 2 * std::exp(-detail::cost_of_number(std::stod(detail::concat(digits, "e", exponent - 2))));
  }
  // Of numbers with two or three digits, a tenth end in 0, and so have a shorter form.
  const double of_exponents = 1 - 2 / (1.5 * 11);
  CHECK(sum == Approx(0.25 + 0.75 * of_exponents * (0.5 + 0.9 * 0.25 + 0.9 * 0.125)));
}

TEST_CASE("a rule's limits have the fewest digits that part the rows") {
  CHECK(detail::round_limit(37.0, 45.0) == 40);
  CHECK(detail::round_limit(37.0, 40.0) == 37);
  CHECK(detail::round_limit(0.3, 0.31) == 0.3);
  CHECK(detail::round_limit(-0.1234, -0.11) == -0.12);
  CHECK(detail::round_limit(0.1 + 0.2, std::nextafter(0.1 + 0.2, 1)) == 0.1 + 0.2);
  CHECK(detail::round_limit(1.5e308, 1.7e308) == 1.5e308);
  CHECK(detail::round_limit(0.65F, 0.7F) == 0.65F);
}

TEST_CASE("an anchor for the data is proven throughout a network's rule, or refuted between the rows") {
  const Network<double> model = half_space(vec({1, 1}), 0);
  const Vec x = vec({0.5, 0.5});
  const DataAnchor<double> corner =
      anchor_for_data(model, x, Mat{{0.2, 0.9}, {0.9, 0.2}, {-0.95, 0.9}, {0.9, -0.95}});
  CHECK(corner.rows == 2);
  CHECK(corner.throughout == Verdict::proven);
  CHECK(corner.coverage == Approx(0.4 * 0.4));
  const DataAnchor<double> all = anchor_for_data(model, x, Mat{{0.2, 0.9}, {0.9, 0.2}});
  CHECK(all.conditions.empty());
  CHECK(all.throughout == Verdict::counterexample);
}

TEST_CASE("an anchor for the data stops when it is cancelled, and refuses bad options") {
  const Network<double> model = half_space(vec({1, 1}), 0);
  const Vec x = vec({0.5, 0.5});
  const Mat rows{{0.2, 0.9}, {-0.9, 0.2}};
  const DataAnchor<double> cancelled =
      anchor_for_data(model, x, rows, {.budget = {.cancelled = [] { return true; }}, .threads = 1});
  CHECK(cancelled.status == Status::bounded);
  CHECK(cancelled.stopped_by == StopReason::cancelled);
  CHECK_THROWS_WITH(anchor_for_data(model, x, Mat(0, 2)), Catch::Contains("background"));
  CHECK_THROWS_WITH(anchor_for_data(model, x, Mat::Zero(2, 3)), Catch::Contains("3 values"));
  CHECK_THROWS_WITH(anchor_for_data(model, x, rows, {.conditions = 0}), Catch::Contains("0 conditions"));
  CHECK_THROWS_WITH(anchor_for_data(model, x, rows, {.precision = 1.5}), Catch::Contains("1.5"));
  CHECK_THROWS_WITH(anchor_for_data(model, x, rows, {.features = {2}}), Catch::Contains("feature 2"));
}

TEST_CASE("a search for a rule that is cut short says how much more a rule might cover") {
  const Table rows{.columns = {"x0", "x1"}, .rows = {{0.2, 0.9}, {0.9, 0.2}, {-0.95, 0.5}, {0.5, -0.95}}};
  const Study study(half_space(vec({1, 1}), 0), rows);
  Request request{.question = Question::anchor, .cell_limit = 1, .for_data = true};
  const Answer hurried = study.answer_for(request, {0.5, 0.5});
  CHECK(hurried.data_anchor.value().stopped_by == StopReason::cells);
  CHECK(hurried.data_anchor->background_coverage_bound == 0.5);
  CHECK_THAT(to_text(hurried), Catch::Contains("exist") && Catch::Contains("cell_limit"));
  request.cell_limit = 1000;
  CHECK(study.answer_for(request, {0.5, 0.5}).data_anchor.value().status == Status::exact);
}

TEST_CASE("a black box gets anchors for the data from one run on the background") {
  Index runs_on_background = 0;
  const BlackBoxModel<double>::Function risk = [&](const Mat& rows) {
    if (rows.rows() == 5) ++runs_on_background;
    Mat confidences(rows.rows(), 2);
    confidences.col(1) = (rows.col(0).array() > 5).cast<double>();
    confidences.col(0) = 1 - confidences.col(1).array();
    return confidences;
  };
  const Study study(BlackBoxModel<double>(risk, {{.name = "debts"}}, {"low", "high"}),
                    Table{.columns = {"debts"}, .rows = {{0}, {2}, {4}, {7}, {9}}});
  const Table asked{.columns = {"debts"}, .rows = {{1}, {8}, {3}}};
  const std::vector<Answer> answers =
      study.answers({.question = Question::anchor, .threads = 1, .for_data = true}, asked);
  CHECK(runs_on_background == 1);
  CHECK(answers.at(0).data_anchor.value().rows == 3);
  CHECK(answers.at(1).data_anchor.value().rows == 2);
  CHECK(answers[1].data_anchor->throughout == Verdict::unknown);
  const Answer explained = study.answer_for({.methods = {{Question::anchor}}, .for_data = true}, {8});
  CHECK_FALSE(explained.anchor);
  CHECK_THAT(to_text(explained), Catch::Contains("if  debts >= 7"));
}

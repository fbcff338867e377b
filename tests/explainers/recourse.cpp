#include <catch2/catch.hpp>

#include "explore/data/rule_text.hpp"
#include "explore/explore.hpp"
#include "explore/study.hpp"
#include "support/recourse_oracle.hpp"

namespace recourse_tests {

using namespace explore;
using namespace explore::test;

double quarters(Random& random, int least, int most) {
  return static_cast<double>(least + random.below(most - least + 1)) / 4;
}

Vec random_instance(Random& random) {
  return vec({quarters(random, -4, 4), quarters(random, -4, 4), 4 * quarters(random, -2, 2),
              4 * quarters(random, 0, 2)});
}

LinearRule random_rule(Random& random, const Vec& x) {
  LinearRule rule{.terms = {{0, 1}, {1, random.below(2) == 0 ? -1 : 0.5}}};
  if (random.below(3) == 0) rule.terms.push_back({2, 0.25});
  if (random.below(8) == 0) rule.terms = {{random.below(3), -2}};
  double at_instance = 0;
  for (const auto& [i, coefficient] : rule.terms) at_instance += coefficient * x[i];
  // Off the grid, so that it meets no cell in just a corner.
  const double bound = at_instance + quarters(random, -2, 2) + 1.0 / 32;
  const Index kind = random.below(7);
  if (kind <= 3) rule.upper = bound;
  if (kind >= 3) rule.lower = bound;
  return rule;
}

CounterfactualOptions random_options(Random& random, const RecourseSubject& subject, const Vec& x) {
  const auto one_in = [&](Index n) { return random.below(n) == 0; };
  const Index classes = std::ssize(subject.model.classes());
  CounterfactualOptions options{.budget = unlimited, .or_more = one_in(2)};
  options.metric.norm = std::array{Norm::l2, Norm::l2, Norm::l1, Norm::linf}[random.below(4)];
  if (one_in(3)) options.margin = subject.is_network() && !one_in(4) ? 1.0 / 32 : one_in(3) ? 0.25 : 0.125;
  AllowedChanges& allowed = options.allowed;
  for (const Index i : {0, 1}) {
    if (one_in(4)) allowed.step.push_back({i, one_in(2) ? 0.125 : 0.375});
  }
  if (one_in(8)) allowed.step.push_back({2, 2});
  if (one_in(4)) allowed.levels.push_back({3, one_in(2) ? std::vector{0.0, 2.0} : std::vector{1.0}});
  while (allowed.require.size() < 2 && one_in(3)) allowed.require.push_back(random_rule(random, x));
  if (one_in(4)) allowed.fixed = {random.below(4)};
  if (const Index i = random.below(3); one_in(5) && allowed.fixed != std::vector{i}) allowed.only_up = {i};
  if (one_in(5)) allowed.within = {{random.below(2), quarters(random, -4, 0), quarters(random, 1, 4)}};
  if (one_in(3)) allowed.max_changes = 1 + random.below(2);
  if (one_in(5)) options.target = random.below(classes);
  if (classes == 2 && one_in(5)) options.least_confidence = 0.55;
  if (one_in(10)) {
    options.near_background = 0.25;
    options.background.resize(8, 4);
    for (auto row : options.background.rowwise()) row = random_instance(random);
  }
  if (one_in(6)) options.count = 2;
  return options;
}

/// The grid, and points ever closer to the answer, which a grid is too coarse to improve on.
std::vector<Vec> rivals_of(const RecourseOracle& oracle, const std::optional<Vec>& answer, Random& random) {
  std::vector<Vec> points = oracle.grid();
  for (int n = 0; answer && n < 300; ++n) {
    Vec z = *answer;
    for (const Index i : {0, 1}) {
      if (random.below(4) > 0) z[i] += random.normal() * std::pow(10, -1 - n % 3);
    }
    if (oracle.is_allowed(z)) points.push_back(z);
  }
  return points;
}

void check_no_nearer_one(const RecourseOracle& oracle, const std::vector<Vec>& points, double lower_bound) {
  for (const Vec& z : points) {
    if (oracle.distance(z) >= lower_bound - 1e-9 || !oracle.holds(z)) continue;
    FAIL_CHECK(z.transpose() << " holds at " << oracle.distance(z) << ", under " << lower_bound);
    return;
  }
}

void check_each(const RecourseSubject& subject, const Vec& x, const CounterfactualOptions& options,
                const Counterfactuals<double>& result) {
  const RecourseOracle oracle(subject, x, options);
  CounterfactualOptions going_on = options;
  going_on.or_more = true;
  going_on.margin = 0;
  const RecourseOracle further(subject, x, going_on);
  for (const Counterfactual<double>& found : result.counterfactuals) {
    CAPTURE(found.point.transpose());
    CHECK(oracle.is_allowed(found.point));
    CHECK(oracle.holds(found.point));
    CHECK(predict(subject.model, found.point.cast<float>().cast<double>()) == found.to_class);
    CHECK(found.distance == Approx(oracle.distance(found.point)));
    CHECK(found.holds_further == further.holds_in(further.box_of(found.point), found.to_class));
    REQUIRE(found.box.has_value() == (options.or_more || options.margin > 0));
    if (!found.box) continue;
    CHECK((found.box->lower - oracle.box_of(found.point).lower).norm() < 1e-13);
    CHECK((found.box->upper - oracle.box_of(found.point).upper).norm() < 1e-13);
  }
}

/// `nearest` keeps its category, and has no box.
void check_nearest(const RecourseSubject& subject, const Vec& x, const CounterfactualOptions& asked,
                   Random& random) {
  CounterfactualOptions options{.metric = asked.metric, .allowed = asked.allowed, .target = asked.target};
  const auto nearest =
      nearest_boundary(subject.model, x, {options.metric, options.allowed, options.target, unlimited});
  options.allowed.fixed.push_back(3);
  const RecourseOracle oracle(subject, x, options);
  REQUIRE(nearest.status != Status::bounded);
  const auto point = nearest.boundary ? std::optional(nearest.boundary->point) : std::nullopt;
  check_no_nearer_one(oracle, rivals_of(oracle, point, random), nearest.lower_bound);
  if (!point) return;
  CAPTURE(point->transpose());
  for (const LinearRule& rule : options.allowed.require) {
    double sum = 0;
    for (const auto& [i, coefficient] : rule.terms) sum += coefficient * (*point)[i];
    CHECK((rule.lower - 1e-9 <= sum && sum <= rule.upper + 1e-9));
  }
  for (const auto& [i, size] : options.allowed.step) CHECK(std::remainder((*point)[i] - x[i], size) == 0);
  CHECK((detail::lead_of(nearest.boundary->to_class, subject.model.scores(*point)) > -1e-9 ||
         predict(subject.model, nearest.boundary->leeway.inside) == nearest.boundary->to_class));
}

void check_seeds(int first, int last) {
  std::map<Status, int> statuses;
  for (int seed = first; seed < last; ++seed) {
    Random random(seed);
    const RecourseSubject subject = random_recourse_subject(random, seed % 2 == 0, 2 + seed / 2 % 2);
    const Vec x = random_instance(random);
    const CounterfactualOptions options = random_options(random, subject, x);
    CAPTURE(seed, x.transpose(), options.or_more, options.margin, options.allowed.require.size());
    const bool trades_off = seed % 7 == 0;
    const Counterfactuals<double> result = trades_off ? counterfactual_trade_off(subject.model, x, options)
                                                      : counterfactuals(subject.model, x, options);
    ++statuses[result.status];
    check_each(subject, x, options, result);

    std::optional<Vec> best;
    const auto& all = result.counterfactuals;
    if (!all.empty()) best = (trades_off ? all.back() : all.front()).point;
    const RecourseOracle oracle(subject, x, options);
    check_no_nearer_one(oracle, rivals_of(oracle, best, random), result.lower_bound);
    if (result.status == Status::none) CHECK((all.empty() && std::isinf(result.lower_bound)));
    if (result.status == Status::exact)
      CHECK(oracle.distance(best.value()) <= 1.002 * result.lower_bound + 2e-5);
    if (result.status == Status::bounded) CHECK(result.stopped_by == StopReason::arithmetic);
    if (seed % 3 == 0) check_nearest(subject, x, options, random);
  }
  CAPTURE(statuses[Status::exact], statuses[Status::none], statuses[Status::bounded]);
  CHECK(statuses[Status::exact] > (last - first) / 2);
  CHECK(statuses[Status::none] > (last - first) / 10);
  // Only where the class is a mere tie or sliver, as these forests' often are.
  CHECK(statuses[Status::bounded] <= (last - first) / 50);
}

TEST_CASE("every option of recourse, alone and with others, agrees with brute force") {
  check_seeds(0, 200);
}

TEST_CASE("recourse agrees with brute force on thousands of models", "[.]") {
  check_seeds(200, 8200);
}

TEST_CASE("a margin moves a flat boundary out by its reach along the normal") {
  const Index d = GENERATE(2, 5, 12);
  Random random(d);
  Vec normal(d);
  for (double& weight : normal) weight = random.normal();
  const Network<double> model = half_space(normal, -0.2);
  const double margin = 0.01;
  const auto result =
      counterfactuals(model, Vec::Zero(d), {.or_more = GENERATE(false, true), .margin = margin});
  REQUIRE(result.status == Status::exact);
  const double distance = (0.2 + 2 * margin * normal.lpNorm<1>()) / normal.norm() / 2;
  CHECK(result.lower_bound == Approx(distance).epsilon(1e-5));
  CHECK(result.counterfactuals[0].distance == Approx(distance).epsilon(1e-3));
  CHECK(result.counterfactuals[0].holds_further == true);
}

TEST_CASE("the box of a deep or a smooth network has the class at sampled points") {
  const int seed = GENERATE(range(0, 8));
  CAPTURE(seed);
  Random random(seed);
  const bool is_smooth = seed % 4 == 3;
  const Network<double> model = is_smooth ? random_network(random, {2, 5, 2}, {ActivationKind::tanh})
                                          : random_network(random, {3, 8, 6, 2});
  const Vec x = random_point(random, domain_of(model.features())) / 2;
  const CounterfactualOptions options{.budget = {.seconds = 0, .cells = 200'000},
                                      .or_more = seed % 3 != 0,
                                      .margin = seed % 3 == 1 ? 0 : 0.02};
  const auto result = counterfactuals(model, x, options);
  CHECK(result.lower_bound >= 0.999 * nearest_boundary(model, x).lower_bound);
  CHECK((result.status == Status::none) == result.counterfactuals.empty());
  for (const Counterfactual<double>& found : result.counterfactuals) {
    CHECK(result.status == (is_smooth ? Status::bounded : Status::exact));
    CHECK(found.distance <= 1.01 * result.lower_bound);
    int others = 0;
    for (int n = 0; n < 2000; ++n) {
      Vec z = random_point(random, *found.box);
      for (Index i = 0; i < z.size(); ++i) {
        if (random.below(2) == 0) z[i] = random.below(2) == 0 ? found.box->lower[i] : found.box->upper[i];
      }
      others += predict(model, z) != found.to_class ? 1 : 0;
    }
    CHECK(others == 0);
  }
}

TEST_CASE("a search for recourse that is cut short keeps its bounds, and repeats") {
  const int seed = GENERATE(range(0, 12));
  CAPTURE(seed);
  Random random(seed);
  const RecourseSubject subject = random_recourse_subject(random, seed % 2 == 0, 2);
  const Vec x = random_instance(random);
  CounterfactualOptions options{
      .budget = unlimited, .or_more = seed % 3 != 0, .margin = seed % 3 == 1 ? 0 : 0.125};
  const auto whole = counterfactuals(subject.model, x, options);
  for (const std::uint64_t cells : {1, 10, 40, 200, 1000}) {
    options.budget.cells = cells;
    const auto part = counterfactuals(subject.model, x, options);
    CHECK(part.lower_bound <= whole.lower_bound * (1 + 1e-5));
    CHECK(part.lower_bound == counterfactuals(subject.model, x, options).lower_bound);
    for (const Counterfactual<double>& found : part.counterfactuals)
      CHECK(RecourseOracle(subject, x, options).holds(found.point));
    if (part.status == Status::bounded) continue;
    REQUIRE(part.status == whole.status);
    if (part.status == Status::exact) CHECK(part.counterfactuals[0].point == whole.counterfactuals[0].point);
  }
}

TEST_CASE("recourse switches a one-hot group as one change, and leaves a missing value alone") {
  // Class 1 where n + 3 left + gone > 6, and gone counts as 1 where it is missing.
  std::vector<Feature<double>> columns = features(4, 0, 10);
  columns[1].one_hot = columns[2].one_hot = OneHotColumn{};
  columns[3].accepts_missing = true;
  const Network<double> model({{Mat{{1, 3, 0, 1}}, vec({-6})}}, columns, {}, {{0}, {1}, {2}, {3, {}, 1.0}});
  const Vec x = vec({1, 0, 1, missing<double>});
  CounterfactualOptions options{.allowed = {.within = {{0, 0, 4}},
                                            .max_changes = 2,
                                            .require = {{.terms = {{0, 1}, {3, 1}}, .upper = 0}}},
                                .or_more = true,
                                .margin = 0.1};
  const auto result = counterfactuals(model, x, options);
  REQUIRE(result.status == Status::exact);
  const Counterfactual<double>& found = result.counterfactuals[0];
  CHECK(found.point[0] == Approx(3).epsilon(1e-4));
  CHECK(found.box->upper.head(3) == vec({5, 1, 0}));
  CHECK(std::isnan(found.box->lower[3]));
  options.allowed.max_changes = 1;
  CHECK(counterfactuals(model, x, options).status == Status::none);
}

TEST_CASE("steps of a tenth add up as on paper, in every search") {
  const Network<double> model = half_space(vec({1}), -0.25);
  const AllowedChanges allowed{.step = {{0, 0.1}}};
  CHECK(counterfactuals(model, vec({0.1}), {.allowed = allowed}).counterfactuals[0].point[0] == 0.3);
  CHECK(nearest_boundary(model, vec({0.1}), {.allowed = allowed}).boundary->point[0] == 0.3);
  const auto ways = nearby_boundaries(model, vec({0.1}), {.allowed = allowed});
  REQUIRE(ways.boundaries.size() == 1);
  CHECK(ways.boundaries[0].point[0] == 0.3);
}

TEST_CASE("a black box keeps to steps and levels, and refuses what needs a proof") {
  std::vector<Feature<double>> columns = features(3, 0, 10);
  columns[2] = {.name = "x2", .kind = FeatureKind::category, .categories = {"a", "b", "c"}};
  const auto function = [](const Mat& rows) {
    Mat confidences(rows.rows(), 2);
    confidences.col(1) = rows.rowwise().sum() / 22;
    confidences.col(0) = 1 - confidences.col(1).array();
    return confidences;
  };
  const Table table{.columns = {"x0", "x1", "x2"}, .rows = {{1.25, 2, "a"}}};
  const Study study(BlackBoxModel<double>(function, columns, {"no", "yes"}), table);
  const auto ask = [&](Request request) {
    request.question = Question::counterfactual;
    request.time_limit = 0;
    return study.answers(request, table).at(0).counterfactuals.value();
  };
  const auto result =
      ask({.levels = {{"x2", {"b"}}}, .step = {.named = {{"x0", 3}}}, .require = {"x1 <= 2.5"}});
  CHECK(result.status == Status::estimated);
  // The sum must pass 11, and a third step of x0 would leave its range.
  CHECK(result.counterfactuals.empty());
  const Counterfactual<double> found =
      ask({.levels = {{"x2", {"b"}}}, .step = {.named = {{"x0", 3}}}, .require = {"x1 <= 3"}})
          .counterfactuals.at(0);
  CHECK((found.point[0] == 7.25 && found.point[1] > 2.75 && found.point[1] <= 3 && found.point[2] == 1));
  CHECK(!found.holds_further.has_value());
  CHECK_THROWS_WITH(ask({.or_more = true}), Catch::Contains("`or_more` needs"));
  CHECK_THROWS_WITH(ask({.margin = 0.1}), Catch::Contains("`margin` needs"));
  CHECK_THROWS_WITH(ask({.require = {"x0 <= x1"}}), Catch::Contains("\"x0 <= x1\" needs"));
}

TEST_CASE("malformed limits of recourse are named") {
  Random random(0);
  const PreparedModel<double> model = random_recourse_subject(random, false, 2).model;
  const auto refuses = [&](const CounterfactualOptions& options, const std::string& words) {
    CHECK_THROWS_WITH(counterfactuals(model, Vec::Zero(4), options), Catch::Contains(words));
  };
  refuses({.margin = -0.1}, "margin is -0.1");
  refuses({.allowed = {.step = {{0, 0}}}}, "\"x0\" has the step 0");
  refuses({.allowed = {.step = {{0, 1e-20}}}}, "lost in rounding");
  refuses({.allowed = {.step = {{2, 0.5}}}}, "is an integer");
  refuses({.allowed = {.step = {{3, 1}}}}, "is a category");
  refuses({.allowed = {.levels = {{0, {1}}}}}, "is no category");
  refuses({.allowed = {.levels = {{3, {7}}}}}, "the code 7");
  refuses({.allowed = {.require = {{.terms = {{3, 1}}, .upper = 1, .text = "x3 <= 1"}}}},
          "\"x3 <= 1\" names");
  refuses({.allowed = {.require = {{.upper = 1}}}}, "malformed");
}

TEST_CASE("a rule's text means what it does on paper") {
  std::vector<Feature<double>> named = features(4, 0, 100);
  named[0].name = "debt";
  named[1].name = "net income";
  named[2].name = "debt-ratio";
  named[3].name = "2";
  const auto read = [&](const char* text) { return detail::RuleText(named, text).read(); };
  const auto is = [&](const LinearRule& rule, const Vec& coefficients, double lower, double upper) {
    Vec own = Vec::Zero(4);
    for (const auto& [i, coefficient] : rule.terms) own[i] += coefficient;
    return own.isApprox(coefficients) && rule.lower == lower && rule.upper == upper;
  };
  constexpr double any = std::numeric_limits<double>::infinity();
  CHECK(is(read("debt <= 0.4*net income + 10")[0], vec({1, -0.4, 0, 0}), -any, 10));
  CHECK(is(read("debt≥40% NET_INCOME−1e1")[0], vec({1, -0.4, 0, 0}), -10, any));
  CHECK(is(read("2(debt - 3)/4 = -debt-ratio + `2`*2")[0], vec({0.5, 0, 1, -2}), 1.5, 1.5));
  const std::vector<LinearRule> chain = read("1 <= debt < 5");
  REQUIRE(chain.size() == 2);
  CHECK(is(chain[0], vec({-1, 0, 0, 0}), -any, -1));
  CHECK((4.999999 < chain[1].upper && chain[1].upper < 5));

  CHECK_THROWS_WITH(read("debt <= wage"), Catch::Contains("no feature \"wage\""));
  CHECK_THROWS_WITH(read("debt / net income <= 1"), Catch::Contains("not linear"));
  CHECK_THROWS_WITH(read("debt * debt <= 1"), Catch::Contains("not linear"));
  CHECK_THROWS_WITH(read("debt - debt <= 1"), Catch::Contains("no feature"));
  for (const char* text : {"", "debt", "debt <=", "debt <= 1 2", "(debt <= 1", "debt != 1", "debt <= 1e999",
                           "debt <= .", "debt <= 1/0", "'debt <= 1"})
    CHECK_THROWS_AS(read(text), Error);
  CHECK_THROWS_WITH(read(std::string(1000, '(').c_str()), Catch::Contains("nests"));
}

}  // namespace recourse_tests

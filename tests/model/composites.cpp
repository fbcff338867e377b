// Models of several parts: what they compute, and the form that they take.

#include <catch2/catch.hpp>

#include "explore/explore.hpp"
#include "explore/io/model_json.hpp"
#include "support/formulas.hpp"

using namespace explore;
using namespace explore::test;

namespace {

void check_alike(const AnyModel<double>& model, const std::function<Vec(const Vec&)>& expected) {
  Random random(0);
  double worst = 0;
  for (int n = 0; n < 100; ++n) {
    const Vec x = random_point(random, domain_of(model.features()));
    worst = std::max(worst, (model.confidence(x) - expected(x)).norm());
  }
  CHECK(worst < 1e-12);
}

/// The mean of a curve of each member's lead.
AnyModel<double> calibrated(const std::vector<AnyModel<double>>& members, const detail::Curve& curve) {
  Formula formula;
  std::vector<detail::SumNode::Term> terms;
  for (const AnyModel<double>& member : members) {
    const detail::Nodes scores = detail::add_member(formula, member).scores;
    terms.push_back({formula.curve(detail::difference(formula, scores[1], scores[0]), curve),
                     1 / static_cast<double>(members.size())});
  }
  const Index mean = formula.sum(terms);
  return detail::simplest_model(formula, {mean}, members[0].features(), {}, ScoreKind::shares);
}

}  // namespace

TEST_CASE("a committee gives the mean of its members' confidences or votes, also from its file") {
  Random random(1);
  const Index classes = GENERATE(2, 4);
  const Network<double> plain = random_network(random, {3, 5, classes});
  const std::vector<AnyModel<double>> members{
      AnyModel<double>(random_forest(random, features(3), classes, 4, 3)),
      AnyModel<double>(
          Network<double>(plain.layers(), plain.features(), {}, {}, ScoreKind::one_vs_rest_normalised)),
      random_machine(random, 3, classes, Kernel::Kind::polynomial)};
  for (const bool hard : {false, true}) {
    const auto mean = [&](const Vec& x) {
      Vec sum = Vec::Zero(classes);
      for (const AnyModel<double>& member : members)
        sum += hard ? Vec::Unit(classes, predict(member, x)) : member.confidence(x);
      return Vec(sum / 3);
    };
    const AnyModel<double> model = committee(members, hard);
    check_alike(model, mean);
    check_alike(parse_json_model(to_json(model)), mean);
  }
}

TEST_CASE("classes that vote in pairs have one positive score: the first with the most votes") {
  Random random(2);
  for (Index classes = 2; classes <= 6; ++classes) {
    Formula formula;
    const detail::Nodes scores =
        detail::pairwise_scores(formula, inputs_of(formula, classes * (classes - 1) / 2), classes);
    for (int n = 0; n < 300; ++n) {
      const Vec decisions = random_matrix(random, classes * (classes - 1) / 2, 1);
      Vec votes = Vec::Zero(classes);
      for (Index first = 0, pair = 0; first < classes; ++first) {
        for (Index second = first + 1; second < classes; ++second)
          ++votes[decisions[pair++] > 0 ? first : second];
      }
      const std::vector<double> values = formula.values_at(decisions);
      for (Index k = 0; k < classes; ++k) REQUIRE((values[scores[k]] > 0) == (k == detail::argmax(votes)));
    }
  }
}

TEST_CASE("a threshold on one calibrated member is exact, whichever way its curve runs") {
  const AnyModel<double> member(half_space(vec({3, 4}), 0));
  const bool rises = GENERATE(true, false);
  const AnyModel<double> model = calibrated(
      {member}, {.kind = detail::Curve::Kind::lines,
                 .knots = {-2, -1, 1, 2},
                 .values = rises ? std::vector{0.0, 0.2, 0.2, 1.0} : std::vector{1.0, 0.2, 0.2, 0.0}});
  const Vec x = vec({0, 0});
  CHECK(model.confidence(x)[1] == 0.2);
  const auto distance = [&](const DecisionRule& rule) {
    const auto found = nearest_boundary(PreparedModel(model, rule), x, {.metric = {.units = Units::raw}});
    CHECK(found.status == Status::exact);
    return found.boundary->distance;
  };
  CHECK(distance({}) == Approx(1.375 / 5));
  CHECK(distance({.threshold = 0.2}) == Approx(1.0 / 5));  // The level stretch is not above it.
  CHECK(distance({.threshold = 0.1}) == Approx(1.5 / 5));
  CHECK(output_range(model, x).least.value == Approx(1 - (0.2 + 0.8 * 0.4)));
}

TEST_CASE("a sum of trees is one ensemble, and a mean of piecewise-linear members one network") {
  Random random(3);
  const TreeEnsemble<double> first = random_forest(random, features(2), 2, 3, 3);
  const TreeEnsemble<double> second = random_forest(random, features(2), 2, 3, 3);
  Formula formula;
  const Index sum = formula.sum({{formula.trees(first)[1], 0.3}, {formula.trees(second)[0], -2}}, 5);
  const AnyModel<double> merged = detail::simplest_model(formula, {sum}, features(2), {}, ScoreKind::value);
  CHECK(merged.ensemble() != nullptr);
  check_alike(merged, [&](const Vec& x) {
    return vec({0, 0.3 * first.scores(x)[1] - 2 * second.scores(x)[0] + 5});
  });

  const std::vector<AnyModel<double>> members{AnyModel<double>(random_network(random, {2, 4, 3, 1})),
                                              AnyModel<double>(half_space(vec({1, 2}), 0))};
  const AnyModel<double> mean =
      calibrated(members, {.kind = detail::Curve::Kind::lines, .knots = {-1, 1}, .values = {0, 1}});
  REQUIRE(mean.network() != nullptr);
  CHECK_FALSE(mean.network()->is_smooth());
  check_alike(mean, [&](const Vec& x) {
    double p = 0;
    for (const AnyModel<double>& member : members) p += (std::clamp(member.scores(x)[1], -1.0, 1.0) + 1) / 4;
    return vec({1 - p, p});
  });
}

TEST_CASE("a pipeline folds into every part of a composite") {
  Random random(4);
  const AnyModel<double> inner = random_composite(random, 2, 3);
  const AnyModel<double> outer =
      behind_pipeline(inner, features(2),
                      {{.source = {1}, .steps = {{ColumnStep::Kind::multiply, -0.5}}},
                       {.source = {0}, .steps = {{ColumnStep::Kind::add, 0.1}}}});
  check_alike(outer, [&](const Vec& x) { return inner.confidence(vec({-0.5 * x[1], x[0] + 0.1})); });
}

TEST_CASE("a malformed file of several parts is refused with its place") {
  const auto [nodes, phrase] = GENERATE(table<std::string, std::string>({
      {R"({"sum": [0], "weights": [1]})", "nodes[0]"},
      {R"({"feature": 3})", "names feature 3"},
      {R"({"feature": 0}, {"curve": "lines", "of": 0, "knots": [1, 1], "values": [0, 1]})", "do not rise"},
      {R"({"feature": 0}, {"rank": 1, "of": [0]})", "rank 1"},
      {R"({"feature": 0}, {"pairwise": [0], "classes": 3})", "each pair"},
      {R"({"feature": 0}, {"kernel": "rbf", "of": [0], "gamma": 1, "vectors": [[1, 2]], "coefficients": [[1]]})",
       "support vectors"},
      {R"({"gives": "scores", "model": {"layers": [{"weights": [[1, 1]], "bias": [0], "activation": "identity"}]}})",
       "features"},
      {R"({"mean": [0]})", "mean"},
  }));
  CHECK_THROWS_WITH(
      parse_json_model(R"({"version": 3, "features": [{}], "outputs": [0], "nodes": [)" + nodes + "]}"),
      Catch::Contains(phrase) && !Catch::Contains("]: nodes["));
}

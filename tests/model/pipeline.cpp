#include "explore/model/pipeline.hpp"

#include <catch2/catch.hpp>
#include <random>

#include "explore/io/model_json.hpp"

namespace {

using explore::AnyModel;
using explore::PipelineColumn;
using Feature = explore::Feature<double>;
using Kind = explore::ColumnStep::Kind;
using Point = explore::Vector<double>;
constexpr double gap = explore::missing<double>;

const std::vector<Feature> users_features{{.name = "amount", .accepts_missing = true},
                                          {.name = "job",
                                           .kind = explore::FeatureKind::category,
                                           .categories = {"a", "b", "c"},
                                           .accepts_missing = true,
                                           .accepts_unknown = true}};

const std::vector<PipelineColumn> columns{
    {{0, {}, 7}, {{Kind::add, -3.1}, {Kind::divide, -0.7}, {Kind::round_to_float}}},
    {{0}, {{Kind::flag_missing}, {Kind::multiply, 3}}},
    {{1, {0, 1, 0, 0}, 1}},
    {{1, {2, 0, 1, gap}}, {{Kind::impute, 0.5}}}};

/// The same columns, written out.
Point transformed(const Point& x) {
  const double amount = std::isnan(x[0]) ? 7 : x[0];
  const double rank = x[1] == 0 ? 2 : x[1] == 1 ? 0 : x[1] == 2 ? 1 : 0.5;
  return Point{{static_cast<float>((amount - 3.1) / -0.7), std::isnan(x[0]) ? 3.0 : 0.0,
                std::isnan(x[1]) || x[1] == 1 ? 1.0 : 0.0, rank}};
}

AnyModel<double> random_stumps(std::mt19937& random) {
  std::uniform_real_distribution<double> uniform(-1, 3);
  std::vector<explore::Tree<double>> trees;
  for (int t = 0; t < 40; ++t) {
    trees.push_back({{.feature = t % 4,
                      .threshold = static_cast<float>(uniform(random)),
                      .left = 1,
                      .right = 2,
                      .rule = t % 3 == 0 ? explore::SplitRule::less : explore::SplitRule::less_or_equal},
                     {.scores = {0, uniform(random)}},
                     {.scores = {0, uniform(random)}}});
  }
  return AnyModel<double>(explore::TreeEnsemble<double>(trees, std::vector<Feature>(4)));
}

}  // namespace

TEST_CASE("trees behind a pipeline decide alike on both sides of every threshold, and so does their file") {
  std::mt19937 random(GENERATE(1, 2, 3));
  const AnyModel<double> inner = random_stumps(random);
  const AnyModel<double> folded = explore::behind_pipeline(inner, users_features, columns);
  const AnyModel<double> read_back = explore::parse_json_model(explore::to_json(folded));
  CHECK(read_back.features()[1].accepts_unknown);
  std::vector<double> amounts{gap};
  for (std::size_t t = 0; t < 40; t += 4) {
    const double threshold = folded.ensemble()->trees()[t][0].threshold;
    amounts.insert(amounts.end(), {threshold, std::nextafter(threshold, 1e9)});
  }
  for (const double amount : amounts) {
    for (const double job : {0.0, 1.0, 2.0, 3.0, gap}) {
      const Point x{{amount, job}};
      CHECK(folded.scores(x)[1] == inner.scores(transformed(x))[1]);
      CHECK(read_back.scores(x)[1] == folded.scores(x)[1]);
    }
  }
}

TEST_CASE("a network behind a pipeline has the scores of the transformed instance") {
  const AnyModel<double> inner(
      explore::Network<double>({{explore::Matrix<double>{{1, -2, 3, 4}, {-1, 1, 2, -3}},
                                 Point{{0.5, 1}},
                                 {{explore::ActivationKind::relu}}},
                                {explore::Matrix<double>{{1, -1}}, Point{{0.25}}}}));
  const AnyModel<double> folded = explore::behind_pipeline(inner, users_features, columns);
  const Point x{{GENERATE(-4.0, 2.5, 9.0, gap), GENERATE(0.0, 1.0, 2.0, 3.0, gap)}};
  CHECK(folded.scores(x)[1] == Approx(inner.scores(transformed(x))[1]).margin(1e-5));
}

TEST_CASE("a pipeline takes no gap that its model refuses, and no column that does not fit") {
  std::mt19937 random(0);
  const AnyModel<double> inner = random_stumps(random);
  std::vector<PipelineColumn> changed = columns;
  changed[0].source.if_missing = gap;
  changed[3].steps.clear();
  const auto features = explore::behind_pipeline(inner, users_features, changed).features();
  CHECK_FALSE(features[0].accepts_missing);
  CHECK_FALSE(features[1].accepts_unknown);

  changed[0].steps = {{Kind::divide, 0}};
  CHECK_THROWS_WITH(explore::behind_pipeline(inner, users_features, changed), Catch::Contains("column 0"));
  changed[0] = {{1}};
  CHECK_THROWS_WITH(explore::behind_pipeline(inner, users_features, changed), Catch::Contains("\"job\""));
  changed.pop_back();
  CHECK_THROWS_WITH(explore::behind_pipeline(inner, users_features, changed), Catch::Contains("3 values"));
}

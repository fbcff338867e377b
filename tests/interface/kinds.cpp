// A program written against regressors, bounded models and model file 3, as they were released.
// Add to it, but never edit what it has.

#include <catch2/catch.hpp>
#include <cmath>
#include <explore/explore.hpp>
#include <explore/io/model_json.hpp>
#include <explore/study.hpp>

namespace released_kinds {

using namespace explore;

TEST_CASE("interface: a regressor of several parts, from a file of version 3") {
  const AnyModel<double> model = read_json_model(EXPLORE_SOURCE_DIR "/tests/data/version3.json");
  CHECK(model.link().gives_value());
  CHECK(model.assumptions().empty());
  const Vector<double> x{{1, 2}};
  const double of_kernels = 2 * std::exp(-0.5) + 9;
  const double of_curves = 4 + std::exp(1) + 1.5 + 3 + 0.5;
  const double of_the_rest = 1.0 / 3 + 2 + 8 + 1 / (1 + std::exp(-1)) + 2.0 / 3 + 1 + 1;
  const double value = std::exp(of_kernels + of_curves + of_the_rest - 30);
  CHECK(predict_value(model, x) == Approx(value));
  CHECK(predict_value(parse_json_model(to_json(model)), x) == Approx(value));

  const OutputRange<double> range =
      output_range(model, x, Cube{0.01}, RangeOptions{.features = {1}, .budget = {}, .engine = {}});
  const Extreme<double>& least = range.least;
  CHECK(least.bound <= least.value);
  CHECK(range.greatest.point[1] == Approx(2.04));
  CHECK(range.class_index == 1);
  CHECK(range.status == Status::bounded);

  const Study study(model, {}, {.rule = {.cuts = {10}}, .regressor = true});
  const Answer answer = study.answer_for({.question = Question::range, .features = {"b"}}, {1, 2});
  CHECK(answer.class_index == 1);
  CHECK(answer.value.value() == Approx(value));
  CHECK(answer.range.value().greatest.value > value);
}

struct Parabola {
  using Scalar = double;
  [[nodiscard]] static std::vector<Feature<double>> features() { return {{"x", 0, 4}}; }
  [[nodiscard]] static std::vector<std::string> classes() { return {"low", "high"}; }
  [[nodiscard]] static Vector<double> scores(const Vector<double>& x) {
    return Vector<double>{{4, x[0] * x[0]}};
  }
  [[nodiscard]] static ScoreBounds<double> score_bounds(const Box<double>& box) {
    return {.lower = scores(box.lower), .upper = scores(box.upper), .slopes = {}};
  }
};
static_assert(Boundable<Parabola> && Explainable<Parabola> && !PiecewiseLinear<Parabola>);

TEST_CASE("interface: a model that bounds its scores, and a pipeline with clipping and bins") {
  CHECK(nearest_boundary(Parabola{}, Vector<double>{{1}}).lower_bound == Approx(0.25).epsilon(1e-4));

  using Kind = ColumnStep::Kind;
  const std::vector<PipelineColumn> columns{
      {.source = {0}, .steps = {{Kind::at_least, 1}, {Kind::at_most, 3}}},
      {.source = {0}, .steps = {{.kind = Kind::bins, .edges = {2}, .values = {0, 10}}}}};
  for (const ScoreKind kind :
       {ScoreKind::value, ScoreKind::log_value, ScoreKind::log1p_value, ScoreKind::logit_value}) {
    const Network<double> sum({{Matrix<double>{{1, 1}}, Vector<double>{{0}}}}, {}, {}, {}, kind);
    const AnyModel<double> model = behind_pipeline(AnyModel<double>(sum), Parabola::features(), columns);
    for (const auto& [x, score] : {std::pair{0.0, 1.0}, {2, 12}, {4, 13}})
      CHECK(model.scores(Vector<double>{{x}})[1] == Approx(score));
  }
}

}  // namespace released_kinds

#include <atomic>
#include <catch2/catch.hpp>
#include <chrono>
#include <nlohmann/json.hpp>
#include <numbers>
#include <thread>

#include "explore/explore.hpp"
#include "explore/study.hpp"
#include "support/models.hpp"

namespace only_run {

using namespace explore;
using namespace explore::test;
using Catch::Contains;
using Features = std::vector<Feature<double>>;

/// A model as a black box that counts its calls, and the points that were not valid.
struct Wrapped {
  template <class Model>
  explicit Wrapped(const Model& own)
      : model(
            [own, this](const Mat& rows) {
              ++calls;
              Mat confidences(rows.rows(), std::ssize(own.classes()));
              for (Index r = 0; r < rows.rows(); ++r) {
                const Vec x = rows.row(r);
                if (!is_valid(own.features(), x)) ++invalid;
                confidences.row(r) = confidence(own, x);
              }
              return confidences;
            },
            own.features(), own.classes()) {}

  static bool is_valid(const Features& all, const Vec& x) {
    for (Index i = 0; i < x.size(); ++i) {
      if (std::isnan(x[i]) && all[i].accepts_missing) continue;
      if (!std::isfinite(x[i]) || (all[i].kind != FeatureKind::number && x[i] != std::round(x[i])))
        return false;
      if (all[i].kind == FeatureKind::category && (x[i] < 0 || x[i] >= std::ssize(all[i].categories)))
        return false;
    }
    return true;
  }

  std::atomic<int> calls = 0;
  std::atomic<int> invalid = 0;
  BlackBoxModel<double> model;
};

/// Of two classes, from the confidence in the second.
template <class Second>
BlackBoxModel<double> of_two(const Features& all, Second second) {
  const auto function = [second](const Mat& rows) {
    Mat confidences(rows.rows(), 2);
    for (Index r = 0; r < rows.rows(); ++r) {
      confidences(r, 1) = second(Vec(rows.row(r)));
      confidences(r, 0) = 1 - confidences(r, 1);
    }
    return confidences;
  };
  return {function, all, {"no", "yes"}};
}

Table random_table(Random& random, const Features& all, int count) {
  Table table;
  for (const Feature<double>& feature : all) table.columns.push_back(feature.name);
  for (int r = 0; r < count; ++r) {
    std::vector<Value>& row = table.rows.emplace_back();
    for (const Feature<double>& f : all) {
      if (f.kind == FeatureKind::category) {
        row.emplace_back(f.categories[random.below(std::ssize(f.categories))]);
      } else {
        const double value = random.uniform(f.min, f.max);
        row.emplace_back(f.kind == FeatureKind::integer ? std::round(value) : value);
      }
    }
  }
  return table;
}

Features mixed_features() {
  Features all = features(5, -2, 2);
  all[1].accepts_missing = true;
  all[3].kind = FeatureKind::integer;
  all[4].kind = FeatureKind::category;
  all[4].categories = {"a", "b", "c"};
  return all;
}

Request asking(Question question, Request request = {}) {
  request.question = question;
  request.time_limit = 0;
  return request;
}

TEST_CASE("a black box predicts a table in one call for a thousand rows") {
  Random random(1);
  const auto network = random_network(random, {3, 4, 3});
  Wrapped box(network);
  const Table table = random_table(random, network.features(), 2100);
  const std::vector<Answer> answers = Study(box.model).answers({.question = Question::predict}, table);
  CHECK(box.calls == 3);
  REQUIRE(answers.size() == 2100);
  CHECK(std::all_of(answers.begin(), answers.end(), [&](const Answer& answer) {
    return answer.class_index == predict(network, answer.x) && answer.scores == answer.confidence &&
           answer.confidence == confidence(network, answer.x);
  }));
}

TEST_CASE("a black box's confidence on a threshold or a cut belongs below") {
  const auto model = of_two(features(1, 0, 1), [](const Vec& x) { return x[0]; });
  const auto class_at = [](const Study& study, double x) {
    const Answer answer = study.answer_for({.question = Question::predict}, {x});
    CHECK(predict(study.model(), answer.x) == answer.class_index);
    return answer.class_index;
  };
  for (const double level : {0.1, 0.3, 0.7}) {
    const Study study(model, {}, {.rule = {.threshold = level}});
    CHECK(class_at(study, level) == 0);
    CHECK(class_at(study, std::nextafter(level, 1)) == 1);
  }
  const Study bands(model, {}, {.rule = {.cuts = {0.3, 0.6}}});
  CHECK(class_at(bands, 0.6) == 1);
  CHECK(class_at(bands, 0.61) == 2);
  const Answer answer = bands.answer_for(asking(Question::counterfactual, {.target = "1"}), {0.9});
  CHECK(answer.counterfactuals->counterfactuals.at(0).point[0] == Approx(0.6).margin(1e-3));
}

TEST_CASE("a black box's shares lie within their error of the exact ones") {
  Random random(2);
  const auto forest = random_forest(random, mixed_features(), 3, 6, 4);
  Wrapped box(forest);
  const std::vector<Request> requests{
      {.radius = {.all = Radius(0.4)}, .switches = {.all = 0.3}},
      {.gaussian = {.all = 0.3}},
      {.histogram = {{"x0", {-1, 0, 1.5}, {1, 2}}, {"x3", {-2, 2}, {1}}}},
      {.features = {"x0", "x4"}, .switches = {.all = 0.5}, .relative = {.all = Radius(2)}}};
  const std::vector<Value> x{0.3, {}, -0.4, 1, "b"};
  for (const Request& shape : requests) {
    const Request request = asking(Question::probabilities, shape);
    const auto exact = *Study(forest).answer_for(request, x).probabilities;
    box.calls = 0;
    const auto sampled = *Study(box.model).answer_for(request, x).probabilities;
    REQUIRE(exact.status == Status::exact);
    CHECK(sampled.status == Status::estimated);
    CHECK((sampled.probabilities - exact.probabilities).cwiseAbs().maxCoeff() <= sampled.error);
    CHECK(sampled.error <= 0.005);
    CHECK((sampled.lower.isZero(0) && sampled.upper.isOnes(0)));
    CHECK(box.calls <= 11);
  }
  CHECK(box.invalid == 0);
}

TEST_CASE("a line cuts a segment of known area from a black box's ball") {
  const Study study(of_two(features(2, 0, 1), [](const Vec& x) { return x[0] > 0.6 ? 1.0 : 0.0; }));
  const auto found =
      *study.answer_for(asking(Question::probabilities, {.ball = 0.2}), {0.5, 0.5}).probabilities;
  CHECK(std::abs(found.probabilities[1] - (1.0 / 3 - std::sqrt(3) / (4 * std::numbers::pi))) <= found.error);
}

TEST_CASE("SHAP and LIME of a black box are those of the model within it") {
  Random random(3);
  const auto forest = random_forest(random, mixed_features(), 2, 6, 4);
  Wrapped box(forest);
  Table background = random_table(random, forest.features(), 60);
  background.rows[7][1] = {};
  const DecisionRule rule =
      GENERATE(DecisionRule{}, DecisionRule{.threshold = 0.3}, DecisionRule{.cuts = {0.3, 0.6}});
  const Request request =
      asking(Question::explain, {.methods = {{Question::shap, Question::lime}}, .samples = 500});
  const Answer own = Study(forest, background, {.rule = rule}).answer_for(request, background.rows[0]);
  const Answer run = Study(box.model, background, {.rule = rule}).answer_for(request, background.rows[0]);
  CHECK(run.shap->status == Status::exact);
  CHECK((run.shap->values - own.shap->values).norm() < 1e-9);
  CHECK(run.shap->base == Approx(own.shap->base));
  CHECK((run.lime->weights - own.lime->weights).norm() < 1e-9);
  CHECK(run.lime->fidelity == own.lime->fidelity);
  CHECK(box.calls <= 20);
  CHECK(box.invalid == 0);
}

TEST_CASE("SHAP of a sum of terms gives each its own, however the calls divide the coalitions") {
  const Index d = GENERATE(13, 20);
  Random random(4);
  const Table background = random_table(random, features(d), 5);
  Wrapped box(of_two(features(d), [](const Vec& x) { return x.squaredNorm() / 20; }));
  const Study study(box.model, background);
  const Request request =
      asking(Question::shap, {.output = Output::score, .of_class = "yes", .samples = 900});
  const Answer answer = study.answer_for(request, std::vector<Value>(d, 0.5));
  const Mat& rows = study.data().background();
  for (Index i = 0; i < d; ++i)
    CHECK(answer.shap->values[i] == Approx((0.25 - rows.col(i).squaredNorm() / 5) / 20).margin(1e-12));
  CHECK(answer.shap->status == (d == 13 ? Status::exact : Status::estimated));
  CHECK(box.calls == 6);
}

TEST_CASE("a black box's counterfactual of a plane is near the closed form in each norm") {
  const Vec normal = vec({3, -1, 2, 0.5, 0, -2});
  Wrapped box(half_space(normal, -1));
  const auto [norm, dual] =
      GENERATE_COPY(table<Norm, double>({{Norm::l2, normal.norm()}, {Norm::l1, 3}, {Norm::linf, 8.5}}));
  const Request request = asking(Question::counterfactual, {.norm = norm, .units = Units::raw});
  const auto found = *Study(box.model).answer_for(request, std::vector<Value>(6, 0.0)).counterfactuals;
  CHECK(found.status == Status::estimated);
  CHECK(found.lower_bound == 0);
  CHECK(found.counterfactuals.at(0).distance >= 1 / dual);
  CHECK(found.counterfactuals[0].distance <= 1.01 / dual);
  CHECK(found.counterfactuals[0].direction[4] == 0);
  CHECK(box.calls <= 35);
}

TEST_CASE("a black box's counterfactuals keep each limit, and are near those of the trees within it") {
  Random random(5);
  const auto forest = random_forest(random, mixed_features(), 3, 8, 4);
  Wrapped box(forest);
  const Table background = random_table(random, forest.features(), 30);
  const Study own(forest, background);
  const Study run(box.model, background);
  const std::vector<Request> requests{{.fix = {"x0"}, .only_up = {"x2"}, .only_down = {"x3"}},
                                      {.norm = Norm::l1, .weights = {.named = {{"x4", 0.01}}}, .target = "2"},
                                      {.within = {{"x0", 1, 1.5}, {"x3", -0.5, 5}}, .max_changes = 2},
                                      {.features = {"x0", "x3", "x4"}, .norm = Norm::linf},
                                      {.max_changes = 1}};
  std::vector<int> answered(requests.size());
  for (std::size_t row = 0; row < 4 * requests.size(); ++row) {
    CAPTURE(row);
    const std::size_t k = row % requests.size();
    std::vector<Value> x = background.rows[row];
    if (k == 0) x[1] = {};
    const Request request = asking(Question::counterfactual, requests[k]);
    const Answer answer = run.answer_for(request, x);
    const double least = own.answer_for(request, x).counterfactuals->lower_bound;
    REQUIRE(answer.counterfactuals->counterfactuals.empty() == std::isinf(least));
    if (std::isinf(least)) continue;
    ++answered[k];
    const Counterfactual<double>& found = answer.counterfactuals->counterfactuals[0];
    CHECK(predict(forest, found.point) == found.to_class);
    CHECK(found.distance >= least * (1 - 1e-9));
    CHECK(found.distance <= 1.05 * least);
    CHECK(found.changes <= request.max_changes.value_or(5));
    const Vec& step = found.direction;
    if (k == 0) CHECK((step[0] == 0 && std::isnan(found.point[1]) && step[2] >= 0 && step[3] <= 0));
    if (k == 1) CHECK(found.to_class == 2);
    if (k == 2) CHECK((found.point[0] >= 1 && found.point[0] <= 1.5 && found.point[3] >= 0));
    if (k == 3) CHECK((step[1] == 0 && step[2] == 0));
  }
  CHECK(std::count(answered.begin(), answered.end(), 0) == 0);
  CHECK(box.invalid == 0);
}

TEST_CASE("a black box's counterfactuals keep groups, a least confidence and missing values") {
  Features all = features(4, 0, 1);
  all[0] = {.name = "x0", .min = 0, .max = 10, .kind = FeatureKind::integer, .missing_values = {4}};
  const Study study(of_two(all, [](const Vec& x) {
    if (x.tail(3).sum() != 1) throw std::logic_error("no level is set");
    return 0.05 * x[0] + 0.5 * x[3];
  }));
  const Request request =
      asking(Question::counterfactual, {.one_hot = {{"x1", "x2", "x3"}}, .least_confidence = 0.69});
  const auto found = study.answer_for(request, {0, 1, 0, 0}).counterfactuals->counterfactuals.at(0);
  CHECK(found.point == vec({5, 0, 0, 1}));
  CHECK(found.changes == 2);
  CHECK(found.confidence == 0.75);
}

TEST_CASE("a black box gives counterfactuals that differ, and the price of fewer changes") {
  const Study study(of_two(features(3, 0, 1), [](const Vec& x) { return (3 * x[0] + 2 * x[1] + x[2]) / 6; }));
  const auto ask = [&](Request request) {
    const Request asked = asking(Question::counterfactual, std::move(request));
    return study.answer_for(asked, {0.45, 0.45, 0.45}).counterfactuals->counterfactuals;
  };
  const auto several = ask({.count = 3});
  const auto priced = ask({.trade_off = true});
  REQUIRE(several.size() == 3);
  REQUIRE(priced.size() == 3);
  for (std::size_t k = 0; k < 3; ++k) {
    CHECK(several[k].distance == Approx(0.3 / std::sqrt(std::array{14, 5, 1}[k])).epsilon(0.01));
    CHECK(priced[k].distance == Approx(0.3 / std::sqrt(std::array{9, 13, 14}[k])).epsilon(0.01));
  }
}

TEST_CASE("a black box's counterfactual takes a step that can be typed, and may win by a tie") {
  const Study study(of_two(features(1), [](const Vec& x) { return x[0] > 1e-35 ? 0.5 : 1.0; }));
  const Answer answer = study.answer_for(asking(Question::counterfactual), {0});
  CHECK(answer.counterfactuals->counterfactuals.at(0).point[0] == Approx(1e-6));
}

TEST_CASE("a counterfactual that was not found is not said to be absent") {
  const Study study(of_two(features(2), [](const Vec&) { return 0.1; }));
  const Request request = GENERATE(Request{}, Request{.fix = {"x0"}, .within = {{"x0", 0.5, 1}}});
  const Answer answer = study.answer_for(asking(Question::counterfactual, request), {0, 0});
  CHECK(answer.counterfactuals->counterfactuals.empty());
  CHECK(answer.counterfactuals->status == Status::estimated);
  CHECK_THAT(to_text(answer), Contains("was found") && Contains("may exist") && !Contains("proven"));
}

TEST_CASE("a black box is explained alike on any threads, and nothing is called proven") {
  Random random(6);
  const auto network = random_network(random, {3, 5, 2});
  const Wrapped box(network);
  const Table table = random_table(random, network.features(), 2);
  const Study study(box.model, table);
  const std::vector<Answer> answers =
      study.answers(asking(Question::explain, {.samples = 200, .threads = 2}), table);
  BatchSummary summary;
  for (const Answer& answer : answers) summary.add(answer);
  const Answer& first = answers[0];
  CHECK((first.probabilities && first.counterfactuals && first.shap && first.lime));
  CHECK_FALSE((first.nearest || first.featurewise || first.anchor));
  CHECK(to_json(first) ==
        to_json(study.answer(asking(Question::explain, {.samples = 200, .threads = 1}), first.row)));
  CHECK(to_columns(first).size() == to_columns(answers[1]).size());
  CHECK(nlohmann::json::parse(to_json(study))["kind"] == "black_box");
  CHECK_THAT(summary.text(), Contains("estimated shares"));
  CHECK_THAT(to_text(study) + to_text(first) + to_json(first) + summary.text(), !Contains("prove"));
  CHECK_THAT(to_text(first),
             Contains(wording::concat(first.counterfactuals->counterfactuals.at(0).point[0])));
}

TEST_CASE("what needs regions is refused before a row is read") {
  const auto model = of_two(features(2), [](const Vec&) { return 0.1; });
  const Study study(model);
  const RowStream rows{[]() -> std::optional<Row> { throw std::logic_error("a row was read"); }};
  const auto refused = Contains("can only be run");
  for (const Request& request :
       {asking(Question::nearest), asking(Question::boundaries), asking(Question::interactions),
        asking(Question::anchor), asking(Question::regions), Request{.methods = {{Question::anchor}}},
        asking(Question::counterfactual, {.near_background = 0.1})})
    CHECK_THROWS_WITH(study.for_each_answer(request, rows, [](const Answer&) {}), refused);
  const Answer answer = study.answer_for({.question = Question::predict}, {0, 0});
  CHECK_THROWS_WITH(study.evaluate({}, {answer.row}), refused);
  CHECK_THROWS_WITH(check_pictures(study, {}), refused);
  CHECK_THROWS_WITH(figure_svg(answer), refused);
  CHECK_THROWS_WITH(report_html({answer}), refused);
  CHECK_THROWS_WITH(nearest_boundary(study.model(), answer.x), refused);
  CHECK_THROWS_WITH(Study(model, {}, {.rule = {.argmin = true}}), Contains("argmin"));
}

TEST_CASE("a black box's result is checked") {
  const auto ask = [](const Mat& result) {
    const BlackBoxModel<double> model([result](const Mat&) { return result; }, features(1), {"a", "b"});
    return Study(model).answer_for({.question = Question::predict}, {0.5});
  };
  CHECK_THROWS_WITH(ask(Mat{{0.5}}), Contains("1 column") && Contains("2 classes"));
  CHECK_THROWS_WITH(ask(Mat{{0.5, 0.5}, {0.5, 0.5}}), Contains("2 rows"));
  CHECK_THROWS_WITH(ask(Mat{{-2, 3}}), Contains("-2") && Contains("from 0 to 1"));
  CHECK_THROWS_WITH(ask(Mat{{0, missing<double>}}), Contains("nan") && Contains("0.5"));
  CHECK_THROWS_AS(BlackBoxModel<double>(nullptr, features(1), {"a", "b"}), Error);
}

TEST_CASE("whatever a black box throws reaches the caller, and a cancelled one is soon left alone") {
  struct Odd {};
  std::atomic<int> calls = 0;
  int fatal_call = 0;
  bool throws = true;
  const auto plain = of_two(features(2), [](const Vec& x) { return x[0] > 0.05 ? 1.0 : 0.0; });
  const auto function = [&](const Mat& rows) {
    if (++calls == fatal_call) {
      if (throws) throw Odd{};
      std::this_thread::sleep_for(std::chrono::milliseconds(2));  // A meter asks once a millisecond.
    }
    Mat confidences(rows.rows(), 2);
    for (Index r = 0; r < rows.rows(); ++r) confidences.row(r) = plain.scores(rows.row(r));
    return confidences;
  };
  const Table table{.columns = {"x0", "x1"}, .rows = {{0, 0}, {0.5, 0.5}}};
  const Study study(BlackBoxModel<double>(function, features(2), {"no", "yes"}), table);
  for (const Question question : {Question::predict, Question::probabilities, Question::counterfactual,
                                  Question::shap, Question::lime}) {
    calls = 0;
    fatal_call = question == Question::predict ? 1 : 4;
    CHECK_THROWS_AS(study.answers(asking(question, {.threads = 2}), table), Odd);
  }

  throws = false;
  const auto cancelled = [&] { return calls >= fatal_call; };
  calls = 0;
  const Answer search = study.answer_for(asking(Question::counterfactual, {.cancelled = cancelled}), {0, 0});
  CHECK(search.counterfactuals->stopped_by == StopReason::cancelled);
  CHECK(calls == fatal_call);
  calls = 0;
  const Answer shares =
      study.answer_for(asking(Question::probabilities, {.cancelled = cancelled, .tolerance = 0}), {0, 0});
  CHECK(shares.probabilities->stopped_by == StopReason::cancelled);
  CHECK(calls == fatal_call);
  calls = 0;
  CHECK_FALSE(study.answer_for(asking(Question::explain, {.cancelled = cancelled}), {0, 0}).lime);
  CHECK(calls == fatal_call);

  const Answer brief = study.answer_for(asking(Question::counterfactual, {.cell_limit = 500}), {0, 0});
  CHECK(brief.counterfactuals->stopped_by == StopReason::cells);
  CHECK(brief.counterfactuals->counterfactuals.at(0).point[0] > 0.05);
}

}  // namespace only_run

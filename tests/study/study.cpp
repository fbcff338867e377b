#include "explore/study.hpp"

#include <atomic>
#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "explore/explore.hpp"
#include "support/models.hpp"

namespace studies {

using namespace explore;
using namespace explore::test;

/// Declines where debt > income + 10. It has no ranges.
Network<double> lender() {
  return Network<double>({{Mat{{-1, 1}}, vec({-10})}}, {{"income"}, {"debt"}}, {"approve", "decline"});
}

/// Its columns are not in the model's order, and give both features the range 0 to 100.
const Table applicants{
    .columns = {"name", "Debt", "Income", "label"},
    .rows = {{"first", 0, 100, "approve"}, {"second", 100, 0, "decline"}, {"third", 55, "50", "decline"}},
    .name = "applicants"};

Table many_rows(int count) {
  Table table{.columns = {"income", "debt"}};
  for (int r = 0; r < count; ++r) table.rows.push_back({r, (37 * r) % 100});
  return table;
}

/// Counts its copies.
struct CountedModel : Network<double> {
  CountedModel(const Network<double>& network, int& count) : Network<double>(network), copies(&count) {}
  CountedModel(const CountedModel& other) : Network<double>(other), copies(other.copies) { ++*copies; }
  int* copies;
};

TEST_CASE("a study finds its columns, ranges and labels in a table") {
  const Study study(lender(), applicants);
  CHECK(study.data().range_sources() == std::vector(2, RangeSource::background));
  const Answer answer = study.answers({}, applicants).at(2);
  CHECK(answer.x == vec({50, 55}));
  CHECK(answer.row.number == 2);
  CHECK(answer.class_index == 0);
  CHECK(answer.true_class == 1);
  CHECK(answer.nearest->boundary->distance == Approx(0.05 / std::sqrt(2)));
  // A triangle with legs of 15 in a square of 20.
  CHECK(answer.probabilities->probabilities[1] == Approx(15.0 * 15 / 2 / 400));
  CHECK(predict(study.model(), answer.counterfactuals->counterfactuals.at(0).point) == 1);
  CHECK((answer.anchor && answer.shap && answer.lime));
}

TEST_CASE("a request names features and classes as a table does") {
  const Study study(lender(), applicants, {.rule = {.threshold = 1 / (1 + std::exp(-2))}});
  const Answer answer =
      study.answer_for({.question = Question::nearest, .target = "DECLINE", .fix = {"Income"}}, {50, 55});
  CHECK(answer.nearest->boundary->point.isApprox(vec({50, 62})));
  CHECK_FALSE(answer.probabilities);
}

TEST_CASE("a study's errors name the place, and spell options for its front end") {
  const Study study(lender(), applicants);
  const Table broken{.columns = {"income", "debt"}, .rows = {{1, 2}, {3, "much"}}, .name = "new ones"};
  CHECK_THROWS_WITH(study.answers({}, broken), Catch::Contains("new ones") && Catch::Contains("row 1") &&
                                                   Catch::Contains("debt") && Catch::Contains("much"));
  CHECK_THROWS_WITH(study.answers({}, {.columns = {"income", "debt"}, .rows = {{1}}}),
                    Catch::Contains("row 0"));
  CHECK_THROWS_AS(study.answer_for({}, {1}), Error);
  CHECK_THROWS_AS(study.answer({}, Row{.x = vec({1})}), Error);
  CHECK_THROWS_WITH(study.answer_for({.only_up = {"age"}}, {1, 2}), Catch::Contains("`only_up`"));
  const Study for_program(lender(), applicants, {.style = OptionStyle::flags});
  CHECK_THROWS_WITH(for_program.answer_for({.only_up = {"age"}}, {1, 2}), Catch::Contains("--only-up"));
}

TEST_CASE("a batch gives each row's own answer, in order, for any number of threads") {
  const Table table = many_rows(10);
  const Study study(lender(), table);
  const std::vector<Answer> answers =
      study.answers({.samples = 200, .time_limit = 0, .threads = GENERATE(1, 3)}, table);
  const std::vector<Row> rows = study.data().rows(table);
  REQUIRE(answers.size() == rows.size());
  for (std::size_t r = 0; r < rows.size(); ++r)
    CHECK(to_json(answers[r]) == to_json(study.answer({.samples = 200, .time_limit = 0}, rows[r])));
}

TEST_CASE("a cancelled batch delivers only finished rows") {
  const Table table = many_rows(5000);
  const Study study(lender(), table);
  const std::vector<Row> rows = study.data().rows(table);
  std::size_t next = 0;
  std::atomic<std::size_t> delivered = 0;
  std::atomic<bool> all_exact = true;
  study.for_each_answer(
      {.question = Question::nearest, .threads = 2, .cancelled = [&] { return delivered >= 3; }},
      {[&] { return next < rows.size() ? std::optional(rows[next++]) : std::nullopt; }},
      [&](const Answer& answer) {
        ++delivered;
        if (answer.nearest->status != Status::exact) all_exact = false;
      });
  CHECK(delivered >= 3);
  CHECK(delivered < rows.size());
  CHECK(all_exact);
}

TEST_CASE("a study never copies its model for a row") {
  int copies = 0;
  const Table table = many_rows(4);
  const Study study(
      CountedModel(Network<double>(lender().layers(), {{"income", 0, 100}, {"debt", 0, 100}}), copies),
      table);
  const int at_first = copies;
  (void)study.answers({.samples = 100}, table);
  CHECK(copies == at_first);
}

TEST_CASE("an answer outlives its study, and its three forms agree") {
  const Answer answer = Study(lender(), applicants).answer_for({.question = Question::nearest}, {50, 55});
  const double distance = answer.nearest->boundary->distance;
  CHECK(nlohmann::json::parse(to_json(answer))["distance"] == distance);
  const NamedValues columns = to_columns(answer);
  CHECK(std::map(columns.begin(), columns.end()).at("distance") == Value(distance));
  CHECK_THAT(to_text(answer), Catch::Contains("0.03536"));
}

TEST_CASE("a bad request is refused before any row is read") {
  const Study study(lender(), applicants);
  const Table no_rows{.columns = {"income", "debt"}};
  CHECK_THROWS_WITH(study.answers({.time_limit = -3}, no_rows), Catch::StartsWith("`time_limit` is -3"));
  CHECK_THROWS_WITH(study.answers({.precision = 2}, no_rows), Catch::StartsWith("`precision`"));
  CHECK_THROWS_WITH(study.answers({.samples = 1}, no_rows), Catch::StartsWith("`samples`"));
  CHECK_THROWS_WITH(study.answers({.question = Question::boundaries, .count = 0}, no_rows),
                    Catch::StartsWith("`count`"));
  CHECK_THROWS_WITH(study.answers({.radius = {-0.1}}, no_rows), Catch::Contains("-0.1"));
  CHECK_THROWS_WITH(study.answers({.ball = -0.1}, no_rows), Catch::Contains("-0.1"));
  CHECK_THROWS_AS(study.for_each_answer({}, {}, [](const Answer&) {}), Error);
  CHECK_THROWS_WITH(study.answer({}, {.x = vec({1, 2}), .true_class = 7}),
                    Catch::Contains("true class is 7"));
  CHECK_THROWS_WITH(Study(lender()).answer_for({}, {1, 2}),
                    Catch::EndsWith("Give `background` or `schema`."));
}

TEST_CASE("options that do not apply to a question change nothing") {
  const Study study(lender(), applicants);
  const auto json = [&](const Request& request) { return to_json(study.answer_for(request, {50, 55})); };
  CHECK(json({.count = 2, .trade_off = true, .samples = 100, .time_limit = 0}) ==
        json({.samples = 100, .time_limit = 0}));
  CHECK(json({.question = Question::regions, .ball = 0.01, .polytopes = true}) ==
        json({.question = Question::regions, .polytopes = true}));
}

TEST_CASE("an answer keeps none of its request's callbacks") {
  const auto token = std::make_shared<bool>(false);
  const Answer answer = Study(lender(), applicants)
                            .answer_for({.question = Question::nearest,
                                         .cancelled = [token] { return *token; },
                                         .on_progress = [token](const BatchProgress&) {}},
                                        {50, 55});
  CHECK(token.use_count() == 1);
  CHECK(figure_svg(answer) != figure_svg(answer, {.cancelled = [] { return true; }}));
}

TEST_CASE("a report ranks only distances of one kind") {
  const Study study(lender(), applicants);
  const auto in = [&](Norm norm) {
    return study.answer_for({.question = Question::nearest, .norm = norm}, {50, 55});
  };
  CHECK_THAT(report_html({in(Norm::l1), in(Norm::l1)}), Catch::Contains("Distances are L1"));
  CHECK_THROWS_WITH(report_html({in(Norm::l1), in(Norm::l2)}), Catch::Contains("different ways"));
}

TEST_CASE("under cuts, an answer gives the confidence that is cut") {
  const Study study(lender(), applicants,
                    {.rule = {.cuts = {0.2, 0.6}}, .classes = {"low", "middle", "high"}});
  const Answer answer = study.answer_for({.samples = 100}, {50, 59});
  CHECK(answer.confidence[1] == Approx(1 / (1 + std::exp(1))));
  CHECK_THAT(to_text(answer), Catch::Contains("predicted middle, with a model confidence of 26.89%") &&
                                  !Catch::Contains("confidence in middle"));
  const auto json = nlohmann::json::parse(to_json(answer));
  CHECK(json["counterfactual"]["counterfactuals"][0]["confidence"].get<double>() == Approx(0.2).margin(1e-3));
  const NamedValues columns = to_columns(answer);
  CHECK(std::map(columns.begin(), columns.end()).at("confidence:1") == Value(answer.confidence[1]));
}

}  // namespace studies

// A program written against anchors for the data, as they were released. Add to it, but never edit what it
// has.

#include <catch2/catch.hpp>
#include <explore/explore.hpp>
#include <explore/study.hpp>
#include <explore/view/svg.hpp>

namespace released_anchors_for_data {

using namespace explore;

/// "high" where debts > 5.5.
Network<double> risk() {
  return Network<double>({{Matrix<double>{{1.0, 0.0}}, Vector<double>{{-5.5}}}},
                         {{.name = "debts", .min = 0, .max = 10}, {.name = "age", .min = 20, .max = 70}},
                         {"low", "high"});
}

TEST_CASE("interface: an anchor for the data") {
  const Matrix<double> people{{1, 30}, {4, 60}, {6, 30}, {9, 60}};
  const DataAnchorOptions options{
      .conditions = 1, .precision = 0.9, .features = {0}, .seed = 1, .budget = {.seconds = 0}, .threads = 1};
  const DataAnchor<double> rule = anchor_for_data(risk(), Vector<double>{{7.0, 40.0}}, people, options);
  REQUIRE(rule.found());
  CHECK(rule.class_index == 1);
  CHECK((rule.rows == 2 && rule.agreeing_rows == 2));
  CHECK((rule.precision == 1 && rule.least_precision == 1));
  CHECK((rule.background_coverage == 0.5 && rule.background_coverage_bound == 0.5));
  CHECK(rule.coverage == Approx(0.4));
  CHECK(rule.box.upper[0] == 10);
  CHECK(rule.throughout == Verdict::proven);
  CHECK((rule.status == Status::exact && !rule.stopped_by && rule.work.cells > 0));

  const RuleCondition<double>& condition = rule.conditions.at(0);
  CHECK((condition.feature == 0 && condition.lower == 6 && condition.upper > 10));
  CHECK((condition.levels.empty() && !condition.excludes_levels && !condition.admits_missing));

  Findings<double> findings{.x = Vector<double>{{7.0, 40.0}}};
  findings.data_anchor = rule;
  CHECK_THAT(figure_svg(risk(), findings), Catch::Contains("debts &gt;= 6"));
}

TEST_CASE("interface: a study's anchor for the data") {
  const Table people{.columns = {"debts", "age"}, .rows = {{1, 30}, {4, 60}, {6, 30}, {9, 60}}};
  const Request request{
      .question = Question::anchor, .for_data = true, .conditions = 1, .precision_for_data = 0.6};
  const Answer answer = Study(risk(), people).answer_for(request, {7, 40});
  CHECK_FALSE(answer.anchor);
  CHECK(answer.data_anchor.value().rows == 3);
}

}  // namespace released_anchors_for_data

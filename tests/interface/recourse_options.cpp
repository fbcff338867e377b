// A program written against recourse, as it was released. Add to it, but never edit what it has.

#include <catch2/catch.hpp>
#include <explore/explore.hpp>
#include <explore/study.hpp>

namespace released_recourse {

using namespace explore;

/// Class 1 where a + b > 100, or over 80 in the north.
Network<double> lender() {
  const std::vector<Feature<double>> features{
      {.name = "a", .min = 0, .max = 100},
      {.name = "b", .min = 0, .max = 100},
      {.name = "region", .kind = FeatureKind::category, .categories = {"south", "north"}}};
  return Network<double>({{Matrix<double>{{1, 1, 20}}, Vector<double>{{-100}}}}, features, {},
                         {{0}, {1}, {2, {0, 1, 0}}});
}

TEST_CASE("interface: the options of recourse") {
  const LinearRule rule{.terms = {LinearRule::Term{.feature = 1, .coefficient = 1}, {0, -1}},
                        .lower = -50,
                        .upper = -10,
                        .text = "-50 <= b - a <= -10"};
  const AllowedChanges allowed{.step = {StepSize{.feature = 0, .size = 5}, {1, 5}},
                               .levels = {Levels{.feature = 2, .codes = {0}}},
                               .require = {rule}};
  const Vector<double> x{{30.0, 30.0, 0.0}};
  const Counterfactual<double> found =
      counterfactuals(lender(), x, {.allowed = allowed, .or_more = true, .margin = 0.01})
          .counterfactuals.at(0);
  CHECK(found.point == Vector<double>{{60.0, 45.0, 0.0}});
  CHECK(found.box->lower == Vector<double>{{59.0, 44.0, 0.0}});
  CHECK(found.box->upper == Vector<double>{{100.0, 100.0, 0.0}});
  CHECK(found.holds_further == true);
  CHECK(nearest_boundary(lender(), x, {.allowed = allowed}).boundary->point == found.point);
}

TEST_CASE("interface: recourse in a request and in a schema") {
  const Table people{.columns = {"a", "b", "region"}, .rows = {{30, 30, "south"}}};
  const Request asked{.question = Question::counterfactual,
                      .levels = {FeatureLevels{.feature = "region", .levels = {"south"}}},
                      .step = {.all = 5},
                      .require = {"b <= a - 10"},
                      .or_more = true,
                      .margin = 0.01};
  const Answer by_request = Study(lender(), people).answers(asked, people).at(0);
  CHECK(by_request.counterfactuals->counterfactuals.at(0).box->lower == Vector<double>{{59.0, 44.0, 0.0}});

  const Schema<double> schema{.features = {{.name = "a", .step = 5},
                                           {.name = "b", .step = 5},
                                           {.name = "region", .levels = {"south"}}},
                              .require = {"b <= a - 10"},
                              .or_more = true,
                              .margin = 0.01};
  const std::string written =
      Study(lender(), people, {.schema = schema, .continuous = {"all"}}).data().proposed_schema();
  const Study study(lender(), people, {.schema = parse_schema(written)});
  CHECK(study.data().proposed_schema() == written);
  const Answer by_schema = study.answers({.question = Question::counterfactual}, people).at(0);
  CHECK(to_text(by_schema) == to_text(by_request));
}

}  // namespace released_recourse

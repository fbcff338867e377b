// Questions about a whole model, as released. Add to this file, and never edit what it has.

#include <catch2/catch.hpp>
#include <explore/explore.hpp>
#include <explore/study.hpp>

namespace {

explore::Network<double> sum_above(double limit) {
  return explore::Network<double>({{Eigen::MatrixXd{{1, 1}}, Eigen::VectorXd{{-limit}}}},
                                  {{"a", 0, 1}, {"b", 0, 1}}, {"no", "yes"});
}

}  // namespace

TEST_CASE("verify, as released") {
  const explore::Network<double> model = sum_above(1);
  const explore::VerifyOptions options{
      .within = {{0, 0.25, 1}}, .levels = {}, .of_class = 1, .budget = {}, .threads = 1};
  const explore::Verification found =
      explore::verify(model, {.ignores = {1}}, Eigen::MatrixXd{{0.5, 0.25}}, options);
  CHECK(found.verdict == explore::Verdict::violated);
  CHECK((found.status == explore::Status::exact && !found.stopped_by && found.work.cells > 0));
  CHECK((found.changed == std::vector<explore::Index>{1} && found.witness.size() == 2));
  CHECK((found.witness_classes.size() == 2 && found.witness_leads.size() == 2));
  CHECK((found.nearest_row == 0 && found.distance_from_data == 0));
  CHECK((found.effect == Approx(1) && found.effect_bound == Approx(1) && found.effect_points.size() == 2 &&
         found.of_class == 1));
  CHECK((found.rows.size() == 1 && found.rows_in_domain == 1 && found.rows_undecided == 0));
  const explore::RuleCondition<double>& values = found.domain[0];
  CHECK((values.feature == 0 && values.lower == 0.25 && values.upper == 1 && values.levels.empty() &&
         !values.admits_missing));
  const explore::ViolatingRegion& region = *found.region;
  CHECK((region.conditions.size() == 1 && region.rows == 1));

  for (const explore::Property& property :
       {explore::Property{.increasing = 0}, explore::Property{.same_as = explore::PreparedModel(model)}})
    CHECK(explore::verify(model, property).verdict == explore::Verdict::proven);
  for (const explore::Property& property :
       {explore::Property{.decreasing = 0}, explore::Property{.always = 0}})
    CHECK(explore::verify(model, property).verdict == explore::Verdict::violated);
}

TEST_CASE("a study's claims, as released") {
  const explore::Study study(sum_above(1));
  const explore::Study other = study.with_model(explore::AnyModel(sum_above(1.5)), "the new model");
  const explore::CheckedClaim checked = study.verify({.same_as = other}, {.within = {{"a", 0, 0.9}}});
  CHECK((checked.property.same_as && checked.second_name == "the new model"));
  CHECK_THAT(explore::to_text(checked), Catch::Contains("the new model"));
  CHECK_FALSE(explore::to_columns(checked).empty());
  for (const char* key : {"property",
                          "features",
                          "changed",
                          "verdict",
                          "finding",
                          "effect",
                          "effect_bound",
                          "effect_points",
                          "of_class",
                          "rows",
                          "row_share",
                          "rows_in_domain",
                          "rows_undecided",
                          "failing_rows",
                          "witness",
                          "witness_labels",
                          "witness_leads",
                          "nearest_row",
                          "distance_from_data",
                          "rule",
                          "rule_rows",
                          "region",
                          "domain",
                          "status",
                          "stopped_by",
                          "work"})
    CHECK_THAT(explore::to_json(checked), Catch::Contains(std::string("\"") + key + "\":"));
  for (const explore::Claim& claim :
       {explore::Claim{.ignores = {"a"}}, explore::Claim{.decreasing = "a"}, explore::Claim{.always = "no"}})
    CHECK(study.verify(claim).verdict == explore::Verdict::violated);
  CHECK(study.verify({.increasing = "a"}).verdict == explore::Verdict::proven);
}

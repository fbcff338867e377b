// The audit of a whole table, as released. Add to this file, and never edit what it has.

#include <catch2/catch.hpp>
#include <explore/core/version.hpp>
#include <explore/explore.hpp>
#include <explore/study.hpp>

namespace {

const explore::Table people{.columns = {"a", "b", "region", "label"},
                            .rows = {{0.25, 0.5, "north", "no"}, {0.75, 0.5, "south", "no"}}};

explore::Study study_of_a_sum() {
  return explore::Study(explore::Network<double>({{Eigen::MatrixXd{{1, 1}}, Eigen::VectorXd{{-1}}}},
                                                 {{"a", 0, 1}, {"b", 0, 1}}, {"no", "yes"}),
                        people);
}

}  // namespace

TEST_CASE("an audit's rows, as released") {
  explore::AuditProgress progress{
      .stage = explore::AuditProgress::Stage::writing, .rows_done = 0, .rows_resumed = 0};
  const explore::AuditOptions options{
      .group = {"region", explore::Grouping("a", {0.5})},
      .favourable = "yes",
      .reasons = 1,
      .output = {},
      .resume = false,
      .report = {},
      .title = "A title",
      .note = "A note",
      .plot = {"a", "b"},
      .sources = {{.role = "model", .name = "a sum", .sha256 = ""}},
      .settings = {{"an option", "its value"}},
      .warnings = [] { return std::vector<std::string>(); },
      .on_progress = [&](const explore::AuditProgress& now) { progress = now; }};
  std::vector<explore::AuditRow> rows;
  const explore::AuditRowHandler keep = [&](const explore::AuditRow& row) { rows.push_back(row); };
  CHECK(explore::audit(study_of_a_sum(), people, {.fix = {"b"}}, options, keep).complete);
  CHECK((progress.stage == explore::AuditProgress::Stage::proofs && progress.rows_done == 2));

  const explore::AuditRow& row = rows.at(0);
  CHECK((row.number == 0 && !row.id && row.instance.size() == 2 && row.class_index == 0 &&
         row.confidence > 0.5));
  CHECK((row.labelled && row.true_class == 0 && !row.agrees && row.to_class == 1 && row.leading_feature));
  const explore::AuditFigure& stays = row.stays;
  CHECK((stays.value == 1 && stays.lower == 1 && stays.upper == 1 && stays.error == 0 && !stays.stopped_by));
  for (const explore::AuditFigure& figure :
       {row.distance, stays, row.shap_trust, row.reasons_trust, row.recourse})
    CHECK(figure.status == explore::Status::exact);
  const explore::GroupEntry& entry = row.groups.at(1);
  CHECK((entry.value == explore::Value("up to 0.5") && entry.flips == true && !entry.change.empty()));
  const explore::Reason& reason = row.reasons.at(0);
  CHECK((reason.feature == 0 && reason.effect < 0 && row.shap.size() == 2 && row.changed_to.size() == 2 &&
         !row.advice.empty()));

  const explore::NamedValues cells = explore::to_columns(row);
  CHECK(explore::column_types(row).size() == cells.size());
  CHECK(explore::csv_line(cells).starts_with("0,0,no,"));
  CHECK(explore::csv_heading(cells).starts_with(
      "row,class,label,confidence,true_class,true_label,distance,distance_lower_bound,distance_status,"
      "distance_stopped_by,to_label,leading_feature,stays,stays_lower,stays_upper,stays_error,stays_status,"
      "stays_stopped_by,group:region,group:a,flips:a,flipped_by:a,reason_1,effect_1,reasons_error,reasons_"
      "status,"
      "reasons_stopped_by,recourse_distance,recourse_lower_bound,recourse_status,recourse_stopped_by,advice,"
      "instance:a,instance:b,recourse:a,recourse:b,shap:a,shap:b,shap_error,shap_status,shap_stopped_by"));
}

TEST_CASE("an audit's summary, as released") {
  const explore::AuditSummary summary =
      explore::audit(study_of_a_sum(), people, {}, {.group = {"a"}, .favourable = "yes"});
  const explore::AuditTally& all = summary;
  CHECK((all.rows == 2 && all.class_counts.size() == 2 && all.without_recourse == 0));
  for (const explore::Statistic& figure : {all.favoured, all.errors, all.wrongly_favoured, all.fragile,
                                           all.mean_stays, all.median_distance, all.access, all.median_cost})
    CHECK((figure.lower <= figure.value && figure.value <= figure.upper && figure.count <= figure.of &&
           figure.status == explore::Status::exact));
  CHECK((!all.wrongly_refused.value && !summary.agreement.value && summary.most_fragile.size() == 2));
  CHECK(summary.outside_ranges + summary.inexact_distances + summary.inexact_shares +
            summary.inexact_recourse + summary.sampled_shap ==
        0);
  const explore::FlipCount& flips = summary.flips.back();
  CHECK((flips.size == 0.5 && flips.rows == 2 && flips.at_most == 2));
  const explore::StayBand& band = summary.bands.back();
  CHECK((band.from < band.to && band.rows == 2 && band.errors.count == 1));
  const explore::FeatureTally& feature = summary.features.at(0);
  CHECK((feature.mean_shap > 0 && feature.leads <= 2 && feature.main_reason == 1));
  const explore::GroupComparison& comparison = summary.groupings.at(0);
  CHECK((comparison.column == "a" && comparison.reference == 1U &&
         comparison.ignored->verdict == explore::Verdict::violated));
  const explore::AuditGroup& group = comparison.groups.at(0);
  CHECK((group.value == explore::Value(0.25) && group.favoured_ratio.value == 0 && group.flipped.count == 1));
  CHECK_THAT(explore::to_text(summary), Catch::Contains("2 rows"));
  for (const char* key : {"classes",
                          "favourable",
                          "of_class",
                          "rows",
                          "class_counts",
                          "median_distance",
                          "median_distance_interval",
                          "mean_stays",
                          "mean_stays_interval",
                          "fragile",
                          "favoured",
                          "errors",
                          "wrongly_refused",
                          "wrongly_favoured",
                          "access",
                          "without_recourse",
                          "median_cost",
                          "median_cost_interval",
                          "median_distance_status",
                          "median_cost_status",
                          "outside_ranges",
                          "inexact_distances",
                          "inexact_shares",
                          "inexact_recourse",
                          "sampled_shap",
                          "agreement",
                          "flips",
                          "size",
                          "at_most",
                          "bands",
                          "from",
                          "to",
                          "most_fragile",
                          "features",
                          "mean_shap",
                          "leads",
                          "main_reason",
                          "groups",
                          "feature",
                          "value",
                          "favoured_ratio",
                          "favoured_ratio_interval",
                          "flipped",
                          "verify",
                          "count",
                          "of",
                          "rate",
                          "interval"})
    CHECK_THAT(explore::to_json(summary), Catch::Contains(std::string("\"") + key + "\":"));
}

TEST_CASE("an audit of a stream, as released") {
  const explore::Study study = study_of_a_sum();
  explore::BackgroundSample sample(10);
  for (const explore::Row& row : study.data().rows(people)) sample.add(row);
  const std::vector<explore::Row> rows = sample.rows();
  CHECK((sample.is_whole() && rows.at(0).group_cells.empty() && !explore::version.empty()));
  std::size_t read = 0;
  const explore::RowStream stream{
      [&] { return read < rows.size() ? std::optional(rows[read++]) : std::nullopt; }};
  CHECK(explore::audit(study, stream).rows == 2);
  read = 0;
  std::size_t audited = 0;
  explore::audit_rows(study, stream, {}, {}, [&](const explore::AuditRow& /*row*/) { ++audited; });
  CHECK(audited == 2);
  STATIC_REQUIRE(requires(explore::TableSource & source) {
    explore::summarise_audit(study, source, {}, {});
    study.data().reader(source, {"region"});
  });
}

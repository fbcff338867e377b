#include <catch2/catch.hpp>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <random>

#include "explore/data/table_cursor.hpp"
#include "explore/explore.hpp"
#include "explore/study.hpp"
#include "explore/study/audit/distances.hpp"
#include "explore/study/audit/statistics.hpp"
#include "support/models.hpp"

namespace audits {

using namespace explore;
using namespace explore::test;
using Catch::Contains;

/// Approves where income - debt > `needed`.
Network<double> lender(double needed = 10) {
  return Network<double>({{Mat{{0.1, -0.1}}, vec({-needed / 10})}}, {{"income", 0, 100}, {"debt", 0, 100}},
                         {"decline", "approve"});
}

Table applicants(int count) {
  Table table{.columns = {"income", "debt", "region"}};
  for (int r = 0; r < count; ++r)
    table.rows.push_back({20.5 + r, 20.25 + (37 * r) % 50, r % 3 == 0 ? "north" : "south"});
  return table;
}

struct Audited {
  Audited(const Study& study, const Table& table, const Request& request, const AuditOptions& options)
      : summary(audit(study, table, request, options, [&](const AuditRow& row) { rows.push_back(row); })) {}

  std::vector<AuditRow> rows;
  AuditSummary summary;
};

/// The chance of each count of successes.
std::vector<double> binomial(std::size_t tries, double chance) {
  std::vector<double> chances{1};
  while (chances.size() <= tries) {
    chances.push_back(0);
    for (std::size_t k = chances.size() - 1; k > 0; --k)
      chances[k] = chances[k] * (1 - chance) + chances[k - 1] * chance;
    chances[0] *= 1 - chance;
  }
  return chances;
}

TEST_CASE("a median's interval is the narrowest that a coin's tosses allow") {
  const std::size_t n = GENERATE(1, 5, 6, 20, 101, 2000);
  CAPTURE(n);
  const std::vector<double> heads = binomial(n, 0.5);
  const auto k = static_cast<std::ptrdiff_t>(detail::rank_of_median_interval(n));
  CHECK(std::accumulate(heads.begin(), heads.begin() + k, 0.0) <= 0.025);
  CHECK(std::accumulate(heads.begin(), heads.begin() + k + 1, 0.0) > 0.025);
}

TEST_CASE("distances that are only bounded widen the median's interval, and the count of flips") {
  detail::ScratchFile file;
  detail::Distances distances(file);
  for (int k = 1; k <= 20; ++k) distances.add(k > 18 ? 0 : k, k == 20 ? detail::infinity<double> : k);
  const Statistic median = distances.median();
  CHECK(median.value == 10.5);
  CHECK(median.status == Status::bounded);
  CHECK(median.lower == 4);  // The 6th of 0, 0, 1, 2, ...
  CHECK(median.upper == 15);
  CHECK(distances.within(3).rows == 3);
  CHECK(distances.within(3).at_most == 5);
}

TEST_CASE("lists of distances that share a file have the medians of the sorted lists") {
  std::mt19937 random(1);
  detail::ScratchFile file;
  std::vector lists(2, detail::Distances(file));
  std::vector<std::vector<double>> plain(2);
  for (int k = 0; k < 7001; ++k) {
    const std::size_t list = k % 3 == 0 ? 0 : 1;
    plain[list].push_back(std::exp(static_cast<double>(random() % 5000) / 100 - 40));
    lists[list].add(plain[list].back(), plain[list].back());
  }
  REQUIRE(file.size() > 0);
  for (std::size_t list = 0; list < 2; ++list) {
    std::vector<double>& sorted = plain[list];
    std::sort(sorted.begin(), sorted.end());
    const std::size_t n = sorted.size();
    const Statistic median = lists[list].median();
    CHECK(median.value == (sorted[(n - 1) / 2] + sorted[n / 2]) / 2);
    CHECK(median.lower == sorted[detail::rank_of_median_interval(n) - 1]);
    CHECK(median.upper == sorted[n - detail::rank_of_median_interval(n)]);
  }
}

TEST_CASE("the interval of a ratio of rates holds it about 95 times in 100") {
  const auto [p, q] = GENERATE(std::pair{0.1, 0.4}, std::pair{0.5, 0.55}, std::pair{0.85, 0.95});
  CAPTURE(p, q);
  const std::vector<double> own = binomial(40, p);
  const std::vector<double> other = binomial(120, q);
  double covered = 0;
  for (std::size_t a = 0; a < own.size(); ++a) {
    for (std::size_t b = 1; b < other.size(); ++b) {
      const Statistic ratio = detail::ratio_of(detail::rate_of(a, 40), detail::rate_of(b, 120));
      if (ratio.lower <= p / q && p / q <= ratio.upper) covered += own[a] * other[b];
    }
  }
  CHECK(covered == Approx(0.95).margin(0.015));
}

TEST_CASE("a sample of a background is uniform, and keeps what the ranges and kinds rest on") {
  BackgroundSample sample(400);
  for (int r = 0; r < 10'000; ++r) {
    const double odd = r == 777 ? 0.5 : r == 888 ? missing<double> : r % 2;
    sample.add({.x = vec({static_cast<double>(r), odd})});
  }
  const std::vector<Row> rows = sample.rows();
  CHECK((rows.size() >= 400 && rows.size() <= 405 && !sample.is_whole()));
  const auto count = [&](double from, double to) {
    return std::count_if(rows.begin(), rows.end(),
                         [&](const Row& row) { return from <= row.x[0] && row.x[0] <= to; });
  };
  for (const double kept : {0, 777, 888, 9999}) CHECK(count(kept, kept) == 1);
  CHECK(count(0, 4999) == Approx(200).margin(35));
}

TEST_CASE("an audit in parts has the summary of an audit in one piece") {
  const Table table = applicants(50);
  const Study study(lender(), table);
  const AuditOptions options{.group = {"region", {"debt", {40}}}, .favourable = "approve"};
  const Request request{.only_up = {"debt"}, .within = {{"income", 0, 70}}};
  const Audited whole(study, table, request, options);
  CHECK((whole.summary.complete && whole.summary.without_recourse > 0 && whole.summary.access.count > 0));

  Table audited;
  detail::TableCursor cursor(table);
  RowReader reader = study.data().reader(cursor, options.group);
  for (const std::size_t end : {20, 50}) {
    const RowStream part{[&] { return reader.rows_read() < end ? reader.next() : std::nullopt; }};
    audit_rows(study, part, request, options, [&](const AuditRow& row) {
      audited.columns.clear();
      audited.rows.emplace_back();
      for (const auto& [name, value] : to_columns(row)) {
        audited.columns.push_back(name);
        audited.rows.back().push_back(value);
      }
    });
  }
  detail::TableCursor rows(audited);
  CHECK(to_json(summarise_audit(study, rows, request, options)) == to_json(whole.summary));
  detail::TableCursor again(audited);
  CHECK_THROWS_WITH(summarise_audit(study, again, request, {.group = {"income"}}), Contains("group:income"));
}

TEST_CASE("a cancelled audit goes on, but not with another model or other rows") {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / detail::concat("explore-", std::random_device()());
  std::filesystem::create_directory(folder);
  const Table table = applicants(60);
  const Study study(lender(), table);
  AuditOptions options{.favourable = "approve", .output = folder / "rows.csv", .resume = true};
  AuditProgress reached;
  std::atomic<bool> is_enough = false;
  options.on_progress = [&](const AuditProgress& now) {
    reached = now;
    is_enough = now.rows_done >= 25;
  };
  const Audited first(study, table, {.threads = 3, .cancelled = [&] { return is_enough.load(); }}, options);
  CHECK((!first.summary.complete && first.summary.rows == 25));
  for (std::size_t r = 0; r < first.rows.size(); ++r) CHECK(first.rows[r].number == r);

  Table edited = table;
  edited.rows[7][1] = 21;
  CHECK_THROWS_WITH(audit(study, edited, {}, options), Contains("row 7"));
  CHECK_THROWS_WITH(audit(study, applicants(10), {}, options), Contains("row 10"));
  CHECK_THROWS_WITH(audit(Study(lender(10.001), table), table, {}, options), Contains("the model's answer"));
  CHECK_THROWS_WITH(audit(Study(lender(), edited), table, {}, options),
                    Contains("the background has changed"));

  const Audited second(study, table, {}, options);
  CHECK((reached.rows_resumed == first.rows.size() && reached.rows_done == 60 && second.rows.size() == 60));
  CHECK(to_json(second.summary) == to_json(audit(study, table, {}, {.favourable = "approve"})));
  std::filesystem::remove_all(folder);
}

TEST_CASE("the reasons of a regressor's row lead away from the favourable band, on either side") {
  const Table table = applicants(40);
  const Network<double> value({{Mat{{1, -1}}, vec({0})}}, {{"income", 0, 100}, {"debt", 0, 100}}, {}, {},
                              ScoreKind::value);
  const Study study(value, table, {.rule = {.cuts = {-10, 10}}, .classes = {"low", "right", "high"}});
  const Audited found(study, table, {}, {.favourable = "right"});
  Vec mean = Vec::Zero(2);
  for (const Row& row : study.data().rows(table)) {
    if (std::abs(row.x[0] - row.x[1]) < 10) mean += row.x / static_cast<double>(found.summary.favoured.count);
  }
  CHECK((found.summary.class_counts[0] > 0 && found.summary.class_counts[2] > 0));
  for (const AuditRow& row : found.rows) {
    if (row.class_index == 1) continue;
    const Vec effects =
        vec({std::get<double>(row.instance[0]) - mean[0], mean[1] - std::get<double>(row.instance[1])});
    CHECK(row.reasons.at(0).effect == Approx(row.class_index == 0 ? effects.minCoeff() : effects.maxCoeff()));
    CHECK_THAT(row.advice, Contains("would be right"));
  }
  CHECK_THROWS_WITH(audit(Study(value, table), table), Contains("`cuts`"));
}

TEST_CASE("a median of searches that were cut short is no exact figure") {
  detail::Random random(3);
  const Study study(random_network(random, {4, 24, 24, 2}));
  Table table;
  for (int r = 0; r < 6; ++r)
    table.rows.push_back({random.uniform(), random.uniform(), -random.uniform(), 0.5});
  const AuditSummary summary = audit(study, table, {.cell_limit = 1});
  CHECK((summary.inexact_distances > 3 && summary.median_distance.status == Status::bounded));
  CHECK(nlohmann::json::parse(to_json(summary))["median_distance_status"] == "bounded");
}

TEST_CASE("a one-hot group is one grouping, whose levels are tried") {
  const Network<double> model({{Mat{{1, 10, 0}}, vec({-55})}}, {{"income"}, {"job_a"}, {"job_b"}},
                              {"no", "yes"});
  const Table table{.columns = {"income", "job_a", "job_b"},
                    .rows = {{50, 1, 0}, {50, 0, 1}, {20, 0, 0}, {90, 0, 1}}};
  const Audited found(Study(model, table), table, {.one_hot = {{"job_a", "job_b"}}}, {.group = {"job_b"}});
  CHECK(found.rows[0].groups[0].value == Value("job_a"));
  CHECK(found.rows[0].groups[0].change == "to job_b or all at 0");
  CHECK(found.rows[1].groups[0].change == "to job_a");
  CHECK(found.rows[2].groups[0].flips == false);
  CHECK(found.summary.groupings[0].column == "job");
  CHECK(found.summary.groupings[0].groups.size() == 3);
  CHECK(found.summary.groupings[0].ignored->rows == std::vector<Index>{0, 1});
}

TEST_CASE("an audit of a black box has estimates, and claims no distance or proof") {
  const Network<double> own = lender();
  const auto run = [&](const Mat& rows) {
    Mat confidences(rows.rows(), 2);
    for (Index r = 0; r < rows.rows(); ++r) confidences.row(r) = confidence(own, Vec(rows.row(r)));
    return confidences;
  };
  const Table table = applicants(6);
  const Request request{.tolerance = 0.02};
  const AuditOptions options{.group = {{"debt", {40}}}, .favourable = "approve"};
  const Audited exact(Study(own, table), table, request, options);
  const Audited found(Study(BlackBoxModel<double>(run, own.features(), own.classes()), table), table, request,
                      options);
  for (std::size_t r = 0; r < 6; ++r) {
    CHECK(found.rows[r].stays.value == Approx(*exact.rows[r].stays.value).margin(0.03));
    CHECK((!found.rows[r].distance.status && !found.rows[r].groups[0].flips));
  }
  CHECK((found.summary.flips.empty() && !found.summary.median_distance.value &&
         !found.summary.groupings[0].ignored));
  CHECK_THAT(to_text(found.summary),
             Contains("shares are estimated in 6 rows") && Contains("nothing is proven"));
}

}  // namespace audits

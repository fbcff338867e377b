#include <catch2/catch.hpp>

#include "explore/explore.hpp"
#include "support/models.hpp"

using namespace explore;
using namespace explore::test;

namespace {

struct Ending {
  Status status;
  std::optional<StopReason> stopped_by;
  Progress work;
};

/// How each measure ends on a network that none can finish in a few cells.
std::map<std::string, Ending> endings_under(const Budget& budget) {
  Random random(3);
  const PreparedModel model(random_network(random, {6, 24, 24, 3}));
  const Vec x = Vec::Zero(6);
  const Box<double> domain = domain_of(model.features());
  const Mat background = Mat::Identity(6, 6);
  std::map<std::string, Ending> endings;
  const auto note = [&](const std::string& name, const auto& found) {
    endings.emplace(name, Ending{found.status, found.stopped_by, found.work});
  };
  note("probabilities", class_probabilities(model, domain, {.budget = budget, .threads = 1}));
  note("nearest", nearest_boundary(model, x, {.budget = budget}));
  note("featurewise", featurewise_distances(model, x, {.budget = budget}));
  note("boundaries", nearby_boundaries(model, x, {.budget = budget}));
  note("interactions", feature_interactions(model, x, {.budget = budget}));
  note("regions", count_regions(model, domain, {.budget = budget, .threads = 1}));
  note("counterfactuals", counterfactuals(model, x, {.budget = budget}));
  note("anchor", anchor(model, x, {.budget = budget}));
  note("shap", shap(model, x, background, {.budget = budget, .threads = 1}));
  note("lime", lime(model, x, background, Cube{0.1}, {.budget = budget}));
  return endings;
}

}  // namespace

TEST_CASE("every measure names the limit that stopped it") {
  const auto [reason, budget] =
      GENERATE(table<StopReason, Budget>({{StopReason::cells, {.seconds = 0, .cells = 1}},
                                          {StopReason::time, {.seconds = 1e-12}},
                                          {StopReason::cancelled, {.cancelled = [] { return true; }}}}));
  for (const auto& [name, ending] : endings_under(budget)) {
    CAPTURE(name, to_string(reason), to_string(ending.status));
    CHECK((ending.status == Status::bounded || ending.status == Status::estimated));
    REQUIRE(ending.stopped_by);
    CHECK(to_string(*ending.stopped_by) == to_string(reason));
  }
}

TEST_CASE("a proof has no reason to stop, and counts its work") {
  const PreparedModel model(half_space(vec({1, 1}), 0));
  const Vec x = vec({0.05, 0});
  const auto shares = class_probabilities(model, x);
  CHECK(shares.status == Status::exact);
  CHECK_FALSE(shares.stopped_by);
  CHECK(shares.work.cells > 0);
  CHECK(shares.work.seconds > 0);
  const auto none = nearest_boundary(model, x, {.allowed = {.only_up = {0, 1}}});
  CHECK(none.status == Status::none);
  CHECK_FALSE(none.stopped_by);
}

TEST_CASE("an estimate that is precise enough says so") {
  const auto found = class_probabilities(half_space(vec({1, 1}), 0), vec({0.05, 0}), Gaussian{{0.05}},
                                         {.tolerance = 1e-3, .budget = unlimited});
  CHECK(found.status == Status::estimated);
  CHECK(found.stopped_by == StopReason::tolerance);
}

TEST_CASE("a network that is too wide stops for capacity, whatever the time") {
  Random random(0);
  const PreparedModel model(random_network(random, {2, 3000, 1}));
  const Box<double> domain = domain_of(model.features());
  const auto count = count_regions(model, domain, {.budget = unlimited});
  CHECK(count.status == Status::bounded);
  CHECK(count.stopped_by == StopReason::capacity);
}

TEST_CASE("masses that do not add up to 1 are not rescaled into a proof") {
  const auto rounded = detail::checked_whole(vec({0.25, 0.75 + 1e-15}));
  CHECK(rounded.complete());
  CHECK(rounded.proven.sum() == Approx(1).epsilon(1e-15));
  for (const double second : {0.7, 0.75 + 1e-7, missing<double>}) {
    const auto wrong = detail::checked_whole(vec({0.25, second}));
    CHECK(wrong.stopped_by == StopReason::arithmetic);
    CHECK(wrong.proven.isZero(0));
  }
}

// A limit on cells cuts the phases short at the same places as a limit on time, but repeatably.
TEST_CASE("whatever is exact under a limit is the answer without one") {
  const int seed = GENERATE(range(0, 4));
  Random random(seed);
  const PreparedModel<double> model = random_model(random, seed);
  const Vec x = random_point(random, domain_of(model.features()));
  const auto check = [&](const std::string& name, const auto& measure, const auto& figures) {
    const auto whole = measure(unlimited);
    for (const double share : {0.1, 0.5, 0.9, 1.1, 1.5, 2.5, 4.0, 1000.0}) {
      const auto cells = static_cast<std::uint64_t>(1 + share * static_cast<double>(whole.work.cells));
      CAPTURE(seed, name, share, cells);
      const auto found = measure({.seconds = 0, .cells = cells});
      const bool is_proven = found.status == Status::exact || found.status == Status::none;
      REQUIRE(is_proven == !found.stopped_by);
      if (share == 1000) REQUIRE(is_proven);
      if (is_proven) REQUIRE(figures(found) == figures(whole));
    }
  };
  const auto listed = [](const Vec& values) { return std::vector(values.begin(), values.end()); };
  const auto corners = [&](const Anchor<double>& found) {
    return std::pair(listed(found.box.lower), listed(found.box.upper));
  };
  const auto points = [&](const Counterfactuals<double>& found) {
    std::vector<std::vector<double>> all;
    for (const Counterfactual<double>& one : found.counterfactuals) all.push_back(listed(one.point));
    return all;
  };
  check(
      "anchor", [&](const Budget& budget) { return anchor(model, x, {.budget = budget}); }, corners);
  check(
      "counterfactuals",
      [&](const Budget& budget) {
        return counterfactuals(model, x, {.allowed = {.max_changes = 2}, .count = 2, .budget = budget});
      },
      points);
  check(
      "probabilities",
      [&](const Budget& budget) { return class_probabilities(model, x, Cube{0.5}, {.budget = budget}); },
      [&](const ClassProbabilities<double>& found) { return listed(found.probabilities); });
}

TEST_CASE("an anchor whose phases are cut short uses the rest of its budget") {
  const int seed = GENERATE(range(0, 4));
  Random random(seed);
  const PreparedModel<double> model = random_model(random, seed);
  const Vec x = random_point(random, domain_of(model.features()));
  const std::uint64_t needed = anchor(model, x, {.budget = unlimited}).work.cells;
  CHECK(anchor(model, x, {.budget = {.seconds = 0, .cells = 3 * needed}}).status == Status::exact);
}

TEST_CASE("bounds that a larger budget would tighten name that budget") {
  Random random(1);
  const PreparedModel model(random_network(random, {16, 24, 24, 2}));
  const auto found =
      class_probabilities(model, domain_of(model.features()), {.budget = {.seconds = 0, .cells = 5000}});
  CHECK(found.status == Status::bounded);
  CHECK(found.stopped_by == StopReason::cells);
}

TEST_CASE("an exact anchor is the same for any number of threads") {
  const int seed = GENERATE(0, 1);
  Random random(seed);
  const PreparedModel<double> model = random_model(random, seed);
  const Vec x = random_point(random, domain_of(model.features()));
  const auto alone = anchor(model, x, {.precision = 0.9, .budget = unlimited, .threads = 1});
  const auto shared = anchor(model, x, {.precision = 0.9, .budget = unlimited, .threads = 3});
  REQUIRE(alone.status == Status::exact);
  CHECK(shared.box.lower == alone.box.lower);
  CHECK(shared.box.upper == alone.box.upper);
}

// A program written against kinds, missing values, one-hot groups and reference answers, as they were
// released. Add to it, but never edit what it has.

#include <catch2/catch.hpp>
#include <explore/explore.hpp>
#include <explore/study.hpp>

namespace released_tables {

using namespace explore;

/// Class 1 where n + 2 left > 4.5.
Network<double> counter() {
  return Network<double>({{Matrix<double>{{1, 2, 0}}, Vector<double>{{-4.5}}}}, {{"n"}, {"left"}, {"right"}});
}

const Table people{.columns = {"who", "n", "left", "right", "own"},
                   .rows = {{"ann", 4, 0, 1, 0}, {"bo", 0, 1, 0, 1}, {"cy", 10, 1, 0, 1}}};

TEST_CASE("interface: what a study is told of its table") {
  const Study study(
      counter(), people,
      {.missing = {"?"}, .integer = {"auto"}, .continuous = {}, .id = "who", .check_against = {"own"}});
  CHECK(study.data().needs_background_for_kinds());
  CHECK(study.data().proposed_features()[0].kind == FeatureKind::integer);
  const std::vector<Answer> answers = study.answers(
      {.one_hot = {{"left", "right"}}, .time_limit = 0, .relative = {.all = Radius(0.25)}, .tolerance = 1e-3},
      people);
  const Answer& first = answers[0];
  CHECK(first.row.id == "ann");
  CHECK(first.row.reference->class_index == 0);
  CHECK(first.row.reference->confidences.empty());
  CHECK((first.row.loose_categories.empty() && first.row.doubt.empty() && first.row.flaw.empty()));
  CHECK(first.agrees == true);
  CHECK(answers[1].agrees == false);
  CHECK(first.varied == std::vector<Index>{0});
  CHECK(first.probabilities->probabilities[1] == Approx(1.0 / 3));
  CHECK(first.featurewise->features[2].levels[0].category == 1);
  CHECK(first.anchor->pinned.empty());
}

TEST_CASE("interface: features, limits and marginals") {
  Network<double> model = counter();
  const OneHotColumn side{.group = 0, .has_baseline = false};
  model.set_features({{.name = "n", .min = 0, .max = 2, .kind = FeatureKind::integer, .missing_values = {5}},
                      {.name = "left", .one_hot = side},
                      {.name = "right", .one_hot = side}});
  const Vector<double> x{{2.0, 0.0, 1.0}};
  const AllowedChanges allowed{.fixed = {1},
                               .within = {Within{.feature = 0, .upper = 9, .widens_range = true}}};
  CHECK(nearest_boundary(model, x, {.allowed = allowed}).boundary->point[0] == 6);
  CHECK(box_around(model, x, Relative{.down = {0.6}, .up = {0}}).lower[0] == 1);
  CHECK(Marginal<double>::uniform(0, 2).on_whole_values().is_whole());
  CHECK(Marginal<double>::uniform(0, 2).rounded().cdf(0) == 0.25);
}

}  // namespace released_tables

#include <catch2/catch.hpp>

#include "explore/explainers/lime.hpp"
#include "explore/explainers/shap.hpp"
#include "support/models.hpp"

using namespace explore;
using namespace explore::test;

namespace {

/// Has no shortcuts, so SHAP runs it on every coalition: the plain twin of the kernels.
template <class Model>
struct RunOnly {
  using Scalar = double;
  const Model& model;

  [[nodiscard]] auto features() const { return model.features(); }
  [[nodiscard]] auto classes() const { return model.classes(); }
  [[nodiscard]] Vec scores(const Vec& x) const { return model.scores(x); }
};

/// Multiples of 1/4 in [-1, 1], which often lie on the thresholds of random_forest.
Mat quarters(Random& random, Index rows, Index d) {
  Mat result(rows, d);
  for (double& value : result.reshaped()) value = static_cast<double>(random.below(9) - 4) / 4;
  return result;
}

/// One path that tests each feature in turn, and scores 1 only where all are positive.
TreeEnsemble<double> all_positive(Index d) {
  Tree<double> tree;
  for (Index i = 0; i < d; ++i) {
    tree.push_back({.feature = i, .left = 2 * i + 1, .right = 2 * i + 2});
    tree.push_back({.scores = {0, 0}});
  }
  tree.push_back({.scores = {0, 1}});
  return {{tree}, features(d)};
}

}  // namespace

TEST_CASE("the trees' kernels give what running the trees does, exactly and along the same orders") {
  const int seed = GENERATE(range(0, 6));
  const Output output = GENERATE(Output::score, Output::confidence);
  CAPTURE(seed, output);
  Random random(seed);
  auto columns = features(6);
  columns[0].accepts_missing = true;
  columns[5] = {.min = 0, .max = 2, .kind = FeatureKind::category, .categories = {"a", "b", "c"}};
  const TreeEnsemble<double> trees = random_forest(random, columns, 2 + seed % 2, 4, 6);
  Mat rows = quarters(random, 75, 6);  // Two bundles and a part.
  for (double& code : rows.col(5)) code = static_cast<double>(random.below(3));
  for (Index r = seed % 3; r < rows.rows(); r += 3) rows(r, 0) = missing<double>;
  const Vec x = rows.row(0);
  const RunOnly<TreeEnsemble<double>> twin{trees};

  const Mat at_rows = detail::tree_coalitions(trees)->scores_at(rows.transpose());
  for (Index r = 0; r < rows.rows(); ++r) CHECK(Vec(at_rows.col(r)) == trees.scores(rows.row(r)));

  const auto exact = shap(trees, x, rows, {.output = output});
  CHECK(exact.status == Status::exact);
  CHECK((exact.values - shap(twin, x, rows, {.output = output}).values).norm() < 1e-12);

  const std::vector<Index> players{0, 1, 2, 3, 4, 5};
  std::vector<detail::Game> orders;
  for (Index row = 0; row < rows.rows(); ++row) {
    orders.push_back({row, players});
    detail::shuffle(orders.back().players, random);
  }
  const Mat scores =
      *detail::tree_coalitions(trees)->along_orders({x, rows, players}, orders, [] { return true; });
  Index step = 0;
  for (const detail::Game& order : orders) {
    Vec z = x;
    CHECK(Vec(scores.row(step++)) == trees.scores(z));
    for (const Index i : order.players) {
      z[i] = rows(order.row, i);
      CHECK(Vec(scores.row(step++)) == trees.scores(z));
    }
  }
}

TEST_CASE("a network's scores along orders are those of running it") {
  Random random(1);
  const Network<double> network = random_network(random, {5, 7, 4, GENERATE(1, 3)});
  const Mat rows = quarters(random, 50, 5);  // More steps than one block holds.
  const Vec x = rows.row(0);
  const std::vector<Index> players{0, 1, 2, 3, 4};
  std::vector<detail::Game> orders;
  for (Index row = 0; row < rows.rows(); ++row) orders.push_back({row, {3, 0, 4, 1, 2}});
  const Mat scores =
      *detail::network_coalitions(network)->along_orders({x, rows, players}, orders, [] { return true; });
  Index step = 0;
  for (const detail::Game& order : orders) {
    Vec z = x;
    ++step;
    for (const Index i : order.players) {
      z[i] = rows(order.row, i);
      CHECK((Vec(scores.row(step++)) - network.scores(z)).norm() < 1e-12);
    }
  }
}

TEST_CASE("LIME fits the same plane whether the model takes its points together or one by one") {
  const int seed = GENERATE(0, 1);
  Random random(seed);
  const PreparedModel<double> model = random_model(random, seed);
  const Mat rows = quarters(random, 20, 3);
  const Vec x = rows.row(0);
  const auto together = lime(model, x, rows, Cube{0.4}, {.samples = 300});
  const auto singly = lime(RunOnly<PreparedModel<double>>{model}, x, rows, Cube{0.4}, {.samples = 300});
  CHECK((together.weights - singly.weights).norm() < 1e-12);
  CHECK(together.fidelity == singly.fidelity);
}

TEST_CASE("on a path of any length, the features in which a row fails share the score equally") {
  // Counted in several tables, in one, and by sorting; and walked.
  const Index d = GENERATE(2, 12, 24, 40);
  CAPTURE(d);
  Random random(2);
  const Mat rows = quarters(random, 43, d);
  Vec truth = Vec::Zero(d);
  for (const auto row : rows.rowwise()) {
    const Vec fails = (row.array() <= 0).cast<double>().transpose();
    if (fails.sum() > 0) truth += fails / fails.sum() / static_cast<double>(rows.rows());
  }
  const auto found = shap(all_positive(d), Vec::Ones(d), rows, {.output = Output::score});
  CHECK(found.status == Status::exact);
  CHECK((found.values - truth).norm() < 1e-12);
}

TEST_CASE("walking the trees for each row gives what counting the rows does") {
  Random random(GENERATE(1, 2, 3));
  const TreeEnsemble<double> trees = random_forest(random, features(11), 2, 3, 10);
  const Mat rows = quarters(random, 40, 11);
  const Vec x = quarters(random, 1, 11).row(0);
  const std::vector<Index> players = detail::speakers(trees.features(), x);
  const detail::Mixing<double> mixing{x, rows, players};
  detail::CoalitionWalk<double> walk(mixing, 1);
  for (const Tree<double>& tree : trees.trees()) {
    for (Index row = 0; row < rows.rows(); ++row) walk.add(tree, row);
  }
  const auto counted = shap(trees, x, rows, {.output = Output::score, .class_index = 1});
  CHECK((counted.values - walk.values() / 40).norm() < 1e-12);
}

TEST_CASE("the errors of sampled SHAP have the size of its mistakes, whether or not it meets every row") {
  Random random(3);
  const Network<double> network = random_network(random, {6, 12, 2});
  const Index rows = GENERATE(10, 400);
  const Mat background = quarters(random, rows, 6);
  const Vec x = Vec::Constant(6, 0.9);
  const Vec truth = shap(network, x, background).values;
  double squared_ratios = 0;
  int beyond = 0;
  constexpr int runs = 400;  // The values of one run stray together, so fewer would tell little.
  for (std::uint64_t seed = 0; seed < runs; ++seed) {
    const auto sampled =
        shap(network, x, background, {.exact_until = 0, .samples = 50, .seed = seed, .threads = 1});
    const Vec ratios = (sampled.values - truth).cwiseQuotient(sampled.errors).cwiseAbs();
    squared_ratios += ratios.squaredNorm();
    beyond += static_cast<int>((ratios.array() > 1).count());
  }
  CAPTURE(rows);
  CHECK(beyond <= runs * 6 / 50);
  CHECK(3 * std::sqrt(squared_ratios / (runs * 6)) == Approx(1).margin(0.35));
}

TEST_CASE("exact SHAP that cannot end within the default limit is dropped for the estimate") {
  Random random(4);
  const Network<double> network = random_network(random, {24, 4, 2});
  const Mat background = quarters(random, 3000, 24);
  const auto found = shap(network, Vec::Constant(24, 0.1), background, {.exact_until = 24, .samples = 50});
  CHECK(found.stopped_by == StopReason::outlook);
  CHECK(found.work.cells == 100);
  CHECK(found.base + found.values.sum() == Approx(found.output));
}

TEST_CASE("shared work is done once, and what one call breaks off is left to the next") {
  std::vector<int> finished(6);
  detail::SharedWork work(finished.size());
  bool stop = false;
  const Budget impatient{.seconds = 0, .cancelled = [] { return true; }};
  detail::Meter cancelled(impatient);
  const auto task = [&](std::size_t k) {
    if (k == 3 && !std::exchange(stop, true)) return false;
    ++finished[k];
    return true;
  };
  CHECK(work.advance(cancelled, 1, 2, task) == 2);
  detail::Meter patient(unlimited);
  CHECK(work.advance(patient, 3, 0, task) == 6);
  CHECK(finished == std::vector<int>(6, 1));
}

TEST_CASE("conjugate gradients find the ridge fit, with more inputs than samples or fewer") {
  Random random(5);
  const Index samples = GENERATE(20, 90);
  Mat inputs = quarters(random, 40, samples);
  const Mat outputs = quarters(random, 3, samples);
  const Vec masses = quarters(random, samples, 1).array() + 1.5;
  const detail::RidgeFit<double> direct = detail::ridge<double>(inputs, outputs, masses, 1);
  detail::Meter meter(unlimited);
  const detail::RidgeFit<double> iterated = detail::wide_ridge<double>(inputs, outputs, masses, 1, meter);
  CHECK((iterated.weights - direct.weights).norm() < 1e-6);
  CHECK((iterated.intercepts - direct.intercepts).norm() < 1e-6);
}

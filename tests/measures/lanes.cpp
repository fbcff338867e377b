// The kernels that classify blocks of samples, against the models themselves; and the estimates' errors.

#include <catch2/catch.hpp>

#include "explore/explore.hpp"
#include "explore/geometry/ball_dual.hpp"
#include "support/brute_force.hpp"

using namespace explore;
using namespace explore::test;

namespace {

using detail::SampleBlock;
using detail::VectorUnit;

std::vector<VectorUnit> vector_units_here() {
  std::vector units{VectorUnit::basic, VectorUnit::avx2, VectorUnit::avx512};
  std::erase_if(units, [](VectorUnit unit) { return unit > detail::widest_vector_unit(); });
  return units;
}

std::vector<Marginal<double>> marginals_of_every_kind() {
  return {Marginal<double>::uniform(-0.9, 0.6), Marginal<double>::normal(0.1, 0.3, -1, 1),
          Marginal<double>::uniform(-1, 1).on_whole_values(),
          Marginal<double>::histogram({-1, -0.25, 0.5, 1}, {1, 0, 3}), Marginal<double>::uniform(0.3, 0.3)};
}

/// The samples of a few blocks to which the classifier and the model give different classes.
int misclassified(const detail::BlockClassifier& classifier, const PreparedModel<double>& model,
                  const std::vector<Marginal<double>>& marginals, Random& random) {
  const std::vector<Index>& varied = classifier.features();
  const detail::Sobol points = detail::Sobol(std::ssize(varied)).scrambled(random);
  SampleBlock block(std::ssize(varied));
  detail::BlockClassifier::Classes classes;
  int wrong = 0;
  for (const std::uint32_t number : {0U, 5U}) {
    points.write_block(number, block);
    classifier.classify(block, classes);
    Vec x = detail::support(marginals).lower;
    for (Index n = 0; n < SampleBlock::size; ++n) {
      for (Index a = 0; a < std::ssize(varied); ++a)
        x[varied[a]] = marginals[varied[a]].quantile(block.share(a, n));
      wrong += classes[n] == predict(model, x) ? 0 : 1;
    }
  }
  return wrong;
}

/// Leaves that differ by less than 16 bits can tell, so that the rounded sums often mislead.
TreeEnsemble<double> with_nudged_leaves(const TreeEnsemble<double>& forest, Random& random) {
  std::vector<Tree<double>> trees = forest.trees();
  for (Tree<double>& tree : trees) {
    for (TreeNode<double>& node : tree) {
      for (double& score : node.scores) score += random.uniform(-1e-5, 1e-5);
    }
  }
  return {trees, forest.features()};
}

detail::Estimate<double> estimate_on(const PreparedModel<double>& model, const Density<double>& density,
                                     double tolerance, int seed) {
  detail::Meter meter(unlimited);
  const detail::Mixture<double> mixture(model.features(), density, {0.0}, {});
  return detail::Estimator<double>(detail::geometry_of(model), mixture, std::ssize(model.classes()), seed,
                                   {meter})
      .refine(tolerance, meter);
}

using Lanes32 = std::array<float, detail::objective_count>;

/// Each operation of Floats on `a` and `b`.
struct Operations {
  Lanes32 a{};
  Lanes32 b{};
  Lanes32 mixed{};
  Lanes32 least{};
  Lanes32 most{};
  Lanes32 root_of_size{};
  Lanes32 rounded{};
  float sum = 0;

  template <int bytes>
  [[gnu::always_inline]] inline void run() {
    using Values = detail::Floats<detail::objective_count, bytes>;
    const Values left = Values::at(a.data());
    const Values right = Values::at(b.data());
    ((left.square() - right) / 4 + 3).store(mixed.data());
    left.min(right).store(least.data());
    left.max(right).store(most.data());
    left.abs().sqrt().store(root_of_size.data());
    left.rounded().store(rounded.data());
    sum = left.sum();
  }
};

double angle_of_pair(Index pair) {
  return 0.1 + 0.17 * static_cast<double>(pair);
}

/// The dual bounds of directions and their opposites, over the part of the unit disc where y_0 >= height.
struct CapBounds {
  double height = 0;
  Lanes32 bounds{};

  template <int bytes>
  [[gnu::always_inline]] inline void run() {
    using PerObjective = typename detail::BallDual<bytes>::PerObjective;
    const detail::ClippedBall ball{2, {-1, -1}, {1, 1}, {1, 1}, 1, {0, 0}, {0, 0}};
    const float normal[] = {1, 0};
    const detail::FloatPlane cap{normal, static_cast<float>(-height), 2};
    detail::Chunks room;
    detail::BallDual<bytes> dual(ball, room);
    for (Index pair = 0; 2 * pair < detail::objective_count; ++pair) {
      const float slopes[] = {static_cast<float>(std::cos(angle_of_pair(pair))),
                              static_cast<float>(std::sin(angle_of_pair(pair)))};
      dual.set_both_signs(pair, {slopes, 0, 1});
    }
    PerObjective multipliers = 0;
    dual.begin(multipliers);
    for (int sweep = 0; sweep < 100; ++sweep) {
      const PerObjective next = (multipliers - dual.value_of(cap) * dual.price()).max(0.0F);
      dual.step(cap, next - multipliers);
      multipliers = next;
      dual.end_sweep();
    }
    dual.bound(0).store(bounds.data());
  }
};

}  // namespace

TEST_CASE("blocks of Sobol's points put one point in each of as many equal intervals") {
  constexpr Index d = 300;
  constexpr Index blocks = 4;
  Random random(3);
  const detail::Sobol points = detail::Sobol(d).scrambled(random);
  SampleBlock block(d);
  Eigen::MatrixXi counts = Eigen::MatrixXi::Zero(d, blocks * SampleBlock::size);
  for (std::uint32_t number = 0; number < blocks; ++number) {
    points.write_block(number, block);
    for (Index a = 0; a < d; ++a) {
      for (Index n = 0; n < SampleBlock::size; ++n)
        ++counts(a, static_cast<Index>(block.share(a, n) * blocks * SampleBlock::size));
    }
  }
  CHECK(counts.isOnes());
}

TEST_CASE("trees in lanes give every sample the ensemble's own class, on every vector unit") {
  const int seed = GENERATE(range(0, 12));
  CAPTURE(seed);
  Random random(seed);
  TreeEnsemble<double> forest = random_forest(random, features(5), 2 + seed % 3, seed < 6 ? 5 : 60, 5);
  if (seed % 2 == 1) forest = with_nudged_leaves(forest, random);
  const std::vector<Marginal<double>> marginals = marginals_of_every_kind();
  for (const VectorUnit unit : vector_units_here()) {
    const detail::TreeLanes<double> lanes(forest, marginals, unit);
    CHECK(misclassified(lanes, PreparedModel(forest), marginals, random) == 0);
  }
}

TEST_CASE("a network in lanes gives every sample the network's own class, on every vector unit") {
  const int seed = GENERATE(range(0, 6));
  CAPTURE(seed);
  Random random(seed);
  const Activation<double> hidden{seed == 5 ? ActivationKind::tanh : ActivationKind::relu};
  // The first ties at many whole points, where 0.1 + 0.2 - 0.3 goes the way that rounding takes it.
  const Network<double> network = seed == 0 ? half_space(vec({0, 0, 0.1 + 0.2, 0, 1}), 0)
                                            : random_network(random, {5, 13, 6, 1 + seed % 4}, hidden);
  const PreparedModel model(network);
  const std::vector<Marginal<double>> marginals = marginals_of_every_kind();
  const detail::Frame<double> frame(detail::support(marginals));
  detail::Meter meter(unlimited);
  detail::BatchedMeter work(meter);
  const auto lowered = detail::Lowering<double>::run(network, network.layers(), frame, work);
  for (const VectorUnit unit : vector_units_here()) {
    const detail::NetworkLanes<double> lanes(detail::geometry_of(model), lowered.network, frame, marginals,
                                             unit);
    CHECK(misclassified(lanes, model, marginals, random) == 0);
  }
}

TEST_CASE("an estimate is within its error of the exact shares, more than 99 times in 100") {
  constexpr int cases = 200;
  int exceeded = 0;
  for (int seed = 0; seed < cases; ++seed) {
    Random random(seed);
    const PreparedModel<double> model = random_model(random, seed);
    const Box<double> box{vec({-0.9, -0.7, -0.4}), vec({0.8, 0.3, 0.95})};
    const Vec exact = class_probabilities(model, box, {.budget = unlimited}).probabilities;
    const auto estimate = estimate_on(model, {detail::uniform_on(box)}, 2e-3, seed);
    REQUIRE(estimate.error <= 2e-3);
    exceeded += (estimate.shares - exact).cwiseAbs().maxCoeff() > estimate.error ? 1 : 0;
  }
  CHECK(100 * exceeded < cases);
}

TEST_CASE("the error covers a class that no sample has met, beside two that many have") {
  // Class 2 holds the corner where all of four features pass 0.875, which is 2^-16 of the box.
  const TreeNode<double> nothing{.scores = {0, 0, 0}};
  const Tree<double> halves{{0, 0, 1, 2}, {.scores = {1, 0, 0}}, {.scores = {0, 1, 0}}};
  const Tree<double> corner{{0, 0.875, 1, 2}, nothing,          {1, 0.875, 3, 4},
                            nothing,          {2, 0.875, 5, 6}, nothing,
                            {3, 0.875, 7, 8}, nothing,          {.scores = {0, 0, 2}}};
  const PreparedModel model(TreeEnsemble<double>({halves, corner}, features(4)));
  int unmet = 0;
  for (int seed = 0; seed < 20; ++seed) {
    const auto estimate = estimate_on(model, {detail::uniform_on(domain_of(model.features()))}, 1e-3, seed);
    unmet += estimate.shares[2] == 0 ? 1 : 0;
    CHECK(std::abs(estimate.shares[2] - 0x1p-16) < estimate.error);
  }
  CHECK(unmet > 0);
}

TEST_CASE("floats in registers get what each would get alone, on every vector unit") {
  for (const VectorUnit unit : vector_units_here()) {
    CAPTURE(unit);
    // Quarters, so that no sum or product rounds.
    Operations got;
    for (Index lane = 0; lane < detail::objective_count; ++lane) {
      got.a[lane] = static_cast<float>(lane * 7 % 32 - 13) / 4;
      got.b[lane] = static_cast<float>(lane * 5 % 32 - 16) / 4;
    }
    detail::run_on(unit, got);
    float sum = 0;
    for (Index lane = 0; lane < detail::objective_count; ++lane) {
      const float a = got.a[lane];
      const float b = got.b[lane];
      CHECK(got.mixed[lane] == (a * a - b) / 4 + 3);
      CHECK(got.least[lane] == std::min(a, b));
      CHECK(got.most[lane] == std::max(a, b));
      CHECK(got.root_of_size[lane] == std::sqrt(std::abs(a)));
      CHECK(got.rounded[lane] == std::rint(a));
      sum += a;
    }
    CHECK(got.sum == sum);
  }
}

TEST_CASE("the dual bounds over a cap of the ball are its closed form, on every vector unit") {
  const double height = GENERATE(-0.6, 0.0, 0.8);
  for (const VectorUnit unit : vector_units_here()) {
    CAPTURE(height, unit);
    CapBounds got{height};
    detail::run_on(unit, got);
    for (Index lane = 0; lane < detail::objective_count; ++lane) {
      const double along = (lane % 2 == 0 ? 1 : -1) * std::cos(angle_of_pair(lane / 2));
      const double on_rim = along * height + std::sqrt((1 - along * along) * (1 - height * height));
      const double highest = along >= height ? 1 : on_rim;
      CHECK(got.bounds[lane] >= highest);
      CHECK(got.bounds[lane] <= highest + 2e-3);
    }
  }
}

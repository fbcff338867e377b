// network_shares falls back silently where the vertex sum is refused, and rescales volumes that sum to
// about 1. Either could hide a fault, so these tests read the volumes and the outcome before that.

#include <catch2/catch.hpp>

#include "exactness/networks.hpp"
#include "exactness/oracle.hpp"
#include "explore/regions/network/cell_shares.hpp"
#include "explore/regions/network/lowering.hpp"
#include "explore/regions/network/shared_sum.hpp"
#include "explore/regions/network/vertex_sum.hpp"
#include "explore/sensitivity/probabilities.hpp"

using namespace explore;
using namespace explore::test;

namespace {

using Volumes = std::vector<double>;
using Branch = detail::Branch<double>;
using TermSum = detail::TermSum<double>;
using VertexSum = detail::VertexSum<double>;
using SharedSum = detail::SharedSum<double>;
using Outcome = SharedSum::Outcome;

constexpr double tolerance = 1e-12;

/// The network's domain, as the cell that network_shares begins with.
Branch root_of(const Network<double>& network, const Engine& engine = {}) {
  detail::Meter meter(unlimited);
  detail::BatchedMeter work(meter);
  const detail::Frame<double> frame(domain_of(network.features()));
  const auto lowered = detail::Lowering<double>::run(network, network.layers(), frame, work);
  return detail::Walk<double>(engine, meter, detail::Pruning::classes).root(lowered.network);
}

/// The two sides of a branch, as CellShares cuts them. The cut is a wall of each.
std::vector<Branch> sides_of(const Branch& branch) {
  detail::Meter meter(unlimited);
  detail::Walk<double> walk(Engine{}, meter, detail::Pruning::classes);
  std::vector<Branch> sides;
  walk.enter(branch);
  walk.split(branch.cell, [&](const detail::Cell<double>& side) { sides.push_back(walk.keep(side)); });
  return sides;
}

Volumes from_cell_shares(const Network<double>& network) {
  detail::Meter meter(unlimited);
  const auto shares =
      detail::CellShares<double>({meter}, std::ssize(network.classes())).run(root_of(network));
  REQUIRE(shares.complete());
  return {shares.proven.begin(), shares.proven.end()};
}

struct Advance {
  Outcome outcome;
  std::uint64_t cells;  ///< Spent. All are counted only if the budget limits them.
};

Advance advance(SharedSum& sum, Volumes& volumes, const Budget& budget = unlimited, int threads = 1) {
  detail::Meter meter(budget);
  const Outcome outcome = sum.advance({meter, Engine{}, threads}, volumes);
  return {outcome, meter.cells()};
}

Volumes from_oracle(const Network<double>& network) {
  return oracle::Regions(network, Vec::Zero(std::ssize(network.features()))).shares();
}

Volumes from_public_call(const Network<double>& network) {
  const auto found = class_probabilities(PreparedModel(network), domain_of(network.features()),
                                         {.budget = unlimited, .threads = 1});
  REQUIRE(found.status == Status::exact);
  return {found.probabilities.begin(), found.probabilities.end()};
}

void check_volumes(const Volumes& found, const Volumes& truth) {
  REQUIRE(found.size() == truth.size());
  for (std::size_t k = 0; k < truth.size(); ++k) {
    CAPTURE(k, found[k] - truth[k]);
    CHECK(found[k] == Approx(truth[k]).epsilon(0).margin(tolerance));
  }
}

/// Adds a part's terms, after halving it `depth` times where it can be. Returns how many parts that made.
int add_in_halves(VertexSum& sum, const VertexSum::Part& part, int depth) {
  if (depth == 0 || part.branch.cell.is_linear()) {
    sum.add(part);
    return 1;
  }
  int parts = 0;
  for (const VertexSum::Part& half : sum.halves(part)) parts += add_in_halves(sum, half, depth - 1);
  return parts;
}

/// Every class must win somewhere, so that the root's outputs are the classes.
void check_vertex_sum(const Branch& root, const Volumes& truth) {
  detail::Meter meter(unlimited);
  const VertexSum::Part whole = VertexSum::whole_of(root);
  VertexSum sum(whole, Engine{}, meter);
  sum.add_corners();
  const std::vector<TermSum> corners = sum.take_sums();
  REQUIRE(corners.size() == truth.size());

  // One object serves every depth, so take_sums must leave nothing behind.
  for (const int depth : {0, 1, 3, 100}) {
    CAPTURE(depth);
    const int parts = add_in_halves(sum, whole, depth);
    REQUIRE_FALSE(sum.is_degenerate());
    if (depth == 100) CHECK(parts > 1);
    std::vector<TermSum> totals = sum.take_sums();
    Volumes volumes;
    for (std::size_t k = 0; k < totals.size(); ++k) {
      totals[k].add(corners[k]);
      CHECK(totals[k].is_within(tolerance));
      volumes.push_back(totals[k].value());
    }
    check_volumes(volumes, truth);
  }
}

void check_general_position(Index d, std::uint64_t seed) {
  CAPTURE(d, seed);
  Random random(seed);
  const Network<double> network = general_network(random, sizes_for(d, seed));
  const Volumes truth = from_oracle(network);
  const Branch root = root_of(network);
  check_vertex_sum(root, truth);

  SharedSum sum(root, 1);
  Volumes volumes(truth.size());
  REQUIRE(advance(sum, volumes).outcome == Outcome::done);
  check_volumes(volumes, truth);

  Volumes from_sides(truth.size());
  for (const Branch& side : sides_of(root)) {
    SharedSum within_walls(side, 1);
    REQUIRE(advance(within_walls, from_sides).outcome == Outcome::done);
  }
  check_volumes(from_sides, truth);
}

/// SharedSum and CellShares divide only cells with many open neurons. Here the first of 26 crosses the box
/// and each other clips a corner of its own, which leaves the oracle few regions.
std::vector<Layer<double>> crowded_layers(std::uint64_t seed) {
  constexpr Index d = 5;
  constexpr Index neurons = 26;
  Random random(seed);
  Layer<double> hidden = layer_around(random, Vec::Zero(d), neurons);
  hidden.activations = {relu};
  Layer<double> scores = layer_around(random, Vec::Zero(neurons), 3);
  for (Index j = 1; j < neurons; ++j) {
    for (Index k = 0; k < d; ++k) {
      const double side = (j >> k) % 2 == 0 ? -1 : 1;
      hidden.weights(j, k) = side * (384 + whole_number(random, 127)) / 512;
    }
    const double height_at_corner = (384.5 + whole_number(random, 64)) / 512;
    hidden.bias[j] = height_at_corner - hidden.weights.row(j).cwiseAbs().sum();
  }
  return {hidden, scores};
}

Network<double> network_of(const std::vector<Layer<double>>& layers) {
  return Network<double>(layers, features(layers.front().weights.cols()));
}

/// Scores (0, relu(a) - 3/4 relu(b) - 1/64) in general position, where the planes a and b cross near the
/// centre.
std::vector<Layer<double>> crossing_layers(Index d) {
  const Mat weights = Mat{{301, -275, 141, -163, 87, -59}, {-181, -347, 233, 109, -151, 71}} / 512;
  return {{weights.leftCols(d), vec({21, -37}) / 1024, {relu}}, {Mat{{1, -0.75}}, vec({-1.0 / 64})}};
}

/// Appends a copy of the first neuron to the one hidden layer.
void add_twin(std::vector<Layer<double>>& layers) {
  Layer<double>& hidden = layers[0];
  Layer<double>& scores = layers[1];
  const Index twin = hidden.bias.size();
  hidden.weights.conservativeResize(twin + 1, Eigen::NoChange);
  hidden.bias.conservativeResize(twin + 1);
  scores.weights.conservativeResize(Eigen::NoChange, twin + 1);
  hidden.weights.row(twin) = hidden.weights.row(0);
  hidden.bias[twin] = hidden.bias[0];
  scores.weights.col(twin) = scores.weights.col(0) / 2;
}

Network<double> near_twins(Index d, double difference) {
  std::vector<Layer<double>> layers = crossing_layers(d);
  add_twin(layers);
  layers[0].weights(2, 0) += difference;
  return network_of(layers);
}

/// The sum must see the degeneracy itself, and not leave it to the imaginary part.
bool is_found_degenerate(const Branch& root) {
  detail::Meter meter(unlimited);
  const VertexSum::Part whole = VertexSum::whole_of(root);
  VertexSum sum(whole, Engine{}, meter);
  sum.add(whole);
  return sum.is_degenerate();
}

void check_refusal(const Network<double>& network) {
  CHECK(is_found_degenerate(root_of(network)));
  const Volumes truth = from_oracle(network);
  const Volumes before(truth.size(), 0.25);
  for (const std::size_t part_count : {1, 8}) {
    CAPTURE(part_count);
    SharedSum sum(root_of(network), part_count);
    Volumes volumes = before;
    CHECK(advance(sum, volumes).outcome == Outcome::refused);
    CHECK(advance(sum, volumes).outcome == Outcome::refused);
    CHECK(volumes == before);
  }
  check_volumes(from_cell_shares(network), truth);
  check_volumes(from_public_call(network), truth);
}

void check_part_counts(const Branch& root, const Volumes& truth) {
  for (const std::size_t part_count : {1, 2, 5, 256}) {
    CAPTURE(part_count);
    SharedSum alone(root, part_count);
    Volumes volumes(truth.size());
    REQUIRE(advance(alone, volumes).outcome == Outcome::done);
    check_volumes(volumes, truth);

    SharedSum shared(root, part_count);
    Volumes from_threads(truth.size());
    REQUIRE(advance(shared, from_threads, unlimited, 3).outcome == Outcome::done);
    CHECK(from_threads == volumes);
  }
}

void check_resuming(const Branch& root, const Volumes& truth) {
  constexpr std::size_t part_count = 8;
  SharedSum unbroken(root, part_count);
  Volumes expected(truth.size());
  const Advance in_one_go = advance(unbroken, expected, {.seconds = 0, .cells = 1'000'000});
  REQUIRE(in_one_go.outcome == Outcome::done);
  check_volumes(expected, truth);

  // It is stopped at every cell in turn, both while it divides and while it sums.
  std::uint64_t cells_left = in_one_go.cells;
  for (std::uint64_t cells = 1; cells < in_one_go.cells; ++cells) {
    CAPTURE(cells, in_one_go.cells);
    SharedSum sum(root, part_count);
    Volumes volumes(truth.size());
    REQUIRE(advance(sum, volumes, {.seconds = 0, .cells = cells}).outcome == Outcome::interrupted);
    REQUIRE(volumes == Volumes(truth.size()));
    const Advance rest = advance(sum, volumes, {.seconds = 0, .cells = in_one_go.cells});
    REQUIRE(rest.outcome == Outcome::done);
    REQUIRE(volumes == expected);
    REQUIRE(rest.cells <= cells_left);
    cells_left = rest.cells;
  }
  // Only finished parts are kept, so this also shows that there were several.
  CHECK(cells_left < in_one_go.cells / 2);
}

void check_crowded(std::uint64_t seed) {
  CAPTURE(seed);
  const Network<double> network = network_of(crowded_layers(seed));
  const Volumes truth = from_oracle(network);
  const Branch root = root_of(network);
  check_part_counts(root, truth);
  check_resuming(root, truth);
  check_volumes(from_cell_shares(network), truth);
}

}  // namespace

TEST_CASE("the vertex sum gives each class its volume, whole or in halves") {
  const Index d = GENERATE(2, 3, 4);
  check_general_position(d, GENERATE_COPY(range(0, d < 4 ? 6 : 3)));
}

TEST_CASE("the vertex sum does so with 5 and 6 features") {
  check_general_position(5, 3);
  check_general_position(5, 4);
  check_general_position(6, 0);
  check_general_position(6, 5);
}

TEST_CASE("the vertex sum does so on more networks", "[.thorough]") {
  const Index d = GENERATE(range(2, 7));
  check_general_position(d, GENERATE_COPY(range(30, d < 5 ? 54 : 36)));
}

TEST_CASE("the imaginary part shows when terms of a vertex sum are missing") {
  const Index d = GENERATE(range(2, 7));
  CAPTURE(d);
  // Class 1 is a simplex at one corner, along 3/4 of each edge.
  const Branch root = root_of(half_space(Vec::Ones(d), 1.5 - static_cast<double>(d)));
  detail::Meter meter(unlimited);
  const VertexSum::Part whole = VertexSum::whole_of(root);
  VertexSum sum(whole, Engine{}, meter);
  sum.add_corners();
  const TermSum corner = sum.take_sums()[1];
  sum.add(whole);
  const TermSum boundary = sum.take_sums()[1];
  CHECK_FALSE(corner.is_within(1e-9));
  CHECK_FALSE(boundary.is_within(1e-9));

  TermSum total = corner;
  total.add(boundary);
  CHECK(total.is_within(tolerance));
  check_volumes({total.value()}, {std::pow(0.75, d) / std::tgamma(d + 1)});
}

TEST_CASE("a shared sum is the same in any number of parts, and goes on where its budget ran out") {
  check_crowded(0);
}

TEST_CASE("a shared sum does so on more networks", "[.thorough]") {
  check_crowded(GENERATE(range(1, 4)));
}

TEST_CASE("a shared sum adds to the volumes that it is given") {
  const Network<double> network = network_of(crossing_layers(GENERATE(range(2, 7))));
  const Volumes truth = from_oracle(network);
  SharedSum sum(root_of(network), 1);
  Volumes volumes{1, 2};
  REQUIRE(advance(sum, volumes).outcome == Outcome::done);
  check_volumes(volumes, {1 + truth[0], 2 + truth[1]});
}

TEST_CASE("a shared sum refuses a degenerate network, which is then measured piece by piece") {
  const Index d = GENERATE(range(2, 7));
  CAPTURE(d);
  std::vector<Layer<double>> layers = crossing_layers(d);
  const Vec corner = Vec::Ones(d);
  SECTION("neurons' planes through a corner") {
    layers[0].bias = -layers[0].weights * corner;
  }
  SECTION("the decision boundary through a corner") {
    layers[1].bias[0] -= network_of(layers).scores(corner)[1];
  }
  SECTION("a tie over the region where both neurons are off") {
    layers[1].bias[0] = 0;
  }
  SECTION("a tie over one side of a neuron, and a lead over the other") {
    layers[1] = {Mat{{1, 0}}, vec({0})};
  }
  SECTION("twin neurons") {
    add_twin(layers);
  }
  check_refusal(network_of(layers));
}

TEST_CASE("a shared sum refuses twin neurons in a cell that it divides", "[.thorough]") {
  std::vector<Layer<double>> layers = crowded_layers(0);
  add_twin(layers);
  check_refusal(network_of(layers));
}

TEST_CASE("a shared sum refuses a cell without a list of vertices") {
  SharedSum sum(root_of(network_of(crossing_layers(3)), Engine::simplex()), 1);
  Volumes volumes(2);
  CHECK(advance(sum, volumes).outcome == Outcome::refused);
  CHECK(volumes == Volumes(2));
}

TEST_CASE("close to a degeneracy a shared sum is right or refused") {
  const Index d = GENERATE(2, 4, 6);
  // Scores within about 2^-39 of each other tie by definition, which the oracle does not know.
  const int bits = GENERATE(10, 20, 30, 36);
  CAPTURE(d, bits);
  const double nudge = std::ldexp(1.0, -bits);
  std::vector<Layer<double>> layers = crossing_layers(d);
  SECTION("nearly twin neurons") {
    add_twin(layers);
    layers[0].weights(2, 0) += nudge;
  }
  SECTION("nearly a tie over a region") {
    layers[1].bias[0] = nudge;
  }
  const Network<double> network = network_of(layers);
  SharedSum sum(root_of(network), 1);
  Volumes volumes(2);
  if (advance(sum, volumes).outcome == Outcome::refused) volumes = from_cell_shares(network);
  check_volumes(volumes, from_oracle(network));
}

TEST_CASE("neurons that differ by about the zero threshold are measured as well as twins") {
  const Index d = GENERATE(3, 4, 5, 6);
  const int bits = GENERATE(range(38, 43));
  CAPTURE(d, bits);
  const Network<double> network = near_twins(d, std::ldexp(1.3, -bits));
  const Volumes truth = from_oracle(network);
  check_volumes(from_cell_shares(network), truth);
  check_volumes(from_public_call(network), truth);
}

// Rounding alone then decides on which side of the second neuron a whole face's vertices lie.
TEST_CASE("where they differ by just that threshold, what is proven holds") {
  const Index d = GENERATE(3, 4, 5, 6);
  const int bits = GENERATE(range(38, 43));
  CAPTURE(d, bits);
  const Network<double> network = near_twins(d, std::ldexp(1.0, -bits));
  const Volumes truth = from_oracle(network);
  const auto found = class_probabilities(PreparedModel(network), domain_of(network.features()),
                                         {.tolerance = 1e-2, .budget = unlimited});
  CHECK((found.status == Status::exact || found.stopped_by == StopReason::arithmetic));
  for (Index k = 0; k < 2; ++k) {
    CHECK(found.lower[k] <= truth[k] + tolerance);
    CHECK(found.upper[k] >= truth[k] - tolerance);
  }
}

// A program written against release 1.0. It names every public function, type and field, so that a change
// that would break a user breaks this first. Add to it, but never edit what it has.

#include <catch2/catch.hpp>
#include <explore/explore.hpp>
#include <explore/geometry/glpk.hpp>
#include <explore/io/read_model.hpp>
#include <explore/io/schema.hpp>
#include <explore/view/report.hpp>
#include <explore/view/save.hpp>
#include <explore/view/svg.hpp>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "support/engines.hpp"

using namespace explore;

namespace {

using V = Vector<double>;
using M = Matrix<double>;

/// Declines where debt is above 60, so that every answer at (50, 55) is known on paper.
Network<double> lender() {
  const Activation<double> relu{.kind = ActivationKind::relu, .slope = 0, .lower = 0, .upper = 0};
  const Feature<double> income{.name = "income",
                               .min = 0,
                               .max = 100,
                               .kind = FeatureKind::number,
                               .change = Change::any,
                               .categories = {},
                               .codes = {},
                               .accepts_missing = false,
                               .accepts_unknown = false};
  return Network<double>(
      {Layer<double>{.weights = M{{0, 1}}, .bias = V{{-50.0}}, .activations = {relu}},
       {M{{1.0}}, V{{-10.0}}}},
      {income, {"debt", 0, 100}}, {"approve", "decline"},
      {EncodedInput<double>{.feature = 0, .by_category = {}, .if_missing = missing<double>}, {1}});
}

const V x{{50, 55}};
const M background{{50, 40}, {30, 70}, {70, 58}};
const Budget budget{.seconds = 0,
                    .cells = 0,
                    .cancelled = [] { return false; },
                    .on_progress = [](const Progress& now) { (void)now.cells, (void)now.seconds; }};
const Metric metric{.norm = Norm::l2, .units = Units::raw, .weights = {1, 1}};
const AllowedChanges allowed{.fixed = {0},
                             .only_up = {1},
                             .only_down = {},
                             .within = {Within{.feature = 1, .lower = 0, .upper = 90}},
                             .integer = {},
                             .one_hot = {},
                             .max_changes = 1};

/// For names whose values other tests check.
void named(const auto&... /*values*/) {}

struct OwnShape {
  [[nodiscard]] Density<double> density(const V& at, const Box<double>& /*domain*/) const {
    return {.marginals = {Marginal<double>::normal(at[0], 0, 0, 100), Marginal<double>::uniform(50, 70)}};
  }
};
static_assert(Neighbourhood<OwnShape, double>);
static_assert(Classifier<AnyModel<double>> && Explainable<PreparedModel<double>>);
static_assert(std::same_as<Instance<Network<float>>, Vector<float>> &&
              std::derived_from<Error, std::runtime_error>);

}  // namespace

TEST_CASE("release 1.0: models") {
  AnyModel<double> any(lender());
  CHECK(predict(any, x) == 0);
  CHECK(confidence(any, x)[1] == Approx(1 / (1 + std::exp(5))));
  any.set_features(any.features());
  any.set_classes({"yes", "no"});
  CHECK(any.classes()[1] == "no");
  const LinearRegion<double> region = any.region_at(x);
  CHECK(region.T * x + region.c == any.scores(x));
  named(region.M, region.l, any.network()->layers()[0].activation(0)(1.0), any.network()->encoding(),
        any.network()->is_smooth(), any.features()[0].code(0));

  const TreeNode<double> split{.feature = 1,
                               .threshold = 60,
                               .left = 1,
                               .right = 2,
                               .rule = SplitRule::less_or_equal,
                               .missing_goes_left = false,
                               .categories = {},
                               .scores = {}};
  const Tree<double> tree{split, {.scores = {1, 0}}, {.scores = {0, 1}}};
  const AnyModel<double> trees(TreeEnsemble<double>(
      {tree}, any.features(), any.classes(),
      EnsembleOptions<double>{.base_scores = {0, 0}, .scores_are_confidence = true, .tie_margin = 0}));
  CHECK(predict(PreparedModel(trees, DecisionRule{.threshold = {}, .argmin = true}), x) == 1);
  named(trees.ensemble()->trees(), trees.ensemble()->options(), split.is_leaf(), split.goes_left(0));
  named(SplitRule::less, SplitRule::one_of, FeatureKind::integer, FeatureKind::category, Change::fixed,
        Change::only_up, Change::only_down, ActivationKind::identity, ActivationKind::leaky_relu,
        ActivationKind::clip, ActivationKind::tanh, ActivationKind::sigmoid, ActivationKind::gelu,
        ActivationKind::gelu_tanh, ActivationKind::elu);
}

TEST_CASE("release 1.0: files") {
  const std::filesystem::path data = EXPLORE_SOURCE_DIR "/tests/data";
  AnyModel<double> model = parse_json_model(to_json(lender()));
  CHECK(model.scores(x) == lender().scores(x));
  CHECK(read_json_model(data / "version1.json").classes() ==
        read_model<double>(data / "version1.json").classes());
  std::ostringstream bytes;
  bytes << std::ifstream(data / "sklearn_tree.onnx", std::ios::binary).rdbuf();
  CHECK(parse_onnx(bytes.str(), data).classes() == read_onnx(data / "sklearn_tree.onnx").classes());

  apply_schema(parse_schema(to_schema_json(model.features(), {"a", "b"})), model);
  CHECK(model.classes()[1] == "b");
  const FeatureSchema<double> debt{.name = "debt",
                                   .min = 0,
                                   .max = 200,
                                   .kind = FeatureKind::integer,
                                   .change = Change::only_down,
                                   .categories = {},
                                   .codes = {}};
  apply_schema(Schema<double>{.features = {debt}, .classes = {}}, model);
  CHECK(model.features()[1].max == 200);
  CHECK_THROWS_AS(read_schema(data / "absent.json"), Error);
}

TEST_CASE("release 1.0: regions and probabilities") {
  const PreparedModel model(lender());
  const Box<double> box = box_around(model, x, Cube{.radius = 0.1});
  CHECK(box.upper - box.lower == V{{20, 20}});
  for (const Engine& engine : {Engine{}, Engine::vertices(), Engine::simplex(), glpk_engine()}) {
    const RegionCount count =
        count_regions(model, box, RegionOptions{.budget = budget, .engine = engine, .threads = 1});
    CHECK(count.regions == 2);
    CHECK(to_string(count.status) == "exact");
  }
  std::vector<DecisionBoundary<double>> walls;
  for_each_region(model, box, [&](const Piece<double>& piece) {
    const ClassSubspace<double>& subspace = piece.subspaces.at(0);
    named(piece.region, piece.score_error, subspace.class_index, subspace.M, subspace.l);
    walls.insert(walls.end(), piece.boundaries.begin(), piece.boundaries.end());
  });
  CHECK(walls.at(0).offset / walls[0].normal[1] == Approx(60));
  named(walls[0].first, walls[0].second, walls[0].M, walls[0].l);

  const ProbabilityOptions options{.features = {1},
                                   .switch_chances = {0},
                                   .tolerance = 1e-2,
                                   .width = 0.01,
                                   .seed = 0,
                                   .budget = budget,
                                   .engine = {},
                                   .threads = 1};
  const ClassProbabilities<double> shares = class_probabilities(model, box, options);
  CHECK(shares.probabilities[1] == Approx(0.25));
  named(shares.lower, shares.upper, shares.error, shares.status, Status::bounded, Status::estimated,
        Status::none);
  const auto declined = [&](const auto& shape) {
    return class_probabilities(model, x, shape, options).probabilities[1];
  };
  CHECK(declined(Cuboid{.down = {0}, .up = {0.1}}) == Approx(0.5));
  CHECK(declined(Ball{.radius = 0.1}) == Approx(0.25));
  CHECK(declined(Gaussian{.deviations = {0.05}}) == Approx(0.158655).margin(1e-3));
  CHECK(declined(CorrelatedGaussian{.covariance = M{{1, 0}, {0, 25}}}) == Approx(0.158655).margin(1e-3));
  CHECK(declined(Histograms{.errors = {{}, Histograms::Bins{.edges = {0, 5, 6}, .masses = {4, 1}}}}) ==
        Approx(0.2));
  CHECK(declined(OwnShape{}) == Approx(0.5));
  const auto bins = Marginal<double>::histogram({0, 1, 3}, {1, 1});
  CHECK(bins.cdf(bins.quantile(0.75)) == Approx(0.75));
  named(bins.lower(), bins.upper(), bins.is_normal(), bins.edges(), bins.kept_mass());
}

TEST_CASE("release 1.0: distances") {
  const PreparedModel model(lender());
  const NearestOptions options{
      .metric = metric, .allowed = allowed, .target = 1, .budget = budget, .engine = {}};
  const NearestBoundary<double> nearest = nearest_boundary(model, x, options);
  const BoundaryPoint<double>& point = nearest.boundary.value();
  CHECK(point.distance == Approx(5));
  named(point.to_class, point.point, point.direction, nearest.status, Norm::l1, Norm::linf);
  CHECK(nearest_by_class(model, x, options).at(1).lower_bound == Approx(5));

  const FeaturewiseDistances<double> alone =
      featurewise_distances(model, x, FeaturewiseOptions{.budget = budget});
  const FeatureDistances<double>& debt = alone.features.at(1);
  const SingleChange<double> up = debt.up.value();
  CHECK(up.amount == Approx(5));
  named(up.to_class, debt.down, debt.categories, alone.status, CategoryChange{.category = 0, .to_class = 0});

  const Boundaries<double> ways = nearby_boundaries(model, x,
                                                    BoundaryOptions{.metric = metric,
                                                                    .allowed = {},
                                                                    .target = {},
                                                                    .count = 5,
                                                                    .reach = 3,
                                                                    .merge_degrees = 45,
                                                                    .budget = budget,
                                                                    .engine = {}});
  CHECK(ways.boundaries.size() == 1);
  const Interactions<double> pairs = feature_interactions(
      model, x, InteractionOptions{.features = {}, .units = Units::range, .budget = budget});
  const Interaction<double>& pair = pairs.pairs.at(0);
  CHECK(pair.gain == 0);
  named(ways.status, pairs.status, pair.first, pair.first_up, pair.second, pair.second_up, pair.alone,
        pair.together);

  const DecisionCheck<double> check =
      check_decision(model, x, box_around(model, x), CheckOptions{.budget = budget});
  CHECK(check.verdict == Verdict::counterexample);
  named(check.class_index, check.counterexample, Verdict::proven, Verdict::unknown);
}

TEST_CASE("release 1.0: explainers") {
  const PreparedModel model(lender());
  const CounterfactualOptions options{.metric = metric,
                                      .allowed = allowed,
                                      .target = 1,
                                      .count = 1,
                                      .least_confidence = 0,
                                      .background = background,
                                      .near_background = {},
                                      .budget = budget,
                                      .engine = {}};
  const Counterfactuals<double> found = counterfactuals(model, x, options);
  const Counterfactual<double>& first = found.counterfactuals.at(0);
  CHECK(first.distance == Approx(5).margin(1e-3));
  CHECK(counterfactual_trade_off(model, x, options).counterfactuals.at(0).changes == 1);
  named(found.lower_bound, found.status, first.to_class, first.point, first.direction, first.confidence,
        first.background_distance);

  const Anchor<double> rule = anchor(model, x,
                                     AnchorOptions{.precision = 1,
                                                   .features = {},
                                                   .background = background,
                                                   .seed = 0,
                                                   .budget = budget,
                                                   .engine = {},
                                                   .threads = 1});
  CHECK(rule.coverage == Approx(0.6).margin(1e-5));
  named(rule.box, rule.class_index, rule.precision, rule.least_precision, rule.background_coverage,
        rule.status);

  const ShapValues<double> values = shap(model, x, background,
                                         ShapOptions{.output = Output::score,
                                                     .class_index = 1,
                                                     .exact_until = 15,
                                                     .samples = 64,
                                                     .seed = 0,
                                                     .budget = budget,
                                                     .threads = 1});
  CHECK(values.values[1] == Approx(values.output - values.base));
  named(values.errors, values.class_index, values.status, importances(model, x, values));

  const LimeExplanation<double> fit = lime(model, x, background, Cube{},
                                           LimeOptions{.output = Output::confidence,
                                                       .class_index = 1,
                                                       .samples = 200,
                                                       .kernel_width = {},
                                                       .penalty = 1,
                                                       .fidelity_samples = 50,
                                                       .seed = 0,
                                                       .budget = budget});
  CHECK(leading_feature(model, x, fit) == 1);
  const LinearSurrogate<double>& plane = fit.surrogate;
  named(fit.weights, fit.intercept, fit.mean, fit.scale, fit.class_index, fit.fidelity, fit.samples,
        fit.status, plane.instance, plane.at_instance, plane.slopes, plane.is_category, plane.scores(x),
        plane.predict(x));

  const RolexExplanation<double> sphere = rolex_style(
      model, x, background, Cube{},
      RolexOptions{.samples = 50, .leaves = 10, .linear_from = 0.95, .seed = 0, .budget = budget});
  CHECK(sphere.opposite_row == 1);
  named(sphere.centre, sphere.radius, sphere.linear, sphere.tree, sphere.fidelity, sphere.status,
        sphere.predict(x));

  const auto ours = [&](const V& at, std::uint64_t /*seed*/) { return ClassSubspaces(model, at); };
  static_assert(Explainer<decltype(ours), double>);
  const Evaluation scores = evaluate(model, background, ours, Cube{},
                                     EvaluationOptions{.labels = {0, 1, 1},
                                                       .samples = 50,
                                                       .perturbations = 2,
                                                       .perturbation = 0.035,
                                                       .seed = 0,
                                                       .budget = budget,
                                                       .threads = 1});
  const MeanScore& fidelity = scores.fidelity;
  CHECK(fidelity.mean == 1);
  named(fidelity.instances, scores.robustness, scores.robustness_right, scores.robustness_wrong,
        scores.status);
}

TEST_CASE("release 1.0: pictures") {
  const PreparedModel model(lender());
  const FeaturePair pair{.horizontal = 0, .vertical = 1};
  const Slice cut = slice(
      model, x, pair,
      SliceOptions{
          .window = Window{.lower = PlanePoint{0, 0}, .upper = {100, 100}}, .budget = budget, .engine = {}});
  CHECK(cut.regions.size() == 2);
  const Slice::Region& region = cut.regions.at(0);
  const Slice::Subspace& subspace = cut.subspaces.at(0);
  const Slice::Boundary& line = cut.boundaries.at(0);
  CHECK(line.from.y == Approx(60));
  const Polygon& polygon = region.polygon;
  named(polygon, region.scores, subspace.class_index, subspace.region, subspace.polygon, line.first,
        line.second, line.to.x, cut.pair, cut.window, cut.areas, cut.doubtful, cut.line_error, cut.complete,
        cut.status);

  const Findings<double> findings{
      .x = x,
      .name = "Ada",
      .true_class = 0,
      .neighbourhood = Outline<double>{.box = box_around(model, x), .round = false, .description = ""},
      .probabilities = class_probabilities(model, x),
      .nearest = nearest_boundary(model, x),
      .featurewise = {},
      .counterfactuals = {},
      .anchor = {},
      .shap = {},
      .lime = {}};
  const std::vector<Observation<double>> data{{.x = V{{20, 70}}, .true_class = 1}};
  const std::string figure = figure_svg(
      model, findings,
      FigureOptions<double>{
          .pair = pair, .data = data, .note = "", .regions = true, .budget = budget, .engine = {}});
  CHECK_THAT(figure, Catch::Contains("<svg") && Catch::Contains("debt"));
  const std::string page = report_html(model, {findings},
                                       ReportOptions<double>{.title = "Audit",
                                                             .note = "",
                                                             .pair = pair,
                                                             .data = data,
                                                             .max_bytes = 1'000'000,
                                                             .budget = budget,
                                                             .engine = {}});
  CHECK_THAT(page, Catch::Contains("Audit") && Catch::Contains("Ada"));
  CHECK_THROWS_AS(save(EXPLORE_SOURCE_DIR "/absent/report.html", page), Error);
}

#include <catch2/catch.hpp>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "explore/view/report.hpp"
#include "explore/view/save.hpp"
#include "explore/view/svg.hpp"
#include "support/plane_oracle.hpp"

using namespace explore;
using namespace explore::test;
using Catch::Contains;

namespace {

Vec lifted(Vec x, FeaturePair pair, PlanePoint p) {
  x[pair.horizontal] = p.x;
  x[pair.vertical] = p.y;
  return x;
}

void check_slice(const PreparedModel<double>& model, const Vec& x, const Slice& plane) {
  const auto class_at = [&](PlanePoint p) { return predict(model, lifted(x, plane.pair, p)); };
  const PlanePoint size = plane.window.upper - plane.window.lower;
  const double whole = size.x * size.y;
  REQUIRE(plane.status == Status::exact);

  double in_regions = 0;
  for (const Slice::Region& region : plane.regions) {
    in_regions += shoelace(region.polygon);
    if (shoelace(region.polygon) < 1e-12 * whole) continue;
    const PlanePoint p = centre(region.polygon);
    const Vec scores = model.scores(lifted(x, plane.pair, p));
    for (Index k = 0; k < scores.size(); ++k) {
      const auto [a, b, c] = region.scores[k];
      CHECK(a * p.x + b * p.y + c == Approx(scores[k]).epsilon(0).margin(1e-8));
    }
  }
  CHECK(in_regions == Approx(whole).epsilon(1e-9));

  Vec in_class = Vec::Zero(std::ssize(model.classes()));
  for (const Slice::Subspace& subspace : plane.subspaces) {
    in_class[subspace.class_index] += shoelace(subspace.polygon);
    if (shoelace(subspace.polygon) < 1e-12 * whole) continue;
    CHECK(class_at(centre(subspace.polygon)) == subspace.class_index);
    CHECK(winding(plane.regions[subspace.region].polygon, centre(subspace.polygon)) == 1);
  }
  CHECK(in_class.sum() == Approx(whole).epsilon(1e-9));

  // With no seams, the outlines run once round the frame and twice along each boundary.
  const auto length = [&](PlanePoint step) { return std::hypot(step.x / size.x, step.y / size.y); };
  double outlines = 0;
  for (Index k = 0; k < in_class.size(); ++k) {
    double joined = 0;
    for (const Polygon& ring : plane.areas[k]) {
      joined += shoelace(ring);
      for (std::size_t a = ring.size() - 1, b = 0; b < ring.size(); a = b++)
        outlines += length(ring[b] - ring[a]);
    }
    CHECK(joined == Approx(in_class[k]).epsilon(0).margin(1e-9 * whole));
  }
  double boundaries = 0;
  for (const auto& [first, second, from, to] : plane.boundaries) {
    const PlanePoint step = to - from;
    boundaries += length(step);
    if (length(step) < 1e-5) continue;
    const PlanePoint left =
        1e-8 / length(step) * PlanePoint{-step.y * size.x / size.y, step.x * size.y / size.x};
    const PlanePoint on = from + std::numbers::inv_pi * step;
    CHECK(class_at(on + left) == first);
    CHECK(class_at(on - left) == second);
  }
  CHECK(outlines == Approx(4 + 2 * boundaries).epsilon(1e-7));

  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    const PlanePoint p = random_place(random, plane.window);
    int covers = 0;
    for (const Slice::Subspace& subspace : plane.subspaces) covers += winding(subspace.polygon, p);
    CHECK(covers == 1);
    for (Index k = 0; k < in_class.size(); ++k)
      CHECK(winding(plane.areas[k], p) == (k == class_at(p) ? 1 : 0));
  }
}

/// The plane x0 + 2 x2 = 0.5, seen from the origin. Its nearest point is (0.1, 0, 0.2).
struct Tilted {
  PreparedModel<double> model{half_space(vec({1, 0, 2}), -0.5)};
  Findings<double> findings{.x = vec({0, 0, 0})};

  Tilted() { findings.nearest = nearest_boundary(model, findings.x); }
};

}  // namespace

TEST_CASE("a network's slice tiles the window, and the model agrees with each polygon") {
  Random random(GENERATE(range(0, 8)));
  const PreparedModel model(random_network(random, {4, 12, 10, 4}));
  const Vec x = random_point(random, domain_of(model.features())) / 2;
  check_slice(model, x, slice(model, x, {0, 2}));
  check_slice(model, x, slice(model, x, {3, 1}, {.window = Window{{-0.01, -30}, {0.02, 50}}}));
}

TEST_CASE("so does a forest's, where ties and shared thresholds are common") {
  Random random(GENERATE(range(0, 8)));
  const PreparedModel model(random_forest(random, features(3), 3, 6, 4));
  const Vec x = random_point(random, domain_of(model.features()));
  check_slice(model, x, slice(model, x, {2, 0}));
}

TEST_CASE("a diamond's four regions join into one area, which is a hole in the other") {
  const Mat halves{{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
  const PreparedModel model(
      Network<double>({{halves, Vec::Zero(4), {relu}}, {-Mat::Ones(1, 4), vec({0.5}), {}}}, features(2)));
  const Slice plane = slice(model, vec({0, 0}), {0, 1});
  check_slice(model, vec({0, 0}), plane);
  CHECK(plane.regions.size() == 4);
  CHECK(plane.boundaries.size() == 4);
  CHECK(plane.areas[0].size() == 2);
  REQUIRE(plane.areas[1].size() == 1);
  CHECK(plane.areas[1][0].size() == 4);
  CHECK(shoelace(plane.areas[1][0]) == Approx(0.5));
}

TEST_CASE("a smooth network's true boundary lies in the band, within the stated error of the line") {
  const Activation<double> tanh{ActivationKind::tanh};
  const PreparedModel model(Network<double>(
      {{Mat{{3, 0}, {0, 1}}, Vec::Zero(2), {tanh}}, {Mat{{0.5, -1}}, vec({0}), {}}}, features(2)));
  const Slice plane = slice(model, vec({0, 0}), {0, 1});
  CHECK(plane.complete);
  CHECK(plane.status == Status::bounded);
  CHECK(plane.line_error < 0.05);
  for (double x = -0.99; x < 1; x += 0.0137) {
    const PlanePoint p{x, std::atanh(0.5 * std::tanh(3 * x))};
    CHECK(winding(plane.doubtful, p) == 1);
    double nearest = 1;
    for (const Slice::Boundary& line : plane.boundaries)
      nearest = std::min(nearest, detail::length(p - detail::foot(p, line.from, line.to)) / 2);
    CHECK(nearest <= plane.line_error);
  }
  CHECK_THAT(figure_svg(model, {.x = vec({0, 0})}), Contains("The model is curved"));
}

TEST_CASE("a slice that runs out of budget says so") {
  Random random(3);
  const PreparedModel model(random_network(random, {2, 20, 20, 2}));
  const Slice plane = slice(model, vec({0, 0}), {0, 1}, {.budget = {.cells = 40}});
  CHECK_FALSE(plane.complete);
  CHECK(plane.status == Status::bounded);
  for (const Slice::Subspace& subspace : plane.subspaces)
    CHECK(predict(model, lifted(vec({0, 0}), plane.pair, centre(subspace.polygon))) == subspace.class_index);
  CHECK_THAT(figure_svg(model, {.x = vec({0, 0})}, {.budget = {.cells = 40}}), Contains("undrawn"));
}

TEST_CASE_METHOD(Tilted, "what cannot be drawn is refused") {
  CHECK_THROWS_WITH(slice(model, findings.x, {1, 1}), Contains("twice"));
  CHECK_THROWS_AS(slice(model, findings.x, {0, 3}), Error);
  CHECK_THROWS_WITH(slice(model, findings.x, {0, 1}, {.window = Window{{0, 0}, {1, 0}}}),
                    Contains("no width"));
  CHECK_THROWS_WITH(report_html(model, {}), Contains("no observations"));
  CHECK_THROWS_WITH(report_html(model, {findings}, {.max_bytes = 1000}), Contains("Allow more"));
  CHECK_THROWS_WITH(figure_svg(model, {.x = findings.x, .true_class = 2}), Contains("class 2"));
  CHECK_THROWS_AS(figure_svg(PreparedModel(half_space(vec({1, 1}), 0)), findings), Error);
}

TEST_CASE_METHOD(Tilted,
                 "the default pair holds the step to the boundary, and any other calls it a projection") {
  const std::string in_plane = figure_svg(model, findings);
  CHECK_THAT(in_plane, Contains(">x0<") && Contains(">x2<") && !Contains(">x1<") && !Contains("projection"));
  CHECK_THAT(figure_svg(model, findings, {.pair = FeaturePair{0, 1}}),
             Contains(">x1<") && Contains(">projection<") && Contains("Nearest boundary (projection)"));
}

TEST_CASE("the default pair has a boundary, if any feature alters the class alone") {
  // The step is longest along x0 and x1, which have no room to make it alone.
  const PreparedModel model(half_space(vec({3, 3, 2}), -6));
  Findings<double> findings{.x = vec({0.8, 0.8, 0.1})};
  findings.nearest = nearest_boundary(model, findings.x);
  findings.featurewise = featurewise_distances(model, findings.x);
  CHECK_THAT(figure_svg(model, findings), Contains(">x2<") && !Contains("none in this slice"));
}

TEST_CASE("ticks are round") {
  const auto texts = [](double lower, double upper, bool whole = false) {
    std::string all;
    for (const detail::Tick& tick : detail::round_ticks(lower, upper, 5, whole)) all += tick.text + " ";
    return all;
  };
  CHECK(texts(-0.31, 0.47) == "−0.2 0 0.2 0.4 ");
  CHECK(texts(-0.5, 1.5, true) == "0 1 ");
  CHECK(texts(106, 160) == "120 140 160 ");
  CHECK(texts(1000.0001, 1000.0042) == "1000.001 1000.002 1000.003 1000.004 ");
  CHECK(texts(0, 2.4e6) == "0 500000 1000000 1500000 2000000 ");
}

TEST_CASE("names stay text") {
  const std::string markup = "</script><img src=x onerror=alert(1)>";
  std::vector<Feature<double>> named = features(2);
  named[0].name = markup;
  named[1].name = "a&b\x01\xFF";
  const PreparedModel model(Network<double>({{Mat{{1, 1}}, vec({0}), {}}}, named, {"<!--", markup}));
  const Findings<double> findings{.x = vec({0.5, 0}), .name = markup};
  CHECK_THAT(figure_svg(model, findings, {.note = markup}),
             !Contains("<img") && !Contains("<!--") && Contains(">a&amp;b?\?<") && Contains("&lt;img"));
  const std::string page = report_html(model, {findings}, {.title = markup, .note = markup});
  CHECK_THAT(page, !Contains("<img") && !Contains("<!--"));
  CHECK(data_of(page)["features"][0] == markup);
}

TEST_CASE("a report keeps to its size, and says what it leaves out") {
  Random random(5);
  const PreparedModel model(random_network(random, {4, 10, 10, 3}));
  std::vector<Findings<double>> rows;
  ReportOptions<double> options{.budget = unlimited};
  for (int k = 0; k < 200; ++k) {
    options.data.push_back({random_point(random, domain_of(model.features()))});
    if (k < 12) rows.push_back({options.data.back().x});
  }
  const std::string whole = report_html(model, rows, options);
  CHECK(data_of(whole)["omissions"].empty());
  CHECK(data_of(whole)["rows"][11]["pictures"].size() == 6);
  CHECK((report_html(model, rows, options) == whole));  // Too long to print.

  options.max_bytes = 80'000;
  CHECK(report_html(model, rows, options).size() <= options.max_bytes);

  for (const std::size_t room : {25'000, 65'000, 175'000}) {
    const std::size_t bytes = detail::plain_page().size() + room;
    options.max_bytes = bytes;
    const std::string cut = report_html(model, rows, options);
    CHECK(cut.size() <= bytes);
    CHECK_THAT(data_of(cut)["omissions"].dump(), Contains("to save space"));
  }
}

TEST_CASE("the common leading feature is that of most methods, and one method makes no agreement") {
  using detail::common_lead;
  const detail::Names names{"age", "debt"};
  const detail::MethodLead boundary{"boundary", "the boundary", 1};
  const detail::MethodLead anchor{"anchor", "the anchor", std::nullopt};
  const detail::MethodLead shap{"shap", "SHAP", 0};
  const detail::MethodLead lime{"lime", "LIME", 0};
  CHECK(common_lead({boundary, anchor, shap, lime}, names).feature == 0);
  CHECK(common_lead({boundary, anchor, shap, lime}, names).support == "2 of 3 methods");
  CHECK(common_lead({boundary, shap}, names).feature == 1);
  CHECK(common_lead({boundary, anchor}, names).support.empty());
  CHECK_THAT(common_lead({boundary, anchor}, names).sentence, !Contains("agree"));
  CHECK_FALSE(common_lead({anchor}, names).feature);
}

TEST_CASE("a file is written whole or not at all") {
  namespace fs = std::filesystem;
  const fs::path folder = fs::temp_directory_path() / detail::concat("explore-", std::random_device()());
  fs::create_directory(folder);
  save(folder / "a.svg", "a long first text");
  fs::permissions(folder / "a.svg", fs::perms::owner_all);
  fs::create_symlink("a.svg", folder / "link.svg");
  save(folder / "link.svg", "second");
  CHECK_THROWS_WITH(save(folder / "none" / "a.svg", "text"), Contains("cannot write"));
  CHECK_THROWS_WITH(save(folder, "text"), Contains("not a plain file"));

  std::ostringstream text;
  text << std::ifstream(folder / "a.svg").rdbuf();
  CHECK(text.str() == "second");
  CHECK(fs::status(folder / "a.svg").permissions() == fs::perms::owner_all);
  CHECK(fs::is_symlink(folder / "link.svg"));
  CHECK(fs::remove_all(folder) == 3);
}

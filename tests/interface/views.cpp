// The further views and the live page, as released. Add to this file, and never edit what it has.

#include <catch2/catch.hpp>
#include <explore/explore.hpp>
#include <explore/study.hpp>
#include <explore/view/curve.hpp>
#include <explore/view/facets.hpp>
#include <explore/view/oblique.hpp>
#include <explore/view/tour.hpp>

namespace {

explore::Network<double> sum_of_four() {
  return explore::Network<double>({{Eigen::MatrixXd{{1, 1, 1, 1}}, Eigen::VectorXd{{-2}}}},
                                  {{"a", 0, 1}, {"b", 0, 1}, {"c", 0, 1}, {"d", 0, 1}}, {"no", "yes"});
}

}  // namespace

TEST_CASE("views as data, as released") {
  const explore::Network<double> model = sum_of_four();
  const Eigen::VectorXd x{{0.4, 0.4, 0.4, 0.4}};
  const explore::Directions<double> directions{Eigen::VectorXd{{1, 0, 0, 0}}, Eigen::VectorXd{{0, 1, 1, 0}}};
  const explore::ObliqueSlice<double> oblique = explore::slice_along(model, x, directions, {.budget = {}});
  const explore::ObliquePlane<double>& plane = oblique.plane;
  CHECK((plane.origin == x && plane.ranges.size() == 4 && plane.directions[0][0] == 1 && !plane.moves(3)));
  CHECK((plane.place_of(plane.point_at({0.1, 0})).x == Approx(0.1) &&
         plane.value_at(0, {0.1, 0}) == Approx(0.5)));
  CHECK((plane.slope_of(0).x == 1 && !oblique.rounds_integers &&
         oblique.slice.subspaces[0].region != explore::Slice::no_region));

  explore::Findings<double> findings{.x = x};
  findings.nearest = explore::nearest_boundary(model, x);
  CHECK(explore::telling_plane(model, findings, {}).slice.boundaries.size() == 1);
  const explore::Tour<double> tour = explore::tour(
      model, findings, {.most_features = 3, .frames_per_leg = 2, .window = {}, .budget = {}, .engine = {}});
  CHECK((tour.features.size() == 3 && tour.frames_per_leg == 2 && tour.frames.size() == 6));

  const explore::SpaceWindow window{.lower = {0, 0, 0}, .upper = {1, 1, 1}};
  const explore::BoundaryFacets cube = explore::boundary_facets(
      model, x, explore::FeatureTriple{0, 1, 2}, {.window = window, .budget = {}, .engine = {}});
  const explore::BoundaryFacets::Facet& facet = cube.facets.at(0);
  const explore::SpacePoint corner = facet.corners.at(0);
  CHECK((facet.first == 0 && facet.second == 1 && corner[0] + corner[1] + corner[2] == Approx(1.6)));
  CHECK((cube.features[2] == 2 && cube.window.upper[0] == 1 && !cube.whole[0] && cube.score_error == 0));
  CHECK(
      (cube.complete && cube.status == explore::Status::exact && !cube.stopped_by && cube.work.seconds >= 0));

  const explore::ConfidenceCurve curve = explore::confidence_curve(model, x, 1, {.budget = {}, .engine = {}});
  const explore::ConfidenceCurve::Stretch& last = curve.stretches.at(1);
  CHECK((last.from == Approx(0.8) && last.to == 1 && last.class_index == 1 && curve.cutoffs.at(0) == 0.5));
  CHECK((curve.feature == 1 && !curve.is_discrete && curve.confidence.rows() == std::ssize(curve.at)));
  CHECK((curve.complete && curve.status == explore::Status::exact && !curve.stopped_by &&
         curve.work.seconds >= 0));
}

TEST_CASE("a study's views, as released") {
  using explore::ViewKind;
  const explore::Study study(sum_of_four(), {}, {.image = std::vector<explore::Index>{2, 2}});
  const explore::Answer answer = study.answer_for({}, {0.4, 0.4, 0.4, 0.4});
  const std::vector<std::pair<ViewKind, std::vector<std::string>>> keys{
      {ViewKind::slice,
       {"features", "window", "areas", "boundaries", "classes", "ends", "doubtful", "status", "stopped_by",
        "complete"}},
      {ViewKind::plane,
       {"origin", "directions", "ranges", "window", "areas", "boundaries", "doubtful", "status"}},
      {ViewKind::tour, {"features", "frames_per_leg", "frames", "directions"}},
      {ViewKind::cube, {"features", "window", "facets", "classes", "corners", "score_error", "status"}},
      {ViewKind::curve,
       {"features", "at", "categories", "confidence", "cutoffs", "stretches", "from", "to", "class",
        "status"}},
      {ViewKind::image, {"image", "counterfactual", "difference", "lime"}}};
  for (const auto& [view, names] : keys) {
    CHECK(explore::figure_svg(answer, {.view = view}).starts_with("<svg"));
    for (const std::string& name : names)
      CHECK_THAT(explore::view_json(answer, {.view = view}), Catch::Contains("\"" + name + "\":"));
  }
  const explore::FeatureMix mix{{"a", 1}, {"b", -1}};
  CHECK_FALSE(explore::report_html({answer}, {.along = {mix, {{"c", 1}}}, .views = 1}).empty());
}

TEST_CASE("the live page, as released") {
  const explore::Study study(sum_of_four());
  const explore::LivePage page(study, {study.data().row({0.4, 0.4, 0.4, 0.4})}, {}, {.title = "Live"}, 8000);
  const explore::WebRequest request{.method = "GET",
                                    .target = page.address().substr(21),
                                    .host = "127.0.0.1:8000",
                                    .origin = {},
                                    .body = ""};
  CHECK_FALSE(page.refusal(request));
  const explore::WebReply reply = page.reply(request);
  CHECK((reply.status == 200 && !reply.headers.empty() && !reply.body.empty() &&
         explore::LivePage::most_body_bytes > 0));
  page.close();
}

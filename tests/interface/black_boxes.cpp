// A program written against black boxes, as they were released. Add to it, but never edit what it has.

#include <catch2/catch.hpp>
#include <explore/explore.hpp>
#include <explore/study.hpp>

namespace released_black_boxes {

using namespace explore;

TEST_CASE("interface: a study of a function") {
  const BlackBoxModel<double>::Function risk = [](const Matrix<double>& rows) {
    Matrix<double> confidences(rows.rows(), 2);
    for (Index r = 0; r < rows.rows(); ++r) {
      confidences(r, 1) = rows(r, 0) > 5 ? 0.75 : 0.25;
      confidences(r, 0) = 1 - confidences(r, 1);
    }
    return confidences;
  };
  const BlackBoxModel<double> model(risk, {{.name = "debts", .kind = FeatureKind::integer}}, {"low", "high"});
  CHECK(model.features()[0].name == "debts");
  CHECK(model.classes()[1] == "high");
  CHECK(model.scores(Vector<double>{{6.0}})[1] == 0.75);
  CHECK(model.link().confidence(Vector<double>{{0.25, 0.75}})[1] == 0.75);

  const Table people{.columns = {"debts"}, .rows = {{0}, {10}}};
  const Answer answer = Study(model, people, {}).answers({.time_limit = 0}, people).at(0);
  CHECK(answer.counterfactuals->counterfactuals.at(0).point[0] == 6);
  CHECK(answer.counterfactuals->status == Status::estimated);

  Data data(model, {});
  data.set_background(people);
  const Study study(model, std::move(data));
  CHECK(study.answer_for({.question = Question::predict}, {7}).class_index == 1);
}

}  // namespace released_black_boxes

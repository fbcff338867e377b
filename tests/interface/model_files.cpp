// A program written against pipelines, version 2 of the model file and the columns' types, as they were
// released. Add to it, but never edit what it has.

#include <catch2/catch.hpp>
#include <explore/explore.hpp>
#include <explore/io/model_json.hpp>
#include <explore/study.hpp>

namespace released_model_files {

using namespace explore;

TEST_CASE("interface: a model behind a pipeline, as a file") {
  const AnyModel<double> inner = read_json_model(EXPLORE_SOURCE_DIR "/tests/data/version2.json");
  const std::vector<PipelineColumn> columns{
      {.source = {.feature = 0}, .steps = {{.kind = ColumnStep::Kind::multiply, .operand = 12}}},
      {.source = {.feature = 1, .by_category = {0, 1, 2, 3}}}};
  const AnyModel<double> monthly = behind_pipeline(inner, inner.features(), columns);
  const Study study(monthly, {}, {.classes = {"yes", "no"}});
  const AnyModel<double> stored = parse_json_model(to_json(study.data().describe(monthly)));
  CHECK(stored.classes()[0] == "yes");
  CHECK(to_json(*stored.ensemble()) == to_json(stored));

  const Answer answer = study.answer_for({.question = Question::predict}, {4, "fixed"});
  CHECK(answer.class_index == 0);
  const std::vector<ColumnType> types = column_types(answer);
  CHECK(types.size() == to_columns(answer).size());
  CHECK(std::vector(types.begin(), types.begin() + 3) ==
        std::vector{ColumnType::number, ColumnType::text, ColumnType::whole_number});
}

}  // namespace released_model_files

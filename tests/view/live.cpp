// The live page's logic, without a socket.

#include <catch2/catch.hpp>
#include <future>

#include "explore/present/present.hpp"
#include "explore/view/live.hpp"
#include "explore/view/live/turns.hpp"
#include "support/plane_oracle.hpp"

using namespace explore;
using namespace explore::test;
using Catch::Contains;
using Json = nlohmann::json;

namespace {

Table random_table(Random& random) {
  Table table{{"x0", "x1", "x2", "x3"}};
  for (int r = 0; r < 20; ++r)
    table.rows.push_back(
        {random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1), random.uniform(-1, 1)});
  return table;
}

struct Served {
  Random random{5};
  TreeEnsemble<double> model = random_forest(random, features(4), 2, 12, 4);
  Table table = random_table(random);
  Study study{model, table};
  LivePage page{study, study.data().rows(table), {.samples = 200, .threads = 1}, {}, 8123};
  std::string folder = page.address().substr(page.address().find('/', 7));

  [[nodiscard]] WebReply post(const std::string& body) const {
    return page.reply({"POST", folder + "ask", "127.0.0.1:8123", "http://127.0.0.1:8123", body});
  }
  [[nodiscard]] WebReply ask(Json question) const {
    question.emplace("channel", "tab");
    question.emplace("serial", 1);
    question.emplace("x", Json{0.1, 0.2, 0.3, 0.4});
    return post(question.dump());
  }
  [[nodiscard]] Json answer(const Json& question) const {
    const WebReply reply = ask(question);
    CAPTURE(reply.body);
    REQUIRE(reply.status == 200);
    return Json::parse(reply.body);
  }
};

}  // namespace

TEST_CASE("a measure at a time, the live page comes to a study's own answer under the same settings") {
  const Served served;
  Json question{{"ask", "row"},
                {"settings", {{"fix", {0}}, {"onlyUp", {1}}, {"radius", 0.3}, {"cutoffs", {0.35}}}}};
  Json reply = served.answer(question);
  CHECK(reply["row"]["distance"].is_null());
  REQUIRE(reply["pending"].size() == 6);
  while (!reply["pending"].empty()) {
    question["measure"] = reply["pending"][0];
    reply = served.answer(question);
  }
  const Study moved(served.model, served.table, {.rule = {.threshold = 0.35}});
  const Answer truth =
      moved.answer_for({.radius = {.all = 0.3}, .fix = {"x0"}, .only_up = {"x1"}}, {0.1, 0.2, 0.3, 0.4});
  const Json& row = reply["row"];
  CHECK(row["predicted"] == truth.class_index);
  CHECK(row["distance"] == truth.nearest->boundary.value().distance);
  CHECK(row["stays"] == truth.probabilities->probabilities[truth.class_index]);
  CHECK(row["counterfactual"] ==
        Json::parse(to_json(truth))["counterfactual"]["counterfactuals"][0]["point"]);

  question["ask"] = "data";
  const Json predicted = served.answer(question)["predicted"];
  const std::vector<Answer> all = moved.answers({.question = Question::predict}, served.table);
  for (std::size_t r = 0; r < all.size(); ++r) CHECK(predicted[r] == all[r].class_index);

  question["ask"] = "report";
  const Json saved = data_of(served.answer(question)["html"]);
  CHECK(saved["rows"][0]["distance"] == row["distance"]);
  for (const char* view : {"plane", "tour", "cube", "curves"})
    CHECK(saved["rows"][0]["views"].contains(view));
  CHECK_THAT(saved.dump(), !Contains(served.folder.substr(1, 32)));
}

TEST_CASE("the slice that is kept for a drag serves no other plane or window") {
  const Served served;
  for (const Json& x : {Json{0.1, 0.2, 0.3, 0.4}, Json{-0.7, 0.9, 0.3, 0.4}, Json{-0.7, 0.9, -0.6, 0.4},
                        Json{-0.7, 3, -0.6, 0.4}}) {
    const Json question{{"ask", "row"}, {"pair", {0, 1}}, {"x", x}};
    CHECK(served.answer(question) == Served().answer(question));
  }
}

TEST_CASE("a row keeps its name until it is edited") {
  const Served served;
  const Json x = served.answer({{"ask", "instance"}, {"row", 7}})["x"];
  CHECK(x[2] == std::get<double>(served.table.rows[7][2]));
  CHECK(served.answer({{"ask", "row"}, {"row", 7}, {"x", x}})["row"]["name"] == "Row 7");
  CHECK(served.answer({{"ask", "row"}, {"row", 7}})["row"]["name"] == "Row 7, edited");
}

TEST_CASE("a bad question gets a sentence that names its fault, and the next one its answer") {
  const Served served;
  const std::vector<std::pair<Json, std::string>> faults{
      {{{"ask", "everything"}}, "no question"},
      {{{"ask", 3}}, "\"ask\" must be a text"},
      {{{"ask", "row"}, {"x", {1, 2}}}, "list of 4"},
      {{{"ask", "row"}, {"x", {1, 2, "3", 4}}}, "must hold numbers"},
      {{{"ask", "row"}, {"x", {1, 2, nullptr, 4}}}, "missing"},
      {{{"ask", "row"}, {"row", 20}}, "not among the 20 rows"},
      {{{"ask", "row"}, {"pair", {0, 4}}}, "from 0 to 3"},
      {{{"ask", "row"}, {"pair", {1, 1}}}, "twice"},
      {{{"ask", "row"}, {"measure", "luck"}}, "no measure"},
      {{{"ask", "row"}, {"settings", 1}}, "no JSON object"},
      {{{"ask", "row"}, {"settings", {{"fix", {-1}}}}}, "\"fix\" has -1"},
      {{{"ask", "row"}, {"settings", {{"radius", -1}}}}, "-1"},
      {{{"ask", "row"}, {"settings", {{"target", 2}}}}, "\"target\" has 2"},
      {{{"ask", "row"}, {"settings", {{"cutoffs", {1.5}}}}}, "between 0 and 1"},
      {{{"ask", "row"}, {"settings", {{"cutoffs", {0.2, 0.4}}}}}, "1 cut-off"},
      {{{"ask", "plane"}, {"directions", {{1, 0, 0, 0}, {2, 0, 0, 0}}}}, "parallel"},
      {{{"ask", "cube"}, {"features", {0, 1}}}, "list of 3"},
      {{{"ask", "curve"}, {"feature", 0.5}}, "whole number"},
      {{{"ask", "image"}}, "pixels"}};
  for (const auto& [question, phrase] : faults) {
    CAPTURE(question.dump());
    const WebReply reply = served.ask(question);
    CHECK(reply.status == 400);
    CHECK_THAT(Json::parse(reply.body)["error"], Contains(phrase));
  }
  for (const std::string& body :
       {std::string(), std::string("{"), std::string("\xFF"), std::string(100'000, '[')})
    CHECK(served.post(body).status == 400);
  CHECK(served.post(std::string(LivePage::most_body_bytes + 1, ' ')).status == 413);
  CHECK(served.ask({{"ask", "plane"}, {"turn", -1e300}}).status == 200);
  served.page.close();
  CHECK(served.ask({{"ask", "row"}}).status == 409);
}

TEST_CASE("a newer question cancels the older ones of its channel and of those below it, and no others") {
  using Turn = detail::Turns::Turn;
  detail::Turns turns;
  const Turn slow(turns, "tab/slow", 1);
  const Turn other_tab(turns, "tab2", 1);
  const Turn view(turns, "tab/view", 2);
  CHECK_FALSE(slow.is_cancelled());
  const Turn quick(turns, "tab", 4);
  const Turn overtaken(turns, "tab/slow", 3);
  CHECK((slow.is_cancelled() && view.is_cancelled() && overtaken.is_cancelled()));
  CHECK_FALSE((quick.is_cancelled() || other_tab.is_cancelled()));

  std::list<Turn> crowd;
  for (int k = 2; k < detail::Turns::most_at_once; ++k)
    CHECK_FALSE(crowd.emplace_back(turns, std::to_string(k), 1).is_one_too_many());
  CHECK(Turn(turns, "last", 1).is_one_too_many());
}

TEST_CASE("questions about one instance from several threads get the same answers as from one") {
  const Served served;
  const auto complete = [](const Served& one, const std::string& measure) {
    return one.ask({{"ask", "row"}, {"measure", measure}}).status;
  };
  const Served alone;
  std::vector<std::future<int>> statuses;
  for (const char* measure : {"nearest", "counterfactual", "probabilities", "shap", "lime", "anchor"}) {
    statuses.push_back(std::async(std::launch::async, complete, std::cref(served), measure));
    CHECK(complete(alone, measure) == 200);
  }
  for (std::future<int>& status : statuses) CHECK(status.get() == 200);
  CHECK(served.answer({{"ask", "row"}}) == alone.answer({{"ask", "row"}}));
}

#pragma once

#include <algorithm>
#include <cctype>
#include <deque>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "explore/study/study.hpp"
#include "explore/view/live/door.hpp"
#include "explore/view/live/replies.hpp"
#include "explore/view/live/turns.hpp"

namespace explore::detail {

/// The few things that were used last. Any number of threads may use it.
template <class Thing>
class Recent {
 public:
  explicit Recent(std::size_t most) : most_(most) {}

  /// The one that `matches`, or else a new one. It is made under the lock, so that there is never a second.
  template <std::predicate<const Thing&> Matches, std::invocable Make>
  [[nodiscard]] std::shared_ptr<Thing> find_or(const Matches& matches, const Make& make) {
    const std::scoped_lock lock(mutex_);
    const auto found =
        std::find_if(things_.begin(), things_.end(), [&](const auto& one) { return matches(*one); });
    std::shared_ptr<Thing> thing = found == things_.end() ? make() : *found;
    std::erase(things_, thing);
    things_.push_front(thing);
    if (things_.size() > most_) things_.pop_back();
    return thing;
  }

 private:
  std::size_t most_;
  std::mutex mutex_;
  std::deque<std::shared_ptr<Thing>> things_;
};

/// All that a LivePage holds.
class LiveSession {
 public:
  using Json = nlohmann::json;

  LiveSession(const Study& study, std::vector<Row> rows, Request request, PictureOptions options, int port)
      : door_(port), rows_(std::move(rows)), options_(std::move(options)) {
    check_drawable(study.model());
    if (rows_.empty()) fail("there is no row to serve. Give at least one.");
    options_.cancelled = nullptr;
    request.question = Question::explain;
    if (request.time_limit == 0 || request.time_limit > most_seconds_a_measure)
      request.time_limit = most_seconds_a_measure;
    given_ = std::make_shared<const Inquiry>(StudyAccess::parts(study), std::move(request));
    number_rows();
    page_ = write_page();
  }

  [[nodiscard]] const Door& door() const { return door_; }
  [[nodiscard]] WebReply page() const { return web_reply(200, "text/html", page_); }
  void close() { turns_.close(); }

  [[nodiscard]] WebReply answer(const std::string& body) {
    try {
      const Json object = parsed(body);
      return answer_in_turn({object, given_->model()});
    } catch (const Error& error) {
      std::string sentence = error.what();
      sentence[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(sentence[0])));
      return fault_reply(400, sentence);
    } catch (const std::exception& error) {
      return fault_reply(500, concat("The server failed on this question: ", error.what(), "."));
    }
  }

 private:
  static constexpr double most_seconds_a_measure = 60;
  static constexpr double most_seconds_a_question = 300;

  [[nodiscard]] static Json parsed(const std::string& body) {
    try {
      return json::parse<double>(body);
    } catch (const Error&) {  // Its advice is for a model's file.
      fail("the question is no valid JSON, or is nested too deeply.");
    }
  }

  [[nodiscard]] WebReply answer_in_turn(const LiveQuestion& question) {
    const Turns::Turn turn(turns_, question.text("channel"), question.number("serial"));
    if (turn.is_one_too_many())
      return fault_reply(503, "Too many questions are being answered. Ask again in a moment.");
    const Budget unlimited{.seconds = 0};
    const Meter clock(unlimited);
    Budget budget = budget_of(given_->request);
    budget.cancelled = [&] { return turn.is_cancelled() || clock.seconds() > most_seconds_a_question; };
    const Json reply = budget.cancelled() ? Json() : reply_to(question, budget);
    if (turn.is_cancelled()) return fault_reply(409, "A newer question has replaced this one.");
    if (!budget.cancelled()) return json_reply(200, reply);
    return fault_reply(503, concat("The question took more than ", most_seconds_a_question,
                                   " seconds. Serve with a lower ", given_->names.option("time_limit"), "."));
  }

  [[nodiscard]] Json reply_to(const LiveQuestion& question, const Budget& budget) {
    const std::string name = question.text("ask");
    if (name == "instance") return {{"x", values_json(row_of(question).x)}};
    const std::shared_ptr<const LiveSetup> setup =
        setup_for(question.has("settings") ? question.part("settings").settings() : settings_of(*given_));
    if (name == "data") return data_reply(*setup);
    if (name == "row") return row_reply(*instance_for(setup, question), question, options_.note, budget);
    if (name == "plane" || name == "cube" || name == "curve" || name == "image")
      return view_reply(*instance_for(setup, question), name, question, budget);
    if (name != "report")
      fail("there is no question ", in_quotes(name),
           ". Ask for row, instance, data, plane, cube, curve, image or report.");
    std::vector instances{instance_for(setup, question)};
    if (question.has("pinned")) instances.push_back(instance_for(setup, question.part("pinned")));
    return report_reply(instances, question.choice(), options_, budget);
  }

  [[nodiscard]] static Json data_reply(const LiveSetup& setup) {
    Json reply{{"classes", class_titles(setup.inquiry->model())}};
    for (const Dots<double>::Dot& dot : setup.dots->all()) {
      reply["predicted"].push_back(dot.predicted);
      reply["shown"].push_back(dot.shown);
    }
    return reply;
  }

  [[nodiscard]] const Row& row_of(const LiveQuestion& question) const {
    const double number = question.number("row");
    const auto found = std::find_if(rows_.begin(), rows_.end(), [&](const Row& row) {
      return static_cast<double>(*row.number) == number;
    });
    if (found == rows_.end()) {
      fail("row ", number, " is not among the ", counted(rows_.size(), "row"), " that are served, from ",
           *rows_.front().number, " to ", *rows_.back().number, ".");
    }
    return *found;
  }

  [[nodiscard]] std::shared_ptr<const LiveSetup> setup_for(const LiveSettings& settings) {
    return setups_.find_or([&](const LiveSetup& one) { return one.settings == settings; },
                           [&] { return std::make_shared<const LiveSetup>(*given_, settings, drawn_); });
  }

  [[nodiscard]] std::shared_ptr<LiveInstance> instance_for(const std::shared_ptr<const LiveSetup>& setup,
                                                           const LiveQuestion& question) {
    const Vector<double> x = question.instance();
    const Row* source = question.has("row") ? &row_of(question) : nullptr;
    return instances_.find_or([&](const LiveInstance& one) { return one.is(*setup, x, source); },
                              [&] { return std::make_shared<LiveInstance>(setup, x, source); });
  }

  /// The page names rows by number. It draws evenly spaced ones, and fewer of very many features.
  void number_rows() {
    constexpr std::size_t most_values = 400'000;
    for (std::size_t k = 0; k < rows_.size(); ++k) {
      check_instance(given_->model().features(), rows_[k].x);
      rows_[k].number = rows_[k].number.value_or(k);
    }
    const std::size_t count =
        std::min({rows_.size(), Dots<double>::most, 1 + most_values / given_->model().features().size()});
    for (std::size_t k = 0; k < count; ++k) drawn_.push_back(&rows_[k * rows_.size() / count]);
  }

  [[nodiscard]] Json live_json(const LiveSettings& settings) const {
    const std::optional<FeaturePair> pair = choice_of(given_->names, options_).pair;
    const Decision<double>& decision = decision_of(given_->model());
    Json live{{"rowCount", rows_.size()},
              {"first", {{"row", *rows_[0].number}, {"x", values_json(rows_[0].x)}}},
              {"pair", pair ? Json{pair->horizontal, pair->vertical} : Json()},
              {"settings",
               {{"fix", settings.fix},
                {"onlyUp", settings.only_up},
                {"onlyDown", settings.only_down},
                {"radius", settings.radius ? Json(*settings.radius) : Json()},
                {"target", index_or_null(settings.target)},
                {"cutoffs", settings.cutoffs.empty() ? Json() : Json(settings.cutoffs)}}},
              {"cutoffKind", nullptr},
              {"radiusNote", settings.radius ? "" : neighbourhood_in_words(*given_)}};
    if (decision.has_bands() || decision.classes() == 2)
      live["cutoffKind"] = decision.has_bands() ? "cuts" : "threshold";
    for (const Row* row : drawn_) live["rowNumbers"].push_back(*row->number);
    return live;
  }

  [[nodiscard]] std::string write_page() {
    const std::shared_ptr<const LiveSetup> setup = setup_for(settings_of(*given_));
    SceneWriter scenes;
    Json report = shared_json(given_->model(), *setup->dots, scenes);
    report.update({{"title", options_.title},
                   {"note", request_note(*given_, options_.note)},
                   {"limits", limits_note(*given_)},
                   {"isImage", DataAccess::image(given_->study->data).has_value()},
                   {"glyphs", scenes.glyphs.values()},
                   {"keys", scenes.keys.values()},
                   {"live", live_json(setup->settings)}});
    // A saved report may connect to nothing, and this page only to its server.
    constexpr std::string_view policy = "default-src 'none';";
    std::string opening(full_page().opening);
    opening.insert(opening.find(policy) + policy.size(), " connect-src 'self';");
    return concat(opening, script_text(report), full_page().closing);
  }

  Door door_;
  std::vector<Row> rows_;
  std::vector<const Row*> drawn_;
  PictureOptions options_;
  std::shared_ptr<const Inquiry> given_;
  std::string page_;
  Turns turns_;
  Recent<const LiveSetup> setups_{3};
  Recent<LiveInstance> instances_{16};
};

}  // namespace explore::detail

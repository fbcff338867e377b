// A program written against the fewest words, as they were released. Add to it, but never edit what it has.

#include <catch2/catch.hpp>
#include <explore/explainers/fewest_words.hpp>

namespace released_texts {

using namespace explore;

TEST_CASE("interface: the fewest words") {
  // The lead is 3 - 2 * 2 + 2 + 2 - 0.5, so that one removal will do only if it is the first word's.
  const Layer<double> layer{Matrix<double>{{3, -2, 2, 2, 9}}, Vector<double>{{-0.5}}};
  const AnyModel<double> model(Network<double>({layer}));
  CountedText text{
      .words = 4, .tokens = {0, 1, 2, 1, 3}, .counting = Counting::occurrences, .norm = TextNorm::none};
  for (Index word = 0; word < text.words; ++word)
    text.terms.push_back({.words = {word}, .feature = word, .weight = 1});

  const TextPrediction prediction = predict_text(model, text, {.threshold = 0.95});
  CHECK(prediction.class_index == 0);
  CHECK(prediction.confidence[1] == Approx(1 / (1 + std::exp(-2.5))));

  const FewestWords found = fewest_words(model, text);
  REQUIRE(found.status == Status::exact);
  CHECK(found.removal->words == std::vector<Index>{0});
  CHECK(found.removal->prediction.class_index != found.prediction.class_index);

  FewestWordsOptions options{.decision = {}, .target = 0, .fixed = {0}, .max_changes = 2, .budget = {}};
  CHECK(fewest_words(model, text, options).lower_bound == 2);
  options.max_changes = 1;
  CHECK(fewest_words(model, text, options).status == Status::none);
  options.budget.cells = 1;
  CHECK(fewest_words(model, text, options).stopped_by == StopReason::cells);

  text.terms.back().feature = 5;
  CHECK_THROWS_AS(fewest_words(model, text), Error);
}

}  // namespace released_texts

#pragma once

#include <initializer_list>
#include <string>

#include "explore/present/phrases.hpp"

namespace explore::detail {

/// "a, b or c", of options.
[[nodiscard]] inline std::string any_of_options(const OptionNames& option,
                                                const std::vector<std::string_view>& fields) {
  Names names;
  for (const std::string_view field : fields) names.push_back(option(field));
  return alternatives(names);
}

/// The limit that a measure met, and how to lift it: "raise --time-limit (0 is no limit)".
[[nodiscard]] inline std::string raise_the_limit(const Inquiry& asked, StopReason reason) {
  return concat("raise ", asked.names.option(reason == StopReason::cells ? "cell_limit" : "time_limit"),
                " (0 is no limit)");
}

/// For sampling that a limit cut short. Otherwise empty.
[[nodiscard]] inline std::string advice_on_samples(const Inquiry& asked, Stop stop) {
  if (stop != StopReason::time && stop != StopReason::cells) return "";
  return concat(stop == StopReason::time ? " Time" : " The budget", " ran out; for more samples, ",
                raise_the_limit(asked, *stop), ".");
}

/// Why a result is not exact, and what would help. `narrowing` lists the options that make its question
/// smaller.
template <class Result>
[[nodiscard]] std::string advice(const Inquiry& asked, const Result& result,
                                 const std::vector<std::string_view>& narrowing) {
  const bool can_be_exact = geometry_of(asked.model()).abilities().exact;
  const std::string never_exact =
      "The model is curved or has parts of unlike kinds, so its answers are bounds, never exact.";
  const std::string narrow = "narrow the question with " + any_of_options(asked.names.option, narrowing);
  const StopReason reason = result.stopped_by.value_or(StopReason::tolerance);
  switch (reason) {
    case StopReason::tolerance:
      return can_be_exact ? concat("For an exact answer, ", narrow, ".") : never_exact;
    case StopReason::cells:
    case StopReason::time:
      return concat(reason == StopReason::time ? "Time" : "The budget", " ran out after ",
                    counted(result.work.cells, "cell"), ". ",
                    can_be_exact ? "For an exact answer, " : never_exact + " For closer ones, ",
                    raise_the_limit(asked, reason), " or ", narrow, ".");
    case StopReason::outlook:
      return concat(can_be_exact ? "A proof looks" : never_exact + " Closer ones look",
                    " out of reach. To try all the same, give ", asked.names.option("time_limit"), "; or ",
                    narrow, ".");
    case StopReason::arithmetic:
      return "The rest is lost in rounding, as where a class is very thin or two scores nearly tie. More "
             "time would not help.";
    case StopReason::capacity:
      return concat(
          "The question is past the engine's limits on size, so more time would not help. Use a smaller "
          "model, or ",
          narrow, ".");
    case StopReason::cancelled:
      break;
  }
  return "The work was cancelled.";
}

}  // namespace explore::detail

#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "explore/core/types.hpp"

// What the page says of one decision in sentences.
namespace explore::detail {

struct MethodNote {
  std::string title;
  std::string text;
};

/// Bare findings do not know their request, and so have only a headline.
struct Account {
  std::string headline;
  std::string verdict{};            ///< How close the decision is.
  std::string proof{};              ///< How far that is proven, and within which limits.
  std::string limits{};             ///< For the legend. Empty if only the ranges limit the searches.
  bool limits_bind_nearest = true;  ///< An audit's bind the counterfactual alone.
  std::string shap_output{};        ///< What SHAP explains, such as "the confidence in SUSPECT".
  std::string lime_output{};
  std::vector<MethodNote> notes{};
};

struct StatusMeaning {
  Status status;
  std::string_view meaning;
};

inline constexpr std::array<StatusMeaning, 4> status_meanings{
    {{Status::exact, "Right up to rounding."},
     {Status::bounded,
      "Only bounds are proven. A share marked ≈ lies within those beside it, and a distance marked ≤ or ≥ is "
      "a bound."},
     {Status::estimated,
      "Sampled, with no proof. A share marked ≈ is seldom off by more than the percentage points after "
      "its ±."},
     {Status::none, "Proven not to exist within the ranges and the limits of the searches."}}};

}  // namespace explore::detail

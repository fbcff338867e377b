#pragma once

#include "explore/present/account.hpp"
#include "explore/view/dots.hpp"

namespace explore::detail {

/// What each view of one decision is made from.
struct Viewer {
  const PreparedModel<double>& model;
  const Findings<double>& findings;
  const Dots<double>& dots;
  Account account;
  Budget budget;
  Engine engine;

  [[nodiscard]] const Features<double>& features() const { return model.features(); }
};

}  // namespace explore::detail

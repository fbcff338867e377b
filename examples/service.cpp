// A service that refers a decision to a person unless it is proven to survive the sensors' error.

#include <explore/io/model_json.hpp>
#include <explore/sensitivity/check.hpp>
#include <iostream>
#include <string>

namespace {

std::string decide(const explore::PreparedModel<double>& model, const Eigen::VectorXd& x) {
  const Eigen::VectorXd error{{1, 0, 2, 2, 0.5}};
  const auto check =
      explore::check_decision(model, x, {x - error, x + error}, {.budget = {.seconds = 0.005}});
  return check.verdict == explore::Verdict::proven ? model.classes()[check.class_index] : "refer";
}

}  // namespace

int main() {
  const explore::PreparedModel model(explore::read_json_model("examples/models/fetal.json"));
  std::cout << decide(model, Eigen::VectorXd{{133, 0, 46, 69, 3}}) << '\n';
  std::cout << decide(model, Eigen::VectorXd{{135, 0, 58, 53, 1}}) << '\n';
}

// Runs each explainer on the paper's instance 78.

#include <iostream>

#include "explore/explore.hpp"
#include "explore/io/model_json.hpp"

int main() {
  const explore::PreparedModel model(explore::read_json_model("examples/models/fetal.json"));
  const Eigen::VectorXd x{{135, 0, 58, 53, 1}};
  const Eigen::MatrixXd background{{133, 0, 46, 69, 3}, {140, 1, 30, 90, 5}, {150, 0, 70, 20, 0}};

  const auto ways = explore::counterfactuals(model, x, {.allowed = {.fixed = {0}}, .count = 2});
  for (const auto& way : ways.counterfactuals) {
    std::cout << model.classes()[way.to_class] << " at " << way.point.transpose() << '\n';
  }
  const auto rule = explore::anchor(model, x);
  std::cout << "proven from " << rule.box.lower.transpose() << " to " << rule.box.upper.transpose() << '\n';
  std::cout << "SHAP: " << explore::shap(model, x, background).values.transpose() << '\n';
  std::cout << "LIME: " << explore::lime(model, x, background).weights.transpose() << '\n';

  const auto explain = [&](const Eigen::VectorXd& at, std::uint64_t seed) {
    return explore::rolex_style(model, at, background, explore::Cube{}, {.seed = seed});
  };
  const explore::Evaluation scores = explore::evaluate(model, x.transpose(), explain);
  std::cout << "the baseline's fidelity: " << scores.fidelity.mean.value() << '\n';
}

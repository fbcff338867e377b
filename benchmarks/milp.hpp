#pragma once

#include <glpk.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "explore/model/network.hpp"

namespace bench {

/// The nearest boundary of a ReLU network as a big-M mixed-integer program, in range units. Each neuron's M
/// is tightened by linear programs over the layers before it, and a neuron with one side gets no binary.
class NearestMilp {
 public:
  struct Solution {
    double distance = std::numeric_limits<double>::infinity();  ///< Of the best point found.
    bool optimal = false;
  };

  /// Only steps of up to `reach` ranges in each feature are searched, which tightens every bound.
  NearestMilp(const explore::Network<double>& network, const Eigen::VectorXd& x,
              const explore::Box<double>& domain, explore::Norm norm, double reach) {
    glp_term_out(GLP_OFF);
    const Eigen::VectorXd range = domain.upper - domain.lower;
    std::vector<int> steps;
    for (Eigen::Index i = 0; i < x.size(); ++i)
      steps.push_back(column(std::max(-reach, (domain.lower[i] - x[i]) / range[i]),
                             std::min(reach, (domain.upper[i] - x[i]) / range[i])));
    std::vector<explore::Layer<double>> layers = network.layers();
    layers[0].bias += layers[0].weights * x;
    layers[0].weights *= range.asDiagonal();

    std::vector<int> inputs = steps;
    for (std::size_t k = 0; k + 1 < layers.size(); ++k) {
      std::vector<int> outputs;
      for (Eigen::Index j = 0; j < layers[k].bias.size(); ++j)
        outputs.push_back(hinge(affine(inputs, layers[k].weights.row(j), layers[k].bias[j])));
      inputs = std::move(outputs);
    }
    require_another_class(layers.back(), inputs, explore::predict(network, x));
    minimise_length(steps, norm);
  }

  [[nodiscard]] static bool has_highs() { return std::system("command -v highs >/dev/null") == 0; }

  /// With HiGHS's defaults, but for one thread. Its files go in `scratch`.
  [[nodiscard]] Solution solve_with_highs(const std::filesystem::path& scratch, int seconds) const {
    std::filesystem::current_path(scratch);
    glp_write_lp(lp(), nullptr, "nearest.lp");
    const std::string command = "highs --threads 1 --time_limit " + std::to_string(seconds) +
                                " --solution_file nearest.sol nearest.lp >nearest.log";
    std::filesystem::remove("nearest.sol");
    const bool finished = std::system(command.c_str()) == 0;
    std::ifstream file("nearest.sol");
    if (!file) throw explore::Error("HiGHS wrote no solution. See " + (scratch / "nearest.log").string());
    Solution solution;
    for (std::string line; std::getline(file, line);) {
      solution.optimal = solution.optimal || (finished && line == "Optimal");
      if (line.starts_with("Objective ")) solution.distance = std::stod(line.substr(10));
    }
    return solution;
  }

  [[nodiscard]] Solution solve_with_glpk(int seconds) const {
    glp_iocp options;
    glp_init_iocp(&options);
    options.presolve = GLP_ON;
    options.tm_lim = 1000 * seconds;
    glp_intopt(lp(), &options);
    const int status = glp_mip_status(lp());
    return status == GLP_OPT || status == GLP_FEAS ? Solution{glp_mip_obj_val(lp()), status == GLP_OPT}
                                                   : Solution{};
  }

 private:
  using Terms = std::vector<std::pair<int, double>>;

  /// terms + constant, which lies from `lower` to `upper`.
  struct Affine {
    Terms terms;
    double constant = 0;
    double lower = 0;
    double upper = 0;
  };

  [[nodiscard]] glp_prob* lp() const { return problem_.get(); }

  int column(double lower, double upper, int kind = GLP_CV) {
    const int j = glp_add_cols(lp(), 1);
    glp_set_col_bnds(lp(), j, lower < upper ? GLP_DB : GLP_FX, lower, upper);
    glp_set_col_kind(lp(), j, kind);
    return j;
  }

  /// Adds the row (terms + more) >= bound, <= bound or == bound.
  void row(Terms terms, const Terms& more, int sense, double bound) {
    terms.insert(terms.end(), more.begin(), more.end());
    std::vector<int> columns{0};  // GLPK counts from 1.
    std::vector<double> values{0};
    for (const auto& [j, value] : terms) {
      columns.push_back(j);
      values.push_back(value);
    }
    const int i = glp_add_rows(lp(), 1);
    glp_set_mat_row(lp(), i, static_cast<int>(terms.size()), columns.data(), values.data());
    glp_set_row_bnds(lp(), i, sense, bound, bound);
  }

  Affine affine(const std::vector<int>& inputs, const Eigen::RowVectorXd& weights, double constant) {
    Affine z{{}, constant};
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      // Weight decay leaves weights that no solver can tell from zero.
      const double weight = weights[static_cast<Eigen::Index>(i)];
      if (std::abs(weight) > 1e-9) z.terms.emplace_back(inputs[i], weight);
    }
    for (const auto& [j, value] : z.terms) glp_set_obj_coef(lp(), j, value);
    for (const int way : {GLP_MAX, GLP_MIN}) {
      glp_set_obj_dir(lp(), way);
      glp_std_basis(lp());
      if (glp_simplex(lp(), nullptr) != 0 || glp_get_status(lp()) != GLP_OPT)
        throw explore::Error("GLPK could not bound a neuron.");
      (way == GLP_MAX ? z.upper : z.lower) = glp_get_obj_val(lp()) + constant;
    }
    for (const auto& [j, value] : z.terms) glp_set_obj_coef(lp(), j, 0);
    return z;
  }

  /// The column of h = max(z, 0).
  int hinge(const Affine& z) {
    if (z.upper <= 1e-9) return column(0, 0);
    const int h = column(std::max(z.lower, 0.0), z.upper);
    if (z.lower >= 0) {
      row(z.terms, {{h, -1}}, GLP_FX, -z.constant);
      return h;
    }
    const int on = column(0, 1, GLP_BV);
    row(z.terms, {{h, -1}}, GLP_UP, -z.constant);                          // h >= z
    row(z.terms, {{h, -1}, {on, z.lower}}, GLP_LO, z.lower - z.constant);  // h <= z - lower (1 - on)
    row({{h, 1}}, {{on, -z.upper}}, GLP_UP, 0);                            // h <= upper on
    return h;
  }

  void require_another_class(const explore::Layer<double>& last, const std::vector<int>& inputs,
                             Eigen::Index own) {
    Terms choices;
    for (Eigen::Index k = 0; k < last.bias.size(); ++k) {
      if (k == own) continue;
      const Affine lead =
          affine(inputs, last.weights.row(k) - last.weights.row(own), last.bias[k] - last.bias[own]);
      if (lead.upper < 0) continue;
      choices.emplace_back(column(0, 1, GLP_BV), 1);
      // lead >= lower (1 - chosen)
      row(lead.terms, {{choices.back().first, lead.lower}}, GLP_LO, lead.lower - lead.constant);
    }
    row(choices, {}, GLP_FX, 1);
  }

  void minimise_length(const std::vector<int>& steps, explore::Norm norm) {
    int size = 0;
    for (const int step : steps) {
      if (size == 0 || norm == explore::Norm::l1) size = column(0, 1);
      glp_set_obj_coef(lp(), size, 1);
      for (const double sign : {-1.0, 1.0}) row({{size, 1}}, {{step, sign}}, GLP_LO, 0);
    }
  }

  std::unique_ptr<glp_prob, void (*)(glp_prob*)> problem_{glp_create_prob(), glp_delete_prob};
};

}  // namespace bench

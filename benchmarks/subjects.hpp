#pragma once

#include <sys/resource.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "explore/io/model_json.hpp"
#include "explore/regions/prepared_model.hpp"

namespace bench {

/// A bundled network, with the first test rows of its data set.
struct Subject {
  std::string name;
  explore::Network<double> network;
  explore::PreparedModel<double> model{network};
  std::vector<Eigen::VectorXd> rows{};
};

inline explore::Network<double> bundled_network(const std::string& name) {
  const std::filesystem::path root = EXPLORE_SOURCE_DIR;
  const bool is_large = name == "fetal21" || name == "fetal_deep";
  return *explore::read_json_model(root / (is_large ? "benchmarks" : "examples") / "models" /
                                   (name + ".json"))
              .network();
}

/// `folder` holds NAME.jsonl, as `explore predict --json` writes it.
inline Subject subject(const std::filesystem::path& folder, const std::string& name, std::size_t rows = 10) {
  Subject result{name, bundled_network(name)};
  std::ifstream file(folder / (name + ".jsonl"));
  for (std::string line; result.rows.size() < rows && std::getline(file, line);) {
    const std::vector<double> x = nlohmann::json::parse(line).at("instance");
    result.rows.emplace_back(Eigen::Map<const Eigen::VectorXd>(x.data(), std::ssize(x)));
  }
  if (result.rows.size() < rows)
    throw explore::Error(name + ".jsonl has too few rows. Run scripts/benchmark.");
  return result;
}

/// Of this process and of the children that it has waited for.
inline double cpu_seconds() {
  double total = 0;
  for (const int who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval& part : {usage.ru_utime, usage.ru_stime})
      total += static_cast<double>(part.tv_sec) + 1e-6 * static_cast<double>(part.tv_usec);
  }
  return total;
}

inline double wall_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

template <std::invocable Work>
double timed(const Work& work, double (*clock)() = cpu_seconds) {
  const double start = clock();
  work();
  return clock() - start;
}

inline double quantile(std::vector<double> values, double share) {
  std::sort(values.begin(), values.end());
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)],
                   place - static_cast<double>(below));
}

}  // namespace bench

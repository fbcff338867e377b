#pragma once

#include <catch2/catch.hpp>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <vector>

#include "explore/model/any_model.hpp"

namespace io_tests {

using Catch::Contains;
using Values = std::vector<double>;

inline constexpr double absent = explore::missing<double>;

inline std::filesystem::path data_file(const std::string& name) {
  return std::filesystem::path(EXPLORE_SOURCE_DIR) / "tests" / "data" / name;
}

inline Values scores(const explore::AnyModel<double>& model, const Values& x) {
  const auto y = model.scores(Eigen::Map<const explore::Vector<double>>(x.data(), std::ssize(x)));
  return {y.begin(), y.end()};
}

inline Values confidence(const explore::AnyModel<double>& model, const Values& x) {
  const auto y = model.confidence(Eigen::Map<const explore::Vector<double>>(x.data(), std::ssize(x)));
  return {y.begin(), y.end()};
}

/// What a regressor predicts.
inline double value_of(const explore::AnyModel<double>& model, const Values& x) {
  REQUIRE(model.link().gives_value());
  return confidence(model, x)[1];
}

inline auto near(const Values& expected, double margin = 1e-12) {
  return Catch::Approx(expected).epsilon(0).margin(margin);
}

/// A new folder that is removed again.
class Folder {
 public:
  Folder() {
    do {
      path_ = std::filesystem::temp_directory_path() / ("explore-" + std::to_string(std::random_device{}()));
    } while (!std::filesystem::create_directory(path_));
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(path_); }

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  std::filesystem::path write(const std::string& name, const std::string& bytes) const {
    std::filesystem::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
  }

 private:
  std::filesystem::path path_;
};

}  // namespace io_tests

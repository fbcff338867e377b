#pragma once

#include <sys/wait.h>

#include <catch2/catch.hpp>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

namespace program {

using Json = nlohmann::json;

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// A folder of its own, in which shell lines can run `explore`. It starts with these models:
///   sum.json      "yes" where a + b > 1, on the unit square
///   unnamed.json  the same, with no names or ranges
///   diamond.json  "yes" where |a| + |b| < 1, on [-1, 1]^2
///   both.json     "yes" where min(a, b) > 0.5, on the unit square
class Folder {
 public:
  Folder() {
    std::string pattern = std::filesystem::temp_directory_path() / "explore-XXXXXX";
    REQUIRE(mkdtemp(pattern.data()) != nullptr);
    path_ = pattern;
    const std::string sum = R"("layers": [{"weights": [[1, 1]], "bias": [-1], "activation": "identity"}]})";
    const auto square = [](const std::string& min) {
      return R"({"classes": ["no", "yes"], "features": [{"name": "a", "min": )" + min +
             R"(, "max": 1}, {"name": "b", "min": )" + min + R"(, "max": 1}], )";
    };
    write("sum.json", square("0") + sum);
    write("unnamed.json", "{" + sum);
    write("diamond.json", square("-1") + R"("layers": [
      {"weights": [[1, 0], [-1, 0], [0, 1], [0, -1]], "bias": [0, 0, 0, 0], "activation": "relu"},
      {"weights": [[-1, -1, -1, -1]], "bias": [1], "activation": "identity"}]})");
    write("both.json", square("0") + R"("layers": [
      {"weights": [[1, 0], [1, -1]], "bias": [0, 0], "activation": "relu"},
      {"weights": [[1, -1]], "bias": [-0.5], "activation": "identity"}]})");
    std::filesystem::copy(EXPLORE_SOURCE_DIR "/examples/models/fetal.json", path_);
    std::filesystem::copy(EXPLORE_SOURCE_DIR "/examples/models/fetal_instances.csv", path_);
    std::filesystem::create_symlink(EXPLORE_PROGRAM, path_ / "explore");
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() { std::filesystem::remove_all(path_); }

  void write(const std::string& name, const std::string& bytes) const {
    std::ofstream(path_ / name, std::ios::binary) << bytes;
  }

  [[nodiscard]] std::string read(const std::string& name) const {
    std::ostringstream bytes;
    bytes << std::ifstream(path_ / name, std::ios::binary).rdbuf();
    return bytes.str();
  }

  [[nodiscard]] Outcome shell(const std::string& line) const {
    write("script", line);
    const std::string command =
        "cd '" + path_.string() + "' && PATH=.:$PATH bash script >out 2>err </dev/null";
    const int status = std::system(command.c_str());
    return {WEXITSTATUS(status), read("out"), read("err")};
  }

  /// The output of a run that must succeed.
  [[nodiscard]] std::string text(const std::string& arguments) const {
    const Outcome outcome = shell("explore " + arguments);
    CAPTURE(arguments, outcome.err);
    REQUIRE(outcome.status == 0);
    return outcome.out;
  }

  [[nodiscard]] std::vector<Json> lines(const std::string& arguments) const {
    std::istringstream stream(text(arguments + " --json"));
    std::vector<Json> objects;
    for (std::string line; std::getline(stream, line);) objects.push_back(Json::parse(line));
    return objects;
  }

  [[nodiscard]] Json json(const std::string& arguments) const {
    const std::vector<Json> objects = lines(arguments);
    REQUIRE(objects.size() == 1);
    return objects.front();
  }

  /// The run must exit with 2 and one message that holds all of `phrases`.
  void refuses(const std::string& arguments, const std::vector<std::string>& phrases) const {
    const Outcome outcome = shell("explore " + arguments);
    CAPTURE(arguments, outcome.err);
    CHECK(outcome.status == 2);
    CHECK(outcome.err.find('\n') == outcome.err.size() - 1);
    for (const std::string& phrase : phrases) CHECK_THAT(outcome.err, Catch::Contains(phrase));
  }

 private:
  std::filesystem::path path_;
};

inline Approx near(double value, double margin = 1e-12) {
  return Approx(value).epsilon(0).margin(margin);
}

}  // namespace program
